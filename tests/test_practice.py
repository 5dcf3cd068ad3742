"""The twelve practice problems, and a teacher's own."""

import math
from pathlib import Path

import pytest

import sudoku_lab as lab
from tests.cells import run_cell
from tests.internals import practice
from tests.learners import practice as right

SOURCE = Path(right.__file__).read_text(encoding="utf-8")
GLOBAL = "FOUND = []\ndef subsets(items):\n    found, path = FOUND, []"

# kind, problem, the text to change, what it becomes, words in the message, the line to blame
SLIPS = [
    ("no-undo", "subsets", "path.pop()", "pass", "`path`", "path.append"),
    ("no-undo", "permutations", "used.remove(item)", "pass", "`used`", "used.add"),
    ("no-undo", "combinations", "path.pop()", "pass", "`path`", "path.append"),
    ("no-undo", "subsets_with_repeats", "search(i + 1, path + [items[i]])",
     "path = path + [items[i]]\n            search(i + 1, path)", "`path`", "path = path"),
    ("no-undo", "palindrome_pieces", "self.pieces.pop()", "pass", "`self.pieces`", "append"),
    ("no-undo", "word_search", "grid[r][c] = word[i]", "pass", "`grid", '= "#"'),
    ("no-undo", "queens", "columns.pop()", "pass", "`columns`", "columns.append"),
    ("no-undo", "equal_groups", "sums[group] -= numbers[i]", "pass", "`sums`", "+= numbers"),
    ("answer-not-copied", "subsets", "path[:]", "path", "`path`", "found.append"),
    ("answer-not-copied", "combinations", "path[:]", "path", "`path`", "yield path"),
    ("answer-not-copied", "palindrome_pieces", ".copy()", "", "`self.pieces`", "found.append"),
    ("answer-not-copied", "permutations", "path[:]", "path", "`path`", "found.append"),
    ("wrong-answer", "queens", "return search(0)", "pass", "has to be called", "def search"),
    ("solution-undone", "queens", "count += search", "search", "passed on", "search(row + 1)"),
    ("solution-undone", "queens", "count += search", "count = search", "", "search(row + 1)"),
    ("solution-undone", "word_search", "i + 1):\n                return True",
     "i + 1): pass", "", "i + 1"),
    ("solution-undone", "combinations", "yield from search", "search", "passed on", "search("),
    ("gives-up-early", "permutations", "used.remove(item)",
     "used.remove(item); return", "", "return"),
    ("gives-up-early", "combination_sum", "continue", "break", "missed", "break"),
    ("gives-up-early", "equal_groups", "if sums[group] == 0:\n                break",
     "return False", "", "return"),
    ("gives-up-early", "word_search", "if search(r, c, 0):\n                return True",
     "if grid[r][c] == word[0]:\n                return search(r, c, 0)", "", "return search"),
    ("never-ends", "combination_sum", "if numbers[i] > left:",
     "if False:", "`left`", "if left == 0"),
    ("never-ends", "subsets", "search(i + 1)", "search(i)", "`i`", "search(i)"),
    ("crashes", "equal_groups", "if i == len(numbers):", "if False:", "IndexError", "numbers[i]"),
    ("hidden-state", "subsets", "def subsets(items):\n    found, path = [], []",
     GLOBAL, "`FOUND`", "FOUND = []"),
    ("hidden-state", "brackets", "(n):\n    found = []", "(n, found=[]):", "`found`", "found=[]"),
    ("repeats-answers", "subsets_with_repeats", "items.sort()", "pass", "sorting", "pass"),
    ("repeats-answers", "combination_sum", "search(i, path",
     "search(0, path", "orders", "search(0"),
    ("misses-answers", "combination_sum", "search(i, path",
     "search(i + 1, path", "[1, 1]", "search(i + 1"),
    ("misses-answers", "combinations", "n + 1", "n", "missed [1]", "for number"),
    ("wrong-answer", "brackets", "closed < opened", "closed < n", "wrongly gave", "closed < n"),
    ("wrong-answer", "subsets", "    search(0)\n", "", "has to be called", "def search"),
    ("wrong-answer", "queens", "(0, row - r)", "(0,)", "should give 0", None),
]  # fmt: skip


def slipped(name, old, new):
    at = SOURCE.index(old, SOURCE.index("class " if "palin" in name else f"def {name}("))
    return run_cell(SOURCE[:at] + new + SOURCE[at + len(old) :])[name]


