"""Typed facts and worded statements, as `analyse` gives them."""

import numpy as np
import pytest

from hopstone.errors import ModelError
from hopstone.models.encoder import encoder
from hopstone.nlp.coreference import resolve
from hopstone.nlp.discourse import Referent
from hopstone.nlp.document import analyse
from hopstone.nlp.passages import passages
from hopstone.nlp.relations import model
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.consistency import reconcile
from hopstone.nlp.relations.window import windows
from hopstone.nlp.sentences import split
from hopstone.records import Document


def statements(text, title=None):
    """Each statement as (head, label, tail), with its record and the number of its sentence."""
    analysis = analyse(Document(id="a", text=text, title=title))
    names = [profile.names[0] for profile in analysis.profiles]
    sentences = [sentence for passage in analysis.passages for sentence in passage.sentences]
    return {
        (names[each.head], each.label, names[each.tail]): (each, number)
        for number, sentence in enumerate(sentences)
        for each in sentence.statements
        if each.status == "asserted"
    }


def test_a_biography_gives_wikidata_properties_with_their_sentences():
    found = statements(
        "Clara Holt (4 May 1850, Leeds – 9 June 1921, York) was a Danish painter. "
        "She was the eldest daughter of Henry Holt and his wife Maria Lind. "
        "In 1875 she married Peter Brandt. She was buried in Fulford Cemetery."
    )
    own = {
        (each.property, label, tail, at) for (head, label, tail), (each, at) in found.items() if head == "Clara Holt"
    }
    assert {fact for fact in own if fact[0]} == {
        ("P569", "date of birth", "1850-05-04", 0),
        ("P19", "place of birth", "Leeds", 0),
        ("P570", "date of death", "1921-06-09", 0),
        ("P20", "place of death", "York", 0),
        ("P27", "country of citizenship", "Danish", 0),
        ("P106", "occupation", "painter", 0),
        ("P22", "father", "Henry Holt", 1),
        ("P25", "mother", "Maria Lind", 1),
        ("P26", "spouse", "Peter Brandt", 2),
        ("P119", "place of burial", "Fulford Cemetery", 3),
    }
    assert ("Henry Holt", "child", "Clara Holt") in found
    assert ("Peter Brandt", "spouse", "Clara Holt") in found
    assert all(0 < each.confidence <= 1 for each, _ in found.values())


def test_what_no_sentence_states_is_labelled_as_inferred(collect):
    text = "Lythe is a village in Yorkshire, England. The river flows past Hinderwell to the sea at Whitby."
    life = "Jonas Pell (born 1950) is an artist based in Boston. He has exhibited widely throughout the United States."
    notes = collect(Document("a", text, "Lythe"), Document("b", life, "Jonas Pell"))
    countries = {each.head.name: each.label for each in notes.facts() if each.property in ("P17", "P27")}
    assert countries.pop("Lythe") == "country"
    assert (countries["Whitby"], countries["Jonas Pell"]) == (
        "country (inferred)",
        "country of citizenship (inferred)",
    )
    assert not notes.sparql('ASK { ?town schema:name "Whitby"; wdt:P17 ?country }')
    assert notes.ask("What was Jonas Pell's nationality?", mode="graph").text is None


def test_a_fact_across_sentences_names_both():
    found = statements("Ebb Tide is a 1931 film directed by Hugo Marsh. The music was composed by Lena Roth.")
    assert found["Ebb Tide", "director", "Hugo Marsh"][0].also == ()
    composer, sentence = found["Ebb Tide", "composer", "Lena Roth"]
    assert (sentence, composer.also) == (1, (0,))


