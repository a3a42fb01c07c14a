r"""A letter is a dated record: its frame says who wrote it, to whom, when and where.

The frame is the heading, dateline, greeting and signature, or the byline of a deposition or a memoir. What a
document's markup gives comes first.

>>> text = "Jonas Pell to Silas Crewe\n\nLeeds, 5 May 1864\n\nDear Silas,\n\nI am well. Yours truly, J. Pell\n\nYork"
>>> found = frame(Document("a", text))
>>> found.author, found.recipient, found.date, found.place
('Jonas Pell', 'Silas Crewe', '1864-05-05', 'Leeds')
>>> [text[start:end] for start, end in found.author_spans]
['Jonas Pell', 'J. Pell']
"""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from hopstone.english import words
from hopstone.names import fold
from hopstone.nlp.bylines import bylines
from hopstone.nlp.datelines import Stretch, is_place, read_dateline
from hopstone.nlp.name_shapes import FIRST_PERSON, NAME, SECOND_PERSON, agree, any_of, fullest, is_person, may_be_person
from hopstone.nlp.signatures import signature
from hopstone.records import Document

_LINE = re.compile(r"\S(?:[^\n\r\f]*\S)?")
_KIND = r"(?i:(?:an? |copy of |draft |open )*(?:letter|note|postcard|telegram|memo|memorandum)s?:? )"
_HEADING = re.compile(
    rf"\W?(?:(?:No\. )?\d+[.:] )?{_KIND}?(?i:from )?(?!To |TO )(?P<author>{NAME})(?:, [^,\n]{{2,30}},)? (?i:to) "
    rf"(?:(?:his|her) (?:\w+,? (?=[A-Z]))?)?(?P<recipient>{NAME}|(?<=his |her )\w+|the [A-Z][\w ]+)"
    r"(?:$|[,.:(\[]| [(\[\d—–-]| (?i:from|on|at|dated) )"
)
_TO = re.compile(
    rf"\W?(?:\d+\. )?{_KIND}?(?i:to):? +(?i:the )?(?P<recipient>{NAME})(?:$|[,.]| [(<\d]| (?:at|of|from) )"
)
_FROM = re.compile(rf"\W?{_KIND}?(?:To {NAME},? )?(?i:from):? +(?P<author>{NAME})(?:$|[,.]| [(<\d])")
_OPENS = re.compile(rf"(?:To:? )?(?P<name>{NAME})(?=$|[,.]| Esq)")
_WARM, _FILLER = any_of("salutation.warm"), any_of("salutation.filler")
_GREETED = rf"{NAME}|{any_of('kin', 'parent', 'salutation.nameless')}"
_GREETING = re.compile(
    rf"\W?(?:(?P<warm>(?:{_FILLER} )*{_WARM}(?:\.?,? (?:&|{_WARM}|{_FILLER}))*)\.? |(?i:my |your |friend ))?"
    rf"(?P<recipient>{_GREETED})(?: (?:and|&|or) (?:{_GREETED}))?(?P<stop> ?[,:;!.—–-]+|$| (?=I ))"
)
_PROSE = re.compile(rf"{FIRST_PERSON.pattern}|\b(?=[a-z]){any_of('auxiliary')}|(?:\b[a-z]+ ){{6}}")
_LONGEST_FRONT = 16  # lines


@dataclass(frozen=True)
class Frame:
    """The details of a text, and where it gives them. The `body` is what lies between greeting and closing.

    Somebody who is only called "Mother" goes by that word. "Dear Sir" has a span, but gives no name.
    """

    author: str | None
    recipient: str | None
    date: str | None
    place: str | None
    author_spans: tuple[Stretch, ...]
    recipient_spans: tuple[Stretch, ...]
    date_spans: tuple[Stretch, ...]
    place_spans: tuple[Stretch, ...]
    body: Stretch


