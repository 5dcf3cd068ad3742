"""A function's source, as Python's own parser reads it: statements, loops and their turns."""

import ast
import linecache
import warnings
from collections.abc import Iterator, Sequence
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

Loop = ast.For | ast.While
SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Delete)
# Built-in functions that leave their arguments as they are.
ONLY_READ = {"len", "range", "abs", "min", "max", "sum", "all", "any", "zip", "enumerate", "sorted"}
ONLY_READ |= {"list", "tuple", "set", "str", "int", "reversed", "isinstance"}


def cell_of(code: CodeType) -> ast.Module:
    """The cell or the file that holds this code. It is empty if we cannot read it."""
    return parsed("".join(linecache.getlines(code.co_filename)))


@lru_cache(maxsize=64)
def parsed(source: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):  # it was warned of when it was compiled
            return ast.parse(source)
    except SyntaxError:
        return ast.parse("")


def lines_of(first: ast.stmt | ast.expr, last: ast.stmt | ast.expr) -> range:
    return range(first.lineno, (last.end_lineno or 0) + 1)


@lru_cache(maxsize=64)
def reading_lines(cell: ast.Module) -> set[int]:
    """The lines that cannot change a container or an object, except through lines that are seen."""
    nodes = [node for node in ast.walk(cell) if isinstance(node, ast.stmt | ast.expr)]
    seen = ONLY_READ | {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    found = {node.lineno for node in nodes}
    for node in nodes:
        match node:
            case ast.Call(ast.Name(name)) if name in seen:
                continue
            case ast.Subscript(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                continue
            case ast.Call() | ast.Subscript() | ast.Attribute() | ast.AugAssign() | ast.With():
                found.difference_update(lines_of(node, node))
    return found


@lru_cache(maxsize=64)
def testing_lines(cell: ast.Module) -> set[int]:
    """The lines that only test or return, and so give no variable a value."""
    nodes = [node for node in ast.walk(cell) if isinstance(node, ast.stmt | ast.NamedExpr)]
    others = {node.lineno for node in nodes if not isinstance(node, ast.If | ast.Return | ast.Expr)}
    return {node.lineno for node in nodes} - others


class Statement(NamedTuple):
    node: ast.stmt
    parent: ast.AST
    elders: list[ast.stmt]  # the statements before it in its block

    def leads_into_body(self, next_line: int | None) -> bool | None:
        """Did this `if`, `for` or `while` go into its body? None if the lines cannot tell."""
        if not isinstance(self.node, ast.If | Loop):
            return None
        heading = range(self.node.lineno, self.node.body[0].lineno)
        if not heading or next_line in heading:  # it is all on one line, or is not over yet
            return None
        return next_line in body_lines(self.node)

    def run_up(self) -> range:
        """Its lines, and those of the simple statements that always run just before it."""
        first = self.node
        for elder in reversed(self.elders):
            if not isinstance(elder, SIMPLE):
                break
            first = elder
        return lines_of(first, self.node)


def statement_at(code: CodeType, line: int) -> Statement | None:
    return None if code.co_name == "<lambda>" else statements(cell_of(code)).get(line)


@lru_cache(maxsize=64)
def statements(cell: ast.Module) -> dict[int, Statement]:
    """The outermost statement that starts on each line."""
    found: dict[int, Statement] = {}
    for parent in ast.walk(cell):
        for _, block in ast.iter_fields(parent):
            if isinstance(block, list) and block and isinstance(block[0], ast.stmt):
                for n, node in enumerate(block):
                    found.setdefault(node.lineno, Statement(node, parent, block[:n]))
    return found


def body_lines(statement: ast.If | Loop) -> range:
    return lines_of(statement.body[0], statement.body[-1])


@lru_cache(maxsize=64)
def loops_of(code: CodeType) -> list[Loop]:
    """Outer loops come before those inside them. A loop on one line shows no turns."""
    lines = sorted({line for _, _, line in code.co_lines() if line})
    nodes = (statement.node for line in lines if (statement := statement_at(code, line)))
    return [node for node in nodes if isinstance(node, Loop) and node.body[0].lineno > node.lineno]


def loops_around(code: CodeType, line: int) -> list[Loop]:
    """Those with this line in their body, the outermost first."""
    return [loop for loop in loops_of(code) if line in body_lines(loop)]


def loop_names(loop: ast.AST) -> list[str]:
    """The variables that a `for` sets."""
    if not isinstance(loop, ast.For):
        return []
    return [node.id for node in ast.walk(loop.target) if isinstance(node, ast.Name)]


class Turn(NamedTuple):
    """One pass through the body of a loop."""

    loop: Loop
    events: list[int]  # the call's own
    end: int  # the call's next event, which finds the variables as the turn left them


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
