"""Whom and what a question names, and which documents have heard of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from hopstone.english import words
from hopstone.entities.lookup import find, spot
from hopstone.names import fold, is_given_name, located_words
from hopstone.store import Store
from hopstone.store.graph import Known

_TWO_QUESTIONS = re.compile(r"(where|when|why|how|who),? and (where|when|why|how)( .*)", re.IGNORECASE)


@dataclass(frozen=True)
class Asked:
    """A name as the question writes it, the entities that it may mean, and the rows of the documents that have it."""

    start: int
    text: str
    entities: list[Known]
    documents: set[int]

    @property
    def is_person(self) -> bool:
        return bool(self.entities) and self.entities[0].entity.type == "person"


def asked_names(store: Store, question: str) -> list[Asked]:
    """The question's names, from left to right.

    A run of capitals is one name, so "Florence Vane" is not taken for the city of Florence and some other Vane.
    """
    located = located_words(question)
    spotted = {(located[s.start][1], located[s.end - 1][2]): s for s in spot(store, question)}
    found = {place: each.entities for place, each in spotted.items()}
    for start, end in _capital_runs(question):
        inside = {place: each for place, each in spotted.items() if place[0] < end and start < place[1]}
        if any(first <= start and end <= last for first, last in inside):
            continue
        entities = find(store, question[start:end])
        longer = [place for place, each in inside.items() if each.end - each.start > 1 and not entities]
        found = {place: known for place, known in found.items() if place not in inside or place in longer}
        if not longer:
            found[start, end] = entities
    return [_asked(store, start, question[start:end], known) for (start, end), known in sorted(found.items())]


def respelt(store: Store, name: str) -> str | None:
    """The one name in the documents that differs from this one by one slip of the pen."""
    vocabulary = {word for key in store.graph.name_keys() for word in key.split()}
    spellings = set()
    for word, start, end in located_words(name):
        if len(word) > 4 and not is_given_name(word):
            near = process.extract(word, vocabulary, scorer=OSA.distance, score_cutoff=1, limit=None)
            spellings |= {name[:start] + other.title() + name[end:] for other, _, _ in near}
    known = [spelling for spelling in spellings if _asked(store, 0, spelling, find(store, spelling)).documents]
    return known[0] if len(known) == 1 else None


def parts(question: str) -> list[str]:
    """
    >>> parts("Where and when was she born?")
    ['Where was she born?', 'When was she born?']
    """
    both = _TWO_QUESTIONS.fullmatch(question)
    return [both[1] + both[3], both[2].title() + both[3]] if both else [question]


def is_yes_or_no(question: str) -> bool:
    """ "Did she marry?" is; "Was Ada or Tom born first?" is not."""
    folded = fold(question)
    return bool(folded) and folded[0] in words("auxiliary") and "or" not in folded


def _asked(store: Store, start: int, text: str, entities: list[Known]) -> Asked:
    if entities:
        documents = {each.document for each in store.graph.presence_of(known.entity.id for known in entities)}
    else:
        documents = store.texts.documents_with(" ".join(word for word in fold(text) if word not in words("honorific")))
    return Asked(start, text, entities, documents)


def _capital_runs(question: str) -> Iterator[tuple[int, int]]:
    """Where capitalised words stand together. In a question typed all in capitals they say nothing."""
    run: list[tuple[str, int, int]] = []
    for number, (word, start, end) in enumerate([*located_words(question), ("", 0, 0)]):
        is_capital = question[start:end][:1].isupper() and not question.isupper()
        is_capital &= (word not in words("function") or question[end : end + 1] == ".") and (
            number > 0 or is_given_name(word)
        )
        if run and not (is_capital and re.fullmatch(r"[.'’-]? ?", question[run[-1][2] : start])):
            if any(_may_be_name(each) for each, _, _ in run):
                yield run[0][1], run[-1][2]
            run = []
        if is_capital:
            run.append((word, start, end))


def _may_be_name(word: str) -> bool:
    """Not an office or a common abbreviation that happens to have a capital."""
    return len(word) > 2 and not any(
        word in words(name) for name in ("honorific", "person", "noun", "kin", "nationality")
    )
