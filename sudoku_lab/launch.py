"""The sudoku-lab command: copy the lessons to a folder, and open JupyterLab there."""

import argparse
import shutil
import sys
from pathlib import Path


def lessons_folder() -> Path:
    """A wheel carries the lessons inside the package. A checkout has them beside it."""
    package = Path(__file__).parent
    return (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )


def copy_lessons(folder: Path) -> None:
    """Copy whatever is missing from the folder. A file that is there already is never touched."""
    source, copied = lessons_folder(), 0
    for path in sorted(source.rglob("*")):
        name = path.relative_to(source)
        if path.is_dir() or any(part.startswith(".") for part in name.parts):
            continue
        target = folder / name
        if target.exists() or target.is_symlink():
            print(f"Kept your {name}")
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            partial = target.with_name(f".{target.name}.partial")
            shutil.copyfile(path, partial)  # so that an interrupted copy is not "kept" next time
            partial.rename(target)
            copied += 1
    print(f"Copied {copied} files to {folder}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="sudoku-lab",
        description=__doc__,
        epilog="Other options go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", type=Path, help="where your own copy of the lessons lives")
    parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    args, jupyter_options = parser.parse_known_args()
    folder = args.folder.expanduser().resolve()
    try:
        copy_lessons(folder)
    except OSError as error:
        sys.exit(f"Could not copy the lessons to {folder}: {error}")
    if not args.copy_only:
        from jupyterlab.labapp import LabApp

        first = "--LabApp.default_url=/lab/tree/00_start_here.ipynb"
        options = [f"--ServerApp.root_dir={folder}", first, *jupyter_options]
        LabApp.launch_instance(options)  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    main()
