"""Small changes to the files that other tools write."""

import re
from pathlib import Path


def patch(path: Path, pattern: str, replacement: str) -> None:
    """If a newer tool no longer writes what we change, the build stops."""
    text, count = re.subn(pattern, lambda _: replacement, path.read_text(encoding="utf-8"))
    if not count:
        raise SystemExit(f"Could not build the site: {path.name} no longer holds {pattern}")
    path.write_text(text, encoding="utf-8")
