"""Measuring coreference on labelled texts that were not trained on."""

from collections import Counter
from collections.abc import Iterable, Iterator

from hopstone.english import words
from hopstone.lab.coreference.alignment import Alignment
from hopstone.lab.coreference.labels import Gold, Labelled
from hopstone.nlp.coreference import resolve
from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.passages import EncodedText

Text = tuple[Labelled, EncodedText]


def gap_f1(texts: Iterable[Text]) -> float:
    outcomes: Counter[tuple[bool, bool]] = Counter()
    for labelled, text in texts:
        pronoun, *names = labelled.mentions
        referent = _referent_at(resolve(labelled.document, text), pronoun)
        outcomes.update((_is_named_at(referent, name), name.entity == pronoun.entity) for name in names)
    right = outcomes[True, True]
    return round(200 * right / (2 * right + outcomes[True, False] + outcomes[False, True]), 1)


def people(texts: Iterable[Text]) -> dict[str, float]:
    """Of the names, singular pronouns and speeches of named people, how many go to that person's one referent.

    `precision` is the share that are right, of those given to some such person.
    """
    found: dict[str, list[bool]] = {}
    for labelled, text in texts:
        given = list(_given(labelled, resolve(labelled.document, text)))
        own: dict[str, Referent] = {}
        for (person, referent), _ in Counter(
            (person, referent) for _, person, referent in given if referent
        ).most_common():
            if person not in own and referent not in own.values():
                own[person] = referent
        for form, person, chosen in given:
            is_right = chosen is not None and chosen is own.get(person)
            found.setdefault(form, []).append(is_right)
            found.setdefault("precision", []).extend([is_right] * (chosen in own.values() and form != "speakers"))
    return {form: round(100 * sum(outcomes) / len(outcomes), 1) for form, outcomes in sorted(found.items())}


def _given(labelled: Labelled, discourse: Discourse) -> Iterator[tuple[str, str, Referent | None]]:
    alignment, said = Alignment(labelled), labelled.document.text
    names = [
        (gold, mention.referent)
        for sentence in discourse.sentences
        for mention in discourse.mentions(sentence)
        if mention.form == "name" and (gold := alignment.of_span(sentence, mention.span)) and gold.is_person
    ]
    named = {gold.entity for gold, _ in names}
    yield from (("names", gold.entity, referent) for gold, referent in names)
    pronouns = words("pronoun.gender", "pronoun.speaker", "pronoun.addressee")
    for gold in labelled.mentions:
        if gold.entity in named and said[gold.start : gold.end].lower() in pronouns:
            yield "pronouns", gold.entity, _referent_at(discourse, gold)
    for gold in (each for each in labelled.quotations if each.entity in named):
        located = discourse.locate(gold.start, gold.end)
        if located and 2 * len(located[1]) > len(located[0].span):
            yield "speakers", gold.entity, discourse.speakers[located[0].index]


def _referent_at(discourse: Discourse, gold: Gold) -> Referent | None:
    located = discourse.locate(gold.start, gold.end)
    mention = discourse.at(located[0], located[1][0]) if located else None
    return mention.referent if mention else None


def _is_named_at(referent: Referent | None, gold: Gold) -> bool:
    places = (m.sentence.locate(m.span) for m in (referent.mentions if referent else ()) if m.form == "name")
    return any(start < gold.end and gold.start < end for start, end in places)
