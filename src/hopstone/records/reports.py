"""What a collection says about itself."""

from dataclasses import dataclass
from typing import Literal

IfTaken = Literal["replace", "keep", "skip"]  # what to do with a stream whose name is taken; "keep" keeps both


@dataclass(frozen=True)
class Failure:
    """A file or document that was not read whole. `reason` gives the cause and the remedy."""

    source: str
    reason: str


@dataclass(frozen=True)
class AddReport:
    """Counts of documents by what `add` did with them.

    `skipped` lists the files of kinds that it does not read, or a stream whose name was taken. `vanished` has the ids
    of the files that have gone from a folder that was added, and of the documents that a faulty file no longer gave.
    They stay unless they are pruned. `left_out` has what was not added because it had been removed, and `restored`
    counts the removals that naming their file has undone. `renamed` has each id that was taken, and the one given.
    """

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    skipped: tuple[str, ...] = ()
    failed: tuple[Failure, ...] = ()
    moved: int = 0
    vanished: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    restored: int = 0
    renamed: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Status:
    """What a store holds. `degraded` counts the sentences whose graph says less than they do.

    `outdated` counts the documents that other models, or another version, analysed. `writer` says who is changing the
    store now. It is `interrupted` if a change was cut short, and the next will have to finish it.
    It is `unerased` while its files may still hold text that was removed or replaced.
    `removals` counts the removed documents that adding their folder does not bring back.
    `unread` names the streams that are expected: uploads that wait, or that were lost when their server stopped.
    """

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
    outdated: int = 0
    writer: str | None = None
    interrupted: bool = False
    unerased: bool = False
    removals: int = 0
    unread: tuple[str, ...] = ()


@dataclass(frozen=True)
class CheckReport:
    """What a check found wrong and `repaired`, and the `problems` that remain, each with its remedy."""

    repaired: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()


@dataclass(frozen=True)
class Decision:
    """A user's decision about the entities with these `names`. A split or a reassignment took mentions in `documents`.

    A decision about a fact has its head, label and tail for `names`, and the `documents` that it cites.
    `entities` has the present ids that it bears on. All three are empty while its documents are out of the store.
    """

    id: int
    kind: Literal[
        "merge",
        "split",
        "confirmation",
        "distinction",
        "reassignment",
        "fact rejection",
        "fact confirmation",
        "fact addition",
    ]
    names: tuple[str, ...]
    documents: tuple[str, ...]
    entities: tuple[str, ...]
