"""Questions about a grid: its rules, its empty cells and their candidates."""

from itertools import combinations, product
from random import Random

from ..marking.boards import SOLVED, spoiled, without
from ..puzzles import PUZZLES
from ..rules import (
    EMPTY,
    Grid,
    box_index,
    candidates,
    cells,
    clashes,
    empty_cells,
    peers,
    units,
)
from ..solvers import mrv, naive
from .definition import BoardExercise, Inputs, exercise
from .samples import dead_end, grid_of, holding

CLASSIC = PUZZLES["classic"]
DIGITS = range(1, 10)


def puzzles() -> Inputs:
    for name in "classic", "escargot", "inkala", "anti_brute_force", "solved":
        yield (PUZZLES[name].rows(),)


@exercise("box_index", box_index)
def every_cell() -> Inputs:
    return cells(9)


def rows_are_clean(grid: Grid) -> bool:
    return not any(clash.unit.kind == "row" for clash in clashes(grid))


@exercise("rows_are_clean", rows_are_clean, kind=BoardExercise, read_only=True)
def grids_with_repeats() -> Inputs:
    """A repeat in each pair of columns, in every row and of every digit. Some repeats are clean."""
    yield (CLASSIC.rows(),)
    yield (holding({}),)
    for n, (left, right) in enumerate(combinations(range(9), 2)):
        row, digit = n % 9, DIGITS[n // 4]
        yield (holding({(row, left): digit, (row, right): digit}),)
    yield (holding({(0, 0): 5, (4, 0): 5}),)  # in a column
    yield (holding({(0, 0): 5, (1, 1): 5}),)  # in a box
    yield from puzzles()
    yield (CLASSIC.with_digit((6, 0), 8).rows(),)
    yield (SOLVED.with_digit((8, 8), 3).rows(),)


@exercise("is_valid", naive.is_valid, kind=BoardExercise, read_only=True)
def moves() -> Inputs:
    """With one clue on the board, no second clash can hide a place that the test overlooks."""
    for cell in (1, 5), (5, 6), (6, 1):
        others = [other for other in cells(9) if other != cell]
        for n, other in enumerate(others):
            digit = DIGITS[n % 9]
            yield holding({other: digit}), *cell, digit
    for spot in spots_in(CLASSIC.rows()):
        for digit in DIGITS:
            yield *spot, digit


@exercise("find_empty", naive.find_empty, kind=BoardExercise, read_only=True)
def grids_with_holes() -> Inputs:
    """Each cell is the only hole once. Two holes tell reading order from any other."""
    for cell in cells(9):
        yield (without([cell]).rows(),)
    for holes in [(2, 3), (2, 7)], [(3, 8), (4, 0)], [(1, 0), (0, 5)], [(7, 4), (8, 4)]:
        yield (without(holes).rows(),)
    yield from puzzles()
    yield (holding({}),)


def box_sets(grid: Grid) -> list[set[int]]:
    boxes = [unit for unit in units(9) if unit.kind == "box"]
    return [{grid[row][col] for row, col in box.cells} - {EMPTY} for box in boxes]


@exercise("box_sets", box_sets, kind=BoardExercise, read_only=True)
def grids_with_clues() -> Inputs:
    """A lone clue visits every row, column and box, and is each digit in turn."""
    for clues in {}, {(0, 0): 5}, {(1, 4): 9}, {(5, 1): 1}, {(6, 8): 2, (8, 6): 7}:
        yield (holding(clues),)
    for row in range(9):
        yield (holding({(row, row % 3 * 3 + row // 3): 9 - row}),)
    yield from puzzles()
    yield (dead_end(),)


def candidate_set(grid: Grid, row: int, col: int) -> set[int]:
    return set(candidates(grid, (row, col)))


def count_candidates(grid: Grid, row: int, col: int) -> int:
    return len(candidates(grid, (row, col)))


def spots_in(grid: Grid) -> Inputs:
    return [(grid, row, col) for row, col in empty_cells(grid)]


@exercise("candidate_set", candidate_set, kind=BoardExercise, read_only=True)
@exercise("count_candidates", count_candidates, kind=BoardExercise, read_only=True)
def spots() -> Inputs:
    """Cells with every number of candidates, from nine to none. Some have no empty peer."""
    cell = 5, 6
    yield holding({}), *cell
    for n, peer in enumerate(peers(cell)):
        yield holding({peer: DIGITS[n % 9]}), *cell
    for hole in (0, 0), cell, (8, 8):
        yield without([hole]).rows(), *hole
    for grid in CLASSIC.rows(), PUZZLES["anti_brute_force"].rows(), dead_end():
        yield from spots_in(grid)


@exercise("most_constrained", mrv.most_constrained, kind=BoardExercise, read_only=True)
def grids_to_choose_from() -> Inputs:
    """Ties, winners in every place, and cells with no candidate behind cells with one."""
    yield (without([(0, 2), (4, 4)]).rows(),)
    yield from puzzles()
    yield (dead_end(),)
    chance = Random(0)
    for holes in 4, 6, 8, 12, 16, 24:
        yield (spoiled(holes, chance).rows(),)
    yield from grids_with_holes()


def is_solution(answer: Grid, puzzle: Grid) -> bool:
    keeps_clues = all(puzzle[row][col] in (EMPTY, answer[row][col]) for row, col in cells(4))
    held = [{answer[row][col] for row, col in unit.cells} for unit in units(4)]
    return keeps_clues and all(digits == {1, 2, 3, 4} for digits in held)


@exercise("is_solution", is_solution)
def answers_and_puzzles() -> Inputs:
    starts = ["2... .1.. ..2. 4.3.", ".... .... .... ....", ".... .... .... ...2"]
    answers = [
        "2413 3142 1324 4231",
        "1234 3412 2143 4321",
        "2413 3142 1324 423.",  # an empty cell
        "2413 3142 1324 4232",  # a clash
        "1234 2341 3412 4123",  # clashes only in the boxes
        "1414 3232 2323 4141",  # only in the rows
        "1234 3412 1234 3412",  # only in the columns
    ]
    for puzzle, answer in product(starts, answers):
        yield grid_of(answer), grid_of(puzzle)
    right = grid_of(answers[0])
    for row, col in cells(4):  # the only fault is in this cell: a lost clue, or no digit
        one_clue, unfinished = grid_of(starts[1]), grid_of(answers[0])
        one_clue[row][col] = right[row][col] % 4 + 1
        unfinished[row][col] = EMPTY
        yield right, one_clue
        yield unfinished, grid_of(starts[1])
