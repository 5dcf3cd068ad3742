"""`check`, `solve` and `record` read a function's answer in the same way."""

import subprocess
import sys
from pathlib import Path

import pytest

import sudoku_lab as lab
from sudoku_lab import PUZZLES
from tests.cells import run_cell
from tests.internals import PlainSolver
from tests.learners import right, wrong

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass")

ROOT = Path(__file__).parents[1]
NUMBERS, STRINGS = "lists of numbers with 0 for empty", 'lists of strings with "." for empty'
SOLVED = PUZZLES["solved"]
EASY = lab.parse("".join("." if n % 5 == 0 else d for n, d in enumerate(SOLVED.line())))
IMPOSSIBLE = lab.parse("3." + SOLVED.line()[2:72] + "." + SOLVED.line()[73:])
GUESSY = lab.parse(
    "467589213325461879198732564.439761.5976..534..513..697714.539.6639...75.582697431"
)
RIGHT = right.FIRST_EMPTY + right.OTHER_ORDERS + right.OTHERS + right.OTHER_ANSWERS
SOURCE = wrong.SOURCE.replace("range(4000)", "range(0)").replace(
    "time.sleep(60)\n    sleep(60)", ""
)


def defined(code, name="solve"):
    return eval(name, run_cell(f"{SOURCE}\n{code}"))


def as_checked(function, board):
    solver = PlainSolver(function, 9)
    answer = solver.attempt(board, solver.tracer(500_000))
    solver.state.restore()
    if answer.unreadable:
        return "unreadable"
    if answer.says_no and not lab.solve(board):
        return "unsolvable"
    return "solved" if answer.right else "faulty"


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_solver_is_right_everywhere(name):
    assert not IMPOSSIBLE.clashes() and lab.solve(IMPOSSIBLE) is None
    for board, outcome, solution in (EASY, "solved", SOLVED), (IMPOSSIBLE, "unsolvable", None):
        assert as_checked(defined("", name), board) == outcome
        trace = lab.record(board, defined("", name))
        assert (trace.outcome, trace.solution) == (outcome, solution)
        assert lab.solve(board, defined("", name)) == solution


@pytest.mark.parametrize("slip", [slip[1:4] for slip in wrong.SLIPS if slip[0] != "never-ends"])
def test_a_slip_is_read_alike(slip):
    if slip[0] == "animates":
        slip = "textbook", wrong.UNDO, ""  # `record` really sleeps
    function = wrong.slipped(*slip)
    state = PlainSolver(function, 9).state
    for board in GUESSY, IMPOSSIBLE:
        checked = as_checked(function, board)
        trace = lab.record(board, function, max_steps=2000)
        state.restore()
        if checked != "faulty":
            assert trace.outcome == checked
            assert lab.solve(board, function) == trace.solution
        else:
            assert trace.outcome not in ("solved", "unsolvable", "unreadable")
        if trace.outcome == "wrong":
            with pytest.raises(ValueError, match=trace.note[:20]):
                lab.solve(board, function)
        state.restore()


@pytest.mark.parametrize("name", ["never_calls_solved", "returns_named_parts", "returns_an_object"])
def test_other_ways_to_answer_pass(name):
    assert lab.check(defined("", name)).passed


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def solve(b): return {'all': {'rows': copying(b)}}", "not a board"),
        ("def solve(b): return f'Solved in 12 steps: {copying(b)}'", "not a board"),
        ("def solve(b, hooks): return object()", "not a board"),
        ("def solve(b): return {'late': False, 'board': copying(b)}", "together with False"),
        ("def solve(b):\n    print(copying(b))\n    return bool(copying(b))", "prints a solution"),
        ("KEPT = []\ndef solve(b): KEPT.append(copying(b))", "`KEPT`"),
        ("def solve(b):\n    global BEST\n    BEST = copying(b)\n    return bool(BEST)", "`BEST`"),
    ],
)
def test_an_answer_that_cannot_be_read_is_neither_right_nor_wrong(code, words):
    report, trace = lab.check(defined(code)), lab.record(EASY, defined(code))
    assert report.verdict == "unchecked" and words in str(report)
    assert trace.outcome == "unreadable" and words in trace.note
    with pytest.raises(ValueError, match=words):
        lab.solve(EASY, defined(code))


