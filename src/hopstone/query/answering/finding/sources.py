"""The passages in which to look for a question's answer."""

import functools
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from hopstone.nlp.misreadings import mend
from hopstone.nlp.replies import denied
from hopstone.nlp.rewriting import Rewritten
from hopstone.query.answering.cells.entries import Entry, Tables, veiled
from hopstone.query.answering.finding.context import Context, context
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Question
from hopstone.query.search.index import Index
from hopstone.query.search.ranking import Query, Ranked
from hopstone.records.kinds import VALUES
from hopstone.store import Store
from hopstone.store.graph import Known, Occurrence
from hopstone.store.texts import Passage, StoredSentence

_NO_LINKS = (*VALUES, "group")
_PLURAL = ("we", "us", "our", "they", "them", "their")
_ROWS_AT_ONCE = 25
_COMMONEST_LINK = 12  # documents; an entity that more mention links two passages only if one is its own page


@dataclass(frozen=True)
class Lead:
    """Sentences of another document that say who or what a passage is about, to be read before it."""

    text: str = ""
    sentences: tuple[int, ...] = ()
    entities: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Source:
    """A passage, ready to read. `standing` is its share of the best score in the search."""

    passage: Passage
    context: Context
    sentences: list[StoredSentence]
    mentions: list[Occurrence]
    known: dict[str, Known]
    subjects: frozenset[str]  # of its document
    standing: float = 1.0
    lead: Lead = Lead()
    entry: Entry | None = None  # if it is a row of a table

    def holding(self, start: int, end: int) -> list[StoredSentence]:
        return [each for each in self.sentences if each.start < end and start < each.end]

    def shown(self, sentences: Iterable[StoredSentence]) -> str:
        """Some sentences as the reader sees them."""
        return " ".join(self.context.within(each.start, each.end) for each in sentences)

    def without(self, rows: Collection[int]) -> "Source":
        """With some sentences hidden from the reader."""
        hidden = [(each.start, each.end) for each in self.sentences if each.id in rows]
        return replace(self, context=self.context.without(hidden))

    def text(self, start: int, end: int) -> str:
        """Some characters of the document, on one line and with OCR's slips put right."""
        first, last = (self._mended.shown(max(at - self.passage.start, 0)) for at in (start, end))
        return " ".join(self._mended.text[first:last].split())

    def is_denied(self, start: int, end: int) -> bool:
        """Whether some characters are in a question to which the reply is no."""
        at = self.passage.start
        return any(start < at + last and at + first < end for first, last in self._denied)

    @functools.cached_property
    def _denied(self) -> list[tuple[int, int]]:
        return list(denied(self.passage.text))

    @functools.cached_property
    def _mended(self) -> Rewritten:
        return mend(Rewritten(self.passage.text), " ".join(each.entity.name for each in self.known.values()))