@pytest.mark.parametrize("name", practice())
def test_the_usual_search_passes_and_makes_the_calls_that_we_quote(name):
    report = lab.mark(name, getattr(right, name))
    assert (report.verdict, report.advice) == ("passed", []), report
    last = practice()[name].larger[-1]
    assert lab.watch(slipped(name, "", ""), *map(fresh, last.arguments)).nodes == last.calls


def fresh(value):
    return [fresh(item) for item in value] if isinstance(value, list) else value


def test_the_expected_answers_match_published_counts():
    def sizes(name):
        return [len(case.expected) for case in practice()[name].cases + practice()[name].larger]

    queens = practice()["queens"]
    assert [case.expected for case in queens.cases + queens.larger] == [1, 0, 0, 2, 10, 4, 40, 92]
    assert sizes("brackets") == [1, 2, 5, 14, 42, 132, 429, 1430]
    assert sizes("permutations")[-1] == 120
    pairs = practice()["combinations"].cases
    assert all(len(case.expected) == math.comb(*case.arguments) for case in pairs)
    assert len(practice()) == 12


@pytest.mark.parametrize(("function", "name"), right.OTHER_STYLES.items())
def test_other_styles_pass(function, name):
    assert lab.mark(name, getattr(right, function)).passed


def test_far_too_many_calls_earn_advice_with_both_counts():
    [advice] = lab.mark("subsets_with_repeats", right.by_filtering).advice
    assert "2,047" in advice and "36" in advice


@pytest.mark.parametrize(("kind", "name", "old", "new", "words", "line"), SLIPS)
def test_a_slip_is_named_at_its_line(kind, name, old, new, words, line):
    report = lab.mark(name, slipped(name, old, new))
    assert report.verdict == "failed", report
    [mistake] = report.mistakes
    assert mistake.kind == kind and words in mistake.message, mistake
    assert line in mistake.site.text if line is not None else mistake.site is None
    assert mistake.stepper().step == mistake.step


def test_what_the_learners_own_call_left_behind():
    function = slipped("subsets", "def subsets(items):\n    found, path = [], []", GLOBAL)
    function([8])
    assert lab.mark("subsets", function).mistakes[0].kind == "hidden-state"
    assert function.__globals__["FOUND"] == [[], [8]]


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("queens", "for _ in range(10**9): pass", "had not finished"),
        ("subsets", "print([], x)", "printed"),
        ("subsets", "return [object()]", "cannot be compared"),
    ],
)
def test_what_cannot_be_judged_is_unchecked(name, code, words):
    report = lab.mark(name, run_cell(f"def f(x):\n    {code}")["f"])
    assert (report.verdict, report.passed, report.mistakes) == ("unchecked", False, [])
    assert words in str(report)


def test_a_loop_that_comes_round_again_never_ends():
    code = "def f(x):\n    i = 0\n    while i < len(x):\n        i = -i"
    [mistake] = lab.mark("subsets", run_cell(code)["f"]).mistakes
    assert (mistake.kind, mistake.line) == ("never-ends", 3)


def test_a_teachers_own_exercise():
    cases = [((1,), ["0", "1"]), ((2,), ["00", "01", "10"])]
    exercise = lab.Exercise("no two ones", cases, any_order=True)
    code = """def strings(n):
    found, bits = [], []
    def search():
        if len(bits) == n:
            return found.append("".join(bits))
        for bit in "10":
            if bits[-1:] + [bit] != ["1", "1"]:
                bits.append(bit)
                search()
                bits.pop()
    search()
    return found"""
    assert lab.mark(exercise, run_cell(code)["strings"]).passed
    forgetful = run_cell(code.replace("bits.pop()", "pass"))["strings"]
    assert lab.mark(exercise, forgetful).verdict == "failed"
    assert lab.mark(lab.Exercise("mean", [(([35, 36],), 35.5)]), lambda x: 35.49999999999999).passed
    for bad, words in ([], "at least one"), ([([1], 2)], "tuple of arguments"):
        with pytest.raises(ValueError, match=words):
            lab.Exercise("bad", bad)


