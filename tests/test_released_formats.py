"""A store of any format that was released opens whole. `stores/write.py` made them, each with its own release."""

import contextlib
import json
import os
import runpy
import shutil
import signal
import sqlite3
from pathlib import Path
from types import SimpleNamespace

import pytest

from hopstone import Collection, Document
from hopstone.rdf import RdfCache, cache
from hopstone.store.analyses import write_events
from hopstone.store.database import FORMAT, Database

STORES = Path(__file__).parent / "stores"
writer = SimpleNamespace(**runpy.run_path(str(STORES / "write.py")))


def restored(format, folder):
    """The store's `path`, and the `contents` that its own release saw."""
    with contextlib.closing(sqlite3.connect(folder / "old.hop")) as connection:
        connection.executescript((STORES / f"format-{format}.sql").read_text("utf-8"))
    contents = json.loads((STORES / f"format-{format}.json").read_text("utf-8"))
    return SimpleNamespace(path=folder / "old.hop", since_2=contents.pop("since 2", None), contents=contents)


@pytest.fixture(params=range(1, FORMAT + 1))
def old(request, tmp_path):
    return restored(request.param, tmp_path)


@pytest.fixture(params=range(1, FORMAT))
def migrating(request, tmp_path):
    return restored(request.param, tmp_path)


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump()) if statement == "dump" else connection.execute(statement).fetchall()


def test_all_that_its_own_release_saw_is_there(old):
    with Collection(old.path, create=False) as notes:
        assert writer.contents(notes) == old.contents
        assert (notes.status().format, notes.status().interrupted) == (FORMAT, False)
        assert notes.search("who founded a press")[0].document == "diary"
        assert notes.ask("Where was Ada Vane born?").text == "Leeds"
        assert notes.relate("Ada Vane", "Heron Press").paths[0].bridges[0].id == "piet-oost"
    assert sql(old.path, "PRAGMA foreign_key_check") == []


def test_it_knows_its_files_and_keeps_its_ids_through_changes(old):
    def people(notes):
        entities = writer.contents(notes)["entities"]
        return {id: entities[id] for id, (_, kind, *_) in old.contents["entities"].items() if kind == "person"}

    with Collection(old.path, create=False) as notes:
        before = people(notes)
        report = notes.add(writer.write_sources(old.path.parent), workers=1)
        assert (report.added, report.removed, notes.documents()) == (0, 0, list(old.contents["documents"]))
        notes.add(Document("new", "Ruth Garrod lived in Leeds."))
        notes.remove("new")
        assert notes.check().problems == ()
        assert people(notes) == before
        assert (notes.undo(1).kind, notes.entities("Pieter East")[0].name) == ("merge", "Pieter East")


def test_its_decisions_and_links_outlast_a_new_analysis(old):
    with Collection(old.path, create=False) as notes:
        notes.reanalyse(workers=1)
        assert [len(notes.entities(name)) for name in ("Tom Birch", "Silas Crewe")] == [2, 2]
        assert notes.entities("Pieter East")[0].id == "piet-oost"
        assert notes.entities("Antwerp")[0].qid == "Q12892"


@pytest.mark.parametrize("format", range(2, FORMAT + 1))
def test_its_statuses_corrections_and_removals_hold(format, tmp_path):
    old = restored(format, tmp_path)
    with Collection(old.path, create=False) as notes:
        assert writer.contents_2(notes) == old.since_2
        chest = writer.write_sources(tmp_path, writer.SOURCES_2)
        (chest / "secret.txt").rename(chest / "new.txt").write_text(writer.SECRET.replace("spring", "autumn"))
        assert notes.add(chest, workers=1).left_out == ("chest/burials.csv#3", "chest/new.txt")
        notes._store.database.rows("UPDATE documents SET recipe = 'older' WHERE name LIKE 'chest/%'")
        notes.reanalyse(workers=1)
        facts = {(each.head.name, each.tail.name): each.confidence for each in notes.facts()}
        assert (facts["Hugo Marsh", "dealer"], facts["John Tarry", "Cork"]) == (1, 1)
        assert ("Ann Frost", "weaver") not in facts
        assert "She" in [mention.text for mention in notes.mentions("Lena Roth")]
        assert (notes.cite("chest/trial.txt").date, notes.cite("chest/trial.txt").shelf_mark) == (
            "1880-03-04",
            "MS 4/2",
        )


