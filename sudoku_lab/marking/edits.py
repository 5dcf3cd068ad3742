"""Edits that a pattern cannot say, because they add or move a statement. Each is a Finder."""

import ast
from ast import unparse
from collections.abc import Iterator
from itertools import product
from textwrap import indent
from typing import Any

from ..tracing.syntax import cell_of
from .patterns import applied
from .source import Edit, Source

UNDOS = """
    A.append(B); -> A.pop()
    A.add(B); -> A.discard(B)
    A.remove(B); -> A.add(B)
    A.discard(B); -> A.add(B)
    A.remove(B); -> A.append(B)
    B = A.pop() -> A.append(B)
    B = A.pop(C) -> A.insert(C, B)
    A += B -> A -= B
    A -= B -> A += B
    A |= B -> A ^= B
    A ^= B -> A ^= B
    A += B -> A = A[:-1]
    A = A + B -> A = A[:-1]
    A[B], A[C] = A[C], A[B] -> A[B], A[C] = A[C], A[B]
    A[B] = True -> A[B] = False
    A[B] = C -> A[B] = 0
    A[B] = C -> A[B] = '.'
    A[B] = C -> A[B] = -1
    A[B] = C -> A[B] = None
    A[B] = C -> del A[B]
    A[B] = C -> A[B] = previous
    A = B -> A = previous
"""


def undos(statement: Any) -> Iterator[tuple[str, str]]:
    """Each statement that might take this one back, and the name of what is changed."""
    if isinstance(statement, ast.For) and len(statement.body) == 1:
        heading = unparse(statement).splitlines()[0]
        for undo, name in undos(statement.body[0]):
            yield f"{heading}\n    {undo}", name
    for rule in UNDOS.strip().splitlines():
        for undo, name in applied(rule.strip(), statement):
            yield undo, name.partition("[")[0]


def missing_undo(node: Any, source: Source) -> Iterator[Edit]:
    """Undo it after any later statement, at the end of its block or loop, or before a `return`."""
    later = source.after(node)
    returns = [each for stmt in later for each in ast.walk(stmt) if isinstance(each, ast.Return)]
    for undo, name in undos(node):
        do = unparse(node)
        if isinstance(node, ast.Assign) and undo.endswith("previous"):
            do = f"previous = {unparse(node.targets[0])}\n{do}"
        for place in [*reversed(later), *source.above(node)][:-1]:
            if place in later:
                yield Edit(node, {node: do, place: f"{unparse(place)}\n{undo}"}, name)
            elif do == unparse(node):
                yield Edit(node, {place: f"{unparse(place)}\n{undo}"}, name)
        for place in returns:
            result = unparse(place.value) if place.value else "None"
            text = f"{undo}\n{unparse(place)}"
            if any(isinstance(part, ast.Call) for part in ast.walk(place)):
                text = f"outcome = {result}\n{undo}\nreturn outcome"
            yield Edit(node, {node: do, place: text}, name)


def missing_undos(node: Any, source: Source) -> Iterator[Edit]:
    """Undo it and every change that comes straight after it."""
    found = []
    for statement in node, *source.after(node):
        if not (undo := next(undos(statement), None)):
            break
        found.append(undo)
    if len(found) > 1:
        text = "\n".join([unparse(statement), *(undo for undo, _ in reversed(found))])
        yield Edit(node, {statement: text}, "` and `".join(name for _, name in found))


