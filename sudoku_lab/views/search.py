"""The one way in which the stepper and the plots see a search, be it a Trace or a Recording."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import compress, count
from typing import Protocol

from ..board import Board
from ..drawing.layout import ANSWER, DEAD_END, REPEAT, Label
from ..trace import FILL, UNDO, Trace
from ..tracing.describe import brief, is_table
from ..tracing.functions import Function
from ..tracing.recording import NONE, Call, Recording
from ..tracing.tree import CallTree, changes
from .choices import Choices, Option, is_something
from .wording import labels

START = 0  # the node that is above all the others
ROOM = 18  # characters for each value in a label
MOST_VALUES = 4  # in a label
MOST_NAMING = 20  # calls that are looked at, to see which values fit in one
MOST_MARKED = 250_000  # calls. Asking each whether it is an answer or a repeat takes time.


class Search(Protocol):
    """A tree that grew step by step. A node is a number, and later nodes have higher ones."""

    source: Trace | Recording  # for what both have: name, outcome, counts and number of steps
    board: Board | None = None
    maker: str  # the words for what searched, for a level of the tree, and for an answer
    level_name: str
    answer_name: str
    key: str = ""  # how to read a label
    has_tree: bool = True  # a function that steps by the turns of a loop has none

    @property
    def depths(self) -> Sequence[int]:
        """The depth after each step."""
        return self.source.depths

    @property
    def nodes_text(self) -> str:
        return f"{self.source.count} node{'' if self.source.nodes == 1 else 's'}"

    def children(self, node: int) -> Iterator[int]: ...

    def choice(self, node: int) -> str:
        """What was chosen on the way to it from its parent."""

    def pruned(self, node: int) -> list[Option]:
        """Its options that led to no node."""
        return []

    def options(self, node: int) -> list[Option]:
        """Every option that it tried, in order, pruned or not."""
        taken = [
            Option(self.choice(each), each, self.span(each)[0]) for each in self.children(node)
        ]
        return sorted(self.pruned(node) + taken, key=lambda option: option.step)

    def span(self, node: int) -> tuple[int, int]:
        """The steps at which it began and ended. One that never ended does so after the last."""

    def size(self, node: int) -> int:
        """How many nodes its branch has, itself included."""

    def label(self, node: int, step: int) -> Label:
        """As it stands at this step."""

    def holds_answer(self, node: int) -> bool:
        """Did this finished branch give an answer?"""

    def final_path(self) -> list[int]:
        """The nodes that are under way at the end, from the top down."""

    def tree(self) -> tuple[list[int], list[int]]:
        """START and every node as it began, and the position of each one's parent among them."""

    def node_depths(self) -> Iterator[int]:
        """The depth of every node."""

    def marked(self) -> tuple[Collection[int], Collection[int]] | None:
        """All the answers and all the repeats, or None if there are too many nodes to ask."""


class TraceSearch(Search):
    """A node is the step that placed it."""

    source: Trace
    maker, level_name, answer_name = "solver", "nodes from the root", "solution"

    def __init__(self, trace: Trace) -> None:
        self.source, self.board = trace, trace.board

    def children(self, node: int) -> Iterator[int]:
        return self.source.children(node)

    def choice(self, node: int) -> str:
        variable, value = labels(self.source, *self.source.move(node)[1:3])
        return f"{variable[:ROOM]}={value[:ROOM]}"

    def span(self, node: int) -> tuple[int, int]:
        return node, self.source.partner(node)

    def size(self, node: int) -> int:
        trace = self.source
        return trace.nodes_at(min(trace.partner(node), len(trace))) - trace.nodes_at(node - 1)

    def label(self, node: int, step: int) -> Label:
        trace, marks = self.source, ""
        if trace.is_solution(node):
            marks = ANSWER
        elif node < step and trace.is_dead_end(node + 1):
            marks = DEAD_END
        return Label("", marks, square=trace.move(node).kind == FILL)

    def holds_answer(self, node: int) -> bool:
        began, ended = self.span(node)
        return bisect_left(self.source.solved_at, began) < bisect_left(self.source.solved_at, ended)

    def final_path(self) -> list[int]:
        return self.source.path(len(self.source))

    def tree(self) -> tuple[list[int], list[int]]:
        nodes, parents, partner = [START, *self._nodes()], [0], self.source.partner
        for parent, node in enumerate(nodes[1:]):
            if nodes[parent] != node - 1:  # something was undone since the node before
                while partner(nodes[parent]) < node:
                    parent = parents[parent]
            parents.append(parent)
        return nodes, parents

    def _nodes(self) -> Iterator[int]:
        is_node = [move.kind != UNDO for move in self.source.moves]
        return compress(count(1), map(is_node.__getitem__, self.source.log))

    def node_depths(self) -> Iterator[int]:
        return map(self.depths.__getitem__, self._nodes())

    def marked(self) -> tuple[Collection[int], Collection[int]]:
        return set(filter(self.source.is_node, self.source.solved_at)), ()


