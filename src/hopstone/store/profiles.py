"""Profiles, each stored once however many referents share it, and the marks that say which need looking at again."""

import contextlib
import dataclasses
import hashlib
import json
from collections.abc import Iterable, Iterator

from hopstone.records.profiles import Profile
from hopstone.store.database import IN_LIST, Database, as_json, listed

DECIDED = "decided "  # begins the name of a block that holds one group of a user's decision
VACANT = "vacant"  # the ruling of a referent whose mentions have all been reassigned, and which has no entity
NAMING = "*"  # ends the ruling of those in a group whose name the entity is to have
MARK_BYTES = 12

Filing = Iterable[tuple[str, str]]  # the blocks that a profile goes in, each with a key

_DEFAULTS = {field.name: field.default for field in dataclasses.fields(Profile)}


def mark(text: str) -> bytes:
    """What is kept of an id or a name that must outlive its text."""
    return hashlib.blake2b(text.encode(), digest_size=MARK_BYTES).digest()


def encode_profile(profile: Profile) -> str:
    return as_json({name: value for name, value in vars(profile).items() if value != _DEFAULTS[name]})


def decode_profile(data: str) -> Profile:
    """Fields that only another version of the analysis has are passed over."""
    fields = {name: tuple(v) if isinstance(v, list) else v for name, v in json.loads(data).items() if name in _DEFAULTS}
    return Profile(**fields)  # type: ignore[arg-type]


def profile_row(database: Database, profile: Profile, blocks: Filing, ruling: str | None = None) -> int:
    """The profile's row, which is made if need be. Referents share one only if they also share their ruling."""
    data = encode_profile(profile)
    digest = hashlib.blake2b(f"{data}{ruling or ''}".encode(), digest_size=16).digest()
    row: int | None = database.value("SELECT id FROM profiles WHERE digest = ?", digest)
    if row is None:
        row = database.insert("profiles", digest, data, None, ruling)
        file_profile(database, row, blocks, ruling)
    return row


def file_profile(database: Database, row: int, blocks: Filing, ruling: str | None) -> None:
    if ruling == VACANT:
        return
    places = [*blocks, (DECIDED + ruling.removesuffix(NAMING), "")] if ruling else list(blocks)
    database.run_many("INSERT INTO blocks VALUES (?, ?, ?, NULL)", ((*place, row) for place in places))
    database.run_many("INSERT OR IGNORE INTO stale_blocks VALUES (?, ?)", places)


def mark_stale(database: Database, profiles: Iterable[int]) -> None:
    """Have the blocks and the entities of these profiles computed again."""
    rows = listed(profiles)
    database.rows(f"INSERT OR IGNORE INTO stale_blocks SELECT block, key FROM blocks WHERE profile {IN_LIST}", rows)
    sql = f"INSERT OR IGNORE INTO stale_entities SELECT entity FROM profiles WHERE id {IN_LIST} AND entity IS NOT NULL"
    database.rows(sql, rows)


def drop_unused(database: Database, profiles: Iterable[int]) -> None:
    sql = f"SELECT id FROM profiles p WHERE id {IN_LIST} AND NOT EXISTS (SELECT 1 FROM referents WHERE profile = p.id)"
    unused = database.column(sql, listed(profiles))
    mark_stale(database, unused)
    database.rows(f"DELETE FROM profiles WHERE id {IN_LIST}", listed(unused))


@contextlib.contextmanager
def recounting(database: Database, fingerprint: bytes) -> Iterator[None]:
    """Keep the entities' counts right while the copies of one text come or go, without reading any other text's.

    Their links to a knowledge base are sought again, since those depend on where they are mentioned.
    """
    sql = """UPDATE entities SET documents = documents + ?2, pages = pages + ?2 * is_page, segments = segments + ?2 * n,
            is_linked = is_linked AND NOT EXISTS (SELECT 1 FROM entries)
        FROM (SELECT entity, max(is_subject) AS is_page, count(DISTINCT opening) AS n
            FROM documents d CROSS JOIN referents ON document = d.id CROSS JOIN profiles p ON p.id = profile
            WHERE fingerprint = ?1 GROUP BY entity)
        WHERE id = entity"""
    database.rows(sql, fingerprint, -1)
    yield
    database.rows(sql, fingerprint, +1)
