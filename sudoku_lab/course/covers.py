"""Exercises on exact cover and on circles of links. Their answers come from brute force."""

from itertools import combinations, permutations, product
from math import dist
from random import Random
from typing import Any

from ..solvers.exact_cover import ItemsOf
from .definition import Inputs, exercise
from .samples import every_subset

FOUR_ITEMS = {1, 2, 3, 4}

MATRIX = {"A": [1, 4], "B": [1, 2], "C": [2, 3], "D": [3, 4], "E": [2], "F": [1, 3, 4], "G": [3]}


SMALL_PROBLEMS: list[tuple[set[int], ItemsOf]] = [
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


def is_exact_cover(options: ItemsOf, chosen: list[str], items: set[Any] = FOUR_ITEMS) -> bool:
    return sorted(item for name in chosen for item in options[name]) == sorted(items)


@exercise("is_exact_cover", is_exact_cover)
def choices_of_options() -> Inputs:
    for chosen in every_subset(MATRIX):
        yield MATRIX, chosen
    yield {"A": [1, 2, 3, 4]}, ["A"]
    yield {"A": [4], "B": [3], "C": [2], "D": [1]}, ["B", "D", "A", "C"]
    yield {"A": [1, 4], "B": [1, 4]}, ["A", "B"]  # four items that add up to 10, and no cover
    yield from product([{"Al": [4, 1], "Bo": [3, 2], "A": [3]}], [["Bo", "Al"], ["Al", "A"]])


def exact_covers(items: set[Any], options: ItemsOf) -> list[list[str]]:
    return [chosen for chosen in every_subset(options) if is_exact_cover(options, chosen, items)]


def count_covers(items: set[Any], options: ItemsOf) -> int:
    return len(exact_covers(items, options))


@exercise("count_covers", count_covers)
@exercise("linked_covers", exact_covers, any_order_inside=True)
def cover_problems() -> Inputs:
    yield from SMALL_PROBLEMS
    chance, names = Random(0), ["Jo", "Al", "A", "Sam", "Bo", "al", "Kim"]
    item_lists: list[list[Any]] = [[0, 1, 2], [12, 1, 2, 30], ["mop", "cook", "dust", "iron"]]
    for items in item_lists * 5:
        yield set(items), {name: set(chance.sample(items, chance.randint(1, 2))) for name in names}


def domino_options(height: int, width: int) -> list[set[tuple[int, int]]]:
    squares = product(range(height), range(width))
    return [{a, b} for a, b in combinations(squares, 2) if dist(a, b) == 1]


@exercise("domino_offers", domino_options, any_order_inside=True)
def floors() -> Inputs:
    return [(1, 2), (2, 1), *sorted(product(range(1, 5), range(1, 6)), key=sum), (11, 1), (2, 12)]


def with_new_link(names: list[str], position: int) -> tuple[list[str], list[str]]:
    after = [*names[: position + 1], "X", *names[position + 1 :]]
    return after, after[::-1]


@exercise("with_new_link", with_new_link)
def places_to_add() -> Inputs:
    circles = map(str.split, ["A B", "A", "A B C", "X A X", "Jo Al Sam Bo", "e d c b a A B"])
    return [(names, position) for names in circles for position in range(len(names))]


def undo_readings(names: list[str], positions: list[int]) -> list[list[str]]:
    still_out = [positions[:left] for left in reversed(range(len(positions)))]
    return [[name for n, name in enumerate(names) if n not in out] for out in still_out]


@exercise("undo_readings", undo_readings)
def names_and_positions() -> Inputs:
    for names in map(str.split, ["A B C", "A", "Jo Al Jo", "A B C D"]):
        for count in range(1, len(names) + 1):
            for positions in permutations(range(len(names)), count):
                yield names, list(positions)
