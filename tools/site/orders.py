"""Passages that tell the reader to run or change code, which a page to read cannot do."""

import re
from collections.abc import Iterator

TAG = "run-it"  # on a Markdown cell whose wording ORDERS does not know
ORDERS = re.compile(
    r"""
    Shift\+Enter | Break\ it | \b[Aa]dd\ a\ cell | \b[Ii]n\ a\ new\ cell | \bTry\ `\S+\(
    | (\bRun|(,|\band|\bthen)\ run)\ (it|this|that|the|each|`)
    | \b(Change|Replace|Delete|Edit|Uncomment)\ (it|this|that|the|each|only|any|`)
    | \bmake\ (each\ of\ )?(this|that|these)\ change | \b(Add|Move|Swap)\ the\ .{0,20}(line|`)
    | ,\ (change|replace|delete)\ ` | \bTry\ (other|that,)
    """,
    re.VERBOSE,
)


def lines_of(markdown: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is prose. A paragraph or an item of a list is one line."""
    in_code = False
    for line in markdown.split("\n"):
        in_code ^= line.lstrip().startswith("```")
        yield line, not in_code and not line.startswith(("#", "|"))


def with_links(markdown: str, link: str) -> str:
    """Put the link at the end of each paragraph that gives an order."""
    return "\n".join(
        f"{line} {link}" if is_prose and ORDERS.search(line) else line
        for line, is_prose in lines_of(markdown)
    )
