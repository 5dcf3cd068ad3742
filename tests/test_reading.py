"""Puzzles as people have them are read rightly, and damaged ones are refused by line."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from sudoku_lab import load, parse
from tests.internals import module_of

reading = module_of("_read")

FORMATS = Path(__file__).parent / "formats"
EXPECTED = json.loads((FORMATS / "expected.json").read_text())
GOOD = [name for name in EXPECTED if "puzzles" in EXPECTED[name]]

CLASSIC, INKALA, SPARSE = EXPECTED["lines.txt"]["puzzles"]
SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
ZEROS = CLASSIC.replace(".", "0")
FOUR = "1....4....3....2"
[SIX] = EXPECTED["six.txt"]["puzzles"]
SIXTEEN = "".join(
    "." if (row + 2 * col) % 5 < 2 else "123456789ABCDEFG"[(row * 4 + row // 4 + col) % 16]
    for row in range(16)
    for col in range(16)
)


def rows(line):
    size = round(len(line) ** 0.5)
    return [line[start : start + size] for start in range(0, len(line), size)]


def grid(line=CLASSIC, between="", blank=".", row="{}", join="\n"):
    """Write a puzzle out; `row` is a template that may use the row's number n or letter."""
    written = [between.join(blank if cell == "." else cell for cell in r) for r in rows(line)]
    return join.join(row.format(r, n=n, letter=chr(64 + n)) for n, r in enumerate(written, 1))


def framed(line, wide, bar="|", blank=" ", pad=" "):
    boxes = [[r[n : n + wide] for n in range(0, len(r), wide)] for r in rows(line)]
    text = "\n".join(bar + bar.join(pad + pad.join(b) + pad for b in r) + bar for r in boxes)
    return text.replace(".", blank)


def sixteen(symbols, between="", blank="."):
    written = {".": blank} | dict(zip("123456789ABCDEFG", map(str, symbols)))
    return "\n".join(between.join(written[cell] for cell in row) for row in rows(SIXTEEN))


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "week3.txt").write_bytes(text.encode(encoding))
        return [board.line() for board in load(tmp_path / "week3.txt")]

    return read


@pytest.mark.parametrize("name", EXPECTED)
def test_sample_files(name):
    if name in GOOD:
        assert [board.line() for board in load(FORMATS / name)] == EXPECTED[name]["puzzles"]
    else:
        with pytest.raises(ValueError, match=f"{name}.*{EXPECTED[name]['error_mentions']}"):
            load(FORMATS / name)


