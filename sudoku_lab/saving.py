"""A Jupyter server extension that keeps saved lessons readable.

A saved widget points at a kernel, and says "model not found" once that kernel is gone. Dropping
the pointer lets the still picture beside it show. Installing the package turns this on.
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"


def drop_widgets(notebook: dict[str, Any]) -> None:
    """Remove widget references from a notebook that uses this package, and from no other."""
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    if any("sudoku_lab" in "".join(cell["source"]) for cell in cells):
        notebook["metadata"].pop("widgets", None)
        for cell in cells:
            for output in list(cell["outputs"]):
                data = output.get("data", {})
                if data.pop(WIDGET, None) and "%|" in "".join(data.get("text/plain", "")):
                    cell["outputs"].remove(output)  # a progress bar, frozen at 0%


def _before_save(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        drop_widgets(model["content"])


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_save)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
