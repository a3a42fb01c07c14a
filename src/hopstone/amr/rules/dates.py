"""Dates and hours as `date-entity` nodes."""

import re
from collections.abc import Iterator, Sequence

from hopstone.amr.notation import quote
from hopstone.amr.rules.words import PERIODS
from hopstone.amr.tree import Node, covering, fuse
from hopstone.english import dates
from hopstone.english.dates import Date

Fields = dict[str, int | str]

_CLOCK = re.compile(
    r"(?<![\w$£€])(?<!\d[,.])(?P<hour>[012]?\d)(?:[:.](?P<minute>[0-5]\d))?\s*(?P<half>[ap]\.m\.|[ap]m\b|o['’]clock)"
)
_CALENDAR = (":year", ":month", ":day")


def fields(date: Date) -> Fields:
    """The roles of a `date-entity`.

    >>> [fields(date) for date in dates.find_dates("Monday, the twenty-first of Sept. 1893, not the 5th century BC")]
    [{':weekday': 'monday', ':day': 21, ':month': 9, ':year': 1893}, {':century': 5, ':era': '"BC"'}]
    """
    said = {f":{name}": getattr(date, name) for name in "weekday season day month year decade century".split()}
    said |= _calendar(date.iso) | {":era": date.era and quote(date.era)}
    return {role: value for role, value in said.items() if value}


def _calendar(iso: str | None) -> Fields:
    return dict(zip(_CALENDAR, map(int, iso.split("-")), strict=False)) if iso else {}


def find_dates(words: Sequence[Node], text: str) -> None:
    """She sang there from 12 March 1880 to 1893, at 8 p.m."""
    offset = words[0].start if words else 0
    for start, end, ends in _expressions(text):
        covered = covering(words, offset + start, offset + end)
        if any(word.concept or not word.attached for word in covered) or _is_a_count(covered):
            continue
        node = _date_node(covered)
        if isinstance(ends, dict):
            _fill(node, ends)
        else:
            _interval(node, ends, offset)


def _expressions(text: str) -> Iterator[tuple[int, int, Fields | tuple[Date, Date]]]:
    """Where each lies, with its roles or its two ends. "Last spring" and "yesterday" are left to other rules."""
    found = [date for date in dates.find_dates(text) if _is_named(date)]
    ranges = list(dates.find_ranges(text, found))
    yield from ((start, last.end, (first, last)) for start, first, last in ranges)
    ends = {date.start for each in ranges for date in (each.first, each.last)}
    yield from ((date.start, date.end, fields(date)) for date in found if date.start not in ends)
    yield from ((*match.span(), _clock(match)) for match in _CLOCK.finditer(text))


def _is_named(date: Date) -> bool:
    if date.step is not None:
        return bool(date.month or date.weekday)
    return bool(fields(date).keys() - {":day"}) and date.season in (None, *PERIODS)


def _is_a_count(covered: Sequence[Node]) -> bool:
    """He commanded 1500 men."""
    word = covered[0]
    counts = len(covered) == 1 and word.dep == "nummod" and word.head.tag == "NNS" and word.text.isdigit()
    return counts and (word.entity != "DATE" or word.head.lemma == "year")


def _date_node(covered: Sequence[Node]) -> Node:
    node = fuse(covered)
    node.concept, node.kind, node.lemma, node.pos, node.tag = "date-entity", "date", "date-entity", "NOUN", "NN"
    return node


def _interval(node: Node, ends: tuple[Date, Date], offset: int) -> None:
    node.concept = "date-interval"
    if node.dep in ("prep", "agent"):
        node.dep, node.role = "npadvmod", ":time"
    for role, date in zip((":op1", ":op2"), ends, strict=True):
        end = node.add(role, "date-entity")
        end.start, end.end, end.kind = offset + date.start, offset + date.end, "date"
        _fill(end, fields(date))


def _clock(match: re.Match[str]) -> Fields:
    hour = int(match["hour"])
    if match["half"][0] != "o":
        hour = hour % 12 + 12 * (match["half"][0] == "p")
    return {":time": quote(f"{hour}:{match['minute'] or '00'}")}


def _fill(node: Node, values: Fields) -> None:
    present = {child.role for child in node.children}
    for role, value in values.items():
        if role in (":weekday", ":season"):
            node.add(role, str(value))
        elif role not in present:
            node.set(role, value)


def anchor_date(covered: Sequence[Node], top: Node, iso: str, referent: int) -> None:
    """Tie a date to its referent, and add what the document knows of it: the year of "3 May" or of "last spring"."""
    start, end = covered[0].start, covered[-1].end
    known = _calendar(dates.iso_prefix(iso))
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
