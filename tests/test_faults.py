"""A store survives kills, dead workers, full disks, rival writers and damage."""

import contextlib
import itertools
import os
import re
import signal
import sqlite3
import threading

import pytest

from hopstone import Collection, Document, HopstoneError, StoreError
from hopstone.api.adding import ledger, workers
from hopstone.records.analysis import Analysis, PassageRecord
from hopstone.store import lock
from hopstone.store.database import Database

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
NAMES = ["Ada Vane", "Tom Birch", "Ruth Hale", "Nell Garrod"]


@pytest.fixture(autouse=True)
def one_document_a_transaction(monkeypatch):
    monkeypatch.setattr(workers, "_BATCH", 1)


@pytest.fixture
def box(tmp_path):
    (tmp_path / "box").mkdir()
    for number, name in enumerate(NAMES):
        (tmp_path / "box" / f"{number}.txt").write_text(f"{name} studied with Piet Oost in Leeds.")
    return tmp_path / "box"


def contents(notes):
    return (
        {id: notes.text(id) for id in notes.documents()},
        notes.facts(),
        notes.search("Piet Oost"),
        notes.status().entities,
    )


def in_a_child(action):
    """The exit status of a forked process, which has the models loaded already."""
    if not (child := os.fork()):
        try:
            os._exit(action() or 0)
        finally:
            os._exit(99)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


@needs_fork
@pytest.mark.parametrize(
    ("statement", "occurrence"),
    [
        ("INSERT INTO files", 2),
        ("INSERT INTO facts", 2),
        ("UPDATE files SET stamp", 1),
        ("INSERT INTO entities", 1),
        ("VACUUM INTO", 1),
        ("PRAGMA wal_checkpoint", 2),
    ],
)
def test_the_next_add_goes_on_after_a_kill(collect, box, tmp_path, statement, occurrence):
    path = tmp_path / "killed.hop"
    (box / "secret.txt").write_text("Zorbina Quaxley met Piet Oost.")
    with Collection(path) as notes:
        notes.add(box, workers=1)
    (box / "secret.txt").unlink()
    (box / "0.txt").rename(box / "moved.txt")
    for name in ("1.txt", "2.txt"):
        (box / name).write_text((box / name).read_text().replace("studied", "worked"))

    def add_until_killed():
        seen = itertools.count(1)

        def fatal(method, prefix):
            def call(self, sql, *parameters):
                if (prefix + sql).startswith(statement) and next(seen) == occurrence:
                    os.kill(os.getpid(), signal.SIGKILL)
                return method(self, sql, *parameters)

            return call

        Database.rows, Database.insert = fatal(Database.rows, ""), fatal(Database.insert, "INSERT INTO ")
        Collection(path).add(box, prune=True, workers=1)

    assert in_a_child(add_until_killed) == -signal.SIGKILL
    with Collection(path) as notes, collect() as fresh:
        assert notes.status().writer is None
        assert notes.relate("Ada Vane", "Piet Oost").head.name == "Ada Vane"
        notes.add(box, prune=True, workers=1)
        fresh.add(box, workers=1)
        assert contents(notes) == contents(fresh)
        assert b"quaxley" not in b"".join(each.read_bytes() for each in tmp_path.glob("killed.hop*")).lower()


def test_a_store_whose_making_was_cut_short_is_made_by_the_next_add(command, box):
    (box.parent / "hopstone.hop").touch()
    assert "There is no store" in command("status")[2]
    assert command("add", box / "0.txt")[:2] == (0, "Added 1 document.\n")


def test_ctrl_c_keeps_what_was_finished(command, box, monkeypatch, request):
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    with monkeypatch.context() as patch:
        patch.setattr(ledger.Ledger, "catch_up", lambda _: signal.raise_signal(signal.SIGINT))
        status, _, err = command("add", box, "--workers", 1)
    assert (status, "run the command again" in err) == (130, True)
    assert "box/0.txt" in command("entity", "Ada Vane")[1]
    assert command("add", box)[1] == "Added 3 documents, 1 unchanged.\n"