NUMBERS = parse(CLASSIC).rows()
LAYOUTS = {
    **{f"blank {blank}": grid(blank=blank) for blank in ".0_xX·*-?"},
    **{f"spaced {blank}": grid(between=" ", blank=blank) for blank in [*".0_x·-", "-1"]},
    **{f"line {blank}": CLASSIC.replace(".", blank) for blank in ".0_x·-*"},
    **{f"sheet {mark}": grid(between=mark, blank="") for mark in ",;\t"},
    "indented": "\n" + grid(row="    {}") + "\n    ",
    "tab indented": grid(between=" ", row="\t\t{}"),
    "double spaced": grid(join="\n\n"),
    "old Mac": grid(join="\r"),
    "spaces between boxes": re.sub(r"(...)(...)(...)", r"\1 \2 \3", grid()),
    "commas between boxes": re.sub(r"(...)(...)(...)", r"\1,\2,\3", grid(blank="0")),
    "blank lines between bands": re.sub(r"((.+\n){3})", "\\1\n", grid()),
    "rows on one line": grid(join=" "),
    "81 cells with commas": ",".join(ZEROS),
    "81 cells with empty ones": ",".join(CLASSIC).replace(".", ""),
    "numbered line": f"Puzzle #1: {CLASSIC} (easy, 30 clues)",
    "solution first": f"solution,puzzle\n{SOLVED},{ZEROS}",
    "quoted": f'"7","{ZEROS}","{SOLVED}"',
    "long ids": f"1234567890123456,123e4567-e89b-12d3-a456-426614174000,{CLASSIC}",
    "count": f"1\n{CLASSIC}",
    "id above a line": f"12\n{CLASSIC}\n1 3 4",
    "id above": "48213\n" + grid(blank="0"),
    "date above": "20240316\n" + grid(blank="0"),
    "dates around": "2024-03-16 10:30\n\n" + grid() + "\n16.03.2024",
    "titles": "Sudoku 123456789\n9x9\n=========\n" + grid() + "\nSaved 2024-03-16T10:30:00.123Z",
    "row notes": grid(row="{}  row {n}"),
    "row comments": grid(row="{} # {n}"),
    "notes in brackets": grid(row="{}  [row]"),
    "sheet with comments": grid(between=",", blank="", row="{}  # row {n}"),
    "underlined and double spaced": "Easy\n----\n" + grid(join="\n\n"),
    "decorated titles": "------ Easy ------\n" + grid() + "\nSolving ........",
    "MATLAB with commas": "A = [" + grid(CLASSIC, ",", "0", join=";") + "];",
    "moves": grid() + "\nMoves:\n1. r1c3=4\n2. r1c4 6\n(1,6) -> 8\n1 7 9\n1,8,1\n1,9,2",
    "timed moves": grid() + "\n\n1. (1,3) 4\n2. (1, 4) 6\n12:30:01 r1c6 8\n12:30:09 r1c7 9",
    "byte order mark": "\ufeff" + grid(),
    "81 named columns": ",".join(f"c{n}" for n in range(81)) + "\n" + ",".join(ZEROS),
    "history": grid() + "\n\nI024\nI036\nE21001\nI058",
    "pencil marks": grid() + "\n\nr1c3: [1, 2, 4, 7]\nTry 4 first... it works.",
    "answer below": grid() + "\n\nSolution\n" + grid(SOLVED),
    "saved game": "[Puzzle]\n" + grid() + "\n[State]\n" + grid("534" + CLASSIC[3:]),
    "scientific cells": re.sub(r"(\d)", r"\1E+00", grid(between=",", blank="0")),
    "row labels": grid(between=" ", row="{letter} | {}"),
    "named rows": grid(between=" ", row="Row {n}: {}"),
    "column labels": "A B C D E F G H I\n" + grid(between=" "),
    "both labels": "  1 2 3 4 5 6 7 8 9\n" + grid(between=" ", row="{n} {}"),
    "labelled sheet": ",A,B,C,D,E,F,G,H,I\n" + grid(between=",", blank="", row="{n},{}"),
    "pandas": "0,1,2,3,4,5,6,7,8\n" + grid(between=".0,", blank="0").replace("\n", ".0\n"),
    "padded sheet": ",,,,,,,,,,,\n" + grid(between=",", blank="", row=",{},,") + "\n,,,,,,,,,,,",
    "trailing commas": grid(between=",", blank="0", row="{},"),
    "markdown": "| " * 9 + "|\n" + "|:-:" * 9 + "|\n" + grid(CLASSIC, " | ", " ", "| {} |"),
    "labelled markdown": "| | " + " | ".join("123456789") + " |\n|---|\n"
    + grid(CLASSIC, " | ", " ", "| {letter} | {} |"),
    "unicode frame": "╔═══╤═══╗\n" + framed(CLASSIC, 3, "│", "·") + "\n╚═══╧═══╝",
    "unicode frame with spaces": framed(CLASSIC, 3, "║"),
    "tight frame with spaces": framed(CLASSIC, 3, pad=""),
    "C": "int grid[9][9] = {\n" + grid(CLASSIC, ", ", "0", "  {{{}}}, // row {n}") + "\n};",
    "flat C": "int grid[81] = {\n" + grid(CLASSIC, ", ", "0", "  {},") + "\n};",
    "Java": "int[][] g = {\n" + grid(CLASSIC, ",", "0", "new int[] {{{}}},") + "\n};",
    "chars": "char[][] g = {" + grid(CLASSIC, "','", ".", "{{'{}'}}", ",") + "};",
    "Rust": "let g: [[u8; 9]; 9] = [\n" + grid(CLASSIC, ", ", "0", "vec![{}],") + "\n];",
    "MATLAB": "A = [" + grid(CLASSIC, " ", "0", join="; ") + "];",
    "MATLAB lines": "% easy\nA = [" + grid(CLASSIC, " ", "NaN", join=";\n") + "];",
    "NumPy print": str(np.array(NUMBERS)),
    "NumPy floats": str(np.array(NUMBERS, float)),
    "NumPy floats with -1": str(np.where(NUMBERS, NUMBERS, -1.0)),
    "NumPy repr": repr(np.array(NUMBERS, np.int8)),
    "tuples": str(tuple(map(tuple, NUMBERS))).replace("0", "None"),
    "row strings": json.dumps(rows(CLASSIC), indent=2),
    "row strings on a line": str(rows(ZEROS)),
    "JSON nulls": json.dumps({"id": 7, "grid": NUMBERS}).replace("0", "null"),
    "JSON object": json.dumps({"id": 7, "solution": SOLVED, "puzzle": CLASSIC}),
    "JSON object on lines": json.dumps({"solution": SOLVED, "puzzle": ZEROS, "id": 7}, indent=1),
    "JSON grids": json.dumps({"puzzle": NUMBERS, "solution": parse(SOLVED).rows()}, indent=1),
}  # fmt: skip


