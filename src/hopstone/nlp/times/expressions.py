"""The dates of a parsed sentence: what the grammar finds, less what the syntax shows to be something else."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Span

from hopstone.english import words
from hopstone.english.dates import Date, find_dates, find_ranges, is_calendar_word
from hopstone.records.assertions import Period


@dataclass(eq=False)
class Timex:
    """A time expression. One that opens a range has its last date in `until`. `period` is None while unresolved."""

    span: Span
    date: Date
    until: "Timex | None" = None
    period: Period | None = None


def timexes(sentence: Span, text: str) -> list[Timex]:
    """`text` is the sentence's own."""
    found = {date: Timex(span, date) for date, span in _spans(sentence, text) if _is_a_time(date, span)}
    by_start = {date.start: timex for date, timex in found.items()}
    for _, first, last in find_ranges(text, list(found)):
        by_start[first.start].date, by_start[first.start].until = first, found[last]
    return list(found.values())


def is_part_of_name(number: Span) -> bool:
    """The 2006 of "the 2006 Winter Olympics"; the 14th of "14th Street"."""
    after = number.doc[number.end : min(number.end + 6, number.sent.end)]
    name = [token.lower_ for token in itertools.takewhile(lambda token: token.text[0].isupper(), after)]
    if not name or len(number) > 1 or is_calendar_word(name[0]) or name[0] in words("function", "rank"):
        return False
    if re.fullmatch(r"\d+(?:st|nd|rd|th)", number.text):
        return name[0] != "century"
    has_article = number.start > 0 and number[0].nbor(-1).lower_ == "the"
    return has_article and len(number.text) == 4 and number.text.isdigit() and name[-1] in words("noun.event")


def _spans(sentence: Span, text: str) -> Iterator[tuple[Date, Span]]:
    for date in find_dates(text):
        start, end = sentence.start_char + date.start, sentence.start_char + date.end
        if span := sentence.doc.char_span(start, end, alignment_mode="expand"):
            yield date, span


def _is_a_time(date: Date, span: Span) -> bool:
    if _counts_things(span) or _is_a_label(span) or is_part_of_name(span):
        return False
    return len(span) > 1 or not (date.month or date.weekday or date.day) or date.year is not None or _is_one_time(span)


def _counts_things(span: Span) -> bool:
    """The 1200 of "1200 tons" is no year."""
    return len(span) == 1 and span[0].ent_type_ in ("QUANTITY", "MONEY", "CARDINAL") and span[0].head.tag_ == "NNS"


def _is_a_label(span: Span) -> bool:
    """No. 1508; 1514 Druid Hill Avenue; the "1508." before a trial's "EDWARD WALLS was indicted"."""
    if len(span) > 1 or not span.text.isdigit():
        return False
    after = span.doc[span.end : min(span.end + 5, span.sent.end)]
    name = itertools.takewhile(lambda token: token.text[0].isupper(), after)
    before = span.doc[max(span.start - 2, span.sent.start) : span.start].text.lower().rstrip(". ").split()[-1:]
    opens_an_item = not before and len(after) > 1 and after[0].text == "." and after[1].is_upper and len(after[1]) > 1
    is_numbered = not words("numbered").isdisjoint(before)
    is_address = not words("thoroughfare").isdisjoint(token.lower_.rstrip(".") for token in list(name)[1:])
    return opens_an_item or is_numbered or (is_address and before != ["in"])


def _is_one_time(word: Span) -> bool:
    """In June, on Monday night, on the 5th. Not June Okafor, every June, on Mondays, a Monday or Sunday school."""
    token = word[0]
    head = token.head if token.dep_ == "compound" and token.head.lower_ in words("time_noun") else token
    has_determiner = any(child.dep_ in ("det", "poss", "compound") for child in token.children) or (
        head is not token and any(child.dep_ == "det" for child in head.children)
    )
    if token.text[0].isdigit():
        return token.dep_ == "pobj"
    if has_determiner or token.lower_.endswith("days") or token.ent_type_ == "PERSON":
        return False
    if head.dep_ == "npadvmod" or (head.dep_ == "conj" and is_calendar_word(head.head.text)):
        return True
    return head.dep_ == "pobj" and head.head.lower_ in words("time_marker") | {"to"}
