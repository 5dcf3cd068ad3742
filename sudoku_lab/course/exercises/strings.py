"""Exercises on strings, and on grids made of them. Their answers come from brute force."""

from itertools import pairwise, product
from math import dist

from ..practice import each, every_subset
from .recipe import Inputs, Recipe


def keypad(keys: list[str]) -> list[str]:
    return ["".join(letters) for letters in product(*keys)]


def key_presses() -> Inputs:
    presses = ["a", "ab", "ab de", "ab ab", "de a bc", "abc def ghi", "wxyz abc wxyz de"]
    return each(*map(str.split, presses))


def longest_walk(grid: list[str]) -> int:
    free = [(r, c) for r, row in enumerate(grid) for c, sign in enumerate(row) if sign != "#"]
    walks, length = [[(0, 0)]], 0
    while walks:
        length += 1
        walks = [[*w, c] for w in walks for c in free if c not in w and dist(w[-1], c) == 1]
    return length


def mazes() -> Inputs:
    grids = [".", "..", ".#.", ". # .", ".. ..", "... ..#", ".. .. .#", "... .##", "... ... ..."]
    grids += ["... ..# ...", "... ... .#.", ".... ..#. #...", ".#.. .... ..#."]
    return each(*map(str.split, grids))


def readings(digits: str) -> list[list[str]]:
    letters = {str(number) for number in range(1, 27)}
    cuts = ([0, *inner, len(digits)] for inner in every_subset(range(1, len(digits))))
    ways = ([digits[a:b] for a, b in pairwise(cut)] for cut in cuts)
    return [way for way in ways if letters.issuperset(way)]


def messages() -> Inputs:
    return each("1", "12", "26", "27", "10", "30", "06", "127", "111", "105", "2101", "122619")


RECIPES = {
    "keypad": Recipe(keypad, key_presses, may_scribble=True, any_order=True),
    "longest_walk": Recipe(longest_walk, mazes, may_scribble=True),
    "readings": Recipe(readings, messages, any_order=True),
}
