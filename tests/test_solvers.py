import copy
import random

import pytest

import sudoku_lab as lab
from sudoku_lab import PUZZLES, rules

every_solver = pytest.mark.parametrize("solver", lab.SOLVERS)
REFERENCE = {  # first-empty, forward checking, MRV
    "classic": (4208, 516, 51),
    "escargot": (8969, 5421, 217),
    "inkala": (49558, 22067, 10101),
}


def solves(answer, puzzle):
    """Judged without the package's own rules."""
    rows, n = answer.rows(), puzzle.size
    high, wide = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4)}[n]
    corners = [(r, c) for r in range(0, n, high) for c in range(0, n, wide)]
    boxes = [[d for row in rows[r : r + high] for d in row[c : c + wide]] for r, c in corners]
    whole = all(sorted(unit) == [*range(1, n + 1)] for unit in [*rows, *zip(*rows), *boxes])
    return whole and all(clue in (0, d) for clue, d in zip(puzzle.digits, answer.digits))


def random_board(size, seed):
    """A full grid with holes, and in every other one a legal but arbitrary digit."""
    chance = random.Random(seed)
    board = lab.shuffle(lab.solve("." * size * size), seed)
    for cell in chance.sample(rules.cells(size), {4: 12, 6: 24, 9: 44, 16: 85}[size]):
        board = board.with_digit(cell, 0)
    if seed % 2:
        cell = max(board.empty_cells(), key=lambda cell: len(board.candidates(cell)))
        board = board.with_digit(cell, chance.choice(board.candidates(cell)))
    return board


@pytest.mark.parametrize("name", REFERENCE)
def test_reference_node_counts(name):
    first, checked, mrv = REFERENCE[name]
    counts = [lab.record(PUZZLES[name], solver).nodes for solver in list(lab.SOLVERS)[:5]]
    assert counts == [first, first, mrv, checked, mrv]


def test_the_anti_brute_force_puzzle():
    board = PUZZLES["anti_brute_force"]
    assert lab.record(board, "mrv_forward_checking").nodes == 45_267
    assert lab.record(board.line()[::-1], "sets", max_steps=2_000_000).nodes == 518_274


@every_solver
def test_the_five_kinds_of_board(solver):
    for name in "classic", "escargot", "solved":
        assert solves(lab.solve(PUZZLES[name], solver), PUZZLES[name])
    assert lab.solve(PUZZLES["unsolvable"], solver) is None
    for call in lab.solve, lab.record, lambda *args: lab.solutions(*args, limit=1):
        with pytest.raises(ValueError, match=r"two 5s in row 1 \(r1c1 and r1c8\)"):
            call(PUZZLES["clashing"], solver)


@every_solver
def test_there_are_288_grids(solver):
    grids = lab.solutions("." * 16, solver, limit=1000)
    assert len(grids) == len(set(grids)) == 288
    assert len(lab.solutions("." * 16, solver, limit=7)) == 7


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_solvers_agree_and_traces_replay(size):
    kinds = set()
    for seed in range(12):
        board = random_board(size, seed)
        wanted = set(lab.solutions(board, limit=5000))
        kinds.add(min(len(wanted), 2))
        assert all(solves(answer, board) for answer in wanted)
        for solver in lab.SOLVERS:
            assert set(lab.solutions(board, solver, limit=5000)) == wanted
            trace = lab.record(board, solver)
            assert trace.outcome == ("solved" if wanted else "unsolvable")
            assert trace.board_at(len(trace)) == (trace.solution or board)
            assert trace.solution == lab.solve(board, solver)
    assert {0, 2} <= kinds


@every_solver
def test_input_is_left_alone_and_searches_repeat(solver):
    rows = PUZZLES["many"].rows()
    before = copy.deepcopy(rows)
    first, second = lab.record(rows, solver), lab.record(rows, solver)
    assert rows == before
    assert (first.log, first.moves) == (second.log, second.moves)


@every_solver
def test_a_five_line_hook_hears_every_node(solver):
    class Count(lab.Hooks):
        nodes = 0

        def place(self, cell, digit):
            self.nodes += 1

    lab.solve(PUZZLES["escargot"], solver, hooks=(count := Count()))
    assert count.nodes == lab.record(PUZZLES["escargot"], solver).nodes


def test_a_hook_that_never_stops_still_gets_a_solution_back():
    class Never(lab.Hooks):
        def solved(self, grid):
            return False

    assert lab.solve(PUZZLES["many"], "mrv", Never()) == lab.solve(PUZZLES["many"], "mrv")


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="Choose from: naive"):
        lab.solve(PUZZLES["tiny"], "niave")
    with pytest.raises(ValueError, match="at least 1"):
        lab.solutions(PUZZLES["tiny"], limit=0)
    with pytest.raises(ValueError, match=r"hooks=Hooks\(\)"):
        lab.solve(PUZZLES["tiny"], hooks=lab.Hooks)
    for call in lab.record, lab.solutions:
        with pytest.raises(ValueError, match="limit must be a whole number"):
            call(PUZZLES["tiny"], limit=None)
    with pytest.raises(ValueError, match="max_steps must be a whole number"):
        lab.record(PUZZLES["tiny"], max_steps=None)
    for cell in (9, 9), (-1, 0), "r1c1":
        with pytest.raises(ValueError, match="There is no cell"):
            PUZZLES["classic"].candidates(cell)
    with pytest.raises(ValueError, match="cannot hold"):
        PUZZLES["tiny"].with_digit((4, 0), 1)


def test_the_quick_clash_test_agrees_with_the_plain_one():
    chance, outcomes = random.Random(1), set()
    for size in [4, 6, 9, 16] * 100:
        board = lab.Board(bytes(size * size))
        for cell in chance.sample(rules.cells(size), size):
            board = board.with_digit(cell, chance.randint(1, size))
        assert board.clashes() == rules.clashes(board.rows())
        outcomes.add(bool(board.clashes()))
    assert outcomes == {True, False}
