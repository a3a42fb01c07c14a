"""What a collection knows, and the sentences that it knows it from."""

from dataclasses import dataclass, field

from hopstone.records.assertions import Factuality, Period
from hopstone.records.citations import Citation
from hopstone.records.rendering import Citable, Shown


@dataclass(frozen=True)
class Quote(Shown):
    """A sentence: `collection.text(document)[start:end] == text`."""

    document: str
    text: str
    start: int
    end: int
    page: int | None = None
    citation: Citation | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Entity(Shown):
    """A person, organization, place, work, event, group, thing, date or number, under all of its names."""

    id: str
    name: str
    type: str
    aliases: tuple[str, ...] = ()
    wiki: str | None = None
    qid: str | None = None


@dataclass(frozen=True)
class Mention(Shown):
    """Words that stand for an entity, and their sentence. `form` is name, pronoun, description or value."""

    text: str
    start: int
    end: int
    form: str
    quote: Quote


@dataclass(frozen=True)
class Hit(Shown):
    """A passage that a search found. `via` is the entity through which it was reached, if it took a hop."""

    document: str
    text: str
    score: float
    start: int = 0
    end: int = 0
    title: str | None = None
    via: Entity | None = None
    page: int | None = None
    citation: Citation | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Fact(Shown):
    """`head` `label` `tail`, as in Ada Vane, "studied with", Piet Oost.

    A path's hop that runs against the wording of its sentence is `inverse`: its label reads from tail to head.
    `status` says whether it is so, on the word of `source` or else of the document itself, and `time` when it holds.
    """

    head: Entity
    tail: Entity
    label: str
    property: str | None
    confidence: float
    evidence: tuple[Quote, ...]
    inverse: bool = False
    status: Factuality = "asserted"
    source: Entity | None = None
    time: Period | None = None


@dataclass(frozen=True)
class Path(Shown):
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
class Connection(Citable):
    """How `head` and `tail`, the entities that the two names were taken to mean, are connected. Best path first.

    `other_heads` and `other_tails` are whoever else bears each name. `note` says so, and what a scope left out.
    """

    head: Entity
    tail: Entity
    paths: list[Path]
    relations: list[Relation]
    other_heads: tuple[Entity, ...] = ()
    other_tails: tuple[Entity, ...] = ()
    note: str | None = None
