import pytest

from hopstone import Document
from hopstone.nlp.coreference import resolve
from hopstone.nlp.document import analyse
from hopstone.nlp.mentions.catalogue_cards import find_entries


def mentions(text, title=None):
    analysis = analyse(Document("a", text, title))
    found = (m for passage in analysis.passages for sentence in passage.sentences for m in sentence.mentions)
    profiles = ((m, analysis.profiles[m.referent]) for m in found)
    return [(text[m.start : m.end], profile.names[0]) for m, profile in profiles if not profile.tentative]


def meaning(word, text, title=None):
    return [name for said, name in mentions(text, title) if said == word]


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("Ada Vane sold the boat to Jonas Pell of Sandsend.", "Sandsend", "place"),
        ("Ada Vane came from Sandsend with Tom Birch.", "Sandsend", "place"),
        ("Sandsend was quiet that winter. Ada Vane lodged in Sandsend with her aunt.", "Sandsend", "place"),
        ("We rowed to Runswick and slept at Kettleness.", "Kettleness", "place"),
        ("Ada Vane worked at Harrods and invested in Lloyds.", "Lloyds", "organization"),
    ],
)
def test_an_unknown_village_is_told_by_its_setting(text, name, kind):
    assert {each.kind for each in analyse(Document("a", text)).profiles if name in each.names} == {kind}


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("We met Dr. Piet van der Oost there.", "Piet van der Oost"),
        ("She married Hugh IV, Duke of Burgundy, in May.", "Hugh IV, Duke of Burgundy"),
        ("He taught at St Anne's School for years.", "St Anne's School"),
        ("They met at the Colliers' Arms on Friday.", "Colliers' Arms"),
        ("It was built by Messrs. Hale and Birch.", "Hale and Birch"),
        ('She wrote "A Winter in the Fens" there.', "A Winter in the Fens"),
        ("It went to Tom Vane of Leeds.", "Tom Vane"),
        ("The prize went to Kim Won-yong, a Seoul-born painter.", "Kim Won-yong"),
        ("Vane, Ada (1850–1920), engraver.", "Vane, Ada"),
        ("Tom Birch FRS( 1820 – 1893) was a chemist.", "Tom Birch"),
        ("She skated at the 2006 Winter Olympics.", "2006 Winter Olympics"),
        ("They crossed the 14th Street Bridge.", "14th Street Bridge"),
        ("In 1914 Ada Vane left.", "Ada Vane"),
        ("She lost to Democrat Silas Crewe.", "Silas Crewe"),
        ("Her novel The Miller's Oath sold well.", "The Miller's Oath"),
        ("Birch, Thomas (b. 1848).", "Birch, Thomas"),
        ("Eva Dean was born in Leeds.", "Eva Dean"),
        ("Poor Tom is ill.", "Tom"),
    ],
)
def test_the_edges_of_names(sentence, name):
    assert name in [said for said, _ in mentions(sentence)]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("3rd May 1901", "1901-05-03"),
        ("May 3, 1901", "1901-05-03"),
        ("7 Oct. 1903", "1903-10-07"),
        ("April 1941", "1941-04"),
        ("1901-05-03", "1901-05-03"),
        ("23/05/1901", "1901-05-23"),
        ("03/05/1901", "1901"),
    ],
)
def test_dates(written, value):
    assert meaning(written, f"The hall was opened on {written} by the mayor.") == [value]


@pytest.mark.parametrize(
    ("sentence", "words", "value"),
    [
        ("We moved last spring.", "last spring", "1895"),
        ("We shall move next spring.", "next spring", "1896"),
        ("It snowed yesterday.", "yesterday", "1896-02-01"),
        ("He died on Friday.", "Friday", "1896-01-31"),
        ("She left in October.", "October", "1895-10"),
        ("He came three years ago.", "three years ago", "1893"),
        ("Yours of the 28th ult. is to hand.", "28th ult.", "1896-01-28"),
    ],
)
def test_relative_dates_count_from_the_dateline(sentence, words, value):
    assert meaning(words, f"Leeds, 2 February 1896\n\n{sentence}") == [value]
    assert meaning(words, sentence) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "She lives at 1514 Druid Hill Avenue.",
        "1514. EDWARD WALLS was indicted for theft.",
        "See page 1514 for more.",
    ],
)
def test_a_number_that_labels_something_is_no_year(sentence):
    assert "date" not in [referent.kind for referent in resolve(Document("a", sentence)).referents]


def test_numbers():
    assert meaning("£640", "The tender of £640 was accepted.") == ["£640"]


