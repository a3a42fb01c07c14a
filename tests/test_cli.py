import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest


def test_the_demo_and_what_it_says_to_type_next(command):
    status, out, _ = command("demo")
    assert status == 0
    for shown in ("fictional", "\nPiet Oost\n", "not in these documents", "through Piet Oost"):
        assert shown in out
    suggestions = [shlex.split(line) for line in out.splitlines() if "--store" in line]
    assert len(suggestions) == 4
    for words in suggestions:
        verb = next(i for i, word in enumerate(words) if word in ("ask", "relate", "entity", "search"))
        status, out, _ = command(*words[verb:])
        assert (status, "aldermere/" in out or "register/" in out) == (0, True)


def test_add_status_remove(command):
    Path("a.txt").write_text("Ada Vane lived in Leeds.")
    Path("bad.jsonl").write_text("{")
    status, out, err = command("add", "a.txt", "bad.jsonl", "nowhere")
    assert (status, out) == (1, "Added 1 document, 1 failed.\n")
    assert [line.split()[1] for line in err.splitlines()] == ["There", "bad.jsonl,"]
    assert "bad.jsonl, line 1" in command("status")[1]
    assert command("remove", "a.txt", "bad.jsonl")[:2] == (0, "Removed 1 document.\n")
    found = json.loads(command("status", "--json")[1])
    assert (found["documents"], found["entities"], found["failed"]) == (0, 0, [])


def test_json_has_the_records_fields(command, aldermere, monkeypatch):
    monkeypatch.setenv("HOPSTONE_STORE", str(aldermere.path))

    def run(*arguments):
        return json.loads(command(*arguments, "--json")[1])

    assert run("ask", "Where was Nell Garrod born?")["evidence"][0]["document"] == "register/3"
    assert run("ask", "Who was Octavia Lamb?")["text"] is None
    assert len(run("search", "printer", "-k", "2")) == 2
    assert run("relate", "Ada Vane", "Harlow Observatory")["paths"][0]["bridges"][0]["name"] == "Piet Oost"
    assert run("entity", "Ruth Okafor")[0]["documents"] == ["register/4"]
    assert "Ibadan" in [fact["tail"]["name"] for fact in run("facts", "--document", "register/4")]
    assert run("sparql", 'ASK { ?who schema:name "Ruth Okafor" }')["boolean"] is True


@pytest.mark.parametrize(
    "arguments",
    [
        ["status"],
        ["search", "x"],
        ["ask", "x"],
        ["relate", "x", "y"],
        ["entity", "x"],
        ["facts"],
        ["remove", "x"],
        ["sparql", "ASK {}"],
        ["export"],
        ["add", "nowhere"],
    ],
)
def test_a_query_never_creates_a_store(command, arguments):
    status, out, err = command(*arguments)
    assert (status, out, len(err.splitlines())) == (1, "", 1)
    assert list(Path().iterdir()) == []


def test_wrong_usage_is_status_2(command):
    assert command("relate", "only one")[0] == 2
    assert command("export", "out.xyz")[0] == 2


def test_markup_and_terminal_codes_are_shown_as_text(command):
    Path("a.txt").write_text("Ada Vane wrote [bold]this[/oops] \x1b[2J down.")
    command("add", "a.txt")
    out = command("search", "Ada")[1]
    assert "[bold]this[/oops]" in out
    assert "\x1b" not in out


def test_parse_verbalize_and_their_errors(command, aldermere):
    graph = command("parse", "The girl sang.")[1]
    assert command("verbalize", graph)[1].lower() == "the girl sang.\n"
    assert "line 1, column 1" in command("verbalize", "(s / sing-01")[2]
    assert "line 2, column" in command("sparql", "SELECT *\n{ ?s }", "--store", aldermere.path)[2]


def test_status_loads_no_model_library(aldermere):
    check = (
        f"import sys, hopstone.apps.cli; hopstone.Collection({str(aldermere.path)!r}).status();"
        "print(*{'spacy', 'onnxruntime', 'torch', 'tokenizers', 'pyoxigraph'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True, check=True).stdout == "\n"
