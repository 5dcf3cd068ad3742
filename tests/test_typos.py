"""A typo is named by its line and its character or length, or else it does no harm."""

import random
import re

import pytest
from test_reading import (
    CLASSIC,
    FORMATS,
    FOUR,
    GOOD,
    LAYOUTS,
    SIX,
    SIXTEEN,
    SOLVED,
    SPARSE,
    framed,
    grid,
    rows,
    sixteen,
)

from sudoku_lab import load, parse
from tests.internals import _read

PUZZLE = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
EMPTY_ROW = PUZZLE[:36] + "." * 9 + PUZZLE[45:]
DOTS = [at for at, cell in enumerate(PUZZLE) if cell == "."]
LARGE = [
    [(r * 5 + r // 5 + c) % 25 + 1 if (r + c) % 3 else 0 for c in range(25)] for r in range(25)
]
LETTERS = "".join(".ABCDEFGHIJKLMNOPQRSTUVWXY"[digit] for row in LARGE for digit in row)


def with_line(text, number, line):
    lines = text.split("\n")
    lines[number - 1] = line
    return "\n".join(lines)


def banded(text, between="", outer=()):
    lines = text.split("\n")
    return "\n".join([*outer, *lines[:3], between, *lines[3:6], between, *lines[6:], *outer])


def boxed(line, bar, blank="."):
    return re.sub("(...)(...)(...)", rf"\1{bar}\2{bar}\3", grid(line, blank=blank))


def desktop(line):
    return banded(framed(line, 3, blank=".", pad=""), "|---+---+---|", ["*-----------*"])


def candidates(line, between="|" + "-" * 90 + "|", outer=("*" + "-" * 90 + "*",)):
    """Worked out here from the rules, so as not to lean on the package."""

    def marks(at):
        row, col = divmod(at, 9)
        seen = {
            cell
            for n, cell in enumerate(line)
            if n // 9 == row or n % 9 == col or (n // 27, n % 9 // 3) == (row // 3, col // 3)
        }
        return line[at] if line[at] != "." else "".join(sorted(set("123456789") - seen))

    boxes = ["".join(marks(n).ljust(10) for n in range(at, at + 3)) for at in range(0, 81, 3)]
    lines = ["| " + "| ".join(boxes[at : at + 3]) + "|" for at in range(0, 27, 3)]
    return banded("\n".join(lines), between, outer)


@pytest.mark.parametrize("typo", ",/;:|=#%( O")
@pytest.mark.parametrize("template", ["{}", f"{CLASSIC}\n{{}}\n{CLASSIC}"])
def test_any_dot_of_a_line_typed_as_something_else(typo, template):
    number = 2 if "\n" in template else 1
    for at in DOTS[1:-1] if typo == " " else DOTS:  # a space at either end just shortens it
        with pytest.raises(ValueError) as caught:
            _read(template.format(PUZZLE[:at] + typo + PUZZLE[at + 1 :]))
        assert re.match(
            rf"line {number}: {re.escape(repr(typo))} .* cell {at + 1} of 81", str(caught.value)
        )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"7,{PUZZLE[:22]},{PUZZLE[23:]},easy", "line 1: ',' .* cell 23 of 81"),
        (PUZZLE.replace(".", ","), "line 1: ',' .* cell 1 of 81"),
        (f'"{PUZZLE[1:]}" easy', "line 1: this line has 80 cells"),
        (f"1,{FOUR[:7]},{FOUR[8:]}", "line 1: "),
        (f"ann,{FOUR}\nbob 1000040 00300002", "line 2: ' ' "),
        (with_line(grid(PUZZLE, blank="x"), 4, "xc81x29xx"), "line 4: 'c' .* cell 2 of 9"),
        (with_line(grid(PUZZLE, blank="0"), 4, "OO81O29OO"), "line 4: 'O' .* cell 1 of 9"),
        (with_line(grid(PUZZLE, blank="x"), 4, "cc81c29xx"), "line 4: .*'c'"),
        (with_line(grid(PUZZLE), 4, "..81,29.."), "line 4: ',' .* cell 5 of 9"),
        (with_line(grid(PUZZLE), 4, "..81.29.,"), "line 4: ',' .* cell 9 of 9"),
        (with_line(grid(PUZZLE, " "), 4, ". . 8 1 , 2 9 . ."), "line 4: ',' .* cell 5 of 9"),
        (with_line(grid(PUZZLE), 1, "#.3.2.6.."), "line 1: '#'"),
        ("0 1 2 3 4 5 6 7 8\n" + grid(PUZZLE, " ").replace(".", "#", 1), "line 2: '#'"),
        *((grid(PUZZLE, blank=blank), f"line \\d: '{blank}'") for blank in "Oo□#"),
        (with_line(banded(grid(PUZZLE)), 5, "..81.29."), "line 5: this row has 8 cells"),
        (with_line(banded(grid(PUZZLE)), 5, "..8"), "line 5: this row has 3 cells"),
        (with_line(banded(grid(PUZZLE, blank="0")), 5, "00810290"), "line 5: .* 8 cells"),
        (with_line(grid(PUZZLE, join="\n\n"), 1, "..3.2.6."), "line 1: this row has 8 cells"),
        (framed(PUZZLE, 3).replace("8 | 1  ", "8 | 1 "), "line 4: .* 24 characters, .* 25"),
        (framed(PUZZLE, 3).replace("8 | 1", "8  |1"), "line 4: the bars .* do not line up"),
        (with_line(grid(PUZZLE), 4, "..81z.29.."), "line 4: this row has 10 cells, .* 'z'"),
        (f"{CLASSIC} easy\n#{PUZZLE[1:]} hard", "line 2: '#' .* cell 1 of 81"),
        (FOUR.replace("4", "7"), "line 1: '7' .* from 1 to 4"),
        (sixteen(range(1, 17), " ", "0").replace("12", "1,", 1), "line 1: '1,'"),
        ("\n".join(rows(LETTERS)[:20]), "line 1: 25x25 is not supported"),
        (candidates(PUZZLE), "line 2: .* candidates, with no puzzle above"),
        (desktop(CLASSIC) + "\n\n" + candidates(PUZZLE), "line 16: '4578' is not the 3 that"),
    ],
)
def test_the_typo_is_named(text, message):
    with pytest.raises(ValueError, match=f"^{message}"):
        parse(text)


