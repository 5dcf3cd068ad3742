"""The picture of a graph: a map, a constraint graph or a linked tree."""

import cmath
from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Any

from .colours import coloured, filled
from .layout import columns_of
from .positions import arranged
from .svg import Picture, Point, lines, rect, text

MOST_GRAPH_NODES = 100
LONGEST_GAP = 1500  # in pixels, however close together two other positions are
MARGIN, LINE = 8, 14  # LINE is the height of a line of a caption


def draw_graph(
    neighbours: Mapping[Any, Iterable[Any]],
    alt: str,
    *,
    positions: Mapping[Any, Point] | None = None,
    colours: Mapping[Any, object] | None = None,
    labels: Mapping[Any, object] | None = None,
    at: object = None,
) -> Picture:
    """Each node is a circle, joined to its neighbours. An edge that goes one way is an arrow.

    `positions` are (x, y) as on a plot. A label's first line stands in place of the node's name,
    and its other lines go underneath. The node `at` is ringed.
    """
    graph, fills, labels = whole_graph(neighbours), coloured(colours), labels or {}
    for option, named in ("colours", fills), ("labels", labels), ("at", [] if at is None else [at]):
        for node in named:
            if node not in list(graph):
                raise ValueError(f"{option}: the graph has no node {node!r:.40}")
    words = {node: str(labels.get(node, node)).split("\n") for node in graph}
    longest = max((columns_of(name) for name, *_ in words.values()), default=0)
    radius = max(17 if colours is None else 27, 4 * longest + 8)  # a colour is named in its circle
    captions = [line for _, *caption in words.values() for line in caption]
    side = MARGIN + max([radius, *(3.5 * columns_of(line) for line in captions)])
    below = LINE * max((len(label) - 1 for label in words.values()), default=0)

    points = scaled(points_of(graph, positions), 2 * radius + 28 + below)
    centres = {node: point + complex(side, MARGIN + radius) for node, point in zip(graph, points)}
    parts = [edges(graph, centres, radius)]
    for node, centre in centres.items():
        parts.append(circle(centre, radius, words[node], fills.get(node), node == at))
    width = max((point.real for point in points), default=0) + 2 * side
    height = max((point.imag for point in points), default=0) + 2 * (MARGIN + radius) + below
    return Picture("".join(parts), round(width), round(height), alt)


def whole_graph(neighbours: Mapping[Any, Iterable[Any]]) -> dict[Any, list[Any]]:
    """A node that is only named as a neighbour gets an entry too."""
    is_graph = isinstance(neighbours, Mapping) and None not in neighbours
    if not is_graph or not all(isinstance(others, Iterable) for others in neighbours.values()):
        example = "{'A': ['B'], 'B': ['A']}"
        raise ValueError(f"neighbours must be like {example}, but got {neighbours!r:.40}")
    graph = {node: list(others) for node, others in neighbours.items()}
    named = [node for others in graph.values() for node in others]
    graph |= {node: [] for node in named if node is not None and node not in graph}
    if len(graph) > MOST_GRAPH_NODES:
        raise ValueError(f"A picture holds {MOST_GRAPH_NODES} nodes at most, not {len(graph):,}")
    return graph


def points_of(graph: dict[Any, list[Any]], positions: Mapping[Any, Point] | None) -> list[complex]:
    if positions is None:
        numbers = {node: number for number, node in enumerate(graph)}
        return arranged(tuple(tuple(map(numbers.get, others)) for others in graph.values()))
    points: list[complex] = []
    for node in graph:
        try:
            x, y = positions[node]
            point = complex(x, -y)
        except (LookupError, TypeError, ValueError):
            point = cmath.nanj
        if not cmath.isfinite(point) or point in points:
            raise ValueError(f"positions must give {node!r:.40} an (x, y) of its own")
        points.append(point)
    return points


def scaled(points: list[complex], spacing: float) -> list[complex]:
    """From the top left corner, with the closest two `spacing` apart."""
    if len(points) < 2:
        return [0j] * len(points)
    gaps = [abs(a - b) for a, b in combinations(points, 2)]
    scale = min(spacing / min(gaps), max(LONGEST_GAP, spacing * len(points)) / max(gaps))
    corner = complex(min(point.real for point in points), min(point.imag for point in points))
    return [(point - corner) * scale for point in points]


def edges(graph: dict[Any, list[Any]], centres: dict[Any, complex], radius: float) -> str:
    strokes, loops = [], []
    for node, start in centres.items():
        for other in graph[node]:
            if other == node:
                loops.append(disc(start + (1 - 1j) * radius * 0.8, 9, "link"))
            elif other is not None:
                heading = cmath.rect(1, cmath.phase(centres[other] - start))
                tip = centres[other] - heading * radius
                strokes.append([start, tip])
                if node not in graph[other]:
                    strokes.append([tip - heading * (7 + 4j), tip, tip - heading * (7 - 4j)])
    points = [[(point.real, point.imag) for point in stroke] for stroke in strokes]
    return lines(points, "link") + "".join(loops)


def circle(centre: complex, radius: float, label: list[str], colour: object, ringed: bool) -> str:
    x, y, (name, *caption) = centre.real, centre.imag, label
    parts = [disc(centre, radius + 6, "glow")] if ringed else []
    parts.append(disc(centre, radius, "paper"))
    if colour is None:
        parts.append(text(x, y + 5, name, "mid bold"))
    else:
        parts.append(filled(x - radius, y - radius, 2 * radius, colour, radius))
        parts += [text(x, y - 1, name, "mid bold"), text(x, y + 13, colour, "mid small")]
    parts.append(disc(centre, radius, "link"))
    if ringed:
        parts.append(disc(centre, radius + 6, "bright"))
    for number, line in enumerate(caption, 1):
        parts.append(text(x, y + radius + 4 + LINE * number, line, "mid small halo"))
    return "".join(parts)


def disc(centre: complex, radius: float, style: str) -> str:
    return rect(centre.real - radius, centre.imag - radius, 2 * radius, 2 * radius, style, radius)
