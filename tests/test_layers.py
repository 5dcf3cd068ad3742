"""Each layer of the package imports only from those above it, inside functions too."""

import ast
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import sudoku_lab

PACKAGE = Path(sudoku_lab.__file__).parent
LAYERS = [
    {"rules", "files", "limits", "tooling"},
    {"drawing"},
    {"board", "puzzles", "hooks", "solvers"},
    {"reading"},
    {"trace", "recorder", "running", "generator"},
    {"tracing"},
    {"following"},
    {"views"},
    {"marking"},
    {"course"},
    {"launch"},
]
TOOLING = {"tracing", "following", "views", "marking", "course", "launch"}
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}
FILES = [path for path in PACKAGE.rglob("*.py") if path != PACKAGE / "__init__.py"]


def parts(path):
    return path.relative_to(PACKAGE).with_suffix("").parts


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
    own = parts(path)[0]
    names = list(imports(path))
    used = {name[1] for name in names if name[0] == "sudoku_lab"}
    assert all(LEVEL[name] <= LEVEL[own] for name in used)
    if own == "tracing":
        assert used <= {"tracing", "limits"}, "tracing knows no Sudoku"
    if own in ("tracing", "following", "marking"):
        harmless = [["threading", "RLock"], ["threading", "get_ident"]]  # they start no thread
        modules = {name[0] for name in names if name not in harmless}
        assert not {"threading", "ctypes", "signal"} & modules


def test_views_know_no_solver_by_name():
    for path in (PACKAGE / "views").rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        tests = (node for node in ast.walk(tree) if isinstance(node, ast.Compare | ast.Dict))
        words = {n.value for test in tests for n in ast.walk(test) if isinstance(n, ast.Constant)}
        assert not words & set(sudoku_lab.SOLVERS), path


def test_the_subject_runs_with_no_tooling_loaded():
    program = """
import sys
import sudoku_lab as lab
board = lab.generate(6, seed=1)
for solver in [*lab.SOLVERS, *lab.SOLVERS.values()]:
    trace = lab.record(board, solver)
    assert trace.board_at(len(trace)) == lab.solve(board, solver) and trace.max_depth >= 0
board.show(), lab.rate(board), lab.solutions(board.line(), limit=2)
print(*sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", program], cwd=PACKAGE.parent, text=True)
    loaded = [name.split(".") for name in output.split()]
    assert not {name[1] for name in loaded if name[0] == "sudoku_lab" and name[1:]} & TOOLING
    assert not {name[0] for name in loaded} & {"numpy", "matplotlib", "ipywidgets", "IPython"}


def test_the_subject_has_one_door_to_the_tooling():
    subject = [path for path in PACKAGE.rglob("*.py") if not TOOLING & set(parts(path))]
    for path in subject:
        assert not TOOLING & {name[1] for name in imports(path) if name[0] == "sudoku_lab"}, path
    doors = [path.name for path in subject if any(name[0] == "importlib" for name in imports(path))]
    assert doors == ["tooling.py"]
    assert all(getattr(sudoku_lab.tooling, name) for name in sudoku_lab.tooling.MODULES)


def test_there_is_no_import_circle():
    modules = {("sudoku_lab", *parts(path)): path for path in FILES}
    modules = {
        name[: -1 if name[-1] == "__init__" else None]: path for name, path in modules.items()
    }

    def module_of(name):
        """`from a import b` names either the module a.b or something in a."""
        return tuple(name) if tuple(name) in modules else tuple(name[:-1])

    graph = {name: set(map(module_of, imports(path))) for name, path in modules.items()}
    order = list(TopologicalSorter(graph).static_order())  # a circle raises CycleError
    assert order.index(("sudoku_lab", "trace")) < order.index(("sudoku_lab", "running"))


def test_no_two_classes_share_a_name():
    nodes = (node for path in FILES for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
