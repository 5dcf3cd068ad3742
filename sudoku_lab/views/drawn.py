"""What the user's own `draw` makes of a frame: a text, a picture or a matplotlib figure."""

import sys
from base64 import b64encode
from collections.abc import Callable
from io import BytesIO
from typing import Any

from ..drawing.svg import Picture, escape
from .panels import Panel, picture_panel, tag

PIXELS_PER_INCH = 87  # so that matplotlib's 10-point text is 12 pixels high


def drawn(draw: Callable[[dict[Any, Any]], object], values: dict[Any, Any]) -> Panel:
    """Figures that `draw` opens are closed, or a notebook would keep them and show them again."""
    already_open = open_figures()
    try:
        return panel_of(draw(values))
    finally:
        for number in open_figures() - already_open:
            sys.modules["matplotlib.pyplot"].close(number)


def open_figures() -> set[int]:
    """matplotlib is slow to load, so it is left to those who draw with it."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


def panel_of(result: object) -> Panel:
    if isinstance(result, Picture):
        return picture_panel(result)
    if isinstance(result, str):
        lines = result.splitlines()
        html = tag("div", escape(result), "sl-rows sl-printed")
        return Panel(html, result, 8 * max(map(len, lines), default=0))
    figure = getattr(result, "figure", None)  # of axes, and a figure is its own
    if hasattr(figure, "savefig"):
        return picture_panel(figure_picture(figure))
    raise ValueError(
        "draw must return a text, a picture from draw_table or draw_graph, or a matplotlib figure,"
        f" but it returned {result!r:.40}"
    )


def figure_picture(figure: Any) -> Picture:
    """The figure's titles are its alt text. It has twice the pixels, for sharp screens."""
    png = BytesIO()
    figure.savefig(png, format="png", dpi=2 * PIXELS_PER_INCH)
    width, height = (round(inches * PIXELS_PER_INCH) for inches in figure.get_size_inches())
    address = f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
    titles = [figure.get_suptitle(), *(axes.get_title() for axes in figure.axes)]
    alt = ". ".join(filter(None, titles)) or "A figure with no title"
    return Picture(tag("image", width=width, height=height, href=address), width, height, alt)
