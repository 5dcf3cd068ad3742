"""First exercises on recursion, with no Sudoku in them."""

from itertools import pairwise, product
from math import comb

from .definition import Inputs, each, exercise


def words(letters: str, length: int) -> list[str]:
    return ["".join(word) for word in product(letters, repeat=length)]


def digit_sum(n: int) -> int:
    return sum(map(int, str(n)))


@exercise("digit_sum", digit_sum)
def whole_numbers() -> Inputs:
    yield from each(0, 7, 9, 1, 10, 11, 19, 20, 25, 55, 90, 99, 100, 101, 110, 472, 999, 1005)
    yield from each(987654, 10**9, 98765432109876543211)  # a float cannot hold the last


def street_walks(east: int, south: int) -> int:
    return comb(east + south, east)


@exercise("street_walks", street_walks)
def distances() -> Inputs:
    return [*sorted(product(range(5), repeat=2), key=sum), (0, 10), (11, 1)]


def coin_tosses(n: int) -> list[str]:
    return words("HT", n)


@exercise("coin_tosses", coin_tosses, any_order=True)
def numbers_of_tosses() -> Inputs:
    return each(*range(1, 13))


def no_doubles(letters: str, length: int) -> list[str]:
    return [word for word in words(letters, length) if all(a != b for a, b in pairwise(word))]


@exercise("no_doubles", no_doubles, any_order=True)
def letters_and_lengths() -> Inputs:
    alphabets = "ab", "abc", "x", "stop", "aA", "ZYX"
    return [(letters, length) for length in range(1, 5) for letters in alphabets]
