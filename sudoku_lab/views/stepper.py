"""`step_through`, and the widget that it gives: a Renderer on one side, the player on the other."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Bool, Dict, Int, Tuple, Unicode, observe, validate

from ..drawing.svg import STYLE, Picture
from ..files import write_new, write_over
from ..trace import Trace
from ..tracing.recording import Recording
from .player import page
from .player.export import saved_page
from .player.still import still, svg_file
from .player.text import as_text
from .player.widget import OurWidget
from .renderer import NEEDS, Renderer
from .view import Draw, FrameKey


class Stepper(OurWidget, AnyWidget):
    """Made by `step_through`. Its public traits can be set, observed and linked."""

    _esm = page.assets("player.js", "live.js")
    _css = STYLE + page.assets("panels.css", "controls.css")

    step = Int().tag(sync=True)
    lines = Bool().tag(sync=True)
    predict = Bool().tag(sync=True)
    pruned = Bool(True).tag(sync=True)
    _line = Tuple((0, 0)).tag(sync=True)  # a step, and a count of frames after it
    _page = Unicode().tag(sync=True)
    _opening = Dict().tag(sync=True)  # the first frame, which need not be asked for

    def __init__(self, renderer: Renderer, place: FrameKey) -> None:
        self.renderer = renderer
        frame = renderer.frame(*place)
        modes = {"lines": place.by_line, "pruned": place.pruned, "predict": place.predict}
        offered = {mode: modes[mode] for mode in renderer.modes}
        controls = page.controls(renderer, range(renderer.last + 1), offered)
        super().__init__(
            **modes,
            step=frame.step,
            _line=(frame.step, frame.line),
            _page=page.player(controls + page.lanes(renderer, frame, filled=False)),
            _opening=frame.for_player(),
        )

    def __str__(self) -> str:
        return as_text(self.renderer.frame(*self.place))

    @validate("step")
    def _in_range(self, proposal: Any) -> int:
        return int(max(0, min(proposal.value, self.renderer.last)))

    @validate("lines", "predict")
    def _on_offer(self, proposal: Any) -> bool:
        if proposal.value:
            self.renderer.require(proposal.trait.name)
        return bool(proposal.value)

    @observe("step")
    def _leave_line(self, change: Any) -> None:
        if self._line[0] != self.step:
            self._line = self.step, 0

    @property
    def line(self) -> int:
        """How many frames past its step it is, when going line by line."""
        return int(self._line[1]) if self.lines else 0

    @property
    def place(self) -> FrameKey:
        return FrameKey(self.step, self.line, self.lines, self.predict, self.pruned)

    def go(self, step: int, line: int = 0) -> None:
        """Show a step, or a frame after it. A `line` other than 0 turns on line by line."""
        with self.hold_sync():
            self.step = step
            if line:
                self.lines = True
            most = self.renderer.lines_after(self.step) if line else 0
            self._line = self.step, most if line < 0 else min(line, most)

    def advance(self, count: int) -> None:
        """Move by steps, or by lines of code when that mode is on."""
        if not self.lines:
            return self.go(self.step + count)
        step, line = self.step, self.line + count
        while line < 0 < step:
            step -= 1
            line += self.renderer.lines_after(step) + 1
        while step < self.renderer.last and line > self.renderer.lines_after(step):
            line -= self.renderer.lines_after(step) + 1
            step += 1
        self.go(step, max(0, line))

    def answer(self, prediction: str) -> str:
        """Mark a prediction such as "r1c2 3", "undo" or "return". If it is right, move on."""
        step, reply = self._mark(self.step, prediction)
        self.step = step
        return reply

    def save(
        self, path: str | Path, start: int = 0, stop: int | None = None, *, replace: bool = False
    ) -> None:
        """To .html, write steps `start` to `stop` with their player. To .svg, write this frame."""
        path = Path(path).expanduser()
        if path.suffix.lower() in (".html", ".htm"):
            content = saved_page(self.renderer, start, stop, self.place)
        elif path.suffix.lower() != ".svg":
            raise ValueError(f"The name must end in .html, or in .svg for one frame: {path.name}")
        elif start or stop is not None:
            raise ValueError("An .svg file holds the frame on show, so leave out start and stop")
        else:
            content = svg_file(still(self.renderer, self.renderer.frame(*self.place)))
        if replace:
            write_over(path, content.encode())
        else:
            write_new(path, content.encode(), remedy="save with replace=True")

    def still(self) -> Picture:
        frame = self.renderer.frame(*self.place)
        return still(self.renderer, frame, "Run this cell for the controls.")

    def _mark(self, step: int, prediction: str) -> tuple[int, str]:
        if self.renderer.quiz is None:
            raise ValueError(NEEDS["predict"])
        return self.renderer.quiz.mark(step, prediction)

    def _handle_custom_msg(self, content: dict[str, Any], buffers: Any) -> None:
        """The player asks, as live.js shows. It must hear back even if `draw` fails."""
        answers = []
        for question in content["questions"]:
            try:
                answers.append({"id": question["id"], "result": self._reply(question)})
            except Exception as error:
                words = f"This frame could not be drawn. {type(error).__name__}: {error}"
                answers.append({"id": question["id"], "error": words})
        self.send({"answers": answers})

    def _reply(self, question: dict[str, Any]) -> Any:
        if question["ask"] == "answer":
            step, reply = self._mark(question["step"], question["text"])
            return {"step": step, "reply": reply}
        place = FrameKey(
            *map(question["place"].get, ("step", "line", "byLine", "predict", "pruned"))
        )
        if question["ask"] == "jump":
            return self.renderer.jump(place, question["name"])
        return self.renderer.frame(*place, hurry=question["ask"] == "frame").for_player()


def step_through(
    *traces: Trace | Recording,
    step: int = 0,
    line: int = 0,
    event: int | None = None,
    panels: Sequence[str] | None = None,
    marks: bool | None = None,
    lines: bool = False,
    predict: bool = False,
    pruned: bool = True,
    draw: Draw | None = None,
) -> Stepper:
    """Step through one search, or race up to four. A negative `step` counts from the end.

    `line` opens that many frames after the step, going line by line. `event` opens at an event
    of the Recording instead.
    """
    renderer = Renderer(traces, panels, marks, draw)
    if not hasattr(step, "__index__") or not -renderer.last - 1 <= step <= renderer.last:
        raise ValueError(f"There is no step {step!r}: choose from 0 to {renderer.last:,}")
    by_line = bool(lines or line) or event is not None
    if by_line:
        renderer.require("lines")
    step = int(step) % (renderer.last + 1)
    if event is not None:
        step, line = renderer.views[0].position_of(event)
    return Stepper(renderer, FrameKey(step, line, by_line, bool(predict), bool(pruned)))
