import dataclasses

import pytest

from hopstone import Answer, Hit, Quote
from hopstone.query.llm import worded
from hopstone.query.verification.wordings import flaw


def case(question, text, *quotes):
    return question, Answer(text, 0.9, tuple(Quote("a", quote, 0, len(quote)) for quote in quotes))


BORN = case("Where was Ada Vane born?", "Leeds", "Ada Vane, born in Leeds, died in York in 1902.")
TAUGHT = case("Who taught Ada Vane?", "Piet Oost", "She studied with Piet Oost, and later with Tom Hale.")
FATHER = case("Who was Ada Vane's father?", "Tom Vane", "Ada Vane was the daughter of Tom Vane.")
STEPS = case(
    "Where was Ada Vane's teacher born?", "Delft", "Ada Vane was taught by Piet Oost.", "Piet Oost was born in Delft."
)
AGE = case("How old was Ada Vane when she began to compose?", "five", "She composed from the age of five.")
MOVED = case("Which city did Ada Vane move to?", "York", "Ada Vane moved from Leeds to York.")
YES = case("Did Ada Vane marry?", "yes", "Ada Vane married in 1880.")
NO = case("Was Ada Vane born in York?", "no", "Ada Vane was born in Leeds.")
FIRST = case("Who was born first, Ada Vane or Piet Oost?", "Piet Oost", "Ada Vane (b. 1850)", "Piet Oost (b. 1820)")
DOUBT = case("Where did Ada Vane live?", "Leeds", "Ada Vane lived in Leeds, and never visited Paris.")
SUM = case("How much did the telescope cost?", "£1,200", "The telescope cost £1,200 in 1880.")


@pytest.mark.parametrize(
    ("asked", "wording"),
    [
        (BORN, "Ada Vane was born in Leeds."),
        (BORN, "Leeds."),
        (BORN, "According to the quotes, Ada Vane was born in Leeds."),
        (BORN, "Ada Vane, born in Leeds, died in York."),
        (TAUGHT, "Piet Oost taught Ada Vane."),
        (TAUGHT, "Ada Vane was taught by Piet Oost."),
        (TAUGHT, "Ada Vane studied with Piet Oost."),
        (FATHER, "Ada Vane's father was Tom Vane."),
        (FATHER, "Tom Vane was the father of Ada Vane."),
        (STEPS, "Ada Vane's teacher was born in Delft."),
        (STEPS, "Ada Vane was taught by Piet Oost. Piet Oost was born in Delft."),
        (AGE, "Ada Vane was 5 years old when she began to compose."),
        (MOVED, "Ada Vane moved to York."),
        (YES, "Yes, Ada Vane married in 1880."),
        (NO, "No, Ada Vane wasn't born in York; Ada Vane was born in Leeds."),
        (FIRST, "Piet Oost was born first."),
        (SUM, "The telescope cost £1200."),
    ],
)
def test_a_faithful_wording_is_supported(asked, wording):
    assert flaw(wording, *asked) is None


@pytest.mark.parametrize(
    ("asked", "wording", "reason"),
    [
        (BORN, "Ada Vane was born in York.", 'does not give the answer "Leeds"'),
        (BORN, "Ada Vane was born in Leeds, England.", "does not say"),
        (BORN, "Ada Vane was born in Leeds in 1850.", "does not say"),
        (BORN, "The famous Ada Vane was born in Leeds.", "does not say"),
        (BORN, "Ada Vane was not born in Leeds.", "does not say"),
        (BORN, "Ada Vane wasn't born in Leeds.", "does not say"),
        (BORN, "Ada Vane may have been born in Leeds.", "does not say"),
        (BORN, "He was born in Leeds.", "does not say"),
        (BORN, "Ada Vane was born in Leeds in 1902.", "does not say"),
        (BORN, "Ada Vane died in Leeds.", "does not say"),
        (BORN, "Leeds was born in Ada Vane.", "does not say"),
        (BORN, "Ada Vane was born in York, and died in Leeds.", "does not say"),
        (TAUGHT, "Ada Vane taught Piet Oost.", "does not say"),
        (TAUGHT, "Piet Oost was taught by Ada Vane.", "does not say"),
        (TAUGHT, "Piet Oost studied with Ada Vane.", "does not say"),
        (FATHER, "Ada Vane was Tom Vane's father.", "does not say"),
        (FATHER, "Tom Vane was the daughter of Ada Vane.", "does not say"),
        (STEPS, "Ada Vane was born in Delft.", "does not say"),
        (AGE, "Ada Vane was fifteen when she began to compose.", "does not give the answer"),
        (MOVED, "Ada Vane moved from York.", "does not say"),
        (YES, "No, Ada Vane did not marry.", "does not give the answer"),
        (YES, "Yes, Ada Vane never married.", "does not say"),
        (NO, "No, Ada Vane was born in York.", "does not say"),
        (NO, "No, Ada Vane was not born in Leeds.", "does not say"),
        (FIRST, "Ada Vane was born first, or Piet Oost.", "does not give the answer"),
        (DOUBT, "Ada Vane lived in Leeds. Ada Vane visited Paris.", "does not say"),
        (DOUBT, "Ada Vane lived in Leeds and visited Paris.", "does not say"),
        (DOUBT, "Ada Vane never lived in Leeds.", "does not say"),
        (SUM, "The telescope cost $1,200.", "does not give the answer"),
    ],
)
def test_an_unfaithful_wording_is_not(asked, wording, reason):
    assert reason in flaw(wording, *asked)


def test_a_wording_takes_the_place_of_the_text_alone(endpoint):
    question, answer = BORN
    answer = dataclasses.replace(answer, note='Took "Ada Vain" to mean Ada Vane.', subgraph="(b / bear-02)")
    endpoint.replies = ["Ada Vane was born\nin **Leeds**."]
    assert worded(answer, question, endpoint.llm) == dataclasses.replace(
        answer,
        text="Ada Vane was born in Leeds.",
        note='Took "Ada Vain" to mean Ada Vane. Worded by tiny from the answer "Leeds".',
    )
    assert all(each in endpoint.prompts[0] for each in (question, answer.evidence[0].text, answer.subgraph))


@pytest.mark.parametrize(
    ("sent", "note"),
    [
        (
            "Ada Vane was born in Leeds, Ohio.",
            'The wording by tiny was dropped, because the evidence does not say "Ada',
        ),
        ((200, {"choices": [{"message": {"content": "Leeds"}, "finish_reason": "length"}]}, {}), "cut short"),
        ((503, {}, {}), "tiny could not word this answer: "),
        ("", "empty reply"),
    ],
)
def test_otherwise_the_plain_answer_stands(endpoint, sent, note):
    question, answer = BORN
    endpoint.replies = [sent]
    found = worded(answer, question, endpoint.llm)
    assert dataclasses.replace(found, note=None) == answer
    assert note in found.note


def test_a_refusal_is_never_shown_to_the_model(endpoint):
    refusal = Answer(None, 0.1, nearest=(Hit("a", "Tom Vane was born in Leeds.", 1.0),))
    assert worded(refusal, "Where was Ada Vane born?", endpoint.llm) == refusal
    assert endpoint.requests == []
