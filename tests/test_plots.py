from itertools import combinations

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from matplotlib.text import Text
from nbclient import NotebookClient

import sudoku_lab as lab
from sudoku_lab import PUZZLES, watch
from tests.searches import is_full
from tests.test_trace import record_queens

# The second filter is for older versions of matplotlib, which call pyparsing by its old names.
pytestmark = pytest.mark.filterwarnings("error", "ignore:.*deprecated.* use '")


@pytest.fixture
def ax():
    plt.switch_backend("agg")
    yield plt.subplots()[1]
    plt.close("all")


def words_on(ax):
    texts = [ax.title, *ax.texts, *(ax.get_legend().texts if ax.get_legend() else ())]
    return " ".join(text.get_text() for text in texts)


def points(ax, part):
    return np.concatenate([line.get_xydata() for line in ax.lines if line.get_gid() == part])


def edges(ax):
    """Each as its first point and its last."""
    drawn = points(ax, "edges")
    strokes = np.split(drawn, np.flatnonzero(np.isnan(drawn[:, 0])) + 1)[:-1]
    return [(tuple(stroke[0]), tuple(stroke[-2])) for stroke in strokes]


def texts(ax, part):
    return [text.get_text() for text in ax.texts if text.get_gid() == part]


def test_a_long_search_keeps_its_one_peak(ax):
    with lab.Recorder() as hooks:
        for n in range(100_000):
            for depth in range(40 if n == 77_777 else 1):
                hooks.place(depth, 0)
            hooks.undo(0)
    assert lab.plot_depth(hooks.trace(), ax=ax) is ax
    assert ax.collections[0].get_paths()[0].vertices[:, 1].max() == 40


@pytest.mark.parametrize("plot", ["plot_depth", "plot_nodes", "plot_tree"])
def test_every_outcome_plots_and_a_stopped_count_is_a_lower_bound(plot, ax):
    for name in "solved", "unsolvable", "tiny", "inkala":
        ax.clear()
        trace = lab.record(PUZZLES[name], "naive", max_steps=3000)
        assert getattr(lab, plot)(trace, ax=ax) is ax
        ax.figure.canvas.draw()
        assert ("at least" in words_on(ax)) == (name == "inkala")


def test_bars_are_the_node_counts(ax):
    lab.plot_nodes(*(lab.record(PUZZLES["classic"], s) for s in ("naive", "mrv")), ax=ax)
    assert [bar.get_width() for bar in ax.patches] == [4208, 51] and ax.get_xscale() == "log"


def test_queens_by_depth_and_as_a_tree(ax):
    lab.plot_nodes(record_queens(8, limit=99), by="depth", ax=ax)
    assert list(ax.lines[0].get_ydata()) == [8, 42, 140, 344, 568, 550, 312, 92]
    tree = lab.plot_tree(record_queens(4, limit=99))
    assert len(texts(tree, "choice")) == 16 == len(edges(tree))


def test_compare_keeps_stopped_runs_as_lower_bounds(ax):
    result = lab.compare([PUZZLES["classic"], PUZZLES["escargot"]], ["sets", "mrv"], 9_000, False)
    assert result.nodes("mrv") == [51, 217] and "≥4,5" in repr(result)
    assert "at least" in words_on(result.plot(ax))
    assert "at least" in words_on(result.plot_speed())


def test_a_stopped_solver_is_not_called_the_best(ax):
    result = lab.compare([PUZZLES["inkala"]], ["sets", "mrv"], 100, plot=False)
    assert "was stopped" in result.plot(ax).get_title()
    assert "was stopped" in result.plot_speed().get_title()


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def orders(items, path=()):
    if not items:
        yield path
    for item in items:
        yield from orders([other for other in items if other != item], (*path, item))


