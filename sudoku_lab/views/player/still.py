"""A frame without the player: as one plain SVG picture, or as text.

Both are made from the panels that the player shows, whose HTML is read as rows of characters.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from ...drawing.svg import STYLE, Picture, escape, lines, rect
from ..panels import Panel, tag
from ..renderer import Frame, Renderer

WIDTH, GAP, ROW, STRIP = 860, 14, 18, 30
SMALL_LETTER, LETTER = 7.3, 8.5  # their widths, at most
BLOCKS = ("div", "table", "tbody", "tr")
CARDS = {"code": 8, "variables": 5, "stack": 4}  # their shares of the width
OPTIONS = {"u": "[{}]", "s": "x{}"}  # in the stack: the one in play, and one that failed
STYLES = {  # from a class or a tag in the HTML, to classes in a picture
    "sl-keyword": "bold",
    "sl-constant": "blue",
    "sl-string": "red",
    "sl-comment": "green",
    "sl-changed": "bold",
    "sl-title": "soft bold",
    "b": "bold",
    "i": "soft",
    "s": "red",
    "u": "blue bold",
}
Letters = list[tuple[str, str]]  # characters, each with its style


class Row(NamedTuple):
    letters: Letters
    is_current: bool = False


def rows_of(panel: Panel) -> Iterator[Row]:
    """Its text, less any that is inside a picture."""
    for block in fromstring(tag("div", panel.html)).iter():
        if block.tag in BLOCKS and (letters := letters_of(block, "")):
            for line in re.finditer(".+", joined(letters)):
                yield Row(letters[line.start() : line.end()], "aria-current" in block.attrib)


def joined(letters: Iterable[tuple[str, str]]) -> str:
    return "".join(letter for letter, _ in letters)


def letters_of(element: Element, style: str) -> Letters:
    style = STYLES.get(element.get("class", ""), STYLES.get(element.tag, style))
    words = OPTIONS.get(element.tag, "{}").format(element.text or "")
    letters = [(letter, style) for letter in (words.rjust(2) if element.tag == "td" else words)]
    for child in element:
        if child.tag not in BLOCKS and not child.tag.endswith("svg"):
            if letters and element.tag in BLOCKS:  # the player sets these apart
                letters += [(" ", "")] * (1 + int(child.get("data-indent", 0)))
            letters += letters_of(child, style) + [(letter, style) for letter in child.tail or ""]
    return letters


def as_text(frame: Frame) -> str:
    parts = [frame.caption]
    for panel in filter(None, [*(p for lane in frame.lanes for p in lane.values()), frame.quiz]):
        rows = [f"{'>' if now else ' '} {joined(row)}".rstrip() for row, now in rows_of(panel)]
        is_card = len(rows) > 1 and not panel.picture
        parts.append(panel.text or ("\n".join(rows).strip() if is_card else panel.alt))
    return "\n\n".join(filter(None, parts))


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
    room = (WIDTH + GAP) / len(frame.lanes) - GAP
    lanes = (lane_picture(renderer, frame, number, room) for number in range(len(frame.lanes)))
    whole = arranged([written(rows, WIDTH, ""), arranged(lanes, across=True)])
    return whole._replace(alt=f"{caption} {frame.alt}")


def lane_picture(renderer: Renderer, frame: Frame, number: int, room: float) -> Picture:
    panels = frame.lanes[number]

    def drawing(name: str, width: float) -> Picture:
        panel = panels.get(name, Panel(""))
        font = {"status": "", "sentence": "", "tree": "small soft"}.get(name, "small mono")
        words = written(rows_of(panel), width, font)
        return arranged(filter(None, [panel.picture, words]))

    def cards(width: float) -> Picture:
        names = [name for name in CARDS if name in panels]
        share = (width + GAP) / sum(map(CARDS.__getitem__, names), 1e-9)
        is_wide = width > 200 * len(names)
        return arranged(
            [drawing(name, share * CARDS[name] - GAP if is_wide else width) for name in names],
            across=is_wide,
        )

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
    body = re.sub(
        r'<text x="([^"]* [^"]*)" y="([^"]*)"([^>]*)>([^<]*)</text>', singly, picture.body
    )
    paper = rect(0, 0, picture.width, picture.height, "paper")
    return picture._replace(
        body=f'<style>{style}</style>{paper}<g xml:space="preserve">{body}</g>'
    ).svg()


def with_opacity(found: re.Match[str]) -> str:
    paint, colour, alpha = found.groups()
    return f"{paint}:{colour};{paint}-opacity:{int(alpha, 16) / (16 ** len(alpha) - 1):.2f}"


def singly(found: re.Match[str]) -> str:
    xs, ys, rest, letters = found.groups()
    spots = zip(xs.split(), ys.split(), letters)
    return "".join(f'<text x="{x}" y="{y}"{rest}>{letter}</text>' for x, y, letter in spots)
