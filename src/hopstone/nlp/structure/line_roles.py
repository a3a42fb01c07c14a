r"""What part each block of a text plays, going by its look alone.

>>> [line.role for line in lines("Leeds, 3 May 1901\n\nDear Tom,\n\nThe parcel has come.\n\nYours truly,\nAda Vane")]
['dateline', 'greeting', 'text', 'closing', 'heading']
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from hopstone.english import words
from hopstone.english.dates import first_date
from hopstone.english.names import fold
from hopstone.nlp.normalisation.line_breaks import blocks
from hopstone.nlp.structure.name_shapes import NAME, is_person
from hopstone.nlp.structure.openings import is_heading

Role = Literal["text", "heading", "date", "dateline", "greeting", "closing", "label", "item"]

_LONGEST = 16  # words
_ITEM = re.compile(r"[-*•|]\s?|\(?\d{1,2}[.)]\s|[QA][.:]\s|[^:]{1,30}:\s.*;|.*\s\|\s|.*;.*;")
_LABEL = re.compile(
    r"From: .*|\W*(?:\w+\W+)?(?:[\w-]+/)*[\w-]+\.(?:txt|md|html?|pdf|docx?|odt|rtf|eml)\W*"
    r"|\W*(?i:document|item|exhibit|enclosure|letter|piece|no\.) ?(?i:no\. ?)?\d+\b.*"
)
_STOP = re.compile(r"[.!:;…][\"')\]]*$")


@dataclass(frozen=True)
class Line:
    """A `dateline` has a place or a source beside its date. A `label` is a file's name, "Item 12" or "A to B"."""

    start: int
    end: int
    text: str
    role: Role


def lines(text: str) -> Iterator[Line]:
    for start, end in blocks(text):
        yield Line(start, end, text[start:end], _role(text[start:end]))


def _role(text: str) -> Role:
    if len(text) > 10 * _LONGEST or not 0 < len(said := fold(text)) <= _LONGEST + 4:
        return "text" if any(map(str.isalnum, text)) else "item"
    stops = bool(_STOP.search(text))
    if _is_greeting(text, said):
        return "greeting"
    if _is_closing(text, said):
        return "closing"
    if is_heading(text) or _LABEL.fullmatch(text):
        return "label"
    if said[0] in words("letter.testimony") and said[1:2] == ["of"] and not stops:
        return "label"
    if _ITEM.match(text):
        return "item" if not stops else "text"
    date = text[found.start : found.end] if (found := first_date(text)) else None
    is_statement = not words("auxiliary").isdisjoint(said) or said[0] in ("i", "we", "he", "she", "it", "they", "born")
    is_dating = date and not is_statement and (_is_note(text, date) if stops else _is_source(text.replace(date, "")))
    if date and is_dating:
        return "dateline" if re.search(r"[A-Z]", re.sub(r"\w+day\b", "", text.replace(date, ""))) else "date"
    return (
        "text" if (stops and not _is_only_names(text, said)) or len(said) > _LONGEST or text[0].islower() else "heading"
    )


def _is_only_names(text: str, said: list[str]) -> bool:
    """A signature or an address with a full stop: "J. Pell.", "Eau Claire, Wis."."""
    is_named = is_person(text) or ("," in text and words("function").isdisjoint(said))
    return is_named and bool(re.fullmatch(rf"(?:\d+,? )?{NAME}(?:\.?, {NAME}){{0,2}}\.", text))


def _is_source(rest: str) -> bool:
    """What stands beside the date is a place or a paper, and not a caption or a row of figures."""
    return (
        len(rest.split()) <= 10 and not rest[:1].islower() and len(re.findall(r"\d+", rest)) <= 1 and "\n" not in rest
    )


def _is_note(text: str, date: str) -> bool:
    """ "Leeds, 3 May 1901." and "Tape 4, recorded 3 May 1983.", but not "The hall opened on 3 May 1901."."""
    return bool(re.match(r"(?:[^,]+, (?:\w+ed )?)?$", text.partition(date)[0]))


def _is_greeting(text: str, said: list[str]) -> bool:
    is_formal = said in (["sir"], ["sirs"], ["madam"], ["gentlemen"], ["my", "lord"])
    is_warm = not words("letter.greeting").isdisjoint(said[: 1 + (said[0] == "my")])
    return text[0].isupper() and len(said) <= 7 and (is_formal or is_warm)


def _is_closing(text: str, said: list[str]) -> bool:
    """ "Yours truly", "Ever your loving sister,", but not the heading "Love and marriage"."""
    count = len(words("letter.closing").intersection(said))
    is_formula = "yours" in said or text.endswith(",") or count > 1 or said[-1] in ("sincerely", "regards")
    return count > 0 and is_formula and (said[0] == "yours" or not _STOP.search(text))
