"""The exercise on a mask solver passes only with MRV, and with candidates counted at once."""

import pytest

import sudoku_lab as lab
from tests.internals import module_of
from tests.mutation.solutions import printed_solutions

[PRINTED] = [each for each in printed_solutions() if each.name == "solve_with_masks"]


def with_min(count, order="cells"):
    """A roomier right answer than the printed one: it has helpers, and looks at every cell."""
    return f"""
def solve_with_masks(empty, rows, cols, boxes):
    def box_of(row, col):
        return row // 3 * 3 + col // 3

    def free(cell):
        row, col = cell
        box = box_of(row, col)
        taken = rows[row] | cols[col] | boxes[box]
        return ALL ^ taken

    def flip(row, col, digit):
        rows[row] ^= bit_of(digit)
        cols[col] ^= bit_of(digit)
        boxes[box_of(row, col)] ^= bit_of(digit)

    def search(cells):
        if not cells:
            return dict()
        cell = min({order}, key=lambda cell: {count})
        for digit in digits_in(free(cell)):
            flip(*cell, digit)
            answer = search([other for other in cells if other != cell])
            if answer is not None:
                answer[cell] = digit
                return answer
            flip(*cell, digit)

    return search(empty)
"""


def report_on(source):
    return lab.mark("solve_with_masks", PRINTED.built(source))


@pytest.mark.parametrize("order", ["cells", "cells[::-1]"])
def test_mrv_passes_with_either_tie_break(order):
    assert report_on(with_min("free(cell).bit_count()", order)).passed


def test_reading_order_fails_for_its_calls():
    report = report_on(with_min("0", "cells[:1]"))
    assert report.verdict == "failed" and "the task allows 100" in str(report)


def test_counting_digit_by_digit_does_not_pass():
    assert not report_on(with_min("len(digits_in(free(cell)))")).passed


def test_no_board_has_a_second_solution_that_would_be_marked_wrong():
    boards = module_of("missing_digits").BOARDS
    assert {len(lab.solutions(board, limit=2)) for board in boards} == {0, 1}
