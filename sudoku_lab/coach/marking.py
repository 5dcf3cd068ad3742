"""Mark an exercise."""

import json
import linecache
import reprlib
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any
from zlib import crc32

from ..board import Board
from ..rules import BOX_SHAPES
from ..search import as_board
from ..views.pictures import board_svg
from ..views.svg import Picture
from .check import Report, check
from .exercises import FUNCTIONS, SOLVER_DEMANDS
from .watchdog import Endless, Watchdog

STUBS = Path(__file__).with_name("stubs.json")  # written when the lessons are refreshed


def fingerprint(cell_source: str) -> int:
    return crc32("\n".join(filter(None, map(str.rstrip, cell_source.splitlines()))).encode())


def mark(name: str, function: Callable[..., Any]) -> Report:
    """Mark a function as the answer to the named exercise."""
    if name not in FUNCTIONS and name not in SOLVER_DEMANDS:
        raise ValueError(f"There is no exercise called {name!r}")
    cell = (
        linecache.getlines(function.__code__.co_filename) if hasattr(function, "__code__") else []
    )
    if fingerprint("".join(cell)) in json.loads(STUBS.read_text(encoding="utf-8")):
        return Report(f"○ {name}: not attempted yet.")
    if name in SOLVER_DEMANDS:
        report = check(function)
        shortfall = SOLVER_DEMANDS[name](function) if report else ""
        return Report(f"✗ Not right yet.\n{shortfall}") if shortfall else report
    reference, cases = FUNCTIONS[name]
    for case in cases:
        ours, theirs = deepcopy(case), deepcopy(case)
        wanted = reference(*ours)
        try:
            got = Watchdog(3, 3).run(partial(function, *theirs))
            problem = f"gave {brief(got)}, but should give {brief(wanted)}" * bool(got != wanted)
        except Endless:
            problem = "did not finish in 3 seconds"
        except Exception as error:
            problem = f"raised {type(error).__name__}: {error}"
        for our, their in zip(ours, theirs) if not problem else ():
            if our != their:
                problem = f"left {difference(their, our)}"
        if problem:
            called = f"{getattr(function, '__name__', name)}({', '.join(map(label, case))})"
            return Report(f"✗ Not right yet.\n{called} {problem}.", picture=picture(case))
    return Report(f"✓ {name}: right on all {len(cases)} cases.", True)


def brief(value: Any) -> str:
    return repr(value) if len(repr(value)) <= 300 else reprlib.repr(value)


def difference(got: Any, wanted: Any) -> str:
    if isinstance(wanted, dict):
        key = next(key for key in [*wanted, *got] if got.get(key) != wanted.get(key))
        return f"{got.get(key)} at {key}, where there should be {wanted.get(key)}"
    return "its argument changed"


def label(value: Any) -> str:
    """How an argument reads in a message. A board is named here, and drawn below."""
    if isinstance(value, dict) and all(isinstance(key, tuple) for key in value):
        return "marks"
    if isinstance(value, list) and len(value) in BOX_SHAPES and isinstance(value[0], list):
        return "grid"
    return "board" if isinstance(value, Board) else brief(value)


def picture(case: tuple[Any, ...]) -> Picture | None:
    """The board, grid or 4x4 marks that a case starts with, and the cell that follows it."""
    first, *rest = case if label(case[0]) in ("board", "grid", "marks") else (None, *case)
    cell: Any = tuple(rest[:2]) if [*map(type, rest[:2])] == [int, int] else None
    cell = rest[0] if rest and isinstance(rest[0], tuple) else cell
    if isinstance(first, dict):
        return board_svg(blank := Board(bytes(16)).rows(), blank, first, cell)
    return as_board(first or Board(bytes(81))).show(cell=cell) if first or cell else None
