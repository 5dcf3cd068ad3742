import pickle
from collections import Counter

import pytest

import sudoku_lab as lab
from sudoku_lab import PUZZLES


class Notes(lab.Hooks):
    """Keeps a whole board and the path for every step, which a Trace must agree with."""

    def __init__(self, board):
        self.boards, self.paths, self.depths, self.guesses = [board], [[]], [0], 0

    def note(self, cell, digit, path, depth):
        self.boards.append(self.boards[-1].with_digit(cell, digit))
        self.paths.append(path)
        self.depths.append(depth)

    def fill(self, cell, digit, deeper=0):
        self.note(cell, digit, [*self.paths[-1], len(self.paths)], self.depths[-1] + deeper)

    def place(self, cell, digit):
        self.guesses += len(self.boards[-1].candidates(cell)) > 1
        self.fill(cell, digit, 1)

    def choose(self, cell, digit, options):
        self.guesses += len(options) > 1
        self.fill(cell, digit, 1)

    def undo(self, cell):
        *path, node = self.paths[-1]
        self.note(cell, 0, path, self.depths[node - 1])


@pytest.mark.parametrize("solver", list(lab.SOLVERS)[2:])
def test_a_trace_agrees_with_a_board_kept_for_every_step(solver):
    board = PUZZLES["escargot"]
    lab.solve(board, solver, hooks=(notes := Notes(board)))
    trace = lab.record(board, solver)
    assert list(trace.depths) == notes.depths
    assert trace.guesses == notes.guesses == sum(map(trace.is_guess, range(len(trace) + 1)))
    for step in range(len(trace) + 1):
        assert trace.board_at(step) == notes.boards[step]
        assert trace.path(step) == notes.paths[step]
        assert 2 * trace.nodes_at(step) == step + len(notes.paths[step])


def test_a_spent_budget_is_stopped_and_never_unsolvable():
    for name in "classic", "unsolvable":
        whole = lab.record(PUZZLES[name], "naive")
        assert lab.record(PUZZLES[name], "naive", len(whole)).outcome == whole.outcome
        short = lab.record(PUZZLES[name], "naive", len(whole) - 1)
        assert (short.outcome, len(short), short.solution) == ("stopped", len(whole) - 1, None)
        assert "at least" in repr(short)


def test_steps_out_of_range_are_refused():
    for step in -1, 22:
        with pytest.raises(ValueError, match="from 0 to 21"):
            lab.record(PUZZLES["tiny"], "naive").board_at(step)


def queens(n, columns, hooks):
    if len(columns) == n:
        return hooks.solved(columns)
    for col in range(n):
        if all(abs(col - c) not in (0, len(columns) - r) for r, c in enumerate(columns)):
            hooks.place(len(columns), col)
            if queens(n, [*columns, col], hooks):
                return True
            hooks.undo(len(columns))
    return False


def record_queens(n, **how):
    with lab.Recorder(**how) as hooks:
        queens(n, [], hooks)
    return hooks.trace("queens")


def test_the_recorder_gives_the_published_queens_counts():
    traces = [record_queens(n, limit=1000) for n in range(1, 9)]
    assert [len(trace.solved_at) for trace in traces] == [1, 0, 0, 2, 10, 4, 40, 92]
    eight = traces[-1]
    levels = Counter(eight.depths[step] for step in range(len(eight) + 1) if eight.is_node(step))
    assert list(levels.values()) == [8, 42, 140, 344, 568, 550, 312, 92]
    assert eight.solution == [0, 4, 7, 5, 2, 6, 1, 3]
    assert record_queens(8, max_steps=5).outcome == "stopped"


def test_exact_cover_solves_knuths_example():
    rows = {1: "CEF", 2: "ADG", 3: "BCF", 4: "AD", 5: "BG", 6: "DEG"}
    with lab.Recorder(limit=9) as hooks:
        lab.exact_cover(rows, "ABCDEFG", hooks)
    assert (sorted(hooks.trace().solution), len(hooks.solved_at)) == ([1, 4, 5], 1)


def test_one_variable_may_be_placed_many_times():
    with lab.Recorder() as hooks:
        for coin in 1, 2, 5:
            hooks.place("coin", coin)
        for _ in range(3):
            hooks.undo("coin")
    assert list(hooks.trace().depths) == [0, 1, 2, 3, 2, 1, 0]


@pytest.mark.parametrize(
    ("error", "outcome"),
    [(KeyError, "crashed"), (KeyboardInterrupt, "stopped"), (RecursionError, "too deep")],
)
def test_a_block_that_breaks_off_is_not_unsolvable(error, outcome):
    with pytest.raises(error), lab.Recorder() as hooks:
        hooks.place("a", 1)
        raise error
    assert (hooks.trace().outcome, hooks.trace().count) == (outcome, "at least 1")


def test_a_very_deep_search():
    with lab.Recorder() as hooks:
        for level in range(70_000):
            hooks.place(level, "left")
        hooks.undo(69_999)
        hooks.place(69_999, "right")
    assert (hooks.trace().max_depth, hooks.trace().guesses) == (70_000, 2)


def test_a_trace_can_be_pickled_as_multiprocessing_does():
    trace = pickle.loads(pickle.dumps(lab.record(lab.PUZZLES["classic"], "naive")))
    assert trace.nodes == 4208 and trace.execution.site(1).code.co_name == "search"
