"""The frozen records that go into a collection and come out of it."""

import os
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Link:
    """Characters `start` to `end` of a document link to `target`: a Wikipedia title or a Wikidata id."""

    start: int
    end: int
    target: str


@dataclass(frozen=True)
class Parsed:
    """Characters `start` to `end` of a document are one sentence, and `penman` is its AMR graph."""

    start: int
    end: int
    penman: str


@dataclass(frozen=True)
class Document:
    """A text under an id of your choosing. Blank lines separate its paragraphs."""

    id: str
    text: str
    title: str | None = None
    links: tuple[Link, ...] = ()
    graphs: tuple[Parsed, ...] = ()


Source = str | os.PathLike[str] | Document
Progress = Callable[[float, int | None], None]  # how much is done, and of how much if that is known


@dataclass(frozen=True)
class Quote:
    """A sentence: `collection.text(document)[start:end] == text`."""

    document: str
    text: str
    start: int
    end: int
    page: int | None = None


@dataclass(frozen=True)
class Entity:
    """A person, organization, place, work, event, group, thing, date or number, under all of its names."""

    id: str
    name: str
    type: str
    aliases: tuple[str, ...] = ()
    wiki: str | None = None
    qid: str | None = None


@dataclass(frozen=True)
class Mention:
    """Words that stand for an entity, and their sentence. `form` is name, pronoun, description or value."""

    text: str
    start: int
    end: int
    form: str
    quote: Quote


@dataclass(frozen=True)
class Hit:
    """A passage that a search found. `via` is the entity through which it was reached, if it took a hop."""

    document: str
    text: str
    score: float
    start: int = 0
    end: int = 0
    title: str | None = None
    via: Entity | None = None


@dataclass(frozen=True)
class Fact:
    """`head` `label` `tail`, as in Ada Vane, "studied with", Piet Oost.

    A path's hop that runs against the wording of its sentence is `inverse`: its label reads from tail to head.
    """

    head: Entity
    tail: Entity
    label: str
    property: str | None
    confidence: float
    evidence: tuple[Quote, ...]
    inverse: bool = False


@dataclass(frozen=True)
class Answer:
    """An answer and its proof. When the documents don't say, `text` is None.

    `note` tells why there is no answer, or whom a misspelt name was taken to mean.
    """

    text: str | None
    confidence: float
    evidence: tuple[Quote, ...] = ()
    subgraph: str | None = None
    note: str | None = None


@dataclass(frozen=True)
class Path:
    """A way from head to tail. A direct statement has one hop and no bridge."""

    bridges: tuple[Entity, ...]
    hops: tuple[Fact, ...]
    score: float


@dataclass(frozen=True)
class Relation:
    """What the tail is to the head. It is `inferred` from paths unless one sentence states it."""

    label: str
    property: str | None
    confidence: float
    inferred: bool = True


@dataclass(frozen=True)
class Connection:
    """How `head` and `tail`, the entities that the two names were taken to mean, are connected. Best path first."""

    head: Entity
    tail: Entity
    paths: list[Path]
    relations: list[Relation]


@dataclass(frozen=True)
class Failure:
    """A file or document that was not read whole. `reason` gives the cause and the remedy."""

    source: str
    reason: str


@dataclass(frozen=True)
class AddReport:
    """Counts of documents by what `add` did with them. `skipped` lists the files of kinds that it does not read."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    skipped: tuple[str, ...] = ()
    failed: tuple[Failure, ...] = ()


@dataclass(frozen=True)
class Status:
    """What a store holds. `degraded` counts the sentences whose graph says less than they do."""

    store: str
    format: int
    bytes: int
    documents: int
    words: int
    passages: int
    sentences: int
    degraded: int
    mentions: int
    entities: int
    facts: int
    knowledge_base: int
    failed: tuple[Failure, ...]
