"""Word processors' files, books, web pages, wiki dumps and archives."""

import bz2
import gzip
import io
import tarfile
import zipfile
from html import escape

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopstone import Document, InputError, formats

LYNN = "https://en.wikipedia.org/wiki/King%27s_Lynn"


def read(content, suffix=None):
    data = content if isinstance(content, bytes) else content.encode()
    return list(formats.read_stream(io.BytesIO(data), "a", suffix=suffix))


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def links(document):
    return [(document.text[link.start : link.end], link.target) for link in document.links]


def test_docx_with_a_title_and_tables():
    made = docx.Document()
    made.sections[0].header.paragraphs[0].text = "Draft"
    made.add_heading("Ada Vane", 0)
    made.add_paragraph("She was ").add_run("born <here>.").bold = True
    for rows in ([["Ship", "Built"], ["Petrel", "1857"]], [["Born", "3 May 1850"], ["Trade", "engraver"]]):
        for row, texts in zip(made.add_table(2, 2).rows, rows, strict=True):
            row.cells[0].text, row.cells[1].text = texts
    made.save(buffer := io.BytesIO())
    tables = "Ship: Petrel; Built: 1857\n\nBorn: 3 May 1850; Trade: engraver"
    text = f"Ada Vane\n\nShe was born <here>.\n\n{tables}"
    document, notice = read(buffer.getvalue())
    assert (document.text, document.title) == (text, "Ada Vane")
    assert notice.message == "a: left out the page headers and footers."


def test_docx_notes_links_and_tracked_changes():
    body = """<p><r><t>Born in </t></r><del><r><delText>Hull</delText></r></del>
        <ins><hyperlink id="r1"><r><t>Lynn</t></r></hyperlink></ins><r><footnoteReference id="2"/></r>
        <r><instrText>PAGE</instrText><t>, she left.</t></r></p><p><r><t>Next.</t></r></p>"""
    [document] = read(
        zipped(
            {
                "word/document.xml": f'<document xmlns="urn:w"><body>{body}</body></document>',
                "word/footnotes.xml": '<n><footnote id="2"><p><r><t>By the census.</t></r></p></footnote></n>',
                "word/_rels/document.xml.rels": f'<r><R Id="r1" Type="x/hyperlink" Target="{LYNN}"/></r>',
            }
        )
    )
    assert document.text == "Born in Lynn, she left.\n\nBy the census.\n\nNext."
    assert links(document) == [("Lynn", "King's Lynn")]


def test_odt():
    content = f"""<document-content xmlns="urn:o"><body><text><tracked-changes><p>Hull</p></tracked-changes>
        <h outline-level="1">Ada Vane</h><p>Born<s/>in <a href="{LYNN}">Lynn</a><note><note-citation>1</note-citation>
        <note-body><p>By the census.</p></note-body></note><annotation><p>Check</p></annotation></p>
        <table><table-header-rows><table-row><table-cell><p>Ship</p></table-cell><table-cell><p>Master</p></table-cell>
        </table-row></table-header-rows><table-row><table-cell><p>Petrel</p></table-cell><table-cell><p>Hoad</p>
        </table-cell></table-row></table></text></body></document-content>"""
    [document] = read(zipped({"content.xml": content}))
    assert document.text == "Ada Vane\n\nBorn in Lynn\n\nBy the census.\n\nCheck\n\nShip: Petrel; Master: Hoad"
    assert (document.title, links(document)) == ("Ada Vane", [("Lynn", "King's Lynn")])


def book(chapters, **more):
    items = "".join(f'<item id="c{n}" href="c%20{n}.xhtml"/>' for n in reversed(range(len(chapters))))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>{}</body></html>'
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="b/b.opf"/></container>',
        "b/b.opf": f"<package><metadata><title>Lives</title></metadata>{items}{spine}</package>",
    }
    return zipped(members | {f"b/c {n}.xhtml": page.format(each) for n, each in enumerate(chapters)} | more)


def test_epub():
    assert read(book(["<h1>One</h1><p>First.</p>", "", "Last."])) == [Document("a", "One\n\nFirst.\n\nLast.", "Lives")]
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="b/c%200.xhtml"/></e>'}
    assert "encrypted (DRM)" in str(read(book(["x"], **lock))[0])


def test_a_web_page_loses_its_menus():
    page, notice = read(
        f"""<!DOCTYPE html><meta charset="iso-8859-2"><header><a href="/">Society</a></header>
        <ul><li><a href="/a">Home</a><li><a href="/b">About</a><li><a href="/c">Join</a></ul>
        <div class="site-sidebar"><a href="/d">Older posts</a></div><div class="has-sidebar"><h1>Ada Vane</h1>
        <p>She left <a href="{LYNN}">Lynn</a> for <a href="/lodz">Łódź</a> in the spring of the following year.</p>
        <ul><li><a href="/1">Tom</a><li><a href="/2">Ann</a><li><a href="/3">Joe</a></ul>
        <p>Those were her children, and all of them were baptised in the same church.</p></div>
        <footer>Yours, Tom</footer><footer>Copyright the Society</footer>""".encode("iso-8859-2")
    )
    assert page.text == (
        "Ada Vane\n\nShe left Lynn for Łódź in the spring of the following year.\n\nTom\n\nAnn\n\nJoe\n\n"
        "Those were her children, and all of them were baptised in the same church.\n\nYours, Tom"
    )
    assert links(page) == [("Lynn", "King's Lynn")]
    assert notice.message == "a: left out the menus."


