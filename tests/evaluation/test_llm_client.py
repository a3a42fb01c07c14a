import socket
import subprocess
import sys

import pytest

from hopstone import InputError
from hopstone.query.llm import LanguageModel, LanguageModelError
from hopstone.query.llm.chat import NoReplyError, reply
from hopstone.query.llm.endpoint import key
from hopstone.system import network

KEY = "made-up-key-123"


def failure(llm):
    with pytest.raises(LanguageModelError) as raised:
        reply(llm, "Hello?", 8)
    return str(raised.value)


def test_a_request_and_its_reply(endpoint, monkeypatch):
    monkeypatch.setenv("HOPSTONE_LLM_KEY", f"{KEY}\n")
    endpoint.replies = [" Dvořák.\n"]
    assert reply(endpoint.llm, "Who?", 8) == "Dvořák."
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
    assert KEY not in reply(endpoint.llm, "Hello?", 8) + repr(endpoint.llm)
    monkeypatch.setenv("HOPSTONE_LLM_KEY", f"{KEY}\nmore")
    assert failure(endpoint.llm) == "HOPSTONE_LLM_KEY is not one line of ASCII. Set it to the key alone."


def test_openais_key_goes_to_nobody_else(endpoint, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    reply(endpoint.llm, "Hello?", 8)
    assert endpoint.requests[0]["authorization"] is None
    assert key(LanguageModel("https://api.openai.com/v1", "m")) == KEY


def test_a_busy_server_is_waited_for(endpoint):
    endpoint.replies = [(429, {}, {"Retry-After": 7}), (503, b"<html>", {"Retry-After": "soon"}), "", "Leeds."]
    assert reply(endpoint.llm, "Where?", 8) == "Leeds."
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
        ((200, {"choices": [{"message": {"content": "Le"}, "finish_reason": "error"}]}, {}), "broke off", 4),
        ((200, {"choices": [{"message": {"content": "Le"}, "finish_reason": "content_filter"}]}, {}), "filter", 1),
        ((400, [{"error": {"message": "Please pass a valid API key"}}], {}), "API key). Set HOPSTONE_LLM_KEY", 1),
        ((429, [{"error": {"code": 429, "message": "Quota exceeded"}}], {}), "HTTP 429 (Quota exceeded), in 4", 4),
        ((400, {"object": "error", "message": "No chat template"}, {}), "(No chat template). See to that", 1),
        ((402, {"error": "Payment Required", "message": "Your credit is used up"}, {}), "is used up). See to", 1),
        ((400, b"model not loaded\n", {"Content-Type": "text/plain"}), "(model not loaded). See to that", 1),
        ((400, {"error": "the request exceeds the available context size"}, {}), "a longer context", 1),
        ((400, {"error": "The input token count (9) exceeds the maximum"}, {}), "a longer context", 1),
        ((413, b"", {}), "a longer context", 1),
        ((400, {"error": "max_tokens is odd"}, {}), "(max_tokens is odd). See to that", 2),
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
    monkeypatch.setattr(network, "_LARGEST_BODY", 10)
    assert "sent a reply of over" in failure(endpoint.llm)


def test_nobody_listening():
    with socket.socket() as idle:
        idle.bind(("127.0.0.1", 0))
        assert "cannot be reached (Connection refused)" in failure(
            LanguageModel(f"http://127.0.0.1:{idle.getsockname()[1]}", "m")
        )


def limits(endpoint):
    return [request.get("max_tokens") or request["max_completion_tokens"] for request in endpoint.requests]


@pytest.mark.parametrize("thoughts", ["<think>York, I", "Okay, the user asks where. York, I", "", None])
@pytest.mark.parametrize(
    "whole",
    [
        "<think>York? No.</think>\nLeeds.",
        "York? No.\n</think>\n\nLeeds.",
        "[THINK]York? No.[/THINK]Leeds.",
        [{"type": "reasoning", "text": "York? No."}, {"type": "text", "text": "Leeds."}],
    ],
)
def test_a_model_that_is_cut_off_gets_room_to_think(endpoint, thoughts, whole):
    endpoint.replies = [endpoint.completion(thoughts, "length"), endpoint.completion(whole)]
    assert reply(endpoint.llm, "Where?", 8) == "Leeds."
    assert limits(endpoint) == [8, 4096]


@pytest.mark.parametrize("ending", ["length", "model_length", "MAX_TOKENS"])
def test_thoughts_that_never_end_are_no_reply(endpoint, ending):
    endpoint.replies = [endpoint.completion("Okay, the user asks where. York, I", ending)]
    with pytest.raises(NoReplyError, match="cut short at 4096 tokens"):
        reply(endpoint.llm, "Where?", 8)
    assert limits(endpoint) == [8, 4096]


def test_thinking_past_the_time_limit_is_not_asked_for_again(endpoint, monkeypatch):
    def send(*arguments, **request):
        if endpoint.requests:
            raise network.TimedOutError("did not reply within 60 seconds")
        return real(*arguments, **request)

    real, endpoint.replies = network.send, [endpoint.completion("Okay, so", "length")]
    monkeypatch.setattr(network, "send", send)
    with pytest.raises(NoReplyError, match="within 60 seconds"):
        reply(endpoint.llm, "Where?", 8)
    assert endpoint.waits == []


def test_a_server_that_refuses_where_others_cut_off(endpoint):
    endpoint.replies = [
        (400, {"error": {"message": "'max_tokens' is not supported. Use 'max_completion_tokens' instead."}}, {}),
        (400, {"error": {"message": "max_tokens or model output limit was reached. Try higher max_tokens."}}, {}),
        "Leeds.",
    ]
    assert reply(endpoint.llm, "Where?", 8) == "Leeds."
    assert limits(endpoint) == [8, 8, 4096]
    assert endpoint.requests[2].keys().isdisjoint({"max_tokens", "temperature"})


def test_a_server_that_refuses_only_the_temperature_keeps_its_limit(endpoint):
    endpoint.replies = [(422, {"detail": [{"loc": ["body", "temperature"], "msg": "must be above 0"}]}, {}), "Leeds."]
    assert reply(endpoint.llm, "Where?", 8) == "Leeds."
    assert (endpoint.requests[1]["max_tokens"], "temperature" in endpoint.requests[1]) == (8, False)


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (400, {"object": "error", "message": "This model's maximum context length is 2048 tokens."}),
        (400, {"error": {"message": "'max_tokens' or 'max_completion_tokens' is too large: 4096."}}),
        (400, [{"error": {"message": "`max_tokens` must be less than or equal to `1500`"}}]),
        (422, {"error": "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 2048."}),
    ],
)
def test_the_room_to_think_shrinks_to_fit_a_small_context(endpoint, status, body):
    endpoint.replies = [endpoint.completion("Okay, so", "length"), *[(status, body, {})] * 2, "Hm.</think>Leeds."]
    assert reply(endpoint.llm, "Where?", 8) == "Leeds."
    assert [request["max_tokens"] for request in endpoint.requests] == [8, 4096, 2048, 1024]


def test_neither_a_proxy_nor_a_saved_login_comes_between_here_and_this_machine(endpoint, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login ada password made-up")
    with socket.socket() as idle:
        idle.bind(("127.0.0.1", 0))
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{idle.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
        assert reply(endpoint.llm, "Hello?", 8) == "Yes."
    assert endpoint.requests[0]["authorization"] is None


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
    check = "import sys, hopstone.query.llm; print(*{'requests', 'spacy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True, check=True).stdout == "\n"
