"""What the analysis of a document hands to identity."""

from dataclasses import dataclass

from hopstone.records.kinds import Kind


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
