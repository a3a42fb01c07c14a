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
    assert documents(workbook(Ships=ships, Notes=[["text"], [ONE]]), ".xlsx") == [
        Document("a#Ships/1", "Ship: Petrel; Launched: 1957-05-03"),
        Document("a#Notes/1", ONE),
    ]


def test_the_text_column_is_guessed_and_reported_or_else_given():
    table = separated([["Name", "Remarks", "Parish", "Date"], ["Hélène", ONE, "St Mary", "3 May 1901"]])
    notice, document = read(table)
    assert 'from the column "Remarks"' in notice.message
    assert document == Document("a#1", ONE, "Hélène", date="1901-05-03")
    assert [part.text for part in read(table, text_column="parish")] == ["St Mary"]
    [error] = read(table, text_column="Body")
    assert isinstance(error, InputError)
    assert "one of: Name, Remarks, Parish, Date" in str(error)


def test_a_table_with_no_header_loses_no_row():
    assert [each.text for each in documents(separated(row[::2] for row in ROWS[1:]))] == [ONE, TWO]


def test_one_column_of_unquoted_prose():
    texts = ["Ada, who engraved maps, left in 1871.", "Tom stayed; he was ill, they said."]
    assert [each.text for each in documents("\n".join(["text", *texts]))] == texts


def test_a_stray_quote_or_separator_costs_at_most_its_row():
    first, error, last = documents('id,text\n1,"No she said.\n2,Ada, of Leeds.\n3,"Tom, of Hull."\n')
    assert (first.text, last.text) == ('"No she said.', "Tom, of Hull.")
    assert "line 3: there are 3 cells under 2 headings" in str(error)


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
        json.dumps({"count": 2, "tags": [{"a": 1}] * 3, "results": OBJECTS}),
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


def test_an_ambiguous_date_keeps_its_year_and_is_reported():
    *rows, notice = read("text,date\nOne.,25/12/1901\nTwo.,03/05/1901\nThree.,1901\n", text_column="text")
    assert [row.date for row in rows] == ["1901-12-25", "1901", "1901"]
    assert "ambiguous" in notice.message
    assert notice.message.endswith("(1).")


def test_a_register_keeps_all_its_columns():
    [row] = documents("Name;Address\nAda\xa0Vane;14 Tanner Row in Hull\n")
    assert (row.title, row.text) == ("Ada Vane", "Name: Ada\xa0Vane; Address: 14 Tanner Row in Hull")


def test_an_array_in_a_file_named_for_lines():
    assert read(json.dumps(OBJECTS), ".jsonl") == EXPECTED
