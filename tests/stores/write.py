"""Writes a store with whichever Hopstone is installed: as SQL, and as what that release says is in it.

Run it once for each format, with the code that releases it. Format 1 was written by f9bd89c. What a later format
adds goes in functions of its own, since each sample is held to all that its release saw.
"""

import contextlib
import dataclasses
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

SECRET = "Lucas Brandt forged the will in the spring, and hid the true one under the floor of the mill."
SOURCES_2 = {
    "chest/volume.txt": "".join(
        f"Hull, {day} May 1901\n\nDear Nell,\n\n{body}\n\nYours sincerely,\n{name}\n\n"
        for day, body, name in (
            (3, "The vicar said that Clara Holt was born in Cromer. I never married Hugo Marsh.", "Lena Roth"),
            (9, "I sold the mare to Hugo Marsh yesterday. He paid at once.", "Jonas Pell"),
            (20, "I hope to marry Clara Holt. She keeps bees.", "Martin Quill"),
        )
    ),
    "chest/trial.txt": "JOHN TARRY sworn.\n\nQ. Were you born in Dublin?\n\nA. No. I was born in Cork.",
    "chest/burials.csv": "Name,Born,Trade\nAnn Frost,1801,weaver\nEli Frost,1799,cooper\nJob Reed,1810,smith\n",
    "chest/will.html": "<p>Amy Lowe died in <s>1870</s> 1871.</p>",
    "chest/secret.txt": SECRET,
}


def write_sources(folder, sources=SOURCES):
    (top := folder / next(iter(sources)).partition("/")[0]).mkdir()
    for name, text in sources.items():
        (folder / name).write_text(text, encoding="utf-8")
        os.utime(folder / name, (0, 0))  # a file that is too new gets no stamp
    return top


def fill(notes):
    folder = Path()  # so that no message has the temporary folder's name
    notes.add(write_sources(folder), workers=1)
    notes.add(Document("diary", DIARY, "A diary", pages=(0, DIARY.index("Piet")), author="Ada Vane", date="1872-05"))
    notes.merge("Piet Oost", "Pieter East")
    notes.split("Tom Birch", "2")
    (folder / "entries.jsonl").write_text(json.dumps(ENTRY), encoding="utf-8")
    notes.add_knowledge_base(folder / "entries.jsonl")


def fill_2(notes):
    notes.add(write_sources(Path(), SOURCES_2), workers=1)
    notes.remove("chest/secret.txt", "chest/burials.csv#3")
    notes.describe("chest/trial.txt", date="4 March 1880", title="The trial", shelf_mark="MS 4/2")
    notes.describe("chest/volume.txt", place="Whitby", at=notes.text("chest/volume.txt").index("I sold"))
    notes.reassign(("chest/volume.txt", *notes.find("chest/volume.txt", "She")[0]), "Lena Roth")
    notes.reject_fact(next(each for each in notes.facts(document="chest/burials.csv#1") if each.tail.name == "weaver"))
    notes.confirm_fact(("John Tarry", "place of birth", "Cork"))
    notes.add_fact(
        "Hugo Marsh", "occupation", "dealer", ("chest/volume.txt", *notes.find("chest/volume.txt", "mare")[0])
    )
    notes.distinguish("Ann Frost", "Eli Frost")
    notes.expect("late.txt")


def contents_2(notes):
    """What a user can see besides, from format 2 on."""

    def fact(each):
        time = each.time and dataclasses.astuple(each.time)
        return [each.head.id, each.label, each.tail.id, each.status, each.source and each.source.id, time]

    def document(id):
        excerpt = notes.excerpt(id)
        return [
            [[each.start, each.end, each.author, each.recipient, each.date, each.place] for each in excerpt.segments],
            [[each.start, each.end, each.speaker] for each in excerpt.turns],
            [[each.at, each.text] for each in excerpt.deletions],
            [each.speaker and each.speaker.id for each in excerpt.sentences],
            [notes.cite(id).title, notes.cite(id).shelf_mark],
        ]

    seen = {
        "facts": sorted(map(fact, notes.facts(status=None)), key=str),
        "documents": {id: document(id) for id in notes.documents()},
        "table": [row.cells for row in notes.table("chest/burials.csv").rows],
        "status": [notes.status().removals, notes.status().unread],
    }
    return json.loads(json.dumps(seen))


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
        fill_2(notes)
        target = Path(__file__).with_name(f"format-{notes.status().format}")
        seen = contents(notes) | {"since 2": contents_2(notes)}
        target.with_suffix(".json").write_text(json.dumps(seen, ensure_ascii=False) + "\n", encoding="utf-8")
        with contextlib.closing(sqlite3.connect(notes.path)) as connection:
            names = ("journal_mode", "application_id", "user_version")
            lines = [f"PRAGMA {name} = {connection.execute(f'PRAGMA {name}').fetchone()[0]};" for name in names]
            lines = ["-- Made by write.py. Never edit this.", *lines, *connection.iterdump()]
        target.with_suffix(".sql").write_text("\n".join(lines).replace(folder, "/archive") + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
