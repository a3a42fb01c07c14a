"""The word index, against the FTS5 table that it stands in for."""

import contextlib
import sqlite3

import pytest

from hopstone import Document

TEXTS = [
    "The millers milled corn at the mill. Café life was not for them.",
    "Ada Vane kept a café. She ran it well, and her running of it was praised.",
    "Vane Ada, 1850.",
    "",
    "It rained.",
    "Δ 東京 \0 the end",
]


@pytest.fixture
def store(collect):
    return collect(*TEXTS)._store


def test_scores_are_those_of_fts5(store):
    rows = store.database.rows("SELECT id, text, context FROM passages")
    order = store.concordance().passages.tolist()
    with contextlib.closing(sqlite3.connect(":memory:")) as fts:
        fts.execute("CREATE VIRTUAL TABLE t USING fts5(a, b, tokenize='porter unicode61 remove_diacritics 2')")
        fts.executemany("INSERT INTO t (rowid, a, b) VALUES (?, ?, ?)", rows)
        for word in ("mills", "cafe", "run", "the", "vane", "ada vane", "東京", "end", "absent", "?"):
            theirs = dict(fts.execute("SELECT rowid, -bm25(t) FROM t WHERE t MATCH ?", (f'"{word}"',)))
            assert store.concordance().bm25(word).tolist() == pytest.approx([theirs.get(row, 0) for row in order])


@pytest.mark.parametrize(("phrase", "segments"), [("ada vane", 1), ("vane", 2), ("them ada", 0), ("end end end", 0)])
def test_a_phrase_is_in_order_and_in_one_passage(store, phrase, segments):
    assert len(store.concordance().segments_with(phrase)) == segments


def test_sorting_finds_what_scanning_did(store):
    scores = [store.concordance().bm25("ada vane").tolist() for _ in range(100)]
    assert scores[0] == scores[-1] != [0] * len(scores[0])


def test_it_follows_the_store(collect):
    notes = collect()
    assert notes._store.concordance().bm25("rain").size == 0
    notes.add(Document("a", "It rained."))
    assert notes._store.concordance().segments_with("rain")
