"""Facts that an event states of those who take part in it.

In "Vane sold the Petrel to Oost for £640", the Petrel has a seller, a buyer and a price. A frame says which of a verb's
slots is a fact's head, and which its tail. The slots are the agent, the patient, and those that a preposition opens.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from spacy.tokens import Token

from hopstone.english import classes
from hopstone.english.kinship import Kin
from hopstone.nlp.discourse import Mention
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.constructions.cast import Cast, is_person, sex
from hopstone.nlp.relations.constructions.dependencies import (
    is_passive,
    objects,
)
from hopstone.nlp.relations.constructions.relatives import kin_claim


def _is_party(mention: Mention) -> bool:
    return is_person(mention) or mention.referent.kind == "organization"


def _is_place(mention: Mention) -> bool:
    return mention.form == "name" and not (mention.referent.sure and mention.referent.kind == "person")


def _is_date(mention: Mention) -> bool:
    return mention.referent.kind == "date"


def _is_firm(mention: Mention) -> bool:
    return mention.referent.kind == "organization"


def _is_sum(mention: Mention) -> bool:
    return mention.referent.kind == "number" and (mention.head.ent_type_ == "MONEY" or mention.span[0].is_currency)


@dataclass(frozen=True)
class _Frame:
    event: str  # a list of verbs in `english/roles.toml`, or "born"
    head: str
    label: str
    property: str | None
    tails: str
    fits: Callable[[Mention], bool]
    is_personal: bool = True


_FRAMES = (
    _Frame("selling", "patient", "seller", None, "agent", _is_party, False),
    _Frame("selling", "patient", "buyer", None, "to", _is_party, False),
    _Frame("selling", "patient", "price", "P2284", "for at", _is_sum, False),
    _Frame("buying", "patient", "seller", None, "from of", _is_party, False),
    _Frame("buying", "patient", "buyer", None, "agent", _is_party, False),
    _Frame("buying", "patient", "price", "P2284", "for at", _is_sum, False),
    _Frame("owning", "patient", "owned by", "P127", "agent", is_person, False),
    _Frame("belonging", "agent", "owned by", "P127", "to", lambda each: each.referent.kind == "person", False),
    _Frame("employing", "patient", "employer", "P108", "agent", _is_party),
    _Frame("working", "agent", "employer", "P108", "for", _is_party),
    _Frame("working", "agent", "employer", "P108", "at", _is_firm),
    _Frame("dwelling", "agent", "residence", "P551", "in at", _is_place),
    _Frame("born", "patient", "place of birth", "P19", "in at", _is_place),
    _Frame("born", "patient", "date of birth", "P569", "in on", _is_date),
    _Frame("dying", "agent", "place of death", "P20", "in at", lambda each: each.referent.kind == "place"),
    _Frame("dying", "agent", "date of death", "P570", "in on", _is_date),
    _Frame("burying", "patient", "place of burial", "P119", "in at", _is_place),
    _Frame("burying", "patient", "date of burial", "P4602", "in on", _is_date),
    _Frame("baptising", "patient", "date of baptism", "P1636", "in on", _is_date),
    _Frame("testifying", "against for", "witness", None, "agent", is_person),
)


def roles(cast: Cast) -> Iterator[Claim]:
    for word in cast.sentence.span:
        event = "born" if word.lower_ == "born" else classes("stating.event").get(word.lemma_.lower())
        if event and word.pos_ in ("VERB", "ADJ") and not cast.name_at(word.i):
            yield from _framed(cast, word, event)
            yield from _marriage(cast, word) if event == "marrying" else ()
            yield from _parentage(cast, word) if event == "born" else ()
        elif word.lower_ == "marriage":
            yield from _marriage_to(cast, word)


def slot(cast: Cast, verb: Token, name: str) -> list[Mention]:
    """Who fills a verb's slot."""
    if name == ("patient" if is_passive(verb) or verb.lower_ == "born" else "agent"):
        return cast.subjects(verb if verb.pos_ == "VERB" else verb.head)
    if name == "patient":
        return cast.all_meant(child for child in verb.children if child.dep_ == "dobj")
    return [each for noun in objects(verb, "by" if name == "agent" else name) for each in cast.all_meant([noun])]