def test_the_i_of_a_letter_is_its_signer():
    found = statements(
        "Hull, 3 May 1901\n\nDear Tom,\n\nMy father, Henry Holt, is much better. I have quarrelled with Lucas Brandt."
        "\n\nYours sincerely,\nClara Holt"
    )
    assert set(found) == {
        ("Clara Holt", "father", "Henry Holt"),
        ("Henry Holt", "child", "Clara Holt"),
        ("Clara Holt", "quarrelled with", "Lucas Brandt"),
        ("Clara Holt", "wrote to", "Tom"),
        ("Clara Holt", "wrote from", "Hull"),
        ("Clara Holt", "wrote on", "1901-05-03"),
    }


@pytest.mark.parametrize(
    "text",
    [
        "Clara Holt never married Peter Brandt.",
        "Clara Holt was not born in Leeds.",
        "Clara Holt is not the daughter of Henry Holt.",
        "Neither Clara Holt nor her friend studied at Leeds University.",
        "Clara Holt hoped to marry Peter Brandt.",
        "Clara Holt will marry Peter Brandt.",
        "Clara Holt is to marry Peter Brandt.",
        "Clara Holt was probably born in Leeds.",
        "Clara Holt was allegedly the daughter of Henry Holt.",
        "If Clara Holt married Peter Brandt, nobody knew.",
        "The family denied that Clara Holt had married Peter Brandt.",
        "It is doubtful that Clara Holt married Peter Brandt.",
        "Did Clara Holt marry Peter Brandt?",
        "Clara Holt left without meeting Peter Brandt.",
    ],
)
def test_what_is_negated_planned_doubted_or_asked_is_not_stated(text):
    assert not statements(text)


@pytest.mark.parametrize(
    "text",
    [
        "Clara Holt went on to marry Peter Brandt.",
        "Clara Holt would later marry Peter Brandt.",
        "Clara Holt did not like her husband, Peter Brandt.",
        "Clara Holt married Peter Brandt; the family did not approve.",
    ],
)
def test_a_denial_or_a_modal_elsewhere_leaves_the_fact(text):
    assert ("Clara Holt", "spouse", "Peter Brandt") in statements(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Clara Holt studied with Piet Oost.", [("Clara Holt", "studied with", "Piet Oost")]),
        ("Clara Holt took lessons from Piet Oost.", [("Clara Holt", "took lessons from", "Piet Oost")]),
        ("Clara Holt was the chief rival of Henry Lind.", [("Clara Holt", "chief rival of", "Henry Lind")]),
        ("Clara Holt was sued by Henry Lind.", [("Clara Holt", "sued by", "Henry Lind")]),
        (
            "Clara Holt, who nursed Henry Lind, dined with Piet Oost and Tom Hay.",
            [
                ("Clara Holt", "nursed", "Henry Lind"),
                ("Clara Holt", "dined with", "Piet Oost"),
                ("Clara Holt", "dined with", "Tom Hay"),
            ],
        ),
    ],
)
def test_relations_without_a_property_keep_their_wording(text, expected):
    found = statements(text)
    assert sorted(found) == sorted(expected)
    assert all(each.property is None for each, _ in found.values())


def test_a_negated_phrase_is_left_out_of_a_true_sentence():
    found = statements("Henry Holt was born at Calstock, not at Gunnislake as the newspaper had it.")
    assert list(found) == [("Henry Holt", "place of birth", "Calstock")]


def test_kinship_that_contradicts_a_surer_claim_goes():
    ada, tom = Referent(["Ada Vane"], "person", gender="female"), Referent(["Tom Vane"], "person", gender="male")
    evidence = tuple(split("Ada Vane was the daughter of Tom Vane."))
    claims = [Claim(ada, "spouse", tom, 0.6, evidence, "P26"), Claim(tom, "child", ada, 0.9, evidence, "P40")]
    kept = [(claim.head, claim.label, claim.tail, claim.confidence) for claim in reconcile(claims)]
    assert kept == [(tom, "child", ada, 0.9), (ada, "father", tom, 0.9)]


