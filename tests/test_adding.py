import json
import os
import sqlite3
import subprocess
import sys

import pytest

from hopstone import Collection, Document, InputError, StoreError, UnknownDocumentError
from hopstone.adding import workers
from hopstone.analysis import document as analysis


@pytest.fixture
def letters(tmp_path):
    folder = tmp_path / "letters"
    (folder / "1901").mkdir(parents=True)
    (folder / "a.txt").write_text("Ada Vane lived in Leeds.")
    (folder / "1901" / "b.md").write_text("Tom Birch lived in York.")
    return folder


@pytest.fixture
def analysed(monkeypatch):
    """The ids of the documents that have been analysed."""
    ids, real = [], analysis.analyse
    monkeypatch.setattr(analysis, "analyse", lambda document, parser: ids.append(document.id) or real(document, parser))
    return ids


def write_rows(path, **texts):
    path.write_text("".join(json.dumps({"id": id, "text": text}) + "\n" for id, text in texts.items()))
    return path


def test_adding_again_reads_only_what_changed(collect, letters, analysed):
    notes = collect()
    assert notes.add([letters]).added == 2
    assert notes.documents() == ["letters/1901/b.md", "letters/a.txt"]
    (letters / "a.txt").write_text("Ada Vane lived in Ghent.")
    os.utime(letters / "1901" / "b.md")
    analysed.clear()
    report = notes.add([letters])
    assert (report.added, report.updated, report.unchanged, analysed) == (0, 1, 1, ["letters/a.txt"])
    assert notes.text("letters/a.txt") == "Ada Vane lived in Ghent."


def test_a_file_is_one_document_however_it_is_reached(collect, letters):
    notes = collect()
    notes.add([letters, letters / "a.txt"])
    assert notes.add(letters / "1901").unchanged == 1
    assert len(notes.documents()) == 2


def test_folders_of_one_name_do_not_overwrite_each_other(collect, tmp_path):
    for box in ("one", "two"):
        (tmp_path / box / "letters").mkdir(parents=True)
        (tmp_path / box / "letters" / "a.txt").write_text(f"This is box {box}.")
    notes = collect()
    notes.add([tmp_path / "one" / "letters", tmp_path / "two" / "letters"])
    assert [notes.text(id) for id in notes.documents()] == ["This is box one.", "This is box two."]


def test_rows_of_one_id_in_two_files_are_both_kept(collect, tmp_path):
    files = [write_rows(tmp_path / f"{name}.jsonl", r1=f"From {name}.") for name in ("x", "y")]
    notes = collect()
    notes.add(files)
    assert notes.documents() == ["r1", "y.jsonl#r1"]
    assert notes.add(files).unchanged == 2


def test_a_deleted_row_goes_but_not_while_its_file_is_faulty(collect, tmp_path):
    rows = write_rows(tmp_path / "rows.jsonl", r1="One day.", r2="Two days.")
    notes = collect()
    notes.add(rows)
    rows.write_text('{"id": "r1", "text": "One day."}\n{"id": "r2", "te')
    assert len(notes.add(rows).failed) == 1
    assert notes.documents() == ["r1", "r2"]
    assert notes.add(write_rows(rows, r1="One day.")).removed == 1
    assert (notes.documents(), notes.status().failed) == (["r1"], ())


def test_a_bad_file_is_reported_and_the_rest_go_in(collect, letters):
    (letters / "scan.txt").write_bytes(bytes(range(256)))
    (letters / "gone.txt").symlink_to(letters / "nowhere")
    (letters / "song.mp3").write_bytes(b"")
    (letters / ".hidden.txt").write_text("Secret.")
    (letters / "loop").symlink_to(letters)
    notes = collect()
    report = notes.add(letters)
    assert (report.added, report.skipped) == (2, (str(letters / "song.mp3"),))
    assert [failure.source for failure in notes.status().failed] == ["letters/gone.txt", "letters/scan.txt"]


def test_a_fault_in_one_analysis_costs_one_document(collect, monkeypatch):
    real = analysis.analyse
    monkeypatch.setattr(analysis, "analyse", lambda document, _: real(document) if document.id == "b" else 1 / 0)
    notes = collect("First one.", "Second one.")
    assert notes.documents() == ["b"]
    assert "ZeroDivisionError" in notes.status().failed[0].reason


