"""A store follows its folder, and keeps nothing of what has left it."""

import dataclasses
import io
import json
import os
import random
import shutil

import pytest

from hopstone import Collection, Document
from hopstone.api.adding import walk
from hopstone.nlp import document as analysis

_ANALYSES = {}


@pytest.fixture
def analysed(monkeypatch):
    """The texts that were sent for analysis. Each is really analysed once in this module."""
    texts, real = [], analysis.analyse

    def analyse(document, parser):
        texts.append(document.text)
        if document not in _ANALYSES:
            _ANALYSES[document] = real(document, parser)
        return _ANALYSES[document]

    monkeypatch.setattr(analysis, "analyse", analyse)
    monkeypatch.setattr(walk, "_CLOCK_TICK", 0)  # so that files just written are stamped, as older ones are
    return texts


@pytest.fixture
def box(tmp_path):
    folder = tmp_path / "box"
    write(folder / "a.txt", "Ada Vane studied with Piet Oost.")
    write(folder / "b.txt", "Piet Oost founded the Heron Press.")
    write(folder / "1901" / "c.txt", "Tom Birch lived in York.")
    return folder


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def rows(*texts, with_ids=False):
    return "".join(json.dumps({"id": f"r{n}" if with_ids else None, "text": t}) + "\n" for n, t in enumerate(texts))


def everything(notes, with_rdf=True):
    entities = [notes.entities(id)[0] if "-" in id or "." in id else id for id in notes._store.feed.entities()]
    quads = io.BytesIO()
    if with_rdf:
        notes.export(quads, "nquads")
    return {
        "documents": {id: notes.text(id) for id in notes.documents()},
        "entities": (entities, notes._store.graph.known(notes._store.feed.entities())),
        "mentions": [notes.mentions(entity) for entity in entities],
        "facts": notes.facts(),
        "search": [notes.search(query, k=20) for query in ("Who was Tom Vane?", "bought a car in Leeds")],
        "status": dataclasses.replace(notes.status(), store="", bytes=0, removals=0),
        "rdf": sorted(quads.getvalue().splitlines()),
    }


def lend_ids(notes, fresh):
    """Ids depend on history, so give each of the fresh store's entities the id that one of its referents has."""
    sql = """SELECT entity FROM referents JOIN profiles p ON p.id = profile JOIN documents d ON d.id = document
        ORDER BY name, number"""
    database = fresh._store.database
    ids = dict(zip(database.column(sql), notes._store.database.column(sql), strict=True))
    database.rows("PRAGMA foreign_keys = OFF")
    with database.writing():
        for table, column in (
            ("entities", "id"),
            ("names", "entity"),
            ("profiles", "entity"),
            ("ids", "id"),
            ("ids", "entity"),
        ):
            database.rows(f"UPDATE {table} SET {column} = '~' || {column}")
            database.run_many(f"UPDATE {table} SET {column} = ?2 WHERE {column} = '~' || ?1", ids.items())


TEXTS = [
    "Tom Vane (1800–1860) was a miller in Leeds.",
    "Tom Vane (1835–1910) was a banker. He married Ada Birch, née Hale.",
    "In 1901 Mr. T. Vane bought a car from Ada Hale.",
    "In 1828 Tom Vane bought a horse in Leeds.",
    "Thomas Vane (1870–1950) was a pilot who knew A. Hale.",
    "Arthur Hale was born in York on 2 May 1835.",
    "Few people saw Return to the Fens that winter.",
    "Return to the Fens is a 1931 film directed by Ada Birch.",
    "We saw Matthew at church.",
    "It rained all day.",
]


