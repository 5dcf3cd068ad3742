"""The pages to read, in Chromium, under a sub-path and with no other host."""

import json
import re
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from playwright.sync_api import expect

import sudoku_lab as lab
from tests.players import FAULTS, at, move, number, press, sees, type_step
from tools.browser import browser_page
from tools.refresh import LESSONS, NOTEBOOKS, read
from tools.site.orders import TAG, with_links

pytestmark = [pytest.mark.slow, pytest.mark.browser]
ROOT = Path(__file__).parents[1]
SOURCES = [*NOTEBOOKS, *sorted(ROOT.glob("docs/*.md")), ROOT / "README.md", ROOT / "CHANGELOG.md"]
PAGES = ["index", *(path.relative_to(ROOT).with_suffix("").as_posix() for path in SOURCES)]
FIRST = f"notebooks/{LESSONS[0].stem}"
LOADED = """() => performance.getEntries().filter(each => each.decodedBodySize)
    .map(each => [each.name, each.decodedBodySize])"""


@pytest.fixture(scope="module")
def browser(site_url):
    with browser_page(720) as page:
        yield page.context.browser


@pytest.fixture
def visit(browser, site_url):
    """Open a page as a new visitor. Nothing may fail to load, or come from elsewhere."""
    pages, problems = [], []

    def open_page(name, width=1280, **options):
        page = browser.new_page(viewport={"width": width, "height": 720}, **options)
        pages.append(page)
        page.on("pageerror", problems.append)
        page.on("response", lambda reply: reply.status >= 400 and problems.append(reply.url))
        page.on("request", lambda ask: ask.url.startswith(site_url) or problems.append(ask.url))
        page.goto(f"{site_url}{name}.html")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert problems == []


@pytest.mark.parametrize("name", PAGES)
def test_a_page(visit, site_url, site_folder, name):
    page = visit(name, width=390)
    check_light_and_whole_and_fits_any_screen(page)
    check_links(page, name, site_url, site_folder)
    if name.startswith("notebooks/"):
        cells = read(ROOT / f"{name}.ipynb").cells
        check_steppers_move_and_reach_the_steps_that_the_prose_cites(page, cells)
        check_what_needs_python_links_to_its_own_cell(page, cells)
        check_solutions_are_folded(page)


def check_light_and_whole_and_fits_any_screen(page):
    assert sum(size for _, size in page.evaluate(LOADED)) < 1_000_000
    for width in 1366, 1280, 800, 390:
        page.set_viewport_size({"width": width, "height": 720})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    for picture in page.locator("article img").all():
        assert picture.evaluate("img => img.naturalWidth") and " " in picture.get_attribute("alt")
    assert "Run this cell for the controls" not in page.content()


def check_links(page, name, site_url, site_folder):
    links = page.locator("a[href]").evaluate_all("links => links.map(link => link.href)")
    links = {link.removeprefix(site_url) for link in links if not link.startswith("https:")}
    assert {f"{other}.html" for other in PAGES if other != name} <= links
    for link in map(urlsplit, links):
        target = site_folder / unquote(link.path)
        assert target.is_file(), link
        if link.fragment:
            assert f'id="{link.fragment}"' in target.read_text(encoding="utf-8")
        for lesson in parse_qs(link.query).get("path", []):
            assert (site_folder / "run/files" / lesson).is_file()


def cited_steps(cell):
    lists = re.findall(r"[Ss]teps? (\d+(?:,\d{3})*)", cell.source)
    return [int(each.replace(",", "")) for each in lists] if cell.cell_type == "markdown" else []


def check_steppers_move_and_reach_the_steps_that_the_prose_cites(page, cells):
    places = [
        n for n, c in enumerate(cells) if c.cell_type == "code" and "step_through(" in c.source
    ]
    steppers = page.locator(".sl-live")
    expect(steppers).to_have_count(len(places))
    for width in 1280, 390:
        page.set_viewport_size({"width": width, "height": 720})
        assert [stepper.evaluate(FAULTS) for stepper in steppers.all()] == [[]] * len(places)
    reached = {}
    for place, stepper in zip(places, steppers.all()):
        move(stepper)
        slider = stepper.get_by_role("slider")
        held = range(int(slider.get_attribute("min")), int(slider.get_attribute("max")) + 1)
        for beside in range(place - 1, min(place + 2, len(cells))):
            for step in cited_steps(cells[beside]):
                if step in held:
                    type_step(stepper, step)
                    expect(slider).to_have_attribute("aria-valuetext", f"Step {step:,}")
                reached[beside, step] = reached.get((beside, step)) or step in held
    assert all(reached.values()), reached


def needs_python(cell):
    tags = cell.metadata.get("tags", ())
    if "remove-cell" in tags:
        return False
    if cell.cell_type == "code":
        return re.search(r"lab\.mark\(|playground\(|predict=True", cell.source)
    return TAG in tags or with_links(cell.source, "a link") != cell.source


