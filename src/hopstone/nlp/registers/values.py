"""What a cell holds, going by its heading and its form: a date, a number, names, or just words.

>>> [(each.kind, each.name) for each in values("Born", "3 May 1851, Louth")]
[('date', '1851-05-03'), ('place', 'Louth')]
>>> [(each.kind, each.name) for each in values("Witnesses", "Tom Vane and A. Birch")]
[('person', 'Tom Vane'), ('person', 'A. Birch')]
"""

import functools
import re
from typing import NamedTuple

from hopstone.english import words
from hopstone.english.dates import first_date
from hopstone.english.headings import EVENTS, is_blank, is_naming, role, senses, terms
from hopstone.english.morphology import in_dictionary
from hopstone.english.names import Name, fold, is_widely_known
from hopstone.nlp.mentions.kinds import noun_kind
from hopstone.nlp.structure.name_shapes import is_person
from hopstone.records.kinds import Kind

_YEAR = re.compile(r"(?<![\d.,/£$€-])(1\d{3}|20\d\d)(-(?:0[1-9]|1[0-2]))?(?:\.0)?(?![\d/-])")
_NUMBER = re.compile(r"[-+(]?[£$€]? ?\d[\d,. ]*(?:/\d+|[½¼¾])? ?[%€)]?")
_NO_PART = re.compile(r"(?<=\w) ?[(\[](?:\?|sic)[)\]]|\x1b\[[\d;]*m|[\x00-\x1f]")
_ITEM = re.compile(r"(?:(?! and )[^;&\n])+")
_PART = re.compile(r"[^,()\s][^,()]*(?<!\s)")
_AMOUNTS = frozenset({"number", "age", "pay", "price", "height", "weight"})
_WORDS = frozenset({"occupation", "religion", "ethnicity", "sex", "condition", "rank", "offence", "sentence", "cause"})
_BODIES = frozenset({"employer", "education", "maker", "owner"})


class Value(NamedTuple):
    """Characters `start` to `end` of a cell. A date `is_exact` unless it is given as "about 1851"."""

    kind: Kind
    name: str
    start: int
    end: int
    is_exact: bool = True


@functools.lru_cache(maxsize=1 << 16)
def values(heading: str, text: str, iso: str | None = None) -> tuple[Value, ...]:
    """None for a cell that says nothing, as "?" and "n/a" do. `iso` is its date, if that is known already."""
    if is_blank(text):
        return ()
    if iso:
        return (Value("date", iso, 0, len(text)),)
    if dated := _dated(heading, text):
        return dated
    if _NUMBER.fullmatch(text):
        return (Value("number", text, 0, len(text)),)
    return _named(heading, text) or (Value("text", " ".join(text.split()), 0, len(text)),)


def _dated(heading: str, text: str) -> tuple[Value, ...]:
    """A date, perhaps with a place. "Before 1851" and "1851 or 1852" are no date, and stay as words."""
    if (found := first_date(text.title() if text.isupper() else text)) and found.iso:
        iso, start, end = found.iso, found.start, found.end
    elif (year := _YEAR.search(text)) and _takes_years(heading):
        iso, (start, end) = year[1] + (year[2] or ""), year.span()
    else:
        return ()
    before, after = fold(text[:start]), re.sub(r"^[ T]\d\d?:[\d:]+(?: ?[AaPp][Mm])?", "", text[end:])
    is_exact = words("cell.about").isdisjoint(before) and "?" not in text
    date = Value("date", iso, start, end, is_exact)
    if not set(before) <= {"on", "in", "the", *words("cell.about")}:
        return ()
    if not fold(after):
        return (date,)
    place = re.fullmatch(r"[,;]? (?:(?:in|at) )?([A-Z]\D*)", after) if senses(heading) & EVENTS else None
    return (date, *_places(text, len(text) - len(place[1]))) if place else ()


def _takes_years(heading: str) -> bool:
    """1851 is a year under "Born" or "Launched", and not under "Population" or "Wage"."""
    meant = senses(heading)
    is_event = meant & {*EVENTS, "maker"} or any(term.endswith("ed") or term == "lost" for term in terms(heading))
    return "date" in meant or (not meant & _AMOUNTS and bool(is_event or not terms(heading)))


