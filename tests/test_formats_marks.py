"""Marks that must not run into the text, in HTML, EPUB, Markdown and wikitext."""

import io
import zipfile
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopstone import Document, InputError, formats
from hopstone.api.adding import validation


def read(content, suffix=".html"):
    data = content if isinstance(content, bytes) else content.encode()
    return list(formats.read_stream(io.BytesIO(data), "a", suffix=suffix))


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def book(*chapters, css=""):
    items = "".join(f'<item id="c{n}" href="t/{n}.xhtml"/><itemref idref="c{n}"/>' for n in range(len(chapters)))
    head = '<html><head><link rel="stylesheet" href="../s.css"/></head><body>'
    members = {
        "META-INF/container.xml": '<c><rootfile full-path="b.opf"/></c>',
        "b.opf": f"<p>{items}</p>",
        "s.css": css,
    }
    return zipped(members | {f"t/{n}.xhtml": f"{head}{each}</body></html>" for n, each in enumerate(chapters)})


def wiki(source):
    return f"<mediawiki><page><title>A</title><revision><text>{escape(source)}</text></revision></page></mediawiki>"


def notes(document):
    return [(document.text[: note.at].split()[-1], document.text[note.start : note.end]) for note in document.notes]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("died in 1893<sup>4</sup>.", "died in 1893."),
        ("died in 1893<sup>1</sup><sup>2</sup> at Hull<sup>3, 5</sup>.", "died in 1893 at Hull."),
        ("died in 1893<sup>a</sup> at Hull.<sup>†</sup>", "died in 1893 at Hull."),
        ("died in 1893<sup>4</sup>at Hull", "died in 1893 at Hull"),
        ("died in 1893⁴ at Hull¹².", "died in 1893 at Hull."),
        ("died in 1893<sup class=reference><a href=#c>[4]</a></sup>.", "died in 1893."),
        ("died in 1893<sup><a href=/wiki/Help:C>[citation needed]</a></sup>.", "died in 1893."),
        ("died in 1893<a href=#n4>4</a>.", "died in 1893."),
        ("died in 1893 <a href=#n4>[4]</a>.", "died in 1893."),
        ("died in 1893<span class=footnote-ref>4</span>.", "died in 1893."),
        ("died in 1893<span style='vertical-align: super'>4</span>.", "died in 1893."),
        ("<style>.c2{vertical-align:super}</style>died in 1893<span class=c2>4</span>.", "died in 1893."),
        ("died in 1893<span class=pagenum><a id=Page_4>[Pg 4]</a></span> at Hull", "died in 1893 at Hull"),
        ("died in 1893<span epub:type=pagebreak>4</span> at Hull", "died in 1893 at Hull"),
        ("died in 1893<span class=linenum>45</span> at Hull", "died in 1893 at Hull"),
        ("<p>born in <sup>1851</sup>, aged <sup>45</sup> years", "born in 1851, aged 45 years"),
        ("<h2 class=page-break>IV</h2><div class=pb-4>12</div>", "IV\n\n12"),
        ("Paid ✅ Sent ☑", "Paid ✅ Sent ☑"),
        ("see page <a href=#p12>12</a>", "see page 12"),
        ("W<sup>m</sup> Pell Esq<sup>r</sup>, the 4<sup>th</sup>, 2<sup>d</sup>", "Wm Pell Esqr, the 4th, 2d"),
        ("40 m<sup>2</sup>, 3<sup>1</sup>/<sub>2</sub> acres, $12<sup>50</sup>", "40 m², 3 1/2 acres, $12.50"),
        ("<p><sup>4</sup>And he said", "4 And he said"),
        ("is <s>Okell</s>Prewitt", "is Prewitt"),
        ("in 18<del>39</del><ins>93</ins> <strike>or so</strike>.", "in 1893."),
        ("is <span style='text-decoration: line-through'>Okell</span> Prewitt", "is Prewitt"),
        ("<style>.x{text-decoration:line-through}</style><p class=x>Okell<p>Prewitt", "Prewitt"),
        ("<style>@media print{span{display:none}} .tab{display:none}</style><p class=tab><span>Ada</span>", "Ada"),
        ("<div class=dropcap>M</div>\n<p>ATTHIAS died", "MATTHIAS died"),
        ("<p><span class=drop-cap>M</span> atthias died", "Matthias died"),
        ("<p><span class=dropcap>I</span> was born", "I was born"),
        ("<div>A</div><p>fter he died", "After he died"),
        ("<p><img src=m.png alt=M>atthias died", "Matthias died"),
        ("<h2>A</h2><p>abbey, 12", "A\n\nabbey, 12"),
        ("<ol start=4><li>Dues<ol type=a><li>Boys</ol><li><p>Dogs</ol>", "4. Dues\n\na. Boys\n\n5. Dogs"),
        ("<ol type=I><li><s>Dues</s><li value=9>Dogs</ol>", "IX. Dogs"),
        ("<p>One</p><div hidden/><p>Two</p>", "One\n\nTwo"),
        ("<ruby>Pell<rt>pel</rt></ruby>", "Pell"),
        ("Sex: Female <input type=checkbox> Male <input type=checkbox checked>", "Sex: Male"),
        ("Sex Female [ ] Male [x]", "Sex Male"),
        ("Sex: ☐ Female ☒ Male Wed: ☒ Yes ☐ No", "Sex: Male; Wed: Yes"),
        ("<p>☐ Female<p>☒ Male", "Male"),
        ("Name: <input value='Ada Vane'> <select><option>Hull<option selected>Lynn</select>", "Name: Ada Vane Lynn"),
    ],
)
def test_html_reads_as_it_is_meant(source, expected):
    assert read(source)[0].text == read(book(source), ".epub")[0].text == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("is ~~Okell~~Prewitt, not <del>Hoad</del>Tulk", "is Prewitt, not Tulk"),
        ("in 1893<sup>4</sup>, 1874^5^ and 1880^[Or later.].", "in 1893, 1874 and 1880.\n\nOr later."),
        ("1840. Born\n1851. Wed", "1840. Born\n\n1851. Wed"),
        ("1. Dues\n1. Dogs", "1. Dues\n\n2. Dogs"),
    ],
)
def test_markdown_reads_as_it_is_meant(source, expected):
    assert read(source, ".md")[0].text == expected


