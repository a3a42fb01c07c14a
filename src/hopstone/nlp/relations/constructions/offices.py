"""Who takes up an office or lays it down: was elected chairman of the Council; succeeded Tom as clerk."""

from collections.abc import Iterator

from spacy.tokens import Token

from hopstone.english import classes, words
from hopstone.nlp.discourse import Mention
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.constructions.cast import Cast, is_person
from hopstone.nlp.relations.constructions.dependencies import objects
from hopstone.nlp.relations.constructions.roles import slot

_FOLLOWING = ("succeed", "replace")
_OF_ONESELF = ("abdicate", "become", "quit", "resign", "retire")


def offices(cast: Cast) -> Iterator[Claim]:
    """The office is the label if the sentence names its body, and otherwise the tail."""
    for noun in (each for each in cast.sentence.span if each.lower_ in words("sole.office", "post")):
        start = noun.i
        while cast.word(start - 1) in words("office") or cast.tag(start - 1) == "HYPH" or _is_part(cast, start - 1):
            start -= 1
        office = cast.doc[start : noun.i + 1].text.lower()
        bodies = [each for each in cast.all_meant(objects(noun, "of")) if not each.referent.is_value]
        for holder in filter(is_person, _holders(cast, noun)):
            if bodies:
                yield cast.claim(holder, f"{office} of", bodies[0], noun)
            elif not cast.name_at(noun.i):
                yield cast.claim(holder, "position held", cast.value(start, noun.i + 1, office), noun, "P39")


def _is_part(cast: Cast, at: int) -> bool:
    """The "town" of "town clerk"."""
    return cast.tag(at) == "NN" and cast.doc[at].dep_ == "compound"


def _holders(cast: Cast, noun: Token) -> list[Mention]:
    is_after_as = noun.dep_ == "pobj" and noun.head.lower_ == "as"
    verb = noun.head.head if is_after_as else noun.head
    if not (is_after_as or noun.dep_ in ("oprd", "attr")) or verb.lemma_.lower() not in classes("tenure"):
        return []
    return slot(cast, verb, "agent" if verb.lemma_.lower() in (*_FOLLOWING, *_OF_ONESELF) else "patient")
