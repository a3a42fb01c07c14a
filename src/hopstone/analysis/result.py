"""What the analysis of a document leaves behind: plain records, which need no model library to read."""

from dataclasses import dataclass

from hopstone.amr.graph import Form, Kind


@dataclass(frozen=True)
class Profile:
    """All that one document shows of a referent's identity. Entities are computed from profiles alone.

    `document` is set only where the same name elsewhere may be someone else: for people, and for the subject
    of a document. So the thousand documents that mention London share one profile. Each later piece of a bound
    volume counts as another document, `ID#NUMBER`.
    """

    names: tuple[str, ...]
    kind: Kind
    spellings: tuple[str, ...] = ()
    sure: bool = False
    tentative: bool = False
    link: str | None = None
    document: str | None = None
    is_subject: bool = False
    title: str | None = None
    gender: str = ""  # by its honorifics; a pronoun may have been misread
    pronouns: str = ""  # the gender that the text's pronouns and nouns give it
    generation: str = ""
    born: tuple[int, ...] = ()  # the earliest and latest possible year; for a work, when it came out
    died: int | None = None
    written: int | None = None  # the year of the document's dateline
    period: int | None = None  # a year in which the document places the referent
    context: tuple[str, ...] = ()  # words that describe it, and the names around it


@dataclass(frozen=True)
class MentionRecord:
    """`referent` indexes `Analysis.profiles`."""

    start: int
    end: int
    form: Form
    referent: int


@dataclass(frozen=True)
class Statement:
    """What a sentence says of two referents. `also` has the positions of other sentences that it rests on."""

    head: int
    label: str
    tail: int
    confidence: float
    property: str | None = None
    also: tuple[int, ...] = ()


@dataclass(frozen=True)
class SentenceRecord:
    """`nodes` gives a variable of the PENMAN `graph` its offsets in the document and its referent, where known."""

    start: int
    end: int
    block: int
    mentions: list[MentionRecord]
    statements: list[Statement]
    graph: str
    nodes: dict[str, tuple[int | None, int | None, int | None]]
    degraded: bool


@dataclass(frozen=True)
class PassageRecord:
    """A document's passages tile its text. `context` has the title and the names that its pronouns stand for.

    In a bound volume, `piece` numbers the letter or article that the passage is from.
    """

    start: int
    text: str
    context: str
    vector: bytes
    sentences: list[SentenceRecord]
    piece: int = 0


@dataclass(frozen=True)
class Analysis:
    """A text that is not English can be searched, but its mentions and facts are poor."""

    profiles: list[Profile]
    passages: list[PassageRecord]
    is_english: bool = True
