"""Key press to new picture in real JupyterLab: `python -m benchmarks.slider`.

The stepper, with its default panels, runs beside `interact` redrawing a matplotlib board with
pencil marks. Both stand midway through naive on Inkala 2012. The clock runs in the browser, from
the key press to the first screen frame in which the last panel is new.
"""

from pathlib import Path
from random import random
from statistics import median
from tempfile import TemporaryDirectory

from tools.browser import Lab, jupyterlab, write_notebook

SET_UP = """
import ipywidgets, matplotlib.pyplot as plt, sudoku_lab as lab
trace = lab.record(lab.PUZZLES["inkala"], "naive")
"""
STEPPER = "lab.step_through(trace, step=len(trace) // 2)"
INTERACT = """
@ipywidgets.interact(step=ipywidgets.IntSlider(len(trace) // 2, 0, len(trace)))
def redraw(step):
    board = trace.board_at(step)
    ax = plt.subplots(figsize=(4, 4))[1]
    ax.set(xlim=(0, 9), ylim=(9, 0), xticks=[], yticks=[])
    for draw in ax.hlines, ax.vlines:
        draw(range(10), 0, 9, "black", lw=[2, 0.5, 0.5])
    for index, digit in enumerate(board.digits):
        row, col = divmod(index, 9)
        if digit:
            ax.text(col + 0.5, row + 0.5, digit, size=14, ha="center", va="center")
        for mark in [] if digit else board.candidates((row, col)):
            down, across = divmod(mark - 1, 3)
            ax.text(col + 0.1 + across * 0.3, row + 0.3 + down * 0.3, mark, size=6)
    plt.show()
"""
BARE = """
slider, text = ipywidgets.IntSlider(0, 0, 999), ipywidgets.HTML("<b>0</b>")
slider.observe(lambda change: setattr(text, "value", f"<b>{change.new}</b>"), "value")
ipywidgets.VBox([slider, text])
"""
ARM = """([cell, selector]) => {
    const picture = () => [...cell.querySelectorAll(selector)].findLast(e => e.checkVisibility());
    const before = picture().outerHTML;
    window.elapsed = new Promise(done => addEventListener("keydown", key => {
        const look = () => picture() && picture().outerHTML !== before
            ? done(performance.now() - key.timeStamp) : requestAnimationFrame(look);
        requestAnimationFrame(look);
    }, {once: true, capture: true}));
}"""
TRIALS = {  # the cell, its picture, and the key
    "interact": (2, "img", "ArrowRight"),
    "stepper, one step": (1, "svg.sl", "ArrowRight"),
    "stepper, a longer jump": (1, "svg.sl", "PageUp"),
    "a bare slider that shows a number": (3, "b", "ArrowRight"),
}


def press(lab: Lab, cell_number: int, selector: str, key: str) -> float:
    cell = lab.find(".jp-CodeCell").nth(cell_number)
    cell.locator(selector).locator("visible=true").last.scroll_into_view_if_needed()
    cell.locator(".noUi-handle").focus()
    lab.page.wait_for_timeout(250 + 17 * random())  # at any point between two screen frames
    lab.page.evaluate(ARM, [cell.element_handle(), selector])
    lab.page.keyboard.press(key)
    elapsed = float(lab.page.evaluate("window.elapsed"))
    lab.page.wait_for_timeout(100)
    return elapsed


def main() -> None:
    with TemporaryDirectory() as temp:
        write_notebook(Path(temp, "race.ipynb"), SET_UP, STEPPER, INTERACT, BARE)
        with jupyterlab(Path(temp), height=900) as lab:
            lab.open("race.ipynb")
            lab.run_all()
            rounds = [[press(lab, *trial) for trial in TRIALS.values()] for _ in range(45)][5:]
    medians = [median(times) for times in zip(*rounds)]
    for name, ms in zip(TRIALS, medians):
        print(f"{name}: {ms:.0f} ms, {medians[0] / ms:.1f}x")


if __name__ == "__main__":
    main()
