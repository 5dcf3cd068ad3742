"""What kind of statement a line of a function is, as Python's own parser reads it."""

import ast
from functools import lru_cache
from typing import NamedTuple

from .functions import Site, listing

SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Delete)


class Statement(NamedTuple):
    node: ast.stmt
    parent: ast.AST
    elders: list[ast.stmt]  # the statements before it in its block

    def leads_into_body(self, next_line: int | None) -> bool | None:
        """Did this `if`, `for` or `while` go into its body? None if the lines cannot tell."""
        if not isinstance(self.node, ast.If | ast.For | ast.While):
            return None
        first, last = self.node.body[0].lineno, self.node.body[-1].end_lineno or 0
        if first == self.node.lineno:
            return None
        if next_line is not None and self.node.lineno <= next_line < first:
            return None  # its heading takes several lines, and is not over
        return next_line is not None and first <= next_line <= last

    def run_up(self) -> range:
        """Its lines, and those of the simple statements that always run just before it."""
        first = self.node.lineno
        for elder in reversed(self.elders):
            if not isinstance(elder, SIMPLE):
                break
            first = elder.lineno
        return range(first, (self.node.end_lineno or first) + 1)


def statement_at(site: Site) -> Statement | None:
    return statements(tuple(listing(site.code))).get(site.line)


@lru_cache(maxsize=64)
def statements(source: tuple[tuple[int, str], ...]) -> dict[int, Statement]:
    """The outermost statement that starts on each line."""
    try:
        module = ast.parse("\n".join(text for _, text in source))
    except SyntaxError:  # a lambda's lines need not be whole statements
        return {}
    if source:
        ast.increment_lineno(module, source[0][0] - 1)
    found: dict[int, Statement] = {}
    for parent in ast.walk(module):
        for _, block in ast.iter_fields(parent):
            if isinstance(block, list) and block and isinstance(block[0], ast.stmt):
                for n, node in enumerate(block):
                    found.setdefault(node.lineno, Statement(node, parent, block[:n]))
    return found


def loop_names(loop: ast.AST) -> list[str]:
    """The variables that a `for` sets."""
    if not isinstance(loop, ast.For):
        return []
    return [node.id for node in ast.walk(loop.target) if isinstance(node, ast.Name)]
