"""What a collection says about itself."""

from dataclasses import dataclass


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
