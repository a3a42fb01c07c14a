import pytest

from hopstone import Document
from hopstone.nlp.normalisation.rewriting import Rewritten
from hopstone.nlp.normalisation.typography import plain_type
from hopstone.nlp.sentences import split
from hopstone.nlp.structure.volume import unbind

PELL, CREWE = "Jonas Pell", "Mr. Crewe"


def turns(text):
    segments = [segment for _, segment in unbind(Document("a", text), plain_type(Rewritten(text)))]
    return [(turn.speaker, segment.text[turn.start : turn.end]) for segment in segments for turn in segment.turns]


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ("JONAS PELL sworn.\n\nQ. What are you?\n\nPell. I am a cooper.", [PELL, None, PELL]),
        ("Q. Who? A. I.\n\n- Gray (Constable) I had a warrant.\n\nNo Sir. I did not.", [None, None, "Gray"]),
        (
            "JONAS PELL (sworn).\n\nMr. Crewe. What are you? - I am a cooper.\n\nWhere do you live? - At Hull.",
            [PELL, CREWE, PELL, CREWE, PELL],
        ),
        ("  1   JONAS PELL, sworn\n  2   Q.  Where were you?\n  3   A.  I was at\n  4   Hull.", [PELL, None, PELL]),
        ("Jonas Pell, on his oath, says: I was at home.", [PELL]),
        ("Jonas Pell sworn.\nQ. Who? A. Tom.\nMr. Crewe told me so, and I said\nnothing.", [PELL, None, PELL]),
        ("Jonas Pell was robbed.\n\nPell. I am a cooper.", [PELL]),
        (
            "JONAS PELL. I am a cooper.\n\nCross-examined by MR. CREWE. Q. Where? A. At Hull. Q. When? A. In May.",
            [PELL, CREWE, PELL, CREWE, PELL],
        ),
        ("JONAS PELL (cooper, Hull). I saw him.\n\nCross-examined by MR. CREWE. I was sober.", [PELL, PELL]),
        (
            "JONAS PELL, sworn. - Examined by Mr. Crewe. I am a cooper.\n\nQ. Where? - At Hull.",
            [PELL, PELL, CREWE, PELL],
        ),
        (
            "Jonas Pell, called in; and Examined.\n\n1. What are you?—A cooper.\n\n2. Where?—At Hull.",
            [PELL, None, PELL, None, PELL],
        ),
        (
            "JONAS PELL, a witness for the State, being first duly sworn, testified as follows:\n\n"
            "DIRECT EXAMINATION\nBY MR. CREWE:\nQ    Your trade?\nA    Cooper.\nTHE COURT: Speak up.\n"
            "THE WITNESS: Cooper.",
            [PELL, CREWE, PELL, "Court", PELL],
        ),
        (
            "Testimony of Jonas Pell\n\nQuestion. Your trade?\n\nAnswer. Cooper.\n\nMr. CREWE. Where?\n\n"
            "Mr. PELL. At Hull.",
            [None, PELL, CREWE, PELL],
        ),
        (
            "Interview with Jonas Pell\nInterviewer: Ada Vane\nDate: 5 May 1964\n\nAV: Where did you work?\n"
            "JP: At Hull.\nAV: Why?\nJP: I liked it.",
            ["Ada Vane", PELL, "Ada Vane", PELL],
        ),
        (
            "Interviewer: What did you do?\n\nJonas Pell: I made casks.\n\nInterviewer: Where?\n\nPELL: At Hull.",
            ["Interviewer", PELL, "Interviewer", PELL],
        ),
        ("[00:01] Speaker 1: Where were you?\n[00:04] Speaker 2: I was at Hull.", ["Speaker 1", "Speaker 2"]),
        ("Jonas Pell 00:01\nI made casks.\n\nAda Vane 00:09\nWhere did you?", [PELL, "Ada Vane"]),
        (
            "Present: Mr. Crewe, Mr. Jonas Pell\n\nMr. Crewe: The loss is large.\n\nMr. Pell: It is not so.",
            [CREWE, "Mr. Jonas Pell"],
        ),
        (
            "Tom Birch was indicted for stealing a cask, the goods of Jonas Pell.\n\nProsecutor. I lost it.\n\n"
            "Prisoner. Did you see me?\n\nA. Yes.\n\nPrisoner's Defence.\n\nI found it.",
            [PELL, "Tom Birch", PELL, "Tom Birch"],
        ),
        (
            "Interview with Jonas Pell\n\nWhat did you do?\n\nI made casks.\n\nMany.\n\nDid you like it?\n\nI did.",
            [None, PELL, None, PELL],
        ),
        (
            "Jonas Pell sworn.\n\nQ. Do you know John Q. Adams? A. I know Mr. A. Vane.\n\nAda Vane sworn.\n\n"
            "Q. And you? A. No.",
            [PELL, None, PELL, "Ada Vane", None, "Ada Vane"],
        ),
        ("Jonas Pell, cooper, deposed: I was at home.\n\nBy the Coroner: I heard nothing.", [PELL, PELL]),
        (
            "Jonas Pell sworn.\n\nQ. Where?\nA. Hull.\n\nJOHN COOTE STRIKE. I am a clerk.\n\nQ. Where?\nA. York.",
            [PELL, None, PELL, "John Coote Strike", None, "John Coote Strike"],
        ),
    ],
)
def test_who_speaks(text, speakers):
    assert [speaker for speaker, _ in turns(text)] == speakers


