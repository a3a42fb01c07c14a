import itertools

import pytest

from hopstone import Document, UnknownNameError
from hopstone.entities import resolution


def documents_of(collection, name):
    """For each entity that has the name, the ids of its documents."""
    found = collection.entities(name)
    return sorted("".join(sorted({m.quote.document for m in collection.mentions(entity)})) for entity in found)


def test_forms_of_one_name_are_one_entity(collect):
    notes = collect("Dr. A. Vane spoke first.", "Vane, Ada. Engraver.", "The prize went to Ada Vane.", "ADA VANE paid.")
    assert documents_of(notes, "ada vane") == ["abcd"]
    [ada] = notes.entities("A. Vane")
    assert (ada.id, ada.name, ada.type) == ("ada-vane", "Ada Vane", "person")
    assert {"Dr. A. Vane", "Vane, Ada"} <= set(ada.aliases)


def test_a_father_and_son_are_told_apart_by_their_dates(collect):
    notes = collect(
        "Tom Vane (1800–1860) was a miller.",
        "Tom Vane (1835–1910) was a banker.",
        "In 1828 Tom Vane bought a horse.",
        "In 1901 Tom Vane bought a motor car.",
    )
    assert documents_of(notes, "Tom Vane") == ["ac", "bd"]


@pytest.mark.parametrize(
    "text",
    [
        "Tom Vane was a miller. His son, Tom Vane, became a banker.",
        "Tom Vane was a banker. He was born in Leeds on 2 May 1835 to Tom Vane, a miller.",
        "Tom Vane Sr. sold the mill to Tom Vane Jr. last.",
    ],
)
def test_a_father_and_son_in_one_document_are_two(collect, text):
    assert len(collect(text).entities("Tom Vane")) == 2


def test_an_initial_that_fits_two_people_joins_neither(collect):
    notes = collect("We met Ada Vane.", "We met Arthur Vane.", "We met A. Vane.")
    assert documents_of(notes, "Ada Vane") == ["a"]
    assert documents_of(notes, "Arthur Vane") == ["b"]


def test_a_wife_is_not_her_husband(collect):
    notes = collect("Tom Vane came.", "Mrs. Vane stayed at home.", "Mrs. Tom Vane sang.", "We met Mr. Tom Vane.")
    assert documents_of(notes, "Mr. Tom Vane") == ["ad"]
    assert documents_of(notes, "Mrs. Tom Vane") == ["c"]
    assert len(collect("Tom Vane came, and Mrs. Tom Vane sang.").entities("Tom Vane")) == 2


def test_bare_given_names_do_not_meet(collect):
    assert documents_of(collect("We saw Matthew at church.", "Later Matthew sold the cow."), "Matthew") == ["a", "b"]


@pytest.mark.parametrize(
    ("first", "other_name"),
    [
        ("Ada Birch, née Vane, kept the books.", "Ada Vane"),
        ("Mrs. Ada Birch died in 1920. She was the daughter of Tom Vane.", "Ada Vane"),
        ("The Calder Barge Company (CBC) failed.", "CBC"),
    ],
)
def test_other_names_that_a_text_gives(collect, first, other_name):
    assert documents_of(collect(first, f"We wrote to {other_name} about it."), other_name) == ["ab"]


def test_a_shared_title_does_not_merge_two_people(collect):
    notes = collect(
        Document("a", "Ada Vane was an engraver.", "Vane Family Papers"),
        Document("b", "Tom Vane was a printer.", "Vane Family Papers"),
    )
    assert documents_of(notes, "Ada Vane") == ["a"]


def test_a_known_name_is_spotted_where_it_was_missed(collect):
    missed = "Few people saw Return to the Fens that winter."
    notes = collect(missed, "Return to the Fens is a 1931 film.")
    assert documents_of(notes, "Return to the Fens") == ["ab"]
    notes.remove("b")
    with pytest.raises(UnknownNameError):
        notes.entities("Return to the Fens")


def test_an_unknown_name_lists_near_matches(aldermere):
    with pytest.raises(UnknownNameError, match="Near matches: Piet Oost") as raised:
        aldermere.entities("Piet Ost")
    assert raised.value.near[0] == "Piet Oost"


TEXTS = {
    "a": "Tom Vane (1800–1860) was a miller in Leeds.",
    "b": "Tom Vane (1835–1910) was a banker. He married Ada Birch, née Hale.",
    "c": "In 1901 Mr. T. Vane bought a car from Ada Hale.",
}


