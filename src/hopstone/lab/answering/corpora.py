"""Documents with questions about them, some of which they cannot answer, to calibrate `ask` on."""

import gzip
import itertools
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hopstone.english.names import fold
from hopstone.lab.coreference.gum import read_gum
from hopstone.lab.coreference.litbank import read_litbank
from hopstone.lab.relations.corpora import detokenise
from hopstone.records import Document

_WITHHELD = 0.3  # the share of QAMR's sentences that are left out, so that their questions have no answer
_SECTIONS_WITHHELD = 0.12  # likewise, of a tale's
_PER_TALE = 14
_LONGEST_ANSWER = 8  # words
_CHARACTER = re.compile(r"(?<=did )(?:[A-Z]\w+|the (?:king|queen|prince|princess|giant|fox|wife|boy|girl))(?= [a-z])")
_PER_DOCUMENT = 3, 2  # DocRED questions with an answer, and without
_PTB = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"', "`": "'"}


@dataclass(frozen=True)
class Case:
    """`answers` is empty if the documents don't say. A question that `is_local` is asked of its own document only."""

    source: str
    document: str
    question: str
    answers: tuple[str, ...]
    is_local: bool = False


Corpus = tuple[list[Document], list[Case]]
_Wordings = dict[str, tuple[list[str], list[str]]]  # for each property, the types that have it and the questions


def corpora(data: Path) -> Corpus:
    parts = (
        written(data),
        fairytales(data, 50, random.Random(0)),
        qamr(data, 25, random.Random(0)),
        docred(data, 70, random.Random(0)),
    )
    return [each for documents, _ in parts for each in documents], [each for _, cases in parts for each in cases]


def written(data: Path) -> Corpus:
    """The project's own questions, on novels, hearings, interviews and news."""
    folder = data / "coreference"
    labelled = [*read_litbank(folder / "litbank.jsonl.gz")]
    labelled += [each for path in sorted(folder.glob("gum-*.conllu.gz")) for each in read_gum(path)]
    texts = {re.sub(r"(?<=\d)_.*", "", each.document.id): each.document for each in labelled}
    documents, cases = [], []
    for line in _lines("questions.txt"):
        if line.startswith("@"):
            id, length, *narrator = line.split()[1:]
            text, turns = texts[id].text[: int(length)], texts[id].turns
            turns = tuple(replace(turn, end=min(turn.end, len(text))) for turn in turns if turn.start < len(text))
            documents.append(Document(id, text, author=" ".join(narrator) or None, turns=turns))
        else:
            question, *answers = line.split(" | ")
            cases.append(Case("written", documents[-1].id, question, tuple(answers)))
    return documents, cases


def fairytales(data: Path, tales: int, chance: random.Random) -> Corpus:
    """Experts' questions that have a short answer. Some lose their evidence, and some are asked of another person."""
    with gzip.open(data / "fairytaleqa" / "train.jsonl.gz", "rt", encoding="utf-8") as lines:
        every = [json.loads(line) for line in lines]
    documents, cases = [], []
    for tale in chance.sample(every, min(tales, len(every))):
        kept = {number: text for number, text in tale["sections"].items() if chance.random() > _SECTIONS_WITHHELD}
        documents.append(Document(tale["id"], "\n\n".join(kept.values())))
        rows = [row for row in tale["questions"] if 0 < len(row["answer1"].split()) <= _LONGEST_ANSWER]
        rows = [row for row in rows if row["ex-or-im1"] == "explicit"]
        own = []
        for row in chance.sample(rows, min(len(rows), _PER_TALE)):
            is_told = not kept.keys().isdisjoint(re.findall(r"\d+", row["cor_section"]))
            has_words = " ".join(fold(row["answer1"])) in " ".join(fold(documents[-1].text))
            if is_told == has_words:  # a reworded answer cannot be graded
                own.append(Case("tales", tale["id"], row["question"], (row["answer1"],) * is_told, is_local=True))
        cases += [*own, *itertools.islice(_of_another(own, list(kept.values()), chance), 1)]
    return documents, cases


def _of_another(cases: list[Case], sections: list[str], chance: random.Random) -> Iterator[Case]:
    """Each question with its character swapped for one who is in no section that has the answer."""
    characters = sorted({name for case in cases for name in _CHARACTER.findall(case.question)})
    for case in (case for case in cases if case.answers and _CHARACTER.search(case.question)):
        scene = " ".join(text.lower() for text in sections if case.answers[0].lower() in text.lower())
        absent = [name for name in characters if name.lower() not in scene and name not in case.question]
        if scene and absent:
            yield replace(case, question=_CHARACTER.sub(chance.choice(absent), case.question, count=1), answers=())


def qamr(data: Path, articles: int, chance: random.Random) -> Corpus:
    """Crowd-written questions. One must name something to be asked of a whole collection."""
    tokens = {
        id: [_PTB.get(t, t) for t in text.split()] for id, text in _table(data / "qamr" / "wiki-sentences.tsv.gz")
    }
    asked: dict[str, list[list[str]]] = defaultdict(list)
    for row in _table(data / "qamr" / "dev.tsv.gz"):
        asked[row[0]].append(row)
    by_article: dict[str, list[str]] = defaultdict(list)
    for id in sorted(asked, key=lambda id: [part.zfill(9) for part in id.split(":")]):
        by_article[id.rsplit(":", 2)[0]].append(id)
    documents, cases = [], []
    for article in chance.sample(sorted(by_article), min(articles, len(by_article))):
        kept = [id for id in by_article[article] if chance.random() > _WITHHELD]
        documents.append(Document(article, " ".join(detokenise(tokens[id])[0] for id in kept)))
        for id in by_article[article]:
            rows = [row for row in asked[id] if len(row[5].split()) > 4 and re.search(r" [A-Z]", row[5])]
            for row in chance.sample(rows, min(len(rows), 2)):
                spans = [row[6], *(each.partition(":")[2] for each in row[7:])]
                answers = (" ".join(tokens[id][int(i)] for i in span.split()) for span in spans if span[:1].isdigit())
                cases.append(Case("qamr", article, row[5], tuple(answers) if id in kept else ()))
    return documents, cases


def docred(data: Path, pages: int, chance: random.Random) -> Corpus:
    """Questions made from Re-DocRED's facts, and the same questions about those of whom a page has no such fact."""
    wordings = _wordings(data)
    documents, cases = [], []
    for number, page in enumerate(_json(data / "docred" / "revised_train.json.gz")[:pages]):
        text = detokenise([token for sentence in page["sents"] for token in sentence])[0]
        documents.append(Document(page["title"], text, page["title"] if number % 2 else None))
        found = list(_questions(page, wordings, chance))
        chance.shuffle(found)
        cases += [each for each in found if each.answers][: _PER_DOCUMENT[0]]
        cases += [each for each in found if not each.answers][: _PER_DOCUMENT[1]]
    return documents, cases


def two_wiki(data: Path) -> dict[str, list[str]]:
    """For each relation, how 2WikiMultihopQA asks for it once the bridge has a name: "Where did {} die?"."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for row in (row for row in _json(data / "2wiki" / "questions.json.gz") if row["type"] == "compositional"):
        name = rf"{re.escape(row['evidences'][0][0])}(?: \([^()]*\))?"
        bridge = rf"the \w+ of (?:film |song )?{name}|{name}'s \w+"
        wording, found = re.subn(bridge, "{}", row["question"], flags=re.I)
        counts[row["evidences"][1][1]][wording] += found
    return {relation: [text for text, n in seen.items() if n > 2] for relation, seen in counts.items()}


def _wordings(data: Path) -> _Wordings:
    labels = json.loads((data / "docred" / "rel_info.json").read_text("utf-8"))
    observed = two_wiki(data)
    wordings = {}
    for line in _lines("wordings.txt"):
        head, *questions = line.split(" | ")
        property, *types = head.split()
        wordings[property] = types, questions + observed.get(labels.get(property, ""), [])
    return wordings


def _questions(page: dict[str, Any], wordings: _Wordings, chance: random.Random) -> Iterator[Case]:
    entities = page["vertexSet"]
    names = [
        sorted({detokenise(m["name"].split())[0] for m in mentions}, key=lambda n: (-len(n), n))
        for mentions in entities
    ]
    values: dict[tuple[int, str], list[str]] = defaultdict(list)
    stated: set[tuple[int, str]] = set()
    for label in page["labels"]:
        for key, other in (((label["h"], label["r"]), label["t"]), ((label["t"], f"{label['r']}^"), label["h"])):
            values[key] += names[other]
            stated |= {key} if label["evidence"] else set()
    held = {property for _, property in stated}
    for number, mentions in enumerate(entities):
        for property, (types, questions) in wordings.items():
            is_stated, is_absent = (number, property) in stated, (number, property) not in values
            is_tempting = property in held or (len(mentions) > 1 and chance.random() < 0.3)
            is_common = property in ("P17", "P131", "P27") and chance.random() < 0.85
            if mentions[0]["type"] in types and not is_common and (is_stated or (is_absent and is_tempting)):
                question = chance.choice(questions).format(names[number][0])
                yield Case("docred", page["title"], question, tuple(values.get((number, property), ())))


def _lines(name: str) -> list[str]:
    return [line for line in Path(__file__).with_name(name).read_text("utf-8").splitlines() if not line.startswith("#")]


def _table(path: Path) -> Iterator[list[str]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from (line.rstrip("\n").split("\t") for line in lines)


def _json(path: Path) -> Any:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return json.load(file)
