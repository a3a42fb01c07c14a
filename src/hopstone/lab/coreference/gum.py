"""GUM's documents, with their mentions and turns, from CoNLL-U."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from hopstone.lab.coreference.labels import Gold, Labelled
from hopstone.lab.datasets import read_text
from hopstone.records import Document, Turn

_BRACKETS = re.compile(r"\(([^()]+)(\))?|(\d+)\)")


def read_gum(path: Path) -> Iterator[Labelled]:
    for part in read_text(path).split("# newdoc id = ")[1:]:
        yield _document(part.splitlines())


def _document(lines: list[str]) -> Labelled:
    text, glued_until = "", 0
    mentions: list[Gold] = []
    speakers: list[tuple[int, str]] = []
    opened: dict[str, list[tuple[int, bool]]] = defaultdict(list)
    for line in lines[1:]:
        columns = line.split("\t")
        if line == "# newpar":
            text += "\n\n"
        elif line.startswith("# speaker = "):
            speakers.append((len(text), re.sub(r"(?<=.)(?=[A-Z])", " ", line.partition(" = ")[2])))
        elif len(columns) == 10 and "-" in columns[0]:  # a word such as "Byron's", whose parts follow
            glued_until = int(columns[0].partition("-")[2])
        elif len(columns) == 10 and columns[0].isdigit():
            mentions += _closed(columns[9], len(text), len(text) + len(columns[1]), opened)
            glued_until = glued_until if int(columns[0]) < glued_until else 0
            text += columns[1] + ("" if glued_until or "SpaceAfter=No" in columns[9] else " ")
    changes = [next(run) for _, run in itertools.groupby(speakers, key=lambda each: each[1])]
    turns = (
        Turn(start, end, speaker) for (start, speaker), (end, _) in itertools.pairwise([*changes, (len(text), "")])
    )
    return Labelled(Document(lines[0], text, turns=tuple(turns)), mentions, complete=True)


def _closed(misc: str, start: int, end: int, opened: dict[str, list[tuple[int, bool]]]) -> Iterator[Gold]:
    """The mentions that end with this token."""
    brackets = re.search(r"Entity=([^|]*)", misc)
    for opening, single, closing in _BRACKETS.findall(brackets[1] if brackets else ""):
        entity, *fields = (opening or closing).split("-")
        if opening:
            opened[entity].append((start, fields[0] == "person"))
        if (single or closing) and opened[entity]:
            first, is_person = opened[entity].pop()
            yield Gold(first, end, entity, is_person)
