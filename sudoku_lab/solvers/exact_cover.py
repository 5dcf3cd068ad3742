"""Knuth's Algorithm X: pick rows of a matrix so that each column is covered exactly once."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from ..hooks import Hooks

Rows = Mapping[Any, Collection[Any]]  # each row's name -> the columns that it covers
Columns = dict[Any, set[Any]]  # each uncovered column -> the rows that could still cover it


def cover(rows: Rows, columns: Columns, row: Any) -> Columns:
    """Take out the row's columns, and every row that overlaps it. Return those columns."""
    removed = {column: columns.pop(column) for column in rows[row]}
    for rival in set().union(*removed.values()):
        for column in rows[rival]:
            if column in columns:
                columns[column].remove(rival)
    return removed


def uncover(rows: Rows, columns: Columns, removed: Columns) -> None:
    """Put back what `cover` took out."""
    for rival in set().union(*removed.values()):
        for column in rows[rival]:
            if column in columns:
                columns[column].add(rival)
    columns.update(removed)


def search(rows: Rows, columns: Columns, chosen: list[Any], hooks: Hooks) -> bool:
    """Cover the column that has the fewest rows. Return True to stop searching."""
    if not columns:
        return hooks.solved(chosen)
    _, column = min((len(columns[column]), column) for column in columns)
    options = tuple((column, row) for row in sorted(columns[column]))
    for _, row in options:
        removed = cover(rows, columns, row)  # choose
        hooks.choose(column, row, options)
        if search(rows, columns, [*chosen, row], hooks):  # explore
            return True
        uncover(rows, columns, removed)  # undo
        hooks.undo(column)
    return False


def exact_cover(rows: Rows, wanted: Iterable[Any], hooks: Hooks) -> bool:
    """Search for rows that cover each wanted column once; `hooks.solved` gets each answer.

    A variable is a column, and its value is the row that covers it. Names must be sortable.
    """
    columns: Columns = {column: set() for column in wanted}
    for row in rows:
        for column in rows[row]:
            if column not in columns:
                raise ValueError(f"Row {row!r} covers {column!r}, which is not a wanted column")
            columns[column].add(row)
    return search(rows, columns, [], hooks)
