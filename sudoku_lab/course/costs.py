"""Exercises on measuring what a search costs."""

from itertools import product
from math import prod

from .definition import Inputs, each, exercise

# Two decimal places hold every answer about these exactly, so rounding one does no harm.
COSTS = [[10], [10, 100], [21, 20], [10, 10, 10, 10], [20, 1000, 5, 21], [50, 3, 4000, 50, 8]]
COSTS += [[100, 9], [0, 30]]


def share_within(costs: list[int], budget: int) -> float:
    return sum(cost <= budget for cost in costs) / len(costs)


@exercise("share_within", share_within)
def costs_and_budgets() -> Inputs:
    return product(COSTS, (0, 1, 5, 19, 20, 50, 5000))


def probe_estimate(widths: list[int]) -> int:
    return sum(prod(widths[:depth]) for depth in range(1, len(widths) + 1))


@exercise("probe_estimate", probe_estimate)
def probes() -> Inputs:
    """A probe ends at a width of 0, if it meets one."""
    yield from each([2, 3], [4], [0], [1])
    yield from each(*map(list, product([3, 1, 12], [2, 1, 0, 10])))
    yield from each([1, 1, 1], [2, 2, 2], [3, 1, 2, 0], [5, 3, 4, 1, 2], [9, 7] * 10)


def restart_cost(costs: list[int], cutoff: int) -> float:
    spent = sum(min(cost, cutoff) for cost in costs)
    return spent / sum(cost <= cutoff for cost in costs)


@exercise("restart_cost", restart_cost)
def costs_and_cutoffs() -> Inputs:
    """The lesson's own example comes first. Some attempt always succeeds."""
    yield [10, 100], 20
    for costs, cutoff in product(COSTS, (5, 10, 20, 5000)):
        if min(costs) <= cutoff:
            yield costs, cutoff
    yield COSTS[5], 50
