import io
import json
import subprocess
import zipfile

import pytest

from hopstone import Collection, Document, Dossier, Entity, Fact, InputError, Quote, Relative, formats
from hopstone.api.pages import drawings

FILES = {
    "1864.txt": "Dunmore, 5 May 1864\n\nDear Silas Crewe,\n\nI was born at Hexley in 1838.\n\nYour friend,\nJonas Pell",
    "1865.txt": "Hexley, 2 June 1865\n\nDear Jonas Pell,\n\nI met Captain Rudd.\n\nYours truly,\nSilas Crewe",
    "1866.txt": "Leeds, 9 July 1866\n\nDear Silas Crewe,\n\nI have a <b>new</b> | lathe.\n\nYour friend,\nJonas Pell",
    "life.txt": "Jonas Pell was born at Hexley in 1839. He was the son of Amos Pell and Ruth Pell. "
    "Jonas Pell married Olive Marr in 1867. Jonas Pell worked with Martin Quill.",
    "register.csv": "Name,Born,Trade,Age\nOlive Orme,3 May 1851,,9\nPhoebe Ash,1849,weaver,12\nAbel Frost,,smith,100\n",
}


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dossiers") / "box"
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    with Collection(folder.parent / "box.hop") as collection:
        collection.add(folder)
        yield collection


@pytest.fixture(scope="module")
def pell(box):
    return box.dossier("Jonas Pell")


def test_a_dossier_has_the_life_in_order_and_the_people_in_it(pell):
    dates = [each.date for each in pell.life]
    assert dates == sorted(dates) and {"1838", "1839", "1867"} <= set(dates)
    assert {(each.label, each.entity.name, each.generation) for each in pell.family} == {
        ("father", "Amos Pell", 1),
        ("mother", "Ruth Pell", 1),
        ("", "Jonas Pell", 0),
        ("wife", "Olive Marr", 0),
    }
    assert [(each.author.name, len(each.letters)) for each in pell.correspondence] == [
        ("Jonas Pell", 2),
        ("Silas Crewe", 1),
    ]
    assert [each.tail.name for each in pell.associates] == ["Martin Quill"]
    assert [sorted(fact.tail.name for fact in each.facts) for each in pell.conflicts] == [["1838", "1839"]]


def test_each_footnote_is_referred_to_once_in_every_format(pell):
    html, markdown = pell.to_html(), pell.to_markdown()
    with zipfile.ZipFile(io.BytesIO(pell.to_docx())) as docx:
        body, notes = (docx.read(f"word/{part}.xml").decode() for part in ("document", "footnotes"))
    count = html.count('<li id="note-')
    assert count > 8
    for number in range(1, count + 1):
        assert html.count(f'href="#note-{number}"') == 1 and markdown.count(f"[^{number}]") == 2
        assert body.count(f'<w:footnoteReference w:id="{number}"/>') == notes.count(f'w:id="{number}"') == 1
    assert all("Jonas Pell to Silas Crewe, Dunmore, 5 May 1864" in each for each in (html, markdown, notes))


