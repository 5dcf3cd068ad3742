"""The lessons and every control, in real JupyterLab and Chromium."""

import os
import re

import pytest
from playwright.sync_api import expect

import sudoku_lab as lab
from tools.browser import CHROMIUM, KERNEL, jupyterlab, write_notebook
from tools.refresh import LESSONS, read

# In CI a missing browser is a failure, not a skip.
pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not on PATH"
)
expect.set_options(timeout=30_000)
PICTURES = "node => [...node.querySelectorAll('.widget-hbox svg')].map(s => s.outerHTML).join()"
START = "import sudoku_lab as lab\nP = lab.PUZZLES\n"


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
    """Run some code in a new notebook, and give its stepper."""

    def run(code):
        write_notebook(folder / f"{request.node.name}.ipynb", START + code)
        server.open(f"{request.node.name}.ipynb")
        server.run_all()
        return server.find(".sl-stepper")

    yield run
    assert server.errors() == []
    server.close()


def press(stepper, label):
    stepper.get_by_role("button", name=label, exact=True).click()


def type_step(stepper, step):
    stepper.locator(".widget-readout").fill(str(step))
    stepper.locator(".widget-readout").press("Enter")


def sees(stepper, words):
    expect(stepper.get_by_role("img", name=words).first).to_be_visible()


def at(stepper, step, words):
    expect(stepper.locator(".widget-readout")).to_have_text(str(step))
    sees(stepper, words)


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
    expect(server.find(".sl-stepper")).to_have_count(count)
    for stepper in server.find(".sl-stepper").all():
        expect(stepper.get_by_role("img").last).to_be_visible()
        before = stepper.evaluate(PICTURES)
        at_start = stepper.locator(".widget-readout").inner_text() == "0"
        stepper.locator(".noUi-handle").press("ArrowRight" if at_start else "ArrowLeft")
        server.page.wait_for_function(
            f"([node, old]) => ({PICTURES})(node) !== old",
            arg=[stepper.element_handle(), before],
        )
    assert server.errors() == []
    server.close()
    server.open(path.name)
    expect(stills).to_have_count(count)
    assert server.errors() == []
    server.close()


def test_every_button(show):
    stepper = show("lab.step_through(lab.record(P['tiny'], 'naive'))")
    for label, step, words in [
        ("▶", 1, "board: 23.. .1.."),
        ("dead end ›", 4, "r2c1 has no digit left"),
        ("guess ›", 6, "r1c3: x1 [4]"),
        ("finish call", 10, "undoes the 3 at r1c2"),
        ("‹ dead end", 8, "undoes the 1 at r1c4"),
        ("◀", 7, "at the line: grid[row][col] = digit"),
        ("‹ guess", 6, "Search tree: 4 nodes so far"),
        ("▶|", 21, "Solved"),
        ("|◀", 0, "Nothing is placed"),
    ]:
        press(stepper, label)
        at(stepper, step, words)
    type_step(stepper, 3)
    at(stepper, 3, "board: 2314")
    stepper.get_by_label("Line by line").check()
    for words in ["calls search", "finds r2c1", *(f"take {d}? No" for d in "1234"), "run out"]:
        press(stepper, "▶")
        at(stepper, 3, words)
    sees(stepper, "at the line: return False")


