"""The commands that fill a store and look after it."""

import contextlib
import hashlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Annotated, Any

import typer

from hopstone.api.collection import Collection
from hopstone.apps.cli import display, reports
from hopstone.apps.cli.common import (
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
from hopstone.errors import InputError
from hopstone.store.lock import writer

NoEraseOption = Annotated[
    bool, typer.Option("--no-erase", help="Leave removed text on the disk for now, which spares remaking the RDF.")
]


def add(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="PATH...", help="Files and folders, or - for standard input.")
    ] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Remove the files that have gone from these folders.")] = False,
    restore: Annotated[bool, typer.Option("--restore", help="Bring back what you removed from these folders.")] = False,
    no_erase: NoEraseOption = False,
    text_column: Annotated[str | None, typer.Option(metavar="HEADING", help="The column with a table's text.")] = None,
    name: Annotated[str | None, typer.Option(metavar="ID", help="An id for standard input, such as a.txt.")] = None,
    reanalyse: Annotated[
        bool, typer.Option("--reanalyse", help="Analyse again the stored documents that other models analysed.")
    ] = False,
    parser: ParserOption = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes to use; by default one a core.")] = None,
    ray: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Analyse on the Ray cluster at HOST:PORT.")] = None,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Read files and folders into the store, or bring it up to date with them."""
    paths = paths or []
    piped = [path for path in paths if path == "-" or _is_pipe(path)]
    if bool(paths) == reanalyse:
        raise typer.BadParameter("Give files or folders to add, or else --reanalyse.")
    if piped and len(paths) > 1:
        raise typer.BadParameter("Standard input or a pipe cannot be added together with other paths. Add it alone.")
    if no_erase and (piped or reanalyse):
        raise typer.BadParameter("--no-erase is for files and folders.")
    if name is not None and not piped:
        raise typer.BadParameter("--name is for standard input. Give - as the path.")
    missing = [path for path in paths if not (piped or os.path.lexists(os.path.expanduser(path)))]  # noqa: PTH111
    for path in missing:
        complain(str(InputError.missing(path)))
    if paths and missing == paths:
        raise typer.Exit(1)
    with (
        writing(store, create=not reanalyse) as collection,
        contextlib.redirect_stdout(sys.stderr),  # Ray prints its news of dead workers, which would spoil --json
        progress_bar("Reading") as progress,
    ):
        options: dict[str, Any] = {"parser": parser, "workers": workers, "ray": ray, "progress": progress}
        if reanalyse:
            report = collection.reanalyse(**options)
        elif piped:
            with _stream(piped[0], name) as (stream, id):
                report = collection.add_stream(stream, id, text_column=text_column, **options)
        else:
            present = [path for path in paths if path not in missing]
            options |= {"prune": prune, "restore": restore, "erase": not no_erase}
            report = collection.add(present, text_column=text_column, **options)
    for message in (*report.warnings, *(failure.reason for failure in report.failed)):
        complain(message)
    if as_json:
        print_json(report)
    elif reanalyse:
        say(f"Analysed {count(report.updated, 'document')} again; {report.unchanged:,} did not need it.")
    else:
        reports.report(report, prune)
    raise typer.Exit(1 if missing or report.failed else 0)


def remove(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Ids of documents, files or folders.")],
    failed: Annotated[
        bool, typer.Option("--failed", help="Only take these off the list of failures, and keep their documents.")
    ] = False,
    no_erase: NoEraseOption = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Take documents out of the store, until you add their files by name. Your files are not touched."""
    removed = 0
    with writing(store) as collection:
        if failed:
            collection.dismiss(*ids)
        else:
            removed = collection.remove(*ids, erase=not no_erase)
    if as_json:
        print_json({"removed": removed})
    elif failed:
        say("Cleared from the list of failures. No document was removed.")
    else:
        say(f"Removed {count(removed, 'document')}.")


def status(
    documents: Annotated[bool, typer.Option("--documents", help="List the documents' ids instead.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Verify the store and rebuild its caches instead.")] = False,
    store: StoreOption = DEFAULT_STORE,
    as_json: JsonOption = False,
) -> None:
    """Show what the store holds, and which files failed."""
    if check:
        with writing(store) as collection, progress_bar("Making RDF") as progress:
            report = collection.check(progress=progress)
        (print_json if as_json else display.check)(report)
        raise typer.Exit(1 if report.problems else 0)
    with Collection(store, create=False) as collection:
        if as_json:
            print_json(collection.documents() if documents else collection.status())
        elif documents:
            for id in collection.documents():
                say(id)
        else:
            reports.status(collection.status())


def models() -> None:
    """Download the models now, for working offline, and show their folder."""
    from hopstone.models.all import fetch_all

    print(fetch_all())


@contextlib.contextmanager
def writing(store: Path, create: bool = False) -> Iterator[Collection]:
    """The store, for a command that changes it. A wait for another writer, and Ctrl-C, each get a word."""
    with Collection(store, create=create) as collection:
        if holder := writer(collection.path):
            complain(f"Waiting for {holder}.")
        try:
            yield collection
        except KeyboardInterrupt:
            complain("Stopped. What was finished is kept: run the command again to go on.")
            raise typer.Exit(130) from None


def _is_pipe(path: str) -> bool:
    try:
        return Path(path).is_fifo()
    except OSError:
        return False


@contextlib.contextmanager
def _stream(path: str, name: str | None) -> Iterator[tuple[IO[bytes], str]]:
    """A pipe and its id. Without a name it gets one from its content, so that it replaces nothing else."""
    from hopstone.formats.file import spooled

    with contextlib.ExitStack() as stack:
        try:
            stream = sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
            if name is None:
                stream = stack.enter_context(spooled(stream, "Standard input"))
                name = f"stdin-{hashlib.file_digest(stream, 'sha256').hexdigest()[:8]}"  # type: ignore[call-overload]
                stream.seek(0)
        except OSError as error:
            raise InputError.unreadable("Standard input", error) from error
        yield stream, name
