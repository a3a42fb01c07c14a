"""The ids that entities have and have had, and who bears each. `schema/identity.sql` explains the tables."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hopstone.store.database import IN_LIST, Database, listed
from hopstone.store.profiles import mark

_RETIRED = "#"  # begins the digest of an id


class Given(NamedTuple):
    """A row of `ids`."""

    number: int
    stored: str
    suffix: str
    entity: str | None

    @property
    def readable(self) -> str | None:
        return None if self.stored.startswith(_RETIRED) else self.stored

    def is_(self, id: str) -> bool:
        return self.stored in (id, _retired(id))


class Ids:
    """Every method that writes must run inside `Database.writing`."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def find(self, id: str) -> Given | None:
        """None if it was never given."""
        rows = self._db.rows("SELECT * FROM ids WHERE id IN (?, ?)", id, _retired(id))
        return Given._make(rows[0]) if rows and not id.startswith(_RETIRED) else None

    def numbered(self, numbers: Iterable[int]) -> dict[int, Given]:
        rows = self._db.rows(f"SELECT * FROM ids WHERE number {IN_LIST}", listed(numbers))
        return {row[0]: Given._make(row) for row in rows}

    def leading_to(self, entities: Iterable[str]) -> list[int]:
        return self._db.column(f"SELECT number FROM ids WHERE entity {IN_LIST}", listed(entities))

    def borne_by(self, profiles: Iterable[int]) -> dict[int, dict[int, int]]:
        """For each profile, the number of each of its ids, with the revision since which it bears that."""
        borne: dict[int, dict[int, int]] = defaultdict(dict)
        for profile, id, since in self._db.rows(f"SELECT * FROM bearers WHERE profile {IN_LIST}", listed(profiles)):
            borne[profile][id] = since
        return borne

    def give(self, id: str, suffix: str) -> int:
        return int(self._db.value("INSERT INTO ids VALUES (NULL, ?, ?, ?) RETURNING number", id, suffix, id))

    def lead(self, given: Given, entity: str | None) -> None:
        """Have an id lead to an entity. Unless it is that one's present id, only its digest is kept."""
        stored = entity if entity and given.is_(entity) else _retired(given.stored) if given.readable else given.stored
        if (stored, entity) != (given.stored, given.entity):
            self._db.rows("UPDATE ids SET id = ?, entity = ? WHERE number = ?", stored, entity, given.number)

    def set_bearers(self, borne: Mapping[int, Mapping[int, int]]) -> None:
        """The reverse of `borne_by`."""
        self._db.rows(f"DELETE FROM bearers WHERE profile {IN_LIST}", listed(borne))
        rows = ((profile, id, since) for profile, ids in borne.items() for id, since in ids.items())
        self._db.run_many("INSERT INTO bearers VALUES (?, ?, ?)", rows)

    def hand_on(self, old: int, new: int) -> None:
        """A referent has gone from one profile's row to another. Its ids follow, unless both rows stay as they were."""
        sql = """INSERT INTO bearers SELECT ?2, id, since FROM bearers WHERE profile = ?1
            AND ((SELECT entity FROM profiles WHERE id = ?2) IS NULL
                OR NOT EXISTS (SELECT 1 FROM referents WHERE profile = ?1))
            ON CONFLICT DO UPDATE SET since = min(since, excluded.since)"""
        self._db.rows(sql, old, new)

    def withdraw(self, referents: Iterable[int]) -> None:
        sql = f"DELETE FROM bearers WHERE profile IN (SELECT profile FROM referents WHERE id {IN_LIST})"
        self._db.rows(sql, listed(referents))


def _retired(id: str) -> str:
    return _RETIRED + mark(id).hex()
