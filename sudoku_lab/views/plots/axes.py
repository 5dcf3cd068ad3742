"""The look that every plot shares. Text sizes are relative, so they follow `font.size`."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from ...puzzles import PUZZLES
from ...solvers import SOLVERS
from ..search import Search

# The Okabe-Ito colours, which stay distinct without colour vision, in the order of SOLVERS.
COLOURS = ("#D55E00", "#E69F00", "#0072B2", "#009E73", "#56B4E9", "#CC79A7", "#777777", "#000000")
OTHER_COLOURS = ("#5D3A9B", "#8C6D1F", "#117777", "#AA3355")
WIDTH = 8.4  # inches
COLUMNS = 2000  # more detail than this across a plot cannot be seen
LONG_LABEL = 22  # characters; a legend has room for two such columns
Numbers = NDArray[np.int64]


def colour(name: str, position: int = 0) -> str:
    """One colour for each solver, throughout the course."""
    ours = dict(zip(SOLVERS, COLOURS))
    return ours.get(name, OTHER_COLOURS[position % len(OTHER_COLOURS)])


def puzzle_names(searches: Sequence[Search]) -> list[str]:
    """The name of each search's puzzle, or "" for a search that is no Sudoku."""
    known = {board: name for name, board in PUZZLES.items()}
    different = dict.fromkeys(search.board for search in searches if search.board)
    names = {board: known.get(board, f"puzzle {n}") for n, board in enumerate(different, 1)}
    return [names[search.board] if search.board else "" for search in searches]


def captions(searches: Sequence[Search]) -> list[str]:
    """Each search's name and node count, and its puzzle if they are not all on the same one."""
    puzzles, found = puzzle_names(searches), []
    for search, puzzle in zip(searches, puzzles):
        where = f" on {puzzle}" if puzzle and len(set(puzzles)) > 1 else ""
        found.append(f"{search.source.name}{where}: {search.nodes_text}")
    return found


def plain(text: str) -> str:
    """A user's text, in a form that matplotlib shows as it was written."""
    if text.startswith("_"):  # a legend would leave it out
        text = " " + text
    return text.replace("$", r"\$")  # or it would be read as a formula


def font_size(share: float = 1) -> float:
    return share * float(plt.rcParams["font.size"])


def new_axes(ax: Axes | None, height: float = 3.2) -> Axes:
    """The caller's axes, or else new ones. The height is in inches, for 10-point text."""
    if ax is None:
        _, ax = plt.subplots(figsize=(WIDTH, height * font_size() / 10), layout="constrained")
    return ax


def whole_numbers(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axis.set_major_formatter("{x:,.0f}")


def finish(ax: Axes, title: str, xlabel: str, ylabel: str, legend_gap: float = 4.2) -> Axes:
    """Add the title and the axes' labels, and a legend below if anything has a label."""
    ax.set(xlabel=plain(xlabel), ylabel=plain(ylabel))
    ax.set_title(plain(title), fontsize=font_size(1.1), fontweight="bold", wrap=True)
    ax.spines[["top", "right"]].set_visible(False)
    _, labels = ax.get_legend_handles_labels()
    if labels:
        columns = 2 if max(map(len, labels)) > LONG_LABEL else 4
        ax.legend(
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            borderaxespad=legend_gap,
            frameon=False,
            fontsize=font_size(0.9),
            ncols=min(len(labels), columns),
        )
    return ax
