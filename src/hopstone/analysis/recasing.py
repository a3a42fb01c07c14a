"""Names that are written in capitals, as in registers, depositions and French usage. Acronyms stay as they are.

>>> from hopstone.analysis.rewriting import Rewritten
>>> text = "ADA VANE left the BBC for GHENT, where Piet OOST taught VANE."
>>> Rewritten(text).edited(recased(text)).text
'Ada Vane left the BBC for Ghent, where Piet Oost taught Vane.'
"""

import re
from collections.abc import Iterator

from hopstone.analysis.rewriting import Edit
from hopstone.analysis.vocabulary import is_plain_word, listed
from hopstone.english import words
from hopstone.names import fold, is_given_name

_CAPITALS = r"(?:Ma?c)?[A-ZÀ-ÖØ-Þ]"
_WORD = rf"{_CAPITALS}[A-ZÀ-ÖØ-ÞĀ-ž]*(?:['-][A-ZÀ-ÖØ-Þ]+)*(?!\w)"
_GAP = r"(?:[ \t]|[ \t]*\r?\n)"
_RUN = re.compile(rf"(?<![\w'-])(?:(?:[A-Z]|MRS?|MS|DR|ST|REV|CAPT)\. ?)*{_WORD}(?:(?: [A-Z]\.| &)*{_GAP}{_WORD})*")
_NUMERAL = re.compile(r"[ivx]+")


def recased(text: str) -> Iterator[Edit]:
    """People's names, and any other word-like name if the text has the habit of putting people in capitals."""
    runs = [run for run in _RUN.finditer(text) if len(run[0]) > 2 and run[0].replace("Mc", "").isupper()]
    people = {run for run in runs if _is_person(run)}
    theirs = {word for run in people for word in fold(run[0])}
    is_habit = any(not _stands_alone(run) for run in people)
    titled = set(re.findall(r"\b[A-Z][a-z]{3,}", text)) if runs else set()
    for run in runs:
        parts = fold(run[0])
        is_known = all(word in theirs or (word.title() in titled and not is_plain_word(word)) for word in parts)
        is_body = len(parts) > 1 and parts[-1] in words("noun") and all(map(_is_word, parts))
        is_other = not _stands_alone(run) and (is_body or (is_habit and all(map(_is_word, parts)) and len(run[0]) > 3))
        if (run in people or is_known or is_other) and not _is_acronym(run):
            yield Edit(*run.span(), re.sub(r"[^\W\d_]+", _title_case, run[0]))


def _is_person(run: re.Match[str]) -> bool:
    """ADA VANE; MR. VANE; Ada VANE; VANE, Ada. But not JOHN GOES HOME, or the FRS of Tom James FRS."""
    parts = fold(run[0])
    before = re.search(r"(\w+)\.?\s+$", run.string[max(run.start() - 20, 0) : run.start()])
    after = re.match(r", (\w+)", run.string[run.end() : run.end() + 20])
    if not all(_is_word(word) or len(word) == 1 for word in parts) or len(parts) > 5:
        return False
    if len(parts) > 1 and (_opens_name(parts[0]) or "." in run[0][:2]):
        plain = [word for word in parts[1:] if len(word) > 1 and is_plain_word(word) and not is_given_name(word)]
        return len(plain) <= 1 and words("function").isdisjoint(set(plain) - words("particle"))
    neighbour = before if before and before[1].istitle() and _opens_name("".join(fold(before[1]))) else None
    is_inverted = after and after[1][0].isupper() and is_given_name("".join(fold(after[1])))
    is_given = (
        is_given_name(parts[0]) and run.string[: run.start()][-3:-2].isupper() and run.string[run.start() - 2] == ","
    )
    return len(parts) <= 3 and len(parts[-1]) > 2 and bool(neighbour or is_inverted or is_given)


def _opens_name(word: str) -> bool:
    return is_given_name(word) or word in words("honorific")


def _is_word(word: str) -> bool:
    """Whether it can be said, unlike most acronyms."""
    if word in words("honorific", "particle", "connector") or word in ("st", "s") or _NUMERAL.fullmatch(word):
        return True
    is_sayable = re.search(r"[aeiouy]", word) and not re.search(r"^[^aeiouy]{4}|[^aeiouy]{5}", word)
    return word not in words("decoration", "era") and bool(is_sayable) and (len(word) > 3 or listed(word) > 0)


def _stands_alone(run: re.Match[str]) -> bool:
    """Whether its line has no small letters, as a headline's has none."""
    before = run.string[max(run.start() - 80, 0) : run.start()].rpartition("\n")[2]
    return not any(map(str.islower, before + run.string[run.end() : run.end() + 80].partition("\n")[0]))


def _is_acronym(run: re.Match[str]) -> bool:
    """Friends of the Lyric (FOL)."""
    return " " not in run[0] and run.string[run.start() - 1 : run.end() + 1] == f"({run[0]})"


def _title_case(match: re.Match[str]) -> str:
    word, lower = match[0], match[0].lower()
    is_inner = match.start() > 0 and match.end() < len(match.string)
    if lower == "s" and match.string[match.start() - 1] == "'":
        return lower
    if len(word) == 1 or (_NUMERAL.fullmatch(lower) and match.start()):
        return word
    if is_inner and lower in words("particle", "connector") and not is_given_name(lower):
        return lower
    return f"Mc{word[2:].capitalize()}" if lower.startswith("mc") else word.capitalize()
