"""Verdicts on Sudoku solvers."""

import random
import time

import pytest

import sudoku_lab as lab
from tests.cells import run_cell
from tests.internals import module_of
from tests.learners import right, wrong
from tests.learners.wrong import slipped

boards = module_of("NO_SINGLES")

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass")  # a sample prints with it

HAUNTED = """
from sudoku_lab.rules import candidates, empty_cells
to_fill, started = [], False
def haunted(grid):
    global to_fill, started
    if not started:
        to_fill, started = empty_cells(grid), True
    if not to_fill:
        started = False
        return True
    row, col = to_fill.pop(0)
    for digit in candidates(grid, (row, col)):
        grid[row][col] = digit
        if haunted(grid):
            return True
        grid[row][col] = 0
    to_fill.insert(0, (row, col))
    return False
"""


def fresh(solver):
    return slipped(solver, "", "")


def mostly_slow(cases):
    """Each takes a second or more, so the quick tests take one in eight."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    slow = [pytest.mark.slow]
    return [pytest.param(*row, marks=slow if n % 8 else []) for n, row in enumerate(rows)]


@pytest.mark.parametrize(
    "solver", mostly_slow(right.FIRST_EMPTY + right.OTHER_ORDERS + right.OTHERS)
)
def test_a_right_solver_passes(solver):
    report = lab.check(fresh(solver))
    assert report.verdict == "passed" and report.passed and not report.mistakes, report


@pytest.mark.parametrize(("kind", "solver", "old", "new", "words"), mostly_slow(wrong.SLIPS))
def test_a_slip_is_named(kind, solver, old, new, words):
    """Words that start with a colon are the line that is named. Otherwise none may be."""
    report = lab.check(slipped(solver, old, new))
    assert report.verdict == "failed" and not report.passed, report
    [mistake] = report.mistakes
    assert mistake.kind == kind and words in str(mistake), str(mistake)
    assert bool(mistake.line) == words.startswith(":"), str(mistake)
    assert len(mistake.board.empty_cells()) <= 34 and "It was given a board" in mistake.message
    assert mistake.stepper().step == mistake.step
    assert mistake.change or SHOWS.get(kind, lambda _: True)(mistake)


def is_first_clash(mistake):
    return mistake.trace.board_at(mistake.step).clashes() and mistake.trace.is_node(mistake.step)


def has_lost_a_clue(mistake):
    pairs = zip(mistake.board.digits, mistake.trace.board_at(mistake.step).digits)
    return any(clue not in (0, digit) for clue, digit in pairs)


SHOWS = {
    "solution-undone": lambda mistake: not mistake.trace.board_at(mistake.step).empty_cells(),
    "accepts-clash": is_first_clash,
    "overwrites-clue": has_lost_a_clue,
}


@pytest.mark.slow
def test_what_only_earns_advice():
    report = lab.check(right.never_blanks)
    assert all(words in str(report) for words in ("too slow", "leaves digits", "clues that clash"))
    assert "clash" not in str(lab.check(right.validates_first))
    assert "searches on" in str(lab.check(fresh("prints_and_goes_on")))
    assert str(lab.mark("solver", right.textbook)) == "✓ Passed."


def test_the_boards_are_what_their_comments_say():
    assert lab.record(boards.HARD, "sets", 200_000).outcome == "stopped"
    assert lab.record(boards.HARD, "mrv").nodes == 59
    assert all(lab.record(board, "propagation").guesses for board in boards.NO_SINGLES)
    for board in boards.NO_PAIRS:
        assert min(len(board.candidates(cell)) for cell in board.empty_cells()) == 3
    assert not any(board.clashes() for board in boards.required() + boards.optional())


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("for _ in range(10**9): pass", "had not finished"),
        ("return object()", "not a board"),
        ("KEPT.extend(s.rows() for s in lab.solutions(board, limit=1))", "`KEPT`"),
    ],
)
def test_what_cannot_be_judged_is_unchecked(body, words):
    code = f"import sudoku_lab as lab\nKEPT = []\ndef solve(board):\n    {body}"
    report = lab.check(run_cell(code)["solve"])
    assert (report.verdict, report.passed, report.mistakes) == ("unchecked", False, [])
    assert words in str(report)
    assert lab.check(lambda board, row, col: True).verdict == "unchecked"


def test_state_left_by_an_unsolvable_board():
    [mistake] = lab.check(run_cell(HAUNTED)["haunted"]).mistakes
    assert mistake.kind == "hidden-state" and "`started`" in mistake.message


def test_a_cell_that_is_not_put_back_on_the_list():
    code = HAUNTED.replace("    to_fill.insert(0, (row, col))\n", "")
    code += "def solve(grid):\n    global started\n    started = False\n    return haunted(grid)"
    [mistake] = lab.check(run_cell(code)["solve"]).mistakes
    assert mistake.kind == "no-undo" and "to_fill.pop(0)" in mistake.site.text


def test_state_spoiled_by_the_learners_own_earlier_call():
    solver = slipped(wrong.ATTRIBUTES, "def __init__(self):\n        self.used", "used")
    solver([list(row) for row in ["." * 9] * 9])
    assert lab.check(solver).mistakes[0].kind == "hidden-state"


def test_constants_and_namesakes_are_not_hidden_state():
    source = wrong.SOURCE.replace("range(1, 10):", "range(1, 9 if USE_FAST else 10):", 1)
    space = run_cell(source + "USE_FAST = cell = r = True\n")
    assert lab.check(space["textbook"]).mistakes[0].kind == "missing-digit"


def test_checking_goes_unnoticed(capsys):
    code = """
