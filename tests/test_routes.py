"""Each route through the course uses only what its own lessons taught."""

import ast
import re
from pathlib import Path

import pytest

from tools.refresh import LESSONS, read

ROOT = Path(__file__).parents[1]
NOTEBOOKS = [read(path) for path in LESSONS]
NEEDS = [notebook.metadata.lesson.needs for notebook in NOTEBOOKS]
every_lesson = pytest.mark.parametrize("number", range(len(LESSONS)))

# A name in a lesson's code, and the lessons that teach it. Lesson 0 may show what is to come.
TAUGHT_IN = {
    "watch": {2},
    "naive": {3},
    "sets": {4},
    "mrv": {5},
    "forward_checking": {6},
    "mrv_forward_checking": {6},
    "solutions": {8},
    "Hooks": {4},
    "propagation": {18},
    "algorithm_x": {22},
    "Recorder": {22},
    "bitboard": {24},
}


def sources(number, kind):
    return [cell.source for cell in NOTEBOOKS[number].cells if cell.cell_type == kind]


def known(number):
    """A lesson, and all that it needs, however indirectly."""
    return {number}.union(*map(known, NEEDS[number]))


def routes():
    rows = re.findall(r"(?m)^\| ([\w ]+) \| (0(?:, \d+)+) \|$", "\n".join(sources(0, "markdown")))
    return {name: [int(number) for number in numbers.split(",")] for name, numbers in rows}


def test_no_route_skips_a_lesson_that_it_needs():
    assert list(routes()) == ["Interview", "One lecture", "AI course"]
    assert f"| Everything | 0 to {len(LESSONS) - 1} |" in "\n".join(sources(0, "markdown"))
    for route in *routes().values(), range(len(LESSONS)):
        for place, number in enumerate(route):
            assert set(NEEDS[number]) <= set(route[:place])


@every_lesson
def test_a_lesson_says_what_it_needs(number):
    assert LESSONS[number].name.startswith(f"{number:02}_")
    assert all(LESSONS[need].name in sources(number, "markdown")[0] for need in NEEDS[number])


@every_lesson
def test_the_prose_looks_back_only_to_lessons_that_it_needs(number):
    text = "\n".join(sources(number, "markdown"))
    lists = re.findall(r"[Ll]essons? (\d+(?:(?:, | and | or )\d+)*)", text)
    cited = {int(each) for numbers in lists for each in re.findall(r"\d+", numbers)}
    assert {each for each in cited if each < number} <= known(number)


@pytest.mark.parametrize("number", range(1, len(LESSONS)))
def test_the_code_uses_only_solvers_and_tools_that_were_taught(number):
    used = set()
    for node in ast.walk(ast.parse("\n".join(sources(number, "code")))):
        if isinstance(node, ast.Constant):
            used.add(node.value)
        elif isinstance(node, ast.Attribute):
            used.add(node.attr)
        elif isinstance(node, ast.alias):
            used.add(node.name)
    assert [name for name in used & set(TAUGHT_IN) if not TAUGHT_IN[name] & known(number)] == []


@every_lesson
def test_the_teachers_table_agrees_with_the_lesson(number):
    minutes, needs = NOTEBOOKS[number].metadata.lesson.minutes, ", ".join(map(str, NEEDS[number]))
    title = sources(number, "markdown")[0].splitlines()[0].removeprefix("# ")
    teaching = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    assert f"| {title} | {minutes} | {needs} |" in teaching and minutes <= 30


@every_lesson
def test_a_stub_can_take_a_second_line(number):
    assert not re.search(r"(?m)^\s*def .*: \.\.\.$", "\n".join(sources(number, "code")))
