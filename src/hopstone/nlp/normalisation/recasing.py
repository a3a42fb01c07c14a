"""Names that are written in capitals, as in registers, depositions and French usage. Acronyms stay as they are.

>>> from hopstone.nlp.normalisation.rewriting import Rewritten
>>> text = "ADA VANE left the BBC for GHENT, where Piet OOST taught VANE."
>>> Rewritten(text).edited(recased(text)).text
'Ada Vane left the BBC for Ghent, where Piet Oost taught Vane.'
"""

import re
from collections.abc import Iterator

from hopstone.english import words
from hopstone.english.names import fold, is_given_name
from hopstone.nlp.normalisation.rewriting import Edit
from hopstone.nlp.normalisation.word_frequency import is_plain_word, listed

_CAPITALS = r"(?:Ma?c)?[A-ZÀ-ÖØ-Þ]"
_WORD = rf"{_CAPITALS}[A-ZÀ-ÖØ-ÞĀ-ž]*(?:['-][A-ZÀ-ÖØ-Þ]+)*(?!\w)"
_GAP = r"(?:[ \t]|[ \t]*\r?\n)"
_RUN = re.compile(rf"(?<![\w'-])(?:(?:[A-Z]|MRS?|MS|DR|ST|REV|CAPT)\. ?)*{_WORD}(?:(?: [A-Z]\.| &)*{_GAP}{_WORD})*")
_ACRONYM = re.compile(r"\(([A-Z]+)\)|\b(?:the|an?) ([A-Z]{3,5})\b(?! [A-Z]{2})")
_TITLED = re.compile(r"\b[A-Z][a-z]{3,}")
_SHORTEST_TELEGRAM = 8  # words
_NUMERAL = re.compile(r"[ivx]+")


def recased(text: str) -> Iterator[Edit]:
    """People's names, and any other word-like name if the text has the habit of putting people in capitals."""
    if text.isupper() and len(text.split()) >= _SHORTEST_TELEGRAM:
        yield from _all_recased(text)
        return
    acronyms = {"".join(pair) for pair in _ACRONYM.findall(text)}
    runs = [run for run in _RUN.finditer(text) if run[0] not in acronyms and _is_wordlike(run[0])]
    people = set(filter(_is_person, runs))
    known = {word for run in people for word in fold(run[0])}
    known |= {word for word in map(str.lower, _TITLED.findall(text) if runs else ()) if not is_plain_word(word)}
    inside = {run for run in runs if not _stands_alone(run)}
    is_habit = 3 * sum(run in people or known.issuperset(fold(run[0])) for run in inside) >= len(inside)
    for run in runs:
        parts = fold(run[0])
        is_other = (len(parts) > 1 and parts[-1] in words("noun")) or (people and is_habit and len(run[0]) > 3)
        if run in people or known.issuperset(parts) or (run in inside and is_other):
            yield Edit(*run.span(), re.sub(r"[^\W\d_]+", _title_case, run[0]))


def _all_recased(text: str) -> Iterator[Edit]:
    """A text with no small letters at all. Capitals are left to openings, and to what can only be a name."""
    last, end = "", 0
    for match in re.finditer(r"(?<![\w'])[^\W\d_]+", text):
        word, gap = "".join(fold(match[0])), text[end : match.start()]
        follows_name = _opens_name(last) and last not in words("function", "kin") and word not in words("function")
        is_name = follows_name or not is_plain_word(word) or is_given_name(word) or word in words("courtesy")
        opens = not last or re.search(r"[.?!]|\n\s*\n", gap)
        yield Edit(*match.span(), match[0].capitalize() if opens or is_name or word == "i" else match[0].lower())
        last, end = word, match.end()


def _is_person(run: re.Match[str]) -> bool:
    """ADA VANE; MR. VANE; Ada VANE; VANE, Ada. But not JOHN GOES HOME."""
    parts, text = fold(run[0]), run.string
    if 1 < len(parts) <= 5 and ((_opens_name(parts[0]) and parts[0] != "ms") or run[0][1] == "."):
        plain = [word for word in parts[1:] if len(word) > 1 and is_plain_word(word) and not is_given_name(word)]
        return len(plain) <= 1 and words("function").isdisjoint(set(plain) - words("particle"))
    before = re.search(r"([A-Z]\w+)([.,]?)\s+$", text[max(run.start() - 20, 0) : run.start()])
    after = re.match(r",\s([A-Z]\w+)", text[run.end() : run.end() + 20])
    first = "".join(fold(before[1])) if before else ""
    if before and before[2] == ",":
        return before[1].isupper() and is_given_name(parts[0])
    follows = first in words("courtesy") or (is_given_name(first) and before is not None and not before[2])
    return len(parts) <= 3 and (follows or bool(after and is_given_name("".join(fold(after[1])))))


def _is_wordlike(run: str) -> bool:
    parts = [word for word in fold(run) if len(word) > 1 and not _NUMERAL.fullmatch(word)]
    return len("".join(parts)) > 2 and re.sub(r"Ma?c", "", run).isupper() and all(map(_is_word, parts))


def _opens_name(word: str) -> bool:
    return is_given_name(word) or word in words("honorific")


def _is_word(word: str) -> bool:
    """Whether it can be said, unlike most acronyms."""
    if word in words("honorific", "particle", "connector") or word in ("st", "s"):
        return True
    is_sayable = re.search(r"[aeiouy]", word) and not re.search(r"^[^aeiouy]{4}|[^aeiouy]{5}", word)
    return word not in words("decoration", "era") and bool(is_sayable) and (len(word) > 3 or listed(word) > 0)


def _stands_alone(run: re.Match[str]) -> bool:
    """Whether its line has no small letters, as a headline's has none."""
    before = run.string[max(run.start() - 80, 0) : run.start()].rpartition("\n")[2]
    return not any(map(str.islower, before + run.string[run.end() : run.end() + 80].partition("\n")[0]))


def _title_case(match: re.Match[str]) -> str:
    word, lower = match[0], match[0].lower()
    is_inner = match.start() > 0 and match.end() < len(match.string)
    if lower == "s" and match.string[match.start() - 1] == "'":
        return lower
    if len(word) == 1 or _NUMERAL.fullmatch(lower):
        return word
    if is_inner and lower in words("particle", "connector") and not is_given_name(lower):
        return lower
    return f"Mc{word[2:].capitalize()}" if lower.startswith("mc") else word.capitalize()