import random, time
from IPython.display import display
from tests.learners.right import textbook
def solve(board):
    began = time.time()
    print(board), display(board), time.sleep(999), random.random(), random.seed(5)
    return textbook(board) and time.time() - began < 1000
"""
    chance, clock = random.getstate(), (time.sleep, time.time)
    space = run_cell(code)
    assert lab.check(space["solve"]).passed
    assert capsys.readouterr() == ("", "")
    assert (random.getstate(), (time.sleep, time.time)) == (chance, clock)


@pytest.mark.slow
def test_solvers_with_hooks_are_checked_too():
    assert all(lab.check(solver).passed for solver in lab.SOLVERS.values())


ON_A_DICTIONARY = """
from sudoku_lab.rules import cells, peers
def solve(board):
    digits = {(r, c): board[r][c] for r, c in cells(9)}
    def options(cell):
        return sorted(set(range(1, 10)) - {digits[peer] for peer in peers(cell)})
    def go():
        empty = [cell for cell in digits if not digits[cell]]
        if not empty:
            return True
        cell = CHOICE
        for digit in options(cell):
            digits[cell] = digit
            if go():
                return True
        digits[cell] = 0
        return False
    return digits if go() else None
"""


@pytest.mark.slow
def test_the_mrv_exercise_judges_the_choices():
    def on_a_dictionary(choice):
        return run_cell(ON_A_DICTIONARY.replace("CHOICE", choice))["solve"]

    fewest = on_a_dictionary("min(empty, key=lambda cell: len(options(cell)))")
    for solver in right.mrv, right.mrv_at_random, right.least_constraining, fewest:
        assert lab.mark("mrv solver", solver).passed
    most = slipped(
        "mrv", "len(options(board, *cell))", "(n := len(options(board, *cell))) > 1 and 10 - n"
    )
    for solver in right.textbook, on_a_dictionary("empty[0]"), most:
        [mistake] = lab.mark("mrv solver", solver).mistakes
        assert "has only" in mistake.message and mistake.trace.is_guess(mistake.step)
    assert lab.mark("mrv solver", lambda board: lab.solve(board)).verdict == "unchecked"


@pytest.mark.slow
def test_the_validating_exercise_tries_every_unit():
    assert lab.mark("validating solver", right.validates_first).passed
    first_units = slipped(
        "validates_first",
        "if d := board[r][c]:",
        "if (d := board[r][c]) and (r * c == 0 or max(r, c) < 3):",
    )
    for solver in right.textbook, first_units:
        assert "must refuse" in str(lab.mark("validating solver", solver))


@pytest.mark.slow
def test_the_interview_asks_for_strings_filled_in_place():
    assert lab.mark("interview solver", right.Solution().solveSudoku).passed
    on_a_copy = """def f(board):
    board = copy.deepcopy(board)
    Solution().solveSudoku(board)
    return None if any("." in row for row in board) else board"""
    copying = run_cell(wrong.SOURCE + on_a_copy)["f"]
    numbers = slipped("converts_and_copies_back", "str(grid[r][c])", "grid[r][c]")
    for solver, words in (
        (right.textbook, "numbers with 0"),
        (copying, "in place"),
        (numbers, '"5"'),
    ):
        report = lab.mark("interview solver", solver)
        assert report.verdict == "failed" and words in str(report)


def test_marking_shows_the_first_failing_case_as_a_board():
    report = lab.mark("is_valid", lambda grid, row, col, digit: digit not in grid[row])
    assert not report and "gave True, but should give False" in str(report)
    assert "outlined r" in report.picture.alt
    assert "raised ZeroDivisionError" in str(lab.mark("box_index", lambda row, col: 1 / 0))


def test_the_forward_checking_exercise_counts_nodes():
    report = lab.mark("forward checking solver", right.textbook)
    assert report.verdict == "failed" and "The task allows 1,000" in str(report)
    assert lab.mark("forward checking solver", lab.SOLVERS["forward_checking"]).passed
