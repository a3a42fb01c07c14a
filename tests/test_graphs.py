"""AMR and RDF as they come out of a collection."""

import io

import pyoxigraph
import pytest

import hopstone
from hopstone import Document, InputError
from hopstone.amr import codec


def names(graph):
    nodes = [edge.target for edge in graph.edges(role=":name")]
    return [" ".join(part.target.strip('"') for part in graph.attributes(source=node)) for node in nodes]


def test_each_sentence_names_its_entities(collect):
    notes = collect("Hélène Vane was an engraver. Her parents lived in Leeds. Vane died.")
    assert [names(graph)[0] for graph in notes.graphs("a")] == ["Hélène Vane"] * 3


def test_nodes_keep_their_offsets(collect):
    text = "Ada Vane came.\n\nShe   sang\nloudly."
    graph = collect(text).graphs("a")[1]
    places = dict(node.split(":") for node in graph.metadata["nodes"].split())
    start, end = map(int, places[graph.top].split("-"))
    assert text[start:end] == "sang"


def test_several_sentences_make_one_graph():
    graph = hopstone.parse("Ada Vane sang. She danced.")
    assert graph.instances()[0].target == "multi-sentence"
    with pytest.raises(InputError, match="no text"):
        hopstone.parse("  ")


def test_another_parsers_graphs_are_kept_and_tied_to_entities(collect, tmp_path):
    (tmp_path / "given.amr").write_text(
        '# ::snt Ada Vane sang. Loudly.\n(w / warble-01 :ARG0 (p / person :name (n / name :op1 "Ada" :op2 "Vane")))'
    )
    notes = collect()
    notes.add(tmp_path / "given.amr")
    [graph] = notes.graphs("given.amr")
    assert graph.instances()[0].target == "warble-01"
    rows = notes.sparql("SELECT ?name { ?e a pbrs:warble-01; ?role ?who . ?who owl:sameAs/schema:name ?name }")
    assert [row["name"] for row in rows] == ["Ada Vane"]


def test_rdf_follows_changes_as_a_fresh_build_would(collect):
    def quads(collection):
        collection.export(output := io.BytesIO())
        return set(pyoxigraph.parse(output.getvalue(), pyoxigraph.RdfFormat.N_QUADS))

    father, son = (
        Document("a", "Tom Vane (1800–1860) was a miller."),
        Document("b", "Tom Vane (1835–1910) was a banker."),
    )
    notes = collect(father, Document("c", "Ruth Hale sang."))
    before = quads(notes)
    notes.add(son)
    notes.remove("c")
    fresh = collect(father)  # who came first, and so keeps the plain id
    fresh.add(son)
    assert before != quads(notes) == quads(fresh)


@pytest.mark.parametrize(("format", "syntax"), [("nquads", "N_QUADS"), ("trig", "TRIG"), ("turtle", "TURTLE")])
def test_rdf_exports_parse(collect, tmp_path, format, syntax):
    collect('Σαπφώ met "Zoë O\'Hara\\" in\0 Kraków.').export(tmp_path / "out", format)
    parsed = pyoxigraph.parse(path=tmp_path / "out", format=getattr(pyoxigraph.RdfFormat, syntax))
    assert "Kraków" in {quad.object.value for quad in parsed}


def test_a_penman_export_can_be_added_again(aldermere, collect, tmp_path):
    aldermere.export(tmp_path / "all.amr", "penman")
    assert len(codec.load(tmp_path / "all.amr")) == aldermere.status().sentences
    notes = collect()
    assert notes.add(tmp_path / "all.amr").failed == ()
    assert notes.status().sentences == aldermere.status().sentences


def test_an_export_never_overwrites_the_store(collect):
    notes = collect("Ada Vane sang.")
    with pytest.raises(InputError, match="is a store"):
        notes.export(notes.path)
