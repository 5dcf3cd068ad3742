"""Predict: ask what a search does next, and mark the answer against the recording."""

import re
from abc import ABC, abstractmethod
from itertools import islice
from zlib import crc32

from ..drawing.svg import escape
from .choices import Option
from .panels import Panel, tag
from .search import START, RecordingSearch, Search

RETURN, GO_ON = "Return", "Go on"
MOST_CHOICES = 12  # options at one step. If there are more, the right one is among those shown.
OVER = "The search is over. Go back to predict more."


class Quiz(ABC):
    """The score is kept here. Each kind of search has its own questions and objections."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.marked: dict[int, bool] = {}  # only the first answer at a step counts

    @abstractmethod
    def question(self, step: int) -> tuple[str, list[str]]:
        """What is asked at this step, and the choices. With one choice, nothing is scored."""

    @abstractmethod
    def objection(self, step: int, prediction: str) -> str:
        """Why that does not come next, or "" if it does. Nonsense is a ValueError."""

    def panel(self, step: int) -> Panel:
        words, choices = self.question(step) if step < len(self.search.source) else (OVER, [])
        buttons = (tag("button", escape(each), type="button", data_answer=each) for each in choices)
        html = tag("span", escape(words)) + tag("span", "".join(buttons), "sl-choices")
        return Panel(html, f"{words} {' '.join(f'[{choice}]' for choice in choices)}".strip())

    def mark(self, step: int, prediction: str) -> tuple[int, str]:
        """The step to show next, and the reply. Only a right answer moves on."""
        if step == len(self.search.source):
            return step, OVER
        if len(self.question(step)[1]) == 1:
            return step + 1, ""
        try:
            wrong = self.objection(step, prediction)
        except ValueError as error:
            return step, str(error)
        self.marked.setdefault(step, not wrong)
        score = f"Score: {sum(self.marked.values())} of {len(self.marked)}."
        return (step, f"✗ {wrong} {score}") if wrong else (step + 1, f"✓ Right. {score}")


class CallQuiz(Quiz):
    """For a watched function: which option does the running call explore next, if any?"""

    search: RecordingSearch

    def question(self, step: int) -> tuple[str, list[str]]:
        node, right = self._next(step)
        if not right:
            return "There is nothing to predict at this step.", [GO_ON]
        who = "this call" if self.search.span(node)[0] == step else "the caller"
        own = set(map(text_of, self.search.options(node)))
        others = sorted(self._plausible(node) - {right}, key=lambda text: crc32(text.encode()))
        others.sort(key=lambda text: text not in own)
        texts = ({right} | set(others[: MOST_CHOICES - (right != RETURN)])) - {RETURN}
        words = f"Which option does {who} explore next, or does it return?"
        return words, [*sorted(texts, key=by_numbers), RETURN]

    def _next(self, step: int) -> tuple[int, str]:
        """The call that is running after this step, and the right choice, if there is one."""
        search = self.search
        path = search.calls.path(search.source.steps[step - 1]) if step else []
        running = [call for call in path if search.calls.end_step(call) > step]
        if not running:
            return START, ""
        node = running[-1].number + 1
        if search.span(node)[1] == step + 1:
            return node, "" if running[-1].error else RETURN
        taken = (each for each in search.options(node) if each.child and each.step == step + 1)
        return node, next(map(text_of, taken), "")

    def _plausible(self, node: int) -> set[str]:
        """The options of its family too. Its own alone would tell how far its loop gets."""
        parent = self.search.calls.parent(self.search.call(node))
        top = parent.number + 1 if parent else node
        family = [node, top, *islice(self.search.children(top), MOST_CHOICES)]
        return {text_of(option) for member in family for option in self.search.options(member)}

    def objection(self, step: int, prediction: str) -> str:
        node, right = self._next(step)
        text, known = prediction.strip(), self._plausible(node)
        if text not in known and text.lower() in ("return", "undo"):
            text = RETURN
        if text == right:
            return ""
        if text == RETURN:
            return "It does not return yet: it has another option to explore."
        if text not in known:
            raise ValueError(f"Choose one of these: {'; '.join(self.question(step)[1])}.")
        tries = [option for option in self.search.options(node) if text_of(option) == text]
        if not tries:
            return f"In the recording, that call never explores {text}."
        option = next((option for option in tries if option.step > step), tries[-1])
        if option.child is None:
            return f"{text} is pruned: {option.reason}."
        if option.step <= step:
            return f"It has explored {text} already, from step {option.step:,}."
        return f"It explores {text} later. Another option comes first."


def text_of(option: Option) -> str:
    return option.text.strip() or "a deeper call"


def by_numbers(text: str) -> str:
    """An order that is not the search's own, and in which 9 comes before 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), text)
