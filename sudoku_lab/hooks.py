"""What a solver announces as it works."""

from typing import Any

Options = tuple[tuple[Any, Any], ...]  # (variable, value) pairs


class Hooks:
    """Subclass this and override what you want to hear about.

    In Sudoku a variable is a cell, (row, col), and its value is a digit. `choose` and `fill`
    pass on to `place`, so overriding `place` alone hears every node of every solver.
    """

    listening = True  # False lets a solver skip work that it does only to announce it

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
