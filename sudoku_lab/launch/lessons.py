"""A learner's copy of the lessons: make it, and tell when the course has moved on.

Each copied notebook carries a stamp in its metadata: the name and the version that it had when it
was copied. Running or editing the notebook leaves the stamp alone.
"""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..files import is_taken, write_new

FIRST = "00_start_here.ipynb"
STAMP = "sudoku_lab_copy"
# Version 0.1.0 made its copies with no stamp. These are its lessons, so this table never changes.
UNSTAMPED = {
    "00_start_here.ipynb": "4fb4ca3c1830",
    "01_the_rules.ipynb": "26e92fa89bdd",
    "02_naive_backtracking.ipynb": "55cab28a61d7",
    "03_sets.ipynb": "2548fbec3cef",
    "04_mrv.ipynb": "0f321a407139",
    "05_forward_checking.ipynb": "0a18c4bc5b23",
    "06_pitfalls.ipynb": "7ed2ed6583a4",
    "07_one_all_how_many.ipynb": "66b593800541",
    "08_propagation.ipynb": "5d9a68e03931",
    "09_algorithm_x.ipynb": "d2a1093b2d1e",
    "10_bitboards.ipynb": "ee3ae27303f6",
    "11_measuring_search.ipynb": "7f0dc280364b",
    "12_beyond_sudoku.ipynb": "0d414bf8648e",
}


def course_files() -> dict[Path, Path]:
    """Each file of the course: its place in a learner's folder, and where the original is."""
    package = Path(__file__).parents[1]
    source = package / "notebooks"  # in an install
    if not source.is_dir():
        source = package.parent / "notebooks"  # in a checkout
    names = [path.relative_to(source) for path in sorted(source.rglob("*")) if path.is_file()]
    visible = [name for name in names if not any(part.startswith(".") for part in name.parts)]
    return {name: source / name for name in visible}


def version_of(notebook: dict[str, Any]) -> str:
    """A fingerprint of the prose and the code. Outputs do not count."""
    sources = ["".join(cell["source"]) for cell in notebook["cells"]]
    return sha256(json.dumps(sources).encode()).hexdigest()[:12]


def stamped(lesson: Path) -> bytes:
    notebook = json.loads(lesson.read_bytes())
    notebook["metadata"][STAMP] = {"name": lesson.name, "version": version_of(notebook)}
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def copy_missing(folder: Path) -> None:
    """Copy whatever is missing from the folder. A file that is there already is never touched."""
    copied = 0
    for name, original in course_files().items():
        target = folder / name
        if not is_taken(target):
            is_lesson = name.suffix == ".ipynb"
            write_new(target, stamped(original) if is_lesson else original.read_bytes())
            copied += 1
    print(f"Your lessons are in {folder}. New files copied: {copied}.", flush=True)


def current_versions() -> dict[str, str]:
    lessons = [path for path in course_files().values() if path.suffix == ".ipynb"]
    return {path.name: version_of(json.loads(path.read_bytes())) for path in lessons}


def is_outdated(path: Path, current: dict[str, str]) -> bool:
    """Was it copied from a lesson that has since been changed, renumbered or dropped?"""
    try:
        notebook = json.loads(path.read_bytes())
        if version_of(notebook) == current.get(path.name):
            return False
        unstamped = {"name": path.name, "version": UNSTAMPED.get(path.name)}
        stamp = notebook["metadata"].get(STAMP, unstamped)
        if stamp["version"] is None:
            return False  # the learner's own notebook
        if path.name in current:
            return bool(stamp["version"] != current[path.name])
        return bool(stamp["name"] == path.name)  # if not, the learner has put it aside
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False  # a damaged file must not keep the course from opening


def outdated(folder: Path) -> list[Path]:
    current = current_versions()
    return [path for path in sorted(folder.glob("*.ipynb")) if is_outdated(path, current)]


def notice(folder: Path) -> str:
    """Two lines on the lessons that have a newer version, or nothing if there are none."""
    names = ", ".join(path.name for path in outdated(folder))
    return names and (
        f"These lessons of yours have a newer version: {names}.\n"
        "To get it, run the same command with --update. Yours are kept, as old_NAME.\n"
    )


def set_aside(folder: Path) -> None:
    """Rename the outdated lessons, and the figures and puzzle files that differ from ours.

    They stay where they are, so that the paths inside an old lesson still lead somewhere.
    """
    paths = outdated(folder)
    for name, original in course_files().items():
        kept = folder / name
        if name.suffix == ".ipynb" or not kept.is_file():
            continue
        if kept.read_bytes() != original.read_bytes():
            paths.append(kept)
    new_paths = [path.rename(unused_old_name(path)) for path in paths]
    if new_paths:
        print(f"Renamed yours to {', '.join(path.name for path in new_paths)}.")


def unused_old_name(path: Path) -> Path:
    candidate, number = path.with_name(f"old_{path.name}"), 1
    while is_taken(candidate):
        number += 1
        candidate = path.with_name(f"old{number}_{path.name}")
    return candidate
