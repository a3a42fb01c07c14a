"""A sentence as the statements that it makes, each of which can be true or false by itself.

"Ada, who was born in Leeds, studied in Antwerp and married there" makes three: Ada was born in Leeds, Ada studied in
Antwerp, Ada married there. The cuts follow the edges of the sentence's dependency graph, so that each statement keeps
the writer's own words. What is under "or", "if" or "he said that" is not asserted by itself, and is never cut off.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy.tokens import Span, Token

from hopstone.english import words
from hopstone.nlp.syntax import child, is_verb

Wording = Sequence[Token | str]

_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_AUXILIARIES = ("aux", "auxpass", "neg")
_OBJECTS = ("dobj", "attr", "ccomp")


@dataclass(frozen=True)
class Part:
    """`wording` is a whole statement. `span` is the stretch of the sentence that belongs to it alone."""

    wording: Wording
    span: Span


@dataclass(frozen=True)
class _Cut:
    """The subtree of `head` is a statement, once it has the words that it shares with the rest."""

    head: Token
    before: Wording = ()
    after: Wording = ()
    without: Token | None = None


def parts(sentence: Span) -> list[Part]:
    """In the order of their spans, which never overlap."""
    cuts = [cut for word in with_main_verb(sentence) for rule in _RULES if (cut := rule(word))]
    if not cuts or any(word.lower_ in words("factuality.conditional") for word in sentence):
        return [Part(list(sentence), sentence)]
    heads = {cut.head for cut in cuts}
    return sorted((_part(cut, heads) for cut in (_Cut(sentence.root), *cuts)), key=lambda part: part.span.start)


def with_main_verb(sentence: Span) -> Span:
    """Correct a parse that has "Ada, who was born in Leeds, studied in Antwerp" as a noun with a participle."""
    root, verb = sentence.root, child(sentence.root, "acl")
    if root.pos_ in ("PROPN", "NOUN") and verb and verb.tag_ in ("VBN", "VBD") and not child(verb, "agent"):
        verb.head, root.head = verb, verb
        verb.dep_, verb.tag_, root.dep_ = "ROOT", "VBD", "nsubj"
    return sentence


def _coordinated(verb: Token) -> _Cut | None:
    """She studied in Antwerp and married there. But not: she wrote and printed the book."""
    first = verb.head
    if verb.dep_ != "conj" or not (is_verb(verb) and is_verb(first) and _is_main(first)):
        return None
    if any(
        word.dep_ == "cc" and word.lower_ in ("or", "nor") for each in first.conjuncts for word in each.head.children
    ):
        return None
    if child(verb, *_SUBJECTS):
        return _Cut(verb)
    has_own_words = any(word.dep_ not in ("cc", "conj", "punct") for word in first.rights)
    if not (has_own_words and (subject := _subject(first))):
        return None
    return _Cut(verb, [*_phrase(subject), *_shared_auxiliaries(verb)])


def _juxtaposed(verb: Token) -> _Cut | None:
    """She left Leeds; her brother stayed."""
    if verb.dep_ not in ("ccomp", "parataxis") or verb.head.dep_ != "ROOT" or not child(verb, *_SUBJECTS):
        return None
    first, last = sorted((verb.i, verb.head.i))
    return _Cut(verb) if any(word.text == ";" for word in verb.doc[first:last]) else None


def _relative(verb: Token) -> _Cut | None:
    """Ada, who was born in Leeds, left; she went to Antwerp, where she met him. Not: the man who left."""
    pronoun, noun = verb.left_edge, verb.head
    if verb.dep_ != "relcl" or not _follows_comma(pronoun) or noun.pos_ not in ("PROPN", "NOUN"):
        return None
    if pronoun.lower_ in ("who", "which") and pronoun.dep_ in _SUBJECTS and pronoun.head == verb:
        return _Cut(verb, _phrase(noun), without=pronoun)
    if pronoun.lower_ == "where" and noun.head.lower_ in ("in", "at", "to") and child(verb, *_SUBJECTS):
        return _Cut(verb, after=["at" if noun.head.lower_ == "at" else "in", *_phrase(noun)], without=pronoun)
    return None


def _apposed(noun: Token) -> _Cut | None:
    """Ada Vane, an engraver of Leeds, left."""
    opening = noun.left_edge
    is_description = noun.pos_ == "NOUN" and opening.dep_ in ("det", "poss")
    if noun.dep_ != "appos" or not (is_description and noun.head.pos_ == "PROPN" and _follows_comma(opening)):
        return None
    return _Cut(noun, [*_phrase(noun.head), _be(noun.head)])


def _participial(verb: Token) -> _Cut | None:
    """Born in Leeds, she left."""
    opens = verb.dep_ == "advcl" and verb.tag_ == "VBN" and verb == verb.sent[0] and verb.head.dep_ == "ROOT"
    subject = _subject(verb.head) if opens else None
    return _Cut(verb, [*_phrase(subject), _be(subject), verb.lower_], without=verb) if subject else None


_RULES = (_coordinated, _juxtaposed, _relative, _apposed, _participial)


def _part(cut: _Cut, heads: set[Token]) -> Part:
    """Its span is the unbroken run of its own words around its head."""
    own = sorted(_below(cut.head, heads - {cut.head}))
    doc, places = cut.head.doc, {word.i for word in own}
    start, end = cut.head.i, cut.head.i + 1
    while start - 1 in places:
        start -= 1
    while end in places:
        end += 1
    run = _trimmed(list(doc[start:end]))
    said = [word for word in _trimmed(own) if word != cut.without and not _is_stranded(word, places)]
    return Part([*cut.before, *said, *cut.after], doc[run[0].i : run[-1].i + 1] if run else doc[start:end])


def _below(head: Token, others: set[Token]) -> Iterator[Token]:
    yield head
    for each in head.children:
        if each not in others:
            yield from _below(each, others)


def _trimmed(run: list[Token]) -> list[Token]:
    inner = [at for at, word in enumerate(run) if word.dep_ != "cc" and word.text not in ",;:.-"]
    return run[inner[0] : inner[-1] + 1] if inner else []


def _is_stranded(word: Token, places: set[int]) -> bool:
    """A comma that set off a clause which is now gone."""
    return word.text == "," and not {word.i - 1, word.i + 1} <= places


def _phrase(noun: Token) -> list[Token]:
    """A noun with its modifiers, less those that commas set off."""
    asides = {
        word for word in noun.subtree if word.dep_ in ("appos", "relcl", "acl") and _follows_comma(word.left_edge)
    }
    return _trimmed(sorted(_below(noun, asides)))


def _shared_auxiliaries(verb: Token) -> list[Token]:
    """The "was" of "was born in Leeds and educated at York", which "and died there" does without."""
    first = verb.head
    while first.dep_ == "conj" and not child(first, *_AUXILIARIES):
        first = first.head
    shared = [word for word in first.lefts if word.dep_ in _AUXILIARIES]
    is_active = bool(child(verb, *_OBJECTS)) or verb.lemma_ == "die"
    if verb.tag_ in ("VBD", "VBZ", "VBP") or child(verb, "aux", "auxpass"):
        return []
    return [] if is_active and child(first, "auxpass") else shared


def _is_main(verb: Token) -> bool:
    return verb.dep_ == "ROOT" or (verb.dep_ == "conj" and _is_main(verb.head))


def _subject(verb: Token) -> Token | None:
    return child(verb, *_SUBJECTS) or (_subject(verb.head) if verb.dep_ == "conj" else None)


def _follows_comma(word: Token) -> bool:
    return word.i > 0 and word.nbor(-1).text == ","


def _be(subject: Token) -> str:
    is_present = subject.sent.root.tag_ in ("VBZ", "VBP")
    return ("is", "was", "are", "were")[2 * (subject.tag_ == "NNS" or subject.lower_ == "they") + (not is_present)]