def change(folder, chance):
    """Write, edit, delete, move, copy or exchange files at random."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    old = chance.choice(files) if files else None
    ending = old.suffix if old else ".txt"
    new = folder / chance.choice(["", "1901"]) / chance.choice("abcd")
    new.parent.mkdir(exist_ok=True)
    action = chance.choice(["text", "text", "rows", "rows", "delete", "move", "copy", "swap"] if old else ["text"])
    if action == "text":
        write(new.with_suffix(".txt"), chance.choice(TEXTS))
    elif action == "rows":
        write(
            new.with_suffix(".jsonl"),
            rows(*chance.choices(TEXTS, k=chance.randint(1, 3)), with_ids=chance.random() < 0.6),
        )
    elif action == "delete":
        old.unlink()
    elif action == "move":
        old.replace(new.with_suffix(ending))
    else:
        other = new.with_suffix(ending)
        texts = [path.read_text("utf-8") for path in (old, other) if path.exists()]
        for path, text in zip((other, old), texts[: 2 if action == "swap" else 1], strict=False):
            write(path, text)


@pytest.mark.parametrize("seed", range(int(os.environ.get("HOPSTONE_TEST_SEEDS", 6))))
def test_any_history_ends_as_a_fresh_store_would(collect, tmp_path, analysed, seed):
    chance, folder, notes = random.Random(seed), tmp_path / "box", collect()
    folder.mkdir()
    for _ in range(10):
        for _ in range(chance.randint(1, 4)):
            change(folder, chance)
        assert notes.add(folder, prune=chance.random() < 0.5, workers=1).failed == ()
        if chance.random() < 0.3 and notes.documents():
            notes.remove(chance.choice(notes.documents()))
        if chance.random() < 0.3:
            notes.sparql("ASK {}")  # so that the cache, too, has a history
    notes.add(folder, prune=True, restore=True, workers=1)
    fresh = collect()
    fresh.add(folder, workers=1)
    lend_ids(notes, fresh)
    assert everything(notes) == everything(fresh)
    assert notes.check().repaired == ()


def test_the_rdf_follows_a_move_without_being_rebuilt(collect, box, analysed):
    notes = collect()
    notes.add(box)
    notes.sparql("ASK {}")
    cache = list(box.parent.glob("*.rdf/data-*"))
    (box / "a.txt").rename(box / "1901" / "first.txt")
    analysed.clear()
    report = notes.add(box)
    assert (report.added, report.moved, report.unchanged, report.vanished, analysed) == (0, 1, 2, (), [])
    notes.sparql("ASK {}")
    assert cache == list(box.parent.glob("*.rdf/data-*"))
    fresh = collect()
    fresh.add(box)
    assert everything(notes) == everything(fresh)


def test_an_analysis_comes_back_from_the_store_as_it_went_in(collect):
    letters = (
        f"Leeds, {day} May 1901\n\nDear Tom,\n\nAda Vane was born in York. She married Piet Oost.\n\n"
        f"Yours sincerely,\n{name}\n\n"
        for day, name in ((3, "Ruth Hale"), (9, "Nell Garrod"), (20, "Silas Crewe"))
    )
    documents = collect("".join(letters))._store.documents
    origin = documents.origin("a")
    stored, made = documents.analysis(origin)[0], analysis.analyse(Document(origin.digest, documents.text("a")))
    for sentence in (s for each in (stored, made) for passage in each.passages for s in passage.sentences):
        sentence.mentions.sort(key=dataclasses.astuple)
    assert stored == made
    assert len({passage.segment for passage in stored.passages}) == 3


def test_a_row_put_in_front_does_not_have_the_rest_analysed_again(collect, tmp_path, analysed):
    write(table := tmp_path / "rows.jsonl", rows(*TEXTS[1:5]))
    notes = collect()
    notes.add(table)
    write(table, rows(*TEXTS[:5]))
    analysed.clear()
    notes.add(table)
    assert (analysed, notes.text("rows.jsonl#5")) == ([TEXTS[0]], TEXTS[4])


def test_a_vanished_file_is_reported_until_it_is_pruned(command, box, analysed):
    write(box.parent / "other" / "d.txt", "It rained all day.")
    command("add", "box", "other")
    shutil.rmtree(box / "1901")
    shutil.rmtree(box.parent / "other")
    for _ in range(2):
        assert "1 vanished, but kept until you add again with --prune: box/1901/c.txt" in command("add", "box")[1]
    assert command("add", "other", "--prune")[0] == 1  # perhaps its disk is not plugged in
    assert command("add", "box", "--prune")[1].startswith("Added 0 documents, 2 unchanged, 1 removed.")
    assert command("status", "--documents")[1].split() == ["box/a.txt", "box/b.txt", "other/d.txt"]


@pytest.mark.parametrize("store", ["box/notes.hop", "notes.hop", "stores/notes.hop"])
@pytest.mark.parametrize("new_name", ["box", "chest"])
def test_a_folder_can_be_moved_with_its_store(tmp_path, box, analysed, store, new_name):
    (tmp_path / "old" / "stores").mkdir(parents=True)
    box = box.rename(tmp_path / "old" / "box")
    with Collection(tmp_path / "old" / store) as notes:
        notes.add(box)
    home = (tmp_path / "old").rename(tmp_path / "new")
    box = (home / "box").rename(home / new_name)
    (box / "b.txt").unlink()
    analysed.clear()
    with Collection(home / store.replace("box", new_name)) as notes:
        assert notes.add(box).vanished == ("box/b.txt",)
        assert notes.add(box, prune=True).removed == 1
        assert (len(notes.documents()), analysed) == (2, [])


def test_what_a_faulty_file_no_longer_gives_has_vanished(collect, tmp_path, analysed):
    write(table := tmp_path / "rows.jsonl", rows(*TEXTS[:2], with_ids=True) + "{")
    notes = collect()
    notes.add(table)
    write(table, "{")
    assert (notes.add(table, prune=True).vanished, notes.documents()) == ((), ["r0", "r1"])
    write(table, rows(TEXTS[0], with_ids=True) + "{")
    assert (notes.add(table).vanished, notes.documents()) == (("r1",), ["r0", "r1"])
    assert (notes.add(table, prune=True).removed, notes.documents()) == (1, ["r0"])


def test_rows_that_change_id_are_warned_of(collect, tmp_path, analysed):
    notes = collect()
    for name, text in (("y", TEXTS[0]), ("x", TEXTS[1])):
        write(tmp_path / f"{name}.jsonl", rows(text, with_ids=True))
        report = notes.add(tmp_path / f"{name}.jsonl")
    assert '"r0" is now "y.jsonl#r0"' in report.warnings[0]
    notes.remove("x.jsonl")
    assert (notes.documents(), notes.text("r0")) == (["r0"], TEXTS[0])


def test_what_is_no_document_is_passed_over(box, analysed):
    write(box.parent / "neighbour.txt", "It rained all day.")
    for name in ("~$a.docx", ".~lock.a.odt#", "a.txt~", "a.txt.lock", "Thumbs.db", ".git/notes.txt"):
        write(box / name, "It rained all day.")
    for name, target in {"up": "..", "0": "1901", "here": ".", "store.txt": "a", "round": "round"}.items():
        (box / name).symlink_to(target)
    with Collection(box / "a") as notes:
        notes.add(box)
        notes.sparql("ASK {}")
        report = notes.add([box, *box.glob("a-*"), box / "a", box / "a.rdf"])
        assert notes.documents() == ["box/1901/c.txt", "box/a.txt", "box/b.txt"]
        assert (report.failed, report.skipped) == ((), (str(box / "round"),))


def test_a_file_behind_a_link_vanishes_with_the_link(collect, box, analysed):
    write(box.parent / "far" / "d.txt", "It rained all day.")
    (box / "linked").symlink_to(box.parent / "far")
    notes = collect()
    assert notes.add(box).added == 4
    (box / "linked").unlink()
    assert notes.add(box).vanished == ("box/linked/d.txt",)


def test_file_names_that_are_not_utf8_stay_apart(collect, box, analysed):
    try:
        for byte, text in ((b"\xe8", TEXTS[0]), (b"\xe9", TEXTS[1])):
            write(box / os.fsdecode(b"caf" + byte + b".txt"), text)
    except (OSError, UnicodeError):
        pytest.skip("this file system takes only UTF-8")
    notes = collect()
    assert notes.add(box).added == 5
    again = notes.add(box, prune=True)
    assert (again.unchanged, again.vanished) == (5, ())


def test_new_readers_open_an_unchanged_file_again(collect, box, analysed, monkeypatch):
    notes = collect()
    notes.add(box)
    monkeypatch.setattr("hopstone.formats.text.tidied", lambda text: text.replace("York", "Hull"))
    assert notes.add(box).updated == 0
    monkeypatch.setattr("hopstone.api.adding.run.readers", lambda: "new")
    assert (notes.add(box).updated, notes.text("box/1901/c.txt")) == (1, "Tom Birch lived in Hull.")


def test_an_edit_in_the_same_tick_of_the_clock_is_not_missed(tmp_path):
    write(path := tmp_path / "a.txt", "One day.")
    assert walk.Found(path).stamp() is None
    os.utime(path, (1e9, 1e9))
    assert walk.Found(path).stamp() is not None


def test_copies_are_no_further_evidence(collect, analysed):
    texts = [
        "Ada Lamb is the daughter of Piet Oost. We saw Matthew there.",
        "Piet Oost is the son of Ruth Hale.",
        "Tom Birch met Nell Garrod. Nell Garrod founded the Heron Press.",
    ]
    once, often = collect(*texts), collect(*texts, *(Document(f"copy {n}", texts[n % 3]) for n in range(90)))
    for pair in (("Ada Lamb", "Ruth Hale"), ("Tom Birch", "Heron Press")):
        assert often.relate(*pair) == once.relate(*pair)
        assert once.relate(*pair).paths
    assert often.status().entities == once.status().entities
    assert often.entities("Matthew") == once.entities("Matthew")
    assert {fact.confidence for fact in often.facts()} == {fact.confidence for fact in once.facts()}