def test_a_turn_runs_on_until_the_next_or_the_verdict():
    text = "Jonas Pell. I am a cooper.\n\nWell. I was out.\n\nCOURT. Q. Where? A. At Hull.\n\nIt rained.\n\nNOT GUILTY."
    assert [said for _, said in turns(text)] == [
        "Jonas Pell. I am a cooper.\n\nWell. I was out.",
        "COURT. Q. Where?",
        "A. At Hull.\n\nIt rained.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "From: Ada Vane\nTo: Tom Birch\nSubject: I have news\n\nI left.",
        "Name: Ada Vane\nBorn: 1850\nFather: Tom Vane\nRemarks: I knew her.",
        "Ada Vane: vocals\nTom Birch: guitar\nPiet Oost: drums",
        "Ada Vane: A cooper who hates casks.\n\nTom Birch: Her brother.",
        "A. Vane was an engraver.\n\nQ. Birch was her pupil.",
        "Monday. I went out.\n\nLondon. I came home.\n\nHarrogate. I took the waters.",
        '"Where were you?"\n\n"I was out."\n\n"Were you?"\n\n"I was."\n\n"Are you sure?"\n\n"I am."',
        "Ada Vane was sworn in as mayor.\n\nI was there.",
        "Dear Tom,\n\nI went to see\nMr. Birch. I found him ill.\n\nP.S. I am well.",
        "I went to the house of my old friend, the worthy Mr.\nBirch. I found him ill, and so was Tom Birch.",
        "Chapter I. I am born.\n\nChapter II. I observe.",
    ],
)
def test_what_has_no_turns(text):
    assert turns(text) == []


def test_a_label_is_never_parsed_with_what_is_said():
    text = "Pell. I am a cooper.\n\nCross-examined by Mr. Crewe. Q. Who was it? A. Tom Birch. Q. Where? A. Hull."
    assert [(text[each.start : each.end], each.text) for each in split(text)] == [
        ("Pell.", "Pell."),
        ("I am a cooper.", "I am a cooper."),
        ("Cross-examined by Mr. Crewe.", "Cross-examined by Mr. Crewe."),
        ("Q. Who was it?", "Who was it?"),
        ("A. Tom Birch.", "Tom Birch."),
        ("Q. Where?", "Where?"),
        ("A. Hull.", "Hull."),
    ]


def test_testimony_that_is_joined_by_dashes_is_cut_at_them():
    clauses = [f"I went to the yard at {hour} o'clock and saw the cask" for hour in range(1, 9)]
    text = " — ".join(clauses) + "."
    assert [text[each.start : each.end].strip(" —.") for each in split(text)] == clauses
    aside = "The cask — it was of oak — stood in the yard — as it had for years."
    assert len(split(aside)) == 1


@pytest.mark.parametrize(
    "opens", ["Dr. Alfred Soame, surgeon, stated:", "Alfred Soame said:", "Alfred Soame testified:"]
)
def test_a_witness_who_is_not_said_to_be_sworn_has_a_turn(opens):
    speakers = [speaker for speaker, _ in turns(f"Jonas Pell deposed: I am a ferryman.\n\n{opens} I saw the body.")]
    assert [speaker.removeprefix("Dr. ") for speaker in speakers] == [PELL, "Alfred Soame"]


def test_said_alone_makes_no_testimony():
    assert turns("Tom Birch said: I will go.\n\nI watched him leave.") == []


def test_counsel_is_not_the_author_of_testimony():
    text = "GRACE HOLLIS, sworn\nDIRECT EXAMINATION\nBY MR. KEANE:\nQ. Where?\nA. I was in Tulsa, where I live."
    assert [segment.author for _, segment in unbind(Document("a", text), plain_type(Rewritten(text)))] == [None]


def test_what_the_court_does_after_the_last_witness_is_not_his_word():
    said = "Jonas Pell, sworn. I am a cooper.\n\nThe coroner asked me to come."
    assert turns(f"{said}\n\nThe jury returned a verdict of accidental death.") == [(PELL, said)]
