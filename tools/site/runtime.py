"""The Python that runs in the browser: Pyodide, and a lock file of the wheels that it loads."""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_LOCK, PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from .patching import patch

Lock = dict[str, Any]  # as in pyodide-lock.json: "info", and "packages" by name

RUNTIME_FILES = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"
KERNEL_NEEDS = "comm", "ipython", "jedi", "micropip"
WIDGETS = "anywidget", "ipywidgets"  # the site takes their JavaScript from this environment
NOT_FROM_PYPI = {
    "jupyterlab-widgets",  # only JavaScript
    "widgetsnbextension",  # only JavaScript
    "matplotlib",  # PyPI has no build of it for the browser
}


def write_runtime(folder: Path, wheel: Path, plots: bool) -> list[str]:
    """Put Pyodide in the folder, with our wheel and all that it needs. Give the packages' names."""
    folder.mkdir(parents=True)
    stock = fetch_pyodide(folder)
    packages = fetch_plotting(folder, stock) if plots else {}
    packages[name_of(wheel)] = add_wheel(folder, wheel, stock)
    wanted = [*map(Requirement, KERNEL_NEEDS), *requirements(wheel, stock)]
    # pip would read environment markers for this machine, so we follow the requirements here.
    while missing := [need for need in wanted if canonicalize_name(need.name) not in packages]:
        with tempfile.TemporaryDirectory() as downloads:
            for path in fetch_wheels(Path(downloads), missing, stock):
                packages[name_of(path)] = add_wheel(folder, path, stock)
                wanted += requirements(path, stock)
    lock = {"info": stock["info"], "packages": packages}
    (folder / PYODIDE_LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return sorted(packages)


def suit_any_host(folder: Path) -> None:
    """A browser refuses a module or WebAssembly whose type the host does not know by its ending."""
    for path in list(folder.glob("*.mjs")):
        path.rename(path.with_suffix(".js"))
    patch(folder / "pyodide.js", r"pyodide\.asm\.mjs", "pyodide.asm.js")
    typed = 'new Response((await reply).body, {headers: {"Content-Type": "application/wasm"}})'
    instantiate = f"(async (reply, imports) => WebAssembly.instantiateStreaming({typed}, imports))"
    patch(folder / "pyodide.js", r"WebAssembly\.instantiateStreaming", instantiate)


def run(purpose: str, *command: object, cwd: Path) -> None:
    """Run a tool quietly, and show what it said only if it fails."""
    words = [str(part) for part in command]
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise SystemExit(f"{done.stdout}{done.stderr}\nCould not {purpose}.")


def fetch_pyodide(folder: Path) -> Lock:
    """npm has the runtime. Its lock file lists the whole distribution, but holds none of it."""
    npm = shutil.which("npm")
    if npm is None:
        raise SystemExit("Building the site needs npm, which comes with Node.js: nodejs.org")
    with tempfile.TemporaryDirectory() as temp:
        run("fetch Pyodide from npm", npm, "pack", f"pyodide@{PYODIDE_VERSION}", cwd=Path(temp))
        with tarfile.open(next(Path(temp).glob("*.tgz"))) as archive:
            for name in *RUNTIME_FILES, PYODIDE_LOCK:
                member = archive.extractfile(f"package/{name}")
                assert member is not None
                (folder / name).write_bytes(member.read())
    stock: Lock = json.loads((folder / PYODIDE_LOCK).read_bytes())
    return stock


def fetch_plotting(folder: Path, stock: Lock, address: str = PYODIDE_CDN_URL) -> dict[str, Any]:
    """Copy matplotlib and all that it needs from Pyodide's distribution. Give their entries."""
    packages, waiting = {}, ["matplotlib"]
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in packages:
            entry = packages[str(name)] = stock["packages"][name]
            content = download(f"{address}/{entry['file_name']}", entry["sha256"])
            (folder / entry["file_name"]).write_bytes(content)
            waiting += entry["depends"]
    return packages


def download(url: str, digest: str) -> bytes:
    try:
        with urlopen(url, timeout=60) as response:
            content: bytes = response.read()
    except OSError as error:
        raise SystemExit(
            f"The plots need {url}, which could not be fetched: {error}\n"
            "Try again, or build the site with --no-plots."
        ) from None
    if sha256(content).hexdigest() != digest:
        raise SystemExit(f"{url} is not the file that Pyodide's lock file describes.")
    return content


def requirements(wheel: Path, stock: Lock) -> list[Requirement]:
    """What a wheel needs from PyPI when it runs in a browser."""
    browser = {
        "sys_platform": "emscripten",
        "platform_system": "Emscripten",
        "platform_machine": stock["info"]["arch"],
        "os_name": "posix",
        "python_version": stock["info"]["python"].rpartition(".")[0],
        "python_full_version": stock["info"]["python"],
        "extra": "",
    }
    (distribution,) = metadata.distributions(path=[str(wheel)])
    needs = map(Requirement, distribution.requires or [])
    applying = [need for need in needs if need.marker is None or need.marker.evaluate(browser)]
    return [need for need in applying if canonicalize_name(need.name) not in NOT_FROM_PYPI]


def fetch_wheels(folder: Path, needs: list[Requirement], stock: Lock) -> list[Path]:
    info = stock["info"]
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    command += ["--platform", f"pyemscripten_{info['abi_version']}_{info['arch']}"]
    command += ["--python-version", info["python"], *(pinned(need, stock) for need in needs)]
    run("fetch the browser's wheels from PyPI", *command, cwd=folder)
    return sorted(folder.glob("*.whl"))


def pinned(need: Requirement, stock: Lock) -> str:
    """Take the version that Pyodide was tested with, unless Pyodide had to compile it."""
    name = canonicalize_name(need.name)
    if name in WIDGETS:
        return f"{name}=={metadata.version(name)}"
    entry = stock["packages"].get(name)
    if entry and entry["file_name"].endswith("-none-any.whl"):
        return f"{name}=={entry['version']}"
    return f"{name}{need.specifier}"


def add_wheel(folder: Path, wheel: Path, stock: Lock) -> dict[str, Any]:
    """Copy a wheel in, and give its entry for the lock file.

    Its address changes with its content, so a browser's cache cannot serve an earlier build.
    """
    digest = sha256(wheel.read_bytes()).hexdigest()
    address = f"{digest[:12]}/{wheel.name}"
    (folder / address).parent.mkdir()
    shutil.copyfile(wheel, folder / address)
    return {
        "name": name_of(wheel),
        "version": str(parse_wheel_filename(wheel.name)[1]),
        "file_name": address,
        "sha256": digest,
        "depends": [canonicalize_name(need.name) for need in requirements(wheel, stock)],
        "imports": [],  # every package is loaded when the kernel starts
        "install_dir": "site",
        "package_type": "package",
    }


def name_of(wheel: Path) -> str:
    return parse_wheel_filename(wheel.name)[0]