@pytest.mark.parametrize("text", [PUZZLE, grid(PUZZLE), framed(PUZZLE, 3, blank=".", pad="")])
def test_autocorrected_and_wide_characters(text, tmp_path):
    wide = text.translate({n: n + 0xFEE0 for n in range(33, 127)})
    for typed in (text.replace("...", "…"), wide):
        (tmp_path / "typed.txt").write_text(typed, "utf-8")
        assert [parse(typed)] == load(tmp_path / "typed.txt") == [parse(PUZZLE)]
    assert parse([list(row) for row in rows(PUZZLE.replace("8", "８"))]).line() == PUZZLE


@pytest.mark.parametrize("line", [EMPTY_ROW, SPARSE, SPARSE[::-1]])
@pytest.mark.parametrize("blank", "-*_")
def test_an_empty_row_is_not_a_rule(line, blank):
    plain, bars = grid(line, blank=blank), boxed(line, "|", blank)
    layouts = [plain, bars, boxed(line, " ", blank), grid(line, " ", blank), grid(line, ",", blank)]
    layouts += [banded(plain), banded(plain, "-" * 9), banded(plain, "-" * 9, ["-" * 9])]
    layouts += [banded(bars, "---|---|---"), banded(bars, "---+---+---"), "-" * 16 + "\n" + plain]
    layouts += [framed(line, 3, blank=blank), grid(line, " ", blank, "{n} {}")]
    layouts += ["A B C D E F G H I\n" + grid(line, " ", blank)]
    assert [parse(text).line() for text in layouts] == [line] * len(layouts)


@pytest.mark.parametrize("blank", "-*_?")
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_sixteen_with_letters_and_any_blank(blank, case):
    line = SIXTEEN[:32] + "." * 16 + SIXTEEN[48:]
    layouts = [line.replace(".", blank), grid(line, blank=blank), grid(line, " ", blank)]
    layouts += [framed(line, 4, blank=blank, pad="")]
    assert [parse(case(text)).line() for text in layouts] == [line] * len(layouts)


@pytest.mark.parametrize("line", [PUZZLE, SPARSE])
def test_a_puzzle_with_its_candidates(line):
    started = "4" + line[1:] if line == PUZZLE else "9" + line[1:]
    corners = candidates(line, ":" + "-" * 30 + "+" + "-" * 30 + ":", [".---------" * 9 + "."])
    for below in (candidates(line), corners, desktop(started) + "\n\n" + candidates(started)):
        assert parse(desktop(line) + "\n\n\n" + below).line() == line
    two = [desktop(CLASSIC), candidates(CLASSIC), desktop(line), candidates(line)]
    assert [board.line() for board in _read("\n\n".join(two))] == [CLASSIC, line]


@pytest.mark.parametrize(
    "source",
    [
        LARGE,
        str(LARGE),
        *("\n".join(mark.join(map(str, row)) for row in LARGE) for mark in " ,\t"),
        LETTERS,
        grid(LETTERS),
        grid(LETTERS.lower()),
        grid(LETTERS, " "),
        grid(LETTERS, blank="-"),
        framed(LETTERS, 5, blank="."),
    ],
    ids=range(11),
)
def test_a_25x25_is_not_supported(source):
    with pytest.raises(ValueError, match="1: 25x25 is not supported"):
        parse(source)


