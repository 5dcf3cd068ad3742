"""Short texts for snapshots and calls."""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from typing import Any

from .recording import Call
from .snapshots import UNSET, Excerpt, Hidden, Instance, cannot_change, same

SQUARE, CURLY = ("[", "]"), ("{", "}")
BRACKETS: dict[type, tuple[str, str]] = {list: SQUARE, deque: SQUARE, tuple: ("(", ")")}
BRACKETS |= {set: CURLY, frozenset: CURLY, dict: CURLY}


def brief(value: Any, room: int = 60) -> str:
    """A value as Python would show it, with its middle left out if it is longer than `room`."""
    if room < 1:  # which also ends a list that holds itself
        return "…"
    if isinstance(value, Excerpt):
        return excerpt_text(value, room)
    if isinstance(value, Instance):
        return instance_text(value, room)
    for kind, (opening, closing) in BRACKETS.items():
        if isinstance(value, kind) and len(value) > 0:  # type: ignore[arg-type]
            return container_text(value, opening, closing, room)
    return clipped(simple_text(value, room), room)


def instance_text(value: Instance, room: int) -> str:
    """Numbers and texts come first: they tell an object from those that it links to."""
    pairs = sorted(value.attributes.items(), key=lambda pair: not isinstance(pair[1], int | str))
    fields = (f"{name}={brief(item, room // 2)}" for name, item in pairs)
    text = fitted(f"{value.kind.__name__}(", fields, ")", room)
    if text.endswith("(…)"):  # no room for a name
        rest = ", …" if len(pairs) > 1 else ""
        return f"{value.kind.__name__}({brief(pairs[0][1], room // 3)}{rest})"
    return text


def simple_text(value: Any, room: int) -> str:
    if isinstance(value, str | bytes) and len(value) > 2 * room:
        return repr(value[:room] + value[-room:])  # type: ignore[operator]
    if isinstance(value, int) and value.bit_length() > 4000:
        return f"<a number of {value.bit_length():,} bits>"
    if callable(value):
        return str(getattr(value, "__name__", f"<{type(value).__name__}>"))
    if cannot_change(value) or isinstance(value, (*BRACKETS, Hidden, BaseException)):
        return repr(value)
    return f"<{type(value).__name__}>"  # it was not copied, so its text may not be true any more


def clipped(text: str, room: int) -> str:
    if len(text) <= max(room, 5):
        return text
    end = max(2, room // 3)
    return f"{text[: max(2, room - end - 1)]}…{text[-end:]}"


def container_text(value: Any, opening: str, closing: str, room: int) -> str:
    is_dict = isinstance(value, dict)
    items = in_order(value.items() if is_dict else value, sort=isinstance(value, set | frozenset))
    if isinstance(value, tuple) and len(value) == 1:
        closing = ",)"
    shown = islice(items, room)
    text = fitted(opening, (item_text(item, is_dict, room - 2) for item in shown), closing, room)
    if not text.endswith(f"…{closing}") or len(items) == 1:
        return text
    if isinstance(value, dict | set | frozenset) and text == f"{opening}…{closing}":
        return f"{opening}{len(items)} items{closing}"
    # The end of a list is where a search works, so the last item always shows.
    closing = f", {item_text(items[-1], is_dict, room // 2)}{closing}"
    start = (item_text(item, is_dict, room // 2) for item in items[: min(room, len(items) - 1)])
    return fitted(opening, start, closing, room)


def excerpt_text(value: Excerpt, room: int) -> str:
    opening, closing = BRACKETS.get(value.kind, SQUARE)
    is_dict = value.kind is dict
    if value.kind is not set:
        closing = f", {item_text(value.last, is_dict, room // 3)}{closing}"
    start = [item_text(item, is_dict, room // 3) for item in value.head]
    return fitted(opening, [*start, "…"], f"{closing} ({value.length:,} items)", room)


def in_order(items: Iterable[Any], sort: bool) -> list[Any]:
    """A set of texts comes in a different order in each run of Python, so sets are sorted."""
    if not sort:
        return list(items)
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=brief)


def item_text(item: Any, is_pair: bool, room: int) -> str:
    if is_pair:
        return f"{brief(item[0], room // 2)}: {brief(item[1], room)}"
    return brief(item, room)


def fitted(opening: str, parts: Iterable[str], closing: str, room: int) -> str:
    """As many parts as there is room for, and then an ellipsis for the rest."""
    shown: list[str] = []
    for part in parts:
        if len(opening + ", ".join([*shown, part]) + closing) > room:
            while shown and len(opening + ", ".join([*shown, "…"]) + closing) > room:
                shown.pop()
            shown.append("…")
            break
        shown.append(part)
    return opening + ", ".join(shown) + closing


def is_table(value: Any) -> bool:
    """A dictionary or a grid, which may change anywhere, and not just at its end."""
    is_grid = isinstance(value, list) and bool(value) and isinstance(value[0], list)
    return is_grid or isinstance(value, dict | set | frozenset | Excerpt)


def differences(place: str, before: Any, after: Any) -> list[tuple[str, Any, Any]]:
    """Each place in a value that has changed, such as `grid[0][2]`, with its old and new value."""
    if after is UNSET or same(before, after):
        return []
    parts: Iterable[tuple[Any, Any, Any]] = ()
    if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        parts = zip(range(len(after)), before, after)
    elif isinstance(before, dict) and isinstance(after, dict) and before.keys() <= after.keys():
        parts = ((key, before.get(key, UNSET), after[key]) for key in after)
    found = []
    for key, old, new in parts:
        found += [] if old is new else differences(f"{place}[{brief(key, 20)}]", old, new)
    return found or [(place, before, after)]


def call_text(call: Call, names: bool = True, room: int = 30) -> str:
    """As in `combine(start=1, path=[2])`. The object that a method belongs to is left out."""
    parts = []
    for name, value in call.arguments.items():
        if name not in ("self", "cls"):
            parts.append(f"{name}={brief(value, room)}" if names else brief(value, room))
    return f"{call.name}({', '.join(parts)})"