def test_wording_is_dropped_only_where_a_typed_fact_says_the_same():
    assert list(statements("Clara Holt was born in Leeds.")) == [("Clara Holt", "place of birth", "Leeds")]
    found = statements("Clara Holt quarrelled with her brother, Henry Holt.")
    assert {("Clara Holt", "sibling", "Henry Holt"), ("Clara Holt", "quarrelled with", "Henry Holt")} <= set(found)


@pytest.mark.parametrize("text", ["", "It rained.", "Clara Holt slept.", "1850 and 1921.", "\u200b \U0001f600 Leeds"])
def test_a_text_without_two_referents_states_nothing(text):
    assert not statements(text)


def test_token_states_come_from_the_pass_that_makes_the_search_vector():
    text = "Clara Holt engraved Zwijndrecht."
    (passage,) = passages(text, split(text))
    vector, states = passage.encode("Maps")
    whole = encoder().encode(f"Maps. {text}")
    assert np.array_equal(vector, encoder().embed([f"Maps. {text}"])[0])
    assert states.shape == (5, 384)
    assert np.allclose(states[0], whole.states[whole.starts.index(len("Maps. "))], atol=1e-4)
    assert np.allclose(states[-1], whole.states[-1], atol=1e-4)


def test_a_long_document_is_read_in_bounded_windows():
    text = "\n\n".join(f"In {1700 + n} Clara Holt met Piet Oost at Leeds, and they talked of maps." for n in range(90))
    discourse = resolve(Document("a", text))
    pieces = passages(text, discourse.sentences)
    found = list(windows(discourse, pieces))
    assert [passage for group, _ in found for passage in group] == pieces
    assert len(found) >= 3
    assert all(sum(len(sentence.span) for sentence in window.sentences) <= 480 for _, window in found)


def test_damaged_weights_are_reported(tmp_path):
    with pytest.raises(ModelError, match="Reinstall"):
        model.Model(tmp_path)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Otto of Lenz was the third son of Hugh II, Count of Lenz, and of his second wife Bertha of Mons.",
            {("father", "Hugh II, Count of Lenz"), ("mother", "Bertha of Mons")},
        ),
        (
            "Otto Lenz (6 June 1906, Graz – 2 May 1994, Rouen) was a painter.",
            {("place of birth", "Graz"), ("place of death", "Rouen")},
        ),
        ("Otto Lenz was the son of Grand Duke Ilo and Grand Duchess Xenia.", {("father", "Ilo"), ("mother", "Xenia")}),
        ("Otto Lenz is a banker and the husband of Princess Clara of Mons.", {("spouse", "Clara of Mons")}),
    ],
)
def test_pedigrees_and_life_spans(text, wanted):
    found = {(label, tail) for head, label, tail in statements(text) if head.startswith("Otto")}
    assert {
        fact for fact in found if fact[0] in ("father", "mother", "spouse", "place of birth", "place of death")
    } == wanted


@pytest.mark.parametrize(
    "text",
    ["Otto Lenz was not the son of Hugh Lenz.", "Otto Lenz was said to be, perhaps, the son of Hugh Lenz's cook."],
)
def test_a_pedigree_that_is_denied_or_goes_on_gives_no_father(text):
    assert ("Otto Lenz", "father", "Hugh Lenz") not in statements(text)


def test_a_letter_does_not_put_its_house_in_a_country_that_it_mentions():
    found = statements("We are all well at Larch House. The roof has been mended. Tom Birch is farming in New Zealand.")
    assert [tail for head, _, tail in found if head == "Larch House"] == []


def test_our_daughter_is_the_signers():
    found = statements("Dear Tom,\n\nOur daughter Edith has the measles.\n\nYours,\nRuth Hale")
    assert ("Ruth Hale", "child", "Edith") in found


def test_a_birthplace_is_no_ones_son():
    found = statements("Angus Flett was a joiner. He was born in Stromness, the son of Magnus Flett.")
    assert [head for head, label, _ in found if label == "father"] == ["Angus Flett"]
