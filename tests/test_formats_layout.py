"""What stands on a PDF's page besides running text: marks, numbers, blocks, tables, forms, comments and attachments."""

import io
import subprocess

import pypdfium2
import pytest
from reportlab.pdfgen.canvas import Canvas

from hopstone.formats import Notice

from .printing import (
    FIRST,
    SECOND,
    annotation,
    line,
    lines,
    notes,
    page_texts,
    pdf,
    read,
    records,
    square,
    stroke,
    wrap,
)


def grid(rows, step=150, y=100, by_columns=False):
    cells = [(x, at, cell) for at, row in enumerate(rows) for x, cell in enumerate(row) if cell]
    return [line(cell, 72 + step * x, y + 12 * at) for x, at, cell in (sorted(cells) if by_columns else cells)]


def raised(before, mark, after, rise=4, size=6):
    x = 72 + 6 * len(before)
    return [line(before), line(mark, x, 100 - rise, size), line(after, x + 0.6 * size * len(mark))]


@pytest.mark.parametrize(
    ("page", "text"),
    [
        (raised("She died in 1893", "4", " at home."), "She died in 1893 at home."),
        (raised("She died in 1893", "4", ", at home."), "She died in 1893, at home."),
        (raised("She died in 1893", "12,13", " at home."), "She died in 1893 at home."),
        (raised("She died in 1893", "[4]", " at home."), "She died in 1893 at home."),
        (raised("She died in 1893", "b", " at home."), "She died in 1893 at home."),
        (raised("She died in 1893", "4", " at home.", size=10), "She died in 1893 at home."),
        (raised("She died in 1893", "41", " at home.", rise=0), "She died in 1893 at home."),
        (raised("She died aged 73", "†", " at home."), "She died aged 73 at home."),
        (raised("She died on the 3", "rd", " of May."), "She died on the 3rd of May."),
        (raised("She held 40 m", "2", " of land."), "She held 40 m² of land."),
        (raised("It was W", "m", " Pell."), "It was Wm Pell."),
        ([line("She died in 1893³ at home.")], "She died in 1893 at home."),
        ([line("She died in 1893[Pg 41] at ho{42}me.")], "She died in 1893 at home."),
    ],
)
def test_a_mark_is_not_glued_to_its_word(page, text):
    assert read([page])[0].text == text


def test_footnotes_know_their_marks():
    page = [*raised("She died in 1893", "4", " at home."), *lines(wrap(FIRST), y=130), line("5", 72 + 6 * 18, 150, 6)]
    foot = lines(["4 Parish register of", "Louth.", "5 Now lost."], y=760, size=8)
    assert notes(read([page + foot])[0]) == [("1893", "4 Parish register of Louth."), ("survey.", "5 Now lost.")]


@pytest.mark.parametrize("how", ["line", "bar", "annotation"])
def test_struck_words_are_a_deletion(how):
    drawn = {"line": stroke(180, 97.3, 252, 97.3), "bar": "180 744.4 72 0.6 re f\n", "annotation": ""}[how]
    added = [annotation("StrikeOut", 180, 91, 252, 103)] * (how == "annotation")
    page = [line("The treasurer was Martin OkellJudith Prewitt."), drawn, stroke(96, 101.5, 150, 101.5)]
    [document] = read(pdf([page], annotations=added))
    assert document.text == "The treasurer was Judith Prewitt."
    assert [(each.at, each.text) for each in document.deletions] == [(18, "Martin Okell")]


def test_a_correction_takes_the_place_of_what_is_struck():
    page = [line("She was born in Leeds that year."), stroke(168, 97.3, 198, 97.3)]
    assert read([[*page, line("Goole", 170, 91, 8)]])[0].text == "She was born in Goole that year."
    caret = annotation("Caret", 196, 96, 202, 104, "/Contents(Goole)")
    assert read(pdf([page], annotations=[caret]))[0].text == "She was born in Goole that year."


@pytest.mark.parametrize(("opening", "rest"), [("T", "homas"), ("A", "lice"), ("I", " was sure that Ada")])
def test_a_drop_cap_opens_its_word(opening, rest):
    text = wrap(rest + FIRST[3:], width=60)
    page = [*lines([text[0].strip(), text[1]], x=92), *lines(text[2:], y=124), line(opening, y=112, size=30)]
    assert read([page])[0].text == opening + rest + FIRST[3:]


@pytest.mark.parametrize(("x", "step"), [(40, 1), (54, 1), (40, 5), (400, 5)])
@pytest.mark.parametrize("is_drawn_first", [False, True])
def test_the_numbers_of_lines_are_dropped(x, step, is_drawn_first):
    text = wrap(f"{FIRST} {SECOND} {FIRST}", width=50)
    numbers = [line(str(n), x, 88 + 12 * n) for n in range(step, len(text) + 1, step)]
    page = (
        numbers + lines(text) if is_drawn_first else sorted(numbers + lines(text), key=lambda c: -float(c.split()[9]))
    )
    assert read([page])[0].text == f"{FIRST} {SECOND} {FIRST}"


