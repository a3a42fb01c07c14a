r"""How a letter opens: the lines before its first sentence, the heading among them, and the greeting.

>>> text = "Jonas Pell to Silas Crewe\n\nLeeds, 5 May 1864. My dear Silas, I am well."
>>> found = opening(text)
>>> [line[0] for line in found.lines], text[slice(*found.greeted)], text[found.end :]
(['Jonas Pell to Silas Crewe', 'Leeds, 5 May 1864.'], 'Silas', ' I am well.')
"""

import itertools
import re
from dataclasses import dataclass

from hopstone.english import words
from hopstone.english.names import fold
from hopstone.nlp.normalisation.line_breaks import LINE
from hopstone.nlp.structure.datelines import Stretch, read_dateline
from hopstone.nlp.structure.name_shapes import (
    FIRST_PERSON,
    NAME,
    SECOND_PERSON,
    any_of,
    is_bond,
    is_person,
    may_be_person,
)

Line = re.Match[str]

_KIND = r"(?i:(?:an? |copy of |draft |open )*(?:letter|note|postcard|telegram|memo|memorandum):? )"
_NUMBER = r"\W?(?:(?:No\. )?(?:\d+|[IVXLC]{2,})[.:](?: |--|—))?"
_HEADINGS = [
    re.compile(  # Letter from Jonas Pell, Leeds, to his uncle, Silas Crewe
        rf"{_NUMBER}{_KIND}?(?i:from )?(?!To |TO )(?P<author>{NAME})(?:, (?P<place>[^,\n]{{2,30}}),)? (?i:to) "
        rf"(?:(?:his|her) (?:\w+,? (?=[A-Z]))?)?(?P<recipient>{NAME}|(?<=his |her )\w+|the [A-Z][\w ]+)"
        r"(?:$|[,.:(\[]| [(\[\d—–-]| (?i:from|on|at|dated) )"
    ),
    re.compile(rf"{_NUMBER}{_KIND}?(?i:to):? +(?i:the )?(?P<recipient>{NAME})(?:$|[,.]| [(<\d]| (?:at|of|from) )"),
    re.compile(rf"{_NUMBER}{_KIND}?(?:To {NAME},? )?(?i:from):? +(?P<author>{NAME})(?:$|[,.]| [(<\d])"),
]
_WARM, _FILLER = any_of("salutation.warm"), any_of("salutation.filler")
_GREETED = rf"{NAME}|{any_of('kin', 'parent', 'salutation.nameless')}"
_GREETING = re.compile(
    rf"\W?(?:(?P<warm>(?:{_FILLER} )*{_WARM}(?:\.?,? (?:&|{_WARM}|{_FILLER}))*)\.? |(?i:my |your |friend ))?"
    rf"(?P<recipient>{_GREETED})(?: (?:and|&|or) (?:{_GREETED}))?(?P<stop> ?[,:;!.—–-]+|$| (?=[Ia-z]))"
)
_RUN_ON = re.compile(r"\S.{3,150}?[\d.,](?= (?:My [Dd]ear|Dear|Sir\b))")
_PROSE = re.compile(rf"{FIRST_PERSON.pattern}|\b(?=[a-z]){any_of('auxiliary')}|(?:\b[a-z]+ ){{6}}|.{{160}}")
_MOST_LINES = 16
_OPENING = 1000  # characters in which a letter says "I" or "you"


@dataclass(frozen=True)
class Opening:
    """The body begins at `end`. `greeted` is the "Silas" of "My dear Silas"."""

    lines: list[Line]
    end: int
    greeted: Stretch | None = None


