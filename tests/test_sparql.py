"""What a query may do, how it is stopped, and the formats of its result."""

import csv
import io
import itertools
import json
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pyoxigraph
import pytest
import rdflib

import hopstone
from hopstone import Document, InputError, ParseError, UnknownDocumentError
from hopstone.rdf import PREFIXES, Query, QueryTimeoutError, sparql

COUNT = "SELECT (COUNT(*) AS ?n) { ?d a mro:Document }"
ENDLESS = "{ ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?n ?o . ?p ?q ?r }"
RUNAWAY = f"SELECT (COUNT(*) AS ?count) {ENDLESS}"
FACTS, ENTITIES = (PREFIXES["graph"] + name for name in ("facts", "entities"))


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    with hopstone.Collection(tmp_path_factory.mktemp("sparql") / "notes.hop") as collection:
        collection.add([Document("a/1", "Ada Vane was born in Leeds. She sang an opera."), Document("b", "It rained.")])
        yield collection


def test_a_runaway_is_stopped_and_the_next_query_runs(notes):
    with pytest.raises(QueryTimeoutError, match=r"time limit of 0\.3 s"):
        notes.sparql(RUNAWAY, timeout=0.3)
    assert notes.sparql(COUNT, timeout=float("inf"))[0] == {"n": 2}


