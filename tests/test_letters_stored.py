from dataclasses import replace

import pytest

from hopstone import Collection, Document
from hopstone.records.documents import Deletion, Note

LETTER = "{} to Silas Crewe, {} May 1864\n\nHarwich, May {}th\n\nDear Silas,\n\nI bought a ﬁne mare.\n\nYours,\n{}\n\n"
FIRST, SECOND = LETTER.format("Jonas Pell", 5, 5, "Jonas"), LETTER.format("Ada Vane", 9, 9, "Ada")
TRIAL = "TOM BIRCH sworn.\n\nQ. Where were you born? A. I was born in Leeds.\n\nSo the clerk has it."
CALENDAR = "Box 4\n\nThe box holds two letters.\n\nHale to Oost, 3 June 1870\n\nRuth Hale to P. Oost, 7 June 1870"


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    note = Note(TRIAL.index("So the"), len(TRIAL), TRIAL.index("Leeds"))
    trial = Document("trial", TRIAL, notes=(note,), deletions=(Deletion(TRIAL.index("Leeds"), "Hull"),))
    with Collection(tmp_path_factory.mktemp("letters") / "a.hop") as notes:
        notes.add([Document("volume", FIRST + SECOND), trial, Document("calendar", CALENDAR)])
        notes.add(replace(trial, id="copy"))
        yield notes


def test_each_letter_has_its_details_and_a_volume_those_they_share(notes):
    segments = notes.excerpt("volume").segments
    assert [(each.start, each.author, each.date) for each in segments] == [
        (0, "Jonas Pell", "1864-05-05"),
        (len(FIRST), "Ada Vane", "1864-05-09"),
    ]
    [volume] = notes.catalogue(ids=["volume"])
    assert (volume.author, volume.recipient, volume.date, volume.place) == (None, "Silas Crewe", None, "Harwich")


@pytest.mark.parametrize("id", ["trial", "copy"])
def test_an_excerpt_has_its_turns_notes_and_deletions(notes, id):
    excerpt = notes.excerpt(id)
    assert [(turn.speaker, TRIAL[turn.start : turn.end]) for turn in excerpt.turns] == [
        ("Tom Birch", "TOM BIRCH sworn."),
        (None, "Q. Where were you born?"),
        ("Tom Birch", "A. I was born in Leeds."),
    ]
    assert [TRIAL[note.start : note.end] for note in excerpt.notes] == ["So the clerk has it."]
    assert [deletion.text for deletion in excerpt.deletions] == ["Hull"]


def test_a_heading_states_who_wrote_and_nothing_else(notes):
    stated = {(fact.label, fact.tail.name) for fact in notes.facts() if fact.head.name == "Jonas Pell"}
    assert stated == {("wrote to", "Silas Crewe"), ("wrote on", "1864-05-05"), ("wrote from", "Harwich")}
    assert [fact for fact in notes.facts() if fact.property in ("P569", "P570")] == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("To whom did Ada Vane write?", "Silas Crewe"),
        ("When did Ada Vane write to Silas Crewe?", "9 May 1864"),
        ("Where did Jonas Pell write from?", "Harwich"),
        ("When was Jonas Pell born?", None),
        ("When did Jonas Pell write to Ada Vane?", None),
    ],
)
def test_questions_about_letters(notes, question, answer):
    assert notes.ask(question).text == answer


def test_a_heading_answers_no_question_about_a_birth(collect):
    notes = collect(
        "Jonas Pell to Silas Crewe, 5 May 1864\n\nDear Silas,\n\n"
        "I am a cooper. I was born in Hull.\n\nYours truly,\nJonas Pell\nLeeds\n"
    )
    assert notes.ask("When was Jonas Pell born?").text is None
    assert notes.ask("Where was Jonas Pell born?").text == "Hull"


@pytest.mark.parametrize("annotator", [None, "Ruth Hale"])
def test_the_i_of_a_note_is_not_the_writer_of_the_letter(collect, annotator):
    text = "I was born in Malmö in 1850.\n\nI have checked this. I was born in Oxford."
    note = Note(text.index("I have"), len(text), 27, annotator)
    notes = collect(Document("a", text, author="Karin Lindqvist", recipient="Otto Brehm", notes=(note,)))
    assert {fact.tail.name for fact in notes.facts(entity="Karin Lindqvist") if fact.property == "P19"} == {"Malmö"}
