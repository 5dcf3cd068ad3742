"""Each layer of the package imports only from those above it, inside functions too."""

import ast
from pathlib import Path

import pytest

import sudoku_lab

PACKAGE = Path(sudoku_lab.__file__).parent
LAYERS = [
    {"rules", "files", "limits"},
    {"drawing"},
    {"board", "puzzles", "hooks", "solvers"},
    {"reading"},
    {"tracing"},
    {"trace", "recorder", "running", "generator", "following"},
    {"views"},
    {"marking"},
    {"course"},
    {"launch"},
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}
FILES = [path for path in PACKAGE.rglob("*.py") if path != PACKAGE / "__init__.py"]


def imports(path):
    """The full name of everything that a file imports."""
    package = path.relative_to(PACKAGE.parent).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) - node.level + 1] if node.level else ()
            module = node.module.split(".") if node.module else []
            yield from ([*start, *module, alias.name] for alias in node.names)


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(PACKAGE)))
def test_imports_only_go_up(path):
    own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    names = list(imports(path))
    used = {name[1] for name in names if name[0] == "sudoku_lab"}
    assert all(LEVEL[name] <= LEVEL[own] for name in used)
    if own == "tracing":
        assert used <= {"tracing", "limits"}, "tracing knows no Sudoku"
    if own in ("tracing", "following", "marking"):
        assert not {"threading", "ctypes", "signal"} & {name[0] for name in names}


def test_views_know_no_solver_by_name():
    for path in (PACKAGE / "views").rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        tests = (node for node in ast.walk(tree) if isinstance(node, ast.Compare | ast.Dict))
        words = {n.value for test in tests for n in ast.walk(test) if isinstance(n, ast.Constant)}
        assert not words & set(sudoku_lab.SOLVERS), path
