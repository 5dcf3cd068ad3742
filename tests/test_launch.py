"""The sudoku-lab command: its arguments, the learner's folder, and the first screen."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest

from sudoku_lab import launch
from tests.internals import module_of
from tools.browser import browser_page

lessons = module_of("STAMP")

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
NEWS = "official Jupyter news"


@pytest.mark.parametrize(
    "options",
    [
        ["--port", "9000"],
        ["--port=9000"],
        ["--no-browser"],
        ["-y"],
        ["--no-browser", "--port", "9000", "--ip", "localhost", "--debug"],
        ["--ServerApp.port", "9000"],
        ["--browser", "my browser %s"],
        ["--browser=my browser %s"],
        ["--no-brwser", "--port", "9000"],
        ["--log-level", "course"],
    ],
)
def test_the_folder_is_found_wherever_the_options_stand(options):
    for words in [*options, "course"], ["course", *options], ["--copy-only", *options, "course"]:
        ours, passed_on = launch.read_arguments(words)
        assert (ours.folder, passed_on) == (Path("course"), options)


@pytest.mark.parametrize(
    "words, message",
    [(["--port", "9000"], "required: folder"), (["a", "--port", "9000", "b"], "leave out b")],
)
def test_no_folder_and_two_folders_are_refused(words, message, capsys):
    with pytest.raises(SystemExit):
        launch.read_arguments(words)
    assert message in capsys.readouterr().err


@pytest.fixture
def sudoku_lab(tmp_path, monkeypatch, capsys):
    """Run the command on tmp_path/mine, and give what it said."""

    def run(*options):
        words = ["sudoku-lab", "--copy-only", *options, str(tmp_path / "mine")]
        monkeypatch.setattr(sys, "argv", words)
        launch.main()
        return capsys.readouterr().out

    return run


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Replace the course with lessons that each hold one text."""
    source = tmp_path / "course"

    def publish(texts):
        shutil.rmtree(source, ignore_errors=True)
        source.mkdir()
        for name, text in texts.items():
            write(source / name, text)

    def course_files():
        return {Path(path.name): path for path in source.iterdir()}

    monkeypatch.setattr(lessons, "course_files", course_files)
    return publish


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    if path.suffix == ".ipynb":
        text = nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(text)]))
    path.write_text(text, encoding="utf-8")


def work_on(path):
    notebook = nbformat.read(path, 4)
    notebook.cells[0].source += "\n# my work"
    notebook.cells.append(nbformat.v4.new_code_cell("1 + 1", execution_count=7))
    nbformat.write(notebook, path)
    return path.read_bytes()


def test_the_course_is_copied_whole_and_work_is_neither_touched_nor_outdated(sudoku_lab, tmp_path):
    sudoku_lab()
    for original in NOTEBOOKS.glob("*.ipynb"):
        copy = nbformat.read(tmp_path / "mine" / original.name, 4)
        nbformat.validate(copy)
        assert copy.cells == nbformat.read(original, 4).cells
    for original in NOTEBOOKS.glob("figures/*.svg"):
        assert (tmp_path / "mine/figures" / original.name).read_bytes() == original.read_bytes()
    mine = tmp_path / "mine" / lessons.FIRST
    work = work_on(mine)
    assert sudoku_lab().splitlines() == [f"Your lessons are in {mine.parent}. New files copied: 0."]
    assert "Renamed" not in sudoku_lab("--update") and mine.read_bytes() == work


def test_only_lessons_that_the_course_changed_are_named(sudoku_lab, release, tmp_path):
    release({"01_a.ipynb": "a", "02_b.ipynb": "b", "week.txt": "1"})
    sudoku_lab()
    work_on(tmp_path / "mine/01_a.ipynb")
    work = work_on(tmp_path / "mine/02_b.ipynb")
    release({"01_a.ipynb": "a", "02_b.ipynb": "better", "week.txt": "2"})
    said = sudoku_lab()
    assert "newer version: 02_b.ipynb." in said and "--update" in said
    assert (tmp_path / "mine/02_b.ipynb").read_bytes() == work

    (tmp_path / "mine/old_02_b.ipynb").write_text("earlier work")
    assert "newer" not in sudoku_lab("--update") + sudoku_lab()
    assert (tmp_path / "mine/old_02_b.ipynb").read_text() == "earlier work"
    assert (tmp_path / "mine/old2_02_b.ipynb").read_bytes() == work
    assert nbformat.read(tmp_path / "mine/02_b.ipynb", 4).cells[0].source == "better"
    assert [(tmp_path / "mine" / n).read_text() for n in ("old_week.txt", "week.txt")] == ["1", "2"]


