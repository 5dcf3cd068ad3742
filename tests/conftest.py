"""The site, built once for the tests that visit it. SUDOKU_LAB_SITE names one that is built."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.visits import visit
from tools.browser import browser_page
from tools.site.serving import served

expect.set_options(timeout=60_000)  # Python is slow to start in a browser


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    if built := os.environ.get("SUDOKU_LAB_SITE"):
        return Path(built).resolve()
    from tools.site.__main__ import build  # only --all installs what this imports

    folder = tmp_path_factory.mktemp("site")
    build(folder, plots=False)
    return folder


@pytest.fixture(scope="session")
def site_url(site_folder):
    with served(site_folder) as url:
        yield url


@pytest.fixture(scope="module")
def browser(site_url):
    with browser_page(height=900) as page:
        yield page.context.browser


@pytest.fixture
def lite(browser, site_url):
    with visit(browser, site_url) as visitor:
        yield visitor
