"""Correct solvers, in the styles that people write."""

import copy
import itertools
import random
import time
from time import sleep

import numpy as np

import sudoku_lab as lab
from sudoku_lab.solvers import sets


def ok(board, r, c, d):
    for i in range(9):
        if board[r][i] == d or board[i][c] == d:
            return False
    for i in range(r - r % 3, r - r % 3 + 3):
        for j in range(c - c % 3, c - c % 3 + 3):
            if board[i][j] == d:
                return False
    return True


def find(board, blank=0):
    for r in range(9):
        for c in range(9):
            if board[r][c] == blank:
                return r, c
    return None


def options(board, r, c):
    return [d for d in range(1, 10) if ok(board, r, c, d)]


def textbook(board):
    cell = find(board)
    if cell is None:
        return True
    r, c = cell
    for d in range(1, 10):
        if ok(board, r, c, d):
            board[r][c] = d
            if textbook(board):
                return True
            board[r][c] = 0
    return False


def minus_one(puzzle):
    cell = find(puzzle, -1)
    if cell is None:
        return True
    r, c = cell
    for guess in range(1, 10):
        if ok(puzzle, r, c, guess):
            puzzle[r][c] = guess
            if minus_one(puzzle):
                return True
        puzzle[r][c] = -1
    return False


def resets_after_the_loop(board):
    for r in range(9):
        for c in range(9):
            if not board[r][c]:
                for d in options(board, r, c):
                    board[r][c] = d
                    if resets_after_the_loop(board):
                        return board
                board[r][c] = 0
                return None
    return board


def by_position(board, r=0, c=0):
    if r == 9:
        return True
    if c == 9:
        return by_position(board, r + 1, 0)
    if board[r][c]:
        return by_position(board, r, c + 1)
    for d in range(1, 10):
        if ok(board, r, c, d):
            board[r][c] = d
            if by_position(board, r, c + 1):
                return True
            board[r][c] = 0
    return False


