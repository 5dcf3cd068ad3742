"""Plots of how deep a search goes, and of how many nodes it takes."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from ...trace import Trace
from ...tracing.recording import Recording
from ..search import Search, searches_of
from . import axes
from .axes import COLUMNS, Numbers, colour, finish, font_size, new_axes, plain, whole_numbers

DASHES = ("-", "--", "-.", ":")
MARKERS = "os^Dv"
LOG_SCALE_FROM = 50  # when one search is this many times as long as another
GROUP_GAP = 0.6  # bars' widths between one puzzle and the next


def plot_depth(*traces: Trace | Recording, ax: Axes | None = None, title: str = "") -> Axes:
    """Depth against step. A long search is drawn as a band that holds every peak and trough."""
    searches = searches_of(traces, "plot_depth(a, b) or plot_depth(*traces)")
    ax = new_axes(ax)
    lengths = [len(trace) for trace in traces]
    log_scale = max(lengths) > LOG_SCALE_FROM * max(1, min(lengths))
    for n, (search, caption) in enumerate(zip(searches, axes.captions(searches))):
        depths, tint, label = (
            np.asarray(search.depths),
            colour(search.source.name, n),
            plain(caption),
        )
        if len(depths) <= COLUMNS:
            ax.plot(depths, DASHES[n % len(DASHES)], color=tint, label=label, linewidth=1.4)
        else:
            starts = band_starts(len(search.source), log_scale)
            low, high = np.minimum.reduceat(depths, starts), np.maximum.reduceat(depths, starts)
            ax.fill_between(starts, low, high, color=tint, label=label, linewidth=0.6, alpha=0.8)
        mark_end(ax, search, n, named=len(traces) > 1)

    if log_scale:
        ax.set_xscale("symlog", linthresh=1, linscale=0.2)
    else:
        whole_numbers(ax.xaxis)
    whole_numbers(ax.yaxis)
    deepest = max(trace.max_depth for trace in traces)
    ax.set(xlim=(0, None), ylim=(0, deepest * 1.2 + 1))
    title = title or f"The recursion goes {deepest:,} deep in the steps recorded"
    return finish(ax, title, "step (log scale)" if log_scale else "step", "depth")


def band_starts(steps: int, log_scale: bool) -> Numbers:
    """The first step of each of the columns that a long search is cut into."""
    if log_scale:
        return np.unique(np.geomspace(1, steps + 1, COLUMNS).astype(np.int64) - 1)
    return np.unique(np.linspace(0, steps, COLUMNS).astype(np.int64))


def mark_end(ax: Axes, search: Search, position: int, named: bool) -> None:
    """A dot where a search finished, or an arrow and the reason where it did not."""
    source, end = search.source, (len(search.source), search.depths[-1])
    ax.plot(*end, "o" if source.finished else ">", color=colour(source.name, position))
    if source.finished and not named:
        return
    words = source.name if source.finished else str(source.outcome)
    rise = -0.7 if position % 2 and end[1] else 0.2  # two searches often end at the same spot
    offset = font_size(0.7), font_size(rise)
    ax.annotate(plain(words), end, offset, textcoords="offset points", fontsize=font_size(0.8))


def plot_nodes(
    *traces: Trace | Recording, ax: Axes | None = None, by: str = "solver", title: str = ""
) -> Axes:
    """Node counts on a log scale, grouped by puzzle; or, with by="depth", nodes at each depth."""
    searches = searches_of(traces, "plot_nodes(a, b) or plot_nodes(*traces)")
    if by == "solver":
        return nodes_by_solver(searches, new_axes(ax, 1.2 + 0.28 * len(traces)), title)
    if by == "depth":
        return nodes_by_depth(searches, new_axes(ax), title)
    raise ValueError(f'by must be "solver" or "depth", not {by!r}')


def nodes_by_solver(searches: Sequence[Search], ax: Axes, title: str) -> Axes:
    groups: dict[str, list[int]] = {}
    for n, puzzle in enumerate(axes.puzzle_names(searches)):
        groups.setdefault(puzzle, []).append(n)
    row, row_names = 0.0, {}
    for puzzle, members in groups.items():
        for n in members:
            source = searches[n].source
            length, hatch = max(source.nodes, 1), "" if source.finished else "//"
            ax.barh(row, length, color=colour(source.name, n), hatch=hatch)
            ax.text(length, row, f" {source.count}", va="center", fontsize=font_size(0.9))
            name = f"{puzzle}: {source.name}" if puzzle and len(groups) > 1 else source.name
            row_names[row] = plain(name)
            row += 1
        row += GROUP_GAP

    ranked = sorted(searches, key=lambda search: search.source.nodes)
    fewest, most = ranked[0], ranked[-1]
    ax.set_yticks(list(row_names), list(row_names.values()))
    ax.set(xscale="log", xlim=(1, max(10, most.source.nodes) ** 1.25))
    ax.invert_yaxis()
    if not title and len(searches) == 1:
        title = axes.captions(searches)[0]
    title = title or f"From {fewest.source.count} to {most.nodes_text}"
    makers = " or ".join(dict.fromkeys(search.maker for search in searches))
    return finish(ax, title, "nodes (log scale)", makers)


def nodes_by_depth(searches: Sequence[Search], ax: Axes, title: str) -> Axes:
    for n, (search, caption) in enumerate(zip(searches, axes.captions(searches))):
        counts = np.bincount(np.fromiter(search.node_depths(), np.int64), minlength=1)
        depths, widest = np.flatnonzero(counts), int(counts.argmax())
        ax.plot(
            depths,
            counts[depths],
            DASHES[n % len(DASHES)],
            color=colour(search.source.name, n),
            marker=MARKERS[n % len(MARKERS)],
            markersize=3.5,
            label=plain(caption),
        )
        ax.text(widest, int(counts[widest]), f"{counts[widest]:,}\n", ha="center", va="center")
    ax.set(ylim=(0, 1.1 * ax.get_ylim()[1] + 1))
    whole_numbers(ax.xaxis)
    whole_numbers(ax.yaxis)
    title = title or f"{search.source.name} has most nodes at depth {widest:,}"
    return finish(ax, title, "depth", "nodes")
