"""Edits that are written as patterns: in `A.pop(0) -> A.pop()`, a capital is any expression."""

import ast
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from .source import Edit, Source

Finder = Callable[[Any, Source], Iterator[Edit]]  # gives the edits that it would make at one node


def rewrites(*rules: str) -> Finder:
    """The sentence speaks of A. On the right, V stands for each of the function's variables."""

    def find(node: Any, source: Source) -> Iterator[Edit]:
        for rule in rules:
            for text, name in applied(rule, node):
                for variable in source.variables(node) if "\0" in text else [""]:
                    yield Edit(node, {node: text.replace("\0", variable)}, name)

    return find


def everywhere(*rules: str) -> Finder:
    """Use one rule at every place in the function that it matches."""

    def find(node: Any, source: Source) -> Iterator[Edit]:
        for rule in rules if node is source.tree else ():
            found = [(each, *result) for each in source.nodes for result in applied(rule, each)]
            for first, _, name in found[:1]:
                yield Edit(first, {each: text for each, text, _ in found}, name)

    return find


def only(where: Callable[[Any, Source], bool], finder: Finder) -> Finder:
    return lambda node, source: finder(node, source) if where(node, source) else iter(())


def applied(rule: str, node: Any) -> Iterator[tuple[str, str]]:
    """What the rule makes of the node, if it matches, and the text of A."""
    old, new = rule.split(" -> ")
    parts: dict[str, Any] = {}
    if matches(pattern(old), node, parts):
        texts = {letter: f"({ast.unparse(part)})" for letter, part in parts.items()}
        text = re.sub(r"\b[A-Z]\b", lambda letter: texts.get(letter[0], "\0"), new)
        yield text, ast.unparse(parts.get("A", node))


@cache
def pattern(text: str) -> ast.AST:
    """A pattern that ends in `;` matches only a whole statement."""
    statement = ast.parse(text).body[0]
    return statement.value if isinstance(statement, ast.Expr) and text[-1] != ";" else statement


def matches(wanted: Any, node: Any, parts: dict[str, Any]) -> bool:
    if isinstance(wanted, ast.Name) and wanted.id.isupper():
        if not isinstance(node, ast.expr):
            return False
        first = parts.setdefault(wanted.id, node)
        return first is node or ast.unparse(first) == ast.unparse(node)
    if type(wanted) is not type(node):
        return False
    if isinstance(wanted, list):
        pairs = zip(wanted, node)
        return len(wanted) == len(node) and all(matches(*pair, parts) for pair in pairs)
    if not isinstance(wanted, ast.AST):
        return bool(wanted == node)
    fields = [field for field in wanted._fields if field != "ctx"]
    return all(matches(getattr(wanted, field), getattr(node, field), parts) for field in fields)
