"""A table's row states facts by its headings."""

import pytest

from hopstone import Document
from hopstone.nlp.document import analyse


def facts(text):
    analysis = analyse(Document("a", text))
    names = [profile.names[0] for profile in analysis.profiles]
    sentences = (sentence for passage in analysis.passages for sentence in passage.sentences)
    return {(names[s.head], s.label, names[s.tail]) for sentence in sentences for s in sentence.statements}


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (
            "Name: Ruth Hale; Born: 3 May 1850; Birthplace: Elm; Father: Silas Hale",
            {
                ("Ruth Hale", "date of birth", "1850-05-03"),
                ("Ruth Hale", "place of birth", "Elm"),
                ("Ruth Hale", "father", "Silas Hale"),
                ("Silas Hale", "child", "Ruth Hale"),
            },
        ),
        (
            "Vessel: Petrel; Built: 1857; Builder: Crewe Brothers",
            {("Petrel", "built", "1857"), ("Petrel", "builder", "Crewe Brothers")},
        ),
        (
            "Parish: Elm; Surname: Hale; Forename: Ruth; Died: 1901",
            {("Ruth Hale", "parish", "Elm"), ("Ruth Hale", "date of death", "1901")},
        ),
    ],
)
def test_a_row(row, expected):
    assert facts(row) == expected


def test_rows_do_not_mix():
    rows = "Surname: Hale; Forename: Ruth; Born: 1850\nSurname: Hale; Forename: Silas; Born: 1820"
    assert facts(rows) == {("Ruth Hale", "date of birth", "1850"), ("Silas Hale", "date of birth", "1820")}
