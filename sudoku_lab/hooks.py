"""What a solver announces as it works."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

Options = tuple[tuple[Any, Any], ...]  # (variable, value) pairs


class CellOrder(StrEnum):
    FIRST_EMPTY = "first empty"
    FEWEST = "fewest candidates"  # the first in reading order on a tie
    OTHER = "other"


@dataclass(frozen=True)
class Traits:
    """How a solver works, so that the stepper can give true reasons. The defaults claim nothing."""

    order: CellOrder = CellOrder.OTHER  # in which it takes cells to guess at
    uses_marks: bool = False  # it works from every empty cell's candidates
    looks_ahead: bool = False  # it undoes at once a digit that leaves a peer with no candidate
    propagates: bool = False  # it makes naked and hidden singles before it guesses


class Hooks:
    """Subclass this and override what you want to hear about.

    In Sudoku a variable is a cell, (row, col), and its value is a digit. `choose` and `fill`
    pass on to `place`, so overriding `place` alone hears every node of every solver.
    """

    listening = True  # False lets a solver skip work that it does only to announce it

    def introduce(self, traits: Traits, /) -> None:
        """A solver says, before it starts, how it works."""

    def place(self, variable: Any, value: Any, /) -> None:
        """A value was placed, and the search goes one level deeper."""

    def choose(self, variable: Any, value: Any, options: Options, /) -> None:
        """Like `place`, from a solver that can name all the options it is trying in turn."""
        self.place(variable, value)

    def fill(self, variable: Any, value: Any, /) -> None:
        """Propagation placed a forced value. The search stays at the same depth."""
        self.place(variable, value)

    def rule_out(self, variable: Any, value: Any, rule: str, /) -> None:
        """`rule` removed a candidate that no peer blocks, until the latest node is undone."""

    def undo(self, variable: Any, /) -> None:
        """A value was taken back."""

    def solved(self, state: Any, /) -> bool:
        """Nothing is left to fill. Return True to stop, or False to look for more solutions."""
        return True


class Relay(Hooks):
    """Passes the steps on to `hooks`, if there are any, and each solution to `on_solved`."""

    def __init__(self, hooks: Hooks | None, on_solved: Callable[[Any], bool]) -> None:
        self.on_solved = on_solved
        self.listening = hooks is not None and hooks.listening
        if hooks is not None:
            for name in "introduce", "place", "choose", "fill", "rule_out", "undo":
                setattr(self, name, getattr(hooks, name))

    def solved(self, state: Any, /) -> bool:
        return self.on_solved(state)
