"""`watch` records what really ran, and always ends."""

import _thread
import copy
import functools
import gc
import itertools
import re
import subprocess
import sys
import textwrap
import threading
import tracemalloc
from collections import deque

import pytest

import sudoku_lab as lab
from tests import searches
from tests.cells import run_cell
from tests.internals import CallTree, EventKind, Tracer, brief, changes, module_of, recorded

archive = module_of("Archive")
origin = module_of("is_library")
KEPT = int | list | tuple | dict


def define(source, filename=None):
    """The function `f` of some code, made as a notebook would make it."""
    return run_cell(textwrap.dedent(source), filename=filename)["f"]


def witness(function, *arguments):
    """Each line's stack and a deep copy of its variables, from a tracer of the plainest kind."""
    seen = []

    def wanted(frame):
        code = frame.f_code
        return code.co_filename == searches.__file__ and not code.co_name.startswith("<")

    def tracer(frame, event, value):
        if event == "line":
            stack, up = [], frame
            while up:
                stack += [(up.f_code.co_name, up.f_lineno)] if wanted(up) else []
                up = up.f_back
            plain = {k: v for k, v in frame.f_locals.items() if isinstance(v, KEPT)}
            seen.append((stack[::-1], copy.deepcopy(plain)))
        return tracer if wanted(frame) else None

    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        result = function(*arguments)
        result = list(result) if hasattr(result, "send") else result
    finally:
        sys.settrace(before)
    return result, seen


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (searches.combination_sum, ([2, 3, 5], 8)),
        (searches.copying, ([2, 3, 5], 8)),
        (searches.Solution().permute, ([1, 2, 3],)),
        (searches.subsets, ([1, 2, 3],)),
        (searches.is_even, (5,)),
        (searches.exits_by_raising, (3,)),
        (searches.changes_in_disguise, (2, [], ["", "a", "b"])),
        (searches.reads_a_defaultdict, (2,)),
    ],
)
def test_every_line_has_its_real_stack_and_values(function, arguments):
    result, seen = witness(function, *copy.deepcopy(arguments))
    run = lab.watch(function, *arguments)
    lines = [event for event in run.events if run.event(event).kind is EventKind.LINE]
    assert (run.outcome, run.result, len(lines)) == ("returned", result, len(seen))
    for event, (stack, variables) in zip(lines, seen):
        assert [(call.name, line) for call, line in run.stack(event)] == stack
        assert variables.items() <= run.variables(event).items()


def test_calls_keep_their_arguments_as_they_were():
    run = lab.watch(searches.combination_sum, [2, 3], 5)
    calls = [call for call in run.calls if call.name == "combine"]
    paths = [call.arguments["path"] for call in calls]
    assert paths == [[], [2], [2, 2], [2, 3], [3]]
    assert calls[3].parent is calls[1] and [call.depth for call in calls] == [1, 2, 3, 3, 2]
    assert [
        list(c.arguments["path"]) for c in lab.watch(searches.copying, [2, 3], 5).calls
    ] == paths
    assert (len(run), run.nodes, list(run.depths)) == (10, 5, [0, 1, 2, 3, 2, 3, 2, 1, 2, 1, 0])
    assert list(CallTree(run)) == calls and run.calls[2].name == "fits"


def test_a_return_says_what_it_left_changed():
    [change] = changes(lab.watch(searches.forgets_to_pop, [2], 4, []).calls[1])
    assert change == ("path", [2], [2, 2], True)
    rebinds = define("def f(path):\n    path = path + [1]")
    assert changes(lab.watch(rebinds, []).calls[0]) == []
    both = define("def f(path):\n    path.append(1)\n    path = path[:-1]")
    assert changes(lab.watch(both, []).calls[0]) == [("path", [], [1], True)]
    leaf = lab.watch(searches.Solution().permute, [1]).calls[-1]
    assert changes(leaf) == [("self.found", [], [[1]], True)]


