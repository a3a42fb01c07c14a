import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import hopstone

TEXTS = {
    "ada": "Ada Vane (2 March 1850 – 9 February 1921) was an English engraver. She was the daughter of Thomas Vane. "
    "In 1880 she married Silas Crewe. "
    "Their children, Edwin Crewe, Louisa Crewe and Matthew Crewe, all became printers.",
    "thomas": "Thomas Vane (1820–1899) was an English printer, born in Leeds. He was the son of Hugh Vane.",
    "silas": "Silas Crewe (1845–1890) was a Belgian surveyor. He was the son of Martha Crewe. He was born in Ghent.",
    "wreck": "The schooner Petrel was lost in 1871. Its crew was rescued by a fisherman, Noah Flett.",
    "noah": "Noah Flett kept bees at Cromer for forty years. He never learned to read.",
    "tide": "Ebb Tide is a 1931 film directed by Ruth Hale. It runs for 74 minutes.",
    "water": "Low Water is a 1926 film directed by Piet Oost. It runs for 90 minutes.",
    "moon": "Harvest Moon is a 1935 film. It was directed by Ruth Hale.",
    "ruth": "Ruth Hale (1890–1960) was an English film director. She was born in Hull.",
    "piet": "Piet Oost (1895–1940) was a Dutch film director.",
}


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    with hopstone.Collection(tmp_path_factory.mktemp("steps") / "notes.hop") as collection:
        collection.add([hopstone.Document(id, text) for id, text in TEXTS.items()])
        yield collection


@pytest.mark.parametrize(
    ("question", "answer", "sources"),
    [
        ("Where was Ada Vane's father born?", "Leeds", "ada thomas"),
        ("What is the birthplace of the director of Ebb Tide?", "Hull", "tide ruth"),
        ("Which country the director of film Low Water is from?", "Dutch (Netherlands)", "water piet"),
        ("Where was the man whom Ada Vane married born?", "Ghent", "ada silas"),
        ("What did the man who rescued the crew of the Petrel keep?", "bees", "wreck noah"),
        ("Ebb Tide was directed by a woman born in which city?", "Hull", "tide ruth"),
        ("Who was Ada Vane's paternal grandfather?", "Hugh Vane", "ada thomas"),
        ("Who was the mother-in-law of Ada Vane?", "Martha Crewe", "ada silas"),
        ("Who was born earlier, Ada Vane or Silas Crewe?", "Silas Crewe", "ada silas"),
        ("Who is younger, Ada Vane or Silas Crewe?", "Ada Vane", "ada silas"),
        ("Who lived longer, Ruth Hale or Thomas Vane?", "Thomas Vane", "ruth thomas"),
        ("Did Thomas Vane die before Silas Crewe?", "no", "thomas silas"),
        ("Which film came out first, Ebb Tide or Low Water?", "Low Water", "tide water"),
        ("Which film is longer, Ebb Tide or Low Water?", "Low Water", "tide water"),
        ("Which film has the director who died later, Ebb Tide or Low Water?", "Ebb Tide", "tide ruth water piet"),
        ("Are Ruth Hale and Thomas Vane from the same country?", "yes", "ruth thomas"),
        ("Does Piet Oost have the same nationality as Ruth Hale?", "no", "piet ruth"),
        ("Were Ruth Hale and Piet Oost both film directors?", "yes", "ruth piet"),
        ("Could Noah Flett read?", "no", "noah"),
        ("Was Noah Flett a beekeeper?", "yes", "noah"),
        ("Who were Ada Vane's children?", "Edwin Crewe; Louisa Crewe; Matthew Crewe", "ada"),
        ("Which films did Ruth Hale direct?", "Harvest Moon; Ebb Tide", "moon tide"),
        ("How many films did Ruth Hale direct?", "at least 2", "moon tide"),
        ("How old was Ada Vane when she died?", "70", "ada"),
        ("At what age did Ada Vane marry?", "29 or 30", "ada"),
        ("How many years after the death of Silas Crewe did Ada Vane die?", "30 or 31 years", "silas ada"),
    ],
)
def test_every_step_is_quoted(notes, question, answer, sources):
    found = notes.ask(question)
    assert found.text == answer
    assert list(dict.fromkeys(quote.document for quote in found.evidence)) == sources.split()
    assert set(found.evidence) == {quote for step in found.steps for quote in step.evidence}


