"""The stepper on a Trace: its sentences, stack, lines, jumps and predictions."""

import gc
import inspect
import os
import random
import re
import subprocess
import sys
import weakref
from xml.etree import ElementTree

import ipywidgets
import pytest
from nbclient import NotebookClient
from nbformat import v4

import sudoku_lab as lab
from sudoku_lab import PUZZLES, rules
from sudoku_lab.hooks import CellOrder, Traits
from sudoku_lab.solvers import forward_checking, naive
from tests import searches
from tests.frames import alts, by_lines, check_frames, panels
from tests.internals import FrameKey, Renderer, lay_out, marks_at, module_of, objection, searches_of
from tests.learners import right, wrong

explain = module_of("marks_at").explain
OPEN_WIDGETS = module_of("OurWidget").OPEN_WIDGETS

TINY = lab.record(PUZZLES["tiny"], "naive")
CLASSIC = PUZZLES["classic"]
every_solver = pytest.mark.parametrize("solver", lab.SOLVERS)


@every_solver
def test_frames_for_every_solver_size_and_outcome(solver):
    boards = [PUZZLES[name] for name in ("tiny", "small", "inkala", "solved", "unsolvable")]
    for board in [*boards, lab.generate(16, 0)]:
        trace = lab.record(board, solver, max_steps=300, limit=2)
        steps = sorted({*range(0, len(trace), 29), len(trace)})
        check_frames(renderer := Renderer([trace]), map(renderer.frame, steps))
        check_frames(renderer := Renderer([trace] * 4), map(renderer.frame, steps[-3:]))


@pytest.mark.parametrize(("solver", "old", "new"), [slip[1:4] for slip in wrong.SLIPS[::2]])
def test_frames_for_wrong_searches(solver, old, new):
    renderer = Renderer([lab.record(CLASSIC, wrong.slipped(solver, old, new), max_steps=14)])
    check_frames(renderer, map(renderer.frame, range(renderer.last + 1)))
    for step in range(renderer.last + 1):
        check_frames(renderer, [renderer.frame(step, line, by_line=True) for line in (1, 2, -1)])
        assert (
            renderer.jump(FrameKey(step, min(1, renderer.lines_after(step)), True), "finish call")[
                0
            ]
            >= step
        )


@every_solver
def test_the_sentences_are_true(solver):
    trace, claims = lab.record(PUZZLES["inkala"], solver, max_steps=600), 0
    for step in range(1, len(trace) + 1):
        told, before = explain(trace, step), trace.board_at(step - 1)
        grid, marks = before.rows(), marks_at(trace, step - 1)
        assert (told.phase == "Dead end") == trace.is_dead_end(step)
        if found := re.search(r"r(\d)c(\d) has no digit left: (.*?)\.", told.sentence):
            cell = int(found[1]) - 1, int(found[2]) - 1
            assert sorted(re.findall(r"\d", found[3])) == list("123456789")
            for digits, kind in re.findall(r"([^;]*) in its (\w+)", found[3]):
                [unit] = [unit for unit in rules.units_of(cell) if unit.kind == kind]
                assert {*map(int, re.findall(r"\d", digits))} <= {grid[r][c] for r, c in unit.cells}
            claims += 1
        if found := re.search(r"(?:only|no) place left for (\d) in (\w+ \d)", told.sentence):
            [unit] = [unit for unit in rules.units(9) if str(unit) == found[2]]
            places = [cell for cell in unit.cells if int(found[1]) in marks.get(cell, ())]
            assert places == ([told.cell] if "only" in found[0] else [])
        if "naked single" in told.sentence:
            assert marks[told.cell] == {trace.move(step).value}
    assert claims


def singles(marks, size):
    """Every naked single and hidden single."""
    found = {(cell, min(digits)) for cell, digits in marks.items() if len(digits) == 1}
    for unit in rules.units(size):
        for digit in range(1, size + 1):
            places = [cell for cell in unit.cells if digit in marks.get(cell, ())]
            if len(places) == 1:
                found.add((places[0], digit))
    return found


