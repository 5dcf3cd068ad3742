"""docs/exercises.md: its examples, and its recipe for grading, run as the page prints them."""

import ast
import csv
import doctest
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

RIGHT = """def way_out(maze):
    path, seen = [], set()
    def go(row, col):
        if not (0 <= row < len(maze) and 0 <= col < len(maze[0])):
            return False
        if maze[row][col] == "#" or (row, col) in seen:
            return False
        seen.add((row, col))
        path.append((row, col))
        if (row, col) == (len(maze) - 1, len(maze[0]) - 1):
            return True
        for down, across in (1, 0), (0, 1), (-1, 0), (0, -1):
            if go(row + down, col + across):
                return True
        path.pop()
        return False
    go(0, 0)
    return path"""
HARD_CODED = """def way_out(maze):
    if len(maze) == 3:
        return [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]
    return [(0, 0), (0, 1) if maze[0] == ".." else (1, 0), (1, 1)]"""
# Each student's changes to the cells that were handed out, and the score that they should get.
STUDENTS = {
    "right": ({"answer": RIGHT}, 5),
    "right_first": ({"answer": RIGHT.replace("(1, 0), (0, 1)", "(0, 1), (1, 0)")}, 5),
    "hard_coded": ({"answer": HARD_CODED}, 1),
    "never_turns_back": ({"answer": RIGHT.replace(", (-1, 0), (0, -1)", "")}, 3),
    "forgetful": ({"answer": RIGHT.replace("        path.pop()\n", "")}, 1),
    "runaway": ({"answer": "def way_out(maze):\n    while True: pass"}, 0),
    "loops_at_the_top": ({"answer": RIGHT + "\nwhile True:\n    pass"}, 5),
    "blank": ({}, 0),
    "edits_the_tests": ({"examples": "assert True", "hidden": "4"}, 0),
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
def test_the_recipe_grades_a_class(tmp_path):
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

    def feedback(student):
        return (folder / "feedback" / student / "week1/homework.html").read_text("utf-8")

    assert "winding" not in (folder / "release/week1/homework.ipynb").read_text("utf-8")
    assert "Line 9: path.append((row, col))" in feedback("forgetful")
    assert "kept going round at line 2" in feedback("runaway")
    assert "CellTimeoutError" in feedback("loops_at_the_top")
