"""The program that zeroes the unused middle of each page of a SQLite file.

A b-tree page has its cell pointers at the front and its cells at the back. When SQLite moves cells to another page it
may leave copies in the gap between, even with `secure_delete`. It never reads that gap, so zeroing it changes nothing
that anyone can query, and being cut short does no harm. See https://sqlite.org/fileformat2.html#b_tree_pages.

This is a process of its own because, on POSIX, closing a file drops all of a process's locks on it, SQLite's too.
It is started by its path and imports nothing of Hopstone.
"""

import mmap
import os
import sqlite3
import struct
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

_HEADER = struct.Struct(">BxxHH")  # the kind of page, its number of cells, and where they begin
_HEADER_SIZES = {2: 12, 5: 12, 10: 8, 13: 8}  # of interior and leaf pages, by kind
_MOST_PAGES = 2**25 - 1  # other pages begin with a page's number, which past this could be taken for one of the kinds


def main() -> None:
    """Ends without closing. If its parent has lost its locks, closing would delete the WAL under it."""
    path, pages = Path(sys.argv[1]), [int(number) for number in sys.stdin.read().split()]
    with path.open("r+b") as file:
        database = sqlite3.connect(path, isolation_level=None)
        os._exit(not _sweep(database, file, pages))


def _sweep(database: sqlite3.Connection, file: BinaryIO, only: list[int]) -> bool:
    """Sweep these pages, or with none given, all. False if it would not be safe.

    The file lies still only while this holds the write lock and the WAL is empty.
    """
    database.execute("BEGIN IMMEDIATE")
    size, pages, has_maps, journal = (
        database.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_size", "page_count", "auto_vacuum", "journal_mode")
    )
    if pages > _MOST_PAGES or has_maps or journal != "wal" or Path(f"{file.name}-wal").stat().st_size:
        return False
    with mmap.mmap(file.fileno(), pages * size) as data:
        _zero_gaps(data, size, only or range(1, pages + 1))
        data.flush()
    return True


def _zero_gaps(data: mmap.mmap, size: int, numbers: Iterable[int]) -> None:
    zeros = bytes(size)
    for page in ((n - 1) * size for n in numbers if 1 < n <= len(data) // size):  # the first holds only the schema
        kind, cells, content = _HEADER.unpack_from(data, page)
        if kind in _HEADER_SIZES:
            start, end = _HEADER_SIZES[kind] + 2 * cells, content or 2**16
            if start < end <= size and not zeros.startswith(data[page + start : page + end]):
                data[page + start : page + end] = zeros[start:end]


if __name__ == "__main__":
    main()
