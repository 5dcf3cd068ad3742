"""An edited function may do what its author never meant. So edit only one that just computes."""

import ast
import builtins
import re
from collections.abc import Iterator
from inspect import isbuiltin, isfunction, ismodule
from types import CodeType, FunctionType
from typing import Any

from ..tracing.functions import global_names
from ..tracing.origin import is_learners, is_learners_class
from ..tracing.state import State
from .source import definitions

HARMLESS_MODULES = re.compile(
    r"_?(abc|bisect|builtins|collections|copy|dataclasses|enum|fractions|functools|heapq|itertools"
    r"|math|numpy|operator|pprint|random|re|statistics|string|sudoku_lab|sys|time|types|typing"
    r"|IPython\.(core\.)?display\w*)(\..*)?"
)
# The ways out of those modules.
RISKY_NAMES = re.compile(
    r"open|exec|eval|compile|getattr|globals|vars|breakpoint|get_ipython|__(?!init__|name__)\w+__"
    r"|modules|std(in|out|err)|worksheets|(save|load|genfrom)(txt|z\w*)?|dump|(to|from)(file|regex)"
    r"|memmap|ctypeslib|lib|_?os"
)


def only_computes(state: State) -> bool:
    """Is it sure that nothing which the function can reach leads to a file or a process?"""
    trees = [list(definitions(function.__code__)) for function in state.functions]
    nodes = [node for each in trees for tree in each for node in ast.walk(tree)]
    names = [name for f in state.functions for name, _ in global_names(f.__code__, nested=True)]
    names = [name for name in names if hasattr(builtins, name)]
    names += [node.attr for node in nodes if isinstance(node, ast.Attribute)]
    names += [node.name for node in nodes if isinstance(node, ast.alias)]
    modules = [module for node in nodes for module in imported(node)]
    for value in state.reached:
        name = getattr(value, "__name__", "") if callable(value) else ""
        is_written_for_them = isfunction(value) and name.startswith("__")  # as by a dataclass
        if not is_written_for_them and not (isfunction(value) and is_learners(value.__code__)):
            names.append(name)
            modules += origins(value)
    is_harmless = all(map(HARMLESS_MODULES.fullmatch, modules))
    return all(trees) and is_harmless and not any(map(RISKY_NAMES.fullmatch, names))


def stays_within(code: CodeType, function: FunctionType, state: State) -> bool:
    """Does this edited code use only harmless built-ins, and globals that the State puts back?"""
    space = function.__globals__
    known = {
        name
        for other in state.functions
        if other.__globals__ is space
        for name, _ in global_names(other.__code__, nested=True)
    }
    new = [use for use in global_names(code, nested=True) if use[0] not in known]
    if any(assigned or name in space for name, assigned in new):
        return False
    return not any(map(RISKY_NAMES.fullmatch, set(code.co_names) - known))


def imported(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module or ""] if isinstance(node, ast.ImportFrom) else []


def origins(value: Any) -> Iterator[str]:
    """The library modules that a value comes from."""
    if ismodule(value):
        yield value.__name__
    elif isbuiltin(value) and value.__self__ is not None:  # its module, or the object it belongs to
        yield from origins(value.__self__)
    elif isfunction(value):
        yield str(value.__module__)
    else:
        kind = value if isinstance(value, type) else type(value)
        yield from (base.__module__ for base in kind.__mro__ if not is_learners_class(base))
