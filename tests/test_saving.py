"""A stepper outside a notebook: printed, and saved as a page or a picture."""

import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import sudoku_lab as lab
from tests import searches

TINY = lab.record(lab.PUZZLES["tiny"], "naive")
SCRIPT = """
import sudoku_lab as lab

def countdown(n):
    if n:
        countdown(n - 1)

stepper = lab.step_through(lab.watch(countdown, 2), step=2)
print(stepper)
stepper.save("run.html", replace=True)
"""


def test_a_script_prints_its_frame_and_saves_again(tmp_path):
    (tmp_path / "run.py").write_text(SCRIPT)
    (tmp_path / "run.html").write_text("old")
    env = os.environ | {"PYTHONPATH": str(Path(lab.__file__).parents[1]), "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, "run.py"], cwd=tmp_path, env=env).decode()
    assert printed.startswith("Step 2 of 6.") and "n 1" in printed
    assert "> 4 def countdown(n):" in printed
    assert "countdown" in (tmp_path / "run.html").read_text(encoding="utf-8")


def test_a_printed_sudoku_has_its_board_sentence_and_stack():
    printed = str(lab.step_through(TINY, step=6))
    assert "\n".join(TINY.board_at(6).line()[n : n + 4] for n in (0, 4, 8, 12)) in printed
    assert "It goes on to 4" in printed and "> r1c3 x1 [4]" in printed


def test_a_drawing_in_text_is_printed_as_it_was_drawn():
    assert "\n\n #.\n##.\n\n" in str(lab.step_through(TINY, draw=lambda placed: " #.\n##."))


@pytest.mark.parametrize("name", ["run.html", "frame.svg"])
def test_a_file_is_replaced_only_on_request_and_whole(tmp_path, monkeypatch, name):
    def fill_the_disk(self, content):
        self.write_text("half")
        raise OSError("full")

    stepper, path = lab.step_through(TINY), tmp_path / name
    path.write_text("mine")
    with pytest.raises(ValueError, match="replace=True"):
        stepper.save(path)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="full"):
        patch.setattr(Path, "write_bytes", fill_the_disk)
        stepper.save(path, replace=True)
    assert path.read_text() == "mine" and list(tmp_path.iterdir()) == [path]
    stepper.save(path, replace=True)
    assert "Nothing is placed yet" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("search", [[TINY], [TINY] * 2, [lab.watch(searches.queens, 4)]])
def test_a_saved_frame_is_svg_that_needs_no_browser(tmp_path, search):
    lab.step_through(*search, step=4).save(tmp_path / "frame.svg")
    root = ElementTree.parse(tmp_path / "frame.svg").getroot()
    words = "".join(root.itertext())
    assert "Step 4 of" in words and "Run this cell" not in words and "var(" not in words
    for element in root.iter():
        assert element.tag.startswith("{http://www.w3.org/2000/svg}")
        assert "foreign" not in element.tag and " " not in element.get("x", "")


def test_what_cannot_be_saved_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"\.html, or in \.svg"):
        lab.step_through(TINY).save(tmp_path / "frame.png")
    with pytest.raises(ValueError, match="leave out start and stop"):
        lab.step_through(TINY).save(tmp_path / "frame.svg", stop=3)
    assert not any(tmp_path.iterdir())


def test_one_node_is_not_plural():
    trace = lab.record(lab.parse(".234341221434321"), "naive")
    for sources in [trace], [trace, trace]:
        printed = str(lab.step_through(*sources, step=-1))
        assert "1 node" in printed and "1 nodes" not in printed
