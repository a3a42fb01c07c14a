"""Scans, and the files in which OCR engines and transcribers keep their text: ALTO, PAGE XML and hOCR."""

import io
import os
import subprocess

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from hopstone import InputError
from hopstone.formats import Notice, ocr

from .printing import FIRST, SECOND, line, lines, notes, picture, png, read, records, square, stroke, wrap

STAMP = (
    "Supplied by the county record office for private study only. Downloaded on 4 May 2021. This copy may not be "
    "published, or passed to anyone else, without the written consent of the archivist."
)
LETTER = lines(wrap(FIRST, width=50), y=200, size=14)
needs_tesseract = pytest.mark.usefixtures("tesseract")


def image(page):
    width, height, pixels = picture(page)
    return Image.frombytes("L", (width, height), pixels)


def saved(image, kind="PNG", **options):
    image.save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


@needs_tesseract
@pytest.mark.parametrize(("mode", "y"), [(0, 20), (3, 500)], ids=["visible", "invisible"])
def test_a_stamped_scan_is_read_and_its_stamp_is_a_note(mode, y):
    document, notice = read([[picture(LETTER), f"{mode} Tr\n", *lines(wrap(STAMP, width=100), y=y, size=7)]])
    assert document.text == f"{FIRST}\n\n{STAMP}"
    assert [document.text[note.start : note.end] for note in document.notes] == [STAMP]
    assert "read page 1 by OCR" in notice.message


def test_a_stamped_scan_is_reported_without_tesseract(monkeypatch):
    monkeypatch.setattr(ocr, "program", lambda: None)
    _, error = read([[picture(LETTER), *lines(wrap(STAMP, width=100), y=20, size=7)]])
    assert isinstance(error, InputError)
    assert "has a scan on page 1, which was not read" in str(error)


@needs_tesseract
def test_a_scanned_form_that_is_typed_on():
    blank = picture([line("Name:", y=200, size=14), line("Place of birth:", y=230, size=14)])
    document, _ = read([[blank, line("Ada Vane", 250, 200, 14), line("Louth", 250, 230, 14)]])
    assert records(document) == [{"Name": "Ada Vane", "Place of birth": "Louth"}]


@needs_tesseract
@pytest.mark.parametrize("skew", [0, 1.2])
def test_marks_strokes_numbers_and_ticks_in_a_scan(skew):
    text = ["The treasurer of the club was Martin Okell Judith", "Prewitt, who had been living in Louth since 1893"]
    text += wrap("and who stayed there with her sister until the end of the war, when she went to Hull.", width=50)
    page = [*lines(text, y=200, size=14), *lines("1234", x=40, y=200, size=14), line("4", 476, 211, 9)]
    page += [stroke(324, 196.5, 425, 196.5), line("Sex: Female", y=330, size=14), square(172, 330, 12)]
    page += [line("Male", 220, 330, 14), square(260, 330, 12), stroke(261, 320, 271, 330), stroke(261, 330, 271, 320)]
    document, notice, _ = read(saved(image(page).rotate(skew, Image.Resampling.BICUBIC, fillcolor=255)), "a.png")
    assert document.text == " ".join(text).replace("Martin Okell ", "") + "\n\nSex: Male"
    assert "look struck out" in notice.message


@needs_tesseract
def test_a_photograph_on_its_side_and_a_tiff_of_two_pages():
    page = image(LETTER).crop((0, 400, 1400, 700))
    assert read(saved(page.rotate(90, expand=True), "JPEG", quality=90), "a.jpg")[0].text == FIRST
    document, _ = read(saved(page, "TIFF", save_all=True, append_images=[page]), "a.tif")
    assert (document.text, document.pages) == (f"{FIRST}\n\n{FIRST}", (0, len(FIRST) + 2))


@pytest.fixture(scope="module")
def written_by_tesseract(tesseract, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tesseract")
    text = ["The ship-owner sent for the young en-", "graver, who came from Leeds in 1871."]
    rows = [("Name", "Born"), ("Ada Vane", "1850"), ("Tom Vane", "1852")]
    cells = [line(cell, 72 + 200 * x, 400 + 20 * y, 14) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    (folder / "a.png").write_bytes(png(*picture([*LETTER, *lines(text, y=300, size=14), *cells])))
    command = [tesseract, folder / "a.png", folder / "a", "alto", "hocr", "pdf"]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"OMP_THREAD_LIMIT": "1"})
    return folder


