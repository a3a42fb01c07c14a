import pytest

import hopstone
from hopstone import Document

TEXTS = {
    "letter": """Dunmore, 4 May 1862\n\nDear Mother,\n\nI am quite recovered from the fever. I bought a grey mare from
the miller. They say that Captain Rook was tipsy on parade.
Tom Birch hopes to purchase a farm.\n\nYour son,\nEdwin Gale""",
    "life": """Lydia Scarth did not marry the schoolmaster. She was penniless when she died. Her brother Robert was
cleared of the charge of forgery. Robert Scarth never crossed the sea.
It is rumoured that Jacob Venn was a teetotaller.""",
    "paper": 'The mill was burnt to the ground on Friday. "I locked the gate at six," said Silas Crewe.',
}


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    with hopstone.Collection(tmp_path_factory.mktemp("polar") / "notes.hop") as collection:
        collection.add(Document(*each) for each in TEXTS.items())
        yield collection


@pytest.mark.parametrize(
    ("question", "text", "quoted"),
    [
        ("Did Edwin Gale purchase a horse?", "yes", "grey mare"),
        ("Did Edwin Gale get better?", "yes", "recovered"),
        ("Was there a fire at the mill?", "yes", "burnt"),
        ("Did Lydia Scarth die rich?", "no", "penniless"),
        ("Did the mill survive?", "no", "burnt"),
        ("Did Lydia Scarth marry the schoolmaster?", "no", "did not marry"),
    ],
)
def test_other_words_settle_a_question(notes, question, text, quoted):
    answer = notes.ask(question)
    assert (answer.text, answer.status) == (text, "asserted")
    assert quoted in answer.evidence[0].text


@pytest.mark.parametrize(
    "question",
    [
        "Was Captain Rook drunk?",  # hearsay, in other words
        "Did Jacob Venn drink?",
        "Did Tom Birch buy land?",  # a hope
        "Did Lydia Scarth marry?",  # less is denied than is asked
        "Did Lydia Scarth cross the sea?",  # denied of someone else
        "Did Edwin Gale play the fiddle?",
    ],
)
def test_what_is_left_open_is_refused(notes, question):
    assert notes.ask(question).text is None


def test_a_speakers_own_words_answer_as_his(notes):
    answer = notes.ask("Did Silas Crewe lock the gate?")
    assert (answer.text, answer.status, answer.source.name) == ("yes", "reported", "Silas Crewe")
    assert notes.verify("Silas Crewe locked the gate.")[0].verdict == "unsupported"


def test_hearsay_in_other_words_supports_no_claim(notes):
    assert notes.verify("Captain Rook was drunk.")[0].verdict == "unsupported"
