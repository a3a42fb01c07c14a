"""A passage, or a sentence or two of it, as the models are shown it, with a way back to the stored text.

Asked where Ada Vane was born, they are shown "Ada Vane was born at Leeds" for "I was born at Leeds".
"""

import functools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from hopstone.english import words
from hopstone.english.morphology import is_possessive
from hopstone.english.names import fold
from hopstone.nlp.normalisation.rewriting import Edit, Rewritten
from hopstone.query.answering.finding.sources import Source
from hopstone.store.graph import Occurrence
from hopstone.store.texts import StoredSentence

_LONGEST, _SHORTEST = 300, 60  # characters, of two sentences that are read together, and of one that can stand alone
_FIRST_PERSON = ("I", "me", "my", "My")
_AGREEING = {"am": "is", "m": "is", "have": "has", "ve": "has", "do": "does"}
_VERB = re.compile(rf"(?:\s+|['’])({'|'.join(_AGREEING)})\b")
_GAP = re.compile(r"\s*(?:\[\d{1,3}\]\s*)+|\s\s+|[^\S ]")  # with any footnote's mark, which the reader runs on into


@dataclass(frozen=True, eq=False)
class Excerpt:
    """Some `sentences` in a row. `names` has what to call the entities that matter, by their ids.

    A `lead` is from another document, and says who or what this one is about.
    """

    source: Source
    sentences: tuple[StoredSentence, ...]
    names: Mapping[str, str]
    lead: "Excerpt | None" = None

    @property
    def start(self) -> int:
        return self.sentences[0].start

    @property
    def end(self) -> int:
        return self.sentences[-1].end

    @functools.cached_property
    def mentions(self) -> list[Occurrence]:
        return [each for each in self.source.mentions if self.start <= each.start < self.end]

    @functools.cached_property
    def heading(self) -> str:
        """The lead; then the title, whom the passage is about, or a thing asked about that it has named before."""
        source, said = self.source, {each.entity for each in self.mentions}
        earlier = {each.entity for each in source.mentions if each.start < self.start and each.entity in self.names}
        things = {id for id in earlier if source.known[id].entity.type != "person"}
        unsaid = [*sorted(source.subjects - said), *sorted(things - said)]
        about = (self.names.get(id) or source.known[id].entity.name for id in unsaid)
        title = (source.passage.title if source.cells is None else None) or next(about, None)
        return (f"{self.lead.text} " if self.lead else "") + (f"{title}. " if title else "")

    @property
    def text(self) -> str:
        return self.heading + self._shown.text

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """Where in the document some characters of `text` come from, which lie after the heading."""
        first, last = self._shown.stored(start - len(self.heading), end - len(self.heading))
        return self.source.passage.start + first, self.source.passage.start + last

    def place(self, start: int, end: int) -> tuple[int, int]:
        """Where in `text` some characters of the document are."""
        first, last = (self._shown.shown(max(at - self.source.passage.start, 0)) for at in (start, end))
        return len(self.heading) + first, len(self.heading) + last

    def around(self, start: int, end: int) -> "Excerpt":
        """Only the sentences that have some characters."""
        return replace(self, sentences=tuple(self.source.holding(start, end)) or self.sentences)

    def widened(self) -> "Excerpt":
        """With the sentence before it."""
        before = [each for each in _prose(self.source) if each.start < self.start]
        return replace(self, sentences=(*before[-1:], *self.sentences))

    def focused(self, start: int, end: int) -> "Excerpt":
        """The sentences that have some characters, with the one before if they are short or there is room."""
        own = self.around(start, end)
        wider = own.widened()
        return wider if own.end - own.start < _SHORTEST or wider.end - wider.start <= _LONGEST else own

    @functools.cached_property
    def _shown(self) -> Rewritten:
        whole, place = self.source.mended, self.source.place
        outside = Edit(0, place(self.start), ""), Edit(place(self.end), len(whole.text), "")
        named = whole.edited([outside[0], *self._namings(), outside[1]])
        return named.edited(Edit(*gap.span(), " ") for gap in _GAP.finditer(named.text))

    def _namings(self) -> Iterator[Edit]:
        """A name for each "I", and where someone is first spoken of: in each of two sentences, or once in more.

        Coreference errs. So where the reader has enough text to follow a pronoun by itself, it is left to.
        """
        named: set[tuple[str, int]] = set()
        at, place = self.start, self.source.place
        for mention in (each for each in self.mentions if not each.is_tentative and each.form != "value"):
            written = self.source.text(mention.start, mention.end)
            key = mention.entity, mention.sentence * (len(self.sentences) <= 2 or written in _FIRST_PERSON)
            is_first, named = key not in named, named | {key, (mention.entity, 0)}
            name = self._in_full(mention) if at <= mention.start and mention.end <= self.end else None
            if name and (is_first or written in _FIRST_PERSON):
                yield Edit(place(mention.start), place(mention.end), name if is_first else name.split()[-1])
                at = mention.end
                if written == "I" and (verb := _VERB.match(self.source.mended.text, place(at), place(self.end))):
                    yield Edit(*verb.span(), f" {_AGREEING[verb[1]]}")

    def _in_full(self, mention: Occurrence) -> str | None:
        """A "she" is left alone unless the question is about her."""
        passage, known = self.source.passage, self.source.known[mention.entity]
        written = self.source.text(mention.start, mention.end)
        is_speaker = written in _FIRST_PERSON and known.has_name
        name = self.names.get(mention.entity) or (known.entity.name if is_speaker else None)
        if not name or (mention.form == "name" and known.entity.type != "person"):
            return None
        if set(fold(name)) - words("honorific") <= set(fold(written)):
            return None
        if mention.form == "description":
            return f"{written} {name}" if known.has_name else None
        owns = mention.form == "pronoun" and is_possessive(written, passage.text[mention.end - passage.start :])
        return f"{name}'s" if owns else name


def whole(source: Source, names: Mapping[str, str], lead: Excerpt | None = None) -> Excerpt | None:
    """All the prose of a passage, if it has any."""
    return Excerpt(source, tuple(prose), names, lead) if (prose := _prose(source)) else None


def _prose(source: Source) -> list[StoredSentence]:
    """Not a row's cells, since the reader takes any cell for any other."""
    return [each for each in source.sentences if each.id != source.cells]
