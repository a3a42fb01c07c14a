"""DOCX, DOC, ODT, RTF and PPTX: as LibreOffice writes them, and the corners that only Word writes."""

import io
import subprocess
import zipfile

import pytest

from hopstone import InputError, formats

NAMESPACES = {name: name for name in "office text style table presentation".split()}
NAMESPACES |= {"draw": "drawing", "fo": "xsl-fo-compatible", "svg": "svg-compatible"}
WIKI = "https://en.wikipedia.org/wiki/"

STYLES = """<office:styles><style:style style:name="Gone" style:family="text">
<style:text-properties style:text-line-through-style="solid"/></style:style></office:styles><office:automatic-styles>
<style:style style:name="Up" style:family="text"><style:text-properties style:text-position="super 58%"/></style:style>
<style:style style:name="Out" style:family="text"><style:text-properties style:text-line-through-style="solid"/>
</style:style><style:style style:name="Hid" style:family="text"><style:text-properties text:display="none"/>
</style:style><style:style style:name="Drop" style:family="paragraph"><style:paragraph-properties>
<style:drop-cap style:lines="3"/></style:paragraph-properties></style:style><text:list-style style:name="L">
<text:list-level-style-number text:level="1" style:num-suffix="." style:num-format="1" text:start-value="4"/>
<text:list-level-style-number text:level="2" style:num-prefix="(" style:num-suffix=")" style:num-format="a"/>
</text:list-style></office:automatic-styles>"""
LIST = """<text:list text:style-name="L"><text:list-item><text:p>Dues.</text:p><text:list><text:list-item>
<text:p>Boys.</text:p></text:list-item></text:list></text:list-item><text:list-item><text:p>Dogs.</text:p>
</text:list-item></text:list>"""
TABLE = """<table:table><table:table-column table:number-columns-repeated="3"/>
<table:table-row>[Name][Parish][Born]</table:table-row><table:table-row>[Olive Orme]
<table:table-cell table:number-rows-spanned="2"><text:p>Louth]  [1851]</table:table-row>
<table:table-row>[Ann Pell]<table:covered-table-cell/>[1852]</table:table-row></table:table>"""
TABLE = TABLE.replace("[", "<table:table-cell><text:p>").replace("]", "</text:p></table:table-cell>")
ROWS = ["Name: Olive Orme; Parish: Louth; Born: 1851", "Name: Ann Pell; Parish: Louth; Born: 1852"]
MINUTES = f"""<text:tracked-changes><text:changed-region text:id="c"><text:deletion><office:change-info>
<dc:creator>Ed</dc:creator><dc:date>2020-01-01T00:00:00</dc:date></office:change-info><text:p>Hull</text:p>
</text:deletion></text:changed-region></text:tracked-changes><text:h text:outline-level="1">The Orrells</text:h>
<text:p text:style-name="Drop">Matthias died in 1893<text:span text:style-name="Up">4</text:span> on the
4<text:span text:style-name="Up">th</text:span>. Hélène left Łódź in 1874<text:note text:note-class="footnote">
<text:note-citation>1</text:note-citation><text:note-body><text:p>So says <text:a xlink:href="{WIKI}Ada_Vane"
>Vane</text:a>.</text:p></text:note-body></text:note> for <text:change text:change-id="c"/><text:a
xlink:href="{WIKI}Leeds">Leeds</text:a>.</text:p><text:p>The treasurer is <text:span text:style-name="Gone"
>Okell</text:span>Prewitt<text:span text:style-name="Hid"> of York</text:span>.<office:annotation>
<dc:creator>Tom Hale</dc:creator><text:p>Check this.</text:p></office:annotation></text:p>{LIST}{TABLE}
<text:p>Sold.<draw:frame text:anchor-type="char" svg:width="3cm"><draw:text-box fo:min-height="1cm">
<text:p>In a box.</text:p></draw:text-box></draw:frame></text:p>"""
SLIDES = f"""<draw:page><draw:frame svg:y="9cm" svg:width="9cm" svg:height="3cm"><draw:text-box>{LIST}</draw:text-box>
</draw:frame><draw:frame svg:y="4cm" svg:width="9cm" svg:height="3cm"><draw:text-box><text:p>In 1893<text:span
text:style-name="Up">4</text:span> it was <text:span text:style-name="Out">Okell</text:span><text:a
xlink:href="{WIKI}Prewitt">Prewitt</text:a>.</text:p></draw:text-box></draw:frame><presentation:notes>
<draw:frame presentation:class="notes"><draw:text-box><text:p>Speak up.</text:p></draw:text-box></draw:frame>
</presentation:notes></draw:page>
<draw:page><draw:frame svg:width="20cm" svg:height="6cm">{TABLE}</draw:frame></draw:page>"""


def read(data, suffix=None):
    return list(formats.read_stream(io.BytesIO(data), "a", suffix=suffix))


def spans(document, annotations):
    return [document.text[each.start : each.end] for each in annotations]


def links(document):
    return list(zip(spans(document, document.links), (link.target for link in document.links), strict=True))


