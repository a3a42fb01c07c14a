"""Answering by reading the passages that search finds."""

import calendar
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from hopstone.answering.context import Context, context
from hopstone.answering.polar import verdict
from hopstone.answering.question import Asked, is_yes_or_no
from hopstone.english import words
from hopstone.models.reader import reader
from hopstone.names import fold
from hopstone.records import Answer
from hopstone.search.index import Index
from hopstone.search.ranking import Query, Ranked
from hopstone.store import Store
from hopstone.store.graph import Occurrence
from hopstone.store.texts import Passage

_SEARCHED, _READ = 10, 4  # passages
_LEAST_MARGIN = 0.0  # the reader's log-odds against "no answer"
_SEARCH_WEIGHT = 8.0  # log-odds that a passage loses for scoring nothing, against the best one, in the search
_MONTHS = {month.lower() for month in calendar.month_name}
_SURE = 9.0  # no further passage is read after this
_LITERAL = 0.75  # the confidence of a yes or no, by rule


@dataclass(frozen=True)
class _Shown:
    """A passage, ready to read. `handicap` is what its answer loses for not being the best in the search."""

    passage: Passage
    context: Context
    handicap: float


@dataclass(frozen=True)
class _Candidate:
    """Characters `start` to `end` of a passage's document."""

    score: float
    passage: Passage
    start: int
    end: int


def read(store: Store, index: Index, question: str, names: list[Asked]) -> Answer:
    """The best answer that any one passage about the `names` gives."""
    shown = list(_contexts(store, Query(store, index, question).ranked(_SEARCHED), names))
    if is_yes_or_no(question):
        return _yes_or_no(store, question, names, shown)
    best = None
    for each in shown:
        reading = reader().read(question, each.context.text)
        place = reading and each.context.locate(reading.start, reading.end)
        if reading and place and _can_answer(each.context.text[reading.start : reading.end], question):
            candidate = _Candidate(reading.margin - each.handicap, each.passage, *place)
            best = candidate if best is None or candidate.score > best.score else best
            if best.score > _SURE:
                break
    if best is None or best.score < _LEAST_MARGIN:
        return Answer(None, 0.0, note="No passage that was found answers the question.")
    return _answer(store, best)


def _can_answer(text: str, question: str) -> bool:
    """A choice ("Ada or Tom?") is answered in the question's own words, and nothing else is. A date is no place."""
    is_date = all(word.isdigit() or word in _MONTHS or word in words("function") for word in fold(text))
    if is_date and re.match(r"(?i)where\b|.*\bplace of\b", question):
        return False
    is_choice = bool(re.search(r", .* or |^(?:Was|Were|Is|Are|Did|Does) .* or ", question))
    return (set(fold(text)) - words("function") <= set(fold(question))) == is_choice


def _contexts(store: Store, ranked: list[Ranked], names: list[Asked]) -> Iterator[_Shown]:
    passages = store.texts.passages(each.passage for each in ranked)
    occurrences = store.graph.occurrences_in_passages(passages)
    called = {id: known.entity.name for id, known in store.graph.known({each.entity for each in occurrences}).items()}
    asked = {known.entity.id: name.text for name in names if name.is_person for known in name.entities}
    on_topic = _on_topic(names)
    readable = [each for each in ranked if on_topic is None or passages[each.passage].document in on_topic]
    for each in readable[:_READ]:
        passage = passages[each.passage]
        shown = context(passage, (m for m in occurrences if m.passage == passage.id), called, asked)
        yield _Shown(passage, shown, _SEARCH_WEIGHT * (1 - each.score / max(readable[0].score, 1e-9)))


def _on_topic(names: list[Asked]) -> set[int] | None:
    """The documents that mention the least known people, or else things, that the question names."""
    telling = [name for name in names if name.is_person] or names
    rarest = min((len(name.documents) for name in telling), default=0)
    return {row for name in telling if len(name.documents) <= 3 * rarest for row in name.documents} if names else None


def _yes_or_no(store: Store, question: str, names: list[Asked], shown: list[_Shown]) -> Answer:
    for each in shown:
        for sentence in store.texts.sentences([each.passage.id]):
            if text := verdict(question, each.context.within(sentence.start, sentence.end), [n.text for n in names]):
                return Answer(text, _LITERAL, tuple(store.texts.quotes([sentence.id]).values()))
    return Answer(None, 0.0, note="No one sentence says so, or denies it, in the question's words.")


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
