"""The queries of docs/rdf.md, run as they are written on the demo archive."""

import io
import re
from pathlib import Path

import pytest
from pyoxigraph import RdfFormat, Store, parse

import hopstone
from hopstone import demo
from hopstone.export.source import StoreSource
from hopstone.rdf import RdfCache
from hopstone.rdf.reach import stays_in_core
from hopstone.rdf.terms import A

PAGE = (Path(__file__).parent.parent / "docs" / "rdf.md").read_text(encoding="utf-8")
QUERIES = dict(re.findall(r"^### (.*?)\n.*?^```sparql\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE))


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    with hopstone.Collection(tmp_path_factory.mktemp("sparql") / "demo.hop") as collection:
        collection.add([demo.FOLDER])
        yield collection


@pytest.fixture
def rows(archive):
    """The named columns of the query under a heading, with a quote's line breaks as spaces."""

    def run(heading, *columns):
        found = archive.sparql(QUERIES[heading])
        return [tuple(unwrap(row[column]) for column in columns) for row in found]

    return run


def unwrap(value):
    return " ".join(value.split()) if isinstance(value, str) else value


def test_the_page_has_ten_queries():
    assert len(QUERIES) == 10


def test_those_about_entities_facts_and_quotes_need_no_sentence_graphs():
    assert [heading for heading, query in QUERIES.items() if stays_in_core(query)] == [
        "Every mention of a person",
        "What is known of a person, and on what evidence",
        "Who was alive in 1900",
    ]


def test_nothing_leads_out_of_the_core(archive, tmp_path):
    archive.export(whole := io.BytesIO(), "nquads")
    RdfCache(tmp_path, StoreSource(archive._store)).update(whole=False)
    core = set(Store.read_only(str(next(tmp_path.glob("data-*")))))
    rest = {quad.triple for quad in set(parse(whole.getvalue(), RdfFormat.N_QUADS)) - core}
    assert len(rest) > len(core) > 0
    assert {each.subject for each in rest}.isdisjoint(end for each in core for end in (each.subject, each.object))
    patterns = {f"{each.predicate} {each.object if each.predicate == A else '?o'}" for each in rest}
    assert [pattern for pattern in patterns if stays_in_core(f"ASK {{ ?s {pattern} }}")] == []


def test_mentions_include_pronouns_and_slice_the_text(archive, rows):
    texts = [text for (text,) in rows("Every mention of a person", "text")]
    assert {"Miss Vane never married.", "Do not tell Father that I have sold the watch."} <= set(texts)
    assert any(text.startswith("She was born in Aldermere") for text in texts)
    assert "She was born in Cromer." not in texts
    for row in archive.sparql(QUERIES["Every mention of a person"]):
        assert archive.text(row["document"]).startswith(row["text"], row["start"])


def test_facts_come_with_their_evidence(archive, rows):
    found = rows("What is known of a person, and on what evidence", "relation", "value", "text")
    assert ("date of birth", "1815", "Piet Oost (1815–1893) was a Belgian engraver.") in found
    assert ("Antwerp", "He died in Antwerp in 1893.") in [row[1:] for row in found]
    stated = {fact.label for fact in archive.facts(entity="Piet Oost") if fact.head.name == "Piet Oost"}
    assert {relation for relation, *_ in found} == stated


def test_the_timeline_is_in_order(rows):
    events = list(dict.fromkeys(rows("A timeline", "date", "event")))
    assert events == [("1815", "bear"), ("1841", "marry"), ("1866", "engrave"), ("1893", "die")]


def test_birthplaces(rows):
    places = {"Ada Vane": "Aldermere", "Nell Garrod": "Cromer", "Piet Oost": "Bruges", "Thomas Vane": "Leeds"}
    assert sorted(rows("Birthplaces", "person", "place")) == list(places.items())


def test_who_was_alive(rows):
    certain = {("Nell Garrod", "1876", "1958"), ("Thomas Vane", "1879", "1916")}
    found = {(person, born, died[:4]) for person, born, died in rows("Who was alive in 1900", "person", "born", "died")}
    assert found - {("Ada Vane", "1850", "1921")} == certain  # her death is dated only by "on Friday"


def test_family_ties(rows):
    assert set(rows("Family ties", "person", "is", "of")) >= {
        ("Ada Vane", "daughter", "Thomas Vane"),
        ("Edmund Vane", "son", "Thomas Vane"),
        ("Thomas Vane", "son", "Edmund Vane"),
    }


def test_founders(rows):
    found = {
        founded: (founder, year) for founder, founded, year in rows("Who founded what", "founder", "founded", "date")
    }
    assert found.pop("Heron Press") in [("Ada Vane", None), ("Ada Vane", "1874")]  # the year is that of her return
    assert found == {"Aldermere Courier": ("Thomas Vane", "1852"), "Harlow Observatory": ("Judith Harlow", "1858")}


def test_sums_of_money(rows):
    assert rows("Sums of money", "amount", "currency") == [(300, "pound"), (120, "pound"), (40, "pound")]


def test_denials(rows):
    found = set(rows("What the sources deny", "person", "did_not"))
    assert found >= {("Ada Vane", "marry"), ("Silas Crewe", "support")}
    assert ("Nell Garrod", "marry") not in found


def test_the_network(rows):
    triples = rows("A network of people", "subject", "predicate", "object")
    names = {who: name for who, predicate, name in triples if predicate.endswith("name")}
    ties = {(names[one], names[other]) for one, predicate, other in triples if predicate.endswith("knows")}
    assert {("Ada Vane", "Piet Oost"), ("Piet Oost", "Ada Vane"), ("Nell Garrod", "Silas Crewe")} <= ties
    assert "Ruth Okafor" not in names.values()


def test_queries_follow_an_addition_and_its_removal(archive, rows):
    before = set(rows("Birthplaces", "person", "place"))
    archive.add([hopstone.Document(id="note", text="Zoë Müller was born in Prague.", title=None)])
    assert set(rows("Birthplaces", "person", "place")) == before | {("Zoë Müller", "Prague")}
    archive.remove("note")
    assert set(rows("Birthplaces", "person", "place")) == before
