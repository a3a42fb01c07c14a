"""`hopstone mcp`, through the SDK's client over standard input and output."""

import asyncio
import contextlib
import json
import os
import subprocess
import sys

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

import hopstone
from hopstone import Answer, Document, Quote, Step
from hopstone.apps.mcp import replies, server, tools

FIRST_PAGE = "Ada Vane was born in Leeds in 1850.\n\n"
LIFE = FIRST_PAGE + "She studied with Piet Oost in Antwerp. She died in York in 1921."
DOCUMENTS = [
    Document("life.pdf", LIFE, pages=(0, len(FIRST_PAGE))),
    Document("oost", "Piet Oost was an engraver. Piet Oost married Clara Maes in 1841."),
    Document("father", "Tom Hale (1800–1860) was a miller."),
    Document("son", "Tom Hale (1835–1910) was a banker."),
    Document(
        "odd",
        "Σαπφώ wrote to 李白 \0\x1b[2J\x9b\u202e about the harvest.\n\n" + "Rain fell on the hills all day. " * 300,
    ),
]


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    with hopstone.Collection(tmp_path_factory.mktemp("mcp") / "notes.hop") as collection:
        collection.add(DOCUMENTS)
        yield collection


@pytest.fixture(scope="module")
def session(notes):
    arguments = ["-m", "hopstone", "mcp", "--store", str(notes.path)]
    client = Client(StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ)))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield portal, client


@pytest.fixture
def call(session, notes):
    """Calls a tool. Every reply must be small, and every quote in it must slice its document."""
    portal, client = session

    def check(part):
        if {"document", "text", "start", "end"} <= part.keys():
            assert notes.text(part["document"])[part["start"] : part["end"]] == part["text"]
        return part

    def run(tool, **arguments):
        result = portal.call(client.call_tool, tool, arguments)
        [content] = result.content
        assert len(content.text) <= replies.LONGEST
        assert not {"\x1b", "\x9b", "\u202e"} & set(content.text)
        if result.is_error:
            return content.text
        assert json.loads(content.text, object_hook=check) == result.structured_content
        return result.structured_content

    return run


def every(call, tool, name, /, **arguments):
    pages = [call(tool, **arguments)]
    while "next_offset" in pages[-1]:
        pages.append(call(tool, **arguments, offset=pages[-1]["next_offset"]))
    assert len(pages) > 1
    return [item for page in pages for item in page[name]]


def test_the_tools_are_described_and_read_only(session):
    portal, client = session
    tools = portal.call(client.list_tools).tools
    assert [tool.name for tool in tools] == "search ask verify relate entity facts conflicts passage sparql".split()
    for tool in tools:
        assert (tool.annotations.read_only_hint, tool.annotations.open_world_hint) == (True, False)
        assert tool.description and "collection" not in tool.input_schema["properties"]


def test_documents_that_agree_have_no_conflicts(call):
    assert call("conflicts", entity="Ada Vane") == {"total": 0, "conflicts": []}


def test_search_cites_and_pages(call, notes):
    [hit] = call("search", query="Who studied in Antwerp?", limit=1)["hits"]
    assert (hit["document"], hit["page"]) == ("life.pdf", 1 if hit["start"] == 0 else 2)
    hits = every(call, "search", "hits", query="rain", limit=4)
    assert [(hit["document"], hit["start"]) for hit in hits] == [
        (h.document, h.start) for h in notes.search("rain", 99)
    ]


def test_ask_answers_with_its_page_or_says_that_it_cannot(call):
    answer = call("ask", question="Where did Ada Vane die?")
    quote = answer["evidence"][-1]
    assert (answer["text"], quote["text"], quote["page"]) == ("York", "She died in York in 1921.", 2)
    assert call("ask", question="What was the name of Ada Vane's horse?", mode="reader")["text"] is None


def test_verify_gives_a_verdict_for_each_claim(call):
    born, died = call("verify", text="Ada Vane was born in 1850. She died in 1930.")["findings"]
    assert (born["verdict"], died["verdict"], died["against"][0]["page"]) == ("supported", "contradicted", 2)
    assert "empty" in call("verify", text=" ")


def test_relate_gives_a_sentence_for_each_hop(call):
    path = call("relate", head="Ada Vane", tail="Clara Maes")["paths"][0]
    assert [bridge["name"] for bridge in path["bridges"]] == ["Piet Oost"]
    assert [hop["evidence"][0]["document"] for hop in path["hops"]] == ["life.pdf", "oost"]


def test_an_entity_has_its_mentions_and_its_namesakes(call):
    mentions = every(call, "entity", "mentions", name="ada vane", limit=2)
    assert [mention["text"] for mention in mentions] == ["Ada Vane", "She", "She"]
    one = call("entity", name="Tom Hale")
    other = call("entity", name=one["namesakes"][0]["entity"]["id"])
    assert {one["quote"]["document"], other["quote"]["document"]} == {"father", "son"}


def test_facts_are_paged_and_filtered(call, notes):
    facts = every(call, "facts", "facts", limit=3)
    assert [(fact["head"]["id"], fact["label"]) for fact in facts] == [(f.head.id, f.label) for f in notes.facts()]
    found = call("facts", entity="Piet Oost", document="oost")
    assert (
        found["total"] == len(notes.facts(entity="Piet Oost", document="oost")) < len(notes.facts(entity="Piet Oost"))
    )


