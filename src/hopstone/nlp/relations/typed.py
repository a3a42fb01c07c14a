"""Facts with Wikidata properties: the network's scores, held to what the words state and what can be true."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from hopstone.english import words
from hopstone.english.kinship import PROPERTIES, term
from hopstone.models.transformer import Vectors
from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.constructions.cast import is_sure
from hopstone.nlp.relations.constructions.particulars import is_of_baptism
from hopstone.nlp.relations.features import Features
from hopstone.nlp.relations.model import Model
from hopstone.nlp.relations.support import support, wording
from hopstone.nlp.relations.window import Link, Window
from hopstone.records.assertions import INFERRED

# F1 is highest near 0.25, but a wrong fact costs a reader more than a missing one does.
_THRESHOLD, _TO_INFER = 0.33, 0.4
# The second stage's probabilities are low, since the corpora leave many stated facts unlabelled.
_STATED, _SUGGESTED = 0.25, 0.01
VITAL = {"P19", "P20", "P569", "P570"}  # birth and death
_CITIZENSHIP = "P27"
_CONTAINMENT = {"P131", "P150"}
_AS_GOOD = 1.5  # a link whose logit is within this of the best one's is evidence too


def typed_facts(discourse: Discourse, window: Window, states: Vectors, model: Model) -> list[Claim]:
    """The window's facts, given a row of encoder `states` for each token. A fact has a claim for each sentence.

    The network is at home in the introduction of an article about something, and there it needs less support.
    What it only infers, from two sentences or from where someone lived, is labelled so.
    """
    is_introduction = discourse.subject is not None and window.sentences[0].index == 0
    features = Features(window)

    def is_stated(claim: Claim, link: Link) -> bool:
        is_lenient = is_introduction and not (claim.property in VITAL and len(claim.evidence) > 1)
        probability = support(model.support, claim.property or "", wording(features, link, claim.head))
        return probability >= (_SUGGESTED if is_lenient else _STATED)

    found = [
        (claim, _is_inferred(claim, link))
        for claim, link in _proposals(window, states, model)
        if (is_introduction or _is_local(claim)) and (claim.property not in PROPERTIES or _has_its_term(claim, link))
        if "person" not in (claim.head.kind, claim.tail.kind) or (is_stated(claim, link) and _has_sure_ends(link))
        if not (claim.property == "P569" and is_of_baptism(link.second))
    ]
    stated = {(claim.head, claim.property, claim.tail) for claim, is_inferred in found if not is_inferred}
    return [
        replace(claim, label=claim.label + INFERRED) if is_inferred else claim
        for claim, is_inferred in found
        if not is_inferred or (claim.confidence >= _TO_INFER and (claim.head, claim.property, claim.tail) not in stated)
    ]


def _is_inferred(claim: Claim, link: Link) -> bool:
    """A citizenship is stated by "a Danish painter" and "a citizen of Cuba", but not by "born in Havana, Cuba"."""
    if claim.property != _CITIZENSHIP:
        return not _is_local(claim)
    is_epithet = claim.tail.kind == "group" and not any(word.pos_ in ("ADP", "VERB") for word in link.path)
    return not (link.path and (is_epithet or any(word.lower_ in words("citizenship") for word in link.path)))


def _has_sure_ends(link: Link) -> bool:
    return is_sure(link.first) and is_sure(link.second)


def _has_its_term(claim: Claim, link: Link) -> bool:
    """Whether the one kin term on the path names the kinship that is proposed. The network knows no in-laws."""
    terms = [(word, kin) for word in link.path if (kin := term(word.text))]
    proposed = term(claim.label)
    if len(terms) != 1 or not proposed:
        return False
    word, kin = terms[0]
    is_plain = not any(each.text == "-" or each.lower_ in words("relative_prefix") for each in word.children)
    is_of_tail = link.second.referent is claim.tail and word.doc[word.i + 1 : word.i + 2].text in ("of", "to")
    is_of_tail |= link.first.referent is claim.tail and link.first.head.dep_ == "poss"
    return is_plain and proposed.moves == (kin.converse() if is_of_tail else kin).moves


def _is_local(claim: Claim) -> bool:
    """Whether a fact is in one sentence, or concerns the subject.

    The model learned from encyclopedia introductions, where a town and a country on one page belong together.
    In a letter, or deep in a long article, they seldom do.
    """
    return len(claim.evidence) == 1 or claim.head.is_subject or claim.tail.is_subject


def _proposals(window: Window, states: Vectors, model: Model) -> Iterator[tuple[Claim, Link]]:
    scores = model.score(window, states)
    properties, referents = list(model.properties.items()), list(window.referents)
    for one, other, column in np.argwhere(scores.pairs >= _THRESHOLD).tolist():
        head, (property_, label), tail = referents[one], properties[column], referents[other]
        readings = window.readings[head, tail] if _is_possible(head, property_, tail) else []
        best = max((scores.shares[at][column] for at in readings), default=0.0)
        for link in (window.links[at[0]] for at in readings if scores.shares[at][column] >= best - _AS_GOOD):
            sentences = tuple(dict.fromkeys([link.second.sentence, link.first.sentence]))
            via = frozenset(token.i for token in link.path)
            yield Claim(head, label, tail, float(scores.pairs[one, other, column]), sentences, property_, via), link


def _is_possible(head: Referent, property_: str, tail: Referent) -> bool:
    """A date has no properties, a ship no siblings, and no town lies in "Belgian"."""
    is_in_group = property_ in _CONTAINMENT and "group" in (head.kind, tail.kind)
    is_misfit = property_ in PROPERTIES and not head.kind == tail.kind == "person"
    return not (head.is_value or is_in_group or is_misfit)