def test_libreoffice_reads_the_footnotes_as_footnotes(pell, soffice, tmp_path):
    (tmp_path / "pell.docx").write_bytes(pell.to_docx())
    command = [soffice, f"-env:UserInstallation={tmp_path.as_uri()}/user", "--convert-to", "fodt", "pell.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "pell.fodt").read_text().count("<text:note-body>") == pell.to_html().count('<li id="note-')


def person(name):
    return Entity(name.lower(), name, "person")


def tree(*links, genders=()):
    facts = tuple(
        Fact(
            person(head), person(tail), label, None, 1, (Quote("a.txt", f"So says me@home {'at length ' * 30}.", 0, 9),)
        )
        for head, label, tail in links
    )
    people = dict.fromkeys(end for fact in facts for end in (fact.head, fact.tail))
    family = tuple(Relative(each, "", 0, dict(genders).get(each.name, "")) for each in people)
    return Dossier(facts[0].head, (), (), family, facts, (), (), ())


def test_a_users_text_stays_text_in_a_saved_dossier():
    odd = tree(("Ada <script>&\x07", "spouse", "Tom | *Orr*"))
    odd = Dossier(odd.entity, (), odd.kin, odd.family, odd.kin, (), (), ())
    assert "<script>" not in odd.to_html() and r"Tom \| \*Orr\*" in odd.to_markdown()
    [read] = [each for each in formats.read_stream(io.BytesIO(odd.to_docx()), "a.docx") if isinstance(each, Document)]
    assert "Ada <script>&" in read.text


def test_gedcom_gives_a_couple_its_child_and_cites_each_link(pell):
    lines = pell.to_gedcom().split("\r\n")
    ids = {lines[at + 1][7:]: line.split()[1] for at, line in enumerate(lines) if line.endswith(" INDI")}
    family = [f"1 HUSB {ids['Amos /Pell/']}", f"1 WIFE {ids['Ruth /Pell/']}", f"1 CHIL {ids['Jonas /Pell/']}"]
    assert "\r\n".join([*family, "1 SOUR"]) in pell.to_gedcom()
    assert {"2 DATE 1838", "2 DATE 1839", "2 PLAC Hexley"} <= set(lines) and lines[-2] == "0 TRLR"
    assert "2 DATE 1839\r\n2 PLAC Hexley" in pell.to_gedcom()


def test_gedcom_makes_no_couple_of_two_fathers_nor_a_parent_of_a_spouse():
    links = ("Ada", "father", "Tom"), ("Ada", "father", "Ben"), ("Tom", "spouse", "Eve"), ("Ada", "uncle", "Sam")
    text = tree(*links, genders={"Tom": "male", "Ben": "male", "Eve": "female"}).to_gedcom()
    families = [each for each in text.split("\r\n0 ") if " FAM\r" in each]
    assert sorted(("WIFE" in each, "CHIL" in each) for each in families) == [
        (False, True),
        (False, True),
        (True, False),
    ]
    assert "2 RELA uncle" in text and "me@@home" in text
    assert all(len(line) < 80 and not line.endswith(" ") for line in text.split("\r\n"))


def test_no_two_boxes_of_a_figure_overlap(pell):
    for figure in (drawings.family_tree(pell), drawings.network(pell)):
        pairs = [(a, b) for a in figure.boxes for b in figure.boxes if a is not b]
        assert pairs and all(abs(a.x - b.x) >= drawings.WIDTH or abs(a.y - b.y) >= drawings.HEIGHT for a, b in pairs)


def test_the_overview_ranks_people_and_counts_letters(box):
    whole, late = box.overview(), box.overview(after="1865")
    assert [each.entity.name for each in whole.people[:2]] == ["Jonas Pell", "Silas Crewe"]
    assert whole.places[0].entity.name == "Hexley"
    assert [each.year for each in whole.years if each.written] == [1864, 1865, 1866]
    assert (whole.correspondence[0].period.start, whole.correspondence[0].period.end) == ("1864-05-05", "1866-07-09")
    assert [len(each.letters) for each in late.correspondence] == [1, 1]
    assert "Amos Pell" not in [each.entity.name for each in late.people] and "no date" in late.note


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({}, "Olive Phoebe Abel"),
        ({"sort": "age", "descending": True}, "Abel Phoebe Olive"),
        ({"sort": "Born"}, "Phoebe Olive Abel"),
        ({"sort": "Trade"}, "Abel Phoebe Olive"),
        ({"containing": "trade: SMITH"}, "Abel"),
        ({"containing": "name: smith"}, ""),
        ({"offset": 1, "limit": 1}, "Phoebe"),
    ],
)
def test_a_register_is_a_table_to_sort_and_filter(box, options, names):
    table = box.table("box/register.csv", **options)
    assert table.columns == ("Name", "Born", "Trade", "Age")
    assert [row.cells[0].split()[0] for row in table.rows] == names.split()
    for row in table.rows:
        assert row.entity.name == row.cells[0]
        assert box.text(row.quote.document)[row.quote.start : row.quote.end] == row.quote.text


def test_a_table_that_is_not_there_gets_a_remedy(box):
    with pytest.raises(InputError, match="It has: Name, Born, Trade, Age"):
        box.table("box/register.csv", sort="Parish")
    with pytest.raises(InputError, match="has no table"):
        box.table("box/life.txt")


def test_the_commands_print_and_save(box, command, tmp_path):
    store = ("--store", box.path)
    assert "wife: Olive Marr" in command("dossier", "Jonas", "Pell", *store)[1]
    assert command("dossier", "Jonas Pell", "-o", "a.docx", "-o", "a.json", *store)[0] == 0
    assert zipfile.is_zipfile(tmp_path / "a.docx") and len(json.loads((tmp_path / "a.json").read_text())) == 4
    assert ".docx" in command("dossier", "Jonas Pell", "-o", "a.pdf", *store)[2]
    assert "Jonas Pell to Silas Crewe (2 letters" in command("overview", *store)[1]
    assert "1 of 1 row." in command("table", "box/register.csv", "--containing", "smith", *store)[1]
