import pytest

from hopstone.nlp.structure.replies import replies

TRIAL = """JOHN TARRY sworn.

Q. Were you born in Dublin?

A. No.

Q. Did you marry Ellen Dove?

A. I did not.

Q. Do you live in Deptford?

A. Yes.

Q. I put it to you that you worked for Henry Maudslay.

A. That is false."""
REPORT = "Joseph Hebb, called in; and Examined.\n\n1. What are you?—A piecer.\n\n"
REPORT += "2. Did you work at Addison's mill?—No, never."


@pytest.mark.parametrize(
    "reply",
    [
        "—No.",
        " - Never, Sir.",
        " A. I didn't.",
        "\n\nMr. BRANDT. I was never there.",
        "\n\nWitness: Oh, no.",
        " No. I was at York.",
    ],
)
def test_a_question_is_denied(reply):
    text = f"I am a cooper. Were you with Mr. Crewe at Hull?{reply}"
    assert [text[start:end] for start, end, said in replies(text) if said == "no"] == [
        "Were you with Mr. Crewe at Hull?"
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Were you at Hull?—Yes, not long.",
        "Were you at Hull? A. No doubt.",
        "Q. Why did you leave Hull? A. I had no work.",
        "I was at Hull. No one came.",
        'Ada wrote "Is He Dead?" It was never staged.',
    ],
)
def test_a_question_is_not_denied(text):
    assert "no" not in [said for _, _, said in replies(text)]


def test_nothing_is_answered_from_what_a_witness_denies(collect):
    notes = collect(TRIAL, REPORT)
    asked = [
        "Where was John Tarry born?",
        "Whom did John Tarry marry?",
        "Who did John Tarry work for?",
        "Where did Joseph Hebb work?",
    ]
    assert [notes.ask(question).text for question in asked] == [None] * 4
    assert notes.ask("Was John Tarry born in Dublin?").text != "yes"
    assert notes.ask("Where does John Tarry live?").text == "Deptford"
    assert {fact.tail.name for fact in notes.facts()}.isdisjoint({"Addison", "Henry Maudslay"})
