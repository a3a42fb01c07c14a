"""The commands that cite a source, correct its details, and show its page."""

from pathlib import Path
from typing import Annotated

import typer

from hopstone.api.collection import Collection
from hopstone.api.pages import kept
from hopstone.apps.cli.common import DEFAULT_STORE, JsonOption, StoreOption, print_json, say
from hopstone.apps.cli.documents import writing
from hopstone.apps.cli.saving import save

_Document = Annotated[str, typer.Argument(metavar="ID", help="A document's.")]
_Detail = Annotated[str | None, typer.Option(metavar="TEXT", help='"" goes back to what the document says.')]


def describe(
    document: _Document,
    title: _Detail = None,
    author: _Detail = None,
    recipient: _Detail = None,
    date: _Detail = None,
    place: _Detail = None,
    shelf_mark: _Detail = None,
    at: Annotated[int | None, typer.Option(min=0, help="In a volume, any character of the letter.")] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Show how a document is cited, correct its details, or give it a shelf mark."""
    details = dict(title=title, author=author, recipient=recipient, date=date, place=place, shelf_mark=shelf_mark)  # noqa: C408
    is_edit = any(value is not None for value in details.values())
    with writing(store) if is_edit else Collection(store, create=False) as collection:
        cited = collection.describe(document, at=at, **details) if is_edit else collection.cite(document, at or 0)
    if as_json:
        print_json(cited)
    else:
        say(cited.note)


def bibliography(
    output: Annotated[Path, typer.Argument(metavar="FILE", help="Ending in .ris, or in .json for CSL-JSON.")],
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Save every source for a reference manager, such as Zotero."""
    kind = kept.by_ending(output, kept.BIBLIOGRAPHIES)
    with Collection(store, create=False) as collection:
        save(
            collection.bibliography(format="ris" if kind.ending == ".ris" else "csl-json").encode(), output, collection
        )


def facsimile(
    document: _Document,
    start: Annotated[int, typer.Argument(metavar="START", min=0, help="A quote's first character.")],
    end: Annotated[int, typer.Argument(metavar="END", min=0)],
    output: Annotated[Path, typer.Argument(metavar="FILE", help="The PNG to write.")],
    page: Annotated[int | None, typer.Option(min=1, help="By default, that on which the quote begins.")] = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Save the page of a PDF or scan, with a quote marked on it."""
    with Collection(store, create=False) as collection:
        save(collection.facsimile(document, start, end, page), output, collection)
