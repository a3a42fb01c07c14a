"""Who is meant by "I", "you", "she", "the prisoner" and "they", and who speaks."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopstone import Document, TaggedName, Turn
from hopstone.nlp.document import analyse


class Read:
    def __init__(self, text, **details):
        analysis = analyse(Document("a", text, **details))
        self.text, self.profiles = text, analysis.profiles
        self.sentences = [sentence for passage in analysis.passages for sentence in passage.sentences]

    def referents(self, word):
        found = (m for sentence in self.sentences for m in sentence.mentions if self.text[m.start : m.end] == word)
        return [m.referent for m in found if not self.profiles[m.referent].tentative]

    def __getitem__(self, word):
        return [self.profiles[referent].names[0] for referent in self.referents(word)]

    @property
    def speakers(self):
        return [None if each.speaker is None else self.profiles[each.speaker].names[0] for each in self.sentences]


def test_a_narrator_is_one_entity_with_no_name():
    read = Read("I was born at Elm. My father kept a mill.\n\nAt twelve I went to sea.")
    [narrator] = {*read.referents("I"), *read.referents("My")}
    assert read.profiles[narrator].is_nameless
    assert read.speakers == ["the narrator"] * 3


@pytest.mark.parametrize(
    "naming", ["My name is Jonas Pell.", "I am called Jonas Pell.", "They call me Jonas Pell.", "I am Jonas Pell."]
)
def test_a_narrator_takes_the_name_that_the_text_gives(naming):
    read = Read(f"I was born at Elm. Silas Crewe taught me. {naming} I went to sea.")
    assert set(read["I"]) == {"Jonas Pell"}


def test_a_narrator_is_not_the_owner_in_i_am_somebodys_niece():
    assert set(Read("I am Ada Vane's niece. I live at Elm.")["I"]) == {"the narrator"}


def test_a_story_in_quotation_marks_is_not_told_by_its_interviewer():
    read = Read(
        "I found the house at the end of a lane.\n\n"
        '"My name is Dinah Orr. I was born on a farm by the river, and I worked there until the war.\n\n'
        '"After that I went to town, where I took in washing for thirty years.\n\n'
        '"I have no more to tell."'
    )
    assert read["I"] == ["the writer", *["Dinah Orr"] * 5]


@pytest.mark.parametrize(("opening", "closing"), ['""', "“”", "''", "‘’"])
def test_speakers_take_turns_in_a_dialogue(opening, closing):
    text = """Ada Vane met Tom Birch at the gate.

<I have brought you the proofs,> said Ada.

<I am obliged to you,> Tom replied.

<Shall I call tomorrow?>

