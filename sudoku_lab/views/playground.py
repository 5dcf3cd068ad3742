"""A box to paste a puzzle into, a choice of solver, and the stepper."""

from collections.abc import Iterator
from itertools import chain, count

import ipywidgets as w

from ..drawing.svg import Picture, escape
from ..puzzles import PUZZLES
from ..reading import parse
from ..running import record
from ..solvers import FASTEST, SOLVERS
from ..trace import Trace
from .panels import tag
from .player.widget import OurWidget, weakly
from .stepper import step_through
from .wording import as_rows, counted

OWN = "your own"


class Playground(OurWidget, w.VBox):
    def __init__(self, puzzle: str, solver: str, max_steps: int, panels: list[str] | None) -> None:
        self.max_steps, self.panels = max_steps, panels
        self.board = PUZZLES[puzzle] if puzzle in PUZZLES else parse(puzzle)
        trace = record(self.board, solver, max_steps)
        self.stepper = step_through(trace, panels=panels)

        self.texts = {OWN: ""} | {name: as_rows(board) for name, board in PUZZLES.items()}
        self.in_box = puzzle if puzzle in PUZZLES else OWN  # the name of the text in the box
        if self.in_box == OWN:
            self.texts[OWN] = puzzle
        self.text = w.Textarea(self.texts[self.in_box], placeholder="Paste a puzzle", rows=9)
        self.named = w.Dropdown(options=list(self.texts), value=self.in_box, description="Puzzle")
        self.solver = w.Dropdown(options=list(SOLVERS), value=solver, description="Solver")
        self.run = w.Button(description="Record", button_style="primary")
        self.stronger = w.Button(description=f"Try {FASTEST}")
        self.message = w.HTML()
        choices = w.HBox([self.named, self.solver])
        buttons = w.HBox([self.run, self.stronger])
        self.form = w.HBox([self.text, w.VBox([choices, buttons, self.message])])
        super().__init__(children=[self.form, self.stepper])
        self._parts = list(parts_of(self.form))
        self.add_class("sl-playground")
        self._report(trace)

        self._on_pick = weakly(self._pick)
        self.named.observe(self._on_pick, "value")
        self.solver.observe(weakly(self.record), "value")
        self.run.on_click(weakly(self.record))
        self.stronger.on_click(weakly(self._use_fastest))

    def still(self) -> Picture:
        return self.stepper.still()

    def record(self, _: object = None) -> None:
        """Record a search of the puzzle in the box."""
        self.message.value, board = "Recording…", None
        try:
            board = parse(self.text.value)
            trace = record(board, self.solver.value, self.max_steps)
        except ValueError as error:
            picture = board._repr_html_() if board else ""
            self.message.value = tag("p", f"<b>✗</b> {escape(error)}", role="alert") + picture
            self.stronger.layout.display = "none"
            self.stepper.layout.display = "none"  # it stays, because it brings the style sheet
            return
        self._select(self._keep_text())
        # The old stepper is freed once its view has gone. Closing it now would cut that news off.
        self.board, self.stepper = board, step_through(trace, panels=self.panels)
        self.children = [self.form, self.stepper]
        self._report(trace)

    def _pick(self, change: dict[str, str]) -> None:
        self._keep_text()
        self._select(change["new"])
        self.text.value = self.texts[self.in_box]
        if self.text.value:
            self.record()

    def _keep_text(self) -> str:
        """Keep what is in the box, and give its name. A named puzzle that was edited is new."""
        name, text = self.in_box, self.text.value
        if name in PUZZLES and text != self.texts[name]:
            names = chain([OWN], (f"{OWN} {number}" for number in count(2)))
            name = next(name for name in names if self.texts.get(name, "") in ("", text))
        self.texts[name] = text
        return name

    def _select(self, name: str) -> None:
        """Show this name in the list, without taking that for the learner's pick."""
        self.in_box = name
        self.named.unobserve(self._on_pick, "value")
        with self.named.hold_sync():
            self.named.options = list(self.texts)
            self.named.value = name
        self.named.observe(self._on_pick, "value")

    def _use_fastest(self, _: object) -> None:
        self.solver.value = FASTEST

    def _report(self, trace: Trace) -> None:
        notes = []
        if not trace.finished:
            steps = counted(len(trace), "step")
            notes.append(
                f"{trace.name} had not finished after {steps}, so we stopped it. "
                "That does not mean that the puzzle has no solution. You can watch those steps, "
                "or try a stronger solver."
            )
        if self.in_box not in PUZZLES:
            code = tag("code", escape(f'lab.playground("{self.board.line()}")'))
            notes.append(f"This box is not saved. To keep your puzzle, put this in a cell: {code}")
        self.message.value = "".join(tag("p", note, role="status") for note in notes)
        can_improve = not trace.finished and self.solver.value != FASTEST
        self.stronger.layout.display = None if can_improve else "none"

    def close(self) -> None:
        if self.comm is not None:
            for part in self.stepper, *self._parts:
                part.close()
        super().close()


def parts_of(widget: w.Widget) -> Iterator[w.Widget]:
    """A widget, those inside it, and the layouts and styles that are widgets too."""
    for child in getattr(widget, "children", ()):
        yield from parts_of(child)
    yield from filter(None, [widget, widget.layout, getattr(widget, "style", None)])


def playground(
    puzzle: str = "classic",
    solver: str = "naive",
    max_steps: int = 200_000,
    panels: list[str] | None = None,
) -> Playground:
    """Paste any puzzle or pick a named one, choose a solver, and step through its search."""
    return Playground(puzzle, solver, max_steps, panels)
