"""Write files whole, or not at all."""

from pathlib import Path
from uuid import uuid4


def is_taken(path: Path) -> bool:
    """A link that leads nowhere takes up its name too."""
    return path.exists() or path.is_symlink()


def write_new(path: Path, content: bytes, remedy: str = "delete it first") -> None:
    """A failure leaves nothing at `path`, so trying again works. Nothing is ever overwritten."""
    path = path.expanduser()
    if is_taken(path):
        raise ValueError(f"{path} exists already. Choose another name, or {remedy}")
    write_over(path, content)


def write_over(path: Path, content: bytes) -> None:
    """A failure leaves whatever was at `path` as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid4().hex}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_all_new(contents: dict[Path, bytes]) -> None:
    """Write files that belong together. If one fails, those written before it are removed."""
    written = []
    try:
        for path, content in contents.items():
            write_new(path, content)
            written.append(path.expanduser())
    except BaseException:  # Ctrl-C too
        for path in written:
            path.unlink()
        raise
