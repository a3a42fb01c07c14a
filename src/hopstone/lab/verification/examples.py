"""Claims whose truth is known, each with the document that it is to be checked against."""

import csv
import gzip
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from hopstone.english import words
from hopstone.nlp.sentences import split
from hopstone.query.verification.terms import content
from hopstone.records import Document

_MARKS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"'}
_ASKS_SUBJECT = re.compile(r"(?:Who|What) (?!(?:did|does|do|[kt]\w+ of)\b)(.{12,})\?")


class Example(NamedTuple):
    document: str
    claim: str
    is_supported: bool


Corpus = tuple[list[Document], list[Example]]


def wice(data: Path) -> Corpus:
    """Long sentences from Wikipedia. One that its web page supports only in part is not supported."""
    rows = list(_lines(data / "wice" / "claims.jsonl.gz"))
    pages = [Document(row["meta"]["id"], "\n\n".join(row["evidence"]).replace("(meta data) ", "")) for row in rows]
    return pages, [Example(row["meta"]["id"], row["claim"], row["label"] == "supported") for row in rows]


def boolq(data: Path, count: int, chance: random.Random) -> Corpus:
    """Questions as statements, which a "yes" supports. Most are worded quite unlike their passage."""
    rows = list(_lines(data / "boolq" / "three-label.jsonl.gz"))
    documents, examples = [], []
    for number, row in enumerate(chance.sample(rows, min(count, len(rows)))):
        if claim := _statement(_recased(row["question"], f"{row['title']}. {row['passage']}")):
            documents.append(Document(f"boolq-{number}", row["passage"]))
            examples.append(Example(f"boolq-{number}", claim, row["answer"] is True))
    return documents, examples


def qamr(data: Path, count: int, chance: random.Random) -> Corpus:
    """Short claims: a question with its answer put in. Each has two false twins, which differ from it very little.

    Half of the documents also have the sentence from which a twin's odd words come, so that no word of it is lacking.
    """
    tokens = {
        id: [_MARKS.get(t, t) for t in text.split()] for id, text in _table(data / "qamr" / "wiki-sentences.tsv.gz")
    }
    asked: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for row in _table(data / "qamr" / "dev.tsv.gz"):
        if match := _ASKS_SUBJECT.fullmatch(row[5]):
            asked[row[0]].append((_joined([tokens[row[0]][int(at)] for at in row[6].split()]), match[1]))
    true = []
    for id in chance.sample(sorted(asked), min(count, len(asked))):
        worded = {f"{answer[0].upper()}{answer[1:]} {rest}.": answer for answer, rest in asked[id][:3]}
        true += [Example(id, claim, True) for claim, answer in worded.items() if _is_sentence(claim, answer)]
    donors = {id: chance.choice(true) for id in dict.fromkeys(each.document for each in true)}
    documents = [
        Document(id, " ".join(_joined(tokens[each]) for each in (id, donor.document)[: chance.choice((1, 2))]))
        for id, donor in donors.items()
    ]
    return documents, true + [twin for each in true for twin in _twins(each, donors[each.document].claim, chance)]


def _twins(true: Example, other: str, chance: random.Random) -> Iterator[Example]:
    """With one word exchanged for its like in another claim, and with a phrase of that claim added."""
    ours, theirs = (split(text)[0].span for text in (true.claim, other))
    fresh = [word for word in theirs if content(word.text) - content(true.claim)]
    pairs = [(old, new) for old in ours for new in fresh if old.tag_ == new.tag_ and content(old.text)]
    if pairs:
        old, new = chance.choice(pairs)
        yield Example(
            true.document, re.sub(rf"\b{re.escape(old.text)}\b", lambda _: new.text, true.claim, count=1), False
        )
    if links := [word.head for word in fresh if word.dep_ == "pobj" and word.head.lower_ != "of"]:
        phrase = " ".join(word.text for word in chance.choice(links).subtree)
        yield Example(true.document, f"{true.claim[:-1]} {phrase}.", False)


def _is_sentence(claim: str, answer: str) -> bool:
    """ "What was the mill called?" and "What happened to it?" do not ask for their subject, and so give none."""
    sentence = split(claim)[0].span
    subjects = [word for word in sentence if word.dep_.startswith("nsubj")]
    is_inverted = sentence[-2].pos_ in ("VERB", "ADP") and any(word.lemma_ == "be" for word in sentence)
    is_idle = sentence.root.lemma_ in ("be", "happen")
    return len(subjects) == 1 and subjects[0].text.lower() in answer.lower() and not (is_inverted or is_idle)


def _statement(question: str) -> str | None:
    """ "Is carbon a metal" as "Carbon is a metal.", if the parser finds its subject."""
    sentence = split(f"{question[0].upper()}{question[1:]}?")[0].span
    subject = next((word for word in sentence if word.dep_ in ("nsubj", "nsubjpass", "expl")), None)
    if not subject or subject.left_edge.i != 1 or sentence[0].lower_ not in words("auxiliary"):
        return None
    end = subject.right_edge.i + 1
    text = f"{sentence[1:end].text} {sentence[0].lower_} {sentence[end:-1].text}."
    return text[0].upper() + text[1:] if end < len(sentence) - 1 else None


def _recased(question: str, passage: str) -> str:
    """The questions are all in lower case."""
    written = re.findall(r"\w+", passage)
    capitals = {word.lower(): word for word in written if word.lower() not in {*written, *words("function")}}
    return " ".join(capitals.get(word, word) for word in question.split())


def _joined(tokens: list[str]) -> str:
    return re.sub(r" (?=[,.;:)%]|'s\b|n't\b)|(?<=[($]) ", "", " ".join(tokens))


def _lines(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


def _table(path: Path) -> Iterator[list[str]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
