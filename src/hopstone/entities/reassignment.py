"""Mentions that a user has given to another entity: finding each again in its document, and what goes with it."""

import json
import re
from collections.abc import Iterator

from hopstone.english import words
from hopstone.english.morphology import stem
from hopstone.english.names import fold
from hopstone.records.kinds import Form, Kind
from hopstone.records.profiles import Profile
from hopstone.store import Store
from hopstone.store.decisions import Holder
from hopstone.store.profiles import mark
from hopstone.store.reassignments import Place, Reassignments, Touching

_AROUND = 5  # words on either side
_START_OF_WORD = re.compile(r"\b\w|[^\w\s]")
_STEM = 4  # letters that a label's word shares with the sentence's


def locator(text: str, place: Place, kind: str) -> str:
    """What finds a mention again, even after an edit: digests of its words and of those on either side."""
    own = _surroundings(text, place.start, place.end)
    earlier = _occurrences(text[: place.end - 1], own[0], place.end - place.start)
    nth = sum(_surroundings(text, at, at + place.end - place.start) == own for at in earlier)
    return json.dumps([place.end - place.start, *own, nth, kind])


def reassign_mentions(store: Store, document: Holder) -> set[int]:
    """Bring a document into line with the decisions, and return the referents that are left with no mention."""
    reassignments = Reassignments(store.database, document.row)
    anchors = [anchor for anchor in store.decisions.anchors_in(document.digest) if anchor.mention]
    text = store.documents.text(document.name) or "" if anchors else ""
    latest = {}
    for anchor in anchors:
        *where, kind = json.loads(anchor.mention or "")
        if span := _located(text, *where):
            latest[span] = anchor.decision, kind
    in_force = reassignments.in_force()
    for decision in sorted(in_force.keys() - {decision for decision, _ in latest.values()}, reverse=True):
        reassignments.put_back(in_force[decision])
    for span, (decision, kind) in latest.items():
        place = None if decision in in_force else reassignments.place(*span)
        if place and place.referent not in in_force.values():
            wording = " ".join(text[place.start : place.end].split())
            place = place._replace(form=place.form or _form(wording))
            facts = reassignments.facts(place.referent) if place.referent else []
            following = [fact.row for fact in facts if _rests_on(fact, place, reassignments, text)]
            reassignments.take(place, _profile(wording, kind, place, decision), following)
    return reassignments.vacated()


def _profile(wording: str, kind: Kind, place: Place, decision: int) -> Profile:
    return Profile((wording,), kind, is_nameless=place.form != "name", reassigned=decision)


def _form(wording: str) -> Form:
    if words("function").issuperset(fold(wording)):
        return "pronoun"
    return "name" if wording.split()[-1][0].isupper() else "description"


def _rests_on(fact: Touching, place: Place, reassignments: Reassignments, text: str) -> bool:
    """Whether, of the referent's mentions, this is the nearest to the fact's verb or else to its other end.

    In "Crewe sued Nancy Orr and Dinah her child", the suing rests on "Crewe", and the motherhood on "her".
    """
    if place.sentence not in fact.sentences:
        return False
    mentions = reassignments.mentions(fact.sentences)
    own = [each for each in mentions if each.referent == place.referent]
    start, end = min(each.start for each in mentions), max(each.end for each in mentions)
    verb = re.compile(rf"\b{re.escape(stem(fact.label.split()[0], _STEM))}\w*", re.IGNORECASE)
    spans = [found.span() for found in verb.finditer(text, start, end)]
    others = [(each.start, each.end) for each in mentions if each.referent == fact.other]
    if spans and others:
        spans = [min(spans, key=lambda span: min(_gap(span, other) for other in others))]
    spans = spans or others or [(place.start, place.end)]
    nearest = min(own, key=lambda each: min(_gap(span, (each.start, each.end)) for span in spans))
    return nearest[:3] == place[:3]


def _gap(one: tuple[int, int], other: tuple[int, int]) -> int:
    return max(one[0] - other[1], other[0] - one[1], 0)


def _located(text: str, length: int, wording: str, before: str, after: str, nth: int) -> tuple[int, int] | None:
    """Where the words stand with the same on both sides, or else the one place where they do on one side."""
    found = {(at, at + length): _surroundings(text, at, at + length) for at in _occurrences(text, wording, length)}
    alike = [span for span, around in found.items() if around == (wording, before, after)]
    if alike:
        return alike[nth] if nth < len(alike) else None
    half = [span for span, (_, left, right) in found.items() if left == before or right == after]
    return half[0] if len(half) == 1 else None


def _occurrences(text: str, wording: str, length: int) -> Iterator[int]:
    starts = (found.start() for found in _START_OF_WORD.finditer(text))
    return (at for at in starts if at + length <= len(text) and _digest(text[at : at + length].split()) == wording)


def _surroundings(text: str, start: int, end: int) -> tuple[str, str, str]:
    before, after = text[max(start - 200, 0) : start].split()[-_AROUND:], text[end : end + 200].split()[:_AROUND]
    return _digest(text[start:end].split()), _digest(before), _digest(after)


def _digest(parts: list[str]) -> str:
    return mark(" ".join(parts)).hex()
