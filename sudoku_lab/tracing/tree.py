"""The tree of a Recording's recursive calls, and the questions that can be put to it."""

from array import array
from collections import deque
from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from .describe import brief
from .functions import Function
from .recording import NONE, Call, Recording
from .snapshots import Excerpt, Instance, is_whole, same

SAMPLE = 500  # nodes that are looked at, to see which of their arguments vary
REMEMBERED = 100_000  # nodes whose arguments a later call is compared with
CONSTANT_ROOM = 9  # characters for an argument that is the same in every call
COLLECTIONS = (list, set, deque, Excerpt)


class Change(NamedTuple):
    """Something that outlives a call, and that the call left different."""

    name: str
    before: Any
    after: Any
    given: bool  # it is an argument, and not an outer variable


def spread(variables: dict[str, Any]) -> dict[str, Any]:
    """The variables, with each object replaced by its attributes: `self.path`, and so on."""
    found: dict[str, Any] = {}
    for name, value in variables.items():
        if isinstance(value, Instance):
            found |= {f"{name}.{key}": item for key, item in value.attributes.items()}
        else:
            found[name] = value
    return found


def outer_at(call: Call, event: int) -> dict[str, Any]:
    variables = call.run.variables(event)
    return {name: variables[name] for name in call.function.outer if name in variables}


def lasting(call: Call) -> dict[str, Any]:
    """What outlives the call, as it was when the call began."""
    return spread(call.arguments | outer_at(call, call.began))


def lasting_after(call: Call) -> dict[str, Any]:
    """The same, as it was when the call ended."""
    return {} if call.ended is None else spread(call.arguments_left | outer_at(call, call.ended))


def changes(call: Call) -> list[Change]:
    """What the call left changed. Giving a parameter a new value is no change to the caller."""
    before, after = lasting(call), lasting_after(call)
    return [
        Change(name, before[name], after[name], name.split(".")[0] in call.function.parameters)
        for name in before
        if name in after and not same(before[name], after[name])
    ]


def length(value: Any) -> int:
    return len(value) if isinstance(value, COLLECTIONS) else 0


def keys_of(value: Any) -> Any:
    return value.keys() if isinstance(value, dict) else None


def frozen(value: Any) -> Any:
    """A snapshot in a form that can be a dictionary's key. Parts that we lack match nothing."""
    if isinstance(value, list | tuple | deque):
        return tuple(map(frozen, value))
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, dict):
        return frozenset((key, frozen(item)) for key, item in value.items())
    if isinstance(value, Instance):
        return value.kind, frozen(value.attributes)
    return value if isinstance(value, Hashable) else object()


