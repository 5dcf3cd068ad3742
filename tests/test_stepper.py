import re
from xml.etree import ElementTree

import pytest

import sudoku_lab as lab
from sudoku_lab import PUZZLES, rules
from sudoku_lab.solvers import forward_checking, naive
from sudoku_lab.views.explain import explain, marks_at
from sudoku_lab.views.film import Film
from tests.learners import right, wrong

TINY = lab.record(PUZZLES["tiny"], "naive")


def film_of(*traces, panels=None):
    return Film(traces, panels, None, None)


def check_film(film, steps):
    """Every frame is well-formed, keeps its layout, and has room for its whole sentence."""
    shapes = set()
    for step in steps:
        frame = film.frame(step)
        shapes.add(tuple((p.width, p.height) for row in frame for p in row))
        for picture in (picture for row in frame for picture in row):
            assert "[...]" not in "".join(ElementTree.fromstring(picture.svg()).itertext())
    assert len(shapes) == 1


@pytest.mark.parametrize("solver", lab.SOLVERS)
def test_frames_for_every_solver_size_and_outcome(solver):
    boards = [PUZZLES[name] for name in ("tiny", "small", "inkala", "solved", "unsolvable")]
    for board in [*boards, lab.generate(16, 0)]:
        trace = lab.record(board, solver, max_steps=300, limit=2)
        steps = sorted({*range(0, len(trace), 7), len(trace)})
        check_film(film_of(trace), steps)
        check_film(film_of(trace, panels=["board", "stack"]), steps[-9:])
        check_film(film_of(trace, trace, trace, trace), steps[-9:])


@pytest.mark.parametrize(("solver", "old", "new"), [slip[1:4] for slip in wrong.SLIPS[::2]])
def test_frames_for_wrong_searches(solver, old, new):
    trace = lab.record(PUZZLES["classic"], wrong.slipped(solver, old, new), max_steps=80)
    check_film(film_of(trace), range(len(trace) + 1))


@pytest.mark.parametrize("solver", lab.SOLVERS)
def test_the_sentences_are_true(solver):
    trace, claims = lab.record(PUZZLES["inkala"], solver, max_steps=600), 0
    for step in range(1, len(trace) + 1):
        scene, before = explain(trace, step), trace.board_at(step - 1)
        grid, marks = before.rows(), marks_at(trace, step - 1)
        assert (scene.phase == "Dead end") == trace.is_dead_end(step)
        if found := re.search(r"r(\d)c(\d) has no digit left: (.*?)\.", scene.sentence):
            cell = int(found[1]) - 1, int(found[2]) - 1
            assert sorted(re.findall(r"\d", found[3])) == list("123456789")
            for digits, kind in re.findall(r"([^;]*) in its (\w+)", found[3]):
                [unit] = [unit for unit in rules.units_of(cell) if unit.kind == kind]
                assert {*map(int, re.findall(r"\d", digits))} <= {grid[r][c] for r, c in unit.cells}
            claims += 1
        if found := re.search(r"(?:only|no) place left for (\d) in (\w+ \d)", scene.sentence):
            [unit] = [unit for unit in rules.units(9) if str(unit) == found[2]]
            places = [cell for cell in unit.cells if int(found[1]) in marks.get(cell, ())]
            assert places == ([scene.cell] if "only" in found[0] else [])
        if "naked single" in scene.sentence:
            assert marks[scene.cell] == {trace.move(step).value}
    assert claims


def test_a_learners_function_is_not_taken_for_ours_by_its_name():
    assert "fewest" in explain(lab.record(PUZZLES["classic"], lab.SOLVERS["mrv"]), 1).sentence
    assert "fewest" not in explain(lab.record(PUZZLES["classic"], right.mrv), 1).sentence


def test_forward_checking_shows_what_the_solver_pruned():
    marks = forward_checking.pencil_marks(PUZZLES["tiny"].rows())
    del marks[0, 1]
    pruned = forward_checking.prune(marks, (0, 1), 3, 4)
    scene = explain(lab.record(PUZZLES["tiny"], "forward_checking"), 1)
    assert [cell for cell, _ in scene.struck] == pruned
    assert scene.stuck == [cell for cell in marks if not marks[cell]]


def test_line_by_line_shows_the_tests_that_naive_really_makes(monkeypatch):
    made, is_valid = [], naive.is_valid

    def spy(grid, row, col, digit):
        made.append(f"Can r{row + 1}c{col + 1} take {digit}? {is_valid(grid, row, col, digit)}")
        return is_valid(grid, row, col, digit)

    monkeypatch.setattr(naive, "is_valid", spy)
    film = film_of(lab.record(PUZZLES["small"], "naive"))
    monkeypatch.undo()
    scenes = [scene for step in range(film.last + 1) for scene in film.lines_after(step)]
    shown = [re.split("[:,]", scene.sentence)[0] for scene in scenes if scene.phase == "Test"]
    assert [line.replace("Yes", "True").replace("No", "False") for line in shown] == made


