"""Writing a pyoxigraph database's files anew: small, and without what has been removed from it.

A short string is part of its quad's keys, and goes when the files are compacted. A long one is kept once, under its
hash, in a table from which pyoxigraph never deletes. And pyoxigraph's own compaction doubles the files, which it leaves
uncompressed. So the database is opened for a moment as the RocksDB that it is.

rocksdict's RocksDB is older than pyoxigraph's, and cannot read every file. It need not to delete a key, and a table
that it fails to compact is left to pyoxigraph.
"""

import contextlib
import os
import shutil
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import cast

import rocksdict
from pyoxigraph import Literal, NamedNode, Quad, Store

from hopstone.rdf.terms import XSD, A, Term

_STRINGS = "id2str"
_DATATYPES = [XSD[name] for name in ("string", "integer", "decimal", "date", "gYearMonth", "gYear")]
_BLOCK, _KEYS_A_RESTART = 2**14, 64  # four times pyoxigraph's, which saves a seventh


def compact(database: Path, unwanted: Collection[bytes] = ()) -> None:
    """Also delete the strings that have the `unwanted` keys. Nothing else may have the database open."""
    thoroughly = rocksdict.CompactOptions()
    thoroughly.set_bottommost_level_compaction(rocksdict.BottommostLevelCompaction.force_optimized())
    with _tables(database) as tables:
        for key in unwanted:
            tables[_STRINGS].delete(key)
        for table in tables.values():
            table.compact_range(None, None, thoroughly)
    _finish(Store(database))
    Store(database)  # which starts a new manifest: like the logs, the old one quotes keys
    for log in database.glob("LOG*"):
        log.unlink()


def unused(store: Store, spellings: set[str]) -> set[str]:
    """Those that no term has. An IRI and a literal that are spelt alike share their string."""
    spellings = spellings - {datatype.value for datatype in _DATATYPES}
    return {text for text in spellings if not any(any(store.quads_for_pattern(*each)) for each in _patterns(text))}


def keys_of(spellings: set[str], scratch: Path) -> list[bytes]:
    """The keys of the long ones, as learnt from a database that has nothing else."""
    Store(scratch).bulk_extend(Quad(A, A, Literal(text), A) for text in spellings)
    with _tables(scratch) as tables:
        keys = [cast(bytes, key) for key, text in tables[_STRINGS].items() if text.decode() in spellings]
    shutil.rmtree(scratch)
    return keys


def _patterns(text: str) -> Iterator[tuple[NamedNode | None, NamedNode | None, Term | None, NamedNode | None]]:
    with contextlib.suppress(ValueError):
        iri = NamedNode(text)
        yield from [(iri, None, None, None), (None, iri, None, None), (None, None, iri, None), (None, None, None, iri)]
    for datatype in _DATATYPES:
        yield None, None, Literal(text, datatype=datatype), None


def _finish(store: Store) -> None:
    store.optimize()
    store.flush()  # which raises what the compaction met


@contextlib.contextmanager
def _tables(database: Path) -> Iterator[dict[str, rocksdict.Rdict]]:
    try:
        options = dict.fromkeys(rocksdict.Rdict.list_cf(str(database)), _options())
        with rocksdict.Rdict(str(database), _options(), options) as whole, contextlib.ExitStack() as stack:
            yield {name: stack.enter_context(whole.get_column_family(name)) for name in options}
    except Exception as error:  # rocksdict has no exceptions of its own
        raise OSError(error) from error


def _options() -> rocksdict.Options:
    blocks = rocksdict.BlockBasedOptions()
    blocks.set_block_size(_BLOCK)
    blocks.set_block_restart_interval(_KEYS_A_RESTART)
    options = rocksdict.Options(raw_mode=True)
    options.set_block_based_table_factory(blocks)
    options.set_compression_type(rocksdict.DBCompressionType.lz4())  # pyoxigraph reads no other
    options.set_paranoid_checks(False)
    options.set_disable_auto_compactions(True)
    options.set_max_subcompactions(os.cpu_count() or 1)
    return options