@every_solver
def test_a_solvers_traits_are_what_it_is_seen_to_do(solver):
    traces = [lab.record(PUZZLES[name], solver, max_steps=300) for name in ("sparse", "inkala")]
    nodes = [(trace, n) for trace in traces for n in range(len(trace)) if trace.is_node(n)]
    first = fewest = propagates = True
    backed_up_at_once = []
    for trace, node in nodes:
        marks, (_, cell, _, _, _) = marks_at(trace, node - 1), trace.move(node)
        if trace.is_guess(node):
            first &= cell == min(marks)
            fewest &= cell == min(marks, key=lambda other: (len(marks[other]), other))
            propagates &= not singles(marks, 9)
        if not all(marks_at(trace, node).values()) and not propagates:
            lines = trace.execution.lines_after(node)
            called = {lines.run.event(event).call for event in lines.events}
            deeper = [c for c in called if c.name == "search" and c.began in lines.events]
            backed_up_at_once.append(not deeper)
    order = CellOrder.FIRST_EMPTY if first else CellOrder.FEWEST if fewest else CellOrder.OTHER
    looks_ahead = bool(backed_up_at_once) and all(backed_up_at_once)
    assert trace.traits == Traits(order, looks_ahead or not first, looks_ahead, propagates)


@every_solver
def test_a_wrapped_solver_has_the_same_sentences(solver):
    def wrapped(grid, hooks):
        return lab.SOLVERS[solver](grid, hooks)

    ours, theirs = (lab.record(PUZZLES["small"], each) for each in (solver, wrapped))
    assert all(explain(ours, n) == explain(theirs, n) for n in range(len(ours) + 1))


def test_a_learners_function_is_not_taken_for_ours_by_its_name():
    assert "fewest" in explain(lab.record(CLASSIC, lab.SOLVERS["mrv"]), 1).sentence
    assert "fewest" not in explain(lab.record(CLASSIC, right.mrv), 1).sentence


def test_forward_checking_shows_what_the_solver_pruned():
    marks = forward_checking.pencil_marks(PUZZLES["tiny"].rows())
    del marks[0, 1]
    pruned = forward_checking.prune(marks, (0, 1), 3, 4)
    told = explain(lab.record(PUZZLES["tiny"], "forward_checking"), 1)
    assert [cell for cell, _ in told.struck] == pruned
    assert told.stuck == [cell for cell in marks if not marks[cell]]


@pytest.mark.parametrize("solver", ["naive", "sets"])
def test_line_by_line_shows_the_tests_that_naive_really_makes(solver, monkeypatch):
    made, is_valid = [], naive.is_valid

    def spy(grid, row, col, digit):
        made.append(f"Can r{row + 1}c{col + 1} take {digit}? {is_valid(grid, row, col, digit)}")
        return is_valid(grid, row, col, digit)

    monkeypatch.setattr(naive, "is_valid", spy)
    lab.solve(PUZZLES["small"], "naive")
    monkeypatch.undo()
    frames = by_lines(Renderer([lab.record(PUZZLES["small"], solver)], []))
    shown = [re.match(r"Test: (Can .*\? \w+)", alts(frame)["sentence"]) for frame in frames]
    assert [m[1].replace("Yes", "True").replace("No", "False") for m in shown if m] == made


def test_lesson_twos_dead_end_line_by_line():
    frames = [alts(frame) for frame in by_lines(Renderer([TINY]), [3])]
    told = " ".join(frame["sentence"] for frame in frames)
    expected = [
        "The call for r1c4 calls search, and waits on this line",
        "A new call of search begins",
        "This call finds r2c1 empty",
        "Can r2c1 take 1? No: its row has one, at r2c2",
        "Can r2c1 take 4? No",
        "The loop for r2c1 has run out of digits",
        "This one call, for r2c1, returns False",
        "False comes back to the call for r1c4, which was waiting on this line",
    ]
    assert re.search(".*".join(map(re.escape, expected)), told)
    assert len(frames) == 17  # the lesson says how many presses reach step 4
    assert frames[-2]["code"].endswith("return False") and "5 calls" in frames[-2]["stack"]
    assert frames[-1]["code"].endswith("# explore") and "4 calls" in frames[-1]["stack"]


def test_the_solved_frame_has_the_call_that_found_no_empty_cell():
    frames = [alts(frame) for frame in by_lines(Renderer([TINY]), [21])]
    [solved] = [frame for frame in frames if frame["sentence"].startswith("Solved: No cell")]
    assert "13 calls" in solved["stack"]  # start, one for each of 11 cells, and this one
    assert sum("with no undo" in frame["sentence"] for frame in frames) == 11


