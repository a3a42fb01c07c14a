"""A question as a graph with a hole in it.

A long or foreign name throws the parser, so each known name is parsed as a plain one, and put back afterwards.
"""

import functools
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Span, Token

from hopstone.amr import codec
from hopstone.english import words
from hopstone.english.morphology import lemma
from hopstone.english.names import fold, is_given_name
from hopstone.nlp.coreference import resolve
from hopstone.nlp.graphs import sentence_graphs
from hopstone.nlp.passages import EncodedText
from hopstone.nlp.sentences import split
from hopstone.query.answering.matching.kinds import PRONOUNS, is_verb, wanted
from hopstone.query.answering.matching.meaning import Edge, Meaning
from hopstone.records import Document
from hopstone.records.kinds import VALUES

_STAND_INS = {
    "male": ("John", "Peter", "Thomas", "James"),
    "female": ("Mary", "Susan", "Alice", "Sarah"),
    "place": ("London", "Paris", "Berlin", "Madrid"),
    "other": ("Microsoft", "Boeing", "Siemens", "Toyota"),
}
_QUESTION_WORDS = ("what", "which", "who", "whom", "whose", "when", "where", "why", "how")
_LIGHT, _MODIFIER, _FOCUS, _NAME = 0.15, 0.6, 0.6, 1.2


class Name(NamedTuple):
    """A name as the question writes it, the entities that it may mean, and their type."""

    text: str
    entities: Collection[str]
    type: str


class Term(NamedTuple):
    """A node of the question that a sentence should have too. `distance` counts its edges from the hole."""

    node: int
    words: frozenset[str]
    weight: float
    distance: float
    is_name: bool
    name: Name | None


class Hole(NamedTuple):
    """What is asked for: its `nodes`, the noun that describes it ("ship"), and the word that leads into it ("from")."""

    nodes: frozenset[int]
    word: str
    focus: str
    want: str
    preposition: str
    is_equated: bool  # "Who was her teacher?", as against "Which teacher left?"


@dataclass(frozen=True)
class Question:
    """A yes-or-no question has no `hole`. `link` is the edge that gives the hole its role."""

    meaning: Meaning
    hole: Hole | None
    link: Edge | None
    terms: list[Term]
    words: frozenset[str]


def understand(question: str, names: Collection[Name]) -> Question | None:
    """None if the question has nothing to match."""
    text, stand_ins = _masked(question, names)
    if not fold(text):
        return None
    meaning, hole = _parse(text)
    inside = hole.nodes if hole else frozenset()
    terms = [term for index in range(len(meaning.nodes)) if (term := _term(meaning, index, hole, stand_ins))]
    links = [edge for edge in meaning.edges if (edge.source in inside) != (edge.target in inside)]
    link = min(links, key=lambda edge: (edge.source in inside, edge.role in ("mod", "quant")), default=None)
    said = {form for word in fold(question) for form in (word, lemma(word))}
    return Question(meaning, hole, link, terms, frozenset(said)) if terms else None


def looks_personal(name: str) -> bool:
    """
    >>> looks_personal("Miss Quill"), looks_personal("Alder Mill")
    (True, False)
    """
    return any(is_given_name(word) or word in words("honorific") for word in fold(name))


def _masked(question: str, names: Collection[Name]) -> tuple[str, dict[str, Name]]:
    text = " ".join(question.replace("’", "'").split()).rstrip("?.! ")
    gender = "female" if {"she", "her"} & set(fold(text)) else "male"
    is_shouted = not any(word[0].islower() for word in text.split())
    text = text.lower() if is_shouted else text
    stand_ins: dict[str, Name] = {}
    for name in sorted(names, key=lambda name: -len(name.text)):
        plain = _STAND_INS.get(gender if name.type == "person" else name.type, _STAND_INS["other"])
        free = next((each for each in plain if each.lower() not in fold(text)), None)
        if free and fold(name.text) and name.type not in VALUES:
            written = re.escape(" ".join(name.text.replace("’", "'").split()))
            text = _without_lead(re.sub(rf"(?i)(?<!\w){written}(?!\w)", free, text), free, name.type)
            stand_ins[free.lower()] = name
    return f"{text[:1].upper()}{text[1:]}?", stand_ins


def _without_lead(text: str, name: str, type_: str) -> str:
    """Drop the "Mrs." or the "the" that belonged to the real name."""
    leads = words("honorific") if type_ == "person" else {"the"}
    return re.sub(rf"(\w+)\.? {name}\b", lambda found: name if found[1].lower() in leads else found[0], text)


