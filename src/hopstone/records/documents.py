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
class Document:
    """A text under an id of your choosing. Blank lines separate its paragraphs.

    `pages` has the offset at which each page begins. `author` is whom "I" means, and `date`, in ISO form, is when
    it was written.
    """

    id: str
    text: str
    title: str | None = None
    links: tuple[Link, ...] = ()
    graphs: tuple[Parsed, ...] = ()
    pages: tuple[int, ...] = ()
    author: str | None = None
    date: str | None = None


Source = str | os.PathLike[str] | Document
Progress = Callable[[float, int | None], None]  # how much is done, and of how much if that is known
