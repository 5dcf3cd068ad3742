"""docs/stepper.md, "From a .py file", run as a script."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

from tests.learners.practice import subsets

PAGE = (Path(__file__).parents[1] / "docs/stepper.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"## From a \.py file.*?```python\n(.*?)```", PAGE, re.DOTALL)[1]


def run(folder, function):
    (folder / "mine.py").write_text(function + EXAMPLE, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "mine.py"], cwd=folder, capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout, (folder / "run.html").read_text(encoding="utf-8")


def test_a_script_prints_and_saves_before_and_after_an_edit(tmp_path):
    right = inspect.getsource(subsets)
    printed, first_page = run(tmp_path, right.replace("path[:]", "path"))
    assert "Line 5: found.append(path)" in printed and "Step 4" in printed
    printed, second_page = run(tmp_path, right)
    assert "✓ Right on all" in printed and "Stepper object" not in printed
    assert first_page != second_page
