import penman
import pytest

from hopstone import Document, InputError
from hopstone.models.reader import Reader


@pytest.mark.parametrize(
    ("question", "answer", "source"),
    [
        ("Who taught Ada Vane engraving?", "Piet Oost", "obituary-1921.txt"),
        ("Who taught Ada Vane?", "Piet Oost", "obituary-1921.txt"),  # and not "her apprentice, Nell Garrod"
        ("where was nell garrod born", "Cromer", "register/3"),
        ("WHERE WAS NELL GARROD BORN?", "Cromer", "register/3"),
        ("Tell me where Nell Garrod was born.", "Cromer", "register/3"),
        ("Who founded the Heron Press?", "Ada Vane", "obituary-1921.txt"),  # the sentence says "she"
        ("Whom did Ada Vane quarrel with?", "Lucas Brandt", "letter-1872.txt"),  # and this one "I"
        ("When did Ada Vane move to Ghent?", "last spring (1872)", "letter-1872.txt"),
        ("Where and when did Piet Oost die?", "Antwerp; 1893", "engravers.md"),
        ("Did Ada Vane marry?", "no", "obituary-1921.txt"),
        ("Didn't Nell Garrod marry Silas Crewe?", "yes", "register/3"),
    ],
)
def test_answers_come_with_their_sentence(aldermere, question, answer, source):
    found = aldermere.ask(question)
    assert found.text == answer
    quote, *others = found.evidence
    assert len(others) <= answer.count(";")
    assert quote.document.endswith(source)
    assert aldermere.text(quote.document)[quote.start : quote.end] == quote.text


@pytest.mark.parametrize("mode", ["auto", "graph", "reader"])
@pytest.mark.parametrize(
    "question",
    [
        "Where was Marta Oost born?",  # only her husband's birthplace is given
        "Where was Florence Vane born?",
        "where was florence vane born",
        "where was gwilym vane born",
        "Who was Ruth Okafor's father?",
        "When did Piet Oost's wife die?",  # only his own death is given
        "Where did the teacher of Ruth Okafor teach?",
        "Whom did Ada Vane marry?",  # she never did
        "Did Piet Oost visit Paris?",  # silence is not "no"
        "What is the capital of Peru?",
        "Did Piet Oost",
    ],
)
def test_refusals(aldermere, question, mode):
    found = aldermere.ask(question, mode)
    assert found.text is None
    assert found.note
    assert found.steps[-1].answer is None
    assert found.nearest or "Peru" in question  # of which no passage has a word


def test_graph_mode_gives_the_subgraph_and_needs_no_reader(aldermere, monkeypatch):
    monkeypatch.setattr(Reader, "scan", lambda *_: pytest.fail("a reader was asked"))
    found = aldermere.ask("Whom did Ada Vane quarrel with?", "graph")
    assert (found.text, found.steps[0].methods) == ("Lucas Brandt", ("graph",))
    assert "quarrel-01" in {concept for _, _, concept in penman.decode(found.subgraph).instances()}
    assert all(word in found.verbalization for word in ("Ada Vane", "quarrel", "Lucas Brandt"))


def test_an_answer_from_a_fact_has_a_subgraph_too(aldermere):
    found = aldermere.ask("What is Nell Garrod's birthplace?", "graph")
    assert found.text == "Cromer"
    assert '"Cromer"' in found.subgraph


def test_reader_mode_uses_neither_graphs_nor_facts(aldermere):
    found = aldermere.ask("Where was Nell Garrod born?", "reader")
    assert (found.text, found.subgraph, found.steps[0].methods) == ("Cromer", None, ("reader",))


def test_documents_that_disagree_are_both_shown(collect):
    notes = collect("Ada Vane, the engraver, was born in Leeds.", "The engraver Ada Vane was born in Hull.")
    found = notes.ask("Where was Ada Vane born?")
    [other] = found.conflicts
    assert {(each.text, each.evidence[0].document) for each in (found, other)} == {("Leeds", "a"), ("Hull", "b")}


def test_a_disagreement_about_a_bridge_is_shown_with_its_step(collect):
    fathers = (f"Ada Vane, the engraver, was the daughter of {name}." for name in ("Thomas Vane", "Hugh Vane"))
    notes = collect(*fathers, "Thomas Vane was born in Leeds. Hugh Vane was born in Hull.")
    found = notes.ask("Where was Ada Vane's father born?")
    [other] = found.conflicts
    assert (found.text, other.text) in (("Leeds", "Hugh Vane"), ("Hull", "Thomas Vane"))
    assert other.note == "To the step: Who was Ada Vane's father?"
    assert "To the step" in found.to_html()
    assert "To the step" in found.to_markdown()


