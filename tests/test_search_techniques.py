"""The exercises on bounds, memos and stacks pass only with their technique."""

import re
from itertools import permutations
from pathlib import Path

import pytest

import sudoku_lab as lab
from sudoku_lab.course.exercises import exercise_named
from tools.refresh import read

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def marked(name, old="", new=""):
    """The report on a lesson's printed solution, after one change."""
    cells = [cell for path in NOTEBOOKS.glob("1[45]_*.ipynb") for cell in read(path).cells]
    text = "\n".join(cell.source for cell in cells)
    source, space = re.search(rf"```python\n(def {name}\(.*?)```", text, re.DOTALL)[1], {}
    assert old in source
    exec(source.replace(old, new), space)
    return lab.mark(name, space[name])


@pytest.mark.parametrize(
    ("name", "old", "new", "limit"),
    [
        ("cheapest_jobs", "total + bound >= best", "False", "20,000"),
        ("cheapest_jobs", "total + bound >= best", "total >= best", "20,000"),
        ("fewest_coins", "left in memo", "False", "3,000"),
    ],
)
def test_a_search_without_its_technique_fails_on_its_calls(name, old, new, limit):
    report = marked(name, old, new)
    assert report.verdict == "failed" and f"the task allows {limit}" in str(report)


@pytest.mark.parametrize(
    ("old", "new"),
    [(">= best", "> best"), ("in range(len(costs))", "in reversed(range(len(costs)))")],
)
def test_the_bound_may_be_used_in_other_ways(old, new):
    assert marked("cheapest_jobs", old, new).passed


def test_a_stack_that_repeats_its_tasks_does_not_pass():
    report = marked("can_pay", "left not in seen", "True")
    assert not report.passed and "can_pay([2, 4], 101)" in str(report)


def test_recursion_with_a_memo_is_no_stack():
    def can_pay(coins, amount):
        seen = set()

        def search(left):
            if left < 0 or left in seen:
                return False
            seen.add(left)
            return left == 0 or any(search(left - coin) for coin in coins)

        return search(amount)

    report = lab.mark("can_pay", can_pay)
    assert report.verdict == "failed" and "can_pay([2], 10000)" in str(report)


def test_the_cheapest_jobs_are_those_that_brute_force_finds():
    *small, large = exercise_named("cheapest_jobs").cases
    for case in small:
        [costs] = case.arguments
        plans = permutations(range(len(costs)))
        assert case.expected == min(sum(map(list.__getitem__, costs, plan)) for plan in plans)
    assert large.expected == 80


def test_boards_without_holes_have_the_published_counts():
    cases = exercise_named("queens_with_holes").cases
    assert [case.expected for case in cases if "#" not in str(case.arguments)] == [1, 0, 0, 2, 10]
