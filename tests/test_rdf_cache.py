"""The dataset, its cache on disk and SPARQL over it, against a store that lives in memory."""

import csv
import io
import json
import multiprocessing
import random
import string
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from types import SimpleNamespace

import pytest
import rocksdict
from pyoxigraph import QueryResultsFormat, parse, parse_query_results

from hopstone.errors import InputError, StoreError
from hopstone.rdf import FORMATS, Query, RdfCache, describing, updating
from hopstone.rdf import cache as caching
from hopstone.rdf.source import (
    Assertion,
    Changes,
    DocumentRecord,
    EntityRecord,
    FactRecord,
    Passage,
    SentenceRecord,
    Value,
)
from hopstone.rdf.terms import ENTITY, GRAPH, XSD


@dataclass
class Memory:
    token: str = "one"
    records: dict = field(default_factory=dict)
    log: list = field(default_factory=list)
    read: list = field(default_factory=list)

    def put(self, *records):
        for record in records:
            self.records[type(record), record.id] = record
            self.log.append((type(record), record.id))
        return self

    def drop(self, kind, id):
        self.records.pop((kind, id), None)
        self.log.append((kind, id))

    def identity(self):
        return self.token

    def revision(self):
        return len(self.log)

    def changes(self, since):
        keys = set(self.records if since is None else self.log[since:])
        documents, entities = ([id for k, id in keys if k is kind] for kind in (DocumentRecord, EntityRecord))
        return Changes(self.revision(), documents, entities)

    def document(self, id):
        self.read.append(id)
        return self.records.get((DocumentRecord, id))

    def entity(self, id):
        return self.records.get((EntityRecord, id))


def birth(id, person="ada", year="1850", text="She was born in Leeds.", event="bear-02"):
    quote = Passage(text, 10, 10 + len(text), page=3)
    graph = f'(b / {event} :ARG1 (s / she) :location (c / city :name (n / name :op1 "Leeds")))'
    sentences = [
        SentenceRecord(Passage("Chapter 1", 0, 9), None),
        SentenceRecord(quote, graph, {"s": (10, 13)}, {"s": person, "c": "leeds"}),
    ]
    facts = [
        FactRecord(person, "place of birth", "leeds", "P19", 0.9, [quote]),
        FactRecord(person, "date of birth", Value("date", year), "P569", 0.75, [quote]),
        FactRecord(person, "had children", Value("number", "3"), None, 0.5, [Passage("Chapter", 0, 7)]),
        FactRecord(person, "fled to", "leeds", None, 0.5, [quote], Assertion("denied")),
    ]
    return DocumentRecord(id, "A life", sentences, facts)


ADA = EntityRecord("ada", "Ada Vane", "person", ["Ada Vane", "Vane"])
LEEDS = EntityRecord("leeds", "Leeds", "place", wiki="Leeds", qid="Q39121")
COUNT = "SELECT (COUNT(*) AS ?n) { ?d a mro:Document }"


def filled():
    return Memory().put(ADA, LEEDS, birth("letters/a.txt"), birth("b"))


def quads(cache, format="nquads"):
    output = io.BytesIO()
    cache.export(output, format)
    return list(parse(output.getvalue(), FORMATS[format]))


@pytest.fixture(autouse=True)
def no_wordnet(monkeypatch):
    monkeypatch.setenv("HOPSTONE_WORDNET", "none")


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return RdfCache(tmp_path_factory.mktemp("rdf"), filled())


def test_a_pronoun_leads_to_its_entity_and_its_quote(cache):
    rows = cache.query("""
        SELECT ?name ?at ?text ?start ?end ?page ?document {
          GRAPH ?graph { ?event pblr:bear-02.child ?who . ?who owl:sameAs ?entity; hop:start ?at }
          ?entity schema:name ?name .
          ?graph prov:wasDerivedFrom ?quote .
          ?quote mro:hasContent ?text; hop:start ?start; hop:end ?end; hop:page ?page;
                 prov:wasQuotedFrom/schema:identifier ?document
        } ORDER BY ?document""")
    same = {"name": "Ada Vane", "at": 10, "text": "She was born in Leeds.", "start": 10, "end": 32, "page": 3}
    assert list(rows) == [{**same, "document": "b"}, {**same, "document": "letters/a.txt"}]


