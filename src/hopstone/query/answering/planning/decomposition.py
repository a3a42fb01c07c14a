"""The two choices that are learned: which operator a question takes, and which of its spans is an inner step.

Each is a log-linear model, which scores every alternative by its features and normalises the scores.
"""

import functools
import gzip
import itertools
import json
import math
from collections.abc import Iterable, Iterator, Mapping
from importlib.resources import files
from typing import NamedTuple, TypeVar

from hopstone.english import classes
from hopstone.query.answering.grammar.form import BE, RELATIVE, WH, form, kind_of
from hopstone.query.answering.grammar.question import Phrase, Question, Word
from hopstone.query.answering.planning.noun_phrases import head_of, is_person

OPERATORS = ("select", "count", "sum", "interval", "compare", "choose", "share", "verify")
WEIGHTS = "weights.json.gz"

_T = TypeVar("_T")
_IN_PHRASE = ("DT", "JJ", "NN", "CD", "PRP$")
_BEFORE_NOUN = ("DT", "JJ", "POS", "PRP$", "WDT", "WP$")
_NEVER_LAST = ("DT", "CC", "POS", "PRP$", "W", ",", ":", "-LRB-", "MD")
_ASKS_NOTHING = ("name", "call", "title")
_SUBORDINATE = ("after", "as", "because", "before", "if", "since", "so", "until", "when", "while")


class Span(NamedTuple):
    """Words `start` to `end` of a question."""

    start: int
    end: int


def operators(question: Question) -> list[tuple[str, float]]:
    """Each with its probability, likeliest first."""
    features = operator_features(question)
    return _ranked({each: [f"{each}|{feature}" for feature in features] for each in OPERATORS})


def inner_steps(question: Question) -> list[tuple[Span | None, float]]:
    """Each span with the probability that it must be answered first, likeliest first. None stands for no such span."""
    return _ranked({span: span_features(question, span) for span in (None, *spans(question))})


def operator_features(question: Question) -> list[str]:
    row, shape = question.words, form(question)
    tokens = ["^", *(classes("comparing").get(word.lower) or _token(word) for word in row), "$"]
    pairs = (" ".join(pair) for pair in itertools.pairwise(tokens))
    asked = f"asks={shape.wh} {shape.noun.singular if shape.noun else ''}"
    has_degree = any(word.lower in classes("comparing") or word.tag in ("JJR", "RBR", "JJS") for word in row)
    mood = f"mood={shape.is_polar} {shape.wh.startswith('how')} {has_degree} {'or' in tokens}"
    return sorted({*tokens, *pairs, asked, mood, f"wh={shape.wh}"})


def spans(question: Question) -> list[Span]:
    """The stretches that could be a description, and that leave something to ask once they have a name."""
    row, shape = question.words, form(question)
    wh = next((at for at in range(shape.start, shape.end) if row[at].lower in WH), len(row))
    starts = (at for at in range(len(row)) if _may_open(row, at) or (at == 0 and shape.start > 1))
    every = (Span(start, end) for start in starts for end in range(start + 2, (wh if start <= wh else len(row)) + 1))
    return [span for span in every if _describes(question, span) and _leaves_something(question, span)]


def _describes(question: Question, span: Span) -> bool:
    row, shape, (start, end) = question.words, form(question), span
    inside, following = row[start:end], row[end : end + 1]
    is_cut = inside[-1].tag.startswith(_NEVER_LAST) or any(_is_compound(inside[-1], word) for word in following)
    is_cut |= end <= shape.start and inside[-1].tag in ("IN", "TO") and row[end].tag == "DT"
    is_prefix = start == 0 and end <= shape.start  # "Ada sailed in a ship | that was built in what town"
    is_clause = bool(inside[0].name) and not (is_prefix or inside[1].tag.startswith(("POS", "NN", "JJ", "CD")))
    is_clause |= start > shape.end and row[start - 1].lower in RELATIVE and _unattached(inside) > 0  # where | it sank
    is_phrase = not (is_cut or is_clause or any(word.text == "." for word in row[start:]))
    return is_phrase and any(word.is_noun for word in inside) and not (_is_named(inside) or _only_defines(inside))


def _leaves_something(question: Question, span: Span) -> bool:
    """More than "Who was #1?" or "What was #1 called?", and a verb for any "did"."""
    row, shape = question.words, form(question)
    rest, verb = (*row[: span.start], *row[span.end :]), shape.verb
    if verb is not None and shape.auxiliary is not None and row[shape.auxiliary].lemma == "do":
        return not span.start <= verb < span.end or any(word.may_be_bare_verb for word in row[span.end :])
    is_placed = row[0].lower == "where" and rest[-1].tag == "IN"
    return is_placed or any(word.name or (word.is_content and word.lemma not in _ASKS_NOTHING) for word in rest)