def _named(heading: str, text: str) -> tuple[Value, ...]:
    meant = senses(heading)
    if meant & {*_WORDS, *_AMOUNTS, "date", "remark", "alias"} or not _is_proper(text, meant):
        return ()
    if "place" in meant or (meant and meant <= EVENTS and "marriage" not in meant):
        return _places(text, 0)
    if "nationality" in meant:
        return (Value("group", text, 0, len(text)),)
    items = _items(text)
    is_kin = bool(role(heading)) and not meant & {"owner", "thing"} and (is_naming(heading) or len(meant) < 3)
    if "thing" not in meant and all(is_personal(item[0]) or (is_kin and _is_proper(item[0], meant)) for item in items):
        return tuple(Value("person", turned(item[0]), item[1], item[1] + len(item[0])) for item in items)
    kind = kind_of(heading, text)
    is_common = kind == "thing" and "thing" not in meant and (in_dictionary(text.lower()) or len(text) < 3)
    return () if is_common else _places(text, 0) if kind == "place" else (Value(kind, spelt(text), 0, len(text)),)


def kind_of(heading: str, name: str) -> Kind:
    """What bears a name that is not plainly a person's."""
    if said := next(filter(None, map(noun_kind, terms(heading))), None):
        return said if said != "person" or noun_kind(fold(name)[-1]) != "organization" else "organization"
    if "title" in terms(heading):
        return "work"
    if "place" in senses(heading) or is_widely_known(name):
        return "place"
    return "organization" if senses(heading) & _BODIES else noun_kind(fold(name)[-1]) or "thing"


def is_personal(name: str) -> bool:
    """
    >>> is_personal("Orme, Olive"), is_personal("Mr. Quill"), is_personal("Z. Quill"), is_personal("Victoria Station")
    (True, True, True, False)
    """
    return name[0].isupper() and len(name.split()) <= 6 and is_person(turned(name)) and len(fold(name)) > 1


def turned(name: str) -> str:
    """A person's name as prose would have it.

    >>> turned("ORME,  Olive"), turned("Tom Orme, Jr.")
    ('Olive Orme', 'Tom Orme, Jr.')
    """
    surname, _, given = spelt(name).partition(", ")
    is_turned = (
        given
        and "," not in given
        and Name.parse(name).given
        and fold(surname)[-1:] == Name.parse(name).last.split()[-1:]
    )
    return f"{given} {surname}" if is_turned and not Name.parse(name).generation else spelt(name)


def spelt(name: str) -> str:
    """Not in capitals, and without a transcriber's "(?)"."""
    is_shouted = not name.isupper() or " " in name or len(name) > 4  # and no "BBC"
    found = _NO_PART.sub(" ", name).split()
    return " ".join(w.title() if is_shouted and w.isupper() and not re.fullmatch(r"[IVX]+", w) else w for w in found)


def _is_proper(text: str, meant: frozenset[str]) -> bool:
    """Whether it is written as a name is. A street's may begin with a number."""
    small = words("connector", "particle") | {"and", "in", "near"}
    found = [word for word in re.findall(r"[^\W_][\w'’]*", text) if word not in small]
    is_address = bool(meant & {"place", "residence"}) and any(word[0].isupper() for word in found)
    return bool(found) and (is_address or all(word[0].isalpha() and not word[0].islower() for word in found))


def _items(text: str) -> list[tuple[str, int]]:
    """The names in a list, each with its offset. The comma of "Orme, Olive" parts none."""
    is_list = text.count(",") > 1 or " and " in text or all(" " in part.strip() for part in text.split(","))
    spaced = re.sub(r",(?! *(?:Jr|Sr|Esq)\b)", ";", text) if is_list else text
    found = _ITEM.finditer(spaced.replace(" and ", ";    "))
    return [(name, each.end() - len(each[0].lstrip())) for each in found if fold(name := each[0].strip())]


def _places(text: str, start: int) -> tuple[Value, ...]:
    """ "Louth, Lincolnshire" names two, of which the first is meant."""
    parts = (part for part in _PART.finditer(text, start) if not is_blank(part[0]) and not part[0].islower())
    return tuple(Value("place", spelt(part[0]), *part.span()) for part in parts)
