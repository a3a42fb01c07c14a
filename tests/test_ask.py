import pytest

from hopstone import InputError


@pytest.mark.parametrize(
    ("question", "answer", "source"),
    [
        ("Who taught Ada Vane engraving?", "Piet Oost", "obituary-1921.txt"),
        ("where was nell garrod born", "Cromer", "register/3"),
        ("Who founded the Heron Press?", "Ada Vane", "obituary-1921.txt"),  # the sentence says "she"
        ("Whom did Ada Vane quarrel with?", "Lucas Brandt", "letter-1872.txt"),  # and this one "I"
        ("When did Ada Vane move to Ghent?", "last spring (1872)", "letter-1872.txt"),
        ("Where and when did Piet Oost die?", "Antwerp; 1893", "engravers.md"),
        ("Did Ada Vane marry?", "no", "obituary-1921.txt"),
        ("Did Nell Garrod marry Silas Crewe?", "yes", "register/3"),
    ],
)
def test_answers_come_with_their_sentence(aldermere, question, answer, source):
    found = aldermere.ask(question)
    assert found.text == answer
    [quote] = found.evidence
    assert quote.document.endswith(source)
    assert aldermere.text(quote.document)[quote.start : quote.end] == quote.text


@pytest.mark.parametrize(
    "question",
    [
        "Where was Marta Oost born?",  # only her husband's birthplace is given
        "Where was Florence Vane born?",
        "Who was Ruth Okafor's father?",
        "When did Piet Oost's wife die?",  # only his own death is given
        "Where did the teacher of Ruth Okafor teach?",
        "Did Piet Oost visit Paris?",  # silence is not "no"
        "What is the capital of Peru?",
    ],
)
def test_refusals(aldermere, question):
    found = aldermere.ask(question)
    assert (found.text, found.evidence) == (None, ())
    assert found.note


def test_a_go_between_is_identified_first_and_both_steps_are_quoted(aldermere):
    found = aldermere.ask("Where was Ada Vane's father born?")  # the printer, and not the sailor of that name
    assert found.text == "Leeds"
    assert [quote.document for quote in found.evidence] == ["aldermere/obituary-1921.txt", "register/1"]


def test_a_grandfather_is_not_the_father(collect):
    ada, tom = "Ada Vane was the daughter of Thomas Vane.", "Thomas Vane was the son of Hugh Vane."
    question = "Who was Ada Vane's paternal grandfather?"
    assert collect(ada).ask(question).text is None
    assert collect(ada, tom).ask(question).text == "Hugh Vane"


def test_a_go_between_needs_no_name(collect):
    notes = collect("Ada Vane was an engraver. Her father was born in Hull.")
    assert notes.ask("Where was Ada Vane's father born?").text == "Hull"


def test_a_misspelt_name_is_answered_and_owned_up_to(aldermere):
    found = aldermere.ask("Where was Nell Garord born?")
    assert (found.text, found.note) == ("Cromer", 'Took "Nell Garord" to mean "Nell Garrod".')


@pytest.mark.parametrize(("question", "cause"), [(" ", "empty"), ("why " * 300, "too long")])
def test_unusable_questions(aldermere, question, cause):
    with pytest.raises(InputError, match=cause):
        aldermere.ask(question)
