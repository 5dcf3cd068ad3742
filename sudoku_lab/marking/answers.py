"""The one equality for answers: compare what a function gave with what it should give."""

import re
from bisect import bisect
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from math import isclose, isfinite
from numbers import Integral, Number, Real
from types import EllipsisType, GeneratorType, NoneType
from typing import Any, NamedTuple

SEQUENCES = (list, tuple, deque, range)
COLLECTIONS = (*SEQUENCES, set, frozenset)
CLOSE = {"rel_tol": 1e-9, "abs_tol": 1e-12}


@dataclass(frozen=True)
class Opaque:
    """Holds an object that can be compared, but perhaps not hashed."""

    value: Any

    def __hash__(self) -> int:
        return 0


class Keys:
    """Gives values keys that can be hashed, and that are equal just when the values count as equal.

    Right formulas round differently. So a float takes the key of a whole number, or of an earlier
    float, that agrees with it to nine digits.
    """

    def __init__(self) -> None:
        self.floats: list[float] = []

    def of(self, value: Any, unordered: int = 0) -> Any:
        """In the outermost `unordered` levels, the order of the items does not count."""
        if isinstance(value, int | str):
            return value
        value = without_arrays(value)
        if isinstance(value, COLLECTIONS):
            items = [self.of(item, unordered - 1) for item in value]
            is_ordered = unordered <= 0 and isinstance(value, SEQUENCES)
            return tuple(items) if is_ordered else frozenset(Counter(items).items())
        if isinstance(value, dict):
            return dict, frozenset((self.of(key), self.of(value[key])) for key in value)
        if isinstance(value, Real):
            return int(value) if isinstance(value, Integral) else self.rounded(float(value))
        return Opaque(value)

    def rounded(self, number: float) -> float:
        if not isfinite(number):
            return number
        place = bisect(self.floats, number)
        neighbours = self.floats[max(place - 1, 0) : place + 1]
        if close := [near for near in neighbours if isclose(number, near, **CLOSE)]:
            number = close[0]
        else:
            self.floats.insert(place, number)
        return round(number) if isclose(number, round(number), **CLOSE) else number


def without_arrays(value: Any) -> Any:
    return value.tolist() if type(value).__module__ == "numpy" else value


def is_comparable(value: Any) -> bool:
    """A list that holds itself is not, and nor is one that is nested hundreds of levels deep."""
    try:
        Keys().of(value)
    except RecursionError:
        return False
    return True


def equal(got: Any, wanted: Any, unordered: int = 0) -> bool:
    keys = Keys()
    key = keys.of(wanted, unordered)
    try:
        return bool(keys.of(got, unordered) == key)
    except Exception:  # it holds itself, or its own __eq__ fails, and `wanted` does neither
        return False


class Tally(NamedTuple):
    """How a collection of answers differs from the right one."""

    wrong: list[Any]
    repeated: list[Any]
    missing: list[Any]


def tally(got: Any, wanted: Any, unordered: int) -> Tally:
    """`unordered` is for each answer."""
    keys = Keys()
    ours = [(keys.of(answer, unordered), answer) for answer in wanted]
    theirs = [(keys.of(answer, unordered), answer) for answer in got]
    needed, given = Counter(key for key, _ in ours), Counter(key for key, _ in theirs)
    answers = dict(ours + theirs)
    return Tally(
        [answers[key] for key in given - needed if key not in needed],
        [answers[key] for key in given - needed if key in needed],
        [answers[key] for key in needed - given],
    )


def is_unreadable(got: Any, wanted: Any) -> bool:
    """Is a result written in some other way altogether, so that it may even be right?"""
    if wanted is None:
        return False
    if isinstance(wanted, bool):
        return isinstance(got, (*SEQUENCES, dict, str)) and bool(got)  # perhaps what it found
    if isinstance(wanted, SEQUENCES) and isinstance(got, SEQUENCES) and wanted and got:
        other_form = isinstance(got[0], str) != isinstance(wanted[0], str)
        if other_form and letters(got) == letters(wanted):  # "ab" for ["a", "b"], or the reverse
            return True
    known = (*map(type, leaves(wanted)), Number, str, NoneType, EllipsisType, GeneratorType)
    return not all(isinstance(leaf, known) or callable(leaf) for leaf in leaves(got))


def letters(answers: Any) -> list[str]:
    texts = ("".join(map(str, leaves(answer))) for answer in answers)
    return sorted(re.sub(r"[\s,|-]", "", text) for text in texts)


def leaves(value: Any) -> Iterator[Any]:
    value = without_arrays(value)
    if isinstance(value, COLLECTIONS):
        for item in value:
            yield from leaves(item)
    else:
        yield value