def test_a_more_exact_answer_or_a_copy_is_no_disagreement_and_no_surer(collect):
    text = "Ada Vane was born in 1850."
    alone = collect(text).ask("When was Ada Vane born?")
    copied = collect(text, text).ask("When was Ada Vane born?")
    assert (copied.confidence, copied.conflicts, len(copied.evidence)) == (alone.confidence, (), 1)
    assert collect(text, "Ada Vane was born on 3 May 1850.").ask("When was Ada Vane born?").conflicts == ()


def test_a_relative_is_not_taken_for_the_person(collect):
    notes = collect("Ada Vane was an engraver. Her father was born in Hull.")
    assert notes.ask("Where was Ada Vane born?").text is None
    assert notes.ask("Was Ada Vane born in Hull?").text is None


def test_a_false_premise_is_refused(collect):
    notes = collect("Ada Vane planned a school in Leeds in 1890, but it was never built.")
    assert notes.ask("When did Ada Vane's school open?").text is None


def test_a_sentence_about_something_else_does_not_answer(collect):
    notes = collect("In 1879 Ada Vane opened the cottage hospital. A plan to add a ward came to nothing.")
    assert notes.ask("When did the hospital open?").text == "1879"
    assert notes.ask("When did the ward open?").text is None


def test_yes_needs_the_people_in_their_roles(collect):
    notes = collect("Ada Vane trained under Dr. Hugh Pennant.", "In 1870 Ruth Hale studied engraving with Piet Oost.")
    assert notes.ask("Did Piet Oost teach Ruth Hale?").text == "yes"
    assert notes.ask("Did Ruth Hale teach Piet Oost?").text is None
    assert notes.ask("Did Ada Vane train Hugh Pennant?").text is None


def test_a_label_picks_the_namesake(collect):
    notes = collect(
        "The sailor Tom Vane (1820–1881) was born in Orkney.", "The photographer Tom Vane (1884–1957) was born in Hull."
    )
    assert notes.ask("Where was the photographer Tom Vane born?").text == "Hull"
    found = notes.ask("Where was Tom Vane, the sailor, born?")
    assert (found.text, found.conflicts) == ("Orkney", ())


def test_an_answer_does_not_run_on_from_a_heading(collect):
    notes = collect("Edith Marlowe\n\nEdith Marlowe (1862–1940) founded the Quay School in 1891. She married in 1894.")
    found = notes.ask("Who founded the school?")
    assert (found.text, len(found.evidence)) == ("Edith Marlowe", 1)


def test_a_qualifier_picks_the_namesake(collect):
    films = (
        Document(str(year), f"Ebb Tide is a {year} film directed by {director}.", f"Ebb Tide ({year} film)")
        for year, director in ((1931, "Ruth Hale"), (1950, "Tom Crewe"))
    )
    assert collect(*films).ask("Who directed Ebb Tide (1950 Film)?").text == "Tom Crewe"


@pytest.mark.parametrize("typed", ["Nell Garord", "Nell Mary Garrod"])
def test_a_misspelt_or_fuller_name_is_answered_and_owned_up_to(aldermere, typed):
    found = aldermere.ask(f"Where was {typed} born?")
    assert (found.text, found.note) == ("Cromer", f'Took "{typed}" to mean "Nell Garrod".')


@pytest.mark.parametrize(("question", "cause"), [(" ", "empty"), ("?\0", "empty"), ("why " * 300, "too long")])
def test_unusable_questions(aldermere, question, cause):
    with pytest.raises(InputError, match=cause):
        aldermere.ask(question)


def test_explain_shows_the_steps_and_the_subgraph(aldermere, command):
    status, out, _ = command("ask", "Where was Ada Vane's father born?", "--explain", "--store", aldermere.path)
    assert status == 0
    for shown in ("1. Who was Ada Vane's father? Thomas Vane", "2. Where was Thomas Vane born? Leeds", "bear-02"):
        assert shown in out


def test_a_refusal_shows_the_nearest_passages(aldermere, command):
    status, out, _ = command("ask", "Where was Marta Oost born?", "--store", aldermere.path)
    assert status == 0
    assert out.startswith("not in these documents\n  They do not say: Where was Marta Oost born?\nNearest passages:")
    assert "engravers.md" in out


def test_a_sure_fact_is_given_without_the_reader_unless_another_document_may_disagree(collect, monkeypatch):
    scans, scan = [], Reader.scan
    monkeypatch.setattr(Reader, "scan", lambda *arguments: scans.append(arguments) or scan(*arguments))
    notes = collect("Ada Vane was born in Leeds on 2 May 1850.", "Tom Birch kept bees.")
    answer = notes.ask("Where was Ada Vane born?")
    assert (answer.text, answer.steps[0].methods, scans) == ("Leeds", ("fact",), [])
    assert "Leeds" in answer.subgraph
    notes.add(Document("c", "Ada Vane was born in Hull."))
    answer = notes.ask("Where was Ada Vane born?")
    assert {answer.text, answer.conflicts[0].text} == {"Leeds", "Hull"}
    assert scans
