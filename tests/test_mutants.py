"""Make the usual slips in every printed solution. One that changes its behaviour must fail.

`pytest --all tests/test_mutants.py -rP` shows the counts for each solution.
"""

from collections import Counter

import pytest

from tests.internals import EXERCISES, SOLVER_EXERCISES, judged
from tests.mutation.behaviour import difference, runs_on
from tests.mutation.slips import mutants
from tests.mutation.solutions import solutions

SOLUTIONS = solutions()
FIND_EMPTY = """def find_empty(grid):
    for row in range(9):
        for col in range(len(grid)):
            if row < 9 and grid[row][col] == 0:
                return (row, col)
    return None
"""


def verdict_of(name, function):
    return judged(name, function, seeks_cause=False).verdict


def fate(solution, original, source):
    """A spent budget proves nothing, so a mutant that never ends may be left unchecked."""
    verdict = verdict_of(solution.name, solution.built(source))
    if verdict == "failed":
        return "failed"
    mutant = solution.built(source)
    arguments = difference(solution.name, original, mutant)
    if arguments is None:
        return "harmless"
    if verdict == "unchecked" and runs_on(solution.name, mutant, arguments):
        return "endless"
    print(f"This is {verdict}, but differs on {arguments}:\n{source}")
    return "missed"


@pytest.mark.slow
@pytest.mark.parametrize("solution", SOLUTIONS, ids=lambda solution: solution.place)
def test_every_mutant_that_behaves_differently_fails(solution):
    original = solution.built(solution.source)
    fates = Counter(fate(solution, original, source) for source in mutants(solution.source))
    print(solution.place, dict(fates))
    assert fates["failed"]
    assert not fates["missed"]


def test_every_exercise_has_a_solution_to_mutate():
    names = {solution.name for solution in SOLUTIONS}
    assert names == {*EXERCISES, *SOLVER_EXERCISES}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("    return None", "        return None"),
        (
            "                return (row, col)",
            "                pass\n            return (row, col)",
        ),
        ("range(9)", "range(8)"),
        ("range(9)", "range(1, 9)"),
        ("len(grid)", "len(grid) - 1"),
        ("return None", "pass"),
        ("==", "!="),
        ("<", "<="),
        (" and ", " or "),
    ],
)
def test_each_usual_slip_is_made(old, new):
    assert FIND_EMPTY.replace(old, new) in mutants(FIND_EMPTY)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "differs"),
    [
        ("find_empty", "row in range(9)", "row in range(8)", True),
        ("find_empty", "return None", "pass", False),
        ("solver", "grid[row][col] = 0", "pass", True),
        ("mrv solver", "min(", "max(", True),
        ("mrv solver", "min(empty", "min(empty[::-1]", False),
        ("brackets", "closed < opened", "closed <= opened", True),
        ("word_search", "grid[r][c] = word[i]", "pass", True),
        ("equal_groups", "numbers.sort(reverse=True)", "pass", False),
    ],
)
def test_the_comparison_tells_a_harmless_change_from_a_slip(name, old, new, differs):
    solution = next(each for each in SOLUTIONS if each.name == name and old in each.source)
    original, changed = map(solution.built, [solution.source, solution.source.replace(old, new)])
    assert (difference(name, original, changed) is not None) == differs
