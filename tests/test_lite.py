"""The lessons to run, in JupyterLite and Chromium, with no host but the site's own."""

import json
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.internals import FIRST, WIDGET
from tests.mutation.solutions import printed_solutions
from tools.browser import NOTEBOOK, Lite, browser_page, write_notebook
from tools.refresh import LESSONS, read
from tools.site.no_plots import NOTE
from tools.site.serving import served

pytestmark = [pytest.mark.slow, pytest.mark.browser]
expect.set_options(timeout=60_000)
NAIVE = "03_naive_backtracking.ipynb"
STILLS = "img[alt^='Step ']:visible"
DROP = """(list, [name, text]) => {
    const dataTransfer = new DataTransfer();
    const file = new File([text], name);
    // Only a file from the desktop has an entry, which is what JupyterLab reads.
    DataTransferItem.prototype.webkitGetAsEntry = () => ({
        isFile: true, name, file: give => give(file),
    });
    dataTransfer.items.add(file);
    list.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture(scope="module")
def browser(site_url):
    with browser_page(height=900) as page:
        yield page.context.browser


@contextmanager
def visit(browser, site_url):
    """A first visit, which must ask no other host for anything."""
    asked = []
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(180_000)
        context.on("request", lambda request: asked.append(request.url))
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        yield Lite(page, f"{site_url}run/")
    host = re.match(r"http://[^/]+/", site_url)[0]
    assert [url for url in asked if not url.startswith((host, "data:", "blob:"))] == []


@pytest.fixture
def lite(browser, site_url):
    with visit(browser, site_url) as visitor:
        yield visitor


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


def cell_with(lite, words):
    """Scroll to the first cell that holds these words, and make it the active one."""
    script = f"""async words => {{
        const notebook = {NOTEBOOK}.content;
        const holds = cell => cell.model.sharedModel.source.includes(words);
        notebook.activeCellIndex = notebook.widgets.findIndex(holds);
        await notebook.scrollToItem(notebook.activeCellIndex, "start");
    }}"""
    lite.page.evaluate(script, words)
    return lite.find(".jp-Cell.jp-mod-active")


def retype(lite, words, source):
    cell = cell_with(lite, words)
    cell.locator(".cm-content").fill(source)
    return cell


def wait_for_autosave(lite):
    lite.page.wait_for_function(f"() => !{NOTEBOOK}.context.model.dirty", timeout=30_000)


def file_list(lite):
    lite.page.get_by_role("tab", name="File Browser").click()
    return lite.page.locator(".jp-DirListing-content")


def text_of(lite):
    return lite.page.evaluate(f"() => {NOTEBOOK}.model.toString()")


def test_lesson_zero_opens_runs_and_reopens_with_its_edits_and_stills(lite):
    lite.page.goto(lite.url)
    lite.wait_for_lesson(FIRST)
    lite.settle()
    retype(lite, "import sudoku_lab", "import sudoku_lab as lab  # my own note")
    lite.run_all()
    assert lite.errors() == []

    cell = cell_with(lite, "lab.step_through(trace")
    cell.get_by_role("button", name="Next dead end").click()
    expect(cell.locator(".sl-lanes")).to_contain_text("r1c9 has no digit left")
    expect(cell.locator(STILLS)).to_have_count(0)

    cell = cell_with(lite, "lab.watch(spell")
    cell.get_by_role("slider").press("ArrowRight")
    expect(cell.get_by_role("textbox", name="Step")).to_have_value("5")

    cell = cell_with(lite, "lab.playground()")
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
    for words in "lab.step_through(trace", "lab.playground()":
        cell = cell_with(lite, words)
        expect(cell.locator(STILLS)).to_have_count(1)
        expect(cell.locator(".jp-OutputArea-output:visible")).to_have_count(1)

    lite.settle()
    lite.run_all()
    cell = cell_with(lite, "lab.step_through(trace")
    cell.get_by_role("button", name="Forward one").click()
    expect(cell.get_by_role("textbox", name="Step")).to_have_value("1")


def test_a_wrong_answer_is_diagnosed_and_a_right_one_passes(lite):
    solution = next(each for each in printed_solutions() if each.place == "03-my_solve")
    marking = f'lab.mark("{solution.name}", {solution.function})'
    without_undo, count = re.subn(r"(?m)^ +grid\[row\]\[col\] = 0.*\n", "", solution.source)
    assert count == 1
    lite.page.goto(f"{lite.url}lab/index.html?path={NAIVE}")
    lite.wait_for_lesson(NAIVE)
    lite.settle()
    assert not any(out["output_type"] == "error" for out in lite.execute(solution.given))

    cell = retype(lite, marking, without_undo + marking)
    lite.command("notebook:run-cell")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("no-undo")
    retype(lite, marking, solution.source + marking)
    lite.command("notebook:run-cell")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("✓")


def test_a_lesson_fills_a_phone_and_its_links_open_the_others(lite):
    lite.page.set_viewport_size({"width": 390, "height": 800})
    lite.open(NAIVE)
    assert lite.find(".jp-Cell").first.bounding_box()["width"] > 250
    lite.find(".jp-Cell").first.get_by_role("link", name="2. Recursion").click()
    lite.wait_for_lesson("02_recursion.ipynb")
    expect(lite.find("h1").first).to_contain_text("2. Recursion")


def test_a_downloaded_lesson_can_be_dropped_into_another_browser(lite, browser, site_url):
    lite.open(NAIVE)
    retype(lite, "import sudoku_lab", "# my own note")
    lite.page.get_by_role("menuitem", name="File", exact=True).click()
    with lite.page.expect_download() as download:
        lite.page.get_by_role("menuitem", name="Download").click()
    kept = download.value.path().read_text(encoding="utf-8")
    lite.page.close()

    with visit(browser, site_url) as other:
        other.open(FIRST)
        files = file_list(other)
        files.evaluate(DROP, [NAIVE, kept])
        other.page.get_by_role("button", name="Overwrite").click()
        files.get_by_text(NAIVE).dblclick()
        other.wait_for_lesson(NAIVE)
        assert "# my own note" in text_of(other)


def test_edits_belong_to_one_site_and_outlast_its_next_edition(browser, site_folder, tmp_path):
    for name in "run", "another":
        shutil.copytree(site_folder / "run", tmp_path / name)
    with served(tmp_path) as url, visit(browser, url) as lite:
        lite.open(FIRST)  # only read
        lite.settle()
        lite.page.wait_for_timeout(5_000)  # longer than an autosave waits
        lite.open(NAIVE)
        retype(lite, "import sudoku_lab", "# my own note")
        wait_for_autosave(lite)

        another = Lite(lite.page, f"{url}another/")
        another.open(NAIVE)
        assert "# my own note" not in text_of(another)

        for name in FIRST, NAIVE:
            write_notebook(tmp_path / "run/files" / name, "# the next edition")
        lite.page.context.new_cdp_session(lite.page).send("Network.clearBrowserCache")
        lite.open(FIRST)
        assert "# the next edition" in text_of(lite)
        lite.open(NAIVE)
        assert "# my own note" in text_of(lite)

        file_list(lite).get_by_text(NAIVE).click(button="right")
        lite.page.get_by_role("menuitem", name="Delete").click()
        lite.page.get_by_role("button", name="Delete", exact=True).click()
        expect(lite.find(".jp-Cell")).to_have_count(0)
        lite.open(NAIVE)
        assert "# the next edition" in text_of(lite)


def test_every_figure_shows(running):
    prose = "\n".join(cell.source for path in LESSONS for cell in read(path).cells)
    figures = set(re.findall(r"\]\((figures/[^)]+)\)", prose))
    cell = cell_with(running, "Next: [1. The rules]")
    script = f"text => {NOTEBOOK}.content.activeCell.model.sharedModel.setSource(text)"
    running.page.evaluate(script, " ".join(f"![]({name})" for name in figures))
    running.command("notebook:run-cell")
    expect(cell.locator("img[src^='data:']")).to_have_count(len(figures))
    assert len(figures) > 30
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
            assert stills(outputs) == stills(cell.outputs), cell.source


# test_lessons.py marks them all. Here a sample shows that marking works in this Python too.
@pytest.mark.parametrize("solution", list(printed_solutions())[::10], ids=lambda each: each.place)
def test_a_printed_solution_passes(python, solution):
    for code in solution.given, solution.source:
        printed(python.execute(code))
    report = printed(python.execute(f'print(lab.mark("{solution.name}", {solution.function}))'))
    assert report.startswith("✓"), report


@pytest.mark.parametrize("use", ["lab.watch(f, 1).note", "lab.check(f)", "lab.mark('queens', f)"])
@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "for part in (found := [[]]): found.append(part + [n])",
        "return f(n)",
        "return any(f(n) for _ in 'a')",
        "return sorted([n], key=f)",
        "try: f(n)\n    except: f(n)",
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
