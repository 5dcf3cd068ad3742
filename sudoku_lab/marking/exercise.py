"""Exercise: a problem, set as cases and what each should give."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, cast

from ..drawing.svg import Picture
from ..tracing.describe import brief
from .answers import COLLECTIONS, equal, is_comparable
from .problem import REQUIRED_LINES


@dataclass(frozen=True)
class Case:
    arguments: tuple[Any, ...]
    expected: Any
    leaves: tuple[Any, ...] | None = None  # the arguments as they must be afterwards, if it matters
    calls: int | None = None  # recursive calls that a search with good pruning makes
    most_calls: int | None = None  # more recursive calls than this fail, whatever the result


class Exercise:
    """A problem that `mark` can mark.

    Each case is a pair: a tuple of arguments, and what the function should give. Put the smallest
    first. Each of `cases` must finish in `lines` lines. One of `larger` that is slow earns advice.
    With `any_order`, the result is a collection of answers, and may be yielded. With
    `any_order_inside`, the order of the items in one answer does not count either.

    With `valid`, the expected value is not used. `valid(result, *arguments)` gives True for any
    right result, and for a wrong one False, or a text that says why.
    """

    def __init__(
        self,
        name: str,
        cases: Iterable[Any],
        *,
        larger: Iterable[Any] = (),
        any_order: bool = False,
        any_order_inside: bool = False,
        lines: int = REQUIRED_LINES,
        valid: Callable[..., Any] | None = None,
    ) -> None:
        self.name, self.lines, self.valid = name, lines, valid
        self.any_order, self.any_order_inside = any_order or any_order_inside, any_order_inside
        self.cases = [self._case(case) for case in cases]
        self.larger = [self._case(case) for case in larger]
        if not self.cases:
            raise ValueError(f"The exercise {name!r} needs at least one case")

    def _case(self, case: Any) -> Case:
        if not isinstance(case, Case):
            is_pair = isinstance(case, tuple | list) and len(case) == 2
            if not is_pair or not isinstance(case[0], tuple):
                raise ValueError(
                    "A case is a tuple of arguments and then the expected value, as in "
                    f"(([1, 2],), 3) for one argument. This is not: {case!r:.60}"
                )
            case = Case(*case)
        if self.any_order and not self.valid and not isinstance(case.expected, COLLECTIONS):
            raise ValueError(f"With any_order, expect a list of answers, not {case.expected!r:.60}")
        if not is_comparable(case.expected):
            raise ValueError("An expected value is nested too deeply to compare")
        return cast(Case, case)

    def accepts(self, got: Any, case: Case) -> bool:
        if self.valid:
            return not self.objection(got, case)
        return equal(got, case.expected, unordered=self.any_order + self.any_order_inside)

    def objection(self, got: Any, case: Case) -> str:
        """Why `valid` refuses a result, or nothing if it does not."""
        assert self.valid
        try:
            verdict = self.valid(got, *deepcopy(case.arguments))
            reason = verdict if isinstance(verdict, str) else ""
            return "" if verdict and not reason else reason or "That is not a valid answer"
        except Exception as error:
            return f"The test of that answer raised {type(error).__name__}: {error}"

    def label(self, argument: Any) -> str:
        """How an argument reads in a message."""
        return brief(argument, 120)

    def picture(self, case: Case) -> Picture | None:
        """What to show beside a case that fails."""
        return None

    def __repr__(self) -> str:
        return f"<Exercise {self.name}: {len(self.cases) + len(self.larger)} cases>"