def check_what_needs_python_links_to_its_own_cell(page, cells):
    script = "links => links.map(link => new URL(link.href).searchParams.get('at'))"
    starts = page.locator("article a[href*='&at=']").evaluate_all(script)
    sources = [f"\n{cell.source}" for cell in cells]
    linked = {next(n for n, text in enumerate(sources) if f"\n{at}" in text) for at in starts}
    assert {n for n, cell in enumerate(cells) if needs_python(cell)} <= linked


def check_solutions_are_folded(page):
    expect(page.locator("article details[open]")).to_have_count(0)
    for solution in page.locator("details:has(> summary:text-is('Solution')):has(pre)").all()[:1]:
        expect(solution.locator("pre").first).to_be_hidden()
        solution.locator("summary").click()
        expect(solution.locator("pre").first).to_be_visible()


def test_the_home_page_has_a_live_board_on_a_phones_first_screen_and_the_routes(visit):
    page = visit("index", width=390)
    page.set_viewport_size({"width": 390, "height": 664})  # what a phone's browser leaves
    stepper = page.locator(".sl-live")
    expect(stepper.get_by_role("img", name="board").first).to_be_in_viewport(ratio=1)
    move(stepper)
    assert "start.py" not in page.locator("article").inner_text()
    page.get_by_role("row", name="Interview").get_by_role("link").first.click()
    expect(page).to_have_url(re.compile("/notebooks/"))


def frames_loaded(page):
    return {url.split("/")[-2] for url, _ in page.evaluate(LOADED) if "/frames/" in url}


def test_frames_load_when_their_stepper_comes_into_view(visit):
    page = visit(FIRST)
    steppers = page.locator(".sl-live")
    move(steppers.first)
    assert len(frames_loaded(page)) == 1
    with page.expect_response(re.compile("/frames/")):
        steppers.last.scroll_into_view_if_needed()


def test_the_last_step_of_a_long_search_is_its_solution(visit):
    stepper = visit(FIRST).locator(".sl-live").first
    press(stepper, "Next dead end")
    at(stepper, 6, "r1c9")
    press(stepper, "Go to the end")
    expect(number(stepper)).to_have_value("8,365")
    sees(stepper, "".join(map(str, lab.solve(lab.PUZZLES["classic"]).rows()[-1])))


def test_a_search_too_long_to_hold_says_so(visit, site_folder):
    pages = sorted(site_folder.glob("notebooks/*.html"))
    path = next(path for path in pages if b"This page holds steps" in path.read_bytes())
    page = visit(f"notebooks/{path.stem}")
    note = page.get_by_text("This page holds steps").first
    slider = note.locator("xpath=following::input[@type='range']").first
    first, last = (int(slider.get_attribute(end)) for end in ("min", "max"))
    expect(note).to_contain_text(f"steps {first:,} to {last:,} of")


def test_a_step_that_cannot_be_fetched_is_not_shown_and_can_be_tried_again(visit):
    page = visit(FIRST)
    stepper = page.locator(".sl-live").first
    move(stepper)
    page.context.set_offline(True)
    type_step(stepper, 5000)
    expect(stepper).to_contain_text("could not be loaded")
    expect(number(stepper)).to_have_value("1")
    page.context.set_offline(False)
    type_step(stepper, 5000)
    expect(stepper.get_by_role("slider")).to_have_value("5000")


def test_with_no_scripts_each_stepper_shows_its_opening_frame(visit):
    sees(visit(FIRST, java_script_enabled=False).locator(".sl-player").first, "53..7....")


@pytest.mark.parametrize(("system", "clicks"), [("dark", 0), ("light", 1)])
def test_the_player_turns_dark_with_the_page(visit, system, clicks):
    def colours(page):
        script = "node => ['--ink', '--blue'].map(n => getComputedStyle(node).getPropertyValue(n))"
        return page.locator(".sl-live").first.evaluate(script)

    light, page = colours(visit(FIRST, color_scheme="light")), visit(FIRST, color_scheme=system)
    for _ in range(clicks):
        page.locator(".theme-toggle:visible").click()
    assert not set(light) & set(colours(page))


def test_search_finds_a_lesson_and_shows_none_of_a_steppers_insides(visit, site_folder):
    page = visit("index")
    page.get_by_role("textbox", name="Search").fill("play")
    page.keyboard.press("Enter")
    results = page.locator("#search-results")
    expect(results).to_contain_text("Search finished")
    page.wait_for_load_state("networkidle")
    expect(results.locator(f"li:has(a[href*='{FIRST}']) .context").first).to_contain_text("Play")
    assert not re.search(r"need JavaScript|Play▶|123456789", results.inner_text())

    script = (site_folder / "searchindex.js").read_text(encoding="utf-8")
    index = json.loads(script.removeprefix("Search.setIndex(").removesuffix(")"))
    found = index["terms"].get("javascript", [])  # which every stepper's caption says
    names = [index["docnames"][n] for n in ([found] if isinstance(found, int) else found)]
    assert not [name for name in names if name.startswith(("notebooks/", "index"))]