def test_a_depositions_numbers_are_dropped_and_a_registers_are_not():
    said = ["Q. Your name?", "A. Jonas Pell.", "Q. Your trade?", "A. Cooper."]
    assert read([grid(numbered(said), step=30)])[0].text == "\n\n".join(said)
    rows = [("No.", "Name", "Born"), ("1", "Ada Vane", "1850"), ("2", "Tom Vane", "1852"), ("3", "Ann Orme", "1853")]
    assert [each["No."] for each in records(read([grid(rows)])[0])] == ["1", "2", "3"]
    assert "2 Tom Vane" in read([grid([row[:2] for row in rows[1:]], step=30)])[0].text


def numbered(texts):
    return [(str(number), text) for number, text in enumerate(texts, 1)]


@pytest.mark.parametrize(
    "blocks",
    [
        [["Jonas Pell", "12 Mill Lane", "Leeds"], ["Silas Crewe", "4 Quay Street", "Hull"]],
        [["Jonas Pell", "Chairman"], ["Silas Crewe", "Secretary"], ["Ada Vane", "Clerk"]],
        [["From:", "Jonas Pell", "Leeds"], ["To:", "The Board of Trade", "1 Whitehall"]],
        [wrap(FIRST, width=22), wrap(SECOND, width=22)],
        [["Ada Vane", "Engraver", "Leeds"], wrap(SECOND, width=40)],
        [wrap(FIRST, width=22), ["See the survey"]],
    ],
)
@pytest.mark.parametrize("by_columns", [False, True])
def test_blocks_side_by_side_are_read_one_after_the_other(blocks, by_columns):
    blocks = blocks if blocks[-1][1:] else [blocks[0], ["", "", *blocks[1]]]
    rows = [[block[at] if block[at:] else "" for block in blocks] for at in range(max(map(len, blocks)))]
    [document] = read([grid(rows, step=170, by_columns=by_columns)])
    assert document.text.split() == " ".join(text for block in blocks for text in block).split()


@pytest.mark.parametrize("by_columns", [False, True])
def test_a_table_goes_on_over_the_page(by_columns):
    first = [("Name", "Born", "Parish"), ("Ada Vane", "1850", "Louth"), ("Tom Vane", "", "Goole")]
    second = [("Ann Orme", "1853", "Hull"), ("Ben Tulk", "1854", "St Mary")]
    [document] = read([grid(first, y=700, by_columns=by_columns), grid(second, by_columns=by_columns)])
    assert page_texts(document) == [
        "Name: Ada Vane; Born: 1850; Parish: Louth\n\nName: Tom Vane; Parish: Goole",
        "Name: Ann Orme; Born: 1853; Parish: Hull\n\nName: Ben Tulk; Born: 1854; Parish: St Mary",
    ]


def test_labels_and_values_are_one_record():
    fields = {"Name": "Ada Vane", "Born": "1850", "Occupation": "Engraver"}
    for colon in ("", ":"):
        assert records(read([grid([(label + colon, value) for label, value in fields.items()])])[0]) == [fields]


@pytest.mark.parametrize(
    ("tick", "text"),
    [
        (line("x", 212), "Sex: Male"),
        (stroke(211, 93, 219, 100) + stroke(211, 100, 219, 93), "Sex: Male"),
        (stroke(144, 96, 147, 99) + stroke(147, 99, 154, 88), "Sex: Female"),
        ("", "Sex:"),
    ],
)
def test_only_what_is_ticked_is_given(tick, text):
    document, *notices = read([[line("Sex: Female"), square(142, 100), line("Male", 180), square(210, 100), tick]])
    assert document.text == text
    assert ["no tick can be read" in notice.message for notice in notices] == [True] * (not tick)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        (["Female [ ] Male [x]"], "Male"),
        (["Sex: [ ] Female [X] Male"], "Sex: Male"),
        (["Condition:", "[ ] Single", "[x] Married", "[ ] Widowed"], "Condition: Married"),
        (["It was Mr. [ ] who came."], "It was Mr. [ ] who came."),
    ],
)
def test_typed_boxes(typed, text):
    assert read([lines(typed)])[0].text == text


def test_square_bullets_are_not_tick_boxes():
    items = ["Write to the county archivist.", "Ask for the parish register."]
    [document] = read([[line(items[0], 90), square(72, 100, 7), line(items[1], 90, 114), square(72, 114, 7)]])
    assert document.text.split() == " ".join(items).split()


