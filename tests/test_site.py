"""The pages to read, in Chromium, under a sub-path and with no other host."""

import re
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from playwright.sync_api import expect

import sudoku_lab as lab
from tests.players import FAULTS, at, move, number, press, sees, type_step
from tools.browser import browser_page
from tools.refresh import LESSONS, read

pytestmark = [pytest.mark.slow, pytest.mark.browser]
ROOT = Path(__file__).parents[1]
SOURCES = [*LESSONS, *sorted(ROOT.glob("docs/*.md")), ROOT / "CHANGELOG.md"]
PAGES = ["index", *(path.relative_to(ROOT).with_suffix("").as_posix() for path in SOURCES)]
every_page = pytest.mark.parametrize("name", PAGES)
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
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


@every_page
def test_a_page_is_light_and_whole_and_fits_any_screen(visit, site_url, site_folder, name):
    page = visit(name, width=390)
    assert sum(size for _, size in page.evaluate(LOADED)) < 1_000_000
    for width in 1366, 1280, 800, 390:
        page.set_viewport_size({"width": width, "height": 720})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    for picture in page.locator("article img").all():
        assert picture.evaluate("img => img.naturalWidth") and " " in picture.get_attribute("alt")
    assert "Run this cell for the controls" not in page.content()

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


@every_lesson
def test_each_stepper_moves_and_reaches_the_steps_that_the_prose_cites(visit, path):
    cells = read(path).cells
    places = [
        n for n, c in enumerate(cells) if c.cell_type == "code" and "step_through(" in c.source
    ]
    page = visit(f"notebooks/{path.stem}", width=390)
    steppers = page.locator(".sl-live")
    expect(steppers).to_have_count(len(places))
    reached = {}
    for place, stepper in zip(places, steppers.all()):
        for width in 1280, 390:
            page.set_viewport_size({"width": width, "height": 720})
            assert stepper.evaluate(FAULTS) == []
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


@every_lesson
def test_what_needs_python_links_to_the_lesson_and_solutions_are_folded(visit, path):
    code = [cell.source for cell in read(path).cells if cell.cell_type == "code"]
    live = [
        source for source in code if re.search(r"lab\.mark\(|playground\(|predict=True", source)
    ]
    page = visit(f"notebooks/{path.stem}")
    assert page.locator(f"article a[href$='&path={path.name}']").count() >= 1 + len(live)
    expect(page.locator("article details[open]")).to_have_count(0)
    for solution in page.locator("details:has(> summary:text-is('Solution'))").all():
        expect(solution.locator("pre").first).to_be_hidden()
        solution.locator("summary").click()
        expect(solution.locator("pre").first).to_be_visible()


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


def test_a_search_too_long_to_hold_says_so(visit):
    page = visit("notebooks/04_sets")
    expect(page.get_by_text("This page holds steps 28,500 to 31,500 of 99,056")).to_be_visible()
    race = page.locator(".sl-live").last
    press(race, "first difference")
    expect(race).to_contain_text("They never differ.")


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


def test_search_finds_a_lesson(visit):
    page = visit("index")
    page.get_by_role("textbox", name="Search").fill("knapsack")
    page.keyboard.press("Enter")
    page.locator("#search-results").get_by_role("link", name="11. The best answer").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("The best answer")
