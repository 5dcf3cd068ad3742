"""The tests' one way to the package's private names, so that moving a file breaks no test.

`from tests.internals import Tracer` finds the name wherever it is defined.
"""

import re
from functools import cache
from importlib import import_module
from pathlib import Path

import sudoku_lab

PACKAGE = Path(sudoku_lab.__file__).parent
DEFINITION = re.compile(r"^(?:def |class )(\w+)|^(\w+)(?:: .+)? = ", re.MULTILINE)


@cache
def _homes():
    homes = {}
    for path in PACKAGE.rglob("*.py"):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        for defined, assigned in DEFINITION.findall(path.read_text(encoding="utf-8")):
            homes.setdefault(defined or assigned, set()).add(module.removesuffix(".__init__"))
    return homes


def module_of(name):
    """The one module that defines the name. Use it to patch a constant."""
    homes = _homes().get(name, set())
    if len(homes) != 1:
        raise AttributeError(f"{name} is defined in {len(homes)} modules: {sorted(homes)}")
    return import_module(*homes)


def __getattr__(name):
    return getattr(module_of(name), name)
