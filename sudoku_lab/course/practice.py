"""The twelve practice problems. Their answers come from brute force, and not from backtracking."""

from collections.abc import Collection, Iterable, Iterator
from itertools import (
    accumulate,
    combinations,
    combinations_with_replacement,
    pairwise,
    permutations,
    product,
)
from math import dist
from random import Random
from typing import Any

from .definition import Inputs, each, exercise
from .samples import every_subset

PRACTICE = [
    "subsets",
    "subsets_with_repeats",
    "permutations",
    "permutations_with_repeats",
    "combinations",
    "combination_sum",
    "combination_sum_once",
    "brackets",
    "palindrome_pieces",
    "word_search",
    "queens",
    "equal_groups",
]

# Ample for brute force, and a runaway that builds ever longer lists still ends soon.
LINES = 500_000
# What an answer is: its items in a row, or a group of them in any order.
ROWS: dict[str, Any] = {"any_order": True, "lines": LINES}
GROUPS: dict[str, Any] = {"any_order_inside": True, "lines": LINES}

SNAKE = [list("ABCE"), list("SFES"), list("ADEE")]
LARGER_SPLITS = [
    ([5, 3, 7, 4, 9, 1, 9, 3, 4], 3),  # the first group that adds up leaves the rest with no split
    ([4, 6, 5, 5, 8, 11, 7, 12, 8], 3),  # and here too
    ([4, 3, 2, 3, 5, 2, 1], 4),
    ([1, 1, 1, 1, 2, 2, 2, 2], 4),
    ([2, 2, 2, 2, 3, 4, 5], 4),
]


def different(answers: Iterable[tuple[Any, ...]]) -> list[Any]:
    return [list(answer) for answer in dict.fromkeys(answers)]


def lists(items: Collection[Any], longest: int) -> list[list[Any]]:
    """Every list of these items, the shortest first."""
    return [list(p) for n in range(1, longest + 1) for p in product(items, repeat=n)]


def subsets(items: list[Any]) -> list[Any]:
    return different(map(tuple, every_subset(sorted(items))))


def orderings(items: list[Any]) -> list[Any]:
    return different(permutations(items))


@exercise("subsets", subsets, larger=each([6, 2, 5, 1, 4, 3]), calls=64, **GROUPS)
@exercise("permutations", orderings, larger=each([5, 2, 4, 1, 3]), calls=326, **ROWS)
def different_items() -> Inputs:
    """Some tempt an answer to take an item for a position, or to join items into one string."""
    yield from each([1], [1, 2], [2, 1], [1, 2, 3], [7], ["a"], ["ab"], [1, 11], [10, 9])
    yield from each(["b", "a"], ["a", "A"], ["a", "aa"], [7, 3, 5], [3, 2, 1], [1, 2, 12])
    yield from each([1000, 5, 64], ["a", "b", "ab"], ["#", ",", " "], [4, 1, 3, 2], list("stop"))


@exercise(
    "subsets_with_repeats", subsets, larger=each([2, 1, 3, 2, 1], [1, 2] * 5), calls=36, **GROUPS
)
@exercise(
    "permutations_with_repeats",
    orderings,
    larger=each([1, 3, 2, 1, 3], [3, 1, 4, 1, 3, 2], [1, 2, 1, 2, 1, 2, 1]),
    calls=125,
    **ROWS,
)
def repeating_items() -> Inputs:
    items: list[list[Any]] = [*lists([1, 2], 4), [3, 1, 2, 1], [5, 7, 5, 9], [1, 2, 12], [1, 11, 1]]
    items += [[10, 9, 10], ["b", "a", "b"], ["a", "A", "a"], ["a", "b", "ab"], ["a", "aa"]]
    items.append([1000, 7, int("1000")])  # equal, and yet not the same object
    return each(*sorted(items, key=len))


def picks(n: int, k: int) -> list[Any]:
    return different(combinations(range(1, n + 1), k))


@exercise("combinations", picks, larger=[(7, 4), (12, 2)], calls=79, **GROUPS)
def sizes() -> Inputs:
    yield from ((n, k) for n in range(1, 6) for k in range(1, n + 1))
    yield from [(6, 1), (6, 2), (6, 3), (7, 2), (10, 1), (10, 2)]


