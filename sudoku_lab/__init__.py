"""Sudoku Lab: backtracking that you can step through. Use it as `import sudoku_lab as lab`."""

from typing import Any

from . import tooling
from .board import Board
from .drawing.graphs import draw_graph
from .drawing.tables import draw_table
from .generator import generate, rate, shuffle
from .hooks import Hooks
from .puzzles import PUZZLES
from .reading import load, parse
from .recorder import Recorder
from .running import record, solutions, solve
from .solvers import SOLVERS
from .solvers.exact_cover import exact_cover
from .trace import Trace

__all__ = ["PUZZLES", "SOLVERS", "Board", "Hooks", "Recorder", "Trace", "draw_graph", "draw_table"]
__all__ += ["exact_cover", "generate", "load", "parse", "rate", "record", "shuffle"]
__all__ += ["solutions", "solve"]
__all__.extend(tooling.PUBLIC)


def __getattr__(name: str) -> Any:
    if name not in tooling.PUBLIC:
        raise AttributeError(f"module 'sudoku_lab' has no attribute {name!r}")
    return getattr(tooling, name)


def __dir__() -> list[str]:
    return __all__
