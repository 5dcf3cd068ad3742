"""Some steps of a Renderer as one HTML file, which needs no Python and no network."""

import json
import zlib
from base64 import b64encode
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Any

from ...drawing.svg import STYLE, escape
from ..panels import tag
from ..renderer import FINISH, PARTING, Renderer
from ..view import FrameKey, Position
from .page import assets, controls, lanes, player

MOST_FRAMES = 10_000
BLOCK = 200  # frames that are compressed together, and that the browser unpacks together
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
{style}
</style>
{player}
<script type="module">
{script}
showPage({data});
</script>
</html>
"""


def saved_page(renderer: Renderer, start: int, stop: int | None, opening: FrameKey) -> str:
    stop = renderer.last if stop is None else stop
    if not 0 <= start <= stop <= renderer.last:
        raise ValueError(f"start and stop must be in order, from 0 to {renderer.last:,}")
    steps = range(start, stop + 1)
    if (last := last_that_fits(renderer, steps, opening.by_line)) < stop:
        advice = f"Try stop={last}" if last >= start else "Turn off line by line"
        raise ValueError(f"A file holds {MOST_FRAMES:,} frames at most. {advice}")
    if opening.step not in steps:
        opening = opening._replace(step=start, line=0)
    return page(SavedSteps(renderer, steps, opening))


def last_that_fits(renderer: Renderer, steps: range, by_line: bool) -> int:
    frames = 0
    for step in steps:
        frames += 1 + renderer.lines_after(step) if by_line else 1
        if frames > MOST_FRAMES:
            return step - 1
    return steps[-1]


def page(saved: "SavedSteps") -> str:
    blocks = [{"first": first, "data": b64encode(data).decode()} for first, data in saved.blocks()]
    opening = saved.opening.for_player()
    data = json.dumps({"opening": opening, "blocks": blocks}, separators=(",", ":"))
    names = " and ".join(source.name for source in saved.renderer.sources)
    return PAGE.format(
        title=escape(f"{names} · Sudoku Lab"),
        style=STYLE + assets("panels.css", "controls.css", "saved.css"),
        player=saved.html(),
        script=assets("player.js", "blocks.js", "saved.js"),
        data=data.replace("<", "\\u003c"),  # so that nothing in it can end the script
    )


class SavedSteps:
    """Some steps of a Renderer in the form that blocks.js reads, with every jump worked out."""

    def __init__(self, renderer: Renderer, steps: range, opening: FrameKey) -> None:
        self.renderer, self.steps, self.by_line = renderer, steps, opening.by_line
        self.pruned = opening.pruned
        self.opening = renderer.frame(*opening._replace(predict=False))
        # Finding a step's lines takes time, so in a long stretch we look only if they are wanted.
        may_fit = renderer.has_lines and (self.by_line or len(steps) <= MOST_FRAMES // 4)
        self.with_lines = may_fit and last_that_fits(renderer, steps, True) == steps[-1]
        self.stops = {kind: self._stops(kind) for kind in renderer.landmarks}

    def _stops(self, kind: str) -> list[int]:
        """The landmarks among these steps, and the nearest on each side of them."""
        renderer, steps = self.renderer, self.steps
        before = renderer.jump(FrameKey(steps[0]), f"previous {kind}") or ()
        after = renderer.jump(FrameKey(steps[-1]), f"next {kind}") or ()
        within = (step for step in steps if step > 0 and renderer.is_landmark(step, kind))
        return [*before[:1], *within, *after[:1]]

    def html(self) -> str:
        """The player, showing the opening frame even if its script never runs."""
        renderer, frame = self.renderer, self.opening
        html = controls(renderer, self.steps, {"lines": self.by_line} if self.with_lines else {})
        note = f"{frame.caption} The controls need JavaScript."
        return player(html + tag("div", note, "sl-caption") + lanes(renderer, frame, filled=True))

    def blocks(self) -> Iterator[tuple[int, bytes]]:
        """Each block's first step, and its frames."""
        first, frames = self.steps[0], 0
        for step in self.steps:
            frames += 1 + self.renderer.lines_after(step) if self.with_lines else 1
            if frames >= BLOCK or step == self.steps[-1]:
                yield first, self.packed(range(first, step + 1))
                first, frames = step + 1, 0

    def packed(self, steps: range) -> bytes:
        texts: dict[str, dict[str, int]] = {}  # by slot, since like texts compress best together

        def entry(place: FrameKey) -> dict[str, Any]:
            frame = self.renderer.frame(*place._replace(pruned=self.pruned)).for_player()
            for slot, html in frame["slots"].items():
                known = texts.setdefault(slot, {})
                frame["slots"][slot] = known.setdefault(html, len(known))
            return frame | {"jumps": self.jumps(place)}

        entries = []
        for step in steps:
            count = 1 + self.renderer.lines_after(step) if self.with_lines else 0
            by_line = [entry(FrameKey(step, line, True)) for line in range(count)]
            entries.append({"plain": entry(FrameKey(step)), "byLine": by_line})
        content = {"texts": {slot: list(known) for slot, known in texts.items()}, "steps": entries}
        text = json.dumps(content, separators=(",", ":"), ensure_ascii=False)
        return zlib.compress(text.encode(errors="replace"))

    def jumps(self, place: FrameKey) -> dict[str, Position | None]:
        name = PARTING if self.renderer.racing else FINISH
        found = {name: self.renderer.jump(place, name)}
        for kind, stops in self.stops.items():
            after = bisect_right(stops, place.step)
            before = after if place.line else bisect_left(stops, place.step)
            found[f"next {kind}"] = (stops[after], 0) if after < len(stops) else None
            found[f"previous {kind}"] = (stops[before - 1], 0) if before else None
        return found
