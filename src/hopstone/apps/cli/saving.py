"""The option that saves a result as a page."""

from pathlib import Path
from typing import Annotated

import typer

from hopstone.api.collection import Collection
from hopstone.records.shown import Citable

HtmlOption = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Also save the result as one self-contained page.")
]


def save_page(result: Citable, file: Path | None, collection: Collection, title: str | None = None) -> None:
    """Replace the file atomically, unless it is a store or a source."""
    if file is not None:
        with collection._outputs().writing(file) as output:
            output.write(result.to_html(title).encode())
