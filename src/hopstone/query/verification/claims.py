"""A claim, taken apart into what its evidence has to show."""

import functools
import itertools
from dataclasses import dataclass

from spacy.tokens import Span

from hopstone.english.names import Name
from hopstone.nlp.sentences import split
from hopstone.query.verification.clauses import Clause, clauses
from hopstone.query.verification.roles import Tie, ties
from hopstone.query.verification.splitting import with_main_verb
from hopstone.query.verification.terms import content


@dataclass(frozen=True)
class Claim:
    """One statement, which needs no context to be understood. It may be the yes to a `question`."""

    text: str
    question: str | None = None

    @functools.cached_property
    def terms(self) -> frozenset[str]:
        return content(self.text)

    @functools.cached_property
    def numbers(self) -> frozenset[str]:
        return frozenset(term for term in self.terms if term[0].isdigit())

    @functools.cached_property
    def names(self) -> dict[str, Name]:
        """Each run of proper nouns, read as a person's name."""
        runs = itertools.groupby((word for each in self._sentences for word in each), lambda word: word.pos_ == "PROPN")
        written = ("".join(word.text_with_ws for word in run).strip() for is_name, run in runs if is_name)
        return {
            name: Name.parse(name) for name in written if name[0].isupper() and not all(map(str.isdigit, content(name)))
        }

    @functools.cached_property
    def subject(self) -> frozenset[str]:
        """The terms of the noun that it is about."""
        heads = [word for each in self._sentences[:1] for word in each.root.children if word.dep_.startswith("nsubj")]
        parts = [*heads, *(child for word in heads for child in word.children if child.dep_ in ("compound", "poss"))]
        return content(" ".join(word.text for word in parts))

    @functools.cached_property
    def clauses(self) -> list[Clause]:
        """With the main one first."""
        return [clause for sentence in self._sentences for clause in clauses(sentence)]

    @functools.cached_property
    def ties(self) -> list[Tie]:
        return [tie for sentence in self._sentences for tie in ties(sentence)]

    @functools.cached_property
    def _sentences(self) -> list[Span]:
        return [with_main_verb(sentence.span) for sentence in split(self.text)]
