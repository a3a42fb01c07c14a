"""Editions in TEI, and other XML."""

import io

import pytest

from hopstone import InputError, formats


def read(source, suffix=".xml"):
    data = source if isinstance(source, bytes) else source.encode()
    return list(formats.read_stream(io.BytesIO(data), "a", suffix=suffix))


def tei(body, header="", attributes=""):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0" {attributes}><teiHeader>{header}</teiHeader>'
        f"<text><body>{body}</body></text></TEI>"
    )


def spans(document, annotations):
    return [document.text[each.start : each.end] for each in annotations]


def details(document):
    return document.author, document.recipient, document.date, document.place


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<choice>\n<sic>Hul</sic>\n<corr>Hull</corr>\n</choice>.", "Hull."),
        ("<choice><abbr>Wm</abbr><expan>W<ex>illia</ex>m</expan></choice>", "William"),
        ("in <app><rdg>York</rdg><lem>Hull</lem></app>", "in Hull"),
        ("in 18<subst>\n<del>39</del>\n<add>93</add>\n</subst>", "in 1893"),
        ("is <del>Okell</del><add>Prewitt</add> <hi rend='strikethrough'>of York</hi>.", "is Prewitt."),
        ("is <restore><del>Okell</del></restore>", "is Okell"),
        ("One <delSpan spanTo='#e'/>two</p><p>three <anchor xml:id='e'/>four", "One\n\nfour"),
        ("<s>A sentence.</s> <unclear>Pell</unclear> <gap reason='illegible'/>", "A sentence. Pell [illegible]"),
        ("in 1893<hi rend='sup'>4</hi> on the 4<hi rend='superscript'>th</hi>", "in 1893 on the 4th"),
        ("in 1893<pb n='4'/><fw type='pageNum'>4</fw>and later", "in 1893 and later"),
        ("an en-\n<lb break='no'/>graver", "an engraver"),
        ("an en-<lb/>graver of twenty-<lb/>five", "an engraver of twenty-five"),
        ("Ste<lb/>phen saw the<lb/>house of Stephen", "Stephen saw the\nhouse of Stephen"),
        ("<persName><forename>Jonas</forename><surname>Pell</surname></persName>\n, a cooper", "Jonas Pell, a cooper"),
        ("</p><lg>\n<l>One</l>\n<l>Two</l>\n</lg><p>", "One\nTwo"),
        ("<list rend='numbered'><item>Dues</item><item>Dogs</item></list>", "1. Dues\n\n2. Dogs"),
        ("<list><label>(a)</label><item>Dues</item></list>", "(a) Dues"),
        ("the ſaid Ann &mdash; wife", "the said Ann — wife"),
    ],
)
def test_the_reading_text(body, expected):
    assert read(tei(f"<p>{body}</p>"))[0].text == expected


def test_notes_deletions_pages_and_names():
    body = """<pb n="2"/><p><persName ref="#jp">Jonas <del>Bell</del> Pell</persName><note>A cooper.</note> left
        <placeName ref="https://en.wikipedia.org/wiki/Louth">Louth</placeName> in 1893<ref target="#n">4</ref>
        <pb n="3"/>with <rs type="person">his wife</rs> for <name type="org">Tulk &amp; Co</name>.</p>
        <div><note xml:id="n">Or 1894.</note></div>"""
    [letter] = read(tei(body))
    assert letter.text == "Jonas Pell left Louth in 1893 with his wife for Tulk & Co.\n\nA cooper.\n\nOr 1894."
    assert spans(letter, letter.notes) == ["A cooper.", "Or 1894."]
    assert [letter.text[: note.at][-4:] for note in letter.notes] == ["Pell", "1893"]
    assert [each.text for each in letter.deletions] == ["Bell"]
    assert letter.pages == (0, 0, letter.text.index("with"))
    assert spans(letter, letter.names) == ["Jonas Pell", "Louth", "Tulk & Co"]
    assert [(each.type, each.key) for each in letter.names[::2]] == [("person", "#jp"), ("organization", None)]
    assert [link.target for link in letter.links] == ["Louth"]


LETTER = """<opener><dateline><placeName>Hull</placeName>, <date>5 May 1864</date></dateline>
    <salute>Dear <persName>Silas</persName>,</salute></opener><p>I am well.</p>
    <closer><signed>{}</signed></closer>"""


def test_the_header_says_who_wrote_to_whom():
    header = """<fileDesc><titleStmt><title>A letter</title></titleStmt>
        <publicationStmt><date when="2013"/></publicationStmt></fileDesc><profileDesc><correspDesc>
        <correspAction type="sent"><persName>Pell, Jonas, 1820-1890</persName><settlement>Louth</settlement>
        <date notBefore="1864-05-01" notAfter="1864-05-09"/></correspAction><correspAction type="received">
        <persName><surname>Crewe</surname><forename>Silas</forename></persName></correspAction>
        </correspDesc></profileDesc>"""
    [letter] = read(tei(LETTER.format("J. P."), header))
    assert (letter.title, *details(letter)) == ("A letter", "Jonas Pell", "Silas Crewe", "1864-05", "Louth")


