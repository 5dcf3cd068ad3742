"""One recorded event as a frame: what it did, and a sentence that suits any function.

A marked line has just run, so the values beside it are those that it left. Only a line that
calls deeper is shown before it is over.
"""

import ast
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from ..tracing.describe import brief, call_text, differences
from ..tracing.functions import Site
from ..tracing.recording import Call, Recording
from ..tracing.snapshots import UNSET, same
from ..tracing.syntax import Statement, loop_names, statement_at
from ..tracing.tracer import EventKind
from ..tracing.tree import spread
from .wording import listed

NO_MORE_LINES = "The record of single lines ends before here, so this moves by {}."
MOST_MOVED = 4  # items that one sentence names
Values = dict[str, Any]


class Action(StrEnum):
    """Each is also the heading of its sentence."""

    BEGIN = "Begin"
    CALL = "Call"
    LINE = "Run"
    TEST = "Test"
    LOOP = "Loop"
    RETURN = "Return"
    BACK = "Back"
    YIELD = "Yield"
    RESUME = "Resume"
    RAISE = "Raise"


@dataclass(frozen=True)
class EventSummary:
    action: str
    sentence: str
    stack: list[tuple[Call, int]]  # each call and its line, the oldest first
    values: Values
    before: Values  # to tell which have changed
    events: range  # text that was printed during these is new
    statement: Statement | None = None
    taken: bool | None = None  # did the `if` or the loop go into its body?
    other: Call | None = None  # the call that this line makes, or that has just come back
    result: Any = field(default=None, compare=False)

    @property
    def site(self) -> Site | None:
        return Site(self.stack[-1][0].function.code, self.stack[-1][1]) if self.stack else None

    @property
    def changed(self) -> list[str]:
        values = self.values
        return [name for name in values if not same(self.before.get(name, UNSET), values[name])]

    def effect(self, name: str, room: int = 40) -> str:
        return effect(name, self.before.get(name, UNSET), self.values[name], room)


def values_at(run: Recording, event: int) -> Values:
    return spread(run.variables(event))


def has_line_detail(run: Recording, event: int) -> bool:
    return run.log.lines_end is None or event < run.log.lines_end


def summary_at(
    run: Recording, event: int, skips: Callable[[Call], bool] | None = None
) -> EventSummary:
    """`skips` picks out the calls that are stepped over, as if they were part of their line."""
    kind, call, _, value = run.event(event)
    stack, values = run.stack(event), values_at(run, event)
    plain = EventSummary(
        Action.LINE, "", stack, values, values, range(event, event + 1), result=value
    )
    if kind is EventKind.LINE:
        return after_line(run, plain, following(run, event, skips))
    if kind is EventKind.CALL:
        words = f"{call_text(call) if values else f'A new call of {call.name}'} begins."
        return replace(plain, action=Action.BEGIN, sentence=words)
    if kind is EventKind.RETURN:
        return coming_back(run, plain, event)
    if kind is EventKind.RAISE:
        words = f"{type(value).__name__} ends this call of {call.name}."
        return replace(plain, action=Action.RAISE, sentence=words)
    if kind is EventKind.YIELD:
        words = f"{call.name} hands out {brief(value)}, and pauses here."
        return replace(plain, action=Action.YIELD, sentence=words)
    words = f"{call.name} is asked for its next value, and goes on from where it paused."
    return replace(plain, action=Action.RESUME, sentence=words)


def following(run: Recording, event: int, skips: Callable[[Call], bool] | None) -> int | None:
    """The event that comes next, or None if what came next was not recorded."""
    later = event + 1
    while later in run.events and skips and skips(run.event(later).call):
        later += 1
    return later if later in run.events and has_line_detail(run, later) else None


