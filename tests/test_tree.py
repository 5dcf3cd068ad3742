"""The tree of a search: its choices, its pruned options, its size; and the turns of a loop."""

import random
import re
from functools import cache

import pytest

import sudoku_lab as lab
from tests import searches
from tests.frames import by_lines, check_frames, panels
from tests.internals import FrameKey, Renderer, TreeView, searches_of, whole_tree


def search_of(*call):
    return searches_of([lab.watch(*call)], "")[0]


def test_six_queens_prunes_140_of_171_options():
    verdicts = []

    def place(columns):
        for col in range(6):
            row = len(columns)
            verdicts.append(
                all(c != col and abs(c - col) != row - r for r, c in enumerate(columns))
            )
            if verdicts[-1] and (row == 5 or place([*columns, col])):
                return True
        return False

    place([])
    search = search_of(searches.first_queens, 6, [])
    options = [option for node in search.tree()[0][1:] for option in search.options(node)]
    options.sort(key=lambda option: (option.step, option.child is not None))
    assert [option.child is not None for option in options] == verdicts
    assert (verdicts.count(False), len(verdicts)) == (140, 171)
    view, last = TreeView(search, 830), len(search.source)
    assert "140 options pruned" in view.panel([], last, False).alt
    assert "pruned" not in view.panel([], last, False, pruned=False).alt
    assert "pruned" not in view.panel([], 2, False).alt


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ((searches.take_or_leave, [7, 8], 0, [], []), ["7", "no 7"]),
        ((searches.combination_sum, [2, 3, 9], 5), ["2", "3", "9 pruned"]),
        ((searches.brackets, 2), ["("]),
        ((searches.colour_map, searches.DOMAINS), ["WA=red"]),
        ((searches.fib, 4), ["n=3", "n=2"]),
        (
            (searches.height, searches.Branch(2, searches.Branch(1), searches.Branch(3))),
            ["node.left", "node.right"],
        ),
    ],
)
def test_an_edge_is_labelled_with_its_choice(call, expected):
    search = search_of(*call)
    options = search.options(next(search.children(0)))
    assert [option.text + ("" if option.child else " pruned") for option in options] == expected


def test_a_call_that_a_cache_answers_is_not_drawn_as_pruned():
    def pruned(run):
        [search] = searches_of([run], "")
        return sorted(each.text for node in search.tree()[0][1:] for each in search.pruned(node))

    @cache
    def ways(left):
        total = left == 0
        for stride in 1, 2:
            if stride <= left:
                total += ways(left - stride)
        return total

    class Stairs:
        @cache  # noqa: B019
        def ways(self, left):
            total = left == 0
            for stride in 1, 2:
                if stride <= left:
                    total += self.ways(left - stride)
            return total

    # Each amount is worked out once. Only 1 and 2 from 0, and 2 from 1, fail the test.
    assert pruned(lab.watch(ways, 5)) == pruned(lab.watch(Stairs().ways, 5)) == ["1", "2", "2"]


def test_in_predict_the_tree_gives_away_nothing_of_what_is_to_come():
    def tree(stop):
        def count(n):
            for stride in 1, 2:
                if n + stride <= stop:
                    count(n + stride)

        return Renderer([lab.watch(count, 0)]).frame(3, predict=True).lanes[0]["tree"].html

    assert tree(3) == tree(5) == tree(12)


def test_a_turn_names_the_items_that_moved():
    def sweep(queue, domains):
        while queue:
            name, value = queue.pop(0)
            domains[name].remove(value)

    run = lab.watch(sweep, [("A", 3), ("B", 1)], {"A": [1, 3], "B": [1, 2]})
    told = "takes ('A', 3) out of queue. It takes 3 out of domains['A']."
    assert told in panels(run, 2)["sentence"]


def test_a_sentence_says_what_changed_and_leaves_no_argument_out():
    told = panels(lab.watch(searches.colour_map, searches.DOMAINS), 2)["sentence"]
    assert "chooses “WA=red”" in told and "domains['WA'] is ['red']" in told

    def walks(east, north):
        return walks(east, north - 1) if north else 1

    assert "walks(0, 1)" in panels(lab.watch(walks, 0, 2), 2)["stack"]


