"""Dates, found in the sentence's characters, since neither tokens nor dependencies respect "1850–4 May 1920"."""

import re
from collections.abc import Sequence

from hopstone.amr.layout import quote
from hopstone.amr.rules.english import MONTHS, ORDINALS, PERIODS, WEEKDAYS
from hopstone.amr.tree import Node, covering, fuse

_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_NTH = rf"(?:\d\d?(?:st|nd|rd|th|d)|(?:twenty-|thirty-)?(?:{'|'.join(ORDINALS)}))\b"
_DAY = rf"(?:(?:[12]\d|3[01]|0?[1-9])\b(?![,.:]\d)|{_NTH})"
_MONTH_NAMES = "|".join([*MONTHS, *map(str.upper, MONTHS)])
_MONTH = rf"(?:(?:{_MONTH_NAMES})\b|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?)"
_WEEKDAY = rf"(?:{'|'.join(WEEKDAYS)})"
_SEASON = r"(?:[Ss]pring|[Ss]ummer|[Aa]utumn|[Ww]inter)"
_ERA = r"(?:BCE?\b|AD\b|CE\b|B\.C\.|A\.D\.)"
_YEAR = r"(?:1\d{3}|20\d\d)\b(?![,.]\d{3}|%)"
_DATE = "|".join(
    [
        r"\d{4}-[01]\d-[0-3]\d\b",
        rf"(?:{_WEEKDAY},?\s+(?:the\s+)?)?(?:{_DAY}\s+(?:(?:day\s+)?of\s+)?{_MONTH}|{_MONTH}\s+(?:the\s+)?{_DAY})"
        rf"(?:\s*,?\s*\d{{3,4}}\b(?:\s+{_ERA})?)?",
        rf"(?:{_MONTH}|{_SEASON}),?\s+(?:of\s+)?{_YEAR}",
        rf"{_NTH}[\s-]+[Cc]entury(?:\s+{_ERA})?",
        rf"\d{{1,4}}\s+{_ERA}|{_ERA}\s+\d{{1,4}}\b",
        r"(?:1\d|20)\d0'?s\b",
        _YEAR,
        rf"{_WEEKDAY}s?\b",
        rf"(?!May|MAY)(?:{_MONTH_NAMES})\b|(?:(?<=in )|(?<=of )|(?<=last )|(?<=next )|(?<=since )|(?<=until ))May\b",
    ]
)
_CLOCK = r"(?P<hour>[012]?\d)(?:[:.](?P<minute>[0-5]\d))?\s*(?P<half>[ap]\.m\.|[ap]m\b|o['’]clock)"
_EXPRESSION = re.compile(
    rf"(?<![\w$£€])(?<!\d[,.])(?:(?P<opener>[Ff]rom|[Bb]etween)\s+)?(?:(?P<first>{_DATE})"
    rf"(?:(?(opener)\s+(?:to|until|till|through|and)\s+|(?!))(?P<last>{_DATE})"
    rf"|\s*[-–—−‒]\s*(?:c\.\s*)?(?P<end>{_DATE}|\d\d\b))?|{_CLOCK})"
)
_HINT = re.compile(rf"\d|day|entury|{_MONTH_NAMES}")
_ISO = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?")
_PIECE = re.compile(r"\d+(?:'?s\b|st|nd|rd|th|d)?|[A-Za-z][A-Za-z.]*")
_FIELDS = (":year", ":month", ":day")


def fields(text: str) -> dict[str, int | str]:
    """The roles of a `date-entity`.

    >>> fields("Monday, the twenty-first of Sept. 1893")
    {':weekday': 'monday', ':day': 21, ':month': 9, ':year': 1893}
    >>> fields("5th century BC")
    {':century': 5, ':era': '"BC"'}
    """
    if iso := _ISO.fullmatch(text):
        return {role: int(value) for role, value in zip(_FIELDS, iso.groups(), strict=True) if value}
    found: dict[str, int | str] = {}
    for piece in _PIECE.findall(text):
        found |= _field(piece.lower().replace(".", ""), found)
    if "century" in text.lower() and ":day" in found:
        found = {":century": found.pop(":day"), **found}
    elif ":month" not in found and ":day" in found:
        found[":year"] = found.pop(":day")
    return found


