"""Questions with their operator and their inner steps, from four public sets and the project's own list.

Break gives a question's steps in other words, so the span of a step is the one that has most of that step's words and
fewest of the others'.
"""

import csv
import gzip
import json
import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from hopstone.english import words
from hopstone.english.morphology import lemmas
from hopstone.query.answering.grammar.form import RELATIVE, form
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Phrase, Question, Word
from hopstone.query.answering.planning.decomposition import Span, spans
from hopstone.query.answering.planning.noun_phrases import head_of, is_person, split

_CAPITAL = r"[A-ZÀ-Þ][\w.!&-]*(?:['’](?!s\b)\w+)?"
_NAME = re.compile(rf'"[^"]+"|{_CAPITAL}(?: (?:(?:of|the|de|von|van|&) )*{_CAPITAL})*(?: \([^()]*\))?')
_REFERENCE = re.compile(r"#(\d+)")
_TWO_WIKI = {"compositional": "select", "inference": "select", "bridge_comparison": "compare"}
_SIMPLE = 2000  # of QAMR's questions
_EACH_TALE = 7  # of FairytaleQA's questions
_MISFIT = 0.15  # the share of a question's words that may lie on the wrong side of a span
_OWN_WEIGHT = 4.0


@dataclass(frozen=True)
class Example:
    """`steps` has the spans that are inner steps, or None alone if none is. It is empty if that is not known.

    All that come of one question share its `key`.
    """

    source: str
    key: str
    question: Question
    operator: str | None
    steps: frozenset[Span | None] = frozenset()
    weight: float = 1.0


def examples(data: Path) -> Iterator[Example]:
    chance = random.Random(0)
    for example in (*_break(data), *_two_wiki(data), *_qamr(data, chance), *_tales(data), *_own()):
        yield example
        if chance.random() < 0.3:
            yield _in_broken_english(example, chance)


def _break(data: Path) -> Iterator[Example]:
    with gzip.open(data / "break" / "high-level.csv.gz", "rt", encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines))
    for row in rows:
        question, kinds = _question(row["question_text"]), re.findall(r"\w+", row["operators"])
        steps = [step.strip().removeprefix("return ") for step in row["decomposition"].split(";")]
        operator = _operator(question, kinds[-1], steps)
        is_of_sets = row["question_id"].startswith("DROP")  # whose steps pick from the plays of a game, and name nobody
        has_steps = operator == "select" and len(kinds) == len(steps) and not is_of_sets
        found = _inner_steps(question, steps, kinds) if has_steps else set()
        yield from _with_parts(
            Example("break", row["question_id"], question, operator, frozenset(found)), len(steps) == 2
        )


def _operator(question: Question, kind: str, steps: list[str]) -> str | None:
    """None for what no plan can do, such as the difference of two counts."""
    last, is_polar = steps[-1].lower(), form(question).is_polar
    if kind == "comparison":
        return "choose" if "true" in last else "compare"
    if re.match(r"(the )?sum\b", last):
        return "sum"
    if kind == "arithmetic":
        return "interval" if re.search(r"(?i)how (old|long|many years)", str(question)) else None
    if kind == "intersection" and re.search(r"\b(both|common|share)\b", str(question)):
        return "share"
    if is_polar:
        return "choose" if question.has("or") else "verify"
    if form(question).wh == "how many":
        return "count"
    return "select" if kind in ("select", "project", "filter", "intersection", "superlative") else None


def _inner_steps(question: Question, steps: list[str], kinds: list[str]) -> set[Span | None]:
    closures: list[set[int]] = []
    for at, step in enumerate(steps):
        closures.append({at}.union(*(closures[n - 1] for n in map(int, _REFERENCE.findall(step)) if 0 < n <= at)))
    inner = {
        int(number) - 1
        for step, kind in zip(steps, kinds, strict=True)
        if kind == "project" and not re.fullmatch(r"(the +)?name of +#\d", step)
        for number in _REFERENCE.findall(step)
    }
    if not inner:
        return {None}
    sides = (
        (
            _step_lemmas(steps[i] for i in closures[at]),
            _step_lemmas(s for i, s in enumerate(steps) if i not in closures[at]),
        )
        for at in sorted(inner & set(range(len(steps))))
    )
    return {span for ours, theirs in sides if (span := _aligned(question, ours, theirs))}


def _aligned(question: Question, ours: set[str], theirs: set[str]) -> Span | None:
    def side(word: Word) -> float:
        said = _step_lemmas([word.text])
        return ((said <= ours) - (said <= theirs)) * (1.0 if word.name or word.is_content else 0.2)

    sides = [side(word) for word in question.words]
    best = max(spans(question), key=lambda s: (round(sum(sides[s.start : s.end]), 2), s.start - s.end), default=None)
    misfit = best and sum(each for each in sides if each > 0) - sum(sides[best.start : best.end])
    return best if misfit is not None and misfit <= _MISFIT * sum(map(abs, sides)) else None


