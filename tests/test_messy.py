"""Text as people really have it gives the same analysis as clean text."""

import io
import textwrap
import unicodedata

import penman
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopstone import Document
from hopstone.nlp.document import analyse
from hopstone.nlp.normalisation.rewriting import Edit, Rewritten
from hopstone.nlp.normalisation.typography import plain_type

CLEAN = (
    "Hélène Vane was born in Ghent on 3 May 1850. She was the first daughter of Piet Oost, an engraver whose "
    'office stood by the river. In 1872 she married Tom O\'Brien, and afterwards she wrote "A Winter in the Fens".'
    "\n\nMrs. Vane founded the Heron Press, which flourished for fifty years. She died in Leeds in 1921."
)


def wrapped(text, width):
    return "\n\n".join(textwrap.fill(paragraph, width) for paragraph in text.split("\n\n"))


def swapped(*pairs):
    text = CLEAN
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


def sentences(analysis):
    return [sentence for passage in analysis.passages for sentence in passage.sentences]


def findings(text):
    analysis = analyse(Document("a", text))
    names = [(profile.names[0], profile.kind) for profile in analysis.profiles]
    return [
        (
            [(m.form, names[m.referent]) for m in s.mentions if not analysis.profiles[m.referent].tentative],
            [(names[f.head], f.label, names[f.tail]) for f in s.statements],
        )
        for s in sentences(analysis)
    ]


@pytest.fixture(scope="module")
def clean():
    found = findings(CLEAN)
    assert (("Hélène Vane", "person"), "place of birth", ("Ghent", "place")) in found[0][1]
    return found