@pytest.mark.parametrize(
    ("question", "failed"),
    [
        ("Where was the director of Low Water born?", "Where was Piet Oost born?"),
        ("Where was Ada Vane's mother born?", "Who was Ada Vane's mother?"),
        ("Who was Thomas Vane's paternal grandfather?", "Who was the father of Hugh Vane?"),
        ("Who was born first, Noah Flett or Ada Vane?", "When was Noah Flett born?"),
    ],
)
def test_a_refusal_names_the_step_that_failed(notes, question, failed):
    found = notes.ask(question)
    assert (found.text, found.steps[-1].question, found.steps[-1].answer) == (None, failed, None)
    assert failed in found.note


def test_steps_work_in_graph_mode(notes):
    found = notes.ask("Where was the director of Ebb Tide born?", "graph")
    assert [step.answer for step in found.steps] == ["Ruth Hale", "Hull"]


def test_a_bridge_is_not_confused_with_a_namesake(aldermere):
    found = aldermere.ask("Where was Ada Vane's father born?")  # the printer, and not the sailor of that name
    assert found.text == "Leeds"
    assert [quote.document for quote in found.evidence] == ["aldermere/obituary-1921.txt", "register/1"]


def test_a_bridge_needs_no_name(collect):
    notes = collect("Ada Vane was an engraver. Her father was born in Hull.")
    assert notes.ask("Where was Ada Vane's father born?").text == "Hull"


def test_a_description_that_fits_two_is_not_settled_in_silence(collect):
    notes = collect(
        "Ebb Tide is a 1931 film directed by Ruth Hale and Piet Oost.",
        "Ruth Hale was born in Hull.",
        "Piet Oost was born in Ghent.",
    )
    assert set(notes.ask("Who directed Ebb Tide?").text.split("; ")) == {"Ruth Hale", "Piet Oost"}
    answer = notes.ask("Where was the director of Ebb Tide born?")
    other = {"Hull": "Piet Oost", "Ghent": "Ruth Hale"}[answer.text]
    assert f"There is also {other}." in answer.note
    assert answer.confidence < 0.6


def test_a_man_who_was_found_is_not_swapped_for_another(collect):
    notes = collect("The chairman spoke of Isaac Arden, who died in 1877. The new bridge was designed by Fred Nash.")
    assert notes.ask("When did the man who designed the bridge die?").text is None


def test_one_year_does_not_tell_who_was_first(collect):
    notes = collect("Ada Vane was born in 1850.", "Tom Crewe was born on 3 May 1850.")
    assert notes.ask("Who was born first, Ada Vane or Tom Crewe?").text is None


PIECES = """who what which where when how many old long was did is the of 's or and , both same than before after
between older longer born die father director films that whose in not by ( ) " - at age"""


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from([*PIECES.split(), *["Ada Vane", "Ebb Tide", "Ruth Hale"] * 3]), max_size=9))
def test_any_row_of_words_is_answered_with_evidence_or_refused(notes, words):
    found = notes.ask(" ".join(["Ada Vane", *words][len(words) > 0 and words[0].isalpha() :]), "graph")
    assert bool(found.evidence) == (found.text is not None)


def test_an_answer_shows_the_denial_of_it(collect):
    notes = collect("Ada Vane married Tom Crewe in 1880.", "Ada Vane never married Tom Crewe.")
    answer = notes.ask("Whom did Ada Vane marry?")
    assert [(each.status, each.evidence[0].document) for each in answer.conflicts] == [("denied", "b")]
    assert notes.ask("Whom did Ada Vane marry?", within="a").conflicts == ()