def flat(kind, body):
    spaces = " ".join(f'xmlns:{a}="urn:oasis:names:tc:opendocument:xmlns:{b}:1.0"' for a, b in NAMESPACES.items())
    return (
        f'<?xml version="1.0"?><office:document {spaces} xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'xmlns:dc="http://purl.org/dc/elements/1.1/" office:mimetype="application/vnd.oasis.opendocument.{kind}">'
        f"{STYLES}<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document>"
    ).encode()


@pytest.fixture(scope="module")
def saved(soffice, tmp_path_factory):
    folder = tmp_path_factory.mktemp("office")
    (folder / "a.fodt").write_bytes(flat("text", MINUTES))
    (folder / "a.fodp").write_bytes(flat("presentation", SLIDES))

    def save(kind):
        if not (path := folder / f"a.{kind}").exists():
            command = [soffice, f"-env:UserInstallation={folder.as_uri()}/profile", "--headless", "--convert-to", kind]
            subprocess.run(
                [*command, "a.fodp" if kind == "pptx" else "a.fodt"], cwd=folder, check=True, capture_output=True
            )
        return path.read_bytes()

    return save


@pytest.mark.parametrize("kind", ["fodt", "odt", "docx", "doc", "rtf"])
def test_every_word_processor_s_file_reads_alike(saved, kind):
    document, notice = read(saved(kind))
    assert document.text.split("\n\n") == [
        "The Orrells",
        "Matthias died in 1893 on the 4th. Hélène left Łódź in 1874 for Leeds.",
        "So says Vane.",
        "The treasurer is Prewitt.",
        "Check this.",
        *("4. Dues.", "(a) Boys.", "5. Dogs.", *ROWS, "Sold.", "In a box."),
    ]
    assert links(document) == [("Leeds", "Leeds"), ("Vane", "Ada Vane")]
    assert spans(document, document.notes) == ["So says Vane.", "Check this."]
    assert [(document.text[: note.at][-4:], note.author) for note in document.notes] == [
        ("1874", None),
        ("itt.", "Tom Hale"),
    ]
    assert [each.text for each in document.deletions] == ["Hull", "Okell"]
    assert spans(document, document.rows) == ROWS
    assert notice.message == "a: left out the hidden text and the raised marks of notes."


def test_a_word_file_may_bear_another_s_name(saved):
    assert read(saved("rtf"), ".doc") == read(saved("rtf"))
    assert read(saved("docx"), ".doc") == read(saved("docx"))
    assert read(saved("doc"), ".docx") == read(saved("doc"))
    assert read(b"<html><p>Saved from the web.", ".doc")[0].text == "Saved from the web."


def test_slides_are_pages_read_from_the_top(saved):
    slides, _ = read(saved("pptx"))
    assert slides.text.split("\n\n") == [
        "In 1893 it was Prewitt.",
        "4. Dues.",
        "a) Boys.",
        "5. Dogs.",
        "Speak up.",
        *ROWS,
    ]
    assert slides.pages == (0, slides.rows[0].start)
    assert (spans(slides, slides.notes), links(slides)) == (["Speak up."], [("Prewitt", "Prewitt")])


def word(body, **parts):
    members = {"word/document.xml": f"<document><body>{body}</body></document>"}
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in (members | parts).items():
            archive.writestr(name, content)
    return buffer.getvalue()


def p(text, properties=""):
    return f"<p><pPr>{properties}</pPr><r><t>{text}</t></r></p>"


def related(kind, *targets):
    return "<r>" + "".join(f'<R Id="r{n}" Type="x/{kind}" Target="{to}"/>' for n, to in enumerate(targets)) + "</r>"


def test_a_footnote_has_links_of_its_own():
    link = '<hyperlink id="r0"><r><t>{}</t></r></hyperlink>'
    parts = {
        "word/footnotes.xml": f'<n><footnote id="2"><p>{link.format("Tulk")}</p></footnote></n>',
        "word/_rels/document.xml.rels": related("hyperlink", f"{WIKI}Ada_Vane"),
        "word/_rels/footnotes.xml.rels": related("hyperlink", f"{WIKI}Ben_Tulk"),
    }
    [document] = read(word(f'<p>{link.format("Vane")}<r><footnoteReference id="2"/></r></p>', **parts))
    assert links(document) == [("Vane", "Ada Vane"), ("Tulk", "Ben Tulk")]


def test_repeating_sections():
    rows = [
        f"<tr><tc>{p(a)}</tc><tc>{p(b)}</tc></tr>"
        for a, b in (("Name", "Born"), ("Olive Orme", 1851), ("Ann Pell", 1852))
    ]
    control = "<sdt><sdtContent>{}</sdtContent></sdt>".format
    [document] = read(word(f"<tbl>{rows[0]}{control(control(rows[1]) + control(rows[2]))}</tbl>"))
    assert document.text == "Name: Olive Orme; Born: 1851\n\nName: Ann Pell; Born: 1852"


