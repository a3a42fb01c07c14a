"""The graph for other programs: SPARQL, and files."""

import os
from typing import IO, TYPE_CHECKING

from hopstone.collection.browsing import Browsing
from hopstone.errors import InputError
from hopstone.records import (
    Progress,
)

if TYPE_CHECKING:
    from hopstone.rdf import Result

EXPORT_FORMATS = ("nquads", "trig", "turtle", "penman")


class Exporting(Browsing):
    def sparql(self, query: str, *, progress: Progress | None = None) -> "Result":
        """The rows of a SPARQL 1.1 query. Raises `ParseError`, with the line and column, if it is malformed.

        The first query after a change brings the RDF up to date, and tells `progress` how far it has got.
        """
        return self._rdf(progress).query(query)

    def export(
        self, output: str | os.PathLike[str] | IO[bytes], format: str = "nquads", *, progress: Progress | None = None
    ) -> None:
        """Write the whole graph as "nquads", "trig", "turtle" or "penman". A path is replaced atomically."""
        from hopstone.amr import codec
        from hopstone.export.files import writing

        if format not in EXPORT_FORMATS:
            raise InputError(f'There is no format "{format}". Choose from {", ".join(EXPORT_FORMATS)}.')
        with writing(output, spare=self.path) as file:
            if format == "penman":
                file.writelines(f"{codec.encode(g)}\n\n".encode() for id in self.documents() for g in self.graphs(id))
            else:
                self._rdf(progress).export(file, format)
