"""The slips that learners make, the likeliest first. To teach the tutor another, add a row.

A row's sentence is shown only after one of its edits has made every case pass, and must say no
more than that shows. So an edit that could also make up for a slip elsewhere says only "Try" or
"Look". A row with no kind keeps the kind of what was seen.
"""

from typing import NamedTuple

from . import edits
from .patterns import Finder, everywhere, only, rewrites
from .report import Kind

COMPARISONS = "==", "!=", "<", "<=", ">", ">="
COPY_ROWS = "[row.copy() for row in A]"
DIVISIONS = "A / B -> A // B", "A // B -> A // B * B", "A % B -> A - A % B", "A % B -> A // B"
LEAVES_LOOP = "This line leaves the loop, which has to go on to its next turn."
WRONG_DIVISION = "Look at what dividing `{}` gives here."


class Slip(NamedTuple):
    edits: Finder
    sentence: str  # {} is the edit's name
    kind: Kind | None = None


SLIPS = [
    Slip(
        edits.outer_variable,
        "Assigning to `{}` makes it a new variable of this call. It has to be the outer one.",
    ),
    Slip(
        rewrites(
            "B.append(A) -> B.append(A.copy())",
            "B.add(A) -> B.add(tuple(A))",
            "(yield A) -> (yield A.copy())",
            "[A] -> [A.copy()]",
            "A.copy -> A.copy()",
        ),
        "What this line hands over has to be a copy of `{}`.",
        Kind.ANSWER_NOT_COPIED,
    ),
    Slip(
        rewrites(
            *(f"B.append({kept}) -> B.append({COPY_ROWS})" for kept in ("A", "A[:]", "A.copy()")),
            f"(yield A) -> (yield {COPY_ROWS})",
        ),
        "What this line hands over needs its own copy of each row of `{}`.",
        Kind.ANSWER_NOT_COPIED,
    ),
    Slip(
        rewrites("A.pop(0) -> A.pop()", "A.remove(B) -> A.pop()", "A.clear() -> A.pop()"),
        "This line has to take off the last item of `{}`, and only that.",
        Kind.NO_UNDO,
    ),
    Slip(
        rewrites("A.pop; -> A.pop()", "A == B; -> A = B", "A = A[:-1] -> A.pop()"),
        "This line has to change `{}` itself.",
        Kind.NO_UNDO,
    ),
    Slip(
        rewrites("B.extend(A) -> B.append(A.copy())", "B += A -> B.append(A)", "B + A -> B + [A]"),
        "`{}` has to go in as one item.",
    ),
    Slip(
        rewrites("B.append(A) -> B.extend(A)", "B + [A] -> B + A"),
        "The items of `{}` have to go in one by one.",
    ),
    Slip(
        only(edits.is_value, rewrites("A.append(B) -> A + [B]", "A.sort() -> sorted(A)")),
        "This needs a new value made from `{}`. A method that changes it in place returns `None`.",
    ),
    Slip(
        rewrites("sorted(A); -> A.sort()", "A.sort; -> A.sort()"),
        "This line has to sort `{}` itself.",
    ),
    Slip(
        only(
            edits.is_search_call,
            rewrites(
                "A; -> if A: return True",
                "A; -> yield from A",
                "A; -> V += A",
                "A; -> V = A",
                "A; -> if (outcome := A): return outcome",
                "B = A -> B += A",
                "B = A -> B = B or A",
            ),
        ),
        "What `{}` finds has to be passed on to the caller.",
        Kind.SOLUTION_UNDONE,
    ),
    Slip(
        only(edits.is_search_call, rewrites("A; -> return A")),
        "The function has to return here, with whatever `{}` gives.",
        Kind.SOLUTION_UNDONE,
    ),
    Slip(
        rewrites("yield A; -> yield from A"),
        "The answers of `{}` have to be passed on one by one.",
        Kind.SOLUTION_UNDONE,
    ),
    Slip(only(edits.leaves_loop, edits.dedented), LEAVES_LOOP, Kind.GIVES_UP_EARLY),
    Slip(
        only(
            edits.leaves_loop,
            rewrites(
                "break -> continue",
                "return -> continue",
                "return A -> continue",
                "return A -> if A: return True",
                "return A -> if (outcome := A): return outcome",
                "return A -> A",
            ),
        ),
        LEAVES_LOOP,
        Kind.GIVES_UP_EARLY,
    ),
    Slip(edits.dedented, "Try this line outside the block that it is in."),
    Slip(edits.indented, "Try this line inside the block above it."),
    Slip(
        rewrites(
            "return -> return True",
            "return None -> return True",
            "return -> return V",
            "return -> return []",
            "pass -> return True",
        ),
        "This line has to tell the caller what was found.",
        Kind.SOLUTION_UNDONE,
    ),
    Slip(
        rewrites(
            *(f"{copy} -> {COPY_ROWS}" for copy in ("A[:]", "A.copy()", "list(A)", "B.copy(A)"))
        ),
        "This copy shares its rows with `{}`. It needs its own.",
        Kind.NO_UNDO,
    ),
    Slip(
        rewrites("[A] * B -> [A for _ in range(B)]"),
        "`*` repeats the one `{}`. Each place needs its own.",
    ),
    Slip(edits.missing_undo, "This line changes `{}`, and that has to be undone.", Kind.NO_UNDO),
    Slip(edits.missing_undos, "The changes to `{}` have to be undone.", Kind.NO_UNDO),
    Slip(
        rewrites("B = A -> B = A.copy()", f"B = A -> B = {COPY_ROWS}", "A += B -> A = A + B"),
        "This line needs a copy of `{}`, so that the original stays as it is.",
        Kind.NO_UNDO,
    ),
    Slip(
        only(edits.is_looped_over, rewrites("A -> A.copy()")),
        "This loop has to go through a copy of `{}`, which does not change on the way.",
    ),
    Slip(edits.made_afresh, "`{}` has to be made afresh for each problem.", Kind.HIDDEN_STATE),
    Slip(edits.sorted_first, "Try sorting `{}` before the search."),
    Slip(edits.missing_call, "`{}` is defined here, and has to be called.", Kind.WRONG_ANSWER),
    Slip(
        rewrites("[] -> [[]]", "[] -> ['']", "[[]] -> []"),
        "A list with no answer in it is not the same as a list with one empty answer.",
    ),
    Slip(rewrites(*DIVISIONS), WRONG_DIVISION),
    Slip(everywhere(*DIVISIONS), WRONG_DIVISION),
    Slip(
        rewrites(
            "A + 1 -> A", "A - 1 -> A", "range(A) -> range(1, A + 1)", "range(1, A) -> range(A)"
        ),
        "Look for a number on this line that could be off by one.",
    ),
    Slip(
        rewrites(*(f"A {a} B -> A {b} B" for a in COMPARISONS for b in COMPARISONS if a != b)),
        "Try another comparison for `{}`.",
    ),
    Slip(edits.off_by_one, "Try changing the `{}` on this line by one."),
    Slip(
        only(edits.is_operand, rewrites("A -> A + 1", "A -> A - 1")),
        "Try one more or one less than `{}`.",
    ),
    Slip(edits.and_for_or, "Look at the `{}` in this test."),
    Slip(edits.condition_dropped, "Try this test without `{}`."),
    Slip(
        rewrites("True -> False", "False -> True", "not B -> B", "B in C -> B not in C"),
        "Try the opposite of `{}`.",
    ),
    Slip(
        rewrites(
            *("A + B -> A - B", "A - B -> A + B", "A += B -> A -= B", "A -= B -> A += B"),
            *("A = B -> A += B", "A += B -> A = B", "A - B -> abs(A - B)", "A - B -> B - A"),
            *("A & B -> A | B", "A | B -> A & B", "A << B -> A >> B", "A >> B -> A << B"),
        ),
        "Look at the arithmetic on `{}`.",
    ),
    Slip(
        rewrites("0 -> '.'", "'.' -> 0", "'0' -> '.'", "int(A) -> A", "B[C] = A -> B[C] = str(A)"),
        "Look at whether `{}` should be a number or a string here.",
    ),
    Slip(
        rewrites("min -> max", "max -> min", "any -> all", "all -> any"),
        "Try another function in place of `{}`.",
    ),
    Slip(
        rewrites("A[B][C] -> A[C][B]", "len(A) -> len(A[0])", "len(A[0]) -> len(A)"),
        "Look at which are the rows of `{}`, and which the columns.",
    ),
    Slip(
        only(edits.is_variable, rewrites("A -> V", "A -> 0", "A -> 2 * A", "A -> str(A)")),
        "Try something else in place of `{}`.",
    ),
    Slip(rewrites("0 -> V", "1 -> V", "0 -> V + 1"), "Try a variable in place of `{}`."),
    Slip(rewrites("return A -> return V"), "Try returning something else."),
    Slip(edits.parts_swapped, "Try swapping `{}`."),
    Slip(edits.other_branching, "Look at whether one branch should rule out the other."),
    Slip(edits.missing_return, "Look at what should happen once this statement is done."),
    Slip(edits.repeats_skipped, "This loop has to skip an item of `{}` that repeats the last."),
    Slip(edits.overshoot_pruned, "The search has to stop when `{}` has passed its target, too."),
    Slip(
        everywhere("A < B -> 0 <= A < B", "A >= B -> A < 0 or A >= B"),
        "`{}` has to be tested for being negative, too.",
    ),
    Slip(edits.statements_swapped, "Try this statement earlier or later."),
    Slip(
        rewrites("A; -> pass", "A = B -> pass", "return A -> pass", "return -> pass"),
        "Try it without this line.",
    ),
]
