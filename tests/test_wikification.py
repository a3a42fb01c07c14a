"""Wikification from end to end: from documents and a knowledge base to entities, AMR and RDF."""

import json
import sys

import pytest

from hopstone import Collection, Document
from hopstone.apps.cli import main
from hopstone.entities import wikification
from hopstone.entities.linking import Entry
from hopstone.errors import InputError
from hopstone.store import Store

ENTRIES = [
    {"title": "John Goss (composer)", "qid": "Q101", "description": "English organist and composer (1800–1880)"},
    {"title": "John Goss (racing driver)", "qid": "Q102", "description": "Australian racing driver (born 1943)"},
    {"title": "Michael Jordan", "qid": "Q103", "description": "American basketball player", "popularity": 200},
    {"title": "Fareham", "qid": "Q104", "description": "town in Hampshire, England"},
    {"title": "Zürich", "qid": "Q106", "description": "city in Switzerland"},
    {"title": "Paris", "qid": "Q107", "description": "capital of France", "popularity": 300},
    {"title": "Paris, Texas", "qid": "Q108", "description": "city in Texas, United States", "popularity": 40},
]
GOSS = Document("goss", "John Goss (1800–1880) was an organist who composed anthems. He was born in Fareham.")
DIARY = Document("diary", "Our gardener Michael Jordan dug up the dahlias. Afterwards he went to Zürich.")
LINKS = {
    "John Goss": ("John Goss (composer)", "Q101"),
    "Fareham": ("Fareham", "Q104"),
    "Michael Jordan": (None, None),
    "Zürich": ("Zürich", "Q106"),
}
SAME_AS = """SELECT ?page WHERE { ?mention owl:sameAs ?entity . ?entity schema:name "%s" ; owl:sameAs ?page }"""


@pytest.fixture
def notes(tmp_path):
    with Collection(tmp_path / "notes.hop") as notes:
        yield notes


@pytest.fixture
def entries(tmp_path):
    path = tmp_path / "entries.jsonl"
    path.write_text("".join(json.dumps(entry) + "\n" for entry in ENTRIES))
    return path


def links(notes, names=LINKS):
    return {name: (entity.wiki, entity.qid) for name in names for entity in notes.entities(name)[:1]}


def wikis(notes, document):
    return [triple.target for graph in notes.graphs(document) for triple in graph.attributes(role=":wiki")]


def same_as(notes, name):
    return {str(row["page"]) for row in notes.sparql(SAME_AS % name)}


@pytest.mark.parametrize(("suffix", "anchor"), [("html", '<a href="{1}">{0}</a>'), ("md", "[{0}](<{1}>)")])
def test_a_documents_own_links_need_no_knowledge_base_and_outrank_it(notes, entries, tmp_path, suffix, anchor):
    pages = {
        "John Goss": "https://en.wikipedia.org/wiki/John_Goss_(baritone)#Life",
        "Zurich": "https://en.wikipedia.org/wiki/Z%C3%BCrich",
        "Paris": "https://www.wikidata.org/wiki/Q108",
        "Leeds": "https://example.org/wiki/Leeds",
    }
    path = tmp_path / f"tour.{suffix}"
    text = "The organist {} played anthems in {}. Later he sang in {} and in {}."
    path.write_text(text.format(*(anchor.format(*page) for page in pages.items())))
    notes.add(path, workers=1)
    baritone = ("John Goss (baritone)", None)
    assert list(links(notes, pages).values()) == [baritone, ("Zürich", None), (None, "Q108"), (None, None)]
    notes.add_knowledge_base(entries)
    assert list(links(notes, pages).values()) == [baritone, ("Zürich", "Q106"), ("Paris, Texas", "Q108"), (None, None)]


@pytest.mark.parametrize("order", ["kgd", "gkd", "dgk"])
def test_the_links_do_not_depend_on_the_order_of_adding(notes, entries, order):
    for step in order:
        if step == "k":
            assert notes.add_knowledge_base(entries) == 7
        else:
            notes.add(GOSS if step == "g" else DIARY, workers=1)
    assert links(notes) == LINKS


def test_graphs_and_rdf_follow_the_knowledge_base(notes, entries):
    notes.add([GOSS, DIARY], workers=1)
    assert set(wikis(notes, "goss")) == {"-"}
    assert same_as(notes, "Fareham") == set()
    notes.add_knowledge_base(entries)
    assert set(wikis(notes, "goss")) == {'"John_Goss_(composer)"', '"Fareham"'}
    assert set(wikis(notes, "diary")) == {"-", '"Zürich"'}
    assert same_as(notes, "Fareham") == {"http://dbpedia.org/resource/Fareham", "http://www.wikidata.org/entity/Q104"}
    assert same_as(notes, "Michael Jordan") == set()


