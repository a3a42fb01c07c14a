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
from hopstone.english.dates import first_date
from hopstone.nlp.normalisation.line_breaks import LINE
from hopstone.nlp.structure.bylines import bylines
from hopstone.nlp.structure.datelines import Stretch, is_docket, is_place, read_dateline
from hopstone.nlp.structure.name_shapes import FIRST_PERSON, NAME, agree, fullest, is_bond, is_person
from hopstone.nlp.structure.openings import Line, headed, is_spoken, opening
from hopstone.nlp.structure.signatures import Signature, signature
from hopstone.records import Document

_NAMED_LINE = re.compile(rf"(?:[Tt]o:? )?(?P<name>{NAME})(?=$|[,.]| Esq)")
_DIRECTION = re.compile(r"[Tt]o\b|Mrs?\b|Miss|.* Esq")
_FIELD = re.compile(r"(?i:(?P<place>place|location)|date|sent): *")
_JURAT = re.compile(r"(?is)\b(?:(?:sworn|taken|subscribed)\b.{0,50}?\bbefore (?:me|us)|witness my hand)\b.{0,90}")
_UNREAD_DATE = re.compile(r", [^,\d]{0,9}\d.*\b1\d{3}\.?$")  # Paris, le 3 mars 1871
_TOP, _FOOT = 3, 5  # lines: those that may date a text that is no letter, and those under a signature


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
    """A title that is a heading or a byline counts as the text's own first line would."""
    reading = _Reading(document)
    author = document.author or _name(reading.names("author"))
    recipient = document.recipient or _name(reading.names("recipient"))
    is_record = bool(author or recipient or reading.opening.greeted)
    date, dates, places = reading.dated() if is_record else reading.only_dated()
    start, signed = reading.opening.end, reading.signature
    return Frame(
        author,
        recipient,
        document.date or date or reading.title_date() or (reading.sworn_date() if author else None),
        document.place or ", ".join(map(reading.said, places)) or None,
        tuple(sorted({*reading.spans["author"], *([signed.bond] if signed and signed.bond else [])})),
        tuple(sorted(set(reading.spans["recipient"]))),
        tuple(dates),
        tuple(places),
        (start if is_record or date else 0, max(signed.start, start) if signed else len(document.text)),
    )


