"""On a page to read, a passage that says to run or change code has a link to where that works."""

import re

import pytest

from tools.refresh import LESSONS, read
from tools.site.orders import TAG, lines_of, with_links

# Wider than the builder's wordings: any verb of running or editing that speaks of the notebook.
SUSPECT = re.compile(
    r"(^|[.:?*,-] )(now |then |and )?"
    r"((re-?)?run|execute|edit|change|modify|alter|delete|replace|(un)?comment)\b"
    r"[^.]*\b(cell (above|below)|(th(e|is|at)|new) code|again|(it|lines?) (above|below))\b",
    re.IGNORECASE,
)


def unlinked(markdown):
    lines = lines_of(with_links(markdown, "LINK"))
    prose = [line for line, is_prose in lines if is_prose and not line.endswith("LINK")]
    return [line for line in prose if SUSPECT.search(line)]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_no_order_is_left_without_a_link(path):
    for cell in read(path).cells:
        is_tagged = {TAG, "remove-cell"} & set(cell.metadata.get("tags", ()))
        if cell.cell_type == "markdown" and not is_tagged:
            assert not unlinked(cell.source), f"Reword this, or tag its cell {TAG}"


def test_an_order_in_unusual_words_is_caught():
    assert unlinked("It is slow. Now modify the cell above.")


@pytest.mark.parametrize(
    "order",
    [
        "Run the code below, and press **Play**.",
        "Make that change above, and run that cell again to see both solutions.",
        "**Break it:** change `i > start` to `i > 0`.",
        "- To see why, add a cell.",
        "It is folded. Run it.",
        "Try fewer, and try other seeds. Change the seed.",
    ],
)
def test_the_link_follows_the_paragraph_that_gives_the_order(order):
    assert (
        with_links(f"Before.\n\n{order}\n\nAfter.", "LINK") == f"Before.\n\n{order} LINK\n\nAfter."
    )


@pytest.mark.parametrize(
    "text",
    ["The singles run out.", "```python\n# Run it\n```", "## Break it", "| Change the copy | x |"],
)
def test_other_text_is_left_alone(text):
    assert with_links(text, "LINK") == text
