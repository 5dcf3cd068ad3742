"""A Jupyter server extension that keeps saved lessons readable.

A saved widget points at a kernel, and says "model not found" once that kernel is gone. Dropping
the pointer lets the still picture beside it show. Installing the package turns this on.
"""

from collections.abc import Iterator
from typing import Any

from ..views import OURS

WIDGET = "application/vnd.jupyter.widget-view+json"
STATE = "application/vnd.jupyter.widget-state+json"
MODEL_PREFIX = "IPY_MODEL_"


def drop_widgets(notebook: dict[str, Any]) -> None:
    """Remove this package's widgets, but for any that somebody else's widget holds or links to."""
    shown = set()
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get(OURS):
                output.get("data", {}).pop(WIDGET, None)
            elif view := output.get("data", {}).get(WIDGET):
                shown.add(view.get("model_id"))

    models = notebook["metadata"].get("widgets", {}).get(STATE, {}).get("state", {})
    ours = {name for name, model in models.items() if model.get("state", {}).get(f"_{OURS}")}
    if not ours:
        return
    theirs = shown | (models.keys() - with_parts(ours, models))
    for name in models.keys() - with_parts(theirs, models):
        del models[name]
    if not models and len(notebook["metadata"]["widgets"]) == 1:
        del notebook["metadata"]["widgets"]


def with_parts(names: set[str], models: dict[str, Any]) -> set[str]:
    """These models, and all that they refer to, however indirectly."""
    found, waiting = set(names), list(names)
    while waiting:
        new = set(references(models.get(waiting.pop()))) - found
        found |= new
        waiting += new
    return found


def references(value: Any) -> Iterator[str]:
    if isinstance(value, str) and value.startswith(MODEL_PREFIX):
        yield value.removeprefix(MODEL_PREFIX)
    elif isinstance(value, dict):
        if "model_id" in value:  # a widget that is displayed in an Output
            yield str(value["model_id"])
        yield from references(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from references(item)


def _before_save(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        drop_widgets(model["content"])


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_save)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
