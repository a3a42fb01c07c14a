"""Every row in a scope that answers a question. Only those that have the question's values are looked at closely."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from hopstone.english import classes
from hopstone.english.headings import terms
from hopstone.english.morphology import inflections, lemma
from hopstone.english.names import fold
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.grammar.statements import affirmed
from hopstone.query.answering.matching.lexicon import likeness
from hopstone.query.answering.tables.cells import Matched, in_row, title_of
from hopstone.query.answering.tables.entries import entries, table_of
from hopstone.query.answering.tables.terms import Term, terms_of
from hopstone.query.scope import Scope
from hopstone.store import Store
from hopstone.store.listings import Listings
from hopstone.store.texts import Passage

_HEADING = re.compile(r"(?:^|; )([^:;\n]{1,60}): ")
_SAMPLE = 200  # rows, from which a table's headings are known
_MOST_LEFT = 2  # words of a question that a row may lack
_RELATED = 0.5  # a likeness


@dataclass(frozen=True)
class _Table:
    name: str
    rows: list[Passage]

    @functools.cached_property
    def headings(self) -> set[str]:
        sample = self.rows[:: len(self.rows) // _SAMPLE + 1]
        return {title_of(self.name), *(heading for row in sample for heading in _HEADING.findall(row.text))}

    @functools.cached_property
    def texts(self) -> list[str]:
        return [row.text.lower() if row.text.isascii() else " ".join(fold(row.text)) for row in self.rows]


def matching(store: Store, scope: Scope, question: Question, every: bool = False) -> list[Matched]:
    """In the order of the tables and of their rows."""
    if plain := affirmed(question):
        return _failing(store, scope, plain)
    people = [name for name in question.names if name.type == "person"]
    if people:
        tables = _tables(Listings(store.database).tabular({segment for name in people for segment in name.segments}))
    else:
        tables = _about(store.current(_all_tables), question)
    rows = [row for table in tables for row in _promising(table, question, every) if row.segment in scope]
    return [found for entry in entries(store, rows) for found in in_row(question, entry, every)]


def _failing(store: Store, scope: Scope, question: Question) -> list[Matched]:
    """The girls who fail "Which girls were from Elm?" are those with another place. An empty cell is no denial."""
    row, shape = question.words, form(question)
    among = Question(*row[: shape.end])
    anyone = question.replacing(0, shape.end, "which", shape.noun) if shape.noun and shape.end > 2 else question
    passing = matching(store, scope, anyone, every=True)
    tables, spent = {each.entry.table for each in passing}, {each.entry.sentence for each in passing}
    members = [each for each in matching(store, scope, among, every=True) if each.entry.table in tables]
    found = []
    for table in sorted(tables):
        asked = {field.heading for each in passing if each.entry.table == table for field in each.pinned}
        for each in (each for each in members if each.entry.table == table and each.entry.sentence not in spent):
            telling = tuple(field for field in each.entry.fields if field.heading in asked and not field.is_remark)
            if asked and {field.heading for field in telling} == asked and each.field.is_name:
                found.append(each._replace(pinned=telling))
    return found


def coverage(store: Store, scope: Scope, question: Question, found: list[Matched]) -> str:
    """Which rows a list was drawn from, and why it may be short."""
    names, telling = {each.entry.table for each in found}, {f for each in found for f in (*each.pinned, each.field)}
    tables = [table for table in store.current(_all_tables) if table.name in names]
    rows = [row for table in tables for row in table.rows if row.segment in scope]
    headings = sorted({field.heading for field in telling if field.heading and not field.is_name})
    blank = sum(any(f"{heading}: " not in row.text for heading in headings) for row in rows)
    note = f"From the {len(rows):,} rows of {', '.join(table.name for table in tables)}."
    if any(term.gender for term in terms_of(question)):
        note += " Where no column gives the sex, given names were gone by."
    if any(field.is_remark for field in telling):
        return f"{note} At least these: other remarks may put it differently."
    return f"{note} At least these: {' or '.join(headings)} is empty in {blank:,}." if blank else note


def _all_tables(store: Store) -> list[_Table]:
    return _tables(Listings(store.database).tabular())


def _tables(passages: Iterable[Passage]) -> list[_Table]:
    rows = defaultdict(list)
    for passage in sorted(passages, key=lambda each: (len(each.name), each.name, each.start)):
        rows[table_of(passage)].append(passage)
    return [_Table(name, rows[name]) for name in sorted(rows)]


def _about(tables: list[_Table], question: Question) -> list[_Table]:
    """Asked about prisoners, those whose name or headings speak of prisoners, if any do."""
    nouns = [t.word.singular for t in terms_of(question) if t.senses == {"person"} and t.word is form(question).noun]
    nouns = [noun for noun in nouns if noun not in ("person", "people", "individual")]
    fitting = [
        table
        for table in (tables if nouns else ())
        if any(likeness(nouns[0], lemma(word)) >= _RELATED for each in table.headings for word in terms(each))
    ]
    return fitting or tables


def _promising(table: _Table, question: Question, every: bool) -> list[Passage]:
    """The rows that have most of the words that can only be values."""
    asked = terms_of(question)
    if any(term.is_someone for term in asked):
        return table.rows
    values = [t for t in asked if not (t.limit or t.is_idle or t.gender or any(map(t.goes_with, table.headings)))]
    if not values:
        is_picked = any(term.limit for term in asked) or (bool(asked) and form(question).kind == "person")
        return table.rows if every or is_picked else []
    patterns = [_pattern(term) for term in values]
    counts = [sum(bool(pattern.search(text)) for pattern in patterns) for text in table.texts]
    least = max(*counts, len(values) - _MOST_LEFT, 1)
    return [row for row, count in zip(table.rows, counts, strict=True) if count >= least]


def _pattern(term: Term) -> re.Pattern[str]:
    """For any form of a word: "teach" and "taught", "Irish" and "Ireland"."""
    word = max(fold(term.word.text), key=len, default="")
    country = classes("nationality").get(word, word)
    forms = {word, country, term.word.singular or word, lemma(word)}
    forms |= {each for spellings in inflections(lemma(word)).values() for each in spellings}
    forms |= {adjective for adjective, its in classes("nationality").items() if its == country}
    return re.compile("|".join(map(re.escape, sorted(forms))))