def sums(numbers: list[int], target: int) -> list[Any]:
    sizes = range(1, target // min(numbers) + 1)
    ways = (way for n in sizes for way in combinations_with_replacement(sorted(numbers), n))
    return different(way for way in ways if sum(way) == target)


@exercise("combination_sum", sums, larger=[([8, 3, 7, 4], 15), ([2, 3, 5], 20)], calls=91, **GROUPS)
def coins_and_targets() -> Inputs:
    purses = [[1], [2], [1, 2], [2, 3], [3, 2], [5, 1], [2, 3, 5], [7, 2, 3], [4, 6, 3, 2]]
    yield from ((coins, target) for target in range(1, 9) for coins in purses)
    yield from [([1], 12), ([10, 9], 19), ([11, 22, 12], 44), ([200, 100], 300), ([200, 70], 300)]


def sums_once(numbers: list[int], target: int) -> list[Any]:
    return [way for way in subsets(numbers) if sum(way) == target]


@exercise(
    "combination_sum_once",
    sums_once,
    larger=[([10, 1, 2, 7, 6, 1, 5], 8), ([1, 2] * 6, 8)],
    calls=23,
    **GROUPS,
)
def entries_and_targets() -> Inputs:
    entries = [*lists([1, 2], 3), [3, 1, 2], [5, 1, 2, 1], [2, 5, 2, 1, 2], [1, 1, 1, 2, 2]]
    yield from product(entries, range(1, 6))
    yield from product([[12, 1, 2, 11], [10, 9, 10, 3], [200, 100, 100, 300]], [12, 13, 300])


def brackets(n: int) -> list[str]:
    found = []
    for moves in product((1, -1), repeat=2 * n):
        if sum(moves) == 0 and min(accumulate(moves)) == 0:
            found.append("".join("(" if move == 1 else ")" for move in moves))
    return found


@exercise("brackets", brackets, larger=each(6, 7, 8), calls=6917, **ROWS)
def numbers_of_pairs() -> Inputs:
    return each(1, 2, 3, 4, 5)


def palindrome_pieces(text: str) -> list[Any]:
    cuts = ([0, *inner, len(text)] for inner in subsets(list(range(1, len(text)))))
    ways = ([text[a:b] for a, b in pairwise(cut)] for cut in cuts)
    return [way for way in ways if all(piece == piece[::-1] for piece in way)]


@exercise(
    "palindrome_pieces", palindrome_pieces, larger=each("abaabba", "abcdefgfehij"), calls=22, **ROWS
)
def texts() -> Inputs:
    words = ["".join(letters) for letters in lists("ab", 4)] + ["abca", "abcba", "aabcb"]
    words += ["Aa", "AbA", "a a", "a,a", "a|#", "100", "0110"]
    return each(*sorted(words, key=len))


def word_search(grid: list[list[str]], word: str) -> bool:
    letters = {(r, c): letter for r, row in enumerate(grid) for c, letter in enumerate(row)}
    paths = [[cell] for cell in letters if letters[cell] == word[0]]
    for letter in word[1:]:
        spots = [cell for cell in letters if letters[cell] == letter]
        paths = [[*p, c] for p in paths for c in spots if c not in p and dist(p[-1], c) == 1]
    return bool(paths)


def turned_and_mirrored(grid: list[str]) -> Iterator[list[str]]:
    for _ in range(4):
        yield grid
        yield grid[::-1]
        grid = ["".join(column) for column in zip(*reversed(grid))]


@exercise(
    "word_search",
    word_search,
    larger=[(SNAKE, "ABCESEEEFS"), (SNAKE, "ABCESEEDASFC")],
    calls=120,
    lines=LINES,
)
def grids() -> Inputs:
    """Few letters make many false starts, so a search has to back up.

    ABBBC has to go round its square of cells one way. Whatever the order of directions, some copy
    of that grid sends a search the other way first, over the cells that it will need again.
    """
    chance, cases = Random(0), list[tuple[list[str], str]]()
    for rows, word in [("A", "A"), ("A", "B"), ("AB", "BA"), ("A B", "BA"), ("AB", "ABA")]:
        cases.append((rows.split(), word))
    cases += [(["A"], word) for word in ["AB", "AA", "BA", "a"]]
    # A used cell must not pass for any letter, whatever its case.
    cases += product([["ab"], ["AB"]], ["ab", "aba", "abA", "abx", "ABa", "ABX", "ABV"])
    cases += [(["aA"], "Aa"), (["xX"], "xX"), (["A" * 11 + "B"], "AAB")]
    for rows in "AB CD", "ABC DEF", "AB CD EF":
        cases += [(rows.split(), "".join(pair)) for pair in permutations(rows.replace(" ", ""), 2)]
    cases += [(grid, "ABBBC") for grid in turned_and_mirrored(["ABC", "BBD"])]
    for height, width in [(1, 3), (2, 2), (2, 3), (3, 2), (3, 3)] * 24:
        grid = ["".join(chance.choices("AAB", k=width)) for _ in range(height)]
        length = chance.randint(3, min(height * width + 1, 7))
        cases.append((grid, "".join(chance.choices("AAB", k=length))))
    cases.sort(key=lambda case: (len("".join(case[0])), len(case[1])))
    return [([list(row) for row in grid], word) for grid, word in cases]


def queens(n: int) -> int:
    def diagonals(columns: tuple[int, ...], way: int) -> int:
        return len({col + way * row for row, col in enumerate(columns)})

    return sum(diagonals(p, 1) == diagonals(p, -1) == n for p in permutations(range(n)))


@exercise("queens", queens, larger=each(6, 7, 8), calls=2057, lines=LINES)
def numbers_of_queens() -> Inputs:
    return each(1, 2, 3, 4, 5)


def equal_groups(numbers: list[int], k: int) -> bool:
    totals = {(0,) * k}
    for number in numbers:
        totals = {
            tuple(sorted((*t[:n], t[n] + number, *t[n + 1 :]))) for t in totals for n in range(k)
        }
    return any(len(set(each)) == 1 for each in totals)


@exercise("equal_groups", equal_groups, larger=LARGER_SPLITS, calls=12, lines=LINES)
def splits() -> Inputs:
    """Most have a total that k divides, and some defeat putting each number where it first fits."""
    chance = Random(0)
    cases = [(numbers, k) for numbers in lists([1, 2, 3], 3) for k in range(1, len(numbers) + 1)]
    for size, k in [(4, 2), (5, 2), (5, 3), (6, 2), (6, 3)] * 16:
        numbers = [chance.randint(1, 8) for _ in range(size)]
        numbers[0] += -sum(numbers) % k
        cases.append((numbers, k))
    cases += [([3, 3, 2, 2, 2], 2), ([2, 2, 2, 3, 3], 2), ([3, 4, 3, 2, 4, 2], 2)]
    cases += product([[6], [3, 3], [2, 2, 2, 2], [12, 1, 11], [100, 300, 200], [9, 10, 11]], [2, 3])
    return sorted(cases, key=lambda case: len(case[0]))
