import csv
import datetime
import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopstone import Document, InputError, formats
from hopstone.formats import Notice

ONE, TWO = "Hélène, who was born in Leeds, said “no”; then she left.", 'Tom wrote "yes",\nand stayed.'
ROWS = [["ID", "Title", "Text"], ["7", "Hélène", ONE], ["8", "Tom", TWO]]
EXPECTED = [Document("7", ONE, "Hélène"), Document("8", TWO, "Tom")]


def read(content, suffix=".csv", **options):
    data = content if isinstance(content, bytes) else content.encode()
    return list(formats.read_stream(io.BytesIO(data), "a", suffix=suffix, **options))


def documents(content, suffix=".csv", **options):
    return [part for part in read(content, suffix, **options) if not isinstance(part, Notice)]


def texts(content, suffix=".csv", **options):
    return [each.text for each in documents(content, suffix, **options)]


def notices(content, suffix=".csv", **options):
    return " ".join(part.message for part in read(content, suffix, **options) if isinstance(part, Notice))


def separated(rows, separator=","):
    csv.writer(buffer := io.StringIO(), delimiter=separator).writerows(rows)
    return buffer.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("above", [[], [["Letters, 1901"], []], [["Title", "Letters", ""], ["", "", ""]]])
def test_a_table_is_the_same_however_it_was_saved(separator, encoding, above):
    rows = [*above, *ROWS[:2], [], ["", "", ""], ROWS[2]]
    assert documents(separated(rows, separator).encode(encoding)) == EXPECTED


def test_excels_separator_line():
    assert documents("sep=;\r\n" + separated(ROWS, ";")) == EXPECTED


def test_a_workbook_reads_as_its_csv_does():
    rows = [[None, "Letters"], [], *([None, *row] for row in ROWS[:2]), [None, 8.0, "Tom", TWO]]
    assert documents(workbook(Letters=rows, Unused=[]), ".xlsx") == EXPECTED


def test_each_sheet_is_read():
    ships = [["Ship", "Launched"], ["Petrel", datetime.date(1957, 5, 3)]]
    found = documents(workbook(Ships=ships, Notes=[["text"], [ONE]]), ".xlsx")
    assert {each.id: each.text for each in found} == {
        "a#Ships/1": "Ship: Petrel; Launched: 1957-05-03",
        "a#Notes/1": ONE,
    }


def test_a_register_keeps_its_cells_beside_its_prose():
    table = separated([["Name", "Remarks", "Parish", "Date"], ["Hélène", ONE, "St Mary", "3 May 1901"]])
    notice, row = read(table)
    assert '"Remarks" was read as prose' in notice.message
    assert row.text == f"Name: Hélène; Parish: St Mary; Date: 3 May 1901; Remarks: {ONE}"
    assert (row.id, row.title, row.date) == ("a#1", "Hélène", "1901-05-03")
    assert [(cell.column, row.text[cell.start : cell.end]) for cell in row.cells][::3] == [
        ("Name", "Hélène"),
        ("Remarks", ONE),
    ]
    assert texts(table, text_column="remarks") == [row.text]
    [error] = read(table, text_column="Body")
    assert isinstance(error, InputError)
    assert "one of: Name, Remarks, Parish, Date" in str(error)


def test_a_text_is_followed_by_its_other_cells():
    [letter] = documents("author,recipient,shelfmark,text\nAda Vane,Tom Birch,MS 7,I left.\n")
    assert (letter.text, letter.author, letter.recipient) == ("I left.\n\nshelfmark: MS 7", "Ada Vane", "Tom Birch")
    assert [letter.text[cell.start : cell.end] for cell in letter.cells] == ["MS 7"]


def test_a_name_in_parts_is_the_title():
    assert [each.title for each in documents("last_name,FirstName,born\nOrme,Olive,1851\n")] == ["Olive Orme"]


def test_a_table_with_no_header_loses_no_row():
    assert texts(separated(row[::2] for row in ROWS[1:])) == [f"7; {ONE}", f"8; {TWO}"]
    assert texts(table := "Olive Orme,1851\nPhoebe Pell,1852\n") == ["Olive Orme; 1851", "Phoebe Pell; 1852"]
    assert "line 1 looks like a row of data" in notices(table)


@pytest.mark.parametrize("header", ["id,text", "Name,Born", "Mill,Wheels"])
def test_a_header_alone_is_no_row(header):
    assert documents(f"{header}\n") == []


def test_a_second_table_has_its_own_headings():
    table = "Pupils,,\nName,Born,\nOlive Orme,1851,\n,,\nShips,,\nShip,Built,Master\nTern,1860,Tom Birch\n"
    assert texts(table) == ["Name: Olive Orme; Born: 1851", "Ship: Tern; Built: 1860; Master: Tom Birch"]
    assert '"Pupils"' in notices(table)


def test_one_column_of_unquoted_prose():
    texts = ["Ada, who engraved maps, left in 1871.", "Tom stayed; he was ill, they said."]
    assert [each.text for each in documents("\n".join(["text", *texts]))] == texts


def test_a_stray_quote_or_separator_costs_at_most_its_row():
    first, error, last = documents('id,text\n1,"No she said.\n2,Ada, of Leeds.\n3,"Tom, of Hull."\n')
    assert (first.text, last.text) == ('"No she said.', "Tom, of Hull.")
    assert "line 3: there are 3 cells under 2 headings" in str(error)


REGISTER = "Name,Born,Trade\nAda Vane,1850,engraver\nTom Birch,1848,miller\n"


