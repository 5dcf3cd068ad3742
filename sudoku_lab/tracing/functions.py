"""What is known about one function before and while it runs."""

import ast
import dis
import inspect
import linecache
from functools import lru_cache, partial
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .costs import SEARCHED, Operand, costly_lines
from .syntax import cell_of, reading_lines, testing_lines

COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


class Site(NamedTuple):
    """A line of a function."""

    code: CodeType
    line: int

    @property
    def text(self) -> str:
        return linecache.getline(self.code.co_filename, self.line).strip()


def site_of(frame: FrameType) -> Site:
    return Site(frame.f_code, frame.f_lineno or frame.f_code.co_firstlineno)


def is_function(code: CodeType) -> bool:
    """Comprehensions, class bodies and modules have frames too, but nobody thinks of a call."""
    return bool(code.co_flags & inspect.CO_OPTIMIZED) and code.co_name not in COMPREHENSIONS


def innermost(function: Any) -> Any:
    """The function inside any `partial`, bound method or decorator."""
    while isinstance(function, partial):
        function = function.func
    function = inspect.unwrap(function)
    return getattr(function, "__func__", function)


def name_of(function: Any) -> str:
    return str(getattr(innermost(function), "__name__", type(function).__name__))


def listing(code: CodeType) -> list[tuple[int, str]]:
    """A function's numbered lines, without their shared indent. Empty if there is no source."""
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    last = max(end or 0 for _, end, _, _ in code.co_positions())
    lines = [line.rstrip().expandtabs(4) for line in lines[: last - code.co_firstlineno + 1]]
    indent = min((len(line) - len(line.lstrip()) for line in lines if line), default=0)
    return [(number, line[indent:]) for number, line in enumerate(lines, code.co_firstlineno)]


class Bytecode(NamedTuple):
    """Facts that source cannot give: it may be missing, and it has no offsets."""

    globals: list[tuple[str, bool]]  # each use of one, and whether it assigns
    comprehension_offsets: set[int]  # from Python 3.12, their turns are reported as lines
    spins: bool  # `while True: pass` jumps to itself, and Python 3.11 reports no line for that


@lru_cache(maxsize=1024)
def bytecode(code: CodeType) -> Bytecode:
    steps = [each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"]
    uses = [each for each in steps if each.opname in ("LOAD_GLOBAL", "STORE_GLOBAL")]
    offsets: set[int] = set()
    for add, jump in pairwise(steps):
        if add.opname in ("LIST_APPEND", "SET_ADD", "MAP_ADD") and "JUMP_BACK" in jump.opname:
            offsets.update(range(jump.argval, jump.offset + 1))
    spins = any(each.opname == "JUMP_BACKWARD" and each.argval == each.offset for each in steps)
    names = [(use.argval, use.opname == "STORE_GLOBAL") for use in uses]
    return Bytecode(names, offsets, spins)


def global_names(code: CodeType, nested: bool = False) -> list[tuple[str, bool]]:
    """Each use of a global, and whether it assigns. `nested` takes in inner functions too."""
    found = list(bytecode(code).globals)
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and (nested or not is_function(inner)):
            found += global_names(inner, nested)
    return found


def operands_by_line(code: CodeType) -> dict[int, list[Operand]]:
    """With no source, any line may do anything to any variable."""
    lines = {line for _, _, line in code.co_lines() if line}
    cell = cell_of(code)
    if not cell.body:
        names = code.co_varnames + code.co_cellvars + code.co_freevars
        names += tuple(name for name, assigned in bytecode(code).globals if assigned)
        return dict.fromkeys(lines, [Operand(ast.Name(name), SEARCHED, True) for name in names])
    costly = costly_lines(cell)
    return {line: costly[line] for line in lines & costly.keys()}


def is_data(value: Any) -> bool:
    return not callable(value) and not inspect.ismodule(value)


class Function:
    """One function in one run. Whether it is `recursive` is found out by watching its calls."""

    def __init__(self, frame: FrameType) -> None:
        self.code = code = frame.f_code
        self.name = code.co_name
        self.callees: set[Function] = set()
        self.recursive = False
        self.is_generator = bool(code.co_flags & inspect.CO_GENERATOR)

        starred = (code.co_flags & inspect.CO_VARARGS, code.co_flags & inspect.CO_VARKEYWORDS)
        count = code.co_argcount + code.co_kwonlyargcount + sum(map(bool, starred))
        self.parameters = code.co_varnames[:count]
        free = tuple(name for name in code.co_freevars if is_data(frame.f_locals.get(name)))
        inner = {each.co_name for each in code.co_consts if isinstance(each, CodeType)}
        own = dict.fromkeys(code.co_varnames + code.co_cellvars + free)
        # An inner function is no data, and to keep it would keep all that it can see.
        self.locals = tuple(name for name in own if name in self.parameters or name not in inner)
        space = frame.f_globals
        used = [
            name
            for name, assigned in global_names(code)
            if assigned or (name in space and is_data(space[name]))
        ]
        self.globals = tuple(dict.fromkeys(used))
        self.names = self.locals + self.globals  # the parameters come first
        self.places = tuple(enumerate(self.names))
        self.outer = free + self.globals  # these outlive a call
        self.bytecode, cell = bytecode(code), cell_of(code)
        self.reading_lines, self.testing_lines = reading_lines(cell), testing_lines(cell)
        method = getattr(type(frame.f_locals.get("self")), self.name, None)
        itself = frame.f_locals.get(self.name, method or space.get(self.name))
        self.is_cached = hasattr(itself, "cache_info")

    def __repr__(self) -> str:
        return f"<function {self.name}>"

    def reaches(self, target: "Function") -> bool:
        """Has it called the target, directly or through others?"""
        seen, waiting = set(self.callees), list(self.callees)
        while waiting:
            new = waiting.pop().callees - seen
            seen |= new
            waiting += new
        return target in seen
