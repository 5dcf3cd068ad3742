"""A Trace's real call stack, with the options that each call is working through."""

from functools import lru_cache, partial
from itertools import takewhile
from typing import Any, NamedTuple

from ...drawing.svg import escape
from ...hooks import Options
from ...rules import candidates
from ...trace import FILL, PLACE, Trace
from ...tracing.functions import Site
from ...tracing.stacks import NOBODY
from ..panels import MOST_CALLS, Panel, StackRow, stack_panel, tag
from ..wording import counted, labels

MOST_OPTIONS = 16  # in one row


class StackEntry(NamedTuple):
    """One real frame."""

    site: Site
    nodes: tuple[int, ...] = ()  # those on the path that it placed
    undone: int | None = None  # the node that it has just taken back
    cell: Any = None  # that it has picked, if it has placed nothing there yet


def levels_at(trace: Trace, step: int, breakdown: bool = False) -> list[StackEntry]:
    """The stack as this step was made, or else at the breakdown. The oldest call is first."""
    execution = trace.execution
    stacks = execution.stacks_until(step)
    sites = stacks.sites(*execution.end) if breakdown else execution.stack(step)

    def owner(node: int) -> int:
        """The call that made this step, itself or through calls that have since ended."""
        number = stacks.frames[node]
        while number != NOBODY and number not in sites:
            number = stacks.callers[number]
        return int(number)

    def is_left_behind(node: int, number: int) -> bool:
        """Was it placed by a deeper call of the same function?"""
        deeper = takewhile(number.__ne__, stacks.upwards(stacks.frames[node]))
        return any(stacks.codes[other] is stacks.codes[number] for other in deeper)

    placed: dict[int, tuple[int, ...]] = {}
    for node in trace.path(step):
        number = owner(node)
        placed[number] = (*placed.get(number, ()), node)
    for number, nodes in placed.items():
        if len(nodes) > 1 and number != NOBODY:
            placed[number] = tuple(node for node in nodes if not is_left_behind(node, number))
    levels = {number: StackEntry(site, placed.get(number, ())) for number, site in sites.items()}
    node = trace.partner(step)
    if 0 < node < step and trace.move(node).kind == PLACE and owner(node) in levels:
        levels[owner(node)] = levels[owner(node)]._replace(undone=node)
    return list(levels.values())


def deciding(trace: Trace, level: StackEntry) -> int | None:
    """The node that shows what the call is deciding."""
    placed = [node for node in level.nodes if trace.move(node).kind == PLACE]
    return level.undone or (placed[-1] if placed else None)


class StackPainter:
    """A waiting call's row is the same at every step, so it is drawn once."""

    def __init__(self, trace: Trace) -> None:
        self.row = lru_cache(maxsize=500)(partial(row_for, trace))

    def panel(self, step: int, levels: list[StackEntry]) -> Panel:
        shown = levels[-MOST_CALLS:]
        rows = [self.row(step if level.undone or level.cell else 0, level) for level in shown]
        return stack_panel(rows, len(levels))


def row_for(trace: Trace, step: int, level: StackEntry) -> StackRow:
    name, node = level.site.code.co_name, deciding(trace, level)
    others = [other for other in level.nodes if other != node]
    extra = ""
    if all(trace.move(other).kind == FILL for other in others) and others:
        extra = f"filled {counted(len(others), 'cell') if trace.board else len(others)}"
    elif others:
        extra = f"placed {len(others)} more"

    if node is not None:
        tried = [
            trace.move(child)[1:3] for child in trace.tried(step if level.undone else node - 1)
        ]
        playing = None if level.undone else trace.move(node)[1:3]
        html, alt = options_text(trace, trace.options(node), tried, playing)
    elif level.cell is not None:
        legal = candidates(trace.board_at(step).rows(), level.cell)
        options = tuple((level.cell, digit) for digit in legal)
        title = labels(trace, level.cell, 0)[0]
        html, alt = options_text(trace, options, [], None) if legal else (tag("b", title), title)
    else:
        html = tag("b", escape(name)) + tag("i", extra)
        return StackRow(html, f"{name} {extra}".strip(), others[0] if others else None)
    return StackRow(html + tag("i", escape(extra or name)), f"{alt} {extra}".strip(), node)


def options_text(
    trace: Trace, options: Options, tried: list[tuple[Any, Any]], playing: tuple[Any, Any] | None
) -> tuple[str, str]:
    """As HTML and as alt text: the options that failed, the one in play, and those to come."""
    variable, value = labels(trace, *options[0])
    by_place = any(other != options[0][0] for other, _ in options)  # one digit, several cells
    title = value if by_place else variable
    html, alt = tag("b", escape(title)), f"{title}:"
    here = options.index(playing) if playing in options else len(tried)
    first = max(0, min(here - MOST_OPTIONS // 2, len(options) - MOST_OPTIONS))
    for option in options[first : first + MOST_OPTIONS]:
        label = labels(trace, *option)[0 if by_place else 1]
        element, words = "span", label
        if option == playing:
            element, words = "u", f"[{label}]"
        elif option in tried:
            element, words = "s", f"x{label}"
        html += tag(element, escape(label))
        alt += f" {words}"
    if len(options) > MOST_OPTIONS:
        html += tag("span", f"(of {len(options):,})")
    return html, alt
