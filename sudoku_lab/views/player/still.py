"""A frame as one picture, for a notebook that is read with no kernel.

It is the player's own HTML and CSS inside an SVG. An image cannot grow to fit its text, so the
height is worked out here, with a little to spare.
"""

import re

from ...drawing.svg import Picture, escape
from ..panels import Panel, tag
from ..renderer import Frame, Renderer
from .page import assets, lane_width, lanes, player, zoom

WIDTH, GAP = 860, 14
CARD_WIDTHS = {"code": 338, "variables": 176, "stack": 156}  # the least, as in panels.css
SIDE_WIDTHS = {False: 270, True: 149}  # of what is beside a board, alone and in a race
FIXED = ".sl-player .sl-inside{--px:1px}.sl-player .sl-scroll .sl{min-width:0}"


def still(renderer: Renderer, frame: Frame) -> Picture:
    note = f"Step {frame.step:,} {frame.where}. Run this cell for the controls."
    html = player(tag("div", escape(note), "sl-caption") + lanes(renderer, frame, filled=True))
    css = re.sub(r"/\*.*?\*/", "", assets("panels.css")) + FIXED
    html = tag("div", tag("style", css) + html, xmlns="http://www.w3.org/1999/xhtml")

    spare = 20 if len(frame.lanes) > 2 else 0  # their names and counts take a line each
    abreast = min(len(frame.lanes), int((WIDTH + GAP) // (lane_width(frame) + GAP)))
    room = (WIDTH + GAP) / abreast - GAP
    tallest = spare + max(
        lane_height(panels, room, renderer.racing, zoom(frame)) for panels in frame.lanes
    )
    height = round(24 + len(frame.lanes[::abreast]) * (tallest + GAP))
    body = f'<foreignObject width="{WIDTH}" height="{height}">{html}</foreignObject>'
    return Picture(body, WIDTH, height, f"{note} {frame.alt}")


def lane_height(panels: dict[str, Panel], room: float, racing: bool, scale: float) -> float:
    board = panels.get("board", Panel(""))
    beside = room - scale * board.width - GAP
    if beside >= SIDE_WIDTHS[racing]:
        height = max(scale * board.height, side_height(panels, beside))
    else:
        height = scale * board.height + side_height(panels, room)
    if "cursor" in panels:
        height += 34
    for name in panels.keys() & {"status", "printed", "tree"}:
        height += panels[name].height + GAP / 2
    return height


def side_height(panels: dict[str, Panel], room: float) -> float:
    """The sentence, and under it the cards, which wrap as words do."""
    lines = 1 + len(panels["sentence"].alt) * 8 // (room - 40)
    rows, used = [max(2, lines) * 20 + 20], room
    for name, width in CARD_WIDTHS.items():
        if name in panels:
            if used + width > room:
                rows.append(0)
                used = 0
            rows[-1] = max(rows[-1], panels[name].height)
            used += width + GAP
    return sum(rows)
