"""Where the nodes of a tree go. It grows downwards, and no two branches overlap."""

from collections.abc import Sequence
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple
from unicodedata import east_asian_width


class Layout(NamedTuple):
    """Each list has an entry for each node."""

    middles: list[float]  # from the tree's left edge
    levels: list[int]  # from the root, which is on level 0
    widths: list[float]  # of the node's whole branch


def lay_out(parents: Sequence[int], least_widths: Sequence[float]) -> Layout:
    """Put each node above the middle of its children, and them side by side in their order.

    Node 0 is the root, and every other node comes after its parent.
    """
    count = len(parents)
    widths = list(least_widths)
    below = [0.0] * count  # the width of a node's children together
    beyond = [0.0] * count  # from a node's middle to the far edge of its last sibling
    for node in range(count - 1, 0, -1):
        parent, width = parents[node], below[node]
        if width > widths[node]:
            widths[node] = width
        beyond[node] = below[parent] + widths[node] * 0.5
        below[parent] += widths[node]
    widths[0] = max(widths[0], below[0])

    middles, levels = [widths[0] * 0.5], [0]
    for parent, distance in zip(parents[1:], beyond[1:]):
        middles.append(middles[parent] + below[parent] * 0.5 - distance)
        levels.append(levels[parent] + 1)
    return Layout(middles, levels, widths)


@lru_cache(maxsize=1024)
def wrapped(label: str, columns: int) -> list[str]:
    """A label's lines. A word is never broken, so a line may be longer than `columns`."""
    return wrap(label, max(1, columns), break_long_words=False, break_on_hyphens=False) or [""]


@lru_cache(maxsize=1024)
def columns_of(line: str) -> int:
    """How wide a line is in a monospace font."""
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in line)
