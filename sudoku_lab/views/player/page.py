"""The player's HTML: the controls that apply to a Renderer, and a slot for each of its panels."""

from functools import cache
from importlib.resources import files

from ...drawing.svg import escape
from ...rules import SYMBOLS
from ..panels import tag
from ..renderer import FINISH, PARTING, Frame, Renderer

SPEEDS = (1, 3, 10, 30, 100, 1_000, 10_000, 100_000)  # steps a second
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
        strip = renderer.profiles[number] + slots("cursor")
        strip = tag("div", strip, "sl-strip", data_span=renderer.last + 1)
    cards = slots("code", "variables", "stack")
    side = slots("sentence") + (tag("div", cards, "sl-cards") if cards else "")
    main = tag("div", slots("board") + tag("div", side, "sl-side"), "sl-main")
    html = tag("div", slots("status") + strip) if "status" in panels else ""
    html += main + slots("tree", "printed")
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
        if "board" in panels:
            widths.append(min(400, panels["board"].width))
        if panels.keys() & {"code", "variables", "tree"}:
            widths.append(340)
    return max(widths)


def controls(renderer: Renderer, steps: range, by_line: bool | None, predict: bool | None) -> str:
    """The controls for these steps. A mode that is None is not on offer."""
    top = transport() + speeds(renderer, steps, bool(by_line)) + jumps(renderer)
    top += button("", "Full screen", data_do="full", data_part="full")
    number = tag("input", type="text", inputmode="numeric", aria_label="Step", data_part="number")
    slider = {"min": steps[0], "max": steps[-1], "aria_label": "Step", "data_part": "slider"}
    bottom = tag("label", f"Step {number}{tag('span', data_part='where')}")
    bottom += tag("input", type="range", **slider)
    bottom += checkbox("Line by line", "lines", by_line) + checkbox("Predict", "predict", predict)
    html = tag("div", top, "sl-bar") + tag("div", bottom, "sl-bar")
    if predict is not None and (board := renderer.searches[0].board):
        html += quiz(board.size)
    html = tag("div", html, "sl-controls", style=f"--digits:{len(f'{renderer.last:,}')}")
    html += tag("div", tag("span", data_part="notice"), "sl-notice", role="status")
    return html + tag("div", "", "sl-spoken", aria_live="polite", data_part="said")


def button(label: str, name: str | None = None, **attributes: object) -> str:
    return tag("button", escape(label), type="button", title=name, aria_label=name, **attributes)


def checkbox(label: str, part: str, checked: bool | None) -> str:
    if checked is None:
        return ""
    box = tag("input", type="checkbox", data_part=part, checked="" if checked else None)
    return tag("label", box + label)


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


def quiz(size: int) -> str:
    box = {"placeholder": "r1c2 3, or undo", "aria_label": "Your prediction", "autocomplete": "off"}
    html = tag("input", type="text", data_part="answer", **box) + button("Check", data_do="check")
    digits = "".join(button(symbol, data_answer=symbol) for symbol in SYMBOLS[1 : size + 1])
    html += tag("div", digits, "sl-group sl-digits")
    html += button("Undo", data_answer="undo", data_alone="")
    hint = "What is the next step? Click a cell and then a digit, or type it and press Enter."
    html += tag("div", "", "sl-reply", role="status", data_part="reply", data_hint=hint)
    return tag("div", html, "sl-bar", data_part="quiz", hidden="")