def test_a_missing_path_raises_after_the_rest_are_added(collect, letters):
    notes = collect()
    with pytest.raises(InputError, match="no such file or folder: nowhere"):
        notes.add(["nowhere", letters])
    assert notes.entities("Ada Vane")


def test_an_interrupted_add_is_taken_up_by_the_next(collect, letters, monkeypatch, analysed):
    def interrupt(done, total):
        if done > 0 and notes.documents():
            raise KeyboardInterrupt

    monkeypatch.setattr(workers, "_BATCH", 1)
    notes = collect()
    with pytest.raises(KeyboardInterrupt):
        notes.add(letters, progress=interrupt, workers=1)
    assert notes.documents() == ["letters/a.txt"]
    assert (notes.add(letters).added, len(notes.documents())) == (1, 2)


def test_a_long_document_is_kept_and_searched_to_its_end(collect):
    text = "The committee met again and discussed the drains at some length.\r\n" * 400 + "Ruth Hale kept bees."
    notes = collect(text)
    assert notes.text("a") == text
    assert notes.status().passages > 20
    [hit] = notes.search("Who kept bees?", k=1)
    assert hit.text.endswith("Ruth Hale kept bees.")
    assert text[hit.start : hit.end] == hit.text


def test_odd_texts_go_in(collect):
    texts = ["", " \n", "A NUL\0 here.", "Σαπφώ and 李白."]
    notes = collect(*texts)
    assert [notes.text(id) for id in notes.documents()] == texts


def test_workers_give_the_same_store_from_a_script_with_no_main_guard(collect, tmp_path):
    texts = [f"Ada Vane wrote letter {n}. She sent it to Tom Birch in Leeds." for n in range(10)]
    script = tmp_path / "script.py"
    script.write_text(
        "import hopstone, hopstone.adding.workers as w\nw._BATCH = 1\n"
        f"documents = [hopstone.Document(chr(97 + i), text) for i, text in enumerate({texts!r})]\n"
        "hopstone.Collection('pool.hop').add(documents, workers=2)"
    )
    subprocess.run([sys.executable, script], cwd=tmp_path, check=True)
    with Collection(tmp_path / "pool.hop") as pooled:
        alone = collect(*texts)
        assert pooled.facts() == alone.facts() != []
        assert pooled.search("letter 7") == alone.search("letter 7")


def test_remove(collect, letters):
    notes = collect()
    notes.add(letters)
    with pytest.raises(UnknownDocumentError, match=r"Near matches: letters/a\.txt"):
        notes.remove("letters/1901/b.md", "a.txt")
    assert len(notes.documents()) == 2
    assert notes.remove("letters/1901") == 1
    assert [hit.document for hit in notes.search("Tom Birch")] == ["letters/a.txt"]
    assert notes.add(letters).added == 1


def test_a_removed_row_comes_back_with_its_file(collect, tmp_path):
    rows = write_rows(tmp_path / "rows.jsonl", r1="One day.", r2="Two days.")
    notes = collect()
    notes.add(rows)
    notes.remove("r1")
    assert notes.add(rows).added == 1


def test_what_is_not_a_store_is_left_untouched(tmp_path):
    (tmp_path / "notes.txt").write_text("My notes. " * 50)
    other = sqlite3.connect(tmp_path / "other.db")
    other.execute("CREATE TABLE mine (x)")
    other.close()
    for path in (tmp_path / "notes.txt", tmp_path / "other.db"):
        before = path.read_bytes()
        with pytest.raises(StoreError, match="is not a Hopstone store"):
            Collection(path)
        assert path.read_bytes() == before


def test_a_newer_store_is_refused(collect):
    notes = collect()
    connection = sqlite3.connect(notes.path)
    connection.execute("PRAGMA user_version = 99")
    connection.close()
    with pytest.raises(StoreError, match=r"newer Hopstone \(format 99"):
        Collection(notes.path)


def test_a_document_needs_text(collect):
    with pytest.raises(InputError, match="strings as its text"):
        collect(Document("a", None))
