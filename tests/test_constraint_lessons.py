"""The constraint lessons' own code agrees with brute force, and their exercises need pruning."""

import re
from copy import deepcopy
from itertools import combinations, product
from random import Random

import pytest

import sudoku_lab as lab
from tests.cells import run_cell
from tools.refresh import LESSONS, read


def cells_of(number):
    return read(next(path for path in LESSONS if path.name.startswith(f"{number}_"))).cells


def definitions(number, names="differ|forward_check|mrv|solve|revise|ac3"):
    """Run a lesson's imports, and its cells that define these functions."""
    first, *rest = [cell.source for cell in cells_of(number) if cell.cell_type == "code"]
    space = {}
    for source in [first, *(source for source in rest if re.search(rf"def ({names})\(", source))]:
        run_cell(source, space)
    return space


def random_problem(seed):
    """Five variables, with a table of allowed pairs for each constraint, and every solution."""
    chance, names = Random(seed), "ABCDE"
    pairs = chance.sample(list(combinations(names, 2)), 6)
    table = {pair: chance.sample(list(product(range(3), repeat=2)), 5) for pair in pairs}
    neighbours = {a: [b for b in names if (a, b) in table or (b, a) in table] for a in names}

    def allowed(a, x, b, y):
        return (x, y) in table[a, b] if (a, b) in table else (y, x) in table[b, a]

    every = [dict(zip(names, values)) for values in product(range(3), repeat=5)]
    solutions = [each for each in every if all((each[a], each[b]) in table[a, b] for a, b in pairs)]
    return neighbours, {name: [0, 1, 2] for name in names}, allowed, solutions


PROBLEMS = [random_problem(seed) for seed in range(60)]


@pytest.mark.parametrize("number", [19, 21])
def test_the_solver_takes_any_binary_constraint(number):
    solve = definitions(number)["solve"]
    assert {bool(solutions) for *_, solutions in PROBLEMS} == {True, False}
    for *problem, solutions in PROBLEMS:
        assert solve(*problem)[0] in (solutions or [None])


def test_ac3_leaves_every_value_supported_and_loses_no_solution():
    ac3 = definitions(20)["ac3"]
    for neighbours, domains, allowed, solutions in deepcopy(PROBLEMS):
        if not ac3(neighbours, domains, allowed):
            assert not solutions
            continue
        assert all(each[name] in domains[name] for each in solutions for name in each)
        for a, others in neighbours.items():
            for b, x in product(others, domains[a]):
                assert any(allowed(a, x, b, y) for y in domains[b])


def test_ac3_misses_that_a_triangle_needs_three_colours():
    space, domains = definitions(20), {name: [1, 2] for name in "ABC"}
    assert space["ac3"]({"A": "BC", "B": "AC", "C": "AB"}, domains, space["differ"])
    assert domains == {name: [1, 2] for name in "ABC"}


@pytest.mark.parametrize(
    ("number", "name", "needs", "wrong"),
    [
        (19, "no_overlap", "differ|forward_check|mrv|solve", "return start_a != start_b"),
        (21, "repair", "differ", "return answer"),
    ],
)
def test_an_unmarked_task_passes_its_solution_and_fails_a_wrong_one(
    number, name, needs, wrong, capsys
):
    space = definitions(number, needs)
    sources = [cell.source for cell in cells_of(number)]
    stub, folded = [source for source in sources if f"def {name}(" in source]
    for source in sources[: sources.index(stub)]:
        if source.startswith("answer = "):  # the colouring to repair, without its picture
            run_cell(source.rpartition("\n")[0], space)
        elif source.startswith("def count_clashes"):
            run_cell(source, space)
    body = re.search(r"```python\ndef .*?\n +(.*?)```", folded, re.DOTALL)[1]
    exec(stub.replace("...", body), space)
    assert "checks pass" in capsys.readouterr().out
    with pytest.raises(AssertionError):
        exec(stub.replace("...", wrong), space)


def counts_without_pruning(neighbours, colours):
    def search(values):
        if len(values) < len(neighbours):
            return sum(search([*values, colour]) for colour in colours)
        chosen = dict(zip(neighbours, values))
        return all(chosen[a] != chosen[b] for a in neighbours for b in neighbours[a])

    return int(search([]))


def tries_every_channel(towers, count):
    near = [(a, b) for a, b in combinations(towers, 2) if abs(towers[a] - towers[b]) <= 4]
    for values in product(range(1, count + 1), repeat=len(towers)):
        chosen = dict(zip(towers, values))
        if all(chosen[a] != chosen[b] for a, b in near):
            return chosen


def tries_every_timetable(students, slots):
    courses = sorted({course for taken in students.values() for course in taken})
    pairs = [pair for taken in students.values() for pair in combinations(taken, 2)]
    for values in product(range(1, slots + 1), repeat=len(courses)):
        chosen = dict(zip(courses, values))
        if all(chosen[a] != chosen[b] for a, b in pairs):
            return chosen


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("count_colourings", counts_without_pruning),
        ("tower_channels", tries_every_channel),
        ("timetable", tries_every_timetable),
    ],
)
def test_brute_force_does_not_finish_the_case_of_twenty(name, function):
    report = lab.mark(name, function)
    assert not report.passed and "'T'" in str(report)


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (lambda towers, count: None, "There is an answer, such as {'A': 1}"),
        (lambda towers, count: [1], "a dictionary with the keys ['A']"),
        (lambda towers, count: dict.fromkeys(towers, 0), "A needs a number from 1 to 1"),
        (lambda towers, count: dict.fromkeys(towers, 1), "A and B must differ"),
    ],
)
def test_a_wrong_colouring_is_told_why(function, reason):
    assert reason in str(lab.mark("tower_channels", function))
