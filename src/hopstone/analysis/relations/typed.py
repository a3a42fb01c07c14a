"""Facts with Wikidata properties: the network's scores, held to what the text asserts and what can be true."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from hopstone.analysis.discourse import Mention, Referent
from hopstone.analysis.relations.claim import Claim
from hopstone.analysis.relations.factuality import is_asserted
from hopstone.analysis.relations.model import Model
from hopstone.analysis.relations.window import Link, Window
from hopstone.models.transformer import Vectors

THRESHOLD = 0.3
_PERSONAL_THRESHOLD = 0.45  # a wrong father costs a reader more than a wrong county does
_AS_GOOD = 1.5  # a link whose logit is within this of the best one's is evidence too

_PARENTS = {"P22": "male", "P25": "female"}
_KIN = {"P26", "P40", "P3373", *_PARENTS}
_ONLY_ONE = {"P569", "P570", *_PARENTS}
_INVERSES = {"P26": "P26", "P3373": "P3373", "P22": "P40", "P25": "P40"}


def typed_facts(window: Window, states: Vectors, model: Model) -> list[Claim]:
    """The window's facts, given a row of encoder `states` for each token. A fact has a claim for each sentence."""
    if not window.links:
        return []
    scores = model.score(window, states)
    ids, referents = list(model.properties), list(window.referents)
    links = defaultdict(list)
    for link, (forwards, backwards) in zip(window.links, scores.shares, strict=True):
        links[link.first.referent, link.second.referent].append((link, forwards))
        links[link.second.referent, link.first.referent].append((link, backwards))
    claims = []
    for row, place, column in np.argwhere(scores.pairs >= THRESHOLD).tolist():
        head, property_, tail = referents[row], ids[column], referents[place]
        confidence = round(float(scores.pairs[row, place, column]), 3)
        if _is_credible(head, property_, tail, confidence):
            for link in _evidence([(link, shares[column]) for link, shares in links[head, tail]]):
                sentences = tuple(dict.fromkeys([link.second.sentence, link.first.sentence]))
                via = frozenset(token.i for token in link.path)
                claims.append(Claim(head, model.properties[property_], tail, confidence, sentences, property_, via))
    claims = _consistent(claims)
    return _distinct([*claims, *_inverses(claims, model.properties)])


def _is_credible(head: Referent, property_: str, tail: Referent, confidence: float) -> bool:
    """A date has no properties, a ship no siblings, and a woman is no one's father."""
    if head.is_value or (confidence < _PERSONAL_THRESHOLD and "person" in (head.kind, tail.kind)):
        return False
    if property_ in _PARENTS and tail.gender not in ("", _PARENTS[property_]):
        return False
    return property_ not in _KIN or (head.may_be_person and tail.may_be_person)


def _evidence(links: list[tuple[Link, float]]) -> list[Link]:
    """Those of a pair's links that speak for a fact, unless their sentence denies or doubts it."""
    best = max((share for _, share in links), default=0.0)
    return [link for link, share in links if share >= best - _AS_GOOD and _is_asserted(link)]


def _is_asserted(link: Link) -> bool:
    """Only the words between the two mentions count: "Ada did not visit her father Tom" leaves Tom her father."""
    if link.path:
        return all(map(is_asserted, link.path[1:-1]))
    is_personal = "person" in (link.first.referent.kind, link.second.referent.kind)
    return not is_personal or all(map(_takes_part, (link.first, link.second)))


def _takes_part(mention: Mention) -> bool:
    """Unlike the Oxford of "There was no hope of studying at Oxford"."""
    verb = next((token for token in mention.head.ancestors if token.pos_ in ("VERB", "AUX")), None)
    return verb is None or mention.referent.is_subject or is_asserted(verb)


def _consistent(claims: list[Claim]) -> list[Claim]:
    """Two people are kin in one way, and a person has one father, one mother, one birth and one death.

    A rival that is stated in another sentence stays: documents do contradict themselves, and readers should see it.
    """
    kept: list[Claim] = []
    taken: dict[object, object] = {}
    for claim in sorted(claims, key=lambda claim: -claim.confidence):
        seats: list[tuple[object, object]] = []
        if claim.property in _ONLY_ONE:
            seats.append(((claim.head, claim.property, claim.evidence[0]), claim.tail))
        if claim.property in _KIN:
            elder = (
                claim.tail if claim.property in _PARENTS else claim.head if claim.property == "P40" else claim.property
            )
            seats.append((frozenset((claim.head, claim.tail)), elder))
        if claim.property in _PARENTS:
            seats.append(((claim.head, claim.tail), claim.property))
        if all(taken.get(seat, holder) == holder for seat, holder in seats):
            taken.update(seats)
            kept.append(claim)
    return kept


def _inverses(claims: list[Claim], labels: dict[str, str]) -> Iterator[Claim]:
    """Kinship from the other side, so that it can be followed either way: Tom's child Ada has Tom as her father."""
    by_gender = {gender: property_ for property_, gender in _PARENTS.items()}
    for claim in claims:
        inverse = by_gender.get(claim.head.gender) if claim.property == "P40" else _INVERSES.get(claim.property or "")
        if inverse:
            yield replace(claim, head=claim.tail, tail=claim.head, label=labels[inverse], property=inverse)


def _distinct(claims: list[Claim]) -> list[Claim]:
    """One claim for each fact and sentence, the surest first."""
    best: dict[object, Claim] = {}
    for claim in sorted(claims, key=lambda claim: -claim.confidence):
        best.setdefault((claim.head, claim.property, claim.tail, claim.evidence[0]), claim)
    return list(best.values())
