"""Name the mistake behind one failed run, from what the function did."""

import linecache
from dataclasses import dataclass, field
from dis import opname

from ..board import Board
from ..rules import EMPTY, Cell, Clash, cell_name
from ..search import solve
from ..trace import Site, Trace
from ..views.wording import listed
from .learner import Learner, Run
from .watch import failed


@dataclass
class Mistake:
    kind: str
    message: str
    trace: Trace | None = field(default=None, repr=False)
    step: int = 0
    site: Site | None = field(default=None, repr=False)

    @property
    def board(self) -> Board | None:
        return self.trace.board if self.trace is not None else None

    @property
    def line(self) -> int | None:
        return self.site[1] if self.site and self.site[1] else None

    def __str__(self) -> str:
        code = (
            linecache.getline(self.site[0].co_filename, self.site[1]).strip() if self.site else ""
        )
        return f"{self.kind}: {self.message}" + (f"\nLine {self.line}: {code}" if self.line else "")


def at(run: Run, kind: str, step: int, message: str, site: Site | None = None) -> Mistake:
    """A mistake at a step. Its line is that step's, unless a better one is known."""
    assert run.trace.site_log
    return Mistake(
        kind, message, run.trace, step, site or run.trace.sites[run.trace.site_log[step]]
    )


def named(trace: Trace, node: int) -> str:
    return f"{trace.move(node).value} at {cell_name(trace.move(node).variable)}"


def says_no(run: Run) -> bool:
    """Did it report that there is no solution? Raising an error on purpose is one way."""
    if isinstance(run.error, Exception) and (last := run.error.__traceback__):
        while last.tb_next:
            last = last.tb_next
        return opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
    return not run.error and failed(run.result)


def diagnose(learner: Learner, run: Run, returns_nothing: bool) -> Mistake | None:
    """None if the run was right, or merely slow. Causes come before their effects."""
    trace, mirror, end = run.trace, run.watcher.mirror, len(run.trace)
    solution, untouched = solve(run.board), run.answer == run.board
    if run.right or trace.outcome == "stopped":
        return lucky_clash(run)
    if (
        not solution
        and says_no(run)
        and (untouched or run.error or returns_nothing and EMPTY in run.answer.digits)
    ):
        return None
    clues = run.board.rows()
    for step in range(1, end + 1):
        row, col = cell = trace.move(step).variable
        if clues[row][col]:
            words = f"It changed the clue {clues[row][col]} at {cell_name(cell)}."
            return at(run, "overwrites-clue", step, f"{words} Only empty cells may be written.")
    if mirror.accepted:
        return accepts_clash(run, mirror.accepted[0])
    if trace.outcome in ("crashed", "endless", "too deep") and not (says_no(run) and trace.nodes):
        kind = "crashes" if trace.outcome == "crashed" else "never-ends"
        return at(run, kind, end, trace.note, run.error_site)
    recursive = any(shape and shape.recursive for shape in run.watcher.shapes.values())
    if mirror.solved_at is not None and (
        run.watcher.called_when_solved or not recursive or mirror.is_solved()
    ):
        step = min(mirror.solved_at + 1, end)
        words = "The board was solved, but the success was not passed up. A full board must report"
        site = None if step > mirror.solved_at else run.watcher.last_site
        return at(
            run, "solution-undone", step, f"{words} it, and each caller must hand it on.", site
        )
    if mirror.oddity:
        words = f"It wrote {mirror.oddity[0]}, which is neither a digit nor this board's blank."
        return at(run, "wrong-answer", end, words, mirror.oddity[1])
    claims = not run.error and not failed(run.result)
    if not solution and claims:
        words = "This board has no clash and no solution, but the function reports success."
        return at(run, "assumes-solvable", end, words, run.watcher.last_site)
    found = gave_up(run) or left_behind(run, claims)
    if not found and solution and not claims:
        found = passed_over(learner, run, solution, recursive)
    words = "It ended with this board, which is not a solution, although the puzzle has one."
    return found or Mistake("wrong-answer", words, trace, end)


def clashes_made(trace: Trace, step: int) -> list[Clash]:
    return [c for c in trace.board_at(step).clashes() if trace.move(step).variable in c.cells]


def accepts_clash(run: Run, step: int) -> Mistake:
    clashes = clashes_made(run.trace, step)
    kinds = dict.fromkeys(clash.unit.kind for clash in clashes)
    words = (
        f"The {listed(kinds)} {'test lets' if len(kinds) == 1 else 'tests let'} a clash through."
    )
    words += f" It accepted {named(run.trace, step)}, which makes {clashes[0]}."
    return at(run, "accepts-clash", step, words)


