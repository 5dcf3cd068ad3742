"""Printable worksheets: a short search for each student to trace by hand, and the answer key."""

import secrets
from collections.abc import Iterable, Iterator
from html import escape
from itertools import count
from numbers import Integral
from pathlib import Path
from typing import NamedTuple

from ..board import Board
from ..files import write_all_new
from ..generator import generate
from ..running import record
from ..trace import Trace
from ..views.wording import labels, listed

MOST_STUDENTS = 300
LONGEST_TEXT = 150  # characters in a name or the title, so that a sheet stays on one page
FEWEST_STEPS, MOST_STEPS = 18, 24
HEADINGS = ("step", "place or undo", "cell", "digit", "depth")

TASKS = {
    "naive": """Be the <b>naive solver</b>. Take the first empty cell, reading across and then
        down. Place its lowest untried digit that is not in its row, column or box.""",
    "mrv": """Be the <b>MRV solver</b>. A cell's candidates are the digits that are not in its
        row, column or box. Take the empty cell with the fewest. On a tie take the first, reading
        across and then down. Place its lowest untried candidate.""",
    "forward_checking": """Be the <b>forward-checking solver</b>. A cell's candidates are the
        digits that are not in its row, column or box. Take the first empty cell, reading across
        and then down, and place its lowest untried candidate. If that leaves any empty cell with
        no candidates, undo it at once.""",
}
RULES = """<p>When your cell has no digit left to try, undo the latest digit that you placed, and go
    on with that digit's cell.</p>
    <p>Write one line for each digit placed or undone. r2c3 means row 2, column 3. The depth is the
    number of your digits on the board after that step. You may not need every line.</p>"""


class Sheet(NamedTuple):
    number: int
    name: str
    trace: Trace


def worksheets(
    folder: str | Path,
    students: int | Iterable[str],
    seed: int | None = None,
    *,
    solver: str = "naive",
    title: str = "Sudoku Lab",
) -> list[Path]:
    """Write worksheets.html, with a page for each student, and the key, answers.html.

    With no seed, one is drawn that nobody can guess. Only the key shows it.
    """
    names = student_names(students)
    if solver not in TASKS:
        raise ValueError(f"There are worksheets for {listed(TASKS)}, but none for {solver!r}")
    for text in [title, *names]:
        if len(text) > LONGEST_TEXT:
            raise ValueError(f"'{text[:30]}…' is too long: {LONGEST_TEXT} characters fit")
    if seed is None:
        seed = secrets.randbelow(10**15)
    sheets = list(map(Sheet, count(1), names, searches(solver, seed)))
    pages = "".join(sheet_html(sheet, solver, title) for sheet in sheets)
    key = key_html(sheets, solver, title, seed)
    folder = Path(folder).expanduser()
    files = {
        folder / "worksheets.html": document(f"{title}: worksheets", pages),
        folder / "answers.html": document(f"{title}: answers", key),
    }
    write_all_new(files)
    return list(files)


def student_names(students: int | Iterable[str]) -> list[str]:
    """A number of students gives that many blank names."""
    if isinstance(students, Integral) and 1 <= int(students) <= MOST_STUDENTS:
        return [""] * int(students)
    if isinstance(students, Iterable) and not isinstance(students, str):
        names = [str(name).strip() for name in students]
        if 1 <= len(names) <= MOST_STUDENTS:
            return names
    raise ValueError(f"students must be a number, or a list of names, from 1 to {MOST_STUDENTS}")


def searches(solver: str, seed: int) -> Iterator[Trace]:
    """Searches of different puzzles that are about equally long, and that all back up."""
    seen = set()
    for attempt in count():
        puzzle_seed = f"{seed} {attempt}"
        if solver == "mrv":
            # MRV never backs up on a 4x4. Forward checking gives it the same steps in less time.
            trace = shortened(generate(6, puzzle_seed), "mrv_forward_checking")
        else:
            trace = record(generate(4, puzzle_seed), solver)
        fits = FEWEST_STEPS <= len(trace) <= MOST_STEPS
        if fits and backs_up(trace) and trace.board not in seen:
            seen.add(trace.board)
            yield trace


def backs_up(trace: Trace) -> bool:
    return len(trace) > trace.nodes


def shortened(puzzle: Board, solver: str) -> Trace:
    """Add clues until the search fits on a sheet, but none that would stop it from backing up."""
    trace = record(puzzle, solver)
    if not backs_up(trace):
        return trace
    solution = trace.board_at(len(trace)).rows()
    for row, col in puzzle.empty_cells():
        if len(trace) <= MOST_STEPS:
            break
        easier = Board(puzzle.with_digit((row, col), solution[row][col]).digits)
        shorter = record(easier, solver)
        if backs_up(shorter):
            puzzle, trace = easier, shorter
    return trace


def answer(trace: Trace, step: int) -> tuple[object, ...]:
    """One line of the table, in the order of HEADINGS."""
    if trace.is_node(step):
        action, move = "place", trace.move(step)
    else:
        action, move = "undo", trace.move(trace.partner(step))
    return step, action, *labels(trace, move.variable, move.value), trace.depths[step]


def table_row(entries: Iterable[object], tag: str = "td") -> str:
    return "<tr>" + "".join(f"<{tag}>{entry}</{tag}>" for entry in entries) + "</tr>"


def sheet_html(sheet: Sheet, solver: str, title: str) -> str:
    rows = [table_row(HEADINGS, "th"), table_row(answer(sheet.trace, 1))]  # step 1 is an example
    rows += [table_row([step, "", "", "", ""]) for step in range(2, MOST_STEPS + 1)]
    return f"""<section class="sheet">
        <header><h1><bdi>{escape(title)}</bdi></h1><b>Sheet {sheet.number}</b></header>
        <p class="name">Name: <bdi>{escape(sheet.name)}</bdi></p>
        <div class="task">{sheet.trace.board_at(0)._repr_html_()}
        <div><p>{TASKS[solver]}</p>{RULES}</div></div>
        <table>{"".join(rows)}</table></section>"""


def key_html(sheets: list[Sheet], solver: str, title: str, seed: int) -> str:
    reprint = escape(f'seed={seed!r}, solver="{solver}"')
    return f"""<h1><bdi>{escape(title)}</bdi>: answers</h1>
        <p>To make the same sheets again, pass <code>{reprint}</code>. Keep the seed from students.
        Each line below is: {", ".join(HEADINGS)}.</p>
        {"".join(map(answers_html, sheets))}"""


def answers_html(sheet: Sheet) -> str:
    trace = sheet.trace
    rows = [table_row(answer(trace, step)) for step in range(1, len(trace) + 1)]
    columns = [f"<table>{''.join(rows[top : top + 6])}</table>" for top in range(0, len(rows), 6)]
    return f"""<section class="answers">{trace.board_at(len(trace))._repr_html_()}
        <div><h2>Sheet {sheet.number} <bdi>{escape(sheet.name)}</bdi></h2>
        <div class="steps">{"".join(columns)}</div></div></section>"""


def document(title: str, body: str) -> bytes:
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return f"""<!doctype html><html lang="en"><head><meta charset="utf-8">
        <title>{escape(title)}</title><style>{style}</style></head>
        <body>{body}</body></html>""".encode()
