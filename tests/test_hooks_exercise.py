"""The exercise on hooks passes a solver only if it announces what it does."""

import pytest

import sudoku_lab as lab
from tests.cells import run_cell

SOLVER = """
from sudoku_lab.solvers import naive

def solve(grid, hooks):
    cell = naive.find_empty(grid)
    if cell is None:
        return hooks.solved(grid)
    row, col = cell
    for digit in range(1, 10):
        if naive.is_valid(grid, row, col, digit):
            grid[row][col] = digit
            hooks.place(cell, digit)
            if solve(grid, hooks):
                return True
            grid[row][col] = 0
            hooks.undo(cell)
    return False
"""


def marked(source):
    space = {}
    run_cell(source, space)
    return lab.mark("solver with hooks", space["solve"])


def test_a_solver_that_announces_every_step_passes():
    assert marked(SOLVER).passed
    assert lab.mark("solver with hooks", lab.SOLVERS["sets"]).passed


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("hooks.place(cell, digit)", "pass"),
        ("hooks.undo(cell)", "pass"),
        ("hooks.place(cell, digit)", "hooks.place(row, col)"),
        ("hooks.place(cell, digit)", "hooks.place(digit, cell)"),
        ("hooks.undo(cell)", "hooks.undo(digit)"),
        ("    hooks.undo(cell)", "hooks.undo(cell)"),
    ],
)
def test_a_missing_or_wrong_announcement_fails(old, new):
    report = marked(SOLVER.replace(old, new))
    assert report.verdict == "failed" and "hooks" in str(report)


def test_a_right_solver_without_hooks_fails():
    source = SOLVER.replace("hooks.solved(grid)", "True").replace(", hooks", "")
    report = marked("\n".join(line for line in source.splitlines() if "hooks" not in line))
    assert report.verdict == "failed" and "Its answers are right" in str(report)