@pytest.mark.parametrize("name", ["a.xml", "a.hocr", "a.pdf"])
def test_what_tesseract_writes(written_by_tesseract, name):
    [document] = read((written_by_tesseract / name).read_bytes(), name)
    assert document.text.startswith(
        f"{FIRST}\n\nThe ship-owner sent for the young engraver, who came from Leeds in 1871."
    )
    assert records(document) == [{"Name": "Ada Vane", "Born": "1850"}, {"Name": "Tom Vane", "Born": "1852"}]


def alto(blocks, head=""):
    return (
        f'<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">{head}<Layout><Page WIDTH="2000" HEIGHT="3000">'
        f"<PrintSpace>{blocks}</PrintSpace></Page></Layout></alto>"
    )


def test_alto_word_by_word():
    def words(y, text):
        found, x = "", 100
        for word, *extra in (each.split("|") for each in text.split()):
            place = f'HPOS="{x}" VPOS="{y}" WIDTH="{25 * len(word)}" HEIGHT="36"'
            found += f'<String CONTENT="{word}" {place} {" ".join(extra)}/>'
            x += 25 * len(word) + 15
        return f"<TextLine>{found}</TextLine>"

    def half(number, whole):
        return f'|SUBS_TYPE="HypPart{number}"|SUBS_CONTENT="{whole}"'

    opening = 'She died in 1893 4|STYLE="superscript" at Leeds|STYLEREFS="s"'
    first = words(500, f"{opening} her sister's boarding-{half(1, 'boarding-house')}")
    second = words(560, f"house{half(2, 'boarding-house')} in Scar{half(1, 'Scarborough')}")
    third = words(620, f"borough.{half(2, 'Scarborough')}")
    styles = '<Styles><TextStyle ID="s" FONTSTYLE="strikethrough"/></Styles>'
    [document] = read(alto(f"<TextBlock>{first}{second}{third}</TextBlock>", styles), "a.xml")
    assert document.text == "She died in 1893 at her sister's boarding-house in Scarborough."
    assert [each.text for each in document.deletions] == ["Leeds"]


def test_alto_line_by_line_with_zones():
    def block(tag, texts, x, y):
        found = "".join(
            f'<TextLine BASELINE="{x} {y + 60 * at} {x + 25 * len(text)} {y + 60 * at + 5}">'
            f'<String CONTENT="{text}"/></TextLine>'
            for at, text in enumerate(texts)
        )
        return f'<TextBlock TAGREFS="{tag}">{found}</TextBlock>'

    zones = {"a": "MainZone", "b": "MarginTextZone", "c": "NumberingZone"}
    tags = "".join(f'<OtherTag ID="{key}" LABEL="{zone}"/>' for key, zone in zones.items())
    blocks = (
        block("c", ["17r"], 1800, 100)
        + block("b", ["Her", "uncle"], 1750, 560)
        + block("a", wrap(FIRST, width=60), 100, 500)
    )
    [document] = read(alto(blocks, f"<Tags>{tags}</Tags>"), "a.xml")
    assert document.text == f"{FIRST}\n\nHer uncle"
    assert notes(document) == [("had", "Her uncle")]


def page_xml(content):
    namespace = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2013-07-15"
    return f'<PcGts xmlns="{namespace}"><Page imageWidth="2000" imageHeight="3000">{content}</Page></PcGts>'


def text_lines(texts, x=100, y=500, custom=()):
    return "".join(
        f'<TextLine custom="{dict(custom).get(at, "")}">'
        f'<Baseline points="{x},{y + 60 * at} {x + 25 * len(text)},{y + 60 * at}"/>'
        f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv></TextLine>"
        for at, text in enumerate(texts)
    )


def test_page_xml_in_its_reading_order_with_an_editors_tags():
    texts = ["In 18934 the treasurer was Martin Okell Wm. Pre¬", "witt, who had come to Goole from the north."]
    custom = {
        0: "textStyle {offset:7; length:1;superscript:true;} textStyle {offset:27; length:12;strikethrough:true;} "
        "abbrev {offset:40; length:3;expansion:William;} person {offset:40; length:8; continued:true;}",
        1: "person {offset:0; length:4; continued:true;} place {offset:22; length:5;}",
    }
    order = '<RegionRefIndexed index="1" regionRef="a"/><RegionRefIndexed index="0" regionRef="b"/>'
    content = (
        f"<ReadingOrder><OrderedGroup>{order}</OrderedGroup></ReadingOrder>"
        f'<TextRegion id="a">{text_lines(["P.S. Burn this."], y=300)}</TextRegion>'
        f'<TextRegion id="b">{text_lines(texts, custom=custom)}'
        "<TextEquiv><Unicode>Again</Unicode></TextEquiv></TextRegion>"
        f'<TextRegion type="catch-word">{text_lines(["And"], x=1700, y=2800)}</TextRegion>'
    )
    [document] = read(page_xml(content), "a.xml")
    assert (
        document.text
        == "In 1893 the treasurer was William Prewitt, who had come to Goole from the north.\n\nP.S. Burn this."
    )
    assert [each.text for each in document.deletions] == ["Martin Okell"]
    names = [(document.text[name.start : name.end], name.type) for name in document.names]
    assert names == [("William Prewitt", "person"), ("Goole", "place")]


