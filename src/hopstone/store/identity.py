"""The tables that say which profiles are one entity."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from hopstone.records import Entity
from hopstone.records.profiles import Profile
from hopstone.store.database import IN_LIST, Database, listed
from hopstone.store.profiles import Filing, decode_profile, file_profile


@dataclass(frozen=True)
class Resolved:
    """An entity with its profiles' rows. `keys` maps each key of its names to whether that is only a short form.

    `slug` is its id without the suffix, and `naming` has the profiles that a merge takes its name from.
    """

    entity: Entity
    slug: str
    profiles: Mapping[int, Profile]
    naming: Collection[int]
    keys: Mapping[str, bool]
    precedence: str  # among namesakes that nothing else tells apart


class Identity:
    """Every method that writes must run inside `Database.writing`."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def is_stale(self) -> bool:
        return self._db.value("SELECT 1 FROM stale_blocks UNION ALL SELECT 1 FROM stale_entities LIMIT 1") is not None

    def is_misfiled(self) -> bool:
        """Whether the profiles are still in the blocks of an earlier format."""
        return self._db.value("SELECT 1 FROM meta WHERE key = 'misfiled'") is not None

    def stale_blocks(self) -> dict[str, list[str]]:
        """The keys under which each block has gained or lost a profile since entities were last computed."""
        rows = self._db.rows("SELECT block, json_group_array(key) FROM stale_blocks GROUP BY block")
        return {block: json.loads(keys) for block, keys in rows}

    def stale_entities(self) -> list[str]:
        return self._db.column("SELECT entity FROM stale_entities")

    def reached(self, block: str, keys: Iterable[str]) -> dict[int, int | None]:
        """The cluster of each profile in a block that has one of the keys, or shares a key with such a one."""
        under = f"SELECT profile, cluster FROM blocks WHERE block = ? AND key {IN_LIST}"
        keys_of = f"SELECT DISTINCT key FROM blocks INDEXED BY blocks_by_profile WHERE block = ? AND profile {IN_LIST}"
        clusters: dict[int, int | None] = {}
        seen, frontier = set(), set(keys)
        while frontier:
            seen |= frontier
            found = {row: each for row, each in self._db.rows(under, block, listed(frontier)) if row not in clusters}
            clusters |= found
            frontier = set(self._db.column(keys_of, block, listed(found))) - seen
        return clusters

    def set_clusters(self, block: str, clusters: Mapping[int, int | None]) -> None:
        sql = "UPDATE blocks INDEXED BY blocks_by_profile SET cluster = ? WHERE block = ? AND profile = ?"
        self._db.run_many(sql, ((cluster, block, row) for row, cluster in clusters.items()))

    def clusters_with(self, profiles: Iterable[int]) -> list[list[int]]:
        """The members of each cluster that any of these profiles is in."""
        clusters = f"SELECT DISTINCT block, cluster FROM blocks WHERE profile {IN_LIST}"
        sql = f"""SELECT json_group_array(DISTINCT profile) FROM ({clusters}) a CROSS JOIN blocks b
            INDEXED BY blocks_by_cluster ON b.cluster = a.cluster AND b.block = a.block GROUP BY a.cluster, a.block"""
        return list(map(json.loads, self._db.column(sql, listed(profiles))))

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

    def people(self) -> list[int]:
        """The rows of the profiles that are part of a person."""
        return self._db.column("SELECT p.id FROM entities e JOIN profiles p ON entity = e.id WHERE type = 'person'")

    def owners(self, profiles: Iterable[int]) -> dict[int, str | None]:
        return dict(self._db.rows(f"SELECT id, entity FROM profiles WHERE id {IN_LIST}", listed(profiles)))

    def documents_of(self, profiles: Iterable[int]) -> list[str]:
        sql = f"SELECT DISTINCT d.name FROM referents JOIN documents d ON d.id = document WHERE profile {IN_LIST}"
        return sorted(self._db.column(sql, listed(profiles)))

    def first_sentence(self, profile: int) -> int | None:
        """The row of one that mentions a profile's referent, by name if any does."""
        sql = """SELECT sentence FROM referents r JOIN documents d ON d.id = document JOIN mentions ON referent = r.id
            WHERE profile = ? ORDER BY d.name, form != 'name', start LIMIT 1"""
        row: int | None = self._db.value(sql, profile)
        return row

    def filed_under(self, block: str, key: str) -> list[str]:
        """The entities that have a profile there."""
        sql = """SELECT DISTINCT entity FROM blocks JOIN profiles ON id = profile
            WHERE block = ? AND key = ? AND entity IS NOT NULL"""
        return self._db.column(sql, block, key)

    def slugs_in_use(self, slugs: Iterable[str], but_for: Iterable[str]) -> set[str]:
        sql = f"SELECT slug FROM entities WHERE slug {IN_LIST} AND id NOT {IN_LIST}"
        return set(self._db.column(sql, listed(slugs), listed(but_for)))

    def replace(self, old: Collection[str], profiles: Collection[int], new: Collection[Resolved]) -> None:
        """Put the `new` entities in place of the `old`. Those `profiles` that none of them has get no entity."""
        owners = dict.fromkeys(profiles) | {row: each.entity.id for each in new for row in each.profiles}
        before = self.owners(owners)
        moved = [row for row, entity in before.items() if owners[row] != entity]
        self._db.run_many("UPDATE profiles SET entity = ? WHERE id = ?", ((owners[row], row) for row in moved))
        self._db.log("document", self.documents_of(moved))

        gone = set(old) - {each.entity.id for each in new}
        touched = {*self.stale_entities(), *(owners[row] for row in moved), *(before[row] for row in moved)}
        changed = [each for each in new if each.entity.id in touched]
        self._db.rows(f"DELETE FROM entities WHERE id {IN_LIST}", listed([*gone, *(e.entity.id for e in changed)]))
        for each in changed:
            self._insert(each)
        self._db.log("entity", [*gone, *(each.entity.id for each in changed)])
        self._db.rows("DELETE FROM stale_blocks")
        self._db.rows("DELETE FROM stale_entities")

    def reset(self, blocks: Callable[[Profile], Filing]) -> None:
        """Forget every entity, though not its ids, and file every profile afresh."""
        self._db.rows("DELETE FROM meta WHERE key = 'misfiled'")
        self._db.rows("INSERT OR IGNORE INTO stale_entities SELECT id FROM entities")
        for table in ("names", "entities", "blocks", "stale_blocks"):
            self._db.rows(f"DELETE FROM {table}")
        self._db.rows("DELETE FROM profiles WHERE id NOT IN (SELECT profile FROM referents)")
        self._db.rows("UPDATE profiles SET entity = NULL")
        last = 0
        while rows := self._db.rows("SELECT id, data, ruling FROM profiles WHERE id > ? ORDER BY id LIMIT 1000", last):
            for last, data, ruling in rows:
                file_profile(self._db, last, blocks(decode_profile(data)), ruling)

    def summary(self) -> bytes:
        """A digest of the entities, their names and what belongs to each."""
        digest = hashlib.blake2b()
        for sql in (
            "SELECT id, slug, name, type, aliases, documents, pages, segments FROM entities ORDER BY id",
            "SELECT * FROM names ORDER BY key, entity",
            "SELECT r.id, entity FROM referents r JOIN profiles p ON p.id = profile ORDER BY r.id",
        ):
            digest.update(repr(self._db.rows(sql)).encode())
        return digest.digest()

    def _insert(self, resolved: Resolved) -> None:
        entity = resolved.entity
        self._db.rows(
            """INSERT INTO entities (id, slug, name, type, aliases, documents, pages, segments)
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
