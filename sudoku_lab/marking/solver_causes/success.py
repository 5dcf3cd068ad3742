"""Questions about how a solver reports success: one that it drops, or one that it has not had."""

from dataclasses import replace

from ...following.shapes import says_failure
from ...rules import EMPTY, cell_name
from ...tracing.describe import brief
from ...tracing.recording import Call
from .. import causes
from ..loops import loops
from ..report import Finding, Kind
from .evidence import Evidence

LOST = "The board was solved, but the success was not passed up."


def lost_solution(seen: Evidence) -> Finding | None:
    step, inquiry = seen.solved_at, seen.inquiry
    if step is None or seen.answer.convention.prints:
        return None
    if seen.trace.outcome == "solved" and seen.run.result is True:
        words = (
            f"It solved a copy of the board, but returned {brief(seen.run.result, 30)}. "
            "Return the copy itself, or fill in the board that was given."
        )
        return Finding(Kind.WRONG_ANSWER, words, inquiry.end())
    if found := causes.unstarted_generator(inquiry) or ignored_success(seen):
        return replace(found, message=f"{LOST} {found.message}")
    next_step = min(step + 1, len(seen.trace))
    for call in filter(inquiry.searches, inquiry.own_events):
        if seen.step_at(call.began) == step:
            return on_a_full_board(seen, call, next_step)
    if inquiry.searchers and step < len(seen.trace):
        return None  # the last digit was written, and then refused
    return Finding(Kind.SOLUTION_UNDONE, LOST, step=next_step)


def ignored_success(seen: Evidence) -> Finding | None:
    """A wrapper that fills the board in place may rightly return nothing."""
    found = causes.ignored_result(seen.inquiry)
    if found is None or found.event is None:
        return None
    caller = seen.run.event(found.event).call.parent
    is_wrapper = caller and not seen.inquiry.searches(caller) and caller.result is None
    return None if is_wrapper and EMPTY not in seen.answer.digits else found


def on_a_full_board(seen: Evidence, call: Call, next_step: int) -> Finding:
    """What went wrong with the call that was given the solved board."""
    if call.function.is_generator:
        words = f"{LOST} A full board must be yielded, and each caller must yield it too."
        return Finding(Kind.SOLUTION_UNDONE, words, call.ended, call.called_from)
    if call.error:
        words = f"{LOST} The {type(call.error).__name__} that it raised was caught too soon."
        return Finding(Kind.SOLUTION_UNDONE, words, step=next_step)
    if says_failure(call.result):
        words = f"{LOST} The call on the full board returned {call.result!r}, and not success."
        return Finding(Kind.SOLUTION_UNDONE, words, seen.inquiry.last_line(call))
    return Finding(Kind.SOLUTION_UNDONE, f"{LOST} Each caller must hand it on.", step=next_step)


def false_claim(seen: Evidence) -> Finding | None:
    """It reported success with cells still empty. Find the call that first said so."""
    origin = first_success(seen)
    holes = seen.trace.board_at(seen.step_at(origin.ended or 0)).empty_cells() if origin else []
    if origin and holes:
        return why_claimed(seen, origin, f"It reports success while {cell_name(holes[0])} is empty")
    if seen.claims_success and not seen.solution:
        words = "This board has no clash and no solution, but the function reports success."
        return Finding(Kind.ASSUMES_SOLVABLE, words, seen.inquiry.end())
    return None


def first_success(seen: Evidence) -> Call | None:
    """The call whose result was taken for a success, so that the search went no further."""
    inquiry = seen.inquiry
    returned = filter(inquiry.searches, inquiry.returned)
    origin = next((call for call in returned if not says_failure(call.result)), None)
    if origin is None or EMPTY not in seen.answer.digits:
        return None
    began = [call.began for call in filter(inquiry.searches, inquiry.own_events)]
    went_on = max(began) > (origin.ended or 0)
    is_success = seen.claims_success or origin.result is True
    return origin if is_success and not went_on else None


def why_claimed(seen: Evidence, origin: Call, words: str) -> Finding:
    inquiry = seen.inquiry
    headers = {loop.header for loop in inquiry.option_loops(origin)}
    if headers.intersection(map(inquiry.line, inquiry.own_events[origin])):
        words += ". When a cell's digits have run out, the call must return False."
        return Finding(Kind.ASSUMES_SOLVABLE, words, inquiry.last_line(origin))
    # It tried no digits, so it took the board for full. The last helper may have told it so.
    looker = [origin, *filter(inquiry.has_returned, inquiry.callees[origin])][-1]
    its_loops = loops(looker.function.code)
    if found := inquiry.quit(looker, its_loops):
        words += (
            f", because `{looker.name}` returns from inside the loop of line "
            f"{found.loop.header}, before it has looked at every cell."
        )
    elif its_loops and looker is not origin:
        result = brief(looker.result, 20)
        words += f", because `{looker.name}` returned {result}. Does it look at every cell?"
    else:
        looker, words = origin, f"{words}. Look at its test for a full board."
    return Finding(Kind.WRONG_ANSWER, words, inquiry.last_line(looker))
