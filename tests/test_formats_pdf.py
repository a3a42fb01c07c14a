"""Paragraphs, columns, pages and running heads."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopstone import Document, InputError
from hopstone.formats import Notice, ocr

from .printing import FIRST, SECOND, line, lines, page_texts, pdf, picture, png, read, records, wrap

needs_tesseract = pytest.mark.usefixtures("tesseract")


def test_paragraphs_and_a_title():
    [document] = read([[line("Ada Vane", y=70, size=18), *lines(wrap(FIRST, SECOND))]])
    assert document == Document("a.pdf", f"Ada Vane\n\n{FIRST}\n\n{SECOND}", "Ada Vane", pages=(0,))


def test_an_indent_opens_a_paragraph():
    first, second = (textwrap.wrap(each, 60, initial_indent="   ") for each in (FIRST, SECOND))
    assert read([lines(first + second)])[0].text == f"{FIRST}\n\n{SECOND}"


def test_the_short_lines_of_a_letter_stay_lines():
    [letter] = read([lines(["Leeds", "3 May 1901", "", *wrap(FIRST), "", "Yours truly,", "Tom Vane"])])
    assert letter.text == f"Leeds\n3 May 1901\n\n{FIRST}\n\nYours truly,\nTom Vane"


@pytest.mark.parametrize("is_drawn_by_rows", [False, True])
def test_two_columns_under_a_title(is_drawn_by_rows):
    text = wrap(FIRST, SECOND, width=34)
    left, right = lines(text[:7], x=60), lines(text[7:], x=310)
    drawn = sorted(left + right, key=lambda each: -float(each.split()[9])) if is_drawn_by_rows else left + right
    title = "The life and work of an engraver in Yorkshire"
    assert read([[line(title, y=70, size=14), *drawn]])[0].text == f"{title}\n\n{FIRST}\n\n{SECOND}"


def test_a_table_is_read_by_rows():
    rows = [("Ship", "Built"), ("Petrel", "1857"), ("Grey Dunlin", "1860")]
    drawn = [line(cell, 72 + 200 * x, 100 + 12 * y) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    [document] = read([drawn])
    assert document.text == "Ship: Petrel; Built: 1857\n\nShip: Grey Dunlin; Built: 1860"
    assert records(document) == [{"Ship": "Petrel", "Built": "1857"}, {"Ship": "Grey Dunlin", "Built": "1860"}]


def test_a_paragraph_runs_past_headers_footers_and_a_watermark():
    text = wrap(f"{FIRST} {SECOND}", width=55)
    heads = ["11 LOCAL WORTHIES", "THE VANES 12", "13 LOCAL WORTHIES"]
    draft = line("DRAFT", 200, 500, 40, ".7 .7 -.7 .7")
    [document] = read(
        [
            [line(heads[i], y=40), *lines(text[2 * i : 2 * i + 2], y=740), line(f"- {i + 1} -", 280, 810), draft]
            for i in range(3)
        ]
    )
    assert document.text == f"{FIRST} {SECOND}"
    assert page_texts(document) == [" ".join(text[i : i + 2]) for i in (0, 2, 4)]


def test_the_days_of_a_diary_are_not_running_headers():
    [diary] = read([lines([f"{day} May 1901", "", *wrap(FIRST)], y=60) for day in (3, 4, 5)])
    assert diary.text == "\n\n".join(f"{day} May 1901\n\n{FIRST}" for day in (3, 4, 5))


def test_a_word_is_mended_at_a_line_end_and_a_compound_is_not():
    text = [
        "The ship-owner had sent for the young en-",
        "graver, who was then hardly twenty-",
        "five, and another ship-",
    ]
    [document] = read([lines(text, y=740), lines(["owner followed."])])
    assert document.text == (
        "The ship-owner had sent for the young engraver, who was then hardly twenty-five, and another ship-owner "
        "followed."
    )


def test_a_footnote_does_not_cut_a_sentence():
    first, *rest = wrap(SECOND)
    mark = line("1", 72 + 6 * len(first), 697, 6)
    [document] = read([[line(first, y=700), mark, line("1 Census of 1871.", y=760, size=8)], lines(rest)])
    assert document.text == f"1 Census of 1871.\n\n{SECOND}"
    assert page_texts(document)[1] == " ".join(rest)


def test_a_bookmarked_heading_is_a_block():
    page = lines(["Early years", *wrap(FIRST)])
    assert read(pdf([page], bookmark="Early years"))[0].text == f"Early years\n\n{FIRST}"


def test_text_on_its_side():
    page = [line(text, 100 + 12 * i, 700, matrix="0 1 -1 0") for i, text in enumerate(wrap(FIRST))]
    assert read([page])[0].text == FIRST


def test_a_thousand_pages_and_a_blank_one():
    sentences = [f"Entry {n} was made by the clerk." for n in range(1000)]
    pages = [[line("Register", y=40), line(text, y=80), line(str(n + 1), 300, 810)] for n, text in enumerate(sentences)]
    [document] = read([*pages[:5], [], *pages[5:]])
    assert page_texts(document) == [*sentences[:5], "", *sentences[5:]]


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(
    st.lists(
        st.lists(st.sampled_from(["Ada", "café", "left.", "Mrs.", "and,", "engraver", "1871"]), max_size=30),
        min_size=1,
        max_size=4,
    )
)
def test_each_page_indexes_its_own_words(pages):
    pages = [*pages, ["Finis"]]
    [document] = read([lines(textwrap.wrap(" ".join(words), 40), y=300) for words in pages])
    assert [text.split() for text in page_texts(document)] == pages


def test_encrypted_and_damaged_files():
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<00><00>]"
    assert "a.pdf is encrypted" in str(read(pdf([lines(["Secret."])], trailer=lock))[0])
    assert "a.pdf is damaged" in str(read(b"%PDF-1.4 and no more")[0])


def test_without_tesseract_a_scan_is_reported(monkeypatch):
    monkeypatch.setattr(ocr, "program", lambda: None)
    scan = (2, 2, b"\xff\0\0\xff")
    for [error] in (read([scan]), read(png(*scan), "a.png")):
        assert isinstance(error, InputError)
        assert "Install Tesseract" in str(error)
    document, error = read([lines(wrap(FIRST)), scan, scan])
    assert page_texts(document) == [FIRST, "", ""]
    assert isinstance(error, InputError)
    assert "pages 2–3, which was not read. Install Tesseract" in str(error)


@needs_tesseract
def test_a_scanned_page_is_read():
    document, notice = read([lines(wrap(FIRST)), picture(lines(wrap(SECOND, width=50), size=14))])
    assert page_texts(document) == [FIRST, SECOND]
    assert isinstance(notice, Notice)
    assert "read page 2 by OCR" in notice.message


@needs_tesseract
def test_an_image_is_read_unless_it_has_no_text():
    document, _ = read(png(*picture(lines(wrap(FIRST, SECOND, width=50), size=14))), "a.PNG")
    assert document == Document("a.PNG", f"{FIRST}\n\n{SECOND}", pages=(0,))
    [error] = read(png(200, 200, b"\xff" * 40_000), "a.png")
    assert isinstance(error, InputError)
    assert "no text that Tesseract can read" in str(error)


def test_what_is_no_image_is_refused():
    assert "is not a PNG, JPEG or TIFF" in str(read(b"other.png\n" * 9, "a.png")[0])


def test_a_pdf_with_nothing_on_its_pages_is_not_counted_as_read():
    [error] = read([[], ["72 72 200 200 re f"]])
    assert "a.pdf has no text" in str(error)


def test_a_browsers_stamp_is_not_taken_for_a_dateline():
    page = [line("5/3/21, 10:15 AM", y=25), *lines(wrap(FIRST)), line("https://example.org/vane 1/1", y=825)]
    assert read([page])[0].text == FIRST


def test_a_footer_may_be_a_sentence():
    footer = line("This copy is not to be circulated.", y=810)
    assert read([[*lines(wrap(text)), footer] for text in (FIRST, SECOND)])[0].text == f"{FIRST}\n\n{SECOND}"