def test_wikitext_reads_as_it_is_meant():
    table = '{|\n! Name !! Parish\n|-\n| Olive Orme || rowspan="2" | Louth\n|-\n| Ann Pell\n|}'
    [page] = read(wiki(f"is <s>Okell</s>Prewitt in 1893<sup>4</sup>.\n# Dues\n# Dogs\n{table}"), ".xml")
    rows = "Name: Olive Orme; Parish: Louth\n\nName: Ann Pell; Parish: Louth"
    assert page.text == f"is Prewitt in 1893.\n\n1. Dues\n\n2. Dogs\n\n{rows}"


def test_what_is_struck_out_is_kept_apart():
    [page] = read("The treasurer is <s>Martin <b>Okell</b></s> Judith Prewitt.")
    assert [(page.text[: each.at], each.text) for each in page.deletions] == [("The treasurer is", "Martin Okell")]


@pytest.mark.parametrize(
    ("source", "suffix"),
    [
        ("<p>In 1893<sup><a href=#n>1</a></sup> he left.<ol><li id=n><p>By the census.<a href=#r>↩</a></ol>", ".html"),
        ("<p>In 1893<a href=#n>[1]</a> he left.<p><a id=n></a><a href=#r>[1]</a> By the census.", ".html"),
        ("<p>In 1893<a href=#n>[1]</a> he left.<p><a name=n href=#r>[1]</a> By the census.", ".html"),
        ("<p>In 1893<sup>1</sup> he left.<p><sup>1</sup>By the census.", ".html"),
        ("<p>In 1893<span class=sidenote>By the census.</span> he left.", ".html"),
        ("In 1893[^c] he left.\n[^c]: By the\n    census.", ".md"),
        (
            book('<p>In 1893<a href="1.xhtml#n">1</a> he left.</p>', '<aside id="n"><p>By the census.</p></aside>'),
            ".epub",
        ),
    ],
    ids=range(7),
)
def test_a_note_knows_where_its_mark_stood(source, suffix):
    [document] = read(source, suffix)
    assert document.text == "In 1893 he left.\n\nBy the census."
    assert notes(document) == [("1893", "By the census.")]


def test_a_book_keeps_its_printed_pages_and_reads_its_style_sheet():
    first = '<p>One<span epub:type="pagebreak" title="3"/> two<span class="x"> too</span>.</p>'
    [document] = read(
        book(first, '<hr role="doc-pagebreak" aria-label="4"/>Three', css=".x{text-decoration:line-through}"), ".epub"
    )
    assert (document.text, document.pages) == ("One two.\n\nThree", (0, 0, 4, 10))