def test_else_the_opener_and_closer_do():
    [letter] = read(tei(LETTER.format("Your son <persName>Jonas Pell</persName>")))
    assert details(letter) == ("Jonas Pell", "Silas", "1864-05-05", "Hull")


def test_a_quoted_letter_does_not_sign_the_book():
    [book] = read(tei(f"<p>He wrote:</p><floatingText><body>{LETTER.format('Jonas Pell')}</body></floatingText>"))
    assert details(book) == (None, None, None, None)


def test_each_letter_of_a_volume_or_corpus_is_a_document():
    letters = "".join(f'<div type="letter">{LETTER.format(name)}</div>' for name in ("Jonas Pell", "Ann Pell"))
    volume = read(
        tei(f"<p>Preface.</p>{letters}", "<fileDesc><titleStmt><author>Ed Hale</author></titleStmt></fileDesc>")
    )
    assert [(each.id, each.author) for each in volume] == [
        ("a#1", "Ed Hale"),
        ("a#2", "Jonas Pell"),
        ("a#3", "Ann Pell"),
    ]
    assert volume[0].text == "Preface."
    texts = tei("<p>One.</p>", attributes='xml:id="L1"') + tei("<p>Two.</p>")
    corpus = read(f"<teiCorpus><teiHeader/>{texts}</teiCorpus>", None)
    assert [(each.id, each.text) for each in corpus] == [("a#L1", "One."), ("a#2", "Two.")]


def test_speeches_and_utterances_are_turns():
    header = '<particDesc><person xml:id="jp"><persName>Jonas Pell</persName></person></particDesc>'
    body = """<sp who="#jp"><speaker>Pell.</speaker><p>I am a cooper.</p><p>I saw him.</p></sp>
        <sp><speaker>Prisoner</speaker><p>No.</p></sp><u who="#jp">Yes <vocal><desc>laughs</desc></vocal></u>"""
    [trial] = read(tei(body, header))
    assert spans(trial, trial.turns) == [
        "Pell. I am a cooper.\n\nI saw him.",
        "Prisoner: No.",
        "Jonas Pell: Yes [laughs]",
    ]
    assert [turn.speaker for turn in trial.turns] == ["Jonas Pell", "Prisoner", "Jonas Pell"]


def test_a_table_keeps_its_names():
    [register] = read(
        tei(
            """<table><row role="label"><cell>Name</cell><cell>Parish</cell></row>
            <row><cell><persName>Olive Orme</persName></cell><cell rows="2">Louth</cell></row>
            <row><cell>Ann Pell</cell></row></table>"""
        )
    )
    assert spans(register, register.rows) == ["Name: Olive Orme; Parish: Louth", "Name: Ann Pell; Parish: Louth"]
    assert spans(register, register.names) == ["Olive Orme"]


def test_a_list_of_people_is_records():
    [people] = read(
        tei(
            """<listPerson><person><persName>Pell, Jonas</persName><birth when="1820"><placeName>Louth</placeName>
            </birth><death when="1890"/><occupation>cooper</occupation><note>He kept bees.</note></person>
            </listPerson>"""
        )
    )
    row = "name: Jonas Pell; birth date: 1820; birth place: Louth; death date: 1890; occupation: cooper"
    assert (people.text, spans(people, people.rows)) == (f"{row}\n\nHe kept bees.", [row])


def test_p4_with_its_entities_and_encoding():
    source = """\n<?xml version="1.0" encoding="ISO-8859-2"?><!DOCTYPE TEI.2 SYSTEM "tei2.dtd" [
        <!ENTITY % TEI.XML "INCLUDE"><!ENTITY ap "Ann Pell"><!ENTITY fig SYSTEM "a.jpg" NDATA jpeg>]>
        <TEI.2><text><body><p>&ap; of Łódź, n&eacute;e Hoad</p></body></text></TEI.2>"""
    assert read(source.encode("iso-8859-2"))[0].text == "Ann Pell of Łódź, née Hoad"


@pytest.mark.parametrize("value", ['SYSTEM "other.txt"', '"&f;&f;"'])
def test_an_entity_may_lead_nowhere(value):
    [error] = read(f'<!DOCTYPE TEI [<!ENTITY f "ha"><!ENTITY e {value}>]><TEI><text>&e;</text></TEI>')
    assert "declares XML entities" in str(error)


def test_broken_xml_names_its_line():
    [error] = read("<TEI>\n<text>Pell & Co</text></TEI>")
    assert isinstance(error, InputError)
    assert "line 2" in str(error)


def test_other_xml_is_text_and_records():
    document, _ = read(
        """<register><title>Baptisms</title><entry n="1"><name>Olive Orme</name>
        <birth><date>1851</date><place>Louth</place></birth><remarks>Twin of <b>Ann</b><sup>2</sup>.</remarks></entry>
        <entry name="Ann Pell" born="1852"/></register>"""
    )
    rows = ["n: 1; name: Olive Orme; birth date: 1851; birth place: Louth", "born: 1852; name: Ann Pell"]
    assert document.text == f"Baptisms\n\n{rows[0]}\n\nTwin of Ann.\n\n{rows[1]}"
    assert spans(document, document.rows) == rows
