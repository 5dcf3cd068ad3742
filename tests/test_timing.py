"""`seconds` times a learner's solver alone, and cannot hang."""

import sys
from itertools import count

import pytest

import sudoku_lab as lab
from tests.cells import run_cell
from tests.internals import module_of

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass")

CLASSIC = lab.PUZZLES["classic"]
EASIER = lab.parse(lab.PUZZLES["solved"].line()[:36] + CLASSIC.line()[36:])
SOURCE = """
from tests.learners.right import never_calls_solved, prints_and_goes_on, textbook
CALLS = 0
def loops_the_second_time(board):
    global CALLS
    CALLS += sum(row.count(0) for row in board) > 2
    while CALLS > 1:
        board[8][0] = 3
        board[8][0] = 0
    return textbook(board)
"""


@pytest.fixture
def solvers(monkeypatch):
    """They are timed by a clock that gives one second to each call, and only if it is untraced."""
    ticks = count()

    def clock():
        assert sys.gettrace() is None
        return next(ticks)

    monkeypatch.setattr(module_of("Attempt"), "perf_counter", clock)
    return run_cell(SOURCE)


@pytest.mark.parametrize("name", ["textbook", "never_calls_solved", "prints_and_goes_on"])
def test_a_finished_search_is_timed_untraced(solvers, name):
    assert lab.compare([EASIER, EASIER], [solvers[name]], plot=False).seconds(name) == 1


def test_a_stopped_search_is_timed_by_its_nodes(solvers):
    result = lab.compare([CLASSIC], [solvers["textbook"]], max_steps=1000, plot=False)
    solved = lab.PUZZLES["solved"].line()
    easier = (lab.record(solved[:n] + CLASSIC.line()[n:], "naive") for n in range(9, 81, 9))
    finished = next(trace for trace in easier if len(trace) <= 1000)
    assert result.seconds("textbook") == result.nodes("textbook")[0] / finished.nodes


def test_a_solver_that_finished_only_once_is_not_run_unguarded(solvers):
    solver = solvers["loops_the_second_time"]
    result = lab.compare([EASIER], [solver], max_steps=200, plot=False)
    assert result.all_finished(solver.__name__)
    assert result.seconds(solver.__name__) > 0


def test_a_solver_that_finishes_nothing_cannot_be_timed():
    result = lab.compare([EASIER], [lambda board: 1 / 0], plot=False)
    with pytest.raises(ValueError, match="cannot be timed"):
        result.seconds("<lambda>")


def test_a_solver_that_would_print_for_ever_is_not_run_unguarded(solvers):
    result = lab.compare(["." * 81], [solvers["prints_and_goes_on"]], max_steps=1000, plot=False)
    assert result.seconds("prints_and_goes_on") > 0
