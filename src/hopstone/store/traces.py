"""Knowing the bearer of an id again, when its document comes back, is edited or is analysed afresh.

A referent that leaves the store leaves *marks*, which are digests. In the same text, it is known by where it was most
fully named. In another text under the same id, it is known by its particulars or else by its name, but not if it was
born a generation apart. What is no person, or has a known year of birth, is also known by its name in any document.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hopstone.english.names import Name, name_key, usual_form
from hopstone.records.kinds import VALUES
from hopstone.records.profiles import Profile
from hopstone.store.database import IN_LIST, Database, listed
from hopstone.store.ids import Ids
from hopstone.store.profiles import MARK_BYTES, decode_profile, mark

_ERA = 10  # years


class _Referent(NamedTuple):
    """`places` has a mark for each mention, the longest name first, and `names` its names as `_names` gives them."""

    profile_row: int
    profile: Profile
    has_entity: bool
    places: list[bytes]
    names: list[str]


def leave_traces(db: Database, document: int) -> None:
    """Call this before a document is deleted, for the profiles that will go with it."""
    [(name, digest)] = db.rows("SELECT name, digest FROM documents WHERE id = ?", document)
    sql = """SELECT profile FROM referents r WHERE document = ?1
        AND NOT EXISTS (SELECT 1 FROM referents WHERE profile = r.profile AND document != ?1)"""
    borne = Ids(db).borne_by(db.column(sql, document))
    rows = []
    for referent in _referents(db, document) if borne else ():
        born = referent.profile.born
        eras = [born[0] // _ERA, "dated"] if born else ["undated"]
        marks = [*referent.places[:1], *_particulars(referent), *_in_eras(referent, eras)]
        for id, since in borne[referent.profile_row].items():
            rows.append((id, since, mark(name), digest, b"".join(marks), mark_anywhere(referent.profile)))
    db.run_many("INSERT INTO traces VALUES (?, ?, ?, ?, ?, ?)", rows)


def recall(db: Database, document: int, name: str, digest: str) -> None:
    """Give a document's new profiles the ids that they bore before."""
    is_same_text = bool(db.value("SELECT 1 FROM traces WHERE digest = ? LIMIT 1", digest))
    column, value = ("digest", digest) if is_same_text else ("document", mark(name))
    by_mark = defaultdict(list)
    for row, id, since, marks in db.rows(f"SELECT rowid, id, since, marks FROM traces WHERE {column} = ?", value):
        for at in range(0, len(marks), MARK_BYTES):
            by_mark[marks[at : at + MARK_BYTES]].append((row, id, since))
    waiting = [referent for referent in _referents(db, document) if not referent.has_entity] if by_mark else []
    tiers = [lambda referent: referent.places] * is_same_text + [_particulars, _in_any_era]
    borne: dict[int, dict[int, int]] = defaultdict(dict)
    used: set[int] = set()
    for tier in tiers:
        taken = set(used)
        for referent in (each for each in waiting if each.profile_row not in borne):
            for row, id, since in (trace for each in tier(referent) for trace in by_mark.get(each, ())):
                if row not in taken:
                    borne[referent.profile_row][id] = since
                    used.add(row)
    Ids(db).set_bearers(borne)
    sql = f"INSERT OR IGNORE INTO stale_entities SELECT entity FROM ids WHERE number {IN_LIST} AND entity IS NOT NULL"
    db.rows(sql, listed({id for ids in borne.values() for id in ids}))
    db.rows(f"DELETE FROM traces WHERE rowid {IN_LIST}", listed(used))


def has_traces(db: Database) -> bool:
    return db.value("SELECT 1 FROM traces LIMIT 1") is not None


def traced_anywhere(db: Database, profiles: Iterable[Profile]) -> list[int]:
    """The numbers of the ids that something like one of these profiles has borne, the oldest first."""
    marks = filter(None, map(mark_anywhere, profiles))
    return sorted({id for each in marks for id in db.column("SELECT id FROM traces WHERE anywhere = ?", each)})


def mark_anywhere(profile: Profile) -> bytes | None:
    if profile.is_nameless or profile.is_row or profile.reassigned or (profile.kind == "person" and not profile.born):
        return None
    return mark(repr((profile.kind, _plain(profile.names[0], profile), profile.born, profile.link, profile.title)))


def _referents(db: Database, document: int) -> Iterator[_Referent]:
    places = defaultdict(list)
    sql = """SELECT r.id, start, end, is_tentative FROM referents r JOIN mentions ON referent = r.id
        WHERE document = ? ORDER BY form != 'name', start - end, start"""
    for row, *place in db.rows(sql, document):
        places[row].append(mark(repr(place)))
    sql = """SELECT r.id, profile, data, entity FROM referents r JOIN profiles p ON p.id = profile
        WHERE document = ? ORDER BY number"""
    bearers: Counter[str] = Counter()
    for row, profile_row, data, entity in db.rows(sql, document):
        profile = decode_profile(data)
        names = list(dict.fromkeys(_names(profile)))
        own_places = [] if profile.kind in VALUES or profile.tentative else places[row]
        yield _Referent(profile_row, profile, bool(entity), own_places, [f"{bearers[n]} {n}" for n in names])
        bearers.update(names)


def _names(profile: Profile) -> Iterator[str]:
    """Those that tell it from the document's other referents, and what a corrected surname would still begin with."""
    if profile.reassigned:
        yield f"decision {profile.reassigned}"
        return
    for name in (profile.names[0], *(each for each in profile.names[1:] if " " in each)):
        yield _plain(name, profile)
        if profile.kind == "person" and not (profile.is_nameless or profile.is_row) and Name.parse(name).is_full:
            yield f"{_plain(name, profile).rpartition(' ')[0]} {Name.parse(name).stem[:4]}."


def _plain(name: str, profile: Profile) -> str:
    if profile.kind in VALUES:
        return f"{profile.kind} {name}"
    return " ".join(map(usual_form, name_key(name).split())) if profile.kind == "person" else name_key(name)


def _particulars(referent: _Referent) -> list[bytes]:
    """These tell namesakes apart even if their order has changed."""
    each = referent.profile
    facts = each.born, each.died, each.generation, each.kin, each.trades, each.birthplace
    return [mark(repr((_plain(each.names[0], each), facts)))] if any(facts) else []


def _in_eras(referent: _Referent, eras: Iterable[object]) -> list[bytes]:
    return [mark(f"{name} {era}") for era in eras for name in referent.names]


def _in_any_era(referent: _Referent) -> list[bytes]:
    born = referent.profile.born
    return _in_eras(referent, ["undated", *([born[0] // _ERA + step for step in (-1, 0, 1)] if born else ["dated"])])