def test_line_by_line_goes_back_the_way_it_came():
    stepper, visited = lab.step_through(TINY, lines=True), []
    while (position := (stepper.slider.value, stepper.line)) not in visited:
        assert "at the line" in stepper.still().alt or position == (0, 0)
        visited.append(position)
        stepper.advance(1)
    for position in reversed(visited):
        assert (stepper.slider.value, stepper.line) == position
        stepper.advance(-1)


def test_the_stack_and_the_folded_tree():
    alt = lab.step_through(lab.record(PUZZLES["classic"], "naive"), step=214).still().alt
    assert "r1c3: [1] 2 4; r1c4: x2 [6]; r1c6: [2] 4 8" in alt
    on_path, folded = re.search(r"(\d+) nodes on the path; folded branches:([ \d]*)", alt).groups()
    assert int(on_path) + sum(map(int, folded.split())) == 111


def test_jumps():
    film = film_of(TINY)
    assert [film.jump(step, "guess") for step in (0, 2, 6, 11)] == [1, 6, 11, 11]
    assert [film.jump(step, "dead end", -1) for step in (21, 8, 4)] == [8, 4, 4]
    assert [film.end_of_call(step) for step in (0, 1, 2, 3, 4, 5, 12)] == [21, 21, 10, 5, 5, 10, 21]
    assert film_of(TINY, lab.record(PUZZLES["tiny"], "sets")).parting is None
    assert film_of(TINY, lab.record(PUZZLES["tiny"], "forward_checking")).parting == 2


@pytest.mark.parametrize(
    ("solver", "step", "answer", "reply"),
    [
        ("naive", 0, "r1c2 3", "Right. Score: 1 of 1"),
        ("naive", 0, "R1C2=3", "Right"),
        ("naive", 3, "Undo", "Right"),
        ("naive", 0, "1, 2, 4", "3 comes before 4"),
        ("naive", 0, "r1c2 2", "its row has one, at r1c1"),
        ("naive", 0, "r1c1 3", "holds a digit"),
        ("naive", 0, "r2c1 3", "first empty cell"),
        ("naive", 0, "undo", "no need to undo"),
        ("naive", 3, "r3c1 1", "has to undo"),
        ("naive", 5, "r1c3 1", "already tried"),
        ("naive", 0, "r9c9 1", "Type a cell"),
        ("naive", 21, "undo", "over"),
        ("mrv", 0, "r1c2 4", "2 candidates, and r2c1 only 1"),
        ("mrv", 0, "r3c2 3", "tie"),
    ],
)
def test_predictions(solver, step, answer, reply):
    stepper = lab.step_through(lab.record(PUZZLES["tiny"], solver), step=step, predict=True)
    assert reply in stepper.answer(answer)


def test_only_the_panels_that_changed_are_sent():
    stepper, sent = lab.step_through(TINY, step=12), []
    for screen in (screen for row in stepper.screens for screen in row):
        screen.observe(lambda change: sent.append(change.new), "value")
    stepper.go(13)
    assert len(sent) == 5 and not any('aria-label="Code' in svg for svg in sent)


def test_users_text_stays_text(tmp_path):
    evil = '</script><b x="y">'
    with lab.Recorder() as hooks:
        hooks.place(evil, evil)
        hooks.undo(evil)
    stepper = lab.step_through(hooks.trace(evil), step=1)
    stepper.save(tmp_path / "out.html")
    pages = [stepper.still().svg(), stepper.still()._repr_html_()]
    pages += [lab.draw_table([[evil]], evil, [evil], [evil]).svg()]
    pages += [(tmp_path / "out.html").read_text(encoding="utf-8")]
    assert not any("<b " in page for page in pages)


def test_refusals(tmp_path):
    long = lab.step_through(lab.record(PUZZLES["classic"], right.textbook))
    with pytest.raises(ValueError, match="1,000 frames at most. Try stop=999"):
        long.save(tmp_path / "long.html")
    (tmp_path / "mine.html").write_text("mine")
    with pytest.raises(ValueError, match="exists already"):
        long.save(tmp_path / "mine.html", stop=3)
    for how in {"step": 22}, {"panels": ["bored"]}:
        with pytest.raises(ValueError, match="There is no"):
            lab.step_through(TINY, **how)
    with pytest.raises(ValueError, match="one to four traces"):
        lab.step_through(PUZZLES["tiny"])
