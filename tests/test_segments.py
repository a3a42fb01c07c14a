"""A bound volume is analysed as its segments would be."""

import itertools

import pytest

from hopstone import Document
from hopstone.nlp.document import analyse
from hopstone.nlp.structure.segmentation import segments

SEGMENTS = [
    "Leeds, 3 May 1901\n\nDear Tom,\n\nI met Ruth Hale yesterday.\n\nYours truly,\nAda Vane",
    "The Gazette, 9 June 1920\n\nA SAD LOSS\n\nMr. Silas Hale died yesterday. Hale was born in Ghent.",
    "Ghent, 2 March 1930\n\nMy dear Ada,\n\nI have sold the press.\n\nYour loving brother,\nEdmund Vane",
    "Piet Oost\n\nPiet Oost (1820–1890) was an engraver. He taught in Antwerp.",
    "Statement of Nell Garrod\n\nI saw the fire.",
    "The old harbour\n\nThe quay was built by Lucas Brandt in 1840.",
]


def cut(text, pages=(), title=None):
    return [text[segment.start : segment.end].strip() for segment in segments(text, pages, title)]


def paged(texts):
    return "\n\n".join(texts), tuple(itertools.accumulate((len(text) + 2 for text in texts[:-1]), initial=0))


def findings(document):
    analysis = analyse(document)
    names = [profile.names[0] for profile in analysis.profiles]
    return [
        (
            passage.text.strip(),
            [(document.text[m.start : m.end], names[m.referent]) for s in passage.sentences for m in s.mentions],
            [(names[f.head], f.label, names[f.tail]) for s in passage.sentences for f in s.statements],
        )
        for passage in analysis.passages
    ]


def test_segments_are_found_with_or_without_pages():
    text, pages = paged(SEGMENTS)
    assert cut(text) == cut(text, pages) == cut(text, title="Vane") == SEGMENTS


def test_a_volume_gives_what_its_segments_give():
    alone = [passage for text in SEGMENTS[:5] for passage in findings(Document("a", text))]
    assert findings(Document("a", "\n\n".join(SEGMENTS[:5]))) == alone
    assert [name for _, mentions, _ in alone for said, name in mentions if said in ("I", "yesterday", "Hale")] == [
        *("Ada Vane", "1901-05-02", "1920-06-08", "Silas Hale", "Edmund Vane", "Nell Garrod")
    ]


def test_each_passage_has_its_own_segment_and_subject():
    passages = analyse(Document("a", "\n\n".join(SEGMENTS))).passages
    assert [passage.segment for passage in passages] == list(range(len(SEGMENTS)))
    assert ["Piet Oost" in passage.context for passage in passages] == [False, False, False, True, False, False]


def test_a_person_in_two_segments_is_one_entity(collect):
    notes = collect("\n\n".join([*SEGMENTS, "The Gazette, 1 July 1935\n\nA GIFT\n\nAda Vane gave the town a clock."]))
    assert len(notes.entities("Ada Vane")) == 1


def test_a_page_left_short_ends_a_segment_and_a_full_one_does_not():
    filler = "The boats came in and the nets were dried. " * 20
    first, second = f"The quay\n\n{filler}\n\nThe pier\n\n{filler}Then it rained.", f"The mill\n\n{filler}"
    pages = (0, first.index("The pier"), len(first) - 100, len(first) + 2)
    assert cut(f"{first}\n\n{second}", pages) == [first, second.strip()]


@pytest.mark.parametrize("title", [None, "Ada Vane"])
def test_an_article_with_sections_is_one_segment(title):
    sections = ["Early life", "Vane grew up in Leeds.", "The fire of 3 May 1901", "She lost her press.", "Legacy"]
    text = "\n\n".join(["Ada Vane (1850–1921) was an engraver.", *sections, "A street in Ghent bears the name."])
    assert cut(text, title=title) == [text]


@pytest.mark.parametrize(
    "text",
    [
        "Diary of Ada Vane\n\n3 May 1901\n\nI walked to Elm.\n\n4 May 1901\n\nI stayed in.\n\n5 May 1901\n\nRain.",
        "Dear Tom,\n\nThe parcel came.\n\nYours,\nAda Vane\n\nP.S. The string was loose.",
    ],
)
def test_a_diary_or_a_letter_with_a_postscript_is_one_segment(text):
    assert cut(text) == [text]


def test_a_thousand_pages():
    text, pages = paged([f"Ada Vane sold {number + 2} maps." for number in range(1000)])
    analysis = analyse(Document("a", text, pages=pages))
    found = [sentence for passage in analysis.passages for sentence in passage.sentences]
    assert [sentence.start for sentence in found] == list(pages)
    assert {analysis.profiles[sentence.mentions[0].referent].names for sentence in found} == {("Ada Vane",)}