def _two_wiki(data: Path) -> Iterator[Example]:
    """Its questions come from templates, so each template is taken once, at twice the weight."""
    seen = set()
    for row in json.loads(gzip.decompress((data / "2wiki" / "questions.json.gz").read_bytes())):
        question = _question(row["question"], [title for title, _ in row["supporting_facts"]])
        template = tuple(word.lower for word in question.words)
        if template in seen or len(question.names) != (2 if "comparison" in row["type"] else 1):
            continue
        seen.add(template)
        operator = _TWO_WIKI.get(row["type"]) or ("verify" if row["answer"] in ("yes", "no") else "compare")
        operator = "verify" if form(question).is_polar and not question.has("or") else operator
        steps: set[Span | None] = {None} if row["type"] == "inference" else set()
        if row["type"] == "compositional":
            link = "'s" if question.has("_ 's") else "of"
            around = [s for s in spans(question) if _has_role(question.words[s.start : s.end], link)]
            steps = {min(around, key=lambda s: s.end - s.start)} if around else set()
        yield from _with_parts(Example("2wiki", " ".join(template), question, operator, frozenset(steps), 2.0), True)


def _has_role(phrase: Phrase, link: str) -> bool:
    """ "The director of film Ebb Tide" has, and "film Ebb Tide" has not."""
    return any(word.name for word in phrase) and any(word.lower == link for word in phrase)


def _qamr(data: Path, chance: random.Random) -> Iterator[Example]:
    """One sentence answers each of these."""
    with gzip.open(data / "qamr" / "dev.tsv.gz", "rt", encoding="utf-8") as lines:
        asked = sorted({(row[0], row[5]) for row in (line.split("\t") for line in lines) if len(row[5].split()) > 4})
    for sentence, text in chance.sample(asked, min(_SIMPLE, len(asked))):
        question = _question(text)
        yield Example("qamr", sentence, question, _plain_operator(question), frozenset([None]))


def _tales(data: Path) -> Iterator[Example]:
    """Long questions that one passage answers. Whether "the king's son" is a step is left open: either is right."""
    with gzip.open(data / "fairytaleqa" / "train.jsonl.gz", "rt", encoding="utf-8") as lines:
        tales = [json.loads(line) for line in lines]
    for tale in tales:
        explicit = [each["question"].strip() for each in tale["questions"] if each["ex-or-im1"] == "explicit"]
        for question in map(_question, explicit[:_EACH_TALE]):
            open_steps = (each for each in spans(question) if _picks_out(question.words[each.start : each.end]))
            yield Example(
                "fairytaleqa", tale["id"], question, _plain_operator(question), frozenset([None, *open_steps])
            )


def _plain_operator(question: Question) -> str | None:
    return "count" if form(question).wh == "how many" else "select" if form(question).wh else None


def _picks_out(phrase: Phrase) -> bool:
    """ "The king's son", "the owner of the mill" and "the man who built it" do. "The old man" does not."""
    at = head_of(phrase)
    link = phrase[at + 1].lower if phrase[at + 1 :] else ""
    is_owned = any(word.tag == "POS" for word in phrase) if not link else link == "of"
    is_bare = not any(word.tag.startswith(("VB", "CC", ",")) for word in phrase)
    return (link in RELATIVE and link != "when") or (is_person(phrase[at]) and is_owned and is_bare)


def _own() -> Iterator[Example]:
    """An operator, a tab, and a question with any inner step in square brackets."""
    for line in (files(__package__) / "questions.tsv").read_text("utf-8").splitlines():
        operator, text = line.split("\t")
        question = _question(re.sub(r"[][]", "", text))
        steps: set[Span | None] = {None} if operator == "select" else set()
        if "[" in text:
            start, end = (len(_question(text[: text.index(mark)].replace("[", "")).words) for mark in "[]")
            steps = {Span(start, end)}
        yield from _with_parts(Example("own", text, question, operator, frozenset(steps), _OWN_WEIGHT), True)


def _with_parts(example: Example, has_two_steps: bool) -> Iterator[Example]:
    """The two halves of a question of two steps are questions of one."""
    yield example
    for span in filter(None, example.steps if has_two_steps else ()):
        for part in split(example.question, *span, Named.slot(1)):
            yield Example("parts", example.key, part, None, frozenset([None]), example.weight / 2)


def _in_broken_english(example: Example, chance: random.Random) -> Example:
    """Without most of its articles, and perhaps without its auxiliary."""
    row = example.question.words
    odds = (0.7 if w.lower in ("a", "an", "the") else 0.3 if w.is_auxiliary and at else 0 for at, w in enumerate(row))
    kept = [at for at, each in enumerate(odds) if chance.random() >= each]
    moved = (span and Span(*(sum(at < edge for at in kept) for edge in span)) for span in example.steps)
    question = Question(*(row[at] for at in kept))
    return Example("broken", example.key, question, example.operator, frozenset(moved), example.weight)


def _question(text: str, titles: Iterable[str] = ()) -> Question:
    """With no collection to ask, a name is one of the `titles` or else a run of capitals."""
    known = "|".join(re.escape(each.partition(" (")[0]) for each in sorted(titles, key=len, reverse=True))
    pattern = re.compile(rf"(?i)(?:{known})(?: \([^()]*\))?") if known else _NAME
    first = text.partition(" ")[0]
    parts: list[str | Named] = []
    at = 0
    for match in pattern.finditer(text, len(first) if first.lower() in words("function") and not known else 0):
        parts += [text[at : match.start()], Named(match[0].strip('"'), (), frozenset())]
        at = match.end()
    return Question(*parts, text[at:])


def _step_lemmas(texts: Iterable[str]) -> set[str]:
    return {each for text in texts for each in lemmas(_REFERENCE.sub("", text))}
