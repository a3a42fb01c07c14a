"""Every export, read back by another library, with the text that breaks exports."""

import csv
import dataclasses
import io
import json
import os
import signal
import subprocess
import sys

import networkx
import penman
import pytest
import rdflib

import hopstone
from hopstone import Document, Entity, Fact, InputError, Quote
from hopstone.export import contents
from hopstone.system.cells import inert

CONTROLS = "\0\x01\x08\x1b\x7f\uffff"
ODD = f'=SUM(1,2) "said" <b>&amp;]]> \\" {CONTROLS}\x0c\x85\u2028 and\r\nΣαπφώ; 李白'
LEGIBLE = '=SUM(1,2) "said" <b>&amp;]]> \\" ' + "\ufffd" * 6 + "  \u2028 and\r\nΣαπφώ; 李白"
SAPPHO = Entity("σαπφω", "Σαπφώ", "person", ("@Σαπφώ", "Sappho; of Lesbos"), "Sappho", "Q17892")
POET = Entity('-李"白<', "+李白\0", "person")
MET = Fact(SAPPHO, POET, "=met <&>", None, 0.87654, (Quote("=a.pdf", ODD, 5, 60, 3), Quote("=a.pdf", "Again.", 70, 76)))


@pytest.fixture
def odd(collect, monkeypatch):
    """A collection whose one fact has something awkward in every field."""
    monkeypatch.setattr(contents, "entities", lambda *_: [SAPPHO, POET])
    monkeypatch.setattr(contents, "facts", lambda *_: [MET])
    return collect()


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    """Awkward text that has gone through `add`."""
    documents = [
        Document("=a\x01 <&>.txt", f"Ada Vane was born in Leeds \0 in 1850. {ODD}", title=ODD),
        Document("b", "Piet\0Oost met Σαπφώ Λεσβία and 李白 in Bruges. Jo\x1bhn Smi\x85th was born in Le\u2028eds."),
        Document("c", "Σαπφώ Λεσβία was born in Mytilene. 李白 was born in Suyab."),
    ]
    with hopstone.Collection(tmp_path_factory.mktemp("export") / "odd.hop") as collection:
        assert collection.add(documents).failed == ()
        yield collection


def written(collection, format, **options):
    collection.export(output := io.BytesIO(), format, **options)
    return output.getvalue()


def rows(content, encoding="utf-8-sig"):
    return list(csv.DictReader(io.StringIO(content.decode(encoding), newline=""), strict=True))


def graphml(collection):
    return networkx.read_graphml(io.BytesIO(written(collection, "graphml")), force_multigraph=True)


def neo4j(collection, folder):
    collection.export(folder, "neo4j")
    return [rows((folder / name).read_bytes(), "utf-8") for name in ("nodes.csv", "relationships.csv")]


@pytest.mark.parametrize("text", ["=1", "+1+1", "-1+1", "@a", "\t=1", "\r1", "\n =1", "＝1", "\ufeff=1", "-1\n"])
def test_a_formula_gets_an_apostrophe(text):
    assert inert(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "Ada", "a=b", "-12", "-0.5", "1850-02-03", "李白", "two\nlines"])
def test_other_text_is_left_alone(text):
    assert inert(text) == text


def test_csv_has_a_row_for_each_quote_and_no_formula(odd):
    content = written(odd, "csv")
    first, second = rows(content)
    assert content.startswith(b"\xef\xbb\xbf")
    assert first == {
        **{"fact": "1", "head": "Σαπφώ", "label": "'=met <&>", "tail": "'+李白\ufffd", "property": ""},
        **{"confidence": "0.877", "document": "'=a.pdf", "page": "3", "start": "5", "end": "60"},
        **{"quote": f"'{LEGIBLE}", "head_id": "σαπφω", "head_type": "person"},
        **{"tail_id": "'-李\"白<", "tail_type": "person", "status": "asserted"},
        **dict.fromkeys(["source_name", "source_id", "since", "until"], ""),
    }
    assert second == first | {"page": "", "start": "70", "end": "76", "quote": "Again."}
    sappho, poet = rows(written(odd, "csv", table="entities"))
    assert list(sappho.values()) == ["σαπφω", "Σαπφώ", "person", "'@Σαπφώ;Sappho, of Lesbos", "Sappho", "Q17892"]
    assert poet["id"] == first["tail_id"]


def test_json_lines_keep_every_character(odd):
    *entities, fact = map(json.loads, written(odd, "jsonl").decode().splitlines())
    assert [(each["record"], each["name"]) for each in entities] == [("entity", "Σαπφώ"), ("entity", "+李白\0")]
    assert fact == {"record": "fact", **json.loads(json.dumps(dataclasses.asdict(MET)))}
    assert json.loads(written(odd, "jsonl", table="facts")) == fact


