"""The working state of one document's analysis: whom it speaks of, and where."""

import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy.tokens import Span, Token

from hopstone.english.names import Name
from hopstone.nlp.sentences import Sentence
from hopstone.nlp.times.expressions import Timex
from hopstone.records.kinds import VALUES, Form, Kind


@dataclass(eq=False)
class Referent:
    """Someone or something that the document speaks of.

    `names` are those that identify it, best first; `spellings` also has short forms such as a bare surname.
    The tagger's `kind` is a guess until the text itself makes it `sure`. A `tentative` referent only might
    be a name: it counts if the collection knows that name from elsewhere.
    """

    names: list[str]
    kind: Kind
    sure: bool = False
    tentative: bool = False
    is_subject: bool = False
    is_nameless: bool = False  # known only by a description, such as "the prisoner", which is then its name
    gender: str = ""
    generation: str = ""
    born: tuple[int, int] | None = None  # the earliest and the latest possible year
    died: int | None = None
    link: str | None = None
    nouns: set[str] = field(default_factory=set)
    spellings: set[str] = field(default_factory=set)
    mentions: list["Mention"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def parsed(self) -> list[Name]:
        return [Name.parse(name) for name in self.names]

    @property
    def is_value(self) -> bool:
        return self.kind in VALUES

    @property
    def may_be_person(self) -> bool:
        return self.kind == "person" or not (self.sure or self.is_value or self.kind == "group")

    def settle(self, kind: Kind) -> None:
        """Take the text's word for what this is, unless it has already given it."""
        if not self.sure:
            self.kind, self.sure = kind, True


@dataclass(eq=False)
class Mention:
    """Some tokens of a sentence that stand for a referent. `confidence` is the chance that it is the right one."""

    sentence: Sentence
    span: Span
    form: Form
    referent: Referent
    confidence: float = 1.0

    def __post_init__(self) -> None:
        self.head: Token = self.span.root

    @property
    def is_somewhere(self) -> bool:
        """Whether it stands as the Elm of "born in Elm" does."""
        return self.head.dep_ == "pobj" and self.head.head.lower_ in ("in", "at", "near")


class Speech(NamedTuple):
    """What stands in quotation marks. It `is_quoted` unless it is the story itself, as its teller gave it."""

    start: int
    end: int
    speaker: Referent | None
    is_quoted: bool


class Discourse:
    """A document's sentences, with the referents and mentions found so far."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self.sentences = sentences
        self.referents: list[Referent] = []
        self.subject: Referent | None = None
        self.author: Referent | None = None
        self.recipient: Referent | None = None
        self.speakers: list[Referent | None] = [None] * len(sentences)
        self.narrators: list[Referent | None] = [None] * len(sentences)  # who speaks outside the `speeches`
        self.speeches: list[Speech] = []
        self.datelines: list[str | None] = [None] * len(sentences)
        self.timexes: list[list[Timex]] = [[] for _ in sentences]
        self._by_token: list[dict[int, Mention]] = [{} for _ in sentences]

    def introduce(self, referent: Referent) -> Referent:
        self.referents.append(referent)
        return referent

    def mention(
        self, sentence: Sentence, span: Span, form: Form, referent: Referent, is_aside: bool = False
    ) -> Mention:
        """Record a mention. One that is tentative or aside may overlap others, and no graph or fact is made from it."""
        mention = Mention(sentence, span, form, referent)
        referent.mentions.append(mention)
        if not (referent.tentative or is_aside):
            self._by_token[sentence.index].update(dict.fromkeys(range(span.start, span.end), mention))
        return mention

    def merge(self, referent: Referent, other: Referent) -> None:
        """The text has shown `other` to be `referent` under another name."""
        for mention in other.mentions:
            mention.referent = referent
        referent.mentions += other.mentions
        is_husbands = referent.gender == "female" and referent.parsed[0].usual_gender == "male"  # Mrs. Tom Birch
        referent.names = [*other.names, *referent.names] if is_husbands else [*referent.names, *other.names]
        referent.spellings |= other.spellings
        referent.nouns |= other.nouns
        referent.born, referent.died = referent.born or other.born, referent.died or other.died
        self.referents.remove(other)
        self.speakers = [referent if speaker is other else speaker for speaker in self.speakers]
        self.narrators = [referent if narrator is other else narrator for narrator in self.narrators]
        self.speeches = [each._replace(speaker=referent) if each.speaker is other else each for each in self.speeches]

    def tidy(self) -> None:
        """Put mentions in order, and drop a writer or a recipient whom the text neither mentions nor lets speak."""
        needed = set(self.speakers)
        self.referents = [each for each in self.referents if each.mentions or each.is_subject or each in needed]
        self.author = self.author if self.author in self.referents else None
        for referent in self.referents:
            referent.mentions.sort(key=lambda mention: (mention.sentence.index, mention.span.start))

    def locate(self, start: int, end: int) -> tuple[Sentence, Span] | None:
        """The tokens that begin between two offsets of the text, as far as they are in one sentence."""
        sentence = self.sentences[max(bisect.bisect_right(self.sentences, start, key=lambda each: each.start) - 1, 0)]
        tokens = [token.i for token in sentence.span if start <= sentence.places[token.i][0] < end]
        return (sentence, sentence.span.doc[tokens[0] : tokens[-1] + 1]) if tokens else None

    def taken(self, sentence: Sentence) -> set[int]:
        """The indices of the tokens that are part of a mention."""
        return set(self._by_token[sentence.index])

    def at(self, sentence: Sentence, token: Token) -> Mention | None:
        """The mention that a token is part of."""
        return self._by_token[sentence.index].get(token.i)

    def is_free(self, sentence: Sentence, span: Span) -> bool:
        return self._by_token[sentence.index].keys().isdisjoint(range(span.start, span.end))

    def mentions(self, sentence: Sentence) -> list[Mention]:
        """A sentence's mentions, from left to right."""
        return sorted(set(self._by_token[sentence.index].values()), key=lambda mention: mention.span.start)

    def before(self, sentence: Sentence, token: Token, reach: int) -> Iterator[Mention]:
        """The mentions that precede a token, nearest first, as far as `reach` sentences back."""
        for earlier in reversed(self.sentences[max(sentence.index - reach, 0) : sentence.index + 1]):
            for mention in reversed(self.mentions(earlier)):
                if earlier is not sentence or mention.span.end <= token.i:
                    yield mention
