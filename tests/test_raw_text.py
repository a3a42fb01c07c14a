"""Control and direction characters are never obeyed, and a byte that is not UTF-8 gets a clear error."""

import io
import json
import os
import re
import sys

import pyoxigraph
import pytest

from hopstone import Collection, Document, InputError

RAW = "\x1b]0;x\x07\x9b\x7f\u202e\u2066\u200f\u061c"
TEXT = f"Ada Vane was born in Leeds {RAW} in 1850.\n\nAda\u202e Vane married Piet\u200f Oost."
ID = "a\u202e\x9btxt.exe"
OBEYED = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
BAD = os.fsdecode(b"Zo\xeb") if os.name == "posix" else "Zo\udceb"


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    with Collection(tmp_path_factory.mktemp("raw") / "notes.hop") as collection:
        collection.add([Document(ID, TEXT, f"Title {RAW}"), Document("b", "It rained. " * 50)])
        yield collection


@pytest.mark.parametrize("as_json", [[], ["--json"]])
@pytest.mark.parametrize(
    "arguments",
    [
        ["search", "Leeds"],
        ["ask", "Where was Ada Vane born?", "--explain"],
        ["relate", "Ada Vane", "Leeds"],
        ["entity", "Leeds"],
        ["facts"],
        ["facts", "--document", ID[:-1]],
        ["status", "--documents"],
        ["sparql", "SELECT * { ?s ?p ?o }"],
        ["parse", TEXT],
        ["verbalize", f'(p / person :name (n / name :op1 "Ada{RAW}"))'],
    ],
    ids=lambda arguments: arguments[0],
)
def test_no_command_prints_them(notes, command, monkeypatch, arguments, as_json):
    monkeypatch.setenv("HOPSTONE_STORE", str(notes.path))
    _, output, errors = command(*arguments, *as_json)
    assert "Ada" in output or "txt.ex" in output + errors
    assert OBEYED.findall(output + errors) == []


@pytest.mark.parametrize(
    "arguments",
    [
        *(["export", "--format", each] for each in ("csv", "jsonl", "graphml", "nquads", "trig", "turtle", "penman")),
        *(["sparql", "CONSTRUCT WHERE { ?s ?p ?o }", "--format", each] for each in ("csv", "turtle")),
    ],
    ids=lambda arguments: f"{arguments[0]}-{arguments[-1]}",
)
def test_no_export_has_them(notes, command, arguments):
    status, output, _ = command(*arguments, "--store", notes.path)
    assert (status, "Leeds" in output, OBEYED.findall(output)) == (0, True, [])


def test_json_and_rdf_still_give_the_exact_text(notes, command):
    hit = json.loads(command("search", "Leeds", "--json", "--store", notes.path)[1])[0]
    assert hit["text"] == TEXT[hit["start"] : hit["end"]] and RAW in hit["text"]
    quads = pyoxigraph.parse(command("export", "--format", "trig", "--store", notes.path)[1], pyoxigraph.RdfFormat.TRIG)
    assert any(RAW in quad.object.value for quad in quads)


def test_no_page_has_them(notes):
    results = notes.ask("Where was Ada Vane born?"), notes.relate("Ada Vane", "Leeds")
    pages = [write(f"Why{RAW}{BAD}") for result in results for write in (result.to_html, result.to_markdown)]
    pages += [
        notes.facts()._repr_html_(),
        notes.sparql("SELECT ?text { ?s mro:hasContent ?text } ORDER BY ?text")._repr_html_(),
    ]
    for page in pages:
        assert (b"Leeds" in page.encode(), OBEYED.findall(page)) == (True, [])


@pytest.mark.parametrize(
    "arguments",
    [
        ["search", BAD],
        ["ask", f"Where was {BAD} born?"],
        ["relate", "Ada Vane", BAD],
        ["entity", BAD],
        ["entity", "merge", "Ada Vane", BAD],
        ["entity", "split", "Ada Vane", BAD],
        ["facts", "--entity", BAD],
        ["facts", "--document", BAD],
        ["sparql", f'ASK {{ ?s ?p "{BAD}" }}'],
        ["serve", "--allow-host", BAD],
        ["parse", f"{BAD} sang."],
        ["verbalize", f'(p / person :name (n / name :op1 "{BAD}"))'],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_byte_that_is_not_utf8_is_named(notes, command, monkeypatch, arguments):
    monkeypatch.setenv("HOPSTONE_STORE", str(notes.path))
    status, output, errors = command(*arguments)
    assert (status, output, r"Zo\xeb" in errors, "not UTF-8" in errors) == (1, "", True, True)


@pytest.mark.parametrize("method", "search ask entities mentions text excerpt graphs catalogue sparql".split())
def test_a_program_gets_an_input_error_for_it(notes, method):
    with pytest.raises(InputError, match="not UTF-8"):
        getattr(notes, method)(BAD)


def test_standard_input_is_decoded_as_a_file_is(command, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("Zoë Hale sang.".encode("cp1252"))))
    assert '"Zoë"' in command("parse", "-")[1]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file system that takes any bytes")
def test_a_path_may_have_such_a_byte(command, tmp_path):
    (tmp_path / BAD).mkdir()
    (tmp_path / BAD / "a.txt").write_text("It rained.")
    store = ("--store", f"{BAD}/{BAD}.hop")
    for arguments in (
        ["add", BAD],
        ["status", "--json"],
        ["export", f"{BAD}.csv"],
        ["remove", BAD],
    ):
        status, _, errors = command(*arguments, *store)
        assert (status, errors) == (0, "")
    assert "path is not UTF-8" in command("sparql", "ASK {}", *store)[2]
