"""Work out, for the one step on screen, what happened and why."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...hooks import CellOrder
from ...rules import EMPTY, SYMBOLS, Cell, Unit, candidates, cell_name, digits, units, units_of
from ...solvers.forward_checking import Marks, pencil_marks, prune
from ...trace import FILL, Outcome, Trace
from ..wording import blocker, counted, labels, listed, symbols, why_blocked

WHY_THIS_CELL = {
    CellOrder.FIRST_EMPTY: "{} is the first empty cell. It",
    CellOrder.FEWEST: "{} has the fewest candidates. It",
    CellOrder.OTHER: "{}",
}


@dataclass(frozen=True)
class Explanation:
    """A sentence, and what the board shows beside it."""

    phase: str
    sentence: str
    cell: Any = None
    erased: int = EMPTY
    ringed: Collection[Cell] = ()
    shade: Collection[Cell] = ()
    stuck: Sequence[Cell] = ()
    struck: Collection[tuple[Cell, int]] = ()

    def then(self, words: str, **changes: Any) -> "Explanation":
        """The same, with more to say."""
        return replace(self, sentence=f"{self.sentence} {words}".strip(), **changes)


def marks_at(trace: Trace, step: int, cell: Cell | None = None) -> Marks:
    """The candidates that the solver had after this step, in one cell or in all."""
    grid = trace.board_at(step).rows()
    marks = {cell: set(candidates(grid, cell))} if cell else pencil_marks(grid)
    if trace.strikes[0]:
        for node in 0, *trace.path(step):
            for move in trace.ruled_out(node):
                marks.get(move.variable, set()).discard(move.value)
    return marks


def places(marks: Marks, unit: Unit, digit: int) -> list[Cell]:
    return [cell for cell in unit.cells if digit in marks.get(cell, ())]


def explain(trace: Trace, step: int) -> Explanation:
    if step == 0:
        todo = f", with {counted(trace.board.digits.count(0), 'empty cell')}" if trace.board else ""
        told = Explanation("Start", f"Nothing is placed yet{todo}.")
    elif trace.board is None:
        told = in_general_terms(trace, step)
    elif trace.is_node(step):
        told = placing(trace, step)
    else:
        told = undoing(trace, step)
    if struck := trace.ruled_out(step):
        rules = listed(dict.fromkeys(move.rule for move in struck))
        words = f"Then {rules} ruled out {counted(len(struck), 'mark')}."
        told = told.then(words, struck=[(move.variable, move.value) for move in struck])
    if trace.is_solution(step):
        number = bisect_left(trace.solved_at, step) + 1
        told = told.then(f"That is solution {number}." if len(trace.solved_at) > 1 else "Solved.")
    return told


def with_ending(trace: Trace, told: Explanation) -> Explanation:
    """The last frame also says how the search ended."""
    failed = trace.outcome in (Outcome.UNSOLVABLE, Outcome.WRONG)
    if trace.board and failed and not told.erased:
        told = dead_end(trace, told, len(trace)) or told
    nodes = counted(trace.nodes, "node")
    if trace.note:
        return told.then(trace.note)
    if trace.outcome is Outcome.STOPPED:
        return told.then(f"The recording stops here, so the whole search has at least {nodes}.")
    if trace.outcome is Outcome.UNSOLVABLE:
        return told.then(f"The search ends with no solution, after {nodes}.")
    return told.then(f"That took {nodes}.")


def in_general_terms(trace: Trace, step: int) -> Explanation:
    """A search with no board: we know what it did, but not its rules."""
    if not trace.is_node(step):
        variable, value = labels(trace, *trace.move(trace.partner(step))[1:3])
        why = "This is a dead end" if trace.is_dead_end(step) else "Nothing is left to try below"
        return Explanation("Undo", f"{why}, so take back {value} for {variable}.")
    variable, value = labels(trace, *trace.move(step)[1:3])
    options = [option for _, option in trace.move(step).options]
    if len(options) == 1:
        return Explanation("Forced", f"For {variable}, the only option is {value}.")
    told = Explanation("Try", f"For {variable}, try {value}.")
    return told.then(f"Its options are {listed(options)}.") if options else told


def placing(trace: Trace, step: int) -> Explanation:
    _, cell, digit, _, _ = trace.move(step)
    symbol = SYMBOLS[digit]
    if block := blocker(trace.board_at(step - 1).rows(), cell, digit):
        unit, peer = block
        words = (
            f"Place {symbol} at {cell_name(cell)}, although {unit} has one at {cell_name(peer)}."
        )
        return Explanation("Clash", words, cell, ringed=[peer])
    words, shade = about_options(trace, step) or (about_cell(trace, step), ())
    told = Explanation("Guess" if trace.is_guess(step) else "Forced", words, cell, shade=shade)
    pruned, emptied = forward_check(trace, step)
    if pruned:
        which = listed(map(cell_name, pruned)) if len(pruned) < 7 else f"{len(pruned)} peers"
        struck = [(peer, digit) for peer in pruned]
        told = told.then(f"That removes {symbol} from {which}.", struck=struck)
    if emptied:
        words = f"That leaves {listed(map(cell_name, emptied))} with no candidate."
        told = told.then(words, stuck=emptied)
    return told


def forward_check(trace: Trace, step: int) -> tuple[list[Cell], list[Cell]]:
    """The peers that a forward-checking solver pruned at this step, and those that it emptied."""
    if not trace.traits.looks_ahead or not trace.board or not trace.is_node(step):
        return [], []
    marks, move = marks_at(trace, step - 1), trace.move(step)
    pruned = prune(marks, move.variable, move.value, trace.board.size)
    return pruned, [peer for peer in pruned if not marks[peer]]


def about_options(trace: Trace, step: int) -> tuple[str, Sequence[Cell]] | None:
    """The reason for a single, or for a guess at where a digit goes, and the cells to shade."""
    kind, cell, digit, options, _ = trace.move(step)
    if kind != FILL and not options and not trace.traits.propagates:
        return None  # it picked a cell, and tries its digits
    (name, symbol), marks = labels(trace, cell, digit), marks_at(trace, step - 1)
    grid, spots = trace.board_at(step - 1).rows(), [spot for spot, _ in trace.options(step)]
    has_other_digits = len(marks.get(cell, ())) > 1
    for unit in units_of(cell, len(grid)):
        if places(marks, unit, digit) == spots and len(spots) > 1:
            where = listed(map(cell_name, spots))
            return f"In {unit}, {symbol} can go only at {where}. Try it at {name}.", spots
        if places(marks, unit, digit) == spots and has_other_digits:
            words = f"{name} is the only place left for {symbol} in {unit}: a hidden single."
            return words, unit.cells
    if len(spots) == 1 and not has_other_digits and trace.traits.propagates:
        reasons, _ = why_blocked(grid, cell, digit)
        return f"{symbol} is the only candidate left for {name}, a naked single: {reasons}.", ()
    return None


def about_cell(trace: Trace, step: int) -> str:
    """The reason for trying one of a cell's candidates."""
    _, cell, digit, _, _ = trace.move(step)
    name, symbol = labels(trace, cell, digit)
    earlier = [trace.move(node) for node in trace.tried(step - 1)]
    if earlier and earlier[-1].variable == cell:
        tried = symbols(move.value for move in earlier if move.variable == cell)
        return f"Back at {name}, the same call has tried {tried}. It goes on to {symbol}."
    subject = WHY_THIS_CELL[trace.traits.order].format(name)
    legal = sorted(marks_at(trace, step - 1, cell)[cell])
    if len(legal) > 1:
        return f"{subject} can take {symbols(legal)}. Try {symbol}."
    return f"{subject} can take only {symbol}."


