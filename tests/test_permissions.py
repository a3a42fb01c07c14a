"""What is made from a store is open to nobody whom the store is closed to."""

import os
import stat

import pytest

from hopstone import Collection, Document, InputError

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs file modes")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize(("store", "folders", "export"), [(0o600, 0o700, 0o600), (0o660, 0o770, 0o640)])
def test_all_that_is_made_from_a_store_takes_its_mode(tmp_path, store, folders, export):
    Collection(tmp_path / "a.hop").close()
    (tmp_path / "a.hop").chmod(store)
    with Collection(tmp_path / "a.hop") as notes:
        for id in "ab":
            notes.add(Document(id, "Ada Vane was born in Leeds."))
            notes.sparql("ASK {}")
        with notes._changing("waiting"):
            assert {(path.is_dir(), mode(path)) for path in tmp_path.rglob("*")} == {(False, store), (True, folders)}
        notes.export(tmp_path / "a.csv")
    assert mode(tmp_path / "a.csv") == export


def test_a_cache_is_closed_when_its_store_has_been(collect):
    notes = collect("It rained.")
    notes.sparql("ASK {}")
    notes.path.chmod(0o600)
    Collection(notes.path).close()
    assert mode(notes.path.with_suffix(".hop.rdf")) == 0o700


@pytest.mark.parametrize("kept", [0o600, 0o664])
def test_an_export_keeps_the_mode_of_the_file_that_it_replaces(aldermere, tmp_path, kept):
    (path := tmp_path / "a.csv").touch()
    path.chmod(kept)
    aldermere.export(path)
    assert (mode(path), "Piet Oost" in path.read_text("utf-8")) == (kept, True)


def test_a_benchmark_that_quotes_a_private_store_is_private(collect, command, tmp_path):
    (notes := collect("Ada Vane was born in Leeds.")).path.chmod(0o600)
    (tmp_path / "samples.jsonl").write_text('{"question": "Where was Ada Vane born?", "answer": "Leeds"}')
    command("eval", "add", "samples.jsonl")
    command("eval", "run", "--system", "graph", "--store", notes.path)
    command("eval", "export", "sheet.csv")
    assert (mode(tmp_path / "hopstone-eval"), mode(tmp_path / "sheet.csv")) == (0o700, 0o600)


def test_a_read_only_file_is_not_replaced(aldermere, tmp_path, unprivileged):
    def export():
        with Collection(aldermere.path) as notes, pytest.raises(InputError, match="it is read-only"):
            notes.export(path)

    (path := tmp_path / "a.csv").touch(0o444)
    unprivileged(export)
    assert path.read_bytes() == b""


@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="only root can give a store away")
def test_a_group_that_cannot_be_given_gets_nothing_in_its_place(collect, tmp_path, unprivileged):
    def export():
        with Collection(notes.path) as own:
            own.export(tmp_path / "theirs.csv")

    notes = collect("It rained.")
    os.chown(notes.path, -1, 4711)
    notes.path.chmod(0o640)
    notes.export(tmp_path / "ours.csv")
    unprivileged(export)
    made = [(path.stat().st_gid == 4711, mode(path)) for path in (tmp_path / "ours.csv", tmp_path / "theirs.csv")]
    assert made == [(True, 0o640), (False, 0o600)]