def test_files_that_word_takes_in():
    chunks = {
        "a.html": "<p>One<sup>st</sup>",
        "b.rtf": r"{\rtf1 Two}",
        "c.docx": word(p("Three")),
        "d.mht": "MIME-Version: 1.0\nContent-Type: text/html\nContent-Transfer-Encoding: base64\n\nPHA+Rm91cg==",
        "e.txt": "Five",
    }
    parts = {"word/_rels/document.xml.rels": related("aFChunk", *(f"/{name}" for name in chunks))}
    [document] = read(word("".join(f'<altChunk id="r{n}"/>' for n in range(5)), **chunks, **parts))
    assert document.text.split("\n\n") == ["Onest", "Two", "Three", "Four", "Five"]


BOX = """<r><fldChar fldCharType="begin"><ffData><checkBox><default val="0"/>{}</checkBox></ffData></fldChar></r>
    <r><fldChar fldCharType="end"/></r>"""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            p("I", '<framePr dropCap="drop"/>') + p(" was born") + p("M", '<framePr dropCap="margin"/>') + p("ARY"),
            "I was born\n\nMARY",
        ),
        (p("She left ", "<rPr><del/></rPr>") + p("Hull."), "She left Hull."),
        ('<p><r><t>in 1893</t></r><r><rPr><position val="6"/></rPr><t>4</t></r></p>', "in 1893"),
        (
            "<p><r><t>Ada </t></r><r><rPr><dstrike/></rPr><t>Bell </t></r>"
            "<r><rPr><strike val='0'/></rPr><t>Vane</t></r></p>",
            "Ada Vane",
        ),
        (f"<p><r><t>Female</t></r>{BOX.format('')}<r><t>Male</t></r>{BOX.format('<checked/>')}</p>", "Male"),
        (f"{p('Born:')}<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{p('Click here')}</sdtContent></sdt>", "Born:"),
    ],
    ids=range(6),
)
def test_docx_reads_as_it_is_shown(body, expected):
    assert read(word(body))[0].text == expected


def test_numbering_follows_styles_and_starts_again():
    level = '<lvl ilvl="{}"><start val="1"/><numFmt val="{}"/><lvlText val="{}"/></lvl>'.format
    parts = {
        "word/styles.xml": """<s><style styleId="A"><pPr><numPr><numId val="1"/></numPr></pPr></style>
            <style styleId="B"><basedOn val="A"/><pPr><numPr><ilvl val="1"/></numPr></pPr></style></s>""",
        "word/numbering.xml": f"""<n><abstractNum abstractNumId="0">{level(0, "upperRoman", "Article %1")}
            {level(1, "decimal", "%1.%2")}</abstractNum><num numId="1"><abstractNumId val="0"/></num>
            <num numId="2"><abstractNumId val="0"/>
            <lvlOverride ilvl="0"><startOverride val="1"/></lvlOverride></num></n>""",
    }
    body = "".join(p("x", f'<pStyle val="{style}"/>') for style in "AAB") + p("x", '<numPr><numId val="2"/></numPr>')
    assert read(word(body, **parts))[0].text.split("\n\n") == ["Article I x", "Article II x", "II.1 x", "Article I x"]


@pytest.mark.parametrize(("stated", "pages"), [(3, (0, 4, 9)), (7, ())])
def test_pages_are_given_if_the_breaks_make_up_the_count(stated, pages):
    body = '<p><r><t>One </t><lastRenderedPageBreak/><t>two</t><br type="page"/></r></p>'
    body += "<p><r><lastRenderedPageBreak/><t>Three</t></r></p>"
    assert read(word(body, **{"docProps/app.xml": f"<a><Pages>{stated}</Pages></a>"}))[0].pages == pages


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"H\'e9l\u232?ne \uc2\u8212--\uc0\u-10179\u-8704 \{a\}", "Hélène —😀{a}"),
        (r"{\fonttbl{\f1\fnil\fcharset204 Arial;}}{\f1\'c0\'ed\'ed\'e0} Pell", "Анна Pell"),
        ("One\\\nTwo\\line three{\\*\\unknown lost}", "One\n\nTwo\nthree"),
        (r"in 1893\super 4\nosupersub  by \strike Okell\strike0 Prewitt", "in 1893 by Prewitt"),
        (r"\pard\dropcapli3\dropcapt1 M\par\pard ARY", "MARY"),
        (r"{\pntext 1.\tab}Dues\par{\pntext\'b7\tab}Dogs", "1. Dues\n\nDogs"),
        ("Hélène", "Hélène"),
        (r"A{\pict\bin3 }}}}nn", "Ann"),
    ],
)
def test_rtf_reads_as_it_is_shown(source, expected):
    assert read(rf"{{\rtf1\ansi {source}}}".encode())[0].text == expected


def test_rtf_that_breaks_off_says_so():
    document, error = read(rb"{\rtf1 She left {\i Hull")
    assert document.text == "She left Hull"
    assert isinstance(error, InputError)
    assert "breaks off" in str(error)
