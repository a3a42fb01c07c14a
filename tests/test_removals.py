"""What is removed stays out until its file is added by name, and the store remembers that by digests alone."""

import io
import json
import zipfile

import pytest

from hopstone import Document, InputError

SECRET, ADA, TOM = "Silas Crewe forged the will.", "Ada Vane lived in Leeds.", "Tom Birch lived in York."
RUTH = "Ruth Hale kept bees."


@pytest.fixture
def box(tmp_path):
    (folder := tmp_path / "box").mkdir()
    (folder / "a.txt").write_text(ADA)
    return folder


@pytest.fixture
def notes(collect, box):
    """A collection from which box/forgery.txt has been removed."""
    (box / "forgery.txt").write_text(SECRET)
    notes = collect()
    notes.add(box)
    notes.remove("box/forgery.txt")
    return notes


def held(notes):
    return " ".join(map(notes.text, notes.documents()))


def traces(notes, *words):
    data = b"".join(file.read_bytes() for file in notes.path.parent.glob(f"{notes.path.name}*")).lower()
    return [word for word in words if word.encode() in data]


def test_two_folders_of_one_name_are_removed_by_their_paths(notes, box, tmp_path):
    (other := tmp_path / "drive" / "box").mkdir(parents=True)
    (other / "a.txt").write_text(TOM)
    (other / "b.txt").write_text(RUTH)
    notes.add(other)
    with pytest.raises(InputError, match=f"{box} and of {other}"):
        notes.remove("box")
    assert len(notes.documents()) == 3
    assert (notes.remove(str(other)), held(notes)) == (2, ADA)
    assert notes.remove("box") == 1


def test_a_file_stays_out_until_it_is_named(command, box):
    (box / "forgery.txt").write_text(SECRET)
    command("add", "box")
    command("remove", "box/forgery.txt")
    assert "1 removed earlier, and left out until added by name" in command("add", "box", "--prune")[1]
    assert "1 removed document, kept out" in command("status")[1]
    assert json.loads(command("status", "--json")[1])["removals"] == 1
    assert "Brought back 1 document" in command("add", "box", "box/forgery.txt")[1]
    assert command("add", "box")[1] == "Added 0 documents, 2 unchanged.\n"
    assert "removed" not in command("status")[1]
    command("remove", "box")
    assert command("add", "box")[1].startswith("Added 0 documents.")
    assert command("add", "box", "--restore")[1].startswith("Added 2 documents.")


@pytest.mark.parametrize("changes", ["edit", "rename", "move", "edit move", "rename again edit", "move again edit"])
def test_a_file_stays_out_whatever_becomes_of_it(notes, box, changes):
    file = box / "forgery.txt"
    for change in changes.split():
        if change == "edit":
            file.write_text("It was all forged by Silas Crewe.")
        elif change == "rename":
            file = file.rename(box / "forgery-2.txt")
        elif change == "move":
            box = box.rename(box.with_name("chest"))
            file = box / file.name
        else:
            notes.add(box)
    assert notes.add(box).left_out == (f"{box.name}/{file.name}",)
    assert (held(notes), notes.status().removals, traces(notes, "forge", "crewe")) == (ADA, 1, [])
    assert (notes.add(file).added, notes.status().removals) == (1, 0)


LETTER = "Silas Crewe forged the will in the spring, and hid the true one under the floor of the mill."
FORM = "I certify that {} was baptised in the parish church of this town by me, the vicar."


@pytest.mark.parametrize("new", ["renamed.txt", "1901/renamed.md"])
def test_a_file_that_is_both_renamed_and_edited_stays_out(collect, box, new):
    (box / "1901").mkdir()
    (box / "will.txt").write_text(LETTER)
    notes = collect()
    notes.add(box)
    notes.remove("box/will.txt")
    file = (box / "will.txt").rename(box / new)
    for text in (LETTER.replace("spring", "autumn") + " He fled.", "It was all forged by Silas Crewe."):
        file.write_text(text)
        assert notes.add(box).left_out == (f"box/{new}",)
    assert (held(notes), notes.status().removals, traces(notes, "forge", "crewe", "renamed")) == (ADA, 1, [])
    assert (notes.add(file).added, notes.status().removals) == (1, 0)
    assert notes._store.database.rows("SELECT * FROM sketches") == []


@pytest.mark.parametrize(("name", "is_deleted"), [("Tom Birch", True), ("Tom Vane", False)])
def test_a_removed_form_does_not_keep_out_the_next_one(collect, box, name, is_deleted):
    (box / "1.txt").write_text(FORM.format("Ada Vane"))
    notes = collect()
    notes.add(box)
    notes.remove("box/1.txt")
    if is_deleted:
        (box / "1.txt").unlink()
    (box / "2.txt").write_text(FORM.format(name))
    assert notes.add(box).added == 1


