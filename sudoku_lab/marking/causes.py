"""Questions that can be put to the recording of any search that went wrong."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from types import CodeType
from typing import Any, NamedTuple

from ..following.shapes import says_failure
from ..tracing.describe import brief
from ..tracing.functions import Site, is_function, spins_silently
from ..tracing.recording import Call, Recording
from ..tracing.tracer import EventKind, RunOutcome
from ..tracing.tree import CallTree, frozen, spread
from .loops import Loop, loops, names_on, uses
from .report import Finding, Kind

TURNS = 200  # of a loop, before we believe that a counter in it counts for nothing


class Quit(NamedTuple):
    """A call left the loop in which it tries its options, before that loop had run out."""

    call: Call
    loop: Loop
    event: int  # the last line that ran in the loop
    after_trying: bool  # its last turn made a recursive call


class Inquiry:
    """A Recording, with the look-ups that the questions share."""

    def __init__(self, run: Recording) -> None:
        self.run, self.tree = run, CallTree(run)
        self.detailed = range(min(run.log.lines_end or len(run.events), len(run.events)))

    @cached_property
    def own_events(self) -> dict[Call, list[int]]:
        """The events of each call whose lines were recorded."""
        found = defaultdict(list)
        for event in self.detailed:
            found[self.run.calls[self.run.log.owners[event]]].append(event)
        return found

    @cached_property
    def callees(self) -> dict[Call | None, list[Call]]:
        found = defaultdict(list)
        for call in self.own_events:
            found[call.parent].append(call)
        return found

    @cached_property
    def returned(self) -> list[Call]:
        """The calls that returned, in the order in which they did."""
        return sorted(filter(self.has_returned, self.own_events), key=lambda call: call.ended or 0)

    def has_returned(self, call: Call) -> bool:
        return call.ended is not None and call.ended in self.detailed and not call.error

    @cached_property
    def searchers(self) -> set[str]:
        """The names of the functions that call themselves, or would if they got that far."""
        functions = set(self.run.log.functions)
        return {f.name for f in functions if f.recursive or names_itself(f.code)}

    def searches(self, call: Call) -> bool:
        return call.name in self.searchers

    def explored(self, call: Call) -> list[Call]:
        return list(filter(self.searches, self.callees[call]))

    def line(self, event: int) -> int:
        return self.run.log.lines[event]

    def last_line(self, call: Call, before: int | None = None) -> int:
        """The event of the last line that the call ran."""
        events = [e for e in self.own_events[call] if before is None or e < before]
        lines = [e for e in events if self.run.log.kinds[e] == EventKind.LINE]
        return (lines or events)[-1]

    def values(self, event: int) -> dict[str, Any]:
        return spread(self.run.variables(event))

    def end(self) -> int | None:
        """The last line that ran, if it was recorded."""
        if not self.run.events or self.run.log.lines_end is not None:
            return None
        return self.last_line(self.run.event(self.run.events[-1]).call)

    def option_loops(self, call: Call) -> list[Loop]:
        """The loop around a search's recursive call, or all those around a wrapper's call."""
        around = [loop for loop in loops(call.function.code) if loop.names & self.searchers]
        if not self.searches(call):
            return around
        return [a for a in around if not any(b != a and a.holds(b.header) for b in around)]

    def quit(self, call: Call, among: list[Loop] | None = None) -> Quit | None:
        lines = [e for e in self.own_events[call] if self.run.log.kinds[e] == EventKind.LINE]
        for loop in reversed(self.option_loops(call) if among is None else among):
            inside = [event for event in lines if loop.holds(self.line(event))]
            if inside and self.line(inside[-1]) != loop.header:
                turn = max((e for e in inside if self.line(e) == loop.header), default=0)
                tried = any(child.began > turn for child in self.explored(call))
                return Quit(call, loop, inside[-1], tried)
        return None


def names_itself(code: CodeType) -> bool:
    return code.co_name in code.co_names + code.co_freevars


def named(call: Call) -> str:
    """As in `combine(start=1, grid)`: an argument that is too long to show goes by its name."""
    texts = {name: brief(value, 24) for name, value in call.arguments.items() if name != "self"}
    parts = [name if "…" in text else f"{name}={text}" for name, text in texts.items()]
    return f"{call.name}({', '.join(parts)})"


def breakdown(inquiry: Inquiry) -> Finding | None:
    """It crashed, or recursed without end."""
    run, ending = inquiry.run, inquiry.run.ending
    if ending.outcome not in (RunOutcome.CRASHED, RunOutcome.TOO_DEEP):
        return None
    event = inquiry.end()
    none_returned = not any(map(inquiry.searches, inquiry.returned))
    if ending.outcome is RunOutcome.CRASHED:
        went_deep = none_returned and run.max_depth > 1
        hint = " No recursive call had returned yet, so look at the base case." if went_deep else ""
        return Finding(Kind.CRASHES, run.note + hint, event, ending.site)
    if again := same_call_again(inquiry):
        words = (
            f"{named(again)} starts from just where its caller did, so it gets no nearer an end."
        )
        event = inquiry.last_line(again.parent or again, before=again.began)
        return Finding(Kind.NEVER_ENDS, f"{run.note} {words}", event)
    words = "The base case is missing, or the calls pass it by."
    deep = [call for call in inquiry.own_events if call.depth == 8]
    event = inquiry.last_line(deep[0].parent or deep[0], before=deep[0].began) if deep else event
    return Finding(Kind.NEVER_ENDS, f"{run.note} {words}", event, ending.site)


def same_call_again(inquiry: Inquiry) -> Call | None:
    for call in filter(inquiry.searches, inquiry.own_events):
        parent = call.parent
        if parent is None or parent.function is not call.function:
            continue
        if frozen(inquiry.values(call.began)) == frozen(inquiry.values(parent.began)):
            return call
    return None


def circle(inquiry: Inquiry) -> Finding | None:
    """It ran out of lines in a `while` loop that came back to where it had been."""
    run, site = inquiry.run, inquiry.run.ending.site
    if site is None or not run.ending.out_of_lines:
        return None
    if spins_silently(site.code) and run.log.lines_end is None:
        return Finding(Kind.NEVER_ENDS, run.note, inquiry.end(), site)
    if not inquiry.detailed or any(loop.header == site.line for loop in loops(site.code)):
        return None
    stack = [call for call, _ in run.stack(inquiry.detailed[-1])]
    for call in reversed([call for call in stack if call.function.code is site.code]):
        turns = [event for event in inquiry.own_events[call] if inquiry.line(event) == site.line]
        if (event := first_repeat(inquiry, turns, site)) is not None:
            words = "The loop comes back to values that it has had before, so it will never end."
            return Finding(Kind.NEVER_ENDS, f"{run.note} {words}", event, site)
    return None


def first_repeat(inquiry: Inquiry, turns: list[int], site: Site) -> int | None:
    """Where the circle first closes. The last turn must be in it, and so must all since."""
    states = [inquiry.values(event) for event in turns]
    counters = counting(states) - names_on(site.code, site.line) if len(turns) > TURNS else set()
    keys = [frozen({k: v for k, v in state.items() if k not in counters}) for state in states]
    first: dict[Any, int] = {}
    for number, key in enumerate(keys):
        period = number - first.setdefault(key, number)
        if period and keys[number:] == keys[number - period : -period]:
            return turns[number] if len(keys) - number > 2 * period else None
        if period:
            first[key] = number
    return None


def counting(states: list[dict[str, Any]]) -> set[str]:
    """Whole numbers that go up at every turn."""
    return {
        name
        for name in states[0]
        if all(type(state.get(name)) is int for state in states)
        and all(before[name] < after[name] for before, after in pairwise(states))
    }


def never_called(inquiry: Inquiry) -> Finding | None:
    """It defines a helper that nothing else in it mentions."""
    for code, call in {call.function.code: call for call in inquiry.returned}.items():
        helpers = inner_functions(code)
        for helper in helpers:
            others = [other for other in helpers if other is not helper]
            mentions = [name for line, name in uses(code) if line != helper.co_firstlineno]
            mentions += [name for other in others for name in other.co_freevars]
            if helper.co_name not in mentions and (names_itself(helper) or not others):
                words = f"It defines `{helper.co_name}`, but never calls it."
                site = Site(code, helper.co_firstlineno)
                return Finding(Kind.WRONG_ANSWER, words, inquiry.last_line(call), site)
    return None


def inner_functions(code: CodeType) -> list[CodeType]:
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return [each for each in inner if is_function(each) and each.co_name != "<lambda>"]


def unstarted_generator(inquiry: Inquiry) -> Finding | None:
    """A line calls a generator, and no call from that line ever runs."""
    started = {
        call.called_from
        for call, events in inquiry.own_events.items()
        if len(events) > 2  # dropping a generator may open and close it
    }
    for call in filter(lambda call: call.function.is_generator, inquiry.returned):
        for event in inquiry.own_events[call][1:]:
            site = inquiry.run.event(event).site
            is_bare_call = site.text.startswith((f"{call.name}(", f"self.{call.name}("))
            if is_bare_call and site not in started:
                words = (
                    f"`{call.name}` is a generator, so calling it runs nothing. "
                    "Its answers are lost unless they are handed on, as `yield from` does."
                )
                return Finding(Kind.SOLUTION_UNDONE, words, event)
    return None


def ignored_result(inquiry: Inquiry) -> Finding | None:
    """A recursive call found something, and its caller returned less than that."""
    for child in filter(inquiry.searches, inquiry.returned):
        caller = child.parent
        if caller and inquiry.has_returned(caller) and is_lost(child.result, caller.result):
            words = (
                f"{named(child)} returned {brief(child.result, 30)}, but its caller went on to "
                f"return {brief(caller.result, 30)}. Each caller must hand a result on."
            )
            return Finding(Kind.SOLUTION_UNDONE, words, child.ended, child.called_from)
    return None


def is_lost(found: Any, handed_on: Any) -> bool:
    if says_failure(found):
        return False
    if type(found) is int and type(handed_on) is int:
        return handed_on < found
    return says_failure(handed_on)


def quits(inquiry: Inquiry) -> Iterator[Quit]:
    """Calls that left their loop of options early, with no success to report."""
    for call in inquiry.returned:
        found = inquiry.quit(call)
        if found and call.result is not True:
            yield found


def never_tries_again(inquiry: Inquiry) -> Quit | None:
    """A loop that no call ever goes on with, once it has explored one option."""
    firsts: dict[Loop, Quit] = {}
    for found in quits(inquiry):
        if found.after_trying:
            firsts.setdefault(found.loop, found)
    for loop, found in firsts.items():
        if not any(goes_on(inquiry, call, loop) for call in inquiry.own_events):
            return found
    return None


def goes_on(inquiry: Inquiry, call: Call, loop: Loop) -> bool:
    began = [child.began for child in inquiry.explored(call)]
    later = [event for event in inquiry.own_events[call] if began and event > began[0]]
    return loop.header in map(inquiry.line, later)


def gave_up(found: Quit, detail: str = "") -> Finding:
    words = (
        f"{named(found.call)} leaves the loop of line {found.loop.header} from inside it{detail}. "
        "When one option fails, the loop must go on to the next."
    )
    run, ended = found.call.run, found.call.ended or 0
    returns_there = run.log.lines[ended] == run.log.lines[found.event]
    return Finding(Kind.GIVES_UP_EARLY, words, ended if returns_there else found.event)
