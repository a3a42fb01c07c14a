"""A name that fits several people: which of them a question means, and telling the user who else there is."""

from collections.abc import Collection, Iterator
from statistics import fmean

from hopstone.english.morphology import lemma, lemmas
from hopstone.query.answering.grammar.form import kind_of
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Question, Word
from hopstone.query.answering.matching.lexicon import likeness
from hopstone.query.scope import Scope
from hopstone.store import Store
from hopstone.store.graph import Known

_MOST_BEARERS, _SENTENCES, _MOST_LISTED = 8, 20, 5
_CLEAR_LEAD = 0.25  # in how nearly a bearer is given a word of the label


def told_apart(store: Store, question: Question) -> Question:
    """The question with each labelled name held to the bearer whom the label fits best: "the photographer Vane"."""
    for at, word in enumerate(question.words):
        if word.name and 1 < len(word.name.entities) <= _MOST_BEARERS and (label := _label(question.words, at)):
            fits = {known: _fit(store, known, label) for known in word.name.entities}
            best, second = sorted(fits, key=lambda known: -fits[known])[:2]
            if fits[best] - fits[second] >= _CLEAR_LEAD:
                question = question.replacing(at, at + 1, Named.of(store, word.name.text, [best]))
    return question


def disclosed(store: Store, scope: Scope, names: list[Named], about: Collection[str]) -> Iterator[str]:
    """For each name that fits several people in the scope, which of them the evidence is `about`."""
    for name in (name for name in names if len(name.entities) > 1):
        people = {known.entity.id: known.entity for known in name.entities if known.entity.type == "person"}
        documents = {(id, segment >> 24) for id, segment in store.graph.segments_of(people) if segment in scope}
        homes = [each for each in store.graph.presence_of(people) if (each.entity, each.document) in documents]
        shown = {e.entity: f"{people[e.entity].name} ({e.name})" for e in sorted(homes, key=lambda e: e.mentions)}
        taken, others = ([shown[id] for id in people if id in shown and (id in about) == is_it] for is_it in (1, 0))
        if len(shown) > 1 and taken:
            yield f'Took "{name.text}" to mean {_listed(taken)}.' + f" There is also {_listed(others)}." * bool(others)
        elif len(shown) > 1:
            yield f'"{name.text}" may be {_listed(others)}.'


def _listed(people: list[str]) -> str:
    more = len(people) - _MOST_LISTED
    return "; ".join(people[:_MOST_LISTED]) + (f"; and {more} more" if more > 0 else "")


def _label(row: tuple[Word, ...], at: int) -> list[str]:
    """The noun before the name, or the words between commas after it."""
    if at > 0 and kind_of(row[at - 1]) == "person":
        return [row[at - 1].lower]
    after = [word.lower for word in row[at + 1 :]]
    if after[:2] not in ([",", "the"], [",", "a"]):
        return []
    end = at + 1 + (after.index(",", 1) if "," in after[1:] else len(after))
    return [word.lower for word in row[at + 2 : end] if word.is_content]


def _fit(store: Store, known: Known, label: list[str]) -> float:
    """By the words that stand beside the name, and for half as much by the rest of its sentences."""
    mentions = store.graph.occurrences_of([known.entity.id])[:_SENTENCES]
    quotes = store.texts.quotes(each.sentence for each in mentions)
    near = []
    for each in mentions:
        quote = quotes[each.sentence]
        near += quote.text[: each.start - quote.start].split()[-4:] + quote.text[each.end - quote.start :].split()[:4]
    beside, around = (_coverage(label, text) for text in (" ".join(near), " ".join(q.text for q in quotes.values())))
    return fmean(max(one, other / 2) for one, other in zip(beside, around, strict=True))


def _coverage(label: list[str], text: str) -> list[float]:
    said = set(lemmas(text))
    return [max((likeness(lemma(word), other) for other in said), default=0.0) for word in label]
