from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from SPARQLWrapper import CSV, GET, JSON, POST, POSTDIRECTLY, RDFXML, TSV, TURTLE, URLENCODED, XML, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import QueryBadFormed

BORN = 'SELECT DISTINCT ?place { ?who schema:name "Piet Oost"; wdt:P19/schema:name ?place FILTER (?place != "é&") }'
NAMES = 'CONSTRUCT WHERE { ?who schema:name "Ruth Okafor"; hop:kind ?kind }'
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"


@pytest.fixture
def wrapper(api):
    def make(query, format=JSON, method=GET, encoding=URLENCODED):
        client = SPARQLWrapper(f"{api.base_url}sparql", returnFormat=format)
        client.setQuery(query)
        client.setMethod(method)
        client.setRequestMethod(encoding)
        return client

    return make


@pytest.mark.parametrize(("method", "encoding"), [(GET, URLENCODED), (POST, URLENCODED), (POST, POSTDIRECTLY)])
def test_a_stock_client_queries_in_each_of_the_three_ways(wrapper, method, encoding):
    found = wrapper(BORN, JSON, method, encoding).queryAndConvert()
    assert found["results"]["bindings"] == [{"place": {"type": "literal", "value": "Bruges"}}]


def test_a_stock_client_gets_each_format(wrapper):
    [literal] = wrapper(BORN, XML).queryAndConvert().getElementsByTagName("literal")
    assert literal.firstChild.data == "Bruges"
    assert wrapper(BORN, CSV).queryAndConvert() == b"place\r\nBruges\r\n"
    assert wrapper(BORN, TSV).queryAndConvert() == b'?place\n"Bruges"\n'
    assert wrapper("ASK { ?who wdt:P19 ?where }").queryAndConvert()["boolean"] is True
    assert b'"Ruth Okafor"' in wrapper(NAMES, TURTLE).queryAndConvert()
    assert {str(value) for value in wrapper(NAMES, RDFXML).queryAndConvert().objects()} == {"Ruth Okafor", "person"}


def test_the_dataset_can_be_chosen(wrapper):
    client = wrapper("ASK { ?s ?p ?o }")
    client.addParameter("default-graph-uri", "urn:example:empty")
    assert client.queryAndConvert()["boolean"] is False


def test_a_malformed_query_is_a_bad_request_with_its_place(wrapper, api):
    with pytest.raises(QueryBadFormed):
        wrapper("SELECT * { ?s }").query()
    problem = api.get("/sparql", params={"query": "SELECT *\n{ ?s }"}).json()
    assert (problem["error"], problem["line"]) == ("syntax", 2)


def test_it_only_reads_and_calls_no_one(api):
    own = f"{api.base_url}sparql"
    insert = "INSERT DATA { <urn:a> <urn:b> <urn:c> }"
    refused = [
        api.post("/sparql", data={"update": insert}),
        api.post("/sparql", content=insert, headers={"Content-Type": "application/sparql-update"}),
        *(api.post("/sparql", data={"query": q}) for q in (insert, f"LOAD <{own}>", f"ASK {{ SERVICE <{own}> {{}} }}")),
    ]
    assert [each.status_code for each in refused] == [400] * 5
    assert api.get("/sparql", params={"query": "ASK { <urn:a> ?p ?o }"}).json()["boolean"] is False


def test_breaches_of_the_protocol(api):
    direct = {"Content-Type": "application/sparql-query"}
    assert api.get("/sparql").status_code == 400
    assert api.get("/sparql?query=ASK{}&query=ASK{}").status_code == 400
    assert api.post("/sparql", content="ASK {}".encode("utf-16"), headers=direct).status_code == 400
    assert api.put("/sparql", content="ASK {}", headers=direct).status_code == 405
    assert api.get("/sparql?query=ASK{}", headers={"Accept": "image/png"}).status_code == 406
    assert api.post("/sparql", content="ASK {}", headers={"Content-Type": "text/plain"}).status_code == 415


def test_a_runaway_query_is_stopped_while_the_server_goes_on_answering(serve, aldermere):
    client = serve(aldermere.path, timeout=2)
    with ThreadPoolExecutor() as pool:
        runaway = pool.submit(client.get, "/sparql", params={"query": RUNAWAY})
        answered = 0
        while not runaway.done():
            answered += client.get("/api/documents").raise_for_status().is_success
    assert (runaway.result().status_code, runaway.result().json()["error"]) == (503, "timeout")
    assert answered > 2


def test_queries_whose_clients_have_left_do_not_block_the_next(serve, aldermere):
    client = serve(aldermere.path, timeout=3600)
    client.get("/sparql", params={"query": "ASK {}"})
    for method, place in [("GET", "params"), ("POST", "data")] * 2:
        with pytest.raises(httpx.ReadTimeout):
            client.request(method, "/sparql", **{place: {"query": RUNAWAY}}, timeout=0.3)
    assert client.get("/sparql", params={"query": "ASK {}"}).json()["boolean"]


def test_a_result_that_is_cut_short_says_so(serve, aldermere):
    response = serve(aldermere.path, most_rows=3).get("/sparql", params={"query": "SELECT * { ?s ?p ?o }"})
    assert (len(response.json()["results"]["bindings"]), response.headers["Hopstone-Truncated"]) == (3, "3")
