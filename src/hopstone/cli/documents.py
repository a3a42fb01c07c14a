"""The commands that fill a store and look after it."""

import os
from pathlib import Path
from typing import Annotated

import typer

from hopstone.cli import display
from hopstone.cli.common import (
    DEFAULT_STORE,
    JsonOption,
    ParserOption,
    StoreOption,
    complain,
    count,
    print_json,
    progress_bar,
    say,
)
from hopstone.collection import Collection
from hopstone.errors import InputError


def add(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False, help="Files and folders.")],
    parser: ParserOption = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes to use; by default one a core.")] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Read .txt, .md, .html, .jsonl and PENMAN files into the store."""
    missing = [path for path in paths if not os.path.lexists(path)]
    for path in missing:
        complain(str(InputError.missing(str(path))))
    if missing == paths:
        raise typer.Exit(1)
    with Collection(store) as collection, progress_bar("Reading") as progress:
        report = collection.add(
            [p for p in paths if p not in missing], parser=parser, workers=workers, progress=progress
        )
    for failure in report.failed:
        complain(failure.reason)
    (print_json if as_json else display.report)(report)
    raise typer.Exit(1 if missing or report.failed else 0)


def remove(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Ids of documents, files or folders.")],
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Take documents out of the store. Your files are not touched."""
    with Collection(store, create=False) as collection:
        removed = collection.remove(*ids)
    if as_json:
        print_json({"removed": removed})
    else:
        say(f"Removed {count(removed, 'document')}.")


def status(
    documents: Annotated[bool, typer.Option("--documents", help="List the documents' ids instead.")] = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Show what the store holds, and which files failed."""
    with Collection(store, create=False) as collection:
        if as_json:
            print_json(collection.documents() if documents else collection.status())
        elif documents:
            for id in collection.documents():
                say(id)
        else:
            display.status(collection.status())


def models() -> None:
    """Download the models now, for working offline, and show their folder."""
    from hopstone.models.all import fetch_all

    print(fetch_all())
