"""Reading what the AMR parser learns from: gold graphs, PropBank's frames and its labelled sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import penman

from hopstone.lab.datasets import read_jsonl, read_text

# How much a sentence of each corpus counts. The biomedical ones teach grammar, but senses that biographies lack.
CORPORA = {
    "little-prince-train": 1.0,
    "qald9-train": 1.5,
    "dictionary-examples": 1.0,
    "guideline-examples": 1.0,
    "bio-dev-aligned": 0.3,
    "bio-train-part": 0.3,
    "model-labelled": 2.0,
}
_MARKUP = re.compile(r"</?\w+[^>]*>|(?<= )@(?=[-/:])|(?<=[-/:])@(?= )")


@dataclass(frozen=True)
class GoldGraph:
    corpus: str
    text: str
    graph: penman.Graph


@dataclass(frozen=True)
class Proposition:
    """A predicate of a sentence with its sense and arguments. Places are character offsets."""

    text: str
    start: int
    frame: str
    arguments: list[tuple[str, int, int]]
    is_running_text: bool  # as opposed to an example chosen to show the sense


def frame_name(roleset: str) -> str:
    """
    >>> frame_name("come_up.11")
    'come-up-11'
    """
    return roleset.replace("_", "-").replace(".", "-")


def gold_graphs(data: Path) -> Iterator[GoldGraph]:
    """Every sentence with its graph. The guidelines give several sentences for one graph."""
    for corpus in CORPORA:
        if corpus == "model-labelled":
            source = Path(__file__).with_name("examples.txt").read_text(encoding="utf-8")
        else:
            source = read_text(data / "amr" / f"{corpus}.amr.gz")
        for block in re.split(r"\n\s*\n", source):
            body = "\n".join(line for line in block.splitlines() if not line.startswith("#"))
            try:
                graph = penman.decode(body)
            except penman.DecodeError:
                continue
            for text in re.findall(r"^# ::(?:snt|tok) (.+)", block, re.MULTILINE):
                yield GoldGraph(corpus, " ".join(_MARKUP.sub("", text).split()), graph)


def rolesets(data: Path) -> list[dict[str, Any]]:
    return read_jsonl(data / "propbank" / "rolesets.jsonl.gz")


def amr_frames(data: Path) -> dict[str, dict[str, str]]:
    """The frames that AMR uses, each with the descriptions of its numbered roles."""
    listed = read_text(data / "amr" / "lists" / "propbank-amr-frames-arg-descr.txt.gz").splitlines()
    return {line.split()[0]: dict(re.findall(r"ARG(\d): (.*?)(?=  ARG|$)", line)) for line in listed if line.strip()}


def propositions(data: Path) -> Iterator[Proposition]:
    """PropBank's examples, then the English Web Treebank's sentences."""
    for example in read_jsonl(data / "propbank" / "examples.jsonl.gz"):
        spans = _spans(example["text"].split(" "))
        place = example["rel"].partition(" ")[0]
        if place.isdigit() and int(place) < len(spans):
            arguments = [
                (role, spans[int(first)][0], spans[int(last)][1])
                for role, first, last, _ in example["args"]
                if first.isdigit() and last.isdigit() and int(first) <= int(last) < len(spans)
            ]
            yield Proposition(example["text"], spans[int(place)][0], frame_name(example["roleset"]), arguments, False)
    for block in read_text(data / "propbank" / "ewt-dev.conllu.gz").split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if line.partition("\t")[0].isdigit()]
        yield from _treebank_propositions([row for row in rows if len(row) > 10])


def _treebank_propositions(rows: list[list[str]]) -> Iterator[Proposition]:
    tokens = [row[1] for row in rows]
    spans = _spans(tokens)
    predicates = [place for place, row in enumerate(rows) if "." in row[10]]
    for column, place in enumerate(predicates, 11):
        arguments = [(row[column], *span) for row, span in zip(rows, spans, strict=True) if "ARG" in row[column]]
        yield Proposition(" ".join(tokens), spans[place][0], frame_name(rows[place][10]), arguments, True)


def _spans(tokens: list[str]) -> list[tuple[int, int]]:
    spans, start = [], 0
    for token in tokens:
        spans.append((start, start + len(token)))
        start += len(token) + 1
    return spans