def test_a_removed_copy_does_not_take_its_original_along(collect, box):
    (box / "copy.txt").write_text(ADA)
    notes = collect()
    notes.add(box)
    notes.remove("box/copy.txt")
    notes.add(box)
    notes.add(box.rename(box.with_name("chest")))
    assert notes.documents() == ["chest/a.txt"]


def table(path, texts):
    path.write_text("text\n" + "".join(f"{text}\n" for text in texts))


def table_with_ids(path, texts):
    path.write_text("id,text\n" + "".join(f"{text[0]},{text}\n" for text in texts))


def mailbox(path, texts):
    path.write_text("".join(f"From a@b.org Fri May  3 10:00:00 1901\nFrom: a@b.org\n\n{text}\n\n" for text in texts))


def archive(path, texts):
    with zipfile.ZipFile(path, "w") as packed:
        for text in texts:
            packed.writestr(f"{text.split()[0]}.txt", text)


@pytest.mark.parametrize(
    ("name", "write"), [("b.csv", table), ("b.csv", table_with_ids), ("b.mbox", mailbox), ("b.zip", archive)]
)
def test_a_part_of_a_file_stays_out_and_keeps_no_other_out(collect, box, name, write):
    write(box / name, [SECRET, TOM])
    notes = collect()
    notes.add(box)
    notes.remove(next(id for id in notes.documents() if SECRET in notes.text(id)))
    write(box / name, [RUTH, SECRET, TOM])
    for _ in range(2):
        assert len(notes.add(box).left_out) == notes.status().removals == 1
        assert ([text in held(notes) for text in (RUTH, SECRET, TOM)], traces(notes, "silas")) == ([1, 0, 1], [])
        box = box.rename(box.with_name("chest"))
    assert (notes.add(box / name).restored, SECRET in held(notes), notes.status().removals) == (1, True, 0)


@pytest.mark.parametrize(("name", "write"), [("b.csv", table_with_ids), ("b.zip", archive)])
def test_a_part_with_a_name_of_its_own_stays_out_when_edited(collect, box, name, write):
    write(box / name, [SECRET, TOM])
    notes = collect()
    notes.add(box)
    notes.remove(next(id for id in notes.documents() if SECRET in notes.text(id)))
    write(box / name, ["Silas Crewe burned the will.", TOM])
    notes.add(box)
    assert "Silas" not in held(notes)


@pytest.mark.parametrize(("name", "write"), [("b.csv", table), ("b.mbox", mailbox)])
def test_a_part_with_no_name_stays_out_when_edited(collect, box, name, write):
    letter = LETTER.replace(",", "")
    write(box / name, [letter, TOM])
    notes = collect()
    notes.add(box)
    notes.remove(f"box/{name}#1")
    write(box / name, [RUTH, TOM, letter.replace("spring", "autumn")])
    assert notes.add(box).left_out == (f"box/{name}#3",)
    assert (RUTH in held(notes), "Silas" in held(notes)) == (True, False)


def test_a_removed_row_does_not_keep_out_its_like(collect, box):
    def added(*names):
        rows = "".join(f"{name},Leeds,weaver,1850,St Mary\n" for name in names)
        (box / "b.csv").write_text(f"Name,Birthplace,Trade,Born,Parish\n{rows}")
        notes.add(box)
        return [each.title for each in notes.catalogue() if each.title]

    notes = collect()
    added("Ada Vane", "Ruth Hale")
    notes.remove("box/b.csv#1")
    assert added("Tom Vane", "Ruth Hale") == ["Tom Vane", "Ruth Hale"]


def test_one_of_two_equal_rows_stays_out(collect, box):
    table(box / "b.csv", [TOM, TOM])
    notes = collect()
    notes.add(box)
    notes.remove("box/b.csv#2")
    table(box / "b.csv", [TOM, TOM, RUTH])
    notes.add(box)
    assert notes.documents() == ["box/a.txt", "box/b.csv#1", "box/b.csv#3"]


def test_a_folder_of_streams_brings_nothing_back(notes):
    def send(text, **options):
        return notes.add_stream(io.BytesIO(text.encode()), "sent/b.txt", if_taken="keep", **options)

    assert send(SECRET, restore=False).left_out == send(TOM, restore=False).left_out == ("sent/b.txt",)
    assert (held(notes), traces(notes, "forge", "sent/b")) == (ADA, [])
    assert (send(SECRET).added, notes.status().removals) == (1, 0)


def test_text_that_is_sent_alone_is_back_but_not_twice(notes, box):
    assert (notes.add_stream(io.BytesIO(SECRET.encode()), "forgery.txt").added, notes.status().removals) == (1, 0)
    assert notes.add(box).left_out == ("box/forgery.txt",)


def test_a_caller_may_always_add_a_document(notes):
    assert notes.add(Document("a", SECRET)).added == 1
    notes.remove("a")
    assert (notes.status().removals, notes.add(Document("a", SECRET)).added) == (1, 1)
