import socket
import subprocess
import sys

import pytest

from hopstone import InputError
from hopstone.llm import LanguageModel, LanguageModelError, chat
from hopstone.llm.chat import Reply, reply
from hopstone.llm.endpoint import key

KEY = "made-up-key-123"


def failure(llm):
    with pytest.raises(LanguageModelError) as raised:
        reply(llm, "Hello?", 8)
    return str(raised.value)


def test_a_request_and_its_reply(endpoint, monkeypatch):
    monkeypatch.setenv("HOPSTONE_LLM_KEY", f"{KEY}\n")
    endpoint.replies = [" Dvořák.\n"]
    assert reply(endpoint.llm, "Who?", 8) == Reply("Dvořák.", is_cut=False)
    assert endpoint.requests == [
        {
            "model": "tiny",
            "messages": [{"role": "user", "content": "Who?"}],
            "stream": False,
            "max_tokens": 8,
            "temperature": 0,
            "path": "/v1/chat/completions",
            "authorization": f"Bearer {KEY}",
        }
    ]


def test_the_key_is_never_shown(endpoint, monkeypatch):
    monkeypatch.setenv("HOPSTONE_LLM_KEY", KEY)
    endpoint.replies = [(401, {"error": {"message": f"Wrong key: {KEY}."}}, {}), f"Your key is {KEY}"]
    assert "HTTP 401 (Wrong key: [the key]). Set HOPSTONE_LLM_KEY" in failure(endpoint.llm)
    assert KEY not in reply(endpoint.llm, "Hello?", 8).text + repr(endpoint.llm)
    monkeypatch.setenv("HOPSTONE_LLM_KEY", f"{KEY}\nmore")
    assert failure(endpoint.llm) == "HOPSTONE_LLM_KEY is not one line of ASCII. Set it to the key alone."


def test_openais_key_goes_to_nobody_else(endpoint, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    reply(endpoint.llm, "Hello?", 8)
    assert endpoint.requests[0]["authorization"] is None
    assert key(LanguageModel("https://api.openai.com/v1", "m")) == KEY


def test_a_busy_server_is_waited_for(endpoint):
    endpoint.replies = [(429, {}, {"Retry-After": 7}), (503, b"<html>", {"Retry-After": "soon"}), "", "Leeds."]
    assert reply(endpoint.llm, "Where?", 8).text == "Leeds."
    assert endpoint.waits == [7, 2, 4]


@pytest.mark.parametrize(
    ("sent", "message", "requests"),
    [
        ((429, {"error": {"message": "Slow down"}}, {}), "HTTP 429 (Slow down), in 4 tries", 4),
        ((429, {}, {"Retry-After": 3600}), "asks for a wait of 3600 seconds", 1),
        ((429, {}, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), "asks for a wait of", 1),
        ((500, b"oops", {}), "HTTP 500, in 4 tries", 4),
        ((404, {"detail": "No such model"}, {}), "HTTP 404 (No such model). Check the address", 1),
        ((307, b"", {"Location": "/elsewhere"}), "redirects to /elsewhere", 1),
        ((200, b"<html>", {}), "is not JSON", 1),
        ((200, {"error": "overloaded"}, {}), "is not a chat completion (overloaded)", 1),
        ((200, [1], {}), "is not a chat completion", 1),
        ((200, {"choices": [{"message": {"content": 5}}]}, {}), "is not a chat completion", 1),
        ((200, {"choices": []}, {}), "gave an empty reply, in 4 tries", 4),
        ((200, {"choices": [{"message": {"content": None}}]}, {}), "gave an empty reply", 4),
        ((200, b'{"choices"', {"Content-Length": 99}), "broke off its reply", 4),
        (None, "broke off its reply", 4),
    ],
)
def test_each_failure_says_what_happened(endpoint, sent, message, requests):
    endpoint.replies = [sent]
    assert message in failure(endpoint.llm)
    assert len(endpoint.requests) == requests


def test_a_server_that_never_replies(endpoint):
    endpoint.replies = [lambda _: endpoint.closing.wait() and None]
    assert "did not reply within 0.05 seconds, in 2 tries" in failure(LanguageModel(endpoint.url, "m", 0.05, 1))


def test_a_reply_that_never_ends(endpoint, monkeypatch):
    monkeypatch.setattr(chat, "_LARGEST_REPLY", 10)
    assert "too long" in failure(endpoint.llm)


def test_nobody_listening():
    with socket.socket() as idle:
        idle.bind(("127.0.0.1", 0))
        assert "cannot be reached (Connection refused)" in failure(
            LanguageModel(f"http://127.0.0.1:{idle.getsockname()[1]}", "m")
        )


def test_a_reasoning_model(endpoint):
    endpoint.replies = [
        (400, {"error": {"message": "Use 'max_completion_tokens' instead."}}, {}),
        endpoint.completion("<think>Let me see", "length"),
        endpoint.completion([{"type": "text", "text": "<think>York? No.</think>\nLeeds."}]),
    ]
    assert reply(endpoint.llm, "Where?", 8).text == "Leeds."
    assert (endpoint.requests[1]["max_completion_tokens"], endpoint.requests[2]["max_tokens"]) == (8, 4096)
    assert "temperature" not in endpoint.requests[1]


@pytest.mark.parametrize(
    "arguments",
    [
        ("localhost:8080", "m"),
        ("ftp://localhost", "m"),
        ("http://localhost:port", "m"),
        (f"http://me:{KEY}@localhost/v1", "m"),
        (f"http://localhost/v1?key={KEY}", "m"),
        ("http://localhost", " "),
        ("http://localhost", "m", 0),
        ("http://localhost", "m", 5, -1),
    ],
)
def test_what_cannot_be_an_endpoint(arguments):
    with pytest.raises(InputError) as raised:
        LanguageModel(*arguments)
    assert KEY not in str(raised.value)


def test_importing_is_light():
    check = "import sys, hopstone.llm; print(*{'requests', 'spacy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True, check=True).stdout == "\n"
