"""The twelve practice problems. Their answers come from brute force, and not from backtracking."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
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
from typing import Any, TypeVar

from ..marking.exercise import Case, Exercise

Item = TypeVar("Item")
# Ample for brute force, and a runaway that builds ever longer lists still ends soon.
LINES = 500_000


def every_subset(items: Iterable[Item]) -> list[list[Item]]:
    """The smallest first. Equal items count as different ones."""
    items = list(items)
    return [list(subset) for size in range(len(items) + 1) for subset in combinations(items, size)]


def subsets(items: list[int]) -> list[Any]:
    return different(map(tuple, every_subset(sorted(items))))


def orderings(items: list[int]) -> list[Any]:
    return different(permutations(items))


def picks(n: int, k: int) -> list[Any]:
    return different(combinations(range(1, n + 1), k))


def sums(numbers: list[int], target: int) -> list[Any]:
    sizes = range(1, target // min(numbers) + 1)
    ways = (way for n in sizes for way in combinations_with_replacement(sorted(numbers), n))
    return different(way for way in ways if sum(way) == target)


def sums_once(numbers: list[int], target: int) -> list[Any]:
    return [way for way in subsets(numbers) if sum(way) == target]


def brackets(n: int) -> list[str]:
    found = []
    for moves in product((1, -1), repeat=2 * n):
        if sum(moves) == 0 and min(accumulate(moves)) == 0:
            found.append("".join("(" if move == 1 else ")" for move in moves))
    return found


def palindrome_pieces(text: str) -> list[Any]:
    cuts = ([0, *inner, len(text)] for inner in subsets(list(range(1, len(text)))))
    ways = ([text[a:b] for a, b in pairwise(cut)] for cut in cuts)
    return [way for way in ways if all(piece == piece[::-1] for piece in way)]


def word_search(grid: list[list[str]], word: str) -> bool:
    letters = {(r, c): letter for r, row in enumerate(grid) for c, letter in enumerate(row)}
    paths = [[cell] for cell in letters if letters[cell] == word[0]]
    for letter in word[1:]:
        spots = [cell for cell in letters if letters[cell] == letter]
        paths = [[*p, c] for p in paths for c in spots if c not in p and dist(p[-1], c) == 1]
    return bool(paths)


def queens(n: int) -> int:
    def diagonals(columns: tuple[int, ...], way: int) -> int:
        return len({col + way * row for row, col in enumerate(columns)})

    return sum(diagonals(p, 1) == diagonals(p, -1) == n for p in permutations(range(n)))


def equal_groups(numbers: list[int], k: int) -> bool:
    totals = {(0,) * k}
    for number in numbers:
        totals = {
            tuple(sorted((*t[:n], t[n] + number, *t[n + 1 :]))) for t in totals for n in range(k)
        }
    return any(len(set(each)) == 1 for each in totals)


def different(answers: Iterable[tuple[Any, ...]]) -> list[Any]:
    return [list(answer) for answer in dict.fromkeys(answers)]


def each(*values: Any) -> list[tuple[Any, ...]]:
    return [(value,) for value in values]


def lists(numbers: Iterable[int], longest: int) -> list[list[int]]:
    """Every list of these numbers, the shortest first."""
    numbers = list(numbers)
    return [list(p) for n in range(1, longest + 1) for p in product(numbers, repeat=n)]


def turned_and_mirrored(grid: list[str]) -> Iterator[list[str]]:
    for _ in range(4):
        yield grid
        yield grid[::-1]
        grid = ["".join(column) for column in zip(*reversed(grid))]


def grids() -> list[tuple[Any, ...]]:
    """Few letters make many false starts, so a search has to back up.

    ABBBC has to go round its square of cells one way. Whatever the order of directions, some copy
    of that grid sends a search the other way first, over the cells that it will need again.
    """
    chance, cases = Random(0), []
    for rows, word in [("A", "A"), ("A", "B"), ("AB", "BA"), ("A B", "BA"), ("AB", "ABA")]:
        cases.append((rows.split(), word))
    for rows in "AB CD", "ABC DEF", "AB CD EF":
        cases += [(rows.split(), "".join(pair)) for pair in permutations(rows.replace(" ", ""), 2)]
    cases += [(grid, "ABBBC") for grid in turned_and_mirrored(["ABC", "BBD"])]
    for height, width in [(1, 3), (2, 2), (2, 3), (3, 2), (3, 3)] * 24:
        grid = ["".join(chance.choices("AAB", k=width)) for _ in range(height)]
        length = chance.randint(3, min(height * width + 1, 7))
        cases.append((grid, "".join(chance.choices("AAB", k=length))))
    cases.sort(key=lambda case: (len("".join(case[0])), len(case[1])))
    return [([list(row) for row in grid], word) for grid, word in cases]


def splits() -> list[tuple[Any, ...]]:
    """Most have a total that k divides, and some defeat putting each number where it first fits."""
    chance = Random(0)
    cases = [(numbers, k) for numbers in lists([1, 2, 3], 3) for k in range(1, len(numbers) + 1)]
    for size, k in [(4, 2), (5, 2), (5, 3), (6, 2), (6, 3)] * 16:
        numbers = [chance.randint(1, 8) for _ in range(size)]
        numbers[0] += -sum(numbers) % k
        cases.append((numbers, k))
    cases += [
        ([3, 3, 2, 2, 2], 2),
        ([2, 2, 2, 3, 3], 2),
        ([3, 4, 3, 2, 4, 2], 2),
        ([2, 2, 2, 2], 3),
    ]
    return sorted(cases, key=lambda case: len(case[0]))


def problem(
    name: str,
    answer: Callable[..., Any],
    cases: list[tuple[Any, ...]],
    larger: list[tuple[Any, ...]],
    calls: int,
    **order: bool,
) -> Exercise:
    """`calls` is what the usual search makes on the last of the larger cases."""
    *others, last = larger
    return Exercise(
        name,
        [(arguments, answer(*arguments)) for arguments in cases],
        larger=[
            *((each, answer(*each)) for each in others),
            Case(last, answer(*last), calls=calls),
        ],
        lines=LINES,
        **order,
    )


@cache
def practice() -> dict[str, Exercise]:
    distinct = each([1], [1, 2], [2, 1], [1, 2, 3], [7, 3, 5], [4, 1, 3, 2])
    repeating = each(*lists([1, 2], 4), [3, 1, 2, 1], [5, 7, 5, 9])
    sizes = [(n, k) for n in range(1, 6) for k in range(1, n + 1)]
    coins = [[1], [2], [1, 2], [2, 3], [3, 2], [5, 1], [2, 3, 5], [7, 2, 3], [4, 6, 3, 2]]
    entries = [*lists([1, 2], 3), [3, 1, 2], [5, 1, 2, 1], [2, 5, 2, 1, 2], [1, 1, 1, 2, 2]]
    texts = ["".join(map(chr, codes)) for codes in lists(b"ab", 4)] + ["abca", "abcba", "aabcb"]
    snake = [list("ABCE"), list("SFES"), list("ADEE")]
    # The first group that adds up leaves the rest with no split.
    greedy_traps = [([5, 3, 7, 4, 9, 1, 9, 3, 4], 3), ([4, 6, 5, 5, 8, 11, 7, 12, 8], 3)]
    sets, rows = {"any_order_inside": True}, {"any_order": True}
    problems = [
        problem("subsets", subsets, distinct, each([6, 2, 5, 1, 4, 3]), 64, **sets),
        problem(
            "subsets_with_repeats",
            subsets,
            repeating,
            each([2, 1, 3, 2, 1], [1, 2] * 5),
            36,
            **sets,
        ),
        problem("permutations", orderings, distinct, each([5, 2, 4, 1, 3]), 326, **rows),
        problem(
            "permutations_with_repeats",
            orderings,
            repeating,
            each([1, 3, 2, 1, 3], [3, 1, 4, 1, 3, 2], [1, 2, 1, 2, 1, 2, 1]),
            125,
            **rows,
        ),
        problem("combinations", picks, sizes, [(7, 4), (12, 2)], 79, **sets),
        problem(
            "combination_sum",
            sums,
            [(c, t) for t in range(1, 9) for c in coins],
            [([8, 3, 7, 4], 15), ([2, 3, 5], 20)],
            91,
            **sets,
        ),
        problem(
            "combination_sum_once",
            sums_once,
            [(e, t) for e in entries for t in range(1, 6)],
            [([10, 1, 2, 7, 6, 1, 5], 8), ([1, 2] * 6, 8)],
            23,
            **sets,
        ),
        problem("brackets", brackets, each(1, 2, 3, 4), each(5, 7), 2055, **rows),
        problem(
            "palindrome_pieces",
            palindrome_pieces,
            each(*texts),
            each("abaabba", "abcdefgfehij"),
            22,
            **rows,
        ),
        problem(
            "word_search",
            word_search,
            grids(),
            [(snake, "ABCESEEEFS"), (snake, "ABCESEEDASFC")],
            120,
        ),
        problem("queens", queens, each(1, 2, 3, 4, 5), each(6, 7), 552),
        problem(
            "equal_groups",
            equal_groups,
            splits(),
            [
                *greedy_traps,
                ([4, 3, 2, 3, 5, 2, 1], 4),
                ([1, 1, 1, 1, 2, 2, 2, 2], 4),
                ([2, 2, 2, 2, 3, 4, 5], 4),
            ],
            12,
        ),
    ]
    return {each.name: each for each in problems}
