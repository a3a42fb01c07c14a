"""A store of any format that was released opens whole."""

import contextlib
import sqlite3
from pathlib import Path

import pytest

from hopstone import Collection, Document

RELEASED = [1]


@pytest.mark.parametrize("format", RELEASED)
def test_an_old_store_opens_whole_and_can_be_changed(tmp_path, format):
    with contextlib.closing(sqlite3.connect(tmp_path / "old.hop")) as connection:
        connection.executescript((Path(__file__).parent / "stores" / f"format-{format}.sql").read_text("utf-8"))
    with Collection(tmp_path / "old.hop", create=False) as notes:
        assert notes.documents() == ["a", "b"]
        assert notes.search("who founded a press")[0].document == "b"
        assert notes.ask("Where was Ada Vane born?").text == "Leeds"
        [path] = notes.relate("Ada Vane", "Heron Press").paths
        assert (path.bridges[0].name, path.hops[0].evidence[0].page) == ("Piet Oost", 2)
        assert [decision.kind for decision in notes.decisions()] == ["merge"]
        notes.add(Document("c", "Tom Birch lived in Leeds."))
        notes.remove("b")
        report = notes.check()
        assert (report.repaired, report.problems) == ((), ())


@pytest.mark.parametrize("format", RELEASED)
def test_a_migrated_store_has_the_tables_of_a_new_one(tmp_path, format):
    def layout(path):
        Collection(path).close()
        with contextlib.closing(sqlite3.connect(path)) as connection:
            objects = connection.execute("SELECT type, name FROM sqlite_schema WHERE sql IS NOT NULL").fetchall()
            return {name: connection.execute(f"PRAGMA {kind}_info({name})").fetchall() for kind, name in objects}

    with contextlib.closing(sqlite3.connect(tmp_path / "old.hop")) as connection:
        connection.executescript((Path(__file__).parent / "stores" / f"format-{format}.sql").read_text("utf-8"))
    assert layout(tmp_path / "old.hop") == layout(tmp_path / "new.hop")