def frame(document: Document) -> Frame:
    text = document.text
    front, greeting = _front(text)
    start = greeting.end() if greeting else front[-1].end() if front else 0
    authors, recipients = _headed(front, bool(greeting))
    titled = (
        _headed(list(_LINE.finditer(document.title or "")), bool(greeting)) if FIRST_PERSON.search(text) else ([], [])
    )
    title_author, title_recipient = ([(document.title or "")[slice(*span)] for span in spans] for spans in titled)
    is_letter = bool(greeting or recipients or title_recipient or document.recipient)
    is_dated = any(read_dateline(line[0]) for line in front) and bool(SECOND_PERSON.search(text))
    authors = authors or ([] if greeting else bylines(text, start))
    expected = document.author or next(iter([*_said(text, authors), *title_author]), None)
    signed = signature(text, is_letter or is_dated or bool(authors), expected)
    if signed and not (is_letter or is_dated or expected or _is_spoken(text[start : signed.start])):
        signed = None
    foot = list(itertools.islice(_LINE.finditer(text, signed.name[1]), 5)) if signed else []
    if signed and (not expected or is_letter or agree(text[slice(*signed.name)], expected)):
        authors += [signed.name]
    if greeting and not authors:
        authors = bylines(text, start)
    recipients += [greeting.span("recipient")] if greeting else []
    authors += _also_named(text, front, authors, recipients)
    recipients += _also_named(text, front + foot, recipients, authors) or _addressed(
        text, front, foot, recipients, authors
    )
    author = document.author or _name([*title_author, *_said(text, authors)]) or _titled(document)
    recipient = document.recipient or _name([*title_recipient, *_said(text, recipients)])
    is_record = bool(author or recipient or greeting)
    lines = [
        line for line in (front + foot if is_record else front[:3]) if is_record or not re.search(r"\w: ", line[0])
    ]
    date, dates, places = _dated(text, lines, authors + recipients, is_record)
    return Frame(
        author,
        recipient,
        document.date or date or (_title_date(document) if title_recipient else None),
        document.place or ", ".join(_said(text, places)) or None,
        tuple(sorted({*authors, *([signed.bond] if signed and signed.bond else [])})),
        tuple(sorted(set(recipients))),
        tuple(dates),
        tuple(places),
        (start if is_record or date else 0, max(signed.start, start) if signed else len(text)),
    )


def _front(text: str) -> tuple[list[re.Match[str]], re.Match[str] | None]:
    """The lines before the greeting, or else before the first sentence; and the greeting."""
    front: list[re.Match[str]] = []
    for line in itertools.islice(_LINE.finditer(text), _LONGEST_FRONT):
        greeting = _GREETING.match(text, line.start(), line.end())
        if greeting and _greets(greeting, line):
            return front, greeting
        is_note = line[0][0] == "[" and line[0][-1] == "]"
        if (len(line[0]) > 160 or _PROSE.search(line[0])) and not is_note:
            break
        front.append(line)
    return front, None


def _greets(greeting: re.Match[str], line: re.Match[str]) -> bool:
    """ "Dear Tom", "Sir," and "Tom,", but not the title "Dear Heart" nor the address "Victoria,"."""
    said, rest = fold(greeting["recipient"]), greeting.string[greeting.end() :]
    is_alone = greeting.end() == line.end()
    is_bond = len(said) == 1 and said[0] in words("kin", "parent", "salutation.nameless")
    is_spoken = _is_spoken(rest)
    if greeting["warm"]:
        is_marked = bool(greeting["stop"].strip(" ."))
        return (is_marked and is_alone) or (
            is_spoken and (is_bond or is_marked or may_be_person(greeting["recipient"]))
        )
    following = _LINE.search(rest)
    opens_prose = bool(following and _PROSE.search(following[0]))
    is_called = (
        greeting["stop"].strip()[:1] in (",", ":")
        and is_alone
        and bool(SECOND_PERSON.search(rest))
        and not re.search(r"(?m)^[A-Z][\w. ]{1,30}:$", rest)
    )
    is_formal = (
        said[-1] in ("sir", "sirs", "madam", "gentlemen", "lord")
        and len(said) <= 2
        and bool(is_alone or greeting["stop"].strip(" ."))
    )
    return is_spoken and (
        is_formal or (opens_prose and ((is_bond and is_alone) or (is_called and is_person(greeting["recipient"]))))
    )


def _is_spoken(body: str) -> bool:
    """Whether somebody says "I" or "you" early on, outside quotation marks."""
    opening = re.sub(r'"[^"]*"?', "", body[:1000])
    return bool(FIRST_PERSON.search(opening) or SECOND_PERSON.search(opening))


