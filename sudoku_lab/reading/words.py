"""A puzzle written as one long word, on a line that may also hold an id, a name or a solution."""

import re

from .cells import AREAS, BLANKS, strangers

MARKS = r"""\s,;:|/="'`<>\[\]{}()"""  # what may stand between two words
MARK = re.compile(f"[{MARKS}]")
LONG_WORD = re.compile(f"[^{MARKS}]{{12,}}")
PIECE = re.compile(f"(?<![^{MARKS}])[0-9{re.escape(BLANKS)}]{{7,}}+(?![^{MARKS}])")
WITHOUT_CELLS = str.maketrans("", "", f"0123456789{BLANKS}OolI")  # O and l are likely slips
ROUNDED = re.compile(r"\d[eE]\+[1-9]\d\b")  # 5.3E+80


def puzzle_among_words(text: str, body: str, number: int) -> str:
    """The puzzle on a line, whole or damaged, or "" if it has none. `body` has no comment."""
    if len(body) < len(text):
        word = MARK.split(text[len(body) :], maxsplit=1)[0]
        if len(word) in AREAS and _is_puzzle(word) and len(strangers(word)) == 1:
            return word  # the comment's mark stands where the first cell should
    words: list[str] = [word for word in LONG_WORD.findall(body) if _is_puzzle(word)]
    unsolved = sorted((word for word in words if not _is_solved(word)), key=len)
    if len(unsolved) > 1 and len(unsolved[-1]) == len(unsolved[-2]) in AREAS:
        for word in unsolved[-2:]:
            if strangers(word):
                return word
        raise ValueError(f"line {number}: this line has two puzzles, or one and a damaged solution")
    if unsolved and len(unsolved[-1]) in AREAS:
        return unsolved[-1]
    if "+" in body and ROUNDED.search(body):
        cause = "a spreadsheet has rounded the puzzle; format its cell as text"
        raise ValueError(f"line {number}: {cause}")
    if unsolved:
        return _stretch(body, unsolved[-1])
    if words and re.search(r"[\d.]|(^|[,;\t])[,;\t]", body.replace(words[0], "")):  # 7,,534678...
        raise ValueError(f"line {number}: this line has a solved grid, but no whole puzzle")
    return words[0] if words else ""


def stump(note: str) -> str:
    """What is left of a puzzle in a line that would otherwise pass for a note: ann,53..7....6"""
    piece: str = max(PIECE.findall(note), key=len, default="")
    if not re.search(r"\d", piece):
        return ""
    whole = _stretch(note, piece)
    is_broken_4x4 = len(whole) == 16 and len(re.findall(r"[^0-4._x]", whole)) == 1
    is_field = piece.isdigit() and re.search(f"[,;\t]{piece}", note)
    return whole if is_broken_4x4 or is_field or ".." in piece else ""


def _is_puzzle(word: str) -> bool:
    """Whether a word is long enough for a puzzle, and is mostly cells."""
    if len(word) < 16:
        return not word.strip("01234.") and word.strip(".") != ""  # a 4x4 that has lost cells
    if not any(map(str.isalnum, word)):  # a rule, unless it is as long as an empty board
        return len(word) in AREAS and "-" not in word and len(strangers(word)) < 2
    if len(word) == 81 or len(word) > 99:
        return bool(re.search(r"[\d.]", word))
    return len(word.translate(WITHOUT_CELLS)) < len(word) / 5 or not word[-16:].strip("01234.")


def _is_solved(word: str) -> bool:
    return len(word) in AREAS and not word.strip("123456789")


def _stretch(line: str, word: str) -> str:
    """The word, with its neighbour if one typo such as a comma has cut a puzzle in two."""
    start = line.index(word)
    end = start + len(word)
    before = MARK.split(line[: start - 1])[-1] if start else ""
    after = MARK.split(line[end + 1 :], maxsplit=1)[0]
    joined = [word + line[end] + after] if after else []
    joined += [before + line[start - 1] + word] if before else []
    return next((each for each in joined if len(each) in AREAS and len(strangers(each)) == 1), word)
