"""What a row shows of who its people are, so that two rows are one person only if more than the name agrees."""

from dataclasses import replace
from typing import Any

from hopstone.english.headings import senses
from hopstone.english.names import Name
from hopstone.nlp.registers.records import Party, Record, Said
from hopstone.records.profiles import KIN, Profile

_ABOUT = 2  # years either side of "about 1851"


def profiles(record: Record, document: str, serial: int) -> list[Profile]:
    """One for each party, in their order. `serial` is a number that no party of another row has reached."""
    return [
        _person(record, party, document, serial + number)
        if party.kind == "person" or party.is_nameless
        else Profile((party.name,), party.kind, sure=party.kind != "thing")
        for number, party in enumerate(record.parties)
    ]


def _person(record: Record, party: Party, document: str, serial: int) -> Profile:
    own = [said for said in record.said if said.head is party]
    by_property = {said.property: said for said in reversed(own)}
    dated = [said for said in record.said if said.tail.kind == "date"]
    events = [_year(said) for said in dated if said.property != "P569"]
    names = tuple(dict.fromkeys((party.name, *party.aliases)))
    kin = {said.tail: f"{said.label} {said.tail.name}" for said in own if said.label in KIN and said.property}
    parents = [said.tail for said in record.said if said.property in ("P22", "P25") and said.head is record.subject]
    kin |= {other: f"spouse {other.name}" for other in parents if party in parents and other is not party}
    return Profile(
        names=names,
        kind=party.kind,
        sure=True,
        document=document,
        is_row=party in record.recorded,  # unlike an owner or a minister, who recurs down a column
        is_nameless=party.is_nameless,
        serial=serial,
        gender=party.gender or Name.parse(party.name).gender,
        generation=Name.parse(party.name).generation,
        born=_born(own, by_property.get("P569"), events),
        died=_year(by_property["P570"]) if "P570" in by_property else None,
        period=next(iter(events or map(_year, dated)), None),
        birthplace=by_property["P19"].tail.name if "P19" in by_property else "",
        trades=tuple(said.tail.name.lower() for said in own if said.property == "P106"),
        places=tuple(dict.fromkeys(s.tail.name for s in own if s.tail.kind == "place" and s.property != "P19")),
        kin=tuple(kin.values()),
        company=tuple(
            each.name
            for each in record.parties
            if each.kind in ("person", "organization") and not (each is party or each in kin or each.is_nameless)
        ),
    )


def _born(own: list[Said], birth: Said | None, events: list[int]) -> tuple[int, ...]:
    """The earliest and the latest year, from the date itself or from an age on one of the row's dates."""
    if birth:
        return _year(birth) - _ABOUT * (not birth.is_exact), _year(birth) + _ABOUT * (not birth.is_exact)
    ages = (said.tail.name for said in own if "age" in senses(said.label) and not senses(said.label) & set(KIN))
    age = next((int(each) for each in ages if each.isdecimal() and len(each) < 4), None)
    return (min(events) - age - 1, max(events) - age) if events and age is not None else ()


def _year(said: Said) -> int:
    return int(said.tail.name[:4])


def joined(row: Profile, prose: Profile) -> Profile:
    """One referent, as its row and some prose show it. Where they differ, the row is right."""
    known: dict[str, Any] = {name: value for name, value in vars(row).items() if value and (row.sure or name != "kind")}
    both: dict[str, Any] = {
        name: tuple(dict.fromkeys((*getattr(row, name), *value)))
        for name, value in vars(prose).items()
        if isinstance(value, tuple) and name != "born"
    }
    return replace(prose, **known | both)
