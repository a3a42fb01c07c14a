"""A family tree as a record for each person."""

import io

import pytest

from hopstone import InputError, formats

TREE = """0 HEAD
1 CHAR {}
0 @I1@ INDI
1 NAME Zoë /Orme/
1 SEX F
1 BIRT
2 DATE ABT 3 MAY 1851
2 PLAC Louth, , England
2 SOUR @S1@
1 NOTE @N1@
1 OBJE @O1@
1 FAMC @F1@
0 @I2@ INDI
1 NAME Tom /Orme/
1 SEX M
1 OCCU cooper
1 DEAT Y
0 @I3@ INDI
1 NAME Ann /Pell/
0 @I4@ INDI
1 NAME Jem /Birch/
1 FAMC @F1@
2 PEDI adopted
0 @F1@ FAM
1 HUSB @I2@
1 WIFE @I3@
1 CHIL @I1@
1 CHIL @I4@
1 CHIL @I9@
1 MARR
2 DATE BEF 1850
0 @N1@ NOTE She kept a sch
1 CONC ool.
0 @S1@ SOUR
1 TITL Louth Register
0 TRLR
"""
MARRIED = "Marriage date: before 1850; Child: Zoë Orme; Adoptive child: Jem Birch"
EXPECTED = {
    "a#I1": "Name: Zoë Orme; Sex: female; Birth date: about 3 May 1851; Birth place: Louth, England; "
    "Birth source: Louth Register; Father: Tom Orme; Mother: Ann Pell; Note: She kept a school.",
    "a#I2": f"Name: Tom Orme; Sex: male; Occupation: cooper; Death: yes; Spouse: Ann Pell; {MARRIED}",
    "a#I3": f"Name: Ann Pell; Spouse: Tom Orme; {MARRIED}",
    "a#I4": "Name: Jem Birch; Adoptive father: Tom Orme; Adoptive mother: Ann Pell",
}


def read(content, suffix=".ged"):
    return list(formats.read_stream(io.BytesIO(content), "a", suffix=suffix))


@pytest.mark.parametrize(
    "content",
    [
        TREE.format("UTF-8").encode("utf-8-sig"),
        TREE.format("UNICODE").replace("\n", "\r\n").encode("utf-16"),
        TREE.format("ANSI").encode("cp1252"),
        TREE.format("ANSEL").encode().replace("ë".encode(), b"\xe8e"),
        TREE.format("ANSEL").encode(),
    ],
    ids=range(5),
)
@pytest.mark.parametrize("suffix", [".ged", None])
def test_a_tree(content, suffix):
    *people, notice = read(content, suffix)
    assert {each.id: each.text for each in people} == EXPECTED
    assert (people[0].title, len(people[0].rows)) == ("Zoë Orme", 1)
    assert notice.message == "a: these tags were left out: OBJE."


def test_a_stray_line_costs_only_itself():
    person, notice = read(b"0 HEAD\n0 @I1@ INDI\nstray words\n1 NAME Tom /Orme/\n")
    assert (person.text, "from line 3" in notice.message) == ("Name: Tom Orme", True)


def test_another_kind_of_file():
    [error] = read(b"Dear Tom,\n")
    assert isinstance(error, InputError)
    assert "is not GEDCOM" in str(error)


def test_a_person_is_one_entity_in_all_the_records(collect):
    tree = TREE.format("UTF-8").replace("Jem /Birch/", "Tom /Orme/").replace("1 NOTE @N1@\n", "")
    notes = collect(*read(tree.encode())[:-1])
    assert [len(notes.entities(name)) for name in ("Ann Pell", "Tom Orme", "Zoë Orme")] == [1, 2, 1]
    assert notes.ask("What did Zoë Orme's father do?").text == "cooper"
