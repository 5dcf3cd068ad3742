import _thread
import doctest
import runpy
import sys
import threading
import traceback
from pathlib import Path

import pytest

import sudoku_lab as lab
from sudoku_lab import PUZZLES
from tests.cells import run_cell
from tests.internals import levels_at, module_of
from tests.learners import right, wrong

boards = module_of("NO_SINGLES")
snapshots = module_of("Snapshotter")
tree = module_of("CallTree")
watch = module_of("StepCounter")
writer = module_of("LogWriter")

CLASSIC = PUZZLES["classic"]
PAGE = (Path(__file__).parents[1] / "docs/watching.md").read_text(encoding="utf-8")


def fresh(solver):
    return wrong.slipped(solver, "", "")


@pytest.mark.parametrize("solver", right.FIRST_EMPTY)
def test_every_style_makes_the_steps_that_naive_makes(solver):
    trace, naive = lab.record(CLASSIC, fresh(solver)), lab.record(CLASSIC, "naive")
    assert (trace.outcome, trace.nodes, trace.solution) == ("solved", 4208, naive.solution)
    assert trace.depths == naive.depths
    assert all(trace.move(step) == naive.move(step) for step in range(1, len(naive) + 1))
    assert lab.record(PUZZLES["unsolvable"], fresh(solver)).outcome == "unsolvable"


def test_a_solver_that_never_blanks_a_cell_walks_the_naive_tree():
    trace = lab.record(CLASSIC, right.never_blanks)
    assert (trace.outcome, trace.nodes, trace.max_depth) == ("solved", 4208, 51)


def test_singles_filled_in_a_loop_stay_at_the_depth_of_their_call():
    trace = lab.record(CLASSIC, right.fills_singles)
    assert (trace.nodes, trace.max_depth, trace.guesses) == (51, 0, 0)
    assert [len(level.nodes) for level in levels_at(trace, 51)] == [51]


class Spy(list):
    """A row that notes the real stack at each write."""

    seen = []

    def __setitem__(self, key, value):
        frames = traceback.extract_stack()[::-1]
        own = [(frame.name, frame.lineno) for frame in frames if frame.filename == right.__file__]
        if value not in (0, "."):
            Spy.seen.append(own[::-1])
        super().__setitem__(key, value)


@pytest.mark.parametrize(
    "name", ["textbook", "fills_singles", "without_recursion", "generator", "by_position"]
)
def test_the_stack_is_the_real_one(name):
    solver, board = getattr(right, name), boards.NO_SINGLES[0]
    Spy.seen.clear()
    result = solver([Spy(row) for row in board.rows()])
    assert result is True or next(result)
    trace = lab.record(board, solver)
    stacks = (levels_at(trace, step) for step in range(len(trace) + 1) if trace.is_node(step))
    assert [[(c.site.code.co_name, c.site.line) for c in stack] for stack in stacks] == Spy.seen


def test_a_helper_that_writes_is_shown_with_its_callers():
    trace = lab.record(CLASSIC, right.WithAttributes().solveSudoku)
    stack = levels_at(trace, 2)
    assert [caller.site.code.co_name for caller in stack] == [
        "solveSudoku",
        "solve",
        "solve",
        "put",
    ]
    assert stack[2].site.text == "self.put(r, c, d, True)"
    run, events = trace.execution.lines_after(1)
    assert {"put", "solve", "find"} <= {run.event(event).call.name for event in events}


@pytest.mark.parametrize("solver", lab.SOLVERS)
def test_our_solvers_frames_and_lines_agree_at_any_step(solver):
    trace = lab.record(PUZZLES["inkala"], solver, max_steps=6000)
    for step in 0, 1, 99, 100, 101, len(trace) - 1:
        run, events = trace.execution.lines_after(step)
        by_tracer = [(call.name, line) for call, line in run.stack(events[-1])]
        assert by_tracer == [(c.site.code.co_name, c.site.line) for c in levels_at(trace, step + 1)]


def test_code_under_a_folder_named_like_a_library_is_watched(tmp_path):
    path = tmp_path / "my-packages" / "mine.py"
    path.parent.mkdir()
    path.write_text(wrong.SOURCE, encoding="utf-8")
    assert lab.record(CLASSIC, runpy.run_path(str(path))["returns_a_pair"]).nodes == 4208


def test_a_solver_for_9x9_is_told_about_a_smaller_board():
    assert "only up to 4" in lab.record(PUZZLES["tiny"], right.textbook).note
    code = """from sudoku_lab.solvers.naive import find_empty, is_valid
def solve(grid):
    if not (cell := find_empty(grid)):
        return True
    for digit in range(1, 10):
        if is_valid(grid, *cell, digit):
            grid[cell[0]][cell[1]] = digit
            if solve(grid):
                return True
            grid[cell[0]][cell[1]] = 0"""
    trace = lab.record(PUZZLES["tiny"], run_cell(code)["solve"])
    assert trace.outcome == "wrong" and "It wrote 5 at r2c1" in trace.note