def snapshot(collection):
    """All but the ids, which depend on who came first."""
    found = [entity for name in ("Tom Vane", "Ada Hale", "Leeds") for entity in collection.entities(name)]
    people = {(each.name, each.aliases, tuple(collection.mentions(each))) for each in found}
    facts = [(fact.head.name, fact.label, fact.tail.name, fact.evidence) for fact in collection.facts()]
    hits = [(hit.document, hit.score) for hit in collection.search("Who bought a car?")]
    return people, facts, hits, collection.status().entities


@pytest.mark.parametrize("order", list(itertools.permutations(TEXTS)))
def test_the_order_of_adding_and_removing_does_not_matter(collect, order):
    notes = collect(Document("z", "Thomas Vane (1870–1950) was a pilot who knew A. Hale."))
    for id in order:
        notes.add(Document(id, TEXTS[id]))
    notes.remove("z")
    assert snapshot(notes) == snapshot(collect(*TEXTS.values()))


def test_an_id_stays_with_the_one_whom_it_names(collect):
    notes = collect("Mrs. Birch kept bees in Leeds.", "Mrs. Birch sold honey in Leeds.", "Ada Vane sang.")
    notes.merge("Ada Vane", *notes.entities("Birch"))
    notes._store.database.rows("UPDATE bearers SET since = 1")  # as in a store of format 1
    notes.undo()
    assert notes.entities("ada-vane")[0].name == "Ada Vane"


def test_a_typed_honorific_rules_out_the_other_gender(collect):
    notes = collect("Angus Flett built the desks, and Jessie Flett taught.")
    assert [entity.name for entity in notes.entities("Miss Flett")] == ["Jessie Flett"]


def test_numbers_that_differ_only_in_a_hyphen_are_one_in_any_order(collect):
    texts = [Document("a", "She took two-thirds of the land."), Document("b", "He took two thirds of the money.")]
    stores = [collect(*order) for order in (texts, texts[::-1])]
    one, other = (notes._store.database.rows("SELECT id, name FROM entities WHERE type = 'number'") for notes in stores)
    assert len(one) == 1 and one == other


def test_a_change_compares_only_the_names_that_it_could_affect(collect, monkeypatch):
    notes = collect("Ada Vane sailed from Leeds up the Aire River.", "Tom Birch fished in the Ouse River.")
    compared, cluster = set(), resolution.cluster

    def watched(block, profiles):
        compared.update(profile.names[0] for profile in profiles.values())
        return cluster(block, profiles)

    monkeypatch.setattr(resolution, "cluster", watched)
    notes.add(Document("c", "Ruth Vane sailed from Leeds up the Wharfe River."))
    assert compared == {"Ada Vane", "Ruth Vane", "Wharfe River"}
    assert notes._store.graph.known(["leeds"])["leeds"].documents == 2
    assert notes.check().repaired == ()


def test_a_surname_alone_keeps_its_honorific(collect):
    assert [each.name for each in collect("We met Mrs. Tarbuck at church.").entities("Tarbuck")] == ["Mrs. Tarbuck"]


def letter(greeted, signed, year=1851, body="The weather has been fine."):
    return f"Leeds, 5 May {year}\n\nDear {greeted},\n\n{body}\n\nYours truly,\n{signed}"


@pytest.mark.parametrize("man", ["Silas Crewe", "Oswin Tarbuck"])
def test_a_correspondence_has_two_people(collect, man):
    given = man.split()[0]
    notes = collect(letter(given, "Ada Vane"), letter(given, "Ada Vane", 1853), letter("Miss Vane", man, 1854))
    assert documents_of(notes, man) == documents_of(notes, "Ada Vane") == ["abc"]


@pytest.mark.parametrize(
    "others",
    [
        [letter("Miss Orr", "Silas Crewe")],
        [letter("Miss Vane", "Silas Crewe", 1891)],
        [letter("Mr. Vane", "Silas Crewe")],
        [letter("Ada", "Silas Crewe"), letter("Ada", "Silas Birch")],
    ],
)
def test_a_greeting_joins_no_stranger(collect, others):
    assert documents_of(collect(letter("Silas", "Ada Vane"), *others), "Silas Crewe") == ["b"]


def test_whom_a_letter_speaks_of_is_neither_of_its_parties(collect):
    body = "Thomas Vane married Clara Holt. Their daughter, Ellen Vane, was born in May. Silas Birch stood godfather."
    notes = collect(letter("Miss Vane", "Silas", body=body))
    assert [each.aliases for name in ("Silas Birch", "Ellen Vane") for each in notes.entities(name)] == [(), ()]
    assert {(f.head.name, f.tail.name) for f in notes.facts() if f.label == "wrote to"} == {("Silas", "Miss Vane")}
