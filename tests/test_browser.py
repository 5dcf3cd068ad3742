"""The lessons and every control, in real JupyterLab and Chromium."""

import re

import pytest
from playwright.sync_api import expect

import sudoku_lab as lab
from sudoku_lab.rules import cell_name
from tests import searches
from tests.players import FAULTS, at, move, needs_chromium, number, press, sees, type_step
from tools.browser import CHROMIUM, KERNEL, jupyterlab, write_notebook
from tools.refresh import LESSONS, read

pytestmark = needs_chromium
slow = pytest.mark.slow
every_width = pytest.mark.parametrize("width", [390, 800, 1280])
START = "import sudoku_lab as lab\nP = lab.PUZZLES\n"
TINY = "lab.step_through(lab.record(P['tiny'], 'naive'))"
SUBSETS = """
def subsets(items, path=()):
    if not items:
        return [path]
    return subsets(items[1:], path) + subsets(items[1:], (*path, items[0]))

def is_leaf(call):
    return not call.arguments["items"]
"""
QUEENS = "from tests.searches import queens\nrun = lab.watch(queens, 4)\n"
CHESS = "lambda v: lab.draw_table([[r in v['columns']] * 8 for r in range(8)], 'chess')"
# Notes each pair of a step's number and a board that is ever on screen together.
WITNESS = """node => {
    window.seen = new Set();
    const look = () => {
        const board = node.querySelector(".sl-slot-board svg").ariaLabel.split(";")[0];
        seen.add(node.querySelector("[data-part=number]").value + "=" + board);
        requestAnimationFrame(look);
    };
    look();
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("my lessons")


@pytest.fixture(scope="module")
def server(folder):
    assert CHROMIUM, "Chromium is not on PATH"
    with jupyterlab(folder) as running:
        yield running


@pytest.fixture
def show(server, folder, request):
    """Run some cells in a new notebook, and give its steppers."""
    name, problems = re.sub(r"\W", "_", request.node.name) + ".ipynb", []

    def note(error):
        if "Player" in (error.stack or ""):
            problems.append(error.stack)

    def run(first, *cells, width=1280, height=720):
        write_notebook(folder / name, START + first, *cells)
        server.open(name)
        server.resize(width, height)
        server.run_all()
        expect(server.find(".sl-live").first).to_be_visible()
        return server.find(".sl-player")

    server.page.on("pageerror", note)
    yield run
    server.page.remove_listener("pageerror", note)
    errors = server.errors()
    server.close()
    server.resize(1280)
    assert errors == problems == []


@pytest.fixture
def saved(server, tmp_path):
    """Save a stepper, and open the file with no network."""
    pages = []

    def open_page(stepper, *stretch, **options):
        path = tmp_path / f"{len(pages)}.html"
        stepper.save(path, *stretch)
        pages.append(server.page.context.browser.new_page(offline=True, **options))
        pages[-1].goto(path.as_uri())
        return pages[-1].locator(".sl-player")

    yield open_page
    for page in pages:
        page.close()


@slow
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_shows_runs_slides_and_reopens(server, path):
    outputs = [output for cell in read(path).cells for output in cell.get("outputs", ())]
    count = sum('<img alt="Step ' in o.get("data", {}).get("text/html", "") for o in outputs)
    stills = server.find("img[alt^='Step ']")
    server.open(path.name)
    expect(stills).to_have_count(count)
    server.page.wait_for_function(
        "() => [...document.querySelectorAll('.jp-Cell img')].every(img => img.naturalWidth)"
    )
    server.run_all()
    expect(server.find(".sl-live")).to_have_count(count)
    for stepper in server.find(".sl-live").all():
        assert stepper.evaluate(FAULTS) == []
        move(stepper)
    assert server.errors() == []
    server.close()
    server.open(path.name)
    expect(stills).to_have_count(count)
    assert server.errors() == []
    server.close()


def test_moving_the_slider_shows_that_step(show):
    stepper = show(TINY)
    stepper.get_by_role("slider").fill("3")
    sees(stepper, "board: 2314")
    stepper.get_by_role("slider").press("ArrowRight")
    at(stepper, 4, "r2c1 has no digit left")


def press_every_control(stepper):
    """On the naive search of the tiny puzzle."""
    for name, step, words in [
        ("Forward one", 1, "Try 3"),
        ("Next dead end", 4, "r2c1 has no digit left"),
        ("Next guess", 6, "It goes on to 4"),
        ("finish call", 10, "undoes the 3 at r1c2"),
        ("Previous dead end", 8, "undoes the 1 at r1c4"),
        ("Back one", 7, "r1c4 is the first empty cell"),
        ("Previous guess", 6, "depth 2, 4 nodes"),
        ("Go to the end", 21, "Solved"),
        ("Next guess", 21, "Solved"),
    ]:
        press(stepper, name)
        at(stepper, step, words)
    expect(stepper).to_contain_text("No guess comes after this step")
    stepper.locator(".sl-slot-stack [data-go]").nth(1).click()
    at(stepper, 12, "r1c3 is the first empty cell")
    stepper.locator(".sl-slot-tree [data-go='2']").click()
    at(stepper, 2, "Try 1")
    strip = stepper.locator(".sl-strip")
    strip.click(position={"x": strip.bounding_box()["width"] * 9.5 / 22, "y": 9})
    at(stepper, 9, "undoes the 4 at r1c3")
    stepper.get_by_role("slider").fill("13")
    at(stepper, 13, "r1c4")
    press(stepper, "Go to the start")
    at(stepper, 0, "Nothing is placed")

    type_step(stepper, 3)
    sees(stepper, "board: 2314")
    stepper.get_by_label("Line by line").check()
    for words in "calls search", "A new call", "finds r2c1":
        press(stepper, "Forward one")
        at(stepper, 3, words)
    line = stepper.locator(".sl-line[aria-current]")
    expect(line).to_contain_text("cell = find_empty(grid)")
    expect(stepper).to_contain_text(f"then line {line.locator('i').inner_text()}")
    assert stepper.evaluate(FAULTS) == []
    press(stepper, "finish call")
    at(stepper, 3, "False comes back to the call for r1c4")
    press(stepper, "Go to the end")
    at(stepper, 21, "That took 16 nodes")
    stepper.get_by_role("combobox").select_option("10 / s")
    press(stepper, "Play")  # at the end, it starts again
    expect(number(stepper)).to_have_value(re.compile("^[1-3]$"))
    press(stepper, "Pause")
    assert stepper.get_by_role("slider").bounding_box()["width"] > 120
    press(stepper, "Full screen")
    expect(stepper.page.locator(".sl-player:fullscreen")).to_be_visible()
    press(stepper, "Full screen")
    expect(stepper.page.locator(".sl-player:fullscreen")).to_have_count(0)


@slow
@every_width
def test_every_control(show, width):
    press_every_control(show(TINY, width=width))


@slow
@every_width
def test_every_control_of_a_saved_page(saved, width):
    stepper = lab.step_through(lab.record(lab.PUZZLES["tiny"], "naive"))
    press_every_control(saved(stepper, viewport={"width": width, "height": 720}))


@slow
@every_width
def test_nothing_is_small_or_overlaps(show, width):
    colours = """
