"""The PDFs are written here, in Courier, so that each line stands exactly where a test says."""

import shutil
import struct
import textwrap
import zlib

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopstone import Document, InputError, formats
from hopstone.formats import Notice, ocr

FIRST = (
    "Ada Vane was born in Leeds in 1850, and learned her trade from an uncle who kept a shop by the river and who "
    "had engraved the plates for the county survey."
)
SECOND = (
    "She moved to Hull in 1871, where she lodged with Mrs. Orrell of Tanner Row and took whatever work the shipping "
    "companies would give to a woman."
)
needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")


def line(text, x=72, y=100, size=10, matrix="1 0 0 1"):
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /F {size} Tf {matrix} {x} {842 - y} Tm ({escaped}) Tj ET\n"


def lines(texts, x=72, y=100, size=10):
    return [line(text, x, y + 1.2 * size * i, size) for i, text in enumerate(texts) if text]


def wrap(*paragraphs, width=70):
    return textwrap.wrap(paragraphs[0], width) + [
        each for p in paragraphs[1:] for each in ["", *textwrap.wrap(p, width)]
    ]


def pdf(pages, bookmark=None, trailer=""):
    """A page is a list of drawing commands, or a picture."""
    objects = [b"", b"", b"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>"]
    kids = []

    def stream(entries, data):
        objects.append(b"<<%b/Length %d>>\nstream\n%b\nendstream" % (entries, len(data), data))
        return len(objects)

    for page in pages:
        image = b""
        if isinstance(page, tuple):
            kind = b"/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8" % page[:2]
            image = b"/XObject<</I %d 0 R>>" % stream(kind, page[2])
            page = ["q 595 0 0 842 0 0 cm /I Do Q"]
        content = stream(b"", "".join(page).encode("cp1252"))
        resources = b"/Resources<</Font<</F 3 0 R>>%b>>" % image
        objects.append(b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents %d 0 R%b>>" % (content, resources))
        kids.append(f"{len(objects)} 0 R")
    objects.append(f"<</Title({bookmark})/Dest[{kids[0]}/Fit]>>".encode())
    outline = f"/Outlines<</First {len(objects)} 0 R>>" if bookmark else ""
    objects[0] = f"<</Type/Catalog/Pages 2 0 R{outline}>>".encode()
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>".encode()
    data, table = bytearray(b"%PDF-1.4\n"), ""
    for number, body in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    size = len(objects) + 1
    end = f"trailer<</Root 1 0 R/Size {size}{trailer}>>\nstartxref\n{len(data)}\n%%EOF"
    return bytes(data) + f"xref\n0 {size}\n0000000000 65535 f \n{table}{end}".encode()


def picture(page, rotation=0):
    bitmap = pypdfium2.PdfDocument(pdf([page]))[0].render(scale=2.5, rotation=rotation, grayscale=True)
    pixels = bytes(bitmap.buffer)
    rows = [pixels[at : at + bitmap.width] for at in range(0, len(pixels), bitmap.stride)]
    return bitmap.width, bitmap.height, b"".join(rows)


def png(width, height, pixels):
    rows = b"".join(b"\0" + pixels[at : at + width] for at in range(0, len(pixels), width))
    chunks = [b"IHDR" + struct.pack(">2I5B", width, height, 8, 0, 0, 0, 0), b"IDAT" + zlib.compress(rows), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pdf")

    def read(content, name="a.pdf"):
        (folder / name).write_bytes(content if isinstance(content, bytes) else pdf(content))
        return list(formats.read(folder / name, name))

    return read


def page_texts(document):
    ends = [*document.pages[1:], None]
    return [document.text[start:end].strip() for start, end in zip(document.pages, ends, strict=True)]


def test_paragraphs_and_a_title(read):
    [document] = read([[line("Ada Vane", y=70, size=18), *lines(wrap(FIRST, SECOND))]])
    assert document == Document("a.pdf", f"Ada Vane\n\n{FIRST}\n\n{SECOND}", "Ada Vane", pages=(0,))


def test_an_indent_opens_a_paragraph(read):
    first, second = (textwrap.wrap(each, 60, initial_indent="   ") for each in (FIRST, SECOND))
    assert read([lines(first + second)])[0].text == f"{FIRST}\n\n{SECOND}"


def test_the_short_lines_of_a_letter_stay_lines(read):
    [letter] = read([lines(["Leeds", "3 May 1901", "", *wrap(FIRST), "", "Yours truly,", "Tom Vane"])])
    assert letter.text == f"Leeds\n3 May 1901\n\n{FIRST}\n\nYours truly,\nTom Vane"


@pytest.mark.parametrize("is_drawn_by_rows", [False, True])
def test_two_columns_under_a_title(read, is_drawn_by_rows):
    text = wrap(FIRST, SECOND, width=34)
    left, right = lines(text[:7], x=60), lines(text[7:], x=310)
    drawn = sorted(left + right, key=lambda each: -float(each.split()[9])) if is_drawn_by_rows else left + right
    title = "The life and work of an engraver in Yorkshire"
    assert read([[line(title, y=70, size=14), *drawn]])[0].text == f"{title}\n\n{FIRST}\n\n{SECOND}"


def test_a_table_is_read_by_rows(read):
    rows = [("Ship", "Built"), ("Petrel", "1857"), ("Grey Dunlin", "1860")]
    drawn = [line(cell, 72 + 200 * x, 100 + 12 * y) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    assert read([drawn])[0].text == "Ship; Built\n\nPetrel; 1857\n\nGrey Dunlin; 1860"


def test_a_paragraph_runs_past_headers_footers_and_a_watermark(read):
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


def test_the_days_of_a_diary_are_not_running_headers(read):
    [diary] = read([lines([f"{day} May 1901", "", *wrap(FIRST)], y=60) for day in (3, 4, 5)])
    assert diary.text == "\n\n".join(f"{day} May 1901\n\n{FIRST}" for day in (3, 4, 5))


def test_a_word_is_mended_at_a_line_end_and_a_compound_is_not(read):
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


def test_a_footnote_does_not_cut_a_sentence(read):
    first, *rest = wrap(SECOND)
    mark = line("1", 72 + 6 * len(first), 697, 6)
    [document] = read([[line(first, y=700), mark, line("1 Census of 1871.", y=760, size=8)], lines(rest)])
    assert document.text == f"1 Census of 1871.\n\n{SECOND}"
    assert page_texts(document)[1] == " ".join(rest)


def test_a_bookmarked_heading_is_a_block(read):
    page = lines(["Early years", *wrap(FIRST)])
    assert read(pdf([page], bookmark="Early years"))[0].text == f"Early years\n\n{FIRST}"


def test_text_on_its_side(read):
    page = [line(text, 100 + 12 * i, 700, matrix="0 1 -1 0") for i, text in enumerate(wrap(FIRST))]
    assert read([page])[0].text == FIRST


def test_a_thousand_pages_and_a_blank_one(read):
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
def test_each_page_indexes_its_own_words(read, pages):
    pages = [*pages, ["Finis"]]
    [document] = read([lines(textwrap.wrap(" ".join(words), 40), y=300) for words in pages])
    assert [text.split() for text in page_texts(document)] == pages


def test_encrypted_and_damaged_files(read):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<00><00>]"
    assert "a.pdf is encrypted" in str(read(pdf([lines(["Secret."])], trailer=lock))[0])
    assert "a.pdf is damaged" in str(read(b"%PDF-1.4 and no more")[0])


def test_without_tesseract_a_scan_is_reported(read, monkeypatch):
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
def test_a_scanned_page_is_read(read):
    document, notice = read([lines(wrap(FIRST)), picture(lines(wrap(SECOND, width=50), size=14))])
    assert page_texts(document) == [FIRST, SECOND]
    assert isinstance(notice, Notice)
    assert "read page 2 by OCR" in notice.message


@needs_tesseract
def test_an_image_is_read_unless_it_has_no_text(read):
    document, _ = read(png(*picture(lines(wrap(FIRST, SECOND, width=50), size=14))), "a.PNG")
    assert document == Document("a.PNG", f"{FIRST}\n\n{SECOND}", pages=(0,))
    [error] = read(png(200, 200, b"\xff" * 40_000), "a.png")
    assert isinstance(error, InputError)
    assert "no text that Tesseract can read" in str(error)


def test_a_list_of_files_is_not_handed_to_tesseract(read):
    assert "is not a PNG, JPEG or TIFF" in str(read(b"other.png\n" * 9, "a.png")[0])


def test_a_pdf_with_nothing_on_its_pages_is_not_counted_as_read(read):
    [error] = read([[], ["72 72 200 200 re f"]])
    assert "a.pdf has no text" in str(error)


def test_a_browsers_stamp_is_not_taken_for_a_dateline(read):
    page = [line("5/3/21, 10:15 AM", y=25), *lines(wrap(FIRST)), line("https://example.org/vane 1/1", y=825)]
    assert read([page])[0].text == FIRST


def test_a_footer_may_be_a_sentence(read):
    footer = line("This copy is not to be circulated.", y=810)
    assert read([[*lines(wrap(text)), footer] for text in (FIRST, SECOND)])[0].text == f"{FIRST}\n\n{SECOND}"