def _field(piece: str, found: dict[str, int | str]) -> dict[str, int | str]:
    if piece[0].isdigit():
        number = int(piece.rstrip("'stndrh"))
        return {":decade" if piece[-1] == "s" else ":year" if number > 31 else ":day": number}
    if value := ORDINALS.get(piece) or {"twenty": 20, "thirty": 30}.get(piece):
        return {":day": int(found.get(":day", 0)) + value}
    if piece.removesuffix("s").title() in WEEKDAYS:
        return {":weekday": piece.removesuffix("s")}
    if piece in PERIODS:
        return {":season": piece}
    if piece in ("bc", "bce", "ad", "ce"):
        return {":era": quote(piece.upper())}
    return {":month": _MONTH_NUMBERS[piece[:3]]} if piece[:3] in _MONTH_NUMBERS else {}


def find_dates(words: Sequence[Node], text: str) -> None:
    """She sang there from 12 March 1880 to 1893."""
    if not _HINT.search(text):
        return
    offset = words[0].start
    for match in _EXPRESSION.finditer(text):
        closing = "last" if match["last"] else "end" if match["end"] else ""
        start = match.start() if closing else match.start("first" if match["first"] else "hour")
        covered = covering(words, offset + start, offset + match.end())
        if any(word.concept or not word.attached for word in covered) or _is_a_count(covered):
            continue
        node = _date_node(covered)
        if closing:
            _interval(node, match, closing, offset)
        else:
            _fill(node, fields(match["first"]) if match["first"] else _clock(match))


def _is_a_count(covered: Sequence[Node]) -> bool:
    """He commanded 1500 men."""
    word = covered[0]
    counts = len(covered) == 1 and word.dep == "nummod" and word.head.tag == "NNS" and word.text.isdigit()
    return counts and (word.entity != "DATE" or word.head.lemma == "year")


def _date_node(covered: Sequence[Node]) -> Node:
    node = fuse(covered)
    node.concept, node.kind, node.lemma, node.pos, node.tag = "date-entity", "date", "date-entity", "NOUN", "NN"
    return node


def _interval(node: Node, match: re.Match[str], closing: str, offset: int) -> None:
    first, last = match["first"], match[closing]
    if len(last) == 2 and first.isdigit():  # 1914–18
        last = first[:2] + last
    node.concept = "date-interval"
    if node.dep in ("prep", "agent"):
        node.dep, node.role = "npadvmod", ":time"
    for role, group, text in ((":op1", "first", first), (":op2", closing, last)):
        end = node.add(role, "date-entity")
        end.start, end.end, end.kind = offset + match.start(group), offset + match.end(group), "date"
        _fill(end, fields(text))


def _clock(match: re.Match[str]) -> dict[str, int | str]:
    hour = int(match["hour"])
    if match["half"][0] != "o":
        hour = hour % 12 + 12 * (match["half"][0] == "p")
    return {":time": quote(f"{hour}:{match['minute'] or '00'}")}


def _fill(node: Node, values: dict[str, int | str]) -> None:
    present = {child.role for child in node.children}
    for role, value in values.items():
        if role in (":weekday", ":season"):
            node.add(role, str(value))
        elif role not in present:
            node.set(role, value)


def anchor_date(covered: Sequence[Node], top: Node, iso: str, referent: int) -> None:
    """Tie a date to its referent, and add what the document knows of it: the year of "3 May" or of "last spring"."""
    start, end = covered[0].start, covered[-1].end
    known = fields(iso) if _ISO.fullmatch(iso) else {}
    for node in top.descendants():
        if node.concept == "date-entity" and node.start < end and start < node.end:
            node.referent = referent
            if not any(child.role in (":decade", ":century", ":era") for child in node.children):
                _fill(node, known)
            return
    if known and all(word.attached and not word.concept for word in covered):
        periods = {f":{PERIODS[word.lemma]}": word.lemma for word in covered if word.lemma in PERIODS}
        node = _date_node(covered)
        node.referent = referent
        _fill(node, known)
        for role, period in periods.items():
            node.add(role, period)


def period(node: Node) -> None:
    """They left in the morning."""
    if node.lemma in PERIODS and node.pos == "NOUN" and not node.concept and not node.child("nummod"):
        if node.dep == "compound" or node.is_root:  # "the night air", "good morning"
            return
        node.concept, node.kind = "date-entity", "date"
        node.add(f":{PERIODS[node.lemma]}", node.lemma)
        for day in node.having("compound", "nmod"):  # "Monday night"
            if day.concept == "date-entity":
                node.referent = day.referent
                day.drop()
