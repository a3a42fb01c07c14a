"""Writes a store with whichever Hopstone is installed: as SQL, and as what that release says is in it.

Run it once for each format, with the code that releases it. Format 1 was written by f9bd89c.
"""

import contextlib
import json
import os
import sqlite3
import tempfile
from pathlib import Path

from hopstone import Collection, Document

SOURCES = {
    "box/letter.txt": "Ada Vane was born in Leeds in 1850. She studied with Piet Oost in Antwerp.",
    "box/notes.md": "# The press\n\nPieter East sold the [Heron Press](https://en.wikipedia.org/wiki/Heron_Press).",
    "box/register.csv": "id,text\n1,Tom Birch was a miller in Ghent.\n2,Tom Birch married Zoë Hale in Bruges.\n",
    "box/elder.txt": "Silas Crewe (1701–1760) was a weaver in York.",
    "box/younger.txt": "Silas Crewe (1890–1955) was a pilot in Dover.",
    "box/broken.pdf": "%PDF-1.4 and no more",
}
DIARY = "It rained all day.\n\nPiet Oost founded the Heron Press in Antwerp."
ENTRY = {"title": "Antwerp", "qid": "Q12892", "description": "city in Belgium"}


def write_sources(folder):
    (folder / "box").mkdir()
    for name, text in SOURCES.items():
        (folder / name).write_text(text, encoding="utf-8")
        os.utime(folder / name, (0, 0))  # a file that is too new gets no stamp
    return folder / "box"


def fill(notes):
    folder = Path()  # so that no message has the temporary folder's name
    notes.add(write_sources(folder), workers=1)
    notes.add(Document("diary", DIARY, "A diary", pages=(0, DIARY.index("Piet")), author="Ada Vane", date="1872-05"))
    notes.merge("Piet Oost", "Pieter East")
    notes.split("Tom Birch", "2")
    (folder / "entries.jsonl").write_text(json.dumps(ENTRY), encoding="utf-8")
    notes.add_knowledge_base(folder / "entries.jsonl")


def contents(notes):
    """All that a user can see of a store, by the fields that every release has."""

    def quote(each):
        return [each.document, each.text, each.start, each.end, each.page]

    def entity(each):
        mentions = [[mention.text, mention.start, *quote(mention.quote)] for mention in notes.mentions(each.id)]
        return [each.name, each.type, list(each.aliases), each.wiki, each.qid, mentions]

    def fact(each):
        return [each.head.id, each.label, each.tail.id, each.property, each.confidence, *map(quote, each.evidence)]

    status = notes.status()
    counts = "documents words passages sentences mentions entities facts knowledge_base".split()
    return {
        "documents": {each.id: [each.title, notes.text(each.id)] for each in notes.catalogue()},
        "graphs": {id: [sorted(map(str, each.triples)) for each in notes.graphs(id)] for id in notes.documents()},
        "entities": {each.entity.id: entity(each.entity) for each in notes.complete("", 100)},
        "facts": sorted(map(fact, notes.facts()), key=str),
        "decisions": [[d.id, d.kind, list(d.names), list(d.entities), list(d.documents)] for d in notes.decisions()],
        "failed": [failure.source for failure in status.failed],
        "counts": {name: getattr(status, name) for name in counts},
    }


def main():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), Collection("old.hop") as notes:
        fill(notes)
        target = Path(__file__).with_name(f"format-{notes.status().format}")
        target.with_suffix(".json").write_text(json.dumps(contents(notes), ensure_ascii=False) + "\n", encoding="utf-8")
        with contextlib.closing(sqlite3.connect(notes.path)) as connection:
            names = ("journal_mode", "application_id", "user_version")
            lines = [f"PRAGMA {name} = {connection.execute(f'PRAGMA {name}').fetchone()[0]};" for name in names]
            lines = ["-- Made by write.py. Never edit this.", *lines, *connection.iterdump()]
        target.with_suffix(".sql").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