@pytest.mark.parametrize("name", LAYOUTS)
def test_layouts(name):
    assert parse(LAYOUTS[name]).line() == CLASSIC


@pytest.mark.parametrize(("line", "wide"), [(FOUR, 2), (SIX, 3), (SPARSE, 3), (SIXTEEN, 4)])
def test_every_size(line, wide):
    layouts = [line, grid(line), grid(line, blank="0"), grid(line, " "), grid(line, ",", "")]
    layouts += [framed(line, wide), framed(line, wide, blank="."), str(parse(line).rows())]
    layouts += [grid(line, " | ", " ", "| {} |"), grid(line, " ", row="{n} {}")]
    layouts += [grid(line, " ", "-1"), f"[{grid(line, ',', '0', join=';')}]"]
    assert [parse(text).line() for text in layouts] == [line] * len(layouts)


@pytest.mark.parametrize(
    "text",
    [
        sixteen("0123456789ABCDEF"),
        sixteen("0123456789abcdef", " "),
        sixteen(range(1, 17), " ", "0"),
        sixteen(range(16), ",", "-1"),
    ],
)
def test_sixteen_alphabets(text):
    assert parse(text).line() == SIXTEEN


def test_what_is_commented_out_stays_out():
    assert parse(f"#{INKALA}\n# [1, 2, 3, 4]\n#..36.....\n" + grid()).line() == CLASSIC
    with pytest.raises(ValueError, match="no puzzle found outside comments"):
        parse(f"Easy\n# {CLASSIC}")


@pytest.mark.parametrize("count", ["1199", "1,201", "12000"])
def test_a_count_that_is_out_of_date(read, count):
    puzzles = f"\n{ZEROS}" * 1200
    assert read("1200" + puzzles) == read("12" + puzzles) == [CLASSIC] * 1200
    with pytest.raises(ValueError, match="line 1: .* nor the count of them, 1200$"):
        read(count + puzzles)


@pytest.mark.parametrize("line", [CLASSIC, INKALA, SPARSE, SIX, FOUR, SIXTEEN])
@pytest.mark.parametrize("trim", [str, str.rstrip])
@pytest.mark.parametrize("between", ["", " "])
def test_spaces_for_blanks_are_named_as_the_cause(read, line, trim, between):
    text = "\n".join(map(trim, grid(line, between, " ").split("\n")))
    with pytest.raises(ValueError, match="line [23]: these rows have spaces for blanks"):
        read("Monday\n" + text)


@pytest.mark.parametrize(
    "note",
    [
        *("   <-- stuck here", " <--", " ← 4 or 2?", "\t<-- stuck", "\tstuck here", " -> stuck"),
        *(" - stuck", " -- stuck", " * hard", " !! look", " => next", " (stuck)", " <- r1c3 is 4"),
    ],
)
@pytest.mark.parametrize("between", ["", " "])
@pytest.mark.parametrize("blank", ".0")
def test_a_note_after_any_row(note, between, blank):
    written = grid(CLASSIC, between, blank).split("\n")
    for at in range(9):
        text = "\n".join(row + note * (n == at) for n, row in enumerate(written))
        assert parse(text).line() == CLASSIC


