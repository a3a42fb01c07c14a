"""Whether the words that join two mentions state a fact about a person.

The network says what is likely of a pair, as an encyclopedia has it: a petitioner to the United States is its
citizen. This second stage sees only the wording, and learned from novels and testimony too.
It is a logistic regression for each property, over the features of a link.
"""

import math
from collections.abc import Iterator, Mapping

from hopstone.nlp.discourse import Mention, Referent
from hopstone.nlp.relations.features import Features, governors
from hopstone.nlp.relations.window import Link

Weights = Mapping[str, Mapping[str, float]]  # for each property, each feature's weight. The feature "" is the intercept

_OF_NAMES_ALONE = ("names:", "between:")
_NEAR = 4  # tokens


def support(weights: Weights, property_: str, features: list[str]) -> float:
    """The probability that a wording states a property. None states one that was never seen of a person."""
    if property_ not in weights:
        return 0.0
    return (1 + math.tanh(sum(weights[property_].get(feature, 0.0) for feature in ("", *features)) / 2)) / 2


def wording(features: Features, link: Link, subject: Referent) -> list[str]:
    """The features of a link, as they bear on a fact whose head is `subject`."""
    is_forwards = link.first.referent is subject
    head, tail = (link.first, link.second) if is_forwards else (link.second, link.first)
    directed = (feature for feature in features.link(link) if not feature.startswith(_OF_NAMES_ALONE))
    found = [f"{'>' if is_forwards else '<'}{feature}" for feature in directed]
    found += [f"head:{head.referent.kind}", f"tail:{tail.referent.kind}"]
    if head.sentence is tail.sentence:
        found += (f"on path:{token.lemma_.lower()}" for token in link.path[1:-1] if token.pos_ != "PROPN")
        found += (*_surroundings("head", head), *_surroundings("tail", tail))
    else:
        found += _across("head", head, tail) + _across("tail", tail, head)
    return list(dict.fromkeys(found))


def _surroundings(end: str, mention: Mention) -> Iterator[str]:
    """The words that a mention hangs from, and those just before it, which tell where the parse has gone wrong."""
    span, opening = mention.span, mention.sentence.span.start
    yield f"{end} under:{' '.join(token.lemma_.lower() for token in governors(mention)[:2])}"
    before = span.doc[max(span.start - _NEAR, opening) : span.start]
    yield from (f"{end} after:{token.lemma_.lower()}" for token in before if token.pos_ in ("NOUN", "VERB", "ADJ"))


def _across(end: str, mention: Mention, other: Mention) -> list[str]:
    """ "The music was composed by Lena Roth" speaks of a text's subject without naming it, and of nothing else."""
    if not other.referent.is_subject:
        return []
    about = f"about {other.referent.kind}"
    nearest = (f"{about} {end} by:{token.lemma_.lower()}" for token in governors(mention)[:3])
    return [f"{about} {end}", *nearest, *(f"{about} {feature}" for feature in _surroundings(end, mention))]