VARIANTS = {
    "wrapped": wrapped(CLEAN, 44),
    "wrapped, CRLF": wrapped(CLEAN, 66).replace("\n", "\r\n"),
    "wrapped inside words": swapped(("daughter", "daugh-\nter"), ("afterwards", "after-\nwards")),
    "curly quotes": swapped(("'", "’"), (' "', " “"), ('".', "”.")),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "ligatures": swapped(("ffi", "ﬃ"), ("fi", "ﬁ"), ("fl", "ﬂ")),
    "soft hyphens": swapped(("daughter", "daugh\xadter"), ("Heron", "He\xadron"), ("married", "mar\xad\nried")),
    "non-breaking spaces": swapped((" Vane", "\xa0Vane"), ("3 May 1850", "3\u202fMay\xa01850")),
    "control characters": swapped(("was born", "was\0born"), ("She died", "\x1bShe died")),
    "names in capitals": swapped(*((n, n.upper()) for n in ("Hélène", "Vane", "Piet Oost", "Tom O'Brien", "Ghent"))),
    "surnames in capitals": swapped(*((name, name.upper()) for name in ("Vane", "Oost", "O'Brien"))),
    "misread": swapped(("born", "bom"), ("the", "thc"), ("1872", "l872"), ("married", "rnarried"), ("Leeds", "Lecds")),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_same_findings_as_from_clean_text(clean, variant):
    assert findings(VARIANTS[variant]) == clean


@pytest.mark.parametrize(
    "date",
    [
        *("May 3rd, 1850", "3rd of May, 1850", "03 MAY 1850", "3 may 1850", "3-May-1850", "3.v.1850"),
        *("third of May 1850", "May the third, 1850", "1850 May 3", "1850/05/03", "1850-05-03T10:30:00Z"),
    ],
)
def test_other_spellings_of_a_date(date):
    analysis = analyse(Document("a", f"Ada Vane was born on {date}."))
    assert [profile.names[0] for profile in analysis.profiles if profile.kind == "date"] == ["1850-05-03"]


@pytest.mark.parametrize(
    "text",
    [
        "Henry VIII and Tom James FRS never saw the BBC, NATO or UNESCO.",
        "Friends of the Old Athenaeum (FOOA) met. FOOA agreed.",
        "JOHN GOES TO THE FAIR",
        "A well-\nknown ship-owner, and another ship-\nowner, were Anglo-\nIrish.",
    ],
)
def test_acronyms_headlines_and_true_hyphens_stay(text):
    assert plain_type(Rewritten(text)).text == text


def test_a_text_all_in_capitals():
    text = "Ada Vane was born in Leeds in 1850. She married Tom Birch, a printer."
    assert findings(text.upper()) == findings(text)


def test_a_word_with_a_ligature_or_a_soft_hyphen_is_in_the_context():
    (passage,) = analyse(Document("a", "The oﬃce of the en\xadgraver.")).passages
    assert (passage.text, passage.context) == ("The oﬃce of the en\xadgraver.", "office engraver")


def meanings(document):
    analysis = analyse(document)
    found = (mention for sentence in sentences(analysis) for mention in sentence.mentions)
    return {document.text[m.start : m.end]: analysis.profiles[m.referent].names[0] for m in found}


@pytest.mark.parametrize("author", ["Ada Vane", "Dr. Ada Vane <ada@example.org>"])
def test_i_is_the_author_and_yesterday_counts_from_the_date(author):
    text = "Meeting of 9 June 2020\n\nI met Tom Birch yesterday.\n\nRegards,\nAda"
    found = meanings(Document("a", text, author=author, date="2020-03-01T09:00:00+01:00"))
    assert (found["I"], found["Ada"], found["yesterday"]) == ("Ada Vane", "Ada Vane", "2020-02-29")


def test_a_date_that_is_none_adds_nothing():
    assert analyse(Document("a", "it rained yesterday.", date="2020-13-45")).profiles == []


@pytest.mark.parametrize("text", ["", " \n\0\f", "it rained all day, and nobody came."])
def test_a_text_with_no_entity_is_kept(text):
    analysis = analyse(Document("a", text))
    assert ([passage.text for passage in analysis.passages], analysis.profiles) == ([text], [])
    assert analysis.is_english


def test_the_word_imperative_is_only_a_word(collect):
    notes = collect("Ada Vane said that speed was imperative. The imperative is a mood.")
    graphs = " ".join(map(penman.encode, notes.graphs("a")))
    assert "/ imperative" in graphs
    assert ":mode" not in graphs
    assert notes.sparql('SELECT ?s { ?s a ?class FILTER(CONTAINS(LCASE(STR(?class)), "imperative")) }')
    for kind in ("nquads", "turtle", "penman"):
        notes.export(written := io.BytesIO(), kind)
        assert b"imperative" in written.getvalue()


def test_names_in_other_scripts_are_found(collect):
    notes = collect(
        "Ada Vane wrote to Νίκος Καζαντζάκης in 1921.",
        "The poet 王安石 lived in Nanjing. Tom Birch translated 蘇軾.",
        "歐陽修出生於綿州，是北宋著名的政治家和文學家，曾經主持編修史書。",
        "Nothing else happened that year.",
    )
    for name in ("Νίκος Καζαντζάκης", "王安石", "蘇軾"):
        assert notes.entities(name)[0].name == name
    for query, document in {"καζαντζακης": "a", "Καζαντζάκης": "a", "王安石": "b", "歐陽修": "c", "綿州": "c"}.items():
        assert notes.search(query)[0].document == document


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CLEAN, True),
        ("Oost, Piet; Dörfler, Anna; Quénard, Émile", True),
        ("Elle est née à Paris et elle a étudié la gravure avec son oncle, qui tenait un atelier.", False),
        ("歐陽修出生於綿州，是北宋著名的政治家和文學家，曾經主持編修史書。", False),
    ],
)
def test_whether_a_text_is_english(text, expected):
    assert analyse(Document("a", text)).is_english is expected


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.text("ab", max_size=3), st.text("xy", max_size=3), st.text("AB", min_size=1, max_size=2))))
def test_what_an_edit_leaves_alone_maps_back_to_itself(parts):
    text, edits = "", []
    for old, new, kept in parts:
        edits.append(Edit(len(text), len(text) + len(old), new))
        text += old + kept
    read = Rewritten(text).edited(edits)
    assert read.text == "".join(new + kept for _, new, kept in parts)
    before, after = ([at for at, letter in enumerate(each) if letter.isupper()] for each in (text, read.text))
    assert [read.stored(at, at + 1) for at in after] == [(at, at + 1) for at in before]
    assert [read.shown(at) for at in before] == after
