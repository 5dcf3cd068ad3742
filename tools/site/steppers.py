"""An IPython extension for the kernels that build the site: a stepper displays as its frames."""

from base64 import b64encode
from typing import Any

from sudoku_lab.views.player.export import MOST_FRAMES, SavedSteps
from sudoku_lab.views.stepper import Stepper

FRAMES = "application/vnd.sudoku-lab.frames+json"
AROUND = 1_500  # steps on each side of the opening one, when a search is too long to hold whole


def frames_of(stepper: Stepper) -> dict[str, Any]:
    renderer, steps = stepper.renderer, range(stepper.renderer.last + 1)
    if len(steps) > MOST_FRAMES:
        steps = steps[max(0, stepper.step - AROUND) : stepper.step + AROUND + 1]
    saved = SavedSteps(renderer, steps, stepper.place)
    frames = {
        "html": saved.html(),
        "opening": saved.opening.for_player(),
        "blocks": [(first, b64encode(data).decode()) for first, data in saved.blocks()],
        "held": (steps[0], steps[-1]),
        "last": renderer.last,
        "predict": stepper.predict,
    }
    return {FRAMES: frames}


def load_ipython_extension(shell: Any) -> None:
    shell.display_formatter.mimebundle_formatter.for_type(Stepper, frames_of)