@pytest.fixture
def mortal_workers(monkeypatch, tmp_path):
    """Real worker processes that load no model. A document's text may tell them to die, once or always."""

    def analyse(documents, parser):
        for document in documents:
            if document.text == "always" or (document.text == "once" and not (tmp_path / "died").exists()):
                (tmp_path / "died").touch()
                os._exit(1)
        return [Analysis([], [PassageRecord(0, each.text, "", bytes(768), [])]) for each in documents]

    monkeypatch.setattr(workers, "_analyse", analyse)
    monkeypatch.setattr(workers, "_BATCHES_WORTH_A_POOL", 2)


def test_a_dead_worker_costs_only_a_document_that_kills_it_again(collect, mortal_workers):
    notes = collect()
    report = notes.add((Document(text, text) for text in ("first", "once", "next", "always", "last")), workers=2)
    assert notes.documents() == ["first", "last", "next", "once"]
    assert [(failure.source, "died twice" in failure.reason) for failure in report.failed] == [("always", True)]


def test_workers_that_keep_dying_stop_the_run(collect, mortal_workers, monkeypatch):
    monkeypatch.setattr(workers, "_MOST_DEATHS", 2)
    with pytest.raises(HopstoneError, match="keep dying"):
        collect().add((Document(id, "always") for id in "abc"), workers=2)


def test_a_full_disk_keeps_what_fitted(collect, box):
    (box / "2.txt").write_text("The committee met again and discussed the drains at some length. " * 80)
    notes, fresh = collect(), collect()
    database = notes._store.database
    database.rows(f"PRAGMA max_page_count = {database.value('PRAGMA page_count') + 2}")
    with pytest.raises(StoreError, match="Free some space"):
        notes.add(box, workers=1)
    assert notes.documents() == ["box/0.txt", "box/1.txt"]
    database.rows("PRAGMA max_page_count = 100000")
    assert notes.add(box, workers=1).added == 2
    fresh.add(box, workers=1)
    assert contents(notes) == contents(fresh)


@needs_fork
def test_a_write_that_the_system_refuses_is_a_clear_error(box, tmp_path):
    import resource

    path = tmp_path / "limited.hop"
    with Collection(path) as notes:
        notes.add(box / "0.txt")

    def add_under_a_limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
        with pytest.raises(StoreError, match="space"):
            Collection(path).add(box, workers=1)

    assert in_a_child(add_under_a_limit) == 0
    with Collection(path) as notes:
        assert notes.check().problems == ()
        notes.add(box, workers=1)
        assert len(notes.documents()) == 4


@pytest.mark.parametrize("wait", [0, 1e9])
def test_readers_work_during_an_add(collect, box, monkeypatch, wait):
    """With the entities brought up to date on the way, or not before the end."""
    monkeypatch.setattr(ledger, "_FIRST_CATCH_UP", wait)
    notes, seen = collect(), []
    notes.add([box / "0.txt", Document("z", "Silas Crewe knew Ada Vane.")])
    (box / "0.txt").write_text("Ada Vane studied with Piet Oost in Ghent.")

    def read(done, total):
        with Collection(notes.path) as reader:
            assert f"process {os.getpid()}, adding" in reader.status().writer
            assert reader.search("Who studied with Piet Oost in Leeds?")
            assert reader.relate("Silas Crewe", "Piet Oost").head.name == "Silas Crewe"
            seen.append({fact.head.name for fact in reader.facts()})

    notes.add(box, workers=1, progress=read)
    assert ("Tom Birch" in seen[-1]) == (wait == 0)


@contextlib.contextmanager
def another_writer(path):
    """Holds a store until the event that it gives is set."""
    has_begun, may_end = threading.Event(), threading.Event()

    def documents():
        has_begun.set()
        may_end.wait(60)
        yield Document("first", "It rained.")

    def add():
        with Collection(path) as notes:
            notes.add(documents(), workers=1)

    thread = threading.Thread(target=add)
    thread.start()
    has_begun.wait(60)
    try:
        yield may_end
    finally:
        may_end.set()
        thread.join()


