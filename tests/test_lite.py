"""The lessons to run, in JupyterLite and Chromium, with no host but the site's own."""

import json
import re
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.internals import FIRST, WIDGET
from tests.mutation.solutions import printed_solutions
from tests.players import move
from tests.visits import NAIVE, cell_with, retype, text_of, visit, wait_for_autosave
from tools.browser import NOTEBOOK
from tools.refresh import LESSONS, read
from tools.site.no_plots import NOTE

pytestmark = [pytest.mark.slow, pytest.mark.browser]
STILLS = "img[alt^='Step ']:visible"


@pytest.fixture(scope="module")
def running(browser, site_url):
    with visit(browser, site_url) as visitor:
        visitor.open(FIRST)
        visitor.settle()
        yield visitor


@pytest.fixture
def python(running):
    """One kernel serves many tests, since each start takes seconds."""
    running.execute("%reset -f", seconds=10)
    return running


@pytest.fixture(scope="module")
def has_plots(site_folder):
    lock = json.loads((site_folder / "run/static/pyodide/pyodide-lock.json").read_bytes())
    return "matplotlib" in lock["packages"]


def test_lesson_zero_opens_runs_and_reopens_with_its_edits_and_stills(lite):
    first_code = next(cell.source for cell in read(LESSONS[0]).cells if cell.cell_type == "code")
    lite.page.goto(lite.url)
    lite.wait_for_lesson(FIRST)
    lite.settle()
    retype(lite, "import sudoku_lab", f"{first_code}  # my own note")
    lite.run_all()
    assert lite.errors() == []

    cell = cell_with(lite, "lab.step_through(")
    cell.get_by_role("button", name="Next dead end").click()
    expect(cell.locator(".sl-lanes")).to_contain_text("r1c9 has no digit left")
    expect(cell.locator(STILLS)).to_have_count(0)

    cell = cell_with(lite, "lab.playground(")
    cell.get_by_placeholder("Paste a puzzle").fill("55" + "." * 79)
    cell.get_by_role("button", name="Record").click()
    expect(cell.get_by_role("alert")).to_contain_text("two 5s in row 1")
    cell.get_by_placeholder("Paste a puzzle").fill("1..." + "." * 12)
    cell.get_by_role("button", name="Record").click()
    expect(cell.locator(".sl-lanes")).to_contain_text("15 empty cells")
    expect(cell.locator(STILLS)).to_have_count(0)

    wait_for_autosave(lite)
    lite.page.reload()
    lite.wait_for_lesson(FIRST)
    assert "# my own note" in text_of(lite)
    for words in "lab.step_through(", "lab.playground(":
        cell = cell_with(lite, words)
        expect(cell.locator(STILLS)).to_have_count(1)
        expect(cell.locator(".jp-OutputArea-output:visible")).to_have_count(1)

    lite.settle()
    cell = cell_with(lite, "lab.step_through(")
    lite.command("notebook:run-all-above")
    lite.command("notebook:run-cell")
    move(cell)


def test_an_exercises_link_arrives_ready_to_run_and_back_returns(lite, site_url):
    solution = next(each for each in printed_solutions() if each.place == "03-my_solve")
    marking = f'lab.mark("{solution.name}", {solution.function})'
    without_undo, count = re.subn(r"(?m)^ +grid\[row\]\[col\] = 0.*\n", "", solution.source)
    assert count == 1
    to_read = f"{site_url}notebooks/{NAIVE.removesuffix('.ipynb')}.html"
    lite.page.goto(to_read)
    lite.page.locator(f"a[href*='{solution.function}']", has_text="Do this exercise").click()
    lite.wait_for_lesson(NAIVE)
    cell = lite.find(".jp-Cell.jp-mod-active")
    expect(cell).to_contain_text(marking)
    expect(cell.locator(".cm-content")).to_be_in_viewport()

    cell.locator(".cm-content").fill(without_undo + marking)  # while Python is still starting
    lite.page.keyboard.press("Control+Enter")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("✗", timeout=180_000)
    expect(cell.locator(".jp-OutputArea")).to_contain_text("grid[row][col] = digit")
    cell.locator(".cm-content").first.fill(solution.source + marking)
    lite.page.keyboard.press("Control+Enter")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("✓")
    wait_for_autosave(lite)
    lite.page.go_back()
    expect(lite.page).to_have_url(to_read)


def test_a_lesson_fills_a_phone_and_links_to_the_pages_and_the_others(lite, site_url):
    lite.page.set_viewport_size({"width": 390, "height": 800})
    lite.open(NAIVE)
    assert lite.find(".jp-Cell").first.bounding_box()["width"] > 250
    with lite.page.expect_popup() as opened:
        lite.page.get_by_role("button", name="Course home").click()
    expect(opened.value).to_have_url(f"{site_url}index.html")
    lite.find(".jp-Cell").first.get_by_role("link", name=re.compile(r"^2\. ")).click()
    lite.wait_for_lesson(LESSONS[2].name)


