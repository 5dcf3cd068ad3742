import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import start
from sudoku_lab.launch import copy_lessons
from tools.refresh import LESSONS

ROOT = Path(__file__).parents[1]


def test_copying_never_overwrites_and_says_what_it_kept(tmp_path, capsys):
    mine = tmp_path / LESSONS[2].name
    mine.write_text("my work")
    copy_lessons(tmp_path)
    assert mine.read_text() == "my work"
    assert capsys.readouterr().out.count("Kept") == 1
    assert (tmp_path / LESSONS[3].name).read_bytes() == LESSONS[3].read_bytes()
    assert (tmp_path / "figures/maze.svg").exists()


def test_environment_yml_names_every_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    listed = (ROOT / "environment.yml").read_text().replace("-base", "").split()
    assert {re.match(r"[\w-]+", need)[0] for need in project["dependencies"]} <= set(listed)


def test_start_installs_only_when_it_has_to(tmp_path, monkeypatch):
    calls, failing = [], []

    def run(*command):
        calls.append(command[2])
        start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        start.PYTHON.touch()
        if failing and command[2] == "pip":
            raise SystemExit(1)

    def install(testing):
        calls.clear()
        start.install(testing)
        return calls

    for name, value in ("ROOT", ""), ("VENV", ".venv"), ("PYTHON", ".venv/bin/python"):
        monkeypatch.setattr(start, name, tmp_path / value)
    monkeypatch.setattr(start, "run", run)
    (tmp_path / "pyproject.toml").write_text("one")
    assert install(False) == ["venv", "pip"]
    assert install(False) == []
    assert install(True) == ["pip"]
    assert install(True) == install(False) == []
    (tmp_path / "pyproject.toml").write_text("two")
    failing.append(True)
    with pytest.raises(SystemExit):
        install(False)
    failing.clear()
    assert install(False) == ["venv", "pip"]


@pytest.mark.skipif(not os.environ.get("CI"), reason="installs every dependency again; set CI=true")
def test_the_wheel_runs_a_lesson_away_from_the_checkout(tmp_path):
    def run(*command):
        subprocess.run([str(part) for part in command], check=True, cwd=tmp_path)

    scripts = tmp_path / "an env" / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "build", "--outdir", "dist", ROOT)
    run(sys.executable, "-m", "venv", scripts.parent)
    run(scripts / "python", "-m", "pip", "install", "--quiet", *tmp_path.glob("dist/*.whl"))
    run(scripts / "sudoku-lab", "my course", "--copy-only")
    copied = sorted((tmp_path / "my course").glob("*.ipynb"))
    assert [path.name for path in copied] == [path.name for path in LESSONS]
    run(scripts / "jupyter", "execute", copied[6])
    assert (scripts.parent / "etc/jupyter/jupyter_server_config.d/sudoku_lab.json").exists()
