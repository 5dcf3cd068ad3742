"""How a lesson's exercise is made, and how its cases are shown."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from ...board import Board
from ...drawing.pictures import board_svg
from ...drawing.svg import Picture
from ...marking.exercise import Case, Exercise
from ...rules import BOX_SHAPES
from ...running import as_board

Arguments = tuple[Any, ...]
Inputs = Iterable[Arguments]


@dataclass(frozen=True)
class Recipe:
    """The inputs are functions, so that nothing is worked out until an exercise is marked."""

    reference: Callable[..., Any]  # gives the right answer
    inputs: Callable[[], Inputs]  # the smallest first
    larger: Callable[[], Inputs] = list  # a slow answer need not finish these
    calls: int | None = None  # that a search with good pruning makes on a larger input
    may_scribble: bool = False  # if not, it must leave its arguments as the reference does
    any_order: bool = False
    any_order_inside: bool = False
    kind: type[Exercise] = Exercise  # says what is accepted, and how a case is shown

    def exercise(self, name: str) -> Exercise:
        return self.kind(
            name,
            map(self.case, self.inputs()),
            larger=[replace(self.case(each), calls=self.calls) for each in self.larger()],
            any_order=self.any_order,
            any_order_inside=self.any_order_inside,
        )

    def case(self, arguments: Arguments) -> Case:
        left = deepcopy(arguments)
        expected = self.reference(*left)
        return Case(arguments, expected, leaves=None if self.may_scribble else left)


class BoardExercise(Exercise):
    """Its cases are about boards, so a board is named in a message and drawn below it."""

    def label(self, argument: Any) -> str:
        return board_word(argument) or super().label(argument)

    def picture(self, case: Case) -> Picture | None:
        """The board, grid or 4x4 marks that a case starts with, and the cell that follows it."""
        first, *rest = case.arguments
        if not board_word(first):
            return None
        cell: Any = rest[0] if rest and isinstance(rest[0], tuple) else None
        if [type(part) for part in rest[:2]] == [int, int]:
            cell = rest[0], rest[1]
        if isinstance(first, dict):
            blank = Board(bytes(16)).rows()
            return board_svg(blank, blank, first, cell)
        return as_board(first).show(cell=cell)


@dataclass(frozen=True)
class BoardRecipe(Recipe):
    kind: type[Exercise] = BoardExercise


def board_word(value: Any) -> str:
    if isinstance(value, dict) and all(isinstance(key, tuple) for key in value):
        return "marks"
    if isinstance(value, list) and len(value) in BOX_SHAPES and isinstance(value[0], list):
        return "grid"
    return "board" if isinstance(value, Board) else ""
