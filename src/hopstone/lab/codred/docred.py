"""DocRED as a knowledge base: what its annotators said of each pair of names that they saw together."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel, Field, NonNegativeInt

from hopstone.english import classes
from hopstone.english.names import name_key
from hopstone.errors import InputError
from hopstone.lab.codred import files
from hopstone.lab.codred.records import Property

Pair = tuple[str, str]
_ALIAS = 3  # articles in which one name must be short for another


class _Mention(BaseModel):
    name: str
    type: str


class _Label(BaseModel):
    h: NonNegativeInt
    t: NonNegativeInt
    r: Property


class Article(BaseModel):
    title: str
    sents: list[list[str]]
    entities: list[list[_Mention]] = Field(alias="vertexSet")
    labels: list[_Label]


def articles(sources: Sequence[Path]) -> Iterator[Article]:
    for where, value in itertools.chain.from_iterable(map(files.array, sources)):
        article = files.check(Article, value, where)
        for at, label in enumerate(article.labels):
            if max(label.h, label.t) >= len(article.entities):
                raise InputError(f"{where}: field labels.{at}: it points past the end of vertexSet.")
        yield article


class Knowledge:
    """An entity is its longest name in an article. Dates and quantities are left out.

    `facts` holds the relations of each labelled pair, and `together` every pair that shares an article.
    """

    def __init__(self, labelled: Iterable[Article]) -> None:
        self.types: dict[str, str] = {}
        self.facts: dict[Pair, set[str]] = {}
        self.together: set[Pair] = set()
        self._longer: dict[str, Counter[str]] = defaultdict(Counter)
        for article in labelled:
            names = [self._add(mentions) for mentions in article.entities]
            self.together.update(itertools.permutations({name for name in names if name}, 2))
            for label in article.labels:
                if (head := names[label.h]) and (tail := names[label.t]):
                    self.facts.setdefault((head, tail), set()).add(label.r)

    def referent(self, name: str) -> str:
        """What "U.S.", "American" and "United States" have in common, so that no pair leaks under another name."""
        longer = [other for other, count in self._longer.get(name, Counter()).most_common(1) if count >= _ALIAS]
        key = name_key(longer[0] if longer else name)
        return classes("nationality").get(key, key).replace("_", " ")

    def _add(self, mentions: list[_Mention]) -> str | None:
        if not mentions or mentions[0].type in ("NUM", "TIME"):
            return None
        longest = max((mention.name for mention in mentions), key=len)
        self.types.setdefault(longest, mentions[0].type)
        for name in {mention.name for mention in mentions} - {longest}:
            self._longer[name][longest] += 1
        return longest
