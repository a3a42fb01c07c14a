"""Passages, and names that should find them, from DocRED and Wikipedia for Schools.

A supervised pair is a page's title and its opening. A distant pair needs no title: it takes the first entity that
a passage names to be what the passage is about, under each of that entity's names, which is sometimes wrong.
"""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from hopstone.errors import InputError
from hopstone.lab.datasets import read_json, read_jsonl

_DOCRED = ("train_annotated.json.gz", "revised_train.json.gz")
_LONGEST = 120  # words, about the length of a passage in a store
_NAME = re.compile(r"[A-Z][\w'-]+(?: (?:of |the |de |von )?[A-Z][\w'-]+)+")


class Pair(NamedTuple):
    """A query, and the row of the passage that it should find."""

    name: str
    passage: int


@dataclass(frozen=True)
class Page:
    """A page's opening, and the names of the first entity that it mentions."""

    title: str
    text: str
    names: tuple[str, ...]


def draw(text: str, choices: int) -> int:
    """A number below `choices` that looks random and depends only on the text."""
    return zlib.crc32(text.encode()) % choices


def titled(pages: list[Page], rows: list[int]) -> list[Pair]:
    return [Pair(pages[row].title, row) for row in rows]


def distant(pages: list[Page], rows: list[int]) -> list[Pair]:
    return [Pair(name, row) for row in rows for name in pages[row].names]


def read_pages(data: Path) -> list[Page]:
    """The pages of `docred/` and `wikipedia/` below `data`, one for each title."""
    try:
        pages = [*_docred(data / "docred"), *_schools(data / "wikipedia" / "schools.jsonl.gz")]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{data} does not hold DocRED and Wikipedia for Schools as released ({error!r}).") from error
    return list({page.title: page for page in pages}.values())


def _docred(folder: Path) -> Iterator[Page]:
    """Cut to between one and five sentences, since real passages are of all lengths."""
    for name in _DOCRED:
        for document in read_json(folder / name):
            sentences = document["sents"][: 1 + draw(document["title"], 5)]
            words = [word for sentence in sentences for word in sentence][:_LONGEST]
            named = [entity for entity in document["vertexSet"] if entity[0]["type"] not in ("NUM", "TIME")]
            first: list[Any] = min(named, key=lambda entity: min((m["sent_id"], m["pos"]) for m in entity), default=[])
            yield Page(document["title"], " ".join(words), tuple(dict.fromkeys(m["name"] for m in first)))


def _schools(path: Path) -> Iterator[Page]:
    """An article's opening is its first paragraph of prose, which follows a header and often a table."""
    for article in read_jsonl(path):
        paragraphs = (" ".join(block.split()) for block in article["text"].split("\n\n")[3:])
        prose = (p for p in paragraphs if p.endswith(".") and len(p) > 150 and "Enlarge" not in p)
        if opening := " ".join(next(prose, "").split()[:_LONGEST]):
            yield Page(article["title"], opening, tuple(_NAME.findall(opening.partition(". ")[0])[:1]))
