"""The small pieces of HTML that every frame is made of."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..drawing.svg import Picture, escape
from .wording import counted

MOST_CALLS = 13  # rows in the stack
SETBACKS = ("Undo", "Dead end", "Clash", "Overwrite", "Raise", "Stopped", "Crash")
SUCCESSES = ("Solved", "Answer")


class Panel(NamedTuple):
    """One part of a frame."""

    html: str
    alt: str = ""
    width: float = 0  # of a picture. Text takes whatever width there is.
    picture: Picture | None = None
    text: str = ""  # to print in place of the picture


def tag(name: str, html: str = "", style: str = "", /, **attributes: object) -> str:
    """An element around some HTML. An attribute that is None is left out."""
    opening = f'{name} class="{style}"' if style else name
    for key, value in attributes.items():
        if value is not None:
            opening += f' {key.replace("_", "-")}="{escape(value)}"'
    return f"<{opening}/>" if name == "input" else f"<{opening}>{html}</{name}>"


def current(is_current: bool) -> str | None:
    """A value for `aria-current`, which also makes the row stand out."""
    return "true" if is_current else None


def picture_panel(picture: Picture, legend: str = "", zoom: float = 1) -> Panel:
    """It is enlarged by `zoom`, as far as the window lets it."""
    style = f"--width:{picture.width:g}" + (f";--zoom:{zoom}" if zoom > 1 else "")
    html = tag("div", picture.svg(), "sl-scroll", style=style)
    if legend:
        html = tag("div", html + tag("div", escape(legend), "sl-legend"))
    body = f'<g transform="scale({zoom})">{picture.body}</g>'
    enlarged = Picture(body, picture.width * zoom, picture.height * zoom, picture.alt)
    return Panel(html, picture.alt, width=picture.width, picture=enlarged)


def card(title: str, rows: Sequence[str], alt: str) -> Panel:
    """A heading over some rows of text."""
    html = tag("div", escape(title), "sl-title") + tag("div", "".join(rows), "sl-rows")
    return Panel(tag("div", html, role="group", aria_label=title), alt)


def faint(words: str) -> str:
    return tag("div", escape(words), "sl-faint")


def sentence_panel(phase: str, sentence: str) -> Panel:
    tone = "sl-onward"
    if phase in SETBACKS:
        tone = "sl-setback"
    elif phase in SUCCESSES:
        tone = "sl-success"
    html = tag("div", f"{tag('b', phase)} {escape(sentence)}", f"sl-sentence {tone}")
    return Panel(html, f"{phase}: {sentence}")


class StackRow(NamedTuple):
    html: str
    alt: str
    step: int | None  # where a click on it leads


@lru_cache(maxsize=256)
def call_row(row: StackRow, is_last: bool) -> str:
    return tag("div", row.html, "sl-call", data_go=row.step, aria_current=current(is_last))


def stack_panel(rows: Sequence[StackRow], calls: int) -> Panel:
    """The last `rows` of a stack of this many calls, the oldest first."""
    shown = []
    if calls > len(rows):
        shown.append(faint(f"… {counted(calls - len(rows), 'earlier call')}"))
    if not calls:
        shown.append(faint("No call is running."))
    shown += [call_row(row, number == len(rows)) for number, row in enumerate(rows, 1)]
    alt = "; ".join([f"Call stack, {counted(calls, 'call')}", *(row.alt for row in rows)])
    return card("Call stack", shown, alt)
