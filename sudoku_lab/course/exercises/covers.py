"""Exercises on exact cover. Their answers come from brute force."""

from collections.abc import Collection, Mapping
from itertools import combinations, product
from math import dist

from ..practice import every_subset
from .recipe import Inputs, Recipe

Offers = Mapping[str, Collection[int]]  # each offer's name, and the jobs that it does

FOUR_JOBS = {1, 2, 3, 4}

MATRIX = {"A": [1, 4], "B": [1, 2], "C": [2, 3], "D": [3, 4], "E": [2], "F": [1, 3, 4], "G": [3]}


HIRING: list[tuple[set[int], Offers]] = [
    ({1}, {"A": {1}}),
    ({1, 2}, {"A": {1}}),
    ({1, 2}, {"A": {1}, "B": {2}}),
    ({1, 2}, {"A": {1}, "B": {2}, "C": {1, 2}}),
    ({1, 2, 3}, {"A": {1, 2}, "B": {2, 3}}),
    ({1, 2, 3}, {"A": {1, 2}, "B": {2, 3}, "C": {1, 3}}),
    ({1, 2}, {"A": {1}, "B": {1}, "C": {2}, "D": {2}}),
    ({1, 2, 3, 4}, {"A": {1, 2}, "B": {1, 4}, "C": {2, 3}, "D": {2, 4}, "E": {2, 3, 4}}),
    ({1, 2, 3}, {"A": {1}, "B": {2}, "C": {3}, "D": {1, 2}, "E": {2, 3}, "F": {1, 2, 3}}),
]


def is_exact_cover(offers: Offers, hired: list[str], jobs: set[int] = FOUR_JOBS) -> bool:
    return sorted(job for name in hired for job in offers[name]) == sorted(jobs)


def choices_of_rows() -> Inputs:
    for chosen in every_subset(MATRIX):
        yield MATRIX, chosen
    yield {"A": [1, 2, 3, 4]}, ["A"]
    yield {"A": [4], "B": [3], "C": [2], "D": [1]}, ["B", "D", "A", "C"]
    yield {"A": [1, 4], "B": [1, 4]}, ["A", "B"]  # four columns that add up to 10, and no cover


def exact_covers(jobs: set[int], offers: Offers) -> list[list[str]]:
    return [hired for hired in every_subset(offers) if is_exact_cover(offers, hired, jobs)]


def count_covers(jobs: set[int], offers: Offers) -> int:
    return len(exact_covers(jobs, offers))


def matrices() -> Inputs:
    """The last has every possible row of one or two columns, so its search backs up the most."""
    for names in every_subset(MATRIX)[1:]:
        yield ({name: MATRIX[name] for name in names},)
    short_rows = [row for row in every_subset([1, 2, 3, 4]) if len(row) in (1, 2)]
    yield (dict(zip("ABCDEFGHIJ", short_rows)),)


def domino_offers(height: int, width: int) -> list[set[tuple[int, int]]]:
    squares = product(range(height), range(width))
    return [{a, b} for a, b in combinations(squares, 2) if dist(a, b) == 1]


def floors() -> Inputs:
    return [(1, 2), (2, 1), (1, 3), (2, 2), (1, 1), (2, 3), (3, 2), (4, 5)]


RECIPES = {
    "is_exact_cover": Recipe(is_exact_cover, choices_of_rows, may_scribble=True),
    "count_covers": Recipe(count_covers, lambda: HIRING, may_scribble=True),
    "domino_offers": Recipe(domino_offers, floors, any_order_inside=True),
    "linked_covers": Recipe(exact_covers, lambda: HIRING, may_scribble=True, any_order_inside=True),
    "dancing_links": Recipe(
        lambda offers: count_covers(FOUR_JOBS, offers), matrices, may_scribble=True
    ),
}
