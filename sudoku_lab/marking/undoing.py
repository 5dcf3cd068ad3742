"""Find a change that a search made before it explored, and did not take back afterwards."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from ..tracing.describe import brief
from ..tracing.recording import Call
from ..tracing.snapshots import same
from ..tracing.tree import changes, lasting
from .causes import Inquiry, named
from .report import Finding, Kind


class Choice(NamedTuple):
    """A call changed a variable, and then made a recursive call."""

    call: Call
    name: str
    before: Any
    after: Any
    event: int  # the line that made the change
    child: Call


def not_undone(inquiry: Inquiry, ignore: set[str]) -> Finding | None:
    """`ignore` names the variables that are meant to keep their changes, such as the answers."""
    choices = {call: list(choices_of(inquiry, call, ignore)) for call in inquiry.own_events}
    slots = {c.name for made in choices.values() for c in overwritten(made)}
    left: list[Finding] = []
    kept: list[Finding] = []
    for call, made in choices.items():
        made = [choice for choice in made if choice.name not in slots and not succeeded(choice)]
        kept += built_on(inquiry, made)
        left += left_to_caller(inquiry, call, made)
    return min(left or kept, key=lambda finding: finding.event or 0, default=None)


def choices_of(inquiry: Inquiry, call: Call, ignore: set[str]) -> Iterator[Choice]:
    children = inquiry.explored(call)
    if not children:
        return
    start = inquiry.values(call.began)
    names = [name for name in start if name in lasting(call) and name not in ignore]
    latest: dict[
        str, tuple[Any, int]
    ] = {}  # the value before it began to change, and the latest line
    events = inquiry.own_events[call]
    if children[-1].began > events[-1]:  # that call never came back
        events = [*events, children[-1].began + 1]
    for event, following in pairwise(events):
        old = inquiry.values(event)
        child = next((child for child in children if event < child.began < following), None)
        if child is not None:
            for name, (before, line) in latest.items():
                if is_a_choice(before, old.get(name)):
                    yield Choice(call, name, before, old[name], line, child)
            latest = {}
            continue
        new = inquiry.values(following)
        for name in names:
            if not same(old.get(name), new.get(name)):
                undoes = same(start[name], new.get(name))
                latest[name] = latest[name][0] if name in latest else old.get(name), event
                if undoes:
                    del latest[name]


def is_a_choice(before: Any, after: Any) -> bool:
    """Counting up by one is only counting."""
    if type(before) is int and type(after) is int:
        return after != before + 1
    kinds = list, set, dict, deque, str, tuple
    return isinstance(before, kinds) and isinstance(after, kinds)


def succeeded(choice: Choice) -> bool:
    """A search that stops at its first answer rightly skips its undos."""
    return choice.child.result is True or choice.child.error is not None


def differences(before: Any, after: Any) -> list[Any]:
    """The places at which two lists of one length, or two dictionaries, differ."""
    if isinstance(before, dict) and isinstance(after, dict):
        return [key for key in before | after if not same(before.get(key), after.get(key))]
    if (
        type(before) is type(after)
        and isinstance(after, list | tuple)
        and len(before) == len(after)
    ):
        return [n for n in range(len(after)) if not same(before[n], after[n])]
    return []


def overwritten(made: list[Choice]) -> Iterator[Choice]:
    """Each option is written over the last, as in `columns[row] = col`. That needs no undo."""
    for first, second in successive(made):
        places = differences(second.before, second.after)
        is_single = len(places) == 1 and not isinstance(
            second.after[places[0]], list | tuple | set | dict
        )
        same_place = places == differences(first.before, first.after) or not differences(
            first.before, first.after
        )
        if is_single and same_place and not same(first.before, second.before):
            yield second


def successive(made: list[Choice]) -> Iterator[tuple[Choice, Choice]]:
    for name in dict.fromkeys(choice.name for choice in made):
        yield from pairwise(choice for choice in made if choice.name == name)


def built_on(inquiry: Inquiry, made: list[Choice]) -> Iterator[Finding]:
    """The next option was chosen with the last one still in place."""
    for first, second in successive(made):
        between = [e for e in inquiry.own_events[first.call] if first.event < e <= second.event]
        if not any(same(first.before, inquiry.values(e).get(first.name)) for e in between):
            words = f"{chose(first)}, and goes on to its next option without taking that back."
            site = inquiry.run.event(first.event).site
            yield Finding(Kind.NO_UNDO, words + memo_doubt(first), second.event, site)


def left_to_caller(inquiry: Inquiry, call: Call, made: list[Choice]) -> Iterator[Finding]:
    """The call returned with the change in place, its caller saw it, and the search went on."""
    if not made or not inquiry.has_returned(call) or call.parent is None or call.result is True:
        return
    ended = call.ended or 0
    later = [event for event in inquiry.own_events[call.parent] if event > ended]
    goes_on = inquiry.run.nodes_at(inquiry.run.step_at(ended)) < inquiry.run.nodes
    if not later or not (goes_on or inquiry.searches(call.parent)):
        return
    seen = inquiry.values(inquiry.last_line(call.parent, before=call.began))
    for change in changes(call):
        choice = next((choice for choice in made if choice.name == change.name), None)
        shared = any(same(value, change.before) for value in seen.values())
        undone_above = undone_by_caller(inquiry, call, change.before)
        if choice and (shared or not change.given) and not undone_above:
            is_whole = same(change.after, choice.after) or not has_parts(change.after)
            left = choice._replace(before=change.before, after=change.after)
            words = f"{chose(choice if is_whole else left)}, and returns without taking that back."
            site = inquiry.run.event(choice.event).site if is_whole else None
            words += memo_doubt(choice) or " Undo each change after exploring."
            yield Finding(Kind.NO_UNDO, words, ended, site)


def memo_doubt(choice: Choice) -> str:
    """A new entry in a dictionary looks the same whether it is a choice or a memo."""
    if not isinstance(choice.after, dict) or len(choice.after) <= len(choice.before):
        return ""
    return (
        " If that entry is a choice, undo it after exploring. If it is a memo, keep it, "
        "and check that its key holds everything that the result depends on."
    )


def has_parts(value: Any) -> bool:
    """Several lines may change the parts of such a value, and undo only some of them."""
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(isinstance(part, list | tuple | set) for part in parts)


def undone_by_caller(inquiry: Inquiry, call: Call, before: Any) -> bool:
    """Did the caller have the old value back before it explored again?"""
    assert call.parent is not None and call.ended is not None
    siblings = [other.began for other in inquiry.explored(call.parent) if other.began > call.ended]
    stop = siblings[0] if siblings else len(inquiry.detailed)
    events = [event for event in inquiry.own_events[call.parent] if call.ended < event < stop]
    held = inquiry.values(inquiry.last_line(call.parent, before=call.began))
    names = [name for name, value in held.items() if same(value, before)]
    return any(
        names and all(same(before, inquiry.values(event).get(name)) for name in names)
        for event in events
    )


def chose(choice: Choice) -> str:
    return f"{named(choice.call)} {change_text(choice.name, choice.before, choice.after)}"


def change_text(name: str, before: Any, after: Any) -> str:
    """For a long value, name only the part that changed."""
    if isinstance(before, set) and isinstance(after, set) and len(after - before) == 1:
        return f"adds {brief(min(after - before), 30)} to `{name}`"
    places = (
        differences(before, after) if "…" in brief(after, 40) or isinstance(after, tuple) else []
    )
    if places and (not isinstance(before, dict) or places[0] in before.keys() & after.keys()):
        return change_text(f"{name}[{places[0]!r}]", before[places[0]], after[places[0]])
    return f"changes `{name}` from {brief(before, 40)} to {brief(after, 40)}"
