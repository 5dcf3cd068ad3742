"""What a step of a watched function did: a call begins or ends, or a loop takes a turn."""

from collections import deque
from dataclasses import replace
from typing import Any

from ...tracing.describe import brief, differences
from ...tracing.recording import Call, Recording
from ...tracing.snapshots import UNSET, Excerpt, same
from ...tracing.syntax import Turn, loop_names
from ...tracing.tracer import EventKind, RunOutcome
from ...tracing.tree import CallTree, Change, changes, lasting, length
from ..lines import Action, EventSummary, effect, has_line_detail, values_at
from ..search import RecordingSearch
from ..wording import counted, listed

MOST_CHANGES, MOST_PRUNED = 3, 8  # that one sentence tells of


def named(tree: CallTree, call: Call) -> str:
    return f"{call.name}({', '.join(f'{name}={text}' for name, text in tree.label(call, 30))})"


def explain(search: RecordingSearch, step: int) -> EventSummary:
    tree = search.calls
    run = tree.run
    if step == 0:
        values = values_at(run, 0) if run.events else {}
        words = f"{run.name} is about to be called."
        return EventSummary("Start", words, [], values, values, range(0))
    event = run.steps[step - 1]
    earlier = run.steps[step - 2] if step > 1 else -1
    if event in run.turns:
        return after_turn(run, run.turns[event], range(earlier + 1, event + 1))
    kind, call, _, value = run.event(event)
    if kind is EventKind.CALL:
        action, words = "Call", beginning(search, call)
    elif kind is EventKind.RAISE:
        action, words = Action.RAISE, f"{type(value).__name__} ends {named(tree, call)}."
    else:
        action, words = returning(search, call, run.printed(earlier, event))
    if earlier in run.turns and not has_line_detail(run, event):
        words = f"The later turns were not recorded. {words}"
    values = values_at(run, event)
    # A call that begins is compared with the step before, and one that ends with its own start.
    since = earlier if kind is EventKind.CALL or earlier in run.turns else call.began
    before = values | values_at(run, since) if since >= 0 else values
    return EventSummary(
        action, words, run.stack(event), values, before, range(earlier + 1, event + 1)
    )


def after_turn(run: Recording, turn: Turn, events: range) -> EventSummary:
    """The loop's line is marked, and the values are those that the turn left."""
    values, before = values_at(run, turn.end), values_at(run, turn.events[0])
    stack = run.stack(turn.end)
    stack[-1] = stack[-1][0], turn.loop.lineno
    summary = EventSummary("Turn", "", stack, values, before, events)
    names = [name for name in loop_names(turn.loop) if name in before]
    subject = f"A turn of the loop at line {turn.loop.lineno}"
    if names:
        subject += f", with {listed(f'{name} = {brief(before[name], 30)}' for name in names)},"
    # What outlives the loop matters more than the variables that each turn sets afresh.
    lasts = [
        name for name in summary.changed if isinstance(values[name], list | dict | set | deque)
    ]
    told = (lasts or summary.changed)[:MOST_CHANGES]
    effects = [summary.effect(name, room=16) for name in told] or ["changes no variable"]
    return replace(summary, sentence=f"{subject} {'. It '.join(effects)}.")


def pruned_told(search: RecordingSearch, call: Call, step: int) -> str:
    """The options that this call has pruned since the step before."""
    texts = [option.text for option in search.choices.pruned(call) if option.step == step]
    if len(texts) > MOST_PRUNED:
        return f"It pruned {len(texts):,} options."
    return f"It pruned {listed(f'“{text}”' for text in texts)}." if texts else ""


def calling(search: RecordingSearch, parent: Call, call: Call, line: int) -> str:
    """The choice, and the call. What the call's own text does not show is spelt out."""
    tree, choice = search.calls, search.choices.choice(call)
    caller, callee = named(tree, parent), named(tree, call)
    before, after, hidden = tree.values(parent), tree.values(call), []
    was, now = dict(tree.label(parent, 30)), dict(tree.label(call, 30))
    for name in tree.varying[call.function]:
        if was.get(name) == now.get(name):
            places = differences(name, before.get(name, UNSET), after.get(name, UNSET))
            hidden += [
                f"{at} is {brief(new, 30)}" for at, _, new in places if at not in call.arguments
            ]
    if caller == callee:
        caller, callee = parent.name, "itself"
    if choice and not ("=" in choice and choice in callee):
        caller += f" chooses “{choice}” and"
    words = f"{caller} calls {callee}, from line {line}."
    if hidden:
        more = ["more"] if len(hidden) > MOST_CHANGES else []
        words += f" Now {listed(hidden[:MOST_CHANGES] + more)}."
    if pruned := pruned_told(search, parent, tree.step_of(call)):
        words += f" {pruned[:-1]} first."
    return words


def beginning(search: RecordingSearch, call: Call) -> str:
    tree = search.calls
    parent, site = tree.parent(call), call.called_from
    words = f"{named(tree, call)} begins."
    if parent and site:
        words = calling(search, parent, call, site.line)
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


def returning(search: RecordingSearch, call: Call, printed: str) -> tuple[str, str]:
    tree = search.calls
    subject, values = named(tree, call), tree.values(call)
    outer = [name for name in tree.varying[call.function] if name in values.keys() - call.arguments]
    if outer and "…" not in (text := brief(values[outer[0]], 30)):
        subject += f", which began with {outer[0]} = {text},"
    words = [f"{subject} returns {brief(call.result)}."]
    if call.function.is_generator:
        words = [f"{subject} has nothing more to hand out."]
    elif printed.strip():
        words.append(f"It printed {brief(printed.strip(), 40)}.")
    action: str = Action.RETURN
    if tree.found_answer(call):
        action = "Answer"
        words.append("It found an answer.")
    elif search.is_dead_end(call):
        action = "Dead end"
    words.append(pruned_told(search, call, tree.end_step(call)))
    words += [change_told(tree, call, change) for change in changes(call)[:MOST_CHANGES]]
    return action, " ".join(filter(None, words))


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
        return f"It {effect(name, change.before, change.after)}, and leaves it so."
    if change.given:
        return f"It was given {name} as {before}, and leaves it as {after}."
    return f"When it began, {name} was {before}. It leaves it as {after}."


def with_ending(run: Recording, moment: EventSummary) -> EventSummary:
    """The last frame. A run that broke down is shown where it did so."""
    if run.finished:
        words = "" if run.turns else f"That took {counted(run.nodes, 'node')}."
        if not run.steps or run.steps[-1] != run.events[-1]:
            words = f"In the end, {run.name} gives {brief(run.result)}. {words}"
        return replace(moment, sentence=f"{moment.sentence} {words}".strip())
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
