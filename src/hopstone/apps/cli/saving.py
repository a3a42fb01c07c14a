"""Saving a result as a file."""

from pathlib import Path
from typing import Annotated

import typer

from hopstone.api.collection import Collection
from hopstone.api.pages import kept
from hopstone.records.rendering import Citable

HtmlOption = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Also save the result as one self-contained page.")
]
CitedOption = Annotated[
    Path | None, typer.Option("--cited", metavar="FILE", help="Also save its sources for Zotero, as .ris or .json.")
]


def save_page(result: Citable, file: Path | None, collection: Collection, title: str | None = None) -> None:
    if file is not None:
        save(result.to_html(title).encode(), file, collection)


def save_cited(result: object, file: Path | None, collection: Collection) -> None:
    if file is not None:
        save(kept.by_ending(file, kept.BIBLIOGRAPHIES).write(result), file, collection)


def save(content: bytes, file: Path, collection: Collection) -> None:
    """Replace the file atomically, unless it is a store or a source."""
    with collection._outputs().writing(file) as output:
        output.write(content)
