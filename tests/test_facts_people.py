"""A fact about a person needs words that state it: kinship, roles in events, and the wording of the rest."""

import pytest

from hopstone.english.kinship import PROPERTIES, term
from hopstone.nlp.document import analyse
from hopstone.records import Document


def facts(text, wanted=lambda each: True):
    analysis = analyse(Document(id="a", text=text))
    names = [profile.names[0] for profile in analysis.profiles]
    found = (each for passage in analysis.passages for sentence in passage.sentences for each in sentence.statements)
    return {f"{names[e.head]}: {e.label} {names[e.tail]}" for e in found if e.status == "asserted" and wanted(e)}


def kin(text):
    return facts(text, lambda each: each.property in PROPERTIES)


@pytest.mark.parametrize(
    "text",
    [
        "John Smith was born in 1850. Mary Smith was born in 1852.",
        "Present were John Smith, Mary Smith, Tom Smith and a child.",
        "John Smith nursed his little brother while Mary Smith worked.",
        "After burying his father, John Smith went home.",
        "Mary Smith married a Norfolk clergyman.",
        "John Glasgow was given to the son of Silas Crewe. John Glasgow ran from Crewe's son John.",
        "The Petrel was the sister ship of the Marigold.",
        "John Smith (1850–1900) was the father of Mary Smith (1852–1920).",
    ],
)
def test_no_kinship_without_words_that_state_it(text):
    assert not kin(text)


@pytest.mark.parametrize(
    ("text", "label", "converse"),
    [
        ("Tom Hale was the brother-in-law of Ann Orr.", "brother-in-law", "sister-in-law"),
        ("Ann Orr wrote to her step-father, Tom Hale.", "stepfather", "stepdaughter"),
        ("Ann Orr's half brother Tom Hale came.", "half-brother", "half-sister"),
        ("Tom Hale, Ann Orr's great-uncle, came.", "great-uncle", "great-niece"),
        ("Ann Orr had a cousin named Tom Hale.", "cousin", "cousin"),
        ("Ann Orr's grandson was Tom Hale.", "grandson", "grandmother"),
        ("Ann Orr came with her adopted son, Tom Hale.", "adopted son", "adoptive mother"),
        ("Ann Orr, wife of Tom Hale, came.", "spouse", "spouse"),
        ("Ann Orr and Tom Hale were married at Leeds.", "spouse", "spouse"),
        ("The sale included Ann Orr and Tom Hale her child.", "child", "mother"),
        ("Ann Orr was married to Tom Hale.", "spouse", "spouse"),
        ("Ann Orr and Tom Hale are first cousins.", "cousin", "cousin"),
        ("Ann Orr gave birth to a son, Tom Hale.", "child", "mother"),
        ("Ann Orr was born to Tom Hale.", "father", "child"),
    ],
)
def test_kinship_as_people_write_it(text, label, converse):
    assert kin(text) == {f"Ann Orr: {label} Tom Hale", f"Tom Hale: {converse} Ann Orr"}


def test_their_daughter_has_both_parents():
    found = kin("In 1867 Jonas Pell married Olive Marr. Their daughter Phoebe Pell was born in 1869.")
    assert {each for each in found if each.startswith(("Phoebe", "Jonas"))} == {
        "Jonas Pell: spouse Olive Marr",
        "Jonas Pell: child Phoebe Pell",
        "Phoebe Pell: father Jonas Pell",
        "Phoebe Pell: mother Olive Marr",
    }


def test_a_nameless_narrator_has_kin_a_trade_and_a_master():
    found = facts(
        "I am a carpenter. My mother's name was Nancy. I had two sisters, Mary and Ruth. My master, Tom Hale, died."
    )
    wanted = ("occupation carpenter", "mother Nancy", "sibling Mary", "sibling Ruth", "master Tom Hale")
    assert {each for each in found if each.startswith("the narrator")} == {f"the narrator: {each}" for each in wanted}


def test_a_birth_is_one_persons():
    text = "Ada Vane was a printer. She studied engraving with Piet Oost, who was born in Bruges."
    assert facts(text, lambda each: each.property == "P19") == {"Piet Oost: place of birth Bruges"}


def test_a_term_is_known_however_it_is_written():
    assert {term(each).label for each in ("Step-Mother", "stepmothers", "step mother")} == {"stepmother"}
    assert [term(each) for each in ("step", "god", "grand", "s")] == [None] * 4


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Tom Hale sold Dinah to Silas Crewe for $400.",
            {"Dinah: seller Tom Hale", "Dinah: buyer Silas Crewe", "Dinah: price $400"},
        ),
        ("Dinah was bought by Silas Crewe from Tom Hale.", {"Dinah: seller Tom Hale", "Dinah: buyer Silas Crewe"}),
        ("Dinah belonged to Mrs. Ann Orr.", {"Dinah: owned by Ann Orr"}),
        ("Dinah was the property of Silas Crewe.", {"Dinah: owned by Silas Crewe"}),
        (
            "Tom Hale worked for Silas Crewe, a flour merchant.",
            {"Tom Hale: employer Silas Crewe", "Silas Crewe: occupation flour merchant"},
        ),
        ("Ann Orr, aged seventy-three, lives in Leeds.", {"Ann Orr: age 73", "Ann Orr: residence Leeds"}),
        ("Tom Hale lives in Foley-street.", {"Tom Hale: residence Foley-street"}),
        ("Tom Hale was baptised on 5 June 1830.", {"Tom Hale: date of baptism 1830-06-05"}),
        ("Tom Hale was indicted for stealing, on the 6th of April, a gun.", {"Tom Hale: charge stealing a gun"}),
        ("Ann Orr testified against Tom Hale.", {"Tom Hale: witness Ann Orr"}),
        (
            "Tom Hale was convicted of forgery, and was sentenced to seven years' transportation.",
            {"Tom Hale: charge forgery", "Tom Hale: verdict guilty", "Tom Hale: sentence seven years' transportation"},
        ),
    ],
)
def test_roles_in_events(text, wanted):
    assert facts(text, lambda each: not each.label.startswith("sold ")) == wanted


