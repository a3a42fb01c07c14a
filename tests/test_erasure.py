"""What has left a store is nowhere in its files."""

import contextlib
import random
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from hopstone import Collection, Document, StoreError
from hopstone.export.source import StoreSource
from hopstone.store import erasure


@pytest.fixture
def box(tmp_path):
    (folder := tmp_path / "box").mkdir()
    (folder / "a.txt").write_text("Ada Vane studied with Piet Oost.")
    (folder / "b.txt").write_text("Piet Oost founded the Heron Press.")
    return folder


SECRET = "Zorbina Quaxley poisoned the wolfram kumquats of Vyxenholm. She fled with Jubal Oxenwhistle."
TRACES = [b"zorbina", b"quaxley", b"wolfram", b"kumquat", b"vyxenholm", b"oxenwhistl", b"confession"]


def traces(folder):
    """The secret's words that are in any of the store's files."""
    data = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file()).lower()
    return [word for word in TRACES if word in data]


@pytest.fixture
def secretive(tmp_path, box):
    """A store that holds the secret in every way that it can: in the text, a decision and the RDF."""
    (box / "confession.txt").write_text(SECRET)
    (tmp_path / "store").mkdir()
    with Collection(tmp_path / "store" / "notes.hop") as notes:
        notes.add(box)
        notes.merge("Zorbina Quaxley", "Ada Vane")
        notes.sparql("ASK {}")
        assert traces(notes.path.parent) == TRACES
        yield notes


@pytest.mark.parametrize("way", ["remove", "prune", "edit"])
def test_what_has_left_the_store_is_nowhere_on_disk(secretive, box, way):
    if way == "remove":
        secretive.remove("box/confession.txt")
    elif way == "prune":
        (box / "confession.txt").unlink()
        secretive.add(box, prune=True)
    else:
        (box / "confession.txt").write_text("It rained all day.")
        secretive.add(box)
    assert traces(secretive.path.parent) == ([b"confession"] if way == "edit" else [])
    assert secretive._has_rdf()
    assert secretive.search("Heron Press")[0].document == "box/b.txt"


def test_a_reader_delays_erasure_and_that_is_said(secretive):
    secretive._store.database.rows("PRAGMA busy_timeout = 10")
    with Collection(secretive.path) as reader, reader._store.database.reading():
        assert reader.text("box/confession.txt") == SECRET
        with pytest.raises(StoreError, match="not yet erased from the disk"):
            secretive.remove("box/confession.txt")
    assert secretive.status().unerased
    assert secretive.check().problems == ()
    assert (traces(secretive.path.parent), secretive.status().unerased) == ([], False)


def quads(notes):
    return sorted(map(str, notes.sparql("SELECT * { GRAPH ?g { ?s ?p ?o } }").terms))


def test_documents_are_erased_from_the_rdf_without_a_rebuild(collect, tmp_path, box, monkeypatch):
    (tmp_path / "store").mkdir()
    later = Document("later", "Ada Vane (1950–2010) was a pilot.")
    with Collection(tmp_path / "store" / "notes.hop") as notes:
        notes.add([box, Document("life", "Ada Vane (1800–1860) was a miller."), Document("confession", SECRET)])
        notes.sparql("ASK {}")
        notes.add(later)
        for _ in range(2):
            notes.add(Document("confession", SECRET))
            assert notes.sparql('ASK { ?who schema:name "Zorbina Quaxley" }')
            assert traces(notes.path.parent) == TRACES
            notes.remove("confession")
            assert traces(notes.path.parent) == []
        read, document = [], StoreSource.document
        monkeypatch.setattr(StoreSource, "document", lambda self, id: read.append(id) or document(self, id))
        ours = quads(notes)
        assert "box/b.txt" not in read
        fresh = collect()
        fresh.add([box, Document("life", notes.text("life"))])
        fresh.add(later)  # in the same order, so that the namesakes have the same ids
        assert ours == quads(fresh)


def test_a_document_that_has_moved_is_erased_from_the_rdf_too(secretive, box):
    (box / "confession.txt").rename(box / "other.txt")
    assert secretive.add(box).moved == 1
    secretive.remove("box/other.txt")
    assert traces(secretive.path.parent) == []


