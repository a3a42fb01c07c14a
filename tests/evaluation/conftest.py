import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from hopstone.query.llm import LanguageModel
from hopstone.system import network


class Endpoint(ThreadingHTTPServer):
    """A stand-in for a chat server. It gives its `replies` in turn, and the last one ever after.

    A reply is the model's text, a function from the prompt to one, or a (status, body, headers) to send as it is.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.llm = LanguageModel(self.url, "tiny")
        self.replies, self.requests, self.waits = ["Yes."], [], []
        self.closing = threading.Event()

    @property
    def prompts(self):
        return [request["messages"][-1]["content"] for request in self.requests]

    @staticmethod
    def completion(content, finish="stop"):
        return 200, {"choices": [{"message": {"role": "assistant", "content": content}, "finish_reason": finish}]}, {}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(request | {"path": self.path, "authorization": self.headers["Authorization"]})
        reply = server.replies.pop(0) if len(server.replies) > 1 else server.replies[0]
        reply = reply(server.prompts[-1]) if callable(reply) else reply
        if reply is None:
            return
        status, body, headers = server.completion(reply) if isinstance(reply, str) else reply
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(data)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def endpoint(monkeypatch):
    with Endpoint() as server:
        monkeypatch.setattr(network, "sleep", server.waits.append)
        monkeypatch.delenv("HOPSTONE_LLM_KEY", raising=False)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def evaluate(command, monkeypatch):
    """Runs `hopstone eval ... --json`, which must succeed, and gives what it printed."""
    monkeypatch.delenv("HOPSTONE_BENCHMARK", raising=False)

    def run(*arguments):
        status, out, err = command("eval", *arguments, "--json")
        assert status == 0, err
        return json.loads(out)

    return run


@pytest.fixture
def lines(tmp_path):
    """Writes objects to a JSON Lines file, and gives its path."""

    def write(*objects, name="new.jsonl"):
        (tmp_path / name).write_text("".join(f"{json.dumps(each)}\n" for each in objects))
        return tmp_path / name

    return write
