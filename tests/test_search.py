import pytest

from hopstone import InputError

FILMS = [
    "Ebb Tide is a 1931 film directed by Silas Crewe and starring Ruth Hale.",
    "Silas Crewe (1880–1950) grew up in Cromer and made nine pictures.",
    "Tom Birch was a film director. He was born in Leeds.",
    "Edmund Garrod was a film director who was born in York.",
    "The director Ada Lamb was born in Hull.",
]


def test_the_second_step_is_found_with_no_word_in_common(collect):
    first, second = collect(*FILMS).search("Where was the director of Ebb Tide born?", k=2)
    assert (first.document, first.via) == ("a", None)
    assert (second.document, second.via.name) == ("b", "Silas Crewe")


def test_meaning_is_matched_as_well_as_words(aldermere):
    assert aldermere.search("plant scientist in Africa")[0].document == "register/4"


@pytest.mark.parametrize("query", ['"star charts', "STAR AND charts*", "charts: (star) NEAR -x\0"])
def test_operators_are_only_words(aldermere, query):
    assert aldermere.search(query)[0].document == "aldermere/engravers.md"


def test_nothing_to_find(collect, aldermere):
    assert collect().search("anything") == []
    assert collect("").search("anything") == []
    assert aldermere.search("?!") == []


def test_search_follows_changes(collect):
    notes = collect(*FILMS)
    assert notes.search("Hull")[0].document == "e"
    notes.remove("e")
    assert "e" not in [hit.document for hit in notes.search("Hull")]


def test_a_query_has_a_limit(aldermere):
    assert aldermere.search("engraving " * 1000)
    with pytest.raises(InputError, match="10,010 characters"):
        aldermere.search("engraving " * 1001)
