"""The merges that were nearly made, and those that were barely made, each with its reasons."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hopstone.entities.blocking import filed_names
from hopstone.entities.clustering import Match, Placement, placements
from hopstone.entities.constraints import A_LIFETIME
from hopstone.entities.decisions import present
from hopstone.entities.score import Sign, shipped
from hopstone.records import Suggestion
from hopstone.records.profiles import Profile
from hopstone.store import Store

_LIKELY, _CERTAIN = 0.2, 0.8  # probabilities
_AT_MOST_IF_LACKING = 0.5  # the score knows nothing of what a constraint objects to
_MOST_FOR_ONE_PROFILE = 2

_WORDING = {
    "given same": "the names are the same",
    "given respelt": "the given names are spelt differently",
    "given nickname": "one given name may be a nickname for the other",
    "given initial": "only the initial is known",
    "given none": "only the surname is known",
    "given only": "only the given name is known",
    "surname respelt": "the surnames are spelt differently",
    "surname common": "the surname is common",
    "middle same": "the rest of the name agrees",
    "middle missing": "one name is fuller than the other",
    "born same": "both were born about {}",
    "died same": "both died in {}",
    "time same": "they are of the same time",
    "time apart": "they are {} years apart",
    "kin same": "they have a relative in common: {}",
    "correspondent same": "both exchange letters with {}",
    "parent differs": "each has another {}",
    "spouse differs": "each has another spouse",
    "sex differs": "one is spoken of as a woman and the other as a man",
    "title same": "they have the same title: {}",
    "trade same": "they have the same trade: {}",
    "trade differs": "their trades differ: {}",
    "birthplace same": "both were born in {}",
    "birthplace differs": "their birthplaces differ: {}",
    "place same": "both are named with {}",
    "place differs": "they are named with different places: {}",
    "company same": "both keep company with {}",
    "acquaintance same": "both are named near {}",
    "volume same": "they are in the same volume",
    "words same": "the same words stand near both: {}",
}
_OF_NAMES = ("kin", "birthplace", "place", "company", "acquaintance")


class Doubt(NamedTuple):
    """Whether the profile in `row`, which is `other`'s, belongs to the cluster of `match`, which is `entity`'s."""

    entity: str
    other: str
    row: int
    match: Match
    is_contested: bool

    @property
    def kind(self) -> Literal["likely", "doubtful"]:
        return "doubtful" if self.entity == self.other else "likely"

    @property
    def chance_of_error(self) -> float:
        return 1 - self.match.probability if self.entity == self.other else self.match.probability


def doubts(store: Store) -> list[Doubt]:
    """Those that are most likely to be wrong as they stand come first."""
    people = store.identity.people()
    owners, rulings = store.identity.owners(people), store.identity.rulings(people)
    filed: dict[str, dict[int, Profile]] = defaultdict(dict)
    for row, profile in store.identity.profiles(people).items():
        for block in () if profile.is_nameless or profile.reassigned else filed_names(profile):
            filed[block][row] = profile
    kinds = store.decisions.kinds().items()
    parted = (present(store, id, kind).entities for id, kind in kinds if kind in ("split", "distinction"))
    settled: set[object] = {frozenset(pair) for entities in parted for pair in itertools.combinations(entities, 2)}
    found = (
        doubt for block in sorted(filed) for each in placements(block, filed[block]) for doubt in _of(each, owners)
    )
    kept = []
    for doubt in sorted(found, key=lambda each: -each.chance_of_error):
        question = doubt.row if doubt.entity == doubt.other else frozenset([doubt.entity, doubt.other])
        if question not in settled and not (doubt.entity == doubt.other and doubt.row in rulings):
            kept.append(doubt)
            settled.add(question)
    return kept


def _of(placement: Placement, owners: dict[int, str | None]) -> Iterator[Doubt]:
    own, matches = owners[placement.row] or "", placement.matches
    has_joined = placement.cluster is not None and placement.cluster.founder != placement.row
    is_contested = sum(match.probability >= _LIKELY for match in matches) > 1
    for match in matches[:_MOST_FOR_ONE_PROFILE]:
        theirs = owners[match.cluster.founder] or ""
        is_doubtful = match.cluster is placement.cluster and theirs == own and match.probability < _CERTAIN
        is_likely = theirs != own and not has_joined and match.probability >= _LIKELY
        if is_doubtful or (is_likely and not _is_idle(match, is_contested)):
            yield Doubt(theirs, own, placement.row, match, is_contested)


def _is_idle(match: Match, is_contested: bool) -> bool:
    """Unless more agrees, it is idle to ask across a lifetime, or about a word that is not one person's surname."""
    names = {sign.name: sign.values for sign in match.signs}
    if any(name.endswith(" same") for name in names.keys() - {"given same", "time same"}):
        return False
    if max(names.get("time apart", [0])) >= A_LIFETIME:
        return True
    return "given only" in names or ("given none" in names and (is_contested or match.cluster.first.is_single))


def suggestion(store: Store, doubt: Doubt) -> Suggestion:
    match, known = doubt.match, store.graph.known([doubt.entity, doubt.other])
    sentences = [row for each in (match.cluster.founder, doubt.row) if (row := store.identity.first_sentence(each))]
    quotes = store.texts.quotes(sentences)
    weights = shipped().weights
    signs = sorted(
        match.signs, key=lambda sign: (not sign.name.startswith("given"), -abs(weights[sign.name] * sign.amount))
    )
    reasons = [*map(_worded, signs), *["somebody else fits too"] * doubt.is_contested, *filter(None, [match.lacking])]
    return Suggestion(
        doubt.kind,
        known[doubt.entity].entity,
        known[doubt.other].entity,
        tuple(store.identity.documents_of([doubt.row])),
        round(min(match.probability, _AT_MOST_IF_LACKING if match.lacking else 1), 2),
        tuple(reason[0].upper() + reason[1:] + "." for reason in reasons),
        tuple(quotes[row] for row in sentences),
    )


def _worded(sign: Sign) -> str:
    values = ", ".join(sorted(map(str, sign.values))[:4])
    is_of_names = sign.name.split()[0] in _OF_NAMES
    return _WORDING[sign.name].format(values.title() if is_of_names else values)