def after_line(run: Recording, start: EventSummary, later: int | None) -> EventSummary:
    call, number = start.stack[-1]
    if later is None:
        return replace(start, sentence=f"Line {number} begins. What it did was not recorded.")
    kind, other, next_line, value = run.event(later)
    start = replace(start, events=range(start.events.start + 1, later + 1), result=value)
    if other is not call:
        verb = "calls" if kind is EventKind.CALL else "goes back into"
        words = f"Line {number} {verb} {other.name}, and waits for it."
        return replace(start, action=Action.CALL, sentence=words, other=other)

    statement = statement_at(call.function.code, number)
    done = replace(start, values=values_at(run, later), statement=statement)
    if kind is EventKind.RAISE:
        words = f"Line {number} ends in {type(value).__name__}."
        return replace(done, action=Action.RAISE, sentence=words)
    taken = statement and statement.leads_into_body(next_line if kind is EventKind.LINE else None)
    if statement and taken is not None:
        return after_heading(replace(done, taken=taken), statement.node)
    if kind is EventKind.RETURN and statement and returns(statement.node):
        return replace(done, action=Action.RETURN, sentence=f"This call returns {brief(value)}.")
    effects = [done.effect(name) for name in done.changed[:3]]
    if run.printed(start.events.start - 1, later):
        effects.append("prints")
    return replace(done, sentence=f"Line {number} {listed(effects) if effects else 'runs'}.")


def returns(node: ast.stmt) -> bool:
    return any(isinstance(part, ast.Return) for part in ast.walk(node))


def after_heading(summary: EventSummary, heading: ast.stmt) -> EventSummary:
    """The first line of an `if`, a `while` or a `for`."""
    if isinstance(heading, ast.If | ast.While):
        test = ast.unparse(heading.test)
        subject = f"The test “{test}”" if len(test) <= 45 else "The test"
        verdict = "is true" if summary.taken else "is false"
        return replace(summary, action=Action.TEST, sentence=f"{subject} {verdict}.")
    words = "The loop has nothing left, so it ends."
    if summary.taken:
        known = [name for name in loop_names(heading) if name in summary.values]
        settings = listed(f"{name} = {brief(summary.values[name], 30)}" for name in known)
        words = f"The loop takes {settings}." if known else "The loop takes its next value."
    return replace(summary, action=Action.LOOP, sentence=words)


def effect(name: str, before: Any, after: Any, room: int = 40) -> str:
    """As in "changes path from [2] to [2, 3]". Past `room`, it tells only the part that did."""
    if "…" in brief(before, room) + brief(after, room):
        if len(places := differences(name, before, after)) == 1:
            [(name, before, after)] = places
        if words := items_moved(name, before, after):
            return words
    old, new = brief(before, 40), brief(after, 40)
    if before is UNSET:
        return f"sets {name} to {new}"
    return f"changes {name}" if old == new else f"changes {name} from {old} to {new}"


def items_moved(name: str, before: Any, after: Any) -> str:
    """What left a collection and what joined it, if its length changed by a few items."""
    is_collection = type(before) is type(after) and isinstance(after, list | set | deque)
    if not is_collection or len(before) == len(after):
        return ""
    old, new = (Counter(brief(item, 20) for item in each) for each in (before, after))
    gone, added = sorted((old - new).elements()), sorted((new - old).elements())
    if len(gone + added) > MOST_MOVED:
        return ""
    if gone and added:
        return f"takes {listed(gone)} out of {name}, and puts {listed(added)} in"
    return f"takes {listed(gone)} out of {name}" if gone else f"puts {listed(added)} in {name}"


def coming_back(run: Recording, start: EventSummary, event: int) -> EventSummary:
    """A return, as the caller sees it."""
    call, result = start.stack[-1][0], brief(start.result)
    later = following(run, event, None)
    if len(start.stack) == 1 or later is None:
        words = f"{call.name} ends, and its result is {result}."
        return replace(start, action=Action.RETURN, sentence=words)
    caller, number = start.stack[-2]
    before = callers_values(run, call, caller)
    values = values_at(run, later) if run.event(later).call is caller else before
    words = f"{result} comes back from {call.name} to line {number}, which was waiting for it."
    events = range(event, later + 1)
    back = EventSummary(Action.BACK, words, start.stack[:-1], values, before, events)
    return replace(back, other=call, result=start.result)


def callers_values(run: Recording, call: Call, caller: Call) -> Values:
    """The caller's variables as they were last seen before this call began."""
    event = call.began - 1
    while event > caller.began and (owner := run.event(event).call) is not caller:
        event = min(event, owner.began) - 1  # leap an earlier call from the same line
    return values_at(run, max(event, caller.began))
