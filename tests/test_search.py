import pytest

from hopstone import Collection, Document, InputError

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
def test_stray_marks_do_no_harm(aldermere, query):
    assert aldermere.search(query)[0].document == "aldermere/engravers.md"


def test_nothing_to_find(collect, aldermere):
    assert collect().search("anything") == []
    assert collect("").search("anything") == []
    assert aldermere.search("?!") == []


TEXTS = {
    "a": "Oost engraved the star\ncharts at the Théâtre in Bruges.",
    "b": "One star chart was sold by a printer in Antwerp.",
    "c": "The charts of each star were kept by two printers in Ghent.",
    "d": "An engraver of well-known maps lived in Antwerp.",
}
DIARY = "\n\n".join(
    f"On day {day} the wind blew. " + "We mended nets and waited for the tide. " * 20 for day in range(12)
)


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    with Collection(tmp_path_factory.mktemp("search") / "search.hop") as collection:
        collection.add(Document(id, text) for id, text in TEXTS.items())
        collection.add(Document("diary", DIARY))
        collection.add(Document("hurt", "I broke my arm on the ice.", author="Nell Garrod"))
        collection.add(Document("other", "I broke my arm on the ice too.", author="Tom Birch"))
        collection.add(Document("view", "The harbour is frozen over.", author="Ruth Hale"))
        yield collection


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ('"star charts"', "a"),
        ("“Star Chart”", "b"),
        ('"charts star"', ""),
        ('"theatre in bruges" maps', "a"),
        ("star -printer", "a"),
        ('star -"two printers"', "ab"),
        ("Antwerp -engrav*", "b"),
        ("engrav*", "ad"),
        ("theat*", "a"),
        ("grav*", ""),
        ('"star char*"', "ab"),
        ("Bruges OR Ghent", "ac"),
        ('"star chart" OR engrav* -Oost', "bd"),
        ('Bruges OR Antwerp "was sold"', "b"),
        ("well-known -star", "d"),
        ("xqzvwk", ""),
        ("xqzvwk -star", ""),
    ],
)
def test_operators(notes, query, found):
    hits = notes.search(query, 10)
    assert "".join(sorted(hit.document for hit in hits)) == found
    assert (hits.total, hits.note) == (len(found), None if found else "Nothing matches.")


def test_a_question_has_no_operators(notes):
    assert notes.search('Who sold "the star map"?')[0].document == "b"


@pytest.mark.parametrize("query", ["-star", "star OR -chart", "x* " * 33])
def test_operators_that_cannot_be_met(notes, query):
    with pytest.raises(InputError):
        notes.search(query)


def test_pages_have_no_repeats_or_gaps(notes):
    whole = notes.search("wind star ice", 1000)
    assert len(whole) == whole.total > 10
    assert [
        hit for offset in range(0, whole.total + 2, 2) for hit in notes.search("wind star ice", 2, offset=offset)
    ] == whole


@pytest.mark.parametrize(
    ("query", "id"), [("Nell Garrod's arm", "hurt"), ("Birch arm", "other"), ("Ruth Hale", "view")]
)
def test_a_writer_is_found_by_name(notes, query, id):
    assert notes.search(query)[0].document == id


def test_search_follows_changes(collect):
    notes = collect(*FILMS)
    assert notes.search("Hull")[0].document == "e"
    notes.remove("e")
    assert "e" not in [hit.document for hit in notes.search("Hull")]


def test_a_query_has_a_limit(aldermere):
    assert aldermere.search("engraving " * 1000)
    with pytest.raises(InputError, match="10,010 characters"):
        aldermere.search("engraving " * 1001)
