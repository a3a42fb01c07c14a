"""A store that cannot be written can be queried, and is as good as ever afterwards."""

import contextlib
import shutil
import sqlite3
import subprocess
import sys
import tempfile

import pytest

from hopstone import Collection, Document, StoreError

BORN = "SELECT ?place { ?who wdt:P19/schema:name ?place }"


@pytest.fixture
def store(tmp_path):
    (tmp_path / "disk").mkdir()
    with Collection(tmp_path / "disk" / "a b?#%.hop") as notes:
        notes.add(Document("a", "Ada Vane was born in Leeds."))
    return notes.path


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    return tmp_path / "temporary"


def ids(store):
    with Collection(store) as notes:
        return notes.documents()


@pytest.mark.parametrize("has_cache", [False, True])
def test_it_answers_every_query_and_refuses_a_change(store, read_only, temporary, tmp_path, has_cache):
    def use():
        with Collection(store) as notes:
            assert notes.search("Leeds")[0].document == "a"
            assert notes.ask("Where was Ada Vane born?").text == "Leeds"
            assert list(notes.sparql(BORN)) == [{"place": "Leeds"}]
            assert len(list(temporary.glob("hopstone-*"))) == (not has_cache)
            notes.export(tmp_path / "all.nq")
            assert notes.status().documents == 1
            with pytest.raises(StoreError, match="can be queried but not changed"):
                notes.remove("a")

    if has_cache:
        with Collection(store) as notes:
            notes.sparql(BORN)
    read_only(store.parent, use)
    assert "Leeds" in (tmp_path / "all.nq").read_text("utf-8")
    assert list(temporary.glob("hopstone-*")) == []


@pytest.mark.parametrize("endings", [("", "-wal"), ("", "-wal", "-shm")])
def test_a_copy_of_an_open_store_has_the_commits_in_its_log(store, read_only, tmp_path, endings):
    (tmp_path / "copy").mkdir()
    with Collection(store) as notes:
        notes.add(Document("b", "It rained."))
        for ending in endings:
            shutil.copy(f"{store}{ending}", tmp_path / "copy")
    assert read_only(tmp_path / "copy", lambda: ids(tmp_path / "copy" / store.name)) == ["a", "b"]


@pytest.mark.parametrize("reader", ["Hopstone", "another program"])
def test_it_can_be_written_again_afterwards(store, unprivileged, reader):
    def read_and_write():
        store.chmod(0o444)
        if reader == "Hopstone":
            assert (ids(store), list(store.parent.glob("*.hop-*"))) == (["a"], [])
        else:
            with contextlib.closing(sqlite3.connect(store)) as connection:
                connection.execute("SELECT * FROM meta").fetchall()
        store.chmod(0o644)
        with Collection(store) as notes:
            return notes.remove("a")

    assert unprivileged(read_and_write) == 1


def test_a_reader_follows_what_the_owner_changes(store, unprivileged):
    def rename(name):
        store.chmod(0o644)
        with contextlib.closing(sqlite3.connect(store, isolation_level=None)) as connection:
            connection.execute("UPDATE documents SET name = ?", (name,))
        store.chmod(0o444)

    def follow():
        store.chmod(0o444)
        with Collection(store) as notes:
            assert notes.documents() == ["a"]
            rename("b")
            assert notes.documents() == ["b"]
            with pytest.raises(StoreError, match="changed while it was read"), notes._store.database.reading():
                rename("c" * 10_000)
            store.chmod(0o644)
            assert notes.add(Document("d", "It rained.")).added == 1

    unprivileged(follow)


def test_the_rdf_that_a_killed_reader_left_is_erased_with_the_document(store, temporary):
    code = "import os; from hopstone.rdf.scratch import Scratch; (kept := Scratch()).path.mkdir(); os._exit(0)"
    subprocess.run(
        [sys.executable, "-c", f"import tempfile; tempfile.tempdir = {str(temporary)!r}; {code}"], check=True
    )
    assert list(temporary.glob("hopstone-*"))
    with Collection(store) as notes:
        notes.remove("a")
    assert list(temporary.glob("hopstone-*")) == []


def test_an_old_sqlite_is_named_with_the_one_that_is_needed(command, monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    status, _, errors = command("demo")
    assert (status, "needs SQLite 3.35 or later, and this Python has 3.34.1" in errors) == (1, True)
    assert list(tmp_path.glob("*.hop")) == []
