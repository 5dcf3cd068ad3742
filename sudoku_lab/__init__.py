"""Sudoku Lab: backtracking that you can step through. Use it as `import sudoku_lab as lab`."""

from importlib import import_module
from typing import Any

from .board import Board
from .drawing.pictures import draw_table
from .generator import generate, rate, shuffle
from .hooks import Hooks
from .puzzles import PUZZLES
from .reading import load, parse
from .recorder import Recorder
from .running import record, solutions, solve
from .solvers import SOLVERS
from .solvers.exact_cover import exact_cover
from .trace import Trace
from .tracing.watch import watch

# These load on first use, so that reading and solving need neither matplotlib nor ipywidgets.
_LATER = {
    "Exercise": "marking.exercise",
    "check": "marking.check",
    "compare": "views.comparison",
    "mark": "course.catalogue",
    "playground": "views.playground",
    "plot_depth": "views.plots",
    "plot_nodes": "views.plots",
    "plot_tree": "views.plots",
    "show_source": "views.source",
    "step_through": "views.stepper",
    "worksheets": "course.worksheets",
}
__all__ = ["PUZZLES", "SOLVERS", "Board", "Hooks", "Recorder", "Trace", "draw_table", "exact_cover"]
__all__ += ["generate", "load", "parse", "rate", "record", "shuffle", "solutions", "solve", "watch"]
__all__.extend(_LATER)


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'sudoku_lab' has no attribute {name!r}")
    return getattr(import_module(f".{_LATER[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
