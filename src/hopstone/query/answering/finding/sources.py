"""The passages in which to look for a question's answer, each with what the store knows of it."""

import functools
from collections import Counter
from dataclasses import dataclass, replace

from hopstone.nlp.normalisation.ocr_correction import correct
from hopstone.nlp.normalisation.rewriting import Rewritten
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.tables.entries import entries
from hopstone.query.scope import Scope
from hopstone.query.search.index import Index
from hopstone.query.search.ranking import Query, Ranked
from hopstone.store import Store
from hopstone.store.graph import Known, Occurrence
from hopstone.store.texts import Passage, StoredSentence

_PLURAL = ("we", "us", "our", "they", "them", "their")


@dataclass(frozen=True, eq=False)
class Source:
    """A passage. `subjects` are whom its document or its row is about.

    `cells` is the sentence that has a row's cells. `retrieval` is its share of the best score in the search.
    """

    passage: Passage
    sentences: list[StoredSentence]
    mentions: list[Occurrence]
    known: dict[str, Known]
    subjects: frozenset[str]
    cells: int | None = None
    retrieval: float = 1.0

    def holding(self, start: int, end: int) -> list[StoredSentence]:
        return [each for each in self.sentences if each.start < end and start < each.end]

    def text(self, start: int, end: int) -> str:
        """Some characters of the document, on one line and with OCR's slips put right."""
        return " ".join(self.mended.text[self.place(start) : self.place(end)].split())

    def place(self, offset: int) -> int:
        """Where an offset of the document is in `mended`."""
        return self.mended.shown(max(offset - self.passage.start, 0))

    @functools.cached_property
    def mended(self) -> Rewritten:
        names = dict.fromkeys(self.known[each.entity].entity.name for each in self.mentions)
        return correct(Rewritten(self.passage.text), " ".join(names))


class Sources:
    """What a search for one question finds."""

    def __init__(self, store: Store, index: Index, question: Question) -> None:
        self._store, self._index, self._question = store, index, question
        self._loaded: dict[int, Source] = {}

    def on_topic(self, most: int) -> list[Source]:
        """The best passages of the documents that mention the least known of those whom the question names."""
        segments = _on_topic(self._question.names, self._index.scope)
        return self.anywhere(most) if segments is None else self._ranked(self._query.among(segments, most))

    def anywhere(self, most: int) -> list[Source]:
        """The best passages, with those that are a hop away from them."""
        return self._ranked(self._query.ranked(most))

    def of(self, rows: list[int]) -> list[Source]:
        """Those of some passages that are in the scope."""
        self._load([row for row in rows if row not in self._loaded])
        return [self._loaded[row] for row in rows if self._loaded[row].passage.segment in self._index.scope]

    @functools.cached_property
    def _query(self) -> Query:
        return Query(self._store, self._index, str(self._question))

    def _ranked(self, ranked: list[Ranked]) -> list[Source]:
        sources = self.of([each.passage for each in ranked])
        best = max(ranked[0].score, 1e-9) if ranked else 1.0
        return [replace(one, retrieval=max(each.score, 0.0) / best) for one, each in zip(sources, ranked, strict=True)]

    def _load(self, rows: list[int]) -> None:
        store = self._store
        passages = store.texts.passages(rows)
        mentions = store.graph.occurrences_in_passages(rows)
        sentences = store.texts.sentences(rows)
        pages = store.graph.subjects_in({passage.document for passage in passages.values()})
        tabled = {each.sentence: each for each in entries(store, list(passages.values()))}
        about = {entity for entity, _ in pages} | {each.subject.id for each in tabled.values()}
        known = store.graph.known({each.entity for each in mentions} | about)
        for row, passage in passages.items():
            own = _naming_one([each for each in mentions if each.passage == row], passage, known)
            held = [each for each in sentences if each.passage == row]
            entry = tabled.get(held[0].id) if held else None
            subjects = (
                {entry.subject.id} if entry else {entity for entity, segment in pages if segment == passage.segment}
            )
            self._loaded[row] = Source(
                passage, held, own, known, frozenset(subjects), entry.sentence if entry else None
            )


def _naming_one(mentions: list[Occurrence], passage: Passage, known: dict[str, Known]) -> list[Occurrence]:
    """Without a "they" that is several people, for which no one name can stand."""
    anaphors = [each for each in mentions if each.form in ("pronoun", "description")]
    spans = Counter((each.start, each.end) for each in anaphors if not each.is_tentative)

    def is_plural(each: Occurrence) -> bool:
        word = passage.text[each.start - passage.start : each.end - passage.start].lower()
        return known[each.entity].entity.type == "person" and (spans[each.start, each.end] > 1 or word in _PLURAL)

    unfit = set(filter(is_plural, anaphors))
    return [each for each in mentions if each not in unfit]


def _on_topic(names: list[Named], scope: Scope) -> set[int] | None:
    """People count before things."""
    known = [(name, own) for name in names if (own := {segment for segment in name.segments if segment in scope})]
    telling = [own for name, own in known if name.type == "person"] or [own for _, own in known]
    rarest = min(map(len, telling), default=0)
    return {segment for own in telling if len(own) <= 3 * rarest for segment in own} or None