class _Reading:
    """Where a text names its "author" and its "recipient", the surest place first."""

    def __init__(self, document: Document) -> None:
        self._document, self._text = document, document.text
        self.opening = opening(self._text)
        self._headed = headed(self.opening.lines, bool(self.opening.greeted))
        self._titled = self._read_title()
        self.spans = {part: [self._headed[part]] if part in self._headed else [] for part in ("author", "recipient")}
        self.spans["recipient"] += [self.opening.greeted] if self.opening.greeted else []
        self.spans["author"] = self.spans["author"] or ([] if self.opening.greeted else self._bylines())
        self.signature = self._signature()
        self.spans["author"] += [self.signature.name] if self.signature else []
        self.spans["author"] = self.spans["author"] or self._bylines()
        after = LINE.finditer(self._text, self.signature.name[1]) if self.signature else ()
        self._foot = list(itertools.islice(after, _FOOT))
        self.spans["author"] += self._in_full("author", self.opening.lines, unlike="recipient")
        self.spans["recipient"] += self._in_full("recipient", self.opening.lines + self._foot, unlike="author")
        self.spans["recipient"] += self._addressed()

    def said(self, span: Stretch) -> str:
        return " ".join(self._text[slice(*span)].split())

    def names(self, part: str) -> list[str]:
        return [*([self._titled[part]] if part in self._titled else []), *map(self.said, self.spans[part])]

    def title_date(self) -> str | None:
        found = read_dateline(self._document.title or "") if self._titled else None
        return found.date if found else None

    def sworn_date(self) -> str | None:
        """Sworn before me this 10th day of May, 1862."""
        return next((each.iso for each in map(first_date, _JURAT.findall(self._text)) if each), None)

    def dated(self) -> tuple[str | None, list[Stretch], list[Stretch]]:
        """The first full date, where it is given, and the place: beside a date, on the lines above, or else below."""
        date, dates = None, []
        places = [self._headed["place"]] if is_place(self.said(self._headed.get("place", (0, 0)))) else []
        address: list[Stretch] = []
        is_letter, is_inside_address = bool(self.signature or self.names("recipient")), False
        for line in self.opening.lines + self._foot:
            start = self._after_names(line)
            if is_docket(line[0]):
                address = []
            elif found := read_dateline(self._text[start : line.end()]):
                date = date or found.date
                dates += [(start + found.when[0], start + found.when[1])] if found.date in (date, None) else []
                beside = [(start + found.place[0], start + found.place[1])] if found.place else []
                places, address, is_inside_address = places or address[-2:] * is_letter + beside, [], False
            elif self._is_addressee(line):
                is_inside_address = True
            elif span := self._address(line, start):
                address += [] if is_inside_address else [span]
                places = [span] if _FIELD.match(line[0]) else places
            else:
                address = []
            if line in self.opening.lines[-1:]:
                places, address = places or (address[-2:] if self.opening.greeted else []), []
        return date, dates, places

    def only_dated(self) -> tuple[str | None, list[Stretch], list[Stretch]]:
        """Of minutes or a cutting. What stands beside the date is seldom a place."""
        for line in (line for line in self.opening.lines[:_TOP] if not re.search(r"\w: ", _FIELD.sub("", line[0]))):
            if (found := read_dateline(line[0])) and found.date:
                return found.date, [(line.start() + found.when[0], line.start() + found.when[1])], []
        return None, [], []

    def _read_title(self) -> dict[str, str]:
        title = self._document.title or ""
        if not title or not FIRST_PERSON.search(self._text):
            return {}
        spans = headed(list(LINE.finditer(title)), bool(self.opening.greeted))
        if not spans and not self.opening.greeted:
            named = bylines(f"{title}\n\n{self._text}", len(title))
            spans = {"author": named[0]} if named and named[0][1] <= len(title) else {}
        return {part: title[slice(*span)] for part, span in spans.items()}

    def _bylines(self) -> list[Stretch]:
        return bylines(self._text, self.opening.end)

    def _signature(self) -> Signature | None:
        """One that contradicts a byline is a clerk's or a witness's."""
        expected = self._document.author or next(iter(self.names("author")), None)
        is_letter = bool(self._document.recipient or self.names("recipient"))
        is_own = is_spoken(self._text[self.opening.end :])
        is_dated = (
            is_own
            and len(self.opening.lines) <= _TOP + 1
            and any(read_dateline(line[0]) for line in self.opening.lines)
        )
        found = signature(self._text, self.opening.end + 1, is_letter or is_dated or bool(expected), expected)
        if not found or is_letter:
            return found
        if expected:
            return found if agree(self.said(found.name), expected) else None
        return found if is_own else None

    def _is(self, part: str, name: str) -> bool:
        return any(agree(name, each) for each in self.names(part))

    def _in_full(self, part: str, lines: list[Line], unlike: str) -> list[Stretch]:
        """A letterhead or an inside address may have in full the name that a signature or a greeting cuts short."""
        fitting = (found for found in _people(lines) if self._is(part, found["name"]))
        return [found.span("name") for found in fitting if not self._is(unlike, found["name"])]

    def _addressed(self) -> list[Stretch]:
        """Under "Dear Sir" or "Dear Mother", the recipient is whom the inside address, or "To" at the foot, names."""
        if not self.opening.greeted or not all(map(is_bond, self.names("recipient"))):
            return []
        directed = _people([line for line in self._foot if _DIRECTION.match(line[0])])
        named = (found for found in [*_people(self.opening.lines), *directed] if " " in found["name"])
        return [found.span("name") for found in named if not self._is("author", found["name"])][-1:]

    def _after_names(self, line: Line) -> int:
        """Where a line goes on after its label, and after any name of the author or the recipient."""
        field = _FIELD.match(self._text, line.start(), line.end())
        ends = (end for spans in self.spans.values() for _, end in spans if line.start() < end <= line.end())
        return max([field.end() if field else line.start(), *ends])

    def _is_addressee(self, line: Line) -> bool:
        return any(start == line.start() for start, _ in self.spans["recipient"])

    def _address(self, line: Line, start: int) -> Stretch | None:
        said = _UNREAD_DATE.sub("", self._text[start : line.end()]).rstrip(",.")
        is_whole = start == line.start() or _FIELD.match(line[0])
        return (start, start + len(said)) if is_whole and is_place(said) else None


def _people(lines: list[Line]) -> Iterator[re.Match[str]]:
    """The names that open lines."""
    names = (_NAMED_LINE.match(line.string, line.start(), line.end()) for line in lines)
    return (name for name in names if name and is_person(name["name"]))


def _name(said: list[str]) -> str | None:
    """The fullest of the names that agree with the first, or failing any name a word such as "Mother"."""
    names = [each for each in said if not is_bond(each)]
    bonds = (each.capitalize() for each in said if each.lower() in words("kin", "parent"))
    return fullest(name for name in names if agree(name, names[0])) or next(bonds, None)
