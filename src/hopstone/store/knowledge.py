"""The knowledge base that a user loads, and the entities' links to it."""

import json
from collections.abc import Iterable
from typing import Any

from hopstone.store.database import IN_LIST, Database, listed


class Knowledge:
    """Entries are JSON objects here. Every method that writes must run inside `Database.writing`."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def is_empty(self) -> bool:
        return self._db.value("SELECT 1 FROM entries LIMIT 1") is None

    def put(self, name: str, entry: dict[str, Any], keys: Iterable[str]) -> None:
        """File an entry under its keys, in place of any that has the same `name`."""
        self._db.rows("DELETE FROM entries WHERE name = ?", name)
        data = json.dumps(entry, ensure_ascii=False, separators=(",", ":"))
        row = self._db.value("INSERT INTO entries VALUES (NULL, ?, ?) RETURNING id", name, data)
        self._db.run_many("INSERT OR IGNORE INTO entry_keys VALUES (?, ?)", ((key, row) for key in keys))

    def clear(self) -> None:
        self._db.rows("DELETE FROM entries")

    def look_up(self, keys: Iterable[str]) -> list[dict[str, Any]]:
        sql = f"SELECT data FROM entries WHERE id IN (SELECT entry FROM entry_keys WHERE key {IN_LIST}) ORDER BY name"
        return [json.loads(data) for data in self._db.column(sql, listed(keys))]

    def unlinked(self, most: int) -> list[str]:
        """Entities that have changed, or whose knowledge base has, since a link was last sought for them."""
        return self._db.column("SELECT id FROM entities WHERE NOT is_linked LIMIT ?", most)

    def unlink_all(self) -> None:
        self._db.rows("UPDATE entities SET is_linked = 0 WHERE is_linked")

    def set_link(self, entity: str, wiki: str | None, qid: str | None) -> None:
        if self._db.rows("SELECT wiki, qid FROM entities WHERE id = ?", entity) != [(wiki, qid)]:
            self._db.log("entity", [entity])
        self._db.rows("UPDATE entities SET wiki = ?, qid = ?, is_linked = 1 WHERE id = ?", wiki, qid, entity)
