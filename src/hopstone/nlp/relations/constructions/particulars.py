"""What a sentence says of one person alone: a trade, an age, an abode, a life's span."""

import re
from collections.abc import Iterator

from spacy.tokens import Token

from hopstone.english import words
from hopstone.english.dates.vocabulary import CARDINALS, number
from hopstone.nlp.discourse import Mention
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.constructions.cast import Cast, is_person
from hopstone.nlp.relations.constructions.dependencies import (
    is_unbroken,
)

_COUNT = rf"(?P<count>\d{{1,3}}|{'|'.join(reversed(CARDINALS))})"
_AGE = re.compile(
    rf"(?ai)\b(?:(?P<aged>aged|(?:at|of) the age of) (?:about )?)?{_COUNT}"
    r"(?(aged)(?![\s-]+(?:month|week|day|or|to)|\d)(?: years)?| years (?:old|of age))\b"
)
_BAPTISED = re.compile(r"(?i)\b(?:bapti[sz]ed|christened|baptism|bapt?\.?|bp\.?|chr\.):?(?: (?:on|in|c\.))?(?: the)?$")
_SERVING = ("work", "employ", "serve", "train", "apprentice", "hire", "act")


def particulars(cast: Cast) -> Iterator[Claim]:
    yield from _trades(cast)
    yield from _ages(cast)
    yield from _abodes(cast)
    yield from _life_span(cast)
    yield from _baptisms(cast)


def _trades(cast: Cast) -> Iterator[Claim]:
    """I am a carpenter; Tom Vane, a seed merchant; a planter named Benford; she worked as a cook."""
    for noun in cast.sentence.span:
        if _is_trade(noun) and not cast.name_at(noun.i) and not _is_other_sense(cast, noun):
            for person in (each for each in _bearers(cast, noun) if each.referent.kind == "person"):
                start = noun.i
                while cast.tag(start - 1) == "NN" and cast.doc[start - 1].dep_ == "compound":
                    start -= 1
                trade = cast.value(start, noun.i + 1, cast.doc[start : noun.i + 1].text.lower())
                yield cast.claim(person, "occupation", trade, noun, "P106")


def _is_trade(noun: Token) -> bool:
    is_listed = noun.lower_ in words("stating.occupation", "trade", "person") and noun.tag_ in ("NN", "NNP")
    return is_listed and noun.lower_ not in words("anybody", "station", "stating.no_occupation")


def _is_other_sense(cast: Cast, noun: Token) -> bool:
    """ "The baker's son" and "the baker boy" are no bakers, "Doctor Vane" has a title, and "your servant" is polite."""
    is_idiom = noun.is_title and noun.lower_ in words("honorific")
    is_idiom |= any(each.lower_ == "your" for first in (noun, *noun.conjuncts) for each in first.lefts)
    is_idiom |= (cast.word(noun.i - 1), noun.lower_) == ("old", "maid")
    is_idiom |= noun.lower_ == "judge" and cast.word(noun.i - 1) in ("good", "better", "best", "bad", "poor", "no")
    return is_idiom or cast.tag(noun.i + 1) in ("POS", "HYPH", "NN", "NNS") or cast.tag(noun.i - 1) == "HYPH"


def _bearers(cast: Cast, noun: Token) -> list[Mention]:
    first = noun
    while first.dep_ == "conj" and first.head.pos_ == "NOUN" and is_unbroken(first.head, first):
        first = first.head
    if first.dep_ == "attr" and first.head.lemma_ in ("be", "become"):
        return [] if cast.word(first.head.i - 1) in ("so", "there", "here") else cast.subjects(first.head)
    verb = next((each for each in first.ancestors if each.pos_ == "VERB"), first)
    if first.dep_ == "pobj" and first.head.lower_ == "as" and verb.lemma_ in _SERVING:
        return cast.all_meant(child for child in verb.children if child.dep_ == "dobj") or cast.subjects(verb)
    before = cast.person_before(first.left_edge.i) if first.dep_ == "appos" else None
    is_listed = cast.word(noun.i + 1) == "," and noun.dep_ in ("conj", "appos")
    return [before] if before else [] if is_listed else cast.named_after(noun)


