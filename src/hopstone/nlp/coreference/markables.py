"""Markables: the words that may refer to something, before it is known to what.

A quotation is one too. It stands for its speaker, so that finding who speaks is finding an antecedent.
"""

import functools
import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from spacy.tokens import Span, Token

from hopstone.english import classes, words
from hopstone.nlp.coreference.quotations import Quotation
from hopstone.nlp.discourse import Referent
from hopstone.nlp.mentions.kinds import NameSpan
from hopstone.nlp.sentences import Sentence
from hopstone.records.kinds import Form

Type = Literal["name", "he", "it", "they", "I", "you", "we", "description", "coordination", "quotation", "chain"]
_PRONOUNS: dict[Type, str] = {
    "he": "gender",
    "it": "it",
    "they": "they",
    "I": "speaker",
    "you": "addressee",
    "we": "we",
}

_OF_CHAIN, _OF_NAME = 0.25, 0.5  # weights in a geometric mean, chosen on LitBank and GUM
_FRONTED = re.compile(r"(?:An?|The) [^,]+,(?: where [^,]+,)? s?he ")


@dataclass(eq=False)
class Markable:
    """`referent` is the best guess so far, and `confidence` the chance that the link to it is right.

    `certainty` is the chance that every link is, back to a name: a sure "his" is no surer than the "he" before it.

    `quotation` is the innermost that it stands in, or for a speaker the one that is spoken. `personhood` and
    `femininity` are the chances, going by its own words, that it is a person, and that such a person is a woman.
    """

    type: Type
    sentence: Sentence
    span: Span
    referent: Referent | None = None
    confidence: float = 1.0
    certainty: float = 1.0
    quotation: Quotation | None = None
    name: NameSpan | None = None
    members: list["Markable"] = field(default_factory=list)
    personhood: float = 1.0
    femininity: float = 0.5
    rivals: dict[Referent | None, float] = field(default_factory=dict)  # the chance that each candidate was given

    def __post_init__(self) -> None:
        self.head: Token = self.span.root
        self.start, self.end = self.sentence.locate(self.span)
        self.word: str = self.head.lower_

    @property
    def reliability(self) -> float:
        """What a fact may count on. `certainty` alone is too low, since the links of a chain do not fail apart."""
        weight = _OF_NAME if self.type == "name" else _OF_CHAIN
        return math.pow(self.confidence, 1 - weight) * math.pow(self.certainty, weight)

    @property
    def is_plural(self) -> bool:
        is_noun = self.type == "description" and self.head.tag_ in ("NNS", "NNPS")
        return is_noun or self.type in ("they", "we", "coordination")

    @property
    def form(self) -> Form:
        return "pronoun" if self.word in _pronoun_types() else "description"

    @property
    def depth(self) -> int:
        return self.quotation.depth if self.quotation else 0

    @functools.cached_property
    def determiner(self) -> Token | None:
        """The article or the owner of a noun."""
        return next((child for child in self.head.lefts if child.dep_ in ("det", "poss")), None)

    @property
    def is_definite(self) -> bool:
        """ "The prisoner", "her son", "Mother"; but not "a prisoner", or "any son"."""
        if self.determiner is None:
            return not self.is_plural
        return self.determiner.dep_ == "poss" or self.determiner.lower_ in ("the", "this", "that", "these", "those")


def pronouns(sentence: Sentence, taken: set[int]) -> Iterator[Markable]:
    for token in sentence.span:
        type_ = _pronoun_types().get(token.lower_)
        if token.lower_ == "our" and token.head.lemma_.lower() in words("kin"):  # the speaker's as much as anyone's
            type_ = "I"
        if type_ and token.i not in taken and _refers(token, type_):
            gender = classes("pronoun.gender").get(token.lower_)
            yield Markable(
                type_,
                sentence,
                token.doc[token.i : token.i + 1],
                personhood=float(type_ != "it"),
                femininity=float(gender == "female") if gender else 0.5,
            )


def nouns(sentence: Sentence, taken: set[int]) -> Iterator[Token]:
    """The heads of noun phrases that refer to something, and do not only say what something else is."""
    for token in sentence.span:
        is_noun = token.pos_ in ("NOUN", "PROPN") or token.lower_ in words("oneself") | {"accused", "deceased"}
        is_head = token.dep_ not in ("compound", "amod", "oprd", "acomp") and token.pos_ != "VERB" and token.is_alpha
        if token.i not in taken and is_noun and is_head and not _is_predicate(token, sentence):
            yield token


def coordinations(people: list[Markable]) -> Iterator[Markable]:
    """ "Ada and Tom", "my wife and I"; and the couple of "Ada married Tom"."""
    by_token = {token.i: each for each in people if not each.is_plural for token in each.span}
    for first in people:
        head = first.head
        others = [] if head.dep_ == "conj" and head.head.i in by_token else list(head.conjuncts)
        is_joined = any(token.lower_ in ("and", "&") for token in head.doc[head.i : others[-1].i]) if others else False
        if first.span[0].is_sent_start and not others and head.doc[first.span.end : first.span.end + 2].text == "and I":
            others, is_joined = [head.doc[first.span.end + 1]], True  # which the parser takes for two clauses
        if head.dep_ == "nsubj" and head.head.lemma_ in ("marry", "wed") and not others:
            others, is_joined = [child for child in head.head.rights if child.dep_ == "dobj"], True
        members = list(dict.fromkeys(by_token.get(token.i) for token in (head, *others)))
        if is_joined and len(members) > 1 and None not in members:
            known = [each for each in members if each]
            span = head.doc[min(each.span.start for each in known) : max(each.span.end for each in known)]
            yield Markable("coordination", first.sentence, span, quotation=first.quotation, members=known)


def _refers(pronoun: Token, type_: Type) -> bool:
    """Unlike the numeral of "Part I", a coal mine, the US, or an "it" that nothing is said of."""
    if type_ == "it":
        return pronoun.dep_ in ("nsubj", "nsubjpass", "poss")
    if pronoun.lower_ in ("i", "mine"):
        return pronoun.pos_ == "PRON" and (pronoun.dep_ != "ROOT" or pronoun.lower_ == "mine")
    if pronoun.lower_ == "yours":  # truly
        return pronoun.head.pos_ in ("VERB", "AUX", "ADP") and not pronoun.is_sent_start
    return pronoun.text != "US"


def _is_predicate(noun: Token, sentence: Sentence) -> bool:
    """She was a printer; he served as clerk; a native of Lucca, he came here. But not "there was a printer"."""
    while noun.dep_ == "conj" and noun.head.pos_ == "NOUN":
        noun = noun.head
    if noun.dep_ == "attr":
        return not any(child.dep_ == "expl" for child in noun.head.children)
    opening = _FRONTED.match(sentence.text) if noun.left_edge.i == sentence.span.start else None
    before_comma = itertools.takewhile(lambda token: token.text != ",", sentence.span)
    is_fronted = opening and not any(token.tag_ in ("VBD", "VBZ") for token in before_comma)
    return bool(is_fronted) or (noun.dep_ == "pobj" and noun.head.lower_ == "as")


@functools.cache
def _pronoun_types() -> dict[str, Type]:
    return {word: type_ for type_, listed in _PRONOUNS.items() for word in words(f"pronoun.{listed}")}
