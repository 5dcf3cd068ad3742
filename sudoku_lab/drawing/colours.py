"""The fills that a user may ask for. Each is see-through, so text on it reads in any theme."""

import re
from collections.abc import Mapping
from typing import Any

HUES = {
    "red": "#f0483e",
    "green": "#22b357",
    "blue": "#2f8cf5",
    "yellow": "#ffd500",
    "purple": "#a35ce8",
    "orange": "#ff8c1a",
    "teal": "#12b5b0",
    "magenta": "#f050b4",
}
GREYS = {"white": "#fff", "grey": "#808890", "gray": "#808890", "black": "#000"}
HEX = re.compile(r"#([0-9a-fA-F]{3}){1,2}")


def coloured(colours: Mapping[Any, object] | None) -> dict[Any, object]:
    """The entries that have a colour."""
    if not isinstance(colours, Mapping | None):
        raise ValueError(f"colours must be a dictionary, but got {colours!r:.40}")
    return {place: colour for place, colour in (colours or {}).items() if colour is not None}


def filled(x: float, y: float, side: float, colour: object, corner: float = 0) -> str:
    shape = f'x="{x:.1f}" y="{y:.1f}" width="{side:.1f}" height="{side:.1f}" rx="{corner:.0f}"'
    return f'<rect {shape} fill="{colour_code(colour)}" fill-opacity=".45"/>'


def colour_code(colour: object) -> str:
    """Only our own codes and hex digits reach the SVG."""
    if isinstance(colour, int):
        return list(HUES.values())[colour % len(HUES)]
    code = (HUES | GREYS).get(str(colour), str(colour))
    if not HEX.fullmatch(code):
        names = ", ".join(HUES | GREYS)
        raise ValueError(
            f"{colour!r:.40} is not a colour. Use a whole number, a code like '#ff8800', or {names}"
        )
    return code
