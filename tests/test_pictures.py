"""draw_table, draw_graph, and what `draw` may return."""

import re
import runpy
from itertools import combinations
from math import dist
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import pytest

import sudoku_lab as lab
from tests.frames import by_lines, check_frames, panels
from tests.internals import Renderer

PAGE = (Path(__file__).parents[1] / "docs/stepper.md").read_text(encoding="utf-8")
EXAMPLES = [code for code in re.findall(r"```python\n(.*?)```", PAGE, re.S) if "def draw_" in code]
PAIR = {"A": ["B"], "B": ["A"]}
EVIL = '"><script>alert(1)</script>'


def elements(picture, kind):
    return ElementTree.fromstring(picture.svg()).findall(f".//{{*}}{kind}")


def styled(picture, kind, style):
    return [each for each in elements(picture, kind) if style in each.get("class", "").split()]


def middle(box):
    x, y, side = (float(box.get(name)) for name in ("x", "y", "width"))
    return pytest.approx((x + side / 2, y + side / 2), abs=0.2)


def centres(picture):
    names = [name.text for name in styled(picture, "text", "bold")]
    return {
        name: middle(box).expected for name, box in zip(names, styled(picture, "rect", "paper"))
    }


def words(picture):
    return [each.text for each in elements(picture, "text") if each.text]


@pytest.mark.parametrize("name", ["maze", "queens", "map", "tree"])
def test_each_example_draws_every_frame(name, tmp_path, monkeypatch):
    (code,) = [code for code in EXAMPLES if f"def draw_{name}" in code]
    (tmp_path / "example.py").write_text(code, encoding="utf-8")
    shown = []
    monkeypatch.setattr(lab.tooling, "step_through", lambda run, draw: shown.append((run, draw)))
    runpy.run_path(str(tmp_path / "example.py"), {"lab": lab})
    ((run, draw),) = shown
    renderer = Renderer([run], ["board"], draw=draw)
    frames = [renderer.frame(step) for step in range(len(run) + 1)]
    check_frames(renderer, frames)
    boards = [frame.lanes[0]["board"] for frame in [*frames, *by_lines(renderer, range(1, 9))]]
    assert len({board.picture[1:3] for board in boards[1:]}) == 1, "it keeps still"
    assert all("<svg" in board.html for board in boards[1:])
    assert len({board.html for board in boards}) > 7


def test_a_table_has_its_cell_route_and_fills():
    route = [(0, 0), [0, 1], (1, 1), (2, 1)]
    table = lab.draw_table(["ab", "cd"], "", unit=40, at=(1, 0), path=route, colours={(0, 1): 2})
    assert middle(*styled(table, "rect", "bright")) == (21, 61)
    assert styled(table, "path", "route")[0].get("d").endswith("21.0 21.0 61.0 21.0 61.0 61.0")
    assert [middle(box) for box in elements(table, "rect") if box.get("fill")] == [(61, 21)]
    assert not styled(lab.draw_table(["ab"], "", at=(-1, 0)), "rect", "bright")


def test_colour_is_never_the_only_signal():
    colours = {(0, 0): "red", (0, 1): "green", (0, 2): None}
    assert words(lab.draw_table([["", "", ""]], "", colours=colours)) == ["r", "g"]
    assert words(lab.draw_graph(PAIR, "", colours={"A": "red", "B": 0})) == ["A", "red", "B", "0"]


def test_a_graph_follows_its_positions_and_labels():
    positions, labels = {"A": (0, 0), "B": (0, 0.1)}, {"A": f"{EVIL}\n1 2"}
    graph = lab.draw_graph(PAIR, EVIL, positions=positions, labels=labels, at="B")
    assert words(graph) == [EVIL, "1 2", "B"]
    assert centres(graph)["B"][1] < centres(graph)[EVIL][1]
    assert middle(*styled(graph, "rect", "bright")) == centres(graph)["B"]