@pytest.mark.parametrize("timeout", [None, 60])
def test_a_query_that_crashes_the_engine_is_an_error(notes, timeout):
    with pytest.raises(InputError, match="crashed the SPARQL engine"):
        notes.sparql(f"SELECT ({'+'.join('1' * 45_000)} AS ?n) {{}}", timeout=timeout)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_memory_is_capped(notes, monkeypatch):
    monkeypatch.setattr(sparql, "MEMORY", 400 * 2**20)
    doubling = " ".join(f"BIND(CONCAT(?a{i}, ?a{i}) AS ?a{i + 1})" for i in range(28))
    with pytest.raises(InputError, match="out of memory at its limit of 400 MB"):
        notes.sparql(f'SELECT (STRLEN(?a28) AS ?n) {{ BIND("a" AS ?a0) {doubling} }}', timeout=60)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_the_stacks_of_many_threads_do_not_count_against_the_cap(notes):
    """A few large stacks stand in for the many that RocksDB has on a machine with many cores."""
    import resource

    notes.sparql(COUNT)
    usual = resource.getrlimit(resource.RLIMIT_STACK)
    resource.setrlimit(resource.RLIMIT_STACK, (sparql.MEMORY // 2, usual[1]))
    try:
        assert notes.sparql(COUNT, timeout=60)[0] == {"n": 2}
    finally:
        resource.setrlimit(resource.RLIMIT_STACK, usual)


def test_another_thread_can_stop_a_query(notes):
    threading.Timer(0.3, (stop := threading.Event()).set).start()
    with pytest.raises(QueryTimeoutError, match="caller's wish"):
        notes.sparql(RUNAWAY, stop=stop)


def test_the_update_is_not_timed(collect):
    def dawdle(*_):
        threading.Event().wait(3.1)

    assert collect("It rained.").sparql(COUNT, timeout=3, progress=dawdle)[0] == {"n": 1}


@pytest.mark.parametrize("form", ["SELECT *", "CONSTRUCT { ?p ?q ?r . ?a ?b ?c }"])
def test_a_limit_cuts_an_endless_result(notes, form):
    result = notes.sparql(f"{form} {ENDLESS}", limit=3, timeout=60)
    assert (len(set(result.terms)), result.truncated) == (3, True)


def test_a_result_that_just_fits_is_not_truncated(notes):
    result = notes.sparql("SELECT * { ?d a mro:Document }", limit=2)
    assert (len(result), result.truncated) == (2, False)


def test_the_protocols_graphs_replace_those_of_the_query(notes):
    born = "?who wdt:P19 ?where"
    assert notes.sparql(f"ASK FROM graph:entities {{ {born} }}", default_graphs=[ENTITIES, FACTS])
    assert not notes.sparql(f"ASK {{ {born} }}", default_graphs=[ENTITIES])
    assert not notes.sparql(f"ASK {{ {born} }}", named_graphs=[FACTS])
    assert not notes.sparql(f"ASK {{ GRAPH ?g {{ {born} }} }}", default_graphs=[FACTS])
    assert list(notes.sparql("SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }", named_graphs=[FACTS])) == [{"g": FACTS}]


@pytest.mark.parametrize(
    "bound", [{"timeout": 0}, {"timeout": float("nan")}, {"limit": 0}, {"named_graphs": ["no iri"]}], ids=str
)
def test_senseless_bounds_are_refused(notes, bound):
    with pytest.raises(InputError, match=r"must be|not an IRI"):
        notes.sparql(COUNT, **bound)


def test_threads_query_beside_a_runaway_and_an_add(collect):
    notes, is_done = collect("Ada Vane sang."), threading.Event()

    def count():
        with hopstone.Collection(notes.path) as own:
            seen = []
            while not is_done.is_set():
                seen.append(own.sparql(COUNT, timeout=60)[0]["n"])
            return [*seen, own.sparql(COUNT, timeout=60)[0]["n"]]

    def run_away():
        with hopstone.Collection(notes.path) as own:
            own.sparql(RUNAWAY, timeout=1)

    with ThreadPoolExecutor(3) as pool:
        runaway, *counters = (pool.submit(task) for task in (run_away, count, count))
        try:
            for number in range(4):
                notes.add(Document(str(number), f"Ada Vane met Piet Oost in 187{number}."))
        finally:
            is_done.set()
    assert isinstance(runaway.exception(), QueryTimeoutError)
    for seen in (counter.result() for counter in counters):
        assert seen == sorted(seen) and seen[-1] == 5


def test_a_script_needs_no_main_guard(notes, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(f"import hopstone\nprint(hopstone.Collection({str(notes.path)!r}).sparql({COUNT!r}, timeout=60))")
    assert subprocess.check_output([sys.executable, script], text=True) == "Result([{'n': 2}])\n"


def test_the_command_takes_a_timeout_and_writes_inert_csv(notes, command):
    status, _, errors = command("sparql", RUNAWAY, "--timeout", "0.3", "--store", notes.path)
    assert status == 1 and "time limit of 0.3 s" in errors
    query = r'SELECT ?x { VALUES ?x { " =1+1" "\u0000=2" "@a"@en "=3"^^xsd:integer -1e3 } }'
    output = command("sparql", query, "--format", "csv", "--store", notes.path)[1]
    assert output.splitlines() == ["x", "' =1+1", "\ufffd=2", "'@a", "'=3", "-1000"]


def test_a_malformed_query_gets_its_line_and_column_before_any_update(collect):
    notes = collect()
    with pytest.raises(ParseError, match="line 2, column 12: there is no prefix nope:") as caught:
        notes.sparql("SELECT * {\n  ?s nope:p ?o }")
    assert (caught.value.line, caught.value.column) == (2, 12)
    assert not list(notes.path.parent.glob("*.rdf/data-*"))


def test_checking_a_query_does_not_run_it():
    digits = " ".join(f"VALUES ?v{i} {{ 1 2 3 4 5 6 7 8 9 }}" for i in range(14))
    assert Query(f"ASK {{ {digits} FILTER({'+'.join(f'?v{i}' for i in range(14))} < 0) }}", timeout=20).check() is None


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("INSERT DATA { wd:Q1 a mro:Document }", "INSERT is not allowed"),
        ("PREFIX a: <urn:a> drop all", "DROP is not allowed"),
        ("ASK {} ; DELETE WHERE { ?s ?p ?o }", "DELETE is not allowed"),
        ("ASK { FILTER(<urn:nothing>(1)) }", "cannot be run"),
        ("ASK { FILTER('\ud800') }", "not UTF-8"),
        ("ASK { FILTER" + "(" * 5000 + "1" + ")" * 5000 + "}", "nested more than"),
        ("ASK {}" + " " * 200_000, "limit is 100,000"),
        ("", "line 1, column 1"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_other_queries_are_refused_with_the_reason(notes, query, message):
    with pytest.raises(InputError, match=message):
        notes.sparql(query)
    assert notes.sparql(COUNT)[0] == {"n": 2}


def test_service_and_load_are_refused_however_they_are_written(notes):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        address = f"<http://127.0.0.1:{listener.getsockname()[1]}/>"
        with pytest.raises(InputError, match="SERVICE is not allowed"):
            notes.sparql(f"SELECT * {{ SERVICE {address} {{ ?s ?p ?o }} }}", timeout=20)
        clauses = ["service silent :x", "?s ?p 3.SeRvIcE:x", "FILTER(1<2)SERVICE:x#>\n", r"\u0053ERVICE :x"]
        clauses += [r"SERVIC\U00000045:x", "BIND(:x AS ?x)SERVICE?x", "#\rSERVICESILENT:x", "?s ?p trueSERVICE:x"]
        queries = [f"ASK {{ {clause} {{ ?a ?b ?c }} }}" for clause in clauses]
        queries += ["ASK { FILTER EXISTS { SERVICE :x {} } }", "PREFIX service: <urn:s> ASK { service:x {} }"]
        for query in [*queries, "LOAD :x", "load silent:x into graph :y", r"\u004cOAD :x", "ASK {} ; LOAD :x"]:
            with pytest.raises(InputError):
                notes.sparql(f"PREFIX : {address} {query}", timeout=20)
        assert not notes.sparql(f"ASK FROM {address} {{ ?s ?p ?o }}", timeout=20)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_the_word_service_is_allowed(notes):
    query = 'PREFIX service: <urn:service> SELECT ?service { BIND("civil SERVICE" AS ?service) } # SERVICE <x> {}'
    assert list(notes.sparql(query)) == [{"service": "civil SERVICE"}]


ODD = r'"Σαπφώ <東京> & \"\\ \t\r\n]]>"'


@pytest.mark.parametrize("syntax", ["sparql-results+json", "sparql-results+xml", "tab-separated-values"])
def test_rows_read_back_the_same(notes, syntax):
    result = notes.sparql(f"""SELECT ?x ?none ?y {{ VALUES ?x {{ {ODD} "si"@it -2 wd:Q1 <<( wd:Q1 a "b" )>> }}
        BIND(BNODE() AS ?y) }}""")
    [media_type] = [each for each in result.media_types if each.endswith(syntax)]
    read = pyoxigraph.parse_query_results(
        result.serialize(media_type), pyoxigraph.QueryResultsFormat.from_media_type(media_type)
    )
    assert tuple(map(tuple, read)) == result.terms


@pytest.mark.parametrize(("syntax", "kept"), [("json", "\0\x1b"), ("xml", "\ufffd\ufffd")])
def test_another_library_reads_rows_and_booleans(notes, syntax, kept):
    def read(query):
        written = notes.sparql(query).serialize(f"application/sparql-results+{syntax}")
        return rdflib.query.Result.parse(io.BytesIO(written.encode()), syntax)

    [[value]] = read(rf'SELECT (CONCAT({ODD}, "\u0000\u001b") AS ?x) {{}}')
    assert str(value) == json.loads(ODD) + kept
    assert (read("ASK {}").askAnswer, read("ASK { FILTER(false) }").askAnswer) == (True, False)


def test_triples_read_back_in_every_syntax(notes):
    result = notes.sparql(f'CONSTRUCT {{ wd:Q1 schema:name {ODD}; vn.role:Time "\\u0000" }} {{}}')
    for media_type, nul in zip(result.media_types[:3], "\0\0\ufffd", strict=True):
        graph = rdflib.Graph().parse(data=result.serialize(media_type), format=media_type)
        assert set(map(str, graph.objects())) == {json.loads(ODD), nul}


def test_what_cannot_be_written_is_refused(notes):
    with pytest.raises(InputError, match="Ask for Turtle"):
        notes.sparql("CONSTRUCT { wd:Q1 <http://example.org/1> 1 } {}").serialize("application/rdf+xml")
    for media_type, remedy in [("text/turtle", "Only CONSTRUCT"), ("text/html", "Choose from")]:
        with pytest.raises(InputError, match=remedy):
            notes.sparql(COUNT).serialize(media_type)


def test_tsv_holds_no_formula_unless_verbatim(notes):
    result = notes.sparql('SELECT ("=1+1" AS ?x) {}')
    for verbatim, cell in [(False, "'=1+1"), (True, "=1+1")]:
        written = result.serialize("text/tab-separated-values", verbatim=verbatim)
        assert list(csv.reader(io.StringIO(written), delimiter="\t")) == [["?x"], [cell]]


def test_a_sentences_triples_are_its_named_graph_and_need_no_cache(collect):
    notes = collect("It rained. " * 203 + "Ada Vane sang an opera in Leeds.")
    triples = {quad.triple for quad in pyoxigraph.parse(notes.triples("a", 203), pyoxigraph.RdfFormat.TURTLE)}
    assert not list(notes.path.parent.glob("*.rdf"))
    graph = f"{PREFIXES['graph']}a_{notes.graphs('a')[203].metadata['span']}"
    whole = notes.sparql("CONSTRUCT WHERE { ?s ?p ?o }", default_graphs=[graph])
    assert triples == set(itertools.starmap(pyoxigraph.Triple, whole.terms)) != set()


def test_a_sentence_that_is_not_there_is_an_error(notes):
    for sentence in (-1, 2):
        with pytest.raises(InputError, match="It has 2, counted from 0"):
            notes.triples("a/1", sentence)
    with pytest.raises(UnknownDocumentError):
        notes.triples("c", 0)
