"""A watched function's Recording, as a Renderer sees it."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from ...tracing.describe import brief
from ...tracing.recording import Call, Recording
from ...tracing.snapshots import same
from ...tracing.tracer import EventKind
from ...tracing.tree import CallTree, frozen
from ..lines import (
    NO_MORE_LINES,
    EventSummary,
    Values,
    callers_values,
    has_line_detail,
    moment_at,
    values_at,
)
from ..panels import Panel, faint, sentence_panel
from ..source import code_panel
from ..tree import Look, Tree
from ..view import Draw, FrameKey, Lane, Position, SearchView, drawn
from .explain import breakdown, explain, with_ending
from .panels import calls_panel, printed_panel, variables_panel

MOST_VALUES = 4  # in a node's label


class RunTree(Tree[Call]):
    row_height = 24

    def __init__(self, calls: CallTree, room: float) -> None:
        super().__init__(calls.run.nodes, len(calls.run), room)
        self.calls = calls
        self.functions = [f for f in calls.varying if calls.varying[f] or f.recursive]

    def children(self, node: Call | None) -> Iterator[Call]:
        return self.calls.children(node)

    def span(self, node: Call) -> tuple[int, int]:
        return self.calls.step_of(node), self.calls.end_step(node)

    def size(self, node: Call) -> int:
        return self.calls.size(node)

    def look(self, node: Call, step: int) -> Look:
        values = [text for _, text in self.calls.label(node, 14)[:MOST_VALUES]]
        label = ", ".join(values)
        if len(self.functions) > 1 or not values:
            label = f"{node.name[:12]}({label})"
        has_ended = self.calls.end_step(node) <= step
        if has_ended and node.error:
            label += f" → {type(node.error).__name__}"
        elif has_ended and node.result is not None:
            label += f" → {brief(node.result, 12)}"
        if has_ended and self.calls.found_answer(node):
            return Look(label, mark="↺✓" if self.calls.repeats(node) else "✓")
        return Look(label, mark="↺" if self.calls.repeats(node) else "")

    def folded_look(self, node: Call, step: int) -> Look:
        look = self.look(node, step)
        if "✓" not in look.mark and self.calls.holds_answer(node):
            return look._replace(mark=f"{look.mark}✓")
        return look

    def legend(self) -> str:
        calls = []
        for function in self.functions:
            names = self.calls.varying[function]
            shown = names if len(names) <= MOST_VALUES else [*names[:MOST_VALUES], "…"]
            calls.append(f"{function.name}({', '.join(shown)})")
        key = "→ what it returned, ✓ an answer, ↺ the same arguments as an earlier call."
        return f"Each node is a call of {' or '.join(sorted(calls))}: {key}"


class RecordingView(SearchView):
    search: Recording
    landmarks = ("answer",)
    has_lines = True

    def __init__(self, run: Recording, draw: Draw | None, room: float) -> None:
        self.search, self.draw = run, draw
        self.calls = CallTree(run)
        self.tree = RunTree(self.calls, room)
        self.breakdown = breakdown(run)
        self.offers = {"code", "variables", "stack", "tree"}
        if draw:
            self.offers.add("board")
        if run.log.printed:
            self.offers.add("printed")

    def lines_after(self, step: int) -> int:
        """A breakdown has a frame of its own, after the last event."""
        count = len(self.search.events_after(step))
        return count + 1 if self.breakdown and step == len(self.search) else count

    def position_of(self, event: int) -> Position:
        run = self.search
        if event not in run.events:
            raise ValueError(f"There is no event {event!r}: this run has {len(run.events):,}")
        step = run.step_at(event)
        return step, event - run.events_after(step).start + 1

    def moment(self, place: FrameKey) -> EventSummary:
        run, events = self.search, self.search.events_after(place.step)
        if 0 < place.line <= len(events):
            moment = moment_at(run, events[place.line - 1])
        else:
            moment = explain(self.calls, place.step)
        is_last_line = not place.by_line or place.line == self.lines_after(place.step)
        if place.step == len(run) and is_last_line:
            return with_ending(run, moment)
        if place.by_line and not has_line_detail(run, events.start + place.line):
            return replace(moment, sentence=f"{moment.sentence} {NO_MORE_LINES.format('calls')}")
        return moment

    def lane(self, place: FrameKey, panels: Collection[str]) -> Lane:
        run, moment = self.search, self.moment(place)
        site = moment.site or (run.event(0).site if run.events else None)
        found = {"sentence": sentence_panel(moment.action, moment.sentence)}
        if "board" in panels and self.draw:
            found["board"] = self._drawing(self.draw, moment)
        if "code" in panels:
            found["code"] = code_panel(site, marked=bool(moment.stack))
        if "variables" in panels:
            found["variables"] = variables_panel(moment, self.calls.stores)
        if "stack" in panels:
            found["stack"] = calls_panel(self.calls, moment)
        if "printed" in panels:
            is_end = place.step == len(run) and not place.by_line
            events = range(moment.events.start, len(run.events) + 1) if is_end else moment.events
            found["printed"] = printed_panel(run, events)
        if "tree" in panels:
            path = [call for call, _ in moment.stack if run.is_node(call)]
            found["tree"] = self.tree.panel(path, place.step, secret=False)
        return Lane(found, site.line if site else None)

    def _drawing(self, draw: Draw, moment: EventSummary) -> Panel:
        """Inside a helper, `draw` also gets the variables of the calls that it is helping."""
        values, calls = moment.values, [call for call, _ in moment.stack]
        while len(calls) > 1 and not self.search.is_node(calls[-1]):
            helper = calls.pop()
            values = self._with_callers(values, helper, calls[-1])
        try:
            return drawn(draw, values)
        except KeyError as error:
            words = f"Nothing to draw: there is no {error} here."
            return Panel(faint(words), words, 20, 260)

    def _with_callers(self, values: Values, helper: Call, caller: Call) -> Values:
        """A helper's `row` does not hide its caller's `row`, unless it was given that very one."""
        theirs = callers_values(self.search, helper, caller)
        given = values_at(self.search, helper.began)
        unrelated = {
            name: value for name, value in theirs.items() if not same(value, given.get(name))
        }
        return theirs | values | unrelated

    def is_landmark(self, step: int, kind: str) -> bool:
        run = self.search
        event = run.steps[step - 1]
        if run.log.kinds[event] == EventKind.CALL:
            return False
        return self.calls.found_answer(run.calls[run.log.owners[event]])

    def end_of_call(self, place: FrameKey) -> Position:
        run = self.search
        now = run.events_after(place.step).start + place.line - 1
        for call, _ in reversed(self.moment(place).stack):
            if call.ended is None or call.ended not in run.events:
                break
            if call.ended > now and (place.by_line or run.is_node(call)):
                return self.position_of(call.ended)
        return len(run), -1

    def moves(self) -> Iterator[object]:
        """Calls are alike if the values that vary are, and returns if their results are."""
        for event in self.search.steps:
            kind, call, _, value = self.search.event(event)
            if kind is EventKind.CALL:
                names, arguments = self.calls.varying[call.function], call.arguments
                yield [frozen(arguments[name]) for name in names if name in arguments]
            else:
                yield kind, type(value) if kind is EventKind.RAISE else frozen(value)
