"""Downloads, from stand-ins for the hub and for a conda channel on the loopback address."""

import hashlib
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from hopstone import ModelError
from hopstone.models import cache, downloads, pins, syntax, transformer

BODY = b'{"model_type": "bert"}'


class StandIn(BaseHTTPRequestHandler):
    """Has the same file at every path. If the server `stalls`, it stops half way through."""

    def do_HEAD(self):
        self.server.requests.append((self.path, self.headers))
        self.send_response(200)
        self.send_header("Content-Length", str(len(BODY)))
        self.send_header("ETag", hashlib.sha1(BODY).hexdigest())
        self.send_header("X-Repo-Commit", pins.REVISIONS[pins.ENCODER])
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(BODY[:5] if self.server.stalls else BODY)
        if self.server.stalls:
            self.server.stalled.set()
            self.server.closing.wait()

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("HOPSTONE_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.url, server.requests, server.stalls = f"http://127.0.0.1:{server.server_port}", [], False
        server.stalled, server.closing = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


def with_hub(url, home, code):
    """Runs the code in a fresh process, as the client reads its settings only once."""
    untold = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment = untold | {"HF_ENDPOINT": url, "HF_HOME": str(home), "HOPSTONE_MODELS": str(home / "models")}
    return subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)


def test_the_hub_is_asked_for_the_pinned_revision_and_told_nothing_else(server, tmp_path):
    (tmp_path / "token").write_text("hf_madeup")
    code = """import huggingface_hub.constants
from hopstone.models import downloads, pins
print(downloads.from_hub(pins.ENCODER, "config.json").read_text())"""
    assert with_hub(server.url, tmp_path, code).stdout.strip() == BODY.decode()
    assert {path for path, _ in server.requests} == {
        f"/{pins.ENCODER}/resolve/{pins.REVISIONS[pins.ENCODER]}/config.json"
    }
    for _, headers in server.requests:
        assert "Authorization" not in headers
        assert "torch" not in headers["User-Agent"] and "agent/" not in headers["User-Agent"]


def test_without_a_network_the_hub_is_tried_once(tmp_path):
    code = """import time
time.sleep = lambda seconds: print("waited")
from hopstone.models import pins, transformer
transformer.fetch(pins.ENCODER)"""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = with_hub(f"http://127.0.0.1:{closed.getsockname()[1]}", tmp_path, code)
    assert done.stdout == ""
    assert "(Connection refused). Check the connection" in done.stderr.splitlines()[-1], done.stderr


def fetch_package(server):
    return cache.cached(
        "tiny", "here", lambda to: downloads.from_conda(f"{server.url}/channel", "noarch/a.conda", 9, "0" * 64, to)
    )


def test_a_package_that_is_not_the_pinned_one_is_refused(server):
    with pytest.raises(ModelError, match="does not match its SHA-256"):
        fetch_package(server)
    assert [path for path, _ in server.requests] == ["/channel/noarch/a.conda"]


def test_a_stalled_download_is_given_up_and_leaves_nothing(server, monkeypatch):
    server.stalls = True
    monkeypatch.setattr(downloads, "_PATIENCE", 0.2)
    with pytest.raises(ModelError, match=r"nothing came for 0\.2 seconds"):
        fetch_package(server)
    assert [path for path in cache.models_folder().iterdir() if path.suffix != ".lock"] == []


def test_ctrl_c_ends_a_stalled_download(server, tmp_path):
    server.stalls = True
    code = f"""import pathlib, signal
from hopstone.models import downloads
signal.signal(signal.SIGINT, signal.default_int_handler)
downloads._PATIENCE = 3600
downloads.from_conda("{server.url}/channel", "noarch/a.conda", 9, "", pathlib.Path("a"))"""
    child = subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, stderr=subprocess.DEVNULL)
    try:
        assert server.stalled.wait(120)
        child.send_signal(signal.SIGINT)
        assert child.wait(120) == -signal.SIGINT
    finally:
        child.kill()


def test_what_a_killed_download_left_is_cleared(tmp_path, monkeypatch):
    monkeypatch.setenv("HOPSTONE_MODELS", str(tmp_path))
    (tmp_path / ".tiny.draft" / "tiny" / "half").mkdir(parents=True)
    assert list(cache.cached("tiny", "here", lambda folder: None).iterdir()) == []
    assert not (tmp_path / ".tiny.draft").exists()


def test_another_edition_in_the_folder_is_not_taken_for_the_pinned_one(tmp_path, monkeypatch):
    monkeypatch.setenv("HOPSTONE_MODELS", str(tmp_path))
    for name in ("all-MiniLM-L6-v2", syntax.NAME):
        (tmp_path / name).mkdir()
    (tmp_path / "all-MiniLM-L6-v2" / "revision").write_text("abc")
    (tmp_path / syntax.NAME / "meta.json").write_text(json.dumps({"version": "3.7.1"}))
    with pytest.raises(ModelError, match=f"is abc, and this Hopstone needs {pins.REVISIONS[pins.ENCODER]}"):
        transformer.fetch(pins.ENCODER)
    with pytest.raises(ModelError, match=r"is 3\.7\.1, and this Hopstone needs 3\.8\.0"):
        syntax.fetch()
