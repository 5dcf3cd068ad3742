"""The markers of the exercises that are not solvers: wrong answers fail, and right ones pass."""

import inspect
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
from tests.cells import run_cell
from tests.internals import EXERCISES, SOLVER_EXERCISES, exercise_named, practice
from tests.learners import practice as usual

ONE_NUMBER = {"queens", "brackets", "gift_plans"}  # a larger number soon costs too much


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
    for digit in range(len(grid), 0, -1):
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
    ("is_proper", lambda board: count_in_reading_order(board.rows(), 1000) == 1),
    ("suspects", suspects_by_naive),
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
    ("probe_estimate", lambda widths: math.prod(widths) + sum(widths[:-1])),
    ("restart_cost", lambda costs, cutoff: round(by_means(costs, cutoff))),
    ("restart_cost", lambda costs, cutoff: cutoff / chance(costs, cutoff)),
]


def unless_seen(answers, key):
    return list({key(answer): answer for answer in answers}.values())


def joined(answer):
    return "".join(map(str, answer))


def first_letter_will_do_on_one_cell(grid, word):
    if len(grid) == len(grid[0]) == 1:
        return grid[0][0] == word[0]
    return usual.word_search(grid, word)


def changed(name, old, new):
    source = inspect.getsource(getattr(usual, name))
    assert old in source
    return name, run_cell(source.replace(old, new))[name]


def digit_sum_by_floats(n):
    return n if n < 10 else n % 10 + digit_sum_by_floats(int(n / 10))


def cheapest_below_999(costs):
    plans = permutations(range(len(costs)))
    return min(999, *(sum(row[job] for row, job in zip(costs, plan)) for plan in plans))


def neighbours_by_letters(students):
    graph = {course: set() for courses in students.values() for course in courses}
    for courses in students.values():
        for course, other in permutations(courses, 2):
            graph[course].update(other)
    return graph


def conflicts_less_letters(me, blockers, received):
    jumps = [conflicts for conflicts in received if me not in conflicts]
    return jumps[0] if jumps else blockers.union(*received) - set(me)


def domains_with_none_assigned(neighbours, domains, variable, value):
    rest = {name: list(domains[name]) for name in domains if name != variable}
    for other in neighbours[variable]:
        rest[other] = [each for each in rest[other] if each != value]
    return rest


# Each is right on small positive numbers or single letters of one case, and wrong on other kinds.
WRONG += [
    ("word_search", first_letter_will_do_on_one_cell),
    changed("word_search", '"#"', "word[i].lower()"),
    changed("word_search", '"#"', "word[i].upper()"),
    changed("word_search", '"#"', "word[i].swapcase()"),
    changed("word_search", '"#"', '"X"'),
    changed("word_search", "grid[r][c] != word[i]", "grid[r][c].lower() != word[i].lower()"),
    changed("subsets_with_repeats", "items[i] == items[i - 1]", "items[i] is items[i - 1]"),
    changed("combination_sum", "left == 0", "sum(path) is target"),
    changed("equal_groups", "    numbers.sort", "    k = min(k, len(numbers))\n    numbers.sort"),
    ("subsets_with_repeats", lambda items: unless_seen(usual.subsets(sorted(items)), joined)),
    ("subsets", lambda items: unless_seen(usual.subsets(items), joined)),
    ("permutations", lambda items: unless_seen(permutations(items), joined)),
    ("permutations_with_repeats", lambda items: unless_seen(permutations(items), joined)),
    ("palindrome_pieces", lambda text: usual.palindrome_pieces(text.lower())),
    (
        "palindrome_pieces",
        lambda text: [" ".join(w).split() for w in usual.palindrome_pieces(text)],
    ),
    ("combinations", lambda n, k: [[*map(int, joined(way))] for way in usual.combinations(n, k)]),
    ("digit_sum", digit_sum_by_floats),
    ("cheapest_jobs", cheapest_below_999),
    ("exam_neighbours", neighbours_by_letters),
    ("set_to_return", conflicts_less_letters),
    ("domains_after", domains_with_none_assigned),
]


@pytest.mark.parametrize(("name", "function"), RIGHT)
def test_a_right_answer_passes_however_it_is_written(name, function):
    report = lab.mark(name, function)
    assert report.passed, report


@pytest.mark.parametrize(("name", "function"), WRONG)
def test_an_answer_that_is_right_only_in_part_fails(name, function):
    assert lab.mark(name, function).verdict == "failed"


def test_some_right_formula_really_does_round_differently():
    cases = exercise_named("restart_cost").cases
    assert any(by_means(*case.arguments) != case.expected for case in cases)


@pytest.mark.parametrize("name", sorted(EXERCISES.keys() - ONE_NUMBER))
def test_there_are_enough_different_cases_to_name_a_cause(name):
    exercise = exercise_named(name)
    assert len({repr(case.arguments) for case in exercise.cases + exercise.larger}) >= 8


@pytest.mark.parametrize("name", EXERCISES)
def test_a_failure_can_be_shown(name):
    exercise = exercise_named(name)
    for case in exercise.cases[0], *exercise.cases[-1:], *exercise.larger:
        is_about_a_board = exercise.label(case.arguments[0]) in ("grid", "board", "marks")
        assert (exercise.picture(case) is not None) == is_about_a_board
    assert lab.mark(name, lambda *arguments: -1).verdict == "failed"


def test_the_cases_keep_the_lessons_promises():
    def arguments(name):
        exercise = exercise_named(name)
        return [case.arguments for case in exercise.cases + exercise.larger]

    for [board] in arguments("suspects"):
        assert not board.clashes() and not lab.solve(board)
    assert all(lab.solve(grid) for [grid] in arguments("propagate"))
    assert all(1 in coins for coins, _ in arguments("fewest_coins"))
    for name in "subsets", "permutations", "combination_sum", "baskets", "bowls":
        assert all(len(set(items)) == len(items) > 0 for items, *_ in arguments(name))
    for name in "combination_sum", "combination_sum_once", "equal_groups":
        assert all(min(*numbers, last) > 0 for numbers, last in arguments(name))
    for grid, word in arguments("word_search"):
        assert "".join(sum(grid, [word])).isalpha() and len(set(map(len, grid))) == 1
    for name in "is_valid", "candidate_set", "count_candidates":
        assert all(grid[row][col] == 0 for grid, row, col, *_ in arguments(name))
    assert not any(rules.clashes(grid) for [grid] in arguments("most_constrained"))
    assert {case.expected for case in exercise_named("count_candidates").cases} == set(range(10))


def test_no_name_is_used_for_two_exercises():
    assert not EXERCISES.keys() & SOLVER_EXERCISES.keys()
    assert practice().keys() <= EXERCISES.keys()


def test_an_unknown_exercise_says_how_to_get_new_lessons():
    with pytest.raises(ValueError, match="'wipes_out'.*--update.*word_search"):
        lab.mark("wipes_out", len)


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
    assert lab.mark("word_search", function).verdict == "failed"
