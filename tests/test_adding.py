import dataclasses
import datetime
import io
import json
import os
import sqlite3
import subprocess
import sys

import pytest

from hopstone import Collection, Document, InputError, Link, StoreError, UnknownDocumentError
from hopstone.api.adding import recipe, workers
from hopstone.formats import limits
from hopstone.models import encoder
from hopstone.nlp import document as analysis


@pytest.fixture
def letters(tmp_path):
    folder = tmp_path / "letters"
    (folder / "1901").mkdir(parents=True)
    (folder / "a.txt").write_text("Ada Vane lived in Leeds.")
    (folder / "1901" / "b.md").write_text("Tom Birch lived in York.")
    return folder


@pytest.fixture
def analysed(monkeypatch):
    """The texts that have been analysed."""
    texts, real = [], analysis.analyse
    monkeypatch.setattr(analysis, "analyse", lambda each, parser: texts.append(each.text) or real(each, parser))
    return texts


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
    assert (report.added, report.updated, report.unchanged, analysed) == (0, 1, 1, ["Ada Vane lived in Ghent."])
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
    monkeypatch.setattr(analysis, "analyse", lambda document, _: real(document) if "Second" in document.text else 1 / 0)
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
    texts = [f"Ada Vane wrote letter {n}. She married Tom Birch in Leeds." for n in range(10)]
    script = tmp_path / "script.py"
    script.write_text(
        "import hopstone, hopstone.api.adding.workers as w\nw._BATCH = 1\n"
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
    assert (notes.documents(), notes.search("Tom Birch")) == (["letters/a.txt"], [])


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


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"pages": (0, 9, 5)}, "pages of a must be offsets"),
        ({"pages": (0, 999)}, "from 0 to 24"),
        ({"pages": (-1,)}, "pages of a must be offsets"),
        ({"links": (Link(20, 30, "Leeds"),)}, "is at 20 to 30"),
        ({"date": "3 May 1901"}, "not in ISO form"),
        ({"date": "1901-02-30"}, "not in ISO form"),
        ({"title": "x" * 10_001}, "title of a is longer"),
        ({"text": "Word. " * 20}, "more than 100 characters"),
        ({"text": "A\0d\0a\0 \0V\0a\0n\0e\0 \0s\0"}, "full of control characters"),
    ],
)
def test_an_unusable_document_fails_alone_and_replaces_nothing(collect, monkeypatch, fields, cause):
    monkeypatch.setattr(limits, "DOCUMENT", 100)
    notes = collect("The first version.")
    report = notes.add([Document(**{"id": "a", "text": "Ada Vane lived in Leeds."} | fields), Document("b", "Rain.")])
    assert (report.added, notes.text("a")) == (1, "The first version.")
    assert cause in report.failed[0].reason
    assert notes.status().failed == report.failed
    notes.add(Document("a", "The first version."))
    assert notes.status().failed == ()


@pytest.mark.parametrize(
    "fields",
    [{"pages": ("1",)}, {"links": ((0, 1, "A"),)}, {"links": (Link(0, 1, None),)}, {"author": 3}, {"date": 1901}],
)
def test_a_field_of_the_wrong_type_is_an_error(collect, fields):
    with pytest.raises(InputError, match="document 'a'"):
        collect(Document("a", "Rain.", **fields))


def test_an_id_holds_no_control_character(collect):
    notes = collect(Document("a\0b", "Ada Vane lived in Leeds.", "Ada\x1b"))
    assert [(hit.document, hit.title) for hit in notes.search("Leeds")] == [("a b", "Ada ")]
    assert notes.remove("a\0b") == 1


def test_quotes_have_their_page(collect, command):
    first, third = "Ada Vane was born in Leeds.\n\n", "Ada Vane married Tom Birch."
    notes = collect(Document("book", first + third, pages=[0, len(first), len(first)]), "Ada Vane sang.")
    assert [mention.quote.page for mention in notes.mentions("Ada Vane")] == [None, 1, 3]
    assert "married Tom Birch.” (book, page 3)" in command("facts", "--store", notes.path)[1]
    assert "married Tom Birch. (page 3)" in command("entity", "Ada Vane", "--store", notes.path)[1]


def test_warnings_name_what_is_empty_or_not_english(collect):
    french = (
        "Le chat de la voisine est sur la table et il ne veut pas descendre parce que le chien est dans la cuisine."
    )
    notes = collect()
    empty, foreign = notes.add([Document("a", french), Document("b", " "), Document("c", "Ada sang.")]).warnings
    assert empty == "b has no text."
    assert foreign == "a does not seem to be in English. It is searchable, but its graph will be poor."
    assert notes.search("voisine")[0].document == "a"