with lab.Recorder() as hooks:
    for n in range(40):
        hooks.choose((n, 0), "green", [((n, 0), c) for c in ("red", "green", "blue")])
lab.step_through(hooks.trace(), step=-1)"""
    steppers = show(
        "lab.step_through(lab.record(P['escargot'], 'propagation'), step=36, predict=True)",
        "lab.step_through(lab.record(lab.generate(16, 0), 'mrv', 99), step=90)",
        "lab.step_through(*(lab.record(P['inkala'], s, 99) for s in [*lab.SOLVERS][2:6]), step=50)",
        SUBSETS + "lab.step_through(lab.watch(subsets, ['tea', 'milk', 'sugar']), step=20)",
        colours,
        width=width,
    )
    expect(steppers).to_have_count(5)
    assert [stepper.evaluate(FAULTS) for stepper in steppers.all()] == [[]] * 5


@slow
def test_what_belongs_together_is_in_view_together(show, server):
    race = "lab.step_through(lab.record({0}, 'naive', 99), lab.record({0}, 'mrv', 99), {1})"
    steppers = show(
        "lab.step_through(lab.record(lab.generate(16, 0), 'mrv', 5000), step=90)",
        race.format("P['classic']", "step=6"),
        race.format("lab.generate(16, 0)", "step=6"),
        "lab.step_through(*(lab.record(P['inkala'], s, 99) for s in [*lab.SOLVERS][:4]), step=9)",
        race.format("P['tiny']", "step=-1, panels='board tree'"),
    )
    expect(steppers).to_have_count(5)
    room = server.find(".jp-WindowedPanel-outer").bounding_box()["height"]
    for stepper in steppers.all():
        wanted = ".sl-slot-board, .sl-sentence, .sl-abreast-2 .sl-slot-tree"
        boxes = [part.bounding_box() for part in stepper.locator(wanted).all()]
        assert max(box["y"] + box["height"] for box in boxes) - stepper.bounding_box()["y"] < room


def reach(stepper, selector):
    """How far below the top of the controls these parts end."""
    boxes = [part.bounding_box() for part in stepper.locator(selector).all()]
    return max(box["y"] + box["height"] for box in boxes) - stepper.bounding_box()["y"]


@slow
def test_the_tree_is_in_view_with_the_controls_and_line_by_line_the_code_is(show, server):
    steppers = show(
        QUEENS + "lab.step_through(lab.watch(queens, 6), step=200, predict=True)",
        f"lab.step_through(lab.watch(queens, 5), step=60, draw={CHESS})",
        "lab.step_through(lab.record(P['classic'], 'naive'), step=214)",
    )
    expect(steppers).to_have_count(3)
    room = server.find(".jp-WindowedPanel-outer").bounding_box()["height"]
    for stepper in steppers.all():
        assert reach(stepper, ".sl-slot-tree, .sl-slot-board") < room
        stepper.get_by_label("Line by line").check()
        expect(stepper.locator(".sl-side .sl-slot-code")).to_be_visible()
        assert reach(stepper, ".sl-line[aria-current]") < room


@slow
def test_a_race_keeps_its_boards_abreast_on_a_small_projector(show, server):
    race = "lab.step_through(*(lab.record(P['{}'], s, 999) for s in ['naive', 'mrv']), {})"
    races = race.format("tiny", "panels=['board', 'tree']"), race.format("classic", "step=1")
    steppers = show(*races, width=1024, height=768)
    expect(steppers).to_have_count(2)
    room = server.find(".jp-WindowedPanel-outer").bounding_box()["height"]
    for stepper in steppers.all():
        left, right = (board.bounding_box() for board in stepper.locator(".sl-slot-board").all())
        assert left["x"] + left["width"] <= right["x"] and abs(left["y"] - right["y"]) < 25
        assert reach(stepper, ".sl-slot-board, .sl-sentence") < room
        assert stepper.evaluate(FAULTS) == []


@slow
def test_on_a_phone_a_16x16_follows_its_cell_and_buttons_fit_a_finger(show):
    record = "trace = lab.record(lab.generate(16, 0), 'naive', 99)\n"
    stepper = show(record + "lab.step_through(trace, predict=True)", width=390)
    trace = lab.record(lab.generate(16, 0), "naive", 99)
    for pick in max, min:
        step = pick(range(1, 99), key=lambda step: trace.move(step).variable[1])
        type_step(stepper, step)
        sees(stepper, f"outlined {cell_name(trace.move(step).variable)}")
        stepper.locator(".sl-slot-board").evaluate("node => node.scrollIntoView()")
        expect(stepper.locator(".sl-slot-board .glow")).to_be_in_viewport(ratio=0.9)
    boxes = [button.bounding_box() for button in stepper.get_by_role("button").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


@slow
def test_playing_pausing_and_typing_a_step(show, server):
    stepper = show("lab.step_through(lab.record(P['inkala'], 'naive'))")
    stepper.get_by_role("combobox").select_option("30 / s")
    press(stepper, "Play")
    expect(number(stepper)).to_have_value(re.compile(r"^\d\d$"))
    press(stepper, "Pause")
    server.settle()
    paused = number(stepper).input_value()
    server.page.wait_for_timeout(600)
    expect(number(stepper)).to_have_value(paused)
    type_step(stepper, "6,136")
    expect(stepper.get_by_role("slider")).to_have_value("6136")
    type_step(stepper, "soon")
    expect(stepper).to_contain_text("Type a step from 0 to 99,056")
    type_step(stepper, 90_000)
    stepper.get_by_role("combobox").select_option("10,000 / s")
    press(stepper, "Play")
    at(stepper, 99056, "Solved")
    expect(stepper.get_by_role("button", name="Play", exact=True)).to_be_visible()


@slow
def test_the_player_keeps_its_keys(show, server):
    stepper, keys = show(TINY, "1 + 1"), server.page.keyboard
    stepper.get_by_role("button").first.focus()
    for step in range(1, 15):  # from each control in turn
        keys.press("ArrowRight")
        expect(number(stepper)).to_have_value(str(step))
        keys.press("Tab")
    stepper.locator(".sl-sentence").click()
    for key, step in ("PageDown", 15), ("PageUp", 14), ("End", 21), ("Home", 0):
        keys.press(key)
        expect(number(stepper)).to_have_value(str(step))
    keys.type("rmxdd")
    stepper.get_by_label("Predict", exact=True).check()
    press(stepper, "Check")
    keys.type("r1c2 3\n")
    expect(stepper).to_contain_text("Right. Score: 1 of 1")
    expect(server.find(".jp-CodeCell")).to_have_count(2)
    stepper.evaluate("node => node.dataset.old = ''")
    keys.press("Shift+Enter")  # this one is the notebook's
    expect(server.find(".sl-live:not([data-old])")).to_have_count(1)


@slow
@every_width
def test_predicting(show, width):
    stepper = show(TINY[:-1] + ", predict=True)", width=width)
    box = stepper.get_by_label("Your prediction")
    box.fill("r1c2 2")
    box.blur()
    press(stepper, "Check")
    expect(stepper).to_contain_text("its row has one, at r1c1. Score: 0 of 1")
    at(stepper, 0, "Nothing is placed")
    stepper.locator("[data-type=r1c2]").click()
    stepper.page.keyboard.type("3\n")
    at(stepper, 1, "Try 3")
    assert stepper.locator("path.dashed").count() == 0
    stepper.locator("[data-type=r1c3]").click()
    press(stepper, "2")
    expect(stepper).to_contain_text("r1c3 cannot take 2")
    press(stepper, "1")  # the cell is still picked
    expect(stepper).to_contain_text("Right. Score: 0 of 2")
    stepper.locator("[data-type=r1c4]").click()
    for name, step, score in ("4", 3, "1 of 3"), ("Undo", 4, "2 of 4"):
        stepper.get_by_role("button", name=name, exact=True).dblclick()
        expect(stepper).to_contain_text(f"Right. Score: {score}")
        stepper.page.wait_for_timeout(500)  # in which a second answer would be marked
        expect(stepper).to_contain_text(f"Right. Score: {score}")
        expect(number(stepper)).to_have_value(str(step))
    box.fill("undo")
    press(stepper, "Back one")  # leaving the box gives no answer
    at(stepper, 3, "r1c4")
    expect(stepper).not_to_contain_text("Score")


@slow
def test_predicting_a_watched_function_and_switching_off_its_pruned_options(show):
    steppers = show(QUEENS + "lab.step_through(run, step=2, predict=True)", TINY)
    stepper = steppers.first
    press(stepper, "1")
    expect(stepper).to_contain_text("1 is pruned: the test")
    expect(number(stepper)).to_have_value("2")
    for name, score in ("2", "0 of 1"), ("Return", "1 of 2"):
        press(stepper, name)
        expect(stepper).to_contain_text(f"Right. Score: {score}")
    expect(stepper.get_by_label("Your prediction")).to_be_hidden()
    expect(steppers.last.get_by_label("Pruned options")).to_have_count(0)
    tree = stepper.locator(".sl-slot-tree")
    before = tree.text_content()
    stepper.get_by_label("Pruned options").uncheck()
    expect(tree).not_to_have_text(before)


@slow
def test_a_late_step_shows_its_board_before_its_stack(show):
    stepper = show("lab.step_through(lab.record(P['anti_brute_force'], 'sets', 400_000))")
    type_step(stepper, 390_000)
    at(stepper, 390_000, "Running the solver again")
    expect(stepper.locator(".sl-slot-stack")).to_contain_text("earlier calls")
    press(stepper, "Forward one")
    at(stepper, 390_001, "earlier calls")


@slow
def test_a_slow_network_loses_no_key_and_mislabels_no_picture(show, server):
    stepper, keys = (
        show("lab.step_through(lab.record(P['classic'], 'naive'))"),
        server.page.keyboard,
    )
    server.delay_replies(200)
    stepper.evaluate(WITNESS)
    stepper.get_by_label("Predict", exact=True).check()
    keys.type("r1c3 1\nr1c4 2\nr1c6 4\nr1c7 8\nr1c8 9\nundo\n")
    expect(stepper).to_contain_text("Right. Score: 6 of 6")
    stepper.get_by_label("Predict", exact=True).uncheck()
    for _ in range(30):
        keys.press("ArrowRight")
    expect(number(stepper)).to_have_value("36")
    for step in 900, 5000, 3:
        stepper.get_by_role("slider").fill(str(step))
    stepper.get_by_label("Line by line").check()
    for _ in range(40):
        keys.press("ArrowRight")

    trace = lab.record(lab.PUZZLES["classic"], "naive")
    twin = lab.step_through(trace, step=3, lines=True)
    twin.advance(40)
    at(
        stepper,
        twin.step,
        twin.renderer.frame(*twin.place).lanes[0]["sentence"].alt.split(": ", 1)[1],
    )
    seen = [pair.split("=") for pair in server.page.evaluate("[...seen]")]
    assert len(seen) > 8
    for step, board in seen:
        line = trace.board_at(int(step.replace(",", ""))).line()
        assert board.split(": ")[1].replace(" ", "") == line


@slow
def test_a_busy_kernel_and_one_that_has_gone(show, server):
    stepper = show(TINY[:-1] + ", step=2)")
    busy = "import ctypes; ctypes.PyDLL(None).sleep(6)"  # it holds up every thread
    server.page.evaluate(f"code => {{ {KERNEL}.requestExecute({{code}}) }}", busy)
    server.page.wait_for_timeout(500)
    type_step(stepper, 12)
    expect(stepper).to_contain_text("Still waiting for step 12. Python is busy")
    assert number(stepper).input_value() == "2"
    at(stepper, 12, "r1c3 is the first empty cell")
    expect(stepper).not_to_contain_text("aiting for")
    server.page.evaluate(f"() => {KERNEL}.restart()")
    server.settle()
    type_step(stepper, 20)
    expect(stepper).to_contain_text("Run this cell again")
    assert number(stepper).input_value() == "12"


@slow
def test_a_frame_that_cannot_be_drawn_says_why(show):
    stepper = show(TINY[:-1] + ", draw=lambda placed: str(1 / (len(placed) - 2)), step=1)")
    press(stepper, "Forward one")
    expect(stepper).to_contain_text("could not be drawn. ZeroDivisionError")
    type_step(stepper, 3)
    at(stepper, 3, "1.0")


@slow
def test_linking_to_a_stock_widget(show, server):
    code = f"import ipywidgets as w\nstepper, box = {TINY}, w.IntText()\n"
    stepper = show(code + "w.link((stepper, 'step'), (box, 'value'))\nw.VBox([box, stepper])")
    box = server.find(".widget-text input")
    box.fill("4")
    box.press("Enter")
    at(stepper, 4, "no digit left")
    press(stepper, "Forward one")
    expect(box).to_have_value("5")


@slow
def test_a_stepper_whose_cell_is_run_again_is_freed(show, server):
    count = "import gc\ngc.collect()\n"
    count += "print('traces:', sum(type(o) is lab.Trace for o in gc.get_objects()))"
    stepper = show(TINY, "1", "2", "3", count)
    for _ in range(3):
        press(stepper, "Play")
        stepper.evaluate("node => node.dataset.old = ''")
        server.run_all()
        expect(server.find(".sl-live:not([data-old])")).to_have_count(1)
    # Word that a view has gone can reach the kernel after the cells that were queued. Count again.
    move(stepper)
    server.settle()
    server.find(".jp-CodeCell .cm-content").last.click()
    server.command("notebook:run-cell")
    expect(server.find(".jp-OutputArea").last).to_contain_text("traces: 1")


@slow
def test_racing(show):
    stepper = show("lab.step_through(*(lab.record(P['small'], s) for s in ['naive', 'mrv']))")
    expect(stepper.get_by_role("checkbox")).to_have_count(0)
    press(stepper, "first difference")
    at(stepper, 6, "r2c3 has the fewest")
    press(stepper, "Go to the end")
    at(stepper, 69, "48 nodes, solved")


@slow
def test_a_watched_function(show):
    stepper = show(SUBSETS + "lab.step_through(lab.watch(subsets, [1, 2], answer=is_leaf))")
    press(stepper, "Next answer")
    at(stepper, 4, "returns [()]. It found an answer")
    stepper.locator(".sl-slot-stack [data-go]").first.click()
    at(stepper, 1, "subsets(items=[1, 2], path=()) begins")
    stepper.get_by_label("Line by line").check()
    press(stepper, "Forward one")
    at(stepper, 1, "“not items” is false")


@slow
@every_width
def test_the_playground(show, server, width):
    stepper = show("lab.playground(max_steps=500)", width=width)
    output = server.find(".jp-OutputArea")
    box = output.locator("textarea")
    assert box.evaluate("node => node.scrollHeight <= node.clientHeight")
    expect(output).to_contain_text("naive had not finished after 500 steps")
    press(output, "Try bitboard")
    expect(stepper.locator(".sl-status")).to_contain_text("bitboard")
    expect(output).not_to_contain_text("had not finished")
    for paste, words in ("1234\n12\n....\n....", "line 2"), ("11.." + "." * 12, "two 1s in row 1"):
        box.fill(paste)
        press(output, "Record")
        expect(output.get_by_role("alert")).to_contain_text(words)
        expect(stepper).to_be_hidden()
    box.fill(own := "1 0 0 0\n0 4 0 0\n0 0 3 0\n0 0 0 0")
    press(output, "Record")
    sees(stepper, "4x4 board: 1... .4..")
    expect(output).to_contain_text('lab.playground("1....4....3.....")')
    output.get_by_label("Puzzle").select_option("small")
    sees(stepper, "6x6 board")
    output.get_by_label("Solver").select_option("mrv")
    expect(stepper.locator(".sl-status")).to_contain_text("mrv")
    output.get_by_label("Puzzle").select_option("your own")
    expect(box).to_have_value(own)
    sees(stepper, "4x4 board")
    press(stepper, "Forward one")
    at(stepper, 1, "1 node")
    assert server.find(".sl-playground").evaluate("node => node.scrollWidth <= node.clientWidth")


@slow
def test_the_playground_loses_no_text_and_logs_nothing(show, server):
    listen = "import logging.handlers\nlog = logging.handlers.BufferingHandler(99)\n"
    listen += "for name in 'Comm', 'ipykernel.comm': logging.getLogger(name).addHandler(log)"
    tell = "import gc\ngc.collect()\nprint('log:', [each.getMessage() for each in log.buffer], "
    tell += "'traces:', sum(type(o) is lab.Trace for o in gc.get_objects()))"
    stepper = show(listen, "lab.playground('small')", tell)
    output = server.find(".sl-playground")
    box, named = output.locator("textarea"), output.get_by_label("Puzzle")
    box.fill(own := "1...\n.4..\n..3.\n....")
    press(output, "Record")
    sees(stepper, "4x4 board: 1... .4..")
    named.select_option("classic")
    sees(stepper, "9x9 board")
    box.fill(edited := box.input_value().replace("53", "5.", 1))
    named.select_option("tiny")
    sees(stepper, "4x4 board")
    expect(named).to_have_value("tiny")
    for name, text, board in ("your own", own, "1... .4.."), ("your own 2", edited, "5...7"):
        named.select_option(name)
        expect(box).to_have_value(text)
        sees(stepper, f"board: {board}")
    move(stepper)
    for _ in range(2):  # the first run frees the old steppers, and the second sees what that logs
        server.settle()
        server.find(".jp-CodeCell .cm-content").last.click()
        server.command("notebook:run-cell")
    expect(server.find(".jp-OutputArea").last).to_contain_text("log: [] traces: 1", timeout=5000)


@slow
def test_a_saved_stretch_opens_at_its_step_and_keeps_to_its_edges(saved):
    trace = lab.record(lab.PUZZLES["classic"], "naive")
    stepper = saved(lab.step_through(trace, step=214), 100, 700)
    at(stepper, 214, "undoes the 3 at r2c7")
    for key, step in ("PageDown", 215), ("End", 700), ("ArrowRight", 700), ("Home", 100):
        stepper.page.keyboard.press(key)
        sees(stepper, f"board: {trace.board_at(step).line()[:9]}")
        expect(number(stepper)).to_have_value(str(step))


@slow
def test_a_saved_stretch_says_what_it_holds_and_what_lies_outside_it(saved):
    traces = [lab.record(lab.PUZZLES["tiny"], solver) for solver in ("naive", "mrv")]
    stepper = saved(lab.step_through(traces[0]), 5, 7)
    expect(stepper).to_contain_text("This page holds steps 5 to 7.")
    for name, step in ("Next dead end", 8), ("Previous dead end", 4), ("finish call", 10):
        press(stepper, name)
        expect(stepper).to_contain_text(f"That is at step {step}, which this page does not hold")
    stepper = saved(lab.step_through(*traces, step=6), 5, 7)
    press(stepper, "first difference")
    expect(stepper).to_contain_text("That is at step 1, which")
    expect(number(stepper)).to_have_value("6")


@slow
def test_a_saved_page_shows_its_frame_with_scripts_blocked(saved):
    stepper = lab.step_through(lab.record(lab.PUZZLES["tiny"], "naive"), step=4)
    page = saved(stepper, java_script_enabled=False)
    sees(page, "board: 231.")
    expect(page.get_by_text("Step 4 of 21")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)


@slow
def test_a_saved_race_and_a_saved_function_fill_a_projector(saved):
    race = lab.step_through(*(lab.record(lab.PUZZLES["small"], s) for s in ["naive", "mrv"]))
    screen = {"viewport": {"width": 1920, "height": 1080}, "color_scheme": "dark"}
    stepper = saved(race, **screen)
    press(stepper, "first difference")
    at(stepper, 6, "r2c3 has the fewest")
    assert stepper.locator(".sl-slot-board").first.bounding_box()["height"] > 450
    stepper = saved(lab.step_through(lab.watch(searches.combination_sum, [2, 3], 7)), **screen)
    press(stepper, "Next answer")
    expect(stepper).to_contain_text("It found an answer")
    assert stepper.bounding_box()["width"] > 1800 and stepper.evaluate(FAULTS) == []
