"""A watched function's Recording, as a Renderer sees it."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from ...tracing.recording import Call
from ...tracing.snapshots import same
from ...tracing.tracer import EventKind
from ...tracing.tree import frozen
from ..drawn import drawn
from ..lines import (
    NO_MORE_LINES,
    EventSummary,
    Values,
    callers_values,
    has_line_detail,
    summary_at,
    values_at,
)
from ..panels import Panel, faint, sentence_panel
from ..search import RecordingSearch
from ..source import code_panel
from ..view import Draw, FrameKey, Lane, Position, SearchView
from .explain import breakdown, explain, with_ending
from .panels import calls_panel, printed_panel, variables_panel


class RecordingView(SearchView):
    has_lines = True

    def __init__(self, search: RecordingSearch, draw: Draw | None) -> None:
        run = search.source
        self.search, self.run, self.calls, self.draw = search, run, search.calls, draw
        self.breakdown = breakdown(run)
        self.landmarks = ("dead end", "answer") if search.has_tree else ()
        self.offers = {"code", "variables", "stack"}
        if draw:
            self.offers.add("board")
        if run.log.printed:
            self.offers.add("printed")

    def lines_after(self, step: int) -> int:
        """A breakdown has a frame of its own, after the last event."""
        count = len(self.run.events_after(step))
        return count + 1 if self.breakdown and step == len(self.run) else count

    def position_of(self, event: int) -> Position:
        run = self.run
        if event not in run.events:
            raise ValueError(f"There is no event {event!r}: this run has {len(run.events):,}")
        step = run.step_at(event)
        return step, event - run.events_after(step).start + 1

    def summary(self, place: FrameKey) -> EventSummary:
        run, events = self.run, self.run.events_after(place.step)
        if 0 < place.line <= len(events):
            summary = summary_at(run, events[place.line - 1])
        else:
            summary = explain(self.search, place.step)
        is_last_line = not place.by_line or place.line == self.lines_after(place.step)
        if place.step == len(run) and is_last_line:
            return with_ending(run, summary)
        if place.by_line and not has_line_detail(run, events.start + place.line):
            return replace(summary, sentence=f"{summary.sentence} {NO_MORE_LINES.format('calls')}")
        return summary

    def lane(self, place: FrameKey, panels: Collection[str]) -> Lane:
        run, summary = self.run, self.summary(place)
        site = summary.site or (run.event(0).site if run.events else None)
        found = {"sentence": sentence_panel(summary.action, summary.sentence)}
        if "board" in panels and self.draw:
            found["board"] = self._drawing(self.draw, summary)
        if "code" in panels:
            found["code"] = code_panel(site, marked=bool(summary.stack))
        if "variables" in panels:
            found["variables"] = variables_panel(summary, self.calls.stores)
        if "stack" in panels:
            found["stack"] = calls_panel(self.calls, summary)
        if "printed" in panels:
            is_end = place.step == len(run) and not place.by_line
            events = range(summary.events.start, len(run.events) + 1) if is_end else summary.events
            found["printed"] = printed_panel(run, events)
        path = [call.number + 1 for call, _ in summary.stack if run.is_node(call)]
        return Lane(found, path, site.line if site else None)

    def _drawing(self, draw: Draw, summary: EventSummary) -> Panel:
        """Inside a helper, `draw` also gets the variables of the calls that it is helping."""
        values, calls = summary.values, [call for call, _ in summary.stack]
        while len(calls) > 1 and not self.run.is_node(calls[-1]):
            helper = calls.pop()
            values = self._with_callers(values, helper, calls[-1])
        try:
            return drawn(draw, values)
        except KeyError as error:
            words = f"Nothing to draw: there is no {error} here."
            return Panel(faint(words), words, 260)

    def _with_callers(self, values: Values, helper: Call, caller: Call) -> Values:
        """A helper's `row` does not hide its caller's `row`, unless it was given that very one."""
        theirs = callers_values(self.run, helper, caller)
        given = values_at(self.run, helper.began)
        unrelated = {
            name: value for name, value in theirs.items() if not same(value, given.get(name))
        }
        return theirs | values | unrelated

    def is_landmark(self, step: int, kind: str) -> bool:
        run = self.run
        event = run.steps[step - 1]
        if run.log.kinds[event] == EventKind.CALL:
            return False
        call = run.calls[run.log.owners[event]]
        return self.calls.found_answer(call) if kind == "answer" else self.search.is_dead_end(call)

    def end_of_call(self, place: FrameKey) -> Position:
        run = self.run
        now = run.events_after(place.step).start + place.line - 1
        for call, _ in reversed(self.summary(place).stack):
            if call.ended is None or call.ended not in run.events:
                break
            if call.ended > now and (place.by_line or run.is_node(call)):
                return self.position_of(call.ended)
        return len(run), -1

    def moves(self) -> Iterator[object]:
        """Calls are alike if the values that vary are, returns by their results, turns by all."""
        for event in self.run.steps:
            kind, call, _, value = self.run.event(event)
            if kind is EventKind.CALL:
                names, arguments = self.calls.varying[call.function], call.arguments
                yield [frozen(arguments[name]) for name in names if name in arguments]
            elif kind is EventKind.LINE:
                yield frozen(self.run.variables(event))
            else:
                yield kind, type(value) if kind is EventKind.RAISE else frozen(value)
