"""A recorded search: its steps, its tree, and the board at any step."""

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from .board import Board
from .hooks import Options, Traits
from .rules import EMPTY, Grid, candidates

PLACE, FILL, UNDO = "place", "fill", "undo"
SNAPSHOT_EVERY = 48  # steps


class Outcome(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    STOPPED = "stopped"
    WRONG = "wrong"
    UNREADABLE = "unreadable"
    CRASHED = "crashed"
    TOO_DEEP = "too deep"
    ENDLESS = "endless"

    def __repr__(self) -> str:
        return repr(self.value)


FINISHED = Outcome.SOLVED, Outcome.UNSOLVABLE, Outcome.WRONG, Outcome.UNREADABLE


class Move(NamedTuple):
    """What one step did. In Sudoku the variable is a cell and the value is a digit."""

    kind: str
    variable: Any
    value: Any = EMPTY
    options: Options = ()
    rule: str = ""


class Index(NamedTuple):
    depths: "array[int]"
    links: "array[int]"  # a node's step <-> the step at which it left the path
    snapshots: list[tuple[bytes, int]]  # the digits and the node count, now and then


@dataclass(eq=False, repr=False)
class Trace:
    """Make one with `record` or a Recorder. Step 0 is the start and step len(trace) the end."""

    name: str
    board: Board | None  # None for a search that is not a Sudoku
    outcome: Outcome
    solution: Any
    moves: list[Move]  # each distinct move once; `log` holds positions in this list
    log: "array[int]"
    solved_at: "array[int]"
    strikes: tuple["array[int]", "array[int]"]
    traits: Traits
    find_execution: Callable[[], Any]
    note: str = ""  # how it ended, if that needs explaining
    watched: bool = False  # its steps were seen on the board, and not announced through hooks

    def __len__(self) -> int:
        return len(self.log)

    def __repr__(self) -> str:
        return f"<{self.name}: {self.outcome}, {self.count} nodes, depth {self.max_depth}>"

    @cached_property
    def execution(self) -> Any:
        """The real calls and lines behind the steps. Only the stepper looks at them."""
        return self.find_execution()

    @property
    def finished(self) -> bool:
        """If not, every count is only a lower bound."""
        return self.outcome in FINISHED

    @property
    def count(self) -> str:
        """The node count as text, marked if it is a lower bound."""
        return f"{self.nodes:,}" if self.finished else f"at least {self.nodes:,}"

    @cached_property
    def nodes(self) -> int:
        return sum(n for code, n in Counter(self.log).items() if self.moves[code].kind != UNDO)

    @cached_property
    def guesses(self) -> int:
        if self.board is None:
            return sum(map(self.is_guess, range(1, len(self) + 1)))
        grid, count = self.board.rows(), 0
        for step, code in enumerate(self.log, 1):
            kind, (row, col), digit, _, _ = self.moves[code]
            grid[row][col] = digit
            if kind == PLACE and len(self.options(step, grid)) > 1:
                count += 1
        return count

    @property
    def depths(self) -> "array[int]":
        """The depth after each step; depths[0] is 0."""
        return self._index.depths

    @cached_property
    def max_depth(self) -> int:
        return max(self.depths)

    def move(self, step: int) -> Move:
        """What step 1 to len(trace) did."""
        return self.moves[self.log[self._checked(step, 1) - 1]]

    def is_node(self, step: int) -> bool:
        return 0 < step <= len(self.log) and self.moves[self.log[step - 1]].kind != UNDO

    def is_guess(self, step: int) -> bool:
        if not self.is_node(step):
            return False
        move = self.move(step)
        if self.board or move.options or move.kind == FILL:
            return len(self.options(step)) > 1
        has_elder = step > 1 and self.partner(step - 1) < step - 1
        return has_elder or self.is_node(self.partner(step) + 1)

    def is_dead_end(self, step: int) -> bool:
        """Does this step undo a node that led nowhere?"""
        turns = step <= len(self) and self.is_node(step - 1) and not self.is_node(step)
        return turns and not self.is_solution(step - 1)

    def is_solution(self, step: int) -> bool:
        return bisect_left(self.solved_at, step) != bisect_right(self.solved_at, step)

    def partner(self, step: int) -> int:
        """The step that undid a node (len + 1 if none did), or the node that an undo undid."""
        return self._index.links[step]

    def path(self, step: int) -> list[int]:
        """The steps that placed the nodes from the root down to where the search stands."""
        return [*self._upwards(step)][::-1]

    def _upwards(self, step: int) -> Iterator[int]:
        links = self._index.links
        while step > 0:
            if links[step] > step:  # so it is a node
                yield step
                step -= 1
            else:
                step = links[step] - 1  # from an undo, leap its whole branch

    def children(self, node: int) -> Iterator[int]:
        """The nodes directly below a node, or below the root, 0."""
        step, end = node + 1, self.partner(node)
        while step < end:
            if self.is_node(step):
                yield step
            step = max(step, self.partner(step)) + 1

    def tried(self, step: int) -> list[int]:
        """The finished branches below the node at which the search stands."""
        parent = next(self._upwards(step), 0)
        return [child for child in self.children(parent) if self.partner(child) <= step]

    def nodes_at(self, step: int) -> int:
        """How many nodes had been placed by this step."""
        block = step // SNAPSHOT_EVERY
        recent = self.log[block * SNAPSHOT_EVERY : step]
        return self._index.snapshots[block][1] + sum(self.moves[c].kind != UNDO for c in recent)

    def board_at(self, step: int) -> Board:
        if self.board is None:
            raise ValueError(f"'{self.name}' is not a Sudoku search: use path() and move()")
        block = self._checked(step, 0) // SNAPSHOT_EVERY
        digits, size = bytearray(self._index.snapshots[block][0]), self.board.size
        for code in self.log[block * SNAPSHOT_EVERY : step]:
            _, (row, col), digit, _, _ = self.moves[code]
            digits[row * size + col] = digit
        return Board(bytes(digits), self.board.digits)

    def ruled_out(self, node: int) -> list[Move]:
        """The candidates that the solver struck just after this node."""
        steps, codes = self.strikes
        return [self.moves[c] for c in codes[bisect_left(steps, node) : bisect_right(steps, node)]]

    def options(self, node: int, grid: Grid | None = None) -> Options:
        """What the solver had to choose from at a node. `grid` saves looking up the board."""
        kind, variable, value, options, _ = self.move(node)
        if options or kind == FILL:
            return options or ((variable, value),)
        if self.board:
            legal = candidates(grid or self.board_at(node).rows(), variable)
            return tuple((variable, digit) for digit in sorted({*legal, value}))
        parent = next(self._upwards(node - 1), 0)  # no rules to ask, so go by what it tried
        return tuple(self.move(child)[1:3] for child in self.children(parent))

    def _checked(self, step: int, first: int) -> int:
        if not first <= step <= len(self.log):
            raise ValueError(f"There is no step {step}: choose from {first} to {len(self):,}")
        return step

    @cached_property
    def _index(self) -> Index:
        """One pass over the log, put off until somebody looks so that recording stays cheap."""
        size = self.board.size if self.board else 0
        variables = dict.fromkeys(move.variable for move in self.moves)
        slots = {v: v[0] * size + v[1] if size else n for n, v in enumerate(variables)}
        table = [(m.kind, slots[m.variable], m.value if size else 0) for m in self.moves]
        digits = bytearray(self.board.digits if self.board else len(slots))
        count = len(self) + 1
        depths, links = array("I", [0]) * count, array("I", [count]) * count
        placed: list[list[int]] = [[] for _ in digits]  # each variable's nodes on the path
        path: list[tuple[int, int]] = []  # nodes, with their variables
        snapshots, depth, nodes = [], 0, 0
        for start in range(0, count, SNAPSHOT_EVERY):
            snapshots.append((bytes(digits) if size else b"", nodes))
            for step, code in enumerate(self.log[start : start + SNAPSHOT_EVERY], start + 1):
                kind, slot, digit = table[code]
                digits[slot] = digit
                if kind != UNDO:
                    path.append((step, slot))
                    placed[slot].append(step)
                    depth += kind == PLACE
                    nodes += 1
                elif placed[slot]:
                    node = placed[slot][-1]
                    while path and path[-1][0] >= node:  # a faulty solver leaves deeper nodes
                        deeper, its_slot = path.pop()
                        placed[its_slot].pop()
                        links[deeper] = step
                    links[step], depth = node, depths[node - 1]
                else:
                    links[step] = step  # it erased something that was not on the path
                depths[step] = depth
        return Index(depths, links, snapshots)
