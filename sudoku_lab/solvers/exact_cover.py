"""Knuth's Algorithm X: choose options so that each item is covered exactly once."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from ..hooks import Hooks

ItemsOf = Mapping[Any, Collection[Any]]  # each option -> the items that it covers
OptionsFor = dict[Any, set[Any]]  # each uncovered item -> the options that could still cover it


def cover(options: ItemsOf, items: OptionsFor, option: Any) -> OptionsFor:
    """Take out the option's items, and every option that overlaps it. Return those items."""
    removed = {item: items.pop(item) for item in options[option]}
    for rival in set().union(*removed.values()):
        for item in options[rival]:
            if item in items:
                items[item].remove(rival)
    return removed


def uncover(options: ItemsOf, items: OptionsFor, removed: OptionsFor) -> None:
    """Put back what `cover` took out."""
    for rival in set().union(*removed.values()):
        for item in options[rival]:
            if item in items:
                items[item].add(rival)
    items.update(removed)


def search(options: ItemsOf, items: OptionsFor, chosen: list[Any], hooks: Hooks) -> bool:
    """Cover the item that has the fewest options. Return True to stop searching."""
    if not items:
        return hooks.solved(chosen)
    _, item = min((len(items[item]), item) for item in items)
    choices = tuple((item, option) for option in sorted(items[item]))
    for _, option in choices:
        removed = cover(options, items, option)  # choose
        hooks.choose(item, option, choices)
        if search(options, items, [*chosen, option], hooks):  # explore
            return True
        uncover(options, items, removed)  # undo
        hooks.undo(item)
    return False


def exact_cover(rows: ItemsOf, wanted: Iterable[Any], hooks: Hooks) -> bool:
    """Search for options that cover each item once; `hooks.solved` gets each answer.

    `rows` are the options, which are the rows of the cover matrix, and `wanted` are the items.
    A variable is an item, and its value is the option that covers it. Names must be sortable.
    """
    items: OptionsFor = {item: set() for item in wanted}
    for option in rows:
        for item in rows[option]:
            if item not in items:
                raise ValueError(f"Option {option!r} covers {item!r}, which is not a wanted item")
            items[item].add(option)
    return search(rows, items, [], hooks)