@pytest.mark.parametrize("way", ["remove", "add"])
def test_erasing_can_be_put_off(secretive, box, command, way):
    (box / "confession.txt").unlink()
    store = ("--store", secretive.path)
    arguments = ("box/confession.txt",) if way == "remove" else (box, "--prune")
    assert command(way, *arguments, "--no-erase", *store)[0] == 0
    assert list(secretive.path.parent.glob("*.rdf/data-*"))
    assert not secretive.sparql('ASK { ?s ?p ?o FILTER CONTAINS(STR(?o), "wolfram") }')
    assert "Removed text may still be on the disk" in command("status", *store)[1]
    assert traces(secretive.path.parent)
    secretive.add(box)
    assert (traces(secretive.path.parent), secretive.status().unerased) == ([], False)


class Churn:
    """Rows that come and go in no order, so that SQLite moves cells from page to page."""

    def __init__(self, notes):
        self.notes, self.database, chance = notes, notes._store.database, random.Random(1)
        with self.database.writing():
            self.database.rows("CREATE TABLE churn (name TEXT PRIMARY KEY) WITHOUT ROWID")
            for word in ("kept", "gone"):
                names = [(f"{chance.random()}{word}{'x' * chance.randrange(40)}",) for _ in range(3000)]
                self.database.run_many("INSERT INTO churn VALUES (?)", names)
        with self.database.writing():
            self.database.rows("DELETE FROM churn WHERE instr(name, 'gone')")
            notes._store.erasure.require()

    def is_gone(self):
        """In a process of its own, since closing the file here would drop SQLite's locks."""
        self.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        return subprocess.getoutput(f"grep -ac gonex '{self.notes.path}'") == "0"


def test_deleting_alone_leaves_stale_copies_and_erasing_does_not(collect):
    churn = Churn(collect())
    assert not churn.is_gone()
    size = churn.notes.status().bytes
    churn.notes._erase()
    assert churn.is_gone()
    assert churn.notes.path.stat().st_size < size
    assert churn.database.column("PRAGMA integrity_check") == ["ok"]
    assert churn.database.value("SELECT count(*) FROM churn") == 3000


@pytest.mark.parametrize("settings", [[], ["page_size = 16384"], ["auto_vacuum = FULL"]])
def test_a_store_restored_from_a_backup_works_as_well(secretive, tmp_path, settings):
    (folder := tmp_path / "restored").mkdir()
    with contextlib.closing(sqlite3.connect(secretive.path)) as connection:
        connection.executescript("".join(f"PRAGMA {each};" for each in settings) + f"VACUUM INTO '{folder}/a.hop'")
    with Collection(folder / "a.hop") as notes, Collection(folder / "a.hop") as reader:
        assert reader.text("box/confession.txt") == SECRET
        notes.remove("box/confession.txt")
        with reader._store.database.reading():
            assert reader.documents() == ["box/a.txt", "box/b.txt"]
            assert notes.add(Document("c", "It rained.")).added == 1
        assert (traces(folder), notes.status().unerased, len(reader.documents())) == ([], False, 3)


def test_the_copy_that_a_kill_leaves_is_erased_by_the_next_change(secretive, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(erasure.shutil, "rmtree", lambda *_, **__: None)
        secretive.remove("box/a.txt")
    assert traces(secretive.path.with_name(".notes.hop.vacuum"))
    secretive.remove("box/confession.txt")
    assert traces(secretive.path.parent) == []


@pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")
def test_sqlite_makes_no_file_outside_the_stores_folder(collect, monkeypatch):
    """Its temporary files have no name, so they are sought among those that are open while a statement runs."""
    notes, seen = collect(), set()

    def look():
        for link in Path("/proc/self/fd").iterdir():
            with contextlib.suppress(OSError):
                seen.add(str(link.readlink()))

    database = notes._store.database
    database.rows("PRAGMA cache_size = 10")
    database._connection.set_progress_handler(look, 2000)
    Churn(notes)
    database.rows("SELECT a.name || zeroblob(2000) FROM churn a ORDER BY random()")
    notes._erase()
    assert any(".vacuum" in name for name in seen)
    assert [name for name in seen if "etilqs" in name] == []


def test_a_program_that_copies_its_open_store_can_go_on_removing(collect):
    notes = collect("It snowed.")
    notes.path.read_bytes()  # which drops SQLite's locks on it
    notes.remove("a")
    notes.add(Document("b", "It rained."))
    command = [sys.executable, "-m", "hopstone", "status", "--documents", "--store", notes.path]
    assert subprocess.check_output(command).split() == [b"b"]
