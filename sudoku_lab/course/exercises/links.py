"""Exercises on a circle of links. Their answers come from plain lists."""

from itertools import permutations

from .recipe import Inputs, Recipe


def with_new_link(names: list[str], position: int) -> tuple[list[str], list[str]]:
    after = [*names[: position + 1], "X", *names[position + 1 :]]
    return after, after[::-1]


def places_to_add() -> Inputs:
    return [(list(names), n) for names in ["AB", "A", "ABC"] for n in range(len(names))]


def undo_readings(names: list[str], positions: list[int]) -> list[list[str]]:
    still_out = [positions[:left] for left in reversed(range(len(positions)))]
    return [[name for n, name in enumerate(names) if n not in out] for out in still_out]


def out_and_back(names: list[str], positions: list[int]) -> list[str]:
    return names


def names_and_positions() -> Inputs:
    for names in "ABC", "ABCD":
        for count in range(1, len(names) + 1):
            for positions in permutations(range(len(names)), count):
                yield list(names), list(positions)


RECIPES = {
    "with_new_link": Recipe(with_new_link, places_to_add, may_scribble=True),
    "undo_readings": Recipe(undo_readings, names_and_positions, may_scribble=True),
    "out_and_back": Recipe(out_and_back, names_and_positions, may_scribble=True),
}
