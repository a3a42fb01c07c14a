"""What has been said so far, and how to refer to it again."""

import abc
import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from hopstone.amr.verbalize import lexicon, words
from hopstone.amr.verbalize.shapes import is_event, is_person, is_plural
from hopstone.amr.verbalize.tree import Node

Case = Literal["subject", "object", "possessive"]
Form = Literal["main", "finite", "to", "-ing", "participle"]


class Speaker(abc.ABC):
    """Phrases must be asked for in the order of speech, since only a node's first mention is said in full.

    Noun phrases hold clauses and clauses hold noun phrases, so each reaches the other through here.
    """

    def __init__(self, nodes: Sequence[Node]) -> None:
        self.said: set[Node] = set()
        self.subject: Node | None = None  # of the clause being said
        self.head: Node | None = None  # of the relative clause being said
        self.past = any(_is_dated(node) for node in nodes)
        self._surnames = Counter(node.name.rpartition(" ")[2] for node in nodes)
        self._genders = {node: gender for node in nodes if (gender := _gender(node))}
        for node in nodes:
            subject, predicate = node.get(":subject"), node.get(":predicate")
            if subject and predicate in self._genders and not node.negative:
                self._genders.setdefault(subject, self._genders[predicate])

    @abc.abstractmethod
    def phrase(self, node: Node, case: Case = "object", article: str = "the") -> str:
        """The node as a noun phrase. `article` is the one that it takes if nothing in it decides."""

    @abc.abstractmethod
    def clause(self, node: Node, form: Form = "finite", understood: Sequence[Node | None] = ()) -> str:
        """The node as a clause, without its subject if that is among the `understood`."""

    @abc.abstractmethod
    def sentence(self, node: Node) -> str:
        """The node with a capital and a full stop, or whatever mark it needs."""

    @contextlib.contextmanager
    def scope(self) -> Iterator[None]:
        """Whatever subject, head and tense are set within this hold only within it."""
        saved = self.subject, self.head, self.past
        yield
        self.subject, self.head, self.past = saved

    def again(self, node: Node, case: Case) -> str:
        """A pronoun or a short name. Nobody is called "he" or "she" unless the graph says which."""
        pronoun = self._pronoun(node)
        if pronoun:
            return str(getattr(words.PRONOUNS[pronoun], case))
        if is_event(node):
            return "its" if case == "possessive" else "that"
        surname = node.name.rpartition(" ")[2]
        is_plain = self._surnames[surname] == 1 and surname.istitle() and len(surname) > 3 and " of " not in node.name
        short = (surname if is_plain else node.name) or f"the {lexicon.lemma(node.concept)}"
        return f"{short}'s" if case == "possessive" else short

    def reflexive(self, node: Node) -> str:
        return words.PRONOUNS[self._pronoun(node) or "they"].reflexive

    def _pronoun(self, node: Node) -> str | None:
        if node.concept in words.PRONOUNS:
            return node.concept
        if is_plural(node) or (is_person(node) and node.concept in (*words.STANDALONE, "amr-unknown")):
            return "they"
        if is_person(node):
            return self._genders.get(node)
        return None if is_event(node) else "it"


def _gender(node: Node) -> str | None:
    nouns = {node.concept, *(edge.node.concept for edge in node.edges if edge.role == ":apposition")}
    return "he" if nouns & words.MALE else "she" if nouns & words.FEMALE else None


def _is_dated(node: Node) -> bool:
    return node.concept == "date-entity" and node.get(":year", ":decade", ":century") is not None


def join(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def enumerate_(parts: Sequence[str], conjunction: str) -> str:
    """
    >>> enumerate_(["Ada", "Tom", "Ned"], "and")
    'Ada, Tom and Ned'
    """
    return f"{', '.join(parts[:-1])} {conjunction} {parts[-1]}" if len(parts) > 1 else "".join(parts)