def test_pronouns_and_surnames():
    text = "Ada Vane met Piet Oost in Ghent. She admired his work. Oost taught her. Miss Vane left in May."
    assert meaning("She", text) == meaning("her", text) == meaning("Vane", text) == ["Ada Vane"]
    assert meaning("his", text) == meaning("Oost", text) == ["Piet Oost"]


def test_the_subject_keeps_his_surname_from_a_wife_who_took_it():
    text = "Piet Oost was an engraver. He married Marta Claes, later known as Marta Oost.\n\nIn 1866 Oost drew charts."
    assert meaning("Oost", text, "Piet Oost") == ["Piet Oost"]


def test_someone_named_in_passing_does_not_take_over():
    text = (
        "Mrs. Ruth Hale died on Sunday. She was the daughter of a miller. She studied in Paris. "
        "A play about Mary Shelley occupied her for years. She kept bees."
    )
    assert meaning("She", text) == ["Ruth Hale"] * 3


def test_descriptions_and_it():
    text = "Ebb Tide is a 1931 film directed by Tom Birch. It was shot in Kent. The film is lost."
    assert meaning("It", text) == ["Ebb Tide"]
    assert meaning("film", text) == ["Ebb Tide"]


def test_the_chairman_is_whoever_presides():
    assert meaning("Chairman", "Mr. Tom Birch presided. Mr. Silas Crewe spoke. The Chairman agreed.") == ["Tom Birch"]


def test_a_title_names_the_subject():
    assert meaning("She", "She was born in Leeds.", title="Ada Vane") == ["Ada Vane"]
    assert meaning("She", "She was born in Leeds.", title="Notes from March") == []


def test_each_letter_has_its_own_signer_and_addressee():
    text = (
        "Dear Tom Birch,\n\nI saw Ruth Hale today. She asked after you.\n\nYours truly,\nAda Vane\n\n"
        "Dear Miss Vane,\n\nI thank you for the news.\n\nYours,\nTom Birch"
    )
    assert meaning("I", text) == ["Ada Vane", "Tom Birch"]
    assert meaning("you", text) == ["Tom Birch", "Vane"]
    assert meaning("She", text) == ["Ruth Hale"]


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ("Statement of Ada Vane\n\nI saw the fire.", ["Ada Vane"]),
        ("I, Ada Vane, declare that I saw the fire.", ["Ada Vane"] * 2),
        ("Tom Birch: I rang the bell.\nAda Vane: I heard it.", ["Tom Birch", "Ada Vane"]),
        ('Dear Ruth,\n\nTom Birch said, "I am tired." I sent him home.\n\nYours,\nAda Vane', ["Tom Birch", "Ada Vane"]),
        ("Dear Tom, I am well.\n\nWith love from Ada Vane", ["Ada Vane"]),
        ("Ada Vane came. I saw the fire.", ["the narrator"]),
    ],
)
def test_who_i_is(text, speakers):
    assert meaning("I", text) == speakers


def test_you_in_a_question_is_the_witness():
    assert meaning("you", "Testimony of Ada Vane\n\nQ: Did you see it?\nA: I did.") == ["Ada Vane"]


def test_you_is_named_at_the_foot_of_a_formal_letter():
    assert meaning("you", "Sir,\n\nI thank you.\n\nYours truly,\nTom Birch\n\nTo Silas Crewe, Esq.") == ["Silas Crewe"]


def test_a_card_is_about_the_person_who_heads_it():
    text = (
        "Vane, Ada, 1850-1921. Engraver. Pupil of Ruth Hale. Her plates are lost.\n\n"
        "Birch, Thomas (b. 1848). Bookbinder. Apprenticed to Silas Crewe. His shop burnt down."
    )
    assert meaning("Her", text) + meaning("His", text) == ["Vane, Ada", "Birch, Thomas"]


def test_a_list_of_people_is_no_card():
    text = "Tom Birch (1820–1890), engraver Silas Crewe (1828–1899), printer in Leeds. One of his pupils left."
    discourse = resolve(Document("a", text))
    assert list(find_entries(discourse, discourse.sentences)) == [None, None]


def test_a_description_before_a_pronoun_is_no_other_person():
    assert meaning("he", "Mr. Tom Birch died on Sunday. A native of Lucca, he came here in 1860.") == ["Tom Birch"]


def test_a_married_woman_goes_by_her_own_name():
    assert meaning("Oost", "Madame Oost, born Anna Brandt, kept the books.") == ["Anna Brandt"]
    assert meaning("she", "Mrs. Tom Birch has died. To her readers she was Ada Vane.") == ["Ada Vane"]


def test_offices_are_not_names():
    assert mentions("We asked the Town Clerk on Easter Monday.") == [("Clerk", "the Town Clerk")]