def undoing(trace: Trace, step: int) -> Explanation:
    cell = trace.move(step).variable
    digit = trace.board_at(step - 1).rows()[cell[0]][cell[1]]
    told, what = Explanation("Undo", "", cell, digit), f"the {SYMBOLS[digit]} at {cell_name(cell)}"
    if is_overwrite(trace, step):
        return overwriting(trace, step, told, what)
    if trace.is_solution(step - 1):
        return told.then(f"The board was solved, but the search goes on. It undoes {what}.")
    if trace.is_dead_end(step) and (stuck := dead_end(trace, told, step - 1)):
        return stuck.then(leaving_dead_end(trace, step, what), phase="Dead end")
    if trace.watched and not trace.board_at(step - 1).empty_cells():
        return told.then(f"The board was full, but the function goes on, and erases {what}.")
    if not is_known(trace) or trace.is_node(step - 1):
        return told.then(f"The function erases {what}.")
    return told.then(backing_up(trace, step, what))


def is_known(trace: Trace) -> bool:
    """Has the solver said how it works? If not, we say what it did and give it no motives."""
    return trace.traits.order is not CellOrder.OTHER or trace.traits.uses_marks


def is_overwrite(trace: Trace, step: int) -> bool:
    """A plain solver may write its next digit over the last, which makes two steps at once."""
    if not trace.watched or not trace.is_node(step + 1):
        return False
    first, second = ((trace.move(at).variable, trace.execution.site(at)) for at in (step, step + 1))
    return first == second


