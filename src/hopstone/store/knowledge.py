"""The knowledge base that a user loads, and the entities' links to it."""

import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hopstone.store.database import IN_LIST, Database, listed


class Knowledge:
    """Entries are JSON objects here. Every method that writes must run inside `Database.writing`."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def is_empty(self) -> bool:
        return self._db.value("SELECT 1 FROM entries LIMIT 1") is None

    def put(self, name: str, entry: dict[str, Any], keys: Iterable[str]) -> None:
        """File an entry under its keys, in place of any that has the same `name`. All links become stale."""
        self._db.rows("INSERT OR IGNORE INTO meta VALUES ('stale_links', 1)")
        self._db.rows("DELETE FROM entries WHERE name = ?", name)
        data = json.dumps(entry, ensure_ascii=False, separators=(",", ":"))
        row = self._db.value("INSERT INTO entries VALUES (NULL, ?, ?) RETURNING id", name, data)
        self._db.run_many("INSERT OR IGNORE INTO entry_keys VALUES (?, ?)", ((key, row) for key in keys))

    def note_source(self, path: Path) -> None:
        self._db.rows("INSERT OR IGNORE INTO meta VALUES (?, 1)", _source_key(path))

    def is_source(self, path: Path) -> bool:
        """Whether entries have been loaded from this file."""
        return self._db.value("SELECT 1 FROM meta WHERE key = ?", _source_key(path)) is not None

    def look_up(self, keys: Iterable[str]) -> list[dict[str, Any]]:
        sql = f"SELECT data FROM entries WHERE id IN (SELECT entry FROM entry_keys WHERE key {IN_LIST}) ORDER BY name"
        return [json.loads(data) for data in self._db.column(sql, listed(keys))]

    def has_stale_links(self) -> bool:
        """Whether entries have been put since the last `unlink_all`."""
        return self._db.value("SELECT 1 FROM meta WHERE key = 'stale_links'") is not None

    def unlinked(self, most: int) -> list[str]:
        """Entities that are new or changed, or that `unlink_all` has marked, since a link was last sought for them."""
        return self._db.column("SELECT id FROM entities WHERE NOT is_linked LIMIT ?", most)

    def unlink_all(self) -> None:
        self._db.rows("UPDATE entities SET is_linked = 0 WHERE is_linked")
        self._db.rows("DELETE FROM meta WHERE key = 'stale_links'")

    def set_link(self, entity: str, wiki: str | None, qid: str | None) -> None:
        if self._db.rows("SELECT wiki, qid FROM entities WHERE id = ?", entity) != [(wiki, qid)]:
            self._db.log("entity", [entity])
        self._db.rows("UPDATE entities SET wiki = ?, qid = ?, is_linked = 1 WHERE id = ?", wiki, qid, entity)

    def surroundings(self, document: int, position: int) -> list[int]:
        """The rows of the sentence at a position in a document, of the one before, and of the document's first."""
        sql = """SELECT s.id FROM passages p JOIN sentences s ON s.passage = p.id
            WHERE p.document = ?1 AND position IN (?2, ?2 - 1, 0) ORDER BY position DESC"""
        return self._db.column(sql, document, position)


class Fetches:
    """What one endpoint has been asked for, and the items that it has named but not yet been asked for.

    Every method that writes must run inside `Database.writing`.
    """

    def __init__(self, database: Database, endpoint: str) -> None:
        self._db = database
        self._endpoint = endpoint

    def done(self) -> set[str]:
        return set(self._db.column("SELECT subject FROM fetches WHERE endpoint = ? AND is_done", self._endpoint))

    def waiting(self, most: int) -> list[str]:
        sql = "SELECT subject FROM fetches WHERE endpoint = ? AND is_done = 0 ORDER BY subject LIMIT ?"
        return self._db.column(sql, self._endpoint, most)

    def queue(self, subjects: Iterable[str]) -> None:
        """Those that are done stay so."""
        self._db.run_many("INSERT OR IGNORE INTO fetches VALUES (?, ?, 0)", ((self._endpoint, s) for s in subjects))

    def finish(self, subjects: Iterable[str]) -> None:
        self._db.run_many("INSERT OR REPLACE INTO fetches VALUES (?, ?, 1)", ((self._endpoint, s) for s in subjects))

    def forget(self) -> None:
        self._db.rows("DELETE FROM fetches WHERE endpoint = ?", self._endpoint)


def _source_key(path: Path) -> str:
    return f"entries from {hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()}"
