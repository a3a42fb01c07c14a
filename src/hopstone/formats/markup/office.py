"""What the files of word processors share."""

import dataclasses
import re

from hopstone.formats.file import Part
from hopstone.formats.markup import omissions
from hopstone.formats.markup.numbering import integer
from hopstone.formats.markup.writer import Writer
from hopstone.formats.text import tidied

HEADERS = "the page headers and footers"
HIDDEN = "the hidden text"


def parts(writer: Writer, name: str, label: str, heading: str, title: str | None, pages: str | None) -> list[Part]:
    """`title` and the count of `pages` are from the file's properties, and `heading` is its first top-level one.

    A stated title is often the template's, so it is believed only if the text opens with it. A file need not record
    where each page ended, so its breaks are believed only if they make up the count.
    """
    document = writer.document(name)
    opening = " ".join(document.text.partition("\n\n")[0].split())
    stated = tidied(" ".join((title or "").split()))
    title = (
        stated
        if stated.casefold() == opening.casefold()
        else opening
        if heading and opening.endswith(heading)
        else None
    )
    starts = document.pages if len(document.pages) == integer(pages, 0) else ()
    return [
        dataclasses.replace(document, title=title or None, pages=starts),
        *omissions.notices(label, writer.left_out),
    ]


def address(instruction: str | None) -> str | None:
    """Where one of Word's fields leads, if it is a link."""
    found = re.match(r'\s*HYPERLINK\s+"?([^"\s]+)', instruction or "")
    return found[1] if found else None