def lucky_clash(run: Run) -> Mistake | None:
    """A test with a blind spot is wrong even if this search recovered from it.

    Only a clash with a clue, in one kind of unit, counts: some right solvers fill several forced
    cells, or even the whole board, before they test anything.
    """
    made = {step: clashes_made(run.trace, step) for step in run.watcher.mirror.accepted[:20]}
    if len({clash.unit.kind for clashes in made.values() for clash in clashes}) == 1:
        for step, clashes in made.items():
            if any(run.board.rows()[row][col] for row, col in clashes[0].cells):
                return accepts_clash(run, step)
    return None


def gave_up(run: Run) -> Mistake | None:
    """A call left its loop while its cell had a legal digit that it had not tried."""
    trace = run.trace
    for n, (step, site) in enumerate(run.watcher.quits):
        # Calls that quit at the same step are successive callers, each one further up the path.
        up = sum(other == step for other, _ in run.watcher.quits[max(0, n - 81) : n])
        path = [0, *trace.path(step)]
        if step and not trace.is_node(step):
            path.append(trace.partner(step))
        if up < len(path) - 1:
            node = path[-1 - up]
            tried = {trace.move(child)[1:3] for child in trace.children(path[-2 - up])}
            if untried := [d for c, d in trace.options(node) if (c, d) not in tried]:
                words = (
                    f"After {named(trace, node)} led nowhere, the call returned with {untried[0]}"
                )
                return at(run, "gives-up-early", step, f"{words} still to try there.", site)
    return None


def left_behind(run: Run, claims: bool) -> Mistake | None:
    """A digit stayed on the board after the search had backed up past it."""
    trace = run.trace
    for node in filter(trace.is_node, range(len(trace) + 1)):
        left = trace.partner(node)
        if trace.partner(left) != node if left <= len(trace) else not claims and backtracks(run):
            words = (
                f"The {named(trace, node)} led nowhere, but it stays on the board. Empty the cell"
            )
            hint = " when a digit fails, or copy every row before you write."
            if run.watcher.quits and not claims:  # it never reached its undo, or its next digit
                step, site = run.watcher.quits[0]
                words = "A digit led nowhere, and the call returned with digits still to try."
                return at(run, "gives-up-early", step, words, site)
            mistake = at(run, "no-undo", node, words + hint)
            mistake.step = min(left, len(trace))
            return mistake
    return None


def backtracks(run: Run) -> bool:
    """Did it stop at a dead end, and not merely with work left to do?"""
    end = run.trace.board_at(len(run.trace))
    return bool(end.clashes()) or not solve(end)


def passed_over(learner: Learner, run: Run, solution: Board, recursive: bool) -> Mistake | None:
    """Follow the right digits down the tree, to the call that never explored the next one."""
    trace, right, node = run.trace, solution.rows(), 0

    def is_right(step: int) -> bool:
        _, (row, col), digit, _, _ = trace.move(step)
        return bool(right[row][col] == digit)

    while (
        child := next(filter(is_right, trace.children(node)), 0)
    ) and child != run.watcher.mirror.solved_at:
        node = child
    tried, empty = list(trace.children(node)), trace.board_at(node).empty_cells()
    if not tried and not (len(empty) == 1 or recursive and len(empty) < 81 and trace.nodes):
        return None
    cell = trace.move(tried[0]).variable if tried else empty[0]
    digit, step = right[cell[0]][cell[1]], trace.partner(tried[-1]) if tried else node
    step, missing = min(step, len(trace)), never_tried(learner, solution)
    words = f"{digit} is legal at {cell_name(cell)}, but"
    quits = [site for _, site in run.watcher.quits]
    looped = any(shape and shape.loop for shape in run.watcher.shapes.values())
    if len(missing) == 8 or not missing and tried and not looped and not child:
        words += " the call returns before it gets that far. Give up only after the whole loop."
        return at(run, "gives-up-early", step, words, quits[0] if quits else run.watcher.last_site)
    if digit in missing and len(missing) < 8:
        loops = [(s.code, s.loop[0]) for s in run.watcher.shapes.values() if s and s.loop]
        words += f" the function never tries {listed(missing)}, in any cell."
        return Mistake("missing-digit", words, trace, step, loops[0] if loops else None)
    if (
        any(trace.move(s).value == digit and trace.partner(s) <= step for s in range(1, step + 1))
        and not child
    ):
        words += f" it is refused after another {digit} was undone. Does undo restore everything?"
    else:
        words += " the validity test refuses it."
    return Mistake("rejects-legal", words, trace, step)


def never_tried(learner: Learner, solution: Board) -> list[int]:
    """The digits that it cannot put into a board's only empty cell, wherever that is."""
    found: dict[int, bool] = dict.fromkeys(range(1, 10), False)
    for index, digit in enumerate(solution.digits):
        cell: Cell = divmod(index, 9)
        if not found[digit]:
            found[digit] = learner.attempt(
                Board(solution.with_digit(cell, 0).digits), seconds=0.1
            ).right
    return [digit for digit in found if not found[digit]]
