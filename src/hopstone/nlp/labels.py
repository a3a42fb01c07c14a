r"""The words that open a turn in a transcript.

>>> text = "Jonas Pell sworn.\n\nCross-examined by Mr. Crewe. Q. Your trade? A. A cooper.\n\nCourt. Where?"
>>> [(label.kind, label.name) for label in labels(text)]
[('oath', 'Jonas Pell'), ('examination', 'Mr. Crewe'), ('question', None), ('answer', None), ('speaker', 'Court')]
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from hopstone.english import words
from hopstone.names import fold
from hopstone.nlp.name_shapes import FIRST_PERSON, NAME, SECOND_PERSON, any_of, is_person, may_be_person

Kind = Literal["question", "answer", "oath", "examination", "speaker"]

_LINE = r"(?:\A|(?<=\n))[ \t]{0,40}"
_STOP = r"(?:[.:]-{0,2}[—–]?|[—–])"
_AFTER_SENTENCE = r"(?<=[^\W_][.?!\"')] )(?<!\b[A-Z]\. )(?<!Mr\. )(?<!Mrs\. )(?<!Dr\. )|(?<=[—–-] )|(?<=[?—–])"
_ANYWHERE = rf"(?:{_LINE}(?:\d+\.? +)?|{_AFTER_SENTENCE})"
_WHO = rf"(?i:the )?(?P<name>{NAME})"
_ROLE = rf"{any_of('transcript.bench', 'transcript.accused', 'transcript.witness', 'transcript.party')}(?: \d+)?"
_ASIDE = r"(?: ?[(\[][^()\n]{1,60}[)\]]|, (?:an? |the |of |wife )[^.:\n]{1,40}| to (?i:the )?[A-Z][\w. ]{1,25}?)"
_PATTERNS: list[tuple[Kind, str]] = [
    (  # Q. / Question 3: / Q. by Mr. Crewe.
        "question",
        rf"{_ANYWHERE}(?P<label>(?:Q|Qu|Ques|Quest|Question|QUESTION)(?: ?\d+)?"
        rf"(?:\.? (?i:by|from) {_WHO}|\.? to {NAME})?(?:{_STOP}|\t|  ))",
    ),
    ("answer", rf"{_ANYWHERE}(?P<label>(?:A|Ans|Answ|Answer|ANSWER)(?: ?\d+)?(?:{_STOP}|\t|  ))"),
    (  # Cross-examined by Mr. Crewe. / DIRECT EXAMINATION
        "examination",
        rf"{_LINE}(?P<label>(?i:(?:further )?(?:re-?)?(?:cross|direct)?[- ]?examin(?:ed|ation))"
        rf"(?:\s(?i:by) {_WHO})?(?: ?{_STOP}|$))",
    ),
    ("examination", rf"{_LINE}(?P<label>(?i:(?:questioned )?by) {_WHO} ?{_STOP})"),  # By the Court:
    (  # Jonas Pell, cooper, being duly sworn, says:
        "oath",
        rf"{_LINE}(?:{NAME} called )?(?P<label>(?P<name>{NAME})(?:,? \([^()\n]{{1,60}}\)|,[^.\n]{{1,90}}?)?[,.]? "
        r"(?i:(?:was |being |having been |called,? (?:and )?|first |duly )*"
        r"(?:sworn|affirmed|recalled|(?:re-?|cross-)?examined|depos(?:es|eth|ed)))"
        rf"(?:(?:,| and| on| upon| by| that)[^.:\n]{{0,70}}?(?:(?i:Mr)\. \w+)?)?(?: ?{_STOP}|$|(?<=that) ))",
    ),
    (  # Pell. / Jonas Pell (cooper). / Prisoner's Defence. / [00:12] THE COURT:
        "speaker",
        rf"{_LINE}(?:[\[(]?[\d:.]{{4,12}}[\])]? )?(?:- |{NAME} called )?"
        rf"(?P<label>(?i:the )?(?P<name>{_ROLE}|{NAME})(?i:'s defen[cs]e)?(?:{_ASIDE} ?{_STOP}?| ?{_STOP}))"
        r"(?=\s|(?<=[—–-]))",
    ),
]
_COMPILED = [(kind, re.compile(pattern, re.MULTILINE)) for kind, pattern in _PATTERNS]
_SAID = 400  # characters after a label that show whether it is speech


@dataclass(frozen=True)
class Label:
    """Characters `start` to `end` open a turn. They may give a `name` or a role, which begins at `name_start`."""

    kind: Kind
    start: int
    end: int
    name: str | None = None
    name_start: int = 0


def labels(text: str) -> list[Label]:
    """The labels of a text that is a transcript, in order. Any other text has none."""
    found = [each for each in _candidates(text) if each.kind != "speaker" or _opens_speech(text, each)]
    has_questions = any(_is_asked(text, each, after) for each, after in zip(found, [*found[1:], None], strict=False))
    has_oath = any(each.kind == "oath" and FIRST_PERSON.search(text, each.end, each.end + _SAID) for each in found)
    speakers = _speakers(text, [each for each in found if each.kind == "speaker"], has_questions or has_oath)
    if not (has_questions or has_oath or speakers):
        return []
    kept: list[Label] = []
    for label in found:
        is_stray = label.kind == "answer" and not (
            kept and (kept[-1].kind == "question" or "?" in text[kept[-1].end : label.start])
        )
        if (
            not is_stray
            and (label.kind != "speaker" or label in speakers)
            and (label.kind != "question" or has_questions)
        ):
            kept.append(label)
    return kept


def is_role(name: str) -> bool:
    return bool(re.fullmatch(_ROLE, name))


def _candidates(text: str) -> Iterator[Label]:
    """Where two overlap, the earlier in the text, and then the earlier in `_PATTERNS`."""
    found = [(match, kind) for kind, pattern in _COMPILED for match in pattern.finditer(text)]
    end = 0
    for match, kind in sorted(found, key=lambda pair: pair[0].start()):
        name = match.groupdict().get("name")
        is_named = not name or kind == "speaker" or may_be_person(name) or is_role(name)
        if match.start("label") >= end and is_named:
            end = match.end("label")
            yield Label(kind, match.start("label"), end, name, match.start("name") if name else 0)


def _said(text: str, label: Label) -> str:
    return text[label.end : label.end + _SAID].lstrip().partition("\n\n")[0]


def _opens_speech(text: str, label: Label) -> bool:
    """Not a header, nor the end of a sentence that was wrapped, nor a heading or a signature on a line of its own."""
    before = text[max(label.start - 3, 0) : label.start]
    has_colon = ":" in text[label.start : label.end]
    is_wrapped = re.search(r"[a-z,]\r?\n$", before) and not has_colon
    is_alone = (
        re.match(r"[ \t]*(?:\r?\n|$)", text[label.end : label.end + 9])
        and not has_colon
        and not is_role(label.name or "")
    )
    is_field = words("transcript.field").issuperset(fold(label.name or ""))
    return not (is_wrapped or is_alone or is_field) and bool(
        re.match(r"\W{0,3}[A-Z]" if not has_colon else r".", _said(text, label))
    )


def _is_asked(text: str, label: Label, after: Label | None) -> bool:
    is_answered = after is not None and after.kind == "answer" and after.start - label.end < 2 * _SAID
    return label.kind == "question" and (is_answered or "?" in _said(text, label))


def _speakers(text: str, found: list[Label], is_testimony: bool) -> set[Label]:
    """The labels that name somebody, provided that what follows them is talk rather than a list's descriptions."""
    counts = Counter((label.name or "").lower() for label in found)
    surnames = (
        {name.split()[-1].lower() for name in re.findall(NAME, text) if " " in name and is_person(name)}
        if found
        else set()
    )
    named, spoken = [], []
    for label in found:
        name, said = label.name or "", _said(text, label)
        is_talk = bool(
            FIRST_PERSON.search(said.partition('"')[0])
            or SECOND_PERSON.search(said.partition('"')[0])
            or said.endswith("?")
        )
        has_colon = ":" in text[label.start : label.end]
        is_known = is_role(name) or is_person(name) or name.lower() in surnames
        is_likely = may_be_person(name) and (counts[name.lower()] > 1 or (is_talk and (is_testimony or has_colon)))
        if (
            is_known
            or is_likely
            or (may_be_person(name) and said.startswith("I am "))
            or (has_colon and counts[name.lower()] > 2)
        ):
            named.append(label)
            is_motion = (
                has_colon and fold(name)[0] in words("honorific") and bool(re.match(r"[A-Z].* .* .*[.?!]", said))
            )
            spoken += [label] if is_talk or is_motion else []
    opens = any(re.match(r"I\b|My ", _said(text, label)) and text[label.end - 1] in ".:)" for label in named)
    is_transcript = (
        is_testimony
        or (len(spoken) >= 2 and 4 * len(spoken) >= len(named))
        or (opens and len(text) < 5000 * len(spoken))
    )
    return set(named) if is_transcript else set()
