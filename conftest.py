"""Which tests run. Those marked `slow` need `--all`."""

import os
from pathlib import Path

# Kernels and servers that the tests start import this checkout, never an installed copy.
os.environ["PYTHONPATH"] = str(Path(__file__).parent)


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("all"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
