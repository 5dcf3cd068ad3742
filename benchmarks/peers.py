"""Time the bitboard solver beside other packages: python -m benchmarks.peers FILE ...

The other packages come with `pip install ".[benchmark]"`. Every solver starts from a Board and
ends with one, and whatever it can prepare without seeing the puzzle is prepared off the clock.
The time cap uses a signal, which Windows lacks, so give --cap 0 there.
"""

import argparse
import signal
import sys
from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations
from pathlib import Path
from statistics import median
from time import process_time
from typing import NamedTuple

import dlxsudoku
import exact_cover
import numpy as np
import sudoku
from pysat.solvers import Minisat22

import sudoku_lab as lab
from sudoku_lab import Board

Solve = Callable[[Board], Board | None]


class Timing(NamedTuple):
    ms: float  # per puzzle
    capped: int  # how many puzzles were cut off, which makes `ms` a lower bound


@cache
def cover_matrix() -> np.ndarray:
    """Row 9 * cell + digit - 1 is a move, and its four columns are the needs that it meets."""
    matrix = np.zeros((729, 324), dtype=bool)
    for move in range(729):
        cell, digit = divmod(move, 9)
        row, col = divmod(cell, 9)
        units = row, 9 + col, 18 + row // 3 * 3 + col // 3
        matrix[move, [cell, *(81 + 9 * unit + digit for unit in units)]] = True
    return matrix


def clue_moves(board: Board) -> list[int]:
    return [9 * cell + digit - 1 for cell, digit in enumerate(board.digits) if digit]


