"""What goes into a collection."""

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
class Turn:
    """Characters `start` to `end` are what one person says, with any label ("Q.", "Pell.") that opens it.

    `speaker` is a name or a role ("Jonas Pell", "Prisoner"), or None for a questioner whom nothing names.
    """

    start: int
    end: int
    speaker: str | None = None


@dataclass(frozen=True)
class Cell:
    """Characters `start` to `end` are a value under the heading `column`, which is empty if there is none.

    `date` is its ISO form, where the file or the rest of its column settles what "04/06/1902" means.
    """

    start: int
    end: int
    column: str
    date: str | None = None


@dataclass(frozen=True)
class Row:
    """Characters `start` to `end` are one record: a table's row, a table of labels and values, a filled form."""

    start: int
    end: int


@dataclass(frozen=True)
class Note:
    """Characters `start` to `end` are a note or a comment, whose mark stood `at` that offset."""

    start: int
    end: int
    at: int
    author: str | None = None


@dataclass(frozen=True)
class Deletion:
    """Words that were struck out `at` an offset. They are no part of the text, so nothing is answered from them."""

    at: int
    text: str


@dataclass(frozen=True)
class TaggedName:
    """An editor has marked characters `start` to `end` as the name of a person, a place or an organization.

    Names that share a `key` are one entity's.
    """

    start: int
    end: int
    type: str
    key: str | None = None


@dataclass(frozen=True)
class Segment:
    """Characters `start` to `end` are a document, or one letter of a volume, and this is who wrote it, when and where.

    The details are those that came with the document, or else those that its text gives. `date` is in ISO form.
    """

    start: int
    end: int
    author: str | None = None
    recipient: str | None = None
    date: str | None = None
    place: str | None = None


@dataclass(frozen=True)
class Document:
    """A text under an id of your choosing. Blank lines separate its paragraphs.

    `pages` has the offset at which each page begins. `author` is whom "I" means and `recipient` whom "you" means.
    `date`, in ISO form, and `place` are when and where it was written. A cell belongs to the row that it lies in.
    Each of the `segments` gives such details to the one letter of a volume that it begins in.
    """

    id: str
    text: str
    title: str | None = None
    links: tuple[Link, ...] = ()
    graphs: tuple[Parsed, ...] = ()
    pages: tuple[int, ...] = ()
    author: str | None = None
    date: str | None = None
    recipient: str | None = None
    place: str | None = None
    turns: tuple[Turn, ...] = ()
    rows: tuple[Row, ...] = ()
    cells: tuple[Cell, ...] = ()
    notes: tuple[Note, ...] = ()
    deletions: tuple[Deletion, ...] = ()
    names: tuple[TaggedName, ...] = ()
    segments: tuple[Segment, ...] = ()


DETAILS = ("author", "date", "recipient", "place")
ANNOTATIONS: dict[str, type] = {
    "links": Link,
    "graphs": Parsed,
    "turns": Turn,
    "rows": Row,
    "cells": Cell,
    "notes": Note,
    "deletions": Deletion,
    "names": TaggedName,
    "segments": Segment,
}
_OFFSETS = ("start", "end", "at")


def offsets(annotation: object) -> dict[str, int]:
    """The fields of an annotation that index the text.

    >>> offsets(Note(10, 20, at=4, author="Ada Vane"))
    {'start': 10, 'end': 20, 'at': 4}
    """
    return {name: value for name, value in vars(annotation).items() if name in _OFFSETS}


Source = str | os.PathLike[str] | Document
Progress = Callable[[float, int | None], None]  # how much is done, and of how much if that is known