def span_features(question: Question, span: Span | None) -> Iterator[str]:
    row, shape = question.words, form(question)
    if span is None:
        yield from ("whole", f"whole length={len(row) // 4}", f"whole wh={shape.wh} {shape.start > 1}")
        return
    start, end = span
    inside, rest = row[start:end], (*row[:start], *row[end:])
    before, after = _edge(row, start - 1), _edge(row, end)
    at = head_of(inside)
    head, link = inside[at], _edge(inside, at + 1) if inside[0].name is None else "owned"
    tags = _tags(inside)
    verbs, clauses = sum(w.tag.startswith("VB") for w in inside), sum(w.lower in RELATIVE for w in inside)
    verb = "none" if shape.verb is None else "next" if shape.verb == end else start <= shape.verb < end
    place = "prefix" if start == 0 and shape.start > end - 1 else "after" if start >= shape.end else "before"
    outer = _tags(row[:start])[-3:], _tags(row[end:])[:3]
    yield from (
        f"first={_edge(row, start)}",
        f"last={_edge(row, end - 1)}",
        f"before={before}",
        f"after={after}",
        f"around={before} {after}",
        f"end={_edge(row, end - 1)} {after}",
        f"start={before} {_edge(row, start)}",
        f"head={head.singular}",
        f"head kind={kind_of(head)} {head.is_plural}",
        f"link={link} {bool(kind_of(head))}",
        f"link verbs={link} {min(verbs, 2)}",
        f"link after={link} {after}",
        f"opens={tags[:4]}",
        f"closes={tags[-3:]} {after}",
        f"outer={outer}",
        f"clauses={min(verbs, 3)} {min(clauses, 2)}",
        f"verb={verb} {end == len(row)}",
        f"place={place} {after}",
        f"place first={place} {_edge(row, start)}",
        f"names={min(sum(bool(w.name) for w in inside), 3)} {any(w.name for w in rest)}",
        f"length={min(len(inside), 16) // 2}",
        f"rest={min(sum(w.is_content for w in rest), 6)} {any(w.tag.startswith('VB') and w.is_content for w in rest)}",
        f"finite={_unattached(inside)} {link if link in RELATIVE or link == '@' else ''} {place == 'prefix'}",
        f"finite outside={_unattached(rest)} {place}",
        f"asked={shape.noun is head}",
        f"role={is_person(head)} {_edge(inside, at + 1)} {any(w.tag == 'POS' for w in inside)} {verbs > 0}",
        f"verb's={verb} {_edge(row, -1 if shape.auxiliary is None else shape.auxiliary)}",
        f"subordinate={_is_subordinate(row[shape.end : start])} {_is_subordinate(inside)} {verbs > 0}",
        f"joined={any(w.tag == 'CC' for w in inside)} {any(w.text == ',' for w in inside)} {clauses > 0}",
        f"subtree={_as_subtree(question, span, start + at)}",
    )


def _is_subordinate(row: Phrase) -> bool:
    return any(word.lower in _SUBORDINATE for word in row)


def _unattached(row: Phrase) -> int:
    """How many finite verbs no relative pronoun accounts for. A noun phrase has none, and a question has one."""
    is_finite = [word.tag in ("VBD", "VBZ", "VBP", "MD") for word in row]
    finite = sum(each and not (at and row[at - 1].tag == "CC") for at, each in enumerate(is_finite))
    return max(min(finite - sum(word.lower in RELATIVE for word in row[1:]), 2), -1)


def _as_subtree(question: Question, span: Span, head: int) -> str:
    """Whether the parser begins and ends the head's phrase where the span does."""
    token = question.parse[head]
    right = min(token.right_edge.i + 1, len(question.words))
    return f"{token.left_edge.i == span.start} {(right > span.end) - (right < span.end)}"


def _may_open(row: Phrase, at: int) -> bool:
    is_inside = at > 0 and (row[at - 1].tag.startswith(_BEFORE_NOUN) or row[at - 1].lower == "how")
    is_joined = at > 1 and row[at - 1].tag == "CC" and row[at - 2].is_noun  # "the founder and | first editor"
    is_bare_after_noun = at > 0 and (row[at - 1].is_noun or is_joined) and row[at].tag != "DT"
    is_label = at > 1 and row[at - 1].text == "," and row[at - 2].name  # "Tom Vane, the ship's master"
    is_nominal = row[at].tag.startswith(_IN_PHRASE) or row[at].is_noun
    return is_nominal and not (is_inside or is_bare_after_noun or is_label)


def _is_named(phrase: Phrase) -> bool:
    """Whether it has its name already, as "the painter Ada Vane, who ..." has."""
    after = phrase[head_of(phrase) + 1 :]
    return bool(after and after[0].name) and (len(after) == 1 or after[1].lower in (",", "who", "whose"))


def _only_defines(phrase: Phrase) -> bool:
    """ "Ebb Tide is a silent film" leads to nothing but Ebb Tide."""
    is_copular = bool(phrase[0].name) and phrase[1].lower in BE
    return is_copular and all(word.tag.startswith(_IN_PHRASE) for word in phrase[2:])


def _is_compound(word: Word, following: Word) -> bool:
    return word.tag.startswith("JJ") and following.is_noun


def _token(word: Word) -> str:
    return "@" if word.name else "0" if word.tag == "CD" else word.lemma


def _edge(row: Phrase, at: int) -> str:
    """A function word itself, and any other word's tag."""
    if not 0 <= at < len(row):
        return "-"
    return "@" if row[at].name else row[at].tag if row[at].is_content else row[at].lemma


def _tags(row: Phrase) -> str:
    """A letter for each run of words of one class: "the old ship that Tom built" is DJNW@V."""
    letters = ("@" if word.name else "A" if word.is_auxiliary else word.tag[0] for word in row)
    return "".join(letter for letter, _ in itertools.groupby(letters))


def _ranked(alternatives: Mapping[_T, Iterable[str]]) -> list[tuple[_T, float]]:
    weights = _weights()
    odds = {each: math.exp(sum(weights.get(f, 0.0) for f in features)) for each, features in alternatives.items()}
    total = sum(odds.values())
    return sorted(((each, own / total) for each, own in odds.items()), key=lambda pair: -pair[1])


@functools.cache
def _weights() -> dict[str, float]:
    packed = (files("hopstone.models") / "weights" / "planning" / WEIGHTS).read_bytes()
    weights: dict[str, float] = json.loads(gzip.decompress(packed))
    return weights
