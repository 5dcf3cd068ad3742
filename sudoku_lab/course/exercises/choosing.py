"""Exercises on subsets, combinations and orderings. Their answers come from brute force."""

from itertools import combinations_with_replacement, permutations, product

from ..practice import each, every_subset
from .recipe import Inputs, Recipe


def subset_sum(numbers: list[int], target: int) -> int:
    return sum(sum(subset) == target for subset in every_subset(numbers))


def numbers_and_targets() -> Inputs:
    for numbers in [], [1], [2], [2, 1], [1, 2, 3], [5, 5, 5], [6, 2, 10, 4], [3, 1, 4, 1, 5, 2]:
        for target in 0, 1, 2, 3, 5, 10, 16:
            yield numbers, target


def baskets(prices: list[int], money: int) -> list[list[int]]:
    return [basket for basket in every_subset(sorted(prices)) if sum(basket) <= money]


def prices_and_money() -> Inputs:
    return product([[1], [1, 2], [1, 2, 3], [7, 2, 3], [4, 1, 6, 2, 3]], [1, 5, 9])


def bowls(flavours: list[str], size: int) -> list[list[str]]:
    return [list(bowl) for bowl in combinations_with_replacement(flavours, size)]


def flavours_and_sizes() -> Inputs:
    return product(map(list, ["A", "AB", "ABC", "DBAC"]), [1, 2, 3, 4])


def gift_plans(n: int) -> list[list[int]]:
    plans = permutations(range(n))
    return [list(plan) for plan in plans if all(plan[giver] != giver for giver in range(n))]


RECIPES = {
    "subset_sum": Recipe(subset_sum, numbers_and_targets, may_scribble=True),
    "baskets": Recipe(baskets, prices_and_money, may_scribble=True, any_order_inside=True),
    "bowls": Recipe(bowls, flavours_and_sizes, may_scribble=True, any_order_inside=True),
    "gift_plans": Recipe(gift_plans, lambda: each(2, 3, 1, 4, 5), any_order=True),
}
