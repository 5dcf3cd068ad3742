"""A function's loops, and the turns that one call took through them."""

import ast
from collections.abc import Iterator, Sequence
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from .functions import listing
from .statements import statements

Loop = ast.For | ast.While


class Turn(NamedTuple):
    """One pass through the body of a loop."""

    loop: Loop
    events: list[int]  # the call's own
    end: int  # the call's next event, which finds the variables as the turn left them


def body_lines(loop: Loop) -> range:
    return range(loop.body[0].lineno, (loop.body[-1].end_lineno or 0) + 1)


@lru_cache(maxsize=64)
def loops_of(code: CodeType) -> list[Loop]:
    """Outer loops come before those inside them. A loop on one line shows no turns."""
    nodes = (statement.node for statement in statements(tuple(listing(code))).values())
    return [node for node in nodes if isinstance(node, Loop) and node.body[0].lineno > node.lineno]


def loops_around(code: CodeType, line: int) -> list[Loop]:
    """Those with this line in their body, the outermost first."""
    return [loop for loop in loops_of(code) if line in body_lines(loop)]


def turns_of(
    loop: Loop, events: list[int], lines: Sequence[int], last: int | None
) -> Iterator[Turn]:
    """The finished turns among one call's events. `last` is the event that ended the call."""
    body, inside = body_lines(loop), []
    for event in events:
        if lines[event] in body and event != last:
            inside.append(event)
        elif inside:
            yield Turn(loop, inside, event)
            inside = []
