"""The depth strip: the whole search at a glance, and where in it we stand."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from ..drawing.svg import Picture, escape
from .panels import Panel, tag
from .search import Search
from .wording import counted

SLIVERS = 240


def profile(depths: Sequence[int], top: int, span: int) -> Picture:
    """The greatest depth in each sliver of `span` steps, and over that, darker, the least."""
    slivers, top = min(span + 1, SLIVERS), max(1, top)
    edges = [n * (span + 1) // slivers for n in range(slivers + 1)]
    parts = [depths[start:stop] for start, stop in pairwise(edges) if start < len(depths)]
    shapes = ""
    for pick in max, min:
        outline = f"M0 {top}"
        for depth, alike in groupby(map(pick, parts)):
            outline += f"V{top - depth}h{len(list(alike))}"
        shapes += f'<path d="{outline}V{top}" class="area"/>'
    return Picture(shapes, slivers, top, "")


def cursor(step: int, span: int, secret: bool) -> Panel:
    """A line across the strip. If `secret`, it also covers what is to come."""
    style = "sl-cursor sl-secret" if secret else "sl-cursor"
    return Panel(tag("span", "", style, style=f"--at:{100 * (step + 0.5) / (span + 1):.2f}%"))


def status(search: Search, step: int, racing: bool) -> Panel:
    """The counts so far. The totals wait for the end, so as not to spoil a prediction."""
    source, total = search.source, ""
    nodes = search.nodes_text
    counts = f"depth {search.depths[step]}, {counted(source.nodes_at(step), 'node')}"
    if racing and step == len(source):
        counts = f"{nodes}, {source.outcome}"
    elif not racing and (step == len(source) or not source.finished):
        total = f"{source.outcome}, {nodes} in all, greatest depth {source.max_depth}"
    html = tag("b", escape(source.name)) + tag("span", counts) + tag("i", total)
    return Panel(tag("div", html, "sl-status"), f"{source.name}: {counts}; {total}".rstrip("; "))
