"""Questions about what a solver wrote on the board, and what it left there."""

from ...board import Board
from ...following.shapes import BLANKS, ODD, STYLES, entries
from ...rules import Cell, Clash, cell_name, cells
from ...running import solve
from ...tracing.describe import brief
from ...tracing.snapshots import same
from ...tracing.tree import changes
from ...views.wording import listed
from ..causes import named
from ..report import Finding, Kind
from .evidence import Evidence


def changed_clue(seen: Evidence) -> Finding | None:
    trace, clues = seen.trace, seen.puzzle.rows()
    for step in range(1, len(trace) + 1):
        row, col = cell = trace.move(step).variable
        is_overwritten = trace.is_node(step + 1) and trace.move(step + 1).variable == cell
        if clues[row][col] and not is_overwritten:
            words = f"It changed the clue {clues[row][col]} at {cell_name(cell)}."
            return Finding(Kind.OVERWRITES_CLUE, f"{words} Write only in empty cells.", step=step)
    return None


def accepted_clash(seen: Evidence) -> Finding | None:
    """Only a clash in an answer is sure evidence: some solvers write first and test later."""
    trace, answer = seen.trace, Board(seen.answer.digits)
    if not seen.claims_success or ODD in answer.digits or not answer.clashes():
        return None
    reached = next((step for step in seen.steps if trace.board_at(step) == answer), len(trace))
    node = next((node for node in trace.path(reached) if live_clashes(seen, node)), None)
    if node is None:
        words = f"Its answer has {answer.clashes()[0]}."
        symptom = Finding(Kind.ACCEPTS_CLASH, words, seen.inquiry.end(), is_cause=False)
        return left_behind(seen) or symptom
    kinds = dict.fromkeys(clash.unit.kind for clash in answer.clashes())
    lets = "test lets" if len(kinds) == 1 else "tests let"
    words = (
        f"The {listed(kinds)} {lets} a clash through. "
        f"It accepted {seen.named(node)}, making {live_clashes(seen, node)[0]}."
    )
    if {int, str} <= set(map(type, entries(seen.watched.follower.given, 9) or ())):
        words += ' The board holds both numbers and strings, and 5 is not equal to "5".'
    return Finding(Kind.ACCEPTS_CLASH, words, step=node)


def live_clashes(seen: Evidence, node: int) -> list[Clash]:
    """The node's clashes with clues, and with digits that the search still stands on."""
    cell, stale = seen.trace.move(node).variable, stale_cells(seen, node)
    clashes = seen.trace.board_at(node).clashes()
    return [clash for clash in clashes if cell in clash.cells and stale.isdisjoint(clash.cells)]


def stale_cells(seen: Evidence, step: int) -> set[Cell]:
    """Cells that still hold a digit, although the search has backed up past it."""
    standing = {seen.trace.move(node).variable for node in seen.trace.path(step)}
    filled = set(seen.puzzle.empty_cells()) - set(seen.trace.board_at(step).empty_cells())
    return filled - standing


def wrote_nonsense(seen: Evidence) -> Finding | None:
    if seen.watched.follower.oddity is None:
        return None
    value, write = seen.watched.follower.oddity
    words = (
        f"It wrote {brief(value, 20)} at {cell_name(cells(9)[write.spot])}, "
        "which is not a digit from 1 to 9 or a blank."
    )
    return Finding(Kind.WRONG_ANSWER, words, None if write.event is None else write.event - 1)


def wrong_blank(seen: Evidence) -> Finding | None:
    """It emptied a cell with 0 on a board that uses ".", or the like."""
    given = entries(STYLES[seen.answer.convention.style](seen.puzzle), 9) or []
    now = entries(seen.watched.follower.given, 9) or []
    blanks = [entry for entry, digit in zip(given, seen.puzzle.digits) if not digit]
    others = [entry for entry in now if entry in BLANKS and entry not in blanks]
    undos = [step for step in seen.steps if not seen.trace.is_node(step)]
    if not (blanks and others and undos) or len(others) > len(undos):
        return None
    words = (
        f"It empties a cell with {others[0]!r}, but on this board an empty cell is {blanks[0]!r}."
    )
    return Finding(Kind.NO_UNDO, words, step=undos[0])


def not_put_back(seen: Evidence) -> Finding | None:
    """A call that failed took a cell out of a shared list or dictionary, and left it out."""
    inquiry = seen.inquiry
    for call in filter(inquiry.searches, inquiry.returned):
        if call.result is not False or not call.parent or not inquiry.searches(call.parent):
            continue
        held = inquiry.values(inquiry.last_line(call.parent, before=call.began)).values()
        for name, before, after, _ in changes(call):
            is_shared = isinstance(before, list | dict | set) and any(same(before, x) for x in held)
            if is_shared and type(after) is type(before) and len(after) < len(before):
                words = (
                    f"{named(call)} takes something out of `{name}`, and returns False without "
                    "putting it back. A call that fails must leave everything as it found it."
                )
                return Finding(Kind.NO_UNDO, words, call.ended)
    return None


def left_behind(seen: Evidence) -> Finding | None:
    """A digit stayed on the board after the search had backed up past it."""
    trace, end = seen.trace, len(seen.trace)
    last = trace.board_at(end)
    ends_stuck = not seen.claims_success and (last.clashes() or not solve(last))
    for node in filter(trace.is_node, seen.steps):
        left = trace.partner(node)  # the step at which it left the path
        skipped_over = left <= end and trace.partner(left) != node
        if skipped_over or (left > end and ends_stuck and trace.is_guess(node)):
            words = (
                f"The {seen.named(node)} led nowhere, but it stays on the board. Empty the "
                "cell when a digit fails."
            )
            if seen.watched.follower.saw_copies:
                words += " If you copy the board, copy each row too."
            return Finding(Kind.NO_UNDO, words, site=trace.site(node), step=min(left, end))
    return None
