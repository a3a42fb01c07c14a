"""The relation corpora, read as raw text with offsets.

No corpus labels every true fact. So each text says, for each property, what share of its true facts can be
expected to carry a label: its `coverage`. At 1 an unlabelled pair is false, and at 0 it teaches nothing.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hopstone.lab.coreference.gum import read_gum
from hopstone.lab.coreference.litbank import read_litbank
from hopstone.lab.datasets import read_json, read_jsonl

Offsets = tuple[int, int]
Triple = tuple[int, str, int]

_CLOSES = re.compile(r"[,.;:!?%)\]]|'s?|n't|-|/")
_OPENS = re.compile(r"[(\[$£]|-|/")
_KNOWLEDGENET = {
    "CEO": "P169",
    "CHILD_OF": "P40",
    "DATE_FOUNDED": "P571",
    "DATE_OF_BIRTH": "P569",
    "DATE_OF_DEATH": "P570",
    "EDUCATED_AT": "P69",
    "FOUNDED_BY": "P112",
    "HEADQUARTERS": "P159",
    "NATIONALITY": "P27",
    "PLACE_OF_BIRTH": "P19",
    "PLACE_OF_RESIDENCE": "P551",
    "POLITICAL_AFFILIATION": "P102",
    "SPOUSE": "P26",
    "SUBSIDIARY_OF": "P749",
}
_FEWREL = {"P25": 700, "P40": 700, "P26": 500, "P463": 200, "P206": 200, "P155": 200}  # how many sentences of each
_TEKGEN = "P50 P57 P58 P86 P123 P161 P162 P166 P175 P272 P403 P676".split()


@dataclass(frozen=True)
class Labelled:
    """A text, each entity's mentions in it, and facts whose head and tail index `entities`."""

    source: str
    text: str
    title: str | None
    entities: list[list[Offsets]]
    facts: list[Triple]
    coverage: Mapping[str, float]


def detokenise(tokens: Sequence[str]) -> tuple[str, list[Offsets]]:
    """Running text, and where each token stands in it.

    >>> detokenise(["Vane", "'s", '"', "Ebb", "Tide", '"', "(", "1931", ")"])[0]
    'Vane\\'s "Ebb Tide" (1931)'
    """
    text, places, glued, quoted = "", [], True, False
    for token in (token.strip() for token in tokens):
        quoted ^= token == '"'
        if token and not (glued or _CLOSES.fullmatch(token) or (token == '"' and not quoted)):
            text += " "
        places.append((len(text), len(text) + len(token)))
        text += token
        glued = bool(_OPENS.fullmatch(token)) or (token == '"' and quoted) or (glued and not token)
    return text, places


def properties(data: Path) -> dict[str, str]:
    """The label of each property that the model learns: DocRED's 96, and two more."""
    labels: dict[str, str] = json.loads((data / "docred" / "rel_info.json").read_text("utf-8"))
    return labels | {"P119": "place of burial", "P169": "chief executive officer"}


def docred(data: Path, name: str) -> Iterator[Labelled]:
    """One of DocRED's files. Every fourth document loses its title, as a user's documents often have none."""
    coverage = dict.fromkeys(json.loads((data / "docred" / "rel_info.json").read_text("utf-8")), 1.0)
    for number, page in enumerate(read_json(data / "docred" / f"{name}.json.gz")):
        text, places = detokenise([token for sentence in page["sents"] for token in sentence])
        starts = [sum(map(len, page["sents"][:index])) for index in range(len(page["sents"]))]
        entities = [
            [(places[(at := starts[m["sent_id"]]) + m["pos"][0]][0], places[at + m["pos"][1] - 1][1]) for m in mentions]
            for mentions in page["vertexSet"]
        ]
        facts = [(label["h"], label["r"], label["t"]) for label in page["labels"]]
        yield Labelled(name, text, page["title"] if number % 4 < 3 else None, entities, facts, coverage)


def knowledgenet(data: Path) -> Iterator[Labelled]:
    """A document's labelled sentences, joined. Each was searched for some properties, and not for the others."""
    documents: dict[int, dict[int, list[dict[str, Any]]]] = defaultdict(lambda: defaultdict(list))
    for row in read_jsonl(data / "knowledgenet" / "facts.jsonl.gz"):
        if row["property"] in _KNOWLEDGENET:
            documents[row["doc"]][row["passage_start"]].append(row)
    for passages in documents.values():
        entities: list[list[tuple[int, int]]] = []
        text, facts, searched = "", [], Counter[str]()
        for start, rows in sorted(passages.items()):
            shift = len(text) - start
            text += rows[0]["passage"] + " "
            searched.update({_KNOWLEDGENET[row["property"]] for row in rows})
            for row in (row for row in rows if row["subject"]):
                ends = ("object", "subject") if row["property"] == "CHILD_OF" else ("subject", "object")
                facts.append((len(entities), _KNOWLEDGENET[row["property"]], len(entities) + 1))
                entities += [[(row[f"{end}_start"] + shift, row[f"{end}_end"] + shift)] for end in ends]
        coverage = {property_: 0.9 * count / len(passages) for property_, count in searched.items()}
        yield Labelled("knowledgenet", text.rstrip(), None, entities, facts, coverage)


def fewrel(data: Path) -> Iterator[Labelled]:
    """Single sentences with one fact each."""
    sentences = read_json(data / "fewrel" / "val_wiki.json.gz")
    for property_, count in _FEWREL.items():
        for row in sentences[property_][:count]:
            text, places = detokenise(row["tokens"])
            entities = [[(places[run[0]][0], places[run[-1]][1]) for run in row[end][2]] for end in "ht"]
            yield Labelled("fewrel", text, None, entities, [(0, property_, 1)], {})


def tekgen(data: Path) -> Iterator[Labelled]:
    """Sentences about works that spell out both ends of their facts. The rest are too often misaligned."""
    sentences = defaultdict(list)
    for row in read_jsonl(data / "tekgen" / "sentences.jsonl.gz"):
        if row["rel"] in _TEKGEN and row["sub_label"] in row["sent"] and row["obj_label"] in row["sent"]:
            sentences[row["sent"]].append(row)
    for text, rows in sentences.items():
        names = [row[end] for row in rows for end in ("sub_label", "obj_label")]
        entities = [[(text.index(name), text.index(name) + len(name))] for name in names]
        facts = [(2 * number, row["rel"], 2 * number + 1) for number, row in enumerate(rows)]
        yield Labelled("tekgen", text, None, entities, facts, {})


def narrative(data: Path, properties: Mapping[str, str]) -> Iterator[Labelled]:
    """Novels, court hearings and speeches, as if they stated nothing. Few of their pairs are facts of these kinds."""
    folder = data / "coreference"
    spoken = (each for genre in ("court", "speech") for each in read_gum(folder / f"gum-{genre}.conllu.gz"))
    for each in (*read_litbank(folder / "litbank.jsonl.gz"), *spoken):
        yield Labelled("narrative", each.document.text, None, [], [], dict.fromkeys(properties, 1.0))
