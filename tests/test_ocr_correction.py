import pytest

from hopstone import Document
from hopstone.nlp.document import analyse
from hopstone.nlp.normalisation.ocr_correction import correct
from hopstone.nlp.normalisation.rewriting import Rewritten

SIGNS = "Thc rest of tbe page was blank. "


def corrected(text, known=""):
    return correct(Rewritten(text), known).text


@pytest.mark.parametrize(
    ("read", "printed"),
    [
        ("The rnodern hall", "The modern hall"),
        ("5he Ieft ln l9O3.", "She left in 1903."),
        ("It sank on the l2th with 4O men.", "It sank on the 12th with 40 men."),
        ("Mr. Brockwcll met the mayor, and Brockwell spoke.", "Mr. Brockwell met the mayor, and Brockwell spoke."),
        ("The keeper ofthe light vvas asleep.", "The keeper of the light was asleep."),
        ("Then 1 saw that be was gone.", "Then I saw that he was gone."),
        ("She sold the horses, The house was let.", "She sold the horses. The house was let."),
    ],
)
def test_ocr_errors_are_corrected(read, printed):
    assert corrected(SIGNS + read) == "The rest of the page was blank. " + printed


@pytest.mark.parametrize(
    "text",
    [
        "Reuben Hoad paid 4s. 6d. at 9 a.m.",
        "J. T. Oost filed it as D112.",
        "The Science Center cost £8,500.",
        "See https://example.org/thc.",
    ],
)
def test_rare_names_and_codes_survive_in_a_misread_text(text):
    assert corrected(SIGNS + text).endswith(text)


@pytest.mark.parametrize(
    "text",
    [
        "The modem arrived, and the clay was dear.",
        "One slip, such as thc, does not make a text misread.",
        "Zij werd geboren in Gent en was de dochter van een drukker die daar een winkel had.",
        "",
    ],
)
def test_clean_text_is_unchanged(text):
    assert corrected(text) == text


def test_a_trusted_spelling_corrects_a_rare_name():
    assert corrected(SIGNS + "Mr. Muirderi came.", known="Who was Muirden?").endswith("Mr. Muirden came.")


def test_offsets_lead_back_to_the_stored_text():
    text = SIGNS + "The rnayor's rnen carried railway slcepers."
    read = correct(Rewritten(text))
    start, end = read.stored(read.text.index("railway sleepers"), len(read.text) - 1)
    assert text[start:end] == "railway slcepers"


def test_quotes_stay_as_stored_and_the_context_has_the_corrected_words():
    text = "Ada Vane was bom ln Leeds. Her fatber was a rnerchant."
    analysis = analyse(Document("a", text))
    (passage,) = analysis.passages
    assert [text[s.start : s.end] for s in passage.sentences] == [
        "Ada Vane was bom ln Leeds.",
        "Her fatber was a rnerchant.",
    ]
    assert {"born", "father", "merchant"} <= set(passage.context.split())
    assert "place of birth" in [statement.label for statement in passage.sentences[0].statements]


def test_a_misread_name_counts_as_one_that_another_document_spells_right(collect):
    notes = collect("Doreen Spurling kept the studio.", SIGNS + "Doreen Spunling married Leonard Ashby in 1964.")
    assert notes.relate("Doreen Spurling", "Leonard Ashby").paths
    assert [entity.name for entity in notes.entities("Doreen Spurling")] == ["Doreen Spurling"]


def test_a_corrected_name_keeps_its_stored_spelling():
    profiles = analyse(Document("a", SIGNS + "Mr. Tom Srnith spoke.")).profiles
    assert [profile.names for profile in profiles if not profile.tentative] == [("Tom Smith", "Tom Srnith")]
