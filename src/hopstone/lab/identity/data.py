"""Pairs of profiles, of one person or of two, to learn the score of identity from.

What a profile knows of its person is real: it is read off the labels of a part of an article or a novel. Its name is
made up, since those texts hardly have a namesake, a nickname or a slip of OCR among them.
"""

import itertools
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from hopstone.english import classes, labels, words
from hopstone.english.names import Name, differ, fold, usual_form
from hopstone.lab.datasets import read_json, read_jsonl
from hopstone.nlp.profiles import COMPANY_WITHIN, MOST_NAMES, PLACES_WITHIN, RELATIVES
from hopstone.records.profiles import Profile

_PARTS_OF_A_NOVEL = 4
# How often sources write a name in each way.
_FORMS = {"full": 62, "nickname": 3, "slip": 3, "initial": 7, "surname": 16, "given": 9}
_NAMED_ALIKE = 0.06  # of relatives, those who also share the given name
_STRANGERS, _STRANGERS_PER_BEARER = 0.5, 0.06  # with one's surname, for each time that one is met again
_NEARLY_NAMESAKES = 0.3  # of those, the ones whose surname is only spelt alike
_SHARING_A_GIVEN_NAME = 2  # strangers of another surname, likewise
_TELLS_THE_LIFE, _MISTAKEN = 0.4, 0.05  # of sources; and of those, and of pronouns, the ones that are wrong
_SLIPS = [("e", "c"), ("n", "u"), ("b", "h"), ("l", "i"), ("a", "e"), ("o", "a"), ("i", "y"), ("ll", "l"), ("ck", "k")]


class Mention(NamedTuple):
    """`wording` is a name, or else a noun or a pronoun."""

    entity: object
    kind: str
    sentence: int
    wording: str
    is_name: bool = True


@dataclass(frozen=True)
class Sighting:
    """A person in one part of a text. `life` has what the whole text tells of them."""

    text: str
    person: object
    profile: Profile
    life: Profile

    @property
    def name(self) -> Name:
        return Name.parse(self.profile.names[0])


class Pair(NamedTuple):
    one: Profile
    other: Profile
    is_same: bool
    text: str


def sightings(data: Path) -> list[Sighting]:
    articles = read_json(data / "docred" / "train_annotated.json.gz")
    novels = read_jsonl(data / "coreference" / "litbank.jsonl.gz")
    return [each for found in (*map(_in_article, articles), *map(_in_novel, novels)) for each in found]


def bearers(found: Sequence[Sighting]) -> dict[str, int]:
    """For each surname that people of three texts bear, how many different given names go with it."""
    given, texts = defaultdict(set), defaultdict(set)
    for each in (each for each in found if each.name.given and each.name.stem.isascii() and len(each.name.stem) > 2):
        given[each.name.stem].add(each.name.first)
        texts[each.name.stem].add(each.text)
    return {stem: len(given[stem]) for stem in sorted(given) if min(len(given[stem]), len(texts[stem])) >= 4}


def pairs(found: Sequence[Sighting], common: dict[str, int], chance: random.Random) -> Iterator[Pair]:
    """For each meeting of one person with themselves, one with a companion and some with strangers of that surname."""
    names = _Names(found, common, chance)
    by_text = defaultdict(list)
    for each in found:
        by_text[each.text].append(each)
    for one, again in _meetings(found, chance):
        sex = one.name.gender or one.name.usual_gender or one.profile.pronouns or chance.choice(["female", "male"])
        given, surname = names.given(sex), names.surname()
        yield names.pair(one, again, (given, surname), (given, surname), True)
        others = [e for e in by_text[one.text] if e.person != one.person and e.profile.document != one.profile.document]
        if others:
            theirs = given if chance.random() < _NAMED_ALIKE else names.given(chance.choice(["female", "male"]))
            yield names.pair(one, chance.choice(others), (given, surname), (theirs, surname), False)
        expected = _STRANGERS + _STRANGERS_PER_BEARER * common.get(surname.lower(), 0)
        for stranger in chance.sample(found, int(expected + chance.random())):
            theirs = names.given(chance.choice(["female", "male"]))
            spelt = names.slip(surname) if chance.random() < _NEARLY_NAMESAKES else surname
            if stranger.name != one.name:
                yield names.pair(one, stranger, (given, surname), (theirs, spelt), False)
        for stranger in chance.sample(found, _SHARING_A_GIVEN_NAME):
            if stranger.name != one.name:
                yield names.pair(one, stranger, (given, surname), (given, names.surname()), False)


