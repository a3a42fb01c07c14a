"""A source as a scholar cites it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Citation:
    """The details of a document, or of one letter in it, and a `page`. `note` has them in the words of a footnote."""

    document: str
    title: str | None = None
    author: str | None = None
    recipient: str | None = None
    date: str | None = None
    place: str | None = None
    shelf_mark: str | None = None
    page: int | None = None
    note: str = ""
