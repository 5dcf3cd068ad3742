"""Add a cause to what was seen: a line that is left to fill in, or one that an edit proves."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from ..tracing.describe import brief
from ..tracing.functions import Site
from ..tracing.recording import Recording
from ..tracing.tracer import EventKind
from .problem import Problem
from .repair import RepairSearch, sources_of
from .report import Kind, Mistake, run_of, step_at

COMPARED = 2_000  # calls and returns in which we look for the first effect of an edit


def left_to_fill(problem: Problem[Any], mistake: Mistake) -> Mistake | None:
    for source in sources_of(problem):
        for node in source.nodes:
            is_dots = isinstance(node, ast.Constant) and node.value is ...
            if is_dots and not any(isinstance(n, ast.Subscript) for n in source.above(node)):
                return replace(
                    mistake,
                    kind=Kind.WRONG_ANSWER,
                    symptom="It is not finished.",
                    site=source.site(node),
                    cause="The `...` on this line is left to fill in.",
                )
    return None


def with_cause(problem: Problem[Any], case: Any, mistake: Mistake) -> Mistake:
    lines = 0 if mistake.kind is Kind.NEVER_ENDS else problem.afresh(case).lines
    found = RepairSearch(problem, case, lines).first(mistake.kind)
    if found is None:
        return mistake
    repair, right = found
    problem.state.restore()
    with repair.made():
        mended = run_of(problem.observe(case).trace)
    site, idea = repair.source.site(repair.edit.at), repair.slip.sentence.format(repair.edit.name)
    event = first_effect(run_of(mistake.trace), mended, site)
    kind = mistake.kind if mistake.kind is Kind.HIDDEN_STATE else repair.slip.kind
    return replace(
        mistake,
        kind=kind or mistake.kind,
        step=mistake.step if event is None else step_at(mistake.trace, event),
        event=event,
        site=site,
        cause=f"{idea} One small change there makes it right on all {right} cases.",
        change=repair.source.diff(repair.text),
    )


def first_effect(run: Recording, mended: Recording, site: Site) -> int | None:
    """The last time that the line ran before the two runs part, or else the first time after."""
    pairs = islice(zip(milestones(run), milestones(mended)), COMPARED)
    partings = (event for (event, ours), (_, theirs) in pairs if differ(ours, theirs))
    parting = next(partings, 0)
    runs = [event for event in run.events[: run.log.lines_end] if is_run_of(run, event, site)]
    return max((event for event in runs if event <= parting), default=min(runs, default=None))


def differ(ours: dict[str, str], theirs: dict[str, str]) -> bool:
    return any(ours[name] != theirs[name] for name in ours.keys() & theirs.keys())


def is_run_of(run: Recording, event: int, site: Site) -> bool:
    if run.log.lines[event] != site.line or run.log.kinds[event] != EventKind.LINE:
        return False
    return run.event(event).site.code.co_filename == site.code.co_filename


def milestones(run: Recording) -> Iterator[tuple[int, dict[str, str]]]:
    """Each event but a line, with texts for what happened and for the variables."""
    for event in run.events:
        if run.log.kinds[event] != EventKind.LINE:
            kind, call, _, value = run.event(event)
            values = {"the event": (kind.name, call.name, value), **run.variables(event)}
            yield event, {name: brief(each, 400) for name, each in values.items()}
