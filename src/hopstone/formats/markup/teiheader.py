"""Who wrote a TEI text, to whom, when and where. The editor's statement comes before the letter's own words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element

from hopstone.formats.fields import iso
from hopstone.formats.markup.edition import Edition

_PEOPLE = ("persName", "name", "orgName", "rs")
_PLACES = ("placeName", "settlement", "origPlace")
_QUOTED = frozenset("teiHeader note del floatingText quote q cit front back".split())
_NOBODY = re.compile(r"(?i)\W*(?:unknown|unidentified|anon(?:ymous)?|n\W*[adp])?\W*")


def details(text: Element, header: Element | None, edition: Edition) -> dict[str, Any]:
    header = Element("none") if header is None else header
    declared = (
        edition.by_id.get(each.lstrip("#")) for name in ("decls", "corresp") for each in text.get(name, "").split()
    )
    scopes = [header, *(each for each in declared if each is not None)]
    sent, received = (
        [each for scope in scopes for each in scope.iter("correspAction") if each.get("type") == kind]
        for kind in ("sent", "received")
    )
    own = list(_own(text, edition))
    datelines = [each for each in own if each.tag == "dateline"][:1] + [each for each in own if each.tag == "opener"][
        :1
    ]
    origins = [*sent, *header.iter("creation"), *header.iter("origin")]
    greeted = (each for part in datelines if part.tag == "opener" for each in part.findall("salute//persName"))
    authors = [*_within(sent, _PEOPLE), *_in_role(header, "sender"), *header.findall("fileDesc/titleStmt/author")]
    dated = [*_within(origins, ("date", "origDate")), *_within(datelines, ("date",))]
    sourced = (date for each in header.findall("fileDesc/sourceDesc//date") if len(date := _date(each, edition)) == 10)
    titles = [*header.findall("fileDesc/titleStmt/title"), *text.findall("head"), *text.findall("body/head")]
    return {
        "title": _first(map(edition.words, titles)),
        "author": _first(map(edition.name, authors)) or _signatory(own, edition),
        "recipient": _first(map(edition.name, (*_within(received, _PEOPLE), *_in_role(header, "recipient"), *greeted))),
        "date": _first(_date(each, edition) for each in dated) or _first(sourced) or _interpreted(text),
        "place": _first(edition.words(each) or edition.name(each) for each in _within([*origins, *datelines], _PLACES)),
    }


def has_notes(root: Element) -> bool:
    wanted = ("abstract", "note", "summary", "listPerson")
    return any("".join(each.itertext()).strip() for each in _within(root.iter("teiHeader"), wanted))


def _own(element: Element, edition: Edition) -> Iterator[Element]:
    """The elements of a text, but for those of a letter that it quotes."""
    for child in element:
        if child.tag not in _QUOTED and child not in edition.apart:
            yield child
            yield from _own(child, edition)


def _within(elements: Iterable[Element], tags: tuple[str, ...]) -> Iterator[Element]:
    for child in (child for element in elements for child in element):
        if child.tag == "name" and child.get("type") == "place":
            yield from [child] * ("placeName" in tags)
        elif child.tag in tags:
            yield child
        elif child.tag not in ("note", "del"):
            yield from _within([child], tags)


def _in_role(header: Element, role: str) -> Iterator[Element]:
    return _within((each for each in header.iter("person") if each.get("role") == role), _PEOPLE)


def _signatory(own: list[Element], edition: Edition) -> str | None:
    """Whoever signs most of it. A petition has a magistrate's signature too, and a book has those of many letters."""
    signed = [each for each in own if each.tag == "signed"]
    names = Counter(edition.name(next(_within([each], _PEOPLE), each)) for each in signed)
    name, times = next(iter(names.most_common(1)), ("", 0))
    is_book = any(each.get("type") == "chapter" for each in own)
    return (
        name
        if 2 * times > len(signed)
        and not is_book
        and re.fullmatch(r"(?:[A-Z][^\s,]* ?){1,4}", name)
        and not name.startswith("Your")
        else None
    )


def _date(element: Element, edition: Edition) -> str:
    """Of a range, only what both its ends have in common."""
    ends = [element.get(name) for name in (("from", "to") if "from" in element.attrib else ("notBefore", "notAfter"))]
    stated = element.get("when") or element.get("when-iso") or element.get("value")
    if not stated and any(ends):
        first, last = ((each or "") for each in ends)
        stated = next((first[:size] for size in (10, 7, 4) if first[:size] == last[:size]), "")
    if stated is None:
        return iso(edition.words(element)) or ""
    found = re.match(r"\d{4}(?:-(?:0[1-9]|1[0-2])(-\d\d)?)?", stated)
    return (iso(found[0]) or "" if found[1] else found[0]) if found and found[0][:4] != "0000" else ""


def _interpreted(text: Element) -> str | None:
    """<interp type="date" value="18300114"/>, as the proceedings of a court have it."""
    found = (
        re.fullmatch(r"(\d{4})(\d\d)(\d\d)", each.get("value", "")) for each in text.findall("interp[@type='date']")
    )
    return _first(iso("-".join(each.groups())) for each in found if each)


def _first(values: Iterable[str | None]) -> str | None:
    return next((value[:300] for value in values if value and not _NOBODY.fullmatch(value)), None)
