"""Putting documents in, taking them out, and looking after the store."""

import dataclasses
import os
from collections.abc import Callable, Iterable
from typing import IO, get_args

from hopstone.api.collection.base import Base
from hopstone.errors import InputError, StoreError
from hopstone.records import AddReport, Document, Progress, Source, Status
from hopstone.records.reports import CheckReport, IfTaken


class Keeping(Base):
    """A method that changes the store waits a minute for any other writer, then raises a `StoreError` that names it."""

    def add(
        self,
        sources: Source | Iterable[Source],
        *,
        prune: bool = False,
        restore: bool = False,
        erase: bool = True,
        text_column: str | None = None,
        parser: str | None = None,
        workers: int | None = None,
        ray: str | None = None,
        progress: Progress | None = None,
    ) -> AddReport:
        """Read files, folders and `Document`s, passing over whatever has not changed.

        A document is stored whole or not at all. A file replaces only what came from itself, and a `Document` any that
        has its id but a table's row. A file that cannot be read, or has become empty, is in the report's `failed`.
        One that has gone from a folder is in its `vanished`, and with `prune` is removed.
        What was removed stays out until its own file is among the sources, and not just its folder, or with `restore`.
        A path that does not exist raises `InputError`, once the rest are added.
        Text that is replaced or pruned is erased as `remove` erases it, unless `erase` is false.
        `ray` is the HOST:PORT of a running Ray cluster, which is then sent the documents to analyse.
        `progress` is told how many files and documents are done, and of how many if that is known.
        """
        from hopstone.api.adding.run import Options, Run
        from hopstone.api.adding.workers import Workers

        run = Run(self._store, Options(parser, Workers(workers, ray), text_column, prune, restore), progress)
        report = self._adding(lambda: run.add([sources] if isinstance(sources, _ONE_SOURCE) else sources), erase)
        if run.missing:
            raise InputError.missing(", ".join(run.missing))
        return report

    def add_stream(
        self,
        stream: IO[bytes],
        name: str,
        *,
        if_taken: IfTaken | None = None,
        restore: bool = True,
        text_column: str | None = None,
        parser: str | None = None,
        workers: int | None = None,
        ray: str | None = None,
        progress: Progress | None = None,
    ) -> AddReport:
        """Read bytes as if they were a file called `name`, whose ending or else whose content tells its kind.

        It never counts as vanished. It replaces an earlier stream of that name, and stands beside a file or `Document`,
        unless `if_taken` says to "replace", "keep" both or "skip", whichever has the name. An empty or unreadable
        stream replaces nothing. With `restore` false, what was removed stays out, as when a folder is added.
        """
        from hopstone.api.adding.run import Options, Run
        from hopstone.api.adding.workers import Workers

        own_name = _stream_name(name)
        if not (hasattr(stream, "read") and isinstance(stream.read(0), bytes)):
            raise InputError(f'The stream for {name} must give bytes. Open it with "rb", or add a Document.')
        if if_taken not in (None, *get_args(IfTaken)):
            raise InputError(f'`if_taken` may be "replace", "keep" or "skip", not {if_taken!r}.')
        run = Run(self._store, Options(parser, Workers(workers, ray), text_column, restore=restore), progress)

        def read() -> AddReport:
            report = run.add_stream(stream, name, if_taken)
            with self._store.database.writing():
                self._store.files.stop_expecting(own_name)
            return report

        return self._adding(read)

    def expect(self, name: str) -> None:
        """Note that a stream is on its way. Until `add_stream` has read it, it is among the `unread` of `status`.

        So a queue that is lost with its process leaves a list of what to send again. This waits for no other writer.
        """
        self._store.database.make_writable()
        with self._store.database.writing():
            self._store.files.expect(_stream_name(name))

    def reanalyse(
        self,
        *,
        parser: str | None = None,
        workers: int | None = None,
        ray: str | None = None,
        progress: Progress | None = None,
    ) -> AddReport:
        """Analyse again, from the stored text, the documents that other models or another version analysed.

        Each keeps its AMR parser, unless `parser` names one for them all.
        """
        from hopstone.api.adding.reanalysis import reanalyse
        from hopstone.api.adding.workers import Workers

        return self._adding(lambda: reanalyse(self._store, parser, Workers(workers, ray), progress))

    def remove(self, *ids: str, erase: bool = True) -> int:
        """Remove documents by id, and return how many. The id of a file or folder stands for all that came from it.

        If two folders have one name, that raises `InputError`, and each goes by its absolute path.
        Atomic: if any id is unknown it raises `UnknownDocumentError` and removes nothing.
        They stay out when their folder is added again, until their file is added by name.
        Their text is erased from the disk, after which the next SPARQL query may have to make all the RDF again.
        If `erase` is false, the text is out of every result, but erasing it is left to the next change or `check`.
        """
        from hopstone.api.adding.removal import remove

        with self._changing("removing"):
            with self._store.database.writing():
                removed = remove(self._store, ids)
                self._update_entities()
            if erase:
                self._erase()
        return removed

    def dismiss(self, *sources: str) -> None:
        """Take these off the `failed` or `unread` of `status`, and keep every document. Adding tries them again.

        Atomic: if any is not there it raises `InputError` and changes nothing.
        """
        from hopstone.api.adding.removal import dismiss

        with self._changing("removing"):
            dismiss(self._store, sources)
            self._erase()

    def status(self) -> Status:
        from hopstone.api.adding.recipe import recipe

        with self._store.database.reading():
            return self._store.status(recipe())

    def check(self, *, progress: Progress | None = None) -> CheckReport:
        """Verify the store, finish any change that was cut short, and rebuild the search index, entities and RDF."""
        from hopstone.api.adding.checking import check, file_problem

        self._store.database.make_writable()
        had_rdf = self._has_rdf()
        was_whole = had_rdf and self._rdf(None).is_whole()
        with self._store.lock.held("checking"):
            if problem := file_problem(self._store):
                return CheckReport(problems=(problem,))
            report = check(self._store)
            self._update_entities()
            self._discard_rdf()
            self._erase()
        if had_rdf and not report.problems:
            self._rdf(progress).update(was_whole)
        return report

    def _adding(self, run: Callable[[], AddReport], erase: bool = True) -> AddReport:
        from hopstone.api.adding.recipe import recipe

        with self._changing("adding"):
            report = run()
            self._update_entities()
            warnings = list(report.warnings)
            try:
                if erase:
                    self._erase()
            except StoreError as error:
                warnings.append(str(error))
            if outdated := self._store.documents.count_outdated(recipe()):
                warnings.append(
                    f"Other models, or another version of Hopstone, analysed {outdated:,} of the store's documents. "
                    "`hopstone add --reanalyse` brings them up to date."
                )
        return dataclasses.replace(report, warnings=tuple(warnings))


def _stream_name(name: str) -> str:
    from hopstone.api.adding.validation import printable

    if not (isinstance(name, str) and name.strip()):
        raise InputError(f'A stream needs a name, such as "letter.txt", not {name!r}.')
    return printable(name)


_ONE_SOURCE = (str, os.PathLike, Document)
