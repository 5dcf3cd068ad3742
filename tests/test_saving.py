"""Saved pages, and what the save hook does to a notebook."""

import copy
from pathlib import Path

import ipywidgets
import pytest

import sudoku_lab as lab
from tests.internals import STATE, WIDGET, drop_widgets

TINY = lab.record(lab.PUZZLES["tiny"], "naive")


def test_lesson_zeros_whole_search_saves_in_under_3_mb(tmp_path):
    trace = lab.record(lab.PUZZLES["classic"], "naive")
    lab.step_through(trace, panels=["depth", "board"]).save(tmp_path / "all.html")
    assert (tmp_path / "all.html").stat().st_size < 3_000_000


def test_refusals_leave_no_file(tmp_path):
    long = lab.step_through(lab.record(lab.PUZZLES["inkala"], "naive"))
    with pytest.raises(ValueError, match="10,000 frames at most. Try stop=9999"):
        long.save(tmp_path / "long.html")
    with pytest.raises(ValueError, match=r"must end in \.html"):
        long.save(tmp_path / "x.png", stop=3)
    with pytest.raises(ValueError, match="in order"):
        long.save(tmp_path / "x.html", start=4, stop=3)
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "mine.html").write_text("mine")
    with pytest.raises(ValueError, match="exists already"):
        long.save(tmp_path / "mine.html", stop=3)
    assert (tmp_path / "mine.html").read_text() == "mine"


def test_a_failed_save_can_be_tried_again(tmp_path, monkeypatch):
    def disk_full(path, content):
        path.write_text("cut off")
        raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(Path, "write_bytes", disk_full)
        lab.step_through(TINY).save(tmp_path / "a.html")
    assert list(tmp_path.iterdir()) == []
    lab.step_through(TINY).save(tmp_path / "a.html")


def test_a_path_may_start_at_home(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    lab.step_through(TINY, step=4).save("~/x.html")
    assert "r2c1 has no digit left" in (tmp_path / "x.html").read_text(encoding="utf-8")


@pytest.fixture
def notebook_of():
    """A notebook that shows these widgets, saved with the state of all that the test has made."""
    registry = ipywidgets.widgets.widget._instances
    earlier = set(registry)

    def build(*widgets):
        outputs = []
        for widget in widgets:
            bundle = widget._repr_mimebundle_()
            data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
            outputs.append({"data": data, "metadata": metadata})
        made = [registry[name] for name in registry.keys() - earlier]
        state = ipywidgets.Widget.get_manager_state(widgets=made)
        cell = {"cell_type": "code", "source": "import sudoku_lab", "outputs": outputs}
        return {"cells": [cell], "metadata": {"widgets": {STATE: state}}}

    return build


def models(notebook):
    return notebook["metadata"]["widgets"][STATE]["state"]


def test_our_widgets_are_saved_as_pictures(notebook_of):
    notebook = notebook_of(lab.step_through(TINY), lab.playground("tiny"))
    drop_widgets(notebook)
    assert notebook["metadata"] == {}
    for output in notebook["cells"][0]["outputs"]:
        assert WIDGET not in output["data"] and output["data"]["text/html"].startswith("<img")


def test_other_peoples_widgets_are_saved_as_they_are(notebook_of):
    theirs = notebook_of(ipywidgets.IntSlider(), ipywidgets.Output())
    mixed = notebook_of(lab.step_through(TINY))
    mixed["cells"] += copy.deepcopy(theirs["cells"])
    drop_widgets(mixed)
    assert mixed["cells"][1:] == theirs["cells"] and mixed["metadata"] == theirs["metadata"]


def test_a_stepper_that_their_widget_holds_or_links_to_keeps_its_state(notebook_of):
    boxed, linked, slider = lab.step_through(TINY), lab.step_through(TINY), ipywidgets.IntSlider()
    ipywidgets.jslink((linked, "step"), (slider, "value"))
    notebook = notebook_of(ipywidgets.VBox([boxed]), slider, linked)
    before = set(models(notebook))
    drop_widgets(notebook)
    assert set(models(notebook)) == before
    assert [WIDGET in output["data"] for output in notebook["cells"][0]["outputs"]] == [1, 1, 0]
