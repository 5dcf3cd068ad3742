"""The variables that outlive a call of a learner's function, so that they can be put back."""

import inspect
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from enum import Enum
from functools import partial
from operator import is_
from types import FunctionType
from typing import Any, NamedTuple

from .functions import global_names
from .origin import is_learners, is_learners_class
from .snapshots import ATOMS, UNSET, attribute_reader

LARGEST = 10_000  # a container with more items than this is data, and we do not look inside it
MUTABLE = (list, set, dict, deque, bytearray)


class Variable(NamedTuple):
    name: str
    value: Any  # when the State was made
    get: Callable[[], Any]
    put: Callable[[Any], object]


class Container(NamedTuple):
    name: str  # of the variable that leads to it
    value: Any
    contents: Any  # a shallow copy, from when the State was made

    def has_changed(self) -> bool:
        now, before = self.value, self.contents
        if hasattr(now, "tobytes"):
            return bool(now.tobytes() != before.tobytes())
        if isinstance(now, set | bytearray) or len(now) != len(before):
            return bool(now != before) if len(now) == len(before) else True
        if isinstance(now, dict):
            return any(now.get(key, UNSET) is not item for key, item in before.items())
        return not all(map(is_, now, before))

    def restore(self) -> None:
        if hasattr(self.value, "tobytes"):
            self.value[...] = self.contents
            return
        self.value.clear()
        refill = self.value.update if isinstance(self.value, set | dict) else self.value.extend
        refill(self.contents)


class State:
    """Globals, closures, defaults, attributes and caches that can be reached from `root`."""

    def __init__(self, root: Any, into_code: bool = True) -> None:
        self.into_code = into_code  # False keeps to one object's own data
        self.variables: list[Variable] = []
        self.containers: list[Container] = []
        self.functions: list[FunctionType] = []
        self.caches: list[Any] = []  # functions under functools.cache
        seen: dict[int, Any] = {}
        waiting = deque([("", root)])
        while waiting:
            name, value = waiting.popleft()
            if id(value) not in seen and (type(value) not in ATOMS or callable(value)):
                seen[id(value)] = value
                waiting.extend(self._inside(name, value))
        self.reached = list(seen.values())

    def changed(self) -> list[str]:
        names = [each.name for each in self.variables if each.get() is not each.value]
        names += [each.name for each in self.containers if each.has_changed()]
        names += [cache.__name__ for cache in self.caches if cache.cache_info().currsize]
        return list(dict.fromkeys(names))

    def restore(self, only: str | None = None) -> None:
        """Put back everything, or only what goes by one name."""
        for variable in self.variables:
            if only in (None, variable.name) and variable.get() is not variable.value:
                variable.put(variable.value)
        for container in self.containers:
            if only in (None, container.name) and container.has_changed():
                container.restore()
        for cache in self.caches:
            if only in (None, cache.__name__):
                cache.cache_clear()

    def empty(self, name: str) -> None:
        """Set the number by this name to 0, or empty the container."""
        for variable in self.variables:
            if variable.name == name and isinstance(variable.value, int):
                variable.put(type(variable.value)())
        for container in self.containers:
            if container.name == name and isinstance(container.value, MUTABLE):
                container.value.clear()

    def _inside(self, name: str, value: Any) -> Iterator[tuple[str, Any]]:
        if isinstance(value, (*MUTABLE, tuple)):
            yield from self._container(name, value)
        elif type(value).__name__ == "ndarray" and value.flags.writeable and value.size <= LARGEST:
            self.containers.append(Container(name, value, value.copy()))
        elif is_learners_class(type(value)) and not isinstance(value, Enum):
            yield from self._object(name, value)
        elif self.into_code:
            yield from self._code(name, value)

    def _container(self, name: str, value: Any) -> Iterator[tuple[str, Any]]:
        if not isinstance(value, tuple):
            self.containers.append(Container(name, value, copy(value)))
        if len(value) <= LARGEST:
            for item in value.values() if isinstance(value, dict) else value:
                if type(item) not in ATOMS:
                    yield name, item

    def _object(self, name: str, value: Any) -> Iterator[tuple[str, Any]]:
        if hasattr(value, "__dict__"):
            self.containers.append(Container(name or "self", vars(value), copy(vars(value))))
            yield from ((name or key, item) for key, item in vars(value).items())
        else:
            for key in attribute_reader(type(value))(value):
                yield self._attribute(name or key, value, key)
        yield name, type(value)

    def _code(self, name: str, value: Any) -> Iterator[tuple[str, Any]]:
        if inspect.ismethod(value):
            yield from ((name, value.__self__), (name, value.__func__))
        elif isinstance(value, partial):
            yield from ((name, value.func), (name, value.args), (name, value.keywords))
        elif inspect.isfunction(value):
            if is_learners(value.__code__) or not self.functions:
                yield from self._function(value)
        elif isinstance(value, type):
            yield from self._class(value)
        elif hasattr(value, "cache_clear") or isinstance(value, staticmethod | classmethod):
            inner = inspect.unwrap(value)
            if inspect.isfunction(inner) and is_learners(inner.__code__):
                self.caches += [value] if hasattr(value, "cache_clear") else []
                yield name, inner

    def _function(self, function: FunctionType) -> Iterator[tuple[str, Any]]:
        self.functions.append(function)
        code, space = function.__code__, function.__globals__
        for key, assigned in dict.fromkeys(global_names(code, nested=True)):
            if assigned or key in space:
                yield self._variable(key, partial(space.get, key, UNSET), partial(put, space, key))
        for key, cell in zip(code.co_freevars, function.__closure__ or ()):
            with suppress(ValueError):  # the cell has no value yet
                yield self._attribute(key, cell, "cell_contents")
        defaults = zip(
            code.co_varnames[: code.co_argcount][::-1], (function.__defaults__ or ())[::-1]
        )
        yield from (*defaults, *(function.__kwdefaults__ or {}).items())
        yield f"{function.__name__}'s attributes", vars(function)

    def _class(self, kind: type) -> Iterator[tuple[str, Any]]:
        for base in filter(is_learners_class, kind.__mro__):
            for key, member in list(vars(base).items()):
                if hasattr(member, "__get__"):
                    yield key, member
                elif not key.startswith("__") and not issubclass(base, Enum):
                    yield self._attribute(key, base, key)

    def _attribute(self, name: str, owner: Any, key: str) -> tuple[str, Any]:
        get = partial(getattr, owner, key, UNSET)
        return self._variable(name, get, partial(setattr, owner, key))

    def _variable(self, name: str, get: Any, put: Any) -> tuple[str, Any]:
        self.variables.append(Variable(name, get(), get, put))
        return name, get()


def put(space: dict[str, Any], key: str, value: Any) -> None:
    if value is UNSET:
        space.pop(key, None)
    else:
        space[key] = value
