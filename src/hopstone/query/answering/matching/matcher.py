"""The best matches for a question among some stored passages."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from hopstone.english.morphology import content_words, lemma
from hopstone.query.answering.matching.alignment import Alignment
from hopstone.query.answering.matching.lexicon import entry, nearest
from hopstone.query.answering.matching.meaning import Meaning
from hopstone.query.answering.matching.patterns import Name, Question, looks_personal, understand
from hopstone.query.answering.matching.scoring import Filler, fillers
from hopstone.query.answering.matching.subgraphs import joining, subgraph
from hopstone.store import Store
from hopstone.store.feed import StoredGraph, graphs_in
from hopstone.store.texts import Passage

_MOST_SENTENCES, _MOST_MATCHES = 4, 8
_BEHIND = 1.1  # a sentence that lacks more of the question than this, beside the best, is not read
_BY_PLACE = 0.05
_SIGNS = {
    "time": ("date-entity",),
    "age": ("age",),
    "duration": ("temporal-", "date-interval"),
    "number": (":quant",),
    "calling": (":domain", "have-org-role-91"),
}
_BY_RANK = 0.93  # what is left of a score for each passage that search put ahead of its own


@dataclass(frozen=True)
class Match:
    """Characters `start` to `end` of a document, which fill the question's `amr-unknown`.

    `sentence` and `passage` are rows, `entity` is the answer's if it has one, and `subgraph` is PENMAN.
    """

    sentence: int
    passage: int
    start: int
    end: int
    entity: str | None
    score: float
    subgraph: str


def matches(
    store: Store,
    question: str,
    passages: Sequence[int],
    asked: Mapping[str, Collection[str]],
    likely: Collection[int] = (),
) -> list[Match]:
    """The likeliest answers in these passages, best first. None for a yes-or-no question.

    `asked` gives each name, as the question writes it, the ids of the entities that it may mean.
    `likely` has the rows of sentences that are worth matching even if they have few of its words.
    """
    understood = understand(question, _names(store, asked))
    if understood is None or understood.hole is None:
        return []
    found: list[tuple[float, Filler, Alignment, int, StoredGraph]] = []
    for passage, stored, text in _promising(store, understood, passages, likely):
        meaning = _meaning(stored, text)
        if not meaning.nodes:  # an imported graph may have nothing but connectives
            continue
        alignment = Alignment(understood, meaning)
        prior = _BY_RANK ** passages.index(passage)
        found += [(prior * filler.score, filler, alignment, passage, stored) for filler in fillers(alignment)]
    return [_match(*each) for each in sorted(found, key=lambda each: -each[0])[:_MOST_MATCHES]]


def subgraph_of(
    store: Store, passage: Passage, start: int, end: int, asked: Mapping[str, Collection[str]]
) -> str | None:
    """The subgraph for an answer that was found without matching, at characters `start` to `end` of the document."""
    for _, stored in graphs_in(store.database, [passage.id]):
        for name in _names(store, asked) if stored.start <= start < stored.end else ():
            return joining(_meaning(stored, _text(passage, stored)), start - stored.start, end - stored.start, name)
    return None


def _meaning(stored: StoredGraph, text: str) -> Meaning:
    spans = {name: (start - stored.start, end - stored.start) for name, (start, end) in stored.spans.items()}
    return Meaning(text, stored.penman, spans, stored.entities)


def _names(store: Store, asked: Mapping[str, Collection[str]]) -> list[Name]:
    known = store.graph.known(id for ids in asked.values() for id in ids)
    names = []
    for text, ids in asked.items():
        types = {known[id].entity.type for id in ids if id in known}
        is_person = "person" in types if types else looks_personal(text)
        names += [Name(text, ids, "person" if is_person else min(types))] if types or is_person else []
    return names


def _promising(
    store: Store, question: Question, rows: Sequence[int], likely: Collection[int]
) -> list[tuple[int, StoredGraph, str]]:
    """The few sentences that have most of the question, since reading a graph takes longer than counting words."""
    passages = store.texts.passages(rows)
    sentences = [(row, stored, _text(passages[row], stored)) for row, stored in graphs_in(store.database, passages)]
    ranked = sorted(
        ((_promise(question, *each[1:]) - _BY_PLACE * rows.index(each[0]), each) for each in sentences),
        key=lambda pair: -pair[0],
    )
    best = [sentence for total, sentence in ranked[:_MOST_SENTENCES] if total >= ranked[0][0] - _BEHIND]
    return best + [each for _, each in ranked[len(best) :] if each[1].sentence in likely][:_MOST_SENTENCES]


def _promise(question: Question, stored: StoredGraph, text: str) -> float:
    said = {form for word in content_words(text) for form in (word, lemma(word))}
    said |= {word for word in ("bear", "die") if f"/ {word}-0" in stored.penman}  # dates in brackets
    signs = _SIGNS.get(question.hole.want, ()) if question.hole else ()
    total = 0.5 * any(sign in stored.penman for sign in signs)
    cosines = nearest([min(term.words, default="") for term in question.terms], sorted(said) or [""])
    for term, cosine in zip(question.terms, cosines.tolist(), strict=True):
        if term.name and any(id in term.name.entities for id in stored.entities.values()):
            total += term.weight
        elif term.words & said:
            total += term.weight * (0.6 if term.name else 1)
        elif term.name:
            total += term.weight * 0.5 * any(f"/ {pronoun})" in stored.penman for pronoun in ("he", "she", "they"))
        elif not term.is_name:
            is_related = any(said & (entry(word).synonyms | entry(word).derived) for word in term.words)
            total += term.weight * max(0.7 * is_related, 0.6 * cosine)
    return total


def _text(passage: Passage, stored: StoredGraph) -> str:
    return passage.text[stored.start - passage.start : stored.end - passage.start]


def _match(score: float, filler: Filler, alignment: Alignment, passage: int, stored: StoredGraph) -> Match:
    node, place = alignment.meaning.nodes[filler.node], alignment.answers[filler.node]
    entity = node.entity if place == (node.first, node.last) or not node.is_name else None
    graph = subgraph(alignment, filler.node, *place)
    return Match(stored.sentence, passage, stored.start + filler.start, stored.start + filler.end, entity, score, graph)
