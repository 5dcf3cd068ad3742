"""Which tests run, in what order, and which of them share a worker."""

import os
from collections import Counter
from pathlib import Path

import pytest

from tools.browser import CHROMIUM

# Kernels and servers that the tests start import this checkout, never an installed copy.
os.environ["PYTHONPATH"] = str(Path(__file__).parent)


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def group_of(item):
    """A file stays on one worker, since a notebook's cells share a kernel and a module's tests
    share fixtures. So do all the files that visit the site, which is then built once."""
    return "site" if "site_folder" in getattr(item, "fixturenames", ()) else item.path.name


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.xdist_group(group_of(item)))


def needs_all(item):
    lacks_browser = item.get_closest_marker("browser") and not CHROMIUM
    return item.get_closest_marker("slow") or lacks_browser


def pytest_collection_modifyitems(config, items):
    if not config.getoption("all"):
        config.hook.pytest_deselected(items=[item for item in items if needs_all(item)])
        items[:] = [item for item in items if not needs_all(item)]
    # The long groups start first, so that no worker is left with one at the end.
    slow_tests = Counter(group_of(item) for item in items if item.get_closest_marker("slow"))
    items.sort(key=lambda item: -slow_tests[group_of(item)])


def pytest_runtest_setup(item):
    if item.get_closest_marker("browser") and not CHROMIUM:
        pytest.fail("--all needs Chromium on the PATH, or -m 'not browser'.", pytrace=False)


def pytest_terminal_summary(terminalreporter):
    if not CHROMIUM:
        terminalreporter.write_line("No browser test ran, because Chromium is not on the PATH.")
