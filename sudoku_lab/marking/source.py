"""A learner's function as a syntax tree, and the same function with one edit made."""

import ast
import warnings
from collections.abc import Iterator
from difflib import unified_diff
from functools import lru_cache
from textwrap import indent
from types import CodeType, FunctionType
from typing import Any, NamedTuple, cast

from ..tracing.functions import Site
from ..tracing.syntax import cell_of

EDITED = "<edit>"  # the file name of edited code


class Edit(NamedTuple):
    at: Any  # the node whose line is pointed at
    texts: dict[Any, str]  # what some nodes become
    name: str = ""  # what the slip's sentence speaks of


def definitions(code: CodeType) -> Iterator[ast.FunctionDef | ast.Lambda]:
    """Where the code was written. One line can hold several lambdas."""
    for node in ast.walk(cell_of(code)):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            first = [*getattr(node, "decorator_list", []), node][0].lineno
            if (getattr(node, "name", "<lambda>"), first) == (code.co_name, code.co_firstlineno):
                yield node


class Source:
    """One function, written out again with one statement to a line, so that it is easy to edit."""

    def __init__(self, function: FunctionType, written: ast.FunctionDef) -> None:
        self.function, self.code = function, function.__code__
        self.text = ast.unparse(written)
        self.tree = cast(ast.FunctionDef, ast.parse(self.text).body[0])
        self.written: dict[Any, Any] = dict(zip(ast.walk(self.tree), ast.walk(written)))
        self.parents: dict[Any, Any] = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }
        inside = (node for statement in self.tree.body for node in ast.walk(statement))
        nodes = [node for node in inside if isinstance(node, ast.stmt | ast.expr)]
        self.nodes = [self.tree, *sorted(nodes, key=start)]

    def site(self, node: Any) -> Site:
        return Site(self.code, self.written.get(node, node).lineno)

    def above(self, node: Any) -> Iterator[Any]:
        """Its parent, that one's parent, and so on."""
        while node := self.parents.get(node):
            yield node

    def after(self, statement: Any) -> list[Any]:
        """The statements that follow it in its block."""
        for _, block in ast.iter_fields(self.parents.get(statement, ast.Pass())):
            if isinstance(statement, ast.stmt) and isinstance(block, list) and statement in block:
                return block[block.index(statement) + 1 :]
        return []

    def variables(self, node: Any) -> list[str]:
        """The parameters and variables of the functions around this node, the nearest first."""
        scopes = [each for each in (node, *self.above(node)) if isinstance(each, ast.FunctionDef)]
        return list(dict.fromkeys(name for scope in scopes for name in own_variables(scope)))

    def edited(self, edit: Edit) -> str:
        lines = self.text.encode().split(b"\n")  # Python counts columns in bytes
        for node in sorted(edit.texts, key=start, reverse=True):
            text = edit.texts[node]
            if isinstance(node, ast.stmt):
                text = indent(text, " " * node.col_offset).lstrip()
            else:
                text = f"({text})"
            before = lines[node.lineno - 1][: node.col_offset]
            rest = lines[node.end_lineno - 1][node.end_col_offset :]
            lines[node.lineno - 1 : node.end_lineno] = (before + text.encode() + rest).split(b"\n")
        return b"\n".join(lines).decode()

    def wrapped(self, text: str) -> str:
        """The text inside another function, which gives it the same outer variables."""
        outer = f"def outer({', '.join(self.code.co_freevars)}):\n"
        if self.code.co_name not in self.code.co_freevars:
            outer += f" global {self.code.co_name}\n"
        return outer + indent(text, " ")

    def compiled(self, text: str) -> CodeType | None:
        """Code that can take the function's own place, if the text makes any."""
        try:
            with warnings.catch_warnings(action="ignore"):
                code = compile(self.wrapped(text), EDITED, "exec")
        except SyntaxError:
            return None
        for name in "outer", self.code.co_name:
            code = next((c for c in code.co_consts if getattr(c, "co_name", "") == name), code)
        fits = (code.co_name, code.co_freevars) == (self.code.co_name, self.code.co_freevars)
        return code if fits else None

    def diff(self, text: str) -> str:
        before, after = self.text.splitlines(), ast.unparse(ast.parse(text)).splitlines()
        lines = list(unified_diff(before, after, n=2))[3:]
        return "\n".join(" …" if line.startswith("@@") else line for line in lines)


def start(node: Any) -> tuple[int, int]:
    return node.lineno, node.col_offset


@lru_cache(maxsize=64)
def own_variables(function: ast.FunctionDef) -> list[str]:
    """Its parameters, and the names that it assigns to outside any inner function."""
    names, waiting = [], [function.args, *function.body]
    for node in waiting:
        if isinstance(node, ast.arg):
            names.append(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
        elif not isinstance(node, ast.FunctionDef):
            waiting.extend(ast.iter_child_nodes(node))
    return names
