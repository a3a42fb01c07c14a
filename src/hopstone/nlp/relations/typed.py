"""Facts with Wikidata properties: the network's scores, held to what the text asserts and what can be true."""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
from spacy.tokens import Token

from hopstone.models.transformer import Vectors
from hopstone.nlp.discourse import Discourse, Mention
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.consistency import is_grounded, is_possible, reconcile
from hopstone.nlp.relations.factuality import is_asserted
from hopstone.nlp.relations.model import Model
from hopstone.nlp.relations.phrases import set_phrases
from hopstone.nlp.relations.window import Link, Window

# F1 is highest near 0.25, but a wrong fact costs a reader more than a missing one does, above all about a person.
_THRESHOLD, _PERSONAL_THRESHOLD = 0.4, 0.5
_AS_GOOD = 1.5  # a link whose logit is within this of the best one's is evidence too


def typed_facts(discourse: Discourse, window: Window, states: Vectors, model: Model) -> list[Claim]:
    """The window's facts, given a row of encoder `states` for each token. A fact has a claim for each sentence."""
    if not window.links:
        return []
    is_introduction = discourse.subject is not None and window.sentences[0].index == 0
    read = [claim for claim in _claims(window, states, model) if is_grounded(claim)]
    read = [claim for claim in read if is_introduction or _is_local(claim)]
    firm = [claim for each in window.sentences for claim in set_phrases(discourse, each, model.properties)]
    return reconcile(read, model.properties, firm)


def _is_local(claim: Claim) -> bool:
    """Whether a fact is in one sentence, concerns the subject, or is between two people.

    The model learned from encyclopedia introductions, where a town and a country on one page belong together.
    In a letter, or deep in a long article, they seldom do.
    """
    return (
        len(claim.evidence) == 1
        or any(end.is_subject for end in (claim.head, claim.tail))
        or claim.head.kind == claim.tail.kind == "person"
    )


def _claims(window: Window, states: Vectors, model: Model) -> Iterator[Claim]:
    scores = model.score(window, states)
    properties, referents = list(model.properties.items()), list(window.referents)
    links = defaultdict(list)
    asserted = functools.cache(is_asserted)  # many links pass through the same words
    for link, (forwards, backwards) in zip(window.links, scores.shares, strict=True):
        links[link.first.referent, link.second.referent].append((link, forwards))
        links[link.second.referent, link.first.referent].append((link, backwards))
    for one, other, column in np.argwhere(scores.pairs >= _THRESHOLD).tolist():
        head, (property_, label), tail = referents[one], properties[column], referents[other]
        probability = float(scores.pairs[one, other, column])
        is_doubtful = probability < _PERSONAL_THRESHOLD and "person" in (head.kind, tail.kind)
        if is_doubtful or not is_possible(head, property_, tail):
            continue
        for link in _evidence([(link, shares[column]) for link, shares in links[head, tail]], asserted):
            sentences = tuple(dict.fromkeys([link.second.sentence, link.first.sentence]))
            via = frozenset(token.i for token in link.path)
            yield Claim(head, label, tail, probability, sentences, property_, via)


def _evidence(links: list[tuple[Link, float]], asserted: Callable[[Token], bool]) -> list[Link]:
    """Those of a pair's links that speak for a fact, unless their sentence denies or doubts it."""
    best = max((share for _, share in links), default=0.0)
    return [link for link, share in links if share >= best - _AS_GOOD and _is_asserted(link, asserted)]


def _is_asserted(link: Link, asserted: Callable[[Token], bool]) -> bool:
    """Only the words between the two mentions count: "Ada did not visit her father Tom" leaves Tom her father."""
    if link.path:
        return all(map(asserted, link.path[1:-1]))
    is_personal = "person" in (link.first.referent.kind, link.second.referent.kind)
    return not is_personal or all(map(_takes_part, (link.first, link.second)))


def _takes_part(mention: Mention) -> bool:
    """Unlike the Oxford of "There was no hope of studying at Oxford"."""
    verb = next((token for token in mention.head.ancestors if token.pos_ in ("VERB", "AUX")), None)
    return verb is None or mention.referent.is_subject or is_asserted(verb)
