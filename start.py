"""`python start.py` opens the course. `python start.py test` runs every check."""

import os
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Sudoku Lab needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: object) -> None:
    process = subprocess.Popen([str(part) for part in command], cwd=ROOT)
    while process.returncode is None:
        try:
            process.wait()
        except KeyboardInterrupt:  # the child has it too, and JupyterLab asks before it quits
            continue
    if process.returncode:
        sys.exit(process.returncode)


def install(testing: bool) -> None:
    """A stamp is written last, so an install that was cut short starts afresh."""
    stamp = VENV / "installed.txt"
    base = f"{ROOT}\n" + (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    have = stamp.read_text(encoding="utf-8") if stamp.exists() and PYTHON.exists() else ""
    if have in (base + "[test]", base + "[test]" * testing):
        return
    print("Installing into .venv. This takes a few minutes the first time.", flush=True)
    if have.startswith(f"{ROOT}\n"):
        stamp.unlink()
    else:
        run(sys.executable, "-m", "venv", "--clear", VENV)
    run(PYTHON, "-m", "pip", "install", "--quiet", "-e", "." + "[test]" * testing)
    stamp.write_text(base + "[test]" * testing, encoding="utf-8")


def main(arguments: "list[str]") -> None:
    testing = arguments[:1] == ["test"]
    if arguments and not testing and not arguments[0].startswith("-"):
        sys.exit(__doc__)
    install(testing)
    if testing:
        run(PYTHON, "-m", "ruff", "check", ".")
        run(PYTHON, "-m", "ruff", "format", "--check", ".")
        run(PYTHON, "-m", "mypy")
        run(PYTHON, "-m", "pytest", *arguments[1:])
    else:
        run(PYTHON, "-m", "sudoku_lab.launch", ROOT / "my_lessons", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
