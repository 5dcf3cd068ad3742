"""The stepper's panels, each a function from one frame to one picture."""

from textwrap import wrap

from ..rules import candidates
from ..trace import PLACE, Trace
from .explain import Scene, marks_at
from .pictures import board_svg
from .source import locate
from .svg import WIDTH, Picture, lines, rect, text
from .wording import counted, labels

ROW = 19  # the height of a line of text


def board_panel(trace: Trace, scene: Scene, show_marks: bool) -> Picture:
    board = trace.board_at(scene.step)
    marks = marks_at(trace, scene.step) if show_marks else {}
    covered = {*scene.stuck, scene.cell if scene.erased else None}
    marks = {cell: digits for cell, digits in marks.items() if cell not in covered}
    struck = [pair for pair in scene.struck if pair[0] not in scene.stuck]
    ringed = {*scene.ringed, *(cell for clash in board.clashes() for cell in clash.cells)}
    extras = scene.cell, scene.shade, ringed, struck, scene.stuck, scene.erased
    return board_svg(board.rows(), trace.board_at(0).rows(), marks, *extras)


def sentence_panel(scene: Scene, width: float) -> Picture:
    room = max(3, round(2600 / width))  # fixed, so that nothing below it jumps about
    label = f"{scene.phase.upper()} "
    rows = wrap(f"{label} {scene.sentence}", int((width - 20) / 7.6), max_lines=room)
    alarming = scene.phase in ("Undo", "Dead end", "Clash")
    body = rect(0, 0, width, room * ROW + 10, "card", 4)
    body += "".join(text(10, (n + 1) * ROW, f"{row} ") for n, row in enumerate(rows))
    body = body.replace(
        label, f'<tspan class="bold {"red" if alarming else "blue"}">{label}</tspan>', 1
    )
    return Picture(body, width, room * ROW + 10, f"{scene.phase}: {scene.sentence}")


def code_panel(trace: Trace, scene: Scene, width: float, height: float) -> Picture:
    source, current = locate(trace, scene.step, scene.marker)
    pitch = max(14.0, min(ROW, (height - 10) / max(1, len(source))))
    shown = [halve_indent(line) for _, line in source]
    longest = max(map(len, shown[1:]), default=1)
    size = max(11.5, min(14, pitch - 3, (width - 22) / 0.603 / longest))
    room, fits = int((height - 9) / pitch), int((width - 20) / 0.603 / size)
    at = next((n for n, (number, _) in enumerate(source) if number == current), 0)
    first = max(0, min(at - room // 2, len(source) - room))
    body, alt = rect(0, 0, width, height, "card", 4), "Code"
    for n, line in enumerate(shown[first : first + room]):
        y = 5 + n * pitch
        if source[first + n][0] == current:
            body += rect(0, y, width, pitch, "glow") + text(4, y + pitch / 2 + 4, "▶", "tiny")
            alt = f"Code, at the line: {line.strip()}"
        line = line if len(line) <= fits else line[: fits - 1] + "…"
        body += text(17, y + pitch / 2 + 4, line, "mono")
    return Picture(f'<g font-size="{size:.1f}">{body}</g>', width, height, alt)


def halve_indent(line: str) -> str:
    line = line.expandtabs(4)
    return line[(len(line) - len(line.lstrip())) // 2 :]


def stack_panel(trace: Trace, scene: Scene, width: float, height: float) -> Picture:
    """One row for each call: its options that failed, the one in play, and those to come."""
    path = trace.path(scene.step)
    path = path[: len(path) - scene.returned]
    calls = [(up, node) for up, node in zip([0, *path], path) if trace.move(node).kind == PLACE]
    calls += [([0, *path][-1], 0)] if scene.open_call else []
    room = int(height / ROW) - 2
    hidden = max(0, len(calls) - room + 1) if len(calls) > room else 0
    body = rect(0, 0, width, height, "card", 4) + text(8, 16, "Call stack", "small bold")
    body += text(8, 16 + ROW, f"… {hidden} earlier calls", "small soft") if hidden else ""
    alt = [f"Call stack, {counted(len(calls), 'call')}"]
    for n, (parent, node) in enumerate(calls[hidden:], 2 if hidden else 1):
        done = [child for child in trace.children(parent) if trace.partner(child) <= scene.step]
        tried = {trace.move(child)[1:3] for child in done}
        if node or done:
            options = trace.options(node or done[-1])
        else:
            legal = candidates(trace.board_at(scene.step).rows(), scene.cell)
            options = tuple((scene.cell, digit) for digit in legal)
        named = [labels(trace, *option) for option in options] or [labels(trace, scene.cell, 0)]
        by_place = len({name for name, _ in named}) > 1
        y, title = 18 + n * ROW, named[0][by_place]
        left = 8 if by_place else max(42, 7 * len(title) + 8)
        pitch = min(36 if by_place else 18, (width - left - 22) / len(named))
        body += text(
            8, y, title, "small bold" if n + hidden - bool(hidden) == len(calls) else "small"
        )
        alt.append(f"; {title}:")
        for i, option in enumerate(options):
            x, label = left + 12 + i * pitch, named[i][not by_place]
            playing = node and option == trace.move(node)[1:3]
            body += text(x + pitch / 2, y, label, f"mid small {'red' * (option in tried)}")
            if playing:
                body += rect(x, y - 12, pitch, 16, "bright", 3)
            elif option in tried:
                body += lines([[(x + 3, y + 2), (x + pitch - 3, y - 11)]], "slash")
            alt.append(
                f" [{label}]" if playing else f" x{label}" if option in tried else f" {label}"
            )
    return Picture(body, width, height, "".join(alt))


def skyline(trace: Trace, span: int) -> str:
    """The greatest depth in each sliver of the search, so that no peak is lost."""
    slivers, top = min(span + 1, 215), max(1, trace.max_depth)
    points = [(0.0, 54.0)]
    for n in range(slivers):
        start, stop = n * (span + 1) // slivers, (n + 1) * (span + 1) // slivers
        if start <= len(trace):
            y = 54 - 36 * max(trace.depths[start:stop]) / top
            points += [(n * WIDTH / slivers, y), ((n + 1) * WIDTH / slivers, y)]
    corners = [
        p for n, p in enumerate(points[:-1]) if {points[n - 1][1], points[n + 1][1]} != {p[1]}
    ]
    return lines([[points[0], *corners, points[-1], (points[-1][0], 54)]], "area")


def depth_panel(trace: Trace, step: int, span: int, outline: str, secret: bool) -> Picture:
    """The search's `skyline` on a scale of `span` steps, with a cursor."""
    x = (step + 0.5) * WIDTH / (span + 1)
    status = f"{trace.name}: depth {trace.depths[step]}, {counted(trace.nodes_at(step), 'node')}"
    total = f"{trace.outcome}, {trace.count} nodes in all, greatest depth {trace.max_depth}"
    body = outline + (rect(x, 16, WIDTH - x, 39, "paper") if secret else "")
    body += lines([[(0, 54), (WIDTH, 54)]], "thin") + lines([[(x, 16), (x, 56)]], "thick")
    body += text(0, 11, status, "small bold") + text(WIDTH, 11, total, "small soft end")
    return Picture(body, WIDTH, 56, f"{status} so far; {total}")