def with_moves(board: Board, moves: Iterable[int]) -> Board:
    digits = bytearray(board.digits)
    for move in moves:
        digits[move // 9] = move % 9 + 1
    return Board(bytes(digits))


def prepare_exact_cover() -> Solve:
    """The usual way: the whole matrix, less the other digits of the cells that hold clues."""
    matrix, moves = cover_matrix(), np.arange(729)

    def solve(board: Board) -> Board:
        clues = np.frombuffer(board.digits, dtype=np.uint8).repeat(9)
        kept = np.flatnonzero((clues == 0) | (clues == moves % 9 + 1))
        return with_moves(board, kept[exact_cover.get_exact_cover(matrix[kept])].tolist())

    return solve


def prepare_exact_cover_pruned() -> Solve:
    """Hand over only the moves and needs that the clues leave, which is its quickest use."""
    matrix = cover_matrix()
    needs = matrix.nonzero()[1].reshape(729, 4)

    def solve(board: Board) -> Board:
        unmet = np.ones(324, dtype=bool)
        unmet[needs[clue_moves(board)]] = False
        legal = np.flatnonzero(unmet[needs].all(axis=1))
        chosen = exact_cover.get_exact_cover(matrix[legal].compress(unmet, axis=1))
        return with_moves(board, legal[chosen].tolist())

    return solve


def prepare_minisat() -> Solve:
    """Load "exactly one move meets each need" once. A puzzle's clues are assumptions."""
    solver = Minisat22()
    for column in cover_matrix().T:
        variables = (column.nonzero()[0] + 1).tolist()
        solver.add_clause(variables)
        for first, second in combinations(variables, 2):
            solver.add_clause([-first, -second])

    def solve(board: Board) -> Board:
        solver.solve(assumptions=[move + 1 for move in clue_moves(board)])
        return with_moves(board, [literal - 1 for literal in solver.get_model() if literal > 0])

    return solve


def solve_dlxsudoku(board: Board) -> Board:
    puzzle = dlxsudoku.Sudoku(board.line().replace(".", "0"))
    puzzle.solve(verbose=False, allow_brute_force=True)
    return Board(bytes(map(int, puzzle.to_oneliner())))


def solve_py_sudoku(board: Board) -> Board:
    rows = sudoku.Sudoku(3, 3, board=board.rows()).solve().board
    return Board(bytes(digit or 0 for row in rows for digit in row))


FAST: dict[str, Callable[[], Solve]] = {
    "bitboard": lambda: lab.solve,
    "exact_cover": prepare_exact_cover,
    "exact_cover, pruned": prepare_exact_cover_pruned,
    "MiniSat": prepare_minisat,
}
SLOW: dict[str, Solve] = {"dlxsudoku": solve_dlxsudoku, "py-sudoku": solve_py_sudoku}


class OutOfTime(BaseException):
    """Not an Exception, so that a solver's own `except` lets it by."""


def out_of_time(*_: object) -> None:
    raise OutOfTime


def check(name: str, board: Board, answer: Board | None) -> None:
    moves = set(clue_moves(answer)) if answer and not answer.clashes() else set()
    if len(moves) != 81 or not moves.issuperset(clue_moves(board)):
        raise SystemExit(f"{name} gave a wrong answer to {board.line()}")


def time_all(name: str, solve: Solve, boards: list[Board]) -> Timing:
    began = process_time()
    answers = [solve(board) for board in boards]
    seconds = process_time() - began
    for board, answer in zip(boards, answers):
        check(name, board, answer)
    return Timing(1000 * seconds / len(boards), 0)


def time_capped(name: str, solve: Solve, boards: list[Board], cap: float) -> Timing:
    """Like `time_all`, but give up on each puzzle after `cap` seconds."""
    if sys.platform == "win32":
        raise SystemExit("Windows cannot cut a slow solver off, so give --cap 0.")
    signal.signal(signal.SIGALRM, out_of_time)
    total, capped = 0.0, 0
    for board in boards:
        began = process_time()
        try:
            signal.setitimer(signal.ITIMER_REAL, cap)
            total += time_all(name, solve, [board]).ms
            signal.setitimer(signal.ITIMER_REAL, 0)
        except OutOfTime:
            total += 1000 * (process_time() - began)
            capped += 1
    return Timing(total / len(boards), capped)


def measure(puzzles: list[Board], rounds: int, cap: float) -> dict[str, Timing]:
    """Each round shuffles afresh. The fast solvers take turns, so that they share any noise."""
    times: dict[str, list[float]] = {name: [] for name in FAST}
    for round_ in range(rounds):
        boards = [lab.shuffle(board, f"{round_} {i}") for i, board in enumerate(puzzles)]
        for name, prepare in FAST.items():
            times[name].append(time_all(name, prepare(), boards).ms)
    fast = {name: Timing(median(times[name]), 0) for name in FAST}
    return fast | {name: time_capped(name, SLOW[name], boards, cap) for name in SLOW if cap}


def entry(timing: Timing, ours: Timing) -> str:
    bound, note = ("> ", f", {timing.capped} capped") if timing.capped else ("", "")
    return f"{bound}{timing.ms:.3f} ({bound}{timing.ms / ours.ms:.1f}x{note})"


def main() -> None:
    parser = argparse.ArgumentParser(description="Time bitboard beside other Sudoku solvers.")
    parser.add_argument("files", nargs="+", type=Path, help="files of solvable 9x9 puzzles")
    parser.add_argument("--rounds", type=int, default=5, help="shuffles of each puzzle")
    parser.add_argument("--cap", type=float, default=0.25, help="seconds; 0 skips slow solvers")
    args = parser.parse_args()
    if args.rounds < 1 or args.cap < 0:
        parser.error("--rounds must be at least 1, and --cap at least 0")
    try:
        sets = {path: lab.load(path) for path in args.files}
    except (OSError, ValueError) as error:
        parser.error(str(error))
    for path, puzzles in sets.items():
        if any(board.size != 9 or board.clashes() or not lab.solve(board) for board in puzzles):
            parser.error(f"{path} has a puzzle that is not a solvable 9x9")
    names = [*FAST, *(SLOW if args.cap else ())]
    print("Milliseconds per puzzle, and in brackets how many times as long as bitboard.\n")
    print("| set | puzzles |", " | ".join(names), "|\n|---|" + "--:|" * (len(names) + 1))
    for path, puzzles in sets.items():
        ours, *others = measure(puzzles, args.rounds, args.cap).values()
        entries = [f"{ours.ms:.3f}", *(entry(timing, ours) for timing in others)]
        print(f"| {path.stem} | {len(puzzles)} |", " | ".join(entries), "|", flush=True)


if __name__ == "__main__":
    main()