def _framed(cast: Cast, verb: Token, event: str) -> Iterator[Claim]:
    for frame in (each for each in _FRAMES if each.event == event):
        heads = [each for name in frame.head.split() for each in slot(cast, verb, name)]
        tails = [each for name in frame.tails.split() for each in slot(cast, verb, name)]
        tails = [each for each in tails if frame.fits(each)]
        if frame.property in ("P19", "P20", "P551"):
            tails = [each for tail in tails for each in _with_region(cast, tail)]
        for head in heads:
            if not head.referent.is_value and (is_person(head) or not frame.is_personal):
                yield from (cast.claim(head, frame.label, tail, verb, frame.property) for tail in tails)


def _with_region(cast: Cast, place: Mention) -> list[Mention]:
    """Whoever was born in "Elm, Norfolk" was born in both. Of "Elm, Norfolk, England" the first two will do."""
    before = cast.name_at(place.span.start - 2) if cast.word(place.span.start - 1) == "," else None
    if before and before.referent.kind == "place":
        return [before, place]
    after = cast.name_at(place.span.end + 1) if cast.word(place.span.end) == "," else None
    is_region = after and _is_place(after) and not (sex(after.referent) or after.head.dep_.startswith("nsubj"))
    return [place, after] if after and is_region else [place]


def _marriage(cast: Cast, verb: Token) -> Iterator[Claim]:
    """Ada married Tom; she was married to Tom; Ada and Tom were married; the vicar married Ada to Tom."""
    subjects = cast.subjects(verb.head if verb.dep_ == "acomp" else verb)
    taken = cast.all_meant(child for child in verb.children if child.dep_ == "dobj")
    given = slot(cast, verb, "to") or (cast.people_from(verb.i + 2, False) if cast.word(verb.i + 1) == "to" else [])
    taken = taken or ([] if given else cast.people_from(verb.i + 1 + (cast.tag(verb.i + 1) == "RB"), False))
    if given or taken:
        ones, others = (taken or subjects, given) if given else (subjects, taken)
        ones, others = (taken[:1], taken[1:]) if len(taken) == 2 and _is_pair(cast, taken) else (ones, others)
    else:
        has_object = any(child.dep_ == "dobj" or child.lower_ == "to" for child in verb.children)
        ones, others = (subjects[:1], subjects[1:]) if len(subjects) == 2 and not has_object else ([], [])
    for one in filter(is_person, ones if len(ones) == 1 else ()):
        yield from (kin_claim(cast, one, Kin(("spouse",)), other, verb) for other in filter(is_person, others))


def _is_pair(cast: Cast, people: list[Mention]) -> bool:
    """ "Married Ada and Tom" tells of the one who read the service."""
    genders = {each.referent.gender or each.referent.parsed[0].usual_gender for each in people}
    return genders == {"male", "female"} and cast.word(people[0].span.end) == "and"


def _marriage_to(cast: Cast, noun: Token) -> Iterator[Claim]:
    """Her marriage to Tom; she was Countess of Elm by marriage to Tom."""
    owners = [each for child in noun.lefts if child.dep_ == "poss" for each in cast.meant(child)]
    verb = next((each for each in noun.ancestors if each.pos_ in ("VERB", "AUX")), noun)
    owners = cast.subjects(verb) if cast.word(noun.i - 1) == "by" and verb.lemma_ in ("be", "become") else owners
    others = cast.people_from(noun.i + 2, False) if cast.word(noun.i + 1) in ("to", "with") else []
    for owner in filter(is_person, owners[:1]):
        yield from (kin_claim(cast, owner, Kin(("spouse",)), other, noun) for other in others)


def _parentage(cast: Cast, verb: Token) -> Iterator[Claim]:
    """Ada was born in Elm to Tom and Ruth Vane."""
    for to in (each for each in verb.subtree if each.lower_ == "to" and each.tag_ == "IN" and each.i > verb.i):
        if not any(each.pos_ == "VERB" for each in cast.doc[verb.i + 1 : to.i]):
            for child in filter(is_person, slot(cast, verb, "patient")):
                parents = cast.people_from(to.i + 1, is_list=True)[:2]
                yield from (kin_claim(cast, child, Kin(("parent",)), parent, verb) for parent in parents)
