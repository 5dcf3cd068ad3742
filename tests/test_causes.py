"""A cause is named only when an edit proves it, and the search for one does no harm."""

import inspect
import linecache

import pytest

import sudoku_lab as lab
from tests.cells import run_cell
from tests.internals import SLIPS, Source, definitions, edits_for, module_of
from tests.learners import practice, right, slips
from tests.mutation.solutions import printed_solutions

UNCOPIED = """def subsets(items):
    found, path = [], []
    def search(start):
        found.append(path)
        for i in range(start, len(items)):
            path.append(items[i])
            search(i + 1)
            path.pop()
    search(0)
    return found
"""


def mistake_in(code, name="subsets"):
    [mistake] = lab.mark(name, run_cell(code)[name]).mistakes
    return mistake


@pytest.mark.parametrize(
    ("function", "name", "kind", "line", "mended"),
    [
        (slips.one_short, "combinations", "misses-answers", "for number in", "n + 1)"),
        (slips.extends, "subsets", "wrong-answer", "found.extend", "append(path.copy())"),
        (slips.unsorted, "subsets_with_repeats", "repeats-answers", "found = []", "sorted(items)"),
        (slips.no_nonlocal, "queens", "crashes", "count += 1", "nonlocal count"),
        (slips.skips_badly, "solver", "solution-undone", "skips_badly(", "return skips_badly"),
        (slips.grows, "subsets", "never-ends", "for subset in found", "found.copy()"),
        (slips.overshoots, "combination_sum", "never-ends", "if sum(path)", "sum(path) > target"),
    ],
)
def test_the_faulty_line_is_named(function, name, kind, line, mended):
    [mistake] = lab.mark(name, run_cell(inspect.getsource(slips))[function.__name__]).mistakes
    assert mistake.kind == kind and mistake.site.text.startswith(line), mistake
    assert mended in mistake.change and mended not in str(mistake)


def test_the_report_gives_the_symptom_then_the_line_and_folds_the_change(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.publish_display_data", shown.append)
    monkeypatch.setattr("IPython.display.display", shown.append)
    report = lab.mark("subsets", run_cell(UNCOPIED)["subsets"])
    _, symptom, line, cause = str(report).splitlines()
    assert symptom.startswith("subsets([1])") and line == "Line 4: found.append(path)"
    count = lab.mark("subsets", run_cell(UNCOPIED.replace("(path)", "(path[:])"))["subsets"])
    assert "`path`" in cause and cause.endswith(count.summary.removeprefix("✓ Right"))
    report._ipython_display_()
    before, _, fold = shown[0]["text/html"].partition("<summary>Show the change</summary>")
    assert "path.copy()" in fold and "path.copy()" not in before


def test_the_stepper_opens_where_the_line_first_matters():
    mistake = mistake_in(UNCOPIED)
    assert mistake.trace.event(mistake.event).line == 4
    forgetful = UNCOPIED.replace("(path)", "(path[:])").replace("path.pop()", "pass")
    mistake = mistake_in(forgetful)
    assert mistake.trace.event(mistake.event).line == mistake.line == 6
    assert mistake.trace.variables(mistake.event)["path"] == [1]


def test_two_slips_get_the_failing_case_and_no_line():
    mistake = mistake_in(UNCOPIED.replace("search(0)", "search(1)"))
    assert (mistake.line, mistake.cause, mistake.change) == (None, "", "")
    assert str(mistake) == "subsets([1]) missed [1]." and mistake.stepper().step == mistake.step


@pytest.mark.parametrize(("count", "line"), [(7, None), (8, 2)])
def test_a_few_cases_prove_nothing(count, line):
    exercise = lab.Exercise("double", [((n,), 2 * n) for n in range(count)])
    [mistake] = lab.mark(exercise, run_cell("def f(n):\n    return 3 * n")["f"]).mistakes
    assert mistake.line == line


def test_source_that_is_not_what_ran_proves_nothing():
    function = run_cell(UNCOPIED, filename="<stale>")["subsets"]
    mended = UNCOPIED.replace("(path)", "(path[:])").splitlines(keepends=True)
    linecache.cache["<stale>"] = 0, None, mended, "<stale>"
    assert lab.mark("subsets", function).mistakes[0].line is None


def test_a_spent_search_names_no_line(monkeypatch):
    monkeypatch.setattr(module_of("SEARCH_LINES"), "SEARCH_LINES", 5_000)
    assert mistake_in(UNCOPIED).line is None


@pytest.mark.parametrize("blank", ["found.append(...)", "..."])
def test_a_blank_is_named(blank):
    mistake = mistake_in(UNCOPIED.replace("found.append(path)", blank))
    assert mistake.line == 4 and "left to fill in" in mistake.message


def test_the_functions_are_left_as_they_were():
    space = run_cell(
        "from functools import cache\nCALLS = []\n@cache\ndef digit_sum(n):\n"
        "    CALLS.append(n)\n    return n if n < 9 else n % 10 + digit_sum(n // 10) + (n == 9)"
    )
    function, code = space["digit_sum"], space["digit_sum"].__wrapped__.__code__
    assert lab.mark("digit_sum", function).mistakes[0].change
    assert function.__wrapped__.__code__ is code and space["CALLS"] == []
    assert function(9) == 10


def test_no_edit_touches_a_global_that_the_function_does_not_use(tmp_path):
    space = run_cell(
        "SCORES = [1]\nSCORES.append(2)\ntotal = 'mine'\n"
        f"LOG = open({str(tmp_path / 'log')!r}, 'w')\n"
        "LOG.write('kept')\nLOG.close()\ndef digit_sum(n):\n    total = 7\n    return total"
    )
    before = dict(space)
    assert lab.mark("digit_sum", space["digit_sum"]).verdict == "failed"
    assert space == before and space["SCORES"] == [1, 2]
    assert (tmp_path / "log").read_text() == "kept"


def test_a_missing_global_statement_is_found():
    code = """count = 0
def add(n):
    if n:
        count += n % 10
        add(n // 10)
def digit_sum(n):
    global count
    count = 0
    add(n)
    return count"""
    assert "+    global count" in mistake_in(code, "digit_sum").change


def test_an_interrupt_leaves_no_edit_in_place(monkeypatch):
    def interrupt(self):
        raise KeyboardInterrupt

    monkeypatch.setattr(module_of("RepairSearch").RepairSearch, "cases_passed", interrupt)
    function = run_cell(UNCOPIED)["subsets"]
    with pytest.raises(KeyboardInterrupt):
        lab.mark("subsets", function)
    assert function([1]) == [[], []]


@pytest.mark.parametrize(
    ("above", "inside"),
    [
        ("", "open(NAME, 'a')"),
        ("import os", "os.remove(NAME)"),
        ("from os import remove as forget", "forget(NAME)"),
        ("", "import subprocess"),
        ("", "from shutil import rmtree"),
        ("from pathlib import Path\nLOG = Path(NAME)", "LOG.touch()"),
        ("from pathlib import Path\ntouch = Path(NAME).touch", "touch()"),
        ("import io\nwrite = io.StringIO().write", "write('')"),
        ("import numpy as np", "np.save(NAME, items)"),
        ("from numpy import save as keep", "keep(NAME, items)"),
        ("def log():\n    open(NAME, 'a')", "log()"),
        ("log = lambda: __import__('os')", "log()"),
        ("import logging", "logging.info(items)"),
    ],
)
def test_code_that_can_reach_a_file_is_never_edited(above, inside, tmp_path):
    code = UNCOPIED.replace(
        "    search(0)\n", f"    if not items:\n        {inside}\n    search(0)\n"
    )
    mistake = mistake_in(f"NAME = {str(tmp_path / 'log')!r}\n{above}\n{code}")
    assert mistake.line is None and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "above",
    [
        "from collections import deque as use",
        "from itertools import product as use",
        "from random import shuffle as use",
        "from copy import deepcopy as use",
        "from sudoku_lab.rules import candidates as use",
        "import numpy as use",
        "import sys as use",
        "saved = use = lambda open: open",
        "from typing import List as use",
        "from dataclasses import dataclass\n@dataclass\nclass use:\n    x: int",
    ],
)
def test_code_that_only_computes_is_edited(above):
    code = UNCOPIED.replace("    search(0)\n", "    print(use)\n    search(0)\n")
    assert mistake_in(f"{above}\n{code}").kind == "answer-not-copied"


