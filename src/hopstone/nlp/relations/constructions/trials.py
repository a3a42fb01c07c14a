"""What a court's record states of the accused: the charge, the verdict and the sentence.

The last two often stand alone at its foot ("NOT GUILTY."), and are then those of whoever was indicted last.
"""

import re
from collections.abc import Iterable, Iterator

from spacy.tokens import Token

from hopstone.english import classes, words
from hopstone.nlp.discourse import Mention
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.constructions.cast import Cast, is_person
from hopstone.nlp.relations.constructions.dependencies import (
    is_passive,
)
from hopstone.nlp.relations.constructions.roles import slot

_LONGEST_PHRASE = 12  # tokens
_ENDS = (",", ";", ".", "—", "--", ":", "(")
_FINDING = re.compile(r"(?i)(?:verdict\W+)?(?:both |all )?(not guilty|guilty|acquitted)\b(?=\W*(?:$|aged|of))")


def trials(casts: Iterable[Cast]) -> Iterator[Claim]:
    accused: list[Mention] = []
    is_decided = False
    for cast in casts:
        for verb in (each for each in cast.sentence.span if each.pos_ == "VERB"):
            if verb.lemma_ in words("stating.court.trying") and (indicted := _accused(cast, verb)):
                accused, is_decided = indicted, False
            yield from (*_charge(cast, verb), *_verdict(cast, verb), *_sentence(cast, verb))
        if accused and (found := list(_bare_verdict(cast, accused))):
            accused, is_decided = [each for each in accused if any(each.referent is c.head for c in found)], True
            yield from found
        yield from _bare_sentence(cast, accused) if is_decided else ()


def _accused(cast: Cast, verb: Token) -> list[Mention]:
    return list(filter(is_person, slot(cast, verb, "patient")))


def _charge(cast: Cast, verb: Token) -> Iterator[Claim]:
    """He was indicted for stealing a watch; they charged him with theft. But "charged with a message" is no charge."""
    for preposition in verb.rights if verb.lemma_ in words("stating.event.accusing") else ():
        wanted = {"charge": "with", "accuse": "of", "convict": "of"}.get(verb.lemma_, "for")
        is_errand = verb.lemma_ in ("charge", "try") and cast.tag(preposition.i + 1) in ("DT", "PRP$")
        if preposition.lower_ == wanted and not is_errand:
            yield from _phrase(cast, _accused(cast, verb), "charge", preposition.i + 1, verb, "P1595")


def _verdict(cast: Cast, verb: Token) -> Iterator[Claim]:
    """The jury acquitted her; he was found not guilty."""
    found, end = classes("stating.verdict").get(verb.lemma_), verb.i + 1
    people = _accused(cast, verb) if found else []
    guilty = next((each for each in verb.rights if each.lower_ == "guilty"), None)
    if verb.lemma_ == "find" and guilty is not None:
        found, end = "not guilty" if cast.word(guilty.i - 1) == "not" else "guilty", guilty.i + 1
        people = _accused(cast, verb) or cast.all_meant(each for each in guilty.lefts if each.dep_ == "nsubj")
    for person in people if found and not any(each.lower_.endswith("self") for each in verb.rights) else ():
        yield cast.claim(person, "verdict", cast.value(verb.i, end, found or ""), verb)


def _sentence(cast: Cast, verb: Token) -> Iterator[Claim]:
    """She was sentenced to six months' hard labour; he was fined five pounds, or transported for life."""
    is_term = cast.word(verb.i + 1) == "for" or verb.lower_ == "fined"
    if verb.lower_ in words("stating.court.penalty") and is_term and verb.lower_ not in ("confined", "whipped"):
        yield from _phrase(cast, _accused(cast, verb) if is_passive(verb) else [], "sentence", verb.i, verb, "P1596")
    if (verb.lemma_ == "sentence" and cast.word(verb.i + 1) == "to") or verb.lower_ == "sentenced":
        for to in (i for i in range(verb.i + 1, verb.i + 8) if cast.word(i) == "to"):
            yield from _phrase(cast, _accused(cast, verb), "sentence", to + 1, verb, "P1596")
            break


def _bare_verdict(cast: Cast, accused: list[Mention]) -> Iterator[Claim]:
    """NOT GUILTY; both acquitted; WALLS — GUILTY. The "not" is part of the verdict, and denies nothing."""
    named = cast.name_at(cast.start)
    at = named.span.end if named else cast.start
    at = next((i for i in range(at, cast.end) if cast.word(i).isalpha()), cast.end)
    if match := _FINDING.match(cast.doc[at : cast.end].text):
        last = next((i for i in range(at, cast.end) if cast.word(i) in ("guilty", "acquitted")), at)
        verdict = cast.value(at, last + 1, "guilty" if match[1].lower() == "guilty" else "not guilty")
        yield from (cast.claim(each, "verdict", verdict, None) for each in ([named] if named else accused))


def _bare_sentence(cast: Cast, accused: list[Mention]) -> Iterator[Claim]:
    """Transported for Seven Years."""
    for word in cast.sentence.span:
        if word.lower_ in words("stating.court.penalty") and cast.word(word.i - 1) in ("", "—", "--", "-", "."):
            yield from _phrase(cast, accused, "sentence", word.i, word, "P1596")


def _phrase(cast: Cast, people: list[Mention], label: str, start: int, via: Token, property_: str) -> Iterator[Claim]:
    """A fact whose tail is the words from `start` to the next stop, or to the next clause."""

    def is_end(i: int) -> bool:
        follows = cast.word(i) in ("and", "but") and cast.tag(i + 1).startswith(("VBD", "VBN", "PRP"))
        return cast.word(i) in (*_ENDS, "") or follows or cast.tag(i).startswith("W")

    end = next(i for i in range(start, cast.end + 1) if is_end(i))
    resumed = _after_date(cast, end) if end == start + 1 else None
    goods = cast.doc[resumed : next(i for i in range(resumed, cast.end + 1) if is_end(i))].text if resumed else ""
    if end - start > _LONGEST_PHRASE:
        end = next((i for i in range(start + 2, end) if cast.tag(i) == "IN"), start + _LONGEST_PHRASE)
    for person in people if end > start else ():
        text = f"{cast.doc[start:end].text} {goods}".strip()
        yield cast.claim(person, label, cast.value(start, end, text[0].lower() + text[1:]), via, property_)


def _after_date(cast: Cast, at: int) -> int | None:
    """Where "stealing, on the 6th of April, a gun" goes on."""
    commas = (i + 1 for i in range(at + 2, min(at + 9, cast.end - 1)) if cast.word(i) == ",")
    return next(commas, None) if (cast.word(at), cast.word(at + 1)) == (",", "on") else None
