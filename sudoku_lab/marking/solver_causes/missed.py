"""Questions about the right digit that a solver never explored."""

from dataclasses import replace
from typing import NamedTuple

from ...board import Board
from ...following.shapes import read, says_failure
from ...rules import EMPTY, Cell, cell_name, cells
from ...tracing.functions import Site
from ...views.wording import listed
from .. import causes
from ..report import Finding, Kind
from ..undoing import not_undone
from .evidence import Evidence


class Missed(NamedTuple):
    node: int  # the last right digit that the search built on
    cell: Cell  # the move that should have come next
    digit: int


def missed_move(seen: Evidence) -> Missed | None:
    """Follow the right digits down the tree, as far as the search ever took them."""
    if not seen.solution:
        return None
    trace, right, node = seen.trace, seen.solution.rows(), 0
    moves = {((row, col), right[row][col]) for row, col in cells(9)}
    while True:
        tried = list(trace.children(node))
        good = [child for child in tried if trace.move(child)[1:3] in moves]
        if not good or good[0] == seen.solved_at:  # that one was taken back unexplored
            break
        node = good[0]
    empty = trace.board_at(node).empty_cells()
    if not empty or (seen.watched.unseen and len(empty) > 1):
        return None
    row, col = trace.move(tried[0]).variable if tried else empty[0]
    return Missed(node, (row, col), right[row][col])


def gave_up(seen: Evidence) -> Finding | None:
    """The call that should have made that move left its loop of digits early."""
    missed = missed_move(seen)
    if missed is None:
        return None
    for found in causes.quits(seen.inquiry):
        if seen.step_at(found.call.began) == missed.node and says_failure(found.call.result):
            untried = f", with {missed.digit} still to try at {cell_name(missed.cell)}"
            return causes.gave_up(found, untried)
    return None


def passed_over(seen: Evidence) -> Finding | None:
    missed = missed_move(seen)
    if missed is None or seen.claims_success:
        return None
    words, missing = f"{missed.digit} is legal at {cell_name(missed.cell)}", never_placed(seen)
    if len(missing) == 9 and not seen.trace.nodes and not seen.inquiry.searchers:
        return None  # it does no searching at all
    event, loop = failing_call(seen, missed.node)
    if missed.digit in missing and len(missing) < 8:
        words += f", but the function never tries {listed(missing)}, in any cell."
        return Finding(Kind.MISSING_DIGIT, words, event, loop)
    if found := not_undone(seen.inquiry, ignore=board_names(seen)):
        words += f", but is refused. Does undo restore everything? {found.message}"
        return replace(found, kind=Kind.REJECTS_LEGAL, message=words)
    words += ", but is never explored. Look at what the loop offers, at the validity test, and at "
    words += "whether each undo restores everything."
    return Finding(Kind.REJECTS_LEGAL, words, event, loop)


def never_placed(seen: Evidence) -> list[int]:
    """The digits that it cannot put into a board's only empty cell, wherever that is."""
    assert seen.solution
    missing = set(range(1, 10))
    for cell, digit in zip(cells(9), seen.solution.digits):
        one_hole = Board(seen.solution.with_digit(cell, EMPTY).digits)
        if digit in missing and seen.solves(one_hole):
            missing.remove(digit)
    return sorted(missing)


def board_names(seen: Evidence) -> set[str]:
    states = (seen.inquiry.values(call.began) for call in seen.inquiry.own_events)
    return {name for state in states for name, value in state.items() if read(value, 9)}


def failing_call(seen: Evidence, node: int) -> tuple[int | None, Site | None]:
    """The last line of the call that came after this node, and that call's loop of digits."""
    inquiry = seen.inquiry
    for call in filter(inquiry.searches, inquiry.returned):
        if seen.step_at(call.began) == node:
            headers = [loop.header for loop in inquiry.option_loops(call)]
            site = Site(call.function.code, headers[0]) if headers else None
            return inquiry.last_line(call), site
    return inquiry.end(), None
