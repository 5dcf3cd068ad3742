"""Where a function's `for` loops are, and which names each line uses."""

import dis
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from ..tracing.functions import is_function


class Loop(NamedTuple):
    header: int  # the line with `for`
    last: int
    names: frozenset[str]  # that are used inside it

    def holds(self, line: int) -> bool:
        return self.header <= line <= self.last


def uses(code: CodeType) -> Iterator[tuple[int, str]]:
    """Each name that the code reads, with its line."""
    for each in dis.get_instructions(code):
        line = each.positions.lineno if each.positions else None
        if line and "LOAD" in each.opname and each.opname != "LOAD_CONST":
            for name in each.argval if isinstance(each.argval, tuple) else [each.argval]:
                yield line, str(name)
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and not is_function(inner):
            yield from uses(inner)


def names_on(code: CodeType, line: int) -> set[str]:
    return {name for number, name in uses(code) if number == line}


def loops(code: CodeType) -> list[Loop]:
    return _loops(code, code.co_filename, code.co_firstlineno)


@lru_cache(maxsize=64)
def _loops(code: CodeType, *_where: object) -> list[Loop]:
    """Outer loops come before those inside them. One-line loops and comprehensions are left out."""
    found, instructions = [], list(dis.get_instructions(code))
    for start in instructions:
        if start.opname == "FOR_ITER" and start.positions and start.positions.lineno:
            inside = [each for each in instructions if start.offset < each.offset < start.argval]
            if any(each.opname in ("LIST_APPEND", "SET_ADD", "MAP_ADD") for each in inside[-3:]):
                continue
            header = start.positions.lineno
            last = max(each.positions.lineno or 0 for each in inside if each.positions)
            names = frozenset(name for line, name in uses(code) if header < line <= last)
            if last > header:
                found.append(Loop(header, last, names))
    return found