def test_a_named_text_column_is_remembered(command, tmp_path):
    table = tmp_path / "ships.csv"
    table.write_text("id,master,remarks\nr1,Tom Vane,She was lost with all hands in the great storm off Whitby.\n")
    assert "remarks" in command("add", table)[2]
    assert command("add", table, "--text-column", "master")[:2] == (0, "Added 0 documents, 1 updated.\n")
    table.write_text(table.read_text() + "r2,Ada Birch,She was sold.\n")
    assert command("add", table)[1] == "Added 1 document, 1 unchanged.\n"


def test_a_long_file_is_stored_while_it_is_still_being_read(collect, tmp_path, monkeypatch):
    def rows(path, name, text_column):
        for number in range(3):
            stored.append(len(notes.documents()))
            yield Document(f"r{number}", "Rain.")

    monkeypatch.setattr(workers, "_BATCH", 1)
    monkeypatch.setattr("hopstone.formats.read", rows)
    notes, stored = collect(), []
    notes.add(write_rows(tmp_path / "rows.jsonl"), workers=1)
    assert stored == [0, 1, 2]


def test_a_stream_is_replaced_by_name_and_never_vanishes(collect, letters):
    notes = collect()
    notes.add(letters / "a.txt")
    notes.add_stream(io.BytesIO(b"Ruth Hale kept bees."), "a.txt")
    notes.add_stream(io.BytesIO(b"<p>Ruth Hale kept <b>goats</b>.</p>"), "a.html")
    assert notes.add_stream(io.BytesIO(b"Ruth Hale kept hens."), "a.txt").updated == 1
    assert notes.add(letters.parent, prune=True).vanished == ()
    texts = [notes.text(id).strip() for id in ("a.txt", "a.txt (2)", "a.html")]
    assert texts == ["Ada Vane lived in Leeds.", "Ruth Hale kept hens.", "Ruth Hale kept goats."]
    with pytest.raises(InputError, match="must give bytes"):
        notes.add_stream(io.StringIO("Text."), "b.txt")


def test_standard_input_replaces_only_itself(command, monkeypatch):
    def pipe(data, *options):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return command("add", "-", *options)[1]

    assert [pipe(data) for data in (b"One day.", b"Two days.", b"One day.")] == [
        "Added 1 document.\n",
        "Added 1 document.\n",
        "Added 0 documents, 1 unchanged.\n",
    ]
    pipe(b'{"id": "r1", "text": "Rain."}\n{"id": "r2", "text": "Snow."}\n')
    pipe(b"Three days.", "--name", "diary.txt")
    assert command("status", "--documents")[1].split()[:3] == ["diary.txt", "r1", "r2"]
    assert command("add")[0] == command("add", "-", "other")[0] == command("add", "other", "--name", "x")[0] == 2


def test_the_recipe_names_the_encoder():
    assert encoder.REPOSITORY.partition("/")[2] in recipe.recipe().split()


def test_a_store_made_with_other_models_is_analysed_again_from_its_own_text(collect, letters, command, monkeypatch):
    link = Link(0, 8, "Ada Vane (engraver)")
    letter = Document("c", "Ada Vane is well. I am not.", "To Tom", (link,), (), (0, 18), "Ruth Hale", "1901-05-03")
    with monkeypatch.context() as older:
        older.setattr("hopstone.api.adding.intake.recipe", lambda: "another")
        notes = collect(Document(**vars(letter) | {"date": datetime.date(1901, 5, 3)}))
        notes.add(letters)
    before = notes.facts()
    assert "3 of the store's documents" in notes.add(Document("d", "Rain.")).warnings[0]
    assert "3 documents analysed by other models" in command("status", "--store", notes.path)[1]
    (letters / "a.txt").unlink()
    given, real = [], analysis.analyse
    monkeypatch.setattr(analysis, "analyse", lambda document, parser: given.append(document) or real(document, parser))
    assert command("add", "--reanalyse", "--store", notes.path)[1].startswith("Analysed 3 documents again; 1 did not")
    assert (dataclasses.replace(given[0], id="c"), notes.status().outdated, notes.facts()) == (letter, 0, before)
    assert notes.add(letters).vanished == ("letters/a.txt",)
