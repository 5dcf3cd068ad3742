"""docs/exercises.md: its examples, and its recipe for grading, run as the page prints them."""

import ast
import csv
import doctest
import inspect
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

import nbformat
import pytest

import sudoku_lab as lab
from tests.internals import practice
from tests.learners import practice as usual

PAGE = (Path(__file__).parents[1] / "docs/exercises.md").read_text(encoding="utf-8")
RECIPE = PAGE.partition("## Grading a folder of notebooks")[2]
EXAMPLES = re.findall(r"^\| `(\w+)` \|.*\| `\((.*)\)` gives `(.*)` \|$", PAGE, re.MULTILINE)

SUBSETS, QUEENS = inspect.getsource(usual.subsets), inspect.getsource(usual.queens)
LOOP = "while True:\n    pass\n"
# Each student's changes to the cells that were handed out, and the score that they should get.
STUDENTS = {
    "right": ({"subsets": SUBSETS, "queens": QUEENS}, 3),
    "blank": ({}, 0),
    "wrong": ({"subsets": SUBSETS, "queens": QUEENS.replace("+= search", "= search")}, 1),
    "loops_inside": ({"subsets": "def subsets(items):\n    while True: pass", "queens": QUEENS}, 2),
    "loops_at_the_top": ({"subsets": LOOP + SUBSETS, "queens": QUEENS}, 2),
    "edits_the_test": ({"subsets": SUBSETS, "test_queens": "assert True"}, 1),
}


def test_the_examples_run():
    test = doctest.DocTestParser().get_doctest(PAGE, {}, "exercises", None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted > 5 and not result.failed


def test_the_table_has_every_practice_problem():
    assert [name for name, _, _ in EXAMPLES] == list(practice())


@pytest.mark.parametrize(("name", "arguments", "expected"), EXAMPLES)
def test_the_tables_example_is_what_the_usual_search_gives(name, arguments, expected):
    case = ast.literal_eval(f"({arguments},)"), ast.literal_eval(expected)
    exercise = lab.Exercise(name, [case], any_order=isinstance(case[1], list))
    assert lab.mark(exercise, getattr(usual, name)).passed


def run(commands, folder):
    """Under throw-away Jupyter settings, with this Python's programs first on the path."""
    homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    env = {**os.environ, **{name: str(folder.parent / name) for name in homes}}
    env["PATH"] = sysconfig.get_path("scripts") + os.pathsep + env["PATH"]
    for name, *arguments in map(shlex.split, commands.splitlines()):
        program = shutil.which(name, path=env["PATH"])  # Windows would search our own PATH
        done = subprocess.run(
            [program, *arguments], cwd=folder, env=env, capture_output=True, text=True, timeout=600
        )
        assert done.returncode == 0, done.stderr


def hand_in(folder, student, changes):
    notebook = nbformat.read(folder / "release/week1/homework.ipynb", as_version=4)
    for cell in notebook.cells:
        cell.source = changes.get(cell.metadata.nbgrader.grade_id, cell.source)
    path = folder / "submitted" / student / "week1/homework.ipynb"
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)


@pytest.mark.slow
def test_the_recipe_grades_a_class_in_which_two_submissions_loop(tmp_path):
    [script] = re.findall(r"```python\n(.*?)```", RECIPE, re.DOTALL)
    prepare, grade = re.findall(r"```sh\n(.*?)```", RECIPE, re.DOTALL)
    folder = tmp_path / "course"
    folder.mkdir()
    (folder / "homework.py").write_text(script, encoding="utf-8")
    run(prepare, folder)
    for student, (changes, _) in STUDENTS.items():
        hand_in(folder, student, changes)
    run(grade, folder)

    with (folder / "grades.csv").open(encoding="utf-8", newline="") as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {student: score for student, (_, score) in STUDENTS.items()}

    def graded(student):
        return (folder / "autograded" / student / "week1/homework.ipynb").read_text("utf-8")

    assert "never-ends" in graded("loops_inside") and "Timeout" not in graded("loops_inside")
    assert "CellTimeoutError" in graded("loops_at_the_top")
