"""The option that saves a result as a page."""

from pathlib import Path
from typing import Annotated

import typer

from hopstone.records.shown import Citable

HtmlOption = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Also save the result as one self-contained page.")
]


def save_page(result: Citable, file: Path | None, store: Path, title: str | None = None) -> None:
    """Replace the file atomically, unless it is the store."""
    if file is not None:
        from hopstone.export.files import writing

        with writing(file, spare=store.expanduser()) as output:
            output.write(result.to_html(title).encode(errors="replace"))
