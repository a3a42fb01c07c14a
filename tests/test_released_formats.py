"""A store of any format that was released opens whole."""

import contextlib
import sqlite3
from pathlib import Path

import pytest

from hopstone import Collection, Document
from hopstone.store.database import FORMAT


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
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
