"""What the RDF layer needs from a store, so that it holds no SQL itself.

The store numbers its states with a `revision` that only grows, and logs what each one touched. The reads
below need not share a snapshot: whatever changes while they run has a later revision, and is read again.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from hopstone.records.assertions import Factuality, Period


@dataclass(frozen=True)
class Passage:
    """Characters `start` to `end` of a document's stored text."""

    text: str
    start: int
    end: int
    page: int | None = None


@dataclass(frozen=True)
class Assertion:
    """Whether an event or a fact is so, on the word of which entity, and when."""

    status: Factuality = "asserted"
    source: str | None = None
    time: Period | None = None


@dataclass(frozen=True)
class SentenceRecord:
    """A sentence and its AMR in PENMAN notation, or None where it has no graph.

    `spans` gives the offsets of a variable's words in the document, as `quote` does for the whole sentence.
    `entities` gives the id of the entity that a variable stands for, and `events` how one that is an event stands.
    """

    quote: Passage
    penman: str | None
    spans: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    entities: Mapping[str, str] = field(default_factory=dict)
    events: Mapping[str, Assertion] = field(default_factory=dict)
    mentioned: Sequence[str] = ()  # every entity, whether or not the graph has a node for it


@dataclass(frozen=True)
class Value:
    """The tail of a fact that is no entity: a "date" in ISO form, as far as known ("1893-09"), a "number" or "text"."""

    kind: str
    text: str


@dataclass(frozen=True)
class FactRecord:
    """A fact of one document. `head`, and `tail` unless it is a `Value`, are entity ids."""

    head: str
    label: str
    tail: str | Value
    property: str | None
    confidence: float
    evidence: Sequence[Passage]
    assertion: Assertion = Assertion()


@dataclass(frozen=True)
class DocumentRecord:
    """A document's sentences and facts, each in an order that depends on the document alone."""

    id: str
    title: str | None
    sentences: Sequence[SentenceRecord]
    facts: Sequence[FactRecord] = ()


@dataclass(frozen=True)
class EntityRecord:
    """An entity of the collection. `wiki` is the title of its Wikipedia page, and `qid` its Wikidata id."""

    id: str
    name: str
    type: str
    aliases: Sequence[str] = ()
    wiki: str | None = None
    qid: str | None = None


@dataclass(frozen=True)
class Changes:
    """The ids whose records were added, altered or removed, up to and including `revision`.

    A document is also altered when one of its mentions comes to stand for another entity id.
    """

    revision: int
    documents: Collection[str] = ()
    entities: Collection[str] = ()


class Source(Protocol):
    """A store, as the RDF layer reads it."""

    def identity(self) -> str:
        """A token made when the store was created, which tells it from another that once had the same path.

        A store that empties its log takes a new one.
        """

    def revision(self) -> int:
        """The present revision. This is asked before every query, so it should be cheap."""

    def changes(self, since: int | None) -> Changes:
        """What changed after revision `since`. With None, every document and entity that there is."""

    def document(self, id: str) -> DocumentRecord | None:
        """The document, or None if it has been removed."""

    def entity(self, id: str) -> EntityRecord | None:
        """The entity, or None if it is no more."""