@pytest.mark.parametrize(
    ("function", "arguments", "answers", "label"),
    [
        (searches.combination_sum, ([2, 3, 5], 8), 3, ["start", "path", "left"]),
        (searches.copying, ([2, 3, 5], 8), 0, ["left", "path", "start"]),
        (searches.Solution().permute, ([1, 2, 3],), 6, ["self.path"]),
        (searches.queens, (6,), 0, ["columns"]),
    ],
)
def test_the_tree_marks_answers_and_labels_by_what_varies(function, arguments, answers, label):
    searches.COUNT = 0
    tree = CallTree(lab.watch(function, *arguments))
    assert sum(map(tree.found_answer, tree)) == answers
    assert tree.varying[next(iter(tree)).function] == label


def test_divide_and_conquer_finds_no_answers():
    halves = define("def f(a): return sorted(f(a[::2]) + f(a[1::2])) if a[1:] else a")
    factorial = define("def f(n): return n * f(n - 1) if n else 1")
    for run in lab.watch(halves, [3, 1, 2]), lab.watch(factorial, 4):
        assert not any(map(CallTree(run).found_answer, CallTree(run)))


def test_repeats_and_caching():
    tree = CallTree(lab.watch(searches.fib, 6))
    assert tree.run.nodes == 25 and sum(tree.repeats(node) is None for node in tree) == 7
    assert tree.size(tree.run.calls[1]) == 15
    searches.cached_fib.cache_clear()
    assert lab.watch(searches.cached_fib, 30).nodes == 31
    again = lab.watch(searches.cached_fib, 30)
    assert (again.result, len(again.calls), len(again)) == (832040, 0, 0)


def test_generators_mutual_recursion_and_exceptions():
    assert len(lab.watch(searches.subsets, [1, 2, 3]).calls) == 4
    assert lab.watch(searches.is_even, 5).max_depth == 6
    run = lab.watch(searches.exits_by_raising, 2)
    assert [type(call.error) for call in run.calls[1:]] == [searches.Found] * 3
    assert run.result == 2 and run.calls[0].error is None and len(run) == 6


def test_printed_text_belongs_to_its_step():
    run = lab.watch(searches.countdown, 2)
    assert [run.printed(until=event) for event in run.steps[:3]] == ["", "at 2\n", "at 2\nat 1\n"]


def test_objects_arrays_and_cycles_are_kept_as_they_were():
    chain = searches.Node(1, searches.Node(2))
    assert lab.watch(searches.double_all, chain).calls[0].arguments["node"].next.value == 2
    numpy = pytest.importorskip("numpy")
    run = lab.watch(define("def f(a):\n    a[0] = 7"), numpy.zeros(2, int))
    assert changes(run.calls[0]) == [("a", [0, 0], [7, 0], True)]
    loop = define("def f(a):\n    a.append(a)\n    return a")
    assert brief(lab.watch(loop, []).calls[0].result).startswith("[[[")


@pytest.mark.parametrize(
    ("body", "outcome", "line"),
    [
        ("while True: pass", "stopped", 2),
        ("while True:\n        g()", "stopped", 2),
        ("return f()", "too deep", 2),
        ("return any(f() for _ in 'a')", "too deep", 2),
        ("try: f()\n    except: f()", "too deep", 2),
        ("while 1:\n        try:\n            while 1: g()\n        except: pass", "stopped", 4),
        ("e = []\n    while True:\n        try: g()\n        except BaseException as x: e += [x]",
         "stopped", 3),
        ("return [0 for _ in iter(int, 1) if 0]", "stopped", 2),
        ("while True: yield 1", "stopped", None),
        ("x = 1\n    return x / 0", "crashed", 3),
        ("exit()", "crashed", 2),
    ],
)  # fmt: skip
def test_every_runaway_ends_with_a_message(body, outcome, line, monkeypatch):
    monkeypatch.setattr("sudoku_lab.tracing.watch.PATIENCE", 30_000)
    before = sys.gettrace(), sys.getrecursionlimit(), sys.stdout, threading.active_count()
    run = lab.watch(define(f"def f():\n    {body}\ndef g():\n    for n in 'ab': pass"))
    assert run.outcome == outcome and run.note and "at least" in run.count
    assert line is None or f"line {line}" in run.note
    assert (sys.gettrace(), sys.getrecursionlimit(), sys.stdout, threading.active_count()) == before


