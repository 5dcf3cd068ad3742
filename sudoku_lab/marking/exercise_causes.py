"""Name the mistake behind one failed case of an exercise."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from ..tracing.describe import brief
from ..tracing.recording import Recording
from ..tracing.snapshots import same
from ..tracing.tracer import EventKind
from ..tracing.tree import lasting
from . import causes
from .answers import SEQUENCES, SETS, Tally, equal, key, plain, some, tally
from .causes import Inquiry
from .exercise import Case, Exercise
from .report import Finding, Kind
from .undoing import not_undone


class ExerciseDiagnosis:
    """Each question gives a Finding or None. Causes are asked about before their symptoms."""

    def __init__(self, exercise: Exercise, case: Case, run: Recording, left: Any) -> None:
        self.exercise, self.case, self.run, self.left = exercise, case, run, left
        self.inquiry, self.got = Inquiry(run), run.result

    def finding(self) -> Finding:
        inquiry = self.inquiry
        if broke := causes.breakdown(inquiry):
            # A path that is never shortened runs past its base case, or off the end of a list.
            runs_past = self.run.ending.error is None or isinstance(
                self.run.ending.error, IndexError
            )
            cause = not_undone(inquiry, self.stores) if runs_past else None
            return replace(cause, message=f"{self.run.note}\n{cause.message}") if cause else broke
        if endless := causes.circle(inquiry):
            return endless
        if not self.run.finished:
            return Finding(Kind.WRONG_ANSWER, self.run.note, is_cause=False)
        symptom = self.symptom()
        cause = causes.never_called(inquiry)
        if inquiry.searchers and not cause:
            cause = self.not_copied() or self.lost() or self.gave_up_always()
            cause = cause or not_undone(inquiry, self.stores) or self.gave_up_sometimes()
        return replace(cause, message=f"{symptom.message}\n{cause.message}") if cause else symptom

    @cached_property
    def tally(self) -> Tally | None:
        if not self.exercise.any_order or not isinstance(plain(self.got), tuple | frozenset):
            return None
        return tally(self.got, self.case.expected, self.exercise.any_order_inside)

    @property
    def falls_short(self) -> bool:
        """Did it find too little: too few answers, too low a count, or no success?"""
        if self.tally is not None:
            return bool(self.tally.missing)
        got, wanted = self.got or 0, self.case.expected
        if isinstance(got, int) and isinstance(wanted, int):
            return got < wanted
        return not got and bool(wanted)

    def key(self, answer: Any) -> str:
        return key(answer, self.exercise.any_order_inside)

    @cached_property
    def additions(self) -> list[tuple[int, str, Any]]:
        """Each line that added one item to a list or a set: its event, the name and the item."""
        found = []
        for call, events in self.inquiry.own_events.items():
            for event, following in pairwise(events):
                helpers_only = not any(
                    event < child.began < following for child in self.inquiry.explored(call)
                )
                if helpers_only:
                    before, after = self.inquiry.values(event), self.inquiry.values(following)
                    found += [(event, name, item) for name, item in added(before, after)]
        return sorted(found, key=lambda addition: addition[0])

    @cached_property
    def stores(self) -> set[str]:
        """Variables that collect answers, or remember which have been seen."""
        if not self.exercise.any_order:
            wanted_count = type(self.case.expected) is int
            tallies = self.inquiry.tree.stores if wanted_count else set()
            return {name for name in tallies if self.is_collected_at_leaves(name)}
        kinds = (*SEQUENCES, *SETS)
        texts = {answer for answer in self.case.expected if isinstance(answer, str)}
        return {
            name
            for _, name, item in self.additions
            if isinstance(item, kinds) or (texts and isinstance(item, str) and len(item) > 1)
        }

    def is_collected_at_leaves(self, name: str) -> bool:
        calls = (self.run.event(event).call for event, other, _ in self.additions if other == name)
        return not any(map(self.inquiry.explored, calls))

    def handed_over(self) -> Iterator[tuple[int, Any]]:
        """Each answer as it was when it was stored, yielded or first returned, with that event."""
        yield from ((event, item) for event, name, item in self.additions if name in self.stores)
        for event in self.inquiry.detailed:
            kind, call, _, value = self.run.event(event)
            if kind is EventKind.YIELD and self.run.log.owners[event] in self.run.log.yielders:
                yield self.inquiry.last_line(call, before=event), value
            is_leaf = self.inquiry.searches(call) and not self.inquiry.explored(call)
            if kind is EventKind.RETURN and is_leaf and isinstance(value, list) and len(value) == 1:
                yield self.inquiry.last_line(call), value[0]

    def not_copied(self) -> Finding | None:
        """An answer was the search's own working list, which then went on changing."""
        if not self.tally or not isinstance(self.got, list):
            return None
        lists = [id(answer) for answer in self.got if isinstance(answer, list | set)]
        final = {self.key(answer) for answer in self.got}
        handed = list(self.handed_over())
        is_one_list = len(set(lists)) < len(lists) or len(handed) == len(self.got) == 1
        for event, answer in handed if is_one_list else ():
            variables = self.inquiry.values(event).items()
            alike = [name for name, value in variables if same(value, answer)]
            working = [name for name in alike if self.changes_later(name, answer, event)]
            is_lost = isinstance(answer, list | set) and self.key(answer) not in final
            if is_lost and working:
                words = uncopied(working[0], answer, self.case.expected)
                return Finding(Kind.ANSWER_NOT_COPIED, words, event)
        return None

    def changes_later(self, name: str, answer: Any, event: int) -> bool:
        later = (self.inquiry.values(each) for each in self.inquiry.detailed[event:])
        return any(name in now and not same(answer, now[name]) for now in later)

    def lost(self) -> Finding | None:
        if not self.falls_short:
            return None
        return causes.unstarted_generator(self.inquiry) or causes.ignored_result(self.inquiry)

    def gave_up_always(self) -> Finding | None:
        found = causes.never_tries_again(self.inquiry) if self.falls_short else None
        return causes.gave_up(found, ", after exploring only one option") if found else None

    def gave_up_sometimes(self) -> Finding | None:
        """Leaving early is right if the options are sorted and the rest are worse still."""
        if not self.falls_short or (self.tally and (self.tally.wrong or self.tally.repeated)):
            return None
        for found in causes.quits(self.inquiry):
            if not any(map(is_sorted, lasting(found.call).values())):
                return causes.gave_up(found)
        return None

    def symptom(self) -> Finding:
        """Only what was seen."""
        if self.tally:
            return self.faulty_answers(self.tally)
        if self.exercise.accepts(self.got, self.case):
            words = side_effect(self.left, self.case)
        else:
            words = mismatch(self.got, self.case.expected)
        end = self.inquiry.end()
        last_line = "" if end is None else self.run.event(end).site.text
        if self.got is None and self.case.expected is not None and last_line:
            words += "" if "return" in last_line else ". It reached its end without a `return`"
        return Finding(Kind.WRONG_ANSWER, f"{words}.", end, is_cause=False)

    def faulty_answers(self, faults: Tally) -> Finding:
        parts = {
            Kind.WRONG_ANSWER: (faults.wrong, "wrongly gave {}"),
            Kind.REPEATS_ANSWERS: (faults.repeated, self.repeating(faults.repeated)),
            Kind.MISSES_ANSWERS: (faults.missing, "missed {}"),
        }
        kinds = [kind for kind, (answers, _) in parts.items() if answers]
        words = ", and ".join(parts[kind][1].format(some(parts[kind][0])) for kind in kinds)
        answer = parts[kinds[0]][0][0]
        events = sorted(e for e, item in self.handed_over() if self.key(item) == self.key(answer))
        if kinds[0] is Kind.MISSES_ANSWERS:
            events = self.nearest_miss(answer)
        event = events[:2][-1] if events else self.inquiry.end()
        return Finding(kinds[0], f"{words}.", event, is_cause=False)

    def repeating(self, repeated: list[Any]) -> str:
        alike = [each for each in self.got if repeated and self.key(each) == self.key(repeated[0])]
        if all(plain(each) == plain(alike[0]) for each in alike):
            return "gave {} more than once"
        return "gave {} more than once, in different orders, and order does not count here"

    def nearest_miss(self, answer: Any) -> list[int]:
        """The start of the call that had built the most of a missing answer."""
        best, longest = [], 0
        for call in filter(self.inquiry.searches, self.inquiry.own_events):
            given = lasting(self.run.calls[0])
            for name, value in lasting(call).items():
                is_built = isinstance(value, list | tuple | str) and value not in given.values()
                if (
                    is_built
                    and name not in self.stores
                    and longest < len(value)
                    and starts(answer, value)
                ):
                    best, longest = [self.inquiry.last_line(call)], len(value)
        return best


