"""What a count of lines misses: the work that one line does, and the memory that a run holds.

Both are worked out from the sizes of values, so they are the same on a busy machine.
"""

import ast
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from sys import getsizeof
from types import FrameType
from typing import Any, NamedTuple

from .origin import is_learners_class

# For each way of using a value: the bytes of it that take as long as one traced line.
Rates = dict[type, int]
EXTENDED: Rates = {str: 2_000, bytes: 2_000, int: 200, tuple: 100}  # `+=` copies only these
SEARCHED: Rates = EXTENDED | {list: 100, deque: 100}
READ: Rates = SEARCHED | {set: 400, dict: 400, bytearray: 2_000}
SHIFTED: Rates = {list: 2_000}

READERS = {"sum", "min", "max", "sorted", "list", "tuple", "set", "dict", "str", "repr", "print"}
WHOLE_SLICES = {":", "1:", ":-1", "::-1"}
COMPREHENSION = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
SAMPLE = 8  # items of a container that stand for them all
LEVELS = 4  # of nesting that are weighed


class Operand(NamedTuple):
    """A value that a line goes through from end to end."""

    node: ast.expr
    rates: Rates
    multiplies: bool = False  # the line may make something several times as large from it


def operands(node: ast.AST) -> list[Operand]:  # noqa: C901 - it is a table
    """What this one operation goes through."""
    match node:
        case ast.BinOp(left, ast.Add(), ast.Constant() | ast.List() | ast.Tuple()):
            return [Operand(left, READ)]
        case ast.BinOp(left, ast.Add() | ast.Mult() | ast.Pow() | ast.LShift(), right):
            return [Operand(left, READ, True), Operand(right, READ, True)]
        case ast.AugAssign(target, ast.Add(), value):
            return [Operand(target, EXTENDED), Operand(value, READ, True)]
        case ast.AugAssign(target, ast.Mult() | ast.Pow() | ast.LShift()):
            return [Operand(target, READ, True)]
        case ast.Starred(value) | ast.FormattedValue(value):
            return [Operand(value, READ, True)]
        case ast.Call(ast.Attribute(_, "extend" | "join" | "format"), arguments):
            return [Operand(argument, READ, True) for argument in arguments]
        case ast.Call(ast.Attribute(owner, "replace")):
            return [Operand(owner, READ, True)]
        case ast.Call(ast.Attribute(owner, "copy" | "count" | "index" | "sort")):
            return [Operand(owner, READ)]
        case ast.Call(ast.Attribute(owner, "pop" | "insert"), [ast.Constant(0), *_]):
            return [Operand(owner, SHIFTED)]
        case ast.Call(ast.Name(name), arguments) if name in READERS:
            return [Operand(argument, READ) for argument in arguments]
        case ast.Compare(_, [ast.In() | ast.NotIn()], [container]):
            return [Operand(container, SEARCHED)]
        case ast.Subscript(value, ast.Slice() as part) if ast.unparse(part) in WHOLE_SLICES:
            return [Operand(value, READ)]
    return []


def once_only(tree: ast.AST) -> Iterator[ast.AST]:
    """What is worked out once, although Python reports its line again for each turn of a loop."""
    turning: dict[int, set[ast.AST]] = {}  # for such a line, what does run each time
    for node in ast.walk(tree):
        if isinstance(node, ast.For):
            last, once = node.iter.end_lineno, set(ast.walk(node.iter))
        elif isinstance(node, COMPREHENSION):
            last, once = node.end_lineno, set(ast.walk(node.generators[0].iter))
        elif isinstance(node, ast.Lambda):
            last, once = node.end_lineno, set()
        else:
            continue
        inside = set(ast.walk(node)) - once
        for line in range(node.lineno, (last or 0) + 1):
            turning[line] = turning.get(line, inside) & inside
    for node in ast.walk(tree):
        line = getattr(node, "lineno", 0)
        if line in turning and node not in turning[line]:
            yield node


@lru_cache(maxsize=64)
def costly_lines(tree: ast.Module) -> dict[int, list[Operand]]:
    """The operands of each line that has any."""
    skipped, found = set(once_only(tree)), defaultdict(list)
    for node in ast.walk(tree):
        if isinstance(node, ast.Subscript):  # an index is a small number
            skipped.update(ast.walk(node.slice))
        for operand in operands(node) if node not in skipped else ():
            if isinstance(operand.node, ast.Name | ast.Attribute | ast.Subscript):
                found[operand.node.lineno].append(operand)
    return dict(found)


def value_of(node: ast.expr, frame: FrameType) -> Any:
    """What a name, an attribute or an item stands for, or None. This runs no learner's code."""
    if isinstance(node, ast.Name):
        return frame.f_locals.get(node.id, frame.f_globals.get(node.id))
    if isinstance(node, ast.Attribute):
        return attributes(value_of(node.value, frame)).get(node.attr)
    if isinstance(node, ast.Subscript):
        container, key = value_of(node.value, frame), value_of(node.slice, frame)
        if isinstance(container, dict) and container:
            known = isinstance(key, int | str) and key in container
            return container[key] if known else next(reversed(container.values()))
        if isinstance(container, list) and container and not isinstance(node.slice, ast.Slice):
            known = isinstance(key, int) and 0 <= key < len(container)
            return container[key if known else -1]  # growth is most often at the end
    return node.value if isinstance(node, ast.Constant) else None


def attributes(value: Any) -> dict[str, Any]:
    with suppress(AttributeError):
        return dict(object.__getattribute__(value, "__dict__"))
    return {}


def weigh(values: list[Any]) -> tuple[int, int]:
    """About how many bytes the values hold at all levels, and how many objects were looked at."""
    sizes: dict[int, float] = {}
    level = [(value, 1.0) for value in values]  # each object, and how many it stands for
    for _ in range(LEVELS):
        below = []
        for value, count in level:
            if id(value) in sizes:  # it is shared, so it stands only for itself
                sizes[id(value)] = getsizeof(value)
                continue
            sizes[id(value)] = getsizeof(value) * count
            if type(value) not in (int, str):
                below += [(item, count * share) for item, share in sample(value)]
        level = below
    return int(sum(sizes.values())), len(sizes)


def sample(value: Any) -> list[tuple[Any, float]]:
    """Some of the objects inside a value, and how many each stands for."""
    if isinstance(value, list | tuple):
        items = list(value[:: -1 - len(value) // SAMPLE])
    elif isinstance(value, deque):
        items = list(islice(reversed(value), SAMPLE))
    elif isinstance(value, dict):
        pairs = list(islice(reversed(value.items()), SAMPLE))
        return [(part, len(value) / len(pairs)) for pair in pairs for part in pair]
    elif isinstance(value, set):
        items = list(islice(value, SAMPLE))
    else:
        is_own = not callable(value) and attributes(value) and is_learners_class(type(value))
        return [(item, 1) for item in attributes(value).values()] if is_own else []
    return [(item, len(value) / len(items)) for item in items]
