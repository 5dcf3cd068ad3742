"""The boards that a Sudoku solver is tried on."""

from collections.abc import Iterable, Iterator
from functools import cache
from random import Random

from ..board import Board
from ..generator import shuffle
from ..puzzles import PUZZLES
from ..reading import parse
from ..rules import EMPTY, Cell, cells, peers
from ..running import solve

SOLVED = PUZZLES["solved"]
CLASHING = parse("3" + SOLVED.line()[1:-1] + ".")
# First-empty needs millions of nodes here, and MRV 59.
HARD = parse("...........1..8...5..1.7..9.9.............2.8614..3...8......5..5....6.73..46..1.")
# Nearly full, and yet no cell is forced, so every solver has to guess.
NO_SINGLES = [
    parse("467589213325461879198732564.439761.5976..534..513..697714.539.6639...75.582697431"),
    parse("735498621...316578618725934.5.867349987234156...95128782.5794.35.41837.2.7.6428.5"),
    parse("412567389786.93...593.817..13.92..7.26.73.9.1947615238379852..4821346597654179823"),
]
# Every empty cell has three candidates or more, and the first such cell needs its third.
NO_PAIRS = [
    parse("2.9..46.346.8239...3.9.64823.826...46..34..28.42.98.36.164.23..9236..84...4.3926."),
    parse("8.4.5.13.3.98.15..5...4378...85.74137.3418..545.3...78.37..4851.4518.3.7.8.735..."),
]

# Swapping the two digits that belong in the empty cells makes clashes of one kind only. In the
# first board they are in rows, with clues in one column. In the second they are in boxes, with
# clues that all have the same place in their box.
ROW_TRAP = parse(
    "53467891267219534819834256785976.42342685.791713924856961537284287419635345286179"
)
BOX_TRAP = parse(
    "89.2534.121376498564589173217293584696412835735847621952.3891.4439617528781542693"
)


def without(holes: Iterable[Cell], full: Board = SOLVED) -> Board:
    holes = set(holes)
    return Board(bytes(EMPTY if c in holes else d for c, d in zip(cells(9), full.digits)))


def reversed_digits(board: Board) -> Board:
    """A guess that was lucky for a solver is now unlucky, whichever way it counts."""
    return Board(bytes(10 - digit if digit else EMPTY for digit in board.digits))


def moved(board: Board, down: int, across: int) -> Board:
    """The same puzzle with its rows and columns turned, so that any line can take any place."""

    def turned(line: int, by: int) -> int:
        return (line // 3 + by // 3) % 3 * 3 + (line + by) % 3

    rows = board.rows()
    return Board(bytes(rows[turned(row, down)][turned(col, across)] for row, col in cells(9)))


def flipped(board: Board) -> Board:
    """Rows become columns."""
    return Board(b"".join(map(bytes, zip(*board.rows()))))


def traps() -> list[Board]:
    """A test that overlooks one place in a row, a column or a box is wrong on one of these."""
    in_rows = [moved(ROW_TRAP, 0, across) for across in range(9)]
    in_boxes = [moved(BOX_TRAP, down, across) for down in range(3) for across in range(3)]
    boards = [*in_rows, *map(flipped, in_rows), *in_boxes]
    return [*boards, *map(reversed_digits, boards)]


def holed(count: int, chance: Random) -> Board:
    return without(chance.sample(cells(9), count), shuffle(SOLVED, chance.getrandbits(32)))


def spoiled(count: int, chance: Random) -> Board:
    """A digit that is legal but wrong takes the solution away."""
    while True:
        board = holed(count, chance)
        cell = chance.choice(board.empty_cells())
        board = Board(board.with_digit(cell, chance.choice(board.candidates(cell))).digits)
        if not solve(board):
            return board


@cache
def required() -> list[Board]:
    """Small enough for any search to finish. Boards with and without a solution take turns."""
    chance = Random(0)
    boards = [without([(0, 2), (4, 4)]), holed(2, chance), spoiled(4, chance), holed(2, chance)]
    boards += [*(without([cell]) for cell in cells(9)), SOLVED]
    boards.append(without([(3, 5), (3, 8), (4, 5), (4, 8)]))  # this one has two solutions
    boards += traps()
    for count in 4, 5, 6, 6, 8, 8, 10, 10, 12, 12, 16, 16, 20, 24:
        boards += [spoiled(count, chance), holed(count, chance)]
    for board in NO_SINGLES:
        boards += [board, reversed_digits(board), shuffle(board, 0)]
    return [*boards, *NO_PAIRS, *map(reversed_digits, NO_PAIRS)]


@cache
def optional() -> list[Board]:
    """Boards with many solutions come first: on those, a blind spot in a test shows soonest."""
    chance = Random(1)
    boards = [without(cell for cell in cells(9) if SOLVED.rows()[cell[0]][cell[1]] % 2)]
    boards += [Board(bytes(81)), spoiled(32, chance), holed(40, chance), spoiled(44, chance)]
    return [*boards, PUZZLES["classic"], HARD]


def needing_guesses() -> list[Board]:
    """Their cells differ widely in their numbers of candidates."""
    escargot = PUZZLES["escargot"]
    return [PUZZLES["classic"], HARD, *(shuffle(escargot, seed) for seed in range(3))]


def clashing() -> Iterator[Board]:
    """Two equal clues and nothing else, for every pair of peers; then two nearly full boards."""
    pairs = [(cell, peer) for cell in cells(9) for peer in peers(cell) if cell < peer]
    for number, pair in enumerate(pairs):
        yield Board(bytes(number % 9 + 1 if cell in pair else EMPTY for cell in cells(9)))
    yield CLASHING
    yield parse("3" + SOLVED.line()[1:])