def test_graphml_is_well_formed_and_typed(odd):
    graph = graphml(odd)
    assert dict(graph.nodes(data="label")) == {SAPPHO.id: "Σαπφώ", POET.id: "+李白\ufffd"}
    first, second = graph[SAPPHO.id][POET.id].values()
    assert first == {
        **{"label": "=met <&>", "confidence": 0.877, "fact": 1, "status": "asserted"},
        **{"document": "=a.pdf", "page": 3, "start": 5, "end": 60, "quote": LEGIBLE},
    }
    assert "page" not in second and not graph.has_edge(POET.id, SAPPHO.id)


def test_neo4j_has_its_headers_and_a_record_a_line(odd, tmp_path):
    (sappho, poet), (met, _) = neo4j(odd, tmp_path / "neo")
    assert sappho == {
        **{"id:ID": "σαπφω", "name": "Σαπφώ", "aliases:string[]": "'@Σαπφώ;Sappho, of Lesbos"},
        **{"wiki": "Sappho", "qid": "Q17892", ":LABEL": "Entity;Person"},
    }
    assert (met[":START_ID"], met[":TYPE"], met[":END_ID"]) == (sappho["id:ID"], "MET", poet["id:ID"])
    assert (met["page:int"], met["confidence:double"]) == ("3", "0.877")
    assert met["quote:string"] == "'" + LEGIBLE.replace("\r\n", "  ")


@pytest.mark.parametrize("name", ["aldermere", "added"])
def test_the_formats_hold_every_fact_and_both_its_ends(request, tmp_path, monkeypatch, name):
    monkeypatch.setattr(contents, "_BATCH", 4)
    collection = request.getfixturevalue(name)
    facts = collection.facts()
    expected = sorted((fact.head.id, fact.tail.id, quote.start) for fact in facts for quote in fact.evidence)
    ends = {entity.id: entity.type for fact in facts for entity in (fact.head, fact.tail)}
    entities = {row["id"]: row["type"] for row in rows(written(collection, "csv", table="entities"))}
    values = {id for id, type in entities.items() if type in ("date", "number", "text")}
    assert values and values < ends.keys() <= entities.keys()
    assert len(entities) - len(values) == collection.status().entities

    table = rows(written(collection, "csv"))
    assert sorted((row["head_id"], row["tail_id"], int(row["start"])) for row in table) == expected
    assert len({row["fact"] for row in table}) == len(facts)
    graph = graphml(collection)
    assert (sorted(graph.edges(data="start")), dict(graph.nodes(data="type"))) == (expected, entities)
    nodes, relationships = neo4j(collection, tmp_path)
    assert [node["id:ID"] for node in nodes] == list(entities)
    assert sorted((r[":START_ID"], r[":END_ID"], int(r["start:int"])) for r in relationships) == expected
    lines = written(collection, "jsonl", table="facts").decode().splitlines()
    quotes = [quote for line in lines for quote in json.loads(line)["evidence"]]
    assert len(quotes) == len(expected)
    assert all(collection.text(q["document"])[q["start"] : q["end"]] == q["text"] for q in quotes)


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
@pytest.mark.parametrize("format", ["nquads", "trig", "turtle"])
def test_rdf_keeps_every_sentence_as_it_is(added, format):
    dataset = rdflib.Dataset()
    dataset.parse(data=written(added, format), format=format)
    texts = {str(value) for _, link, value, _ in dataset.quads() if link.endswith("hasContent")}
    spans = [(id, graph.metadata["span"].split("-")) for id in added.documents() for graph in added.graphs(id)]
    assert texts >= {added.text(id)[int(start) : int(end)] for id, (start, end) in spans}
    assert all(part in "".join(texts) for part in ("Σαπφώ Λεσβία", "李白", "<b>&amp;]]>", "\0", CONTROLS))


def test_penman_has_a_graph_for_each_sentence_and_no_control_character(added):
    text = written(added, "penman").decode()
    graphs = penman.loads(text)
    assert len(graphs) == added.status().sentences
    assert graphs[-1].metadata["snt"] == "李白 was born in Suyab."
    assert "Σαπφώ" in {constant.strip('"') for graph in graphs for _, _, constant in graph.attributes()}
    assert set(text) & set(CONTROLS + "\x85\u2028") == set()


def test_an_export_shows_one_revision(collect):
    notes = collect("Ada Vane was born in Leeds.", "Piet Oost was born in Bruges.")
    before, new = written(notes, "graphml"), Document("c", "Piet Oost (1700–1760) died in Ghent.")
    with hopstone.Collection(notes.path) as other:
        assert written(notes, "graphml", progress=lambda done, _: done == 1 and other.add(new)) == before
    assert b"Ghent" not in before and b"Ghent" in written(notes, "graphml")


def test_an_empty_collection_gives_empty_exports(collect, tmp_path):
    notes = collect()
    assert (rows(written(notes, "csv")), written(notes, "jsonl"), len(graphml(notes))) == ([], b"", 0)
    assert neo4j(notes, tmp_path / "neo") == [[], []]


