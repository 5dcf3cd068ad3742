"""The pages to read. Sphinx makes them from the lessons and the manual."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import sudoku_lab as lab
from sudoku_lab.drawing.svg import DARK, STYLE
from sudoku_lab.views.player.page import assets

from ..refresh import LESSONS, NOTEBOOKS, read
from .lessons import address_to_run, embedded, write_page
from .patching import patch
from .steppers import FRAMES, frames_of

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def build(folder: Path) -> None:
    with TemporaryDirectory() as temp:
        source = Path(temp) / "source"  # laid out as the clone is, so that every link still holds
        shutil.copytree(ROOT / "docs", source / "docs")
        skipped = shutil.ignore_patterns("*.ipynb", ".*")
        shutil.copytree(ROOT / "notebooks", source / "notebooks", ignore=skipped)
        for name in "README.md", "CHANGELOG.md":
            shutil.copy(ROOT / name, source)
        (source / "index.md").write_text(home_page(folder / "frames/home"), encoding="utf-8")
        for lesson in NOTEBOOKS:
            print(lesson.name, flush=True)
            write_page(lesson, source / "notebooks", folder / "frames")
        write_player(folder / "_static")
        command = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning"]
        command += [f"--conf-dir={HERE}", f"--doctree-dir={Path(temp) / 'doctrees'}"]
        subprocess.run([*command, str(source), str(folder)], check=True)
    # A result's excerpt is cut from its page, and not from the index, which conf.py keeps clean.
    left_out = '[".headerlink", ".cell_output", "[data-frames]", ".run-it", ".run-here",'
    patch(folder / "_static/searchtools.js", r'\[".headerlink",', left_out)


def home_page(frames_folder: Path) -> str:
    search = lab.record(lab.PUZZLES["tiny"], "naive")
    frames = frames_of(lab.step_through(search, step=3, panels=["board", "tree"]))[FRAMES]
    stepper = embedded(frames, frames_folder, root="")
    return (
        (HERE / "home.md")
        .read_text(encoding="utf-8")
        .format(
            stepper=stepper.replace("\n", "&#10;"),  # an empty line would end the HTML
            first=LESSONS[0].stem,
            to_run=address_to_run(LESSONS[0]),
            routes=routes(),
            navigation=navigation(),
        )
    )


def routes() -> str:
    """Lesson 0's table of routes, in which each lesson's number becomes a link."""
    prose = "\n\n".join(cell.source for cell in read(LESSONS[0]).cells)
    (table,) = re.findall(r"(?m)^\| Route \|.*(?:\n\|.*)+", prose)
    rows = [
        line.split("|") for line in re.sub(r"\]\((?=\w+\.ipynb)", "](notebooks/", table).split("\n")
    ]
    column = rows[0].index(" Lessons ")
    for row in rows[2:]:
        row[column] = re.sub(r"\[.*?\)|(\d+)", linked_number, row[column])
    return "\n".join(map("|".join, rows))


def linked_number(found: re.Match[str]) -> str:
    if not found[1]:
        return found[0]  # it is a link already
    (lesson,) = (path for path in LESSONS if path.name.startswith(f"{int(found[1]):02}_"))
    return f"[{found[1]}](notebooks/{lesson.name})"


def navigation() -> str:
    """It follows the README's two tables. Any notebook that they leave out is for reference."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    parts: dict[str, list[str]] = {}
    part = ""
    for name, lesson in re.findall(r"(?m)^\|(.*?)\| \[.*?\]\((notebooks/.*?)\)", readme):
        part = name.strip() or part  # only a part's first row names it
        parts.setdefault(part, []).append(lesson)
    listed = [page for pages in parts.values() for page in pages]
    for path in NOTEBOOKS:
        if f"notebooks/{path.name}" not in listed:
            parts.setdefault("Reference", []).append(f"notebooks/{path.name}")
    parts["Manual"] = ["Overview <README.md>", *re.findall(r"(?m)^\| \[.*?\]\((.*?\.md)\)", readme)]
    return "\n\n".join(toctree(caption, pages) for caption, pages in parts.items())


def toctree(caption: str, pages: list[str]) -> str:
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", "", *pages, "```"])


def write_player(static: Path) -> None:
    """The saved page's player, with its dark colours on the theme's switch."""
    static.mkdir()
    chosen = STYLE.replace(DARK, "[data-theme=dark]")
    automatic = STYLE.replace(DARK, "[data-theme=auto]")
    css = f"{chosen}@media (prefers-color-scheme:dark){{{automatic}}}\n"
    (static / "player.css").write_text(css + assets("panels.css", "controls.css"), encoding="utf-8")
    script = assets("player.js", "blocks.js", "embedded.js")
    (static / "player.js").write_text(script, encoding="utf-8")