def _meetings(found: Sequence[Sighting], chance: random.Random) -> Iterator[tuple[Sighting, Sighting]]:
    """One person in two parts of a text; and one full name in two articles, unless either looks back on a past age."""
    by_person, by_name = defaultdict(list), defaultdict(list)
    for each in found:
        by_person[each.text, each.person].append(each)
        if each.name.is_full and each.name.given and isinstance(each.person, int):
            by_name[each.name.given, each.name.stem].append(each)
    for group in by_person.values():
        yield from itertools.pairwise(group)
    for group in by_name.values():
        across = [(a, b) for a, b in itertools.combinations(group, 2) if a.text != b.text]
        across = [
            (a, b)
            for a, b in across
            if not a.profile.period or abs(a.profile.period - (b.profile.period or a.profile.period)) < 60
        ]
        yield from chance.sample(across, min(len(across), 6))


class _Names:
    def __init__(self, found: Sequence[Sighting], common: dict[str, int], chance: random.Random) -> None:
        self._chance = chance
        people = sorted({(each.name.first, each.name.stem) for each in found if each.name.is_full and each.name.given})
        self._surnames = [stem for _, stem in people if stem.isalpha() and len(stem) > 3]
        self._given = defaultdict(list)
        for first, _ in people:
            # Sources draw on fewer given names than an encyclopedia does: those that have pet forms.
            if usual_form(first) in labels("nickname"):
                self._given[classes("given").get(usual_form(first))].append(usual_form(first))

    def surname(self) -> str:
        return self._chance.choice(self._surnames)

    def given(self, sex: str) -> tuple[str, ...]:
        return tuple(self._chance.choices(self._given[sex], k=self._chance.choice([1, 1, 2])))

    def slip(self, word: str) -> str:
        old, new = self._chance.choice([slip for slip in _SLIPS if slip[0] in word[1:]] or [("", "")])
        return word[0] + word[1:].replace(old, new, 1)

    def pair(self, one: Sighting, other: Sighting, ours: Any, theirs: Any, is_same: bool) -> Pair:
        """Some pairs are of one volume, and some have only what a store of format 1 kept."""
        is_bound, is_old = one.text == other.text and self._chance.random() < 0.3, self._chance.random() < 0.15
        profiles = []
        for number, (sighting, name) in enumerate(((one, ours), (other, theirs))):
            sex = classes("given")[name[0][0]]
            title = [word for word in sighting.name.honorifics if word in words("style")][:1]
            written = " ".join([*(() if differ(sighting.name.gender, sex) else title), self._written(*name)])
            is_misread = self._chance.random() < _MISTAKEN
            profile = replace(
                self._retold(sighting),
                names=(written,),
                document=f"volume#{number}" if is_bound else str(number),
                pronouns=sighting.profile.pronouns
                and ({"male": "female", "female": "male"}[sex] if is_misread else sex),
            )
            profiles.append(
                replace(profile, kin=(), trades=(), birthplace="", places=(), company=()) if is_old else profile
            )
        return Pair(profiles[0], profiles[1], is_same, one.text)

    def _retold(self, sighting: Sighting) -> Profile:
        """A text tells of a birth once, but a second source would tell of it again."""
        if self._chance.random() > _TELLS_THE_LIFE:
            return sighting.profile
        life = sighting.life
        place = life.birthplace and ("Elsewhere" if self._chance.random() < _MISTAKEN else life.birthplace)
        trades = sighting.profile.trades or life.trades[:1]
        kin = self._chance.sample(life.kin, min(len(life.kin), 2))
        told = tuple(f"{each.split()[0]} Somebody Else" if self._chance.random() < _MISTAKEN else each for each in kin)
        return replace(sighting.profile, born=life.born, died=life.died, birthplace=place, trades=trades, kin=told)

    def _written(self, given: tuple[str, ...], surname: str) -> str:
        [form] = self._chance.choices(list(_FORMS), list(_FORMS.values()))
        parts = [*given[: self._chance.choice([1, 2])], surname]
        if form == "nickname":
            parts[0] = self._chance.choice(sorted(words(f"nickname.{given[0]}")))
        elif form == "slip":
            at = self._chance.choice([0, -1, -1])
            parts[at] = self.slip(parts[at])
        elif form == "initial":
            parts[:-1] = [f"{word[0]}." for word in parts[:-1]]
        return " ".join({"surname": parts[-1:], "given": parts[:1]}.get(form, parts)).title()


