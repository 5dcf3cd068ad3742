"""Whether two answers to an exercise behave differently, decided without the marker."""

import sys
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from itertools import combinations
from random import Random

from sudoku_lab import Hooks
from sudoku_lab.rules import candidates, clashes, empty_cells

from .inputs import INPUTS

TRIALS = 1500
SLOW_TRIALS = 150  # where each trial is a search of a Sudoku board
LINES = 2_000_000  # for one call
SEARCHES = {"is_proper", "suspects", "propagate"}
ORDERED_ANSWERS = {
    "permutations",
    "permutations_with_repeats",
    "brackets",
    "palindrome_pieces",
    "coin_tosses",
    "no_doubles",
    "all_solutions",
    "gift_plans",
    "keypad",
    "readings",
    "case_variants",
    "all_routes",
}
UNORDERED_ANSWERS = {
    "subsets",
    "subsets_with_repeats",
    "combinations",
    "combination_sum",
    "combination_sum_once",
    "baskets",
    "bowls",
    "domino_offers",
    "linked_covers",
}
ARGUMENTS_MATTER = {"restore", "marks_after", "forced_cells", "domains_after"}


def difference(name, original, mutant):
    """An input on which they differ in a way that the exercise cares about, or None."""
    for arguments, expected in behaviours(name, original):
        try:
            if behaviour(name, mutant, deepcopy(arguments)) != expected:
                return arguments
        except TimeoutError:
            if not is_hard_board(name, arguments):
                return arguments
        except Exception:
            return arguments
    return None


def hooks_for(name):
    return [Hooks()] if name == "solver with hooks" else []


def runs_on(name, function, arguments):
    """Does it use up its lines, and so give neither an answer nor an error?"""
    try:
        within_budget(function, *deepcopy(arguments), *hooks_for(name))
    except Exception as error:
        return isinstance(error, TimeoutError)
    return False


def is_hard_board(name, arguments):
    """A solver may be right and too wasteful to finish one. On any other input, that is a slip."""
    return "solver" in name and len(empty_cells(as_numbers(arguments[0]))) > 30


@cache
def behaviours(name, original):
    chance = Random(name)
    trials = SLOW_TRIALS if "solver" in name or name in SEARCHES else TRIALS
    drawn = [INPUTS[name](chance) for _ in range(trials)]
    inputs = {repr(arguments): arguments for arguments in drawn}.values()
    return [(arguments, behaviour(name, original, deepcopy(arguments))) for arguments in inputs]


def behaviour(name, function, arguments):
    if "solver" in name:
        return solver_behaviour(name, function, *arguments)
    result = within_budget(function, *arguments)
    if name in ("tower_channels", "timetable"):
        return is_colouring(name, result, *arguments) if result else None
    if name in ORDERED_ANSWERS:
        return sorted(result)
    if name in UNORDERED_ANSWERS:
        return sorted(map(sorted, result))
    return (result, arguments) if name in ARGUMENTS_MATTER else result


def is_colouring(name, chosen, problem, count):
    """Any values that keep the constraints are as good as any others."""
    if name == "timetable":
        variables = {course for courses in problem.values() for course in courses}
        pairs = [pair for courses in problem.values() for pair in combinations(courses, 2)]
    else:
        variables = set(problem)
        pairs = [(a, b) for a, b in combinations(problem, 2) if abs(problem[a] - problem[b]) <= 4]
    is_complete = set(chosen) == variables and set(chosen.values()) <= set(range(1, count + 1))
    return is_complete and all(chosen[a] != chosen[b] for a, b in pairs)


def solver_behaviour(name, function, grid):
    """Any true solution is as good as another, and None says "no solution" as False does."""
    puzzle, poor_guesses = as_numbers(grid), []
    path = {}  # the digits that stand, in the order in which they were placed

    class Row(list):
        def __setitem__(self, col, digit):
            row = next(row for row in range(9) if grid[row] is self)
            while (row, col) in path:  # a write takes back the later digits, rubbed out or not
                path.popitem()
            if digit:
                if is_poor_guess(with_digits(puzzle, path), (row, col)):
                    poor_guesses.append((row, col))
                path[row, col] = digit
            super().__setitem__(col, digit)

    if name == "mrv solver":
        grid = [Row(row) for row in grid]
    result = within_budget(function, grid, *hooks_for(name))
    answer = as_numbers(result if isinstance(result, list) else grid)
    claims_success = name == "interview solver" or bool(result)
    return claims_success, claims_success and solves(answer, puzzle), bool(poor_guesses)


def as_numbers(grid):
    return [[0 if entry == "." else int(entry) for entry in row] for row in grid]


def with_digits(puzzle, placed):
    return [[placed.get((row, col), puzzle[row][col]) for col in range(9)] for row in range(9)]


def is_poor_guess(grid, cell):
    count = len(candidates(grid, cell))
    return count > 1 and any(len(candidates(grid, other)) < count for other in empty_cells(grid))


def solves(answer, puzzle):
    pairs = zip(sum(answer, []), sum(puzzle, []))
    return all(1 <= new <= 9 and old in (0, new) for new, old in pairs) and not clashes(answer)


def within_budget(function, *arguments):
    lines = 0

    def count(frame, event, value):
        nonlocal lines
        lines += 1
        if lines > LINES:
            raise TimeoutError
        return count if frame.f_code.co_filename.startswith("<cell") else None

    previous = sys.gettrace()
    sys.settrace(count)
    try:
        result = function(*arguments)
        return list(result) if isinstance(result, Iterator) else result
    finally:
        sys.settrace(previous)