def test_a_crash_ends_where_it_happened():
    run = lab.watch(define("def f(n):\n    return f(n - 1) + 1 if n else 1 / n"), 3)
    assert len(run.stack(run.events[-1])) == 4 and "ZeroDivisionError at line 2" in run.note


def test_max_steps_is_exact_and_a_stop_lets_finally_run():
    assert lab.watch(searches.fib, 6, max_steps=50).outcome == "returned"
    for steps in 7, 8, 49:
        run = lab.watch(searches.fib, 6, max_steps=steps)
        assert (run.outcome, len(run), run.result) == ("stopped", steps, None)
    done = []
    lab.watch(define("def f(d):\n    try: f(d)\n    finally: d.append(1)"), done, max_steps=5)
    assert done


def test_the_recording_does_not_depend_on_where_it_starts():
    endless = define("def f(n): f(n + 1)")

    def from_depth(depth):
        return from_depth(depth - 1) if depth else lab.watch(endless, 0)

    assert len(from_depth(0)) == len(from_depth(700)) == sys.getrecursionlimit()
    raises_limit = "import sys\ndef f(n):\n    if n == 4000: sys.setrecursionlimit(9000)\n"
    assert lab.watch(define(raises_limit + "    if n: f(n - 1)"), 4000).max_depth == 4001


def test_an_interrupt_leaves_nothing_behind():
    before = sys.gettrace(), sys.getrecursionlimit(), sys.stdout
    with pytest.raises(KeyboardInterrupt):
        lab.watch(define("def f(go):\n    go()\n    while True: pass"), _thread.interrupt_main)
    assert (sys.gettrace(), sys.getrecursionlimit(), sys.stdout) == before


def test_line_detail_ends_but_calls_go_on():
    run = lab.watch(searches.fib, 24)
    assert run.log.kinds.count(EventKind.LINE) == 100_000 and run.log.lines_end
    assert (run.nodes, run.calls[-1].arguments, run.calls[-1].result) == (150_049, {"n": 0}, 0)


def test_a_large_argument_is_not_copied_again_and_again():
    walk = define("def f(a, n):\n    a[0] = n\n    if n: f(a, n - 1)")
    items = list(range(1_000_000))
    tracemalloc.start()
    run = lab.watch(walk, items, 200)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000
    assert (
        brief(run.calls[5].arguments["a"], 50)
        == "[196, 1, 2, 3, 4, 5, …, 999999] (1,000,000 items)"
    )


# A search's state, and an expression for the next one. No two calls have the same.
STATES = {
    "list": ([], "state + [n]"),
    "text": ("", "state + f'{n} and '"),
    "dict": ({}, "state | {len(state): n}"),
    "bools": ([False] * 30, "[*state[1:], bool(n)]"),
    "grid": ([[0] * 4] * 4, "[*map(list, state[1:]), [*state[0][1:], n]]"),
    "set of tuples": (set(), "state | {(len(state), n)}"),
    "frozenset": (frozenset(), "state | {(len(state), n)}"),
    "object": (searches.Node(()), "type(state)((*state.value, n))"),
}


def branching(following):
    return define(f"""
        def f(state, left):
            for n in range(2 if left else 0):
                f({following}, left - 1)
            return state
    """)


@pytest.fixture
def packing(monkeypatch):
    """A short run is kept as the later part of a long one is."""
    monkeypatch.setattr(archive, "LOOSE", 0)


@pytest.mark.parametrize("kind", STATES)
def test_a_call_takes_few_bytes_whatever_its_state(kind, packing):
    start, following = STATES[kind]
    search = branching(following)
    lab.watch(lambda: search(start, 1))  # so that the parsed source is not counted
    tracemalloc.start()
    run = recorded(kind, Tracer(10**6), lambda: search(start, 11), lines=1)
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert size / len(run.calls) < 250