@every_solver
def test_every_solver_goes_line_by_line_and_back_the_way_it_came(solver):
    stepper, visited = lab.step_through(lab.record(PUZZLES["tiny"], solver), lines=True), []
    while stepper.place not in visited:
        frame = stepper.renderer.frame(*stepper.place)
        assert "at line" in alts(frame)["code"] or not visited
        if stepper.line:
            assert frame.where.split()[-1] == re.search(r"\d+", alts(frame)["code"])[0]
        visited.append(stepper.place)
        stepper.advance(1)
    assert len(visited) > 2 * stepper.renderer.last
    for place in reversed(visited):
        assert stepper.place == place
        stepper.advance(-1)


@every_solver
def test_the_stack_is_the_real_one(solver):
    real = []

    class Spy(lab.Hooks):
        def place(self, *move):
            frames = [f for f in inspect.stack(0) if "solvers" in f.filename]
            real.append([f for f in frames if "self" not in f.frame.f_locals])

        undo = place

    board = PUZZLES["escargot" if "mrv" in solver else "small"]
    lab.solve(board, solver, hooks=Spy())
    trace = lab.record(board, solver)
    renderer = Renderer([trace], ["code", "stack"])
    for step, frames in enumerate(real[:100], 1):
        shown = alts(renderer.frame(step))
        assert shown["stack"].startswith(f"Call stack, {len(frames)} call")
        assert shown["code"].startswith(f"Code, at line {frames[0].lineno}:")


def test_a_solver_with_no_recursion_shows_one_call():
    stack = panels(lab.record(CLASSIC, right.without_recursion), 5)["stack"]
    assert stack == "Call stack, 1 call; r1c8: [9] placed 4 more"


def test_a_learners_helpers_are_followed_and_an_event_in_one_can_be_opened():
    trace = lab.record(CLASSIC, right.textbook, max_steps=5)
    run, events = trace.execution.lines_after(0)
    inside = next(event for event in events if run.event(event).call.name == "ok") + 2
    stepper = lab.step_through(trace, event=inside)
    shown = alts(stepper.renderer.frame(*stepper.place))
    assert stepper.step == 0 and shown["stack"].endswith("textbook; ok")
    assert shown["code"].endswith(run.event(inside).site.text)
    assert lab.step_through(trace, event=events[-1]).place == FrameKey(1, 0, True)
    assert panels(trace, 1)["code"].endswith("board[r][c] = d")
    assert panels(trace, 1, line=1)["code"].endswith("if textbook(board):")


@pytest.mark.parametrize("by_line", [False, True])
def test_a_crash_before_any_step_shows_its_line_and_stack(by_line):
    solver = wrong.slipped("textbook", "for i in range(9):", "for i in range(90):")
    trace = lab.record(CLASSIC, solver)
    shown = panels(trace, 0, -1 if by_line else 0)
    assert len(trace) == 0 and "IndexError" in shown["sentence"]
    assert "board[r][i] == d" in shown["code"] and shown["stack"].endswith("textbook; ok")


def test_past_the_recorded_lines_it_says_so_and_moves_by_steps():
    stepper = lab.step_through(lab.record(CLASSIC, right.textbook), step=8000, lines=True)
    assert "moves by steps" in stepper.still().alt
    stepper.advance(1)
    assert stepper.step == 8001


def test_the_stack_shows_each_calls_options():
    shown = panels(lab.record(CLASSIC, "naive"), 214)
    assert "r1c3: [1] 2 4; r1c4: x2 [6]; r1c6: [2] 4 8" in shown["stack"]


def test_the_folded_tree_counts_every_node_below_the_path_that_it_shows():
    trace = lab.record(CLASSIC, "naive")
    renderer = Renderer([trace], ["tree"])
    for step in 5, 214, 4000, len(trace):
        tree, path = renderer.frame(step).lanes[0]["tree"], trace.path(step)
        hidden = re.search(r"(\d+) more level", tree.html)  # the start is one of them
        shown = path[int(hidden[1]) - 1 :] if hidden else path
        top = shown[0] - 1 if hidden else 0
        folded = sum(map(int, tree.alt.split("branches:")[1].replace(",", "").split()))
        assert len(shown) + folded == sum(map(trace.is_node, range(top + 1, step + 1)))
        assert all(f'data-go="{node}"' in tree.html for node in shown)