def test_a_renumbered_lesson_is_named_until_it_is_put_aside(sudoku_lab, release, tmp_path):
    release({"01_a.ipynb": "a", "02_b.ipynb": "b"})
    sudoku_lab()
    work = work_on(tmp_path / "mine/02_b.ipynb")
    shutil.copy(tmp_path / "mine/02_b.ipynb", tmp_path / "mine/02_b-Copy1.ipynb")
    write(tmp_path / "mine/03_notes.ipynb", "my own")
    release({"01_a.ipynb": "a", "02_new.ipynb": "new", "03_b.ipynb": "b"})
    assert "newer version: 02_b.ipynb." in sudoku_lab()
    assert (tmp_path / "mine/03_b.ipynb").exists()
    assert "newer" not in sudoku_lab("--update")
    assert (tmp_path / "mine/old_02_b.ipynb").read_bytes() == work


def test_a_folder_from_the_first_release_has_no_stamps(sudoku_lab, release, tmp_path, monkeypatch):
    first = {f"0{number}_x.ipynb": f"lesson {number}" for number in range(8)}
    release(first)
    monkeypatch.setattr(lessons, "UNSTAMPED", lessons.current_versions())
    shutil.copytree(tmp_path / "course", tmp_path / "mine")
    for name in first:
        work_on(tmp_path / "mine" / name)
    assert "newer" not in sudoku_lab()
    release(first | dict.fromkeys(list(first)[3:], "better"))
    shutil.copy(tmp_path / "course/07_x.ipynb", tmp_path / "mine")  # fetched by hand
    said = sudoku_lab().splitlines()
    assert len(said) == 3 and said[1].endswith(f"version: {', '.join(list(first)[3:7])}.")


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff{", b'{"cells": [{}]}'])
def test_a_damaged_lesson_is_kept_and_stops_nothing(content, sudoku_lab, release, tmp_path):
    release({"01_a.ipynb": "a"})
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/01_a.ipynb").write_bytes(content)
    assert "newer" not in sudoku_lab("--update")
    assert (tmp_path / "mine/01_a.ipynb").read_bytes() == content


@contextmanager
def first_screen(home, module, folder):
    """Start a server under a new user's settings, and open its first page."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    env = os.environ | {name: str(home / name) for name in names}
    command = [sys.executable, "-m", module, "--port", "0", "--ip", "127.0.0.1", "--allow-root"]
    command += ["--LabApp.extension_manager=readonly", "--no-browser", str(folder)]
    log = home / "log"
    with log.open("w") as sink:
        server = subprocess.Popen(command, env=env, stdout=sink, stderr=sink)
    try:
        while "to stop this server" not in log.read_text():
            assert server.poll() is None, log.read_text()
            time.sleep(0.1)
        running = home / "JUPYTER_RUNTIME_DIR" / f"jpserver-{server.pid}.json"
        info = json.loads(running.read_text())
        assert info["token"]
        with browser_page(height=720) as page:
            page.goto(f"{info['url']}?token={info['token']}")
            yield page
    finally:
        server.terminate()
        server.wait(30)


@pytest.mark.slow
@pytest.mark.browser
def test_the_news_pop_up_is_off_for_our_launcher_only(tmp_path):
    with first_screen(tmp_path, "sudoku_lab.launch", tmp_path / "mine") as page:
        page.get_by_role("heading", name="Start here").wait_for()
        page.get_by_text("| Idle").wait_for()
        page.wait_for_timeout(2000)
        assert page.get_by_text(NEWS).count() == 0
    with first_screen(tmp_path, "jupyterlab", tmp_path / "mine") as page:
        page.get_by_text(NEWS).wait_for()