@pytest.mark.parametrize("line", [CLASSIC, ZEROS, SPARSE, FOUR])
@pytest.mark.parametrize("above", ["", "Puzzles\n", "4\n"])
def test_a_line_cut_to_any_length_is_refused(read, line, above):
    for length in [*range(1, min(len(line), 19)), len(line) - 1]:
        for lines in [line, line[:length], line, line], [line, line, line, line[:length]]:
            number = above.count("\n") + lines.index(line[:length]) + 1
            with pytest.raises(ValueError, match=f"line {number}: "):
                read(above + "\n".join(lines))


@pytest.mark.parametrize("entry", ["{}\n{}\n", "{}.\n{}\n", "{}.\n{}\n\n", "{}\n\n{}\n\n"])
@pytest.mark.parametrize("write", [str, grid])
def test_a_number_above_each_puzzle_is_its_id(read, entry, write):
    lines = [CLASSIC, INKALA, SPARSE]
    assert read("".join(entry.format(n, write(line)) for n, line in enumerate(lines, 9))) == lines


def test_a_sparse_sixteen():
    line = "".join("G" if at % 17 == 0 else "." for at in range(256))
    assert parse(grid(line)).line() == line


def test_several_puzzles(read):
    assert read("\n".join([FOUR] * 16)) == [FOUR] * 16
    assert read(f"{FOUR}\n\n{CLASSIC}\n{SOLVED}\n\n{grid(SIX)}") == [FOUR, CLASSIC, SOLVED, SIX]
    numbered = grid(between=" ", row="{n} {}")
    assert read(f"{grid()}\n\n{numbered}\n\n{numbered}") == [CLASSIC] * 3
    labelled = "  A B C D\n" + grid(FOUR, " ", row="{n} {}")
    assert read(f"{labelled}\n\n{labelled}\n\n{grid(SIX)}") == [FOUR, FOUR, SIX]
    assert read(f"{grid(SIX, ',', '')}\n\n{grid(SIX, ',', '')}") == [SIX, SIX]
    assert read(f"1\n{CLASSIC}\n\n2\n{grid(SIX)}") == [CLASSIC, SIX]
    assert read(f"2\n1\n{CLASSIC}\n2\n{INKALA}") == [CLASSIC, INKALA]  # a count, and ids
    assert read(f"{CLASSIC}\n1.2\n{INKALA}\n9.9") == [CLASSIC, INKALA]  # ratings
    assert read(f"{INKALA}\n{SOLVED}") == [INKALA, SOLVED]
    assert read(json.dumps([CLASSIC, INKALA])) == [CLASSIC, INKALA]
    assert read(json.dumps([{"p": CLASSIC}, {"p": INKALA}])) == [CLASSIC, INKALA]
    assert read(json.dumps([NUMBERS, parse(INKALA).rows()])) == [CLASSIC, INKALA]
    assert read(grid(CLASSIC, ",", "0") + "\n,,,,,,,,\n" + grid(INKALA, ",", "0"))[1] == INKALA


@pytest.mark.parametrize(
    "source",
    [
        NUMBERS,
        tuple(map(tuple, NUMBERS)),
        *([[cell or blank for cell in row] for row in NUMBERS] for blank in (-1, None, "", " ")),
        [list(row) for row in rows(CLASSIC)],
        rows(CLASSIC),
        list(CLASSIC),
        [int(cell) for cell in ZEROS],
        np.array(NUMBERS),
        list(np.array(NUMBERS)),
        np.array(NUMBERS, float).ravel(),
        np.where(NUMBERS, NUMBERS, np.nan),
        parse(CLASSIC),
    ],
)
def test_python_values(source):
    assert parse(source).line() == CLASSIC


