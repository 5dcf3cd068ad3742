"""How an exercise of the course is defined, and how one about boards is shown."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import replace
from functools import cache
from typing import Any

from ..board import Board
from ..drawing.pictures import board_svg
from ..drawing.svg import Picture
from ..marking.exercise import Case, Exercise
from ..reading import parse

Arguments = tuple[Any, ...]
Inputs = Iterable[Arguments]

EXERCISES: dict[str, Callable[[], Exercise]] = {}  # each makes its cases when it is first called


def exercise(
    name: str,
    answer: Callable[..., Any],
    *,
    kind: type[Exercise] = Exercise,
    read_only: bool = False,
    larger: Inputs = (),
    calls: int | None = None,
    within: Iterable[tuple[Arguments, int]] = (),
    **options: Any,
) -> Callable[[Callable[[], Inputs]], Callable[[], Inputs]]:
    """Define an exercise on the inputs that the decorated function gives, the smallest first.

    Inputs should differ in kind as well as in size, and stay within what the lesson promises.
    `answer` gives what is expected. With `read_only`, the arguments must end as they began.
    `calls` is what the usual search makes on the last of `larger`. `within` has more inputs, each
    with the most recursive calls that it may take. `options` go to `kind`.
    """

    def case(arguments: Arguments, calls: int | None = None) -> Case:
        return Case(
            arguments, answer(*deepcopy(arguments)), arguments if read_only else None, calls
        )

    def define(inputs: Callable[[], Inputs]) -> Callable[[], Inputs]:
        def make() -> Exercise:
            different = {repr(arguments): arguments for arguments in inputs()}.values()
            large = list(larger)
            extra = [case(each, calls if each is large[-1] else None) for each in large]
            limited = [replace(case(each), most_calls=most) for each, most in within]
            return kind(name, [*map(case, different), *limited], larger=extra, **options)

        EXERCISES[name] = cache(make)
        return inputs

    return define


def each(*values: Any) -> list[Arguments]:
    """The inputs of a function that takes one argument."""
    return [(value,) for value in values]


class BoardExercise(Exercise):
    """Its cases are about boards, so a board is named in a message and drawn below it."""

    def label(self, argument: Any) -> str:
        return board_word(argument) or super().label(argument)

    def picture(self, case: Case) -> Picture | None:
        """The board, grid or 4x4 marks that a case starts with, and the cell that follows it."""
        first, *rest = case.arguments
        cell: Any = rest[0] if rest and isinstance(rest[0], tuple) else None
        if [type(part) for part in rest[:2]] == [int, int]:
            cell = rest[0], rest[1]
        if isinstance(first, dict):
            blank = Board(bytes(16)).rows()
            return board_svg(blank, blank, first, cell)
        return parse(first).show(cell=cell)


def board_word(value: Any) -> str:
    words: dict[type, str] = {dict: "marks", list: "grid", Board: "board"}
    return words.get(type(value), "")
