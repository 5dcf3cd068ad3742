"""Film the real stepper for the README: `python -m tools.animation`."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from .browser import jupyterlab, write_notebook

CELL = 'import sudoku_lab as lab\nlab.step_through(lab.record(lab.PUZZLES["classic"], "naive"))'


def main() -> None:
    frames = []
    with TemporaryDirectory() as temp:
        write_notebook(Path(temp, "demo.ipynb"), CELL)
        with jupyterlab(Path(temp), height=1000) as lab:
            lab.open("demo.ipynb")
            lab.run_all()
            stepper = lab.find(".sl-stepper")
            for _ in range(16):
                stepper.get_by_role("button", name="▶", exact=True).click()
                lab.page.wait_for_timeout(400)
                frames.append(Image.open(io.BytesIO(stepper.screenshot())).convert("RGB"))
    first, *rest = frames[5:] + frames[:5]  # a viewer that shows one frame shows a dead end
    first.save(
        Path(__file__).parents[1] / "docs/stepper.gif",
        save_all=True,
        append_images=rest,
        duration=1400,
        loop=0,
    )


if __name__ == "__main__":
    main()
