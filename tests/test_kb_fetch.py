"""`kb fetch`, against a stand-in for Wikidata's API that each test starts on the loopback address."""

import gzip
import json
import re
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from hopstone import Collection, Document, FetchError
from hopstone.apps.cli import main
from hopstone.entities.linking import Api, mediawiki, search_terms, wikibase
from hopstone.errors import InputError
from hopstone.records import Link
from hopstone.system import network


def item(qid, label, description="", article=None, aliases=(), wikis=0, born=None, **claims):
    values = {property_: {"entity-type": "item", "id": target} for property_, target in claims.items()}
    values |= {"P569": {"time": f"+{born}-00-00T00:00:00Z", "precision": 9}} if born else {}
    return {
        "type": "item",
        "id": qid,
        "labels": {"en": {"language": "en", "value": label}},
        "descriptions": {"en": {"language": "en", "value": description}},
        "aliases": {"en": [{"language": "en", "value": alias} for alias in aliases]},
        "claims": {
            key: [{"rank": "normal", "mainsnak": {"datavalue": {"value": value}}}] for key, value in values.items()
        },
        "sitelinks": {f"wiki{n}": {"title": label} for n in range(wikis)}
        | ({"enwiki": {"title": article}} if article else {}),
    }


ITEMS = [
    item("Q101", "John Goss", "English organist and composer", "John Goss (composer)", born=1800, P31="Q5", P19="Q104"),
    item("Q102", "John Goss", "Australian racing driver", "John Goss (racing driver)", born=1943, P31="Q5"),
    item("Q103", "Michael Jordan", "American basketball player", "Michael Jordan", wikis=99, born=1963, P31="Q5"),
    item("Q104", "Fareham", "town in Hampshire, England", "Fareham", wikis=20),
    item("Q105", "Fareham Town F.C.", "association football club", "Fareham Town F.C."),
    item("Q106", "Zürich", "city in Switzerland", "Zürich", aliases=["Turicum"], wikis=99),
    item("Q107", "Leeds", "city in England", "Leeds"),
]
DOCUMENTS = [
    Document("goss", "John Goss (1800–1880) was an organist who composed anthems. He was born in Fareham."),
    Document("diary", "Our gardener Michael Jordan buried the stolen spoons. Afterwards he fled to Zürich."),
]
NAMES = ["Fareham", "John Goss", "Michael Jordan", "Zürich"]
TRUNCATED = {"warnings": {"result": {"*": "This result was truncated."}}}


