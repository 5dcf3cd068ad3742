"""Real source code, for a lesson to show and for the stepper to point into."""

import inspect
from collections.abc import Callable, Collection
from functools import lru_cache
from textwrap import dedent
from typing import Any, NamedTuple

from IPython.display import Markdown
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String

from ..drawing.svg import escape
from ..tracing.functions import Site, listing
from .panels import Panel, card, current, faint, tag

MOST_LINES = 19  # of a longer function, the lines around the current one are shown
COLOURS = {
    Keyword.Constant: "sl-constant",
    Keyword: "sl-keyword",
    Operator.Word: "sl-keyword",
    Number: "sl-constant",
    String: "sl-string",
    Comment: "sl-comment",
    Name.Function: "sl-name",
}


class CodeLine(NamedTuple):
    number: int
    indent: int  # half of the real one, to leave room for the other panels
    text: str
    html: str


def show_source(*functions: Callable[..., Any]) -> Markdown:
    """Display functions or classes as they are written."""
    code = "\n\n".join(dedent(inspect.getsource(function)) for function in functions)
    return Markdown(f"````python\n{code}````")


def code_panel(site: Site | None, marked: bool, also: Collection[int] = ()) -> Panel:
    """The function at a site. If `marked`, its line is marked, and so are the lines in `also`."""
    if site is None:
        return card("Code", [faint("No function is running.")], "Code")
    code, number = site
    lines = coloured(tuple(listing(code)))
    title = f"Code: {code.co_name}"
    if not lines:
        return card(title, [faint("Python has no source for this function.")], title)
    at = next((n for n, line in enumerate(lines) if marked and line.number == number), None)
    first = max(0, min((at or 0) - MOST_LINES // 2, len(lines) - MOST_LINES))
    shown, gutter = lines[first : first + MOST_LINES], len(str(lines[-1].number))
    rows = [
        code_row(line, gutter, marked and line.number == number, line.number in also)
        for line in shown
    ]
    alt = "Code" if at is None else f"Code, at line {number}: {lines[at].text}"
    return card(title, rows, alt)


def code_row(line: CodeLine, gutter: int, marked: bool, lit: bool) -> str:
    number = tag("i", str(line.number).rjust(gutter, "\N{NO-BREAK SPACE}"))
    style = f"--gutter:{gutter};--indent:{line.indent}"
    html = number + tag("span", line.html, data_indent=line.indent)
    return tag(
        "div",
        html,
        "sl-line sl-lit" if lit else "sl-line",
        style=style,
        aria_current=current(marked),
    )


@lru_cache(maxsize=64)
def coloured(source: tuple[tuple[int, str], ...]) -> list[CodeLine]:
    """The lines as HTML, less blank ones and the docstring."""
    rows = [""]
    for kind, token in PythonLexer(stripnl=False).get_tokens("\n".join(text for _, text in source)):
        colour = next((style for family, style in COLOURS.items() if kind in family), "")
        for n, piece in enumerate(token.split("\n")):
            if n > 0:
                rows.append("")
            if piece and kind is not String.Doc:
                rows[-1] += tag("span", escape(piece), colour) if colour else escape(piece)
    return [
        CodeLine(number, (len(text) - len(text.lstrip())) // 2, text.strip(), html.strip())
        for (number, text), html in zip(source, rows)
        if html.strip()
    ]