def test_passages_tile_a_document(call, notes):
    first = call("passage", document="odd", length=8000)
    rest = call("passage", document="odd", start=first["next_start"], length=8000)
    assert (first["text"] + rest["text"], "next_start" in rest) == (notes.text("odd"), False)
    assert call("passage", document="life.pdf", start=len(FIRST_PAGE), length=11)["pages"] == [2]
    assert call("passage", document="life.pdf")["pages"] == [1, 2]


def test_sparql_is_paged_by_size_as_well_as_by_number(call):
    values = " ".join(f'({number} "{"x" * 900}")' for number in range(60))
    rows = every(call, "sparql", "rows", query=f"SELECT * {{ VALUES (?n ?text) {{ {values} }} }} ORDER BY ?n")
    assert [row["n"] for row in rows] == list(range(60))
    query = 'SELECT ?page { ?s mro:hasContent "She died in York in 1921."; hop:page ?page }'
    assert call("sparql", query=query) == {"rows": [{"page": 2}]}
    [row] = call("sparql", query="SELECT (GROUP_CONCAT(?o) AS ?all) (1e0/0 AS ?n) { ?s rdfs:label ?o }")["rows"]
    assert (len(row["all"]), row["n"], row["truncated"]) == (2000, "inf", True)


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("entity", {"name": "Ada Vame"}, "Near matches: Ada Vane"),
        ("passage", {"document": "life"}, "Near matches: life.pdf"),
        ("passage", {"document": "oost", "start": 999}, "has only 64 characters"),
        ("search", {"query": "x" * 50_000}, "at most 1000 characters"),
        ("facts", {"limit": 0}, "greater than or equal to 1"),
        ("sparql", {"query": "SELECT *\n{ ?s }"}, "line 2, column"),
        ("sparql", {"query": "DROP ALL"}, "only reads"),
        ("sparql", {"query": f"SELECT ({'+'.join('1' * 45_000)} AS ?n) {{}}"}, "Simplify it"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_an_error_says_what_to_do_and_the_server_goes_on(call, tool, arguments, message):
    assert message in call(tool, **arguments)
    assert call("passage", document="oost", length=9)["text"] == "Piet Oost"


def test_calls_may_overlap_and_see_what_is_added(session, call, notes):
    portal, client = session
    notes.add(Document("late", "Ruth Okafor was born in Lagos."))
    calls = [("facts", {"document": "late"}), ("sparql", {"query": "DESCRIBE entity:ruth-okafor"})] * 3
    for future in [portal.start_task_soon(client.call_tool, *each) for each in calls]:
        assert "Ruth Okafor" in future.result().content[0].text
    notes.remove("late")
    assert "There is no document" in call("facts", document="late")


def test_a_large_answer_is_cut_and_its_quotes_still_slice():
    quote = Quote("d" * 300, "word " * 5000, 100, 25_100, page=4)
    steps = (Step("Who?", None, 0.5, (quote,) * 30, subgraph="(" * 9000),) * 30
    reply = replies.bounded(Answer("Ada", 0.91234, (quote,), steps=steps, conflicts=(Answer("Bea", 0.4, (quote,)),)))
    assert len(json.dumps(reply)) <= replies.LONGEST
    assert (reply["text"], reply["confidence"], reply["truncated"]) == ("Ada", 0.912, True)
    assert (reply["conflicts"][0]["text"], reply["steps"][0]["answer"]) == ("Bea", None)
    [cut] = reply["evidence"]
    assert (cut["document"], cut["page"], cut["truncated"]) == (quote.document, 4, True)
    assert cut["text"] == quote.text[: cut["end"] - cut["start"]] != quote.text


def test_a_cancelled_query_does_not_block_the_next(notes):
    async def cancel_and_ask(desk):
        sparql = desk.bind(tools.sparql)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(sparql(query=runaway), 0.5)
        return await asyncio.wait_for(sparql(query="ASK {}"), 120)

    runaway = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
    with pytest.MonkeyPatch.context() as patch, contextlib.closing(server._Desk(notes.path)) as desk:
        patch.setattr(tools, "SPARQL_SECONDS", 200)
        assert asyncio.run(cancel_and_ask(desk)).structured_content == {"rows": [{"answer": True}]}


def test_standard_output_is_all_protocol_and_the_server_ends_with_its_input(notes):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "0"}}
    requests = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "search", "arguments": {"query": "Σαπφώ"}}},
    ]
    command = [sys.executable, "-m", "hopstone", "mcp", "--store", notes.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server:
        answers = []
        for request in requests:
            print(json.dumps({"jsonrpc": "2.0", **request}), file=server.stdin, flush=True)
            answers += [json.loads(server.stdout.readline())] if "id" in request else []
        assert (server.communicate()[0], server.returncode) == ("", 0)
    assert answers[1]["result"]["structuredContent"]["hits"][0]["text"].startswith("Σαπφώ wrote to 李白")


def test_without_a_store_it_does_not_start(command, tmp_path):
    status, output, errors = command("mcp")
    assert (status, output, list(tmp_path.iterdir())) == (1, "", [])
    assert "There is no store" in errors
