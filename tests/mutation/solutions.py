"""The printed solution of every exercise, and the usual search for every practice problem."""

import ast
import re
from contextlib import redirect_stdout
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

from tests.cells import run_cell
from tests.internals import practice
from tests.learners import practice as usual
from tools.refresh import LESSONS, read

MARKING = re.compile(r'lab\.mark\("(.+)", (.+)\)')


@dataclass(frozen=True)
class Solution:
    place: str
    name: str  # of the exercise
    given: str  # the code that it relies on
    source: str
    function: str  # the expression that is marked

    def built(self, source):
        """The function that `source` defines, with the given code in a cell of its own."""
        space = {}
        for code in self.given, source:
            with redirect_stdout(StringIO()):
                run_cell(code, space)
        return eval(self.function, space)


def solutions():
    different = {}
    for solution in *printed_solutions(), *usual_searches():
        different.setdefault((solution.name, ast.dump(ast.parse(solution.source))), solution)
    return list(different.values())


def printed_solutions():
    for path in LESSONS:
        cells = read(path).cells
        given = next(cell.source for cell in cells if cell.cell_type == "code")
        for n, cell in enumerate(cells):
            if "given" in cell.metadata.get("tags", ()):
                given += "\n" + cell.source
            marking = MARKING.search(cell.source)
            if cell.cell_type == "code" and marking:
                name, function = marking.groups()
                folded = next(c.source for c in cells[n:] if "<summary>Solution" in c.source)
                folded = folded.partition("<summary>Solution")[2]
                source = re.search(r"```python\n(.*?)```", folded, re.DOTALL)[1]
                yield Solution(f"{path.stem[:2]}-{function}", name, given, source, function)
                given += "\n" + source  # a later solution may call this one


def usual_searches():
    tree = ast.parse(Path(usual.__file__).read_text(encoding="utf-8"))
    sources = {node.name: ast.unparse(node) for node in tree.body if hasattr(node, "name")}
    for name in practice():
        if name == "palindrome_pieces":
            source, function = sources["Solution"], "Solution().partition"
        else:
            source, function = sources[name], name
        yield Solution(f"practice-{name}", name, "", source, function)
