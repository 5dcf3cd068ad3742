"""What the plots need to know of a search, whether it is a Trace or a Recording."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...board import Board
from ...puzzles import PUZZLES
from ...trace import UNDO, Trace
from ...tracing.recording import Recording

Search = Trace | Recording
Numbers = NDArray[np.int64]


def check_searches(searches: Sequence[object], example: str) -> None:
    if not searches or not all(isinstance(search, Search) for search in searches):
        raise ValueError(f"Give what lab.record or lab.watch returns, as in {example}")


def board_of(search: Search) -> Board | None:
    return search.board if isinstance(search, Trace) else None


def puzzle_names(searches: Sequence[Search]) -> list[str]:
    """The name of each search's puzzle, or "" for a search that is no Sudoku."""
    known = {board: name for name, board in PUZZLES.items()}
    boards = [board_of(search) for search in searches]
    different = [board for board in dict.fromkeys(boards) if board]
    names = {board: known.get(board, f"puzzle {n}") for n, board in enumerate(different, 1)}
    return [names[board] if board else "" for board in boards]


def captions(searches: Sequence[Search]) -> list[str]:
    """Each search's name and node count, and its puzzle if they are not all on the same one."""
    puzzles, found = puzzle_names(searches), []
    for search, puzzle in zip(searches, puzzles):
        name = search.name
        if puzzle and len(set(puzzles)) > 1:
            name += f" on {puzzle}"
        found.append(f"{name}: {search.count} nodes")
    return found


def node_steps(trace: Trace) -> Numbers:
    """The step at which each node was placed."""
    is_node = np.array([move.kind != UNDO for move in trace.moves], dtype=bool)
    return np.flatnonzero(is_node[np.asarray(trace.log)]) + 1


def node_depths(search: Search) -> Numbers:
    if isinstance(search, Trace):
        return np.take(np.asarray(search.depths, dtype=np.int64), node_steps(search))
    return np.take(np.asarray(search.levels, dtype=np.int64), np.asarray(search.node_numbers))
