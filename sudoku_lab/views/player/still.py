"""A frame as one plain SVG picture: for slides, or for a notebook that is read with no kernel."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from ...drawing.svg import STYLE, Picture, escape, lines, rect
from ..panels import Panel, tag
from ..renderer import Frame, Renderer
from .page import lane_width
from .text import Row, joined, rows_of

WIDTH, GAP, ROW, STRIP = 860, 14, 18, 30
SMALL_LETTER, LETTER = 7.3, 8.5  # their widths, at most
GLYPHS = re.compile(r'<text x="([^"]* [^"]*)" y="([^"]*)"([^>]*)>([^<]*)</text>')
CARDS = {"code": 8, "variables": 5, "stack": 4}  # their shares of the width


def written(rows: Iterable[Row], width: float, font: str) -> Picture:
    body, y, most = "", 0, int(width / (SMALL_LETTER if "small" in font else LETTER))
    for letters, is_current in rows:
        for line in re.finditer(f".{{1,{most}}}( +|$)|.{{{most}}}", joined(letters)):
            runs = groupby(letters[line.start() : line.end()], itemgetter(1))
            spans = (tag("tspan", escape(joined(run)), style) for style, run in runs)
            body += rect(0, y, width, ROW, "glow") if is_current else ""
            body += tag("text", "".join(spans), font, x=0, y=y + 13)
            y += ROW
    return Picture(body, width, y, "")


def arranged(parts: Iterable[Picture], across: bool = False) -> Picture:
    """Side by side, or else one under another."""
    body, width, height = "", 0.0, 0.0
    for part in parts:
        if part.height:
            x, y = (width and width + GAP, 0.0) if across else (0.0, height and height + GAP / 2)
            body += tag("g", part.body, transform=f"translate({x:g} {y:g})")
            width, height = max(width, x + part.width), max(height, y + part.height)
    return Picture(body, width, height, "")


def still(renderer: Renderer, frame: Frame, note: str = "") -> Picture:
    caption = f"{frame.caption} {note}".strip()
    heading = [caption, frame.quiz.alt] if frame.quiz else [caption]
    rows = [Row([(letter, "soft") for letter in words]) for words in heading]
    abreast = min(len(frame.lanes), int((WIDTH + GAP) // (lane_width(frame) + GAP)))
    room = (WIDTH + GAP) / abreast - GAP
    lanes = [lane_picture(renderer, frame, number, room) for number in range(len(frame.lanes))]
    tiers = (arranged(lanes[n : n + abreast], across=True) for n in range(0, len(lanes), abreast))
    whole = arranged([written(rows, WIDTH, ""), *tiers])
    return whole._replace(alt=f"{caption} {frame.alt}")


def lane_picture(renderer: Renderer, frame: Frame, number: int, room: float) -> Picture:
    panels = frame.lanes[number]

    def drawing(name: str, width: float) -> Picture:
        panel = panels.get(name, Panel(""))
        font = {"status": "", "sentence": "", "tree": "small soft"}.get(name, "small mono")
        words = written(rows_of(panel), width, font)
        return arranged(filter(None, [panel.picture, words]))

    def cards(width: float) -> Picture:
        shares = {name: share for name, share in CARDS.items() if name in panels}
        if width < 200 * len(shares):
            return arranged(drawing(name, width) for name in shares)
        widths = ((width + GAP) * share / sum(shares.values()) - GAP for share in shares.values())
        return arranged(map(drawing, shares, widths), across=True)

    parts = [drawing("status", room)]
    if "cursor" in panels:
        profile, x = renderer.profiles[number], room * (frame.step + 0.5) / (renderer.last + 1)
        scale = f"scale({room / profile.width:g} {STRIP / profile.height:g})"
        body = tag("g", profile.body, transform=scale)
        body += rect(x, 0, room - x, STRIP, "paper") if frame.quiz else ""
        parts.append(Picture(body + lines([[(x, 0), (x, STRIP)]], "thick"), room, STRIP, ""))
    board = drawing("board", panels.get("board", Panel("")).width + GAP)
    is_beside = board.height > 0 and room - board.width > 160
    side = room - board.width - GAP if is_beside else room
    tree_is_below = renderer.racing or "tree" not in panels
    second = cards(side) if tree_is_below else drawing("tree", side)
    parts.append(arranged([board, arranged([drawing("sentence", side), second])], is_beside))
    parts.append(drawing("tree", room) if tree_is_below else cards(room))
    return arranged([*parts, drawing("printed", room)])


def svg_file(picture: Picture) -> str:
    """Few programs but browsers know CSS variables, #rrggbbaa, or a list of places for letters."""
    style = re.sub(r"var\(--jp-[\w-]+,(#\w+)\)", r"\1", STYLE)
    colours = dict(reversed(re.findall(r"(--[\w-]+):(#\w+)", style)))  # the light ones come first
    style = re.sub(r"[^}]*\{--[^}]*\}", "", style)
    style = re.sub(r"var\((--[\w-]+)\)", lambda found: colours[found[1]], style)
    style = re.sub(r"(fill|stroke):(#\w{6}|#\w{3})(\w\w?)\b(?<!#\w{6})", with_opacity, style)
    body = rect(0, 0, picture.width, picture.height, "paper") + GLYPHS.sub(singly, picture.body)
    return picture._replace(body=f'<style>{style}</style><g xml:space="preserve">{body}</g>').svg()


def with_opacity(found: re.Match[str]) -> str:
    paint, colour, alpha = found.groups()
    return f"{paint}:{colour};{paint}-opacity:{int(alpha, 16) / (16 ** len(alpha) - 1):.2f}"


def singly(found: re.Match[str]) -> str:
    xs, ys, rest, letters = found.groups()
    spots = zip(xs.split(), ys.split(), letters)
    return "".join(f'<text x="{x}" y="{y}"{rest}>{letter}</text>' for x, y, letter in spots)
