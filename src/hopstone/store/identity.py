"""The tables that say which profiles are one entity."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from hopstone.analysis.result import Profile
from hopstone.records import Entity
from hopstone.store.database import IN_LIST, Database, listed
from hopstone.store.profiles import decode_profile, file_profile


@dataclass(frozen=True)
class Resolved:
    """An entity with its profiles' rows. `keys` maps each key of its names to whether that is only a short form."""

    entity: Entity
    slug: str
    profiles: Collection[int]
    keys: Mapping[str, bool]


class Identity:
    """Every method that writes must run inside `Database.writing`."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def stale_blocks(self) -> list[str]:
        """The blocks that have gained or lost a referent since entities were last computed."""
        return self._db.column("SELECT block FROM stale_blocks")

    def stale_entities(self) -> list[str]:
        return self._db.column("SELECT entity FROM stale_entities")

    def block(self, block: str) -> dict[int, Profile]:
        rows = self._db.rows("SELECT id, data FROM blocks JOIN profiles ON id = profile WHERE block = ?", block)
        return {row: decode_profile(data) for row, data in rows}

    def set_clusters(self, block: str, clusters: Mapping[int, int | None]) -> None:
        sql = "UPDATE blocks SET cluster = ?1 WHERE block = ?2 AND profile = ?3 AND cluster IS NOT ?1"
        self._db.run_many(sql, ((cluster, block, row) for row, cluster in clusters.items()))

    def clusters(self, profiles: Iterable[int]) -> list[tuple[str, int]]:
        """The clusters, each with its block, that any of these profiles is in."""
        sql = f"SELECT DISTINCT block, cluster FROM blocks WHERE profile {IN_LIST} AND cluster IS NOT NULL"
        return self._db.rows(sql, listed(profiles))

    def members(self, block: str) -> list[tuple[int, int]]:
        """The profiles of a block that are in a cluster, each after that cluster."""
        return self._db.rows("SELECT cluster, profile FROM blocks WHERE block = ? AND cluster IS NOT NULL", block)

    def profiles(self, rows: Iterable[int]) -> dict[int, Profile]:
        found = self._db.rows(f"SELECT id, data FROM profiles WHERE id {IN_LIST}", listed(rows))
        return {row: decode_profile(data) for row, data in found}

    def rulings(self, profiles: Iterable[int]) -> dict[int, str]:
        """The group of each of these profiles that a user's decision has put in one."""
        sql = f"SELECT id, ruling FROM profiles WHERE id {IN_LIST} AND ruling IS NOT NULL"
        return dict(self._db.rows(sql, listed(profiles)))

    def entities_of(self, profiles: Iterable[int]) -> list[str]:
        sql = f"SELECT DISTINCT entity FROM profiles WHERE id {IN_LIST} AND entity IS NOT NULL"
        return self._db.column(sql, listed(profiles))

    def profiles_of(self, entities: Iterable[str]) -> list[int]:
        return self._db.column(f"SELECT id FROM profiles WHERE entity {IN_LIST}", listed(entities))

    def namesakes(self, entities: Iterable[str], slugs: Iterable[str]) -> list[str]:
        """The entities that have one of these slugs, or the slug of one of these entities."""
        sql = f"SELECT id FROM entities WHERE slug {IN_LIST} OR slug IN (SELECT slug FROM entities WHERE id {IN_LIST})"
        return self._db.column(sql, listed(slugs), listed(entities))

    def replace(self, old: Collection[str], profiles: Collection[int], new: Collection[Resolved]) -> None:
        """Put the `new` entities in place of the `old`. Those `profiles` that none of them has get no entity."""
        owners = dict.fromkeys(profiles) | {row: each.entity.id for each in new for row in each.profiles}
        before = dict(self._db.rows(f"SELECT id, entity FROM profiles WHERE id {IN_LIST}", listed(owners)))
        moved = [row for row, entity in before.items() if owners[row] != entity]
        self._db.run_many("UPDATE profiles SET entity = ? WHERE id = ?", ((owners[row], row) for row in moved))
        sql = f"SELECT DISTINCT d.name FROM referents JOIN documents d ON d.id = document WHERE profile {IN_LIST}"
        self._db.log("document", self._db.column(sql, listed(moved)))

        gone = set(old) - {each.entity.id for each in new}
        touched = {*self.stale_entities(), *(owners[row] for row in moved), *(before[row] for row in moved)}
        changed = [each for each in new if each.entity.id in touched]
        self._db.rows(f"DELETE FROM entities WHERE id {IN_LIST}", listed([*gone, *(e.entity.id for e in changed)]))
        for each in changed:
            self._insert(each)
        self._db.log("entity", [*gone, *(each.entity.id for each in changed)])
        self._db.rows("DELETE FROM stale_blocks")
        self._db.rows("DELETE FROM stale_entities")

    def reset(self, blocks: Callable[[Profile], Iterable[str]]) -> None:
        """Forget every entity, and file every profile afresh."""
        self._db.rows("INSERT OR IGNORE INTO stale_entities SELECT id FROM entities")
        for table in ("names", "entities", "blocks"):
            self._db.rows(f"DELETE FROM {table}")
        self._db.rows("DELETE FROM profiles WHERE id NOT IN (SELECT profile FROM referents)")
        self._db.rows("UPDATE profiles SET entity = NULL")
        last = 0
        while rows := self._db.rows("SELECT id, data, ruling FROM profiles WHERE id > ? ORDER BY id LIMIT 1000", last):
            for last, data, ruling in rows:
                file_profile(self._db, last, blocks(decode_profile(data)), ruling)
        self._db.rows("INSERT OR IGNORE INTO stale_blocks SELECT block FROM blocks")

    def summary(self) -> bytes:
        """A digest of the entities, their names and what belongs to each."""
        digest = hashlib.blake2b()
        for sql in (
            "SELECT id, slug, name, type, aliases, documents, pages, pieces FROM entities ORDER BY id",
            "SELECT * FROM names ORDER BY key, entity",
            "SELECT r.id, entity FROM referents r JOIN profiles p ON p.id = profile ORDER BY r.id",
        ):
            digest.update(repr(self._db.rows(sql)).encode())
        return digest.digest()

    def _insert(self, resolved: Resolved) -> None:
        entity = resolved.entity
        self._db.rows(
            """INSERT INTO entities (id, slug, name, type, aliases, documents, pages, pieces)
            SELECT ?1, ?2, ?3, ?4, ?5, count(DISTINCT fingerprint),
                count(DISTINCT fingerprint) FILTER (WHERE is_subject), count(DISTINCT hex(fingerprint) || opening)
            FROM profiles p JOIN referents ON profile = p.id JOIN documents d ON d.id = document WHERE entity = ?1""",
            entity.id,
            resolved.slug,
            entity.name,
            entity.type,
            json.dumps(entity.aliases, ensure_ascii=False),
        )
        self._db.run_many("INSERT INTO names VALUES (?, ?, ?)", ((k, entity.id, s) for k, s in resolved.keys.items()))