def opening(text: str) -> Opening:
    """An editor's headnote may stand before the greeting."""
    lines: list[Line] = []
    unbroken: list[Line] | None = None
    for line in itertools.islice(LINE.finditer(text), _MOST_LINES):
        dateline = _RUN_ON.match(text, line.start(), line.end())
        dateline = dateline if dateline and read_dateline(dateline[0]) and not is_prose(dateline[0]) else None
        greeting = _GREETING.match(text, dateline.end() + 1 if dateline else line.start(), line.end())
        if greeting and _greets(greeting, is_dated=bool(dateline) or any(read_dateline(each[0]) for each in lines)):
            return Opening([*lines, dateline] if dateline else lines, greeting.end(), greeting.span("recipient"))
        if not is_prose(line[0]):
            lines.append(line)
            continue
        unbroken = [*lines] if unbroken is None else unbroken
        if FIRST_PERSON.search(line[0]) or not any(is_heading(each[0]) for each in unbroken):
            break
    lines = lines if unbroken is None else unbroken
    return Opening(lines, lines[-1].end() if lines else 0)


def is_prose(line: str) -> bool:
    """Whether it is a sentence, or a line of one, and no editor's remark in brackets."""
    return bool(_PROSE.search(line)) and line[0] + line[-1] != "[]"


def is_spoken(body: str) -> bool:
    """Whether somebody says "I" or "you" early on, outside quotation marks."""
    unquoted = re.sub(r'"[^"]*"?', "", body[:_OPENING])
    return bool(FIRST_PERSON.search(unquoted) or SECOND_PERSON.search(unquoted))


def is_heading(line: str) -> bool:
    """Whether it can only be the heading of a letter: "Jonas Pell to Silas Crewe"."""
    heading = _HEADINGS[0].match(line)
    names = [heading["author"], heading["recipient"]] if heading and not is_prose(line) else []
    return bool(names) and all(is_person(name) and " " in name for name in names)


def headed(lines: list[Line], is_greeted: bool) -> dict[str, Stretch]:
    """Where "A to B", "From: A" and "To B" give the "author", the "recipient" and the author's "place"."""
    is_dated = any(read_dateline(line[0]) for line in lines)
    found: dict[str, Stretch] = {}
    for line, pattern in itertools.product(lines, _HEADINGS):
        heading = pattern.match(line.string, line.start(), line.end())
        if heading and _names_people(heading, is_greeted or bool(re.search(_KIND, heading[0])), is_dated):
            found = {part: heading.span(part) for part, said in heading.groupdict().items() if said} | found
    return found


def _names_people(heading: re.Match[str], is_letter: bool, is_dated: bool) -> bool:
    """Unlike "Hull to Leeds, 5 May 1864", "From Victoria to Alice Springs" and the dedication "To Ada Vane"."""
    names = [heading[part] for part in ("author", "recipient") if part in heading.re.groupindex]
    if not all(may_be_person(name) or is_bond(name) or name.startswith("the ") for name in names):
        return False
    if is_letter:
        return len(names) == 2 or is_person(names[0]) or " " in names[0]
    return is_heading(heading[0]) or (any(map(is_person, names)) and (is_dated or ":" in heading[0]))


def _greets(greeting: re.Match[str], is_dated: bool) -> bool:
    """ "Dear Tom", "Sir," and "Tom,", but not the title "Dear Heart" nor a speaker's label."""
    name, rest = greeting["recipient"], greeting.string[greeting.end() :]
    is_alone, mark = greeting.end() == greeting.endpos, greeting["stop"].strip(" .")[:1]
    if not (mark or is_alone or is_bond(name) or re.match(r"(?i)I\b", rest)):  # "Dear Heart is a film"
        return False
    if greeting["warm"]:
        return bool(mark and is_alone) or (is_spoken(rest) and (bool(mark) or is_bond(name) or may_be_person(name)))
    title = " ".join(fold(name)).removeprefix("my ")
    if title in words("salutation.formal") or (is_dated and mark and title in words("honorific")):  # "General:"
        return is_spoken(rest) and bool(is_alone or mark)
    following = LINE.search(rest)
    is_called = is_bond(name) or (mark in (",", ":") and is_person(name))
    is_addressed = SECOND_PERSON.search(rest, 0, _OPENING) and not re.search(r"(?m)^[A-Z][\w. ]{1,30}:$", rest)
    return bool(is_alone and is_called and is_addressed and following and is_prose(following[0]) and is_spoken(rest))
