"""Where the nodes of a graph go, when the user does not say.

Nodes are numbered from 0, and a point is a complex number: x to the right, and y downwards.
"""

import cmath
from functools import lru_cache
from itertools import combinations
from random import Random

from .layout import lay_out

Links = tuple[tuple[int | None, ...], ...]  # each node's neighbours. None is a missing child.
ROUNDS = 40
CLEARANCE = 0.3  # between an edge and a node that it passes, where an edge is about 1 long


@lru_cache(maxsize=64)
def arranged(links: Links) -> list[complex]:
    """A tree grows downwards. Other graphs are spread out, or else put in a ring."""
    if points := as_tree(links):
        return points
    edges = [(a, b) for a, others in enumerate(links) for b in others if b is not None and a != b]
    points = spread_out(len(links), edges)
    if any(is_in_the_way(point, points[a], points[b]) for a, b in edges for point in points):
        return [cmath.rect(1, cmath.tau * (n / len(links) - 0.25)) for n in range(len(links))]
    return points


def as_tree(links: Links) -> list[complex] | None:
    """None unless one node has no parent, and leads to every other in just one way."""
    children = [child for others in links for child in others if child is not None]
    order: list[int | None] = [*set(range(len(links))).difference(children)]
    if len(order) != 1 or len(children) != len(links) - 1:
        return None
    parents = [0]
    for place, node in enumerate(order):
        if node is not None and set(links[node]) != {None}:
            order += links[node]
            parents += [place] * len(links[node])
    if not set(order).issuperset(children):
        return None
    layout = lay_out(parents, [0.5 if node is None else 1 for node in order])
    points = dict(zip(order, map(complex, layout.middles, layout.levels)))
    return [points[node] for node in range(len(links))]


def spread_out(count: int, edges: list[tuple[int, int]]) -> list[complex]:
    """Nudge each pair of nodes towards being as far apart as the shortest path between them."""
    hops, chance = shortest_paths(count, edges), Random(0)
    points = [complex(chance.random(), chance.random()) for _ in range(count)]
    pairs = list(combinations(range(count), 2))
    for turn in range(ROUNDS):
        strength = 20 * 0.001 ** (turn / ROUNDS)  # large moves first, and then small
        chance.shuffle(pairs)
        for a, b in pairs:
            gap = points[a] - points[b]
            error = gap - cmath.rect(hops[a][b], cmath.phase(gap))
            move = error / 2 * min(1, strength / hops[a][b] ** 2)
            points[a] -= move
            points[b] += move
    tilt = cmath.phase(sum((points[a] - points[b]) ** 2 for a, b in pairs)) / 2
    return [point * cmath.rect(1, -tilt) for point in points]  # the long side is level


def shortest_paths(count: int, edges: list[tuple[int, int]]) -> list[list[float]]:
    """Floyd and Warshall's method. Nodes with no path between them are kept a little apart."""
    hops = [[max(2, count**0.5)] * count for _ in range(count)]
    for a, b in edges:
        hops[a][b] = hops[b][a] = 1
    for via in range(count):
        for a, b in combinations(range(count), 2):
            hops[a][b] = hops[b][a] = min(hops[a][b], hops[a][via] + hops[via][b])
    return hops


def is_in_the_way(point: complex, start: complex, end: complex) -> bool:
    seen_from_start = (point - start) / (end - start)  # the edge now runs from 0 to 1
    is_near = abs(seen_from_start.imag * (end - start)) < CLEARANCE
    return point not in (start, end) and 0 < seen_from_start.real < 1 and is_near
