"""Status and source, from adding to every way of reading them."""

import csv
import io
import json
import re
from collections import Counter
from importlib.resources import files

import pytest

import hopstone
from hopstone import Document, InputError, ParseError

TEXTS = {
    "notes": """It is false that Beatrice Brill married Bernard Gorse. The vicar said that Ada Vane was born in Leeds.

According to the parish register, Tom Birch was born in Hull. "Silas Crewe founded the Heron Press," said Jonas Pell.

Nell Garrod was born in Cromer in 1876. Nell Garrod married Hugh Lenz. She did not visit her father, Walter Garrod.

The Harlow Observatory was founded by Judith Harlow in 1858. It was not until 1920 that they discovered the cave.

Otto Lenz did not marry Jane Orr but Mary Dove.

Jonas Pell never met General Stroud. If Jonas Pell had met Edith Marl, he would have stayed. He paid 40 pounds.""",
    "trial": """JOHN TARRY sworn.

Q. Were you born in Dublin?

A. No.

Q. Did you marry Ellen Dove?

A. I did.

Q. Were you born in Cork?

A. I do not remember.""",
}
SCRIPT = (files("hopstone") / "apps/web/static/parts/examples.js").read_text("utf-8")
EXAMPLES = dict(re.findall(r'^  "?(.*?)"?: `(.*?)`', SCRIPT, re.DOTALL | re.MULTILINE))


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    with hopstone.Collection(tmp_path_factory.mktemp("statuses") / "notes.hop") as collection:
        collection.add([Document(id, text) for id, text in TEXTS.items()], workers=1)
        yield collection


def said(facts):
    return {(f.head.name, f.tail.name): (f.status, f.source and f.source.name) for f in facts}


def example(notes, title, *columns):
    result = notes.sparql(EXAMPLES[title])
    return {tuple(row[column] for column in columns) for row in result}


@pytest.mark.parametrize(
    ("ends", "expected"),
    [
        (("Beatrice Brill", "Bernard Gorse"), ("denied", None)),
        (("Ada Vane", "Leeds"), ("reported", "the vicar")),
        (("Tom Birch", "Hull"), ("reported", "the parish register")),
        (("Nell Garrod", "Walter Garrod"), ("asserted", None)),
        (("Otto Lenz", "Jane Orr"), ("denied", None)),
        (("Otto Lenz", "Mary Dove"), ("asserted", None)),
        (("John Tarry", "Dublin"), ("denied", "John Tarry")),
        (("John Tarry", "Ellen Dove"), ("asserted", "John Tarry")),
        (("John Tarry", "Cork"), ("asked", "the questioner")),
    ],
)
def test_a_fact_has_its_status_and_source(notes, ends, expected):
    assert said(fact for fact in notes.facts(status=None) if fact.property)[ends] == expected


def test_what_is_quoted_is_on_its_speakers_word(notes):
    assert set(said(notes.facts(entity="Heron Press", status=None)).values()) == {("reported", "Jonas Pell")}


def test_only_what_is_asserted_is_listed_by_default(notes):
    everything = notes.facts(status=None)
    assert list(notes.facts()) == [fact for fact in everything if fact.status == "asserted"]
    assert list(notes.facts(status="denied")) == [fact for fact in everything if fact.status == "denied"]
    assert everything.total == len(everything) > notes.facts().total == notes.status().facts
    with pytest.raises(InputError, match="Choose from asserted, denied"):
        notes.facts(status="false")


def test_a_denial_makes_no_neighbours(notes):
    near = {hop.tail.name: hop.status for hop in notes.neighbours("Jonas Pell")}
    assert near["Edith Marl"] == "conditional"
    assert not any("Stroud" in name for name in near)


def test_the_command_line_shows_them(notes, command):
    assert "Leeds" not in command("facts", "--store", notes.path)[1]
    assert "Leeds (reported, according to the vicar)" in command("facts", "--status", "all", "--store", notes.path)[1]


def test_exports_have_them(notes):
    def exported(format, **options):
        notes.export(file := io.BytesIO(), format, **options)
        return file.getvalue().decode("utf-8-sig")

    assert {row["status"] for row in csv.DictReader(io.StringIO(exported("csv")))} == {"asserted"}
    rows = csv.DictReader(io.StringIO(exported("csv", status=None)))
    assert {(r["head"], r["tail"]): (r["status"], r["source_name"] or None) for r in rows} == said(
        notes.facts(status=None)
    )
    assert {json.loads(line)["status"] for line in exported("jsonl", table="facts", status="denied").splitlines()} == {
        "denied"
    }
    assert '<data key="edge_source_name">the vicar</data>' in exported("graphml", status="reported")


def test_rdf_states_only_what_is_asserted(notes):
    places = notes.sparql("SELECT ?place { [] wdt:P19/schema:name ?place }")
    assert [row["place"] for row in places] == ["Cromer"]
    assert notes.sparql('ASK { [] a pbrs:bear-02 ; hop:status "reported" ; hop:source/schema:name "the vicar" }')


def test_the_pages_examples_agree_with_the_library(notes):
    facts, claims = notes.facts(), [fact for fact in notes.facts(status=None) if fact.status != "asserted"]

    def having(*properties):
        return {(fact.head.name, fact.tail.name) for fact in facts if fact.property in properties}

    def sentences(person):
        return len({mention.quote for mention in notes.mentions(person.rpartition("/")[2])})

    assert example(notes, "Births, with their sentences", "name", "born") == having("P569", "P19") != set()
    founded = {(fact.head.name, fact.tail.name) for fact in facts if fact.label == "founded by"}
    assert example(notes, "Who founded what", "founded", "founder") == founded != set()
    assert example(notes, "Marriages", "name", "spouse") == {tuple(sorted(ends)) for ends in having("P26")} != set()
    assert example(notes, "The commonest kinds of fact", "relation", "facts") == {
        *Counter(f.label for f in facts).items()
    }
    doubts = example(notes, "Hearsay, hopes and doubts", "name", "relation", "value", "status")
    assert doubts == {(f.head.name, f.label, f.tail.name, f.status) for f in claims}
    assert example(notes, "Sums of money", "amount", "currency") == {(40, "pound")}
    people = example(notes, "The people most mentioned", "person", "sentences")
    assert people == {(person, sentences(person)) for person, _ in people} != set()
    denied = {sentence for (sentence,) in example(notes, "What the sources deny", "sentence")}
    assert denied >= {quote.text for fact in notes.facts(status="denied") for quote in fact.evidence[:1]}
    assert not any("until" in sentence for sentence in denied)


@pytest.mark.parametrize(
    ("query", "meant"),
    [
        ("SELECT ?name { ?who schema:nme ?name }", "schema:name"),
        ("SELECT ?name { ?who rdf:label ?name }", "rdfs:label"),
        ("SELECT ?who { ?who a hop:Entity OPTIONAL { ?who hop:knd ?kind } FILTER BOUND(?kind) }", "hop:kind"),
        ("SELECT ?nmae { ?who schema:name ?name }", "?name"),
    ],
)
def test_a_slip_in_a_query_gets_the_nearest_term(notes, query, meant):
    assert notes.sparql(query).note.endswith(f"Did you mean {meant}?")


def test_a_mistyped_prefix_gets_the_nearest(notes):
    with pytest.raises(ParseError, match=r"no prefix shema:\. Did you mean schema:\?"):
        notes.sparql('SELECT * { ?who rdfs:label "a:b" ; shema:name ?name }')
    assert notes.sparql("SELECT ?name1 ?name2 { ?who schema:name ?name1, ?name2 }").note is None
