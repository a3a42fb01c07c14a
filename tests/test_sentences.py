import itertools
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopstone import Document
from hopstone.nlp.document import analyse
from hopstone.nlp.sentences import split


def sentences(text):
    return [" ".join(text[s.start : s.end].split()) for s in split(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Capt. J. W. Vane met Dr. Oost (b. 1815. Ghent) in St. Ives.", "They dined."],
        ["He served Henry I.", "He died."],
        ["Emma was born on the 20th ult.", "I work here.", "In reply to yours of the 5th inst. I send it."],
        ['She said "Go home."', "He went."],
        ["1. The minutes were read.", "2. They were signed."],
    ],
)
def test_sentence_ends(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("width", [30, 50, 72])
def test_hard_wrapping_changes_nothing(width):
    text = "In the spring of 1869 Ada Vane went to Antwerp, where she met Piet Oost and Lucas Brandt. She stayed there."
    assert sentences(textwrap.fill(text, width)) == sentences(text)


def test_the_lines_of_a_letter_stay_apart():
    letter = "Elm House\n3 May 1901\n\nDear Tom,\nI am well.\n\nYours,\nAda Vane"
    assert sentences(letter) == ["Elm House", "3 May 1901", "Dear Tom,", "I am well.", "Yours,", "Ada Vane"]


def test_long_rows_stay_apart():
    rows = [
        f"Name: {name}; Born: 1850; Occupation: Laundress; Parish: Upper Thorne" for name in ("Ada Vane", "Ruth Hale")
    ]
    assert sentences("\n".join(rows)) == rows


def test_an_endless_sentence_is_cut_and_marked_degraded():
    analysis = analyse(Document("a", "they walked and talked, " * 200))
    found = [sentence for passage in analysis.passages for sentence in passage.sentences]
    assert max(s.end - s.start for s in found) <= 1200
    assert found[0].degraded


PIECES = [
    "Ada Vane",
    " ",
    "\n",
    "\n\n",
    ". ",
    "(",
    ")",
    '"',
    "she",
    "I",
    "1850",
    "–",
    "Dear ",
    ",",
    "\0",
    "Ἀθῆναι",
    "王",
    "of",
    "e\u0301",
    "-",
    "'s",
    "was a",
    ":",
    *"ﬁ|\xad|-\n|\f|’|ADA VANE|thc rnan |ofthe|Yours,\n|Leeds, 3 May 1901\n\n".split("|"),
]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join), st.none() | st.text(max_size=6)
)
def test_any_text_is_kept_whole_and_its_offsets_nest(text, title):
    analysis = analyse(Document("a", text, title))
    assert "".join(passage.text for passage in analysis.passages) == text
    assert [passage.start for passage in analysis.passages] == list(
        itertools.accumulate((len(passage.text) for passage in analysis.passages[:-1]), initial=0)
    )
    for passage in analysis.passages:
        for sentence in passage.sentences:
            assert passage.start <= sentence.start < sentence.end <= passage.start + len(passage.text)
            assert all(sentence.start <= m.start < m.end <= sentence.end for m in sentence.mentions)


def test_a_typed_dash_parts_words_whatever_stands_before_it():
    tokens = [token.text for each in split("Greyson,--office of _Albino!--fit_ men.—Go") for token in each.span]
    assert " ".join(tokens) == "Greyson , -- office of _ Albino ! -- fit _ men . — Go"
