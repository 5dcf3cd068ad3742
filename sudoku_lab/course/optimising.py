"""Exercises on the best answer: bounds, memos and stacks. The answers here are found otherwise."""

from itertools import combinations, product
from random import Random

from .definition import Inputs, each, exercise

# A bound prunes nearly every plan, but the total alone cannot. The limit on calls leaves room for a
# search that meets the best plan last.
LOPSIDED = [[8 if job == worker else 9 for job in range(10)] for worker in range(10)]


def cheapest_jobs(costs: list[list[int]]) -> int:
    cheapest: dict[tuple[int, ...], int] = {(): 0}  # for the first workers to do these jobs
    for count, row in enumerate(costs, 1):
        for jobs in combinations(range(len(costs)), count):
            cheapest[jobs] = min(
                row[job] + cheapest[jobs[:i] + jobs[i + 1 :]] for i, job in enumerate(jobs)
            )
    return cheapest[tuple(range(len(costs)))]


@exercise("cheapest_jobs", cheapest_jobs, within=[((LOPSIDED,), 20_000)])
def cost_tables() -> Inputs:
    chance = Random(0)
    tables = [[[3]], [[1, 2], [2, 9]], [[1, 5], [5, 1]], [[2, 1], [1, 1]]]
    tables += [[[0]], [[0, 1], [1, 0]], [[7, 7], [7, 7]], [[10, 9], [9, 100]], [[3 * 10**9]]]
    for n, prices in product([3, 3, 4, 4, 5], [range(1, 10), range(3), range(5, 2000)]):
        tables.append([[chance.choice(prices) for _ in range(n)] for _ in range(n)])
    return each(*tables)


def fewest_coins(coins: list[int], amount: int) -> int:
    totals, count = {0}, 0
    while amount not in totals:
        totals = {total + coin for total in totals for coin in coins}
        count += 1
    return count


@exercise("fewest_coins", fewest_coins, within=[(([1, 3, 4, 7, 10, 13, 22], 118), 3000)])
def payable_amounts() -> Inputs:
    for amount, coins in product(range(8), [[1], [1, 2], [1, 3, 4], [5, 1, 4]]):
        yield coins, amount
    yield [2, 3, 1], 6  # an in-or-out search whose memo forgets which coins are left
    yield [1, 7, 10], 14
    yield from [([12, 1, 2], 12), ([25, 1, 10], 30), ([500, 1], 3), ([1], 120)]


def can_pay(coins: list[int], amount: int) -> bool:
    counts = product(*(range(amount // coin + 1) for coin in coins[1:]))
    paid = (sum(n * coin for n, coin in zip(count, coins[1:])) for count in counts)
    return any(part <= amount and (amount - part) % coins[0] == 0 for part in paid)


@exercise("can_pay", can_pay, within=[(([2], 10_000), 100)])
def any_amounts() -> Inputs:
    yield [2], 4  # a search that never reaches 0 could run on for ever with the next ones
    purses = [[2], *map(list, combinations([5, 3, 4], 2)), [6, 9, 4]]
    for amount, coins in product(range(1, 12), purses):
        yield coins, amount
    yield from product([[1], [25, 10], [300, 70]], [15, 45, 370])
    yield [2, 4], 101  # needs `seen`
