"""An answer or a repeat is marked only when it is certain, and every value shown is true."""

import copy
import itertools
import random
from math import inf

import pytest

import sudoku_lab as lab
from tests import searches
from tests.internals import CallTree, EventKind, RecordingSearch, module_of

explain = module_of("change_told").explain


def escape(maze, says=True):
    seen, path = set(), []

    def go(row, col):
        if not (0 <= row < 3 and 0 <= col < 3) or maze[row][col] == "#" or (row, col) in seen:
            return False
        seen.add((row, col))
        path.append((row, col))
        if maze[row][col] == "E" or go(row + 1, col) or go(row, col + 1):
            return says
        path.pop()
        return False

    return path if go(0, 0) else None


def find(items, wanted, low, high):
    if low == high:
        return -1
    middle = (low + high) // 2
    if items[middle] == wanted:
        return middle
    low, high = (middle + 1, high) if items[middle] < wanted else (low, middle)
    return find(items, wanted, low, high)


def fewest_coins(left):
    return 0 if left == 0 else inf if left < 0 else 1 + min(fewest_coins(left - c) for c in (2, 4))


def fails_with_a_reason(n):
    return (None, {n}) if n == 0 else fails_with_a_reason(n - 1)


def all_small(n):
    return n < 2 or (all_small(n - 1) and all_small(n - 2))


def longest(words):
    best = []

    def search(chosen):
        nonlocal best
        if len(chosen) > len(best):
            best = chosen
        for word in words[len(chosen) :]:
            search([*chosen, word])

    search([])
    return best


@pytest.mark.parametrize(
    "call",
    [
        (escape, ["..#", ".#.", "#.E"]),
        (escape, ["...", "...", "..E"], "yes"),
        (escape, ["...", ".#.", "#.E"], "yes"),
        (find, [1, 3, 5], 4, 0, 3),
        (fewest_coins, 5),
        (fails_with_a_reason, 3),
        (all_small, 4),
        (longest, "abc"),
        (searches.fib, 5),
        (searches.countdown, 2),
    ],
)
def test_nothing_is_marked_on_a_guess(call):
    run = lab.watch(*call)
    assert run.finished and run.nodes > 1 and run.answers == []
    assert not any(map(CallTree(run).holds_answer, CallTree(run)))


@pytest.mark.parametrize("maze", [["...", "...", "..E"], ["...", ".#.", "#.E"]])
def test_the_true_that_is_handed_up_is_the_answer_and_the_path_is_not(maze):
    assert [call.arguments for call in lab.watch(escape, maze).answers] == [{"row": 2, "col": 2}]


def words(size):
    found = set()

    def search(word):
        if len(word) == size:
            found.add(word)
        else:
            branch(word)

    def branch(word):
        for letter in "ab":
            search(word + letter)

    search("")
    return sorted(found)


def subsets(items, path=(), found=None):
    found = [] if found is None else found
    if not items:
        found.append(path)
    else:
        subsets(items[1:], path, found)
        subsets(items[1:], (*path, items[0]), found)
    return found


def yields_words(word):
    if len(word) == 2:
        yield word
    else:
        for letter in "ab":
            yield from yields_words(word + letter)


def test_a_stored_or_yielded_item_of_the_result_is_an_answer():
    expected = ["".join(pair) for pair in itertools.product("ab", repeat=2)]
    for run in lab.watch(words, 2), lab.watch(yields_words, ""):
        assert [call.arguments["word"] for call in run.answers] == expected
    run = lab.watch(subsets, "abc")
    assert [call.arguments["path"] for call in run.answers] == run.result
    assert len(lab.watch(words, 11).answers) == 2**11


def test_a_yielded_part_of_an_answer_is_not_one():
    def orders(items):
        if not items:
            yield ""
        for item in items:
            for rest in orders(items.replace(item, "")):
                yield item + rest

    assert [call.arguments["items"] for call in lab.watch(orders, "abc").answers] == ["abc"]


def test_the_caller_can_say_what_an_answer_is():
    run = lab.watch(searches.queens, 6, answer=lambda call: len(call.arguments["columns"]) == 6)
    assert len(run.answers) == 4 and sum(map(CallTree(run).found_answer, CallTree(run))) == 4
    assert lab.watch(words, 2, answer=lambda call: False).answers == []
    with pytest.raises(ValueError, match="answer needs a function"):
        lab.watch(words, 2, answer=True)


def test_any_other_call_is_told_by_what_it_did():
    def told(*call):
        tree = CallTree(lab.watch(*call))
        search = RecordingSearch(tree.run)
        return " ".join(explain(search, step).sentence for step in range(len(tree.run) + 1))

    searches.COUNT = 0
    counting = told(searches.queens, 4)
    assert "It set COUNT to 2." in counting and "Its branch set COUNT to 2." in counting
    assert "It printed 'at 0'." in told(searches.countdown, 1) and "answer" not in counting


def changes_a_corner(n, grid):
    if n:
        grid[20][20] += 1
        changes_a_corner(0, grid)
        grid[20][20] += 1
        changes_a_corner(0, grid)


def twice(n, first, second):
    if n:
        twice(0, first, None)
        twice(0, second, None)


def test_a_repeat_needs_values_that_were_really_compared():
    def repeats(*call):
        tree = CallTree(lab.watch(*call))
        return sum(tree.repeats(node) is not None for node in tree)

    letters = iter("ab")
    assert repeats(twice, 1, [1], [1]) == repeats(twice, 1, {"a": (1,)}, {"a": (1,)}) == 1
    assert repeats(changes_a_corner, 1, [[0] * 32 for _ in range(32)]) == 0
    for pair in (letters, letters), ([1], [True]), (1, 1.0), ({1: 0, 2: 0}, {2: 0, 1: 0}):
        assert repeats(twice, 1, *pair) == 0


def random_value(chance, depth):
    kind = chance.choice([list, tuple, dict, set, None] if depth else [None])
    if kind is None:
        return chance.choice([1, 1.0, True])
    if kind is set:
        return {random_value(chance, 0)}
    if kind is dict:
        return {key: random_value(chance, depth - 1) for key in chance.sample("ab", 2)}
    return kind(random_value(chance, depth - 1) for _ in range(2))


def disguised(value, chance):
    """An equal value, whose types or order may differ."""
    if isinstance(value, dict):
        return {key: disguised(value[key], chance) for key in chance.sample(list(value), 2)}
    if isinstance(value, list | tuple | set):
        return type(value)(disguised(item, chance) for item in value)
    return chance.choice([1, 1.0, True]) if chance.random() < 0.3 else value


@pytest.mark.parametrize("padding", [0, 2000])
def test_writing_an_equal_value_is_seen(padding):
    def overwrite(box, values):
        for value in values():
            box[0] = value

    chance = random.Random(0)
    for _ in range(100):
        first = random_value(chance, 3)
        values = [first, *(disguised(first, chance) for _ in range(3))]
        run = lab.watch(overwrite, [None] * (1 + padding), copy.deepcopy(values).copy)
        lines = [event for event in run.events if run.event(event).kind is EventKind.LINE]
        boxes = [run.variables(event)["box"] for event in lines[2::2]]
        assert repr([box.head[0] if padding else box[0] for box in boxes]) == repr(values)
