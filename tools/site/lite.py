"""Lessons to run: JupyterLite, with the package and the lessons inside it."""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import nbformat
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION

from sudoku_lab.launch.lessons import FIRST, stamped

from .patching import patch
from .runtime import run, suit_any_host, write_runtime

ROOT = Path(__file__).parents[2]
HERE = Path(__file__).parent
KERNEL_EXTENSIONS = "depth_limit", "output_limit"
SITE_PACKAGES = f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages"
STARTUP = "sudoku_lab/startup.py"
INSTALLED_EXTENSIONS = Path(sys.prefix, "share/jupyter/labextensions")
EXTENSIONS = (
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
)
# The kernel writes this into a lesson as it starts. If that were a change, it would be saved, and
# a lesson that was only read would hide the newer one on a site that is published again.
KERNEL = {
    "kernelspec": {"name": "python", "display_name": "Python (Pyodide)", "language": "python"},
    "language_info": {
        "codemirror_mode": {"name": "python", "version": 3},
        "file_extension": ".py",
        "mimetype": "text/x-python",
        "name": "python",
        "nbconvert_exporter": "python",
        "pygments_lexer": "ipython3",
        "version": "3.8",
    },
}
TO_THE_PAGES = {
    "name": "pages",
    "command": "help:open",
    "args": {"text": "Course home", "url": "../../index.html", "newBrowserTab": True},
    "rank": 1,  # first, since a phone's toolbar has room for only a few
}
SETTINGS = {
    "@jupyterlab/notebook-extension:panel": {"toolbar": [TO_THE_PAGES]},
    # In seconds. JupyterLab's two minutes would lose edits to a reload.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    # Each open lesson has a Python of its own, and a tablet has little memory.
    "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},
}


def build(folder: Path, plots: bool = True) -> None:
    """Write the edition into the folder. Only `plots` needs more than npm and PyPI."""
    with tempfile.TemporaryDirectory() as temp:
        source, output = Path(temp, "source"), Path(temp, "output")
        wheel = browser_wheel(Path(temp), plots)
        packages = write_runtime(source / "static/pyodide", wheel, plots)
        copy_lessons(source / "files")
        write_json(source / "jupyter-lite.json", app_config(packages))
        write_json(source / "overrides.json", SETTINGS)
        write_workspace(source / "workspaces", "default", FIRST)
        for lesson in (source / "files").glob("*.ipynb"):
            write_workspace(source / "workspaces", lesson.stem, lesson.name)
        write_json(source / "jupyter_lite_config.json", build_config(output))
        run("build JupyterLite", sys.executable, "-m", "jupyterlite_core", "build", cwd=source)
        script = (HERE / "run.js").read_text(encoding="utf-8")
        patch(
            output / "lab/index.html", "</body>", f'<script type="module">{script}</script></body>'
        )
        suit_any_host(output / "static/pyodide")
        patch(output / "jupyter-lite.json", r"pyodide\.mjs", "pyodide.js")
        shutil.copytree(output, folder, dirs_exist_ok=True)


def browser_wheel(temp: Path, plots: bool) -> Path:
    """Our wheel with what only a browser needs, and without its copy of the lessons."""
    pip = sys.executable, "-m", "pip"
    run("build the package", *pip, "wheel", "--no-deps", "--wheel-dir=whole", ROOT, cwd=temp)
    (whole,) = (temp / "whole").glob("*.whl")
    with ZipFile(whole) as original, ZipFile(temp / whole.name, "w") as copy:
        for name in KERNEL_EXTENSIONS:
            copy.write(HERE / f"{name}.py", f"sudoku_lab/{name}.py")
        load = 'get_ipython().run_line_magic("load_ext", "sudoku_lab.{}")\n'
        copy.writestr(STARTUP, "".join(map(load.format, KERNEL_EXTENSIONS)))
        stand_ins = [] if plots else ["sudoku_lab/views/plots/__init__.py", "matplotlib/pyplot.py"]
        for name in stand_ins:
            copy.write(HERE / "no_plots.py", name)
        for member in original.infolist():
            if not member.filename.startswith(("sudoku_lab/notebooks/", *stand_ins)):
                copy.writestr(member, original.read(member))
    return temp / whole.name


def copy_lessons(folder: Path) -> None:
    """They are stamped as any learner's copy is, so a downloaded one can be told to be outdated."""
    shutil.copytree(ROOT / "notebooks", folder, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    # A browser may still hold a released lesson that shows one of these.
    shutil.copytree(ROOT / "tools/site/released_figures", folder / "figures", dirs_exist_ok=True)
    for path in folder.glob("*.ipynb"):
        notebook = nbformat.reads(stamped(path), as_version=4)  # joins lines, as a server would
        notebook.metadata.update(KERNEL)
        write_json(path, notebook)
    for path in folder.rglob("*.svg"):  # JupyterLite cannot show one that has a letter such as →
        path.write_bytes(path.read_text(encoding="utf-8").encode("ascii", "xmlcharrefreplace"))


def app_config(packages: list[str]) -> dict[str, Any]:
    options = {"packages": packages, "env": {"PYTHONSTARTUP": f"{SITE_PACKAGES}/{STARTUP}"}}
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": options}
    return {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {
            "appName": "Sudoku Lab",
            "exposeAppInBrowser": True,  # for run.js, and the tests
            "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        },
    }


def write_workspace(folder: Path, name: str, lesson: str) -> None:
    """What is open on a first visit. After that, the browser remembers."""
    tab = f"notebook:{lesson}"
    dock = {"type": "tab-area", "currentIndex": 0, "widgets": [tab]}
    layout = {
        "main": {"dock": dock, "current": tab},
        "left": {"collapsed": True, "visible": True},  # the list of files would fill a phone
    }
    data = {"layout-restorer:data": layout, tab: {"data": {"path": lesson, "factory": "Notebook"}}}
    write_json(folder / f"{name}.jupyterlab-workspace", {"data": data, "metadata": {"id": name}})


def build_config(output: Path) -> dict[str, Any]:
    return {
        "LiteBuildConfig": {
            "output_dir": str(output),
            "apps": ["lab"],
            "no_sourcemaps": True,
            "no_unused_shared_packages": True,
            "ignore_sys_prefix": True,  # this environment may have other extensions too
            "federated_extensions": [str(INSTALLED_EXTENSIONS / name) for name in EXTENSIONS],
        }
    }


def write_json(path: Path, content: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content), encoding="utf-8")
