import pytest

from hopstone.lab.benchmark.answerability import judge

EVIDENCE = "She was born in Leeds and died in York in 1920."


def test_an_answering_subgraph_is_put_into_words():
    verdict = judge("Where was Ada Vane born?", "Leeds", "Ada_Vane_(printer)", EVIDENCE)
    assert verdict.is_answerable
    assert verdict.verbalization == "Ada Vane was born in Leeds."
    assert "die-01" in verdict.graph
    assert "die-01" not in verdict.subgraph


@pytest.mark.parametrize(
    ("question", "answer", "evidence"),
    [
        ("How old was Ada Vane when she began to paint?", "5 years old", "She painted from the age of five."),
        ("Who was Ada Vane's teacher?", "Emil Roth", "In Paris she studied with Emil Roth."),
        ("Did Ada Vane live in Paris?", "Yes", "She lived in Paris for a year."),
        ("Did Ada Vane marry?", "No", "She never married."),
    ],
)
def test_other_wordings_pass(question, answer, evidence):
    assert judge(question, answer, "Ada Vane", evidence).failures == ()


@pytest.mark.parametrize(
    ("question", "answer", "evidence", "failure"),
    [
        ("Who taught Ada Vane?", "Tom Hale", "Ada Vane taught Tom Hale.", "roles"),
        ("Where did Ada Vane die?", "Leeds", EVIDENCE, "roles"),
        ("Where was Ada Vane born?", "Hull", "Ada Vane's father was born in Hull.", "roles"),
        ("Whom did Ada Vane marry?", "Tom Hale", "Ada Vane sued Tom Hale.", "predicate"),
        ("Where was Ada Vane buried?", "York", EVIDENCE, "predicate"),
        ("Where was Ada Vane born?", "Hull", EVIDENCE, "answer"),
        ("Where was Ada Vane born?", "Hull", "Tom Hale was born in Hull.", "entity"),
        ("Whom did Ada Vane marry?", "Tom Hale", "She never married Tom Hale.", "polarity"),
        ("Did Ada Vane marry?", "Yes", "She never married.", "polarity"),
        ("Whom did Ada Vane serve?", "James VI of Scotland", "She served James V of Scotland.", "verbalization"),
        ("Where was Ada Vane born?", "Hull", " ", "answer"),
        ("", "Hull", EVIDENCE, "predicate"),
    ],
)
def test_what_is_missing_is_named(question, answer, evidence, failure):
    verdict = judge(question, answer, "Ada Vane", evidence)
    assert not verdict.is_answerable
    assert failure in verdict.failures