def overwriting(trace: Trace, step: int, told: Explanation, what: str) -> Explanation:
    told = told.then(f"The function is about to write over {what}.", phase="Overwrite")
    deeper = [node for node in trace.path(step - 1) if node > trace.partner(step)]
    if left := [trace.move(node).variable for node in deeper]:
        words = f"Deeper calls have returned, but left {listed(map(cell_name, left))} filled."
        return told.then(words, ringed=left)
    return told


def leaving_dead_end(trace: Trace, step: int, what: str) -> str:
    if forward_check(trace, step - 1)[1]:
        return f"So undo {what} at once, with no deeper call, and restore the marks."
    if not is_known(trace) or trace.move(trace.partner(step)).kind == FILL:
        return f"Undo {what}."
    return f"So that call returns False, and its caller undoes {what}."


def backing_up(trace: Trace, step: int, what: str) -> str:
    """An undo that follows another."""
    last = trace.partner(step - 1)
    if trace.move(trace.partner(step)).kind == FILL:
        return f"Undo {what} too: it was forced only within the branch that is being left."
    if trace.move(last).kind == FILL:
        return f"Everything that followed from {what} is erased. Now undo that guess itself."
    options = trace.options(last)
    spots = listed(dict.fromkeys(cell_name(spot) for spot, _ in options))
    tried = symbols(dict.fromkeys(value for _, value in options))
    return (
        f"The call for {spots} has tried {tried}, and has nothing else. "
        f"So that call returns False, and its caller undoes {what}."
    )


def dead_end(trace: Trace, told: Explanation, step: int) -> Explanation | None:
    """The explanation with whatever makes the board after `step` impossible, if anything does."""
    grid, marks = trace.board_at(step).rows(), marks_at(trace, step)
    if stuck := forward_check(trace, step)[1] or [cell for cell in marks if not marks[cell]]:
        reasons, blockers = why_blocked(grid, stuck[0])
        words = f"{cell_name(stuck[0])} has no digit left: {reasons}."
        return told.then(words, stuck=stuck[:1], ringed=blockers)
    if not trace.traits.propagates:
        return None
    for unit in units(len(grid)):
        for digit in sorted({*digits(grid)} - {grid[row][col] for row, col in unit.cells}):
            if not places(marks, unit, digit):
                blocks = [blocker(grid, cell, digit) for cell in unit.cells if cell in marks]
                words = f"There is no place left for {SYMBOLS[digit]} in {unit}."
                ringed = {block[1] for block in blocks if block}
                return told.then(words, shade=unit.cells, ringed=ringed)
    return None
