"""A frame as text. The panels that the player shows are read as rows of characters."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from ..panels import Panel, tag
from ..renderer import Frame

BLOCKS = ("div", "table", "tbody", "tr")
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
    parts = [frame.caption, frame.quiz.alt if frame.quiz else ""]
    for lane in frame.lanes:
        for name, panel in lane.items():
            if name in ("code", "variables", "stack", "printed"):
                rows = (("> " if now else "  ") + joined(row) for row, now in rows_of(panel))
                parts.append("\n".join(map(str.rstrip, rows)).lstrip())
            else:
                parts.append(panel.text or panel.alt)
    return "\n\n".join(filter(None, parts))