def merge_sort(items):
    if len(items) < 9:
        return sorted(items)
    return sorted(merge_sort(items[: len(items) // 2]) + merge_sort(items[len(items) // 2 :]))


def queens(n, columns=()):
    if len(columns) == n:
        return 1
    total = 0
    for new in range(n):
        if all(abs(new - old) not in (0, len(columns) - row) for row, old in enumerate(columns)):
            total += queens(n, (*columns, new))
    return total


def sums(numbers, target):
    found, path = [], []

    def combine(start, left):
        if left == 0:
            found.append(path[:])
        for i in range(start, len(numbers)):
            if numbers[i] <= left:
                path.append(numbers[i])
                combine(i, left - numbers[i])
                path.pop()

    combine(0, target)
    return found


def test_a_recording_plots_its_depths_and_counts_beside_a_trace(ax):
    assert list(lab.plot_depth(watch(fib, 2), ax=ax).lines[0].get_ydata()) == [0, 1, 2, 1, 2, 1, 0]
    run = watch(queens, 8)
    by_depth = lab.plot_nodes(run, by="depth").lines[0]
    assert list(by_depth.get_xdata()) == list(range(1, 10))
    assert list(by_depth.get_ydata()) == [1, 8, 42, 140, 344, 568, 550, 312, 92]
    bars = lab.plot_nodes(run, lab.record(PUZZLES["classic"], "mrv")).patches
    assert [bar.get_width() for bar in bars] == [2057, 51]


def test_edges_show_choices_boxes_show_what_varies_and_pruned_options_are_crosses(ax):
    lab.plot_tree(watch(sums, [2, 3], 5), ax)
    assert texts(ax, "node") == ["0, 5", "0, 3", "1, 2 ✗", "0, 1 ✗", "1, 0 ✓"]
    assert "".join(texts(ax, "choice")) == "23" + "233" + "233"
    assert len(points(ax, "pruned")) == 4 and len(ax.get_xticks()) == len(ax.get_yticks()) == 0
    assert len(points(lab.plot_tree(watch(sums, [2, 3], 5), pruned=False), "pruned")) == 0
    boxes = texts(lab.plot_tree(watch(fib, 4)), "node")
    assert boxes[0] == "4 → 3" and len(boxes) == 9 and "".join(boxes).count("↺") == 4
    assert lab.plot_tree(watch(fib, 0)).get_title() == "fib: 1 node"


def test_generators_that_take_turns_keep_their_own_children(ax):
    def chain(name, n):
        yield name
        if n:
            yield from chain(name, n - 1)

    lab.plot_tree(watch(lambda: list(zip(chain("a", 1), chain("b", 1)))), ax)
    across = {text.get_text()[:6]: text.get_position()[0] for text in ax.texts}
    assert across["'a', 1"] == across["'a', 0"] < across["'b', 1"] == across["'b', 0"]


@pytest.mark.parametrize(
    "function, argument, at_least",
    [
        (orders, ["red", "green", "blue"], 16),
        (orders, [(3, 0), (1, 2), (4, 4)], 16),
        (merge_sort, list(range(40)), 14),
        (queens, 7, 8),
        (fib, 16, 7),
    ],
)
@pytest.mark.parametrize("size", [10, 14])
def test_labels_never_overlap(function, argument, at_least, size, ax):
    with plt.rc_context({"font.size": size}):
        tree = lab.plot_tree(watch(function, argument))
        tree.figure.canvas.draw()
    boxes = [text.get_window_extent().padded(-1) for text in tree.texts]
    assert len(boxes) >= (at_least if size == 10 else 3)
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))


def test_a_large_tree_keeps_its_answers_and_its_deepest_branch(ax):
    stars = points(lab.plot_tree(watch(queens, 7, answer=is_full), ax), "answers")
    assert len(stars) == 40 and set(stars[:, 1]) == {8}
    with lab.Recorder() as hooks:
        for n in range(100_000):
            for depth in range(40 if n == 77_777 else 1):
                hooks.place(depth, 0)
            hooks.undo(0)
    drawn = edges(lab.plot_tree(hooks.trace()))
    assert len(drawn) < 2000 and max(child[::-1] for _, child in drawn) == (40, 77_777.5)


def test_the_tree_of_a_trace_is_the_one_that_the_trace_gives(ax):
    trace = lab.record(PUZZLES["classic"], "forward_checking")
    nodes = [step for step in range(len(trace) + 1) if trace.is_node(step)]
    drawn = edges(lab.plot_tree(trace, ax))
    children = {parent: sum(other == parent for other, _ in drawn) for parent, _ in drawn}
    expected = [len(list(trace.children(node))) for node in [0, *nodes]]
    assert sorted(children.values()) == sorted(filter(None, expected))
    assert sorted(y for _, (_, y) in drawn) == sorted(len(trace.path(node)) for node in nodes)
    assert len(points(ax, "path")) == len(trace.path(len(trace))) + 1


@pytest.mark.parametrize("plot", ["plot_depth", "plot_nodes", "plot_tree"])
def test_every_outcome_of_a_watched_function_plots(plot, ax):
    def endless(n):
        return endless(n + 1)

    runs = [watch(fib, 30, max_steps=500), watch(fib, 3, max_steps=0), watch(fib, "x")]
    for run in [*runs, watch(endless, 0), watch(fib, 0), watch(len, "abc")]:
        ax.clear()
        getattr(lab, plot)(run, ax=ax).figure.canvas.draw()
        assert ("at least" in words_on(ax)) == (run.outcome != "returned")
    with pytest.raises(ValueError, match="lab.watch"):
        getattr(lab, plot)(runs)


def every_plot(name):
    """Each kind of plot, with this text wherever a user's text can go."""
    with lab.Recorder() as hooks:
        hooks.place(name, name)
    trace = hooks.trace(name)

    def solver(grid, hooks):
        return lab.SOLVERS["naive"](grid, hooks)

    solver.__name__ = name
    comparison = lab.compare([PUZZLES["tiny"]], [solver], plot=False)
    return [
        lab.plot_depth(trace, trace),
        lab.plot_nodes(trace),
        lab.plot_nodes(trace, by="depth"),
        lab.plot_tree(trace),
        lab.plot_tree(watch(orders, [name]), title=name),
        comparison.plot(),
        comparison.plot_speed(),
    ]


@pytest.mark.parametrize("name", ["$1_ or $2^", "_helper"])
def test_a_name_is_drawn_as_it_was_written(name, ax, tmp_path):
    with plt.rc_context({"svg.fonttype": "none"}):
        plots = every_plot(name)
        for plot in plots:
            plot.figure.savefig(tmp_path / "plot.svg")
            assert name in (tmp_path / "plot.svg").read_text(encoding="utf-8")
    assert len(plots[0].get_legend().texts) == 2


def test_all_text_follows_font_size(ax):
    def sizes(size):
        with plt.rc_context({"font.size": size}):
            texts = [text for plot in every_plot("a") for text in plot.findobj(Text)]
            return {round(text.get_size() / size, 2) for text in texts if text.get_text()}

    assert sizes(10) == sizes(16)


def test_compare_shows_progress_and_leaves_nothing_in_the_notebook():
    start = "import sudoku_lab as lab\nboards = [lab.PUZZLES['tiny']] * 4\n"
    crash = "def crash(grid, hooks): raise KeyboardInterrupt\n"
    sources = [
        start + "print('kept')\nresult = lab.compare(boards, ['naive'], plot=False)",
        crash + "try: lab.compare(boards, ['naive', crash])\nexcept KeyboardInterrupt: pass",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    shown = []

    class Client(NotebookClient):
        def process_message(self, message, *others):
            shown.append(message["content"].get("data", {}).get("text/plain"))
            return super().process_message(message, *others)

    Client(notebook).execute()
    assert list(filter(None, shown))[:4] == ["0%", "25%", "50%", "75%"]
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    assert [output.get("text") or output.data for output in outputs] == ["kept\n", {}, {}]
    assert "widgets" not in notebook.metadata