def outer_variable(node: Any, source: Source) -> Iterator[Edit]:
    """Declare an assigned variable `nonlocal` or `global`."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        scope = next(each for each in source.above(node) if isinstance(each, ast.FunctionDef))
        first, keywords = scope.body[0], ["nonlocal"]
        if node.id in source.function.__globals__:
            keywords.append("global")
        for keyword in keywords:
            yield Edit(node, {first: f"{keyword} {node.id}\n{unparse(first)}"}, node.id)


def made_afresh(node: Any, source: Source) -> Iterator[Edit]:
    """Make a global, a class attribute or a default value anew at the start of the function."""
    if node is not source.tree:
        return
    first = node.body[0]
    made: list[tuple[ast.AST, str, str]] = []
    for parameter, default in zip(node.args.args[::-1], node.args.defaults[::-1]):
        made.append((default, parameter.arg, f"{parameter.arg} = {unparse(default)}"))
    cell = cell_of(source.code)
    blocks: list[Any] = [cell, *(each for each in cell.body if isinstance(each, ast.ClassDef))]
    for block in blocks:
        for statement in block.body:
            if isinstance(statement, ast.Assign):
                name = unparse(statement.targets[0]).strip("()")
                start = f"global {name}\n" if block is cell else "self."
                made.append((statement, name, start + unparse(statement)))
    for place, name, text in made:
        yield Edit(place, {first: f"{text}\n{unparse(first)}"}, name)


def sorted_first(node: Any, source: Source) -> Iterator[Edit]:
    if isinstance(node, ast.FunctionDef):
        first = next((each for each in node.body if not is_docstring(each)), node.body[0])
        for name in (parameter.arg for parameter in node.args.args):
            yield Edit(first, {first: f"{name} = sorted({name})\n{unparse(first)}"}, name)


def is_docstring(statement: Any) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def repeats_skipped(node: Any, source: Source) -> Iterator[Edit]:
    """Skip an option that is equal to the one before it."""
    if isinstance(node, ast.For):
        first, index = node.body[0], unparse(node.target)
        for rule, name in applied(f"range(B, len(A)) -> {index} > B", node.iter):
            skip = f"if {rule} and {name}[{index}] == {name}[{index} - 1]:\n    continue"
            yield Edit(node, {first: f"{skip}\n{unparse(first)}"}, name)


def overshoot_pruned(node: Any, source: Source) -> Iterator[Edit]:
    """After a test for hitting a target, give up on having passed it."""
    if isinstance(node, ast.If):
        for rule, way_out in product(
            ["A == B -> A > B", "A == B -> A < B"], ["continue", "return"]
        ):
            for test, name in applied(rule, node.test):
                yield Edit(node, {node: f"{unparse(node)}\nif {test}:\n    {way_out}"}, name)


def missing_return(node: Any, source: Source) -> Iterator[Edit]:
    """End a function, or a branch of an `if`, with a `return`."""
    if isinstance(node, ast.FunctionDef | ast.If) and not isinstance(node.body[-1], ast.Return):
        last = node.body[-1]
        for value in "", "True", "False", *source.variables(node):
            yield Edit(last, {last: f"{unparse(last)}\nreturn {value}"})
        yield Edit(last, {last: f"{unparse(last)}\ncontinue"})


def missing_call(node: Any, source: Source) -> Iterator[Edit]:
    """Call an inner function that nothing outside it mentions."""
    if not isinstance(node, ast.FunctionDef) or node is source.tree:
        return
    later = source.after(node)
    if not any(f"{node.name}(" in unparse(statement) for statement in later):
        last = [node, *later][-1]
        starts = [[parameter.arg, "0", "[]", "1", "''"] for parameter in node.args.args[:3]]
        for arguments in product(*starts):
            call, text = f"{node.name}({', '.join(arguments)})", unparse(last)
            for new in f"{text}\n{call}", f"{call}\n{text}", f"{text}\nreturn {call}":
                yield Edit(node, {last: new}, node.name)


def dedented(node: Any, source: Source) -> Iterator[Edit]:
    """Move the end of a block out to follow that block."""
    parent = source.parents.get(node)
    if isinstance(node, ast.stmt) and isinstance(parent, ast.If | ast.For | ast.While):
        moved = "\n".join(map(unparse, [node, *source.after(node)]))
        whole, part = unparse(parent), indent(moved, "    ")
        if whole.endswith(part):
            kept = whole.removesuffix(part).removesuffix("else:\n")
            yield Edit(node, {parent: kept + moved})


def indented(node: Any, source: Source) -> Iterator[Edit]:
    """Move the statements that follow a block into the end of that block."""
    if isinstance(node, ast.If | ast.For | ast.While):
        later = source.after(node)
        for moved in (later[:count] for count in range(1, len(later) + 1)):
            text = indent("\n".join(map(unparse, moved)), "    ")
            yield Edit(later[0], {node: f"{unparse(node)}\n{text}"} | dict.fromkeys(moved, ""))


def other_branching(node: Any, source: Source) -> Iterator[Edit]:
    """Swap `if` and `elif`."""
    if isinstance(node, ast.If):
        text = unparse(node)
        for branch in node.orelse[:1]:
            yield Edit(branch, {node: text.replace("\nelif ", "\nif ", 1)})
            yield Edit(branch, {node: text.replace("\nelse:", "\nif True:", 1)})
        yield Edit(node, {node: f"el{text}"})


def statements_swapped(node: Any, source: Source) -> Iterator[Edit]:
    for other in source.after(node)[:3]:
        yield Edit(node, {node: "", other: f"{unparse(other)}\n{unparse(node)}"})
        yield Edit(other, {node: f"{unparse(other)}\n{unparse(node)}", other: ""})


def parts_swapped(node: Any, source: Source) -> Iterator[Edit]:
    """Swap two neighbours among a call's arguments, or a tuple's items."""
    parts = getattr(node, "args", None) if isinstance(node, ast.Call) else getattr(node, "elts", [])
    for left, right in zip(parts or [], (parts or [])[1:]):
        names = f"{unparse(left)}` and `{unparse(right)}"
        yield Edit(node, {left: unparse(right), right: unparse(left)}, names)


def condition_dropped(node: Any, source: Source) -> Iterator[Edit]:
    if isinstance(node, ast.BoolOp):
        for part in node.values:
            rest = [other for other in node.values if other is not part]
            yield Edit(part, {node: unparse(ast.BoolOp(node.op, rest))}, unparse(part))


def and_for_or(node: Any, source: Source) -> Iterator[Edit]:
    if isinstance(node, ast.BoolOp):
        was, other = ("and", ast.Or()) if isinstance(node.op, ast.And) else ("or", ast.And())
        yield Edit(node, {node: unparse(ast.BoolOp(other, node.values))}, was)


def off_by_one(node: Any, source: Source) -> Iterator[Edit]:
    """A whole number that is written out."""
    if isinstance(node, ast.Constant) and type(node.value) is int:
        for number in node.value + 1, node.value - 1:
            yield Edit(node, {node: str(number)}, str(node.value))


def is_search_call(node: Any, source: Source) -> bool:
    """Does this statement call a function by a plain name, or a method of `self`?"""
    call = getattr(node, "value", None)
    return isinstance(call, ast.Call) and "." not in unparse(call.func).removeprefix("self.")


def leaves_loop(node: Any, source: Source) -> bool:
    in_loop = any(isinstance(each, ast.For | ast.While) for each in source.above(node))
    return in_loop and isinstance(node, ast.Return | ast.Break)


def is_operand(node: Any, source: Source) -> bool:
    """Is it an argument, an index, a bound or a side of a comparison, and so perhaps a number?"""
    parent = source.parents.get(node)
    if isinstance(parent, ast.Call):
        return node in parent.args
    if isinstance(parent, ast.Subscript):
        return node is parent.slice and not isinstance(node, ast.Slice)
    return isinstance(parent, ast.Compare | ast.Slice | ast.BinOp)


def is_value(node: Any, source: Source) -> bool:
    return not isinstance(source.parents.get(node), ast.Expr)


def is_variable(node: Any, source: Source) -> bool:
    return isinstance(node, ast.Name) and node.id in source.variables(node)


def is_looped_over(node: Any, source: Source) -> bool:
    return node is getattr(source.parents.get(node), "iter", None)