class CallTree:
    """A node is a Call. None stands for the start, which is above all of them."""

    def __init__(self, run: Recording) -> None:
        self.run = run
        self._first_with: dict[Any, int] = {}  # arguments -> the first call that had them
        self._keyed = 0  # nodes that are in there so far

    def __iter__(self) -> Iterator[Call]:
        return (self.run.calls[number] for number in self.run.node_numbers)

    @cached_property
    def parents(self) -> "array[int]":
        """For each call, the number of the nearest node above it, or NONE."""
        levels, parents = self.run.levels, array("i")
        for caller in self.run.log.callers:
            parents.append(caller if caller == NONE or levels[caller] > 0 else parents[caller])
        return parents

    @cached_property
    def _links(self) -> tuple["array[int]", "array[int]", "array[int]"]:
        """First child, next sibling and size, by number. The last entry is for the start."""
        parents = self.parents
        first, following = (array("i", [NONE]) * (len(parents) + 1) for _ in range(2))
        sizes = array("i", [1]) * (len(parents) + 1)
        for number in reversed(self.run.node_numbers):
            parent = parents[number]
            following[number], first[parent] = first[parent], number
            sizes[parent] += sizes[number]
        return first, following, sizes

    def parent(self, call: Call) -> Call | None:
        number = self.parents[call.number]
        return None if number == NONE else self.run.calls[number]

    def children(self, node: Call | None) -> Iterator[Call]:
        first, following, _ = self._links
        number = first[node.number if node else NONE]
        while number != NONE:
            yield self.run.calls[number]
            number = following[number]

    def size(self, node: Call) -> int:
        """How many nodes its branch has, itself included."""
        return self._links[2][node.number]

    def step_of(self, node: Call) -> int:
        return self.run.step_at(node.began)

    def end_step(self, node: Call) -> int:
        """The step at which it ended, or len(run) + 1 if it did not."""
        ended = node.ended is not None and node.ended in self.run.events
        return self.run.step_at(node.ended or 0) if ended else len(self.run) + 1

    def path(self, event: int) -> list[Call]:
        """The nodes that are under way at this event, from the top down."""
        return [call for call, _ in self.run.stack(event) if self.run.is_node(call)]

    def found_answer(self, node: Call) -> bool:
        """Is it certain that this call itself, and not one below it, found an answer?"""
        if self._marked is not None:
            return node.number in self._marked
        stored = self._stored(node)
        return stored > 0 and stored > sum(map(self._stored, self.children(node)))

    @property
    def has_answers(self) -> bool:
        """Do we know what an answer is in this run?"""
        return self._marked is None or bool(self._marked) or self.run.log.chosen is not None

    def holds_answer(self, node: Call) -> bool:
        """Did it, or a call below it?"""
        return self._stored(node) > 0 if self._marked is None else node.number in self._above_marked

    @cached_property
    def _marked(self) -> set[int] | None:
        """The answers, unless they are the calls that add to `stores`."""
        log = self.run.log
        if log.chosen is not None:
            return log.chosen
        if self.stores:
            return None
        if source := self._source_of_true:
            return {source.number}
        return {number for number in log.yielders if self.run.levels[number] > 0}

    @cached_property
    def _above_marked(self) -> set[int]:
        found = set()
        for number in self._marked or ():
            while number != NONE and number not in found:
                found.add(number)
                number = self.parents[number]
        return found

    @cached_property
    def _source_of_true(self) -> Call | None:
        """The call whose True was handed up to the top, with nothing more tried on the way."""
        if not self.run.finished or self.run.result is False:
            return None
        node = None
        while true := [child for child in self.children(node) if child.result is True]:
            if true != list(self.children(node))[-1:]:
                return None
            node = true[0]
        return node

    @cached_property
    def stores(self) -> set[str]:
        """The variables that collect the result, item by item."""
        if self._source_of_true:
            return set()
        return {name for name in self.run.log.stores if not self._may_be_path(name)}

    def _may_be_path(self, name: str) -> bool:
        """A path can be the result too. It shrinks, or else it is handed up as soon as it ends."""
        top = list(self.children(None))[-1]
        spans = [(lasting(node).get(name), lasting_after(node).get(name)) for node in self.sample]
        lengths = [(length(before), length(after)) for before, after in spans if before is not None]
        starts = [before for before, _ in lengths]
        ends = {after for before, after in lengths if after != before}
        is_handed_up = top.result is not None and len(ends) == 1 and len(set(starts)) > 2
        return not ends or starts != sorted(starts) or is_handed_up

    def _stored(self, node: Call) -> int:
        """How many items its branch added to the result."""
        count, waiting = 0, [node] if self.stores else []
        while waiting:
            before, after = lasting(node := waiting.pop()), lasting_after(node)
            if names := self.stores & before.keys() & after.keys():
                count += max(length(after[name]) - length(before[name]) for name in names)
            else:  # this function does not see the result
                waiting += self.children(node)
        return count

    def repeats(self, node: Call) -> Call | None:
        """The first call that had the same arguments, if it is earlier and all were compared."""
        numbers = self.run.node_numbers
        while self._keyed < min(len(numbers), REMEMBERED) and numbers[self._keyed] <= node.number:
            number = numbers[self._keyed]
            self._first_with.setdefault(self._key(number), number)
            self._keyed += 1
        first = self._first_with.get(self._key(node.number), node.number)
        if first >= node.number:
            return None
        then, now = self.run.calls[first].arguments, node.arguments
        return self.run.calls[first] if same(then, now) and is_whole(now) else None

    def _key(self, number: int) -> Any:
        """The arguments that tell calls apart. If there are none, no call repeats another."""
        log = self.run.log
        function, state = log.functions[number], self.run.state(log.began[number])
        places = self._telling[function]
        values = [frozen(state[place]) for place in places]
        return (function, *values) if places else number

    @cached_property
    def _telling(self) -> dict[Function, list[int]]:
        return {
            function: [n for n, name in enumerate(function.parameters) if name in names]
            for function, names in self.varying.items()
        }

    @cached_property
    def sample(self) -> list[Call]:
        """The first nodes, and some from all over the run."""
        numbers = self.run.node_numbers
        spaced = numbers[:: 1 + len(numbers) // SAMPLE]
        return [self.run.calls[number] for number in sorted({*numbers[:SAMPLE], *spaced})]

    @cached_property
    def varying(self) -> dict[Function, list[str]]:
        """For each function, the parameters that differ between calls; or else what else does."""
        return {
            function: self._what_varies([call for call in self.sample if call.function is function])
            for function in set(self.run.log.functions)
        }

    def _what_varies(self, calls: list[Call]) -> list[str]:
        if not calls:
            return []
        given = [name for name in calls[0].arguments if name not in ("self", "cls")]
        given = [name for name in given if not self._only_grows(name, calls)]
        if len(calls) == 1:
            return given
        if found := differing(given, [call.arguments for call in calls]):
            return found
        states = [lasting(call) for call in calls]
        others = [name for name in states[0] if name not in self.stores]
        return differing(others, states) or differing(list(states[0]), states) or given

    def _only_grows(self, name: str, calls: list[Call]) -> bool:
        """A list of answers or a memo is passed along, but says nothing about one call."""
        if name in self.stores:
            return True
        values = [call.arguments[name] for call in calls]
        if not all(isinstance(value, dict | Excerpt) for value in values):
            return False
        sizes = list(map(len, values))
        return sizes == sorted(sizes) and sizes[0] < sizes[-1]

    def values(self, node: Call) -> dict[str, Any]:
        """What it began with. An object is there both whole and by its attributes."""
        return lasting(node) | node.arguments

    def label(self, node: Call, room: int = 20) -> list[tuple[str, str]]:
        """The name and a short text of every argument. One that never varies gets little room."""
        varying = self.varying[node.function]
        texts = {name: brief(value, room) for name, value in node.arguments.items()}
        for name, value in node.arguments.items():
            first = self.sample[0].arguments.get(name)
            if (
                isinstance(value, dict)
                and keys_of(first) == value.keys()
                and brief(value, 10 * room) != texts[name]
            ):
                texts[name] = "{…}"  # it changes anywhere, so its ends would say nothing
        return [
            (name, text if name in varying or len(text) <= CONSTANT_ROOM else "…")
            for name, text in texts.items()
            if name not in ("self", "cls")
        ]


def differing(names: list[str], states: list[dict[str, Any]]) -> list[str]:
    first, *rest = states
    return [name for name in names if any(not same(first[name], s.get(name)) for s in rest)]
