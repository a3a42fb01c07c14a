"""An upload leaves no copy behind, and only a whole one is read."""

import io
import json
import os
import signal
import subprocess
import sys
import time

import httpx
import pytest

from hopstone import Collection
from hopstone.apps.web import spool


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a reader's copy of a file has a name")
def test_a_server_that_is_killed_leaves_the_names_of_its_uploads_and_no_copy(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    command = [sys.executable, "-m", "hopstone", "serve", "--port", "0", "--store", tmp_path / "a.hop"]
    environment = os.environ | {"TMPDIR": str(scratch), "COLUMNS": "500"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment, process_group=0) as server:
        try:
            url = next(word for line in server.stdout for word in line.split() if word.startswith("http://"))
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                for name in "abc":
                    client.post(f"/api/uploads?name={name}.txt", content=b"Silas Crewe forged the will. " * 1000)
                while client.get("/api/uploads").json()["items"][-1]["state"] == "waiting":
                    time.sleep(0.1)
        finally:
            os.killpg(server.pid, signal.SIGKILL)
    assert [file for file in scratch.rglob("*") if file.is_file() and b"Crewe" in file.read_bytes()] == []
    with Collection(tmp_path / "a.hop") as notes:
        assert sorted([*notes.documents(), *notes.status().unread]) == ["a.txt", "b.txt", "c.txt"]


def test_half_an_upload_is_not_read(tmp_path):
    with Collection(tmp_path / "a.hop") as notes:
        sent = json.dumps([100, {"name": "a.txt"}]).encode() + b"\nThe first half"
        subprocess.run([sys.executable, "-m", "hopstone.apps.web.upload_worker", notes.path], input=sent, check=True)
        assert notes.documents() == []


def test_the_spool_gives_each_upload_back_whole(monkeypatch):
    monkeypatch.setattr(spool, "CHUNK", 4)
    waiting, contents = spool.Spool(), [b"One day.", b"", b"Three days."]
    for _ in range(2):
        places = [waiting.put(io.BytesIO(content)) for content in contents]
        assert places[0].start == 0
        for place, content in zip(places, contents, strict=True):
            assert b"".join(waiting.chunks(place)) == content
            waiting.release()
    waiting.close()
