"""A benchmark's questions, and what the systems made of them."""

import hashlib
import re
import urllib.parse
from dataclasses import dataclass, field
from typing import Literal

Grade = Literal["yes", "no", "not given"]
GRADES: tuple[Grade, ...] = ("yes", "no", "not given")
MALE, FEMALE = "male", "female"
ANSWERABILITY = "answerability"
IMPORTED = "imported"  # the system of a run that came with the samples
_ADDRESS = re.compile(r"(?:https?://|(?=[\w.]+\.org/))\S*?(?:/wiki/([^#?]+)|[?&]title=([^#&]+))")


@dataclass(frozen=True)
class Sample:
    """A question about the subject of a `page`, its answer, and the sentences that state it: the `provenance`."""

    id: str
    question: str
    answer: str
    provenance: str | None = None
    page: str | None = None
    gender: str | None = None
    prompt: str | None = None
    date: str | None = None
    qid: str | None = None
    popularity: int | None = None

    @property
    def title(self) -> str | None:
        """The page may be given by its address.

        >>> Sample("1", "Who?", "Ada", page="https://en.wikipedia.org/wiki/Z%C3%A9lie_Vane#Life").title
        'Zélie Vane'
        """
        address = _ADDRESS.match(self.page or "")
        title = urllib.parse.unquote(address[1] or address[2]) if address else self.page or ""
        return " ".join(title.replace("_", " ").split()) or None

    def digest(self, system: str) -> str:
        """Stands for all of the sample that a system is given. If that changes, the system's result is out of date."""
        given = (
            (self.question, self.answer, self.title, self.provenance) if system == ANSWERABILITY else (self.question,)
        )
        return short_hash(*given)


@dataclass(frozen=True)
class Result:
    """A system's `answer` to one sample, which is None if it gave none. `assessment` is a person's grade.

    A test of answerability has its own `verdict`, the `failures` behind it, and whether another sample's evidence
    passed as well: the `control`.
    """

    digest: str = ""
    answer: str | None = None
    assessment: Grade | None = None
    evidence: tuple[str, ...] = ()
    graph: str | None = None
    subgraph: str | None = None
    note: str | None = None
    verdict: Grade | None = None
    failures: tuple[str, ...] = ()
    control: bool | None = None


@dataclass
class Run:
    """One system's results, by sample. `prompt` is a language model's wording, and `store` is the one searched."""

    name: str
    system: str
    model: str | None = None
    date: str | None = None
    prompt: str | None = None
    store: str | None = None
    is_finished: bool = True
    results: dict[str, Result] = field(default_factory=dict)

    def current(self, samples: list[Sample]) -> list[tuple[Sample, Result]]:
        """The samples that have a result, less those that have since become another question."""
        found = ((sample, self.results.get(sample.id)) for sample in samples)
        return [(sample, result) for sample, result in found if result and result.digest == sample.digest(self.system)]


def short_hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


def slug(text: str) -> str:
    """A name that can be a file's on any system.

    >>> slug("Org/Tiny-1.5 (chat)")
    'org-tiny-1.5-chat'
    """
    return re.sub(r"[^\w.]+", "-", text.lower()).strip("-.")[:120]
