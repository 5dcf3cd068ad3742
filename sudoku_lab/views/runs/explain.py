"""What a step of a watched function did: a call begins, or one ends."""

from dataclasses import replace
from typing import Any

from ...tracing.describe import brief
from ...tracing.recording import Call, Recording
from ...tracing.snapshots import Excerpt, same
from ...tracing.tracer import EventKind, RunOutcome
from ...tracing.tree import CallTree, Change, changes, lasting, length
from ..lines import Action, EventSummary, difference, values_at
from ..wording import counted

MOST_CHANGES = 3  # that one sentence tells of


def named(tree: CallTree, call: Call) -> str:
    """A call, with the values that tell it from the others."""
    return f"{call.name}({', '.join(f'{name}={text}' for name, text in tree.label(call, 30))})"


def explain(tree: CallTree, step: int) -> EventSummary:
    run = tree.run
    if step == 0:
        values = values_at(run, 0) if run.events else {}
        words = f"{run.name} is about to be called."
        return EventSummary("Start", words, [], values, values, range(0))
    event = run.steps[step - 1]
    earlier = run.steps[step - 2] if step > 1 else -1
    kind, call, _, value = run.event(event)
    if kind is EventKind.CALL:
        action, words = "Call", beginning(tree, call)
    elif kind is EventKind.RAISE:
        action, words = Action.RAISE, f"{type(value).__name__} ends {named(tree, call)}."
    else:
        action, words = returning(tree, call, run.printed(earlier, event))
    values = values_at(run, event)
    # A call that begins is compared with the step before, and one that ends with its own start.
    since = earlier if kind is EventKind.CALL else call.began
    before = values | values_at(run, since) if since >= 0 else values
    return EventSummary(
        action, words, run.stack(event), values, before, range(earlier + 1, event + 1)
    )


def beginning(tree: CallTree, call: Call) -> str:
    parent, site = tree.parent(call), call.called_from
    words = f"{named(tree, call)} begins."
    if parent and site:
        words = f"{named(tree, parent)} calls {named(tree, call)}, from line {site.line}."
    if first := tree.repeats(call):
        words += f" The call at step {tree.step_of(first):,} had the same arguments"
        other = other_state(tree, first, call)
        words += f", but {other} was different then." if other else "."
    return words


def other_state(tree: CallTree, first: Call, call: Call) -> str:
    """Something shared, such as a path, that may give two calls different results."""
    then, now = lasting(first), lasting(call)
    for name in now:
        is_shared = isinstance(now[name], list | set) and name not in tree.stores
        if is_shared and not same(then.get(name), now[name]):
            return name
    return ""


def returning(tree: CallTree, call: Call, printed: str) -> tuple[str, str]:
    words = [f"{named(tree, call)} returns {brief(call.result)}."]
    if call.function.is_generator:
        words = [f"{named(tree, call)} has nothing more to hand out."]
    elif printed.strip():
        words.append(f"It printed {brief(printed.strip(), 40)}.")
    found = tree.found_answer(call)
    if found:
        words.append("It found an answer.")
    words += [change_told(tree, call, change) for change in changes(call)[:MOST_CHANGES]]
    return "Answer" if found else Action.RETURN, " ".join(words)


def change_told(tree: CallTree, call: Call, change: Change) -> str:
    name, before, after, _ = change
    is_set = isinstance(after, int | float | str)  # not changed in place, so not left to undo
    if not is_set and (name not in tree.stores or length(after) <= length(before)):
        return left_changed(change)
    itself = tree.size(call) == 1
    who = "It" if itself else "Its branch"
    if is_set:
        return f"{who} set {name} to {brief(after, 40)}."
    added = length(after) - length(before)
    # Only the call that stored an answer can say what it was: it may have changed since.
    if itself and added == 1 and (newest := newest_of(after)) is not None:
        return f"It added {brief(newest, 40)} to {name}."
    return f"{who} added {counted(added, 'item')} to {name}."


def newest_of(store: Any) -> Any:
    if isinstance(store, Excerpt):
        return store.last
    return store[-1] if isinstance(store, list) else None


def left_changed(change: Change) -> str:
    name, before, after = change.name, brief(change.before, 40), brief(change.after, 40)
    if "…" in before + after:
        return f"It changed {difference(name, change.before, change.after)}, and leaves it so."
    if change.given:
        return f"It was given {name} as {before}, and leaves it as {after}."
    return f"When it began, {name} was {before}. It leaves it as {after}."


def with_ending(run: Recording, moment: EventSummary) -> EventSummary:
    """The last frame. A run that broke down is shown where it did so."""
    if run.finished:
        words = f"That took {counted(run.nodes, 'node')}."
        if not run.steps or run.steps[-1] != run.events[-1]:
            words = f"In the end, {run.name} gives {brief(run.result)}. {words}"
        return replace(moment, sentence=f"{moment.sentence} {words}")
    return breakdown(run) or replace(moment, sentence=f"{moment.sentence} {run.note}")


def breakdown(run: Recording) -> EventSummary | None:
    """The stack and the line of a crash or a runaway. A spent `max_steps` is neither."""
    ending = run.ending
    if ending.site is None or not run.events:
        return None
    if ending.outcome is RunOutcome.STOPPED and not ending.out_of_lines:
        return None
    last = run.events[-1]
    stack = run.stack(last)
    if run.event(last).kind in (EventKind.RETURN, EventKind.YIELD):
        stack.pop()
    while stack and stack[-1][0].function.code is not ending.site.code:
        stack.pop()
    if not stack:
        return None
    call = stack[-1][0]
    seen = next(event for event in reversed(run.events) if run.log.owners[event] == call.number)
    values = values_at(run, seen)
    action = "Crash" if ending.outcome is RunOutcome.CRASHED else "Stopped"
    stack[-1] = call, ending.site.line
    return EventSummary(action, run.note, stack, values, values, range(last + 1, last + 2))
