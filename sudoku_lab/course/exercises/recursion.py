"""First exercises on recursion, with no Sudoku in them."""

from itertools import pairwise, product

from ..practice import each
from .recipe import Inputs, Recipe


def words(letters: str, length: int) -> list[str]:
    return ["".join(word) for word in product(letters, repeat=length)]


def digit_sum(n: int) -> int:
    return sum(map(int, str(n)))


def whole_numbers() -> Inputs:
    return each(0, 7, 9, 10, 11, 25, 99, 100, 472, 1005, 987654)


def street_walks(east: int, south: int) -> int:
    return sum(walk.count("E") == east for walk in words("ES", east + south))


def distances() -> Inputs:
    return sorted(product(range(5), repeat=2), key=sum)


def coin_tosses(n: int) -> list[str]:
    return words("HT", n)


def no_doubles(letters: str, length: int) -> list[str]:
    return [word for word in words(letters, length) if all(a != b for a, b in pairwise(word))]


def letters_and_lengths() -> Inputs:
    return [(letters, length) for length in range(1, 5) for letters in ("ab", "abc", "x", "stop")]


RECIPES = {
    "digit_sum": Recipe(digit_sum, whole_numbers),
    "street_walks": Recipe(street_walks, distances),
    "coin_tosses": Recipe(coin_tosses, lambda: each(1, 2, 3, 4, 5), any_order=True),
    "no_doubles": Recipe(no_doubles, letters_and_lengths, any_order=True),
}
