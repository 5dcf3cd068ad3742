"""What nbval does not check: exercises, links, size, and what a fresh clone shows."""

import doctest
import re
from pathlib import Path

import pytest

import sudoku_lab as lab
from tests.cells import run_cell
from tests.internals import WIDGET
from tools.refresh import LESSONS, read

ROOT = Path(__file__).parents[1]
DOCS = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


@pytest.fixture
def report_of(monkeypatch):
    """Run a cell that calls `lab.mark`, and give the report."""
    mark, reports = lab.mark, []
    monkeypatch.setattr(lab, "mark", lambda *arguments: reports.append(mark(*arguments)))

    def run(source, space):
        run_cell(source, space)
        return reports.pop()

    return run


@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_each_stub_is_unattempted_and_wrong_and_each_solution_passes(path, report_of):
    cells, space, count = read(path).cells, {}, 0
    run_cell(next(cell.source for cell in cells if cell.cell_type == "code"), space)
    for n, cell in enumerate(cells):
        if "given" in cell.metadata.get("tags", ()):
            run_cell(cell.source, space)
        if cell.cell_type == "code" and "lab.mark(" in cell.source:
            assert report_of(cell.source, space).verdict == "unchecked"
            assert report_of(f"# edited\n{cell.source}", space).verdict == "failed"
            folded = next(c.source for c in cells[n:] if "<summary>Solution" in c.source)
            assert ("<summary>Hint" in folded) != ("mock_interview" in path.name)
            solution = re.search(r"```python\n(.*?)```", folded, re.DOTALL)[1]
            report = report_of(solution + cell.source[cell.source.index("lab.mark(") :], space)
            assert report.passed, report
            count += 1
    assert count >= 1


@every_lesson
def test_a_fresh_clone_shows_every_picture(path):
    notebook = read(path)
    assert path.stat().st_size < 600_000 and "widgets" not in notebook.metadata
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        data = [output.get("data", {}) for output in cell.outputs]
        assert not any(WIDGET in bundle or "image/svg+xml" in bundle for bundle in data)
        assert not any(output.get("name") == "stderr" for output in cell.outputs)
        if "step_through(" in cell.source:
            assert data[-1]["text/html"].startswith('<img alt="Step ')
        if any("image/png" in bundle for bundle in data):
            assert cell.metadata.alt


@pytest.mark.parametrize("path", LESSONS + DOCS, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    if path.suffix == ".md":
        text = path.read_text(encoding="utf-8")
    else:
        text = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
        assert f"]({LESSONS[(LESSONS.index(path) + 1) % len(LESSONS)].name})" in text
    for target in re.findall(r"\]\((?!https:)([^)#]+)", text):
        assert (path.parent / target).exists(), target


def test_the_references_examples_run_and_it_names_everything(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    test = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, "reference", None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted > 10 and not result.failed
    assert [name for name in lab.__all__ if not re.search(rf"[`.]{name}\b", text)] == []
