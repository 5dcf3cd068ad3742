"""A search tree, ready to draw: read from a Trace or a Recording, and then laid out.

Nodes are numbered in the order of a walk down the tree, so that a node's branch is the run of
numbers that follows it. Node 0 is the start, which is above all the others.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...trace import Trace
from ...tracing.describe import brief
from ...tracing.functions import Function
from ...tracing.recording import NONE, Call, Recording
from ...tracing.tree import CallTree
from ..wording import labels
from .searches import Numbers, Search, node_steps

MOST_MARKED = 250_000  # calls. Asking each whether it is an answer or a repeat takes time.
VALUE_LENGTHS = (30, 18, 12, 8)  # in characters, tried in turn until the labels fit


@dataclass(frozen=True)
class Outline:
    sizes: Numbers  # of each node's branch, itself included
    texts: Callable[[int], list[str]]  # ways to label a node, the fullest first
    path: list[int]  # from the top down to where the search ended
    answers: list[int]
    repeats: list[int]
    top: int = 0  # the first node to draw: one outermost call needs no start above it
    key: str = ""  # how to read the labels
    unmarked: str = ""  # what was left out, if anything


def outline_of(search: Search) -> Outline:
    return trace_outline(search) if isinstance(search, Trace) else recording_outline(search)


def trace_outline(trace: Trace) -> Outline:
    steps = np.concatenate([[0], node_steps(trace)])
    undone = np.fromiter(map(trace.partner, steps.tolist()), np.int64, len(steps))
    sizes = np.searchsorted(steps, undone) - np.arange(len(steps))

    def texts(node: int) -> list[str]:
        move = trace.move(int(steps[node]))
        variable, value = labels(trace, move.variable, move.value)
        return [f"{variable}={value}", value]

    path = np.flatnonzero(undone > len(trace))
    answers = np.flatnonzero(np.isin(steps, np.asarray(trace.solved_at)))
    return Outline(sizes, texts, path.tolist(), answers.tolist(), repeats=[])


def recording_outline(run: Recording) -> Outline:
    tree = CallTree(run)
    node_of, sizes = walk_order(tree)
    call_at = {node_of[number]: number for number in run.node_numbers}
    functions = {run.log.functions[number] for number in run.node_numbers}
    results = (run.log.results[number] for number in run.node_numbers)
    returns = any(not isinstance(result, GeneratorExit | None) for result in results)

    def texts(node: int) -> list[str]:
        call = run.calls[call_at[node]]
        return call_texts(tree, call, named=len(functions) > 1, returns=returns)

    ended_in = [] if run.finished or not run.events else tree.path(run.events[-1])
    marked = list(tree) if run.nodes <= MOST_MARKED else []
    return Outline(
        sizes,
        texts,
        path=[node_of[call.number] for call in ended_in],
        answers=[node_of[call.number] for call in marked if tree.found_answer(call)],
        repeats=[node_of[call.number] for call in marked if tree.repeats(call)],
        top=1 if run.nodes and sizes[1] == run.nodes else 0,
        key=key_for(tree, functions, returns),
        unmarked="too many calls to mark answers and repeats" if run.nodes > MOST_MARKED else "",
    )


def key_for(tree: CallTree, functions: set[Function], returns: bool) -> str:
    """As in "Each box: start, path → result"."""
    forms = []
    for function in functions:
        names = ", ".join(tree.varying[function])
        forms.append(names if names and len(functions) == 1 else f"{function.name}({names})")
    key = f"Each box: {' or '.join(sorted(forms))}"
    return f"{key} → result" if returns else key


def walk_order(tree: CallTree) -> tuple[list[int], Numbers]:
    """Each call's node, and each node's size.

    The order in which calls began will not do, because generators can take turns.
    """
    parents, numbers = tree.parents, tree.run.node_numbers
    sizes = [1] * (len(parents) + 1)  # by call. The start's entry is the last, at NONE.
    for number in reversed(numbers):
        sizes[parents[number]] += sizes[number]
    node_of, next_child = [0] * len(sizes), [1] * len(sizes)
    in_order = np.full(len(numbers) + 1, sizes[NONE])
    for number in numbers:
        node = node_of[number] = next_child[parents[number]]
        next_child[parents[number]] += sizes[number]
        next_child[number] = node + 1
        in_order[node] = sizes[number]
    return node_of, in_order


def call_texts(tree: CallTree, call: Call, named: bool, returns: bool) -> list[str]:
    """On one line, on two, and with a line for each value; then the same with shorter values."""
    texts = []
    for length in VALUE_LENGTHS:
        values = [text for _, text in tree.label(call, length)]
        given = ", ".join(values)
        if named or not values:
            given, values = f"{call.name}({given})", [call.name, *values]
        result = result_lines(call, length) if returns else []
        texts += [" ".join([given, *result]), "\n".join([given, *result])]
        texts.append("\n".join([*values, *result]))
    return [*texts, given]


def result_lines(call: Call, length: int) -> list[str]:
    if call.ended is None or isinstance(call.error, GeneratorExit):
        return []
    if call.error is not None:
        return [f"→ {type(call.error).__name__}"]
    return [f"→ {brief(call.result, length)}"]


class Layout(NamedTuple):
    spots: NDArray[np.float64]  # along a level. The branch ends are at 1, 2, 3 and so on.
    levels: Numbers
    parents: Numbers
    leaves: int
    deepest: int


def layout_of(sizes: Numbers) -> Layout:
    """Put each node above the middle of its branch's ends, with no Python loop over nodes."""
    count, nodes = len(sizes), np.arange(len(sizes))
    after = nodes + sizes  # the first node that is outside the branch
    leaves_before = np.concatenate([[0], np.cumsum(sizes == 1)])
    spots = (leaves_before[nodes] + 1 + leaves_before[after]) / 2
    # A node's level is the number of branches that began before it and have not ended.
    levels = nodes - np.cumsum(np.bincount(after))[:count]
    # Its parent is the latest node before it on the level above.
    by_level = np.sort(levels * count + nodes)
    parents = by_level[np.searchsorted(by_level, (levels - 1) * count + nodes) - 1] % count
    parents[0] = 0
    return Layout(spots, levels, parents, int(leaves_before[-1]), int(levels.max()))