@pytest.mark.parametrize("body", ["pass", "try: hooks.place((0, 2), 1)\n        except: pass"])
def test_a_looping_solver_with_hooks_is_stopped(body):
    solver = run_cell(f"def solve(grid, hooks):\n    while True:\n        {body}")["solve"]
    assert lab.record(CLASSIC, solver, max_steps=50).outcome in ("endless", "stopped")
    assert not lab.check(solver).passed


def test_a_global_board_is_put_back():
    before = right.GRID
    assert lab.record(CLASSIC, right.on_a_global).outcome == "solved"
    assert right.GRID is before and not any(map(any, before))


def test_solve_and_solutions_take_plain_functions():
    assert lab.solve(CLASSIC, right.copying) == PUZZLES["solved"]
    assert lab.solve(PUZZLES["unsolvable"], right.textbook) is None
    many = lab.parse("." * 18 + PUZZLES["solved"].line()[18:])
    assert lab.solutions(many, right.generator, limit=50) == lab.solutions(many, "naive", limit=50)
    with pytest.raises(ValueError, match="yield each one"):
        lab.solutions(many, right.textbook, limit=2)
    with pytest.raises(ValueError, match="this puzzle has one"):
        lab.solve(CLASSIC, wrong.slipped("textbook", wrong.UNDO, ""))


def test_a_search_that_cannot_be_seen_says_so():
    assert "Only its answer" in lab.record(CLASSIC, lambda grid: lab.solve(grid).rows()).note


@pytest.mark.parametrize(
    ("fault", "outcome"),
    [
        ("1 / 0", "crashed"),
        ("exit()", "crashed"),
        ("(f := lambda: f())()", "too deep"),
        ("while True: pass", "endless"),
        ("while True:\n            try: sum(range(9))\n            except: pass", "endless"),
        ("while True: board[r][c] = 0; \\\n board[r][c] = 1 + board[r][c]", "endless"),
        ("while True:\n            board[r][c] = 4\n            board[r][c] = 0", "endless"),
    ],
)
def test_a_fault_ends_the_trace_and_keeps_its_steps(fault, outcome):
    def tracer(*_):
        return None

    new = f"    r, c = cell\n    if cell == (0, 5):\n        {fault}\n"
    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        trace = lab.record(CLASSIC, wrong.slipped("textbook", "    r, c = cell\n", new))
        assert sys.gettrace() is tracer
    finally:
        sys.settrace(before)
    assert trace.outcome == outcome and "line" in trace.note
    assert trace.board_at(2).line().startswith("5312") and "at least" in trace.count


def test_max_steps_stops_a_learners_search():
    trace = lab.record(PUZZLES["inkala"], right.textbook, max_steps=100)
    assert (trace.outcome, len(trace)) == ("stopped", 100)


def test_an_interrupt_gets_through():
    before, threads = sys.gettrace(), threading.active_count()

    def interrupted(board):
        if board[0][0] == 5:
            _thread.interrupt_main()
        return right.textbook(board)

    with pytest.raises(KeyboardInterrupt):
        lab.record(CLASSIC, interrupted)
    assert sys.gettrace() is before and threading.active_count() == threads


def test_a_function_that_fits_no_style_is_told_what_to_change():
    with pytest.raises(ValueError, match="lambda board"):
        lab.record(CLASSIC, lambda board, row, col: True)


def test_a_solver_with_hooks_is_called_and_not_watched():
    def mine(grid, hooks):
        return lab.SOLVERS["mrv"](grid, hooks)

    assert repr(lab.record(CLASSIC, mine)) == "<mine: solved, 51 nodes, depth 51>"
    assert lab.check(mine).passed


def test_the_examples_in_the_doc_run():
    test = doctest.DocTestParser().get_doctest(PAGE, {}, "watching", None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted > 5 and not result.failed


@pytest.mark.parametrize(
    "limit",
    [
        f"`max_steps={watch.MAX_STEPS:_}`, which may be up to {watch.MOST_STEPS:,}",
        f"{watch.PATIENCE:,} lines between two steps",
        f"{writer.LINE_DETAIL:,} lines recorded one by one",
        f"{snapshots.WHOLE:,} items in one value, where an object counts as {snapshots.OBJECT}",
        f"one of the first {tree.REMEMBERED:,}",
    ],
)
def test_the_doc_has_the_real_limits(limit):
    assert limit in PAGE
