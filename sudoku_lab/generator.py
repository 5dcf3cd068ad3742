"""Seeded puzzles: make them, disguise them, and rate them."""

from bisect import bisect_right
from collections.abc import Callable
from random import Random

from .board import Board
from .reading import parse
from .rules import BOX_SHAPES, EMPTY, Cell, units
from .running import record, solutions, solve

DIFFICULTIES = ("easy", "medium", "hard")
# The cell that must be a clue whenever (row, col) is.
SYMMETRIES: dict[str | None, Callable[[int, int, int], Cell]] = {
    None: lambda row, col, last: (row, col),
    "rotational": lambda row, col, last: (last - row, last - col),
    "mirror": lambda row, col, last: (row, last - col),
    "diagonal": lambda row, col, last: (col, row),
}
ATTEMPTS = {4: 200, 6: 1000, 9: 200, 16: 40}
FEWEST_CLUES = {16: 108}  # with fewer, one proof of uniqueness can take many seconds


def generate(
    size: int = 9,
    seed: int | str | None = None,
    *,
    symmetry: str | None = None,
    difficulty: str | None = None,
) -> Board:
    """A puzzle with exactly one solution, the same one for the same arguments and seed."""
    for name, value, allowed in (
        ("size", size, tuple(BOX_SHAPES)),
        ("symmetry", symmetry, tuple(SYMMETRIES)),
        ("difficulty", difficulty, (None, *DIFFICULTIES)),
    ):
        if value not in allowed:
            raise ValueError(f"{name} must be one of {allowed}, not {value!r}")
    random = Random(seed)
    for _ in range(ATTEMPTS[size]):
        puzzles = dig(full_grid(size, random), symmetry, random)
        if difficulty is None:
            return puzzles[-1]
        # Removing clues never makes a puzzle easier, so the list is sorted by difficulty.
        wanted = DIFFICULTIES.index(difficulty)
        end = bisect_right(puzzles, wanted, key=lambda board: DIFFICULTIES.index(rate(board)))
        if rate(puzzles[end - 1]) == difficulty:
            return puzzles[end - 1]
    raise ValueError(
        f"{ATTEMPTS[size]} attempts gave no {difficulty} {size}x{size} puzzle. "
        "Ask for another size or difficulty"
    )


def full_grid(size: int, random: Random) -> Board:
    """Fill the first and last box at random, solve the rest, and shuffle the result."""
    while True:
        digits = bytearray(size * size)
        for box in units(size)[2 * size], units(size)[-1]:
            for (row, col), digit in zip(box.cells, random.sample(range(1, size + 1), size)):
                digits[row * size + col] = digit
        if solved := solve(Board(bytes(digits))):
            return shuffle(solved, random.getrandbits(64))


def dig(solved: Board, symmetry: str | None, random: Random) -> list[Board]:
    """Remove clues while one solution remains. Return the puzzle after each removal."""
    size, puzzles = solved.size, [solved]
    for index in random.sample(range(size * size), size * size):
        row, col = SYMMETRIES[symmetry](*divmod(index, size), size - 1)
        if row * size + col < index:  # the pair gets its one turn from its other cell
            continue
        digits = bytearray(puzzles[-1].digits)
        digits[index] = digits[row * size + col] = EMPTY
        if len(digits) - digits.count(EMPTY) < FEWEST_CLUES.get(size, 0):
            break
        if len(solutions(puzzle := Board(bytes(digits)), limit=2)) == 1:
            puzzles.append(puzzle)
    return puzzles


def rate(board: Board) -> str:
    """Easy if naked singles fill the board, medium if hidden singles are needed too, else hard."""
    board = parse(board)
    holes = board.digits.count(EMPTY)
    for difficulty, solver in ("easy", "mrv_forward_checking"), ("medium", "propagation"):
        trace = record(board, solver, max_steps=holes)
        if trace.outcome == "solved" and not trace.guesses:
            return difficulty
    if solve(board) is None:
        raise ValueError("This puzzle has no solution, so it has no difficulty")
    return "hard"


def shuffle(board: Board, seed: int | str | None = None) -> Board:
    """The same puzzle in disguise: its bands, stacks, rows, columns and digits are reordered."""
    board = parse(board)
    random, size = Random(seed), board.size

    def order(group: int) -> list[int]:
        starts = random.sample(range(0, size, group), size // group)
        return [start + i for start in starts for i in random.sample(range(group), group)]

    rows, cols = map(order, BOX_SHAPES[size])
    names = [EMPTY, *random.sample(range(1, size + 1), size)]
    return Board(bytes(names[board.digits[row * size + col]] for row in rows for col in cols))
