"""Stands in for `sudoku_lab.views.plots` and `matplotlib.pyplot` on a site without matplotlib.

It raises nothing, so that the rest of the cell and the cells below it still run.
"""

from collections.abc import Callable
from typing import Self

from IPython.core.getipython import get_ipython
from IPython.display import display

NOTE = (
    "This plot is left out, because this copy of the site was built without matplotlib. "
    "The lesson's page to read shows it."
)
figures: list[int] = []  # those that the running cell has opened


class Blank(str):
    """A figure or axes that ignores all drawing. To a stepper it is the text of the note."""

    def __getattr__(self, name: str) -> Self:
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **options: object) -> Self:
        return self

    def __getitem__(self, index: object) -> Self:
        return self

    def _ipython_display_(self) -> None:
        """As a cell's last value it shows nothing, since the note is shown already."""


class Grid(list[Blank]):
    @property
    def flat(self) -> Self:
        return self


def gcf() -> Blank:
    return Blank(NOTE.replace(". ", ".\n").replace(", ", ",\n"))


def subplots(nrows: int = 1, ncols: int = 1, **options: object) -> tuple[Blank, Blank | Grid]:
    figures.append(max(figures, default=0) + 1)
    return gcf(), Grid([gcf()] * nrows * ncols) if nrows * ncols > 1 else gcf()


def get_fignums() -> list[int]:
    return figures


def close(number: int) -> None:
    figures.remove(number)


def show() -> None:
    while figures:
        figures.pop()
        display({"text/plain": NOTE, "text/html": f"<p><i>{NOTE}</i></p>"}, raw=True)


def left_out(*arguments: object, ax: Blank | None = None, **options: object) -> Blank:
    return ax or subplots()[0]


def __getattr__(name: str) -> Callable[..., Blank]:
    if not name.startswith("plot_"):
        raise AttributeError(NOTE)
    return left_out


if shell := get_ipython():
    shell.events.register("post_execute", show)  # as matplotlib does in a notebook
