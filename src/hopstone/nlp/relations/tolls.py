"""How many died, were hurt or were saved, as facts that two accounts can be compared by.

    Fourteen men were drowned when the Alma sank.

gives (Alma, "number dead", Fourteen). A toll is of the ship, event or place that its sentence names, or else of the
last that its paragraph did.
"""

from collections.abc import Iterator

from spacy.tokens import Token

from hopstone.english import classes, words
from hopstone.nlp.discourse import Discourse, Mention, Referent
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.sentences import Sentence

_CONFIDENCE = 0.7  # set by rule, not calibrated
_REACH = 3  # sentences
_UNDERGOERS = ("nsubjpass", "dobj")
_INTRANSITIVE = ("die", "drown", "perish", "survive", "attend")


def tolls(discourse: Discourse, sentence: Sentence) -> Iterator[Claim]:
    for number in (each for each in discourse.mentions(sentence) if each.referent.kind == "number"):
        if verb := _toll_verb(number):
            label, via = f"number {classes('toll').get(verb.lemma_, 'dead')}", frozenset([verb.i])
            for occasion, named in _occasions(discourse, sentence).items():
                evidence = tuple(dict.fromkeys([sentence, named]))
                yield Claim(occasion, label, number.referent, _CONFIDENCE, evidence, via=via)


def _toll_verb(number: Mention) -> Token | None:
    """The verb whose victims an exact number counts: not "about twenty", "two more" or "two of the horses"."""
    counted = number.head.head if number.head.dep_ == "nummod" else number.head
    parts = [each for child in counted.children if child.lower_ == "of" for each in child.children]
    noun, verb = parts[0] if counted == number.head and parts else counted, counted.head
    is_vague = any(each not in number.span for each in number.head.lefts) or any(
        each.lower_ in ("more", "other", "another") for each in (counted, *counted.children)
    )
    is_people = noun == number.head or noun.lemma_.lower() in words("person", "kin", "counted")
    if verb.lemma_ in ("lose", "cost") and any(each.lower_ in ("lives", "hands", "souls") for each in verb.children):
        return verb if is_people and not is_vague else None  # "ten men lost their lives", "it cost ten lives"
    is_undergone = counted.dep_ in _UNDERGOERS or (counted.dep_ == "nsubj" and verb.lemma_ in _INTRANSITIVE)
    return verb if verb.lemma_ in classes("toll") and is_undergone and is_people and not is_vague else None


def _occasions(discourse: Discourse, sentence: Sentence) -> dict[Referent, Sentence]:
    for earlier in reversed(discourse.sentences[max(sentence.index - _REACH, 0) : sentence.index + 1]):
        named = [each.referent for each in discourse.mentions(earlier) if earlier.block == sentence.block]
        found = [each for each in named if not each.is_value and each.kind not in ("person", "group")]
        if found:
            return dict.fromkeys(found[:2], earlier)
    return {}