PIECES = st.sampled_from(
    ["<p>", "</p>", "<br>", " ", "\n", "<b>", "e\u0301", "&amp;", "<li>", "<pre>", "𝔸", "\0", "<td>"]
)
PIECES |= st.integers(0, 9).map(lambda n: f'<a href="/wiki/T{n}"> na&shy;me\n{n} </a>')


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.lists(st.lists(PIECES, max_size=8).map("".join), min_size=1, max_size=3))
def test_links_index_their_words(chapters):
    for content, suffix in ((book(chapters), ".epub"), ("<table><tr>" + "".join(chapters), ".html")):
        [document] = read(content, suffix)
        assert len(document.links) == "".join(chapters).count("<a ")
        assert all(words.split() == ["name", target[1]] and words == words.strip() for words, target in links(document))


def dump(*pages):
    xml = "".join(
        f"<page><title>{title}</title><ns>{4 * (':' in title)}</ns><revision><text>Old.</text></revision>"
        f"<revision><text>{escape(source)}</text></revision></page>"
        for title, source in pages
    )
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">{xml}</mediawiki>'


def test_a_wiki_dump_keeps_links_and_redirects():
    ada = (
        "{{Infobox|a=b}}'''Ada Vane''' ({{IPA|x}}; born {{birth date|1850|5|3}}) left [[bishop's_Lynn|Lynn]].<ref>A "
        "book</ref>[[File:A.jpg|thumb|In [[Hull]]]]\n== Work ==\n* [[map]]s\n* ''charts''\n"
        "{|\n! Ship !! Built\n|-\n| Petrel || 1857\n|}\n== References ==\nA book.\n[[Category:Engravers]]"
    )
    pages = [("Ada Vane", ada), ("King's Lynn", "A port."), ("Bishop's Lynn", "#REDIRECT [[King's Lynn]]")]
    vane, lynn, notice = read(bz2.compress(dump(*pages, ("Project:Rules", "Be kind.")).encode()))
    assert (vane.id, vane.title) == ("a#Ada Vane", "Ada Vane")
    assert vane.text == ("Ada Vane (born 3 May 1850) left Lynn.\n\nWork\n\nmaps\n\ncharts\n\nShip: Petrel; Built: 1857")
    assert links(vane) == [("Ada Vane", "Ada Vane"), ("Lynn", "King's Lynn"), ("map", "Map")]
    assert "references, pictures, infoboxes" in notice.message
    assert lynn.text == "A port.\n\nRedirected from: Bishop's Lynn"
    assert links(lynn) == [("Bishop's Lynn", "King's Lynn")]


def test_a_dump_that_breaks_off_gives_its_whole_pages():
    first, error = read(dump(("A", "One."), ("B", "Two."))[:-40], ".xml")
    assert first.text == "One."
    assert "not whole" in str(error)


def test_archives_within_archives():
    with tarfile.open(fileobj=(tar := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo("./d.md")
        member.size = 7
        archive.addfile(member, io.BytesIO(b"*Three*"))
    inner = zipped({"c.TXT.gz": gzip.compress(b"Two."), "t.tar.gz": tar.getvalue()})
    members = {
        "x/b.txt": "One.",
        "x/in.zip": inner,
        "__MACOSX/x/._b.txt": "",
        "x/~$c.docx": "",
        "x/s.mp3": "",
        "x/": "",
    }
    *documents, notice = read(zipped(members))
    assert [(each.id, each.text) for each in documents] == [
        ("a/x/b.txt", "One."),
        ("a/x/in.zip/c.TXT.gz", "Two."),
        ("a/x/in.zip/t.tar.gz/d.md", "Three"),
    ]
    assert "skipped x/s.mp3" in notice.message


def test_a_bad_member_fails_alone_and_ids_stay_distinct():
    row = '{"id": 1, "text": "One."}'
    error, first, second = read(zipped({"a.docx": "not a zip", "b.jsonl": row, "c.jsonl": row}))
    assert isinstance(error, InputError)
    assert "a/a.docx is damaged" in str(error)
    assert (first.id, second.id) == ("1", "a/c.jsonl#1")


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.JSONL.GZ", "", True),
        ("wiki.xml-p1p9.bz2", "", True),
        ("a.sql.gz", "", False),
        ("a.xml", dump(), True),
        ("a.xml", "<letters/>", True),
        ("Inbox", "From - Thu May  3 10:00:00 2001\nFrom: a@example.org\n", True),
        ("Makefile", "all:\n", False),
    ],
)
def test_what_is_worth_trying_in_a_folder(tmp_path, name, content, expected):
    (tmp_path / name).write_text(content)
    assert formats.can_read(tmp_path / name) is expected
