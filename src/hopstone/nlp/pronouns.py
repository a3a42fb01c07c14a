"""Whom "he" and "she" refer to.

Every person mentioned nearby is a candidate, named or not: if "the surgeon" wins, the pronoun is left alone
rather than given to the nearest name. A linear model weighs each candidate's features;
`hopstone lab train-coreference` learns the weights.
"""

import functools
import itertools
import json
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from importlib.resources import files

from spacy.tokens import Token

from hopstone.nlp.descriptions import noun_gender
from hopstone.nlp.discourse import Discourse, Mention, Referent
from hopstone.nlp.kinds import noun_kind
from hopstone.nlp.sentences import Sentence

GENDERS = dict.fromkeys(["she", "her", "hers", "herself"], "female") | dict.fromkeys(
    ["he", "him", "his", "himself"], "male"
)
_AT_HAND, _REACH, _FARTHEST = 2, 5, 20  # sentences
_FEMININE_ENDINGS = ("a", "ie", "ine", "ene", "elle", "ette", "een", "lyn", "ah", "ee")
_PREPOSITIONS = ("of", "to", "with", "by", "as", "for", "from")
_ROLES = {
    "nsubj": "subject",
    "nsubjpass": "subject",
    "poss": "owner",
    "dobj": "object",
    "dative": "object",
    "pobj": "oblique",
    "attr": "predicate",
    "compound": "modifier",
    "nmod": "modifier",
}


@dataclass(frozen=True)
class Candidate:
    """A possible antecedent. Without a `referent` it is someone unnamed, and without a `head` too it is nobody."""

    referent: Referent | None
    head: tuple[Sentence, Token] | None
    features: list[str]


def best(candidates: list[Candidate]) -> Candidate:
    weights = _weights()
    return max(candidates, key=lambda candidate: sum(weights.get(feature, 0.0) for feature in candidate.features))


def candidates(
    discourse: Discourse, sentence: Sentence, pronoun: Token, excluded: Container[Referent | None]
) -> list[Candidate]:
    """Everyone that the pronoun could refer to, and "nobody" unless someone of its gender was just mentioned."""
    gender = GENDERS[pronoun.lower_]
    places = _places(discourse, sentence, pronoun)
    agreements = {r: _agreement(r, gender) for r in places if may_be(r, gender) and r not in excluded}
    likely = [r for r, agreement in agreements.items() if agreement.startswith(("known", "usual", "person"))]
    matching = [r for r in likely if agreements[r] in ("known", "usual")]
    earlier = discourse.before(sentence, pronoun, _FARTHEST)
    last = next((m.referent for m in earlier if GENDERS.get(m.span.text.lower()) == gender), None)
    protagonist = max(likely, key=lambda referent: discourse.prominence[referent], default=None)
    is_at_hand = any(m.sentence.index >= sentence.index - _AT_HAND for referent in matching for m in places[referent])
    found = [] if is_at_hand else [Candidate(None, None, [f"nobody, {min(len(matching), 2)} of the gender"])]
    for referent, agreement in agreements.items():
        near = places[referent]
        features = [f"agreement={agreement}", *_standing(discourse, referent, near, sentence, pronoun)]
        if referent in likely:
            features.append(f"rank={min(likely.index(referent), 3)}")
        if matching == [referent]:
            features.append("only one of the gender")
        if referent is last:
            features.append("had the last such pronoun")
        if referent is protagonist:
            features.append(f"most prominent, by {min(discourse.prominence[referent].bit_length(), 4)}")
        if near:
            features += [f"form={near[0].form}", *_position(near[0].sentence, near[0].head, sentence, pronoun)]
        found.append(Candidate(referent, (near[0].sentence, near[0].head) if near else None, features))
    for where, noun in _unnamed(discourse, sentence, pronoun):
        features = [f"unnamed gender={bool(noun_gender(noun))}", *_position(where, noun, sentence, pronoun)]
        found.append(Candidate(None, (where, noun), features))
    return found


