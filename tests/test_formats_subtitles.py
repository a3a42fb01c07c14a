import io

import pytest

from hopstone import formats

SPOKEN = "Ada Vane: I was born in Leeds & left at ten.\n\nTom Birch: Why?"


def read(content, suffix=None, encoding="utf-8"):
    return list(formats.read_stream(io.BytesIO(content.encode(encoding)), "a", suffix=suffix))


def vtt(*cues):
    return "WEBVTT\n\n" + "".join(f"00:0{n}.000 --> 00:0{n + 1}.000 line:0\n{cue}\n\n" for n, cue in enumerate(cues))


def srt(*cues):
    return "".join(f"{n + 1}\n00:00:0{n},000 --> 00:00:0{n + 1},000\n{cue}\n\n" for n, cue in enumerate(cues))


def turns(document):
    return [(turn.speaker, document.text[turn.start : turn.end]) for turn in document.turns]


@pytest.mark.parametrize(
    "content",
    [
        vtt("<v Ada Vane>I was <i>born</i>\nin Leeds</v>", "<v Ada Vane>&amp; left at ten.", "<v.loud Tom Birch>Why?"),
        vtt("<v Ada Vane>I was born in Leeds", "&amp; left at ten.</v> <v Tom Birch>Why?</v>"),
        vtt("<v\xa0Ada\xa0Vane>I was born in Leeds &amp; left at ten.", "<v Tom Birch>Why?"),
        vtt("Ada Vane: I was born in Leeds", "Ada Vane: & left at ten.", "&gt;&gt; Tom Birch: Why?"),
        srt("{\\an8}Ada Vane:\nI was born in", '<font color="red">Leeds</font> & left at ten.\n- Tom Birch: Why?'),
        srt("Ada Vane: I was born in", "Leeds & left at ten.", "", "Tom Birch: Why?").replace("\n\n", "\n"),
        srt("Ada Vane: I was born in", "Leeds & left at ten.", "Tom Birch: Why?").replace("\n", "\r\n"),
    ],
)
def test_cues_run_on_and_voices_are_turns(content):
    [document] = read(content)
    assert turns(document) == list(zip(["Ada Vane", "Tom Birch"], SPOKEN.split("\n\n"), strict=True))
    assert document.text == SPOKEN


def test_a_dash_is_a_change_of_voice():
    [document] = read(srt("Ada: I left.", "- Did you?\n- Oui, café."), ".srt", "cp1252")
    assert turns(document) == [("Ada", "Ada: I left."), (None, "Did you?"), (None, "Oui, café.")]


def test_rolling_captions_are_read_once_but_a_real_repetition_stays():
    rolling = vtt("i was<00:00:00.500><c> born</c>", "i was born\nin leeds", "in leeds\nand left", "and left")
    assert read(rolling)[0].text == "i was born in leeds and left"
    assert read(vtt("No.", "No.", "I will not.", "Go."))[0].text == "No. No. I will not. Go."


def test_a_comment_is_a_note_and_a_style_is_nothing():
    [document] = read(
        vtt("<v Ada>I left.\n\nNOTE Ends").replace("\n\n", "\n\nSTYLE\n::cue { color: red }\n\nNOTE Tape 4\n\n", 1)
    )
    assert document.text == "Ada: I left.\n\nTape 4\n\nEnds"
    assert [document.text[note.start : note.end] for note in document.notes] == ["Tape 4", "Ends"]


def test_what_cannot_be_read_is_reported():
    document, notice = read(srt("I left.") + "2\n00:00:xx,000 --> soon\nLost.\n", ".srt")
    assert document.text == "I left."
    assert "left out 1 of its cues" in notice.message
    assert "has no subtitles" in str(read("Only prose.", ".vtt")[0])


def test_a_name_in_brackets_is_a_voice_and_a_sound_is_none():
    [document] = read(
        srt("[Interviewer] Where?", "- [Rosa Klein] In Lodz.", "[ROSA LAUGHS]", "(MAX) In Vienna.", "[Applause]"), "srt"
    )
    assert turns(document) == [
        ("Interviewer", "Interviewer: Where?"),
        ("Rosa Klein", "Rosa Klein: In Lodz. [ROSA LAUGHS]"),
        ("MAX", "MAX: In Vienna. [Applause]"),
    ]
