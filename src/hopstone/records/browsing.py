"""What one sees in leafing through a collection."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from hopstone.records.assertions import Factuality, Period
from hopstone.records.documents import Deletion, Note, Segment, Turn
from hopstone.records.graph import Entity, Quote
from hopstone.records.rendering import Shown

_T = TypeVar("_T")


class Page(list[_T], Shown):
    """A list that may be only a part of a longer one, of `total` items. `note` says what was left out, or why."""

    def __init__(self, items: Iterable[_T] = (), total: int | None = None, note: str | None = None) -> None:
        super().__init__(items)
        self.total = len(self) if total is None else total
        self.note = note


@dataclass(frozen=True)
class EntitySummary:
    """What tells an entity from its namesakes: how many `documents` mention it, and the `quote` that introduces it."""

    entity: Entity
    documents: int
    quote: Quote | None


@dataclass(frozen=True)
class DocumentSummary:
    """A line of the catalogue. `opening` is the first words, or the first sentence about the entity asked for.

    A volume of letters has only those details that all its letters share.
    `file` names what it was read from, and `rows` counts those of its tables.
    """

    id: str
    title: str | None
    words: int
    opening: str
    author: str | None = None
    recipient: str | None = None
    date: str | None = None
    place: str | None = None
    file: str | None = None
    rows: int = 0


@dataclass(frozen=True)
class IndexEntry:
    """An entity, and how many `mentions` of it one document has."""

    entity: Entity
    mentions: int


@dataclass(frozen=True)
class Event:
    """Something dated in an entity's life. `date` is the ISO date that it is listed under, and `time` its whole period.

    `label` is that of a fact between the entity and the date.
    """

    date: str
    label: str | None
    quote: Quote
    status: Factuality = "asserted"
    source: Entity | None = None
    time: Period | None = None


@dataclass(frozen=True)
class Reference:
    """Characters `start` to `end` of a document stand for an entity. `form` is as in `Mention`."""

    start: int
    end: int
    form: str
    entity: Entity


@dataclass(frozen=True)
class Sentence:
    """Where a sentence lies in its document, what it mentions, and its AMR. `number` counts from 0.

    `speaker` is whoever says or writes it, where that is known.
    """

    number: int
    start: int
    end: int
    page: int | None
    references: tuple[Reference, ...]
    penman: str
    speaker: Entity | None = None


@dataclass(frozen=True)
class Excerpt:
    """Characters `start` to `end` of a document that has `length` in all.

    It has the `segments` with any details, the `turns`, the `notes` and the `deletions` that reach into it.
    """

    document: str
    title: str | None
    length: int
    start: int
    end: int
    text: str
    sentences: tuple[Sentence, ...]
    segments: tuple[Segment, ...] = ()
    turns: tuple[Turn, ...] = ()
    notes: tuple[Note, ...] = ()
    deletions: tuple[Deletion, ...] = ()
