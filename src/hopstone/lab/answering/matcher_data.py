"""Questions with their texts and answers, for the matcher to learn from."""

import gzip
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"', "--": "–"}
_TIGHT = re.compile(r"[.,;:!?)%\]]|'[a-z]*|n't")

# Ways to ask for the object of a KnowledgeNet fact, given its subject; and then for the subject, given its object.
_WORDINGS = {
    "DATE_OF_BIRTH": ("When was # born|In what year was # born|What is #'s date of birth|What was #'s birthday", ""),
    "DATE_OF_DEATH": ("When did # die|In which year did # die|What was the date of #'s death", ""),
    "PLACE_OF_BIRTH": ("Where was # born|What is #'s place of birth|In which town was # born|Where is # from", ""),
    "PLACE_OF_RESIDENCE": ("Where did # live|In which city does # reside|Where was #'s home", ""),
    "NATIONALITY": ("What nationality is #|What was #'s nationality|Which country is # from", ""),
    "EDUCATED_AT": ("Where did # study|Where was # educated|Which school did # attend|Where did # graduate", ""),
    "EMPLOYEE_OR_MEMBER_OF": ("Where did # work|Which organization did # join|Who employed #", "Who worked for #"),
    "POLITICAL_AFFILIATION": ("Which party did # belong to|What was #'s political party", ""),
    "SPOUSE": ("Whom did # marry|Who was #'s spouse|To whom was # married|Who married #", ""),
    "CHILD_OF": ("Who was #'s parent|Whose child was #|Who were the parents of #", "Who is #'s child"),
    "FOUNDED_BY": ("Who founded #|Who was the founder of #|By whom was # set up", "What did # found|What did # start"),
    "DATE_FOUNDED": ("When was # founded|In what year was # established|When did # begin", ""),
    "HEADQUARTERS": ("Where is # based|Where are the headquarters of #|In which city is # located", ""),
    "CEO": ("Who is the chief executive of #|Who runs #|Who heads #", "Which company does # lead"),
    "SUBSIDIARY_OF": ("Who owns #|What is the parent company of #", "Which company does # own"),
}
_OF_COMPANIES = ("FOUNDED_BY", "DATE_FOUNDED", "HEADQUARTERS", "CEO", "SUBSIDIARY_OF")
# Facts that a sentence seldom tells in passing, so that one with no label and none of these cues does not tell them.
_CUES = {
    "DATE_OF_BIRTH": r"born|\(|b\.",
    "DATE_OF_DEATH": r"die|death|kill|pass|\(|d\.",
    "PLACE_OF_BIRTH": r"born|native|from|\(",
    "EDUCATED_AT": r"stud|educ|attend|grad|school|univ|college|degree|acad|inst",
    "SPOUSE": r"marr|wife|husband|wed|spouse|widow|divorc",
    "CHILD_OF": r"son|daughter|child|father|mother|parent|born",
}


class Asking(NamedTuple):
    """No `answers` if the text does not say. `about` has the type of the `#` in a question, and its place."""

    question: str
    answers: list[str]
    about: tuple[str, int, int] | None = None


@dataclass(frozen=True)
class Lesson:
    source: str
    text: str
    askings: list[Asking]
    title: str | None = None


def qamr(data: Path, each: int = 10) -> Iterator[Lesson]:
    """Crowd-written questions that a sentence answers in its own words. The short ones are stilted."""
    rows = defaultdict(list)
    for row in _lines(data / "qamr" / "dev.tsv.gz"):
        rows[row.split("\t")[0]].append(row.split("\t"))
    sentences = dict(line.split("\t") for line in _lines(data / "qamr" / "wiki-sentences.tsv.gz"))
    for id, questions in rows.items():
        tokens = [_BRACKETS.get(token, token) for token in sentences[id].split()]
        natural = [row for row in questions if len(row[5].split()) > 4 and re.match(r"(?i)(\w+ )?(wh|how)", row[5])]
        random.Random(id).shuffle(natural)
        natural.sort(key=lambda row: bool(re.match(r"(?i)what (is|was|are|were|has|does)\b", row[5])))
        askings = [Asking(row[5], [_joined([tokens[int(i)] for i in row[6].split()])]) for row in natural[:each]]
        yield Lesson("qamr", _joined(tokens), askings)


def knowledgenet(data: Path, most: int = 1100) -> Iterator[Lesson]:
    """Facts asked for in set wordings, which the sentence seldom shares; and facts that it does not tell."""
    rows = defaultdict(list)
    for row in map(json.loads, _lines(data / "knowledgenet" / "facts.jsonl.gz")):
        if row["subject"] and len(row["passage"]) < 260:
            rows[row["passage"]].append(row)
    chance = random.Random(0)
    for text in chance.sample(sorted(rows), min(most, len(rows))):
        yield Lesson("knowledgenet", text, list(_facts(text, rows[text], chance)))


def written() -> Iterator[Lesson]:
    """The project's own passages and questions, which paraphrase more freely than the crowd does."""
    for block in (files(__package__) / "passages.txt").read_text("utf-8").split("\n\n")[1:]:
        heading, *lines = block.strip().splitlines()
        title, _, text = heading.rpartition(" :: ")
        pairs = (line.partition("? ") if "? " in line else (line[:-1], "", "") for line in lines)
        askings = [Asking(f"{question}?", answers.split(" | ") if answers else []) for question, _, answers in pairs]
        yield Lesson("written", text, askings, title or None)


def _facts(text: str, rows: list[dict[str, Any]], chance: random.Random) -> Iterator[Asking]:
    answers = defaultdict(list)
    for row in rows:
        for way, (given, wanted) in enumerate((("subject", "object"), ("object", "subject"))):
            place = (row[f"{given}_start"] - row["passage_start"], row[f"{given}_end"] - row["passage_start"])
            is_company = (row["property"] in _OF_COMPANIES) != bool(way) or (way and "EMPLOYEE" in row["property"])
            type_ = "organization" if is_company and row["property"] != "CHILD_OF" else "person"
            if _WORDINGS[row["property"]][way] and row[wanted]["text"][:1].isalnum():
                answers[row["property"], way, (type_, *place)].append(row[wanted]["text"])
    chosen = chance.sample(sorted(answers), min(len(answers), 2))
    for property_, way, about in chosen:
        yield Asking(chance.choice(_WORDINGS[property_][way].split("|")), answers[property_, way, about], about)
    untold = [property_ for property_, cue in _CUES.items() if not re.search(cue, text, re.IGNORECASE)]
    for _, _, about in chosen[:1]:
        if untold and about[0] == "person":
            yield Asking(chance.choice(_WORDINGS[chance.choice(untold)][0].split("|")), [], about)


def _joined(tokens: list[str]) -> str:
    return "".join(token if _TIGHT.fullmatch(token) else f" {token}" for token in tokens).replace("( ", "(").strip()


def _lines(path: Path) -> list[str]:
    return gzip.decompress(path.read_bytes()).decode().splitlines()
