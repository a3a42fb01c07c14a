"""What the analysis of a document leaves behind: plain records, which need no model library to read."""

from dataclasses import dataclass

from hopstone.records.assertions import Factuality, Period
from hopstone.records.documents import Segment, Turn
from hopstone.records.kinds import Form
from hopstone.records.profiles import Profile

Alignment = tuple[int | None, int | None, int | None]  # an AMR variable's start, end and referent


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
    status: Factuality = "asserted"
    source: int | None = None
    time: Period | None = None


@dataclass(frozen=True)
class EventRecord:
    """An event or a state, by the offsets of its word and of its clause. `source` indexes `Analysis.profiles`."""

    start: int
    end: int
    clause: tuple[int, int]
    node: str | None
    status: Factuality
    source: int | None = None
    time: Period | None = None


@dataclass(frozen=True)
class SentenceRecord:
    """`nodes` gives a variable of the PENMAN `graph` its offsets in the document and its referent, where known.

    `speaker` indexes `Analysis.profiles`: whoever says or writes the sentence.
    """

    start: int
    end: int
    block: int
    mentions: list[MentionRecord]
    statements: list[Statement]
    graph: str
    nodes: dict[str, Alignment]
    degraded: bool
    speaker: int | None = None
    events: tuple[EventRecord, ...] = ()


@dataclass(frozen=True)
class PassageRecord:
    """A document's passages tile its text. `context` has the title and the names that its pronouns stand for.

    In a bound volume, `segment` numbers the letter or article that the passage is from.
    """

    start: int
    text: str
    context: str
    vector: bytes
    sentences: list[SentenceRecord]
    segment: int = 0


@dataclass(frozen=True)
class Analysis:
    """A text that is not English can be searched, but its mentions and facts are poor.

    `segments` has those of which any detail is known.
    """

    profiles: list[Profile]
    passages: list[PassageRecord]
    is_english: bool = True
    segments: tuple[Segment, ...] = ()
    turns: tuple[Turn, ...] = ()
