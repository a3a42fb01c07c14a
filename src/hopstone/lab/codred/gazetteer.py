"""Plain pages as CodRED's documents, with their mentions found by looking names up."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel

from hopstone.lab.codred import files
from hopstone.lab.codred.records import Document, Mention

_WORD = re.compile(r"\w+|[^\w\s]")
_SENTENCE_END = re.compile(r"(?<=[a-z\d)]{2}\.)\s+")
_PROSE = 150  # characters, below which a block is a heading, a caption or a table's row


class Page(BaseModel):
    """A blank line in the text ends a paragraph."""

    title: str
    text: str


def read_pages(path: Path) -> Iterator[Page]:
    """The pages of a JSON Lines file, with their prose only."""
    for number, line in enumerate(files.read_text(path).split("\n"), 1):
        if line.strip():
            page = files.check(Page, files.parse(line, f"{path}:{number}"), f"{path}:{number}")
            blocks = (" ".join(block.split()) for block in page.text.split("\n\n"))
            yield Page(title=page.title, text="\n\n".join(b for b in blocks if len(b) >= _PROSE and b.endswith(".")))


class Gazetteer:
    """Numbers the capitalised names from 1. The numbers are not Wikidata's."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {tuple(_WORD.findall(name)): name for name in sorted(names) if name[:1].isupper() and name[2:]}
        self.numbers = {name: number for number, name in enumerate(self._names.values(), 1)}
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for words in self._names:
            self._lengths[words[0]].add(len(words))

    def link(self, page: Page, number: int) -> Document:
        tokens = [[_WORD.findall(each) for each in _SENTENCE_END.split(block)] for block in page.text.split("\n\n")]
        entities = defaultdict(list)
        for p, paragraph in enumerate(tokens):
            for s, sentence in enumerate(paragraph):
                for name, start, end in self.find(sentence):
                    entities[name].append(Mention(pos=(p, s, start, end), name=name, Q=self.numbers[name]))
        return Document(id=number, title=page.title, tokens=tokens, vertexSet=list(entities.values()))

    def find(self, words: Sequence[str]) -> Iterator[tuple[str, int, int]]:
        """The longest name at each place, unless a capitalised word beside it makes it part of another.

        >>> list(Gazetteer(["York", "New York", "Hull"]).find("In New York , Hull Bank and York".split()))
        [('New York', 1, 3), ('York', 7, 8)]
        """
        end = 0
        for start, word in enumerate(words):
            if start < end or word not in self._lengths:
                continue
            if known := [run for n in self._lengths[word] if (run := tuple(words[start : start + n])) in self._names]:
                end = start + max(map(len, known))
                beside = [*words[max(start - 1, 1) : start], *words[end : end + 1]]
                if not any(other[0].isupper() for other in beside):
                    yield self._names[tuple(words[start:end])], start, end
