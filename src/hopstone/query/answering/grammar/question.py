"""A question as a row of tagged words, in which a whole name is one word.

A parser that was trained on statements goes astray in "Where was the director of Gone with the Wind born?". So a plain
surname stands in for each name, and the other modules here work from the tags.
"""

import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hopstone.english import words
from hopstone.english.morphology import lemma, lemmas_by_pos
from hopstone.models.syntax import pipeline
from hopstone.query.answering.grammar.naming import Named

if TYPE_CHECKING:
    from spacy.tokens import Doc

_TOKEN = re.compile(r"n['’]t\b|['’](?i:s|d|ll|re|ve)\b|\w+(?=n['’]t\b)|[£$€]?\w+(?:(?:-|[.,](?=\d))\w+)*|[^\w\s]")
_NO_SPACE = re.compile(r" (?=[,;:.?!)]|'(?i:s|d|ll|re|ve)\b|n't\b)|(?<=\() |(?<=s) (?=' )")
_STAND_IN = "Johnson"


@dataclass(frozen=True)
class Word:
    """`tag` is from the Penn Treebank's set."""

    text: str
    tag: str
    name: Named | None = None

    @property
    def lower(self) -> str:
        """Empty for a name, so that the words of a title are never taken for grammar."""
        return "" if self.name else self.text.lower()

    @property
    def lemma(self) -> str:
        return lemma(self.lower)

    @property
    def singular(self) -> str:
        """The dictionary form as a noun."""
        return lemmas_by_pos(self.lower).get("NOUN", (self.lower,))[0] if self.is_plural else self.lower

    @property
    def is_plural(self) -> bool:
        return self.tag in ("NNS", "VBZ") and self.lower not in lemmas_by_pos(self.lower).get("NOUN", (self.lower,))[:1]

    @property
    def is_noun(self) -> bool:
        """A common noun."""
        return not self.name and (self.tag.startswith("NN") or self.lower in words("kin") or "-in-law" in self.lower)

    @property
    def is_auxiliary(self) -> bool:
        return self.lower in words("auxiliary")

    @property
    def is_content(self) -> bool:
        return self.lower[-1:].isalnum() and self.lower not in words("function") and self.tag != "POS"

    @property
    def may_be_bare_verb(self) -> bool:
        return self.lower in lemmas_by_pos(self.lower).get("VERB", ())

    @property
    def may_be_participle(self) -> bool:
        return self.tag in ("VBN", "VBD", "VBG") or (self.lower.endswith("ed") and "VERB" in lemmas_by_pos(self.lower))


Part = str | Named | Word
Phrase = tuple[Word, ...]


class Question:
    """Made of stretches of text, names, and words of other questions.

    >>> str(Question("where was", "Ada's father", "born"))
    "Where was Ada's father born?"
    """

    def __init__(self, *parts: Part) -> None:
        pieces = [piece for part in parts for piece in _pieces(part)]
        while pieces and pieces[-1] in ("?", ".", "!"):
            pieces.pop()
        if pieces and isinstance(pieces[0], str) and pieces[0].lower() in words("function") and pieces[0] != "I":
            pieces[0] = pieces[0].lower()
        self._doc = _tagged(tuple(_STAND_IN if isinstance(piece, Named) else piece for piece in (*pieces, "?")))
        self.words = tuple(
            Word(piece.text, "NNP", piece) if isinstance(piece, Named) else Word(piece, token.tag_)
            for piece, token in zip(pieces, self._doc, strict=False)
        )

    def __str__(self) -> str:
        text = spelt(self.words)
        return f"{text[:1].upper()}{text[1:]}?"

    @property
    def names(self) -> list[Named]:
        return [word.name for word in self.words if word.name]

    @property
    def parse(self) -> "Doc":
        """With a token for each word. The parser often errs on a question, so its arcs are only hints."""
        return self._doc if self._doc.has_annotation("DEP") else pipeline().get_pipe("parser")(self._doc)

    def find(self, *wanted: str, start: int = 0) -> int | None:
        """The place of the first of these words."""
        return next((i for i, word in enumerate(self.words) if i >= start and word.lower in wanted), None)

    def replacing(self, start: int, end: int, *parts: Part) -> "Question":
        return Question(*self.words[:start], *parts, *self.words[end:])

    def has(self, phrase: str) -> bool:
        return f" {phrase} " in f" {self.lowered} "

    @property
    def lowered(self) -> str:
        """Its words in lower case, with _ for each name."""
        return " ".join(word.lower or "_" for word in self.words)

    def bound(self, parts: "Mapping[Named, Sequence[Part]]") -> "Question":
        """With other words in place of some names."""
        if not any(name in parts for name in self.names):
            return self
        return Question(*(part for word in self.words for part in (word.name and parts.get(word.name)) or [word]))


@functools.lru_cache(maxsize=256)
def _tagged(texts: tuple[str, ...]) -> "Doc":
    from spacy.tokens import Doc

    nlp = pipeline()
    doc = Doc(nlp.vocab, words=[texts[0][:1].upper() + texts[0][1:], *texts[1:]])
    return nlp.get_pipe("tagger")(nlp.get_pipe("tok2vec")(doc))


def spelt(row: Iterable[Word | str]) -> str:
    return _NO_SPACE.sub("", " ".join(word if isinstance(word, str) else word.text for word in row))


def _pieces(part: Part) -> list[str | Named]:
    if isinstance(part, str):
        return [token.replace("’", "'").replace("'S", "'s") for token in _TOKEN.findall(part) if token not in '"“”']
    return [part.name or part.text] if isinstance(part, Word) else [part]