def test_a_learners_text_stays_text_in_a_report(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.publish_display_data", shown.append)
    monkeypatch.setattr("IPython.display.display", lambda stepper: None)
    function = run_cell("def f(n):\n    raise KeyError('`<i>` <script>')")["f"]
    lab.mark("queens", function)._ipython_display_()
    html = shown[0]["text/html"]
    assert "<code>&lt;i&gt;</code>" in html and "<script" not in html and "<i>" not in html


SUBTLE = {
    "permutations_with_repeats": """def f(a, i=0):
    if i == 0:
        a.sort()
    if i == len(a):
        yield a[:]
    for j in range(i, len(a)):
        if j == i or a[j] not in (a[i], a[j - 1]):
            a[i], a[j] = a[j], a[i]
            yield from f(a, i + 1)
            a[i], a[j] = a[j], a[i]""",
    "equal_groups": """from itertools import combinations
def f(a, k):
    if k == 1:
        return True
    for size in range(1, len(a)):
        for picked in combinations(range(len(a)), size):
            if k * sum(a[i] for i in picked) == sum(a):
                return f([x for i, x in enumerate(a) if i not in picked], k - 1)
    return False""",
}


@pytest.mark.parametrize("name", SUBTLE)
def test_a_slip_that_shows_only_on_a_larger_case_fails(name):
    assert lab.mark(name, run_cell(SUBTLE[name])["f"]).verdict == "failed"


def test_walking_a_broken_circle_of_objects_ends():
    code = """class Link:
    def __init__(self):
        self.left = self.right = self.up = self.down = self
def f(n):
    start, seen = Link(), []
    link = Link()
    while link is not start:
        seen.append(link)
        link = link.right"""
    assert not lab.mark("queens", run_cell(code)["f"]).passed
    run = lab.watch(run_cell(code.replace("link is not start", "len(seen) < 2000"))["f"], 1)
    assert len(run.variables(run.events[-1])["seen"].head) == 8


def test_a_memo_with_too_small_a_key_is_not_told_to_undo_itself():
    def fewest_coins(coins, amount):
        memo, found = {}, []

        def search(left, used):
            if left == 0:
                found.append(used)
            elif left not in memo:
                memo[left] = used
                for coin in coins:
                    if coin <= left:
                        search(left - coin, used + 1)

        search(amount, 0)
        return min(found)

    (mistake,) = lab.mark("fewest_coins", fewest_coins).mistakes
    assert str(mistake) == "fewest_coins([1, 2], 4) gave 3, but should give 2."


def test_a_slow_search_hears_that_its_small_cases_were_right():
    def fibonacci(n):
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

    exercise = lab.Exercise("fibonacci", [((1,), 1), ((6,), 8), ((30,), 832040)], lines=10_000)
    report = lab.mark(exercise, fibonacci)
    assert report.verdict == "unchecked" and "right on 2 earlier cases" in report.summary


MAZES = [["S.", ".E"], ["S#", ".E"], ["S.", "#E"], ["S#", "#E"], ["SE"], ["S", "E"], ["S#E"]]
MAZES += [["S..", ".#.", "#.E"], ["S..", "..#", "#.E"], ["S..", ".##", "..E"]]
WALK = """def walk(maze):
    path = []
    def go(row, col):
        if row == len(maze) or col == len(maze[0]) or maze[row][col] == "#":
            return False
        path.append((row, col))
        if maze[row][col] == "E" or go(row + 1, col) or go(row, col + 1):
            return True
        path.pop()
        return False
    return path if go(0, 0) else None"""


def is_way_out(path, maze):
    if path is None:
        return maze in (["S#", "#E"], ["S#E"])
    if any(math.dist(*pair) != 1 for pair in zip(path, path[1:])):
        return "It jumps over a cell."
    return "".join(maze[row][col] for row, col in path).replace(".", "") == "SE"


def walked(old="", new=""):
    exercise = lab.Exercise("maze", [((maze,), None) for maze in MAZES], valid=is_way_out)
    return lab.mark(exercise, run_cell(WALK.replace(old, new))["walk"])


def test_any_valid_answer_passes():
    assert walked().passed
    assert walked("go(row + 1, col) or go(row, col + 1)", "go(row, col + 1) or go(row + 1, col)")


def test_an_invalid_answer_gets_the_tests_reason_and_its_cause():
    [mistake] = walked("path.pop()", "pass").mistakes
    assert "It jumps over a cell." in mistake.symptom
    assert (mistake.kind, mistake.line) == ("no-undo", 6)


def test_an_answer_that_the_test_cannot_read_has_failed():
    assert "not a valid answer" in str(walked("return path if", "return None if"))
    report = walked("return path if", "return object() if")
    assert report.verdict == "failed" and "raised TypeError" in str(report)