def test_of_two_bearers_of_a_name_only_the_famous_one_is_linked(notes, entries):
    notes.add_knowledge_base(entries)
    notes.add([GOSS, Document("parish", "John Goss (1851–1920) played the organ and composed hymns.")], workers=1)
    bearers = {notes.mentions(entity)[0].quote.document: entity.qid for entity in notes.entities("John Goss")}
    assert bearers == {"goss": "Q101", "parish": None}


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("It rained all week. Nothing sold. We bought cattle in Texas. Then we rode to Paris.", "Paris, Texas"),
        ("We bought cattle in Texas. It rained all week. Nothing sold. Then we rode to Paris.", "Paris, Texas"),
        ("It rained all week. We bought cattle in Texas. Nothing sold. Then we rode to Paris.", "Paris"),
    ],
)
def test_the_context_is_the_sentence_the_one_before_and_the_opening(notes, entries, text, title):
    notes.add_knowledge_base(entries)
    notes.add(Document("a", text), workers=1)
    assert notes.entities("Paris")[0].wiki == title


def test_a_link_is_sought_again_when_a_document_comes_or_goes(notes, entries):
    notes.add_knowledge_base(entries)
    notes.add(Document("b", "Then we rode to Paris."), workers=1)
    notes.add(Document("a", "We bought cattle in Texas. Then we rode to Paris."), workers=1)
    assert notes.entities("Paris")[0].wiki == "Paris, Texas"
    notes.remove("a")
    assert notes.entities("Paris")[0].wiki == "Paris"


def test_an_entry_replaces_the_one_with_its_qid(notes, entries):
    notes.add(GOSS, workers=1)
    notes.add_knowledge_base(entries)
    entries.write_text(json.dumps({"title": "Gosport", "qid": "Q104"}))
    notes.add_knowledge_base(entries)
    assert (notes.status().knowledge_base, notes.entities("Fareham")[0].qid) == (7, None)


def test_a_claim_connects_two_entities_either_way(notes, entries):
    birthplace = {"mainsnak": {"datavalue": {"value": {"entity-type": "item", "id": "Q104"}}}}
    labels, descriptions = ({"en": {"value": value}} for value in ("John Goss", "composer (1800–1880)"))
    with entries.open("a") as file:
        json.dump({"id": "Q101", "labels": labels, "descriptions": descriptions, "claims": {"P19": [birthplace]}}, file)
    notes.add([GOSS, DIARY], workers=1)
    notes.add_knowledge_base(entries)
    goss, fareham, gardener, zurich = (notes.entities(name)[0] for name in LINKS)
    are_connected = wikification.connections(notes._store)
    assert are_connected(goss, fareham) and are_connected(fareham, goss)
    assert not any(are_connected(*pair) for pair in [(goss, zurich), (goss, gardener), (gardener, gardener)])


def test_a_malformed_or_missing_file_leaves_the_links_as_they_were(notes, entries, tmp_path):
    notes.add([GOSS, DIARY], workers=1)
    notes.add_knowledge_base(entries)
    entries.write_text('{"title": "Leeds"}\n{"name": "York"}\n')
    with pytest.raises(InputError, match=r'entries\.jsonl:2: the record has no "title"'):
        notes.add_knowledge_base(entries)
    with pytest.raises(InputError, match=r"absent\.jsonl cannot be read"):
        notes.add_knowledge_base(tmp_path / "absent.jsonl")
    assert links(notes) == LINKS


def test_entries_that_were_stored_before_a_crash_are_linked_by_the_next_change(notes):
    notes.add(GOSS, workers=1)
    wikification.add_entries(notes._store, [Entry("Fareham", "Q104")], None)
    notes.add(DIARY, workers=1)
    assert notes.entities("Fareham")[0].qid == "Q104"


def test_the_work_of_loading_grows_with_the_entries_alone(tmp_path):
    def steps(entries, entities):
        """Hundreds of instructions that SQLite runs."""
        store = Store(tmp_path / f"{entries}-{entities}.hop", create=True)
        sql = "INSERT INTO entities (id, slug, name, type, aliases, documents, pages) VALUES (?, '', '', '', '', 1, 0)"
        with store.database.writing():
            store.database.run_many(sql, ((n,) for n in range(entities)))
        ticks = []
        store.database._connection.set_progress_handler(lambda: ticks.append(1), 100)
        wikification.add_entries(store, (Entry(f"Town {n}") for n in range(entries)), None)
        store.close()
        return len(ticks)

    assert steps(4000, 5000) < 4.1 * steps(1000, 0)


def test_the_commands(entries, tmp_path, monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["hopstone", *map(str, arguments), "--store", str(tmp_path / "notes.hop")])
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code, *capsys.readouterr()

    status, _, error = run("kb", "add", tmp_path / "absent.jsonl")
    assert (status, error.count("\n")) == (1, 1) and "absent.jsonl" in error
    assert not (tmp_path / "notes.hop").exists()

    (tmp_path / "goss.txt").write_text(GOSS.text, encoding="utf-8")
    assert run("add", tmp_path / "goss.txt")[0] == 0
    assert run("kb", "add", entries)[:2] == (0, "Loaded 7 entries.\n")
    assert ':wiki "John_Goss_(composer)"' in run("export", "--format", "penman")[1]
    assert "http://www.wikidata.org/entity/Q104" in run("sparql", SAME_AS % "Fareham", "--json")[1]

    entries.write_text('{"title": "Leeds"}\n{"title": \n')
    status, _, error = run("kb", "add", entries)
    assert (status, error.count("\n")) == (1, 1) and "entries.jsonl:2:" in error
