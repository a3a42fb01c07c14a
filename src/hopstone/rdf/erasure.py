"""Ridding a pyoxigraph database's files of what has been removed from it.

A short string is part of its quad's keys, and goes when the files are compacted. A long one is kept once, under its
hash, in a table from which pyoxigraph never deletes. So the database is opened for a moment as the RocksDB that it is,
to delete from that table. The hashes are learnt from a scratch database that has nothing but those strings.
"""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

import rocksdict
from pyoxigraph import Literal, NamedNode, Quad, Store

from hopstone.rdf.terms import XSD, A, Term

_STRINGS = "id2str"
_DATATYPES = [XSD[name] for name in ("string", "integer", "decimal", "date", "gYearMonth", "gYear")]


def unused(store: Store, spellings: set[str]) -> set[str]:
    """Those that no term has. An IRI and a literal that are spelt alike share their string."""
    spellings = spellings - {datatype.value for datatype in _DATATYPES}
    return {text for text in spellings if not any(any(store.quads_for_pattern(*each)) for each in _patterns(text))}


def erase(database: Path, spellings: set[str], scratch: Path) -> None:
    """Delete these strings, which must be unused, and compact the files. Nothing else may have the database open."""
    Store(scratch).bulk_extend(Quad(A, A, Literal(text), A) for text in spellings)
    with _strings(scratch) as strings:
        keys = [key for key, text in strings.items() if text.decode() in spellings]
    shutil.rmtree(scratch)
    with _strings(database) as strings:
        for key in keys:
            strings.delete(key)
    _compact(Store(database))
    Store(database)  # which starts a new manifest: like the logs, the old one quotes keys
    for log in database.glob("LOG*"):
        log.unlink()


def _patterns(text: str) -> Iterator[tuple[NamedNode | None, NamedNode | None, Term | None, NamedNode | None]]:
    with contextlib.suppress(ValueError):
        iri = NamedNode(text)
        yield from [(iri, None, None, None), (None, iri, None, None), (None, None, iri, None), (None, None, None, iri)]
    for datatype in _DATATYPES:
        yield None, None, Literal(text, datatype=datatype), None


def _compact(store: Store) -> None:
    store.optimize()
    store.flush()  # which raises what the compaction met


@contextlib.contextmanager
def _strings(database: Path) -> Iterator[rocksdict.Rdict]:
    """rocksdict's RocksDB is older than pyoxigraph's. It cannot read every file, and to delete a key it need not."""
    options = rocksdict.Options(raw_mode=True)
    options.set_paranoid_checks(False)
    options.set_compression_type(rocksdict.DBCompressionType.none())
    options.set_disable_auto_compactions(True)
    try:
        tables = dict.fromkeys(rocksdict.Rdict.list_cf(str(database)), options)
        with rocksdict.Rdict(str(database), options, tables) as whole, whole.get_column_family(_STRINGS) as strings:
            yield strings
    except Exception as error:  # rocksdict has no exceptions of its own
        raise OSError(error) from error
