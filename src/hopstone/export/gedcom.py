"""A family tree in GEDCOM 5.5.1, for programs of genealogy.

A family there is a couple and their children. A child goes to a couple only if the documents give it both parents.
Kin whose link in the tree is not known, such as an uncle, are associations.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator

from hopstone.english import kinship
from hopstone.english.dates import MONTHS
from hopstone.english.names import Name, fold
from hopstone.records import Entity, Fact, Quote
from hopstone.records.dossiers import Dossier, Relative
from hopstone.system.controls import legible, plain

_EVENTS = {"BIRT": ("P569", "P19"), "DEAT": ("P570", "P20")}
_LONGEST_VALUE = 60  # characters of a line, which may have 255 bytes

Couple = frozenset[Entity]


def gedcom(dossier: Dossier) -> str:
    return "".join(f"{line}\r\n" for line in _Tree(dossier).lines())


class _Tree:
    def __init__(self, dossier: Dossier) -> None:
        relatives = dossier.family or (Relative(dossier.entity, "", 0, ""),)
        self._people = {each.entity: each for each in relatives}
        self._ids = {person: f"@I{number}@" for number, person in enumerate(self._people, 1)}
        self._sources: dict[str, str] = {}
        self._others: list[Fact] = []
        self._links: dict[Couple, list[Fact]] = defaultdict(list)
        self._children: dict[Couple, list[Entity]] = defaultdict(list)
        parents: dict[Entity, dict[Entity, Fact]] = defaultdict(dict)
        for fact in dossier.kin:
            kin = kinship.term(fact.label)
            moves = kin.moves if kin and not kin.by else ()
            if moves == ("spouse",):
                self._links[frozenset([fact.head, fact.tail])].append(fact)
            elif moves in (("parent",), ("child",)):
                child, parent = (fact.head, fact.tail) if moves == ("parent",) else (fact.tail, fact.head)
                parents[child][parent] = fact
            else:
                self._others.append(fact)
        for child, own in parents.items():
            for couple in [frozenset(own)] if self._is_couple(own) else [frozenset([each]) for each in own]:
                self._children[couple].append(child)
                self._links[couple] += [own[each] for each in own if each in couple]
        self._families = {couple: f"@F{number}@" for number, couple in enumerate(self._links, 1)}

    def lines(self) -> Iterator[str]:
        yield from ("0 HEAD", "1 SOUR HOPSTONE", "1 SUBM @U1@", "1 GEDC", "2 VERS 5.5.1", "2 FORM LINEAGE-LINKED")
        yield from ("1 CHAR UTF-8", "0 @U1@ SUBM", "1 NAME Hopstone")
        for relative in self._people.values():
            yield from self._individual(relative)
        for couple in self._families:
            yield from self._family(couple)
        for note, id in self._sources.items():
            yield f"0 {id} SOUR"
            yield from _text(1, "TITL", note)
        yield "0 TRLR"

    def _is_couple(self, parents: Iterable[Entity]) -> bool:
        """Two fathers are two accounts of one child."""
        genders = [self._people[each].gender for each in parents]
        return len(genders) == 2 and (genders[0] != genders[1] or not genders[0])

    def _individual(self, relative: Relative) -> Iterator[str]:
        person = relative.entity
        yield f"0 {self._ids[person]} INDI"
        yield f"1 NAME {_value(_name(person.name))}"
        yield f"1 SEX {relative.gender[:1].upper() or 'U'}"
        for tag, properties in _EVENTS.items():
            yield from self._events(tag, *([f for f in relative.vitals if f.property == p] for p in properties))
        for fact in (each for each in self._others if each.head == person):
            yield from (f"1 ASSO {self._ids[fact.tail]}", f"2 RELA {_value(fact.label)}")
            yield from self._cited(2, fact.evidence)
        for couple, id in self._families.items():
            yield from [f"1 FAMS {id}"] * (person in couple) + [f"1 FAMC {id}"] * (person in self._children[couple])

    def _events(self, tag: str, dates: list[Fact], places: list[Fact]) -> Iterator[str]:
        """One event if the sources have one date and one place, or else an event for each account.

        A date and a place that one sentence gives are one account.
        """
        is_agreed = len({each.tail.name for each in dates}) < 2 and len({each.tail for each in places}) < 2
        accounts: dict[tuple[str, ...], list[Quote]] = defaultdict(list)
        for told in [dates + places] if is_agreed and dates + places else _by_sentence(dates + places):
            when = dict.fromkeys(f"2 DATE {_date(each.tail.name)}" for each in told if each in dates)
            where = dict.fromkeys(f"2 PLAC {_value(each.tail.name)}" for each in told if each in places)
            for pair in itertools.zip_longest(when, where):
                accounts[tuple(filter(None, pair))] += [quote for each in told for quote in each.evidence]
        for lines, quotes in accounts.items():
            yield from (f"1 {tag}", *lines)
            yield from self._cited(2, quotes)

    def _family(self, couple: Couple) -> Iterator[str]:
        yield f"0 {self._families[couple]} FAM"
        order = {"male": 0, "": 1, "female": 2}
        partners = sorted(couple, key=lambda each: (order[self._people[each].gender], each.id))
        tags = ["WIFE"] if [self._people[each].gender for each in partners] == ["female"] else ["HUSB", "WIFE"]
        yield from (f"1 {tag} {self._ids[partner]}" for tag, partner in zip(tags, partners, strict=False))
        yield from (f"1 CHIL {self._ids[child]}" for child in self._children[couple])
        yield from self._cited(1, (quote for fact in self._links[couple] for quote in fact.evidence))

    def _cited(self, level: int, quotes: Iterable[Quote]) -> Iterator[str]:
        for quote in dict.fromkeys(quotes):
            note = quote.citation.note if quote.citation else quote.document
            yield f"{level} SOUR {self._sources.setdefault(note, f'@S{len(self._sources) + 1}@')}"
            yield f"{level + 1} DATA"
            yield from _text(level + 2, "TEXT", quote.text)


def _name(name: str) -> str:
    """
    >>> _name("Ada Mary Vane"), _name("Ada"), _name("the prisoner")
    ('Ada Mary /Vane/', 'Ada', 'the prisoner')
    """
    words = name.replace("/", " ").split()
    last = fold(Name.parse(name).last)[-1:]
    places = [at for at, word in enumerate(words) if at and word[0].isupper() and fold(word)[-1:] == last]
    return " ".join(f"/{word}/" if at in places[-1:] else word for at, word in enumerate(words))


def _by_sentence(facts: list[Fact]) -> list[list[Fact]]:
    found = defaultdict(list)
    for fact in facts:
        found[fact.evidence[0]].append(fact)
    return list(found.values())


def _date(date: str) -> str:
    """
    >>> _date("1864-05-05"), _date("1864"), _date("about harvest")
    ('5 MAY 1864', '1864', '(about harvest)')
    """
    year, *rest = date.split("-")
    if not all(part.isdecimal() for part in (year, *rest)) or len(year) != 4:
        return f"({_value(date)})"
    return " ".join([*(str(int(day)) for day in rest[1:]), *(MONTHS[int(m) - 1][:3].upper() for m in rest[:1]), year])


def _value(text: str) -> str:
    return " ".join(legible(plain(text)).split()).replace("@", "@@")


def _text(level: int, tag: str, text: str) -> Iterator[str]:
    """A long value is cut inside a word, since readers drop a space at either end of a line."""
    rest = " ".join(legible(plain(text)).split())
    while rest:
        cuts = (at for at in range(_LONGEST_VALUE, 1, -1) if " " not in rest[at - 1 : at + 1])
        cut = next(cuts, _LONGEST_VALUE)
        yield f"{level} {tag} {rest[:cut].replace('@', '@@')}"
        rest, level, tag = rest[cut:], level + (tag != "CONC"), "CONC"
