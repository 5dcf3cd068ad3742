"""The stepper on the Recording of a watched function."""

import re
import sys

import pytest

import sudoku_lab as lab
from tests import searches
from tests.frames import alts, by_lines, check_frames, panels
from tests.internals import FrameKey, Renderer

SUMS = lab.watch(searches.combination_sum, [2, 3], 5)


def walk(grid, row=0, col=0):
    if row == len(grid) or col == len(grid):
        return False
    grid[row][col] = "*"
    return (row, col) == (1, 1) or walk(grid, row, col + 1) or walk(grid, row + 1, col)


def divide(n):
    return share(n) + divide(n - 1)


def share(n):
    return 6 // n


def spin(n):
    while True:
        n += 1


def endless(n):
    return endless(n + 1)


@pytest.mark.parametrize(
    "call",
    [
        (searches.combination_sum, [2, 3], 5),
        (searches.copying, [2, 3], 5),
        (searches.Solution().permute, ["tea", "<b>", "milk"]),
        (searches.subsets, [1, 2, 3]),
        (searches.is_even, 5),
        (searches.cached_fib, 6),
        (searches.exits_by_raising, 3),
        (searches.queens, 4),
        (searches.countdown, 3),
        (searches.double_all, searches.Node(1, searches.Node(2))),
        (lambda n: n + 1, 1),
        (sorted, [2, 1]),
        (divide, 2),
    ],
    ids=lambda call: call[0].__name__,
)
def test_every_frame_of_every_style(call):
    run = lab.watch(*call)
    check_frames(renderer := Renderer([run]), by_lines(renderer))
    check_frames(renderer := Renderer([run, SUMS]), map(renderer.frame, range(renderer.last + 1)))
    for event in run.events[::7]:
        stepper = lab.step_through(run, event=event)
        assert stepper.renderer.jump(stepper.place, "finish call")[0] >= stepper.step


def test_a_call_its_values_and_its_stack():
    shown = panels(SUMS, 2)
    assert "chooses “2” and calls combine(start=0, path=[2], left=3)" in shown["sentence"]
    assert (
        "path = [2] (changed)" in shown["variables"]
        and "nums = [2, 3];" in shown["variables"] + ";"
    )
    assert re.fullmatch(
        r"Call stack, 3 calls; combination_sum\(\[2, 3\], 5\) at line \d+; "
        r"combine\(0, \[\], 5\) at line \d+; combine\(0, \[2\], 3\) at line \d+",
        shown["stack"],
    )


def test_the_lines_shown_are_the_lines_that_ran():
    real = []

    def spy(frame, event, _):
        if event == "line":
            real.append(frame.f_lineno)
        return spy

    previous = sys.gettrace()
    sys.settrace(spy)
    searches.combination_sum([2, 3], 5)
    sys.settrace(previous)
    shown = []
    for frame in by_lines(Renderer([SUMS])):
        if frame.line and not re.match(
            "Begin|Back|Return: combination_sum", alts(frame)["sentence"]
        ):
            shown.append(int(re.search(r"\d+", alts(frame)["code"])[0]))
    assert shown == real


def test_a_line_is_shown_with_what_it_did():
    told = [alts(frame)["sentence"] for frame in by_lines(Renderer([SUMS]))]
    for pattern in [
        r"Line \d+ changes path from \[2\] to \[2, 3\]\.",
        r"Test: The test “left == 0” is false\.",
        r"Loop: The loop takes i = 1\.",
        r"True comes back from fits to line \d+",
        r"Answer: .* It found an answer\. It added \[2, 3\] to found\.",
        r"In the end, combination_sum gives \[\[2, 3\]\]\. That took 5 nodes\.",
    ]:
        assert any(re.search(pattern, sentence) for sentence in told), pattern


def test_a_return_says_what_it_left_changed():
    run = lab.watch(searches.forgets_to_pop, [2, 3], 7, [])
    told = [panels(run, step)["sentence"] for step in range(len(run) + 1)]
    assert any("It was given path as [2, 2], and leaves it as [2, 2, 2, 3]." in s for s in told)
    assert not any("leaves it" in panels(SUMS, step)["sentence"] for step in range(len(SUMS)))


def test_the_tree_marks_answers_and_repeats():
    def marks(run):
        tree = Renderer([run]).frame(len(run)).slots["tree-0"].split("</svg>")[0]
        return tree.count("✓"), tree.count("↺")

    assert marks(lab.watch(searches.queens, 4, answer=searches.is_full)) == (2, 0)
    assert marks(lab.watch(searches.fib, 5))[1] == 15 - 6  # calls, less different arguments
    assert "same arguments" in panels(lab.watch(searches.fib, 3), 8)["sentence"]


