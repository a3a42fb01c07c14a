"""Facts that a relational noun states: kinship, and bonds such as a master's or a friend's.

Such a noun has two ends. In "Tom's niece, Ada" it says *whose* she is, and *who* she is. Each end is found by one of a
few constructions, and any of the one kind can go with any of the other.
"""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Token

from hopstone.english import classes
from hopstone.english.kinship import Kin
from hopstone.nlp.discourse import Mention, Referent
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.constructions.cast import Cast, is_person, sex
from hopstone.nlp.relations.constructions.nouns import SPOUSE, Noun, relational_nouns
from hopstone.nlp.relations.constructions.who import predicated, who
from hopstone.nlp.relations.constructions.whose import whose

_BONDS = {"owner": ("owned by", "P127"), "employer": ("employer", "P108")}
_OWNED = ("property", "slave")  # which state "owned by" from the other side


def relatives(cast: Cast) -> Iterator[Claim]:
    """The claims of a sentence's relational nouns. Kinship is given from one side only."""
    for noun in relational_nouns(cast):
        if pair := _each_others(cast, noun):
            yield _claim(cast, pair[0], replace(noun, kin=noun.kin and replace(noun.kin, gender="")), pair[1])
        named = [each for each in who(cast, noun) if _fits(each, noun) and not _has_namesake(cast, each)]
        _tell_apart([each.referent for each in named] if noun.kin == Kin(("parent",)) else [])
        owners = [each for each in whose(cast, noun, named) if is_person(each)] if named else []
        for owner in owners:
            yield from (_claim(cast, owner, noun, each) for each in named if each.referent is not owner.referent)
        if noun.kin and noun.kin.moves == ("child",) and cast.word(noun.end) == "of":
            yield from _parents_married(cast, owners)
            _tell_apart([each.referent for each in owners])


def kin_claim(cast: Cast, owner: Mention, kin: Kin, relative: Mention, via: Token) -> Claim:
    kin = replace(kin, gender=kin.gender or sex(relative.referent))
    return cast.claim(owner, kin.label, relative, via, kin.property)


def _claim(cast: Cast, owner: Mention, noun: Noun, other: Mention) -> Claim:
    if noun.kin:
        return kin_claim(cast, owner, noun.kin, other, noun.word)
    if noun.word.lemma_.lower() in _OWNED:
        return cast.claim(other, "owned by", owner, noun.word, "P127")
    label, property_ = _BONDS.get(noun.word.lemma_.lower(), (noun.word.lemma_.lower(), None))
    return cast.claim(owner, label, other, noun.word, property_)


def _fits(mention: Mention, noun: Noun) -> bool:
    """Ann is no one's brother, but a "he" is, whatever his name."""
    own = classes("pronoun.gender").get(mention.head.lower_) or sex(mention.referent)
    return is_person(mention) and (not (noun.kin and noun.kin.gender) or own in ("", noun.kin.gender))


def _has_namesake(cast: Cast, mention: Mention) -> bool:
    """In "John Glasgow was given to Stevens' son John" the two are taken for one man, and are not."""
    named = (each for each in cast.discourse.mentions(cast.sentence) if each.form == "name" == mention.form)
    return any(each.referent is mention.referent and len(each.span) > len(mention.span) for each in named)


def _each_others(cast: Cast, noun: Noun) -> list[Mention]:
    """Tom and Ned were brothers; Ann and Ruth are first cousins."""
    is_mutual = noun.kin and noun.kin.converse().moves == noun.kin.moves and noun.is_plural
    is_bare = cast.word(noun.end) not in ("of", "to") and noun.word.head.i == noun.opening - 1
    people = predicated(cast, noun) if is_mutual and is_bare else []
    return people if len(people) == 2 and all(map(is_person, people)) else []


def _parents_married(cast: Cast, parents: list[Mention]) -> Iterator[Claim]:
    """In "son of Tom and his wife Ruth" the wife is Tom's, whomever "his" was taken for."""
    between = range(parents[0].span.end, parents[1].span.start) if len(parents) == 2 else ()
    for word in (cast.doc[i] for i in between if cast.word(i) in ("wife", "husband", "queen", "consort")):
        yield kin_claim(cast, parents[0], SPOUSE, parents[1], word)


def _tell_apart(parents: list[Referent]) -> None:
    """If one of two parents is a woman, the other is the father."""
    for one, other in itertools.permutations(parents, 2) if len(parents) == 2 else ():
        if not sex(one) and sex(other):
            one.gender = "male" if sex(other) == "female" else "female"