class Sources:
    """What a search for one question finds."""

    def __init__(self, store: Store, index: Index, question: Question, tables: Tables | None = None) -> None:
        self._tables = tables
        self._store, self._names, self._scope = store, question.names, index.scope
        self._query = Query(store, index, str(question))

    def on_topic(self, most: int) -> list[Source]:
        """The best passages of the documents that mention the least known of those whom the question names."""
        pieces = _on_topic(self._names)
        return self._ranked(self._query.ranked(most) if pieces is None else self._query.among(pieces, most))

    def rows(self, most: int) -> Iterator[list[Source]]:
        """The best passages that are rows of tables, a few at a time."""
        pieces = _on_topic(self._names)
        ranked = [
            each.passage for each in (self._query.ranked(most) if pieces is None else self._query.among(pieces, most))
        ]
        for start in range(0, len(ranked) if self._tables else 0, _ROWS_AT_ONCE):
            passages = self._store.texts.passages(batch := ranked[start : start + _ROWS_AT_ONCE])
            yield self.of([row for row in batch if self._tables and self._tables.has_row(passages[row])])

    def linked(self, most: int) -> Iterator[Source]:
        """The best passages of any document, each led by what another of them says of someone whom both mention."""
        sources = self._ranked(self._query.ranked(most + 1))
        for source in sources[:most]:
            others = (other for other in sources if other.passage.piece != source.passage.piece)
            if lead := next(filter(None, (self._lead(other, source) for other in others)), None):
                yield replace(source, lead=lead)

    def of(self, rows: list[int]) -> list[Source]:
        store = self._store
        passages = store.texts.passages(rows)
        rows = [row for row in rows if passages[row].piece in self._scope]
        mentions = store.graph.occurrences_in_passages(rows)
        sentences = store.texts.sentences(rows)
        pages = store.graph.subjects_in({passage.document for passage in passages.values()})
        known = store.graph.known({each.entity for each in mentions} | {entity for entity, _ in pages})
        called = {id: each.entity.name for id, each in known.items()}
        asked = {id: name.plain for name in self._names if name.type == "person" for id in name.ids}
        sources = []
        for passage in (passages[row] for row in rows):
            own = _naming_one([each for each in mentions if each.passage == passage.id], passage, known)
            subjects = {entity for entity, piece in pages if piece == passage.piece}
            unsaid = sorted(subjects - {each.entity for each in own})
            heading = called[unsaid[0]] if unsaid and not passage.title else passage.title or ""
            shown = context(passage, heading, _trusted(own, subjects & asked.keys(), called), called, asked)
            held = [each for each in sentences if each.passage == passage.id]
            if entry := self._tables.entry(passage, held, own) if self._tables else None:
                shown = veiled(shown, entry, asked.get(entry.subject.id) or entry.subject.name)
                subjects.add(entry.subject.id)
            sources.append(Source(passage, shown, held, own, known, frozenset(subjects), entry=entry))
        return sources

    def _ranked(self, ranked: list[Ranked]) -> list[Source]:
        sources = self.of([each.passage for each in ranked])
        best = max(ranked[0].score, 1e-9) if ranked else 1.0
        return [replace(one, standing=max(each.score, 0.0) / best) for one, each in zip(sources, ranked, strict=True)]

    def _lead(self, other: Source, source: Source) -> Lead | None:
        here = {each.entity for each in source.mentions} | source.subjects
        asked = {id for name in self._names for id in name.ids}

        def links(id: str) -> bool:
            known = other.known[id]
            is_own = id in source.subjects or id in other.subjects
            is_rare = known.documents <= _COMMONEST_LINK and id not in asked
            return id in here and known.entity.type not in _NO_LINKS and (is_own or is_rare)

        rows = [each.sentence for each in other.mentions if links(each.entity)]
        if not rows:
            return None
        naming = [each.sentence for each in other.mentions if each.entity in asked]
        chosen = {next((row for row in rows if row in naming), rows[0]), *naming[:1]}
        sentences = [each for each in other.sentences if each.id in chosen]
        entities = frozenset(each.entity for each in other.mentions if each.sentence in chosen) | other.subjects
        return Lead(other.shown(sentences) + " ", tuple(each.id for each in sentences), entities)


def _naming_one(mentions: list[Occurrence], passage: Passage, known: dict[str, Known]) -> list[Occurrence]:
    """Without those that no name can stand for: "my sister" if she has none, and a "they" that is several people."""
    anaphors = [each for each in mentions if each.form in ("pronoun", "description")]
    spans = Counter((each.start, each.end) for each in anaphors if not each.is_tentative)

    def is_plural(each: Occurrence) -> bool:
        word = passage.text[each.start - passage.start : each.end - passage.start].lower()
        return known[each.entity].entity.type == "person" and (spans[each.start, each.end] > 1 or word in _PLURAL)

    unfit = {each for each in anaphors if is_plural(each) or not known[each.entity].has_name}
    return [each for each in mentions if each not in unfit]


def _trusted(mentions: list[Occurrence], subjects: set[str], called: dict[str, str]) -> list[Occurrence]:
    """Without a "she" that was given to a bare surname, in a passage that is about someone whom it never names."""
    if not subjects or any(each.entity in subjects and each.form == "name" for each in mentions):
        return mentions
    return [each for each in mentions if each.form != "pronoun" or " " in called[each.entity]]


def _on_topic(names: list[Named]) -> set[int] | None:
    """People count before things."""
    known = [name for name in names if name.pieces]
    telling = [name for name in known if name.type == "person"] or known
    rarest = min((len(name.pieces) for name in telling), default=0)
    return {row for name in telling if len(name.pieces) <= 3 * rarest for row in name.pieces} if known else None