def test_a_fact_stated_twice_is_one_triple_with_two_sources(cache):
    rows = cache.query("""SELECT ?born ?children ?alias {
        ?who wdt:P19/owl:sameAs wd:Q39121, dbpedia:Leeds; wdt:P569 ?born; relation:had_children ?children;
             schema:alternateName ?alias }""")
    assert list(rows) == [{"born": "1850", "children": 3, "alias": "Vane"}]
    rows = cache.query('SELECT ?sure { [] a hop:Fact; rdfs:label "date of birth"; hop:confidence ?sure }')
    assert list(rows) == [{"sure": 0.75}] * 2


def test_the_exports_agree_and_no_triple_is_in_two_graphs(cache):
    everything = quads(cache)
    assert set(quads(cache, "trig")) == set(everything)
    union = {quad.triple for quad in everything}
    assert {quad.triple for quad in quads(cache, "turtle")} == union
    assert len(union) == len(everything) == len(cache.query("SELECT * { ?s ?p ?o }"))
    with pytest.raises(InputError, match="nquads, trig, turtle"):
        cache.export(io.BytesIO(), "xml")


@pytest.mark.parametrize("format", FORMATS)
def test_any_text_and_id_survive_an_export(tmp_path, format):
    text, id = 'Δ\0\x1b "東京" \\ \u2028\r\n', "../a b#?%\0é>."
    source = Memory().put(birth(id, person=id, year="c. 1850", text=text), EntityRecord(id, text, "person"))
    assert {text, id, "c. 1850"} <= {quad.object.value for quad in quads(RdfCache(tmp_path, source), format)}