def test_empty_boards_and_clashes_are_read():
    for size in (4, 6, 9, 16):
        empty = "." * size * size
        assert parse([[0] * size] * size) == parse(empty) == parse(grid(empty, ",", ""))
    assert parse([[0, 0, *[1] * 14], *[[1] * 16] * 15]).line().startswith("..1")
    assert parse("55" + CLASSIC[2:]).clashes()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no puzzle found"),
        (f"{ZEROS[:40]}\n{ZEROS}", "line 1: .* 40 cells"),
        (f"{ZEROS}\n{ZEROS[:6]}", "line 2: '530070' is not a whole puzzle"),
        (f"{SPARSE}\n{SPARSE[:16]}", "line 2: .* 16 cells"),
        (f"first,{CLASSIC[:12]}\nsecond,{CLASSIC}", "line 1: .* 12 cells"),
        (f"1,{CLASSIC},easy\n2,,easy", "line 2"),
        (f"{CLASSIC}\n" + ZEROS.replace("0", "O"), "line 2: 'O'"),
        (f"1,{CLASSIC[:40]},{SOLVED}", "line 1: .* 40 cells"),
        (f"1,{SOLVED},{CLASSIC.replace('1', 'l')}", "line 1: 'l'"),
        (f"1,,{SOLVED}", "line 1: .* no whole puzzle"),
        (f"{SOLVED}\n{SOLVED},{INKALA}", "line 1: .* do not pair up"),
        (json.dumps([{"puzzle": INKALA}, {"solution": SOLVED}]), "line 1: .* do not pair up"),
        (
            json.dumps([{"puzzle": CLASSIC, "solution": SOLVED}, {"solution": SOLVED}], indent=1),
            "line 7: .* do not pair up",
        ),
        (grid()[:33] + grid()[34:], "line 4: this row has 8 cells, but the other rows have 9$"),
        (CLASSIC[:80], "line 1: this line has 80 cells, but a 9x9 needs 81$"),
        (f"{CLASSIC}\n{INKALA[1:]}", "line 2: this line has 80 cells, but a 9x9 needs 81$"),
        (sixteen("ABCDEFGHIJKLMNOP"), "line 1: 'H'"),
        (sixteen("ABCDEFGHIJKLMNOP", " "), "line 1: 'H'"),
        ("[State]\n" + grid() + "\n[Puzzle]\n" + grid()[1:], "line 12: .* 8 cells"),
        ("ann,1000040000300002\nbob,10000400", "line 2: '10000400' is not a whole puzzle"),
        ("1000040000300002\t1\n100004000300002\t1", "line 2: .* 15 cells"),
        (",,,,,,,,\n#REF!" + grid(between=",", blank="")[1:], "line 2: '#REF!'"),
        (",,,,,,,,\n" + grid(between=",", blank="")[:-9], "line 10: .* 3 cells"),
        (f"{CLASSIC} {INKALA}", "line 1: .* two puzzles"),
        (f"id,puzzle\n1,5.3E+80,{SOLVED}", "line 2: a spreadsheet"),
        ("id;puzzle\n1;5,30E+80", "line 2: a spreadsheet"),
        (f"{ZEROS}\n{int(SPARSE.replace('.', '0'))}", "line 2: .* 67 cells"),
        (grid(blank="0")[4:], "line 1: .* 5 cells"),
        (grid()[:-6], "line 9: .* 3 cells"),
        (grid()[:-10] + "\n\n" + grid(), "line 1: .*17 rows"),
        (grid() + "\nGrid 2\n800000000", "line 11"),
        ("987654321\n" + grid(), "10 rows"),
        (grid(between=",", blank="0")[:-1], "line 9: a cell is missing"),
        (grid(SPARSE, ",", "") + "\n,,,,,,,,", "10 rows"),
        (grid(FOUR).replace("4", "7"), "line 2: '7'"),
        ("\n".join([FOUR] * 15 + [FOUR.replace("4", "7")]), "line 16: '7'"),
        (grid("0" + SIXTEEN[1:].replace("G", ".")), "line 1: '0'"),
        (grid("1" + "." * 255), "one 16x16 or sixteen 4x4s"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(ValueError, match=f"^week3.txt, .*{message}"):
        read(text)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (f"{CLASSIC}\n{INKALA}", "2 puzzles.*load"),
        (Path("week3.txt"), "load takes a file"),
        (None, "text or rows"),
        ([], "text or rows"),
        ([[]], "0 cells"),
        (rows(CLASSIC.replace(".", " ")), "line 1: .* spaces for blanks"),
        (NUMBERS[:8], "8 rows"),
        ([NUMBERS[0][:8], *NUMBERS[1:]], "row 1: .* 8 cells"),
        ([*NUMBERS[:8], [2.5] * 9], "row 9: '2.5'"),
        ([*NUMBERS[:8], [10] * 9], "row 9: '10'"),
        ([*NUMBERS[:8], [[]] * 9], "row 9"),
        ([[True] * 4] * 4, "row 1: 'True'"),
    ],
)
def test_parse_refusals(source, message):
    with pytest.raises(ValueError, match=message):
        parse(source)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read, encoding):
    texts = [FOUR.replace(".", "·"), grid(FOUR, " ", "·"), "Café – 1\r\n" + grid(FOUR, "\xa0")]
    if encoding != "cp1252":
        texts += [framed(FOUR, 2, "│"), "┌──┬──┐\n" + framed(FOUR, 2, "║", "·", "")]
    assert [read(text, encoding) for text in texts] == [[FOUR]] * len(texts)