@pytest.mark.parametrize(("name", "format"), [("out/nodes.csv", "csv"), ("out", "neo4j")])
def test_an_interrupted_export_leaves_the_old_files(aldermere, tmp_path, name, format):
    def interrupt(*_):
        raise KeyboardInterrupt

    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "nodes.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        aldermere.export(tmp_path / name, format, progress=interrupt)
    assert {file.name: file.read_text() for file in (tmp_path / "out").iterdir()} == {"nodes.csv": "old"}


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_a_link_is_written_through(aldermere, tmp_path):
    (tmp_path / "link.csv").symlink_to(tmp_path / "real.csv")
    aldermere.export(tmp_path / "link.csv")
    assert (tmp_path / "real.csv").read_bytes() == written(aldermere, "csv")


def test_what_cannot_be_done_is_refused_with_the_remedy(collect, tmp_path):
    notes = collect("Ada Vane sang.")
    for output, options, message in [
        (io.BytesIO(), {"format": "xlsx"}, "Choose from csv, jsonl"),
        (io.BytesIO(), {"format": "neo4j"}, "Name a folder"),
        (io.BytesIO(), {"format": "csv", "table": "people"}, "Choose entities or facts"),
        (tmp_path / "a.graphml", {"table": "facts"}, "Leave the table out"),
        (notes.path, {"format": "neo4j"}, "needs a folder"),
        (f"{notes.path}-wal", {"format": "csv"}, "is a store"),
        (tmp_path / "no" / "a.csv", {}, "Check its folder"),
        (tmp_path, {"format": "csv"}, "cannot be written"),
    ]:
        with pytest.raises(InputError, match=message):
            notes.export(output, **options)
    assert notes.documents() == ["a"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["export", "box/people.csv"],
        ["export", "box/../box/people.csv", "--format", "nquads"],
        ["export", "link.csv"],
        ["export", "entries.jsonl"],
        ["export", "box", "--format", "neo4j"],
        ["export", "other.hop", "--format", "csv"],
        ["export", "other.hop-wal", "--format", "csv"],
        ["export", "hopstone.hop.rdf/state.json", "--format", "csv"],
        ["relate", "Ada Vane", "Leeds", "--html", "box/people.csv"],
        ["relate", "Ada Vane", "Leeds", "--html", "other.hop"],
        ["eval", "export", "box/people.csv", "--force"],
    ],
)
def test_no_command_writes_over_a_source_or_a_store(command, tmp_path, arguments):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    (tmp_path / "box").mkdir()
    for name in ("people", "relationships"):
        (tmp_path / "box" / f"{name}.csv").write_text(f"id,text\n{name},Ada Vane was born in Leeds.\n")
    (tmp_path / "link.csv").symlink_to("box/people.csv")
    (tmp_path / "hopstone.hop.rdf").mkdir()
    hopstone.Collection(tmp_path / "other.hop").close()
    command("add", "box", "--workers", 1)
    (tmp_path / "entries.jsonl").write_text('{"title": "Leeds"}')
    command("kb", "add", "entries.jsonl")
    before = files()
    status, _, errors = command(*arguments)
    assert (status, "Name another file" in errors, files()) == (1, True, before)


def test_an_empty_file_is_not_taken_for_an_empty_source(collect, tmp_path):
    for name in ("source.txt", "out.csv"):
        (tmp_path / name).touch()
    (notes := collect()).add(tmp_path / "source.txt")
    notes.export(tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes() == written(notes, "csv")


STALLED = """
import signal, sys, time
from hopstone.apps import cli
from hopstone.system import atomic
from hopstone.export import contents

def stall(*_):
    print("writing", flush=True)
    yield time.sleep(60)

signal.signal(signal.SIGHUP, signal.SIG_DFL)  # even if the tests are run under nohup
contents.facts = stall
if sys.argv.pop() == "named":
    atomic._nameless = lambda *_: None
cli.main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a draft have no name")
@pytest.mark.parametrize(("name", "draft"), [("SIGKILL", "nameless"), ("SIGTERM", "named"), ("SIGHUP", "named")])
def test_a_signal_leaves_no_draft(aldermere, tmp_path, name, draft):
    (tmp_path / "a.csv").write_text("old")
    command = [sys.executable, "-c", STALLED, "export", tmp_path / "a.csv", "--store", aldermere.path, draft]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "writing\n"
        process.send_signal(signal.Signals[name])
    assert process.returncode == -signal.Signals[name]
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"a.csv": "old"}


def test_the_command_goes_by_the_files_name(aldermere, command, tmp_path):
    for arguments, format, table in [
        (["FACTS.CSV"], "csv", "facts"),
        (["my entities.csv"], "csv", "entities"),
        (["people.csv", "--table", "entities"], "csv", "entities"),
        (["all.jsonl"], "jsonl", None),
        (["all.xml", "--format", "GraphML"], "graphml", None),
    ]:
        assert command("export", *arguments, "--store", aldermere.path)[:2] == (0, "")
        assert (tmp_path / arguments[0]).read_bytes() == written(aldermere, format, table=table)
    assert command("export", "neo", "--format", "neo4j", "--store", aldermere.path)[0] == 0
    assert sorted(file.name for file in (tmp_path / "neo").iterdir()) == ["nodes.csv", "relationships.csv"]