def _places(discourse: Discourse, sentence: Sentence, pronoun: Token) -> dict[Referent, list[Mention]]:
    """The referents around a pronoun with their mentions, nearest first. From far back, only people."""
    places: dict[Referent, list[Mention]] = {}
    # A name can follow its pronoun in "When he came, Tom sat", but not in "He met Tom" or "his friend Tom".
    commands = pronoun.dep_ in ("nsubj", "nsubjpass", "poss")
    following = [m for m in discourse.mentions(sentence) if m.span.start > pronoun.i]
    following = [m for m in following if not (commands and pronoun.head.is_ancestor(m.head))]
    for mention in (*discourse.before(sentence, pronoun, _FARTHEST), *following):
        is_near = sentence.index - mention.sentence.index <= _REACH
        if is_near or (mention.referent.kind == "person" and mention.referent not in places):
            places.setdefault(mention.referent, []).append(mention)
    if discourse.subject:
        places.setdefault(discourse.subject, [])
    return places


def may_be(referent: Referent, gender: str) -> bool:
    name = referent.parsed[0]
    usual = name.usual_gender if name.given or referent.sure else ""  # one word alone may be a surname
    return referent.may_be_person and (referent.gender or usual) in ("", gender)


def _agreement(referent: Referent, gender: str) -> str:
    if referent.gender:
        return "known"
    name = referent.parsed[0]
    usual = name.usual_gender
    if referent.kind != "person":
        return f"{referent.kind}, {'one word' if name.is_single else 'several words'}"
    if not usual and name.given:
        return "person" if name.first.endswith(_FEMININE_ENDINGS) == (gender == "female") else "person, ending against"
    return "person" if not usual else "usual" if usual == gender else "unusual surname"


def _standing(
    discourse: Discourse, referent: Referent, near: list[Mention], sentence: Sentence, pronoun: Token
) -> Iterator[str]:
    """How much the text has been about this referent."""
    yield f"mentions={min(len(near), 4)}"
    yield f"all mentions={min(len(referent.mentions).bit_length(), 5)}"
    if referent is discourse.subject:
        yield "document's subject" if near else "document's subject, far back"
    if near and near[0].sentence is not sentence and all(m.form == "name" and _role(m.head) != "subject" for m in near):
        yield "only named in passing"
    for back in (0, 1, 2):
        here = [m for m in near if m.sentence.index == sentence.index - back]
        if any(m.head.dep_.startswith("nsubj") and _is_main(m.head.head) for m in here):
            yield f"main subject {back} back, pronoun {_role(pronoun)}"
        if any(m.form == "pronoun" for m in here):
            yield f"pronoun {back} back"
    if near and near[-1].form == "name" and near[-1].sentence is not sentence:
        yield f"introduced as {_role(near[-1].head)}{', in full' if len(near[-1].span) > 1 else ''}"
    if any(
        m.span.start < pronoun.i and m.form != "pronoun" and _role(m.head) == "subject"
        for m in near
        if m.sentence is sentence
    ):
        yield f"named as a subject before {_role(pronoun)}"
    if (
        any(m.span.start > pronoun.i and m.form == "name" for m in near if m.sentence is sentence)
        and near[0].sentence is not sentence
    ):
        yield "named again after the pronoun"
    if any(_is_co_argument(m.head, pronoun) for m in near if m.sentence is sentence):
        yield "co-argument of reflexive" if pronoun.lower_.endswith("self") else "co-argument"


def _position(where: Sentence, head: Token, sentence: Sentence, pronoun: Token) -> Iterator[str]:
    """How the candidate's nearest mention stands to the pronoun."""
    back, role = sentence.index - where.index, _role(head)
    yield f"back={min(back, 4)}"
    yield f"{role} then {_role(pronoun)}, {'same' if back == 0 else 'earlier'} sentence"
    if head.dep_ == "conj" or head.conjuncts:
        yield "one of several"
    if _is_in_brackets(where, head):
        yield "in brackets"
    if role == "oblique":
        yield f"after {head.head.lower_ if head.head.lower_ in _PREPOSITIONS else 'a preposition'}"
    if any(child.dep_ in ("appos", "relcl") for child in head.children) or head.dep_ == "appos":
        yield "described"
    if where.block != sentence.block:
        yield "earlier paragraph"
    if back:
        yield f"depth={min(sum(1 for _ in head.ancestors), 5)}"
        if pronoun.i - sentence.span.start < 4:
            yield f"{role} {min(back, 2)} back, pronoun opens the sentence"
    else:
        yield from _in_one_sentence(head, role, pronoun)


