"""Profiles, each stored once however many referents share it, and the marks that say which need looking at again."""

import dataclasses
import hashlib
import json
from collections.abc import Iterable

from hopstone.analysis.result import Profile
from hopstone.store.database import IN_LIST, Database, as_json, listed

DECIDED = "decided "  # begins the name of a block that holds one group of a user's decision
NAMING = "*"  # ends the ruling of those in a group whose name the entity is to have

_DEFAULTS = {field.name: field.default for field in dataclasses.fields(Profile)}


def encode_profile(profile: Profile) -> str:
    return as_json({name: value for name, value in vars(profile).items() if value != _DEFAULTS[name]})


def decode_profile(data: str) -> Profile:
    """Fields that only another version of the analysis has are passed over."""
    fields = {name: tuple(v) if isinstance(v, list) else v for name, v in json.loads(data).items() if name in _DEFAULTS}
    return Profile(**fields)  # type: ignore[arg-type]


def profile_row(database: Database, profile: Profile, blocks: Iterable[str], ruling: str | None = None) -> int:
    """The profile's row, which is made if need be. Referents share one only if they also share their ruling."""
    data = encode_profile(profile)
    digest = hashlib.blake2b(f"{data}{ruling or ''}".encode(), digest_size=16).digest()
    row: int | None = database.value("SELECT id FROM profiles WHERE digest = ?", digest)
    if row is None:
        row = database.insert("profiles", digest, data, None, ruling)
        file_profile(database, row, blocks, ruling)
    return row


def file_profile(database: Database, row: int, blocks: Iterable[str], ruling: str | None) -> None:
    names = [*blocks, DECIDED + ruling.removesuffix(NAMING)] if ruling else blocks
    database.run_many("INSERT INTO blocks VALUES (?, ?, NULL)", ((name, row) for name in names))


def mark_stale(database: Database, profiles: Iterable[int]) -> None:
    """Note that these profiles gain or lose a referent."""
    rows = listed(profiles)
    database.rows(f"INSERT OR IGNORE INTO stale_blocks SELECT block FROM blocks WHERE profile {IN_LIST}", rows)
    sql = f"INSERT OR IGNORE INTO stale_entities SELECT entity FROM profiles WHERE id {IN_LIST} AND entity IS NOT NULL"
    database.rows(sql, rows)


def drop_unused(database: Database, profiles: Iterable[int]) -> None:
    sql = f"""DELETE FROM profiles WHERE id {IN_LIST}
        AND NOT EXISTS (SELECT 1 FROM referents WHERE profile = profiles.id)"""
    database.rows(sql, listed(profiles))
