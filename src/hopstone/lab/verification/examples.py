"""Claims whose truth is known, each with the document that it is to be checked against."""

import csv
import gzip
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from hopstone.english import words
from hopstone.nlp.sentences import split
from hopstone.query.verification.terms import content
from hopstone.records import Document
from hopstone.records.findings import Verdict

_MARKS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"'}
_ASKS_SUBJECT = re.compile(r"(?:Who|What) (?!(?:did|does|do|[kt]\w+ of)\b)(.{12,})\?")
_PAGE = 320  # words
_PAPERS = Path(__file__).with_name("papers.txt")
_ANSWERS: dict[object, Verdict] = {"yes": "supported", True: "supported", "no": "contradicted", False: "contradicted"}


class Example(NamedTuple):
    """`text` is a statement, or a question if it ends as one."""

    document: str
    text: str
    verdict: Verdict


Corpus = tuple[list[Document], list[Example]]


def wice(data: Path) -> Corpus:
    """Long sentences from Wikipedia. One that its web page supports only in part is not supported."""
    rows = list(_lines(data / "wice" / "claims.jsonl.gz"))
    pages = [Document(row["meta"]["id"], _abridged(row)) for row in rows]
    verdicts: list[Verdict] = ["supported" if row["label"] == "supported" else "unsupported" for row in rows]
    return pages, [Example(page.id, row["claim"], each) for page, row, each in zip(pages, rows, verdicts, strict=True)]


def _abridged(row: dict[str, Any]) -> str:
    """A page's title, its evidence and the other lines that have most of the claim: a quarter as much to analyse."""
    lines, claimed = [line.removeprefix("(meta data) ") for line in row["evidence"]], content(row["claim"])
    counts = Counter(term for line in lines for term in content(line) & claimed)
    shared = [sum(1 / counts[term] for term in sorted(content(line) & claimed)) for line in lines]
    kept = {0, *row["supporting_sentences"][0]}
    for at in sorted(range(len(lines)), key=lambda at: -shared[at]):
        if sum(len(lines[each].split()) for each in kept) < _PAGE:
            kept.add(at)
    return "\n\n".join(lines[at] for at in sorted(kept))


def papers() -> Corpus:
    """Made-up letters, testimony and minutes, with questions in other words: model-written and model-labelled."""
    documents, examples = [], []
    for name, text, asked in re.findall(r"(?ms)^== (\S+)\n(.+?)\n--\n(.+?)$(?=\n\n|\n\Z)", _PAPERS.read_text("utf-8")):
        documents.append(Document(name, text))
        lines = (line.split(" ", 1) for line in asked.splitlines())
        examples += [Example(name, question, _ANSWERS.get(answer, "unsupported")) for answer, question in lines]
    return documents, examples


def boolq(data: Path, count: int, chance: random.Random) -> Corpus:
    """Real questions, most of them worded quite unlike their passage."""
    rows = list(_lines(data / "boolq" / "three-label.jsonl.gz"))
    documents, examples = [], []
    for number, row in enumerate(chance.sample(rows, min(count, len(rows)))):
        question = _recased(row["question"], f"{row['title']}. {row['passage']}")
        documents.append(Document(f"boolq-{number}", row["passage"]))
        examples.append(Example(f"boolq-{number}", f"{question}?", _ANSWERS.get(row["answer"], "unsupported")))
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
        true += [Example(id, claim, "supported") for claim, answer in worded.items() if _is_sentence(claim, answer)]
    donors = {id: chance.choice(true) for id in dict.fromkeys(each.document for each in true)}
    documents = [
        Document(id, " ".join(_joined(tokens[each]) for each in (id, donor.document)[: chance.choice((1, 2))]))
        for id, donor in donors.items()
    ]
    return documents, true + [twin for each in true for twin in _twins(each, donors[each.document].text, chance)]


def _twins(true: Example, other: str, chance: random.Random) -> Iterator[Example]:
    """With one word exchanged for its like in another claim, and with a phrase of that claim added."""
    ours, theirs = (split(text)[0].span for text in (true.text, other))
    fresh = [word for word in theirs if content(word.text) - content(true.text)]
    pairs = [(old, new) for old in ours for new in fresh if old.tag_ == new.tag_ and content(old.text)]
    if pairs:
        old, new = chance.choice(pairs)
        yield Example(
            true.document, re.sub(rf"\b{re.escape(old.text)}\b", lambda _: new.text, true.text, count=1), "unsupported"
        )
    if links := [word.head for word in fresh if word.dep_ == "pobj" and word.head.lower_ != "of"]:
        phrase = " ".join(word.text for word in chance.choice(links).subtree)
        yield Example(true.document, f"{true.text[:-1]} {phrase}.", "unsupported")


def _is_sentence(claim: str, answer: str) -> bool:
    """ "What was the mill called?" and "What happened to it?" do not ask for their subject, and so give none."""
    sentence = split(claim)[0].span
    subjects = [word for word in sentence if word.dep_.startswith("nsubj")]
    is_inverted = sentence[-2].pos_ in ("VERB", "ADP") and any(word.lemma_ == "be" for word in sentence)
    is_idle = sentence.root.lemma_ in ("be", "happen")
    return len(subjects) == 1 and subjects[0].text.lower() in answer.lower() and not (is_inverted or is_idle)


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
