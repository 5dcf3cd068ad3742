"""The options of a watched call: the choice that led to each child, and those that were pruned."""

import ast
from bisect import bisect_left
from collections import deque
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeGuard

from ..tracing.describe import brief, differences
from ..tracing.functions import Function
from ..tracing.recording import NONE, Call
from ..tracing.snapshots import UNSET, Instance, same
from ..tracing.syntax import Turn, loop_names, loops_around, statement_at, turns_of
from ..tracing.tree import CallTree, lasting

ROOM = 16  # characters for a value in a choice
MOST_PARTS = 2  # values in a choice
FAMILIES, SIBLINGS = 40, 10  # that are looked at, to see how a function keeps its choices
# An expression made only of these can be worked out from the recorded values.
HARMLESS = (ast.Name, ast.Constant, ast.Subscript, ast.Slice, ast.Tuple, ast.BinOp, ast.Load)


class Option(NamedTuple):
    """One of the ways on from a node."""

    text: str  # the choice, as on the edge
    child: int | None  # the node that it led to, or None if it was pruned
    step: int  # the first at which it has been tried
    line: int | None = None  # of the last test that ran, if it was pruned
    reason: str = ""  # as in: the test “n > 0” on line 4 was false


def is_harmless(part: ast.AST) -> TypeGuard[ast.expr]:
    inside = (isinstance(each, HARMLESS + (ast.Add, ast.Sub)) for each in ast.walk(part))
    return isinstance(part, ast.expr) and all(inside)


def is_something(result: Any) -> bool:
    """Not None, False, 0 or empty. An object from a library is not asked: it may refuse."""
    return not isinstance(result, int | float | str | list | tuple | set | dict | None) or bool(
        result
    )


def plain_fields(value: Any) -> Any:
    """Linked objects are copied only so deep, so they are told apart by their own plain values."""
    if not isinstance(value, Instance):
        return value
    return {
        key: item for key, item in value.attributes.items() if isinstance(item, int | float | str)
    }


def bare(value: Any) -> str:
    """A text needs no quotes on an edge."""
    text = brief(value, ROOM)
    return text[1:-1] if isinstance(value, str) and value.strip() else text


def addition(before: Any, after: Any) -> str | None:
    """What was put on the end of a path: "" if nothing was, and None if it changed otherwise."""
    if same(before, after):
        return ""
    if isinstance(before, str) and isinstance(after, str):
        return bare(after[len(before) :]) if after.startswith(before) else None
    if type(before) is not type(after) or not isinstance(after, list | tuple | deque | dict):
        return None
    old, new = (list(each.items() if isinstance(each, dict) else each) for each in (before, after))
    if not new or not same(old, new[:-1]):
        return None
    return "=".join(map(bare, new[-1])) if isinstance(after, dict) else bare(new[-1])