@pytest.mark.parametrize(
    "cell",
    [
        '<TableCell row="{}" col="{}" rowSpan="{}">{}</TableCell>',
        '<TextRegion><Roles><TableCellRole rowIndex="{}" columnIndex="{}" rowSpan="{}"/></Roles>{}</TextRegion>',
    ],
)
def test_a_table_in_page_xml(cell):
    texts = {(0, 0): "Name", (1, 0): "Ada Vane", (2, 0): "Tom Vane", (0, 1): "Born", (2, 1): "1852"}
    texts |= {(0, 2): "Parish", (1, 2): "Louth"}
    cells = (
        cell.format(y, x, 1 + (text == "Louth"), text_lines([text], 100 + 500 * x, 500 + 80 * y))
        for (y, x), text in texts.items()
    )
    [document] = read(page_xml(f"<TableRegion>{''.join(cells)}</TableRegion>"), "a.xml")
    assert records(document) == [
        {"Name": "Ada Vane", "Parish": "Louth"},
        {"Name": "Tom Vane", "Born": "1852", "Parish": "Louth"},
    ]


def test_transcripts_with_no_coordinates_or_no_text():
    region = "<TextRegion><TextEquiv><Unicode>{}</Unicode></TextEquiv></TextRegion>"
    [document] = read(page_xml("".join(region.format("\n".join(wrap(text))) for text in (FIRST, SECOND))), "a.xml")
    assert document.text == f"{FIRST}\n\n{SECOND}"
    for empty in (page_xml(region.format("")), alto("")):
        [notice] = read(empty, "a.xml")
        assert isinstance(notice, Notice)
        assert "have not been transcribed" in notice.message


def test_hocr_with_lines_only_over_two_pages():
    def page(texts, y):
        spans = (
            f"<span class='ocr_line' title='bbox 100 {y + 60 * at} {100 + 25 * len(text)} {y + 60 * at + 50}'>"
            f"{text}</span><br>"
            for at, text in enumerate(texts)
        )
        return f"<div class='ocr_page' title='bbox 0 0 2000 3000'><div class='ocr_photo'/>{''.join(spans)}</div>"

    first, *rest = wrap(SECOND.replace("1871", "1871<sup>4</sup>"), width=80)
    [document] = read(
        f"<html><head><title/></head><body>{page([first], 2500)}{page(rest, 500)}</body></html>", "a.html"
    )
    assert document.text == SECOND
    assert document.text[document.pages[1] :] == " ".join(rest)


def test_no_words_are_lost_to_odd_markup():
    [document] = read(page_xml(f"<TextRegion>{text_lines(['Ada&#160;Vane came.'])}</TextRegion>"), "a.xml")
    assert document.text == "Ada Vane came."
    [document] = read("<div class='ocr_page'>Ada Vane <span class='ocr_line'>came home.</span></div>", "a.hocr")
    assert document.text == "Ada Vane came home."


@needs_tesseract
def test_a_scan_that_is_set_into_a_page_of_text():
    canvas = Canvas(buffer := io.BytesIO())
    canvas.drawString(72, 760, "The archivist has found this letter.")
    canvas.drawImage(ImageReader(image(LETTER).crop((0, 300, 1400, 900))), 40, 480, 520, 223)
    canvas.drawString(72, 440, "It is not signed.")
    canvas.save()
    assert read(buffer.getvalue())[0].text == f"The archivist has found this letter.\n\n{FIRST}\n\nIt is not signed."


def test_a_drop_cap_that_ocr_took_for_a_word():
    for given, meant in (("A lice Vane came.", "Alice Vane came."), ("A lark rose.", "A lark rose.")):
        assert read(page_xml(f"<TextRegion>{text_lines([given])}</TextRegion>"), "a.xml")[0].text == meant
