"""Exercises on strings, and on grids made of them. Their answers come from brute force."""

from itertools import combinations, pairwise, permutations, product
from math import dist

from .definition import Inputs, each, exercise
from .samples import every_subset


def keypad(keys: list[str]) -> list[str]:
    return ["".join(letters) for letters in product(*keys)]


@exercise("keypad", keypad, any_order=True)
def key_presses() -> Inputs:
    presses = ["a", "ab", "zyx", "aA", "a b", "a a", "ab de", "ab ab", "ab c", "c ab", "ba ab"]
    presses += ["AB ab", "pqrs tuv", "a b a", "de a bc", "ab ab ab", "abc def ghi", "h e l l o"]
    presses += ["ab c de f gh", "wxyz abc wxyz de"]
    return each(*map(str.split, presses))


def longest_walk(grid: list[str]) -> int:
    free = [(r, c) for r, row in enumerate(grid) for c, sign in enumerate(row) if sign != "#"]
    walks, length = [[(0, 0)]], 0
    while walks:
        length += 1
        walks = [[*w, c] for w in walks for c in free if c not in w and dist(w[-1], c) == 1]
    return length


@exercise("longest_walk", longest_walk)
def mazes() -> Inputs:
    grids = [".", "..", ".#.", ". # .", ".. ..", "... ..#", ".. .. .#", "... .##", "... ... ..."]
    grids += ["... ..# ...", "... ... .#.", ".... ..#. #...", ".#.. .... ..#."]
    grids += [".#", ". . .", ".# #.", ".# ..", "..#..", ". . # .", "... #.# ...", ".. #. .. .# .."]
    grids += ["... .#. ...", "." * 12]
    return each(*sorted(map(str.split, grids), key=lambda grid: len(grid) * len(grid[0])))


def queens_with_holes(board: list[str]) -> int:
    plans = ([*enumerate(columns)] for columns in permutations(range(len(board))))
    free = (plan for plan in plans if all(board[row][col] == "." for row, col in plan))
    return sum(all(c - a != abs(d - b) for (a, b), (c, d) in combinations(p, 2)) for p in free)


@exercise("queens_with_holes", queens_with_holes)
def boards_with_holes() -> Inputs:
    boards = [".", "#", ".. ..", "... ... ...", ".... .... .... ....", ".#.. .... .... ...."]
    boards += [".##. .... .... ....", "#..# .##. .##. #..#", ".#.. ...# .... ...."]
    boards += ["..... " * 5, "#.... ..... ...#. ..... .#...", "##..# ..... ..... ..... ....."]
    return each(*map(str.split, [*boards, "...... " * 5 + ".#...."]))


def readings(digits: str) -> list[list[str]]:
    letters = {str(number) for number in range(1, 27)}
    cuts = ([0, *inner, len(digits)] for inner in every_subset(range(1, len(digits))))
    ways = ([digits[a:b] for a, b in pairwise(cut)] for cut in cuts)
    return [way for way in ways if letters.issuperset(way)]


@exercise("readings", readings, any_order=True)
def messages() -> Inputs:
    yield from each("1", "9", "0", "12", "26", "27", "10", "20", "30", "06", "00", "19", "99")
    yield from each("127", "111", "105", "100", "110", "012", "262", "2101", "1020", "122619")