@functools.lru_cache(maxsize=1024)
def _parse(text: str) -> tuple[Meaning, Hole | None]:
    discourse = resolve(Document("", text), EncodedText(text, split(text, [(0, len(text))])))
    parsed = next(sentence_graphs(discourse))
    meaning = Meaning(text, codec.encode(parsed.graph, indent=None), parsed.spans, {})
    return meaning, _hole(meaning, discourse.sentences[0].span)


def _hole(meaning: Meaning, sentence: Span) -> Hole | None:
    asking = next((token for token in sentence if token.lower_ in _QUESTION_WORDS), None)
    if asking is None or (sentence[0].lower_ in words("auxiliary") and asking.i):
        return None
    taken = [asking]
    if asking.lower_ == "how" and asking.nbor().pos_ in ("ADJ", "ADV", "DET"):
        taken.append(asking.nbor())
    determined = _noun_after(taken[-1]) if taken[-1].lower_ in ("what", "which", "many", "much") else None
    focus = determined or _equated_noun(asking)
    noun = focus.lemma_.lower() if focus else ""
    want = wanted(taken[-1].lower_)
    if len(taken) == 2 and want == "object":  # how tall
        want = "amount"
    if asking.lower_ in ("what", "which"):
        want = "calling" if re.search(r"\bfor a living\b", sentence.text) else wanted(noun)
    if asking.lower_ in ("what", "how") and sentence[-2].lower_ in ("called", "named", "titled", "entitled"):
        want = "name"
    offsets = {token.idx for token in (*taken, determined) if token is not None}
    owners = (owner for token, owner in zip(meaning.tokens, meaning.owners, strict=True) if token.start in offsets)
    nodes = frozenset(owner for owner in owners if owner is not None)
    edge_words = [sentence[asking.i - 1].lower_ if asking.i else "", sentence[-2].lower_]
    preposition = next((word for word in edge_words if word in words("matching.prepositions")), "")
    return Hole(nodes, asking.lower_, noun, want, preposition, bool(focus) and not determined) if nodes else None


def _noun_after(word: Token) -> Token | None:
    """Which female colleague; how many birds; what kind of ship."""
    noun = None
    for token in word.doc[word.i + 1 :]:
        is_sortal = token.lower_ == "of" and (noun is None or noun.lemma_ in words("matching.sortal"))
        if is_sortal or (token.lower_ in ("the", "-") and noun is None):
            continue
        is_plain = token.lower_ not in words("function") and token.pos_ != "VERB"
        if not is_plain or (noun is not None and token.is_title and not noun.is_title):
            break
        noun = token if token.pos_ in ("NOUN", "PROPN") else noun
    return noun


def _equated_noun(word: Token) -> Token | None:
    """Who was her teacher; what was the name of his ship."""
    rest = word.doc[word.i + 1 :]
    if word.lower_ not in ("who", "what", "which") or rest[0].lemma_ != "be" or rest[0].dep_ != "ROOT":
        return None
    noun = next((child for child in rest[0].rights if child.pos_ == "NOUN"), None)
    if noun is not None and noun.lemma_ in words("matching.sortal"):
        inner = (each for child in noun.rights for each in child.rights if each.pos_ == "NOUN")
        return next(inner, noun)
    return noun


def _term(meaning: Meaning, index: int, hole: Hole | None, stand_ins: Mapping[str, Name]) -> Term | None:
    node = meaning.nodes[index]
    distance = min((float(meaning.distances[index, each]) for each in hole.nodes), default=0) if hole else 0.0
    if name := next((stand_ins[word] for word in sorted(node.words) if word in stand_ins), None):
        return Term(index, frozenset(fold(name.text)), _NAME, distance, True, name)
    telling = node.words - words("function", "courtesy") - PRONOUNS
    if "find" in telling and {"did", "found"} <= {token.word for token in meaning.tokens}:
        telling = frozenset({"found"})  # "What did she found?" is no question about finding
    if hole and index in hole.nodes:
        is_implied = hole.focus in words("matching.wanted.place", "matching.wanted.time", "matching.wanted.age")
        telling = frozenset({hole.focus}) if hole.focus in telling and not is_implied else frozenset()
    if hole and hole.want == "calling":
        telling -= {"live"}
    if not telling or not node.is_said:
        return None
    return Term(index, telling, _weight(meaning, index, telling, distance), distance, node.is_name, None)


def _weight(meaning: Meaning, index: int, telling: frozenset[str], distance: float) -> float:
    if meaning.nodes[index].is_name:
        return _NAME
    if telling <= words("matching.light"):
        return _LIGHT
    if telling <= words("matching.helping") and any(
        e.source == index and is_verb(meaning, e.target) for e in meaning.edges
    ):
        return _LIGHT
    if not distance:
        return _FOCUS
    return _MODIFIER if any(e.target == index and e.role in ("mod", "manner", "ord") for e in meaning.edges) else 1.0