class RecordingSearch(Search):
    """A node is one more than the number of its call."""

    source: Recording
    maker, level_name, answer_name = "function", "depth", "an answer"

    def __init__(self, run: Recording) -> None:
        self.source, self.calls = run, CallTree(run)
        self.choices, self.has_tree = Choices(self.calls), not run.turns
        self.functions = {each for each in self.calls.varying if each.recursive}

    @cached_property
    def key(self) -> str:  # type: ignore[override]
        if len(self.functions) != 1:
            return "Each node is a call"
        [function] = self.functions
        names = ", ".join(self._shown[function])
        return names and f"Each node is a call of {function.name}, labelled with its {names}"

    @cached_property
    def _shown(self) -> dict[Function, list[str]]:
        """What tells calls apart, except the tables that are too large to read in a box."""
        shown = {function: names.copy() for function, names in self.calls.varying.items()}
        for call in self.calls.sample[:MOST_NAMING]:
            for name, value in self.calls.values(call).items():
                if name in shown[call.function] and is_table(value) and "…" in brief(value, ROOM):
                    shown[call.function].remove(name)
        return {function: names[:MOST_VALUES] for function, names in shown.items()}

    def call(self, node: int) -> Call:
        return self.source.calls[node - 1]

    def children(self, node: int) -> Iterator[int]:
        return (call.number + 1 for call in self.calls.children(self.call(node) if node else None))

    def choice(self, node: int) -> str:
        return self.choices.choice(self.call(node))

    def pruned(self, node: int) -> list[Option]:
        return self.choices.pruned(self.call(node)) if node else []

    def span(self, node: int) -> tuple[int, int]:
        return self.calls.step_of(self.call(node)), self.calls.end_step(self.call(node))

    def size(self, node: int) -> int:
        return self.calls.size(self.call(node))

    def label(self, node: int, step: int) -> Label:
        call = self.call(node)
        values = self.calls.values(call)
        text = ", ".join(brief(values.get(name), ROOM) for name in self._shown[call.function])
        if len(self.functions) != 1:
            text = f"{call.name}({', '.join(part for _, part in self.calls.label(call, ROOM))})"
        marks = REPEAT if self.calls.repeats(call) else ""
        if self.calls.end_step(call) > step:
            return Label(text, marks)
        if call.error is not None and not isinstance(call.error, GeneratorExit):
            text += f" → {type(call.error).__name__}"
        elif call.result is not None and text and not is_table(call.result):
            text += f" → {brief(call.result, ROOM)}"
        if self.calls.found_answer(call):
            marks += ANSWER
        elif self.is_dead_end(call):
            marks += DEAD_END
        return Label(text, marks)

    def is_dead_end(self, call: Call) -> bool:
        """It went no deeper and came back with nothing, in a search for something."""
        calls = self.calls
        if (
            calls.size(call) > 1
            or is_something(call.result)
            or call.error
            or not call.function.recursive
        ):
            return False
        if calls.found_answer(call) or call.number in self._yielders:
            return False
        if calls.has_answers or call.result is False:
            return True
        printed = self.source.printed(call.began, call.ended)
        return bool(self.choices.pruned(call)) and not changes(call) and not printed

    @cached_property
    def _yielders(self) -> set[int]:
        return {self.source.log.owners[event] for event in self.source.log.yielded}

    def holds_answer(self, node: int) -> bool:
        return self.calls.found_answer(self.call(node)) or self.calls.holds_answer(self.call(node))

    def final_path(self) -> list[int]:
        run = self.source
        calls = [] if run.finished or not run.events else self.calls.path(run.events[-1])
        return [call.number + 1 for call in calls]

    def tree(self) -> tuple[list[int], list[int]]:
        numbers, callers = self.source.node_numbers, self.calls.parents
        positions = dict(zip([NONE, *numbers], count()))
        parents = [0, *(positions[callers[number]] for number in numbers)]
        return [START, *(number + 1 for number in numbers)], parents

    def node_depths(self) -> Iterator[int]:
        return map(self.source.levels.__getitem__, self.source.node_numbers)

    def marked(self) -> tuple[Collection[int], Collection[int]] | None:
        if self.source.nodes > MOST_MARKED:
            return None
        answers = {call.number + 1 for call in self.calls if self.calls.found_answer(call)}
        return answers, {call.number + 1 for call in self.calls if self.calls.repeats(call)}


def searches_of(sources: Sequence[object], example: str) -> list[Search]:
    """What the user handed to a view. `example` is a right call, for the refusal."""
    searches: list[Search] = []
    for source in sources or [None]:
        match source:
            case Trace():
                searches.append(TraceSearch(source))
            case Recording():
                searches.append(RecordingSearch(source))
            case _:
                raise ValueError(f"Give what lab.record or lab.watch returns, as in {example}")
    return searches
