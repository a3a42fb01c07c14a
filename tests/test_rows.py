"""A table's row is a record about its own person, and each of its cells a statement."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopstone import Document, Link, formats
from hopstone.amr import codec
from hopstone.formats.grids import GridCell, form, set_out
from hopstone.nlp.document import analyse
from hopstone.nlp.registers.profiles import profiles
from hopstone.nlp.registers.records import Record
from hopstone.rows import rows_of


def row(headings, cells, *others):
    table = "\n".join([headings, cells, *others]).replace("|", "\t").encode()
    return next(
        part for part in formats.read_stream(io.BytesIO(table), "a", suffix=".tsv") if isinstance(part, Document)
    )


def sentences(analysis):
    return [sentence for passage in analysis.passages for sentence in passage.sentences]


def facts(document):
    analysis = analyse(document)
    names = [profile.names[0] for profile in analysis.profiles]
    statements = (each for sentence in sentences(analysis) for each in sentence.statements)
    return {" / ".join(filter(None, (names[s.head], s.label, names[s.tail], s.property))) for s in statements}


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        (
            "Name|Born|Birthplace|Father|Father's trade",
            "HALE, Ruth|3 May 1850|Elm, Kent|Silas Hale|cooper",
            """Ruth Hale / date of birth / 1850-05-03 / P569
            Ruth Hale / place of birth / Elm / P19
            Ruth Hale / father / Silas Hale / P22
            Ruth Hale / father's trade / cooper
            Silas Hale / trade / cooper / P106
            Silas Hale / child / Ruth Hale / P40""",
        ),
        (
            "Parish|last_name|FirstName|Died|Rent|Remarks",
            "Elm|Hale|Ruth|before 1901|1204|n/a",
            """Ruth Hale / parish / Elm
            Ruth Hale / last name / Hale
            Ruth Hale / first name / Ruth
            Ruth Hale / died / before 1901
            Ruth Hale / rent / 1204""",
        ),
        (
            "Master|Vessel|Built|Builder",
            "Tom Birch|Mary Hale|1857|Crewe Brothers",
            """Mary Hale / master / Tom Birch
            Mary Hale / built / 1857
            Mary Hale / builder / Crewe Brothers""",
        ),
        (
            "Date|Groom|Bride|Bride's age|Father of the bride",
            "1871|Tom Birch|Ruth Hale|21|Silas Hale",
            """Tom Birch / date / 1871
            Tom Birch / spouse / Ruth Hale / P26
            Ruth Hale / spouse / Tom Birch / P26
            Tom Birch / bride's age / 21
            Ruth Hale / age / 21
            Tom Birch / father of the bride / Silas Hale
            Ruth Hale / father / Silas Hale / P22
            Silas Hale / child / Ruth Hale / P40""",
        ),
        (
            "Name|Adoptive father|Children",
            "Ruth Hale|Silas Crewe|Ann Hale and Tom Hale",
            """Ruth Hale / adoptive father / Silas Crewe
            Ruth Hale / child / Ann Hale / P40
            Ruth Hale / child / Tom Hale / P40
            Ann Hale / mother / Ruth Hale / P25
            Tom Hale / mother / Ruth Hale / P25""",
        ),
        ("Olive Orme|1851", "Phoebe Pell|1852", "Olive Orme / column 2 / 1851"),
        ("Parish|Population", "Elm|1204", "Elm / population / 1204"),
    ],
)
def test_a_row(headings, cells, expected):
    assert facts(row(headings, cells)) == {line.strip() for line in expected.split("\n")}


def test_a_row_with_no_name_is_not_about_its_father_or_its_parish():
    analysis = analyse(row("Name|Birthplace|Born|Father", "|Elm|1850|Silas Hale"))
    [birth] = [each for each in sentences(analysis)[0].statements if each.property == "P569"]
    assert analysis.profiles[birth.head].is_nameless


def test_a_total_is_no_one():
    assert "person" not in {each.kind for each in analyse(row("Name|Age|Rent", "Total||12")).profiles}


HEADINGS = "Name|Surname|Father|Father's trade|Born|Place|Ship|Child|Bride|Groom|Age|Alias|Total"
ODD = 'Orme, Olive|TOM|1851|31/02/1851|c. 1851|, and ;|(Elm)|"|A and|Mr.|²|x|3 May 1851 at Elm|0000|a\0b|'
CELLS = st.sampled_from(f"{HEADINGS}|{ODD}".split("|"))


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.lists(st.lists(st.builds(GridCell, CELLS, st.integers(1, 2), st.integers(1, 2)), max_size=5), max_size=6))
def test_any_grid_gives_records(grid):
    table = set_out(grid)
    for cells in rows_of(table.text, table.rows, table.cells).values():
        record = Record(table.text, cells)
        assert all(profile.names[0] for profile in profiles(record, "a", 0))
        assert all(any(cell.start <= m.start < m.end <= cell.end for cell in cells) for m in record.mentions)


def test_a_date_is_read_in_the_order_of_its_column():
    found = facts(row("Name|Born", "Ruth Hale|04/06/1902", "Tom Birch|23/05/1901"))
    assert found == {"Ruth Hale / date of birth / 1902-06-04 / P569"}


def test_what_tells_one_row_from_another():
    document = row("Name|Sex|Age|Admitted|Trade|Abode|Mother", "Jem Hale|M|30|1880|Weaver|Elm|Ann Hale")
    jem = analyse(document).profiles[0]
    assert (jem.is_row, jem.gender, jem.born, jem.period) == (True, "male", (1849, 1850), 1880)
    assert (jem.trades, jem.places, jem.kin) == (("weaver",), ("Elm",), ("mother Ann Hale",))


def test_an_owner_recurs_down_a_column_but_a_father_may_not():
    grid = [["Name", "Owner", "Father"], ["Lucy Hale", "Ann Birch", "Tom Hale"], ["Jem Hale", "Ann Birch", "Tom Hale"]]
    table = set_out([[GridCell(text) for text in line] for line in grid])
    found = analyse(Document("a", table.text, rows=table.rows, cells=table.cells)).profiles
    assert [each.names[0] for each in found] == ["Lucy Hale", "Ann Birch", "Tom Hale", "Jem Hale", "Tom Hale"]


def test_a_cell_of_prose_is_about_the_rows_person():
    document = row("Name|Notes|Master", "Zilpha Quill|Born in Leeds in 1850. She married Tom Birch.|Silas Crewe")
    assert facts(document) >= {
        "Zilpha Quill / master / Silas Crewe",
        "Zilpha Quill / notes / Born in Leeds in 1850. She married Tom Birch.",
        "Zilpha Quill / place of birth / Leeds / P19",
        "Zilpha Quill / spouse / Tom Birch / P26",
    }
    assert [each.names[0] for each in analyse(document).profiles].count("Zilpha Quill") == 1


def test_rows_among_prose():
    before, after = "Ruth Hale came to the school in 1860.\n\n", "\n\nShe left for Leeds with her father."
    grid = [["Name", "Born", "Notes"], ["Ruth Hale", "1850", ""], ["Tom Birch", "1848", "He went to Hull."]] * 2
    table = set_out([[GridCell(text) for text in line] for line in grid[:3] + grid[5:]], len(before))
    text = before + table.text + after
    link = Link(table.cells[2].start, table.cells[2].end, "Tom Birch (printer)")
    analysis = analyse(Document("a", text, links=(link,), rows=table.rows, cells=table.cells))
    tom = ["Name: Tom Birch; Born: 1848", "He went to Hull."]
    expected = [before.strip(), "Name: Ruth Hale; Born: 1850", *tom, *tom, after.strip()]
    assert [text[each.start : each.end] for each in sentences(analysis)] == expected
    assert "".join(passage.text for passage in analysis.passages) == text
    assert all(p.start <= s.start < s.end <= p.start + len(p.text) for p in analysis.passages for s in p.sentences)
    assert all(codec.decode(each.graph) for each in sentences(analysis))
    first = [each.mentions[0].referent for each in sentences(analysis)]
    assert first[0] == first[1] == first[6] != first[2] == first[3] != first[4] == first[5]
    assert analysis.profiles[first[2]].link == link.target


def test_a_form_with_no_name_is_about_its_documents_subject():
    opening = "Ruth Hale was an engraver.\n\n"
    box = form([("Born", "3 May 1850, Elm"), ("Employer", "Heron Press")], len(opening))
    assert facts(Document("a", opening + box.text, "Ruth Hale", rows=box.rows, cells=box.cells)) >= {
        "Ruth Hale / date of birth / 1850-05-03 / P569",
        "Ruth Hale / place of birth / Elm / P19",
        "Ruth Hale / employer / Heron Press / P108",
    }


def test_rows_that_were_typed():
    text = "Name: Ruth Hale; Born: 1850\nName: Silas Hale; Born: 1820"
    assert facts(Document("a", text)) == {
        "Ruth Hale / date of birth / 1850 / P569",
        "Silas Hale / date of birth / 1820 / P569",
    }


def test_a_timeline_has_no_dates_from_a_relatives_row(collect):
    notes = collect("Name: Ivy Marchant; Born: 1901; Father: Hugh Marchant; Left: 1912")
    assert [event.date for event in notes.timeline("Ivy Marchant")] == ["1901", "1912"]
    assert list(notes.timeline("Hugh Marchant")) == []


def test_a_cell_outweighs_a_guess_from_the_remarks(collect):
    row = "Name: Fenwick, Barnaby; Born: 1790; Place of death: Hexham; Remarks: Lost an arm at Waterloo. "
    notes = collect(row + "He later kept the Swan inn at Corbridge with his wife Sarah.")
    assert [fact.tail.name for fact in notes.facts() if fact.property == "P20"] == ["Hexham"]
    assert notes.ask("Where did Barnaby Fenwick die?").text == "Hexham"
