"""The lessons to run lose none of a learner's work."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.internals import FIRST
from tests.visits import NAIVE, cell_with, retype, text_of, visit, wait_for_autosave
from tools.browser import NOTEBOOK, Lite, write_notebook
from tools.site.serving import served

pytestmark = [pytest.mark.slow, pytest.mark.browser]
IMPORT = "import sudoku_lab"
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
STORED = """async () => {
    const read = path => jupyterapp.serviceManager.contents.get(path, { content: true });
    const names = (await read("")).content.map(file => file.name).filter(n => n.startsWith("03_"));
    const texts = names.map(async name => [name, JSON.stringify((await read(name)).content)]);
    return Object.fromEntries(await Promise.all(texts));
}"""
# The database, the store and the record are as version 0.2.0's site wrote them in Chromium.
STORE_AS_RELEASED = """([base, notebooks]) => new Promise(done => {
    const opening = indexedDB.open(`JupyterLite Storage - ${base}`);
    opening.onupgradeneeded = () => {
        const files = opening.result.createObjectStore("files"), time = "2026-01-02T07:22:36.045Z";
        for (const [name, content] of Object.entries(notebooks)) {
            const mimetype = "application/x-ipynb+json";
            const kind = { type: "notebook", format: "json", mimetype };
            const file = { name, path: name, created: time, last_modified: time, writable: true };
            files.put({ ...file, ...kind, content, size: JSON.stringify(content).length }, name);
        }
    };
    opening.onsuccess = () => done(opening.result.close());
})"""


def file_list(lite):
    lite.page.get_by_role("tab", name="File Browser").click()
    return lite.page.locator(".jp-DirListing-content")


def stored(lite):
    """The stored text of lesson 3, and of each copy of it."""
    files = lite.page.evaluate(STORED)
    return files.pop(NAIVE), list(files.values())


def shows(lite, words):
    script = f"words => {NOTEBOOK}.model.toString().includes(words)"
    lite.page.wait_for_function(script, arg=words, timeout=30_000)


def downloaded(lite):
    lite.page.get_by_role("menuitem", name="File", exact=True).click()
    with lite.page.expect_download() as download:
        lite.page.get_by_role("menuitem", name="Download").click()
    return download.value.path().read_text(encoding="utf-8")


def test_a_cell_is_saved_before_it_runs_and_endless_output_leaves_the_menus_working(lite):
    lite.open(NAIVE)
    lite.settle()
    lite.command("docmanager:toggle-autosave")
    cell_with(lite, IMPORT)
    place = lite.page.evaluate(f"() => {NOTEBOOK}.content.activeCellIndex")
    cell = lite.find(f".jp-Cell[data-windowed-list-index='{place}']")
    for code, words in [
        (f"print('saved:', 'my own note' in open('{NAIVE}').read())", "saved: True"),
        ("for n in range(5_000): display(n)", "output is left out"),
        ("print('x' * 10**8); display(111 * 111)", "12321"),
        ("for n in range(1_000): print('line', n)", "line 999"),
        ("while True: print('x')", "output is left out"),
    ]:
        lite.settle()
        lite.command("notebook:clear-cell-output")
        cell.locator(".cm-content").fill(code)
        lite.page.keyboard.press("Control+Enter")
        shows(lite, words)
    lite.page.get_by_role("menuitem", name="Kernel", exact=True).click()
    lite.page.get_by_role("menuitem", name="Restart Kernel…").click()
    lite.page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(cell).to_contain_text("output is left out")
    assert "while True" in stored(lite)[0]
    assert lite.execute("1 + 1")[0]["data"]["text/plain"] == "2"


def test_an_older_tab_erases_nothing(lite):
    older, newer = lite, Lite(lite.page.context.new_page(), lite.url)
    for tab in older, newer:
        tab.open(NAIVE)
        tab.settle()
    retype(newer, IMPORT, "# first edit")
    wait_for_autosave(newer)
    cell_with(older, IMPORT).locator(".cm-content").click()
    for _ in range(3):
        older.page.keyboard.press("Shift+Enter")
    shows(older, "# first edit")
    older.settle()
    wait_for_autosave(older)
    lesson, copies = stored(older)
    assert "# first edit" in lesson and copies == []

    retype(newer, "# first edit", "# second edit")
    wait_for_autosave(newer)
    older.page.context.route("**/files/*.ipynb", lambda route: route.abort())  # as if offline
    with older.page.context.expect_event("requestfailed"):
        retype(older, "# first edit", "# a rival edit")
    older.page.context.unroute("**/files/*.ipynb")
    expect(older.page.get_by_text("Your other version is kept")).to_be_visible()
    shows(older, "# second edit")
    lesson, (copy,) = stored(older)
    assert "# second edit" in lesson and "# a rival edit" in copy

    retype(older, "# second edit", "# third edit")  # autosave goes on
    wait_for_autosave(older)
    newer.page.evaluate("dispatchEvent(new Event('focus'))")  # under test, every tab has the focus
    shows(newer, "# third edit")
    assert len(stored(newer)[1]) == 1
    for tab in older, newer:
        expect(tab.page.locator(".jp-Dialog")).to_have_count(0)


def test_a_download_dragged_onto_its_open_lesson_is_shown_and_kept(lite, browser, site_url):
    lite.open(NAIVE)
    retype(lite, IMPORT, "# my own note")
    kept = downloaded(lite)
    lite.page.close()

    with visit(browser, site_url) as other:
        other.open(NAIVE)
        other.settle()
        files = file_list(other)
        files.evaluate(DROP, [NAIVE, kept])
        other.page.get_by_role("button", name="Overwrite").click()
        shows(other, "# my own note")
        cell_with(other, "# my own note").locator(".cm-content").click()
        other.page.keyboard.press("Shift+Enter")
        other.settle()
        wait_for_autosave(other)
        lesson, copies = stored(other)
        assert "# my own note" in lesson and copies == []

        retype(other, "# my own note", "# newer than the download")
        wait_for_autosave(other)
        files.evaluate(DROP, [NAIVE, kept + " " * 1_500_000])  # so large that it goes in chunks
        other.page.get_by_role("button", name="Overwrite").click()
        shows(other, "# my own note")
        (copy,) = stored(other)[1]
        assert "# newer than the download" in copy
        assert json.loads(downloaded(other))["cells"] == json.loads(kept)["cells"]


def test_work_that_the_released_site_kept_opens_even_under_a_former_name(lite, site_url, tmp_path):
    former = "09_a_former_name.ipynb"
    write_notebook(tmp_path / former, "# my own note", "print('é → ✓')")
    notebook = json.loads((tmp_path / former).read_bytes())
    notebook["metadata"]["kernelspec"]["name"] = "python"
    lite.page.goto(f"{site_url}index.html")
    base = lite.page.evaluate("new URL('run/', location).pathname")
    lite.page.evaluate(STORE_AS_RELEASED, [base, {NAIVE: notebook, former: notebook}])
    assert lite.page.request.get(f"{lite.url}files/figures/jigsaw.svg").ok  # only 0.2.0 shows it
    lite.page.add_init_script("navigator.storage.persist = () => { window.askedToKeep = true }")

    def sources():
        return [cell["source"] for cell in json.loads(text_of(lite))["cells"]]

    lite.page.goto(f"{lite.url}lab/index.html?path={NAIVE}&at=lab.mark(")
    lite.wait_for_lesson(NAIVE)
    assert sources() == ["# my own note", "print('é → ✓')"]
    expect(lite.page.get_by_text("does not have the place in that link")).to_be_visible()
    lite.page.get_by_role("button", name="Show the list").click()
    lite.page.locator(".jp-DirListing-content").get_by_text(former).dblclick()
    lite.wait_for_lesson(former)
    assert sources() == ["# my own note", "print('é → ✓')"]
    retype(lite, "# my own note", "# more work")
    lite.page.wait_for_function("() => window.askedToKeep", timeout=30_000)


def test_edits_belong_to_one_site_and_outlast_its_next_edition(browser, site_folder, tmp_path):
    for name in "run", "another":
        shutil.copytree(site_folder / "run", tmp_path / name)
    with served(tmp_path) as url, visit(browser, url) as lite:
        lite.open(FIRST)  # only read
        lite.settle()
        lite.page.wait_for_timeout(5_000)  # longer than an autosave waits
        for name in "run", "another":  # the rest needs no Python, and each start takes seconds
            shutil.rmtree(tmp_path / name / "static/pyodide")
        lite.page.context.new_cdp_session(lite.page).send("Network.clearBrowserCache")
        lite.open(NAIVE)
        retype(lite, IMPORT, "# my own note")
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