def _in_one_sentence(head: Token, role: str, pronoun: Token) -> Iterator[str]:
    if head.i > pronoun.i:
        yield "follows as main subject" if role == "subject" and _is_main(head.head) else "follows"
        if pronoun.head == head or pronoun.head == head.head:
            yield "is what the pronoun owns"
        return
    yield f"words={min((pronoun.i - head.i).bit_length(), 6)}"
    if head.head.is_ancestor(pronoun):
        verbs = [t for t in pronoun.ancestors if t.pos_ in ("VERB", "AUX") and head.head.is_ancestor(t)]
        closer = any(c.dep_.startswith("nsubj") and c != pronoun for verb in verbs for c in verb.children)
        yield f"{role} commands {_role(pronoun)}{', past another subject' if closer else ''}"
    verb = next((t for t in pronoun.ancestors if t.pos_ in ("VERB", "AUX")), None)
    subject = _subject_of(verb) if verb is not None else None
    if subject is not None and (subject == head or (head.dep_ == "appos" and subject == head.head)):
        yield f"subject of the clause of {_role(pronoun)}"
    higher = (_subject_of(t) for t in verb.ancestors if t.pos_ == "VERB") if verb is not None else ()
    above = next((other for other in higher if other is not None and (subject is None or other != subject)), None)
    if above is not None and above == head:
        yield f"subject of the clause above {_role(pronoun)}"
    if head.is_ancestor(pronoun):
        yield f"contains {_role(pronoun)}"
    if pronoun.i - head.i <= 2 and pronoun.nbor(-1).lower_ == "and":
        yield "and the pronoun"


def _unnamed(discourse: Discourse, sentence: Sentence, pronoun: Token) -> Iterator[tuple[Sentence, Token]]:
    """Nouns for a person that no name is attached to: "his father", "the surgeon"."""
    for where in discourse.sentences[max(sentence.index - 1, 0) : sentence.index + 1]:
        for noun in where.span:
            if (
                (where is sentence and noun.i >= pronoun.i)
                or noun.tag_ not in ("NN", "NNP")
                or discourse.at(where, noun)
            ):
                continue
            describes = noun.dep_ in ("attr", "appos", "compound", "oprd", "conj") or noun.head.lower_ == "as"
            describes |= _is_fronted(noun, where)
            is_named = any(child.dep_ == "appos" for child in noun.children)
            if (
                noun_kind(noun.lower_) == "person"
                and not (describes or is_named)
                and noun_gender(noun) in ("", GENDERS[pronoun.lower_])
            ):
                yield where, noun


def _is_fronted(noun: Token, sentence: Sentence) -> bool:
    """In "A native of Lucca, he came to England" the native is no other person."""
    opening = re.match(r"(?:An?|The) [^,]+,(?: where [^,]+,)? s?he ", sentence.text)
    return (
        opening is not None
        and noun.left_edge.i == sentence.span.start
        and not any(
            token.tag_ in ("VBD", "VBZ")
            for token in itertools.takewhile(lambda token: token.text != ",", sentence.span)
        )
    )


def _role(token: Token) -> str:
    while token.dep_ in ("appos", "conj") and token.head.pos_ in ("NOUN", "PROPN"):
        token = token.head
    return "agent" if token.head.dep_ == "agent" else _ROLES.get(token.dep_, "other")


def _subject_of(verb: Token) -> Token | None:
    """A verb's own subject, or the one that it shares or describes."""
    own = next((child for child in verb.children if child.dep_.startswith("nsubj")), None)
    if verb.dep_ in ("acl", "relcl") and (own is None or own.tag_ == "WP"):
        return verb.head
    above = next((token for token in verb.ancestors if token.pos_ in ("VERB", "AUX")), None)
    return _subject_of(above) if own is None and above is not None else own


def _is_main(verb: Token) -> bool:
    return verb.dep_ == "ROOT" or (verb.dep_ in ("conj", "ccomp") and verb.head.dep_ == "ROOT")


def _is_co_argument(head: Token, pronoun: Token) -> bool:
    """Ada saw her; she wrote to Ada."""

    def verb(token: Token) -> Token:
        return token.head.head if token.dep_ == "pobj" else token.head

    return "poss" not in (head.dep_, pronoun.dep_) and verb(head) == verb(pronoun)


def _is_in_brackets(sentence: Sentence, token: Token) -> bool:
    marks = [t.text for t in token.doc[sentence.span.start : token.i] if t.text in ("(", ")")]
    return marks[-1:] == ["("]


@functools.cache
def _weights() -> dict[str, float]:
    source = files("hopstone.models") / "weights" / "coreference" / "pronouns.json"
    weights: dict[str, float] = json.loads(source.read_text("utf-8"))
    return weights