@pytest.mark.parametrize(
    "data",
    [
        CLASSIC.encode("utf-16-le"),
        CLASSIC.encode("utf-32"),
        CLASSIC.encode("utf-16")[:-1],
        CLASSIC.translate({n: n + 0xFEE0 for n in range(33, 127)}).encode("shift_jis"),
        CLASSIC.translate({n: n + 0xFEE0 for n in range(33, 127)}).encode("gbk"),
        b"\x81\x8d" + CLASSIC.encode(),
        b"PK\x03\x04\x14\x00\x06\x00[Content_Types].xml",
    ],
    ids=["no mark", "utf-32", "cut utf-16", "shift_jis", "gbk", "stray bytes", "workbook"],
)
def test_other_encodings_are_named_as_the_cause(tmp_path, data):
    (tmp_path / "week3.txt").write_bytes(data)
    with pytest.raises(ValueError, match="^week3.txt.* encoding"):
        load(tmp_path / "week3.txt")


def test_a_path_in_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    (tmp_path / "x.txt").write_text(CLASSIC)
    assert load("~/x.txt") == [parse(CLASSIC)]


def test_a_four_by_four_with_minus_ones():
    assert parse("1 -1 -1 2\n" * 4).line() == "1..2" * 4


def test_size_limit(read, monkeypatch):
    monkeypatch.setattr(reading, "MAX_SIZE", 80)
    for attempt in (read, parse):
        with pytest.raises(ValueError, match="limit of 80"):
            attempt(CLASSIC)


@pytest.mark.parametrize("unit", ["1", ".", "1,", "[", "[1 ", " ", "|", "x", "a", "-", "/*", "\t"])
def test_one_enormous_line(unit):
    with pytest.raises(ValueError) as caught:
        parse(unit * 50_000)
    assert len(str(caught.value)) < 200


def test_any_damage_gives_boards_or_a_value_error(tmp_path):
    chance = random.Random(0)
    samples = [(FORMATS / name).read_bytes() for name in EXPECTED]
    samples += [text.encode() for text in LAYOUTS.values()]
    for _ in range(600):
        data = bytearray(chance.choice(samples))
        for _ in range(chance.randint(1, 5)):
            at, other = chance.randrange(len(data) + 1), chance.choice(samples)
            junk = chance.choice([b"", chance.randbytes(2), other[chance.randrange(16) :][:20]])
            data[at : at + chance.choice([0, 1, 5, 50])] = junk
        (tmp_path / "damaged.txt").write_bytes(data)
        try:
            assert all(max(board.digits) <= board.size for board in load(tmp_path / "damaged.txt"))
        except ValueError as error:
            assert re.match(r"damaged.txt(, line \d+: |, no puzzle| is not text)", str(error)), data


def test_reading_loads_no_heavy_package():
    code = "import sys, sudoku_lab.reading; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"numpy", b"matplotlib", b"ipywidgets"} & set(loaded.split())
