"""A loop whose data grows is stopped and named, and honest work on large data is not."""

import inspect
import json
import subprocess
import sys
import weakref
from pathlib import Path

import pytest

import sudoku_lab as lab
from tests import runaways, searches
from tests.internals import Tracer, drained


def capped(way, *names):
    """Each one's report, from a process that may use only 1 GB."""
    command = [sys.executable, "-m", "tests.runaways", way, *names]
    done = subprocess.run(
        command, cwd=Path(__file__).parents[1], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    assert done.returncode == 0, done.stderr
    rows = [json.loads(line) for line in done.stderr.splitlines()]
    assert all(held < 20_000_000 for _, held, _ in rows), rows
    return {name: report for name, _, report in rows}


def loop_of(function):
    lines, first = inspect.getsourcelines(function)
    return next(first + n for n, line in enumerate(lines) if "# loop" in line)


QUICK = ["grows", "overshoots", "squares", "doubles_a_text_late", "hoards_in_a_closure"]


@pytest.mark.parametrize("names", [QUICK, pytest.param([], marks=pytest.mark.slow)])
def test_watch_stops_each_and_names_its_loop(names):
    reports = capped("watch", *names)
    assert all("had to be stopped" in report for report in reports.values()), reports
    for function in [*runaways.GROWING, runaways.overshoots]:
        if function.__name__ in names or not names:
            words = f"line {loop_of(function)}, while its data kept growing"
            assert words in reports[function.__name__]


@pytest.mark.slow
@pytest.mark.parametrize("way", ["mark", "check", "record"])
def test_every_other_way_stops_them_too(way):
    reports = capped(way, "grows", "doubles_a_list", "squares", "hoards_in_a_closure")
    assert len(reports) == 4
    assert not any("MemoryError" in report or "✓" in report for report in reports.values())


@pytest.mark.parametrize(
    ("function", "grew"),
    [(runaways.doubles_a_list, True), (runaways.grows, True), (runaways.yields_numbers, False)],
)
def test_a_small_budget_is_kept_to(function, grew):
    tracer = Tracer(20_000)
    ending = tracer.run(lambda: drained(function([1])))
    assert (ending.out_of_lines, ending.grew) == (True, grew)
    assert tracer.lines_used == 20_000 or (grew and 10_000 < tracer.lines_used < 20_000)
    assert ending.site.line == loop_of(function)


def test_an_ending_keeps_none_of_the_runs_data():
    def endless(depth, kept):
        mine = runaways.Holder()
        kept.append(weakref.ref(mine))
        while depth == 5:
            pass
        endless(depth + 1, kept)

    for start in 0, 6:
        kept, tracer = [], Tracer(20_000)
        ending = tracer.run(lambda start=start, kept=kept: endless(start, kept))
        assert ending.note and kept and not any(each() for each in kept)


def test_lines_are_counted():
    tracer = Tracer(1_000)
    assert tracer.run(lambda: searches.fib(5)).result == 5
    assert tracer.lines_used == 1 + 15


def test_honest_work_on_large_data_is_not_charged_for_it():
    def honest(n):
        table, seen, found = [0], set(), []
        for i in range(n):
            table.append(max(table[-1], table[i // 2]) + 1)
            if i not in seen:
                seen.add(i)
                found += [(i, len(found))]
        for _ in sorted(found):
            pass
        return [list(pair) for pair in sorted(found)]

    tracer = Tracer(9 * 20_000)
    assert len(tracer.run(lambda: honest(20_000)).result) == 20_000


def test_looking_at_a_line_runs_none_of_the_learners_code():
    class Counting:
        reads = 0

        @property
        def items(self):
            Counting.reads += 1
            return [1]

    assert lab.watch(lambda box: sum(box.items), Counting()).result == Counting.reads == 1