def test_a_closure_and_a_method_that_uses_super_are_edited():
    code = """class Base:
    def one(self):
        return 1
class Solution(Base):
    def digit_sum(self, n):
        return n if n < 10 else n % 10 + self.digit_sum(n / 10) * super().one()
def made(ten):
    def digit_sum(n):
        return n if n < ten else n % ten + digit_sum(n / ten)
    return digit_sum"""
    space = run_cell(code)
    assert lab.mark("digit_sum", space["Solution"]().digit_sum).mistakes[0].line == 6
    assert lab.mark("digit_sum", space["made"](10)).mistakes[0].line == 9


ODD_STATEMENTS = """def odd(a, /, *rest, b=lambda: 0, **named):
    'café'
    for é in rest: a[é] = 1; del a[é]
    else: (x := f"{a!r:>{b}} é")
    while a:
        try: x, *y = a.pop()
        except (KeyError, ValueError) as error: raise
        finally: a += [-1, ...]
    with a as b, b: assert not b, b
    match a:
        case [0, z] if z: yield from a[::2, 1]
        case _: return {k: v for k, v in a if k < v < 2}
    class Inner:
        n: int = 0
    def one(): nonlocal x; x = 1
"""


@pytest.mark.parametrize("space", [vars(practice), vars(right), run_cell(ODD_STATEMENTS)])
def test_every_slip_can_be_looked_for_in_any_function(space):
    functions = [each for each in space.values() if inspect.isfunction(each)][:15]
    sources = [Source(each, next(definitions(each.__code__))) for each in functions]
    assert all(source.compiled(source.text) for source in sources)
    texts = {source.edited(edit) for slip in SLIPS for source, edit in edits_for(slip, sources)}
    assert len(texts) > 100 * len(sources)


def test_lesson_4s_missing_remove_is_found_at_its_add():
    solution = next(each for each in printed_solutions() if "rows[r].remove" in each.source)
    forgetful = solution.built(solution.source.replace("rows[r].remove(digit)", "pass"))
    [mistake] = lab.mark("solver", forgetful).mistakes
    assert mistake.site.text.startswith("rows[r].add(digit)") and "`rows`" in mistake.cause


def test_a_missing_remove_from_a_shared_set_is_told_in_the_learners_own_name():
    source = inspect.getsource(right.with_shared_sets).replace("in_row.remove(d)", "pass")
    forgetful = run_cell(source, vars(right).copy())["with_shared_sets"]
    [mistake] = lab.mark("solver", forgetful).mistakes
    assert mistake.site.text.startswith("in_row.add(d)") and "`in_row`" in mistake.cause
