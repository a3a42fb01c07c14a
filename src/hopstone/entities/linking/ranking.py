"""Choosing among an entity's candidates, or choosing none.

As in BLINK, a candidate is scored by how near its description lies to the mention's context in the
encoder's space. The name is taken out of both, since namesakes share it. The score starts from what
the name alone is worth, which for a person is less than nothing: most people in a folder of letters
are in no knowledge base, so a person is linked only when the context or the dates speak for the entry.
"""

import functools
import math
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from hopstone.entities.linking.entry import Entry
from hopstone.entities.linking.names import Match, fullest, match, name_keys, split_title, words_of
from hopstone.entities.linking.words import COMMON, KIND_CLASSES, KIND_NOUNS, PARTICLES, STRANGERS
from hopstone.models.encoder import encoder
from hopstone.models.transformer import Vectors
from hopstone.records.kinds import VALUES, Kind

LookUp = Callable[[Collection[str]], Iterable[Entry]]

# Scores are in the units of the cosine between context and description. An entry is linked above zero.
_NAME_OF_PERSON = {Match.EXACT: -0.22, Match.UNQUALIFIED: -0.22, Match.SHORTENED: -0.30}
_NAME_OF_OTHER = {Match.EXACT: -0.05, Match.UNQUALIFIED: -0.05, Match.SHORTENED: -0.20}
_LONG_NAME = 0.10  # three names in common are seldom chance
_SPELLING = 0.02  # for the very title, beside one that differs in a capital or an accent
_QUALIFIER = 0.20
_NOT_A_PERSON, _NOT_A_THING = -0.25, -0.05  # the second is small because taggers take many people for firms
_SHARED_WORD = 0.10
_SHARED_YEAR, _SAME_ERA, _OTHER_ERA, _UNBORN = 0.25, 0.05, -0.10, -0.30
_UNDESCRIBED = 0.10  # in place of the cosine, for a thing that is not a person
_FAME = 0.01  # for each e-words_of of popularity: it settles which Paris, and never counts for a person
_MARGIN = 0.01

_MOST_CANDIDATES, _MOST_SENTENCES = 32, 8
_LONGEST_LIFE = 105
_YEAR = re.compile(r"\b(?:1\d|20)\d\d\b")
_END_OF_HEAD = re.compile(r"\s(?:of|in|by|from|for|on|at|who|which|that)\s|[,;]")


@dataclass(frozen=True)
class _Entity:
    names: Sequence[str]
    kind: Kind
    sentences: Sequence[str]
    born: int | None
    died: int | None


def link(
    names: Sequence[str],
    kind: Kind,
    context: Sequence[str],
    look_up: LookUp,
    *,
    born: int | None = None,
    died: int | None = None,
) -> Entry | None:
    """The entry for the entity that has these names, or None if no entry is clearly it.

    `context` holds the sentences around its mentions, the most telling first. `look_up` gives the entries
    filed under any of some keys. The encoder is loaded only if there is a candidate.
    """
    if kind in VALUES:
        return None
    entity = _Entity(fullest(names) if kind == "person" else names, kind, context[:_MOST_SENTENCES], born, died)
    keys = frozenset().union(*map(name_keys, entity.names))
    matches = {entry: match(entity.names, entry) for entry in look_up(keys)} if keys else {}
    candidates = [entry for entry, agreement in matches.items() if agreement and not _ruled_out(entity, entry)]
    candidates.sort(key=lambda entry: (-matches[entry], -entry.popularity, entry.title, entry.qid or ""))
    scores = {entry: _score(entity, entry, matches[entry]) for entry in candidates[:_MOST_CANDIDATES]}
    best, second, *_ = [*sorted(scores.values(), reverse=True), -math.inf, -math.inf]
    return max(scores, key=scores.__getitem__) if best > 0 and best - second > _MARGIN else None


def kind_of(entry: Entry) -> Kind | None:
    """What sort of thing an entry is, by its class or else by the noun at the head of its description.

    >>> kind_of(Entry("Amadeus", description="1984 film by a Czech director")), kind_of(Entry("Amadeus"))
    ('work', None)
    """
    classes = {value for property_, value in entry.claims if property_ == "P31"}
    for kind, known in KIND_CLASSES.items():
        if classes & known:
            return kind
    if entry.born is not None or entry.died is not None:
        return "person"
    for phrase in (entry.description, split_title(entry.title)[1]):
        for word in reversed(words_of(_END_OF_HEAD.split(re.sub(r"\(.*?\)", "", phrase))[0])):
            for kind, nouns in KIND_NOUNS.items():
                if word in nouns:
                    return kind
    return None