def test_every_figure_shows(running):
    prose = "\n".join(cell.source for path in LESSONS for cell in read(path).cells)
    figures = set(re.findall(r"\]\((figures/[^)]+)\)", prose))
    cell = cell_with(running, "import sudoku_lab")
    running.command("notebook:change-cell-to-markdown")
    script = f"text => {NOTEBOOK}.content.activeCell.model.sharedModel.setSource(text)"
    running.page.evaluate(script, " ".join(f"![]({name})" for name in figures))
    running.command("notebook:run-cell")
    expect(cell.locator("img[src^='data:']")).to_have_count(len(figures))
    assert figures
    for image in cell.locator("img").all():
        assert image.evaluate("image => image.decode().then(() => image.naturalWidth)")


def printed(outputs):
    """The text of a cell's outputs. A plot has none, and nor has the live half of a stepper."""
    parts = []
    for output in outputs:
        data = output.get("data", {})
        assert output["output_type"] != "error", "\n".join(output["traceback"])
        if not is_plot(output) and WIDGET not in data:
            parts.append(output.get("text") or data.get("text/plain", ""))
    return "".join(parts)


def is_plot(output):
    data = output.get("data", {})
    return "image/png" in data or data.get("text/plain") == NOTE


def stills(outputs):
    html = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    return re.findall(r'<img alt="(Step [^"]*)"', html)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lessons_cells_give_their_stored_outputs(python, has_plots, path):
    for cell in read(path).cells:
        if cell.cell_type != "code":
            continue
        outputs = python.execute(cell.source)
        plots = [output for output in outputs if is_plot(output)]
        assert len(plots) == sum(map(is_plot, cell.outputs)), (cell.source, printed(outputs))
        assert all(("image/png" in plot["data"]) == has_plots for plot in plots)
        if plots:  # matplotlib may say that it is building its font cache
            outputs = [output for output in outputs if output.get("name") != "stderr"]
        text = printed(outputs)
        if "nbval-ignore-output" not in cell.metadata.get("tags", ()):
            assert text == printed(cell.outputs), cell.source
            for still, stored in zip(stills(outputs), stills(cell.outputs), strict=True):
                start, note, _ = still.partition("This plot is left out")
                assert still == stored or (note and not has_plots and stored.startswith(start))


# test_lessons.py marks them all. Here a sample shows that marking works in this Python too.
@pytest.mark.parametrize("solution", list(printed_solutions())[::15], ids=lambda each: each.place)
def test_a_printed_solution_passes(python, solution):
    for code in solution.given, solution.source:
        printed(python.execute(code))
    report = printed(python.execute(f'print(lab.mark("{solution.name}", {solution.function}))'))
    assert report.startswith("✓"), report


WATCH, CHECK, MARK = "lab.watch(f, [1]).note", "lab.check(f)", "lab.mark('subsets', f)"
ENDLESS, GROWING = "while True: pass", "for part in (found := [[]]): found.append(part + [n])"


@pytest.mark.parametrize(
    ("use", "body"),
    [
        *product([WATCH, CHECK, MARK], [ENDLESS, GROWING]),
        (WATCH, "return sorted([n], key=f)"),
        (CHECK, "try: f(n)\n    except: f(n)"),
        (CHECK, "return any(f(n) for _ in 'a')"),
    ],
)
def test_a_runaway_is_stopped_and_its_line_is_named(python, use, body):
    python.execute("import sudoku_lab as lab")
    said = printed(python.execute(f"def f(n):\n    {body}\nprint({use})", seconds=120))
    assert "line 2" in said.lower() and "Error" not in said, said
    assert printed(python.execute("1 + 1", seconds=10)) == "2"


@pytest.mark.parametrize("decorator", ["", "@functools.cache"])
def test_endless_recursion_in_a_plain_cell_is_an_error(python, decorator):
    code = f"import functools\n{decorator}\ndef f(n):\n    return f(n + 1)\nf(0)"
    (error,) = python.execute(code, seconds=60)
    assert "RecursionError" in error["ename"]
    assert printed(python.execute("1 + 1", seconds=10)) == "2"


def test_a_limit_that_the_learner_sets_lasts(python):
    python.execute("import sys\nusual = sys.getrecursionlimit()\nsys.setrecursionlimit(5000)")
    code = "def depth(n):\n    return n and 1 + depth(n - 1)\ndepth(4000)"
    outputs = python.execute(code)
    python.execute("sys.setrecursionlimit(usual)")
    assert printed(outputs) == "4000"


def test_the_browser_gets_only_what_the_lessons_need(site_folder):
    config = json.loads((site_folder / "run/jupyter-lite.json").read_bytes())["jupyter-config-data"]
    assert sorted(extension["name"] for extension in config["federated_extensions"]) == [
        "@jupyter-widgets/jupyterlab-manager",
        "@jupyterlite/pyodide-kernel-extension",
        "anywidget",
    ]
    lock = json.loads((site_folder / "run/static/pyodide/pyodide-lock.json").read_bytes())
    assert "sudoku-lab" in lock["packages"] and "jupyterlab" not in lock["packages"]
