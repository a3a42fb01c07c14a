"""A text with its gold coreference, whichever corpus it came from."""

from dataclasses import dataclass, field, replace
from typing import TypeVar

from hopstone.nlp.normalisation.rewriting import Rewritten
from hopstone.nlp.normalisation.typography import plain_type
from hopstone.records import Document, Turn


@dataclass(frozen=True)
class Gold:
    """Characters `start` to `end` mention an entity, or are its speech. `is_person` is None if that is not known."""

    start: int
    end: int
    entity: str
    is_person: bool | None = None


_Span = TypeVar("_Span", Gold, Turn)


@dataclass(frozen=True)
class Labelled:
    """If the labels are `complete`, whatever has none refers to nobody. Otherwise nothing is known of it.

    `unlike` has names that the first mention does not refer to, where it is not said what it does refer to.
    `subject` is the entity that the title names.
    """

    document: Document
    mentions: list[Gold]
    quotations: list[Gold] = field(default_factory=list)
    complete: bool = False
    unlike: list[Gold] = field(default_factory=list)
    subject: str | None = None

    def in_plain_type(self) -> "Labelled":
        """As `add` would show it to the models."""
        plain = plain_type(Rewritten(self.document.text))

        def moved(spans: list[_Span]) -> list[_Span]:
            return [replace(each, start=plain.shown(each.start), end=plain.shown(each.end)) for each in spans]

        document = replace(self.document, text=plain.text, turns=tuple(moved(list(self.document.turns))))
        mentions, quotations, unlike = moved(self.mentions), moved(self.quotations), moved(self.unlike)
        return replace(self, document=document, mentions=mentions, quotations=quotations, unlike=unlike)
