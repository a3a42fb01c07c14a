"""What speaks for and against a candidate, as numbers of about one size."""

import functools
import math
import re

from hopstone.english import lemma, words
from hopstone.english.names import fold
from hopstone.models.entailment import judge
from hopstone.query.answering.finding.candidates import NAMED_TYPES, Candidate
from hopstone.query.answering.grammar.form import form, kind_of
from hopstone.query.answering.grammar.frames import frame, kind_wanted
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.grammar.statements import statement
from hopstone.query.answering.matching.lexicon import likeness

DENIAL = re.compile(r"\b(?:not|never|no|neither|nor|none|nobody|nothing|without)\b(?! only)|n['’]t\b", re.IGNORECASE)
_PLAIN_DENIAL = re.compile(r"\b(?:not|never|none|refused|rejected|withdrawn|abandoned)\b(?! only)|n['’]t\b", re.I)
_BUT_FOR = re.compile(r"\bhad (?:he|she|it|they|I|we) not\b")  # which says that it did happen
_POINTS_BACK = re.compile(r"\b(?:it|its|they|their|this|these)\b", re.IGNORECASE)
ALIKE = 0.5  # the likeness at which a sentence has a word
_CONVINCED = 3.0  # the reader's log-odds at which it outweighs an entity's type, which may be wrong
_CONTRADICTED = 0.8
_FITTING = {"place": ("place", "organization"), "organization": ("organization", "place"), "group": ("group", "place")}
_YEAR = re.compile(r"\b\d{4}\b")
NUMBER = re.compile(
    r"\d|\b(?:once|twice|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|hundred|thousand|million|dozen)",
    re.I,
)


def plain_signals(question: Question, candidate: Candidate, rival_fact: float) -> dict[str, float]:
    """Those that need neither the reader nor the entailment model. `rival_fact` is a fact's for another answer."""
    source = candidate.source
    here = source.lead.text + source.shown(each for each in source.sentences if each.id in candidate.sentences)
    asked = [word.lower for word in question.words if word.is_content]
    in_sentence, in_passage = coverage(asked, here), coverage(asked, source.lead.text + source.context.text)
    fit = _fit(kind_wanted(question), candidate)
    return {
        "fact": candidate.fact,
        "rival_fact": rival_fact,
        "graph": candidate.match.score if candidate.match else 0.0,
        "standing": source.standing,
        "words_in_sentence": _mean(in_sentence),
        "words_in_passage": _mean(in_passage),
        "names_in_sentence": _mean([_is_named(name, candidate, here) for name in question.names]),
        "fits": float(fit > 0),
        "misfits": float(fit < 0),
        "cannot_fit": float(fit < -1),
        "denied": float(bool(DENIAL.search(here)) and not DENIAL.search(str(question))),
        "of_another": float(is_of_another(question, here, candidate.text)),
        "length": math.log1p(len(asked) + len(question.names)),
    }


def reader_signals(candidate: Candidate) -> dict[str, float]:
    margin, best = (max(min(each or 0.0, 12.0), -12.0) for each in (candidate.margin, candidate.best_margin))
    return {
        "reader_for": max(margin, 0.0) / 5,
        "reader_against": max(-margin, 0.0) / 5,
        "reader_prefers_another": min(best - margin, 10.0) / 5,
    }


def is_ruled_out(question: Question, candidate: Candidate) -> bool:
    """Faults that are too rare to learn and too grave to weigh: a relative's fact, a date for a place."""
    signals = candidate.signals
    is_unvouched = not candidate.fact and (candidate.margin or 0.0) < _CONVINCED
    return bool(
        signals["of_another"]
        or candidate.source.is_denied(candidate.start, candidate.end)
        or signals["cannot_fit"]
        or (is_unvouched and signals["misfits"] and candidate.entities)
        or (not candidate.fact and _lacks_kinship(question, candidate))
        or _is_of_something_else(question, candidate)
    )


def _is_of_something_else(question: Question, candidate: Candidate) -> bool:
    """Asked when "the ward" opened, a sentence about the hospital will not do if another has the ward."""
    shape, source = form(question), candidate.source
    if shape.auxiliary is None or shape.verb is None:
        return False
    subject = question.words[shape.auxiliary + 1 : shape.verb]
    if not all(word.tag.startswith(("DT", "NN", "JJ", "POS")) for word in subject) or not subject[-1].lower:
        return False
    noun, said = subject[-1].singular, source.shown(source.holding(candidate.start, candidate.end))
    is_here = max(coverage([noun], said)) >= ALIKE or _POINTS_BACK.search(said)
    return not is_here and kind_of(subject[-1]) != "person" and noun in fold(source.context.text)


