"""A Trace, as a Renderer sees it."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from functools import cache, lru_cache

from ...drawing.pictures import UNITS, Squares, board_svg
from ...following.execution import Execution
from ...rules import cell_name
from ...trace import UNDO, Trace
from ...tracing.functions import Site
from ...tracing.stacks import NOBODY
from ...tracing.tracer import EventKind
from ..drawn import drawn
from ..lines import NO_MORE_LINES
from ..panels import Panel, picture_panel, sentence_panel, tag
from ..search import TraceSearch
from ..source import code_panel
from ..view import Draw, FrameKey, Lane, Position, SearchView
from ..wording import as_rows
from .explain import Explanation, explain, marks_at, with_ending
from .lines import StepLines, lines_of_step
from .stack import StackEntry, StackPainter, levels_at

LOW_CELL = 36  # the side of a cell at most, when a tree must fit on the screen under the board
SMALL_BOARD = 180  # the side of the cells together, so that four searches fit abreast


class TraceView(SearchView):
    landmarks = ("guess", "dead end")

    def __init__(
        self,
        search: TraceSearch,
        draw: Draw | None,
        marks: bool | None,
        crowded: bool,
        is_low: bool,
    ) -> None:
        trace = search.source
        self.search, self.trace, self.draw = search, trace, draw
        self.marks = trace.traits.uses_marks and not crowded if marks is None else marks
        self.small = crowded and not self.marks  # too small for pencil marks
        self.is_low = is_low
        self.execution: Execution = trace.execution
        self.has_lines = trace.board is not None and self.execution.has_lines
        self.broke_down = self.execution.end[0] != NOBODY
        self.offers = {"code", "stack"}
        if trace.board or draw:
            self.offers.add("board")
        self.between = lru_cache(maxsize=50)(self._between)
        self.stack, self.code = StackPainter(trace), cache(self._code)

    def is_slow(self, step: int) -> bool:
        return self.execution.is_far(step)

    def _between(self, step: int) -> StepLines | None:
        lines = self.execution.lines_after(step)
        return StepLines(self.trace, step, *lines) if lines else None

    def lines_after(self, step: int) -> int:
        """A breakdown has a frame of its own, after the last line."""
        between = self.between(step)
        count = len(between.events) if between else 0
        return count + 1 if self.broke_down and step == len(self.trace) else count

    def position_of(self, event: int) -> Position:
        first = self.execution.lines_after(0)
        for step in range(len(self.trace) + 1):
            lines = self.execution.lines_after(step)
            if first is None or lines is None or lines.run is not first.run:
                break
            if event in lines.events and (between := self.between(step)):
                if step < len(self.trace) and event > max(between.events, default=-1):
                    return step + 1, 0  # it is the line that makes that step
                return step, bisect_left(between.events, event + 1)
        raise ValueError(f"There is no event {event!r} among the lines that were recorded")

    def explanation(self, place: FrameKey) -> tuple[Explanation, list[StackEntry] | None]:
        """In a line's frame, the stack too. In a step's own it is looked up only if wanted."""
        trace, step = self.trace, place.step
        between = self.between(step) if place.by_line else None
        levels = None
        if between and 0 < place.line <= len(between.events):
            told, levels = between.frame(place.line)
        else:
            told = explain(trace, step)
        if step == len(trace) and (not place.by_line or place.line == self.lines_after(step)):
            told = with_ending(trace, told)
        elif place.by_line and between is None:
            told = told.then(NO_MORE_LINES.format("steps"))
        return told, levels

    def lane(self, place: FrameKey, panels: Collection[str]) -> Lane:
        trace, step = self.trace, place.step
        told, levels = self.explanation(place)
        made_step = False
        if levels is None and ("code" in panels or "stack" in panels):
            is_end = not place.by_line or place.line > 0
            at_breakdown = self.broke_down and step == len(trace) and is_end
            levels = levels_at(trace, step, at_breakdown)
            made_step = not at_breakdown
        site = levels[-1].site if levels else None

        found = {"sentence": sentence_panel(told.phase, told.sentence)}
        if "board" in panels:
            found["board"] = self._board(place, told)
        if "code" in panels:
            found["code"] = self.code(site, made_step)
        if "stack" in panels:
            found["stack"] = self.stack.panel(step, levels or [])
        return Lane(found, trace.path(step), site.line if site else None)

    def _code(self, site: Site | None, made_step: bool) -> Panel:
        also = lines_of_step(site, self.trace.watched) if site and made_step else ()
        return code_panel(site or self._opening(), marked=site is not None, also=also)

    def _opening(self) -> Site | None:
        """Before anything has run, show the function that is going to make the first step."""
        if len(self.trace) > 0:
            return self.execution.site(1)
        lines = self.execution.lines_after(0)
        return lines.run.event(0).site if lines and lines.events else None

    def _board(self, place: FrameKey, told: Explanation) -> Panel:
        trace = self.trace
        if self.draw:
            return drawn(self.draw, dict(trace.move(node)[1:3] for node in trace.path(place.step)))
        board = trace.board_at(place.step)
        marks = marks_at(trace, place.step) if self.marks else {}
        for covered in [*told.stuck, told.cell] if told.erased else told.stuck:
            marks.pop(covered, None)
        unit = min(UNITS[board.size], LOW_CELL) if self.is_low else UNITS[board.size]
        if self.small and board.size < 16:
            unit = SMALL_BOARD // board.size
        picture = board_svg(
            board.rows(),
            trace.board_at(0).rows(),
            marks,
            told.cell,
            told.shade,
            ringed={*told.ringed, *(cell for clash in board.clashes() for cell in clash.cells)},
            struck=[pair for pair in told.struck if pair[0] not in told.stuck and not self.small],
            stuck=told.stuck,
            erased=told.erased,
            unit=unit,
        )
        if place.predict:
            squares = Squares(board.size, unit)
            targets = (
                tag("g", squares.square(cell, ""), fill="transparent", data_type=cell_name(cell))
                for cell in board.empty_cells()
            )
            picture = picture._replace(body=picture.body + "".join(targets))
        return picture_panel(picture)._replace(text=as_rows(board))

    def is_landmark(self, step: int, kind: str) -> bool:
        return self.trace.is_guess(step) if kind == "guess" else self.trace.is_dead_end(step)

    def end_of_call(self, place: FrameKey) -> Position:
        """The first step that the call has no part in; or, by lines, the return itself."""
        trace, step = self.trace, place.step
        numbers = list(self.execution.stack(step))
        depth = len(numbers)
        if place.by_line and (between := self.between(step)):
            if 0 < place.line <= len(between.events):
                depth = len(between.frame(place.line)[1])
            if line := return_in(between, depth, place.line):
                return step, line
            if step == len(trace):
                return step, -1
            step += 1  # the call is still under way then
            numbers = list(self.execution.stack(step))
        outside = len(trace) + 1
        if 0 < depth <= len(numbers):
            outside = first_step_outside(trace, step, numbers[depth - 1])
        if place.by_line and (between := self.between(outside - 1)):
            return outside - 1, return_in(between, depth, 0) or -1
        return min(outside, len(trace)), 0

    def moves(self) -> Iterator[object]:
        table = [(move.kind == UNDO, move.variable, move.value) for move in self.trace.moves]
        return map(table.__getitem__, self.trace.log)


def return_in(between: StepLines, depth: int, after: int) -> int | None:
    """The first frame past line `after` in which a call at this depth of the stack ends."""
    for line, event in enumerate(between.events[after:], after + 1):
        has_ended = between.run.event(event).kind in (EventKind.RETURN, EventKind.RAISE)
        if has_ended and len(between.run.stack(event)) <= depth:
            return line
    return None


def first_step_outside(trace: Trace, step: int, call: int) -> int:
    """Of a call that is under way at this step. It is len(trace) + 1 if there is none."""

    def is_outside(later: int) -> bool:
        stacks = trace.execution.stacks_until(later)
        number = stacks.frames[later]
        while number > call:  # a call's number is higher than its caller's
            number = stacks.callers[number]
        return bool(number != call)

    reach = 1  # most calls end soon, so look near before far
    while step + reach <= len(trace) and not is_outside(step + reach):
        reach *= 2
    later = range(step + reach // 2 + 1, min(step + reach, len(trace)) + 1)
    return later.start + bisect_left(later, True, key=is_outside)
