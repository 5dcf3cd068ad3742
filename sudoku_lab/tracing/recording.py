"""A finished run: its calls, its events, and the values at each."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple, overload

from .archive import Archive
from .functions import Function, Site, is_data
from .snapshots import UNSET
from .syntax import Turn, loops_around, loops_of, turns_of
from .tracer import Ending, EventKind, RunOutcome

NONE = -1  # in a column of positions
EXITS = (EventKind.RETURN, EventKind.RAISE)
IS_CALL_OR_EXIT = bytes(kind in (EventKind.CALL, *EXITS) for kind in range(256))  # for `translate`


def column() -> "array[int]":
    return array("i")


def unsigned() -> "array[int]":
    """A column with no room for NONE. Python fills it faster."""
    return array("I")


@dataclass
class Log:
    """What a LogWriter writes. Columns of numbers take a tenth of the room that objects would."""

    # One entry for each call.
    functions: list[Function] = field(default_factory=list)
    callers: "array[int]" = field(default_factory=column)
    caller_lines: "array[int]" = field(default_factory=unsigned)
    depths: "array[int]" = field(default_factory=unsigned)
    began: "array[int]" = field(default_factory=unsigned)  # an event
    ended: "array[int]" = field(default_factory=column)  # an event, or NONE
    results: Archive = field(default_factory=Archive)  # or the exception that left it
    # One entry for each event.
    kinds: bytearray = field(default_factory=bytearray)
    owners: "array[int]" = field(default_factory=unsigned)  # a call
    lines: "array[int]" = field(default_factory=unsigned)
    states: "array[int]" = field(default_factory=column)  # where its variables are in `values`
    # Tuples of snapshots, in the order of Function.names. If a call gave a parameter a new value,
    # its exit adds the objects that it was given, as it leaves them.
    values: Archive = field(default_factory=Archive)
    yields: Archive = field(default_factory=Archive)
    yielded: dict[int, int] = field(default_factory=dict)  # from an event to its place in `yields`
    resumed: dict[int, list[tuple[int, int, int]]] = field(default_factory=dict)  # see `_caller`
    printed: list[tuple[int, str]] = field(default_factory=list)  # the next event, and the text
    yielders: set[int] = field(default_factory=set)  # calls whose value came out of the recursion
    stores: set[str] = field(default_factory=set)  # variables that stand for the result itself
    chosen: set[int] | None = None  # the calls that are answers, if the caller said what one is
    lines_end: int | None = None  # from this event on, lines were not recorded
    crashed_at: int | None = None  # the event at which the latest exception first left a call


class Call:
    """One call of one of the learner's functions. There is one Call object for each."""

    __slots__ = ("run", "number")

    def __init__(self, run: "Recording", number: int) -> None:
        self.run, self.number = run, number

    @property
    def function(self) -> Function:
        return self.run.log.functions[self.number]

    @property
    def name(self) -> str:
        return self.function.name

    @property
    def parent(self) -> "Call | None":
        caller = self.run.log.callers[self.number]
        return None if caller == NONE else self.run.calls[caller]

    @property
    def depth(self) -> int:
        """How many calls were waiting when it began."""
        return self.run.log.depths[self.number]

    @property
    def began(self) -> int:
        """Its first event."""
        return self.run.log.began[self.number]

    @property
    def ended(self) -> int | None:
        """Its last event, or None if it never ended."""
        event = self.run.log.ended[self.number]
        return None if event == NONE else event

    @property
    def called_from(self) -> Site | None:
        line = self.run.log.caller_lines[self.number]
        return Site(self.parent.function.code, line) if self.parent else None

    @property
    def arguments(self) -> dict[str, Any]:
        """Each parameter's value when the call began."""
        return dict(zip(self.function.parameters, self.run.state(self.began)))

    @property
    def variables(self) -> dict[str, Any]:
        """Its arguments and the outer variables that it uses, as they were when it began."""
        return self.run.variables(self.began)

    @property
    def arguments_left(self) -> dict[str, Any]:
        """The objects that it was given, as they were when it ended."""
        if self.ended is None:
            return {}
        state = self.run.state(self.ended)
        return dict(zip(self.function.parameters, state[len(self.function.names) :] or state))

    @property
    def result(self) -> Any:
        return None if self.error else self.run.log.results[self.number]

    @property
    def error(self) -> BaseException | None:
        """The exception that ended it, if one did."""
        raised = self.ended is not None and self.run.log.kinds[self.ended] == EventKind.RAISE
        return self.run.log.results[self.number] if raised else None

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.arguments.items())
        return f"{self.name}({arguments})"