def _in_article(article: dict[str, Any]) -> Iterator[Sighting]:
    """Its two halves. A fact is known in those that hold its evidence."""
    kinds = {"PER": "person", "ORG": "organization", "LOC": "place", "TIME": "date"}
    entities, sentences = article["vertexSet"], article["sents"]
    mentions = []
    for number, entity in enumerate(entities):
        for each in entity:
            at, (start, end) = each["sent_id"], each["pos"]
            mentions.append(Mention(number, kinds.get(each["type"], ""), at, each["name"]))
            nouns = sentences[at][max(start - 2, 0) : start] + sentences[at][end : end + (20 if number == 0 else 5)]
            mentions += [Mention(number, "", at, noun.lower(), False) for noun in nouns]
    names = [max((each["name"] for each in entity), key=len) for entity in entities]
    whole = dict(_profiles(mentions, dict(enumerate(names)), 0))
    all_facts = [(f["h"], f["r"], f["t"]) for f in article["labels"]]
    half = (len(sentences) + 1) // 2
    for part, span in enumerate((range(half), range(half, len(sentences)))):
        facts = [(f["h"], f["r"], f["t"]) for f in article["labels"] if any(at in span for at in f["evidence"])]
        for person, profile in _profiles([m for m in mentions if m.sentence in span], dict(enumerate(names)), part):
            life = _with_facts(whole[person], person, all_facts, names)
            yield Sighting(article["title"], person, _with_facts(profile, person, facts, names), life)


def _in_novel(novel: dict[str, Any]) -> Iterator[Sighting]:
    kinds = {"PER": "person", "ORG": "organization", "GPE": "place", "LOC": "place", "FAC": "place"}
    mentions = []
    names: dict[str, str] = {}
    for each in novel["mentions"]:
        at, start, _, end = each["span"]
        tokens, is_name = novel["sentences"][at][start : end + 1], each["form"] == "PROP"
        wording = " ".join(tokens) if is_name else "".join(tokens[-1:]).lower()
        mentions.append(Mention(each["entity"], kinds.get(each["type"], ""), at, wording, is_name))
        if is_name and len(tokens) < 5 and len(wording) > len(names.setdefault(each["entity"], "")):
            names[each["entity"]] = wording
    size = len(novel["sentences"]) / _PARTS_OF_A_NOVEL
    for part in range(_PARTS_OF_A_NOVEL):
        own = [m for m in mentions if m.sentence // size == part and m.entity in names]
        yield from (Sighting(novel["id"], person, profile, profile) for person, profile in _profiles(own, names, part))


def _profiles(mentions: list[Mention], names: dict[Any, str], part: int) -> Iterator[tuple[Any, Profile]]:
    """As `nlp.profiles` makes them, but from labels."""
    named = [m for m in mentions if m.is_name]
    for person in dict.fromkeys(m.entity for m in named if m.kind == "person"):
        own = [m for m in mentions if m.entity == person]
        homes = {m.sentence for m in own}

        def near(kinds: tuple[str, ...], reach: int, person: object = person, homes: set[int] = homes) -> list[str]:
            ranked = sorted(
                (min(abs(m.sentence - at) for at in homes), m.wording)
                for m in named
                if m.kind in kinds and m.entity != person
            )
            return list(dict.fromkeys(wording for distance, wording in ranked if distance <= reach))[:MOST_NAMES]

        said = Counter(m.wording for m in own if not m.is_name)
        years = sorted(filter(None, map(_year, near(("date",), 0))))
        trades = sorted(said.keys() & words("person") - words("anybody"))
        company = near(("person", "organization"), COMPANY_WITHIN)
        context = {*trades, *fold(" ".join(near(("person", "organization", "place"), 1)))} - words("function")
        yield (
            person,
            Profile(
                (names[person],),
                "person",
                sure=True,
                document=str(part),
                pronouns="female"
                if said["she"] + said["her"] > said["he"] + said["his"]
                else "male"
                if said["he"]
                else "",
                period=years[(len(years) - 1) // 2] if years else None,
                context=tuple(sorted(word for word in context - set(fold(names[person])) if len(word) > 2)),
                trades=tuple(trades),
                places=tuple(near(("place",), PLACES_WITHIN)),
                company=tuple(company),
            ),
        )


def _with_facts(profile: Profile, person: int, facts: list[tuple[int, str, int]], names: list[str]) -> Profile:
    own = {property: names[tail] for head, property, tail in facts if head == person}
    kin = {
        f"{RELATIVES[property][tail == person]} {names[head if tail == person else tail]}"
        for head, property, tail in facts
        if property in RELATIVES and person in (head, tail)
    }
    born, died = (_year(own.get(property, "")) for property in ("P569", "P570"))
    return replace(
        profile, born=(born, born) if born else (), died=died, birthplace=own.get("P19", ""), kin=tuple(sorted(kin))
    )


def _year(date: str) -> int | None:
    found = re.search(r"\b[12]\d{3}\b", date)
    return int(found[0]) if found else None
