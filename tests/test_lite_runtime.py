"""Fetching the browser's Python, from a small stand-in for Pyodide's distribution."""

from hashlib import sha256
from importlib import import_module

import pytest

from tools.site.serving import served

pytestmark = pytest.mark.slow
DEPENDS = {
    "matplotlib": ["contourpy", "numpy", "python_dateutil"],
    "contourpy": ["numpy"],
    "numpy": [],
    "python-dateutil": [],
    "scipy": ["numpy"],
}


@pytest.fixture
def runtime():
    """It is imported late, because only --all installs the site's tools."""
    return import_module("tools.site.runtime")


@pytest.fixture
def distribution(tmp_path):
    (tmp_path / "full").mkdir()
    return tmp_path / "full"


@pytest.fixture
def stock(distribution):
    packages = {}
    for name, depends in DEPENDS.items():
        (distribution / f"{name}.whl").write_text(name)
        digest = sha256(name.encode()).hexdigest()
        packages[name] = {"file_name": f"{name}.whl", "sha256": digest, "depends": depends}
    return {"packages": packages}


def test_matplotlib_comes_with_what_it_needs_and_no_more(runtime, distribution, stock, tmp_path):
    with served(distribution) as url:
        packages = runtime.fetch_plotting(tmp_path, stock, url.rstrip("/"))
    del stock["packages"]["scipy"]
    assert packages == stock["packages"]
    assert sorted(path.read_text() for path in tmp_path.glob("*.whl")) == sorted(packages)


def test_a_wheel_that_differs_from_the_lock_is_refused(runtime, distribution, stock, tmp_path):
    (distribution / "numpy.whl").write_text("cut short")
    with served(distribution) as url, pytest.raises(SystemExit, match="numpy.whl is not the file"):
        runtime.fetch_plotting(tmp_path, stock, url.rstrip("/"))


def test_a_distribution_out_of_reach_suggests_no_plots(runtime, distribution, stock, tmp_path):
    (distribution / "matplotlib.whl").unlink()
    with served(distribution) as url, pytest.raises(SystemExit, match="--no-plots"):
        runtime.fetch_plotting(tmp_path, stock, url.rstrip("/"))


def test_a_missing_npm_is_named(runtime, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match="needs npm"):
        runtime.fetch_pyodide(tmp_path)
