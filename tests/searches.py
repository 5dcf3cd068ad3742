"""Recursive functions that are no Sudoku solvers, in the styles that people write."""

import functools
from collections import defaultdict
from dataclasses import dataclass
from heapq import heappush


def combination_sum(nums, target):
    found = []

    def combine(start, path, left):
        if left == 0:
            found.append(path[:])
            return
        for i in range(start, len(nums)):
            if fits(nums[i], left):
                path.append(nums[i])
                combine(i, path, left - nums[i])
                path.pop()

    combine(0, [], target)
    return found


def fits(number, left):
    return number <= left


def forgets_to_pop(nums, left, path):
    for number in nums:
        if number <= left:
            path.append(number)
            forgets_to_pop(nums, left - number, path)


def copying(nums, left, path=(), start=0):
    if left == 0:
        return [list(path)]
    found = []
    for i in range(start, len(nums)):
        if nums[i] <= left:
            found += copying(nums, left - nums[i], list(path) + [nums[i]], i)
    return found


class Solution:
    def permute(self, nums):
        self.found, self.path = [], []
        self.extend(nums)
        return self.found

    def extend(self, nums):
        if len(self.path) == len(nums):
            self.found.append(self.path[:])
        for number in nums:
            if number not in self.path:
                self.path.append(number)
                self.extend(nums)
                self.path.pop()


def subsets(items):
    if not items:
        yield []
        return
    for rest in subsets(items[1:]):
        yield rest
        yield [items[0], *rest]


def is_even(n):
    return n == 0 or is_odd(n - 1)


def is_odd(n):
    return n != 0 and is_even(n - 1)


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


@functools.cache
def cached_fib(n):
    return n if n < 2 else cached_fib(n - 1) + cached_fib(n - 2)


class Found(Exception):
    pass


def exits_by_raising(n):
    def down(k):
        if k == 0:
            raise Found(n)
        down(k - 1)

    try:
        down(n)
    except Found as found:
        return found.args[0]


COUNT = 0


def queens(n, columns=()):
    global COUNT
    if len(columns) == n:
        COUNT += 1
    for col in range(n):
        if all(abs(col - c) not in (0, len(columns) - r) for r, c in enumerate(columns)):
            queens(n, (*columns, col))
    return COUNT


def is_full(call):
    return len(call.arguments["columns"]) == call.arguments["n"]


def countdown(n):
    print("at", n)
    if n:
        countdown(n - 1)


@dataclass
class Node:
    value: int
    next: "Node | None" = None


def double_all(node):
    if node:
        node.value *= 2
        double_all(node.next)


def first_queens(n, columns):
    if len(columns) == n:
        return True
    for col in range(n):
        if all(abs(col - c) not in (0, len(columns) - r) for r, c in enumerate(columns)):
            columns.append(col)
            if first_queens(n, columns):
                return True
            columns.pop()
    return False


def take_or_leave(items, i, path, found):
    if i == len(items):
        found.append(path[:])
        return found
    path.append(items[i])
    take_or_leave(items, i + 1, path, found)
    path.pop()
    return take_or_leave(items, i + 1, path, found)


def brackets(n, text="", opened=0):
    if len(text) == 2 * n:
        yield text
    if opened < n:
        yield from brackets(n, text + "(", opened + 1)
    if len(text) < 2 * opened:
        yield from brackets(n, text + ")", opened)


def escape_maze(maze, row, col, seen):
    if maze[row][col] == "E":
        return True
    seen.add((row, col))
    for r, c in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
        if maze[r][c] != "#" and (r, c) not in seen and escape_maze(maze, r, c, seen):
            return True
    return False


def tour(rows, cols, path):
    if len(path) == rows * cols:
        return True
    for dr, dc in (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2):
        r, c = path[-1][0] + dr, path[-1][1] + dc
        if not (0 <= r < rows and 0 <= c < cols) or (r, c) in path:
            continue
        if tour(rows, cols, path + [(r, c)]):
            return True
    return False


BORDERS = [("WA", "NT"), ("WA", "SA"), ("NT", "SA"), ("NT", "Q"), ("SA", "Q"), ("SA", "NSW")]
BORDERS += [("SA", "V"), ("Q", "NSW"), ("NSW", "V")]
DOMAINS = {state: ["red", "green", "blue"] for state in ("WA", "Q", "V", "NT", "SA", "NSW", "T")}


def colour_map(domains):
    undecided = [state for state in domains if len(domains[state]) > 1]
    if not undecided:
        return all(domains[a] != domains[b] for a, b in BORDERS)
    state = undecided[0]
    for colour in domains[state]:
        near = [b if a == state else a for a, b in BORDERS if state in (a, b)]
        narrowed = {s: [c for c in domains[s] if c != colour or s not in near] for s in domains}
        if all(narrowed.values()) and colour_map(narrowed | {state: [colour]}):
            return True
    return False


@dataclass
class Branch:
    value: int
    left: "Branch | None" = None
    right: "Branch | None" = None


def height(node):
    return 1 + max(height(node.left), height(node.right)) if node else 0


def reachable(graph, start):
    stack, seen = [start], []
    while stack:
        place = stack.pop()
        if place in seen:
            continue
        seen.append(place)
        for other in graph[place]:
            stack.append(other)
    return seen


def changes_in_disguise(n, items, table):
    """Each line changes something, without looking as if it does."""
    push = items.append
    push(n)
    heappush(items, -n)
    same = items
    same += [n]
    sorted(map(push, [n]))
    items.append(n and changes_in_disguise(n - 1, items, table))
    del items[0]
    size = len(table[n])
    return size + len(items)


def reads_a_defaultdict(n):
    return changes_in_disguise(n, [], defaultdict(list))
