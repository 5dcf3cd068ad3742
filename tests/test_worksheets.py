"""Worksheets: right answers, a key that stays with the teacher, and pages that print."""

import re
from html import unescape
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfReader

import sudoku_lab as lab
from tools.browser import browser_page

NAMES = ["王小明", "김민준", "प्रिया शर्मा", "محمد علي", "<b>$x$ & co</b>", "W" * 150, "Na me " * 25]


def texts(paths):
    return [path.read_text(encoding="utf-8") for path in paths]


def puzzles(html):
    found = re.findall(r'alt="\dx\d board: ([^"]*)"', html)
    return [[[int(c) for c in row.replace(".", "0")] for row in alt.split()] for alt in found]


def tables(html):
    """The filled lines of each section."""
    line = r"<tr><td>(\d+)</td><td>(\w+)</td><td>(\w+)</td><td>(\d)</td><td>(\d+)</td>"
    return [re.findall(line, section) for section in html.split("<section")[1:]]


def by_hand(grid, solver):
    """Follow the words on the sheet."""
    size, lines = len(grid), []

    def empty():
        return [(r, c) for r in range(size) for c in range(size) if not grid[r][c]]

    def candidates(cell):
        (r, c), wide = cell, size // 2
        box = [grid[r - r % 2 + i][c - c % wide + j] for i in range(2) for j in range(wide)]
        return sorted(set(range(1, size + 1)) - {*grid[r], *(row[c] for row in grid), *box})

    def note(action, r, c, digit, depth):
        lines.append((str(len(lines) + 1), action, f"r{r + 1}c{c + 1}", str(digit), str(depth)))

    def search(depth):
        if not empty():
            return True
        r, c = min(empty(), key=lambda cell: len(candidates(cell)) if solver == "mrv" else 0)
        for digit in candidates((r, c)):
            grid[r][c] = digit
            note("place", r, c, digit, depth + 1)
            doomed = solver == "forward_checking" and not all(map(candidates, empty()))
            if not doomed and search(depth + 1):
                return True
            grid[r][c] = 0
            note("undo", r, c, digit, depth)
        return False

    assert search(0)
    return lines


@pytest.mark.parametrize("solver", ["naive", "mrv", "forward_checking"])
def test_the_key_is_what_the_instructions_give(solver, tmp_path):
    sheets, key = texts(lab.worksheets(tmp_path, 25, 3, solver=solver))
    grids = puzzles(sheets)
    assert len({str(grid) for grid in grids}) == 25
    assert all(len(lab.solutions(grid, limit=2)) == 1 for grid in grids)
    expected = [by_hand(grid, solver) for grid in grids]
    assert tables(key) == expected and puzzles(key) == grids
    assert tables(sheets) == [lines[:1] for lines in expected]
    assert all(18 <= len(lines) <= 24 and "undo" in str(lines) for lines in expected)


def test_only_the_key_holds_the_seed_and_it_reprints_the_sheets(tmp_path):
    sheets, key = texts(lab.worksheets(tmp_path / "a", 5))
    seed = re.search(r"seed=(\d+)", key)[1]
    assert seed not in sheets and "seed=" not in sheets
    assert puzzles(texts(lab.worksheets(tmp_path / "b", 5))[0]) != puzzles(sheets)
    assert texts(lab.worksheets(tmp_path / "c", 5, int(seed))) == [sheets, key]


def test_a_seed_gives_the_puzzles_that_teachers_have_printed_from_it(tmp_path):
    sheets, _ = texts(lab.worksheets(tmp_path, 2, seed=1))
    assert [lab.parse(grid).line() for grid in puzzles(sheets)] == [
        "3.2...4......2..",
        "3......41......1",
    ]


def test_names_and_the_title_stay_text(tmp_path):
    for html in texts(lab.worksheets(tmp_path, np.array(NAMES), title="<script>")):
        assert "<script>" not in html and "<b>$" not in html
        assert all(name.strip() in unescape(html) for name in NAMES)


@pytest.mark.parametrize(
    "options, message",
    [
        *(({"students": bad}, "1 to 300") for bad in (0, 301, 10**12, [], "Ada", 2.5, None)),
        ({"students": ["x" * 151]}, "too long"),
        ({"students": 1, "solver": "bitboard"}, "naive, mrv and forward_checking"),
    ],
)
def test_bad_input_is_named(options, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        lab.worksheets(tmp_path, **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("failure", [OSError, KeyboardInterrupt])
def test_a_failure_leaves_nothing_so_a_retry_works(failure, tmp_path, monkeypatch):
    write_bytes = Path.write_bytes

    def fail_halfway_through_the_key(path, content):
        write_bytes(path, content[: len(content) // 2])
        if b"seed=" in content:
            raise failure

    with monkeypatch.context() as patch, pytest.raises(failure):
        patch.setattr(Path, "write_bytes", fail_halfway_through_the_key)
        lab.worksheets(tmp_path, 3)
    assert not list(tmp_path.iterdir())
    assert all(html.endswith("</html>") for html in texts(lab.worksheets(tmp_path, 3)))


@pytest.mark.parametrize("name", ["worksheets.html", "answers.html"])
def test_nothing_is_overwritten_in_the_home_folder(name, tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / name).write_text("mine")
    with pytest.raises(ValueError, match="exists already"):
        lab.worksheets("~", 1)
    assert texts(tmp_path.iterdir()) == ["mine"]


@pytest.mark.slow
@pytest.mark.browser
def test_one_sheet_prints_on_one_page(tmp_path):
    sheets, key = lab.worksheets(tmp_path, NAMES * 2, solver="forward_checking", title="W" * 150)
    overflows = "all => all.some(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > 682)"
    with browser_page(height=720) as page:
        for paper in "A4", "Letter":
            page.goto(sheets.as_uri())
            assert not page.locator(".sheet").evaluate_all(overflows)
            pages = PdfReader(BytesIO(page.pdf(format=paper))).pages
            numbers = [re.findall(r"Sheet\s*(\d+)", one.extract_text()) for one in pages]
            assert numbers == [[str(number)] for number in range(1, 15)]
            page.goto(key.as_uri())
            assert len(PdfReader(BytesIO(page.pdf(format=paper))).pages) <= 3
