"""Correcting identity by hand."""

import json
import os
import random

import pytest

from hopstone import Document, InputError, UnknownDocumentError, UnknownNameError
from hopstone.entities.resolution import rebuild_entities
from hopstone.records.kinds import VALUES


def groups(collection, *names):
    """For each entity that has one of the names, the ids of its documents."""
    found = {entity for name in names for entity in collection.entities(name)}
    return sorted("".join(sorted({m.quote.document for m in collection.mentions(entity)})) for entity in found)


def state(collection):
    ids = collection._store.feed.entities()
    return collection._store.graph.known(ids), collection.facts()


@pytest.fixture
def twins(collect):
    return collect(
        "Ada Vane studied with Piet Oost.", "Nell Garrod founded the Heron Press.", "Ada Vane sang in Leeds."
    )


def test_a_merge_joins_what_is_known_under_the_first_name(twins):
    before = state(twins)
    ada = twins.merge("Ada Vane", twins.entities("Nell Garrod")[0])
    assert (ada.id, ada.name, ada.aliases) == ("ada-vane", "Ada Vane", ("Nell Garrod",))
    assert twins.relate("Piet Oost", "Heron Press").paths[0].bridges == (ada,)
    assert not twins.sparql('ASK { ?who schema:name "Nell Garrod" }')
    [decision] = twins.decisions()
    assert (decision.kind, decision.names, decision.entities) == ("merge", ("Ada Vane", "Nell Garrod"), ("ada-vane",))
    assert twins.undo().entities == ("ada-vane", "nell-garrod")
    assert (state(twins), twins.decisions()) == (before, [])
    assert twins.sparql('ASK { ?who schema:name "Nell Garrod" }')


@pytest.mark.parametrize("name", ["Tom Vane", "Boston"])
def test_a_split_moves_only_the_mentions_in_those_documents(collect, name):
    notes = collect(
        *(f"Tom Vane {verb} in Boston." for verb in ("lived", "worked", "died")), "Tom Vane died in Boston."
    )
    before = state(notes)
    new = notes.split(name, ["c"])
    assert groups(notes, name) == ["ab", "cd"]
    assert [mention.quote.document for mention in notes.mentions(new)] == ["c", "d"]
    assert [(each.kind, each.names, each.documents) for each in notes.decisions()] == [("split", (name,), ("c", "d"))]
    notes.add(Document("e", "Tom Vane sang in Boston."))
    assert groups(notes, name) == ["abe", "cd"]
    notes.remove("e")
    notes.undo()
    assert state(notes) == before


def test_a_later_document_goes_to_the_side_that_it_fits(collect):
    notes = collect("Tom Vane sold flour.", "Tom Vane sailed on the Petrel with Silas Crewe from Whitby.")
    notes.split("Tom Vane", ["b"])
    notes.add(Document("c", "Tom Vane met Silas Crewe again in Whitby."))
    assert groups(notes, "Tom Vane") == ["a", "bc"]


def test_decisions_outlive_removal_edits_moves_and_a_rebuild(collect, tmp_path):
    folder = tmp_path / "box"
    folder.mkdir()
    for name, text in {"a": "Ada Vane sang.", "b": "Nell Garrod danced.", "c": "Ada Vane sailed to Lima."}.items():
        (folder / f"{name}.txt").write_text(text)
    notes = collect()
    notes.add(folder)
    notes.split("Ada Vane", ["box/c.txt"])
    notes.merge(*(notes.facts(document="box/c.txt")[0].head, "Nell Garrod"))
    notes.remove("box")
    assert [(each.names, each.entities) for each in notes.decisions()] == [((), ())] * 2
    notes.add(folder, restore=True)
    assert groups(notes, "Ada Vane") == ["box/a.txt", "box/b.txtbox/c.txt"]
    (folder / "c.txt").write_text("It was June. Ada Vane sailed to Peru.")
    notes.add(folder)
    (folder / "c.txt").rename(folder / "d.txt")
    notes.add(folder)
    (folder / "d.txt").write_text("Miss Ada Vane came home.")
    notes.add(folder)
    assert groups(notes, "Ada Vane") == ["box/a.txt", "box/b.txtbox/d.txt"]
    assert notes.check().repaired == ()


def test_a_decision_knows_a_son_from_his_father(collect):
    notes = collect("Tom Vane was a miller. His son, Tom Vane, became a banker.", "Silas Crewe kept the bank.")
    son = next(
        each
        for each in notes.entities("Tom Vane")
        if "banker" in notes.mentions(each)[-1].quote.text and "miller" not in notes.mentions(each)[0].quote.text
    )
    notes.merge(son, "Silas Crewe")
    assert groups(notes, "Tom Vane") == ["a", "ab"]