def test_no_two_branches_overlap_and_a_parent_is_above_the_middle_of_its_children():
    chance = random.Random(0)
    for count in range(1, 60):
        parents = [0, *(chance.randrange(node) for node in range(1, count))]
        least = [chance.randint(1, 9) for _ in parents]
        middles, levels, width = lay_out(parents, least)
        for node in range(count):
            assert 0 <= middles[node] - least[node] / 2 <= width - least[node]
            children = [middles[child] for child in range(1, count) if parents[child] == node]
            assert children == sorted(children)
            assert not children or middles[node] == (children[0] + children[-1]) / 2
            for other in range(node):
                apart = abs(middles[node] - middles[other]) >= (least[node] + least[other]) / 2
                assert apart or levels[node] != levels[other]


def test_a_searchs_whole_tree_agrees_with_its_children_and_sizes():
    solved = lab.record(PUZZLES["escargot"], "propagation", max_steps=400)
    faulty = [
        lab.record(CLASSIC, wrong.slipped(*slip[1:4]), max_steps=60) for slip in wrong.SLIPS[:6]
    ]
    for search in searches_of([solved, *faulty, lab.watch(searches.queens, 5)], ""):
        nodes, parents = search.tree()
        for position, node in enumerate(nodes):
            children = [nodes[n] for n in range(1, len(nodes)) if parents[n] == position]
            assert list(search.children(node)) == children
            assert not position or search.size(node) == 1 + sum(map(search.size, children))


def test_jumps():
    renderer = Renderer([TINY])

    def steps(name, *starts):
        return [(renderer.jump(FrameKey(step), name) or [None])[0] for step in starts]

    assert steps("next guess", 0, 2, 6, 11) == [1, 6, 11, None]
    assert steps("previous dead end", 21, 8, 4) == [8, 4, None]
    assert steps("finish call", 0, 1, 2, 3, 4, 5, 12) == [21, 21, 10, 5, 5, 10, 21]


def test_finish_call_by_lines_finishes_the_innermost_call():
    renderer = Renderer([TINY])
    for step, line, words in (3, 5, "r1c4"), (3, 0, "r1c3"), (3, 16, "r1c3"), (2, 0, "r1c2"):
        target = renderer.jump(FrameKey(step, line, by_line=True), "finish call")
        sentence = alts(renderer.frame(*target, by_line=True))["sentence"]
        assert f"False comes back to the call for {words}" in sentence


def test_where_searches_part():
    def parting(*others):
        return Renderer([TINY, *others]).parting

    assert parting(lab.record(PUZZLES["tiny"], "sets")) is None
    assert parting(lab.record(PUZZLES["tiny"], "naive", max_steps=7)) is None
    assert parting(lab.record(PUZZLES["tiny"], "naive", limit=2)) == 22
    assert parting(TINY, lab.record(PUZZLES["tiny"], "forward_checking")) == 2


@pytest.mark.parametrize(
    ("solver", "step", "answer", "reply"),
    [
        ("naive", 0, "r1c2 3", "Right. Score: 1 of 1"),
        ("naive", 0, "R1C2=3", "Right"),
        ("naive", 3, "Undo", "Right"),
        ("naive", 0, "1, 2, 4", "3 comes before 4"),
        ("naive", 0, "r1c2 2", "its row has one, at r1c1"),
        ("naive", 0, "r1c1 3", "holds a digit"),
        ("naive", 0, "r2c1 3", "first empty cell"),
        ("naive", 0, "undo", "no need to undo"),
        ("naive", 3, "r3c1 1", "has to undo"),
        ("naive", 5, "r1c3 1", "already tried"),
        ("naive", 0, "r9c9 1", "Type a cell"),
        ("naive", 21, "undo", "over"),
        ("mrv", 0, "r1c2 4", "2 candidates, and r2c1 only 1"),
        ("mrv", 0, "r3c2 3", "tie"),
    ],
)
def test_predictions(solver, step, answer, reply):
    stepper = lab.step_through(lab.record(PUZZLES["tiny"], solver), step=step, predict=True)
    assert reply in stepper.answer(answer)


def test_a_forced_fill_is_explained_as_one_and_the_hint_has_the_boards_symbols():
    assert "hidden single" in lab.step_through(lab.record(PUZZLES["small"], "propagation")).answer(
        "r5c6 2"
    )
    assert "1 to 9 or A to G" in lab.step_through(lab.record(lab.generate(16, 0))).answer("?")