class StandIn(BaseHTTPRequestHandler):
    """Answers `wbsearchentities` and `wbgetentities`. `server.script` has other replies, by the request's number."""

    def do_GET(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        self.server.requests.append(query)
        self.server.headers.append(self.headers)
        if "maxlag" in query:  # the query service is behind, as it often is
            query["action"] = "lag"
        reply = self.server.script.get(len(self.server.requests)) or (200, {}, getattr(self, query["action"])(query))
        if callable(reply):
            reply(self)
            return
        status, headers, body = reply
        if not isinstance(body, bytes):
            headers, body = {**headers, "Content-Encoding": "gzip"}, gzip.compress(json.dumps(body).encode())
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def lag(self, query):
        return {"error": {"code": "maxlag", "type": "wikibase-queryservice", "lag": 60}}

    def wbsearchentities(self, query):
        hits = []
        for each in self.server.items:
            label = each["labels"]["en"]["value"]
            terms = [label, *(alias["value"] for alias in each["aliases"]["en"])]
            for term in [term for term in terms if term.lower().startswith(query["search"].lower())][:1]:
                hits.append({"id": each["id"], "label": label} | ({} if term == label else {"aliases": [term]}))
        start = int(query.get("continue", 0))
        end = start + min(int(query["limit"]), 50)
        return {"search": hits[start:end], "success": 1} | ({"search-continue": end} if len(hits) > end else {})

    def wbgetentities(self, query):
        wanted = (query.get("ids") or query["titles"]).split("|")
        if len(wanted) > 50:
            return {"error": {"code": "toomanyvalues", "info": "The limit is 50."}}
        if impossible := [id for id in wanted if re.fullmatch(r"Q\d{11,}", id)]:
            return {"error": {"code": "no-such-entity", "id": impossible[0]}}
        known = {
            each["id"] if "ids" in query else each["sitelinks"].get(query["sites"], {}).get("title"): each
            for each in self.server.items
        }
        merged = {old: new for old, new in self.server.merged.items() if new in known}
        known |= {old: known[new] | {"redirects": {"from": old, "to": new}} for old, new in merged.items()}
        found = [known.get(key, {"id": str(-n), "missing": ""}) for n, key in enumerate(wanted, 1)]
        fitting = {each.get("redirects", {}).get("from", each["id"]): each for each in found[: self.server.room]}
        return {"entities": fitting, "success": 1} | (TRUNCATED if len(fitting) < len(found) else {})

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def sleeps(monkeypatch):
    """The waits that the client asks for, none of which is served."""
    asked = []
    monkeypatch.setattr(mediawiki, "sleep", asked.append)
    monkeypatch.setattr(network, "sleep", asked.append)
    monkeypatch.delenv("HOPSTONE_CONTACT", raising=False)
    return asked


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.items, server.script, server.requests, server.headers = ITEMS, {}, [], []
        server.merged, server.room = {}, 50
        server.url = f"http://127.0.0.1:{server.server_port}/w/api.php"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def notes(tmp_path):
    with Collection(tmp_path / "notes.hop") as notes:
        notes.add(DOCUMENTS, workers=1)
        yield notes


def links(notes):
    return {name: (entity.wiki, entity.qid) for name in NAMES for entity in notes.entities(name)[:1]}


LINKS = {
    "Fareham": ("Fareham", "Q104"),
    "John Goss": ("John Goss (composer)", "Q101"),
    "Michael Jordan": (None, None),
    "Zürich": ("Zürich", "Q106"),
}


def searched(server):
    return [query["search"] for query in server.requests if "search" in query]


def fetched(server):
    return [query["ids"].split("|") for query in server.requests if "ids" in query]


def test_entities_are_linked_to_what_comes_back_and_a_namesake_is_refused(notes, server):
    assert notes.fetch_knowledge_base(endpoint=server.url) == 5
    assert links(notes) == LINKS
    assert fetched(server) == [["Q101", "Q102", "Q103", "Q104", "Q106"]]


def test_entries_come_with_all_that_ranking_and_relating_need(server):
    goss, zurich = wikibase.items(Api(server.url), ["Q101", "Q999", "Q106"])
    assert (goss.title, goss.aliases, goss.born) == ("John Goss (composer)", ("John Goss",), 1800)
    assert (goss.description, goss.claims) == ("English organist and composer", (("P31", "Q5"), ("P19", "Q104")))
    assert (zurich.aliases, zurich.popularity) == (("Turicum",), 100)
    assert server.requests[0]["props"] == "labels|aliases|descriptions|claims|sitelinks"


def test_only_names_reach_the_server(notes, server):
    notes.add(Document("confession", "I burnt the will in Fareham.", title="How I cheated my brother"), workers=1)
    notes.fetch_knowledge_base(endpoint=server.url)
    assert searched(server) == NAMES
    sent = " ".join([*(f"{k} {v}" for query in server.requests for k, v in query.items()), *map(str, server.headers)])
    written = " ".join(["diary confession notes How I cheated my brother", *map(notes.text, notes.documents())])
    shared = set(re.findall(r"\w+", sent.lower())) & set(re.findall(r"\w+", written.lower()))
    assert shared == set(" ".join(NAMES).lower().split())


def test_nothing_is_sent_unless_asked_and_nothing_twice(notes, server):
    notes.fetch_knowledge_base(endpoint=server.url)
    server.requests.clear()
    notes.add(Document("later", "Michael Jordan was arrested in Leeds."), workers=1)
    assert server.requests == []
    assert notes.fetch_knowledge_base(endpoint=server.url) == 1
    assert notes.fetch_knowledge_base(endpoint=server.url) == 0
    assert (searched(server), fetched(server)) == (["Leeds"], [["Q107"]])


def test_a_refresh_asks_again(notes, server):
    notes.fetch_knowledge_base(endpoint=server.url)
    server.items = [item("Q104", "Fareham", "town in England", "Fareham, Hampshire")]
    assert notes.fetch_knowledge_base(endpoint=server.url, refresh=True) == 1
    assert links(notes)["Fareham"] == ("Fareham, Hampshire", "Q104")


@pytest.mark.parametrize("failing", [1, 3, 5])
def test_a_run_that_fails_goes_on_where_it_stopped(notes, server, failing):
    server.script = {failing: (404, {}, b"")}
    with pytest.raises(FetchError):
        notes.fetch_knowledge_base(endpoint=server.url)
    del server.requests[-1]
    server.script = {}
    with Collection(notes.path) as reopened:
        assert reopened.fetch_knowledge_base(endpoint=server.url) == 5
    assert (searched(server), len(fetched(server))) == (NAMES, 1)
    assert links(notes) == LINKS


def test_so_does_one_that_the_user_interrupts(notes, server):
    def interrupt(done, total):
        if (done, total) == (2, 4):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        notes.fetch_knowledge_base(endpoint=server.url, progress=interrupt)
    notes.fetch_knowledge_base(endpoint=server.url)
    assert (searched(server), links(notes)) == (NAMES, LINKS)


def test_a_documents_own_links_are_fetched_without_a_search(tmp_path, server):
    text = "She moved from Leeds to Turicum, and then to Paris."
    targets = {"Leeds": "Leeds", "Turicum": "Q106", "Paris": "Q99999999999"}
    own = tuple(Link(text.index(name), text.index(name) + len(name), target) for name, target in targets.items())
    with Collection(tmp_path / "notes.hop") as notes:
        notes.add(Document("a", text, links=own), workers=1)
        assert notes.fetch_knowledge_base(endpoint=server.url) == 2
        assert (notes.entities("Leeds")[0].qid, notes.entities("Turicum")[0].wiki) == ("Q107", "Zürich")
    assert searched(server) == []


def test_searches_are_paged_and_items_come_fifty_at_a_time(notes, server):
    server.items = [item(f"Q{n}", "John Goss", f"namesake {n}") for n in range(1, 71)]
    assert notes.fetch_knowledge_base(endpoint=server.url) == 70
    assert [query["continue"] for query in server.requests if query.get("search") == "John Goss"] == ["0", "50"]
    assert [len(batch) for batch in fetched(server)] == [50, 20]


def test_a_reply_that_was_cut_short_is_asked_for_again_in_parts(notes, server):
    server.room = 2
    assert notes.fetch_knowledge_base(endpoint=server.url) == 5
    assert links(notes) == LINKS
    assert [entry.qid for entry in wikibase.articles(Api(server.url), ["Leeds", "Fareham", "Zürich"])] == [
        "Q107",
        "Q104",
        "Q106",
    ]


def test_what_never_came_whole_is_not_noted_as_done(notes, server):
    server.room = 0
    with pytest.raises(FetchError, match="cut its reply short"):
        notes.fetch_knowledge_base(endpoint=server.url)
    server.room = 50
    assert notes.fetch_knowledge_base(endpoint=server.url) == 5


def test_a_link_to_a_merged_item_leads_to_the_one_that_took_its_place(tmp_path, server):
    server.merged = {"Q8": "Q107", "Q9": "Q107"}
    own = (Link(13, 18, "Q8"), Link(29, 35, "Q9"))
    with Collection(tmp_path / "notes.hop") as notes:
        notes.add(Document("a", "She moved to Leeds, known as Loidis to Bede.", links=own), workers=1)
        for refresh in (False, True):
            notes.fetch_knowledge_base(endpoint=server.url, refresh=refresh)
            found = {(each.wiki, each.qid) for name in ("Leeds", "Loidis") for each in notes.entities(name)}
            assert found == {("Leeds", "Q107")}


@pytest.mark.parametrize(
    ("description", "kind"),
    [
        ("", "Q22808320"),
        ("", "Q66480449"),
        ("", "Q61996773"),
        ("", "Q101352"),
        ("Wikimedia place name disambiguation page", "Q999"),
        ("Wikimedia set index article", "Q999"),
    ],
)
def test_a_page_about_a_name_is_no_entry(server, description, kind):
    server.items = [item("Q1", "Fareham", description, "Fareham", P31=kind)]
    assert wikibase.items(Api(server.url), ["Q1"]) == []


def test_a_search_keeps_labels_and_aliases_and_stops_when_only_longer_names_are_left(server):
    server.items = [*ITEMS, *(item(f"Q{n}", f"Leeds Mill No. {n}") for n in range(200, 400))]
    assert wikibase.search(Api(server.url), "Turicum") == ["Q106"]
    assert wikibase.search(Api(server.url), "Leeds Mill") == []
    assert len(server.requests) == 2


def test_a_wikibase_without_wikipedia_has_no_articles(server):
    server.script = {1: (200, {}, {"error": {"code": "param-missing"}})}
    assert wikibase.articles(Api(server.url), ["Leeds"]) == []


def test_a_sentence_that_was_taken_for_a_name_is_not_searched_for():
    assert search_terms(["An Account Of How I Burnt The Will And Cheated My Brother Of His Farm"], "work") == []


def test_requests_say_who_asks_and_leave_a_pause(notes, server, sleeps):
    notes.fetch_knowledge_base(endpoint=server.url, contact="ada@example.org")
    for headers in server.headers:
        assert re.fullmatch(r"Hopstone/\S+ \(ada@example\.org\) python-requests", headers["User-Agent"])
        assert "gzip" in headers["Accept-Encoding"]
    assert sleeps == [0.3] * 5


def test_waits_double_and_are_never_shorter_than_the_server_asks(server, sleeps):
    server.script = {
        1: (200, {"Retry-After": 7}, {"error": {"code": "ratelimited"}}),
        2: (503, {}, b""),
        3: (429, {"Retry-After": 90}, b""),
        4: (200, {"Content-Length": 99}, b"{"),
    }
    assert wikibase.search(Api(server.url), "Leeds") == ["Q107"]
    assert sleeps == [0.3, 7, 10, 90, 40]


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        ((200, {}, {"error": {"code": "internal_api_error_DBError"}}), r"is busy \(internal.*, in 5 tries", 5),
        ((200, {}, {"search": [], **TRUNCATED}), "cut its reply short", 1),
        (lambda handler: None, "broke off its reply, in 5 tries", 5),
        ((429, {"Retry-After": 3600}, b""), "answered HTTP 429, and asks for a wait of 3600 seconds", 1),
        ((403, {}, b""), "answered HTTP 403.*--contact", 1),
        ((404, {}, b""), "answered HTTP 404.*--endpoint", 1),
        ((301, {"Location": "/api.php?search=Leeds"}, b""), r"redirects to /api\.php\. ", 1),
        ((200, {}, {"error": {"code": "badvalue", "info": "No such\naction."}}), "badvalue: No such action", 1),
        (lambda handler: handler.wfile.write(b"Welcome\r\n"), "broke off its reply", 5),
        ((200, {}, b"<html>"), "is not JSON", 1),
        ((200, {"Content-Encoding": "gzip"}, b"{}"), "sent a malformed reply", 1),
        ((200, {}, [1]), "is not in MediaWiki's format", 1),
        ((200, {}, {"success": 1}), "is not a list of search results", 1),
        ((200, {}, {"search": [{"id": 7}]}), "is not a list of search results", 1),
    ],
)
def test_each_failure_is_one_line_that_names_the_server(server, reply, message, requests):
    server.script = dict.fromkeys(range(1, 9), reply)
    with pytest.raises(FetchError, match=message) as raised:
        wikibase.search(Api(server.url), "Leeds")
    assert server.url in str(raised.value) and "\n" not in str(raised.value)
    assert len(server.requests) == requests


