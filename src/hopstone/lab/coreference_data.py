"""GAP and GUM as texts with labelled pronouns and surnames."""

import csv
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

Offsets = tuple[int, int]


@dataclass(frozen=True)
class GapCase:
    """A pronoun, two names, and whether it refers to each."""

    text: str
    pronoun: int
    names: tuple[tuple[Offsets, bool], ...]


@dataclass
class GumDocument:
    """`people` maps the offsets of the head words of each mention of a person to that person's number."""

    id: str
    title: str | None = None
    text: str = ""
    people: dict[Offsets, int] = field(default_factory=dict)
    names: dict[Offsets, int] = field(default_factory=dict)  # those heads that are proper nouns
    bare: set[Offsets] = field(default_factory=set)  # mentions that are one proper noun and nothing more


def read_gap(path: Path) -> Iterator[GapCase]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            starts = {name: int(row[f"{name}-offset"]) for name in "AB"}
            names = tuple(((at, at + len(row[name])), row[f"{name}-coref"] == "TRUE") for name, at in starts.items())
            yield GapCase(row["Text"], int(row["Pronoun-offset"]), names)


def read_biographies(path: Path) -> Iterator[tuple[str, Offsets]]:
    """The DocRED articles that open with a person's name, each with that name's offsets."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for article in json.load(file):
            mentions = (mention for entity in article["vertexSet"] for mention in entity)
            opening = next((m for m in mentions if m["sent_id"] == 0 and m["pos"][0] == 0), None)
            if opening and opening["type"] == "PER":
                text = re.sub(r" (?=[,.;:)]|'s\b)|(?<=\() ", "", " ".join(word for s in article["sents"] for word in s))
                yield text, (0, len(opening["name"]))


def read_gum(path: Path) -> Iterator[GumDocument]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for part in file.read().split("# newdoc id = ")[1:]:
            yield _gum_document(part.splitlines())


def _gum_document(lines: list[str]) -> GumDocument:
    document = GumDocument(lines[0].rpartition("_")[2])
    tokens: list[tuple[Offsets, str]] = []
    opened: dict[str, list[tuple[int, list[str]]]] = defaultdict(list)
    glued_until = 0
    for line in lines[1:]:
        columns = line.split("\t")
        if line.startswith("# meta::title = "):
            document.title = line.partition(" = ")[2]
        elif line == "# newpar":
            document.text += "\n\n"
        elif len(columns) == 10 and "-" in columns[0]:  # a word such as "Byron's", whose parts follow
            glued_until = int(columns[0].partition("-")[2])
        elif len(columns) == 10 and columns[0].isdigit():
            tokens.append(((len(document.text), len(document.text) + len(columns[1])), columns[3]))
            glued_until = glued_until if int(columns[0]) < glued_until else 0
            document.text += columns[1] + ("" if glued_until or "SpaceAfter=No" in columns[9] else " ")
            for first, fields in _closed_mentions(columns[9], len(tokens) - 1, opened):
                _add_mention(document, tokens[first:], fields)
    return document


def _closed_mentions(
    misc: str, at: int, opened: dict[str, list[tuple[int, list[str]]]]
) -> Iterator[tuple[int, list[str]]]:
    brackets = re.search(r"Entity=([^|]*)", misc)
    for opening, single, closing in re.findall(r"\(([^()]+)(\))?|(\d+)\)", brackets[1] if brackets else ""):
        if opening:
            opened[opening.partition("-")[0]].append((at, opening.split("-")))
        if (single or closing) and (stack := opened[closing or opening.partition("-")[0]]):
            yield stack.pop()


def _add_mention(document: GumDocument, tokens: list[tuple[Offsets, str]], fields: list[str]) -> None:
    if fields[1] != "person":
        return
    for offsets, tag in (tokens[int(n) - 1] for n in fields[5].split(",") if int(n) <= len(tokens)):
        document.people.setdefault(offsets, int(fields[0]))
        if tag == "PROPN":
            document.names.setdefault(offsets, int(fields[0]))
    if [tag for _, tag in tokens if tag != "PART"] == ["PROPN"]:
        document.bare.add(tokens[0][0])