def test_playing_pausing_and_speed(show, server):
    stepper = show("lab.step_through(lab.record(P['inkala'], 'naive'))")
    readout = stepper.locator(".widget-readout")
    stepper.locator("select").select_option("10 / s")
    press(stepper, "Play")
    expect(readout).to_have_text(re.compile(r"^\d\d$"))
    press(stepper, "Pause")
    expect(stepper.get_by_role("button", name="Play", exact=True)).to_be_visible()
    server.settle()
    paused = readout.inner_text()
    server.page.wait_for_timeout(600)
    assert readout.inner_text() == paused
    stepper.locator("select").select_option("10,000 / s")
    press(stepper, "Play")
    at(stepper, 99056, "Solved")
    expect(stepper.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_the_keyboard_alone(show, server):
    stepper, keys = show("lab.step_through(lab.record(P['tiny'], 'naive'))"), server.page.keyboard

    def tab_to(selector):
        for _ in range(20):
            if stepper.locator(f"{selector}:focus").count():
                return
            keys.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    stepper.get_by_role("button").first.focus()
    tab_to("button[title='Forward one']")
    keys.press("Space")
    at(stepper, 1, "Try 3")
    keys.press("Enter")
    at(stepper, 2, "Try 1")
    tab_to("select")
    for key in "Space", "ArrowDown", "Enter":
        keys.press(key, delay=300)
    expect(stepper.locator("select")).to_have_value("10 / s")
    tab_to("button[title='Next dead end']")
    keys.press("Space")
    at(stepper, 4, "no digit left")
    tab_to(".noUi-handle")
    keys.press("ArrowRight")
    at(stepper, 5, "has tried 4")
    tab_to("input[type=checkbox]")
    keys.press("Tab")
    keys.press("Space")
    expect(stepper.locator("input[type=text]")).to_be_visible()
    tab_to("input[type=text]")
    keys.type("r1c3 4\n")
    expect(stepper).to_contain_text("Right. Score: 1 of 1")
    for answer, reply in ("r1c4 1", "2 of 2"), ("undo", "3 of 3"), ("undo", "4 of 4"):
        expect(stepper.locator("input[type=text]")).to_have_value("")
        keys.type(f"{answer}\n")
        expect(stepper).to_contain_text(f"Right. Score: {reply}")


def test_an_arrow_key_is_answered_while_the_kernel_is_busy(show, server):
    stepper = show("lab.step_through(lab.record(P['tiny'], 'naive'), step=9)")
    sees(stepper, "board: 23..")
    server.page.evaluate(f"() => {{ {KERNEL}.requestExecute({{code: 'while True: pass'}}) }}")
    stepper.locator(".noUi-handle").press("ArrowRight")
    early = stepper.locator(".sl-frame:visible svg")
    expect(early.nth(1)).to_have_attribute("aria-label", re.compile(r"board: 2\.\.\."))
    boxes = [picture.bounding_box() for picture in early.all()]
    server.command("notebook:interrupt-kernel")
    expect(early).to_have_count(0)
    at(stepper, 10, "board: 2...")
    assert [picture.bounding_box() for picture in stepper.get_by_role("img").all()] == boxes


def test_predicting(show):
    stepper = show("lab.step_through(lab.record(P['tiny'], 'naive'), predict=True)")
    stepper.locator("input[type=text]").fill("r1c2 2")
    press(stepper, "Check")
    expect(stepper).to_contain_text("its row has one, at r1c1. Score: 0 of 1")
    at(stepper, 1, "Try 3")
    assert stepper.locator("path.dashed").count() == 0


def test_racing(show):
    stepper = show("lab.step_through(*(lab.record(P['small'], s) for s in ['naive', 'mrv']))")
    press(stepper, "first difference")
    at(stepper, 6, "r2c3 has the fewest")
    press(stepper, "▶|")
    at(stepper, 69, "naive: 48 nodes, solved")
    sees(stepper, "mrv: 31 nodes, solved")


def test_the_playground(show, server):
    stepper = show("lab.playground()")
    output = server.find(".jp-OutputArea")
    output.get_by_label("Puzzle").select_option("small")
    sees(stepper, "6x6 board")
    output.get_by_label("Solver").select_option("mrv")
    sees(stepper, "mrv: depth 0")
    for paste, words in ("1234\n12\n....\n....", "line 2"), ("11.." + "." * 12, "two 1s in row 1"):
        output.locator("textarea").fill(paste)
        press(output, "Record")
        expect(output.get_by_role("alert")).to_contain_text(words)
        expect(stepper).to_have_count(0)
    output.locator("textarea").fill("1 0 0 0\n0 4 0 0\n0 0 3 0\n0 0 0 0")
    press(output, "Record")
    sees(stepper, "4x4 board: 1... .4..")
    type_step(stepper, 1)
    sees(stepper, "1 node so far")


def test_it_fits_a_small_window_and_holds_still(show, server):
    stepper = show("lab.step_through(lab.record(lab.generate(16, 0), 'mrv', 5000))")
    sees(stepper, "16x16 board")
    box, board = stepper.bounding_box(), stepper.get_by_role("img", name="board:").bounding_box()
    assert (
        board["y"] + board["height"] - box["y"]
        < server.find(".jp-Notebook").bounding_box()["height"]
    )
    assert stepper.evaluate("node => node.scrollWidth <= node.clientWidth")
    type_step(stepper, 90)
    sees(stepper, re.compile(r"depth [1-9]"))
    assert stepper.bounding_box()["height"] == box["height"]


def test_a_saved_stretch_works_offline(server, tmp_path):
    lab.step_through(lab.record(lab.PUZZLES["tiny"], "naive")).save(tmp_path / "a.html", 3, 8)
    page, requests = server.page.context.browser.new_page(offline=True), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "a.html").as_uri())
    sees(page, "board: 2314")
    page.get_by_role("slider").press("ArrowRight")
    sees(page, "r2c1 has no digit left")
    press(page, "Forward one")
    expect(page.locator("output")).to_have_text("Step 5")
    assert len(requests) == 1