@pytest.mark.parametrize(
    "foot",
    [
        "* Taken from the parish book",
        "Source: Parish Register,,",
        ",,\nCompiled by J. Pell 1901,,",
        "\n1 Probably a slip, see folio 4.",
        "\nNotes:\nAges as given",
    ],
)
def test_a_note_under_a_table_is_kept_but_is_no_row(foot):
    _, _, *notes = documents(REGISTER + foot)
    assert [(each.text, each.rows) for each in notes] == [(line, ()) for line in foot.strip(",\n").split("\n")]


@pytest.mark.parametrize("name", ["Silas Crewe", "*Silas Crewe", "Jan van Eyck"])
@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_last_row_with_only_a_name_is_a_row(name, gap):
    assert texts(f"{REGISTER}{gap}{name},,")[-1] == f"Name: {name}"


def test_a_table_of_one_line():
    assert texts("Petrel,schooner,Whitby") == ["Petrel; schooner; Whitby"]
    assert (texts("Petrel,Whitby"), 'no rows under "Petrel; Whitby"' in notices("Petrel,Whitby")) == ([], True)


def test_a_repeated_id_loses_no_row():
    assert [each.id for each in documents("id,text\n1,One.\n1,Two.\n")] == ["1", "a#2"]


def test_windows_1252_far_down_a_long_file():
    table = "id,text\n" + "".join(f"{n},{'word ' * 500}\n" for n in range(500)) + "x,Café\n"
    assert documents(table.encode("cp1252"))[-1].text == "Café"


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    st.lists(st.text('aé ,;"|\t\n.', min_size=1, max_size=20).map(str.strip).filter(bool), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
def test_any_cell_comes_back_as_it_was_written(texts, separator):
    table = separated([["id", "text"], *enumerate(texts)], separator)
    assert documents(table) == [Document(str(number), text) for number, text in enumerate(texts)]


OBJECTS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


@pytest.mark.parametrize(
    "source",
    [
        json.dumps(OBJECTS, indent=2),
        json.dumps({"data": {"results": OBJECTS}}),
        json.dumps({each["ID"]: {"title": each["Title"], "text": each["Text"]} for each in OBJECTS}),
        "\n".join(map(json.dumps, OBJECTS)),
    ],
)
@pytest.mark.parametrize("suffix", [".json", None])
def test_the_shapes_of_json(source, suffix):
    assert read(source, suffix) == EXPECTED


def test_json_with_another_name_for_its_text():
    notice, document = read('{"body": "I left.", "author": "Ada Vane", "date": "1901-05-03"}', ".json")
    assert 'from "body"' in notice.message
    assert document == Document("a", "I left.", author="Ada Vane", date="1901-05-03")
    assert read('{"memo": "Gone."}', ".jsonl", text_column="memo") == [Document("a#1", "Gone.")]


@pytest.mark.parametrize(
    ("source", "cause"),
    [('{"port": 80, "debug": true}', "holds no documents"), ('[\n{"text": }]', "line 2"), ("[" * 9999, "too deeply")],
)
def test_json_that_is_not_documents(source, cause):
    [error] = read(source, ".json")
    assert cause in str(error)


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        (["23/05/1901"], "1902-06-04"),
        (["5/23/1901"], "1902-04-06"),
        (["1901"], "1902"),
        (["23/5/1901", "5/23/1901"], "1902"),
    ],
)
def test_a_column_settles_the_order_of_its_dates(others, expected):
    table = separated([["text", "date"], *(["One.", date] for date in ["04/06/1902", *["1900"] * 300, *others])])
    assert documents(table)[0].date == expected
    assert ("ambiguous" in notices(table)) == (expected == "1902")


def test_a_register_keeps_all_its_columns():
    [row] = documents("Name;Address\nAda\xa0Vane;14 Tanner Row in Hull\n")
    assert (row.title, row.text) == ("Ada Vane", "Name: Ada\xa0Vane; Address: 14 Tanner Row in Hull")


def test_an_array_of_arrays_is_a_table():
    assert read(json.dumps(ROWS), ".json") == EXPECTED


def test_an_array_in_a_file_named_for_lines():
    assert read(json.dumps(OBJECTS), ".jsonl") == EXPECTED


def test_every_list_in_a_json_file_is_read():
    source = json.dumps({"count": 2, "ships": [{"ship": "Tern", "built": 1860}] * 3, "results": OBJECTS})
    assert [each.id for each in documents(source, ".json")] == ["7", "8", "a#ships/1", "a#ships/2", "a#ships/3"]
    assert "left out (count)" in notices(source, ".json")


PERSON = {"name": "Olive Orme", "birth": {"place": "Louth", "year": 1851}, "children": ["Ann", "Tom"], "died": None}


@pytest.mark.parametrize(("value", "suffix"), [(PERSON, ".jsonl"), (PERSON, ".json"), ([PERSON], ".json")])
def test_an_object_with_no_text_is_a_row(value, suffix):
    row = "name: Olive Orme; birth place: Louth; birth year: 1851; children: Ann; children: Tom"
    assert texts(json.dumps(value), suffix) == [row]


def test_an_object_that_is_too_deep_or_lacks_its_text_costs_only_itself():
    deep = '{"text": "A.", "a": ' + "[" * 300 + "]" * 300 + "}"
    one, other, document = read(f'{deep}\n{{"id": "b", "title": "B"}}\n{{"text": "C."}}', ".jsonl")
    assert ("levels deep" in str(one), 'line 2: there is no "text"' in str(other), document.text) == (True, True, "C.")
