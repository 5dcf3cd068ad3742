"""Sphinx's settings."""

from typing import Any

from docutils import nodes  # type: ignore[import-untyped]

NOT_SEARCHED = "<div data-frames=", '<p class="run-it">'

project = html_title = "Sudoku Lab"
extensions = ["myst_nb"]
nb_execution_mode = "off"  # lessons.py has run them
nb_code_prompt_show = "Show the code"
nb_code_prompt_hide = "Hide the code"
myst_heading_anchors = 3
highlight_language = "none"
smartquotes = False  # or --update would lose a hyphen

html_theme = "furo"
html_static_path = ["site.css"]
html_css_files = ["player.css", "site.css"]
html_js_files = [("player.js", {"type": "module"})]
html_copy_source = html_show_copyright = html_use_index = False


def hide_outputs_from_search(app: Any, doctree: Any) -> None:
    for node in doctree.findall(nodes.Element):
        is_ours = isinstance(node, nodes.raw) and node.astext().startswith(NOT_SEARCHED)
        if is_ours or "cell_output" in node["classes"]:
            node["classes"].append("no-search")


def setup(app: Any) -> None:
    app.connect("doctree-read", hide_outputs_from_search)