def once(board, r, c):
    d = board[r][c]
    box = [board[r - r % 3 + i // 3][c - c % 3 + i % 3] for i in range(9)]
    return board[r].count(d) == [row[c] for row in board].count(d) == box.count(d) == 1


def writes_then_tests(board):
    if not (cell := find(board)):
        return True
    r, c = cell
    for d in range(1, 10):
        board[r][c] = d
        if once(board, r, c) and writes_then_tests(board):
            return True
    board[r][c] = 0
    return False


def validates_first(board):
    for r in range(9):
        for c in range(9):
            if d := board[r][c]:
                board[r][c] = 0
                fine = ok(board, r, c, d)
                board[r][c] = d
                if not fine:
                    return False
    return textbook(board)


class Solution:
    def solveSudoku(self, board):
        rows, cols, boxes = ([set() for _ in range(9)] for _ in range(3))
        empty = []
        for r in range(9):
            for c in range(9):
                if board[r][c] == ".":
                    empty.append((r, c))
                else:
                    for unit in rows[r], cols[c], boxes[r // 3 * 3 + c // 3]:
                        unit.add(board[r][c])

        def backtrack(i):
            if i == len(empty):
                return True
            r, c = empty[i]
            units = rows[r], cols[c], boxes[r // 3 * 3 + c // 3]
            for d in "123456789":
                if not any(d in unit for unit in units):
                    board[r][c] = d
                    for unit in units:
                        unit.add(d)
                    if backtrack(i + 1):
                        return True
                    for unit in units:
                        unit.remove(d)
                    board[r][c] = "."
            return False

        backtrack(0)


class WithAttributes:
    def __init__(self):
        self.used = [[False] * 10 for _ in range(27)]

    def solveSudoku(self, board):
        self.board = board
        for r in range(9):
            for c in range(9):
                if board[r][c] != ".":
                    self.put(r, c, int(board[r][c]), True)
        self.solve()

    def put(self, r, c, d, on):
        self.used[r][d] = self.used[9 + c][d] = self.used[18 + r // 3 * 3 + c // 3][d] = on
        self.board[r][c] = str(d) if on else "."

    def solve(self):
        if not (cell := find(self.board, ".")):
            return True
        r, c = cell
        for d in range(1, 10):
            if not any(self.used[u][d] for u in (r, 9 + c, 18 + r // 3 * 3 + c // 3)):
                self.put(r, c, d, True)
                if self.solve():
                    return True
                self.put(r, c, d, False)
        return False


def copying(board):
    if not (cell := find(board)):
        return board
    for d in options(board, *cell):
        new = [row[:] for row in board]
        new[cell[0]][cell[1]] = d
        if answer := copying(new):
            return answer
    return None


def on_a_private_copy(board):
    grid = copy.deepcopy(board)

    def go():
        if not (cell := find(grid)):
            return True
        for d in options(grid, *cell):
            grid[cell[0]][cell[1]] = d
            if go():
                return True
            grid[cell[0]][cell[1]] = 0
        return False

    return grid if go() else None


def converts_and_copies_back(board):
    grid = [[0 if x == "." else int(x.strip()) for x in row] for row in board]
    if textbook(grid):
        for r in range(9):
            for c in range(9):
                board[r][c] = str(grid[r][c])


def generator(board):
    if not (cell := find(board)):
        yield board
        return
    for d in options(board, *cell):
        board[cell[0]][cell[1]] = d
        yield from generator(board)
        board[cell[0]][cell[1]] = 0


def copying_generator(board):
    if not (cell := find(board)):
        yield board
        return
    for d in options(board, *cell):
        new = [row[:] for row in board]
        new[cell[0]][cell[1]] = d
        for answer in copying_generator(new):
            yield answer


def with_numpy(grid):
    empty = np.argwhere(grid == 0)
    if not len(empty):
        return True
    r, c = empty[0]
    box = grid[r // 3 * 3 : r // 3 * 3 + 3, c // 3 * 3 : c // 3 * 3 + 3]
    for d in sorted(set(range(1, 10)) - {*grid[r], *grid[:, c], *box.flat}):
        grid[r, c] = d
        if with_numpy(grid):
            return True
        grid[r, c] = 0
    return False


GRID = [[0] * 9 for _ in range(9)]


def on_a_global():
    if not (cell := find(GRID)):
        return True
    for d in options(GRID, *cell):
        GRID[cell[0]][cell[1]] = d
        if on_a_global():
            return True
        GRID[cell[0]][cell[1]] = 0
    return False


def without_recursion(board):
    empty = [(r, c) for r in range(9) for c in range(9) if not board[r][c]]
    i = 0
    while 0 <= i < len(empty):
        r, c = empty[i]
        last, board[r][c] = board[r][c], 0
        board[r][c] = next((d for d in range(last + 1, 10) if ok(board, r, c, d)), 0)
        i += 1 if board[r][c] else -1
    return i == len(empty)


def on_a_string(line):
    i = line.find(".")
    if i < 0:
        return line
    rows = [line[n : n + 9] for n in range(0, 81, 9)]
    for d in "123456789":
        if ok(rows, i // 9, i % 9, d) and (answer := on_a_string(line[:i] + d + line[i + 1 :])):
            return answer
    return None


def raises_when_unsolvable(board):
    if not textbook(board):
        raise ValueError("no solution")
    return board


def returns_a_message(board):
    return board if textbook(board) else "No solution"


def returns_a_pair(board):
    return textbook(board), board


CALLS = 0


def counts_its_calls(board):
    global CALLS
    CALLS += 1
    print("solving")
    return textbook(board)


def in_order(board, order):
    empty = [(r, c) for r in range(9) for c in range(9) if not board[r][c]]
    if not empty:
        return True
    r, c = min(empty, key=lambda cell: len(options(board, *cell)))
    for d in order(options(board, r, c)):
        board[r][c] = d
        if in_order(board, order):
            return True
        board[r][c] = 0
    return False


def mrv(board):
    return in_order(board, sorted)


def mrv_at_random(board):
    return in_order(board, lambda digits: random.Random(len(digits)).sample(digits, len(digits)))


def backwards(board):
    empty = [(r, c) for r in range(9) for c in range(9) if not board[r][c]]
    if not empty:
        return True
    r, c = empty[-1]
    for d in reversed(options(board, r, c)):
        board[r][c] = d
        if backwards(board):
            return True
        board[r][c] = 0
    return False


def out_of_sight(board):
    placed = {(r, c): board[r][c] for r in range(9) for c in range(9) if board[r][c]}

    def go():
        rows = [[placed.get((r, c), 0) for c in range(9)] for r in range(9)]
        if not (cell := find(rows)):
            return rows
        for d in options(rows, *cell):
            placed[cell] = d
            if answer := go():
                return answer
            del placed[cell]

    return go()


def never_blanks(board):
    """Its sets are the truth, and the board only a note of the latest digits."""
    empty = [(r, c) for r in range(9) for c in range(9) if not board[r][c]]
    taken = {fact for r in range(9) for c in range(9) for fact in facts(r, c, board[r][c])}

    def go(i):
        if i == len(empty):
            return True
        r, c = empty[i]
        for d in range(1, 10):
            if not taken & facts(r, c, d):
                board[r][c] = d
                taken.update(facts(r, c, d))
                if go(i + 1):
                    return True
                taken.difference_update(facts(r, c, d))
        return False

    return go(0)


def facts(r, c, d):
    return {("row", r, d), ("column", c, d), ("box", r // 3, c // 3, d)}


def with_shared_sets(board):
    seen = sets.make_sets(board)

    def go():
        if not (cell := find(board)):
            return True
        in_row, in_col, in_box = seen[cell]
        for d in sorted({*range(1, 10)} - in_row - in_col - in_box):
            board[cell[0]][cell[1]] = d
            in_row.add(d)
            in_col.add(d)
            in_box.add(d)
            if go():
                return True
            board[cell[0]][cell[1]] = 0
            in_row.remove(d)
            in_col.remove(d)
            in_box.remove(d)
        return False

    return go()


def fits_when_lifted(board, r, c):
    d, board[r][c] = board[r][c], 0
    fine = ok(board, r, c, d)
    board[r][c] = d
    return fine


def lifts_to_test(board):
    if not (cell := find(board)):
        return True
    r, c = cell
    for d in range(1, 10):
        board[r][c] = d
        if fits_when_lifted(board, r, c) and lifts_to_test(board):
            return True
        board[r][c] = 0
    return False


def fills_singles(board):
    filled = []
    while single := next(singles(board), None):
        r, c, d = single
        board[r][c] = d
        filled.append((r, c))
    if not (cell := find(board)):
        return True
    for d in options(board, *cell):
        board[cell[0]][cell[1]] = d
        if fills_singles(board):
            return True
    for r, c in [cell, *reversed(filled)]:
        board[r][c] = 0
    return False


def singles(board):
    for r, c in itertools.product(range(9), repeat=2):
        if not board[r][c] and len(digits := options(board, r, c)) == 1:
            yield r, c, digits[0]


def returns_a_board(board):
    return lab.parse(board) if textbook(board) else None


def returns_board_then_flag(board):
    grid = copy.deepcopy(board)
    return grid, textbook(grid)


def returns_a_dictionary(board):
    grid = copy.deepcopy(board)
    if textbook(grid):
        return {(r, c): grid[r][c] for r in range(9) for c in range(9)}


def returns_nine_lines(board):
    grid = copy.deepcopy(board)
    if textbook(grid):
        return "\n".join(" ".join(map(str, row)) for row in grid)


def animates(board):
    time.sleep(60)
    sleep(60)
    if not (cell := find(board)):
        return True
    for d in options(board, *cell):
        board[cell[0]][cell[1]] = d
        if animates(board):
            return True
        board[cell[0]][cell[1]] = 0
    return False


def row_at_a_time(board, r=0):
    if r == 9:
        return True
    holes = [c for c in range(9) if not board[r][c]]
    for digits in itertools.permutations(set(range(1, 10)) - set(board[r])):
        for c, d in zip(holes, digits):
            board[r][c] = d
        if all(once(board, r, c) for c in holes) and row_at_a_time(board, r + 1):
            return True
        for c in holes:
            board[r][c] = 0
    return False


def prints_and_goes_on():
    for r in range(9):
        for c in range(9):
            if GRID[r][c] == 0:
                for d in options(GRID, r, c):
                    GRID[r][c] = d
                    prints_and_goes_on()
                    GRID[r][c] = 0
                return
    print(np.matrix(GRID))
    input("More?")


class Link:
    def __init__(self, following):
        self.following = following


CHAIN = None
for _ in range(2916):
    CHAIN = Link(CHAIN)


def refers_to_a_chain(board):
    return CHAIN.following and textbook(board)


def on_row_strings(rows):
    r = next((r for r in range(9) if "." in rows[r]), None)
    if r is None:
        return rows
    for d in "123456789":
        new = [*rows[:r], rows[r].replace(".", d, 1), *rows[r + 1 :]]
        if ok(rows, r, rows[r].index("."), d) and (answer := on_row_strings(new)):
            return answer


def least_constraining(board):
    empty = [(r, c) for r in range(9) for c in range(9) if not board[r][c]]
    if not empty:
        return True
    r, c = min(reversed(empty), key=lambda cell: len(options(board, *cell)))
    rivals = [cell for cell in empty if cell[0] == r or cell[1] == c]
    for d in sorted(options(board, r, c), key=lambda d: sum(ok(board, *x, d) for x in rivals)):
        board[r][c] = d
        if least_constraining(board):
            return True
        board[r][c] = 0
    return False


FIRST_EMPTY = """
    textbook minus_one resets_after_the_loop by_position writes_then_tests validates_first
    Solution().solveSudoku WithAttributes().solveSudoku copying on_a_private_copy
    converts_and_copies_back generator copying_generator with_numpy on_a_global
    without_recursion on_a_string raises_when_unsolvable returns_a_pair counts_its_calls
    returns_a_message lifts_to_test on_row_strings returns_a_board returns_board_then_flag
    returns_a_dictionary returns_nine_lines
""".split()
OTHER_ORDERS = ["mrv", "mrv_at_random", "backwards", "out_of_sight"]
OTHERS = """
    never_blanks fills_singles animates row_at_a_time prints_and_goes_on refers_to_a_chain
    least_constraining with_shared_sets
""".split()


# These are right too. They differ in how they give their answer.


def never_calls_solved(grid, hooks):
    if not (cell := find(grid)):
        return True
    for d in options(grid, *cell):
        grid[cell[0]][cell[1]] = d
        hooks.place(cell, d)
        if never_calls_solved(grid, hooks):
            return True
        grid[cell[0]][cell[1]] = 0
        hooks.undo(cell)
    return False


def ignores_its_hooks(grid, hooks=None):
    return copying(grid)


def announces_a_copy(grid, hooks):
    answer = copying(grid)
    return bool(answer) and hooks.solved(answer)


def announces_and_goes_on(grid, hooks):
    for answer in generator(grid):
        hooks.solved(answer)
    return False


def prints_row_by_row(board):
    if not (cell := find(board)):
        for row in board:
            print(*row, sep=" | ")
        return
    for d in options(board, *cell):
        new = [row[:] for row in board]
        new[cell[0]][cell[1]] = d
        prints_row_by_row(new)


def returns_named_parts(board):
    return {"solved": textbook(board), "board": board}


def returns_puzzle_and_solution(board):
    return {"puzzle": board, "solution": copying(board), "seconds": 0.5}


def returns_a_status(board):
    return {"status": "solved" if textbook(board) else "stuck", "board": board}


def returns_a_list_of_parts(board):
    return [textbook(board), board, 0, "first empty"]


class Outcome:
    __slots__ = ("solved", "board")

    def __init__(self, solved, board):
        self.solved, self.board = solved, board


def returns_an_object(board):
    grid = copy.deepcopy(board)
    return Outcome(textbook(grid), grid)


OTHER_ANSWERS = """
    never_calls_solved ignores_its_hooks announces_a_copy announces_and_goes_on prints_row_by_row
    returns_named_parts returns_puzzle_and_solution returns_a_status returns_a_list_of_parts
    returns_an_object
""".split()
