"""Values as they were at one moment.

A snapshot of a list is a list, and so on, so Python's own `==` tells quickly whether the living
value may have changed since. Parts that have not changed are shared between snapshots.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from enum import Enum
from functools import lru_cache
from itertools import islice
from marshal import dumps
from operator import is_
from sys import getsizeof
from typing import Any

from .functions import is_data
from .origin import is_learners_class

WHOLE = 1_000  # a value with more items than this, in all, is kept as an Excerpt
HEAD = 8  # items at the start of an Excerpt
ROWS = 20  # of a grid. To save time, `==` alone compares a longer list of lists, or a larger set.
LEVELS = 8  # of nesting. An object counts as four, since objects so often link to each other.
OBJECT = 25  # items that an object counts as, for the same reason
REMEMBERED = 2_000  # objects that a Snapshotter keeps alive
LARGE = 50  # objects that a large container counts as, among those
LONG_BYTES = 20_000_000  # of long texts and numbers that one Snapshotter keeps
ATOMS = {int, str, bool, float, type(None), bytes, complex, range, frozenset, type(is_data)}
CONTAINERS = (list, tuple, dict, set, deque)


class Unset:
    """The value of a variable that has none yet."""


UNSET = Unset()
ATOMS.add(Unset)


class Excerpt:
    """A large container: its length, its first items and its last. A dict's items are pairs."""

    __slots__ = ("kind", "length", "head", "last")

    def __init__(self, kind: type, length: int, head: list[Any], last: Any) -> None:
        self.kind, self.length, self.head, self.last = kind, length, head, last

    def __len__(self) -> int:
        return self.length

    def __eq__(self, other: Any) -> bool:
        if type(other) is list:  # the usual case, and this runs after every line
            same_length = self.kind is list and len(other) == self.length
            return same_length and self.last == other[-1] and self.head == other[:HEAD]
        if isinstance(other, Excerpt):
            return (self.length, self.head, self.last) == (other.length, other.head, other.last)
        if not isinstance(other, self.kind) or len(other) != self.length:  # type: ignore[arg-type]
            return False
        return (self.head, self.last) == ends(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return Excerpt, (self.kind, self.length, self.head, self.last)

    def __repr__(self) -> str:
        return f"<{self.kind.__name__} of {self.length:,} items>"


class Instance:
    """An object of a learner's class. Its attributes can be read as the object's were."""

    __slots__ = ("kind", "attributes", "_read")

    def __init__(self, kind: type, attributes: dict[str, Any], read: Callable[..., Any]) -> None:
        self.kind, self.attributes, self._read = kind, attributes, read

    def __getattr__(self, name: str) -> Any:
        if name in self.__slots__ or name not in self.attributes:
            raise AttributeError(name)
        return self.attributes[name]

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, Instance):
            return self.kind is other.kind and self.attributes == other.attributes
        return type(other) is self.kind and self.attributes == self._read(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return Instance, (self.kind, self.attributes, self._read)

    def __repr__(self) -> str:
        return f"<{self.kind.__name__} {self.attributes}>"


class Hidden:
    """A value nested too deeply to copy. We know only which one it was."""

    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value

    def __eq__(self, other: Any) -> bool:
        return self.value is (other.value if isinstance(other, Hidden) else other)

    def __repr__(self) -> str:
        return "…"


TOO_LONG = Hidden(UNSET)


def looks_equal(snapshot: Any, value: Any) -> bool:
    """Python's `==`, for which 1, 1.0 and True are one value and a dictionary has no order."""
    try:
        return (snapshot == value) is True
    except Exception:  # an array has no one truth value, and a learner's __eq__ may be fussy
        return False


def same(snapshot: Any, value: Any) -> bool:
    """Would the two be shown alike? `value` may be living, or another snapshot."""
    try:
        return snapshot is value or ((snapshot == value) is True and same_types(snapshot, value))
    except Exception:
        return False


def same_types(snapshot: Any, value: Any) -> bool:
    """Of two equal values: are their parts of the same types, and in the same order?"""
    kind = type(snapshot)
    if kind is Excerpt:
        if type(snapshot.last) in CONTAINERS or snapshot.kind is not list:
            return True
        head, last = (value.head, value.last) if type(value) is Excerpt else ends(value)
        return same_types([*snapshot.head, snapshot.last], [*head, last])
    if kind is list or kind is tuple or kind is deque:
        if len(snapshot) > ROWS and type(snapshot[-1]) in CONTAINERS:
            return True
        if all(map(is_, snapshot, value)):  # a snapshot holds the very same numbers and texts
            return True
        try:  # far quicker than our own loop. Version 2 writes nothing but types and values.
            is_same = dumps(snapshot, 2) == dumps(value, 2)
        except ValueError:
            is_same = False
        return is_same or all(map(same_types, snapshot, value))
    if kind is dict:
        return same([*snapshot], [*value]) and same_types([*snapshot.values()], [*value.values()])
    if kind is set and isinstance(value, set):
        if len(snapshot) > ROWS or {*map(type, snapshot), *map(type, value)} <= {int, str}:
            return True
        return same_types([*snapshot], [*map(dict(zip(value, value)).get, snapshot)])
    if kind is Instance:
        attributes = value.attributes if type(value) is Instance else snapshot._read(value)
        return same_types(snapshot.attributes, attributes)
    return kind is type(value) or kind is Hidden


def is_whole(snapshot: Any) -> bool:
    """Was all of it copied? If not, it may differ from a snapshot that looks the same."""
    if isinstance(snapshot, Instance):
        return is_whole(snapshot.attributes)
    if isinstance(snapshot, (*CONTAINERS, frozenset)):
        return all(map(is_whole, snapshot.items() if isinstance(snapshot, dict) else snapshot))
    return cannot_change(snapshot)


def cannot_change(value: Any) -> bool:
    """By custom, only such an object is hashed by its value."""
    by_value = isinstance(value, Hashable) and type(value).__hash__ is not object.__hash__
    return by_value or type(value) in ATOMS or isinstance(value, type)


def last_of(container: Any) -> Any:
    if isinstance(container, set) or not container:
        return None
    return next(reversed(container.items())) if isinstance(container, dict) else container[-1]


def ends(container: Any) -> tuple[list[Any], Any]:
    if type(container) is list and container:
        return container[:HEAD], container[-1]
    items = container.items() if isinstance(container, dict) else container
    return list(islice(items, HEAD)), last_of(container)


def bulk(container: Any) -> int:
    """About how many items it holds at all levels, supposing that each is like the last."""
    count = 1
    for _ in range(3):
        count *= len(container) or 1
        last = last_of(container)
        container = last[1] if last and isinstance(container, dict) else last
        if not isinstance(container, CONTAINERS):
            return count if type(container) in ATOMS else count * OBJECT
    return count


@lru_cache
def plain_kind(kind: type) -> type:
    """A Counter is shown as a dict, and so on."""
    return next(plain for plain in (*CONTAINERS, bytearray) if issubclass(kind, plain))


def attribute_reader(kind: type) -> Callable[[Any], dict[str, Any]]:
    """A function that gives an object's data: its own, and what its class holds for all."""
    members = {name: value for base in kind.__mro__[::-1] for name, value in vars(base).items()}
    names = [name for name, value in members.items() if is_field(name, value)]
    if not names and "__dict__" in members:
        return vars

    def read(value: Any) -> dict[str, Any]:
        shared = {name: getattr(value, name, UNSET) for name in names}
        return shared | getattr(value, "__dict__", {})

    return read


def is_field(name: str, member: Any) -> bool:
    if name.startswith(("__", "_abc")):
        return False
    is_slot = type(member).__name__ == "member_descriptor"
    return is_slot or (is_data(member) and not hasattr(member, "__get__"))


class Snapshotter:
    """Takes snapshots, and remembers the latest of each object so as to use it again.

    It keeps those objects alive. Otherwise a new `[False]` could be given the id of an old `[0]`,
    and would pass for it.
    """

    def __init__(self, whole: int = WHOLE) -> None:
        self.whole = whole
        self.moment = 0  # its user adds one whenever an object may have changed
        self.changes_when_read = False  # it has met a defaultdict
        self._long: dict[int, Any] = {}
        self._long_bytes = 0
        self._readers: dict[type, Callable[[Any], dict[str, Any]] | None] = {}
        self.forget()

    def forget(self) -> None:
        # For each level, an id leads to the object, its snapshot, and when those last agreed.
        self._latest: list[dict[int, tuple[Any, Any, int]]] = [{} for _ in range(LEVELS)]
        self._room = REMEMBERED

    def take(self, value: Any, level: int = 0) -> Any:
        kind = type(value)
        if kind in ATOMS:
            return value if getsizeof(value) < WHOLE else self._long_atom(value)
        if not isinstance(value, CONTAINERS) and not self._reader(kind):
            return self._foreign(value, level)
        if level >= LEVELS:
            return Hidden(value)
        _, snapshot, moment = self._latest[level].get(id(value), (None, None, -1))
        if moment == self.moment:
            return snapshot
        if snapshot is None:
            self._room -= 1
            self.changes_when_read |= isinstance(value, defaultdict)
            if self._room < 0:
                self.forget()
        if snapshot is None or not same(snapshot, value):
            snapshot = self._copy(value, level + 1, snapshot)
        self._latest[level][id(value)] = value, snapshot, self.moment
        return snapshot

    def _long_atom(self, value: Any) -> Any:
        """A text that grows is a new one each time, and there is not room for them all."""
        if id(value) not in self._long:
            if self._long_bytes + getsizeof(value) > LONG_BYTES:
                return TOO_LONG
            self._long[id(value)] = value
            self._long_bytes += getsizeof(value)
        return value

    def _reader(self, kind: type) -> Callable[[Any], dict[str, Any]] | None:
        if kind not in self._readers:
            wanted = is_learners_class(kind) and not issubclass(kind, Enum)
            self._readers[kind] = attribute_reader(kind) if wanted else None
        return self._readers[kind]

    def _foreign(self, value: Any, level: int) -> Any:
        """Arrays are read as lists. Anything else from a library is kept as it is."""
        if isinstance(value, bytearray):
            return bytes(value) if len(value) <= WHOLE else self._excerpt(value, level, None)
        if not hasattr(value, "ndim") or not hasattr(value, "tolist") or isinstance(value, type):
            return value
        if getattr(value, "size", 0) <= WHOLE:
            return self.take(value.tolist(), level)
        head = [self.take(item, level + 1) for item in value[:HEAD]]
        return Excerpt(list, len(value), head, self.take(value[-1], level + 1))

    def _copy(self, value: Any, level: int, old: Any) -> Any:
        if not isinstance(value, CONTAINERS):
            read = self._reader(type(value)) or vars
            return Instance(type(value), self._values(read(value), level + 3), read)
        has_grown = isinstance(old, Excerpt) and len(value) > len(old)
        if has_grown or (len(value) > HEAD and bulk(value) > self.whole):
            return self._excerpt(value, level, old)
        if isinstance(value, set):
            return set(value)
        if isinstance(value, dict):
            return self._values(value, level)
        is_flat = ATOMS.issuperset(map(type, value))
        if is_flat and isinstance(value, tuple):
            return value
        items = list(value) if is_flat else self._items(value, level, old)
        if isinstance(value, list):
            return items
        return tuple(items) if isinstance(value, tuple) else deque(items)

    def _items(self, value: Any, level: int, old: Any) -> list[Any]:
        """A list of answers only grows, so all but its end is there already."""
        kept = old if type(old) is list and same(old, list(islice(value, len(old)))) else []
        return kept + [self.take(item, level) for item in islice(value, len(kept), None)]

    def _values(self, pairs: dict[Any, Any], level: int) -> dict[Any, Any]:
        return {key: self.take(item, level) for key, item in pairs.items()}

    def _excerpt(self, value: Any, level: int, old: Any) -> Excerpt:
        head, last = ends(value)
        if old is None:
            self._room -= LARGE
        unchanged = looks_equal if type(last) in CONTAINERS else same
        if isinstance(old, Excerpt) and unchanged(old.head, head):
            head = old.head
        else:
            head = [self.take(item, level) for item in head]
        kind: type = type(value)
        return Excerpt(plain_kind(kind), len(value), head, self.take(last, level))