def uncopied(name: str, answer: Any, expected: Any) -> str:
    if any(isinstance(item, list) for item in answer):
        return (
            f"The answer that it hands over shares its rows with `{name}`, and it goes on changing "
            f"them. Copy each row: `[row.copy() for row in {name}]`."
        )
    wants_texts = any(isinstance(each, str) for each in expected)
    copy = f'"".join({name})' if wants_texts else f"{name}.copy()"
    return (
        f"It hands over `{name}` itself, as {brief(answer, 40)}, and then goes on changing it. "
        f"Hand over a copy: `{copy}`."
    )


def starts(answer: Any, part: Any) -> bool:
    return isinstance(answer, list | tuple | str) and list(answer[: len(part)]) == list(part)


def added(before: dict[str, Any], after: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, new in after.items():
        old: Any = before.get(name)
        if type(old) is type(new) and isinstance(new, list | set) and len(new) == len(old) + 1:
            yield name, new[-1] if isinstance(new, list) else next(iter(new - old), None)


def is_sorted(value: Any) -> bool:
    if not isinstance(value, list | tuple) or not all(type(item) is int for item in value):
        return False
    return len(value) > 1 and list(value) == sorted(value)


def mismatch(got: Any, wanted: Any) -> str:
    both_lists = isinstance(got, list) and isinstance(wanted, list)
    if both_lists and len(got) == len(wanted) and len(repr(wanted)) > 80:
        n = next(n for n in range(len(got)) if not equal(plain(got[n]), plain(wanted[n])))
        return f"gave {shown(got[n])} at position {n}, but should give {shown(wanted[n])} there"
    return f"gave {shown(got)}, but should give {shown(wanted)}"


def shown(value: Any) -> str:
    return brief(value, 300)


def side_effect(left: tuple[Any, ...], case: Case) -> str:
    for got, wanted in zip(left, case.leaves or ()):
        if isinstance(wanted, dict) and got != wanted:
            at = next(at for at in [*wanted, *got] if got.get(at) != wanted.get(at))
            return (
                f"left the entry for {at!r} in the caller's dictionary as {shown(got.get(at))}. "
                f"It should be {shown(wanted.get(at))}"
            )
    return "changed what it was given"
