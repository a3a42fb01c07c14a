"""Features from the dependency tree: a word's part in its sentence, and how two words in one sentence stand."""

from collections.abc import Iterator

from spacy.tokens import Span, Token

from hopstone.english import words
from hopstone.nlp.sentences import Sentence
from hopstone.nlp.syntax import clause_verb, is_verb

_PREPOSITIONS = ("of", "to", "with", "by", "as", "for", "from", "in", "at", "on")
_PAUSES = (",", ".", "!", "?", ";", "—", "--")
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


def role(token: Token) -> str:
    token = _phrase_head(token)
    return "agent" if token.head.dep_ == "agent" else _ROLES.get(token.dep_, "other")


def is_main_subject(token: Token) -> bool:
    token = _phrase_head(token)
    verb = token.head
    is_main = verb.dep_ == "ROOT" or (verb.dep_ in ("conj", "ccomp") and verb.head.dep_ == "ROOT")
    return token.dep_.startswith("nsubj") and is_main


def is_vocative(span: Span) -> bool:
    """Come in, Tom. Mother, I am well."""
    head, doc = span.root, span.doc
    if head.dep_.startswith(("nsubj", "pobj", "conj")) or span.end == len(doc) or doc[span.end].text not in _PAUSES:
        return False
    start = min(span.start, head.left_edge.i)
    return not start or doc[start - 1].text in (",", '"', "'", ".", "!", "?", "Oh", "O")


def is_said_to_speak(span: Span) -> bool:
    """Tom said; said the old man. This goes by the words, since the parse often takes such a subject for an object."""
    head, doc = span.root, span.doc
    if head.dep_ in ("poss", "pobj") or head.lower_ in ("him", "her", "me"):
        return False
    near = [min(span.start, head.left_edge.i) - 1, span.end, span.end + 1, head.head.i if head.dep_ == "nsubj" else -1]
    return any(0 <= at < len(doc) and doc[at].lemma_.lower() in words("verb.saying") for at in near)


def in_sentence(span: Span, sentence: Sentence) -> Iterator[str]:
    head = span.root
    verb = clause_verb(head)
    yield f"role={role(head)}"
    yield f"dep={head.dep_}"
    yield f"depth={min(sum(1 for _ in head.ancestors), 6)}"
    yield f"words before={min((span.start - sentence.span.start).bit_length(), 5)}"
    yield f"clause={verb.dep_ if verb is not None else None}"
    if role(head) == "oblique":
        marker = _phrase_head(head).head
        yield f"after {marker.lower_ if marker.lower_ in _PREPOSITIONS else 'a preposition'} under {marker.head.pos_}"
    if head.dep_ == "poss" and head.head.lemma_.lower() in words("kin", "parent"):
        yield f"has kin as {head.head.dep_}"
    yield from {f"has {child.dep_}" for child in head.children if not span.start <= child.i < span.end}
    before = sentence.text[: head.idx - sentence.span.start_char]
    flags = {
        "main subject": is_main_subject(head),
        "in brackets": before.rfind("(") > before.rfind(")"),
        "vocative": is_vocative(span),
        "said to speak": is_said_to_speak(span),
        "no verb": verb is None,
        "dummy": any(child.dep_ in ("ccomp", "xcomp") for child in head.head.rights) and head.head.lemma_ == "be",
    }
    yield from (name for name, holds in flags.items() if holds)


def between(antecedent: Span, anaphor: Span) -> Iterator[str]:
    """How two markables of one sentence stand to each other."""
    one, other, doc = _phrase_head(antecedent.root), anaphor.root, anaphor.doc
    left, right = sorted((antecedent, anaphor), key=lambda span: span.start)
    gap = doc[left.end : max(right.start, left.end)]
    side = "before" if left is antecedent else "after"
    yield f"{len(gap).bit_length()} bits {side}"
    yield f"verbs between={min(sum(token.pos_ == 'VERB' for token in gap), 3)}"
    if len(gap) <= 2:
        yield f"{side}, by " + " ".join(t.lower_ if t.is_punct or t.lower_ == "and" else t.pos_ for t in gap)
    ups, downs = [one, *one.ancestors], [other, *other.ancestors]
    if top := next((token for token in ups if token in downs), None):
        up, down = ups[: ups.index(top)], downs[: downs.index(top)]
        yield f"{side}, up {min(len(up), 4)}, down {min(len(down), 5)}"
        yield f"fork={up[-1].dep_ if up else None} {down[-1].dep_ if down else None}"
        if len(up) + len(down) <= 4:
            yield f"path={' '.join(token.dep_ for token in up)} / {' '.join(token.dep_ for token in down)}"
    yield from binding(one, other)


def binding(one: Token, other: Token) -> Iterator[str]:
    """What grammar says of `one` as the antecedent of `other`."""
    one = _phrase_head(one)
    if one.head.is_ancestor(other):
        verbs = [above for above in other.ancestors if is_verb(above) and one.head.is_ancestor(above)]
        closer = any(child.dep_.startswith("nsubj") and child != other for verb in verbs for child in verb.children)
        yield f"{role(one)} commands it{', past another subject' * closer}"
    if other.head.is_ancestor(one) and other.i < one.i:
        yield "it commands"
    if (verb := clause_verb(other)) is not None:
        subject = _subject(verb)
        higher = (_subject(above) for above in verb.ancestors if above.pos_ == "VERB")
        above = next((each for each in higher if each is not None and (subject is None or each != subject)), None)
        yield from ["subject of its clause"] * (subject is not None and subject == one)
        yield from ["subject of the clause above"] * (above is not None and above == one)
    if "poss" not in (one.dep_, other.dep_) and _predicate(one) == _predicate(other):
        yield "co-argument of a reflexive" if other.lower_.endswith("self") else "co-argument"
    if other.dep_ == "poss" and _phrase_head(other.head) == one:
        yield "in the phrase that it owns"


def _phrase_head(token: Token) -> Token:
    while token.dep_ in ("appos", "conj") and token.head.pos_ in ("NOUN", "PROPN", "PRON"):
        token = token.head
    return token


def _subject(verb: Token) -> Token | None:
    """A verb's own subject, or the one that it shares or describes."""
    own = next((child for child in verb.children if child.dep_.startswith("nsubj")), None)
    if verb.dep_ in ("acl", "relcl") and (own is None or own.tag_ == "WP"):
        return _phrase_head(verb.head)
    above = clause_verb(verb)
    return _subject(above) if own is None and above is not None else own


def _predicate(token: Token) -> Token:
    return token.head.head if token.dep_ == "pobj" else token.head
