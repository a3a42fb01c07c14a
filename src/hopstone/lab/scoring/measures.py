"""What is counted for each kind of case. Everything goes through the public interface."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from hopstone.api.collection import Collection
from hopstone.errors import InputError, UnknownDocumentError, UnknownNameError
from hopstone.lab.scoring.cases import Claim, Facts, Occurrence, Pair, Person, Question
from hopstone.lab.scoring.correctness import is_called, is_document, is_right, tokens
from hopstone.lab.scoring.scores import Miss, Scores
from hopstone.records import Reference

_SURE = 0.8
_LEAST_OVERLAP = 0.25  # of a labelled mention and a found one, as a share of their union


def questions(notes: Collection, cases: Iterable[Question], mode: Literal["auto", "graph", "reader"]) -> Scores:
    scores = Scores()
    for case in cases:
        answer = notes.ask(case.question, mode, within=case.within)
        if answer.text is None:
            is_good = not case.answers
        else:
            is_good = any(is_right(answer.text, each, case.question) for each in case.answers)
            scores.count("precision", is_good)
            scores.count("sure", *[is_good] * (answer.confidence >= _SURE))
            scores.count_quotes(notes, answer.evidence)
        scores.judge("right" if case.answers else "refused", is_good, Miss(case.question, case.answers, answer.text))
        if case.sources:
            found = list(dict.fromkeys(hit.document for hit in notes.search(case.question, 10, within=case.within)))
            is_found = [any(is_document(id, name) for id in found[:5]) for name in case.sources]
            scores.count("search recall@5", sum(is_found) / len(is_found))
    return scores


def pairs(notes: Collection, cases: Iterable[Pair]) -> Scores:
    scores = Scores()
    for case in cases:
        try:
            connection = notes.relate(case.head, case.tail, within=case.within)
            paths, relations = connection.paths, connection.relations
        except UnknownNameError:
            paths, relations = [], []
        names, bridges = [name for each in case.bridges for name in each], paths[0].bridges if paths else ()
        miss = Miss(f"{case.head} and {case.tail}", names, [each.name for each in bridges] if paths else None)
        if not names:
            scores.judge("kept apart", not paths and not relations, miss)
            continue
        scores.judge("bridge@1", is_crossed := any(is_called(each, names) for each in bridges), miss)
        if case.relations:
            scores.count("labelled", is_crossed and [hop.label for hop in paths[0].hops] == case.relations)
        if case.inferred:
            scores.count("inferred", any(case.inferred in each.label for each in relations[:1]))
        scores.count_quotes(notes, (quote for path in paths for hop in path.hops for quote in hop.evidence))
    return scores


def claims(notes: Collection, cases: Iterable[Claim]) -> Scores:
    scores = Scores()
    for case in cases:
        findings = notes.verify(case.claim, within=case.within)
        verdicts, quotes = [each.verdict for each in findings], [q for each in findings for q in each.evidence]
        is_accepted = set(verdicts) == {"supported"}
        is_good = is_accepted == case.supported
        scores.count("precision", *[is_good] * is_accepted)
        scores.judge("accepted" if case.supported else "rejected", is_good, Miss(case.claim, case.supported, verdicts))
        scores.count_quotes(notes, quotes)
        if case.evidence:
            scores.count("evidence@1", bool(quotes) and any(_is_nested(quotes[0].text, e) for e in case.evidence))
    if {"accepted", "rejected"} <= scores.figures().keys():
        scores.count("balanced", (scores.mean("accepted") + scores.mean("rejected")) / 2)
    return scores


def people(notes: Collection, cases: Iterable[Person]) -> Scores:
    """A person's own entity is the one that has most of their mentions, unless it has more of someone else's."""
    scores = Scores()
    given = [(case, [_entity_at(notes, each) for each in case.forms]) for case in cases]
    owners: dict[str, int] = {}
    for (id, person), _ in Counter((id, n) for n, (_, ids) in enumerate(given) for id in ids if id).most_common():
        if id not in owners and person not in owners.values():
            owners[id] = person
    for person, (case, ids) in enumerate(given):
        for form, id in zip(case.forms, ids, strict=True):
            is_own = owners.get(id) == person
            scores.judge(f"{form.form}s", is_own, Miss(f"{form.text} in {form.document}", case.name, id or None))
            scores.count("precision", *[is_own] * (id in owners))
        for other in case.others if person in owners.values() else ():
            miss = Miss(f"{other.text} in {other.document}", "someone else", case.name)
            scores.judge("kept apart", owners.get(_entity_at(notes, other)) != person, miss)
    return scores


def facts(notes: Collection, cases: Iterable[Facts], properties: set[str]) -> Scores:
    """Only the facts that have one of the `properties` count."""
    scores = Scores()
    for case in cases:
        missed, wrong = set(case.facts), set()
        for fact in (each for each in notes.facts(document=case.document) if each.property in properties):
            meant = [
                (head, property, tail)
                for head, property, tail in sorted(case.facts)
                if property == fact.property
                and is_called(fact.head, case.entities[head])
                and is_called(fact.tail, case.entities[tail])
            ]
            missed -= set([each for each in meant if each in missed][:1])
            wrong |= set() if meant else {(fact.head.name, fact.property, fact.tail.name)}
        right = [True] * len(set(case.facts) - missed)
        scores.count("precision", *right, *[False] * len(wrong))
        scores.count("recall", *right, *[False] * len(missed))
        scores.count("F1", *right, *right, *[False] * (len(wrong) + len(missed)))
        if missed or wrong:
            expected = [(case.entities[head][0], p, case.entities[tail][0]) for head, p, tail in sorted(missed)]
            scores.misses.append(Miss(case.document, expected, sorted(wrong)))
    return scores


def _is_nested(one: str, other: str) -> bool:
    shorter, longer = sorted((" ".join(tokens(one)), " ".join(tokens(other))), key=len)
    return bool(shorter) and shorter in longer


def _entity_at(notes: Collection, form: Occurrence) -> str:
    """The id of the entity that a labelled mention was given to, or "" if to none."""
    document = next((id for id in notes.documents() if is_document(id, form.document)), None)
    if document is None:
        raise UnknownDocumentError.among(form.document, notes.documents())
    text = notes.text(document)
    if form.start is not None:
        start, end = form.start, form.start + len(form.text)
    elif found := re.search(r"(?<!\w)" + r"\s+".join(map(re.escape, form.text.split())) + r"(?!\w)", text):
        start, end = found.span()
    else:
        raise InputError(f'{document} does not have the words "{form.text}". Copy them from it.')

    def overlap(other: Reference) -> float:
        return (min(end, other.end) - max(start, other.start)) / (max(end, other.end) - min(start, other.start))

    sentences = notes.excerpt(document, start, end).sentences
    best = max((each for s in sentences for each in s.references if each.form != "value"), key=overlap, default=None)
    return best.entity.id if best and overlap(best) >= _LEAST_OVERLAP else ""