def _headed(front: list[re.Match[str]], is_greeted: bool) -> tuple[list[Stretch], list[Stretch]]:
    """Where "A to B", "From: A" and "To B" name the author and the recipient. "Hull to Leeds" names neither."""
    found: dict[str, list[Stretch]] = {"author": [], "recipient": []}
    for line, pattern in itertools.product(front, (_HEADING, _TO, _FROM)):
        heading = pattern.match(line.string, line.start(), line.end())
        names = {part: heading[part] for part in found if part in pattern.groupindex} if heading else {}
        is_letter = is_greeted or bool(re.match(_KIND, line[0]))
        sure = [is_person(name) or (is_letter and " " in name and may_be_person(name)) for name in names.values()]
        if heading and (any(sure) or (is_letter and len(names) == 2 and all(map(may_be_person, names.values())))):
            for part in (part for part in names if not found[part]):
                found[part].append(heading.span(part))
    return found["author"], found["recipient"]


def _people(lines: list[re.Match[str]]) -> Iterator[re.Match[str]]:
    """The names that open lines."""
    names = (_OPENS.match(line.string, line.start(), line.end()) for line in lines)
    return (name for name in names if name and is_person(name["name"]))


def _also_named(text: str, lines: list[re.Match[str]], own: list[Stretch], others: list[Stretch]) -> list[Stretch]:
    """A letterhead or an inside address may have in full the name that a signature or a greeting cuts short."""
    return [
        found.span("name")
        for found in _people(lines)
        if any(agree(found["name"], name) for name in _said(text, own))
        and not any(agree(found["name"], name) for name in _said(text, others))
    ]


def _addressed(
    text: str, front: list[re.Match[str]], foot: list[re.Match[str]], recipients: list[Stretch], authors: list[Stretch]
) -> list[Stretch]:
    """Under "Dear Sir" or "Dear Mother", the recipient is whoever the inside address, or "To" at the foot, names."""
    if not recipients or any(map(_is_name, _said(text, recipients))):
        return []
    directed = [
        found for found in _people(foot) if re.match(r"To|Mrs?\b|Miss|.* Esq", text[found.start() : found.end() + 6])
    ]
    others = (
        found
        for found in [*_people(front), *directed]
        if not any(agree(found["name"], name) for name in _said(text, authors))
    )
    return [found.span("name") for found in others if " " in found["name"]][-1:]


def _dated(
    text: str, lines: list[re.Match[str]], people: list[Stretch], is_record: bool
) -> tuple[str | None, list[Stretch], list[Stretch]]:
    """The first full date, where it is given, and the place beside it or on the lines above it."""
    date, dates, places = None, [], []
    address: list[Stretch] = []
    for line in lines:
        start = max([line.start(), *(end for _, end in people if line.start() < end <= line.end())])
        labelled = re.match(r"(?i:place|location|date|sent): *", line[0])
        start += labelled.end() if labelled else 0
        said = text[start : line.end()]
        if found := read_dateline(said):
            date = date or found.date
            dates += [(start + found.when[0], start + found.when[1])] if found.date in (date, None) else []
            beside = [(start + found.place[0], start + found.place[1])] if found.place else []
            places = places or ([*address[-2:], *beside] if is_record else [])
            address = []
        elif start == line.start() + (labelled.end() if labelled else 0) and is_place(said):
            address.append((start, start + len(said.rstrip(",."))))
            places = address[-1:] if labelled else places
        else:
            address = []
    return date, dates, places


def _titled(document: Document) -> str | None:
    """The speaker that a title such as "Statement of Jonas Pell" names."""
    text = f"{document.title}\n\n{document.text}"
    spans = bylines(text, len(document.title)) if document.title and FIRST_PERSON.search(document.text) else []
    return _name(_said(text, spans))


def _title_date(document: Document) -> str | None:
    found = read_dateline(document.title or "")
    return found.date if found else None


def _said(text: str, spans: list[Stretch]) -> list[str]:
    return [" ".join(text[start:end].split()) for start, end in spans]


def _is_name(said: str) -> bool:
    return not words("kin", "parent", "salutation.nameless").issuperset(fold(said))


def _name(said: list[str]) -> str | None:
    """The fullest of the names that agree with the first, or failing any name a word such as "Mother"."""
    names = [each for each in said if _is_name(each)]
    bonds = (each.capitalize() for each in said if each.lower() in words("kin", "parent"))
    return fullest(name for name in names if agree(name, names[0])) or next(bonds, None)
