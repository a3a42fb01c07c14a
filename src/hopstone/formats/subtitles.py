"""WebVTT and SRT subtitles as a transcript: cues run on into sentences, and each voice's stretch is a turn.

A turn begins at a voice tag (`<v Ada Vane>`), at "Name:", or at a dash or `>>`. Rolling captions are read once.
"""

import html
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

import webvtt

from hopstone.english import words
from hopstone.english.morphology import lemma
from hopstone.english.names import fold, is_given_name
from hopstone.errors import InputError
from hopstone.formats import limits, text
from hopstone.formats.file import File, Notice, Part, overlong
from hopstone.records.documents import Document, Note, Turn

_TIMING = re.compile(
    r"(?m)^(?:[ \t]*\d+[ \t]*\n)?[ \t]*(\d[\d:]{3,12})[,.](\d+)[ \t]*--?>[ \t]*(\d[\d:]{3,12})[,.](\d+).*"
)
_TAG = re.compile(r"</?(?:[biucv]|lang|ruby|font|span)\b[^<>]{0,200}>|<rt>[^<]*</rt>|<[\d:.]+>|\{\\[^{}]{0,200}\}")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)? +([^<>]{1,200})>")
_NAME = r"[^\W\d_a-z][\w.'’-]*(?: (?:[^\W_a-z][\w.'’-]*|de|van|von)){0,3}"
_LABEL = re.compile(rf"(?P<mark>>>+ *|[-–—] *)?(?:(?P<name>{_NAME})(?: \([^()]*\))?:(?: +|$))?")
_BRACKETED = re.compile(rf"(?P<mark>>>+ *|[-–—] *)?[\[(](?P<name>{_NAME})[\])]:? *")
_PAUSE = 2  # seconds of silence after which a new sentence opens a paragraph


@dataclass
class _Speech:
    """What is said without a change of voice."""

    speaker: str | None
    text: str = ""


def read(file: File) -> Iterator[Part]:
    source = text.whole(file).replace("\xa0", " ")
    if len(source) > 4 * limits.DOCUMENT:
        raise overlong(file.label)
    parsed = _parsed(source)
    if not (cues := list(parsed.captions)):
        if source.strip().removeprefix("WEBVTT"):
            raise InputError(
                f"{file.label} has no subtitles, as no line gives their times. If it is text, name it .txt."
            )
        return
    comments = [*parsed.header_comments, *(each for cue in cues for each in cue.comments), *parsed.footer_comments]
    yield _document(file.name, _speeches(cues), comments)
    if untimed := len(re.findall(r"(?m)^.*\d[ \t]*-->", source)) - len(_TIMING.findall(source)):
        yield Notice(f"{file.label}: left out {untimed:,} of its cues, whose times cannot be read. Correct them.")


def _parsed(source: str) -> webvtt.WebVTT:
    """SRT is WebVTT but for its commas and its first line. Either may lack the blank lines between its cues."""
    timed = _TIMING.sub(lambda times: f"\n{times[1]}.{times[2][:3]} --> {times[3]}.{times[4][:3]}\n\0", source)
    tight = re.sub(r"\n\0\s*?\n(?=.*\S)(?!.*-->|NOTE\b)", "\n", timed).replace("\0", "")
    return webvtt.from_string(f"WEBVTT\n\n{tight}")


def _speeches(cues: list[webvtt.Caption]) -> list[_Speech]:
    speeches, ended = [_Speech(None)], 0
    for cue, lines in zip(cues, _fresh_lines(cues), strict=True):
        if cue.start_in_seconds - ended > _PAUSE and speeches[-1].text.endswith((".", "?", "!")):
            speeches[-1].text += "\n\n"
        ended = cue.end_in_seconds
        for voice, said in (stretch for line in lines for stretch in _stretches(line)):
            if voice is not None and (voice != speeches[-1].speaker or not voice):
                speeches.append(_Speech(voice or None))
            speeches[-1].text += f" {said}" if said and speeches[-1].text[-1:].strip() else said
    return [speech for speech in speeches if speech.text.strip()]


def _fresh_lines(cues: list[webvtt.Caption]) -> list[list[str]]:
    """Captions that roll up the screen open with the line that the cue before ended with."""
    lines = [[line for line in cue.lines if _plain(line)] for cue in cues]
    last = itertools.accumulate(lines, lambda before, own: own[-1:] or before, initial=list[str]())
    repeats = [
        list(map(_plain, own[:1])) == list(map(_plain, before)) for own, before in zip(lines, last, strict=False)
    ]
    is_rolling = 2 * sum(repeats) >= len(cues) > 2
    return [own[is_rolling and is_repeat :] for own, is_repeat in zip(lines, repeats, strict=True)]


def _stretches(line: str) -> Iterator[tuple[str | None, str]]:
    """Each voice and its words. The voice is None where it goes on, and empty where it changes but has no name."""
    opening, *voiced = _VOICE.split(line)
    said = _plain(opening)
    bracketed = _BRACKETED.match(said)
    label = bracketed if bracketed and _is_somebody(bracketed["name"]) else _LABEL.match(said)
    assert label
    if said:
        yield label["name"] or ("" if label["mark"] else None), said[label.end() :]
    yield from ((_plain(voice), _plain(own)) for voice, own in zip(voiced[::2], voiced[1::2], strict=True))


def _is_somebody(bracketed: str) -> bool:
    """[Ada Vane], (Mr. Crewe) and [Interviewer], but not [Applause] or [ADA LAUGHS]."""
    first, *rest = fold(bracketed)
    if first in words("transcript.bench", "transcript.witness"):
        return all(word.isdigit() for word in rest)
    is_sound = any(lemma(word) in words("transcript.sound") for word in (first, *rest))
    return not is_sound and (is_given_name(first) or (first in words("honorific") and bool(rest)))


def _plain(marked: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", marked)).split())


def _document(name: str, speeches: list[_Speech], comments: list[str]) -> Document:
    paragraphs = [f"{each.speaker}: {each.text.strip()}" if each.speaker else each.text.strip() for each in speeches]
    paragraphs += comments
    starts = list(itertools.accumulate((len(each) + 2 for each in paragraphs), initial=0))
    spans = [(start, following - 2) for start, following in itertools.pairwise(starts)]
    turns = tuple(Turn(*span, speech.speaker) for span, speech in zip(spans, speeches, strict=False))
    notes = tuple(Note(start, end, start) for start, end in spans[len(speeches) :])
    is_voiced = len(turns) > 1 or any(turn.speaker for turn in turns)
    return Document(name, "\n\n".join(paragraphs), turns=turns if is_voiced else (), notes=notes)
