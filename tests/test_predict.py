"""Predict for a watched function, and the scoring that it shares with Sudoku."""

from xml.etree import ElementTree

import pytest

import sudoku_lab as lab
from tests import searches


def choices(stepper):
    html = stepper.renderer.frame(*stepper.place).slots["question"]
    return [button.text for button in ElementTree.fromstring(f"<p>{html}</p>").iter("button")]


def moves_of_queens(n, columns=()):
    """What a player must answer, worked out with no recording."""
    for col in range(n):
        if all(col != c and abs(col - c) != len(columns) - r for r, c in enumerate(columns)):
            yield str(col)
            yield from moves_of_queens(n, (*columns, col))
    yield "Return"


def test_the_real_moves_get_full_marks_and_the_choices_give_nothing_away():
    stepper = lab.step_through(lab.watch(searches.queens, 5), predict=True)
    assert choices(stepper) == ["Go on"] and stepper.answer("Go on") == ""
    moves = list(moves_of_queens(5))
    for move in moves:
        assert choices(stepper) == [*"01234", "Return"]
        reply = stepper.answer(move)
    assert reply == f"✓ Right. Score: {len(moves)} of {len(moves)}."
    assert choices(stepper) == [] and "over" in stepper.answer("0")


@pytest.mark.parametrize(
    ("step", "answer", "reply"),
    [
        (2, "1", "1 is pruned: the test “all("),
        (2, "3", "It explores 3 later"),
        (2, "return", "does not return yet"),
        (4, "2", "It has explored 2 already, from step 3"),
    ],
)
def test_a_wrong_answer_is_told_what_happened(step, answer, reply):
    stepper = lab.step_through(lab.watch(searches.queens, 4), step=step, predict=True)
    assert reply in stepper.answer(answer) and stepper.step == step


@pytest.mark.parametrize(
    ("search", "wrong", "right"),
    [
        (lab.record(lab.PUZZLES["tiny"], "naive"), "undo", "r1c3 1"),
        (lab.watch(searches.queens, 4), "2", "0"),
    ],
)
def test_only_the_first_answer_is_scored_and_only_a_right_one_moves_on(search, wrong, right):
    stepper = lab.step_through(search, step=1, predict=True)
    assert "Score" not in stepper.answer("what?")
    for _ in range(2):
        assert stepper.answer(wrong).endswith("Score: 0 of 1.") and stepper.step == 1
    assert stepper.answer(right) == "✓ Right. Score: 0 of 1." and stepper.step == 2


def wide(depth):
    for number in range(30):
        if depth and number % 7 == 3:
            wide(depth - 1)


@pytest.mark.parametrize(
    "call",
    [
        (searches.combination_sum, [2, 3, 7], 7),
        (searches.Solution().permute, [1, 2, 2]),
        (searches.subsets, [1, 2, 3]),
        (searches.fib, 5),
        (searches.is_even, 4),
        (searches.exits_by_raising, 3),
        (wide, 2),
    ],
)
def test_exactly_one_choice_moves_on_at_every_step(call):
    run = lab.watch(*call)
    stepper = lab.step_through(run, predict=True)
    for step in range(len(run)):
        stepper.go(step)
        offered, moved = choices(stepper), 0
        for choice in offered:
            stepper.go(step)
            stepper.answer(choice)
            moved += stepper.step - step
        assert moved == 1 and len(offered) <= 13


def test_a_base_case_has_the_same_choices_as_its_sibling():
    run = lab.watch(searches.fib, 3)
    calls, returns = (lab.step_through(run, step=step, predict=True) for step in (2, 8))
    assert choices(calls) == choices(returns)
    assert "never explores n=2" in returns.answer("n=2") and "Right" in returns.answer("return")
