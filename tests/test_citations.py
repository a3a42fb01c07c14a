import io
import json

import numpy as np
import pytest
from PIL import Image

from hopstone import Document, InputError, Segment

from . import printing

SCRAP = "I went to Leeds yesterday and bought a lathe from Martin Quill."
VOLUME = "\n\n".join(
    f"Dunmore, {day} May 1864\n\nDear Silas Crewe,\n\n{body}\n\nYour friend,\n{writer}"
    for day, body, writer in [
        (5, "I am in camp by the river, and the weather has been very wet all this week.", "Jonas Pell"),
        (9, "I have sold the grey mare at the fair, and mean to buy another before harvest.", "Amos Orr"),
    ]
)


def test_a_corrected_author_and_date_are_cited_and_understood_until_taken_back(collect):
    notes = collect(SCRAP)
    cited = notes.describe("a", author="Jonas Pell", date="4 March 1880", shelf_mark="MS 4/2")
    assert cited.note == "Jonas Pell, 4 March 1880, MS 4/2"
    [mention] = notes.mentions("Jonas Pell")
    assert (mention.text, mention.quote.citation) == ("I", cited)
    assert [each.date for each in notes.timeline("Jonas Pell")] == ["1880-03-03"]
    assert notes.search("lathe", author="Jonas Pell")[0].citation == cited
    assert notes.describe("a", date="", title="A scrap").note == "Jonas Pell, A scrap, MS 4/2"
    assert notes.describe("a", author="", title="", shelf_mark="").note == "a"


def test_corrections_outlive_edits_and_stay_off_copies_and_go_with_the_document(collect, tmp_path):
    notes = collect(SCRAP)
    notes.describe("a", author="Jonas Pell", shelf_mark="Zanzibar 9")
    assert notes.add([Document("a", SCRAP), Document("copy", SCRAP)]).unchanged == 1
    assert notes.cite("copy").note == "copy"
    notes.add(Document("a", f"It rained. {SCRAP}"))
    assert notes.cite("a").note == "Jonas Pell, Zanzibar 9"
    notes.remove("a")
    assert not any(b"Zanzibar" in file.read_bytes() for file in tmp_path.iterdir() if file.is_file())


def test_in_a_volume_a_correction_stays_with_its_letter(collect):
    notes = collect(VOLUME)
    with pytest.raises(InputError, match="holds 2 letters"):
        notes.describe("a", author="Amos Orrell")
    notes.describe("a", author="Amos Orrell", at=VOLUME.index("grey mare"))
    edited = VOLUME.replace("by the river", "by the broad brown river " * 9)
    notes.add(Document("a", edited))
    assert [notes.cite("a", edited.index(word)).author for word in ("camp", "mare")] == ["Jonas Pell", "Amos Orrell"]
    assert "no longer has a letter" in notes.add(Document("a", VOLUME.split("\n\nDunmore")[0])).warnings[0]
    assert notes.cite("a").author == "Jonas Pell"


def test_a_register_can_be_described_too(collect):
    notes = collect("Name: Ada Vane; Born: 1850")
    assert notes.describe("a", date="1901", place="Leeds").note == "Leeds, 1901, a"
    with pytest.raises(InputError, match="not one day, month or year"):
        notes.describe("a", date="soon")


def test_a_correction_is_no_damage(collect):
    notes = collect(SCRAP, Document("b", f"It rained. {SCRAP}", segments=(Segment(0, 9, author="Amos Orr"),)))
    for name in "ab":
        notes.describe(name, date="1880")
    assert not notes.check().problems
    assert notes.add(Document("a", SCRAP, segments=(Segment(0, 9, author="Ada Vane"),))).updated == 1


def test_a_row_is_cited_by_its_file_or_by_the_whole_registers_shelf_mark(collect, tmp_path):
    (tmp_path / "burials.csv").write_text("Name,Age\nAda Vane,71\nTom Orr,19\n")
    notes = collect()
    notes.add(tmp_path / "burials.csv")
    assert notes.cite("burials.csv#2").note == "Tom Orr, burials.csv#2"
    notes.describe("burials.csv", shelf_mark="PR 1")
    assert [notes.cite(each).note for each in notes.documents()] == ["Ada Vane, PR 1", "Tom Orr, PR 1"]
    with pytest.raises(InputError, match="only a title and a shelf mark"):
        notes.describe("burials.csv", date="1880")


def test_corrections_go_with_their_rows_when_those_are_renumbered(collect, tmp_path):
    file, notes = tmp_path / "burials.csv", collect()
    file.write_text("Name,Age\nAda Vane,71\nTom Orr,19\nEli Frost,40\n")
    notes.add(file)
    notes.describe("burials.csv", shelf_mark="PR 1")
    notes.describe("burials.csv#2", shelf_mark="PR 9", date="1880")
    file.write_text("Name,Age\nIvy Lamb,3\nAda Vane,71\nTom Orr,19\nEli Frost,41\n")
    notes.add(file)
    cited = ["Ivy Lamb, PR 1", "Ada Vane, PR 1", "Tom Orr, 1880, PR 9", "Eli Frost, PR 1"]
    assert [notes.cite(each).note for each in notes.documents()] == cited


def test_a_bibliography_has_each_cited_letter_once(collect):
    notes = collect(VOLUME, SCRAP)
    notes.describe("a", shelf_mark="MS 12\nER  - ")
    quotes = [each.quote for each in notes.mentions("Jonas Pell")]
    [item] = json.loads(notes.bibliography(quotes))
    assert len(quotes) > 1 and item["type"] == "personal_communication"
    assert (item["author"], item["issued"]) == ([{"family": "Pell", "given": "Jonas"}], {"date-parts": [[1864, 5, 5]]})
    lines = notes.bibliography(format="ris").split("\r\n")
    assert lines.count("ER  - ") == 3 and {"TY  - PCOMM", "AU  - Orr, Amos", "DA  - 1864/05/09/"} <= set(lines)


def marked_rows(png):
    """Where the yellow lies, as shares of the page's height."""
    pixels = np.asarray(Image.open(io.BytesIO(png)), int)
    rows = np.flatnonzero((pixels[..., 0] - pixels[..., 2] > 80).any(axis=1)) / len(pixels)
    return (rows.min(), rows.max()) if len(rows) else None


def twice():
    """A page that has one sentence at its top and again at its foot."""
    said = "The mill burned down in the night."
    return "".join(
        printing.line(text, y=y, size=14)
        for y, text in ((100, said), (300, "Ada Vane saw it from her window."), (600, said))
    )


@pytest.mark.parametrize("name", ["a.pdf", "a.png"])
def test_the_facsimile_marks_the_quote_and_not_its_twin(collect, tmp_path, tesseract, name):
    file, notes = tmp_path / name, collect()
    content = printing.pdf([printing.line("A first page, about other things."), twice()])
    file.write_bytes(content if name == "a.pdf" else printing.png(*printing.picture(twice())))
    notes.add(file)
    start = notes.text(name).rindex("The mill")
    top, bottom = marked_rows(notes.facsimile(name, start, start + 34))
    assert 0.68 < top < bottom < 0.73
    with pytest.raises(InputError, match="has no page 7"):
        notes.facsimile(name, 0, 1, page=7)
    file.write_bytes(content + b"\n")
    with pytest.raises(InputError, match="has changed since"):
        notes.facsimile(name, start, start + 34)
    file.unlink()
    with pytest.raises(InputError, match="is not there"):
        notes.facsimile(name, start, start + 34)
