"""One short file per algorithm. A solver takes a clash-free grid of its own, and hooks."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..hooks import Hooks
from ..rules import Grid
from . import algorithm_x, bitboard, forward_checking, mrv, naive, propagation, sets

SOLVERS: dict[str, Callable[[Grid, Hooks], bool]] = {
    "naive": naive.start,
    "sets": sets.start,
    "mrv": mrv.start,
    "forward_checking": forward_checking.start,
    "mrv_forward_checking": partial(forward_checking.start, order=forward_checking.fewest_marks),
    "propagation": propagation.start,
    "algorithm_x": algorithm_x.start,
    "bitboard": bitboard.start,
}
FASTEST = "bitboard"

Solver = str | Callable[..., Any]


def our_name(solver: Solver) -> str | None:
    """The solver's name in SOLVERS, or None for a learner's own function."""
    if callable(solver):
        return next((name for name, ours in SOLVERS.items() if ours is solver), None)
    if solver not in SOLVERS:
        raise ValueError(f"There is no solver {solver!r}. Choose from: {', '.join(SOLVERS)}")
    return solver