def claims_about(trace, step, answer):
    """For each thing that a reply might say, whether it would be true."""
    board, marks = trace.board_at(step), marks_at(trace, step)
    (spot, value), (_, cell, digit, _, _) = answer, trace.move(step + 1)
    placing, forced = trace.is_node(step + 1), singles(marks, board.size)
    guessing, mine, its = trace.is_guess(step + 1), marks.get(spot, ()), marks.get(cell, ())
    undone = [trace.move(n)[1:3] for n in trace.children([0, *trace.path(step)][-1]) if n <= step]
    return {
        "holds a digit": spot not in marks,
        "cannot take": spot in marks and value not in board.candidates(spot),
        "ruled out .* at": spot in marks and value in board.candidates(spot) and value not in mine,
        "already tried": answer in undone,
        "has to undo": not placing and value in mine,
        "comes before . in its order": guessing and spot == cell and digit < value,
        "another option": guessing and bool(undone),
        "first empty cell": placing and cell == min(marks, default=None),
        "candidates, and": placing and len(mine) > len(its),
        " tie,": placing and len(mine) == len(its) and cell < spot,
        "forced too": answer in forced and (cell, digit) in forced,
        "comes before any guess": answer not in forced and (cell, digit) in forced,
        "guesses where": guessing and len({at for at, _ in trace.options(step + 1)}) > 1,
        "turns to": guessing and spot != cell,
    }


@every_solver
def test_every_wrong_prediction_gets_a_true_reason(solver):
    for name, stride in ("small", 3), ("escargot", 41):
        trace = lab.record(PUZZLES[name], solver, max_steps=140)
        size = trace.board.size
        for step in range(0, len(trace), stride):
            actual = trace.move(step + 1)[1:3] if trace.is_node(step + 1) else None
            assert objection(trace, step, actual) == ""
            assert bool(objection(trace, step, None)) == bool(actual)
            board = trace.board_at(step)
            legal = {(cell, d) for cell in board.empty_cells() for d in board.candidates(cell)}
            for answer in (legal | {(cell, 1) for cell in rules.cells(size)[:9]}) - {actual}:
                reply, claims = objection(trace, step, answer), claims_about(trace, step, answer)
                made = [claim for claim in claims if re.search(claim, reply)]
                assert made and all(claims[claim] for claim in made), (step, answer, reply)


def test_predict_hides_the_nodes_to_come():
    renderer = Renderer([TINY])
    assert "dashed" in renderer.frame(1).slots["tree-0"]
    assert "dashed" not in renderer.frame(1, predict=True).slots["tree-0"]


def test_a_still_of_predict_does_not_paint_over_the_empty_cells():
    picture = ElementTree.fromstring(lab.step_through(TINY, predict=True).still().svg())
    assert [target.get("fill") for target in picture.findall(".//*[@data-type]")] == [
        "transparent"
    ] * 11


def test_the_step_links_to_a_stock_widget_and_stays_in_range():
    stepper, slider = lab.step_through(TINY, step=3, line=4), ipywidgets.IntSlider(max=99)
    ipywidgets.link((stepper, "step"), (slider, "value"))
    assert (slider.value, stepper.line) == (3, 4)
    slider.value = 7
    assert (stepper.step, stepper.line) == (7, 0)
    stepper.go(50)
    assert slider.value == 21


@pytest.mark.parametrize("make", [lambda: lab.step_through(lab.record(CLASSIC)), lab.playground])
def test_a_discarded_widget_is_freed(make):
    registry = OPEN_WIDGETS
    gc.collect()
    before, widget = set(registry), make()
    trace = weakref.ref(getattr(widget, "stepper", widget).renderer.sources[0])
    widget._repr_mimebundle_()
    widget._view_count, alive = 1, weakref.ref(widget)
    del widget
    gc.collect()
    assert trace() is not None  # it is on screen
    alive()._view_count = 0
    gc.collect()
    assert trace() is None and set(registry) <= before


def test_the_playground_keeps_your_own_puzzle():
    own, playground = "1...\n.4..\n..3.\n....", lab.playground()
    playground.text.value = own
    playground.named.value = "small"
    assert playground.stepper.renderer.sources[0].board == PUZZLES["small"]
    playground.named.value = "tiny"
    playground.named.value = "your own"
    assert playground.text.value == own
    assert "lab.playground(&quot;1....4....3.....&quot;)" in playground.message.value
    playground.named.value = "tiny"
    playground.text.value = "2" + "." * 15
    playground.record()
    assert playground.named.value == "your own 2" and playground.text.value == "2" + "." * 15


