"""Compare what a function gave with what it should give."""

import math
import re
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Number, Real
from typing import Any

from ..tracing.describe import brief

SEQUENCES = (list, tuple, deque, range)
SETS = (set, frozenset)


def plain(value: Any, room: int = 8) -> Any:
    """A value with every sequence as a tuple, so that lists and tuples compare as equal."""
    if room == 0:  # a list can hold itself
        return ...
    if hasattr(value, "tolist") and not isinstance(value, type):
        value = value.tolist()
    if isinstance(value, SEQUENCES):
        return tuple(plain(item, room - 1) for item in value)
    if isinstance(value, SETS):
        return frozenset(map(plain, value))
    if isinstance(value, dict):
        return {key: plain(item, room - 1) for key, item in value.items()}
    return value


def equal(got: Any, wanted: Any) -> bool:
    """Both must be `plain`. Right formulas round differently, so fractions need only be close."""
    if isinstance(wanted, tuple):
        return isinstance(got, tuple) and len(got) == len(wanted) and all(map(equal, got, wanted))
    if isinstance(wanted, dict):
        same_keys = isinstance(got, dict) and got.keys() == wanted.keys()
        return same_keys and all(equal(got[key], wanted[key]) for key in wanted)
    if isinstance(got, float) or isinstance(wanted, float):
        numbers = isinstance(got, Real) and isinstance(wanted, Real)
        return numbers and math.isclose(got, wanted, rel_tol=1e-9, abs_tol=1e-12)
    return (got == wanted) is True


def is_unreadable(got: Any, wanted: Any) -> bool:
    """Is a `plain` result written in some other way altogether, so that it may even be right?"""
    if wanted is None:
        return False
    if isinstance(wanted, bool):
        return bool(got) and isinstance(got, tuple | dict | str)  # perhaps what it found
    if isinstance(wanted, tuple) and isinstance(got, tuple) and wanted and got:
        other_form = isinstance(got[0], str) != isinstance(wanted[0], str)
        if other_form and letters(got) == letters(wanted):  # "ab" for ["a", "b"], or the reverse
            return True
    known: tuple[type, ...]
    known = (*{type(leaf) for leaf in leaves(wanted)}, Number, str, type(None), type(...))
    return not all(isinstance(leaf, known) for leaf in leaves(got))


def letters(answers: tuple[Any, ...]) -> list[str]:
    texts = ("".join(map(str, leaves(answer))) for answer in answers)
    return sorted(re.sub(r"[\s,|-]", "", text) for text in texts)


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple | frozenset):
        for item in value:
            yield from leaves(item)
    else:
        yield value


@dataclass(frozen=True)
class Tally:
    """How a list of answers differs from the right one, when they may come in any order."""

    wrong: list[Any]
    repeated: list[Any]
    missing: list[Any]

    def __bool__(self) -> bool:
        return bool(self.wrong or self.repeated or self.missing)


def key(answer: Any, any_order_inside: bool) -> str:
    """The same text for any two ways of writing one answer."""
    answer = plain(answer)
    if isinstance(answer, frozenset) or (any_order_inside and isinstance(answer, tuple)):
        return repr(tuple(sorted(answer, key=repr)))
    return repr(answer)


def tally(got: Any, wanted: Any, any_order_inside: bool) -> Tally:
    theirs = {key(answer, any_order_inside): answer for answer in got}
    ours = {key(answer, any_order_inside): answer for answer in wanted}
    given = Counter(key(answer, any_order_inside) for answer in got)
    needed = Counter(key(answer, any_order_inside) for answer in wanted)
    extra = sorted(given - needed, key=lambda each: (len(each), each))
    return Tally(
        [theirs[each] for each in extra if each not in ours],
        [theirs[each] for each in extra if each in ours],
        [ours[each] for each in needed - given],
    )


def some(answers: list[Any]) -> str:
    more = f" and {len(answers) - 3:,} more" if len(answers) > 3 else ""
    return ", ".join(brief(answer, 40) for answer in answers[:3]) + more
