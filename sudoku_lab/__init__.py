"""Sudoku Lab: backtracking that you can step through."""

from .board import Board
from .hooks import Hooks
from .reading import parse
from .recorder import Recorder
from .search import record, solutions, solve
from .solvers import SOLVERS
from .trace import Trace