class Choices:
    def __init__(self, tree: CallTree) -> None:
        self.tree, self.run = tree, tree.run
        self.turns, self.choice = cache(self._turns), cache(self._choice)
        self.pruned, self._naming = cache(self._pruned), cache(self._find_naming)

    def _choice(self, child: Call) -> str:
        """The item added to the path; or else the loop's variable; or else what else differs."""
        parent = self.tree.parent(child)
        if parent is None:
            return ""
        if added := self._added(parent, child):
            return added
        if turn := self._turn_of(parent, child):
            return self._loop_text(parent, turn)
        siblings = zip(range(3), self.tree.children(parent))
        others = [text for _, sibling in siblings if (text := self._added(parent, sibling))]
        if added == "" and len(others) == 1:
            return f"no {others[0]}"
        before, after, parts = self.tree.values(parent), self.tree.values(child), []
        for name in self.tree.varying[child.function]:
            if isinstance(before.get(name), Instance):  # such as `node`, which is now `node.left`
                wanted = plain_fields(after.get(name))
                links = [
                    key
                    for key in before
                    if key.startswith(f"{name}.") and same(plain_fields(before[key]), wanted)
                ]
                parts += links if len(links) == 1 else []
            else:
                places = differences(name, before.get(name, UNSET), after.get(name, UNSET))
                parts += [f"{place}={bare(new)}" for place, _, new in places]
        return ", ".join(parts if len(parts) <= MOST_PARTS else [*parts[:MOST_PARTS], "…"])

    def _pruned(self, node: Call) -> list[Option]:
        """The turns that made no recursive call, unless they returned a result or raised.

        A call that a cache answers is not seen, so a turn that may have made one is left out.
        """
        used = [self._turn_of(node, child) for child in self.tree.children(node)]
        ends: set[int | None] = {turn.end for turn in used if turn}
        if node.error or is_something(node.result):
            ends.add(node.ended)
        lines = self.run.log.lines
        return [
            self._pruning(node, turn)
            for turn in self.turns(node)
            if turn.end not in ends
            and not any(self._calls.get((node.function, lines[event])) for event in turn.events)
        ]

    def _pruning(self, node: Call, turn: Turn) -> Option:
        text, step = self._loop_text(node, turn), self.run.step_at(turn.end - 1) + 1
        lines = [self.run.log.lines[event] for event in (*turn.events, turn.end)]
        for line, following in reversed(list(zip(lines, lines[1:]))):
            statement = statement_at(node.function.code, line)
            if statement and isinstance(statement.node, ast.If):
                taken = statement.leads_into_body(following)
                verdict = {True: "was true", False: "was false", None: "ran last"}[taken]
                reason = f"the test “{ast.unparse(statement.node.test)}” on line {line} {verdict}"
                return Option(text, None, step, line, reason)
        return Option(text, None, step, lines[-2], f"line {lines[-2]} ran last")

    @cached_property
    def _calls(self) -> dict[tuple[Function, int], bool]:
        """Each line that called a node, and whether that went through a cache."""
        log, sites = self.run.log, {}
        for number in self.run.node_numbers[: bisect_left(log.began, self.run.lined.stop)]:
            parent, is_cached = self.tree.parents[number], log.functions[number].is_cached
            while log.callers[number] != parent:  # it was called through a helper
                number = log.callers[number]
            if parent != NONE:
                sites[log.functions[parent], log.caller_lines[number]] = is_cached
        return sites

    @cached_property
    def _loops(self) -> dict[Function, set[ast.For]]:
        """For each function, the innermost `for` around each of those lines."""
        found: dict[Function, set[ast.For]] = {}
        for function, line in self._calls:
            loops = [
                each for each in loops_around(function.code, line) if isinstance(each, ast.For)
            ]
            found.setdefault(function, set()).update(loops[-1:])
        return found

    def _turns(self, node: Call) -> list[Turn]:
        events, lines = self.run.own_events.get(node.number, []), self.run.log.lines
        loops = self._loops.get(node.function, ())
        turns = [turn for loop in loops for turn in turns_of(loop, events, lines, node.ended)]
        return sorted(turns, key=lambda turn: turn.end)

    def _turn_of(self, parent: Call, child: Call) -> Turn | None:
        turns = self.turns(parent)
        place = bisect_left(turns, child.began, key=lambda turn: turn.end)
        return turns[place] if place < len(turns) and turns[place].events[0] < child.began else None

    def _loop_text(self, node: Call, turn: Turn) -> str:
        """The loop's variables. They are named if the path is given something else."""
        path, expression = self._naming(node.function)
        if expression and (text := self._value(expression, node, turn)):
            return text
        values = self.run.variables(turn.events[0])
        names = [name for name in loop_names(turn.loop) if name in values]
        if path and not isinstance(lasting(node).get(path), dict):
            return ", ".join(f"{name}={bare(values[name])}" for name in names)
        text = ", ".join(bare(values[name]) for name in names)
        match turn.loop:
            case ast.For(iter=ast.Subscript(ast.Name(table), ast.Name(key))):
                if table in self.tree.varying[node.function] and key in values:
                    return f"{bare(values[key])}={text}"  # as in `for colour in domains[state]`
        return text

    def _added(self, parent: Call, child: Call) -> str | None:
        path, _ = self._naming(parent.function)
        return addition(lasting(parent).get(path), lasting(child).get(path)) if path else None

    def _find_naming(self, function: Function) -> tuple[str, ast.expr | None]:
        """The variable that holds the path, and what in the loop is always the item added to it."""
        parents = [call for call in self.tree.sample if call.function is function][:FAMILIES]
        edges = [(a, b) for a in parents for _, b in zip(range(SIBLINGS), self.tree.children(a))]
        states = [(lasting(parent), lasting(child)) for parent, child in edges]
        families = len({parent for parent, _ in edges})
        for name in states[0][1] if states else ():
            added = [addition(before.get(name), after.get(name)) for before, after in states]
            distinct = len({(parent, text) for (parent, _), text in zip(edges, added)})
            tells_apart = distinct > families or families == len(edges)
            if tells_apart and any(added) and None not in added and name not in self.tree.stores:
                return name, self._source_of(dict(zip(edges, added)))
        return "", None

    def _source_of(self, added: dict[tuple[Call, Call], str | None]) -> ast.expr | None:
        """Such as `nums[i]`, so that a pruned option can be labelled as its siblings are."""
        turns = [(a, turn, text) for (a, b), text in added.items() if (turn := self._turn_of(a, b))]
        for part in filter(is_harmless, ast.walk(turns[0][1].loop) if turns else ()):
            if all(self._value(part, node, turn) == text for node, turn, text in turns):
                return part
        return None

    def _value(self, expression: ast.expr, node: Call, turn: Turn) -> str | None:
        """At the turn's first test, which every option reaches, pruned or not."""
        tests = [each.lineno for each in turn.loop.body if isinstance(each, ast.If)]
        event = next((e for e in turn.events if self.run.log.lines[e] in tests), turn.events[0])
        try:
            code = compile(ast.Expression(expression), "<choice>", "eval")
            return bare(eval(code, {"__builtins__": {}}, self.run.variables(event)))
        except Exception:  # such as an index that the test was about to refuse
            return None
