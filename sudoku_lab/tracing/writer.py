"""The listener that writes a Log."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from operator import is_
from types import FrameType
from typing import Any

from .archive import BLOCK
from .costs import attributes
from .functions import Function
from .recording import NONE, Log
from .snapshots import UNSET, WHOLE, Snapshotter, same
from .tracer import CALL, LINE, RAISE, RESUME, YIELD, Ending, EventKind, Listener, Tracer

LINE_DETAIL = 100_000  # lines that are recorded one by one
MOST_PRINTED = 20_000_000  # characters that are kept


@dataclass(slots=True)
class OpenCall:
    """A call that has not ended."""

    number: int
    function: Function
    frame: FrameType
    objects: list[Any]  # that its variables stood for when we last looked
    snapshots: list[Any]  # of those
    state: int = NONE  # where the snapshots are in the Log
    moment: int = NONE  # the Snapshotter's, when we last looked
    only_reads: bool = True  # the line that it is on changes no object
    given: Sequence[Any] = ()  # its arguments: the living objects


class LogWriter(Listener):
    """Records everything until it has `lines` lines. After that, only calls, if `calls_too`.

    A value of up to `whole` items is kept whole. With 0, no variables are kept at all.
    """

    def __init__(
        self, tracer: Tracer, lines: int = LINE_DETAIL, whole: int = WHOLE, calls_too: bool = True
    ) -> None:
        self.tracer, self.lines_left, self.calls_too = tracer, lines, calls_too
        self.snapshotter, self.keeps_variables = Snapshotter(whole or WHOLE), whole > 0
        self.log, self.text_left = Log(), MOST_PRINTED
        self.stack: list[OpenCall] = []
        self.suspended: dict[FrameType, OpenCall] = {}
        self.testing: OpenCall | None = None  # its line that is running sets no variable
        self.last_error: BaseException | None = None
        self.depth_of_yield = NONE  # of the call that has just been handed a value
        self.handed: tuple[Any, int] = None, NONE  # that value, and the call that first yielded it
        self.collections: dict[Function, list[dict[str, Any]]] = {}  # see `note_collections`
        tracer.listeners.append(self)
        tracer.hear_lines(self, True)
        tracer.tells_helpers = calls_too

    def called(self, frame: FrameType, function: Function) -> None:
        self.note_changes()
        log, stack, caller, line = self.log, self.stack, NONE, 0
        if stack:
            caller, line = stack[-1].number, stack[-1].frame.f_lineno or 0
        if frame in self.suspended:
            return self.resumed(self.suspended.pop(frame), caller, line)
        unset = [UNSET] * len(function.names)
        call = OpenCall(len(log.functions), function, frame, unset, unset.copy())
        log.functions.append(function)
        log.callers.append(caller)
        log.caller_lines.append(line)
        log.depths.append(len(stack))
        log.began.append(len(log.kinds))
        log.ended.append(NONE)
        log.results.append(None)
        stack.append(call)
        self.write(CALL, call)
        call.given = call.objects[: len(function.parameters)]
        if len(self.collections.setdefault(function, [])) < 2:
            self.note_collections(call)

    def note_collections(self, call: OpenCall) -> None:
        """Any of these may end up as the result. A first call often makes one for the others."""
        found = {}
        for name, value in zip(call.function.names, call.objects):
            found[name] = value
            found |= {f"{name}.{key}": item for key, item in attributes(value).items()}
        kept = {name: each for name, each in found.items() if isinstance(each, list | set | deque)}
        self.collections[call.function].append(kept)

    def resumed(self, call: OpenCall, caller: int, line: int) -> None:
        log, number = self.log, call.number
        known = log.callers[number], log.caller_lines[number]
        if number in log.resumed or known != (caller, line):
            log.resumed.setdefault(number, []).append((len(log.kinds), caller, line))
        self.stack.append(call)
        self.depth_of_yield = NONE
        if log.lines_end is None:
            self.write(RESUME, call)

    def line(self, frame: FrameType) -> None:
        call = self.stack[-1]
        skipped = call.function.bytecode.comprehension_offsets
        if skipped and frame.f_lasti in skipped:
            return
        self.note_changes()
        self.write(LINE, call)
        self.lines_left -= 1
        if self.lines_left <= 0:
            self.end_lines()

    def end_lines(self) -> None:
        self.log.lines_end = len(self.log.kinds)
        self.tracer.hear_lines(self, False)
        if not self.calls_too and not self.tracer.ending:
            self.tracer.listeners.remove(self)

    def left(self, frame: FrameType, function: Function, kind: EventKind, value: Any) -> None:
        self.note_changes()
        log, call = self.log, self.stack.pop()
        if kind is YIELD:
            return self.yielded(call, value)
        if kind is RAISE and value is not self.last_error:
            log.crashed_at, self.last_error = len(log.kinds), value
        log.ended[call.number] = len(log.kinds)
        if value is not None:
            log.results[call.number] = self.snapshotter.take(value)
        self.write(kind, call)
        if not all(map(is_, call.given, call.objects)):
            log.states[-1] = self.keep((*call.snapshots, *map(self.snapshotter.take, call.given)))

    def yielded(self, call: OpenCall, value: Any) -> None:
        log, depth = self.log, len(self.stack)
        relayed = self.depth_of_yield == depth + 1  # a callee has just yielded to this call
        self.depth_of_yield = depth
        self.suspended[call.frame] = call
        if not relayed or value is not self.handed[0]:
            self.handed = value, call.number
        if not self.stack or not self.stack[-1].function.recursive:
            log.yielders.add(self.handed[1])
        if log.lines_end is None or not relayed:
            log.yielded[len(log.kinds)] = len(log.yields)
            log.yields.append(self.snapshotter.take(value))
            log.yields.pack()
            self.write(YIELD, call)

    def write(self, kind: EventKind, call: OpenCall) -> None:
        log, line = self.log, call.frame.f_lineno or call.function.code.co_firstlineno
        if self.keeps_variables:
            if self.testing is not call or call.moment != self.snapshotter.moment:
                self.look(call)
            self.testing = call if kind is LINE and line in call.function.testing_lines else None
            if kind is LINE:
                call.only_reads = line in call.function.reading_lines
        log.kinds.append(kind)
        log.owners.append(call.number)
        log.lines.append(line)
        log.states.append(call.state)

    def look(self, call: OpenCall) -> None:
        """Bring the call's snapshots up to date. After most lines, no object need be compared."""
        objects, snapshots, snapshotter = call.objects, call.snapshots, self.snapshotter
        variables, changed = call.frame.f_locals, False
        if call.function.globals:
            space = call.frame.f_globals
            variables = {name: space.get(name, UNSET) for name in call.function.globals}
            variables.update(call.frame.f_locals)
        is_current, call.moment = call.moment == snapshotter.moment, snapshotter.moment
        for place, name in call.function.places:
            old, value = snapshots[place], variables.get(name, UNSET)
            if old is value or (value is objects[place] and (is_current or same(old, value))):
                continue
            is_short = type(value) is int and value.bit_length() < WHOLE  # the usual case
            objects[place], snapshots[place] = value, value if is_short else snapshotter.take(value)
            changed |= snapshots[place] is not old
        if changed:
            call.state = self.keep(tuple(snapshots))

    def note_changes(self) -> None:
        """Since the last event, the innermost call has run some of a line. Did that only read?"""
        only_read = self.log.lines_end is None and self.stack and self.stack[-1].only_reads
        if not only_read or self.snapshotter.changes_when_read:
            self.snapshotter.moment += 1

    def keep(self, state: tuple[Any, ...]) -> int:
        """Add a state to the Log, and say where it is."""
        log = self.log
        place = len(log.values)
        log.values.append(state)
        if place % BLOCK == 0:
            log.values.pack()
            log.results.pack()
        return place

    def printed(self, text: str) -> int:
        """Stands in for the screen, and notes when each piece of text was printed."""
        printed, event = self.log.printed, len(self.log.kinds)
        self.text_left -= len(text)
        if self.text_left < 0:
            return len(text)
        if printed and printed[-1][0] == event and len(printed[-1][1]) < 1000:
            printed[-1] = event, printed[-1][1] + text  # one `print` writes several pieces
        else:
            printed.append((event, text))
        return len(text)

    def ended(self, ending: Ending) -> None:
        for function, first_calls in self.collections.items():
            for found in first_calls if function.recursive else ():
                self.log.stores |= {name for name in found if is_result(found[name], ending.result)}
        for held in self.stack, self.suspended, self.collections:
            held.clear()
        self.snapshotter.forget()
        self.testing = None


def is_result(collection: Any, result: Any) -> bool:
    """The very collection, or one with its very items, as `sorted(found)` has."""
    if not isinstance(result, list | set | tuple | deque) or len(result) != len(collection):
        return False
    return collection is result or set(map(id, collection)) == set(map(id, result))
