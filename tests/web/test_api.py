import dataclasses
import json
import time

import pytest

import hopstone
from hopstone import demo

OBITUARY = "aldermere/obituary-1921.txt"


def get(client, route, **parameters):
    return client.get(f"/api/{route}", params=parameters).raise_for_status().json()


def as_json(record):
    return json.loads(json.dumps(dataclasses.asdict(record)))


def upload(client, name, content, **options):
    sent = client.post("/api/uploads", params={"name": name, **options}, content=content)
    assert sent.status_code == 202
    while (found := get(client, f"uploads/{sent.json()['id']}"))["state"] != "done":
        time.sleep(0.1)
    return found


def test_the_queries_give_the_librarys_records(api, aldermere):
    assert get(api, "ask", q=demo.ANSWERABLE) == as_json(aldermere.ask(demo.ANSWERABLE))
    assert get(api, "ask", q=demo.UNANSWERABLE)["text"] is None
    assert get(api, "relate", head=demo.PAIR[0], tail=demo.PAIR[1]) == as_json(aldermere.relate(*demo.PAIR))
    assert get(api, "status") == as_json(aldermere.status())


@pytest.mark.parametrize(
    ("route", "parameters"),
    [
        ("documents", {}),
        ("facts", {}),
        ("search", {"q": "engraving"}),
        *((route, {"entity": "Ada Vane"}) for route in ("facts", "mentions", "neighbours", "timeline", "documents")),
    ],
)
def test_following_next_gives_the_whole_list_once(api, route, parameters):
    whole = get(api, route, **parameters, limit=100 if route == "search" else 500)
    items, offset = [], 0
    while offset is not None:
        page = get(api, route, **parameters, offset=offset, limit=max(len(whole["items"]) // 3, 1))
        items, offset = items + page["items"], page["next"]
    assert len(items) > 2
    assert items == whole["items"]
    assert whole["total"] == len(items)


def test_queries_take_a_scope(api):
    page = get(
        api, "search", q="Ada Vane", within=["aldermere/engravers.md", "aldermere/letter-1872.txt"], before="1880"
    )
    assert {hit["document"] for hit in page["items"]} == {"aldermere/letter-1872.txt"}
    assert "no date" in page["note"]
    assert "cannot be read as a date" in api.get("/api/facts", params={"after": "soon"}).text


def test_a_result_can_be_had_as_a_page_or_as_markdown(api):
    saved = api.get("/api/ask", params={"q": demo.ANSWERABLE, "format": "html"})
    assert saved.headers["content-disposition"].endswith("''Who-taught-Ada-Vane-engraving.html")
    assert f"<h1>{demo.ANSWERABLE}</h1>" in saved.text
    copied = api.get("/api/relate", params={"head": demo.PAIR[0], "tail": demo.PAIR[1], "format": "markdown"})
    assert "### 1. Through Piet Oost" in copied.text


@pytest.mark.parametrize(
    ("request_line", "status", "error"),
    [
        ("GET /api/ask", 400, "invalid"),
        ("GET /api/ask?q=Who&mode=oracle", 400, "invalid"),
        ("GET /api/documents?limit=0", 400, "invalid"),
        ("GET /api/facts?offset=99999999999999999999", 400, "invalid"),
        ("GET /api/excerpt?document=register/1&start=9&end=2", 400, "invalid"),
        ("GET /api/triples?document=register/1&sentence=99", 400, "invalid"),
        ("GET /api/relate?head=Ada+Vane&tail=Ada+Vane", 400, "invalid"),
        ("POST /api/merge", 400, "invalid"),
        ("DELETE /api/decisions/7", 400, "invalid"),
        ("GET /api/summary?entity=%00", 404, "unknown_name"),
        ("GET /api/excerpt?document=nothing", 404, "unknown_document"),
        ("GET /api/uploads/1", 404, "not_found"),
        ("GET /docs", 404, "not_found"),
        ("PUT /api/status", 405, "wrong_method"),
    ],
)
def test_errors_are_json(api, request_line, status, error):
    response = api.request(*request_line.split())
    assert (response.status_code, response.json()["error"]) == (status, error)
    assert response.json()["message"].endswith(".")


def test_a_body_that_is_not_sound_json_is_refused(api):
    for body, place in (("[", "body"), ('{"entity": "Ada Vane", "documents": ["\\ud800"]}', "documents")):
        problem = api.post("/api/split", content=body, headers={"Content-Type": "application/json"}).json()
        assert (problem["error"], problem["message"].partition(":")[0]) == ("invalid", place)


def test_an_unknown_name_comes_with_near_matches(api):
    assert "Piet Oost" in api.get("/api/timeline", params={"entity": "Peit Oosst"}).json()["near"]


def test_a_fault_of_our_own_is_json_too(serve, aldermere, monkeypatch):
    monkeypatch.setattr(hopstone.Collection, "status", lambda _: 1 / 0)
    client = serve(aldermere.path)
    response = client.get("/api/status")
    assert (response.status_code, response.json()["error"]) == (500, "failed")
    assert get(client, "documents")["total"] == len(aldermere.documents())


def test_the_schema_and_the_manual_have_every_route(api, request):
    schema = api.get("/openapi.json").json()
    manual = (request.config.rootpath / "docs" / "serving.md").read_text(encoding="utf-8")
    routes = [f"{method.upper()} {path}" for path, methods in schema["paths"].items() for method in methods]
    assert "GET /api/ask" in routes
    assert [route for route in routes if f"`{route}`" not in manual] == []
    assert {"Answer", "Connection", "Problem"} <= set(schema["components"]["schemas"])


def test_merge_split_and_undo(serve, copy):
    client = serve(copy)
    before = get(client, "mentions", entity="Ada Vane")["total"]
    parted = client.post("/api/split", json={"entity": "Ada Vane", "documents": [OBITUARY]}).json()
    assert [each["id"] for each in get(client, "documents", entity=parted["id"])["items"]] == [OBITUARY]
    merged = client.post("/api/merge", json={"entity": "Nell Garrod", "other": "Ruth Okafor"}).json()
    assert (merged["name"], "Ruth Okafor" in merged["aliases"]) == ("Nell Garrod", True)
    assert [each["kind"] for each in get(client, "decisions", entity=merged["id"])["items"]] == ["merge"]

    decisions = get(client, "decisions")["items"]
    assert [client.delete(f"/api/decisions/{each['id']}").json()["kind"] for each in decisions] == ["merge", "split"]
    assert get(client, "mentions", entity="Ada Vane")["total"] == before


def test_uploads_are_read_and_their_names_are_never_paths(serve, tmp_path):
    client, name = serve(tmp_path / "new.hop"), str(tmp_path / "secret.txt")
    (tmp_path / "secret.txt").write_text("The key is under the mat.")
    assert upload(client, name, b"Ines Calloway was born in Truro.")["report"]["added"] == 1
    assert get(client, "excerpt", document=name)["text"] == "Ines Calloway was born in Truro."
    assert (tmp_path / "secret.txt").read_text() == "The key is under the mat."

    [failure] = upload(client, "scan.pdf", b"%PDF-1.4 and no more")["report"]["failed"]
    assert get(client, "status")["failed"] == [failure]
    assert "needs a name" in client.post("/api/uploads?name=+", content=b"Words.").json()["message"]
    assert get(client, "status")["unread"] == []
    assert [each["name"] for each in get(client, "uploads")["items"]] == ["scan.pdf", name]

    assert client.delete("/api/documents", params={"id": name}).json() == {"removed": 1}
    assert get(client, "documents")["total"] == 0
    assert (tmp_path / "secret.txt").exists()


def test_an_upload_replaces_another_only_if_told_to(serve, tmp_path):
    client = serve(tmp_path / "new.hop")
    upload(client, "a.txt", b"One day.")
    assert upload(client, "a.txt", b"Two days.")["report"]["renamed"] == [["a.txt", "a.txt (2)"]]
    assert get(client, "excerpt", document="a.txt")["text"] == "One day."
    assert upload(client, "a.txt", b"Three days.", if_taken="replace")["report"]["updated"] == 1


def test_the_server_outlives_the_process_that_reads_uploads(serve, tmp_path, monkeypatch):
    client = serve(tmp_path / "new.hop")
    with monkeypatch.context() as patch:
        (tmp_path / "sitecustomize.py").write_text("import os; os._exit(1)")
        patch.setenv("PYTHONPATH", str(tmp_path))
        assert "stopped" in upload(client, "a.txt", b"Words.")["message"]
    assert upload(client, "b.txt", b"")["report"] is not None
    assert get(client, "status")["unread"] == ["a.txt"]
    client.delete("/api/failures?source=a.txt").raise_for_status()
    assert get(client, "status")["unread"] == []