def test_the_verdict_at_the_foot_of_a_trial_is_that_of_whoever_was_indicted_last():
    found = facts(
        "Tom Hale was indicted for stealing a watch.\n\nGUILTY.\n\nTransported for seven years.\n\n"
        "Ann Orr was indicted for bigamy.\n\nNOT GUILTY."
    )
    assert found == {
        "Tom Hale: charge stealing a watch",
        "Tom Hale: verdict guilty",
        "Tom Hale: sentence transported for seven years",
        "Ann Orr: charge bigamy",
        "Ann Orr: verdict not guilty",
    }


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Tom Hale sent Ann Orr to fetch the key.", set()),
        ("Tom Hale laid the money upon the Table.", set()),
        ("Tom Hale was indicted for robbing Ann Orr.", {"Tom Hale: charge robbing Ann Orr"}),
        ("Tom Hale lent Ann Orr six guineas.", {"Tom Hale: lent six guineas to Ann Orr"}),
        ("Tom Hale was introduced to Ann Orr.", {"Tom Hale: was introduced to Ann Orr"}),
        ("Tom Hale quarrelled with Ann Orr's cook.", set()),
        ("Tom Hale bears true allegiance to France.", {"Tom Hale: bears true allegiance to France"}),
    ],
)
def test_a_worded_fact_says_what_its_sentence_says(text, wanted):
    assert facts(text) == wanted


def test_a_worded_fact_reaches_through_an_object():
    found = facts(
        "Ann Orr studied engraving with Tom Hale. Tom Hale engraved the star charts of the Harlow Observatory."
    )
    assert found == {"Ann Orr: studied engraving with Tom Hale", "Tom Hale: engraved star charts of Harlow Observatory"}


def test_a_birth_is_that_of_whom_its_clause_describes():
    letter = "Antwerp, 12 June 1853\n\nDear Silas,\n\n{}\n\nYours ever,\nAda Vane"
    text = letter.format("I study engraving with Piet Oost, who was born in Bruges.")
    assert facts(text, lambda each: each.property == "P19") == {"Piet Oost: place of birth Bruges"}


@pytest.mark.parametrize(
    ("text", "death"),
    [
        ("Ruth Hale was a printer. Baptised on 9 March 1770, she grew up in Leeds.", set()),
        ("Ruth Hale (baptised 9 March 1770 – 2 May 1840) was a printer.", {"Ruth Hale: date of death 1840-05-02"}),
        ("Ruth Hale (bapt. 9 March 1770, d. 1840) was a printer.", {"Ruth Hale: date of death 1840"}),
    ],
)
def test_a_baptism_is_no_birth(text, death):
    found = facts(text, lambda each: each.property in ("P569", "P570", "P1636"))
    assert found == {"Ruth Hale: date of baptism 1770-03-09", *death}


@pytest.mark.parametrize(
    "text",
    [
        "Tom Hale reminded Ann Orr of somebody else.",
        "Tom Hale presented Ann Orr with a coat.",
        "Nobody forgot the trouble Tom Hale caused Ann Orr.",
        "Tom Hale once knew a Dane.",
        "Tom Hale ran as fast as Ann Orr.",
        "Tom Hale is a better judge than any critic.",
    ],
)
def test_no_label_that_says_something_else_alone(text):
    assert facts(text) == set()


def test_the_lawyers_said_is_no_verb():
    found = facts(
        "Tom Hale bought the labor of said persons and the service of said Lucy. "
        "He has not brought said persons into Maryland. That said Lucy nursed Ann Orr."
    )
    assert "Lucy: nursed Ann Orr" in found
    assert not [each for each in found if "Maryland" in each]


@pytest.mark.parametrize(
    "between",
    [
        "The rain fell all day. " * 30 + "Jack worked",
        "Jack sang. A carter named Jack came. John Birch left. Jack worked",
    ],
)
def test_a_pet_name_is_not_that_of_any_john(between):
    assert "Jack: employer Silas Crewe" in facts(f"We met John Birch at the fair. {between} for Silas Crewe.")


def test_a_question_is_quoted_with_the_answer_that_grants_it(collect):
    notes = collect("TOM HALE, sworn.\n\nQ. Did you work for Silas Crewe?\n\nA. Yes.\n\nQ. How long?\n\nA. A year.")
    [fact] = [each for each in notes.facts() if each.label == "employer"]
    assert [quote.text for quote in fact.evidence] == ["Q. Did you work for Silas Crewe?", "A. Yes."]


def test_a_parishioner_is_not_her_church():
    found = kin("These were baptised at St Mary.\n\nWilliam, son of John Carr and Mary his wife.")
    assert "John Carr: spouse Mary" in found