def test_the_playground_keeps_your_puzzle_and_your_edit_of_a_named_one():
    own, playground = "1...\n.4..\n..3.\n....", lab.playground("small", max_steps=50)
    playground.text.value = own
    playground.named.value = "classic"
    playground.text.value = edited = playground.text.value.replace("53", "5.", 1)
    playground.named.value = "tiny"
    assert playground.named.value == "tiny" and playground.board == PUZZLES["tiny"]
    for name, text in ("your own", own), ("your own 2", edited):
        playground.named.value = name
        assert playground.text.value == text and playground.board == lab.parse(text)
    playground.named.value = "classic"
    assert playground.board == CLASSIC


def test_the_playground_frees_an_old_stepper_only_when_its_view_has_gone():
    playground = lab.playground("tiny")
    playground.stepper._view_count, old = 1, weakref.ref(playground.stepper)
    playground.record()
    gc.collect()
    assert old().comm is not None
    old()._view_count = 0
    gc.collect()
    assert old() is None


ON_IPYWIDGETS_7 = """
import gc, weakref, ipywidgets, sudoku_lab as lab
from IPython.utils.capture import capture_output

assert ipywidgets.__version__.startswith("7.7")
for make in lambda: lab.step_through(lab.record(lab.PUZZLES["tiny"], "naive")), lab.playground:
    widget = make()
    with capture_output() as captured:
        display(widget)
    [output] = captured.outputs
    assert output.data["application/vnd.jupyter.widget-view+json"]["model_id"] == widget.model_id
    assert '<img alt="Step 0' in output.data["text/html"]
    if make is lab.playground:
        widget.text.value = "1" + "." * 15
        widget.named.value = "small"
        widget.text.value = "2" + "." * 15
        widget.named.value = "tiny"
    stepper, sent = getattr(widget, "stepper", widget), []
    stepper.comm.send = lambda data, buffers: sent.append(data)
    place = {"step": 4, "line": 0, "byLine": False, "predict": False, "pruned": True}
    content = {"questions": [{"id": 1, "ask": "frame", "place": place}]}
    data = {"method": "custom", "content": content}
    stepper.comm.handle_msg({"content": {"data": data}, "buffers": []})
    assert "r2c1 has no digit left" in sent[0]["content"]["answers"][0]["result"]["said"]
    widget._view_count, alive = 1, [weakref.ref(widget), weakref.ref(stepper)]
    del widget, stepper
    gc.collect()
    alive[0]()._view_count = 0
    gc.collect()
    assert [reference() for reference in alive] == [None, None]
"""


@pytest.mark.slow
def test_the_kernels_side_works_on_ipywidgets_7_as_in_colab(tmp_path):
    install = [
        "install",
        "--no-deps",
        "--target",
        tmp_path,
        "ipywidgets~=7.7.1",
        "ipython_genutils",
    ]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    path = os.pathsep.join([str(tmp_path), os.environ["PYTHONPATH"]])
    notebook = v4.new_notebook(cells=[v4.new_code_cell(ON_IPYWIDGETS_7)])
    NotebookClient(notebook).execute(env=os.environ | {"PYTHONPATH": path})
    assert notebook.cells[0].outputs == []


def test_users_text_stays_text(tmp_path):
    evil = '</script><b x="y">\0'
    with lab.Recorder() as hooks:
        hooks.place(evil, evil)
        hooks.undo(evil)
    stepper = lab.step_through(hooks.trace(evil), step=1, draw=str)
    stepper.save(tmp_path / "out.html")
    ElementTree.fromstring(stepper.still().svg())
    pages = [stepper.still().svg(), stepper.still()._repr_html_(), stepper._page]
    pages += [lab.draw_table([[evil]], evil, [evil], [evil]).svg()]
    pages += [(tmp_path / "out.html").read_text(encoding="utf-8")]
    assert not any("<b " in page for page in pages)


def test_refusals():
    for how in {"step": 22}, {"step": 1.5}, {"panels": ["bored"]}, {"event": 10**9}:
        with pytest.raises(ValueError, match="There is no"):
            lab.step_through(TINY, **how)
    with pytest.raises(ValueError, match="lab.record or lab.watch"):
        lab.step_through(PUZZLES["tiny"])
    with pytest.raises(ValueError, match="four searches at most"):
        lab.step_through(*[TINY] * 5)
    for mode in "lines", "predict":
        with pytest.raises(ValueError, match=f"{mode} needs one"):
            lab.step_through(TINY, TINY, **{mode: True})
