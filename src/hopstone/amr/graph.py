"""What goes into the AMR parser beside a sentence, and what comes out."""

from dataclasses import dataclass, field

import penman

from hopstone.records.kinds import Form, Kind


@dataclass(frozen=True)
class Anchor:
    """Tokens `start` to `end` of a spaCy `Doc`, known to stand for one of the document's referents.

    In "Vane sold her press" there are two anchors, a name and a pronoun, with one `referent` and the
    `name` "Ada Vane". A description's anchor covers its head noun. A date's `name` is as much of an
    ISO date as is known ("1893", "1893-09", "1893-09-30"), so "last spring" can carry its year.
    """

    start: int
    end: int
    referent: int
    name: str
    kind: Kind
    form: Form


@dataclass(frozen=True)
class SentenceGraph:
    """A sentence's AMR, tied to the text.

    `spans` gives the character offsets of the words behind a variable, and `referents` the referent
    that a variable stands for. A `degraded` graph is valid but says less than the sentence does.
    """

    graph: penman.Graph
    spans: dict[str, tuple[int, int]] = field(default_factory=dict)
    referents: dict[str, int] = field(default_factory=dict)
    degraded: bool = False
