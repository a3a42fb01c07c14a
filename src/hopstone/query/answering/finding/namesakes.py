"""Which of several bearers of a name a question means, by what it calls them: "the photographer Tom Vane"."""

from hopstone.query.answering.finding.signals import coverage
from hopstone.query.answering.grammar.form import kind_of
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Question, Word
from hopstone.store import Store
from hopstone.store.graph import Known

_MOST_BEARERS, _SENTENCES = 8, 20
_CLEAR_LEAD = 0.25  # in how nearly a bearer is given a word of the label


def told_apart(store: Store, question: Question) -> Question:
    """The question with each labelled name held to the bearer whom the label clearly fits best."""
    for at, word in enumerate(question.words):
        if word.name and 1 < len(word.name.entities) <= _MOST_BEARERS and (label := _label(question.words, at)):
            fits = {known: _fit(store, known, label) for known in word.name.entities}
            best, second = sorted(fits, key=lambda known: -fits[known])[:2]
            if fits[best] - fits[second] >= _CLEAR_LEAD:
                question = question.replacing(at, at + 1, Named.of(store, word.name.text, [best]))
    return question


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
    beside, around = (coverage(label, text) for text in (" ".join(near), " ".join(q.text for q in quotes.values())))
    return max(max(one, other / 2) for one, other in zip(beside, around, strict=True)) if beside else 0.0