@pytest.mark.parametrize("size", [5, 8, 12])
def test_nor_are_other_sizes(size):
    with pytest.raises(ValueError, match=f"line 1: {size}x{size} is not supported"):
        parse("\n".join(["1" + "." * (size - 1)] * size))


TEXTS = LAYOUTS | {name: (FORMATS / name).read_text("utf-8-sig") for name in GOOD}
TEXTS["candidates"] = desktop(PUZZLE) + "\n\n" + candidates(PUZZLE)
TEXTS["many grids"] = "\n\n".join(banded(grid(line)) for line in (CLASSIC, PUZZLE, SOLVED))
for line, wide in [(FOUR, 2), (SIX, 3), (SPARSE, 3), (SIXTEEN, 4)]:
    TEXTS |= {
        f"{len(line)} cells, {name}": text
        for name, text in {
            "on a line": line,
            "with names": f"ann,{line}\nbob,{line}",
            "two grids": grid(line) + "\n\n" + grid(line),
            "zeros": grid(line, blank="0"),
            "dashes": grid(line, blank="-"),
            "stars": grid(line, " ", "*"),
            "labels": grid(line, " ", row="{n} {}"),
            "sheet": grid(line, ",", ""),
            "frame": framed(line, wide),
            "table": grid(line, " | ", " ", "| {} |"),
            "lists": str(parse(line).rows()),
        }.items()
    }

PLAIN = "OolIz§!@+"  # these mean nothing to the reader
MARKS = ",/;:=|#%()[]\"' "  # these separate, open, close or start a comment


def can_lose_a_clue(text):
    """Where a blank is nothing or a space, or a cell is long, losing a character can be valid."""
    return re.search(r"[,;\t]{2}\d|[|│║][^.·\n]* {3}|-1\b|\d\. \d|\b1[0-6][ ,]|solution.: \[", text)


def leaves_a_valid_text(text, before, old, new, after):
    """No reader could see these typos. docs/formats.md lists them under Limits."""
    if new in ("#", "%") and not before[-1:].strip():
        has_a_spare_row = re.match(r"[| ]+\n|0,1,2", text)
        if has_a_spare_row or re.match(r".*[\w.*·-]{16}", after):
            return True  # a whole puzzle, or a row that another can stand in for, is now a comment
    is_in_a_cell = re.match(r"[\w-]", old) or re.fullmatch(r"\d\d", before[-1:] + after[:1])
    if is_in_a_cell and new in MARKS and can_lose_a_clue(text):
        return True
    return "[State]" in text and "\n[State]\n" not in before + new + after


@pytest.mark.parametrize("name", TEXTS)
def test_one_wrong_character_anywhere_is_named_or_harmless(name):
    text, chance = TEXTS[name].replace("\r", "\n"), random.Random(name)
    boards = _read(text)
    places = [at for at, character in enumerate(text) if character != "\n"]
    for at in chance.choices(places, k=150):
        new = chance.choice([*PLAIN, *MARKS, ""])  # it replaces, is inserted, or is nothing
        old = text[at] if not new or chance.random() < 0.7 else ""
        before, after = text[:at], text[at + len(old) :]
        if leaves_a_valid_text(text, before, old, new, after):
            continue
        damaged = before + new + after
        try:
            assert _read(damaged) == boards, damaged
        except ValueError as error:
            check_message(str(error), damaged, before.count("\n") + 1, old, new)


def check_message(message, damaged, number, old, new):
    if message.startswith("no puzzle found outside comments") and re.search("[#%]", damaged):
        return
    found = re.match(r"line (\d+): (.*)", message)
    assert found, (message, damaged)
    line = damaged.split("\n")[number - 1]
    opens_or_closes = re.search(r"[][{}()]", old + new) or re.search(r"[#%].*[][{}()]", line)
    if opens_or_closes and re.search(r"[\[{]", damaged.replace(new, "", 1)):
        return  # a list has fallen apart, so the message can only be about what is left of it
    is_one_cell = (
        len(line.replace(" ", "")) < 5 and "[" in damaged
    )  # then a length names the row's top line
    assert 0 <= number - int(found[1]) <= (9 if is_one_cell else 0), (message, damaged)
    if re.search(r"has \d+ (cell|character)|one row of|missing|line up", found[2]):
        return  # it gives the length
    quoted = re.search(r"""(['"].+['"]) is not""", found[2])
    assert quoted, (message, damaged)
    if new in PLAIN and re.match(r"[\d.]", old):
        assert new in quoted[1], (message, damaged)