class Calls(Sequence[Call]):
    """A run's calls, in the order in which they began. Each is made when it is first wanted."""

    def __init__(self, run: "Recording") -> None:
        self.run = run
        self._made: dict[int, Call] = {}

    def __len__(self) -> int:
        return len(self.run.log.functions)

    @overload
    def __getitem__(self, index: int) -> Call: ...
    @overload
    def __getitem__(self, index: slice) -> list[Call]: ...
    def __getitem__(self, index: int | slice) -> Call | list[Call]:
        if isinstance(index, slice):
            return [self[number] for number in range(len(self))[index]]
        number = range(len(self))[index]
        if number not in self._made:
            self._made[number] = Call(self.run, number)
        return self._made[number]

    def __repr__(self) -> str:
        more = f", and {len(self) - 20:,} more" if len(self) > 20 else ""
        return f"[{', '.join(map(repr, self[:20]))}{more}]"


class Event(NamedTuple):
    kind: EventKind
    call: Call
    line: int
    value: Any  # what was returned, yielded or raised

    @property
    def site(self) -> Site:
        return Site(self.call.function.code, self.line)


class Recording:
    """Make one with `watch`.

    An event is a call, a line, a return and so on, and events count from 0. A step is the call
    or the end of a recursive function; with none, a turn of the outermost loop is a step too.
    Step 0 is the start, and step len(run) the end.
    """

    def __init__(self, name: str, log: Log, ending: Ending) -> None:
        self.name, self.log, self.ending = name, log, ending
        self.outcome, self.result, self.note = ending.outcome, ending.result, ending.note
        self.calls = Calls(self)

    def __len__(self) -> int:
        return len(self.steps)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        nodes = f"{self.count} node{'' if self.nodes == 1 else 's'}"
        summary = f"<{self.name}: {self.outcome}, {nodes}, depth {self.max_depth}>"
        return f"{summary}\n{self.note}".strip()

    @property
    def finished(self) -> bool:
        """If not, every count is only a lower bound."""
        return self.outcome is RunOutcome.RETURNED

    @property
    def count(self) -> str:
        """The node count as text, marked if it is a lower bound."""
        return f"{self.nodes:,}" if self.finished else f"at least {self.nodes:,}"

    @cached_property
    def events(self) -> range:
        """A crash ends them where it happened, and not after it has emptied the stack."""
        if self.ending.error is not None and self.log.crashed_at is not None:
            return range(self.log.crashed_at + 1)
        return range(len(self.log.kinds))

    @property
    def lined(self) -> range:
        """The events among which every line was recorded."""
        return self.events[: self.log.lines_end]

    @cached_property
    def own_events(self) -> dict[int, list[int]]:
        """Those of each call, by its number, for as long as lines were recorded."""
        found: dict[int, list[int]] = {}
        for event, owner in zip(self.lined, self.log.owners):
            found.setdefault(owner, []).append(event)
        return found

    def event(self, event: int) -> Event:
        log = self.log
        kind, owner = EventKind(log.kinds[event]), log.owners[event]
        value = None
        if kind in EXITS:
            value = log.results[owner]
        elif kind is EventKind.YIELD:
            value = log.yields[log.yielded[event]]
        return Event(kind, self.calls[owner], log.lines[event], value)

    def state(self, event: int) -> tuple[Any, ...]:
        """The event's entry in `Log.values`. Empty if values were not recorded."""
        place = self.log.states[event]
        return () if place == NONE else self.log.values[place]

    def variables(self, event: int) -> dict[str, Any]:
        """What the running call could see: its own variables, then the outer ones that it uses."""
        names = self.log.functions[self.log.owners[event]].names
        pairs = zip(names, self.state(event))
        return {name: value for name, value in pairs if value is not UNSET and is_data(value)}

    def stack(self, event: int) -> list[tuple[Call, int]]:
        """Each call under way and the line that it is on, the oldest first."""
        number, line, found = self.log.owners[event], self.log.lines[event], []
        while number != NONE:
            found.append((self.calls[number], line))
            number, line = self._caller(number, event)
        return found[::-1]

    def _caller(self, number: int, event: int) -> tuple[int, int]:
        """A generator's caller is whoever resumed it last: a list of (event, call, line)."""
        resumes = self.log.resumed.get(number, [])
        if earlier := bisect_right(resumes, event, key=lambda resume: resume[0]):
            return resumes[earlier - 1][1:]
        return self.log.callers[number], self.log.caller_lines[number]

    def printed(self, after: int = -1, until: int | None = None) -> str:
        """The text that was printed after one event, and by the time of another."""
        pieces = self.log.printed
        start = bisect_right(pieces, after, key=lambda piece: piece[0])
        stop = None if until is None else bisect_right(pieces, until, key=lambda piece: piece[0])
        return "".join(text for _, text in pieces[start:stop])

    @cached_property
    def levels(self) -> "array[int]":
        """For each call, the nodes on the path to it, itself included. A helper's is negated."""
        log, levels = self.log, column()
        recursive = any(function.recursive for function in set(log.functions))
        for function, caller in zip(log.functions, log.callers):
            above = 0 if caller == NONE else abs(levels[caller])
            is_node = function.recursive if recursive else caller == NONE
            levels.append(above + 1 if is_node else -above)
        return levels

    def is_node(self, call: Call) -> bool:
        """The calls of recursive functions are the nodes. With none, the outermost call is."""
        return self.levels[call.number] > 0

    @cached_property
    def turns(self) -> dict[int, Turn]:
        """If nothing recurses, the turns of the outermost loops, by the event that follows each."""
        log = self.log
        found: list[Turn] = []
        if any(function.recursive for function in set(log.functions)):
            return {}
        looping = [n for n in self.own_events if loops_of(log.functions[n].code)]
        depth = min((log.depths[number] for number in looping), default=0)
        for number in (number for number in looping if log.depths[number] == depth):
            code, events = log.functions[number].code, self.own_events[number]
            for loop in loops_of(code):
                if not loops_around(code, loop.lineno):
                    found += turns_of(loop, events, log.lines, log.ended[number])
        return {turn.end: turn for turn in found if log.kinds[turn.end] == EventKind.LINE}

    @cached_property
    def steps(self) -> "array[int]":
        """The event of each step: step 1 is steps[0]."""
        levels, owners = self.levels, self.log.owners
        calls_and_exits = compress(self.events, self.log.kinds.translate(IS_CALL_OR_EXIT))
        steps = array("I", (event for event in calls_and_exits if levels[owners[event]] > 0))
        return array("I", sorted([*steps, *self.turns])) if self.turns else steps

    def step_at(self, event: int) -> int:
        """The latest step at this event or before it."""
        return bisect_right(self.steps, event)

    def events_after(self, step: int) -> range:
        """The events between this step and the next."""
        start = self.steps[step - 1] + 1 if step else 0
        if start - 1 in self.turns:  # that step is a line, which has yet to run
            start -= 1
        return range(start, self.steps[step] if step < len(self) else len(self.events))

    @cached_property
    def depths(self) -> "array[int]":
        """The depth after each step; depths[0] is 0."""
        levels, owners, kinds = self.levels, self.log.owners, self.log.kinds
        depths = array("i", [0])
        for event in self.steps:
            level = levels[owners[event]]
            depths.append(level - 1 if kinds[event] in EXITS else abs(level))
        return depths

    @cached_property
    def max_depth(self) -> int:
        return max(self.depths)

    @cached_property
    def node_numbers(self) -> "array[int]":
        """The number of each call that is a node."""
        return array("i", (number for number, level in enumerate(self.levels) if level > 0))

    @property
    def nodes(self) -> int:
        return len(self.node_numbers)

    def nodes_at(self, step: int) -> int:
        """How many nodes had begun by this step."""
        event = self.steps[step - 1] + 1 if step else 0
        return bisect_left(self.node_numbers, event, key=self.log.began.__getitem__)
