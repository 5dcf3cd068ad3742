"""Visiting the lessons to run, as a learner would."""

import re
from contextlib import contextmanager

from tools.browser import NOTEBOOK, Lite
from tools.refresh import LESSONS

(NAIVE,) = (path.name for path in LESSONS if path.name.startswith("03_"))


@contextmanager
def visit(browser, site_url):
    """A first visit, which must ask no other host for anything."""
    asked = []
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(180_000)
        context.on("request", lambda request: asked.append(request.url))
        context.on("dialog", lambda dialog: dialog.accept())
        yield Lite(context.new_page(), f"{site_url}run/")
    host = re.match(r"http://[^/]+/", site_url)[0]
    assert [url for url in asked if not url.startswith((host, "data:", "blob:"))] == []


def cell_with(lite, words):
    """Scroll to the first code cell that holds these words, and make it the active one."""
    script = f"""async words => {{
        const notebook = {NOTEBOOK}.content;
        const holds = ({{ model }}) =>
            model.type === "code" && model.sharedModel.source.includes(words);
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


def text_of(lite):
    return lite.page.evaluate(f"() => {NOTEBOOK}.model.toString()")
