"""A lesson as a page to read: it is run, and its steppers are given frames that need no kernel."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import nbformat
from nbformat.v4 import new_markdown_cell, new_output

from sudoku_lab.drawing.svg import escape

from ..refresh import executed
from . import orders, steppers
from .steppers import FRAMES

INTRODUCTION = (
    "On this page the code has been run for you. "
    "To change the code or do the exercises, <a>run this lesson in your browser</a>."
)
EXERCISE = "<a>Do this exercise in your browser</a>, where it is checked."
PLAYGROUND = "The playground needs Python. <a>Open it in your browser</a>."
PREDICT = (
    "This page cannot take your clicks or check your steps. "
    "<a>Play this round in your browser</a>, or say each step to yourself, and press ▶ to see it."
)
ORDER = "<a>Do this in your browser</a>"
PART = (
    "This page holds steps {first:,} to {last:,} of {all:,}. "
    "For the whole search, <a>run this lesson in your browser</a>."
)


def write_page(lesson: Path, folder: Path, frames_folder: Path) -> None:
    notebook = executed(lesson, f"--ext={steppers.__name__}")
    cells, sources = [], [cell.source for cell in notebook.cells]
    for number, cell in enumerate(notebook.cells):
        address = f"../{address_to_run(lesson, landmark(sources[: number + 1]))}"
        if cell.cell_type == "code":
            cells += [new_markdown_cell(note(words, address)) for words in notes_for(cell)]
            prepare(cell, frames_folder / f"{lesson.stem}-{number}")
        elif orders.TAG in cell.metadata.get("tags", ()):
            cell.source += f"\n\n{note(ORDER, address)}"
        else:
            link = ORDER.replace("<a>", f'<a class="run-here" href="{address}">')
            cell.source = orders.with_links(cell.source, link)
        if cell.cell_type == "markdown":  # JupyterLab keeps a heading's capitals in its anchor
            cell.source = re.sub(r"\.ipynb#[\w-]+", lambda anchor: anchor[0].lower(), cell.source)
        cells.append(cell)
    title, _, rest = cells[0].source.partition("\n")
    cells[0].source = f"{title}\n\n{note(INTRODUCTION, f'../{address_to_run(lesson)}')}\n{rest}"
    notebook.cells = cells
    nbformat.write(notebook, folder / lesson.name)


def landmark(sources: list[str]) -> str:
    """The start of a line that the last cell has and the others lack, by which run.js finds it.

    A cell's number or id would mislead in a learner's copy of an earlier edition. A learner
    rewrites an exercise, but leaves the line that marks it.
    """
    *above, source = sources
    starts = [line[:60] for line in source.splitlines() if line.strip()]
    starts.sort(key=lambda start: "lab.mark(" not in start)
    earlier = "\n".join(["", *above])
    return next((start for start in [*starts, source] if f"\n{start}" not in earlier), source)


def address_to_run(lesson: Path, at: str = "") -> str:
    """In a workspace of its own, no other lesson opens with it and starts a Python too."""
    query = {"workspace": lesson.stem, "path": lesson.name} | ({"at": at} if at else {})
    return escape(f"run/lab/index.html?{urlencode(query)}")


def note(words: str, address: str) -> str:
    link = f'<a href="{address}">'
    return f'<p class="run-it">{words.replace("<a>", link)}</p>'


def needs_python(cell: Any) -> str | None:
    if "lab.mark(" in cell.source:
        return EXERCISE
    return PLAYGROUND if "lab.playground(" in cell.source else None


def notes_for(cell: Any) -> Iterator[str]:
    """What the page cannot do for this cell, each with a link to where it can be done."""
    if words := needs_python(cell):
        yield words
        return
    for output in cell.outputs:
        if frames := output.get("data", {}).get(FRAMES):
            first, last = frames["held"]
            if (first, last) != (0, frames["last"]):
                yield PART.format(first=first, last=last, all=frames["last"])
            if frames["predict"]:
                yield PREDICT


def prepare(cell: Any, frames_folder: Path) -> None:
    """Give a code cell the outputs and the metadata that MyST-NB should see."""
    if needs_python(cell):
        cell.outputs = []
    for place, output in enumerate(cell.outputs):
        if frames := output.get("data", {}).get(FRAMES):
            html = embedded(frames, frames_folder.with_name(f"{frames_folder.name}-{place}"), "../")
            cell.outputs[place] = new_output("display_data", {"text/html": html})
    if "alt" in cell.metadata:
        cell.metadata.mystnb = {"image": {"alt": cell.metadata.alt}}
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        cell.metadata.tags = ["hide-input"]


def embedded(frames: dict[str, Any], folder: Path, root: str) -> str:
    """The player with its opening frame. The other frames go in files, for embedded.js to fetch."""
    folder.mkdir(parents=True)
    blocks = []
    for first, data in frames["blocks"]:
        (folder / f"{first}.bin").write_bytes(b64decode(data))
        url = f"{root}{folder.parent.name}/{folder.name}/{first}.bin"
        blocks.append({"first": first, "url": url})
    data = json.dumps({"opening": frames["opening"], "blocks": blocks}, separators=(",", ":"))
    return f'<div data-frames="{escape(data)}">{frames["html"]}</div>'
