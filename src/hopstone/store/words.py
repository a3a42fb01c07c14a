"""Each passage's words, as numbers in a row of its own.

An FTS5 table would keep a removed passage's words until the whole index was merged, and it scores a common word row
by row. So FTS5 only splits and stems here, and `Concordance` is made from the rows in memory.
"""

import sqlite3
import struct
import zlib

from hopstone.store.database import Database
from hopstone.store.texts import SEGMENT

STOP = 0  # follows a passage's text and its context, so that no phrase runs on

_STEMMER = """
    CREATE VIRTUAL TABLE texts USING fts5(text, content='', tokenize='porter unicode61 remove_diacritics 2');
    CREATE VIRTUAL TABLE stems USING fts5vocab(texts, instance);"""


class Words:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._stemmer = sqlite3.connect(":memory:")
        self._stemmer.executescript(_STEMMER)

    def close(self) -> None:
        self._stemmer.close()

    def numbers(self, text: str) -> list[int]:
        """The CRC-32 of each word's stem. In millions of words, a handful of rare ones share theirs."""
        try:
            self._stemmer.execute("INSERT INTO texts VALUES (?)", (text.replace("\0", " "),))
            stems = self._stemmer.execute("SELECT CAST(term AS BLOB) FROM stems ORDER BY offset")
            return [zlib.crc32(stem) or STOP + 1 for (stem,) in stems]
        finally:
            self._stemmer.rollback()

    def file(self, passage: int, text: str, context: str) -> bool:
        """Put a passage's row in place, and say whether it was missing or wrong."""
        numbers = [*self.numbers(text), STOP, *self.numbers(context), STOP]
        sql = """INSERT INTO passage_words VALUES (?1, ?2)
            ON CONFLICT DO UPDATE SET words = ?2 WHERE words IS NOT ?2 RETURNING 1"""
        return bool(self._db.rows(sql, passage, struct.pack(f"<{len(numbers)}I", *numbers)))

    def rebuild(self) -> bool:
        """Says whether any row had been wrong."""
        last, was_wrong = 0, False
        with self._db.writing():
            while rows := self._db.rows("SELECT id, text, context FROM passages WHERE id > ? LIMIT 1000", last):
                for last, text, context in rows:
                    was_wrong |= self.file(last, text, context)
        return was_wrong

    def all(self) -> list[tuple[int, int, bytes]]:
        """Each passage with its segment and words, as they lie on the disk, which is the fastest way to read them."""
        sql = f"""SELECT p.id, {SEGMENT}, iif(length(words) % 4 = 0, words, x'')
            FROM passages p LEFT JOIN passage_words ON passage = p.id ORDER BY p.id"""
        return self._db.rows(sql)

    def order(self) -> list[int]:
        """The documents' rows in the order of their ids, which does not depend on that of adding."""
        return self._db.column("SELECT id FROM documents ORDER BY name")
