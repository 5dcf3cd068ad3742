"""Tell a learner's code from a library's."""

import os
import sys
import sysconfig
from functools import cache
from pathlib import Path
from types import CodeType, SimpleNamespace

# Homebrew reaches its standard library through a link, so every folder is resolved.
LIBRARIES = [
    Path(os.__file__).parent.resolve(),
    Path(sysconfig.get_path("stdlib")).resolve(),
    Path(__file__).parents[1].resolve(),
]
PACKAGE_FOLDERS = {"site-packages", "dist-packages"}


@cache
def is_library(filename: str) -> bool:
    if filename.startswith("<"):  # named tuples and dataclasses make code in "<string>"
        return filename == "<string>" or filename.startswith("<frozen")
    path = Path(filename).resolve()
    return bool(PACKAGE_FOLDERS & set(path.parts)) or any(map(path.is_relative_to, LIBRARIES))


def is_learners(code: CodeType) -> bool:
    return not is_library(code.co_filename)


def is_learners_class(kind: type) -> bool:
    """Do objects of this class keep a learner's data in their attributes?"""
    if kind is SimpleNamespace:
        return True
    if issubclass(kind, type | BaseException):
        return False
    if "__dict__" not in dir(kind) and not hasattr(kind, "__slots__"):
        return False
    if kind.__module__ in sys.builtin_module_names:  # as is a class made by exec, which can change
        immutable = 1 << 8
        return not kind.__flags__ & immutable
    module = sys.modules.get(kind.__module__)
    return not is_library(str(getattr(module, "__file__", None) or "<notebook>"))
