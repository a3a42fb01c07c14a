r"""The words that open a turn in a transcript.

>>> text = "Jonas Pell sworn.\n\nCross-examined by Mr. Crewe. Q. Your trade? A. A cooper.\n\nCourt. Where?"
>>> [(label.kind, label.name) for label in labels(text)]
[('oath', 'Jonas Pell'), ('examination', 'Mr. Crewe'), ('question', None), ('answer', None), ('speaker', 'Court')]
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from hopstone.english import words
from hopstone.english.names import fold
from hopstone.nlp.structure.name_shapes import FIRST_PERSON, NAME, SECOND_PERSON, any_of, is_person, may_be_person

Kind = Literal["question", "answer", "oath", "examination", "speaker"]

_LINE = r"(?:\A|(?<=\n))[ \t]{0,40}(?:\d\d?(?:\t| {2,9}))?"  # with any number in the margin
_STOP = r"(?:[.:]-{0,2}[—–]?|[—–])"
_AFTER_SENTENCE = r"(?<=[^\W_][.?!\"')] )(?<!\b[A-Z]\. )(?<!Mr\. )(?<!Mrs\. )(?<!Dr\. )|(?<=[—–-] )|(?<=[?—–])"
_ANYWHERE = rf"(?:{_LINE}(?:\d+\.? +)?|{_AFTER_SENTENCE})"
_WHO = rf"(?i:the )?(?P<name>{NAME})"
_ROLE = rf"{any_of('transcript.bench', 'transcript.accused', 'transcript.witness', 'transcript.party')}(?: \d+)?"
_ASIDE = r"(?: ?[(\[][^()\n]{1,60}[)\]]|, (?:an? |the |of |wife )[^.:\n]{1,40}| to (?i:the )?[A-Z][\w. ]{1,25}?)"
_STATED = "(?:said|says|state[sd]|saith)"
_PATTERNS: list[tuple[Kind, str]] = [
    (  # Q. / Question 3: / Q. by Mr. Crewe.
        "question",
        rf"{_ANYWHERE}(?P<label>(?:Q|Qu|Ques|Quest|Question|QUESTION)(?: ?\d+)?"
        rf"(?:\.? (?i:by|from) {_WHO}|\.? to {NAME})?(?:{_STOP}|\t|  ))",
    ),
    ("question", rf"{_LINE}(?P<label>\d+\.)(?= [^\n?]{{1,400}}\? ?[—–-])"),  # 12. Where were you?—At home.
    ("answer", rf"{_ANYWHERE}(?P<label>(?:A|Ans|Answ|Answer|ANSWER)(?: ?\d+)?(?:{_STOP}|\t|  ))"),
    (  # Cross-examined by Mr. Crewe. / DIRECT EXAMINATION
        "examination",
        rf"{_ANYWHERE}(?P<label>(?=[A-Z])(?i:(?:further )?(?:re-?)?(?:cross|direct)?[- ]?examin(?:ed|ation))"
        rf"(?:\s(?i:by) {_WHO})?(?: ?{_STOP}|$))",
    ),
    ("examination", rf"{_LINE}(?P<label>(?i:(?:questioned )?by) {_WHO} ?{_STOP})"),  # By the Court:
    (  # Jonas Pell, cooper, being duly sworn, says:
        "oath",
        rf"{_LINE}(?:{NAME} called )?(?P<label>(?P<name>{NAME})(?:,? \([^()\n]{{1,60}}\)|,[^.\n]{{1,90}}?)?[,.]? \(?"
        r"(?i:(?:was |being |having been |called,? (?:and )?|first |duly )*"
        rf"(?:sworn|affirmed|recalled|(?:re-?|cross-)?examined|depos(?:es|eth|ed)|testifie[sd]|{_STATED}(?= ?:)"
        r"|(?:up)?on (?:his |her )?oath))\)?"
        rf"(?:(?:,| and| on| upon| by| that)[^.:\n]{{0,70}}?(?:(?i:Mr)\. \w+)?)?(?: ?{_STOP}|$|(?<=that) ))",
    ),
    (  # Pell. / Jonas Pell (cooper). / Prisoner's Defence. / [00:12] THE COURT:
        "speaker",
        rf"{_LINE}(?:[\[(]?[\d:.]{{4,12}}[\])]? )?(?:- |{NAME} called )?"
        rf"(?P<label>(?i:the )?(?P<name>{_ROLE}|{NAME})(?i:'s defen[cs]e)?"
        rf"(?:{_ASIDE} ?{_STOP}?| ?{_STOP}| +\d+:[\d:]+$))"
        r"(?=\s|(?<=[—–-]))",
    ),
    ("question", rf"{_LINE}(?P<label>)(?=[A-Z][^\n?]{{1,400}}\? ?[—–-]+ ?[A-Z])"),  # Where were you? - At home.
]
_COMPILED = [(kind, re.compile(pattern, re.MULTILINE)) for kind, pattern in _PATTERNS]
_WRAPPED = re.compile(rf"(?:[a-z,]|\b(?:{any_of('abbreviation')}|[A-Z])\.)\r?\n\Z")
_RARE = 5000  # characters to each label, past which a lone one is taken for chance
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
    has_questions = any(_is_asked(text, each, after) for each, after in itertools.zip_longest(found, found[1:]))
    has_oath = any(_is_oath(text, each) and FIRST_PERSON.search(text, each.end, each.end + _SAID) for each in found)
    speakers = _speakers(text, [each for each in found if each.kind == "speaker"], has_questions or has_oath)
    kept: list[Label] = []
    for label in found if has_questions or has_oath or speakers else ():
        is_asked = bool(kept) and (kept[-1].kind == "question" or text.find("?", kept[-1].end, label.start) >= 0)
        if {"question": has_questions or has_oath, "answer": is_asked, "speaker": label in speakers}.get(
            label.kind, True
        ):
            kept.append(label)
    return kept


def is_role(name: str) -> bool:
    return bool(re.fullmatch(_ROLE, name))


def _candidates(text: str) -> Iterator[Label]:
    """Where two overlap, the earlier in the text, and then the earlier in `_PATTERNS`."""
    found = [(match, kind) for kind, pattern in _COMPILED for match in pattern.finditer(text)]
    end = 0
    for match, kind in sorted(found, key=lambda pair: pair[0].start("label")):
        name = match.groupdict().get("name")
        is_named = not name or kind == "speaker" or may_be_person(name) or is_role(name)
        if match.start("label") >= end and is_named:
            end = match.end("label")
            yield Label(kind, match.start("label"), end, name, match.start("name") if name else 0)


def _said(text: str, label: Label) -> str:
    return re.split(r"\s*\n\s*\n", text[label.end : label.end + _SAID].strip(), maxsplit=1)[0]


def _is_oath(text: str, label: Label) -> bool:
    """A bare "Pell said:" opens a turn in testimony, but does not show that a text is testimony."""
    said = text[label.start : label.end]
    is_bare = re.search(rf"(?i){_STATED} ?:", said) and not re.search("(?i)sworn|affirm|oath|depos|examin|recall", said)
    return label.kind == "oath" and not is_bare


def _is_marked(text: str, label: Label) -> bool:
    """Whether it has a colon or a time, and not only a full stop."""
    return ":" in text[label.start : label.end]


def _opens_speech(text: str, label: Label) -> bool:
    """Not a header, nor the end of a sentence that was wrapped, nor a heading or a signature on a line of its own."""
    name, said = label.name or "", _said(text, label)
    if words("transcript.field").issuperset(fold(name)) or not said:
        return False
    if _is_marked(text, label):
        return not (is_role(name) and is_person(value := said.partition("\n")[0]) and re.fullmatch(NAME, value))
    is_wrapped = _WRAPPED.search(text[max(label.start - 12, 0) : label.start])
    is_alone = re.match(r"[ \t]*\r?\n", text[label.end : label.end + 9]) and not is_role(name)
    last = re.split(r"[ .]", name)[-1]
    is_cut_short = (len(last) == 1 and last.isalpha()) or last.title() in words("abbreviation", "signed_short") - {
        "Jr",
        "Jun",
        "Sr",
        "Sen",
    }
    return not (is_wrapped or is_alone or is_cut_short) and bool(re.match(r"\W{0,3}[A-Z]", said))


def _is_asked(text: str, label: Label, after: Label | None) -> bool:
    is_answered = after is not None and after.kind == "answer" and after.start - label.end < 2 * _SAID
    return label.kind == "question" and label.start < label.end and (is_answered or "?" in _said(text, label))


def _is_talk(said: str) -> bool:
    own = said.partition('"')[0]
    return bool(FIRST_PERSON.search(own) or SECOND_PERSON.search(own)) or said.endswith("?")


def _speakers(text: str, found: list[Label], is_testimony: bool) -> set[Label]:
    """The labels that name somebody, provided that what follows them is talk rather than a list's descriptions."""
    named = list(_named(text, found, is_testimony)) if found else []
    spoken = sum(_is_talk(_said(text, label)) or _is_minuted(text, label) for label in named)
    is_dialogue = spoken >= 2 and 4 * spoken >= len(named)
    is_statement = any(re.match(r"I\b|My ", _said(text, label)) for label in named) and len(text) < _RARE * spoken
    return set(named) if is_testimony or is_dialogue or is_statement else set()


def _named(text: str, found: list[Label], is_testimony: bool) -> Iterator[Label]:
    """A bare word is a speaker if it is somebody's surname, or comes back, or talk follows it in a transcript."""
    counts = Counter((label.name or "").lower() for label in found)
    surnames = {name.split()[-1].lower() for name in set(re.findall(NAME, text)) if " " in name and is_person(name)}
    for label in found:
        name, said, is_marked = label.name or "", _said(text, label), _is_marked(text, label)
        times = counts[name.lower()]
        is_known = is_role(name) or is_person(name) or name.lower() in surnames
        is_heard = times > 1 or said.startswith("I am ") or (_is_talk(said) and (is_testimony or is_marked))
        is_described = " " in text[label.start : label.end] and words("function").isdisjoint(fold(name)[:1])
        if (
            is_known
            or (is_heard and (may_be_person(name) or (is_testimony and is_described)))
            or (is_marked and times > 2)
        ):
            yield label


def _is_minuted(text: str, label: Label) -> bool:
    """Mr. Crewe: The loss is large."""
    is_titled = fold(label.name or "")[0] in words("honorific")
    return is_titled and _is_marked(text, label) and bool(re.match(r"[A-Z]\S* \S+ [^.?!]*[.?!]", _said(text, label)))
