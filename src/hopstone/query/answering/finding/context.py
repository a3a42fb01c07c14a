"""A passage as the reader is shown it: with a name in place of "she" or "I", and a way back to the real text."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from hopstone.nlp.misreadings import mend
from hopstone.nlp.rewriting import Rewritten
from hopstone.store.graph import Occurrence
from hopstone.store.texts import Passage

_POSSESSIVE = re.compile(
    r"(?:his|its|my|your|their)\b|her\s+(?!(?:a|an|the|as|at|by|for|from|in|into|on|to|with|and|that|out|up)\b)\w", re.I
)


@dataclass
class Context:
    """`origins` gives, for each character of `text`, the stretch of the document that it stands for."""

    text: str = ""
    origins: list[tuple[int, int] | None] = field(default_factory=list)

    def locate(self, start: int, end: int) -> tuple[int, int] | None:
        """Where some characters come from. None if they are only the title."""
        inside = [origin for origin in self.origins[start:end] if origin]
        return (inside[0][0], inside[-1][1]) if inside else None

    def place(self, start: int, end: int) -> tuple[int, int] | None:
        """Where a stretch of the document is shown."""
        inside = [i for i, origin in enumerate(self.origins) if origin and origin[0] < end and start < origin[1]]
        return (inside[0], inside[-1] + 1) if inside else None

    def within(self, start: int, end: int) -> str:
        """What stands for a stretch of the document."""
        return "".join(
            c for c, origin in zip(self.text, self.origins, strict=True) if origin and start <= origin[0] < end
        )

    def without(self, stretches: list[tuple[int, int]]) -> "Context":
        kept = [i for i, at in enumerate(self.origins) if not (at and any(a <= at[0] < b for a, b in stretches))]
        return Context("".join(self.text[i] for i in kept), [self.origins[i] for i in kept])

    def insert(self, text: str, origin: tuple[int, int] | None) -> None:
        self.text += text
        self.origins += [origin] * len(text)

    def copy(self, passage: Passage, start: int, end: int) -> None:
        """Part of a passage, with single spaces for its line breaks."""
        for piece in re.finditer(r"\s+|\S+", passage.text[start - passage.start : end - passage.start]):
            at = start + piece.start()
            text = " " if piece[0].isspace() else piece[0]
            self.text += text
            self.origins += [(at + i, at + i + 1) for i in range(len(text))]


def context(
    passage: Passage, heading: str, mentions: Iterable[Occurrence], names: Mapping[str, str], asked: Mapping[str, str]
) -> Context:
    """Put an entity's name where a sentence first speaks of it by a pronoun.

    Those that are `asked` about go by the question's name for them, in place of a surname or a description too.
    """
    shown = Context()
    shown.insert(f"{heading}. " if heading else "", None)
    named: set[tuple[int, str]] = set()
    at = passage.start
    for mention in (each for each in mentions if not each.is_tentative):
        is_first = (mention.sentence, mention.entity) not in named
        named.add((mention.sentence, mention.entity))
        is_replaced = mention.form == "pronoun" or (mention.form == "name" and mention.entity in asked)
        if is_first and is_replaced and mention.start >= at:
            shown.copy(passage, at, mention.start)
            owns = mention.form == "pronoun" and _POSSESSIVE.match(passage.text, mention.start - passage.start)
            name = asked.get(mention.entity) or names[mention.entity]
            shown.insert(f"{name}'s" if owns else name, (mention.start, mention.end))
            at = mention.end
    shown.copy(passage, at, passage.start + len(passage.text))
    return _mended(shown, " ".join((*asked.values(), *names.values())))


def _mended(shown: Context, names: str) -> Context:
    """With the words that OCR misread put right."""
    mended = mend(Rewritten(shown.text), names)
    if mended.text == shown.text:
        return shown
    last = len(shown.text) - 1
    return Context(mended.text, [shown.origins[min(mended.stored(i, i + 1)[0], last)] for i in range(len(mended.text))])
