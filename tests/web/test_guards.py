import http.client
import os
import socket
import tempfile
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from hopstone.apps.web.app import create_app
from hopstone.apps.web.settings import Settings
from hopstone.system import accounts

TOKEN = "a secret of some length"


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:1", "127.0.0.1:8737", "[::1]:8737"])
def test_loopback_names_are_answered(api, host):
    assert api.get("/api/documents", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("path", ["/", "/api/documents", "/sparql?query=ASK{}", "/openapi.json", "/static/main.js"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.rebound.example"},
        {"Host": "localhost@rebound.example"},
        {"Host": "192.0.2.7"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(api, path, headers):
    response = api.get(path, headers=headers)
    assert (response.status_code, response.json()["error"]) == (403, "forbidden")
    assert "access-control-allow-origin" not in response.headers


def test_another_site_may_link_to_the_page_and_no_more(api):
    headers = {"Sec-Fetch-Site": "cross-site"}
    assert [api.get(path, headers=headers).status_code for path in ("/", "/api/status")] == [200, 403]
    assert api.get("/api/status", headers={"Origin": str(api.base_url).rstrip("/")}).status_code == 200


def test_replies_carry_a_strict_policy_and_are_not_cached(api):
    policy = api.get("/").headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy
    assert api.get("/api/documents").headers["cache-control"] == "no-store"


@pytest.mark.parametrize("path", ["/static/../app.py", "/static/%2e%2e/app.py", "/static/..%2fapp.py", "/static/%00"])
def test_only_the_pages_own_files_are_served(api, path):
    connection = http.client.HTTPConnection(api.base_url.host, api.base_url.port)  # httpx would tidy the path
    connection.request("GET", path)
    assert connection.getresponse().status == 404
    connection.close()


def test_another_account_may_do_what_the_stores_mode_allows(serve, copy, monkeypatch):
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        (store := Path(folder, "shared.hop")).write_bytes(copy.read_bytes())
        client = serve(store)
        monkeypatch.setattr(accounts, "caller", lambda *_: os.geteuid() + 4242)

        def statuses(of_folder, of_store):
            store.parent.chmod(of_folder)
            store.chmod(of_store)
            replies = client.get("/api/documents"), client.delete("/api/documents", params={"id": "nothing"})
            return [reply.status_code for reply in replies]

        assert statuses(0o755, 0o600) == statuses(0o700, 0o666) == [403, 403]
        assert statuses(0o755, 0o644) == [200, 403]
        assert statuses(0o755, 0o666) == [200, 404]


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="Only Linux tells.")
def test_a_caller_is_known_by_its_socket_until_that_is_closed():
    with socket.create_server(("127.0.0.1", 0)) as server:
        with socket.create_connection(server.getsockname()) as client:
            ends = client.getsockname(), server.getsockname()
            assert accounts.caller(*ends) == os.geteuid()
        assert accounts.caller(*ends) is None


def test_a_token_is_asked_of_everyone(serve, aldermere):
    client = serve(aldermere.path, token=TOKEN)
    wrong = [{}, *({"Authorization": each} for each in ("Bearer nothing", "Bearer", "Basic ???", f"Other {TOKEN}"))]
    for path in ("/", "/api/status", "/sparql?query=ASK{}"):
        assert {client.get(path, headers=headers).status_code for headers in wrong} == {401}
    assert client.get("/api/status", headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
    assert client.get("/api/status", auth=("anyone", TOKEN)).status_code == 200


def test_beyond_loopback_addresses_and_given_names_are_answered(aldermere):
    settings = Settings(aldermere.path, host="0.0.0.0", token=TOKEN, names=("archive.example",))
    with TestClient(create_app(settings), headers={"Authorization": f"Bearer {TOKEN}"}) as client:  # it binds nothing
        hosts = ("192.0.2.7:8737", "archive.example", "rebound.example")
        assert [client.get("/api/status", headers={"Host": host}).status_code for host in hosts] == [200, 200, 403]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--host", "0.0.0.0"], "needs a token"),
        (["--allow-host", "archive.example"], "needs a token"),
        (["--token", "short"], "short enough to guess"),
    ],
)
def test_serving_beyond_loopback_needs_a_good_token(command, tmp_path, monkeypatch, options, cause):
    monkeypatch.delenv("HOPSTONE_TOKEN", raising=False)
    monkeypatch.delattr(socket, "create_server")  # should the guard fail, nothing is bound
    status, _, errors = command("serve", *options)
    assert (status, cause in errors) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_a_port_in_use_is_one_clear_line(command, api, tmp_path):
    status, _, errors = command("serve", "--port", api.base_url.port)
    assert (status, len(errors.splitlines()), "Choose another --port" in errors) == (1, 1, True)
    assert list(tmp_path.iterdir()) == []


def test_bodies_have_a_limit_whether_or_not_they_declare_their_length(serve, aldermere):
    client = serve(aldermere.path, largest_upload=1000)
    for content in (b"x" * 1001, iter([b"x" * 600] * 2)):
        response = client.post("/api/uploads?name=big.txt", content=content)
        assert (response.status_code, response.json()["error"]) == (413, "too_large")
    headers = {"Content-Type": "application/json"}
    assert client.post("/api/merge", content=iter([b" " * 600_000] * 2), headers=headers).status_code == 413
    assert client.post("/api/uploads?name=a.txt", files={"file": b"Words."}).status_code == 415
    assert client.get("/api/uploads").json()["items"] == []
