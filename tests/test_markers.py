"""The markers of the exercises that are not solvers: wrong answers fail, and right ones pass."""

import math
import subprocess
import sys
from fractions import Fraction
from itertools import permutations
from statistics import mean

import numpy as np
import pytest

import sudoku_lab as lab
from sudoku_lab import rules
from sudoku_lab.solvers import naive
from tests.internals import SOLVER_EXERCISES, lesson_exercise, module_of, practice

exercises = module_of("lesson_exercise")
RECIPES = exercises.RECIPES


def successes(costs, cutoff):
    return [cost for cost in costs if cost <= cutoff]


def chance(costs, cutoff):
    return len(successes(costs, cutoff)) / len(costs)


def by_means(costs, cutoff):
    return mean(min(cost, cutoff) for cost in costs) / chance(costs, cutoff)


def by_failures(costs, cutoff):
    return mean(successes(costs, cutoff)) + cutoff * (1 / chance(costs, cutoff) - 1)


def by_series(costs, cutoff):
    p, last = chance(costs, cutoff), mean(successes(costs, cutoff))
    return sum((1 - p) ** n * p * (n * cutoff + last) for n in range(300))


def by_fractions(costs, cutoff):
    return Fraction(sum(min(cost, cutoff) for cost in costs), len(successes(costs, cutoff)))


def by_numpy(costs, cutoff):
    return np.minimum(costs, cutoff).mean() / (np.array(costs) <= cutoff).mean()


def rounded(costs, cutoff):
    return round(by_means(costs, cutoff), 2)


def share_by_sorting(costs, budget):
    costs.sort()
    return next((n for n, cost in enumerate(costs) if cost > budget), len(costs)) / len(costs)


def count_in_reading_order(grid, limit):
    """It leaves digits on the grid when it reaches the limit. The lesson does not forbid that."""
    cell = naive.find_empty(grid)
    if cell is None:
        return 1
    (row, col), total = cell, 0
    for digit in range(9, 0, -1):
        if naive.is_valid(grid, row, col, digit):
            grid[row][col] = digit
            total += count_in_reading_order(grid, limit - total)
            if total >= limit:
                return limit
            grid[row][col] = 0
    return total


def suspects_by_naive(board):
    clues = [cell for cell in rules.cells(board.size) if cell not in board.empty_cells()]
    return (list(cell) for cell in clues if lab.solve(board.with_digit(cell, 0), "naive"))


def wipes_out_by_placing(grid, row, col, digit):
    grid[row][col] = digit
    empty = [(r, c) for r, c in rules.peers((row, col)) if not grid[r][c]]
    wiped = not all(rules.candidates(grid, cell) for cell in empty)
    grid[row][col] = 0
    return wiped


def prune_in_the_order_of_the_marks(marks, cell, digit):
    pruned = [other for other in marks if other in rules.peers(cell, 4) and digit in marks[other]]
    for other in pruned:
        marks[other] = marks[other] - {digit}
    return tuple(pruned)


def once_by_popping(masks):
    seen = []
    while masks:
        seen.append(masks.pop())
    return sum(1 << n for n in range(9) if sum(mask >> n & 1 for mask in seen) == 1)


def is_clean(line):
    return len(set(line) - {0}) == 9 - list(line).count(0)


RIGHT = [
    *(
        ("restart_cost", formula)
        for formula in (by_means, by_failures, by_series, by_fractions, by_numpy, rounded)
    ),
    ("share_within", share_by_sorting),
    ("share_within", lambda costs, budget: 1 - sum(c > budget for c in costs) / len(costs)),
    ("share_within", lambda costs, budget: round(chance(costs, budget), 2)),
    ("probe_estimate", lambda widths: np.cumprod(widths).sum()),
    ("count_solutions", count_in_reading_order),
    ("is_proper", lambda board: count_in_reading_order(board.rows(), 1000) == 1),
    ("suspects", suspects_by_naive),
    ("wipes_out", wipes_out_by_placing),
    ("prune", prune_in_the_order_of_the_marks),
    ("exactly_once", once_by_popping),
    ("find_empty", lambda grid: next(map(list, rules.empty_cells(grid)), None)),
    ("candidate_set", lambda grid, *cell: frozenset(rules.candidates(grid, cell))),
    ("rows_are_clean", lambda grid: all(map(is_clean, grid))),
]