def test_only_an_edge_that_goes_one_way_is_an_arrow():
    for graph, heads in (PAIR, 0), ({"A": ["B"]}, 1):
        strokes = styled(lab.draw_graph(graph, ""), "path", "link")[0].get("d").split("M")
        assert sum(len(stroke.split()) == 6 for stroke in strokes) == heads


def test_a_lone_child_keeps_its_side():
    at = centres(lab.draw_graph({2: [1, None], 0: [None, 2]}, ""))
    assert at["0"][1] < at["2"][1] < at["1"][1]
    assert at["0"][0] < at["2"][0] > at["1"][0]


def test_nodes_never_overlap_or_leave_the_picture():
    chance = Random(0)
    for size in [*range(13)] * 8:
        density = chance.random() / 2
        graph = {a: [b for b in range(size) if chance.random() < density] for a in range(size)}
        picture = lab.draw_graph(graph, "")
        points = centres(picture).values()
        assert len(points) == size
        assert all(dist(a, b) > 50 for a, b in combinations(points, 2))
        assert all(17 < x < picture.width - 17 and 17 < y < picture.height - 17 for x, y in points)


@pytest.mark.parametrize(
    ("draw", "given", "options", "message"),
    [
        (lab.draw_table, ["ab"], {"at": 3}, "at: a cell is"),
        (lab.draw_table, ["ab"], {"path": (0, 1)}, "path: a cell is"),
        (lab.draw_table, ["ab"], {"path": {(0, 1)}}, "a set has no order"),
        (lab.draw_table, ["ab"], {"colours": [["red"]]}, "must be a dictionary"),
        (lab.draw_table, ["ab"], {"colours": {(0, 0): EVIL}}, "is not a colour"),
        (lab.draw_graph, PAIR, {"colours": {"A": "gren"}}, "'gren' is not a colour"),
        (lab.draw_graph, PAIR, {"at": "C"}, "at: the graph has no node 'C'"),
        (lab.draw_graph, PAIR, {"positions": {"A": (0, 0)}}, "must give 'B'"),
        (lab.draw_graph, PAIR, {"positions": dict.fromkeys("AB", (0, 0))}, "must give 'B'"),
        (lab.draw_graph, [("A", "B")], {}, "neighbours must be like"),
        (lab.draw_graph, {0: range(101)}, {}, "100 nodes at most"),
    ],
)
def test_refusals(draw, given, options, message):
    with pytest.raises(ValueError, match=message):
        draw(given, "", **options)


def countdown(n, maze=("S.", "#E")):
    rows = list(maze)
    return rows if n == 0 else countdown(n - 1)


@pytest.mark.filterwarnings("ignore::DeprecationWarning:matplotlib")
def test_draw_may_return_a_figure_and_none_stays_open(tmp_path):
    def bars(values):
        _, axes = plt.subplots(figsize=(2, 1))
        axes.set_title(f"n is {values['n']}")
        return axes if values["n"] else axes.figure

    plt.switch_backend("agg")
    mine = plt.figure()
    run = lab.watch(countdown, 1)
    assert [panels(run, step, draw=bars)["board"] for step in (1, 2)] == ["n is 1", "n is 0"]
    stepper = lab.step_through(run, step=1, draw=bars)
    stepper.save(tmp_path / "bars.html")
    assert elements(stepper.still(), "image")[0].get("href").startswith("data:image/png")
    assert "data:image/png" in (tmp_path / "bars.html").read_text(encoding="utf-8")
    assert "Nothing to draw" in panels(run, 1, draw=lambda _: bars({}))["board"]
    assert plt.get_fignums() == [mine.number]
    plt.close(mine)


def test_strings_of_one_length_are_a_grid():
    def variables(*maze):
        return Renderer([lab.watch(countdown, 0, maze)]).frame(2).lanes[0]["variables"].html

    assert re.findall(r"<td[^>]*>(.)</td>", variables("S.", "#E")) == list("S.#E")
    assert "<td" not in variables("S.", "#..")
