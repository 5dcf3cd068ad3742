"""Exercises on constraint graphs."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import combinations, product
from random import Random
from typing import Any

from ..marking.exercise import Case, Exercise
from .definition import Inputs, each, exercise
from .samples import every_subset

Graph = dict[str, list[str]]  # each variable's neighbours
Domains = dict[str, list[int]]
Students = dict[int, list[str]]  # each student's courses

NAMES = "ABCDEFG"
RGB = ["red", "green", "blue"]
LONG_NAMES = ["WA", "NT", "SA", "A", "NSW", "wa"]  # not in order, and one is a part of others

# Any three towers in a row must differ, so only 6 of the 3 ** 20 ways to give channels work.
LONG_ROAD = {name: 2 * place for place, name in enumerate("ABCDEFGHIJKLMNOPQRST")}

# Each word is one student's courses. Three slots are enough, but a search that never backs up
# does not find them, even with MRV and degree.
NEED_AN_UNDO = "AB AF AG BC BG BH CD CE DE DF EF FH", "AB AD AF AH BC BF CE CG DE EG EH GH"


def graph_of(variables: Iterable[str], pairs: Iterable[tuple[str, ...]]) -> Graph:
    joined = {frozenset(pair) for pair in pairs}
    names = list(dict.fromkeys(variables))
    return {a: [b for b in names if a != b and frozenset((a, b)) in joined] for a in names}


def graphs() -> Iterator[Graph]:
    """Every graph of up to three variables, and then some larger ones."""
    for size in 1, 2, 3:
        for chosen in every_subset(combinations(NAMES[:size], 2)):
            yield graph_of(NAMES[:size], chosen)
    chance = Random(0)
    for size in 4, 5, 6:
        for count in range(size - 1, size + 3):
            names = (LONG_NAMES if count % 2 else NAMES)[:size]
            yield graph_of(names, chance.sample(list(combinations(names, 2)), count))


def colourings(graph: Graph, values: Collection[Any]) -> list[dict[str, Any]]:
    """Extend every colouring so far by one variable at a time. There is no undo to get wrong."""
    found: list[dict[str, Any]] = [{}]
    for name, others in graph.items():
        found = [
            chosen | {name: value}
            for chosen, value in product(found, values)
            if value not in map(chosen.get, others)
        ]
    return found


def small_domains(graph: Graph, chance: Random) -> Domains:
    return {name: sorted(chance.sample([1, 2, 3], chance.choice([1, 2, 2, 3]))) for name in graph}


class GraphExercise(Exercise):
    """Neighbours may come as a list or a set, in any order, but each only once."""

    def accepts(self, got: Any, case: Case) -> bool:
        if not isinstance(got, dict) or got.keys() != case.expected.keys():
            return False
        return all(
            isinstance(others, Collection)
            and not isinstance(others, str)
            and sorted(others, key=str) == sorted(case.expected[name])
            for name, others in got.items()
        )


def judge_colouring(graph_for: Callable[..., Graph], got: Any, problem: Any, count: int) -> Any:
    """Any values from 1 to `count` are right if neighbours differ. A text says what is wrong."""
    graph, values = graph_for(problem), range(1, count + 1)
    if got is None or got == {}:
        possible = colourings(graph, values)
        return f"There is an answer, such as {possible[0]}" if possible else True
    if not isinstance(got, dict) or got.keys() != graph.keys():
        return f"An answer is None, or a dictionary with the keys {list(graph)}"
    for name, others in graph.items():
        if got[name] not in values:
            return f"{name} needs a number from 1 to {count}"
        for other in others:
            if got[name] == got[other]:
                return f"{name} and {other} must differ"
    return True


def tower_graph(towers: dict[str, int]) -> Graph:
    near = [(a, b) for a, b in combinations(towers, 2) if abs(towers[a] - towers[b]) <= 4]
    return graph_of(towers, near)


@exercise("tower_channels", lambda *_: None, valid=partial(judge_colouring, tower_graph))
def towers_and_counts() -> Inputs:
    chance = Random(0)
    roads = [[0], [0, 3], [0, 4], [0, 5], [9, 0], [2, 2], [0, 3, 7], [0, 11, 3, 7]]
    roads += [chance.sample(range(14), size) for size in (3, 4, 4, 5, 6)]
    yield from product([dict(zip(NAMES, road)) for road in roads], (1, 2, 3))
    yield from product([dict(zip(LONG_NAMES, [102, 98, 9, 100, 99]))], (3, 4))
    yield LONG_ROAD, 3


def domains_after(graph: Graph, domains: Domains, variable: str, value: int) -> Domains:
    return {
        name: [other for other in domain if other != value or name not in graph[variable]]
        for name, domain in domains.items()
        if name != variable
    }


@exercise("domains_after", domains_after, read_only=True)
def assignments() -> Inputs:
    chance = Random(0)
    for graph in graphs():
        domains = small_domains(graph, chance)
        first, last = list(graph)[0], list(graph)[-1]
        yield graph, domains, first, domains[first][0]
        if len(graph) > 3:  # the first has its value, and so no domain
            waiting = {name: domains[name][::-1] for name in graph if name != first}
            yield graph, waiting, last, waiting[last][0]


def count_colourings(graph: Graph, colours: list[str]) -> int:
    return len(colourings(graph, colours))


@exercise("count_colourings", count_colourings, within=[((tower_graph(LONG_ROAD), RGB), 5000)])
def graphs_and_colours() -> Inputs:
    return product(graphs(), [["red"], ["red", "green"], RGB])


def set_to_return(me: str, blockers: set[str], received: list[set[str]]) -> set[str]:
    jumps = [conflicts for conflicts in received if me not in conflicts]
    return jumps[0] if jumps else blockers.union(*received) - {me}


@exercise("set_to_return", set_to_return)
def conflict_sets() -> Inputs:
    lines = "", "BX", "B", "X", "BX CX", "BX C", "BC DX", "B C", "ABX CDX"
    for line, blockers in product(lines, ["A", "AE", ""]):
        if line or blockers:
            yield "X", set(blockers), [set(word) for word in line.split()]
    for received in [], [{"SA", "A"}], [{"A", "S"}], [{"SA", "NT"}, {"WA"}, {"Q"}]:
        yield "SA", {"NSW"}, received


def consistent(graph: Graph, domains: Domains) -> Domains:
    """Sweep over every value until a sweep removes nothing. There is no queue to get wrong."""
    while True:
        kept = {
            name: [v for v in domain if all(set(domains[other]) - {v} for other in graph[name])]
            for name, domain in domains.items()
        }
        if kept == domains:
            return kept
        domains = kept


@exercise("arc_consistent", consistent)
def graphs_and_domains() -> Inputs:
    """No domain becomes empty, as the lesson promises."""
    chance = Random(0)
    problems = [(graph, small_domains(graph, chance)) for graph in graphs() for _ in range(4)]
    for size in 3, 4, 5, 6:  # a removal has to travel the whole of a chain, from either end
        names = NAMES[:size]
        chain = graph_of(names, zip(names, names[1:]))
        for end in names[0], names[-1]:
            problems.append((chain, {name: [1] if name == end else [1, 2] for name in names}))
    problems.sort(key=lambda problem: len(problem[0]))
    return [problem for problem in problems if all(consistent(*problem).values())]


def schools() -> Iterator[Students]:
    yield {1: ["A"]}
    yield {1: ["A", "B"]}
    yield {1: ["A", "B"], 2: ["B", "A"]}
    yield {1: ["A", "B", "C"]}
    yield {1: ["A", "B"], 2: ["C"]}
    yield {207: ["Music", "Art"], 0: ["Art", "Art 2"], 31: ["Music"]}
    for graph in graphs():
        pairs = [[a, b] for a in graph for b in graph[a] if a < b]
        if len(pairs) > 1:
            yield dict(enumerate(pairs, 1))
    yield {1: ["A", "B", "C"], 2: ["C", "D", "E", "F"], 3: ["A", "F"]}
    for line in NEED_AN_UNDO:
        yield dict(enumerate(map(list, line.split()), 1))


def exam_graph(students: Students) -> Graph:
    courses = [course for taken in students.values() for course in taken]
    return graph_of(courses, (p for taken in students.values() for p in combinations(taken, 2)))


@exercise("exam_neighbours", exam_graph, kind=GraphExercise)
def each_school() -> Inputs:
    return each(*schools())


@exercise("timetable", lambda *_: None, valid=partial(judge_colouring, exam_graph))
def schools_and_slots() -> Inputs:
    yield from product(schools(), (1, 2, 3, 4))
    towers = list(LONG_ROAD)
    yield {n: towers[n : n + 3] for n in range(len(towers) - 2)}, 3
