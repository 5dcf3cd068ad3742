"""The variables, the stack and the printed text of a watched function."""

from bisect import bisect_right
from collections.abc import Collection
from typing import Any

from ...drawing.svg import escape
from ...tracing.describe import brief, call_text
from ...tracing.recording import Recording
from ...tracing.snapshots import same
from ...tracing.tree import CallTree
from ..lines import EventSummary
from ..panels import MOST_CALLS, Panel, StackRow, card, faint, stack_panel, tag

MOST_SIDE = 20  # of a grid
PRINTED_LINES = 6
Grid = list[list[Any] | str]


def variables_panel(summary: EventSummary, stores: Collection[str]) -> Panel:
    """`stores` hold answers, which are no grid even when they are all the same length."""
    rows, alts, changed = [], [], summary.changed
    for name, value in summary.values.items():
        text = brief(value, 70)
        if is_grid(value) and name not in stores:
            html = grid_html(value, summary.before.get(name))
        else:
            html = tag("span", escape(text), "sl-changed" if name in changed else "")
        rows.append(tag("div", tag("b", escape(name)) + html, "sl-variable"))
        alts.append(f"{name} = {text} (changed)" if name in changed else f"{name} = {text}")
    return card("Variables", rows or [faint("None yet.")], f"Variables: {'; '.join(alts)}")


def is_grid(value: Any) -> bool:
    if not isinstance(value, list) or not 2 <= len(value) <= MOST_SIDE:
        return False
    if not all(isinstance(row, list | str) and len(row) == len(value[0]) for row in value):
        return False
    entries = [entry for row in value for entry in row]
    is_flat = all(isinstance(entry, int | float | str | None) for entry in entries)
    return is_flat and 2 <= len(value[0]) <= MOST_SIDE


def grid_html(grid: Grid, before: Any) -> str:
    if not is_grid(before) or (len(before), len(before[0])) != (len(grid), len(grid[0])):
        before = grid
    rows = ""
    for row, old_row in zip(grid, before):
        entries = (
            tag("td", escape(entry_text(entry)), "" if same(old, entry) else "sl-changed")
            for entry, old in zip(row, old_row)
        )
        rows += tag("tr", "".join(entries))
    return tag("div", tag("table", tag("tbody", rows), "sl-grid"), "sl-scroll")


def entry_text(entry: Any) -> str:
    if isinstance(entry, bool):
        return "T" if entry else "F"
    return entry if isinstance(entry, str) and len(entry) <= 6 else brief(entry, 6)


def calls_panel(tree: CallTree, summary: EventSummary) -> Panel:
    rows = []
    for call, line in summary.stack[-MOST_CALLS:]:
        text, step = call_text(call, names=False, room=16), None
        if tree.run.is_node(call):
            text = f"{call.name}({', '.join(text for _, text in tree.label(call))})"
            step = tree.step_of(call)
        html = tag("b", escape(text)) + tag("i", f"line {line}")
        rows.append(StackRow(html, f"{text} at line {line}", step))
    return stack_panel(rows, len(summary.stack))


def printed_panel(run: Recording, events: range) -> Panel:
    """The last lines printed. What was printed during these events stands out."""
    pieces = run.log.printed
    stop = bisect_right(pieces, events.stop - 1, key=lambda piece: piece[0])
    recent = pieces[max(0, stop - 200) : stop]
    text = "".join(piece for _, piece in recent)
    new = "".join(piece for event, piece in recent if event in events)
    lines = [line[:200] for line in text.splitlines()[-PRINTED_LINES:]]
    first_new = len(lines) - len(new.splitlines())
    rows = [
        tag("div", escape(line or " "), "sl-printed sl-changed" if n >= first_new else "sl-printed")
        for n, line in enumerate(lines)
    ]
    return card("Printed", rows or [faint("Nothing yet.")], f"Printed: {' / '.join(lines)}")
