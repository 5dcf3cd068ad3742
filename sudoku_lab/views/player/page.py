"""The player's HTML: the controls that apply to a Renderer, and a slot for each of its panels."""

from functools import cache
from importlib.resources import files

from ...drawing.svg import escape
from ..panels import tag
from ..renderer import FINISH, PARTING, WIDEST_BESIDE, Frame, Renderer

SPEEDS = (1, 3, 10, 30, 100, 1_000, 10_000, 100_000)  # steps a second
MODES = {"lines": "Line by line", "pruned": "Pruned options", "predict": "Predict"}
AS_TEXT = "\N{VARIATION SELECTOR-15}"  # or a phone draws the arrow as an emoji


@cache
def assets(*names: str) -> str:
    """Some of the files beside this one, joined."""
    return "\n".join(files(__package__).joinpath(name).read_text("utf-8") for name in names)


def player(inside: str) -> str:
    root = {"role": "group", "aria_label": "Stepper", "tabindex": -1}
    inside = tag("div", inside, "sl-inside")
    return tag("div", inside, "sl-player", data_lm_suppress_shortcuts="true", **root)


def lanes(renderer: Renderer, frame: Frame, filled: bool) -> str:
    """A lane for each search. Unless `filled`, the slots are left for the script to fill."""
    html = "".join(lane(renderer, frame, number, filled) for number in range(len(frame.lanes)))
    return tag("div", html, f"sl-lanes sl-abreast-{len(frame.lanes)}")


def lane(renderer: Renderer, frame: Frame, number: int, filled: bool) -> str:
    panels = frame.lanes[number]

    def slots(*names: str) -> str:
        html = ""
        for name in filter(panels.__contains__, names):
            content = panels[name].html if filled else ""
            html += tag("div", content, f"sl-slot-{name}", data_slot=f"{name}-{number}")
        return html

    strip = ""
    if "cursor" in panels:
        shapes, width, height, _ = renderer.profiles[number]
        stretched = {"viewBox": f"0 0 {width} {height}", "preserveAspectRatio": "none"}
        strip = tag("svg", shapes, "sl", aria_hidden="true", **stretched) + slots("cursor")
        strip = tag("div", strip, "sl-strip", data_span=renderer.last + 1)
    cards = slots("code", "variables", "stack")
    near, far = cards and tag("div", cards, "sl-cards"), slots("tree")
    if far and not renderer.racing:
        near, far = far, near  # so that the tree is in view with the controls
    is_wide = "tree" in panels and "board" in panels and panels["board"].width > WIDEST_BESIDE
    side = tag("div", slots("sentence") + near, "sl-side sl-under" if is_wide else "sl-side")
    html = tag("div", slots("status") + strip) if "status" in panels else ""
    html += tag("div", slots("board") + side, "sl-main") + far + slots("printed")
    return tag("div", html, "sl-lane", style=f"--lane:{lane_width(frame):g};--zoom:{zoom(frame)}")


def zoom(frame: Frame) -> float:
    """A small board is enlarged if there is no code or tree that needs the room."""
    for panels in frame.lanes:
        if panels.keys() & {"code", "tree"} or "board" not in panels or panels["board"].width > 300:
            return 1
    return 1.2 if len(frame.lanes) <= 2 else 1


def lane_width(frame: Frame) -> float:
    """The least that a lane should have. Lanes that would have less wrap onto a new row."""
    widths = [185.0]
    for panels in frame.lanes:
        if "board" in panels:  # it can shrink a little
            widths.append(min(400, 0.91 * panels["board"].width))
        if panels.keys() & {"code", "variables", "tree"}:
            widths.append(270)
    return max(widths)