def test_it_gets_the_tables_of_a_new_store(old, tmp_path):
    def layout(path):
        Collection(path).close()
        objects = sql(path, "SELECT type, name FROM sqlite_schema WHERE sql IS NOT NULL")
        pragmas = {"table": ("table_info", "foreign_key_list"), "index": ("index_xinfo",)}
        return {name: [sql(path, f"PRAGMA {each}({name})") for each in pragmas.get(kind, ())] for kind, name in objects}

    assert layout(old.path) == layout(tmp_path / "new.hop")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_a_migration_that_is_killed_leaves_it_as_it_was(migrating, journal):
    def fatal(self, statement, *parameters):
        if statement == "COMMIT":
            os.kill(os.getpid(), signal.SIGKILL)
        rows(self, "PRAGMA cache_size = 1")  # so that half-done work reaches the disk
        return rows(self, statement, *parameters)

    sql(migrating.path, f"PRAGMA journal_mode = {journal}")
    rows, before = Database.rows, (sql(migrating.path, "PRAGMA user_version"), sql(migrating.path, "dump"))
    if not (child := os.fork()):
        try:
            Database.rows = fatal
            Collection(migrating.path)
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    assert (sql(migrating.path, "PRAGMA user_version"), sql(migrating.path, "dump")) == before
    with Collection(migrating.path) as notes:
        assert writer.contents(notes) == migrating.contents


def test_the_rdf_that_its_own_release_cached_is_made_again(migrating):
    meta = dict(sql(migrating.path, "SELECT * FROM meta"))
    empty = SimpleNamespace(
        identity=lambda: meta["identity"],
        revision=lambda: meta["revision"],
        changes=lambda _: cache.Changes(meta["revision"]),
    )
    RdfCache(Path(f"{migrating.path}.rdf"), empty).update()  # which claims to be up to date
    with Collection(migrating.path) as notes:
        assert len(notes.sparql("SELECT * { ?document a mro:Document }")) == len(migrating.contents["documents"])


def test_it_is_read_whole_on_a_read_only_disk(old, read_only):
    def read():
        with Collection(old.path, create=False) as notes:
            assert writer.contents(notes) == old.contents
            assert notes.sparql('ASK { ?who schema:name "Zoë Hale" }')

    before = {path: path.read_bytes() for path in old.path.parent.iterdir()}
    read_only(old.path.parent, read)
    assert {path: path.read_bytes() for path in old.path.parent.iterdir()} == before


HEARSAY = {
    "gossip": 'The vicar said that Ada Vane was born in Leeds. "Piet Oost founded the Heron Press," said Tom Birch.',
    "plain": "Nell Garrod was born in Cromer. It is false that she married Silas Crewe.",
    "trial": "JOHN TARRY sworn.\n\nQ. Were you born in Dublin?\n\nA. No.\n\nQ. Do you live in Deptford?\n\nA. Yes.",
}


@pytest.fixture(scope="module")
def assessed(tmp_path_factory):
    with Collection(tmp_path_factory.mktemp("hearsay") / "new.hop") as notes:
        notes.add([Document(id, text) for id, text in HEARSAY.items()], workers=1)
    return notes.path


@pytest.fixture
def unassessed(assessed, tmp_path):
    """A store as the SQL of the migration leaves it."""
    path = Path(shutil.copy(assessed, tmp_path / "half.hop"))
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            """DELETE FROM events; UPDATE facts SET status = 'possible', source = NULL;
            INSERT INTO meta SELECT 'unassessed', max(id) FROM documents;"""
        )
    return path


def statuses(path):
    with Collection(path, create=False) as notes:
        facts = {(fact.head.name, fact.tail.name): fact.status for fact in notes.facts(status=None)}
        return facts, notes._store.database.rows("SELECT sentence, start, node, status FROM events")


def test_old_facts_and_sentences_get_their_status_from_the_stored_text(assessed, unassessed):
    facts, events = statuses(unassessed)
    assert (facts["Ada Vane", "Leeds"], facts["Nell Garrod", "Cromer"]) == ("reported", "asserted")
    assert (facts, events) == statuses(assessed)


def test_on_a_read_only_disk_too(assessed, unassessed, read_only):
    def read():
        assert statuses(unassessed) == expected

    expected = statuses(assessed)
    read_only(unassessed.parent, read)
    assert sql(unassessed, "SELECT count(*) FROM events") == [(0,)]


def test_working_out_statuses_is_taken_up_where_it_was_cut_short(assessed, unassessed, monkeypatch):
    def fatal(database, row, sentence, referents):
        if sql(unassessed, "SELECT 1 FROM events"):
            raise KeyboardInterrupt
        write_events(database, row, sentence, referents)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("hopstone.store.unassessed.write_events", fatal)
        Collection(unassessed)
    assert sql(unassessed, "SELECT value FROM meta WHERE key = 'unassessed'") == [(2,)]
    assert statuses(unassessed) == statuses(assessed)
