"""What the analysis of a document hands to identity."""

from dataclasses import dataclass

from hopstone.records.kinds import Kind

KIN = ("father", "mother", "parent", "spouse", "child", "sibling")


@dataclass(frozen=True)
class Profile:
    """All that one document shows of a referent's identity. Entities are computed from profiles alone.

    `document` is set only where the same name elsewhere may be someone else: for people, and for the subject
    of a document. So the thousand documents that mention London share one profile. Each later segment of a bound
    volume counts as another document, `ID#NUMBER`.

    A referent that `is_nameless` has its description for a name, and is an entity of its document alone. One that
    `is_row` is whom a row of a register records.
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
    is_nameless: bool = False
    is_row: bool = False
    serial: int = 0  # tells apart referents of one document whose profiles are otherwise the same
    kin: tuple[str, ...] = ()  # "father Tom Vane": one of `KIN`, a space, and that relative's name
    trades: tuple[str, ...] = ()  # "miller", "carpet weaver"
    birthplace: str = ""
    places: tuple[str, ...] = ()  # the names of those where it lived, worked or died, or that are named with it
    company: tuple[str, ...] = ()  # the names of the people and organizations that stand nearest to it
    correspondent: str = ""  # of a letter's writer, "to Silas Crewe"; of its recipient, "from Ada Vane"
    key: str | None = None  # "SOURCE:ID", as a family tree has it; those that share one are one entity
    reassigned: int = 0  # the user's decision that took this one mention from its referent