@pytest.mark.parametrize(("n", "labelled"), [(7, True), (8, True), (11, False), (12, None)])
def test_a_tree_is_labelled_then_dots_and_folded_only_past_300_nodes(n, labelled):
    search = search_of(searches.fib, n)
    whole = whole_tree(search, 830, 300, True, len(search.source))
    if labelled is None:
        assert whole is None
    else:
        assert whole.geometry.width <= 830 and whole.geometry.height <= 300
        assert all(shape.choice or shape.rows for shape in whole.geometry.shapes[1:]) == labelled


def test_dead_ends_are_the_leaves_that_found_nothing():
    def dead_ends(run):
        renderer, found, step = Renderer([run]), [], 0
        while target := renderer.jump(FrameKey(step), "next dead end"):
            step = target[0]
            found.append(run.event(run.steps[step - 1]).call.arguments.get("columns"))
        return found

    assert dead_ends(lab.watch(searches.first_queens, 4, [])) == [[0, 2], [0, 3, 1]]
    assert dead_ends(lab.watch(searches.fib, 5)) == []


def test_a_function_that_does_not_recurse_steps_by_turns():
    graph = {"a": ["b", "c"], "b": [], "c": ["a"]}
    for run in (
        lab.watch(searches.reachable, graph, "a"),
        lab.watch(lambda: searches.reachable(graph, "a")),
    ):
        shown = [panels(run, step, draw=lambda v: "".join(v["stack"])) for step in range(2, 6)]
        assert len(run) == 6 and [each["board"] for each in shown] == ["bc", "ba", "b", ""]
        assert "changes stack from ['a'] to ['b', 'c']" in shown[0]["sentence"]
        assert "place = 'c' (changed)" in shown[1]["variables"]
        frames = list(by_lines(renderer := Renderer([run])))
        check_frames(renderer, frames)
        said = " ".join(frame.lanes[0]["sentence"].alt for frame in frames)
        assert len(re.findall("The test “stack”", said)) == 5


def random_value(chance, depth=0):
    atoms = [None, True, 0, 1, 1.0, float("nan"), 10**50, "", "<a>", "a=b, c", "\0", b"x", range(3)]
    kind = chance.randrange(9 if depth < 4 else 1)
    if kind < 3:
        return chance.choice(atoms)
    items = [random_value(chance, depth + 1) for _ in range(chance.randrange(4))]
    keys = chance.sample(atoms, len(items))
    grid = [list(keys) for _ in items]
    linked = searches.Node(*[*items, 0][:2])
    return [items, tuple(items), dict(zip(keys, items)), set(keys), grid, linked][kind - 3]


@pytest.mark.parametrize("seed", range(25))
def test_every_frame_draws_whatever_the_values(seed):
    chance, best = random.Random(seed), None
    pool = [random_value(chance) for _ in range(40)]

    def search(depth, value, path):
        nonlocal best
        best = pool.pop()
        for option in [pool.pop(), pool.pop()] if depth else []:
            if len(pool) % 3:
                search(depth - 1, option, path + [option])
        path.append(path)
        return pool.pop()

    def loop(values):
        for value in values:
            last = value
        return last

    for run in lab.watch(loop, pool[:5]), lab.watch(search, 2, pool.pop(), []):
        assert run.finished
        check_frames(renderer := Renderer([run]), by_lines(renderer))


def test_a_best_that_starts_as_none_and_a_deeply_nested_result_draw():
    def shortest(graph, start, goal):
        best = None

        def go(path):
            nonlocal best
            if path[-1] == goal and (best is None or len(path) < len(best)):
                best = path[:]
            for place in graph[path[-1]]:
                go(path + [place])

        go([start])
        return best

    def nested(n):
        return 1 if n == 0 else [nested(n - 1), nested(n - 1)]

    for run in lab.watch(shortest, {0: [2, 1], 1: [3], 2: [1], 3: []}, 0, 3), lab.watch(nested, 5):
        check_frames(renderer := Renderer([run]), map(renderer.frame, range(len(run) + 1)))
