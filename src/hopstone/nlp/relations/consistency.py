"""What can be true together. The network scores each property of each pair by itself, and so may contradict itself."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace

from hopstone.english import words
from hopstone.nlp.discourse import Referent
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.cues import gender

_FATHER, _MOTHER, _SPOUSE, _CHILD, _SIBLING = "P22", "P25", "P26", "P40", "P3373"
_PARENTS = {"male": _FATHER, "female": _MOTHER}
_INVERSES = {_FATHER: _CHILD, _MOTHER: _CHILD, _SPOUSE: _SPOUSE, _SIBLING: _SIBLING}
_KIN = {_CHILD, *_INVERSES}
_ONLY_ONE = {_FATHER, _MOTHER, "P569", "P570"}  # and the dates of birth and death
_CONTAINMENT = {"P131", "P150"}


def is_possible(head: Referent, property_: str, tail: Referent) -> bool:
    """A date has no properties, a ship no siblings, a woman is no one's father, and no town lies in "Belgian"."""
    if head.is_value:
        return False
    if property_ in _CONTAINMENT:
        return "group" not in (head.kind, tail.kind)
    if property_ in _PARENTS.values() and _PARENTS.get(tail.gender, property_) != property_:
        return False
    return property_ not in _KIN or all(end.may_be_person and not _is_only_somewhere(end) for end in (head, tail))


def _is_only_somewhere(referent: Referent) -> bool:
    return bool(referent.mentions) and all(mention.is_somewhere for mention in referent.mentions)


def is_grounded(claim: Claim) -> bool:
    """Kinship needs a word for it in the evidence. A shared surname, or "studied with", is not enough."""
    lemmas = (token.lemma_.lower() for sentence in claim.evidence for token in sentence.span)
    return claim.property not in _KIN or any(word in words("kin") or word in words("kinship") for word in lemmas)


def reconcile(claims: list[Claim], labels: Mapping[str, str], firm: Sequence[Claim] = ()) -> list[Claim]:
    """The claims that no surer one contradicts, with kinship stated from both sides. The `firm` ones prevail."""
    kept: dict[Hashable, Claim] = {}
    answers: dict[Hashable, Hashable] = {}
    ranked = sorted([*claims, *_inverses(claims, labels)], key=lambda claim: -claim.confidence)
    for claim in (*firm, *_inverses(firm, labels), *ranked):
        settled = dict(_questions(claim))
        if all(answers.get(question, answer) == answer for question, answer in settled.items()):
            answers |= settled
            kept.setdefault((claim.head, claim.property, claim.tail, claim.evidence[0]), claim)
    return list(kept.values())


def _questions(claim: Claim) -> Iterator[tuple[Hashable, Hashable]]:
    """The questions with only one answer that a claim settles: who is Ada's father? what is Tom to Ada?

    Two sentences may name different fathers. Documents do contradict themselves, and their readers should see it.
    """
    head, property_, tail = claim.head, claim.property, claim.tail
    if property_ in _ONLY_ONE:
        yield (head, property_, claim.evidence[0]), tail
    if property_ in _PARENTS.values():
        yield (head, tail), property_
    if property_ in _KIN:
        elder = {_CHILD: head, _FATHER: tail, _MOTHER: tail}
        yield frozenset((head, tail)), elder.get(property_, property_)


def _inverses(claims: Sequence[Claim], labels: Mapping[str, str]) -> Iterator[Claim]:
    """Tom's child Ada has Tom as her father."""
    for claim in claims:
        inverse = _PARENTS.get(gender(claim.head)) if claim.property == _CHILD else _INVERSES.get(claim.property or "")
        if inverse:
            yield replace(claim, head=claim.tail, tail=claim.head, label=labels[inverse], property=inverse)