def controls(renderer: Renderer, steps: range, modes: dict[str, bool]) -> str:
    """The controls for these steps, with a switch for each of these modes."""
    top = transport() + speeds(renderer, steps, modes.get("lines", False)) + jumps(renderer)
    top += button("", "Full screen", data_do="full", data_part="full")
    number = tag("input", type="text", inputmode="numeric", aria_label="Step", data_part="number")
    slider = {"min": steps[0], "max": steps[-1], "aria_label": "Step", "data_part": "slider"}
    bottom = tag("label", f"Step {number}{tag('span', data_part='where')}")
    bottom += tag("input", type="range", **slider)
    bottom += "".join(checkbox(mode, is_on) for mode, is_on in modes.items())
    html = tag("div", top, "sl-bar") + tag("div", bottom, "sl-bar")
    if len(steps) <= renderer.last:
        html += tag("div", f"This page holds steps {steps[0]:,} to {steps[-1]:,}.", "sl-faint")
    if "predict" in modes:
        html += quiz(is_typed=renderer.searches[0].board is not None)
    html = tag("div", html, "sl-controls", style=f"--digits:{len(f'{renderer.last:,}')}")
    html += tag("div", tag("span", data_part="notice"), "sl-notice", role="status")
    return html + tag("div", "", "sl-spoken", aria_live="polite", data_part="said")


def button(label: str, name: str | None = None, **attributes: object) -> str:
    return tag("button", escape(label), type="button", title=name, aria_label=name, **attributes)


def checkbox(mode: str, checked: bool) -> str:
    box = tag("input", type="checkbox", data_part=mode, checked="" if checked else None)
    return tag("label", box + MODES[mode])


def transport() -> str:
    buttons = [
        button(f"|◀{AS_TEXT}", "Go to the start", data_do="start"),
        button(f"◀{AS_TEXT}", "Back one", data_do="back"),
        button("Play", data_do="play", data_part="play"),
        button(f"▶{AS_TEXT}", "Forward one", data_do="forward"),
        button(f"▶{AS_TEXT}|", "Go to the end", data_do="end"),
    ]
    return tag("div", "".join(buttons), "sl-group")


def speeds(renderer: Renderer, steps: range, by_line: bool) -> str:
    """It starts at a speed at which the search takes some seconds to play."""
    shortest = min(len(steps), *map(len, renderer.sources))
    wanted = 3 if by_line else max(3, shortest / (5 if renderer.racing else 20))
    usual = max(speed for speed in SPEEDS if speed <= wanted)
    options = [
        tag("option", f"{speed:,} / s", value=speed, selected="" if speed == usual else None)
        for speed in SPEEDS
        if speed <= max(10, len(steps))
    ]
    name = "Speed, in steps a second"
    return tag("select", "".join(options), title=name, aria_label=name, data_part="speed")


def jumps(renderer: Renderer) -> str:
    html = ""
    for kind in renderer.landmarks:
        back, on = f"previous {kind}", f"next {kind}"
        pair = jumper("‹", back.capitalize(), back, f"No {kind} comes before this step.")
        pair += jumper(f"{kind} ›", on.capitalize(), on, f"No {kind} comes after this step.")
        html += tag("div", pair, "sl-group")
    if not renderer.racing:
        return html + jumper(FINISH, None, FINISH, "No call is running.")
    if all(source.finished for source in renderer.sources):
        return html + jumper(PARTING, None, PARTING, "They never differ.")
    return html + jumper(PARTING, None, PARTING, "They do not differ in the recorded steps.")


def jumper(label: str, name: str | None, jump: str, nowhere: str) -> str:
    return button(label, name, data_jump=jump, data_nowhere=nowhere)


def quiz(is_typed: bool) -> str:
    """Each frame brings its own question and choices."""
    box = {"placeholder": "r1c2 3, or undo", "aria_label": "Your prediction", "autocomplete": "off"}
    html = tag("input", type="text", data_part="answer", **box) + button("Check", data_do="check")
    html = tag("div", html, "sl-bar", hidden=None if is_typed else "")
    html += tag("div", "", "sl-reply", role="status", data_part="reply")
    question = tag("div", data_slot="question")
    return tag("div", question + html, "sl-bar", data_part="quiz", hidden="")