def test_a_filled_form_is_one_record():
    canvas = Canvas(buffer := io.BytesIO())
    form = canvas.acroForm
    for y, label in ((700, "Name:"), (670, "Place of birth"), (640, "Spouse:"), (610, "Sex:")):
        canvas.drawString(72, y, label)
    for y, name, value in ((696, "a", "Ada Vane"), (666, "b", "Louth"), (636, "c", ""), (500, "YearOfBirth", "1850")):
        form.textfield(name=name, value=value, x=160, y=y, height=18)
    for x, sex in ((160, "Female"), (260, "Male")):
        form.radio(name="d", value=sex, selected=sex == "Female", x=x, y=608, size=12)
        canvas.drawString(x + 18, 610, sex)
    canvas.showPage()
    canvas.drawString(72, 720, "Occupation")
    form.choice(name="e", value="Engraver", options=["Cooper", "Engraver"], x=72, y=696, height=18)
    canvas.drawString(72, 600, "I,")
    form.textfield(name="f", value="Tom Pell", x=85, y=596, width=100, height=18)
    canvas.drawString(188, 600, "swear that this is so.")
    canvas.save()
    [document] = read(buffer.getvalue())
    fields = {"Name": "Ada Vane", "Place of birth": "Louth", "Sex": "Female", "Year of birth": "1850"}
    assert records(document) == [fields | {"Occupation": "Engraver"}]
    assert "I, Tom Pell swear that this is so." in document.text


def test_comments_are_notes_with_their_authors():
    added = [
        annotation("Highlight", 72, 91, 120, 103, "/T(Edwin Marsh)/Contents(She was my aunt.)"),
        annotation("Highlight", 72, 91, 120, 103, "/Contents(Ada Vane)"),
        annotation("Text", 520, 117, 540, 137, "/Contents(It is in Hull.)"),
        annotation("Text", 520, 117, 540, 137, "/F 2/Contents(Hidden.)"),
    ]
    [document] = read(pdf([lines(wrap(FIRST))], annotations=added))
    assert document.text.startswith(f"{FIRST}\n\n")
    assert notes(document) == [("Vane", "She was my aunt."), ("survey.", "It is in Hull.")]
    assert [note.author for note in document.notes] == ["Edwin Marsh", None]


def test_attachments_are_read_or_named():
    portfolio = pypdfium2.PdfDocument(pdf([lines(wrap(FIRST))]))
    for name, data in (
        ("note.txt", SECOND.encode()),
        ("tune.mp3", b"ID3"),
        ("will.pdf", pdf([[line("I leave all.")]])),
    ):
        portfolio.new_attachment(name).set_data(data)
    portfolio.save(buffer := io.BytesIO())
    *documents, notice = read(buffer.getvalue())
    assert {each.id: each.text for each in documents} == {
        "a.pdf": FIRST,
        "a.pdf/note.txt": SECOND,
        "a.pdf/will.pdf": "I leave all.",
    }
    assert isinstance(notice, Notice)
    assert "tune.mp3" in notice.message


def test_a_page_printed_by_chromium(chromium, tmp_path):
    (tmp_path / "a.html").write_text(
        f"""<style>p::first-letter {{ initial-letter: 2 }} td, th {{ border: 1px solid }}</style>
        <p>{FIRST} She died in 1893<sup>4</sup> at <s>Leeds</s> Hull. {SECOND}</p>
        <table style="border-collapse: collapse">
        <tr><th rowspan=2>Name<th colspan=2>Birth<tr><th>Year<th>Place
        <tr><td>Ada Vane<td>1850<td rowspan=2>Louth<tr><td>Prudence Yelland<td><s>1853</s> 1854</table><br>
        <div>Condition: <input type=checkbox> Single <input type=checkbox checked> Married</div>"""
    )
    options = ["--headless", "--no-sandbox", "--disable-background-networking", f"--user-data-dir={tmp_path}/profile"]
    command = [chromium, *options, f"--print-to-pdf={tmp_path}/a.pdf", tmp_path / "a.html"]
    subprocess.run(command, check=True, capture_output=True)
    [document] = read((tmp_path / "a.pdf").read_bytes())
    assert f"{FIRST} She died in 1893 at Hull. {SECOND}" in document.text
    assert records(document) == [
        {"Name": "Ada Vane", "Birth Year": "1850", "Birth Place": "Louth"},
        {"Name": "Prudence Yelland", "Birth Year": "1854", "Birth Place": "Louth"},
        {"Condition": "Married"},
    ]


def test_what_is_typed_on_a_dotted_line():
    printed = lines(["Name: ____________ Born: ......", "", "I, __________, knew Mr. B___ well."])
    [document] = read([[*printed, line("Ada Vane", 112, 99), line("1850", 226, 99), line("Tom Pell", 94, 123)]])
    assert document.text == "Name: Ada Vane; Born: 1850\n\nI, Tom Pell, knew Mr. B___ well."


def test_a_column_of_phrases_is_not_running_text():
    rows = [("Ada Vane", "died of a fever"), ("Tom Pell", "went to sea in May"), ("Ann Orme", "married a cooper")]
    assert read([grid(rows)])[0].text == "\n\n".join(map("; ".join, rows))