def test_a_table_keeps_its_spans_links_and_notes():
    [page] = read(
        """<p>Baptisms<table><tr><th rowspan=2>Name<th colspan=2>Birth<tr><th>Year<th>Parish
        <tr><td>Olive Orme<td>1851<a href=#n>[1]</a><td rowspan=2><p>Near<p><a href=/wiki/Louth>Louth</a>
        <tr><td>Ann Pell<td><s>1825</s>1852<tr style="text-decoration:line-through"><td>Tom<td>1853<td>Hull</table>
        <p id=n>Or 1850."""
    )
    rows = [page.text[row.start : row.end] for row in page.rows]
    assert rows == [
        f"Name: {name}; Birth Year: {year}; Birth Parish: Near Louth"
        for name, year in (("Olive Orme", 1851), ("Ann Pell", 1852))
    ]
    assert [page.text[cell.start : cell.end] for cell in page.cells[:3]] == ["Olive Orme", "1851", "Near Louth"]
    assert [page.text[link.start : link.end] for link in page.links] == ["Louth", "Louth"]
    assert {each.text for each in page.deletions} == {"1825", "Tom", "1853", "Hull"}
    assert notes(page) == [("1851", "Or 1850.")]


def test_a_table_that_lays_out_the_page_is_no_record():
    story = "<p>" + "She kept the yard for many years. " * 9
    [page] = read(f"<table><tr><td>Orrells<td>{story * 2}</table>")
    assert (page.rows, page.text.count("\n\n")) == ((), 2)


def test_labels_and_values_are_one_record():
    [page] = read("<dl><dt>Name<dd>Ada Vane<dt>Born<dd>1850</dl>")
    assert (page.text, len(page.rows)) == ("Name: Ada Vane; Born: 1850", 1)


def test_what_is_left_out_is_said():
    _, notice = read("<p>Ada<img src=a.png><img src=b.png><iframe src=c></iframe><span hidden>Secret</span>")
    assert notice.message == "a: left out 2 pictures, 1 embedded object and the hidden text."


@pytest.mark.parametrize("opening", ["<p><font size=2>", "<li><span>", "<tr><td><div><b>"])
def test_tags_that_the_next_paragraph_closes_do_not_nest(opening):
    assert read("<table>" * ("td" in opening) + f"{opening}word" * 5100)[0].text.count("word") == 5100


def test_deep_wikitext_leaves_no_markup():
    source = "{{clade|" * 90 + "}}" * 90 + "<div>" * 150 + "Deep." + "</div>" * 150 + "The end."
    assert read(wiki(source), ".xml")[0].text.split() == ["Deep.", "The", "end."]


def test_a_deep_list_is_read_to_the_end():
    source = "".join(f"{'  ' * n}- item\n" for n in range(60)) + "\nThe end."
    assert read(source, ".md")[0].text == "item\n\n" * 60 + "The end."


@pytest.mark.parametrize(
    ("source", "suffix", "limit"),
    [
        ("<div>" * 30_000, ".html", "5,000"),
        ("<ul><li>" * 30_000, ".html", "5,000"),
        ("<span><div></span>" * 30_000, ".html", "5,000"),
        ("".join(f"<p><b id={n}>" for n in range(3000)), ".html", "200"),
        (book("<div>" * 30_000), ".epub", "5,000"),
        ("> " * 300 + "Deep.", ".md", "200"),
        ("".join(f"{'  ' * n}- item\n" for n in range(101)), ".md", "200"),
        ("<a>" * 300 + "</a>" * 300, ".xml", "200"),
        ("<TEI>" + "<hi>" * 300 + "</hi>" * 300 + "</TEI>", ".xml", "200"),
        ("<mediawiki>" + "<a>" * 300, ".xml", "200"),
        (wiki("{{small|" * 300 + "Deep." + "}}" * 300), ".xml", "200"),
        ("{\\rtf1" + "{" * 300, ".rtf", "200"),
        (zipped({"word/document.xml": "<sdt>" * 300 + "</sdt>" * 300}), ".docx", "200"),
        (zipped({"content.xml": "<list>" * 300 + "</list>" * 300}), ".odt", "200"),
    ],
    ids=range(14),
)
def test_nesting_past_the_limit_is_refused(source, suffix, limit):
    error = read(source, suffix)[0]
    assert isinstance(error, InputError)
    assert f"nested more than {limit} levels deep" in str(error)


PIECES = """<p> <td> <tr> <table> </table> <s> </s> <sup> </sup> 1 M word- ☐ ☒ <br> <ol><li> <a/href=#n> </a> <p/id=n>
    <span/class=pagenum>2</span> <span/class=sidenote> </span> <td/rowspan=2> <a/href=/wiki/A> &#32; a: <th>""".split()


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=30))
def test_any_markup_gives_offsets_that_fit_its_text(pieces):
    document = read("".join(pieces))[0]
    assert isinstance(document, Document)
    assert validation.fault(document) is None
