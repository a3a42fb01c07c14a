"""Giving one mention to another entity."""

import pytest

from hopstone import Document, InputError

TEXT = "Ada Vane met Nell Garrod in Otley. Ada Vane founded the Heron Press. Somebody laughed."
SECOND = ("a", TEXT.rindex("Ada Vane"), TEXT.rindex("Ada Vane") + 8)


def founders(notes, document="a"):
    facts = [fact for fact in notes.facts(document=document) if "Heron Press" in (fact.head.name, fact.tail.name)]
    return {end.name for fact in facts for end in (fact.head, fact.tail)} - {"Heron Press"}


def state(notes):
    return notes.facts(), notes.excerpt("a"), notes.graphs("a"), notes.status().entities


@pytest.fixture
def notes(collect):
    return collect(TEXT, "Ruth Okafor sang in Leeds.")


@pytest.mark.parametrize("name", ["Nell Garrod", "Ruth Okafor"])
def test_its_facts_go_with_it_and_come_back(notes, name):
    before, [target] = state(notes), notes.entities(name)
    assert notes.reassign(notes.mentions("Ada Vane")[1], name) == target
    assert founders(notes) == {name} and len(notes.mentions("Ada Vane")) == 1
    assert notes.sparql(
        f'ASK {{ ?fact ?p ?who; ?q ?what . ?who schema:name "{name}" . ?what schema:name "Heron Press" }}'
    )
    [decision] = notes.decisions()
    assert (decision.kind, decision.names, decision.documents) == ("reassignment", (name, "Ada Vane"), ("a",))
    assert (notes.check().repaired, notes.check().problems) == ((), ())
    notes.undo()
    assert state(notes) == before


def test_it_outlives_removal_edits_copies_and_a_new_analysis(notes):
    notes.reassign(SECOND, "Nell Garrod")
    notes.add(Document("copy", TEXT))
    assert founders(notes, "copy") == {"Nell Garrod"}
    notes.remove("a", "copy")
    notes.add(Document("a", TEXT))
    notes.add(Document("a", f"It was June. Ada Vane came home. {TEXT}"))
    assert founders(notes) == {"Nell Garrod"} and len(notes.mentions("Ada Vane")) == 2
    notes.undo()
    assert founders(notes) == {"Ada Vane"}


def test_the_last_decision_about_a_mention_counts(notes):
    notes.reassign(SECOND, "Nell Garrod")
    new = notes.reassign(SECOND, None)
    assert new.id != "ada-vane" and [mention.start for mention in notes.mentions(new)] == [SECOND[1]]
    notes.undo()
    assert founders(notes) == {"Nell Garrod"}


def test_an_entity_that_loses_its_only_mention_is_gone_until_that_is_undone(notes):
    before = state(notes)
    notes.reassign(notes.mentions("Nell Garrod")[0], "Ruth Okafor")
    assert notes.status().entities == before[-1] - 1
    assert notes.check().repaired == ()
    notes.undo()
    assert state(notes) == before


def test_words_that_were_left_unresolved_can_be_given(notes):
    before, at = state(notes), TEXT.index("laughed")
    notes.reassign(("a", at, at + 7), "Ruth Okafor")
    assert [mention.text for mention in notes.mentions("Ruth Okafor")] == ["laughed", "Ruth Okafor"]
    notes.undo()
    assert state(notes) == before


def test_within_a_sentence_only_the_facts_that_rest_on_it_go(collect):
    text = "Ada Vane studied with Piet Oost, and Ada Vane founded the Heron Press. Nell Garrod sang."
    notes = collect(text)
    notes.reassign(notes.mentions("Ada Vane")[1], "Nell Garrod")
    assert founders(notes) == {"Nell Garrod"}
    assert "Piet Oost" in {fact.tail.name for fact in notes.facts(entity="Ada Vane")}


def test_what_is_no_mention_is_refused(notes):
    for start, end, cause in [
        (0, 8, "already stands for"),
        (5, 900, "cannot run from"),
        (28, 40, "not words of one sentence"),
        (9, 11, "within a word"),
        (9, 24, 'overlaps the mention "Nell Garrod"'),
    ]:
        with pytest.raises(InputError, match=cause):
            notes.reassign(("a", start, end), "Ada Vane")
    assert notes.decisions() == []


def test_the_command(notes, command, monkeypatch):
    monkeypatch.setenv("HOPSTONE_STORE", str(notes.path))
    assert "occurs 2 times. Say which with --nth" in command("entity", "reassign", "a", "Ada Vane", "Nell Garrod")[2]
    assert "Given to Nell Garrod" in command("entity", "reassign", "a", "Ada Vane", "Nell Garrod", "--nth", "2")[1]
    assert "1. Reassignment of “Ada Vane” in a to Nell Garrod" in command("entity", "decisions")[1]


def test_a_plural_is_not_given_away_for_one_of_its_members(collect):
    text = "Ada Vane and Nell Garrod came home. They founded the Heron Press."
    with pytest.raises(InputError, match="stands for 2 entities"):
        collect(text).reassign(("a", text.index("They"), text.index("They") + 4), None)
