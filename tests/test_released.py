"""Notebooks that learners saved from released versions still run, and their solutions still pass.

The stored cells leave out the exercises that are no longer in the course. For 0.2.0, they are
only the exercises and the cells that those need.
"""

import json

import nbformat
import pytest
from nbclient import NotebookClient

from tools.refresh import RELEASED, ROOT

LESSONS = {
    f"{path.stem}-{name}": cells
    for path in RELEASED
    for name, cells in json.loads(path.read_bytes()).items()
}


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_a_released_lesson_runs_as_handed_out_and_as_solved(name):
    cells = LESSONS[name]
    sources = [cell["code"] for cell in cells]
    solved = [cell for cell in cells if "solution" in cell]
    for cell in solved:
        marking = cell["code"][cell["code"].index("lab.mark(") :]
        sources.append(f"{cell['solution']}\nprint({marking}.verdict)")
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, timeout=None, coalesce_streams=True).execute(cwd=ROOT / "notebooks")
    verdicts = [cell.outputs[-1].text for cell in notebook.cells[len(cells) :]]
    assert verdicts == ["passed\n"] * len(solved)
