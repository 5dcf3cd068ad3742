"""The one equality for answers."""

import random
from collections import deque
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest

import sudoku_lab as lab

LARGE = 3116285494907301262


@dataclass
class Link:
    value: int
    rest: object


def chain(end, link=lambda value, rest: [value, rest], length=60):
    for value in range(length):
        end = link(value, end)
    return end


def verdict(got, wanted, **order):
    return lab.mark(lab.Exercise("same", [((), wanted)], **order), lambda: got).verdict


def verdicts(got, wanted):
    """Alone, and as one of several answers in each kind of order."""
    return {
        verdict(got, wanted),
        verdict([7, got], [wanted, 7], any_order=True),
        verdict([[7, got]], [[wanted, 7]], any_order_inside=True),
    }


@pytest.mark.parametrize(
    ("got", "wanted"),
    [
        (2.0, 2),
        (0.1 + 0.2, 0.3),
        (0.49999999999999994, 0.5),
        (2.9999999999999996, 3),
        (1e20 / 3 * 3 + 1e5, 1e20),
        (Fraction(1, 3), 1 / 3),
        (float("inf"), float("inf")),
        ({"a": 1, "b": [2]}, {"b": (2.0,), "a": 1}),
        ({0.1 + 0.2}, frozenset([0.3])),
        (deque([1, range(2)]), (1, [0, 1])),
        (np.array([[1, 2]]), [[1, 2]]),
        (chain(0), chain(0)),
        (chain(0, Link), chain(0, Link)),
    ],
)
def test_equal(got, wanted):
    assert verdicts(got, wanted) == {"passed"}


@pytest.mark.parametrize(
    ("got", "wanted"),
    [
        (LARGE / 1, LARGE),
        (1e10 + 1, 10**10),
        (0.3001, 0.3),
        (1e-10, 0),
        (float("nan"), 1.0),
        ("2", 2),
        ([1, 2], [2, 1]),
        ({"a": 1}, {"a": 1, "b": 1}),
        (chain(1), chain(0)),
        (chain(1, lambda value, rest: {value: rest}), chain(0, lambda value, rest: {value: rest})),
        (chain(1, Link), chain(0, Link)),
    ],
)
def test_different(got, wanted):
    assert "passed" not in verdicts(got, wanted)


def test_any_order_counts_repeats_as_sorting_does():
    chance = random.Random(0)
    for _ in range(100):
        got, wanted = ([chance.choices([1, 2], k=2) for _ in range(2)] for _ in range(2))
        assert (verdict(got, wanted, any_order=True) == "passed") == (sorted(got) == sorted(wanted))
        is_same = sorted(map(sorted, got)) == sorted(map(sorted, wanted))
        assert (verdict(got, wanted, any_order_inside=True) == "passed") == is_same


def test_a_list_that_holds_itself_is_wrong_and_cannot_be_expected():
    circle = []
    circle.append(circle)
    assert verdicts(circle, [[]]) == {"failed"}
    with pytest.raises(ValueError, match="nested too deeply"):
        lab.Exercise("circle", [((), circle)])
