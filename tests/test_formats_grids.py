"""A grid of cells, from any reader, as text with its rows and cells."""

import pytest

from hopstone.formats.grids import GridCell, form, set_out


def grid(*rows):
    """Cells are parted by "|". A "*" marks a heading, ">" spans a further column and "^" a further row."""
    return [
        [GridCell(cell.strip("*>^"), 1 + cell.count(">"), 1 + cell.count("^"), "*" in cell) for cell in row.split("|")]
        for row in rows
    ]


OLIVE, PHOEBE = "Name: Olive Orme; Born: 1851", "Name: Phoebe Pell; Born: 1852"
TIERED = ["Name: Olive Orme; Birth Date: 1851; Birth Place: Louth"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["Name|Born", "Olive Orme|1851", "Phoebe Pell|1852"], [OLIVE, PHOEBE]),
        (
            ["Name|Farm|Rent", "Olive Orme|Highfold|£12", "Total||£12"],
            ["Name: Olive Orme; Farm: Highfold; Rent: £12", "Name: Total; Rent: £12"],
        ),
        (["Olive Orme|1851", "Phoebe Pell|1852"], ["Olive Orme; 1851", "Phoebe Pell; 1852"]),
        (["Olive Orme|Louth|wife", "Phoebe Pell|Hull|niece"], ["Olive Orme; Louth; wife", "Phoebe Pell; Hull; niece"]),
        (
            ["Zed Quill|Louth|cooper|1851", "Yan Pell|Hull|smith|1852"],
            ["Zed Quill; Louth; cooper; 1851", "Yan Pell; Hull; smith; 1852"],
        ),
        (["Mill|Wheels", "Abbey|2"], ["Mill: Abbey; Wheels: 2"]),
        (["*Mill|*Stream", "Abbey|Lud"], ["Mill: Abbey; Stream: Lud"]),
        (["Parish|1851|1861", "Elm|1204|1377"], ["Parish: Elm; 1851: 1204; 1861: 1377"]),
        (["Pupils>", "Name|Born", "Olive Orme|1851"], ["Pupils", OLIVE]),
        (["Name|Born", "Girls>", "Olive Orme|1851"], ["Girls", OLIVE]),
        (["Name|Born", "Olive Orme|1851", "Name|Born", "Phoebe Pell|1852"], [OLIVE, PHOEBE]),
        (["Name|Born|Name|Born", "Olive Orme|1851|Phoebe Pell|1852"], [OLIVE, PHOEBE]),
        (["Name|Born||Ship|Built", "Olive Orme|1851||Tern|1860"], [OLIVE, "Ship: Tern; Built: 1860"]),
        (
            ["Name|Born", "Olive Orme|1851", "", "Ships", "Ship|Built", "Tern|1860"],
            [OLIVE, "Ships", "Ship: Tern; Built: 1860"],
        ),
        (["Name|Born", "Olive Orme|1851", "", "Mill|Wheels", "Abbey|2"], [OLIVE, "Mill: Abbey; Wheels: 2"]),
        (
            ["Name|Born", "Olive Orme|1851", "", "Zed Quill|unknown", "Phoebe Pell|1852"],
            [OLIVE, "Name: Zed Quill; Born: unknown", PHOEBE],
        ),
        (["Name^|Birth>", "Date|Place", "Olive Orme|1851|Louth"], TIERED),
        (["|Birth>", "Name|Date|Place", "Olive Orme|1851|Louth"], TIERED),
        (["Name|Birth|", "|Date|Place", "Olive Orme|1851|Louth"], TIERED),
        (["|Birth|", "Name|Date|Place", "Olive Orme|1851|Louth"], TIERED),
        (["Born|Name", "1851^|Olive Orme", "Ann Orme"], ["Born: 1851; Name: Olive Orme", "Born: 1851; Name: Ann Orme"]),
        (["Name|Born|Lives", "Olive Orme|Louth>"], ["Name: Olive Orme; Born: Louth; Lives: Louth"]),
        (["Name|Born", "Olive Orme|1851", "Ann Orme|do."], [OLIVE, "Name: Ann Orme; Born: 1851"]),
        (["Name|Olive Orme", "Born|1851", "Died|"], [OLIVE]),
        (["Field|Value", "Name|Olive Orme", "Born|1851"], [OLIVE]),
        (["Pupil>", "Name:|Olive Orme", "Born:|1851"], ["Pupil", OLIVE]),
        (["*Mill|Abbey", "*Stream|Lud"], ["Mill: Abbey; Stream: Lud"]),
        (["Name|Olive Orme|Born|1851", "Parish|Elm|Age|9"], [f"{OLIVE}; Parish: Elm; Age: 9"]),
        (["Name|Olive Orme|Phoebe Pell", "Born|1851|1852"], [OLIVE, PHOEBE]),
        (
            ["Relation|Name", "Father|Tom Orme", "Mother|Ann Orme"],
            ["Relation: Father; Name: Tom Orme", "Relation: Mother; Name: Ann Orme"],
        ),
        (["One.", "Two."], ["One.", "Two."]),
        (["Name|Born"], ["Name; Born"]),
    ],
)
def test_a_grid(rows, expected):
    assert set_out(grid(*rows)).text.split("\n\n") == expected


def test_offsets_slice_the_text():
    table = set_out(cells := grid("Pupils>", "Born|Name", "1851^|Olive Orme", "Ann Orme"), start=3)
    text = "..." + table.text
    assert [text[row.start : row.end] for row in table.rows] == table.text.split("\n\n")[1:]
    assert [(cell.column, text[cell.start : cell.end]) for cell in table.cells[2:]] == [
        ("Born", "1851"),
        ("Name", "Ann Orme"),
    ]
    assert [text[at : at + 4] for cell, at in table.placed if cell is cells[2][0]] == ["1851", "1851"]


def test_a_form_is_one_record():
    record = form([("Name:", "Olive Orme"), ("Died", ""), ("Born", "1851")])
    assert (record.text, len(record.rows), len(record.cells)) == (OLIVE, 1, 2)


def test_a_long_table_keeps_its_headings_to_the_end():
    rows = ["Name|Born", *["Olive Orme|1851", ""] * 60, "Ship|Built", "Tern|1860"]
    assert set_out(grid(*rows)).text.split("\n\n") == [OLIVE] * 60 + ["Ship: Tern; Built: 1860"]
