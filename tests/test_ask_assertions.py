"""An answer is given as its sentence gives it: as so, as someone's words, or not at all."""

import pytest

import hopstone
from hopstone import Document

TEXTS = {
    "denied": "It is false that Beatrice Brill married Bernard Gorse.",
    "intended": "Nora Quill hoped to visit Rome.",
    "reported": "The vicar said that Edith Lorne bought the Ashby Mill.",
    "rumour": "It was rumoured that Hugh Penn bought the Kirby Farm.",
    "advice": "Count Orlo advised Jane Marr to lodge at the Golden Crown inn.",
    "coble": "Abel Storr sold the coble to Isaac Legg last autumn, for he could not row it with his arm.",
    "signature": "Look for the crab in the corner, which Una Dell used in place of a signature.",
    "pronoun": "Ida Roe was a weaver. In 1874 she founded the Loom Guild. She never owned Crag House.",
    "footnotes": "Sam Ives edited the Fen Herald,[2][3] and wrote verse.[4]",
    "quoted": '"I was born in Whitby," said Martha Keel.',
    "relative": "Look for the heron that Olive Tarn painted on the door.",
    "reason": "Simon Reeve went to Bristol to find a ship.",
    "kin": "Edwin Scarth sailed with his brother-in-law Thomas Garland.",
    "letter": "Saltby, 4 October 1886\n\nOur daughter Emma Scarth was born before the harvest.",
    "birth": "Ada Vane was born in Zennor.",
    "giant": "They feared the Giant. Nobody had seen the Giant.",
    "eggs": "The boy gave the eggs to the giant.",
}


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    with hopstone.Collection(tmp_path_factory.mktemp("assertions") / "a.hop") as collection:
        collection.add([Document(id, text) for id, text in TEXTS.items()], workers=1)
        yield collection


@pytest.mark.parametrize("mode", ["auto", "graph", "reader"])
@pytest.mark.parametrize(
    "question", ["Whom did Beatrice Brill marry?", "Which city did Nora Quill visit?", "What did Hugh Penn buy?"]
)
def test_what_is_not_given_as_so_is_no_answer_in_any_mode(notes, question, mode):
    assert notes.ask(question, mode).text is None


def test_a_refusal_quotes_the_denial(notes):
    refusal = notes.ask("Whom did Beatrice Brill marry?")
    assert (refusal.status, [each.document for each in refusal.evidence]) == ("denied", ["denied"])


def test_a_report_is_answered_with_its_source_and_a_rumour_only_quoted(notes):
    found = notes.ask("Which mill did Edith Lorne buy?")
    assert (found.text, found.status, found.source.name) == ("Ashby Mill", "reported", "the vicar")
    assert "according to the vicar" in found.note
    refusal = notes.ask("Which farm did Hugh Penn buy?")
    assert (refusal.text, refusal.status, refusal.evidence[0].document) == (None, "reported", "rumour")


def test_a_name_in_one_sentence_is_proved_or_denied_by_its_pronoun_in_another(notes):
    found = notes.ask("Who founded the Loom Guild?", "reader")
    assert (found.text, [each.text for each in found.evidence]) == ("Ida Roe", ["In 1874 she founded the Loom Guild."])
    assert notes.ask("Who owned Crag House?", "reader").text is None


def test_an_answer_ends_before_a_footnote_and_has_the_kind_that_is_asked_for(notes):
    assert notes.ask("Which paper did Sam Ives edit?").text.endswith("Fen Herald")
    assert notes.ask("In what month did Ida Roe found the Loom Guild?").text is None


@pytest.mark.parametrize(
    ("question", "answer", "status"),
    [
        ("Which city did Nora Quill hope to visit?", "Rome", "intended"),
        ("What did the vicar say?", "Ashby Mill", "reported"),
        ("Where was Martha Keel born?", "Whitby", "reported"),
        ("Which inn did Count Orlo recommend?", "Golden Crown", "asserted"),
        ("Why did Abel Storr sell the coble?", "could not row", "asserted"),
        ("What did Una Dell sign with?", "crab", "asserted"),
        ("What did Olive Tarn paint on the door?", "heron", "asserted"),
    ],
)
def test_an_answer_has_the_status_of_its_event(notes, question, answer, status):
    found = notes.ask(question)
    assert answer in found.text
    assert found.status == status


def test_why_gets_the_clause_that_says_so(notes):
    assert notes.ask("Why did Simon Reeve go to Bristol?").text == "to find a ship"


def test_an_in_law_is_no_brother_and_a_dateline_no_birthday(notes):
    assert notes.ask("Who was Edwin Scarth's brother?").text is None
    assert "1886" not in (notes.ask("When was Emma Scarth born?").text or "")


def test_a_name_from_outside_the_scope_hides_nothing_inside_it(notes):
    assert "eggs" in notes.ask("What did the boy give to the giant?", within="eggs").text


def test_a_fact_that_the_user_rejects_is_no_answer_and_one_that_they_add_is(collect):
    notes = collect("Ada Vane was born in Zennor. Ada Vane stayed with Ruth Okafor.")
    notes.reject_fact(("Ada Vane", "place of birth", "Zennor"))
    assert notes.ask("Where was Ada Vane born?").text is None
    notes.add_fact("Ada Vane", "aunt", "Ruth Okafor", ("a", 29, 62))
    assert notes.ask("Who was Ada Vane's aunt?").text == "Ruth Okafor"
