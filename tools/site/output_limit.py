"""An IPython extension for the browser's kernel, so that endless printing cannot freeze the tab.

Each write and each display is a message that the page must draw. A loop sends them faster than
that, and then no menu opens. So a cell has a budget, and runs on in silence when it is spent.
"""

from collections.abc import Callable
from typing import Any

import pyodide_kernel as kernel  # type: ignore[import-not-found]

# Text and displays are counted apart, so that a stepper still shows after a flood of text.
BUDGETS = {"text": 200_000, "displays": 300}
PER_WRITE = 40  # what a write costs besides its characters. `print("x")` is two writes.
NOTE = (
    "\nThis cell has shown too much, so the rest of its output is left out. "
    "If it never ends, choose Kernel ▸ Restart Kernel.\n"
)
left = dict(BUDGETS)
write = kernel.LiteStream.write


def before_cell() -> None:
    left.update(BUDGETS)


def spend(budget: str, cost: int) -> None:
    left[budget] -= cost
    if left[budget] <= 0:
        write(kernel.stderr_stream, NOTE)


def limited_write(stream: Any, text: str) -> None:
    if left["text"] > 0:
        write(stream, text[: left["text"]])
        spend("text", PER_WRITE + len(text))


def limited(display: Callable[..., None]) -> Callable[..., None]:
    def limited_display(*arguments: Any, **options: Any) -> None:
        if left["displays"] > 0:
            display(*arguments, **options)
            spend("displays", 1)

    return limited_display


def load_ipython_extension(shell: Any) -> None:
    kernel.LiteStream.write = limited_write
    shell.display_pub.publish = limited(shell.display_pub.publish)
    shell.display_pub.clear_output = limited(shell.display_pub.clear_output)
    shell.events.register("pre_execute", before_cell)