def test_a_merge_can_be_split_and_a_split_merged(twins):
    twins.merge("Ada Vane", "Nell Garrod")
    assert twins.split("Ada Vane", ["b"]).name == "Nell Garrod"
    twins.add(Document("d", "Nell Garrod was born in York."))
    assert groups(twins, "Ada Vane", "Nell Garrod") == ["ac", "bd"]
    with pytest.raises(InputError, match="Decision 2 builds on decision 1"):
        twins.undo(1)
    twins.split("Ada Vane", ["c"])
    twins.merge(*twins.entities("Ada Vane"))
    assert groups(twins, "Ada Vane", "Nell Garrod") == ["ac", "bd"]


@pytest.mark.parametrize(
    ("method", "arguments", "error", "cause"),
    [
        ("merge", ("Thomas Vane", "Ada Vane"), InputError, r"fits \d entities. Give one of their ids"),
        ("merge", ("Ada Vane", "ada-vane"), InputError, "already one entity"),
        ("merge", ("Ada Vane", "Piet Ost"), UnknownNameError, "Near matches: Piet Oost"),
        ("merge", ("Ada Vane", "date-1866"), InputError, "1866 is a date"),
        ("split", ("Ada Vane", []), InputError, "Name the documents"),
        ("split", ("Ada Vane", ["register/4"]), InputError, "does not mention Ada Vane"),
        ("split", ("Ada Vane", ["engravers.md"]), UnknownDocumentError, "aldermere/engravers.md"),
        ("split", ("Ruth Okafor", ["register/4"]), InputError, "nothing would be left"),
        ("undo", (), InputError, "no merge or split"),
    ],
)
def test_what_cannot_be_decided_changes_nothing(aldermere, method, arguments, error, cause):
    with pytest.raises(error, match=cause):
        getattr(aldermere, method)(*arguments)
    assert aldermere.decisions() == []


def test_the_commands(twins, command, monkeypatch):
    monkeypatch.setenv("HOPSTONE_STORE", str(twins.path))
    assert (
        "Merged into Ada Vane (id ada-vane), in 3 documents."
        in command("entity", "merge", "Ada Vane", "nell garrod")[1]
    )
    assert "Also: Nell Garrod" in command("entity", "--limit", "1", "Ada", "Vane")[1]
    assert json.loads(command("entity", "split", "ada-vane", "b", "--json")[1])["id"] == "nell-garrod"
    assert (
        command("entity", "decisions")[1].splitlines()[1] == "2. Split of b from Ada Vane (now ada-vane, nell-garrod)"
    )
    assert "no decision 7" in command("entity", "undo", "7")[2]
    assert command("entity", "undo")[1] == "Undone:\n2. Split of b from Ada Vane (now ada-vane)\n"


@pytest.mark.parametrize("seed", range(int(os.environ.get("HOPSTONE_TEST_SEEDS", 3))))
def test_any_history_of_decisions_does_what_was_asked_and_survives_a_rebuild(collect, seed):
    texts = [
        "Tom Vane was a miller in Leeds.",
        "Tom Vane (1835–1910) married Ada Birch, née Hale.",
        "In 1901 Mr. T. Vane bought a car from Ada Hale in Leeds.",
        "Ada Birch lived in York. Few saw Return to the Fens.",
        "Return to the Fens is a 1931 film about Tom Vane of York.",
    ]

    def spans(entity):
        found = notes._store.graph.occurrences_of([entity.id])
        quotes = notes._store.texts.quotes(each.sentence for each in found)
        return {(quotes[each.sentence].document, each.start, each.end) for each in found}

    chance, notes = random.Random(seed), collect(*texts)
    for _ in range(12):
        known = notes._store.graph.known(notes._store.feed.entities()).values()
        places = {k.entity: spans(k.entity) for k in known if k.entity.type not in VALUES}
        one, other = chance.sample(list(places), 2)
        documents = [each.name for each in notes._store.graph.presence_of([one.id])]
        action, id = chance.choice(["merge", "split", "split", "reassign", "undo", "document"]), chance.choice("abcde")
        if action == "merge":
            assert spans(notes.merge(one, other)) == places[one] | places[other]
        elif action == "split" and len(documents) > 1:
            leaving = {span for span in places[one] if span[0] == documents[0]}
            assert spans(notes.split(one, documents[:1])) == leaving
        elif action == "reassign" and places[one]:
            span = chance.choice(sorted(places[one]))
            others = (each for entity, own in places.items() if entity != one for each in own)
            if not any(each[0] == span[0] and each[1] < span[2] and span[1] < each[2] for each in others):
                assert spans(notes.reassign(span, other)) == places[other] | {span}
        elif action == "undo" and notes.decisions():
            notes.undo()
        elif id in notes.documents() and len(notes.documents()) > 3:
            notes.remove(id)
        else:
            notes.add(Document(id, texts["abcde".index(id)]))
        assert not rebuild_entities(notes._store)
