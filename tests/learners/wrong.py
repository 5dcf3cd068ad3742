"""Faulty solvers: each is a right one with one slip made in its source text."""

from pathlib import Path

from tests.cells import run_cell

SOURCE = Path(__file__).with_name("right.py").read_text(encoding="utf-8")
UNDO = "            board[r][c] = 0\n"
EXPLORE = "            if textbook(board):\n                return True\n"
END = UNDO + "    return False"
COPY = "[row[:] for row in board]"
SETS = "        rows, cols, boxes = ([set() for _ in range(9)] for _ in range(3))\n"
METHOD, ATTRIBUTES = "Solution().solveSudoku", "WithAttributes().solveSudoku"
FLAG = "    global CALLS\n    if CALLS: return True\n    CALLS = not (cell := find(board))\n"
DEFAULT = "board, rows=[set() for _ in range(9)]):\n"
SOURCE += "HISTORY = [[[0] * 9 for _ in range(9)] for _ in range(4000)]\n"

# kind, solver, the text to change, what it becomes, and words that the report must hold
SLIPS = [
    ("no-undo", "textbook", UNDO, "", ": board[r][c] = d"),
    ("no-undo", "textbook", UNDO, UNDO.replace("=", "=="), ": board[r][c] == 0"),
    ("no-undo", "minus_one", "        puzzle[r][c] = -1\n", "", ": puzzle[r][c] = guess"),
    ("no-undo", "copying", COPY, "board[:]", ": new = board[:]"),
    ("no-undo", "copying_generator", COPY, "list(board)", ": new = list(board)"),
    ("no-undo", "mrv", UNDO[4:], "", ": board[r][c] = d"),
    ("no-undo", "with_numpy", "        grid[r, c] = 0\n", "", ": grid[r, c] = d"),
    ("no-undo", "on_a_global", "        GRID[cell[0]][cell[1]] = 0\n", "", ": GRID[cell"),
    ("no-undo", "writes_then_tests", "    board[r][c] = 0\n    return",
     "    return", ": board[r][c] = d"),
    ("no-undo", "resets_after_the_loop", "    " + UNDO, "", ": board[r][c] = d"),
    ("solution-undone", "textbook", EXPLORE, "            textbook(board)\n", ": textbook"),
    ("solution-undone", "textbook", "        return True", "        return", ": return"),
    ("solution-undone", "copying", "            return answer", "            pass", ": pass"),
    ("solution-undone", "generator", "yield from generator(board)",
     "[*generator(board)]", "had a solution"),
    ("solution-undone", METHOD, "(i + 1):\n" + " " * 24 + "return True",
     "(i + 1): pass", ": if backtrack"),
    ("solution-undone", "on_a_global", "if on_a_global():",
     "if on_a_global() and 0:", ": if on_a_global"),
    ("solution-undone", "textbook", "        return True",
     "        return input('More?')", ": return input"),
    ("gives-up-early", "textbook", END, UNDO + "        return False", ": return False"),
    ("gives-up-early", "textbook", END, UNDO + "            return False", ": return False"),
    ("gives-up-early", "textbook", UNDO, UNDO + "            break\n", ": break"),
    ("gives-up-early", "textbook", EXPLORE,
     "            return textbook(board)\n", ": return textbook"),
    ("gives-up-early", "copying", "if answer := copying(new):",
     "if [answer := copying(new)]:", ": return answer"),
    ("gives-up-early", "mrv", UNDO[4:], UNDO[4:] + "        break\n", ": break"),
    ("missing-digit", "textbook", "range(1, 10)", "range(1, 9)", ": for d"),
    ("missing-digit", "textbook", "range(1, 10)", "range(9)", ": for d"),
    ("missing-digit", "mrv", "range(1, 10)", "range(2, 10)", ": return [d"),
    ("missing-digit", METHOD, "123456789", "12346789", "needs 5"),
    ("accepts-clash", "textbook", "board[r][i] == d or ", "", "in row"),
    ("accepts-clash", "copying", " or board[i][c] == d", "", "in column"),
    ("accepts-clash", "textbook", "if board[i][j] == d", "if False", "in box"),
    ("accepts-clash", "mrv", "if board[i][j] == d", "if False", "in box"),
    ("accepts-clash", "textbook", "r - r % 3 + 3", "r - r % 3 + 2", ": for i"),
    ("accepts-clash", METHOD, "d in unit for", "int(d) in unit for", ": if not any"),
    ("accepts-clash", "with_numpy", ", *box.flat", "", "in box"),
    ("rejects-legal", "textbook", "(r - r % 3, r - r % 3 + 3)", "(r // 3, r // 3 + 3)", ": for i"),
    ("rejects-legal", "textbook", "board[i][c] == d", "board[c][i] == d", ": if board"),
    ("rejects-legal", "textbook", "[c] == d:",
     "[c] == d or r == c and board[i][i] == d:", ": if board"),
    ("solution-undone", "writes_then_tests", "box.count(d) == 1", "box.count(d) == 0", ": return"),
    ("no-undo", METHOD, "unit.remove(d)", "pass", ": for unit"),
    ("overwrites-clue", "by_position", "    if board[r][c]:\n", "    if False:\n", "clue"),
    ("overwrites-clue", "textbook", "  board[r][c] = d", "  board[c][r] = d", ": board[c][r] = d"),
    ("overwrites-clue", "textbook", UNDO, UNDO + UNDO.replace("[r][c]", "[c][r]"), "clue"),
    ("assumes-solvable", "textbook", END, UNDO + "    return True", ": return True"),
    ("assumes-solvable", "on_a_private_copy", "grid if go() else None",
     "[go(), grid][1]", "has no solution"),
    ("assumes-solvable", "returns_a_pair", "textbook(board), board",
     "textbook(board) or True", ": return"),
    ("hidden-state", METHOD, "board):\n" + SETS,
     DEFAULT + SETS.replace("rows,", "_,"), ": def solveSudoku"),
    ("hidden-state", "counts_its_calls", 'print("solving")',
     "if CALLS > 1: return True", ": CALLS = 0"),
    ("hidden-state", "textbook", "    cell = find(board)\n", FLAG, ": CALLS = not"),
    ("hidden-state", ATTRIBUTES, "def __init__(self):\n        self.used", "used", ": used ="),
    ("never-ends", "textbook", "    r, c = cell\n", "    while True: pass\n", ": while True"),
    ("never-ends", "textbook", "            board[r][c] = d\n", "", ": if textbook"),
    ("never-ends", "without_recursion", "range(last + 1, 10)", "range(1, 10)", ": while 0"),
    ("crashes", "textbook", "for i in range(9):", "for i in range(10):", ": for i"),
    ("crashes", "textbook", "if ok(board, r, c, d):", "if okay(board, r, c, d):", ": if okay"),
    ("crashes", "textbook", "    if cell is None:\n        return True\n", "", ": r, c = cell"),
    ("wrong-answer", "textbook", "for r in range(9):", "for r in range(8):", ": for r"),
    ("wrong-answer", "textbook", "range(1, 10)", "range(1, 11)", ": for d"),
    ("no-undo", "animates", "        board[cell[0]][cell[1]] = 0\n", "", ": board[cell"),
    ("no-undo", "lifts_to_test", "        board[r][c] = 0\n", "", ": board[r][c] = d"),
    ("accepts-clash", "textbook", "range(r - r % 3, r - r % 3 + 3)", "HISTORY[:0]", "in box"),
    ("accepts-clash", "textbook", "for i in range(9):", "for i in range(8):", ": for i"),
    ("accepts-clash", "prints_and_goes_on", "if board[i][j] == d", "if False", "in box"),
    ("rejects-legal", "mrv", "order(options(board, r, c))",
     "options(board, r, c)[:2]", "never explored"),
    ("assumes-solvable", "resets_after_the_loop", "                return None\n",
     "", ": board[r][c] = 0"),
    ("gives-up-early", "textbook", "    return None", "        return None", ": return None"),
    ("wrong-answer", "by_position", "r == 9", "r == 8", ": if r == 8"),
    ("wrong-answer", METHOD, "        backtrack(0)\n", "", ": def backtrack"),
    ("solution-undone", "on_a_private_copy", "grid if go() else None", "go()", ": return True"),
    ("rejects-legal", ATTRIBUTES, 'else "."', "else 0", ": self.board"),
    ("no-undo", "with_shared_sets", "in_box.remove(d)", "pass", ": in_box.add"),
]  # fmt: skip


def slipped(solver, old, new):
    """The solver, compiled afresh with `old` changed to `new`: in itself, or else in a helper."""
    own = SOURCE.index(f"class {solver.split('(')[0]}" if "(" in solver else f"def {solver}(")
    own = SOURCE.index("def in_order(") if solver == "mrv" else own
    end = SOURCE.index("\n\n\n", own)
    at = SOURCE.index(old, own if old in SOURCE[own : end + 1] else 0)
    return eval(solver, run_cell(SOURCE[:at] + new + SOURCE[at + len(old) :]))
