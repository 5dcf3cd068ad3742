"""Key press to new picture in real JupyterLab: `python -m benchmarks.slider`.

The stepper, with its default panels, runs beside `interact` redrawing a matplotlib board with
pencil marks. Both stand midway through naive on Inkala 2012. The clock runs in the browser, from
the key press to the frame after the last panel has changed.
"""

from pathlib import Path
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
ARM = """([cell, selector]) => {
    const picture = () => [...cell.querySelectorAll(selector)].at(-1)?.outerHTML;
    const before = picture();
    window.elapsed = new Promise(done => {
        let pressed;
        addEventListener("keydown", e => pressed = e.timeStamp, {once: true, capture: true});
        const observer = new MutationObserver(() => {
            if (!picture() || picture() === before) return;
            observer.disconnect();
            requestAnimationFrame(() => done(performance.now() - pressed));
        });
        observer.observe(cell, {subtree: true, childList: true, attributes: true});
    });
}"""


def press(lab: Lab, cell_number: int, selector: str) -> float:
    cell = lab.find(".jp-CodeCell").nth(cell_number)
    cell.locator(selector).last.scroll_into_view_if_needed()
    cell.locator(".noUi-handle").focus()
    lab.page.wait_for_timeout(250)
    lab.page.evaluate(ARM, [cell.element_handle(), selector])
    lab.page.keyboard.press("ArrowRight")
    return float(lab.page.evaluate("window.elapsed"))


def main() -> None:
    with TemporaryDirectory() as temp:
        write_notebook(Path(temp, "race.ipynb"), SET_UP, STEPPER, INTERACT)
        with jupyterlab(Path(temp), height=900) as lab:
            lab.open("race.ipynb")
            lab.run_all()
            pairs = [(press(lab, 1, "svg.sl"), press(lab, 2, "img")) for _ in range(45)][5:]
    ours, theirs = map(median, zip(*pairs))
    print(f"stepper {ours:.0f} ms, interact {theirs:.0f} ms: {theirs / ours:.1f}x")


if __name__ == "__main__":
    main()