@pytest.mark.parametrize("seed", range(2))
def test_after_any_changes_it_equals_a_fresh_build(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(updating, "_BULK", 2)
    chance, source = random.Random(seed), Memory()
    cache = RdfCache(tmp_path / "kept", source)
    for step in range(10):
        for _ in range(chance.randint(1, 4)):
            id, person = chance.choice("abcd"), chance.choice(["ada", "bea"])
            match chance.randrange(6):
                case 0 | 1:
                    source.drop(DocumentRecord, id)
                case 2:
                    source.put(EntityRecord(person, f"Name {step}", "person", qid=f"Q{step}"))
                case 3:
                    source.drop(EntityRecord, person)
                case _:
                    event = chance.choice(["bear-02", "die-01", "zorp-01"])
                    source.put(birth(id, person, chance.choice(["1850", "1850-02-03"]), "xyz" * step, event))
        if chance.random() < 0.3:
            cache.erase(lambda: None)
        assert set(quads(cache)) == set(quads(RdfCache(tmp_path / str(step), source)))
    for kind, id in list(source.records):
        source.drop(kind, id)
    assert set(quads(cache)) == set(quads(RdfCache(tmp_path / "empty", Memory())))


def test_workers_give_the_same_quads(cache, tmp_path, monkeypatch):
    alone = set(quads(cache))
    monkeypatch.setattr(caching, "_FEW", 0)  # so it is compacted, too
    monkeypatch.setattr(describing, "_BATCH", 1)
    monkeypatch.setattr(describing, "_BATCHES_WORTH_A_POOL", 2)
    monkeypatch.setattr(describing.loky, "cpu_count", lambda **_: 2)
    monkeypatch.setattr(describing.Describer, "document", None)  # which the workers still have
    assert set(quads(RdfCache(tmp_path, filled()))) == alone


def test_the_sentences_graphs_are_made_when_a_query_first_needs_them(tmp_path):
    source, births = filled(), "SELECT * { ?birth a pbrs:bear-02 }"
    cache = RdfCache(tmp_path, source)
    assert (cache.query(COUNT)[0], cache.is_whole()) == ({"n": 2}, False)
    source.put(birth("c"))
    assert (cache.query(COUNT)[0], cache.is_whole()) == ({"n": 3}, False)
    assert (cache.is_current(whole=False), cache.is_current()) == (True, False)
    assert (len(cache.query(births)), cache.is_whole()) == (3, True)
    source.put(birth("d")).read.clear()
    assert (cache.query(COUNT)[0], len(cache.query(births)), source.read) == ({"n": 4}, 4, ["d"])


IN_THE_CORE = """
SELECT * { ?who schema:name ?name ; wdt:P19 [ schema:name ?place ] }
SELECT * { ?who (wdt:P19|^wdt:P19)+ ?other . ?other rdfs:label ?name FILTER (?name < "M" && ?name > "A") }
SELECT * { entity:ada ?p ?o OPTIONAL { ?o rdfs:label ?name } }
SELECT * { { ?x a hop:Fact } UNION { ?x hop:kind "place" } ?x rdfs:label ?name MINUS { ?x owl:sameAs wd:Q39121 } }
SELECT * { GRAPH graph:entities { ?s ?p ?o } VALUES ?p { rdfs:label } FILTER NOT EXISTS { ?s owl:sameAs ?same } }
PREFIX s: <https://schema.org/> construct { ?d a 1 } where { ?d s:identifier "b"^^xsd:string ; a ?class } # { ?s ?p ?o }
SELECT ?n { { SELECT (COUNT(*) AS ?n) { ?s mro:hasContent ?text ; hop:start ?start } } }
"""
BEYOND_IT = """
ASK {}
DESCRIBE ?who { ?who wdt:P19 [] }
SELECT * { ?x rdfs:label ?name }
SELECT * { ?x a dul:Event }
SELECT * { ?who wdt:P19 [] . ?mention owl:sameAs ?who }
SELECT * { ?who wdt:P19 [] ; ^owl:sameAs ?mention }
SELECT * { ?x wdt:P19* ?y }
SELECT * { ?x wdt:P19|rdfs:label ?y }
SELECT * { ?x !wdt:P19 ?y }
SELECT * { ?x rdfs:label ?name OPTIONAL { ?x wdt:P19 ?place } }
SELECT * { ?d a mro:Document OPTIONAL { ?x wdt:P19 ?place } ?x rdfs:label ?name }
SELECT * { { ?x a hop:Fact } UNION { ?y a hop:Fact } ?x rdfs:label ?name }
SELECT * { ?x a hop:Fact { ?d a mro:Document OPTIONAL { ?x owl:sameAs ?same } } }
SELECT * { ?x a hop:Fact { SELECT ?name { ?x rdfs:label ?name } } }
SELECT * { ?who wdt:P19 [] FILTER (1 < 2 && EXISTS { [] owl:sameAs ?who }) }
SELECT (EXISTS { [] a pbrs:bear-02 } AS ?any) { ?who wdt:P19 [] }
SELECT * { ?who wdt:P19 [] GRAPH ?g {} }
SELECT * { GRAPH graph:meta { ?s ?p ?o } }
PREFIX wdt: <http://www.w3.org/2000/01/rdf-schema#> SELECT * { ?x wdt:label ?name }
"""


def test_a_query_that_stays_in_the_core_finds_there_what_it_finds_in_the_whole(cache, tmp_path):
    core = RdfCache(tmp_path, filled())
    cache.update()
    for query in IN_THE_CORE.strip().splitlines():
        found = sorted(map(str, core.query(query).terms))
        assert found and found == sorted(map(str, cache.query(query).terms)), query
        assert not core.is_whole(), query
    assert [query for query in BEYOND_IT.strip().splitlines() if not Query(query).needs_whole] == []


def test_only_what_changed_is_read(tmp_path):
    source, seen = filled(), []
    RdfCache(tmp_path, source).update()
    source.put(birth("c")).read.clear()
    for _ in range(2):
        assert RdfCache(tmp_path, source, lambda *step: seen.append(step)).query(COUNT)[0] == {"n": 3}
    assert (source.read, seen) == (["c"], [(1, 1)])


@pytest.mark.parametrize("token", ["another store", "one"], ids=["replaced", "restored"])
def test_it_is_rebuilt_for_a_store_that_it_does_not_follow_from(tmp_path, token):
    RdfCache(tmp_path, filled()).update()
    other = Memory(token).put(*[birth("z")] * (1 if token == "one" else 9))
    assert RdfCache(tmp_path, other).query(COUNT)[0] == {"n": 1}


@pytest.mark.parametrize("pattern", ["state.json", "data-*/CURRENT", "data-*/MANIFEST*", "data-*/*.sst"])
def test_it_is_rebuilt_when_damaged(tmp_path, pattern):
    cache = RdfCache(tmp_path, filled())
    cache.update()
    for file in tmp_path.glob(pattern):
        file.write_text("rubbish")
    assert cache.query(COUNT)[0] == {"n": 2}


def test_it_is_rebuilt_after_an_interrupted_update(tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    source = filled()
    RdfCache(tmp_path, source).update()
    with pytest.raises(KeyboardInterrupt):
        RdfCache(tmp_path, source.put(birth("b", year="1851")), interrupt).update()
    rows = RdfCache(tmp_path, source).query("SELECT ?year { ?who wdt:P569 ?year } ORDER BY ?year")
    assert [row["year"] for row in rows] == ["1850", "1851"]


def test_after_an_erasure_only_what_changed_is_read(tmp_path):
    source = filled().put(birth("c"))
    cache = RdfCache(tmp_path, source)
    cache.update()
    source.put(birth("c", year="1851")).drop(DocumentRecord, "b")
    source.read.clear()
    cache.erase(lambda: setattr(source, "log", [(None, None)] * source.revision()))
    assert (source.read, cache.is_current()) == ([], False)
    assert (cache.query(COUNT)[0], source.read) == ({"n": 2}, ["c"])


def test_no_string_of_an_erased_document_is_left_in_the_files(tmp_path):
    """The strings are of letters at random, which compression leaves as they are."""

    def secret(length):
        secrets.append("".join(chance.choices(string.ascii_letters, k=length)))
        return secrets[-1]

    def left():
        data = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
        return [each for each in secrets if each[3:-3].encode() in data or each.encode().hex().upper().encode() in data]

    source, secrets, chance = filled(), [], random.Random(0)
    cache = RdfCache(tmp_path, source)
    for id in ("first built", "replaced", "replaced", "added later"):
        person = EntityRecord(secret(12), secret(12), "person", [secret(30)])
        source.put(person, birth(id, person.id, secret(12), secret(40), f"{secret(20)}-01"))
        cache.update()
    for kind, id in source.records.keys() - filled().records.keys():
        source.drop(kind, id)
    assert left() == secrets
    source.read.clear()
    cache.erase(lambda: None)
    assert (left(), cache.query(COUNT)[0], "b" in source.read) == ([], {"n": 2}, False)


@pytest.mark.parametrize("text", [ENTITY["ada"].value, GRAPH["facts"].value, "1" * 60, XSD["decimal"].value])
def test_a_string_that_another_term_shares_is_not_erased(tmp_path, text):
    long_number = FactRecord("ada", "owed", Value("number", "1" * 60), None, 0.5, [])
    source = filled().put(birth("c", text=text), DocumentRecord("d", None, [], [long_number]))
    cache = RdfCache(tmp_path / "kept", source)
    cache.update()
    source.drop(DocumentRecord, "c")
    cache.erase(lambda: None)
    assert set(quads(cache)) == set(quads(RdfCache(tmp_path / "fresh", source)))


@pytest.mark.parametrize("mishap", ["most has changed", "unreadable", "no list of strings"])
def test_what_is_not_purged_is_deleted(tmp_path, monkeypatch, mishap):
    source = filled()
    cache = RdfCache(tmp_path, source)
    cache.update()
    source.drop(DocumentRecord, "b")
    if mishap == "most has changed":
        monkeypatch.setattr(caching, "_FEW", 0)
    elif mishap == "unreadable":
        monkeypatch.setattr(rocksdict, "Rdict", None)
    else:
        (tmp_path / "retired.jsonl").unlink()
    cache.erase(lambda: None)
    assert [file.name for file in tmp_path.iterdir()] == ["lock"]
    assert cache.query(COUNT)[0] == {"n": 1}


def test_discarding_leaves_no_text(tmp_path):
    cache = RdfCache(tmp_path, filled())
    cache.update()
    cache.discard()
    assert [file.name for file in tmp_path.iterdir()] == ["lock"]
    assert cache.query(COUNT)[0] == {"n": 2}


def test_a_query_gets_through_though_every_build_is_discarded(tmp_path, monkeypatch):
    cache, remover = RdfCache(tmp_path, filled()), RdfCache(tmp_path, filled())
    lock = cache._folder.locked
    monkeypatch.setattr(cache._folder, "locked", lambda *arguments: remover.discard() or lock(*arguments))
    assert cache.query(COUNT)[0] == {"n": 2}


def test_a_log_that_is_emptied_during_an_update_is_not_trusted(tmp_path):
    def erased_just_then(since):
        source.token = "two"
        return Memory.changes(source, None) if since is None else Changes(source.revision())

    source = filled()
    RdfCache(tmp_path, source).update()
    source.drop(DocumentRecord, "b")
    source.changes = erased_just_then
    assert RdfCache(tmp_path, source).query(COUNT)[0] == {"n": 1}


def test_a_folder_that_cannot_be_made_is_reported(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="RDF cache"):
        RdfCache(tmp_path / "file" / "rdf", filled()).query(COUNT)


@pytest.mark.parametrize("kind", ["threads", "processes"])
def test_many_may_query_while_one_of_them_builds(tmp_path, kind):
    source = filled()
    if kind == "threads":
        with ThreadPoolExecutor(4) as pool:
            results = list(pool.map(RdfCache(tmp_path, source).query, [COUNT] * 8))
        assert len(source.read) == 2
    else:  # the workers cannot import this module, so they get a source that is made of the standard library
        with ProcessPoolExecutor(3, multiprocessing.get_context("spawn")) as pool:
            results = list(pool.map(RdfCache(tmp_path, portable(source)).query, [COUNT] * 6))
    assert {result[0]["n"] for result in results} == {2}


def portable(source):
    return SimpleNamespace(
        identity=partial(str, source.identity()),
        revision=partial(int, source.revision()),
        changes={since: source.changes(since) for since in (None, source.revision())}.get,
        document={id: source.document(id) for id in source.changes(None).documents}.get,
        entity={id: source.entity(id) for id in source.changes(None).entities}.get,
    )


def test_ask_construct_and_describe(cache):
    assert cache.query("ASK { entity:ada wdt:P19 entity:leeds }")
    no = cache.query("ASK { entity:leeds wdt:P19 ?where }")
    assert (bool(no), list(no), json.loads(no.to_json())["boolean"]) == (False, [{"answer": False}], False)
    built = cache.query("CONSTRUCT { ?e schema:knows 1 } { ?x owl:sameAs ?e . ?e hop:kind 'person' }")
    assert len(built) == 1 and "entity:ada schema:knows 1 ." in built.to_turtle()
    assert {"Leeds", "place"} <= {row["object"] for row in cache.query("DESCRIBE entity:leeds")}


def test_from_replaces_the_union(cache):
    assert not cache.query("ASK FROM graph:entities { ?s wdt:P19 ?o }")
    assert cache.query("ASK FROM graph:facts { ?s wdt:P19 ?o }")
    assert cache.query("ASK { ?from wdt:P19 ?o; ^owl:sameAs [] } # from")


def test_results_as_values_csv_and_json(cache):
    result = cache.query("""SELECT ?text ?n ?x ?yes ?day ?none ?iri ?word {
        VALUES (?text ?n ?x ?yes ?day ?iri ?word) { ("=1,é" -2 0.5 true "1850-02-03"^^xsd:date wd:Q1 "si"@it) } }""")
    iri = "http://www.wikidata.org/entity/Q1"
    assert list(result[0].values()) == ["=1,é", -2, 0.5, True, "1850-02-03", None, iri, "si"]
    rest = ["-2", "0.5", "true", "1850-02-03", "", iri, "si"]
    assert list(csv.reader(io.StringIO(result.to_csv()))) == [list(result.variables), ["'=1,é", *rest]]
    assert result.to_csv(verbatim=True).splitlines()[1].startswith('"=1,é",')
    assert tuple(map(tuple, parse_query_results(result.to_json(), QueryResultsFormat.JSON))) == result.terms