@pytest.mark.parametrize("entities", [None, {"Q1": {"type": "item", "id": "Q1", "claims": {"P31": [{}]}}}])
def test_a_malformed_item_is_reported(server, entities):
    server.script = {1: (200, {}, {"entities": entities})}
    with pytest.raises(FetchError, match="does not follow Wikidata's JSON format"):
        wikibase.items(Api(server.url), ["Q1"])


def test_a_server_that_never_answers_times_out(monkeypatch):
    monkeypatch.setattr(mediawiki, "_TIMEOUT", 0.01)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(FetchError, match=r"did not reply .* 5 tries"):
        wikibase.search(Api(f"http://127.0.0.1:{silent.getsockname()[1]}/w/api.php"), "Leeds")


@pytest.mark.parametrize(
    "endpoint", ["", "127.0.0.1/w/api.php", "ftp://127.0.0.1/", "http://127.0.0.1:x/", "http://127.0.0.1/a b"]
)
def test_an_endpoint_must_be_a_web_address(endpoint):
    with pytest.raises(InputError, match="is not the address of an API"):
        Api(endpoint)


def test_a_contact_must_fit_in_a_header(server):
    with pytest.raises(InputError, match="not one line"):
        Api(server.url, "ada@example.org\nthanks")


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["hopstone", "kb", "fetch", *map(str, arguments)])
    with pytest.raises(SystemExit) as exit:
        main()
    return exit.value.code


def test_the_command(notes, server, monkeypatch, capsys):
    monkeypatch.setenv("HOPSTONE_CONTACT", "ada@example.org")
    assert run(monkeypatch, "--store", notes.path, "--endpoint", server.url) == 0
    assert capsys.readouterr().out == "Fetched 5 entries.\n"
    assert run(monkeypatch, "--store", notes.path, "--endpoint", server.url, "--refresh", "--json") == 0
    assert json.loads(capsys.readouterr().out) == {"entries": 5}
    assert "(ada@example.org)" in server.headers[0]["User-Agent"]
    assert links(notes) == LINKS


def test_the_command_without_a_connection(notes, monkeypatch, capsys, sleeps):
    with socket.socket() as closed:  # bound, so that the port is no one else's, but not listening
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/w/api.php"
        assert run(monkeypatch, "--store", notes.path, "--endpoint", url) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"hopstone: {url} cannot be reached (") and "kb add" in line
    assert sleeps == [0.3]
