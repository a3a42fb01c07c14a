"""A document is replaced only by its own source, or by a caller who names its id."""

import io
import shutil
import time
import zipfile
from email.message import EmailMessage
from types import SimpleNamespace

import pytest

from hopstone import Collection, Document, InputError
from hopstone.api.adding import locations
from hopstone.api.adding.locations import Locations, is_source

ADA, TOM, RUTH = "Ada Vane lived in Leeds.", "Tom Birch lived in York.", "Ruth Hale kept bees."
PIET = "Piet Oost founded the Heron Press."


def write(folder, **files):
    """a_txt="..." writes a.txt."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text, encoding="utf-8")
    return folder


def pack(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def texts(notes):
    return {id: notes.text(id) for id in notes.documents()}


def send(notes, text, name="a.txt", **options):
    return notes.add_stream(io.BytesIO(text.encode()), name, **options)


@pytest.mark.parametrize("prune", [False, True])
@pytest.mark.parametrize("shared", [{}, {"readme_txt": PIET}])
def test_an_unplugged_drive_loses_nothing_to_another(collect, tmp_path, shared, prune):
    first = write(tmp_path / "driveA" / "letters", a_txt=ADA, **shared)
    notes = collect()
    notes.add(first)
    before = texts(notes)
    first.parent.rename(tmp_path / "unplugged")
    second = write(tmp_path / "driveB" / "letters", a_txt=TOM, **shared)
    report = notes.add(second, prune=prune)
    assert (report.updated, report.removed, report.vanished) == (0, 0, ())
    assert report.renamed[0] == ("letters/a.txt", "driveB/letters/a.txt")
    notes.add(write(second, **dict.fromkeys(shared, RUTH)), prune=prune)
    assert before.items() < texts(notes).items()
    assert notes.text("driveB/letters/a.txt") == TOM
    (tmp_path / "unplugged").rename(first.parent)
    assert notes.add([first, second]).unchanged == len(notes.documents())


GHENT = "Ada Vane lived in Ghent."


@pytest.fixture(params=["by its id", "by its age"])
def disks(request, tmp_path, monkeypatch):
    """Mounts the folder of a disk at `point`. A FAT disk has no id of its own, but its files are old."""

    def mount(name, point="usb"):
        for disk, at in list(mounted.items()):
            at.rename(tmp_path / disk)
            del mounted[disk]
        mounted[name] = (tmp_path / name).rename(tmp_path / point)
        return mounted[name]

    def identify(_, folder):
        return next((name for name, at in mounted.items() if folder.is_relative_to(at)), ""), "2"

    mounted = {}
    monkeypatch.setattr(Locations, "_identify", identify if request.param == "by its id" else lambda *_: ("", "1"))
    if request.param == "by its age":
        monkeypatch.setattr(locations, "time", SimpleNamespace(time=lambda: time.time() + 3600))
    return mount


@pytest.mark.parametrize("prune", [False, True])
@pytest.mark.parametrize("point", ["usb", "other"])
def test_two_disks_that_look_alike_are_both_kept(collect, tmp_path, disks, point, prune):
    write(tmp_path / "first" / "letters", a_txt=ADA, b_txt=RUTH, c_txt=PIET, d_txt="It rained.", e_txt="It snowed.")
    write(tmp_path / "second" / "letters", a_txt=GHENT, b_txt=TOM, c_txt=PIET, d_txt="It rained.")
    notes = collect()
    notes.add(disks("first") / "letters")
    for turn in (("second", point), ("first", "usb"), ("second", point)):
        report = notes.add(disks(*turn) / "letters", prune=prune)
        assert (report.updated, report.removed) == (0, 0)
        assert set(texts(notes).values()) == {ADA, GHENT, RUTH, TOM, PIET, "It rained.", "It snowed."}
    assert (notes.text("letters/a.txt"), len(notes.documents())) == (ADA, 7 if point == "usb" else 9)


@pytest.mark.parametrize("added", ["box", "box/usb"])
def test_an_empty_mount_point_is_not_pruned(collect, tmp_path, disks, added):
    notes = collect()
    write(tmp_path / "box", a_txt=ADA)
    write(tmp_path / "disk", b_txt=TOM)
    write(tmp_path / "nothing")
    disks("disk", "box/usb")
    notes.add(tmp_path / added)
    disks("nothing", "box/usb")
    report = notes.add(tmp_path / added, prune=True)
    assert (report.removed, report.vanished, TOM in texts(notes).values()) == (0, (), True)
    assert "usb/b.txt is not there, and may be on a disk that is unplugged" in report.warnings[0]


def test_a_folder_that_has_lost_all_its_files_is_not_pruned(collect, tmp_path):
    notes, box = collect(), write(tmp_path / "box", a_txt=ADA, b_txt=TOM)
    notes.add(box)
    shutil.rmtree(box)
    assert "They are kept until you `hopstone remove` them" in notes.add(write(box), prune=True).warnings[0]
    assert notes.remove("box") == 2


def test_a_folder_put_in_anothers_place_replaces_only_what_it_is_an_edit_of(collect, tmp_path):
    notes, box = collect(), write(tmp_path / "box", a_txt=ADA, b_txt=RUTH)
    notes.add(box)
    box.rename(tmp_path / "old")
    report = notes.add(write(box, a_txt=GHENT, b_txt=TOM))
    assert (report.updated, report.added, report.vanished) == (1, 1, ("box/b.txt",))
    notes.add(box, prune=True)
    assert sorted(texts(notes).values()) == [GHENT, TOM]


def test_a_copy_of_a_folder_replaces_none_of_its_text(collect, tmp_path):
    notes, box = collect(), write(tmp_path / "box", a_txt=ADA, b_txt=RUTH, c_txt=PIET)
    notes.add(box)
    copy = write(shutil.copytree(box, tmp_path / "copy"), a_txt=GHENT)
    shutil.rmtree(box)
    assert notes.add(copy).vanished == ("box/a.txt",)
    assert sorted(texts(notes).values()) == [GHENT, ADA, PIET, RUTH]


@pytest.mark.parametrize("other", [TOM, "Ada Vane lived in Ghent."])
def test_a_file_does_not_replace_a_deleted_one_of_its_name(collect, tmp_path, other):
    notes = collect()
    notes.add(write(tmp_path / "one", notes_txt=ADA) / "notes.txt")
    (tmp_path / "one" / "notes.txt").unlink()
    notes.add(write(tmp_path / "two", notes_txt=other) / "notes.txt")
    assert texts(notes) == {"notes.txt": ADA, "two/notes.txt": other}


def test_the_rows_of_an_unplugged_table_are_kept(collect, tmp_path):
    notes = collect()
    for drive, text in (("a", ADA), ("b", TOM)):
        notes.add(write(tmp_path / drive, rows_jsonl=f'{{"id": 1, "text": "{text}"}}') / "rows.jsonl")
        shutil.rmtree(tmp_path / drive)
    assert sorted(texts(notes).values()) == [ADA, TOM]


@pytest.mark.parametrize("calls", [["row", "own"], ["own", "row"], ["row own"], ["own row"], ["row", "own row"]])
def test_a_row_and_a_document_of_one_id_are_both_kept(collect, tmp_path, calls):
    table = write(tmp_path, rows_csv=f"id,text\n1,{ADA}\n") / "rows.csv"
    notes, sources = collect(), {"row": table, "own": Document("1", TOM)}
    for call in calls:
        notes.add([sources[each] for each in call.split()])
    assert texts(notes) == {"1": TOM, "rows.csv#1": ADA}
    assert notes.add(table).unchanged == 1
    notes.remove("1")
    assert texts(notes) == {"1": ADA}


def test_a_file_does_not_take_its_id_back_from_a_caller(collect, tmp_path):
    notes, file = collect(), write(tmp_path, a_txt=ADA) / "a.txt"
    notes.add(file)
    assert notes.add(Document("a.txt", TOM)).updated == 1
    notes.add(file)
    assert texts(notes) == {"a.txt": TOM, "a.txt (2)": ADA}


@pytest.fixture(params=["stream", "file", "document"])
def taken(request, collect, tmp_path):
    """A collection whose a.txt came in one of three ways."""
    notes = collect()
    if request.param == "stream":
        send(notes, ADA)
    else:
        notes.add(write(tmp_path, a_txt=ADA) / "a.txt" if request.param == "file" else Document("a.txt", ADA))
    return notes


def test_a_stream_whose_name_is_taken(taken):
    assert send(taken, TOM, if_taken="skip").skipped == ("a.txt",)
    assert send(taken, TOM, if_taken="keep").renamed == (("a.txt", "a.txt (2)"),)
    assert [send(taken, TOM, if_taken=choice).unchanged for choice in ("keep", "skip")] == [1, 1]
    assert texts(taken) == {"a.txt": ADA, "a.txt (2)": TOM}
    assert send(taken, RUTH, if_taken="replace").updated == 1
    assert texts(taken) == {"a.txt": RUTH, "a.txt (2)": TOM}
    with pytest.raises(InputError, match="if_taken"):
        send(taken, RUTH, if_taken="both")


@pytest.mark.parametrize("if_taken", [None, "keep", "replace"])
def test_an_empty_or_unreadable_stream_replaces_nothing(taken, if_taken):
    for text, cause in (("", "a.txt is empty"), (" \n", "a.txt is empty"), ("\1\2\3" * 99, "not text")):
        [failure] = send(taken, text, if_taken=if_taken).failed
        assert cause in failure.reason
    taken.dismiss(*(failure.source for failure in taken.status().failed))
    assert (texts(taken), taken.status().failed) == ({"a.txt": ADA}, ())


def test_a_stream_that_failed_holds_no_name(collect):
    notes = collect()
    send(notes, "\1\2\3" * 99, if_taken="keep")
    send(notes, ADA, if_taken="skip")
    assert (texts(notes), notes.status().failed) == ({"a.txt": ADA}, ())


@pytest.mark.parametrize(
    ("name", "full", "empty"),
    [
        ("a_txt", ADA, ""),
        ("a_txt", ADA, "\ufeff \n"),
        ("a_html", f"<p>{ADA}</p>", "<html><body></body></html>"),
        ("a_csv", f"id,text\n1,{ADA}\n", ""),
        ("a_csv", f"id,text\n1,{ADA}\n", "id,text\n"),
        ("a_json", f'[{{"text": "{ADA}"}}]', "[]"),
        ("a_jsonl", f'{{"text": "{ADA}"}}', '{"text": ""}'),
        ("a_eml", f"From: tom@example.org\n\n{ADA}", ""),
    ],
)
def test_a_source_that_has_become_empty_keeps_its_text(collect, tmp_path, name, full, empty):
    notes, box = collect(), write(tmp_path / "box", **{name: full})
    notes.add(box)
    before = texts(notes)
    for prune in (False, True):
        [failure] = notes.add(write(box, **{name: empty}), prune=prune).failed
        assert (failure.source, texts(notes)) == (f"box/{name.replace('_', '.')}", before)
    assert notes.add(write(box, **{name: full})).unchanged == len(before) == 1
    assert notes.status().failed == ()


def test_a_member_of_an_archive_that_has_become_empty_keeps_its_text(collect, tmp_path):
    members, notes = {"a.txt": ADA, "b.csv": f"id,text\n1,{TOM}\n", "c.txt": RUTH}, collect()
    notes.add(pack(tmp_path / "box.zip", members))
    before = texts(notes)
    assert notes.add(pack(tmp_path / "box.zip", members | {"b.csv": ""})).vanished == ("1",)
    assert (
        "box.zip/a.txt is now empty" in notes.add(pack(tmp_path / "box.zip", members | {"a.txt": ""})).failed[0].reason
    )
    assert texts(notes) == before


def test_clearing_a_failure_keeps_the_document(command, tmp_path):
    command("add", write(tmp_path / "box", a_txt=ADA))
    assert "box/a.txt is now empty" in command("add", write(tmp_path / "box", a_txt=""))[2]
    assert command("remove", "--failed", "box/a.txt")[0] == 0
    assert "Failed" not in command("status")[1]
    assert command("status", "--documents")[1] == "box/a.txt\n"
    assert "not among the failures" in command("remove", "--failed", "box/a.txt")[2]


@pytest.mark.parametrize("has_checksums", [True, False])  # a store of format 1 has none
@pytest.mark.parametrize(
    ("old", "new", "added"),
    [("one/box", "two/box", "two/box"), ("box", "chest", "chest"), ("box/1901", "box/1902", "box")],
)
def test_a_moved_folder_takes_an_edited_file_and_its_decisions_along(collect, tmp_path, old, new, added, has_checksums):
    notes = collect()
    write(tmp_path / old, a_txt=ADA, b_txt=RUTH)
    notes.add(tmp_path / ("box" if added == "box" else old))
    notes.merge("Ada Vane", "Ruth Hale")
    if not has_checksums:
        notes._store.database.rows("UPDATE files SET checksum = NULL")
    (tmp_path / new).parent.mkdir(exist_ok=True)
    write((tmp_path / old).rename(tmp_path / new), a_txt="Ada Vane lived in Ghent.")
    report = notes.add(tmp_path / added)
    assert (report.added, report.updated, report.moved + report.unchanged, report.vanished) == (0, 1, 1, ())
    folder = new.removeprefix("two/")
    assert texts(notes) == {f"{folder}/a.txt": "Ada Vane lived in Ghent.", f"{folder}/b.txt": RUTH}
    assert notes.entities("Ada Vane") == notes.entities("Ruth Hale")
    assert notes.check().repaired == ()


def test_a_lone_file_is_followed_if_it_has_only_grown(collect, tmp_path):
    notes = collect()
    notes.add(write(tmp_path / "box", a_txt=ADA))
    notes.add(write((tmp_path / "box").rename(tmp_path / "chest"), a_txt=f"{ADA} {RUTH}"))
    assert texts(notes) == {"chest/a.txt": f"{ADA} {RUTH}"}


def test_a_wholly_different_file_in_a_moved_folder_stands_beside_the_old(collect, tmp_path):
    notes = collect()
    notes.add(write(tmp_path / "box", a_txt=ADA, b_txt=RUTH, c_txt=PIET))
    chest = write((tmp_path / "box").rename(tmp_path / "chest"), a_txt=TOM)
    assert (notes.add(chest).vanished, notes.text("box/a.txt")) == (("box/a.txt",), ADA)
    notes.add(chest, prune=True)
    assert texts(notes) == {"chest/a.txt": TOM, "chest/b.txt": RUTH, "chest/c.txt": PIET}


def test_a_source_is_known_when_removed_or_moved(collect, tmp_path):
    notes, box = collect(), write(tmp_path / "box", a_txt=ADA, b_txt=TOM)
    notes.add(box)
    notes.remove("box/a.txt")
    (box / "b.txt").rename(box / "c.txt")
    write(box, d_txt=RUTH)
    assert [is_source(notes._store, box / f"{name}.txt") for name in "abcde"] == [True, True, True, False, False]


def test_a_form_about_someone_else_is_no_edit(collect, tmp_path):
    form = "I certify that {} was baptised in the parish church of this town by me, the vicar."
    notes = collect()
    notes.add(write(tmp_path / "driveA" / "forms", readme_txt=PIET, a_txt=form.format("Ada Vane")))
    shutil.rmtree(tmp_path / "driveA")
    notes.add(write(tmp_path / "driveB" / "forms", readme_txt=PIET, a_txt=form.format("Tom Birch")))
    assert {form.format("Ada Vane"), form.format("Tom Birch")} <= set(texts(notes).values())


def test_a_file_that_takes_a_removed_ones_name_is_kept(collect, tmp_path):
    folder = write(tmp_path / "box", a_txt=ADA, b_txt=TOM, c_txt=RUTH)
    notes = collect()
    notes.add(folder)
    notes.remove("box/a.txt")
    (folder / "b.txt").replace(folder / "a.txt")
    (folder / "c.txt").replace(folder / "b.txt")
    notes.add(folder)
    assert set(texts(notes).values()) == {TOM, RUTH}


def test_a_store_that_has_moved_alone_replaces_no_namesake(tmp_path):
    with Collection(tmp_path / "notes.hop") as notes:
        notes.add(write(tmp_path / "letters", a_txt=ADA))
    folder = write(tmp_path / "other" / "letters", a_txt=TOM)
    with Collection((tmp_path / "notes.hop").rename(tmp_path / "other" / "notes.hop")) as notes:
        notes.add(folder)
        assert set(texts(notes).values()) == {ADA, TOM}


def test_a_link_to_an_unplugged_disk_is_not_pruned(collect, tmp_path):
    folder = write(tmp_path / "box", a_txt=ADA)
    (folder / "more").symlink_to(write(tmp_path / "disk" / "letters", b_txt=TOM))
    notes = collect()
    notes.add(folder)
    shutil.rmtree(tmp_path / "disk")
    notes.add(folder, prune=True)
    assert set(texts(notes).values()) == {ADA, TOM}


def test_an_emptied_member_keeps_its_text_whatever_its_name(collect, tmp_path):
    notes = collect()
    for text in (TOM, ""):
        notes.add(pack(tmp_path / "box.zip", {"a.txt": ADA, "box #2.txt": text}))
    assert set(texts(notes).values()) == {ADA, TOM}


def test_a_message_is_removed_with_its_attachments(collect, tmp_path):
    message = EmailMessage()
    message["From"] = "ada@example.org"
    message.set_content(ADA)
    message.add_attachment(TOM, filename="note.txt")
    opening = b"From ada Mon Jan 1 00:00:00 2001\n"
    (tmp_path / "a.mbox").write_bytes(opening + message.as_bytes() + b"\n" + opening + b"From: a@example.org\n\nBye.\n")
    notes = collect()
    notes.add(tmp_path / "a.mbox")
    notes.remove("a.mbox#1")
    assert notes.documents() == ["a.mbox#2"]
