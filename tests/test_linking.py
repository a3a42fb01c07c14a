import pytest

from hopstone.entities.linking import Entry, entry_keys, link, name_keys

EXPLORER = Entry("John Smith (explorer)", description="English explorer and colonial governor of Virginia (1580–1631)")
ORGANIST = Entry("John Smith (organist)", description="English organist and composer of church music (1750–1836)")
PARIS = Entry("Paris", description="capital of France", popularity=300)
TEXAS = Entry("Paris, Texas", description="city in Texas, United States", popularity=40)
MOZART = Entry("Wolfgang Amadeus Mozart", aliases=("Mozart",), description="Austrian composer (1756–1791)")


def among(*entries):
    return lambda keys: [entry for entry in entries if entry_keys(entry) & set(keys)]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("John Smith played the organ at the Chapel Royal and composed anthems.", ORGANIST),
        ("In 1607 John Smith sailed to Virginia and mapped the coast for the colony.", EXPLORER),
        ("John Smith kept the bakery in Mill Lane and owed us for the flour.", None),
    ],
)
def test_the_context_chooses_among_namesakes(sentence, expected):
    assert link(["John Smith"], "person", [sentence], among(EXPLORER, ORGANIST)) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Michael Jordan, our gardener, has dug up the dahlias.",
        "Michael Jordan was elected treasurer of the parish council.",
        "I had a letter from Michael Jordan on Tuesday.",
        "In 1893 Michael Jordan played for the village team.",
    ],
)
def test_an_unknown_is_not_given_a_famous_namesake_who_is_the_only_candidate(sentence):
    star = Entry("Michael Jordan", description="American basketball player", born=1963, popularity=200)
    assert link(["Michael Jordan"], "person", [sentence], among(star)) is None


@pytest.mark.parametrize("description", ["Australian explorer and surveyor (1819–1905)", "British actress"])
def test_a_dateline_or_a_sentence_about_someone_else_does_not_make_the_link(description):
    context = [
        "The committee thanked Lucas Brandt for mending the roof.",
        "She was born in Cromer.",
        "Antwerp, 9 October 1872",
    ]
    assert link(["Lucas Brandt"], "person", context, among(Entry("Lucas Brandt", description=description))) is None


def test_years_of_birth_and_death_decide_either_way():
    context = ["John Smith played the organ and composed church music."]
    assert link(["John Smith"], "person", context, among(ORGANIST), born=1850) is None
    assert link(["John Smith"], "person", context, among(ORGANIST), died=1900) is None
    assert link(["John Smith"], "person", [], among(ORGANIST, EXPLORER), born=1580, died=1631) == EXPLORER


def test_a_surname_counts_only_for_someone_with_no_fuller_name():
    context = ["Mozart composed three symphonies and an opera in Vienna."]
    assert link(["Mozart"], "person", context, among(MOZART)) == MOZART
    assert link(["Leopold Mozart", "Mozart"], "person", context, among(MOZART)) is None


def test_a_full_name_of_three_words_needs_less_from_the_context():
    context = ["She heard Wolfgang Amadeus Mozart play at a concert in 1778."]
    assert link([MOZART.title], "person", context, among(MOZART)) == MOZART


@pytest.mark.parametrize(
    ("name", "sentence", "expected"),
    [
        ("Paris", "She spent the winter in Paris.", PARIS),
        ("Paris", "He drove cattle from Dallas to Paris, in the north of Texas.", TEXAS),
        ("Paris, Texas", "She spent the winter in Paris, Texas.", TEXAS),
        ("Paris, Ontario", "She spent the winter in Paris, Ontario.", None),
    ],
)
def test_a_place_is_the_famous_one_unless_the_text_says_otherwise(name, sentence, expected):
    assert link([name], "place", [sentence], among(PARIS, TEXAS)) == expected


def test_a_person_is_not_the_town_of_that_name():
    town = Entry("Florence", description="city in Italy", popularity=200)
    assert link(["Florence"], "person", ["Florence wrote to her sister about the wedding."], among(town)) is None


def test_a_bare_list_of_titles_links_places_but_not_people():
    titles = among(Entry("Zürich", aliases=("Turicum",)), Entry("John Smith"))
    assert link(["Zurich"], "place", ["He left Zurich."], titles).title == "Zürich"
    assert link(["Turicum"], "place", [], titles).title == "Zürich"
    assert link(["John Smith"], "person", ["John Smith left."], titles) is None


def test_twins_that_nothing_tells_apart_are_left_alone():
    twins = among(Entry("Newton", "Q1", description="village"), Entry("Newton", "Q2", description="village"))
    assert link(["Newton"], "place", ["The village of Newton flooded."], twins) is None


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("Antonin Dvorak", "Antonín Dvořák"),
        ("Bethlehem Steel Co.", "Bethlehem Steel Corporation"),
        ("the B.B.C.", "BBC"),
        ("Emperor Charles I", "Charles I of Austria"),
        ("ЧАЙКОВСКИЙ", "Чайковский"),
        ("東京", "東京"),
    ],
)
def test_variants_of_a_name_share_a_key(name, title):
    assert name_keys(name) & entry_keys(Entry(title))


def test_different_names_share_none():
    assert not name_keys("Louis IX of Hesse") & entry_keys(Entry("Louis VIII of Hesse"))
    assert not name_keys("कमल") & entry_keys(Entry("कोमल"))
    assert not name_keys("कमल") & entry_keys(Entry("कमला"))
    assert name_keys("...") == frozenset()
