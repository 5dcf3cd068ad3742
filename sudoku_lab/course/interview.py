"""The mock interview's six problems. Their answers come from brute force."""

from itertools import pairwise, permutations, product
from math import dist
from random import Random

from .definition import Inputs, each, exercise
from .samples import every_subset


def case_variants(text: str) -> list[str]:
    return ["".join(way) for way in product(*({each.lower(), each.upper()} for each in text))]


@exercise("case_variants", case_variants, any_order=True)
def codes() -> Inputs:
    return each("a", "7", "B", "ab", "a1", "1a", "42", "aa", "Zz", "a1b", "3Z4", "12345", "aB3dE")


def tile_sequences(tiles: str) -> int:
    return len({row for size in range(len(tiles)) for row in permutations(tiles, size + 1)})


@exercise("tile_sequences", tile_sequences, larger=each("ABACABA"))
def tile_sets() -> Inputs:
    return each("A", "AB", "AA", "ABC", "AAB", "ABA", "ZZZ", "NOON", "STOP", "LEVEL", "BANANA")


def all_routes(links: list[list[int]]) -> list[list[int]]:
    last = len(links) - 1
    stops = (order for some in every_subset(range(1, last)) for order in permutations(some))
    routes = ([0, *order, last] for order in stops)
    return [route for route in routes if all(b in links[a] for a, b in pairwise(route))]


@exercise("all_routes", all_routes, any_order=True)
def one_way_maps() -> Inputs:
    """The towns are not numbered in the order of travel, and the last may have roads out."""
    yield from each([[1], []], [[], []], [[1, 2], [2], []], [[2], [], [1]], [[2], [3], [1], []])
    chance = Random(0)
    for size in [4, 5, 6] * 6:
        order = [0, *chance.sample(range(1, size), size - 1)]
        later = [order[order.index(town) + 1 :] for town in range(size)]
        yield ([[town for town in towns if chance.random() < 0.7] for towns in later],)


def most_pieces(text: str) -> int:
    cuts = ([0, *inner, len(text)] for inner in every_subset(range(1, len(text))))
    ways = ([text[start:end] for start, end in pairwise(cut)] for cut in cuts)
    return max(len(way) for way in ways if len(set(way)) == len(way))


@exercise("most_pieces", most_pieces, larger=each("abbaabbaab"))
def texts() -> Inputs:
    """On some, always taking the shortest new piece is not best."""
    short = ["".join(letters) for size in range(1, 6) for letters in product("ab", repeat=size)]
    return each(*short, "aA", "abcabc", "aabcab", "bananas", "abcbcbc", "aaaaaaa")


def beautiful_orders(n: int) -> int:
    orders = (enumerate(order, 1) for order in permutations(range(1, n + 1)))
    return sum(all(a % b == 0 or b % a == 0 for a, b in order) for order in orders)


@exercise("beautiful_orders", beautiful_orders, larger=each(7, 8), calls=1138)
def row_lengths() -> Inputs:
    return each(1, 2, 3, 4, 5, 6)


def most_gold(grid: list[list[int]]) -> int:
    gold = {(r, c): coins for r, row in enumerate(grid) for c, coins in enumerate(row) if coins}
    walks, best = [[cell] for cell in gold], 0
    while walks:
        best = max(best, *(sum(gold[cell] for cell in walk) for walk in walks))
        walks = [[*w, c] for w in walks for c in gold if c not in w and dist(w[-1], c) == 1]
    return best


@exercise("most_gold", most_gold)
def mines() -> Inputs:
    yield from each([[0]], [[5]], [[1, 2]], [[1], [2]], [[3, 0, 4]], [[4], [0], [3]])
    chance = Random(0)
    for height, width in [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4)] * 5:
        yield ([chance.choices([0, 0, 1, 2, 7, 30], k=width) for _ in range(height)],)
