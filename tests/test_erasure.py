"""What has left a store is nowhere in its files."""

import contextlib
import random
import sqlite3
import subprocess
import sys

import pytest

from hopstone import Collection, Document, StoreError
from hopstone.export.source import StoreSource
from hopstone.store import database, erasure, sweeper, sweeping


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
    assert list(secretive.path.parent.glob("*.rdf/data-*")) == []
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


def test_a_document_that_came_after_the_rdf_is_erased_without_a_rebuild(collect, tmp_path, box, monkeypatch):
    (tmp_path / "store").mkdir()
    later = Document("later", "Ada Vane (1950–2010) was a pilot.")  # a namesake, so the first Ada's id changes
    with Collection(tmp_path / "store" / "notes.hop") as notes:
        notes.add([box, Document("life", "Ada Vane (1800–1860) was a miller.")])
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
        assert "later" in read and "box/b.txt" not in read
        fresh = collect()
        fresh.add([box, Document("life", notes.text("life")), later])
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
        self.notes, self.database, self.chance = notes, notes._store.database, random.Random(1)
        self.asked = []
        with self.database.writing():
            self.database.rows("CREATE TABLE churn (name TEXT PRIMARY KEY) WITHOUT ROWID")
            self.database.rows("CREATE TABLE ballast AS SELECT zeroblob(2000000)")

    def insert(self, word):
        names = [(f"{self.chance.random()}{word}{'x' * self.chance.randrange(40)}",) for _ in range(3000)]
        with self.notes._changing("adding"), self.database.writing():
            self.database.run_many("INSERT INTO churn VALUES (?)", names)

    def delete(self, word, erase=True):
        with self.notes._changing("removing"):
            with self.database.writing():
                self.database.rows("DELETE FROM churn WHERE instr(name, ?)", word)
                self.notes._store.erasure.require()
            if erase:
                self.notes._erase()

    def left(self, word):
        """In a process of its own, since closing the file here would drop SQLite's locks."""
        self.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        return subprocess.getoutput(f"grep -ac {word} '{self.notes.path}'") != "0"


@pytest.fixture
def churn(collect, monkeypatch):
    def run(command, **options):
        if "input" in options:  # the pages to sweep, or none for all
            churn.asked.append(len(options["input"].split()))
        return real(command, **options)

    churn, real = Churn(collect()), subprocess.run
    monkeypatch.setattr(subprocess, "run", run)
    return churn


def test_deleting_alone_leaves_stale_copies_and_a_sweep_does_not(churn):
    churn.insert("kept")
    churn.insert("gone")
    churn.delete("gone", erase=False)
    assert churn.left("gone")
    size = churn.notes.status().bytes
    churn.notes._erase()
    assert (churn.left("gone"), churn.asked, churn.notes.status().bytes) == (False, [0], size)
    assert churn.database.column("PRAGMA integrity_check") == ["ok"]
    assert churn.database.value("SELECT count(*) FROM churn") == 3000


def test_in_a_large_store_only_the_pages_that_a_change_wrote_are_swept(churn, monkeypatch):
    monkeypatch.setattr(erasure, "_SMALL", 0)
    words = [f"word{n}z" for n in range(5)]
    for word in words:
        churn.insert(word)
    for word in words[:3]:
        churn.delete(word)
        assert not churn.left(word)
    assert churn.asked[0] == 0
    assert all(0 < pages < churn.database.value("PRAGMA page_count") / 2 for pages in churn.asked[1:])
    assert churn.database.column("PRAGMA integrity_check") == ["ok"]


@pytest.mark.parametrize("lapse", ["a long change", "an unwatched change", "a reader"])
def test_the_whole_file_is_swept_if_the_wal_may_not_list_every_page(churn, monkeypatch, lapse):
    monkeypatch.setattr(erasure, "_SMALL", 0)
    churn.insert("kept")
    if lapse == "a long change":
        monkeypatch.setattr(sweeping, "WAL_PAGES", 10)
        churn.insert("gone")
    elif lapse == "an unwatched change":
        with churn.database.writing():
            churn.database.rows("INSERT INTO churn VALUES ('gone')")
    else:
        with Collection(churn.notes.path) as reader, reader._store.database.reading():
            reader.documents()
            churn.insert("gone")
    churn.delete("gone")
    assert (churn.asked[-1], churn.left("gone")) == (0, False)


def test_the_wal_is_not_written_over_before_the_length_that_sweeping_assumes(collect):
    assert collect()._store.database.value("PRAGMA wal_autocheckpoint") == database.WAL_PAGES


@pytest.mark.parametrize("cause", ["auto-vacuum", "mostly empty", "no sweeper"])
def test_where_a_sweep_will_not_do_the_file_is_rewritten(churn, monkeypatch, cause):
    if cause == "auto-vacuum":
        churn.database.rows("PRAGMA auto_vacuum = INCREMENTAL")
        churn.database.rows("VACUUM")
    elif cause == "mostly empty":
        churn.database.rows("DROP TABLE ballast")
    else:
        monkeypatch.setattr(sweeper, "__file__", "missing.py")
    churn.insert("kept")
    churn.insert("gone")
    size = churn.notes.status().bytes
    churn.delete("gone")
    assert not churn.left("gone")
    assert churn.notes.status().bytes < size


def test_the_sweeper_touches_nothing_while_the_wal_has_pages(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "a", isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("CREATE TABLE a (b)")
        command = [sys.executable, sweeper.__file__, tmp_path / "a"]
        refused = subprocess.run(command, input=b"", capture_output=True)
        assert (refused.returncode, refused.stderr) == (1, b"")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        assert subprocess.run(command, input=b"").returncode == 0


def test_a_program_that_copies_its_open_store_can_go_on_removing(churn):
    churn.insert("gone")
    churn.notes.path.read_bytes()  # which drops SQLite's locks on it
    churn.delete("gone")
    churn.notes.add(Document("a", "It rained."))
    command = [sys.executable, "-m", "hopstone", "status", "--documents", "--store", churn.notes.path]
    assert subprocess.check_output(command).split() == [b"a"]
