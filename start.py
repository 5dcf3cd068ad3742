"""Set up Sudoku Lab in .venv, and then:

python start.py [OPTIONS]         open the course, with options such as --port 9000
python start.py test [OPTIONS]    run the quick checks, with pytest's options
python start.py test --all        run every check, which needs Chromium and npm
python start.py site [OPTIONS]    build the course as a static web site, in site/
python start.py run MODULE ...    run a tool or a benchmark, such as tools.refresh
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Sudoku Lab needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

import tomllib

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PACKAGED = ("sudoku_lab", "notebooks", "jupyter-config")
# conftest.py puts the tests in groups, and the groups in order.
IN_PARALLEL = ("-n", "logical", "--maxprocesses=8", "--dist=loadgroup", "--no-loadscope-reorder")


def run(*command: object) -> None:
    process = subprocess.Popen([str(part) for part in command], cwd=ROOT)
    while process.returncode is None:
        try:
            process.wait()
        except KeyboardInterrupt:  # the child has it too, and JupyterLab asks before it quits
            continue
    if process.returncode:
        sys.exit(process.returncode)


def pip_install(*arguments: str) -> None:
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments)


def requirements(extras: "list[str]") -> "list[str]":
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = [*settings["build-system"]["requires"], *settings["project"]["dependencies"]]
    for extra in extras:
        wanted += settings["project"]["optional-dependencies"][extra]
    return wanted


def remove_grader_menus() -> None:
    """The checks need only nbgrader's command, and the lessons open in the same environment."""
    for extension in "@jupyter/nbgrader", "@jupyter-notebook/lab-extension":
        shutil.rmtree(VENV / "share/jupyter/labextensions" / extension, ignore_errors=True)
    for settings in "nbgrader.json", "notebook.json":
        (VENV / "etc/jupyter/jupyter_server_config.d" / settings).unlink(missing_ok=True)


def venv_is_alive() -> bool:
    """.venv borrows the Python that made it, which may since have been removed or upgraded."""
    ask = "import sys; print('version = %d.%d.' % sys.version_info[:2], end='')"
    try:
        version = subprocess.check_output([PYTHON, "-I", "-c", ask], stderr=subprocess.DEVNULL)
        return version in (VENV / "pyvenv.cfg").read_bytes()
    except (OSError, subprocess.CalledProcessError):
        return False


def install_requirements(extras: "list[str]") -> None:
    """The stamp is written last, so an install that was cut short starts afresh."""
    stamp, wanted = VENV / "installed.txt", requirements(extras)
    lines = []
    if stamp.exists() and venv_is_alive():
        lines = stamp.read_text(encoding="utf-8").splitlines()
    usable = lines[:1] == [str(ROOT)]  # a virtual environment does not survive being moved
    if usable and set(wanted) <= set(lines):
        return
    print("Installing into .venv. This takes a few minutes the first time.", flush=True)
    if usable:
        stamp.unlink()
    else:
        run(sys.executable, "-m", "venv", "--clear", VENV)
    pip_install(*wanted)
    if "test" in extras:
        remove_grader_menus()
    stamp.write_text("\n".join([str(ROOT), *wanted]), encoding="utf-8")


def fingerprint() -> str:
    """It changes when anything that goes into the package does."""
    digest = sha256((ROOT / "pyproject.toml").read_bytes())
    for folder in PACKAGED:
        for path in sorted((ROOT / folder).rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(os.fsencode(path))
                digest.update(path.read_bytes())
    return digest.hexdigest()


def install_package() -> None:
    """Install a copy of the clone's code whenever it has changed. This needs no network.

    An editable install would rest on a .pth file. Python 3.11 on Windows misreads one that holds
    a letter such as é, and newer Pythons skip one that iCloud has marked as hidden.
    """
    stamp, wanted = VENV / "package.txt", fingerprint()
    if stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    stamp.unlink(missing_ok=True)
    pip_install("--no-build-isolation", "--no-deps", "--force-reinstall", ".")
    stamp.write_text(wanted, encoding="utf-8")


def install(*extras: str) -> None:
    install_requirements(list(extras))
    install_package()


def check_types(platform: str) -> None:
    run(PYTHON, "-m", "mypy", f"--platform={platform}", f"--cache-dir=.mypy_cache/{platform}")


def run_checks(pytest_options: "list[str]") -> None:
    if "--all" in pytest_options:
        install("test", "site")
    else:
        install("test")
    run(PYTHON, "-m", "ruff", "check", ".")
    run(PYTHON, "-m", "ruff", "format", "--check", ".")
    with ThreadPoolExecutor() as pool:
        list(pool.map(check_types, {sys.platform, "win32"}))
    run(PYTHON, "-m", "pytest", *IN_PARALLEL, *pytest_options)


def run_module(module: str, arguments: "list[str]") -> None:
    if module == "tools.site":
        install("site")
    elif module.startswith("benchmarks."):
        install("test", "benchmark")
    else:
        install("test")
    os.environ["PYTHONPATH"] = str(ROOT)  # so that the kernels that it starts run the clone's code
    run(PYTHON, "-m", module, *arguments)


def main(arguments: "list[str]") -> None:
    command = arguments[0] if arguments else ""
    if command == "test":
        run_checks(arguments[1:])
    elif command == "site":
        run_module("tools.site", arguments[1:])
    elif command == "run" and len(arguments) > 1:
        run_module(arguments[1], arguments[2:])
    elif command in ("-h", "--help"):
        print(__doc__)
    elif not command or command.startswith("-"):
        install()
        run(PYTHON, "-m", "sudoku_lab.launch", ROOT / "my_lessons", *arguments)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