def _lacks_kinship(question: Question, candidate: Candidate) -> bool:
    """No one is a wife or a father by a sentence that has no word for marriage or descent."""
    wanted, source = frame(question), candidate.source
    if wanted is None or wanted.labels[0] not in words("kin"):
        return False
    said = {lemma(word) or word for word in fold(source.shown(source.holding(candidate.start, candidate.end)))}
    return said.isdisjoint(_relatives() | words("kinship"))


def is_denied(question: Question, candidate: Candidate) -> bool:
    """Whether the sentence denies what the question takes for granted: "The school was planned but never built"."""
    source = candidate.source
    said = source.shown(source.holding(candidate.start, candidate.end))
    if candidate.fact or not _PLAIN_DENIAL.search(_BUT_FOR.sub("", said)) or DENIAL.search(str(question)):
        return False
    return judge().weigh(said, statement(question, candidate.text)).contradicted > _CONTRADICTED


def is_of_another(question: Question, sentence: str, answer: str = "") -> bool:
    """Whether a sentence is about someone's relative ("Ada's father was born ...") and the question is about Ada."""
    if form(question).kind == "person" or set(fold(f"{question} {answer}")) & _relatives():
        return False
    for name in (name.plain for name in question.names if sentence.count(name.plain) == 1):
        owner = re.escape(name)
        subject = re.match(rf"(?:[^,]*, )?(?:{owner}['’]s( \w+( \w+)?)|[Tt]he( \w+( \w+)?) of {owner} )", sentence)
        if subject and set(fold(subject[1] or subject[3])) & _relatives():
            return True
    return False


@functools.cache
def _relatives() -> frozenset[str]:
    return words("kin") | {f"{word}s" for word in words("kin")} | {"children"}


def coverage(asked: list[str], text: str) -> list[float]:
    """How nearly a text has each of some words, from 0 to 1."""
    said = {lemma(word) or word for word in fold(text) if word not in words("function")}
    wanted = (lemma(part) or part for word in asked for part in fold(word))
    return [max((likeness(word, other) for other in said), default=0.0) for word in wanted]


def _is_named(name: Named, candidate: Candidate, text: str) -> float:
    """1 if the evidence mentions the name's bearer, and a half if they are only what the document is about."""
    source = candidate.source
    if name.ids & ({m.entity for m in source.mentions if m.sentence in candidate.sentences} | source.lead.entities):
        return 1.0
    if name.ids & source.subjects:
        return 0.5
    written = set(fold(name.plain)) - words("function", "honorific")
    share = len(written & set(fold(text))) / max(len(written), 1)
    return 0.0 if name.type == "person" else share if share >= 0.5 else 0.0


def _fit(kind: str, candidate: Candidate) -> int:
    """Whether it is the kind of thing asked for: 1 yes, 0 no telling, -1 it seems not, -2 it cannot be."""
    types = {each.entity.type for each in candidate.entities}
    is_numeric = bool(NUMBER.search(candidate.text))
    if kind == "date":  # "after the war" will do, and "Leeds" will not
        return 1 if "date" in types else -2 if types and types <= {"person", "place"} and _is_bare(candidate) else -1
    if kind == "number":
        is_year = types == {"date"} and _is_bare(candidate) and _YEAR.search(candidate.text)
        return -2 if is_year else 1 if is_numeric else -1
    if types & set(_FITTING.get(kind, (kind,))):
        return 1
    unfit = {"date", "number", *({"group"} if kind == "place" else ())}
    if kind not in (*NAMED_TYPES, "group") or not types or not _is_bare(candidate):
        return -(kind == "place" and types == {"date"})
    return (
        -2
        if types <= unfit
        else -(types == {"group"} or ((kind == "person") != ("person" in types) and "organization" not in types))
    )


def _is_bare(candidate: Candidate) -> bool:
    """Whether it is its mentions and little else."""
    inside = sum(min(each.end, candidate.end) - max(each.start, candidate.start) for each in candidate.mentions)
    return candidate.end - candidate.start - inside <= 4


def _mean(values: list[float]) -> float:
    return sum(values) / len(values) if values else 1.0
