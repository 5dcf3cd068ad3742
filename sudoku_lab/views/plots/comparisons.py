"""The plots of a Comparison."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, median_high
from typing import Any, Protocol

import numpy as np
from matplotlib.axes import Axes

from .axes import colour, finish, font_size, new_axes, plain

GOLDEN = 0.618  # its multiples spread evenly between 0 and 1
Spot = tuple[float, float]


class Compared(Protocol):
    """What these plots ask of a Comparison, which imports them."""

    @property
    def runs(self) -> Mapping[str, Sequence[Any]]: ...
    def nodes(self, solver: str) -> list[int]: ...
    def seconds(self, solver: str) -> float: ...
    def spread(self, solver: str) -> Sequence[Any]: ...
    def all_finished(self, solver: str) -> bool: ...


def plot_spread(comparison: Compared, ax: Axes | None, title: str) -> Axes:
    ax = new_axes(ax, 1.4 + 0.55 * len(comparison.runs))
    stopped_x, stopped_y = [], []
    for row, (name, runs) in enumerate(comparison.runs.items()):
        offsets = (np.arange(len(runs)) * GOLDEN + 0.5) % 1 * 0.6 - 0.3
        x, y = np.maximum(1, comparison.nodes(name)), row + offsets
        finished = np.array([run.finished for run in runs])
        ax.scatter(x[finished], y[finished], 14, colour(name, row), alpha=0.6, linewidths=0)
        ax.vlines(median_high(x), row - 0.4, row + 0.4, "black")
        stopped_x += list(x[~finished])
        stopped_y += list(y[~finished])
    if stopped_x:
        label = "stopped: at least this many"
        ax.scatter(stopped_x, stopped_y, 20, "black", marker=">", label=label)

    ax.set_yticks(range(len(comparison.runs)), [plain(name) for name in comparison.runs])
    ax.set(xscale="log", ylim=(len(comparison.runs) - 0.5, -0.5))
    best = min(comparison.runs, key=lambda name: median_high(comparison.nodes(name)))
    _, median, _ = comparison.spread(best)
    if median.finished:
        title = title or f"{best} has the lowest median"
    else:
        title = title or f"{best} was stopped too often to compare the medians"
    return finish(ax, title, "nodes (log scale); a dot is a board, a bar the median", "solver")


def plot_speed(comparison: Compared, ax: Axes | None, title: str) -> Axes:
    ax = new_axes(ax, 4.6)
    seconds = {name: comparison.seconds(name) for name in comparison.runs}
    spots = {}
    for name in comparison.runs:
        nodes = max(1, fmean(comparison.nodes(name)))
        spots[name] = nodes, 1e6 * seconds[name] / nodes
    for n, (name, spot) in enumerate(spots.items()):
        finished = comparison.all_finished(name)
        ax.loglog(*spot, "o" if finished else ">", color=colour(name, n), markersize=9)
        time = f"{1000 * seconds[name]:,.1f} ms"
        words = f"{name}\n{time}" if finished else f"{name}\nat least {time}"
        label_spot(ax, words, spot, spots.values())

    (left, right), (low, high) = ax.get_xlim(), ax.get_ylim()
    ax.set(xlim=(left / 2, right * 2), ylim=(low / 1.5, high * 2.2))
    ends = np.array([0.1, 1e9])
    for power in range(1, 9):
        ax.plot(ends, 10**power / ends, ":", color="0.7", zorder=0)
    quickest = min(seconds, key=lambda name: seconds[name])
    if comparison.all_finished(quickest):
        title = title or f"{quickest} takes the least time"
    else:
        title = title or f"{quickest} was stopped, so we cannot tell which is the quickest"
    return finish(ax, title, "mean nodes per board (log scale)", "microseconds per node (log)")


def label_spot(ax: Axes, words: str, spot: Spot, others: Iterable[Spot]) -> None:
    """Write above the spot, or below it if another spot is just above."""
    x, y = spot
    crowded = any(0.6 < other_x / x < 1.6 and 1 < other_y / y < 1.8 for other_x, other_y in others)
    offset = 0, font_size(-2.6 if crowded else 0.8)
    size = font_size(0.8)
    ax.annotate(plain(words), spot, offset, textcoords="offset points", ha="center", fontsize=size)
