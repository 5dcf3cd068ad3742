"""start.py, and what an install holds."""

import os
import re
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest

import start

ROOT = Path(__file__).parents[1]
PROJECT = """
[build-system]
requires = ["builder"]
[project]
dependencies = ["one>=1"]
optional-dependencies = {test = ["tester"], benchmark = ["peer"], site = ["sphinx"]}
"""


def test_environment_yml_names_every_dependency_and_pins_python():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    listed = (ROOT / "environment.yml").read_text().replace("-base", "").split()
    assert {re.match(r"[\w-]+", need)[0] for need in project["dependencies"]} <= set(listed)
    (minor,) = [word.removeprefix("python=3.") for word in listed if word.startswith("python=")]
    assert int(minor) >= 12  # on 3.11, JupyterLab's debugger warns of each settrace


@pytest.mark.parametrize("name", ["requirements.txt", "environment.yml", "start.py"])
def test_no_install_is_editable(name):
    assert not re.search(r"(?<![\w-])(-e|--editable)\b", (ROOT / name).read_text(encoding="utf-8"))


def test_a_kernel_imports_the_checkout(tmp_path):
    command = [sys.executable, "-c", "import sudoku_lab; print(ascii(sudoku_lab.__path__[0]))"]
    found = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert found.strip() == ascii(str(ROOT / "sudoku_lab"))


class Clone:
    """start.py in a small clone, with its commands noted, and only its .venv really made."""

    def __init__(self):
        self.commands, self.failing = [], ""

    def run(self, *command):
        words = [str(part) for part in command[2:]]
        if words[0] == "venv":
            venv.create(start.VENV, clear=True, symlinks=os.name != "nt")
        if self.failing in words:
            raise SystemExit(1)
        self.commands.append(words)

    def installs(self, *arguments):
        """The last word of each command that set something up."""
        self.commands.clear()
        start.main(list(arguments))
        return [Path(c[-1]).name or "package" for c in self.commands if c[0] in ("venv", "pip")]


@pytest.fixture
def clone(tmp_path, monkeypatch):
    for name in "PYTHON", "VENV", "ROOT":
        monkeypatch.setattr(start, name, tmp_path / getattr(start, name).relative_to(start.ROOT))
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    (tmp_path / "sudoku_lab").mkdir()
    clone = Clone()
    monkeypatch.setattr(start, "run", clone.run)
    monkeypatch.setenv("PYTHONPATH", "")
    return clone


def test_start_installs_only_what_it_has_to(clone, tmp_path):
    assert clone.installs() == [".venv", "one>=1", "package"]
    (tmp_path / "sudoku_lab/board.pyc").write_text("made by running")
    assert clone.installs() == []
    assert clone.installs("test") == ["tester"]
    assert clone.installs("test") == clone.installs() == clone.installs("run", "tools.x") == []
    assert clone.installs("run", "benchmarks.x") == ["peer"]
    assert clone.installs("site", "--no-plots") == ["sphinx"]
    assert clone.commands[-1] == ["tools.site", "--no-plots"]


@pytest.mark.parametrize("name", ["sudoku_lab/a.py", "sudoku_lab/a.js", "notebooks/a.ipynb"])
def test_start_picks_up_a_pull(name, clone, tmp_path):
    (tmp_path / "notebooks").mkdir()
    (tmp_path / name).write_text("old")
    clone.installs()
    (tmp_path / name).write_text("new")
    assert clone.installs() == ["package"]
    (tmp_path / name).unlink()
    assert clone.installs() == ["package"]
    (tmp_path / "pyproject.toml").write_text(PROJECT.replace(">=1", ">=2"))
    assert clone.installs() == ["one>=2", "package"]


@pytest.mark.parametrize("failing, redone", [("one>=1", ".venv"), (".", "package")])
def test_an_install_that_was_cut_short_is_done_again(failing, redone, clone):
    clone.failing = failing
    with pytest.raises(SystemExit):
        clone.installs()
    clone.failing = ""
    assert clone.installs()[0] == redone


def say_it_was_made_by(version):
    settings = start.VENV / "pyvenv.cfg"
    made_by = re.sub(rb"(?m)^version = .*", f"version = {version}".encode(), settings.read_bytes())
    settings.write_bytes(made_by)


def test_a_venv_is_made_again_after_a_new_python_but_not_after_a_patch(clone):
    clone.installs()
    say_it_was_made_by(f"3.{sys.version_info.minor}.99")
    assert clone.installs() == []
    say_it_was_made_by(f"3.{sys.version_info.minor - 1}.0")
    assert clone.installs() == [".venv", "one>=1", "package"]
    assert clone.installs() == []


@pytest.mark.parametrize("left", [None, "no program", "#!/bin/sh\nexit 103"])
def test_a_venv_whose_python_no_longer_starts_is_made_again(left, clone):
    clone.installs()
    start.PYTHON.unlink()
    if left:
        start.PYTHON.write_text(left)
        start.PYTHON.chmod(0o755)
    assert clone.installs() == [".venv", "one>=1", "package"]


def test_all_installs_the_sites_tools_and_reaches_pytest(clone):
    clone.installs("test")
    assert clone.installs("test", "--all") == ["sphinx"]
    assert (clone.commands[-1][0], clone.commands[-1][-1]) == ("pytest", "--all")


@pytest.mark.parametrize("failing", ["check", "format", "--platform=win32", "pytest"])
def test_any_check_that_fails_fails_the_command(failing, clone):
    clone.failing = failing
    with pytest.raises(SystemExit):
        clone.installs("test")


def test_start_passes_options_on_and_refuses_an_unknown_command(clone, tmp_path):
    clone.installs("--port", "9000")
    assert clone.commands[-1] == [
        "sudoku_lab.launch",
        str(tmp_path / "my_lessons"),
        "--port",
        "9000",
    ]
    with pytest.raises(SystemExit, match="start.py test"):
        clone.installs("tset")


@pytest.mark.slow
def test_the_wheel_runs_a_lesson_away_from_the_checkout(tmp_path, monkeypatch):
    def run(*command):
        subprocess.run([str(part) for part in command], check=True, cwd=tmp_path)

    monkeypatch.delenv("PYTHONPATH")
    env = tmp_path / "José's env"
    scripts = env / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "build", "--outdir", "dist", ROOT)
    run(sys.executable, "-m", "venv", env)
    run(scripts / "python", "-m", "pip", "install", "--quiet", *tmp_path.glob("dist/*.whl"))

    (installed,) = env.glob("**/site-packages/sudoku_lab")
    for path in (ROOT / "sudoku_lab").rglob("*"):
        if path.suffix in (".py", ".js", ".css", ".html", ".json"):
            assert (installed / path.relative_to(ROOT / "sudoku_lab")).exists()
    assert (env / "etc/jupyter/jupyter_server_config.d/sudoku_lab.json").exists()

    run(scripts / "sudoku-lab", "my course", "--copy-only")
    copied = sorted((tmp_path / "my course").glob("*.ipynb"))
    assert {path.name for path in copied} == {path.name for path in ROOT.glob("notebooks/*.ipynb")}
    run(scripts / "jupyter", "execute", copied[0])
