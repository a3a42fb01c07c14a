"""Rejecting, confirming and adding facts."""

import json

import pytest

from hopstone import Document, InputError, Period

TEXT = "Ada Vane met Nell Garrod in Otley. Ada Vane was born in Zennor. She kept an apiary with Ruth Okafor."
BORN = ("Ada Vane", "place of birth", "Zennor")
KEPT = ("a", TEXT.index("She kept"), len(TEXT))


def triples(notes, **which):
    return {(fact.head.name, fact.label, fact.tail.name) for fact in notes.facts(**which)}


def state(notes):
    return notes.facts(status=None), notes.status().entities, notes.status().facts


@pytest.fixture
def notes(collect):
    return collect(TEXT, "Tom Birch sang in Leeds.")


def test_a_rejected_fact_is_gone_from_every_query_until_that_is_undone(notes):
    before, query = state(notes), "ASK { ?who wdt:P19 ?where }"
    [fact] = [each for each in notes.facts() if each.property == "P19"]
    assert notes.sparql(query)
    decision = notes.reject_fact(fact)
    assert (decision.kind, decision.names, decision.documents) == ("fact rejection", BORN, ("a",))
    assert BORN not in triples(notes) and not notes.sparql(query)
    assert all(hop.property != "P19" for path in notes.relate("Ada Vane", "Zennor").paths for hop in path.hops)
    assert notes.decisions() == [decision] and notes.check().problems == ()
    assert notes.undo().names == BORN
    assert state(notes) == before and notes.sparql(query)


def test_an_added_relative_is_added_from_both_sides_and_rejected_so(notes):
    before = state(notes)
    notes.add_fact("Ada Vane", "aunt", "Ruth Okafor", KEPT, time="1880 to 1885")
    [fact] = [each for each in notes.facts() if each.label == "aunt"]
    assert (fact.confidence, fact.time, fact.evidence[0].start) == (1, Period("1880", "1885"), KEPT[1])
    assert ("Ruth Okafor", "niece", "Ada Vane") in triples(notes)
    notes.reject_fact(fact)
    assert state(notes) == before
    notes.undo()
    assert fact in notes.facts()


def test_the_date_of_a_marriage_falls_with_it(collect):
    notes = collect("Ada Vane married Tom Birch in 1870.")
    notes.reject_fact(("Tom Birch", "spouse", "Ada Vane"))
    assert not notes.facts() and not notes.timeline("Ada Vane")


def test_decisions_outlive_edits_copies_and_removal_and_keep_no_words(notes):
    notes.reject_fact(BORN)
    notes.add_fact("Ada Vane", "occupation", "apiarist", KEPT)
    decided = triples(notes, document="a")
    assert ("Ada Vane", "occupation", "apiarist") in decided and BORN not in decided
    notes.add(Document("copy", TEXT))
    assert triples(notes, document="copy") == decided
    notes.remove("a", "copy")
    assert [each.names for each in notes.decisions()] == [(), ()]
    stored = b"".join(file.read_bytes().lower() for file in notes.path.parent.glob(f"{notes.path.name}*"))
    assert not any(word in stored or word.hex().encode() in stored for word in (b"zennor", b"apiar", b"okafor"))
    notes.add(Document("a", TEXT))
    notes.add(Document("a", f"It was a wet year. {TEXT}"))
    assert triples(notes, document="a") == decided
    notes.undo(1), notes.undo(2)
    assert BORN in triples(notes) and not any("apiarist" in each for each in triples(notes))
    assert notes.check().problems == () and not notes.complete("apiarist")


def test_a_confirmed_fact_is_certain_and_a_date_is_added_in_any_form(notes):
    notes.confirm_fact(BORN, "a")
    notes.add_fact("Ada Vane", "date of birth", "3 May 1851", KEPT, status="reported")
    found = {fact.property: (fact.tail.name, fact.status, fact.confidence) for fact in notes.facts(status=None)}
    assert (found["P19"], found["P569"]) == (("Zennor", "asserted", 1), ("1851-05-03", "reported", 1))
    assert notes.reject_fact(("Ada Vane", "date of birth", "May 3, 1851")).names[2] == "1851-05-03"


def test_what_cannot_be_decided_is_refused_and_changes_nothing(notes):
    for complaint, decide in {
        "no fact": lambda: notes.reject_fact(("Ada Vane", "mother", "Nell Garrod")),
        '"b" has no fact': lambda: notes.confirm_fact(BORN, "b"),
        "does not mention Tom Birch": lambda: notes.add_fact("Ada Vane", "spouse", "Tom Birch", KEPT),
        "two ends": lambda: notes.add_fact("Ada Vane", "spouse", "Ada Vane", KEPT),
        "in no sentence": lambda: notes.add_fact(*BORN, ("a", 500, 600)),
        "label must be": lambda: notes.add_fact("Ada Vane", " ", "Otley", KEPT),
        "no date or period": lambda: notes.add_fact(*BORN, KEPT, time="soon"),
        "one day, month or year": lambda: notes.add_fact("Ada Vane", "date of birth", "printer", KEPT),
        "is no person": lambda: notes.add_fact("Ada Vane", "father", "1850", KEPT),
        "no status": lambda: notes.add_fact(*BORN, KEPT, status="true"),
    }.items():
        with pytest.raises(InputError, match=complaint):
            decide()
    assert notes.decisions() == []


def test_the_commands(notes, command):
    store = ("--store", notes.path)
    assert "Rejection of Ada Vane –place of birth→ Zennor in a" in command("fact", "reject", *BORN, *store)[1]
    cited = ("--document", "a", "--quote", "an apiary", "--time", "1880")
    added = command("fact", "add", "Ada Vane", "occupation", "beekeeper", *cited, "--json", *store)[1]
    assert json.loads(added)["names"] == ["Ada Vane", "occupation", "beekeeper"]
    assert command("fact", "undo", "1", *store)[0] == command("fact", "confirm", *BORN, *store)[0] == 0
    assert [each.kind for each in notes.decisions()] == ["fact addition", "fact confirmation"]


def test_a_decision_about_what_a_writer_says_of_herself_outlives_her_being_named(collect):
    notes = collect("I was born in Zennor. I married Tom Birch.")
    notes.reject_fact(next(each for each in notes.facts() if each.property == "P19"))
    notes.describe("a", author="Ada Vane")
    assert BORN not in triples(notes) and ("Ada Vane", "spouse", "Tom Birch") in triples(notes)
    assert notes.undo().names == BORN and BORN in triples(notes)