@pytest.mark.parametrize("kind", STATES)
def test_packing_changes_no_value(kind, monkeypatch):
    start, following = STATES[kind]
    search = branching(following)
    loose = lab.watch(search, start, 8)
    monkeypatch.setattr(archive, "LOOSE", 0)
    packed = lab.watch(search, start, 8)
    assert all(packed.variables(event) == loose.variables(event) for event in loose.events)
    assert [call.result for call in packed.calls] == [call.result for call in loose.calls]


def test_packing_keeps_types_and_the_objects_that_it_cannot_copy(packing):
    lock, nan, text = threading.Lock(), float("nan"), "long" * 1000
    values = [0, False, 0.0, -0.0, "0", b"0", None, 2**999, deque([0]), {0: False}, (0.0,), nan]
    search = define("""
        def f(n, *given):
            if n:
                yield from f(n - 1, *given)
                yield from f(n - 1, *given)
            else:
                yield given[0]
    """)
    run = lab.watch(search, 9, values, lock, text, [0] * 5000)
    kept = run.calls[9].arguments["given"]
    first_yield = run.event(run.log.kinds.index(EventKind.YIELD))
    assert repr(kept[0]) == repr(first_yield.value) == repr(values)
    assert kept[1] is lock and kept[2] is text and kept[3] == [0] * 5000
    assert not any(map(changes, run.calls))


def test_a_value_too_deep_to_pack_is_kept(packing):
    chain = functools.reduce(lambda rest, n: (n, rest), range(20_000), ())
    run = lab.watch(branching("state"), frozenset([chain]), 8)
    assert run.outcome == "returned" and len(run.calls[5].arguments["state"]) == 1


@pytest.mark.parametrize("made", ["[x]", "(x,)", "{1: x}", "{x}", "[[x]]", "[x] * 2000"])
def test_equal_values_of_different_types_are_told_apart(made):
    source = f"""
        def f():
            for x in [0, False, 0.0] * 3:
                g({made})
            for x in 0, False, 0.0:
                value = {made}
        def g(value): pass
    """
    run = lab.watch(define(source))
    texts = ["0", "False", "0.0"]
    given = [call.arguments["value"] for call in run.calls[1:]]
    shown = [*given, run.variables(run.events[-1])["value"]]
    found = [re.search(r"False|0\.0|0", brief(value))[0] for value in shown]
    assert found == [*texts * 3, "0.0"]


def test_brief_texts_fit_and_keep_the_end():
    assert brief({"b", "a"}) == "{'a', 'b'}" and brief((1,)) == "(1,)" and brief(set()) == "set()"
    for value, room in itertools.product([list(range(99)), "x" * 99, {1: [2] * 99}], [14, 30]):
        assert len(brief(value, room)) <= room
    assert brief(list(range(99)), 16) == "[0, 1, 2, …, 98]"


def test_whose_code_it_is(tmp_path):
    assert not origin.is_library(str(tmp_path / "my-packages/solver.py"))
    assert origin.is_library(str(tmp_path / "site-packages/solver.py"))
    assert origin.is_library(copy.__file__) and origin.is_library(lab.__file__)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_standard_library_reached_through_a_link_is_not_the_learners(tmp_path):
    (tmp_path / "opt").symlink_to(sys.base_prefix)
    assert origin.is_library(copy.__file__.replace(sys.base_prefix, str(tmp_path / "opt")))


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="the function itself"):
        lab.watch(searches.fib(3))
    with pytest.raises(ValueError, match="could not call fib.*'n'"):
        lab.watch(searches.fib)
    with pytest.raises(ValueError, match="max_steps must be a whole number"):
        lab.watch(searches.fib, 3, max_steps=None)


def test_watching_loads_no_thread_or_heavy_library():
    code = "import sys, sudoku_lab as lab; lab.watch(lambda: 1); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"ctypes", "numpy", "matplotlib", "ipywidgets"} & set(loaded)