def test_a_large_tree_is_folded_and_accounts_for_every_node():
    run = lab.watch(searches.queens, 7)
    for step in 100, 777, len(run):
        tree = Renderer([run]).frame(step).lanes[0]["tree"]
        found = re.search(r"(\d+) nodes? on the path; folded branches:(.*)", tree.alt)
        assert int(found[1]) + sum(map(int, found[2].split())) == run.nodes_at(step)


def test_printed_text_appears_at_its_step():
    run = lab.watch(searches.countdown, 2)
    printed = [panels(run, step)["printed"] for step in range(5)]
    assert printed == [
        f"Printed: {t}" for t in ("", "", "at 2", "at 2 / at 1", "at 2 / at 1 / at 0")
    ]
    assert "printed" not in panels(SUMS, 1)


def test_a_list_of_lists_is_a_grid_and_draw_gets_the_variables():
    run = lab.watch(walk, [[".", "."], [".", "."]])
    html = Renderer([run]).frame(1, 2, by_line=True).slots["variables-0"]
    assert html.count("<td") == 4 and html.count('<td class="sl-changed">*') == 1
    assert panels(run, 2, draw=lambda values: "".join(values["grid"][0]))["board"] == "*."
    assert "no 'path'" in panels(SUMS, 0, draw=lambda values: str(values["path"]))["board"]
    with pytest.raises(ValueError, match="draw must return"):
        lab.step_through(run, draw=len)


@pytest.mark.parametrize(
    ("start", "choose", "taken"),
    [(float("inf"), min, ["5", "3"]), (0, max, ["5", "7"])],
)
def test_a_new_best_is_an_answer_and_no_missing_undo(start, choose, taken):
    def best_of(costs):
        best = start

        def search(cost):
            nonlocal best
            if cost:
                best = choose(best, cost)
            for each in [] if cost else costs:
                search(each)

        search(0)
        return "a plan", best

    def improves(call):
        cost, best = call.variables["cost"], call.variables["best"]
        return cost and choose(best, cost) != best

    run = lab.watch(best_of, [5, 7, 3], answer=improves)
    said = " ".join(panels(run, step)["sentence"] for step in range(len(run) + 1))
    assert re.findall(r"It found an answer. It set best to (.*?)\.", said) == taken
    assert "leaves it" not in said


def test_a_helpers_variable_does_not_hide_the_searchs_from_draw():
    def visit(place, seen):
        seen.append(place)
        return place < 2

    def search(place, seen):
        if visit(place + 1, seen):
            search(place + 1, seen)

    renderer = Renderer(
        [lab.watch(search, 0, [])], draw=lambda values: f"{values['place']}{values['seen']}"
    )
    frames = [renderer.frame(1, line, by_line=True) for line in range(renderer.lines_after(1))]
    drawn = [frame.lanes[0]["board"].alt for frame in frames if "visit" in frame.slots["stack-0"]]
    assert list(dict.fromkeys(drawn)) == ["0[]", "0[1]"]


@pytest.mark.parametrize("line", [0, -1])
@pytest.mark.parametrize(
    ("function", "code", "stack"),
    [
        (divide, "6 // n", "4 calls"),
        (spin, "while True:", "1 call;"),
        (endless, "(n + 1)", "calls"),
    ],
)
def test_a_breakdown_shows_its_line_and_stack(function, code, stack, line):
    run = lab.watch(function, 2)
    shown = panels(run, len(run), line)
    assert (
        shown["code"].endswith(code) and stack in shown["stack"] and run.note in shown["sentence"]
    )


def test_past_the_recorded_lines_it_says_so_and_moves_by_calls():
    stepper = lab.step_through(lab.watch(searches.fib, 24), step=300_000, lines=True)
    assert "moves by calls" in stepper.still().alt
    stepper.advance(1)
    assert stepper.step == 300_001


def test_jumps_and_races():
    renderer = Renderer([SUMS])
    answer, _ = renderer.jump(FrameKey(0), "next answer")
    assert "added [2, 3] to found" in panels(SUMS, answer)["sentence"]
    assert renderer.jump(FrameKey(answer), "next answer") is None
    assert renderer.jump(FrameKey(2), "finish call") == (7, 0)
    assert Renderer([SUMS, lab.watch(searches.combination_sum, [2, 3], 5)]).parting is None
    searches.cached_fib.cache_clear()
    assert Renderer([lab.watch(searches.fib, 3), lab.watch(searches.cached_fib, 3)]).parting == 8