@pytest.mark.parametrize(
    "code",
    [
        "def solve(grid, hooks): return False",
        "def solve(grid, hooks): return hooks.solved(grid)",
        "def solve(grid): return textbook(copy.deepcopy(grid))",
        "def solve(grid): return {'solved': True, 'board': grid}",
        "def solve(grid): return not textbook(grid), grid",
    ],
)
def test_a_wrong_answer_is_wrong_everywhere(code):
    assert as_checked(defined(code), EASY) == "faulty"
    assert lab.record(EASY, defined(code)).outcome == "wrong"
    with pytest.raises(ValueError, match="solve: It"):
        lab.solve(EASY, defined(code))


def test_a_solver_that_prints_is_followed_as_far_as_its_solutions(capsys):
    solver, many = defined("", "prints_and_goes_on"), "." * 18 + SOLVED.line()[18:]
    trace = lab.record(PUZZLES["classic"], solver)
    assert (trace.outcome, trace.nodes, trace.board_at(len(trace))) == ("solved", 4208, SOLVED)
    assert "[3 4 5 2 8 6 1 7 9]]" in capsys.readouterr().out
    assert lab.solve("." * 81, solver) == lab.solve("." * 81, "naive")
    assert lab.solutions(many, solver, limit=3) == lab.solutions(many, "naive", limit=3)


def test_a_board_that_a_notebook_displays_counts_as_printed():
    program = """
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from tests.learners import right
import sudoku_lab as lab

shell = InteractiveShell.instance()
shell.display_pub.publish = lambda data, **_: None
def solve(board):
    for solution in right.copying_generator(board):
        display(lab.parse(solution))
print(lab.solve(lab.PUZZLES["classic"], solve).line())
"""
    output = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert output.strip() == SOLVED.line()


def test_an_error_says_no_only_if_it_was_raised_on_purpose():
    for fault, outcome in [
        ("raise ValueError('none')", "unsolvable"),
        ("assert textbook(board)", "unsolvable"),
        ("min([])", "crashed"),
        ("if board[9]: raise ValueError", "crashed"),
        ("raise NotImplementedError", "crashed"),
    ]:
        assert lab.record(IMPOSSIBLE, defined(f"def solve(board):\n    {fault}")).outcome == outcome


SKIPS_BADLY = """
def solve(board, row=0, col=0):
    if row == 9:
        return True
    if col == 9:
        return solve(board, row + 1, 0)
    if board[row][col] != 0:
        solve(board, row, col + 1)
    for digit in range(1, 10):
        if ok(board, row, col, digit):
            board[row][col] = digit
            if solve(board, row, col + 1):
                return True
            board[row][col] = 0
    return False
"""


def test_a_faulty_solver_gets_the_style_that_it_was_written_for():
    def style(function):
        return PlainSolver(function, 9).convention.style

    assert style(defined(SKIPS_BADLY)) == NUMBERS
    assert style(defined("def solve(board): return len(board, 1)")) == NUMBERS
    assert style(defined("def solve(board): return fnd(board, '.')")) == STRINGS
    for name, old, new in [
        (wrong.METHOD, "        backtrack(0)\n", ""),
        (wrong.METHOD, "board[r][c] = d", "board[r][c] == d"),
        ("minus_one", "return True", "return False"),
        ("with_numpy", "return True", "return False"),
        ("on_row_strings", "return answer", "pass"),
        ("on_a_string", "return answer", "pass"),
        ("on_a_global", "return True", "return False"),
    ]:
        assert style(wrong.slipped(name, old, new)) == style(defined("", name)), name
