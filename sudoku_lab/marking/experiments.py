"""What can be shown about a failure without editing the function."""

from dataclasses import replace
from typing import Any

from ..tracing.snapshots import same
from .problem import OPTIONAL_LINES, Problem, Status
from .report import Kind, Mistake, run_of

MOST_SUSPECTS = 8  # variables that are tried, one by one


def hidden_state(problem: Problem[Any], earlier: list[Any], case: Any) -> Mistake | None:
    """Does it fail only because of what an earlier call left behind: ours, or the learner's own?"""
    state = problem.state
    if problem.afresh(case).status is Status.RIGHT:
        words = "It is right on this case when that comes first, and wrong after other cases."
        replay(problem, earlier)
        for name in state.changed()[:MOST_SUSPECTS]:
            replay(problem, earlier)
            state.restore(only=name)
            if is_right(problem, case):
                words += f" What differs is `{name}`: with that put back, it is right again."
                break
        replay(problem, earlier)
        return with_words(problem.observe(case), words)
    changed = state.changed()
    if earlier and problem.afresh(earlier[0]).status is Status.WRONG:  # it is out of our reach
        words = "It was right on this case the first time, and is wrong on it now."
        return with_words(problem.observe(earlier[0]), words)
    for name in changed[:MOST_SUSPECTS]:
        state.restore()
        state.empty(name)
        if is_right(problem, case):
            state.restore()
            words = f"It is right on this case if `{name}` starts as 0 or empty, which it did not."
            return with_words(problem.observe(case), words)
    return None


def is_right(problem: Problem[Any], case: Any) -> bool:
    return problem.attempt(case, OPTIONAL_LINES).status is Status.RIGHT


def replay(problem: Problem[Any], cases: list[Any]) -> None:
    problem.state.restore()
    for case in cases:
        problem.in_turn(case, problem.lines)


def with_words(mistake: Mistake, words: str) -> Mistake:
    return replace(mistake, kind=Kind.HIDDEN_STATE, symptom=f"{mistake.symptom} {words}")


def goes_round(mistake: Mistake) -> bool:
    """Was it stopped in a loop whose variables had been going through the same values for long?"""
    run, site = run_of(mistake.trace), mistake.site
    lines = run.events[: run.log.lines_end]
    if site is None or not run.ending.out_of_lines or not lines:
        return False
    if run.log.lines_end is None:  # it spent its budget without ever finishing a line
        return not run.ending.grew and run.event(lines[-1]).site == site
    turns = [event for event in lines[len(lines) // 2 :] if run.event(event).site == site]
    if len({run.log.owners[event] for event in turns}) != 1:
        return False
    states = [run.variables(event) for event in turns]
    periods = (n for n in range(1, len(states) // 3) if same(states[n], states[0]))
    return any(same(states[period:], states[:-period]) for period in periods)
