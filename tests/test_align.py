import pytest

from hopstone.amr.align import align
from hopstone.amr.codec import decode


def words(penman, sentence):
    return {variable: sentence[start:end] for variable, (start, end) in align(decode(penman), sentence).items()}


def test_names_dates_and_inflected_concepts():
    graph = """(b / bear-02 :ARG1 (p / person :name (n / name :op1 "Antonin" :op2 "Dvorak"))
                  :location (v / village :mod (c / country :name (n2 / name :op1 "Austria")))
                  :time (d / date-entity :year 1841 :month 9 :day 8))"""
    assert words(graph, "Antonín Dvořák was born in an Austrian village on the 8th of September, 1841.") == {
        "p": "Antonín Dvořák",
        "n": "Antonín Dvořák",
        "b": "born",
        "v": "village",
        "c": "Austrian",
        "n2": "Austrian",
        "d": "8th of September, 1841",
    }


def test_a_short_name_does_not_take_part_of_a_longer_one():
    graph = """(m / meet-03 :ARG1 (p / person :name (n / name :op1 "Vane"))
                  :ARG0 (p2 / person :name (n2 / name :op1 "Ada" :op2 "Vane")))"""
    assert align(decode(graph), "Ada Vane met Vane.")["p"] == (13, 17)


def test_a_repeated_word_goes_to_the_node_whose_neighbours_are_nearest():
    graph = """(a / and :op2 (s / sing-01 :ARG0 (g / girl)) :op1 (s2 / sing-01 :ARG0 (b / boy)))"""
    spans = align(decode(graph), "The boy sang at noon, and later the girl sang.")
    assert (spans["s2"], spans["s"]) == ((8, 12), (41, 45))


def test_kinship_pronouns_nominalisations_and_quantities():
    graph = """(l / last-01 :ARG2 (t / temporal-quantity :quant 3 :unit (y / year))
                  :ARG1 (m / marry-01
                     :ARG1 (p / person :ARG0-of (h / have-rel-role-91 :ARG1 (s / she) :ARG2 (f / father)))))"""
    found = words(graph, "Her father's marriage lasted three years.")
    assert [found[each] for each in "sphfmlt"] == ["Her", *["father"] * 3, "marriage", "lasted", "three years"]


@pytest.mark.parametrize(
    ("name", "sentence", "expected"),
    [
        ('"Giustinani"', "She married Giustiniani.", "Giustiniani"),
        ('"J.B." :op2 "Priestley"', "She met J. B. Priestley.", "J. B. Priestley"),
        ('"Чайковский"', "She met Чайковский.", "Чайковский"),
        ('"Mozart"', "She met that person.", None),
        ('"Mozart"', "", None),
    ],
)
def test_a_name_is_found_despite_its_spelling_but_never_invented(name, sentence, expected):
    assert words(f"(p / person :name (n / name :op1 {name}))", sentence).get("p") == expected
