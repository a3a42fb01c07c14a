"""The graph for other programs: SPARQL, and files."""

import os
import threading
from collections.abc import Sequence
from typing import IO, TYPE_CHECKING, Literal

from hopstone.api.collection.browsing import Browsing
from hopstone.errors import InputError
from hopstone.records import Progress
from hopstone.records.assertions import Factuality, checked

if TYPE_CHECKING:
    from hopstone.rdf import Result


class Exporting(Browsing):
    def sparql(
        self,
        query: str,
        *,
        timeout: float | None = None,
        limit: int | None = None,
        default_graphs: Sequence[str] = (),
        named_graphs: Sequence[str] = (),
        stop: threading.Event | None = None,
        progress: Progress | None = None,
    ) -> "Result":
        """The rows of a SPARQL 1.1 query. Raises `ParseError`, with the line and column, if it is malformed.

        With a `timeout`, its memory is capped too, and after so many seconds it raises `QueryTimeoutError`. At most
        `limit` rows are kept. The graphs are IRIs, which take the place of the query's `FROM` and `FROM NAMED`.
        Another thread may set `stop` to end the query as its time limit would.

        The first query after a change brings the RDF up to date, which is not timed, and tells `progress` how far
        it has got.
        """
        from hopstone.rdf import Query

        asked = Query(query, timeout, limit, default_graphs, named_graphs, stop)
        return self._rdf(progress, asked.needs_whole).query(asked)

    def triples(self, document: str, sentence: int) -> str:
        """The RDF of one sentence, as Turtle. Sentences count from 0, in the order of `graphs`."""
        from hopstone.export.source import StoreSource
        from hopstone.rdf.dataset import sentence_turtle
        from hopstone.rdf.senses import Lesk, find_wordnet

        with self._store.database.reading():
            self._require(document)
            sentences = StoreSource(self._store).sentences(document, self._store.documents.text(document) or "")
        if not 0 <= sentence < len(sentences):
            raise InputError(f'"{document}" has no sentence {sentence}. It has {len(sentences)}, counted from 0.')
        wordnet = find_wordnet()
        return sentence_turtle(document, sentences, sentence, Lesk(wordnet) if wordnet else None)

    def export(
        self,
        output: str | os.PathLike[str] | IO[bytes],
        format: str | None = None,
        *,
        table: Literal["entities", "facts"] | None = None,
        status: Factuality | None = "asserted",
        progress: Progress | None = None,
    ) -> None:
        """Write to a path, which is replaced atomically, or to a binary file. A store or a source is refused.

        Entities and facts can be "csv", "jsonl", "graphml" or "neo4j" (to a folder), and the whole graph "nquads",
        "trig", "turtle" or "penman". By default the format goes by the path's ending, or is "nquads". A `table` keeps
        CSV or JSON Lines to one of the two. CSV is otherwise the facts, unless "entities" is in the file's name.
        The facts are those of one `status`, or with None of any. The whole graph has them all, each with its status.
        """
        from hopstone.export.formats import export

        def write_rdf(file: IO[bytes], format: str) -> None:
            self._rdf(progress).export(file, format)

        export(self._store, self._outputs(), output, format, table, checked(status), write_rdf, progress)