WRONG = [
    ("count_candidates", lambda grid, *cell: 10 - len({grid[r][c] for r, c in rules.peers(cell)})),
    ("find_empty", lambda grid: (0, grid[0].index(0)) if 0 in grid[0] else None),
    ("find_empty", lambda grid: min(rules.empty_cells(grid), key=lambda c: c[::-1], default=None)),
    ("rows_are_clean", lambda grid: is_clean(grid[0])),
    ("rows_are_clean", lambda grid: all(map(is_clean, grid[:8]))),
    ("rows_are_clean", lambda grid: all(map(is_clean, zip(*grid)))),
    ("rows_are_clean", lambda grid: not rules.clashes(grid)),
    ("rows_are_clean", lambda grid: all(r.count(d) < 2 for r in grid for d in range(1, 9))),
    ("is_exact_cover", lambda rows, chosen: sum(sum(rows[name]) for name in chosen) == 10),
    ("is_exact_cover", lambda rows, chosen: sum(len(rows[name]) for name in chosen) == 4),
    ("is_proper", lambda board: len(lab.solutions(board, limit=2)) < 2),
    ("count_solutions", lambda grid, limit: len(lab.solutions(grid, limit=50))),
    ("probe_estimate", lambda widths: math.prod(widths) + sum(widths[:-1])),
    ("restart_cost", lambda costs, cutoff: round(by_means(costs, cutoff))),
    ("restart_cost", lambda costs, cutoff: cutoff / chance(costs, cutoff)),
]


@pytest.mark.parametrize(("name", "function"), RIGHT)
def test_a_right_answer_passes_however_it_is_written(name, function):
    report = lab.mark(name, function)
    assert report.passed, report


@pytest.mark.parametrize(("name", "function"), WRONG)
def test_an_answer_that_is_right_only_in_part_fails(name, function):
    assert lab.mark(name, function).verdict == "failed"


def test_some_right_formula_really_does_round_differently():
    cases = lesson_exercise("restart_cost").cases
    assert any(by_means(*case.arguments) != case.expected for case in cases)


def test_box_index_is_tried_on_every_cell():
    report = lab.mark("box_index", lambda row, col: row // 3 * 3 + col // 3)
    assert str(report) == "✓ Right on all 81 cases."


@pytest.mark.parametrize("name", RECIPES)
def test_a_failure_can_be_shown(name):
    exercise = lesson_exercise(name)
    for case in exercise.cases[0], *exercise.cases[-1:], *exercise.larger:
        is_about_a_board = exercise.label(case.arguments[0]) in ("grid", "board", "marks")
        assert (exercise.picture(case) is not None) == is_about_a_board
    assert lab.mark(name, lambda *arguments: -1).verdict == "failed"


def test_the_cases_keep_the_lessons_promises():
    def arguments(name):
        exercise = lesson_exercise(name)
        return [case.arguments for case in exercise.cases + exercise.larger]

    for [board] in arguments("suspects"):
        assert not board.clashes() and not lab.solve(board)
    for grid, row, col, digit in arguments("wipes_out"):
        assert digit in rules.candidates(grid, (row, col))
        assert all(rules.candidates(grid, cell) for cell in rules.empty_cells(grid))
    for name in "is_valid", "candidate_set", "count_candidates", "wipes_out":
        assert all(grid[row][col] == 0 for grid, row, col, *_ in arguments(name))
    assert not any(rules.clashes(grid) for [grid] in arguments("most_constrained"))
    assert {case.expected for case in lesson_exercise("count_candidates").cases} == set(range(10))


def test_no_name_is_used_for_two_exercises():
    modules = [module for module in vars(exercises).values() if hasattr(module, "RECIPES")]
    names = [name for module in modules for name in module.RECIPES]
    assert sorted(names) == sorted(RECIPES)
    assert not RECIPES.keys() & {*practice(), *SOLVER_EXERCISES}


def test_importing_the_marker_builds_no_cases():
    code = """import sys
called = set()
sys.setprofile(lambda frame, event, value: called.add(frame.f_code.co_name))
import sudoku_lab as lab; lab.mark
assert not called & {"solve", "solutions", "generate", "pencil_marks", "candidates"}"""
    subprocess.run([sys.executable, "-c", code], check=True)


def never_unmarks(directions, afresh_at_each_start):
    def word_search(grid, word):
        visited = set()

        def search(r, c, i):
            is_inside = 0 <= r < len(grid) and 0 <= c < len(grid[0])
            if not is_inside or (r, c) in visited or grid[r][c] != word[i]:
                return False
            visited.add((r, c))
            onward = (search(r + down, c + across, i + 1) for down, across in directions)
            return i == len(word) - 1 or any(onward)

        for r, c in np.ndindex(len(grid), len(grid[0])):
            if afresh_at_each_start:
                visited.clear()
            if search(r, c, 0):
                return True
        return False

    return word_search


@pytest.mark.parametrize("afresh_at_each_start", [False, True])
def test_a_word_search_that_never_unmarks_fails_a_small_case(afresh_at_each_start):
    cases = practice()["word_search"].cases
    small = [case for case in cases if sum(map(len, case.arguments[0])) <= 6]
    for directions in permutations([(0, 1), (1, 0), (0, -1), (-1, 0)]):
        function = never_unmarks(directions, afresh_at_each_start)
        assert any(function(*case.arguments) != case.expected for case in small), directions
    assert lab.mark("word_search", function).mistakes[0].kind == "no-undo"
