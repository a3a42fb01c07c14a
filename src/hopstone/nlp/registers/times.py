"""When what a row says holds."""

from collections.abc import Iterator

from hopstone.english import kinship
from hopstone.english.dates.periods import roughly
from hopstone.english.headings import EVENTS, senses
from hopstone.nlp.registers.records import Record, Said
from hopstone.records.assertions import Period

_VITAL = ("P569", "P570")


def times(record: Record) -> Iterator[Period | None]:
    """One for each thing that is said. A place of birth has the date of birth, and an age or a trade the row's date.

    The row's date is its only one besides those of birth and death, such as the day of an admission.
    """
    dates = [said for said in record.said if said.tail.kind == "date"]
    of_events = {event: _own(said) for said in dates for event in _events(said)}
    others = {_own(said) for said in dates if said.property not in _VITAL}
    of_row = others.pop() if len(others) == 1 else None
    for said in record.said:
        if said.tail.kind == "date":
            yield _own(said)
        elif events := _events(said):
            yield of_events.get(min(events))
        else:
            yield None if said.property in kinship.PROPERTIES - {"P26"} else of_row


def _own(said: Said) -> Period:
    exact = Period(said.tail.name, said.tail.name)
    return exact if said.is_exact else roughly(exact)


def _events(said: Said) -> frozenset[str]:
    return frozenset(senses(said.cell.column) & EVENTS)