def _score(entity: _Entity, entry: Entry, agreement: Match) -> float:
    kind = kind_of(entry)
    if kind == "person" or (kind is None and entity.kind == "person"):
        score = _NAME_OF_PERSON[agreement] + _dates(entity, entry) + _nearness_of_person(entity, entry)
        if agreement == Match.EXACT and len(words_of(entry.title)) > 2:
            score += _LONG_NAME
    else:
        score = _NAME_OF_OTHER[agreement] + _FAME * math.log1p(entry.popularity) + _nearness_of_thing(entity, entry)
    if entry.title in entity.names:
        score += _SPELLING
    return score + _kinds(entity.kind, kind) + _shared_words(entity, entry) + _qualifier(entity, entry)


def _kinds(ours: Kind, theirs: Kind | None) -> float:
    """Florence who writes to her sister is not the city. Other kinds run into each other too often to count."""
    if ours == "person":
        return 0.0 if theirs in ("person", None) else _NOT_A_PERSON
    return _NOT_A_THING if theirs == "person" and ours != "thing" else 0.0


def _ruled_out(entity: _Entity, entry: Entry) -> bool:
    """Whether the known years of birth and death cannot be the entry's. Sources often differ by one."""
    born, died = entry.life()
    if entity.kind != "person":
        return False
    differs = any(a and b and abs(a - b) > 1 for a, b in [(entity.born, born), (entity.died, died)])
    no_life = any(a and b and not 0 <= b - a <= _LONGEST_LIFE for a, b in [(entity.born, died), (born, entity.died)])
    return differs or no_life


def _dates(entity: _Entity, entry: Entry) -> float:
    """A year of birth or death in common speaks for a person. Failing that, the context's years speak, weakly."""
    born, died = entry.life()
    if shared := sum(a is not None and a == b for a, b in [(entity.born, born), (entity.died, died)]):
        return _SHARED_YEAR * shared
    years = [int(year) for sentence in entity.sentences for year in _YEAR.findall(sentence)]
    first = born or (died and died - _LONGEST_LIFE)
    if not years or not first:
        return 0.0
    if max(years) < first:
        return _UNBORN
    return _SAME_ERA if any(first <= year <= (died or first + _LONGEST_LIFE) for year in years) else _OTHER_ERA


def _about(entity: _Entity, entry: Entry) -> str:
    return _without(entity.names, f"{split_title(entry.title)[1]} {entry.description}")


def _nearness_of_person(entity: _Entity, entry: Entry) -> float:
    """The cosine of the description to the whole context, less that of the average stranger's.

    Any text about a person is somewhat near any description of one, so that much is no evidence. Nor is one
    sentence alone: among several, a dateline or a line about someone else will often lie near by chance.
    """
    about, context = _about(entity, entry), _context(entity)
    if not about or not context:
        return 0.0
    return float(context[-1] @ (_embed(about) - np.mean([_embed(stranger) for stranger in STRANGERS], axis=0)))


def _nearness_of_thing(entity: _Entity, entry: Entry) -> float:
    """The cosine of the description to the whole context, or to its nearest sentence."""
    about, context = _about(entity, entry), _context(entity)
    return max(float(vector @ _embed(about)) for vector in context) if about and context else _UNDESCRIBED


def _context(entity: _Entity) -> list[Vectors]:
    """A unit vector for each sentence without the names, and last, one for all of them together."""
    vectors = [_embed(sentence) for each in entity.sentences if (sentence := _without(entity.names, each))]
    whole = np.sum(vectors, axis=0)
    return [*vectors, whole / np.linalg.norm(whole)] if vectors else []


def _shared_words(entity: _Entity, entry: Entry) -> float:
    """Words like "hockey" or "Maine" in both. The encoder blurs one place's name into the next; this does not."""
    context = _telling_words(_without(entity.names, " ".join(entity.sentences)))
    return _SHARED_WORD * min(len(_telling_words(_about(entity, entry)) & context), 2)


def _qualifier(entity: _Entity, entry: Entry) -> float:
    """The name "Paris, Texas" speaks for an entry that mentions Texas, and against any other."""
    said = {word for name in entity.names for word in words_of(split_title(name)[1])} - PARTICLES
    known = words_of(" ".join([entry.title, *entry.aliases, entry.description]))
    return 0.0 if not said else _QUALIFIER if said.intersection(known) else -_QUALIFIER


def _without(names: Sequence[str], text: str) -> str:
    """The text without the names. What follows a name's comma, as in "Lille, France", is context."""
    words = {word for name in names for word in re.findall(r"\w+", split_title(name)[0])} - PARTICLES
    return " ".join(re.sub(r"\w+", lambda word: "" if word[0] in words else word[0], text).split())


def _telling_words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in words_of(text) if len(word) > 3} - COMMON


@functools.lru_cache(maxsize=4096)
def _embed(text: str) -> Vectors:
    vector: Vectors = encoder().embed([text])[0]
    return vector
