"""Run lessons and store their outputs: `tools.refresh [notebook ...]`."""

import json
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from sudoku_lab.course.catalogue import STUBS, fingerprint
from sudoku_lab.launch.saving import drop_widgets

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))
LESSONS = [path for path in NOTEBOOKS if path.name[0].isdigit()]
RELEASED = sorted(ROOT.glob("tests/lessons_*.json"))  # learners still have these


def read(path: Path) -> Any:
    return nbformat.read(path, as_version=4)


def store_stubs() -> None:
    """Fingerprint each exercise as it is handed out, so that `mark` knows an untouched one."""
    cells = [cell for path in LESSONS for cell in read(path).cells if cell.cell_type == "code"]
    released = [old for path in RELEASED for old in json.loads(path.read_bytes()).values()]
    sources = [cell.source for cell in cells] + [cell["code"] for old in released for cell in old]
    prints = sorted({fingerprint(source) for source in sources if "lab.mark(" in source})
    STUBS.write_text(json.dumps(prints) + "\n", encoding="utf-8")


def executed(path: Path, *kernel_options: str) -> Any:
    notebook = read(path)
    client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
    client.extra_arguments = list(kernel_options)
    client.execute(cwd=path.parent)
    drop_widgets(notebook)
    return notebook


def refresh(path: Path) -> None:
    notebook = executed(path)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output.metadata["image/png"] = {"alt": cell.metadata.alt}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    store_stubs()
    for lesson in map(Path, sys.argv[1:]) if sys.argv[1:] else NOTEBOOKS:
        print(lesson.name, flush=True)
        refresh(lesson)
