"""All that a collection says of one person, and the collection at a glance."""

from dataclasses import dataclass

from hopstone.records.assertions import Period
from hopstone.records.browsing import Event, Page
from hopstone.records.conflicts import Conflict
from hopstone.records.graph import Entity, Fact, Quote
from hopstone.records.rendering import Citable


@dataclass(frozen=True)
class Relative:
    """Someone in a family tree. `label` is what they are to its subject, who is in it too with an empty one.

    `generation` is 1 for a parent's and -1 for a child's. `evidence` quotes each step from the subject.
    `vitals` are the facts of birth and death.
    """

    entity: Entity
    label: str
    generation: int
    gender: str
    evidence: tuple[Quote, ...] = ()
    vitals: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class Correspondence:
    """The `letters` from one person to another, each quoted by its opening, earliest first.

    Someone who is named only in a document's details, and never meant in its text, has an empty id.
    """

    author: Entity
    recipient: Entity
    letters: tuple[Quote, ...]
    period: Period | None = None


@dataclass(frozen=True)
class Dossier(Citable):
    """A person's `life` in date order, and the `facts` that have no date, each with its status and source.

    `kin` are the asserted facts that join the `family`. `associates` are hops to other people and bodies.
    """

    entity: Entity
    life: tuple[Event, ...]
    facts: tuple[Fact, ...]
    family: tuple[Relative, ...]
    kin: tuple[Fact, ...]
    correspondence: tuple[Correspondence, ...]
    associates: tuple[Fact, ...]
    conflicts: tuple[Conflict, ...]
    note: str | None = None

    def to_docx(self) -> bytes:
        """A Word file, in which each quote is a footnote."""
        return self._renderer.docx(self)

    def to_gedcom(self) -> str:
        """The family in GEDCOM 5.5.1, each link with its source."""
        return self._renderer.gedcom(self)


@dataclass(frozen=True)
class Tally:
    """How many `documents`, or letters of a volume, speak of an entity, and how often."""

    entity: Entity
    documents: int
    mentions: int


@dataclass(frozen=True)
class Year:
    """How many documents or letters were `written` in a year, and how often a date in it is `mentioned`."""

    year: int
    written: int
    mentioned: int


@dataclass(frozen=True)
class Overview:
    """What a collection is about. Each list has the most prominent first, but `years` is in order."""

    people: tuple[Tally, ...]
    organizations: tuple[Tally, ...]
    places: tuple[Tally, ...]
    years: tuple[Year, ...]
    correspondence: tuple[Correspondence, ...]
    note: str | None = None


@dataclass(frozen=True)
class TableRow:
    """A row's text under each column, the `entity` that it is about, and the row as a quote."""

    cells: tuple[str, ...]
    entity: Entity | None
    quote: Quote


@dataclass(frozen=True)
class Table:
    """One of the `tables` of a file or document, and some of its `rows`. `number` counts from 0."""

    source: str
    number: int
    tables: int
    columns: tuple[str, ...]
    rows: Page[TableRow]