<I hope so.>"""
    read = Read(text.replace("<", opening).replace(">", closing))
    assert read["I"] == ["Ada Vane", "Tom Birch", "Ada Vane", "Tom Birch"]
    assert read["you"] == ["Tom Birch", "Ada Vane"]
    assert read.speakers == [None, "Ada Vane", "Tom Birch", "Ada Vane", "Tom Birch"]


def test_each_witness_is_the_i_of_her_own_turn():
    read = Read(
        "Silas Crewe was indicted for stealing a watch.\n\n"
        "JONAS PELL sworn. I am a cooper. I saw the prisoner in the yard.\n\n"
        "Q. Did you speak to him? A. I did not.\n\n"
        "RUTH HALE sworn. I keep a shop. The prisoner offered me the watch."
    )
    assert read["I"] == [*["Jonas Pell"] * 3, "Ruth Hale"]
    assert read["you"] == ["Jonas Pell"]
    assert read["prisoner"] + read["him"] == ["Silas Crewe"] * 3


def test_given_turns_have_their_speakers():
    read = Read("Where were you? I was at home.", turns=(Turn(0, 15), Turn(16, 30, "Ada Vane")))
    assert read["you"] + read["I"] == ["Ada Vane"] * 2
    assert read.speakers == ["the questioner", "Ada Vane"]


def test_a_letter_is_from_its_author_to_its_recipient():
    read = Read(
        "I send you the deed. Mr. C. has signed it, as Silas Crewe promised.", author="Ada Vane", recipient="Tom Birch"
    )
    assert (read["I"], read["you"], read["C."]) == (["Ada Vane"], ["Tom Birch"], ["Silas Crewe"])


def test_a_petitioner_speaks_of_himself():
    read = Read("Your petitioner, Jonas Pell, is a cooper. Your petitioner served six years under Silas Crewe.")
    assert read["petitioner"][-1] == "Jonas Pell"


def test_a_description_goes_to_its_bearer_or_is_somebody_of_its_own():
    read = Read(
        "Ada Vane married Tom Birch in 1872. She taught drawing. Her husband died in 1890. Her sister lived at Elm."
    )
    assert (read["husband"], read["sister"]) == (["Tom Birch"], ["Ada Vane's sister"])
    assert read.profiles[read.referents("sister")[0]].is_nameless


def test_a_firm_goes_by_a_description():
    assert Read("Tom Birch joined the Calder Barge Company in 1870. The firm failed.")["firm"] == [
        "Calder Barge Company"
    ]


@pytest.mark.parametrize(
    ("text", "word", "members"),
    [
        ("Ada Vane and Tom Birch opened a press. They printed maps.", "They", {"Ada Vane", "Tom Birch"}),
        ("Ada Vane married Tom Birch in 1872. They settled at Elm.", "They", {"Ada Vane", "Tom Birch"}),
        ("Tom Birch and I walked to Elm. We found the inn shut.", "We", {"Tom Birch", "the narrator"}),
        ("The sailors came ashore. Ada Vane watched. They were drunk.", "They", set()),
    ],
)
def test_a_plural_pronoun_mentions_each_of_its_members(text, word, members):
    assert set(Read(text)[word]) == members


def test_a_child_belongs_to_the_woman_named_just_before():
    assert Read("Ann Crewe held a claim against Nancy Orr and Dinah Orr her child.")["her"] == ["Nancy Orr"]


def test_tagged_names_are_mentions_and_share_their_keys():
    text = "Will Hope came with Moses. Old Mo carried the oars."
    names = (TaggedName(0, 9, "person"), TaggedName(20, 25, "person", "#m"), TaggedName(27, 33, "person", "#m"))
    read = Read(text, names=names)
    assert read.referents("Moses") == read.referents("Old Mo") != read.referents("Will Hope") != []
    assert read.profiles[read.referents("Will Hope")[0]].kind == "person"


def test_a_narrator_has_facts_and_a_speaker_can_be_browsed(collect):
    notes = collect("I was born in Leeds. My name is Jonas Pell. I married Ruth Hale.")
    assert notes.ask("Where was Jonas Pell born?").text == "Leeds"
    assert {sentence.speaker.name for sentence in notes.excerpt("a").sentences} == {"Jonas Pell"}


def test_somebody_nameless_is_no_answer_to_who_they_are(collect):
    notes = collect("Ada Vane lived at Elm. Her sister kept a school.")
    assert notes.ask("Who was the sister of Ada Vane?").text is None


def test_a_relative_takes_the_name_that_the_text_gives():
    read = Read("I was born at Elm. My father's name was Joe. Silas Crewe had a mill. My father worked in it.")
    assert read["father"] == ["Joe", "Joe"]


def test_a_speaker_whom_no_word_mentions_can_be_looked_up(collect):
    notes = collect(Document("a", "It rained. Why?", author="Ada Vane", turns=(Turn(11, 15),)))
    speakers = [sentence.speaker for sentence in notes.excerpt("a").sentences]
    assert [notes.summary(each).entity.name for each in speakers] == ["Ada Vane", "the questioner"]
    assert [notes.mentions(each) for each in speakers] == [[], []]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("He had one brother, Silas, who became a friar.", "He"),
        ("Born at Nether Sallow, he was sent to school at six.", "he"),
        ("The son of a farmer, he became a clerk to Silas Crewe.", "he"),
    ],
)
def test_a_pronoun_goes_to_the_subject_that_only_the_title_names(text, word):
    assert Read(text, title="Jonas Pell")[word] == ["Jonas Pell"]


def test_a_narrator_is_nobody_whom_he_speaks_of():
    read = Read("I met Florence at Elm. Poor Florence was ill, and I nursed her. I never blamed Florence.")
    assert set(read["I"]) == {"the narrator"}


WORDS = """I you he she her we they it my your the prisoner sister Ada Vane Tom Mr. H. said and , . ? " ' ( ) Q. A.
    name is was married Dear : - \n\n petitioner sir""".split(" ")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join))
def test_any_row_of_words_has_mentions_inside_its_sentences(text):
    read = Read(text)
    for sentence in read.sentences:
        assert all(sentence.start <= m.start < m.end <= sentence.end for m in sentence.mentions)
        assert all(0 <= m.referent < len(read.profiles) for m in sentence.mentions)
        assert len(set(sentence.mentions)) == len(sentence.mentions)
