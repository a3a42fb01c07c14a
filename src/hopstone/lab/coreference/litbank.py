"""LitBank's openings of novels, set as running text.

The corpus has tokens and no paragraphs, yet a reader tells speakers apart by paragraphs. So they are put back as a
printer would: a new one for each change of speaker, and here and there in the narration.
"""

import itertools
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hopstone.lab.coreference.labels import Gold, Labelled
from hopstone.lab.datasets import read_jsonl
from hopstone.records import Document

_CLINGS = re.compile(r"[,.;:!?)\]”]+|n['’]t|['’](?:s|d|m|ll|re|ve)|—|--", re.IGNORECASE)
_OPENS = ("(", "[", "“", "‘", "—", "--")
_MARKS = ('"', "'", "’")


def read_litbank(path: Path) -> Iterator[Labelled]:
    return map(_novel, read_jsonl(path))


def _novel(novel: dict[str, Any]) -> Labelled:
    openings = {tuple(quotation["span"][:2]) for quotation in novel["quotations"]}
    paragraphs = set(_paragraphs(novel))
    text, places, is_glued = "", {}, True
    for number, sentence in enumerate(novel["sentences"]):
        for index, word in enumerate(sentence):
            is_last = index == len(sentence) - 1 or not sentence[index + 1][0].isalnum()
            follows_stop = index > 0 and not sentence[index - 1][-1].isalnum()
            is_mark = word in _MARKS and (number, index) not in openings and (is_last or follows_stop)
            clings = _CLINGS.fullmatch(word) or is_mark or word == "’"
            text += "\n\n" if not index and number in paragraphs and not clings else "" if is_glued or clings else " "
            places[number, index] = len(text), len(text) + len(word)
            text += word
            is_glued = word in _OPENS or (word in _MARKS and not clings)

    def gold(span: list[int], entity: str, is_person: bool) -> Gold:
        return Gold(places[span[0], span[1]][0], places[span[2], span[3]][1], entity, is_person)

    mentions = [
        gold(each["span"], each["entity"] or str(each["span"]), each["type"] == "PER") for each in novel["mentions"]
    ]
    quotations = [gold(each["span"], each["speaker"], True) for each in novel["quotations"]]
    return Labelled(Document(novel["id"], text), mentions, quotations, complete=True)


def _paragraphs(novel: dict[str, Any]) -> Iterator[int]:
    """The sentences that open one."""
    chance = random.Random(novel["id"]).random
    spoken = {n: q["speaker"] for q in novel["quotations"] for n in range(q["span"][0], q["span"][2] + 1)}
    inside = {n for q in novel["quotations"] for n in range(q["span"][0] + 1, q["span"][2] + 1)}
    subjects = {(each["span"][0], each["entity"]) for each in novel["mentions"] if each["span"][1] < 3}
    speaker = None  # of the paragraph so far
    for before, number in itertools.pairwise(range(len(novel["sentences"]))):
        speaker = spoken.get(before, speaker)
        if number in spoken:
            odds = 0.7 if speaker is None else 0.05 if speaker == spoken[number] else 1.0
        else:
            odds = 0.25 if speaker is None else 0.25 if speaker == spoken.get(number + 1) else 0.75
        runs_on = novel["sentences"][before][-2:-1] in (["?"], ["!"], [","]) and (number, speaker) in subjects
        runs_on |= novel["sentences"][number][0].islower()  # "Who?" said Tom; "Who?" Tom said
        is_heading = len(novel["sentences"][before]) < 8 and novel["sentences"][before][0].isupper() and number < 5
        if number not in inside and not runs_on and (is_heading or chance() < odds):
            speaker = None
            yield number
