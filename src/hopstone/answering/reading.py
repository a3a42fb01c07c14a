"""Answering by reading the passages that search finds."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from hopstone.answering.context import context
from hopstone.answering.question import Asked, asked_names
from hopstone.errors import InputError
from hopstone.models.reader import reader
from hopstone.names import fold
from hopstone.records import Answer
from hopstone.search.index import Index
from hopstone.search.ranking import Query, Ranked
from hopstone.store import Store
from hopstone.store.graph import Occurrence
from hopstone.store.texts import Passage

_SEARCHED, _READ = 10, 4  # passages
_LEAST_MARGIN = -1.0  # the reader's log-odds against "no answer"
_SEARCH_WEIGHT = 8.0  # log-odds that a passage loses for scoring nothing, against the best one, in the search
_ONE_SURE_ANSWER = 9.0  # no further passage is read after this


@dataclass(frozen=True)
class _Candidate:
    """Characters `start` to `end` of a passage's document."""

    score: float
    passage: Passage
    start: int
    end: int


def read(store: Store, index: Index, question: str) -> Answer:
    question = " ".join(question.split())
    if not reader().fits(question):
        raise InputError("The question is too long to read. Keep it under about 80 words.")
    query = Query(store, index, question)
    names = asked_names(store, question, query.names)
    for name in names:
        if not name.entities and not store.texts.has_phrase(name.text):
            return Answer(None, 0.0, reason=f'They do not mention "{name.text}".')
    best = None
    for candidate in _candidates(store, question.rstrip("?. ") + "?", query.ranked(_SEARCHED), names):
        best = candidate if best is None or candidate.score > best.score else best
        if best.score > _ONE_SURE_ANSWER:
            break
    if best is None or best.score < _LEAST_MARGIN:
        return Answer(None, 0.0, reason="No passage that was found answers the question.")
    return _answer(store, best)


def _candidates(store: Store, question: str, ranked: list[Ranked], names: list[Asked]) -> Iterator[_Candidate]:
    passages = store.texts.passages(each.passage for each in ranked)
    occurrences = store.graph.occurrences_in_passages(passages)
    called = {id: known.entity.name for id, known in store.graph.known({each.entity for each in occurrences}).items()}
    asked = {known.entity.id: name.text for name in names for known in name.entities if known.entity.type == "person"}
    on_topic = _on_topic(store, names)
    readable = [each for each in ranked if on_topic is None or passages[each.passage].document in on_topic]
    for each in readable[:_READ]:
        passage = passages[each.passage]
        shown = context(passage, (m for m in occurrences if m.passage == passage.id), called, asked)
        reading = reader().read(question, shown.text)
        if reading and (place := shown.locate(reading.start, reading.end)):
            if not set(fold(shown.text[reading.start : reading.end])) <= set(fold(question)) or " or " in question:
                handicap = _SEARCH_WEIGHT * (1 - each.score / max(readable[0].score, 1e-9))
                yield _Candidate(reading.margin - handicap, passage, *place)


def _on_topic(store: Store, names: list[Asked]) -> set[int] | None:
    """The documents that mention the least known thing that the question names. None if it names nothing known."""
    known = [name for name in names if name.entities]
    if not known:
        return None
    people = [name for name in known if name.entities[0].entity.type == "person"]
    rarest = min(sum(each.documents for each in name.entities) for name in people or known)
    chosen = [name for name in people or known if sum(each.documents for each in name.entities) <= 3 * rarest]
    return {each.document for each in store.graph.presence_of(k.entity.id for name in chosen for k in name.entities)}


def _answer(store: Store, best: _Candidate) -> Answer:
    passage = best.passage
    sentences = [s.id for s in store.texts.sentences([passage.id]) if s.start < best.end and best.start < s.end]
    quotes = store.texts.quotes(sentences)
    mentions = [m for m in store.graph.occurrences_in_passages([passage.id]) if not m.is_tentative]
    confidence = round(1 / (1 + math.exp(-best.score / 3)), 2)
    evidence = tuple(dict.fromkeys(quotes[sentence] for sentence in sentences))
    return Answer(_wording(store, best, mentions), confidence, evidence)


def _wording(store: Store, best: _Candidate, mentions: list[Occurrence]) -> str:
    """The words themselves; but a name for a pronoun, a whole name for part of one, and a date beside "last spring"."""
    passage = best.passage
    around = next(
        (m for m in mentions if m.start <= best.start and best.end <= m.end and m.form != "description"), None
    )
    start, end = (around.start, around.end) if around and around.form == "name" else (best.start, best.end)
    text = " ".join(passage.text[start - passage.start : end - passage.start].split()).strip(' ,;:"“”')
    if around is None or around.form == "name":
        return text
    entity = store.graph.known([around.entity])[around.entity].entity
    if around.form == "pronoun":
        return entity.name
    is_relative = entity.type == "date" and not any(
        word.isdigit() and len(word) > 2
        for word in fold(passage.text[around.start - passage.start : around.end - passage.start])
    )
    return f"{text} ({entity.name})" if is_relative else text
