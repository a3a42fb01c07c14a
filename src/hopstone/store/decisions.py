"""A user's decisions about who is who, and the anchors that tie each to its referents."""

from collections.abc import Iterable
from typing import NamedTuple

from hopstone.records.profiles import Profile
from hopstone.store.database import Database
from hopstone.store.ids import Ids
from hopstone.store.profiles import Filing, decode_profile, drop_unused, mark, mark_stale, profile_row


class Referent(NamedTuple):
    row: int
    profile: Profile
    entity: str | None
    ruling: str | None


class Holder(NamedTuple):
    """A document's row, id and digest."""

    row: int
    name: str
    digest: str


class Anchor(NamedTuple):
    """`schema/identity.sql` explains the fields."""

    decision: int
    part: int
    digest: str
    document: bytes
    referent: bytes
    ruling: str
    mention: str | None = None
    fact: str | None = None


class Decisions:
    """Every method that writes must run inside `Database.writing`."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def kinds(self) -> dict[int, str]:
        """The kind of each decision, oldest first."""
        return dict(self._db.rows("SELECT id, kind FROM decisions ORDER BY id"))

    def begin(self, kind: str) -> int:
        return self._db.insert("decisions", kind)

    def anchor(self, decision: int, anchors: Iterable[Anchor]) -> None:
        self._db.run_many("INSERT INTO anchors VALUES (?, ?, ?, ?, ?, ?, ?, ?)", anchors)
        self._mark_documents(decision)

    def drop(self, decision: int) -> None:
        self._mark_documents(decision)
        self._db.rows("DELETE FROM decisions WHERE id = ?", decision)

    def anchors_in(self, digest: str) -> list[Anchor]:
        """Those of a document, oldest first."""
        rows = self._db.rows("SELECT * FROM anchors WHERE digest = ? ORDER BY decision, part", digest)
        return list(map(Anchor._make, rows))

    def documents_of_decision(self, decision: int) -> list[Holder]:
        return self._holders("digest IN (SELECT digest FROM anchors WHERE decision = ?)", decision)

    def documents_of_entity(self, entity: str) -> list[Holder]:
        mentioning = "SELECT document FROM profiles p JOIN referents ON profile = p.id WHERE entity = ?"
        return self._holders(f"id IN ({mentioning})", entity)

    def document(self, name: str) -> Holder:
        return self._holders("name = ?", name)[0]

    def referents(self, document: int) -> list[Referent]:
        sql = """SELECT r.id, data, entity, ruling FROM referents r JOIN profiles p ON p.id = profile
            WHERE document = ? ORDER BY number"""
        return [Referent(row, decode_profile(data), *rest) for row, data, *rest in self._db.rows(sql, document)]

    def note_arrival(self, row: int, name: str, digest: str) -> None:
        """A document that has decisions or has left traces may have come back, perhaps edited or under another id."""
        known = "WHERE digest = ?1 OR document = ?2"
        if self._db.value(
            f"SELECT 1 FROM anchors {known} UNION ALL SELECT 1 FROM traces {known} LIMIT 1", digest, mark(name)
        ):
            self._db.rows("INSERT OR IGNORE INTO stale_documents VALUES (?)", row)

    def stale_documents(self) -> list[Holder]:
        """Those whose rulings may not be what the decisions say, or whose referents may have had ids before."""
        return self._holders("id IN (SELECT document FROM stale_documents)")

    def follow(self, document: Holder) -> None:
        """Let anchors follow an edit, if their content is nowhere else, and a move, if their id has lost it."""
        sql = """UPDATE anchors SET digest = ?1 WHERE document = ?2 AND digest != ?1
            AND NOT EXISTS (SELECT 1 FROM documents d WHERE d.digest = anchors.digest)"""
        self._db.rows(sql, document.digest, mark(document.name))
        present = {mark(each.name) for each in self._holders("digest = ?", document.digest)}
        lost = {anchor.document for anchor in self.anchors_in(document.digest)} - present
        sql = "UPDATE anchors SET document = ? WHERE digest = ? AND document = ?"
        self._db.run_many(sql, ((mark(document.name), document.digest, each) for each in lost))

    def rule(self, referent: Referent, ruling: str | None, blocks: Filing) -> None:
        """Put a referent in a group, or in none."""
        sql = "SELECT profile, name FROM referents r JOIN documents d ON d.id = document WHERE r.id = ?"
        [(old, document)] = self._db.rows(sql, referent.row)
        new = profile_row(self._db, referent.profile, blocks, ruling)
        mark_stale(self._db, [old, new])
        self._db.rows("UPDATE referents SET profile = ? WHERE id = ?", new, referent.row)
        Ids(self._db).hand_on(old, new)
        drop_unused(self._db, [old])
        self._db.log("document", [document])

    def settle(self) -> None:
        self._db.rows("DELETE FROM stale_documents")

    def _mark_documents(self, decision: int) -> None:
        rows = ((each.row,) for each in self.documents_of_decision(decision))
        self._db.run_many("INSERT OR IGNORE INTO stale_documents VALUES (?)", rows)

    def _holders(self, condition: str, *parameters: object) -> list[Holder]:
        rows = self._db.rows(f"SELECT id, name, digest FROM documents WHERE {condition} ORDER BY name", *parameters)
        return list(map(Holder._make, rows))