def test_a_second_writer_says_who_holds_the_store(collect, command, monkeypatch):
    monkeypatch.setattr(lock, "PATIENCE", 0.05)
    notes = collect("It snowed.")
    with another_writer(notes.path):
        status, _, err = command("remove", "a", "--store", notes.path)
        assert f"Held by process {os.getpid()}" in command("status", "--store", notes.path)[1]
    assert status == 1
    assert f"Waiting for process {os.getpid()}, adding since" in err.splitlines()[0]
    assert f"is held by process {os.getpid()}, adding since" in err.splitlines()[1]
    assert (notes.documents(), notes.status().writer) == (["a", "first"], None)


def test_a_second_writer_waits_its_turn(collect):
    notes = collect()
    with another_writer(notes.path) as may_end:
        threading.Timer(0.1, may_end.set).start()
        assert notes.remove("first") == 1


def tamper(notes, sql):
    with contextlib.closing(sqlite3.connect(notes.path, isolation_level=None)) as connection:
        connection.execute(sql)


@pytest.mark.parametrize(
    ("sql", "repair"),
    [
        ("SELECT 1", None),
        ("DELETE FROM passage_words", "search index"),
        ("UPDATE passage_words SET words = x'01'", "search index"),
        ("DELETE FROM names", "entities"),
        ("UPDATE profiles SET entity = 'leeds'", "entities"),
        ("INSERT INTO graphs VALUES (999, '(a / amr-empty)', '{}')", "belonged to nothing"),
    ],
)
def test_a_check_repairs_what_can_be_made_again(collect, box, sql, repair):
    notes = collect()
    notes.add(box, workers=1)
    before = contents(notes)
    tamper(notes, sql)
    report = notes.check()
    assert ([repair in each for each in report.repaired], report.problems) == ([True] if repair else [], ())
    assert contents(notes) == before


@pytest.mark.parametrize(
    ("sql", "problem", "remedy"),
    [
        ("UPDATE passages SET text = upper(text) WHERE id = 1", "box/0.txt is not as it was added", "box"),
        ("DELETE FROM graphs WHERE sentence = 1", "analysis of box/0.txt is damaged", "--reanalyse"),
        ("DELETE FROM referents WHERE id = 1", "analysis of box/0.txt is damaged", "--reanalyse"),
        ("DELETE FROM profiles WHERE id = 1", "analysis of box/0.txt is damaged", "--reanalyse"),
    ],
)
def test_a_check_names_a_damaged_document_and_a_remedy_that_works(command, box, sql, problem, remedy):
    command("add", box, "--workers", 1)
    with Collection(box.parent / "hopstone.hop") as notes:
        before = contents(notes)
        tamper(notes, sql)
        status, out, _ = command("status", "--check")
        assert (status, problem in out) == (1, True)
        command("add", remedy)
        assert command("status", "--check")[:2] == (0, "The store is sound, and its caches have been rebuilt.\n")
        suffix = r"\.[0-9a-f]{8}\b"  # which an id gets if the rows that bore the plain one are destroyed
        assert re.sub(suffix, "", repr(contents(notes))) == repr(before)


def test_a_check_leaves_a_damaged_file_as_it_is(collect):
    notes = collect("Ada Vane sang.")
    page = notes._store.database.value("SELECT rootpage FROM sqlite_schema WHERE name = 'mentions'")
    notes.close()
    data = bytearray(notes.path.read_bytes())
    data[(page - 1) * 4096 : page * 4096] = b"\xff" * 4096
    notes.path.write_bytes(data)
    with Collection(notes.path) as damaged:
        [problem] = damaged.check().problems
    assert ("Restore it from a copy" in problem, notes.path.read_bytes()) == (True, data)


def test_a_check_rebuilds_the_rdf(collect):
    notes = collect("Ada Vane sang.")
    notes.sparql("ASK {}")
    [before] = notes.path.parent.glob("*.rdf/data-*")
    notes.check()
    [after] = notes.path.parent.glob("*.rdf/data-*")
    assert after != before
