"""Exercises on subsets, combinations and orderings. Their answers come from brute force."""

from itertools import combinations_with_replacement, permutations, product

from .definition import Inputs, each, exercise
from .samples import every_subset


def subset_sum(numbers: list[int], target: int) -> int:
    return sum(sum(subset) == target for subset in every_subset(numbers))


@exercise("subset_sum", subset_sum)
def numbers_and_targets() -> Inputs:
    for numbers in [], [1], [2], [2, 1], [1, 2, 3], [5, 5, 5], [6, 2, 10, 4], [3, 1, 4, 1, 5, 2]:
        for target in 0, 1, 2, 3, 5, 10, 16:
            yield numbers, target
    yield from product([[12, 1, 2], [11, 10, 21, 1], [300, 100, 200]], [12, 22, 300])


def baskets(prices: list[int], money: int) -> list[list[int]]:
    return [basket for basket in every_subset(sorted(prices)) if sum(basket) <= money]


@exercise("baskets", baskets, any_order_inside=True)
def prices_and_money() -> Inputs:
    yield from product([[1], [1, 2], [1, 2, 3], [7, 2, 3], [4, 1, 6, 2, 3]], [1, 5, 9])
    yield from product([[12, 1, 2], [250, 9, 40, 10]], [0, 12, 50, 300])


def bowls(flavours: list[str], size: int) -> list[list[str]]:
    return [list(bowl) for bowl in combinations_with_replacement(flavours, size)]


@exercise("bowls", bowls, any_order_inside=True)
def flavours_and_sizes() -> Inputs:
    menus = ["A", "A B", "A B C", "D B A C", "mint lime", "b B", "A AB B"]
    return product(map(str.split, menus), [1, 2, 3, 4])


def gift_plans(n: int) -> list[list[int]]:
    plans = permutations(range(n))
    return [list(plan) for plan in plans if all(plan[giver] != giver for giver in range(n))]


@exercise("gift_plans", gift_plans, any_order=True, larger=each(6, 7, 8))
def numbers_of_friends() -> Inputs:
    return each(2, 3, 1, 4, 5)
