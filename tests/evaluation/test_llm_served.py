"""Against a real server: `transformers serve` on the loopback address, with a model of 135 million parameters."""

import socket
import subprocess
import sys
import time

import pytest
from huggingface_hub import snapshot_download

from hopstone import Answer, Quote
from hopstone.query.llm import LanguageModel, chat, worded
from hopstone.query.llm.chat import NoReplyError, reply

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
REVISION = "12fd25f77366fa6b3b4b768ec3050bf629380bac"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = snapshot_download(MODEL, revision=REVISION, allow_patterns=["*.json", "*.safetensors", "*.txt"])
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    log = tmp_path_factory.mktemp("served") / "log"
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", folder, "--dtype", "float32"]
    with log.open("w") as output:
        server = subprocess.Popen([*command, "--host", "127.0.0.1", "--port", str(port)], stdout=output, stderr=output)
    try:
        for _ in range(3000):
            with socket.socket() as probe:
                if server.poll() is not None or probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.2)
        assert server.poll() is None, log.read_text()
        yield LanguageModel(f"http://127.0.0.1:{port}", folder, timeout=600)
    finally:
        server.kill()
        server.wait()


def word(question, text, quote, llm):
    return worded(Answer(text, 0.9, (Quote("a", quote, 0, len(quote)),)), question, llm)


def test_a_real_model_words_an_answer(served):
    found = word("Did Ada Vane marry?", "yes", "Ada Vane married in 1880.", served)
    assert found.text == "Yes, Ada Vane married in 1880.", found.note


def test_what_a_real_model_adds_from_memory_is_dropped(served):
    found = word("Where was Ada Vane born?", "Leeds", "Ada Vane, born in Leeds, died in York in 1902.", served)
    assert found.text == "Leeds"
    assert 'the evidence does not say "Leeds, England"' in found.note


def test_a_real_reply_that_runs_out_of_tokens_does_not_count(served, monkeypatch):
    monkeypatch.setattr(chat, "_ROOM_TO_THINK", 4)
    with pytest.raises(NoReplyError, match="cut short at 4 tokens"):
        reply(served, "Tell me a long story.", 2)