def _ages(cast: Cast) -> Iterator[Claim]:
    """Ada, aged 73; Nancy was seventeen years old; he left at the age of twelve."""
    offset = cast.sentence.span.start_char
    for match in _AGE.finditer(cast.sentence.text):
        span = cast.doc.char_span(offset + match.start(), offset + match.end(), alignment_mode="expand")
        if span and cast.word(span.start - 1) not in ("or", "to", "and", "than", "under", "over", "-"):
            for person in filter(is_person, _of_age(cast, span[0], span.root)):
                age = cast.value(span.start, span.end, str(number(match["count"].lower())), "number")
                yield cast.claim(person, "age", age, span.root, "P3629")


def _of_age(cast: Cast, first: Token, root: Token) -> list[Mention]:
    if named := cast.person_before(first.i - (cast.word(first.i - 1) == "about")):
        return [named] if first.lower_ != "at" or named.head.dep_.startswith("nsubj") else []
    verb = root.head
    is_said_of_subject = verb.lemma_ in ("be", "die") or (first.lower_ == "at" and not _has_object(verb))
    is_said_of_subject &= verb.lemma_ != "be" or not any(each.lower_ == "before" for each in verb.lefts)
    subjects = cast.subjects(verb) if is_said_of_subject and verb.pos_ in ("VERB", "AUX") else []
    return subjects if len(subjects) == 1 else []


def _has_object(verb: Token) -> bool:
    return any(child.dep_ == "dobj" and child.pos_ != "NOUN" for child in verb.children)


def _abodes(cast: Cast) -> Iterator[Claim]:
    """Philip Eales, of Stepney."""
    for person in cast.discourse.mentions(cast.sentence):
        at = person.span.end
        if person.form == "name" and person.referent.kind == "person" and cast.word(at) == ",":
            at += 1 + (cast.word(at + 1) in ("late", "now"))
            place = cast.name_at(at + 1) if cast.word(at) == "of" else None
            if place and place.referent.kind == "place" and cast.tag(place.span.end) != "POS":
                yield cast.claim(person, "residence", place, cast.doc[at], "P551")


def is_of_baptism(date: Mention) -> bool:
    """Baptised on 4 May 1850; bapt. 1620."""
    before = date.span.doc[max(date.span.start - 4, date.sentence.span.start) : date.span.start]
    return date.referent.kind == "date" and bool(_BAPTISED.search(before.text))


def _baptisms(cast: Cast) -> Iterator[Claim]:
    """Ada Vane (baptised 4 May 1850 – 9 June 1921); Piet Oost, bapt. 1620."""
    for date in filter(is_of_baptism, cast.discourse.mentions(cast.sentence)):
        for at in range(max(date.span.start - 3, cast.start), date.span.start):
            if _BAPTISED.match(cast.word(at)) and (person := cast.person_before(at)):
                yield cast.claim(person, "date of baptism", date, cast.doc[at], "P1636")


def _life_span(cast: Cast) -> Iterator[Claim]:
    """Ada Vane (4 May 1850, Leeds – 9 June 1921, York). Each half has a date, and then may have a place."""
    mentions = cast.discourse.mentions(cast.sentence)
    for bracket in (token for token in cast.sentence.span if token.text == "("):
        end = next((i for i in range(bracket.i, cast.end) if cast.word(i) == ")"), bracket.i)
        inside = [each for each in mentions if bracket.i < each.span.start < end]
        dates = [each for each in inside if each.referent.kind == "date"]
        person = cast.person_before(bracket.i + 1) if len(dates) == 2 else None
        if person and any(cast.word(i) in ("–", "-") for i in range(dates[0].span.end, dates[1].span.start)):
            for date, label, property_ in zip(dates, ("place of birth", "place of death"), ("P19", "P20"), strict=True):
                at = date.span.end + (cast.word(date.span.end) == ",")
                if place := cast.name_at(at + (cast.word(at) in ("in", "at"))):
                    yield cast.claim(person, label, place, bracket, property_)
