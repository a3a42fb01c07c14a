"""The nouns by which a text says what its referents are, and so what "the film" or "the prisoner" can go back to."""

import re
from collections.abc import Iterator
from typing import Protocol

from spacy.tokens import Span, Token

from hopstone.english import classes, labels, words
from hopstone.english.names import Name, fold
from hopstone.nlp.discourse import Mention
from hopstone.nlp.mentions.kinds import field_kind, noun_kind
from hopstone.nlp.sentences import Sentence

_CHAIRS = re.compile(r"<>,? \(?(presid(ed|ing)|(was )?in the chair|took the chair)|chair: (\S+ )?<>")
_NAMING = re.compile(r"(?:, )?\b(?:named|called|whose name (?:is|was)|(?:of|by) the name of)$")
_ROLES = re.compile(r"<>(?: and [^,;]{3,40}?|, [^;]{1,70}?,)?,? (?:was |were |being |stood )?(?:duly )?(\w+)")


class Phrase(Protocol):
    """A mention, or words that may become one."""

    sentence: Sentence
    span: Span
    head: Token


def describe(mention: Mention) -> None:
    """Note the nouns that describe a name, and what they show of its kind and gender."""
    referent = mention.referent
    if referent.is_value:
        return
    if kind := field_kind(mention.span):
        referent.settle(kind)
    if _is_a_vessel(mention):
        referent.settle("thing")
    for noun in describing_nouns(mention):
        referent.nouns.add(noun.lemma_.lower())
        if noun.tag_ in ("NN", "NNP") and (kind := noun_kind(noun.lower_)):
            referent.settle(kind)
            referent.gender = referent.gender or (noun_gender(noun) if referent.kind == "person" else "")
    if referent.kind == "person":
        spellings = [Name.parse(spelling) for spelling in sorted(referent.spellings)]
        referent.nouns |= {word for name in spellings for word in name.honorifics} | _roles(mention)
        referent.gender = referent.gender or next((name.gender for name in spellings if name.gender), "")
    else:
        referent.nouns |= set(fold(referent.name)) & words("noun")


def synonyms(noun: str) -> set[str]:
    """What something may have been called, if it can later be called this."""
    return {noun, *(words(f"synonym.{noun}") if noun in labels("synonym") else ())}


def _is_a_vessel(mention: Mention) -> bool:
    """The Alma sank; the wreck of the Alma; aboard the Alma."""
    name, before = mention.head, mention.span.doc[max(mention.span.start - 1, 0) : mention.span.start + 1]
    governor = name.head.head if name.head.lower_ == "of" else name.head
    is_afloat = governor.lemma_.lower() in words("of_vessels") and (name.dep_ != "pobj" or governor.pos_ != "VERB")
    is_plain = name.tag_ == "NNP" and name.lower_ not in words("person", "rank", "noun")
    return is_afloat and is_plain and "the" in (word.lower_ for word in before)


def _roles(mention: Mention) -> set[str]:
    """Whoever presides is the chairman, and whoever is indicted is the prisoner."""
    text = _blanked(mention)
    verb = "presided" if _CHAIRS.search(text) else found[1] if (found := _ROLES.search(text)) else None
    return {noun for noun in labels("role") if verb in words(f"role.{noun}")}


def describing_nouns(mention: Phrase) -> Iterator[Token]:
    """The nouns that say what a mention's referent is."""
    for noun in (*_in_apposition(mention), *_predicated(mention.head), *_put_before(mention), *_named(mention)):
        for each in (noun, *(noun.conjuncts if noun.dep_ == "attr" else ())):
            first, last = sorted((each.i, mention.head.i))
            is_apart = ";" in each.doc[first:last].text  # in another cell of a row
            is_apart |= each != noun and any(child.pos_ == "PROPN" and child.dep_ == "appos" for child in each.rights)
            if (each.pos_ == "NOUN" or each.lower_ in words("person", "rank")) and not is_apart:
                yield each


def _in_apposition(mention: Phrase) -> Iterator[Token]:
    """Ada Vane, printer; his niece, Ada Vane. But in "born in Elm, the son of a printer", Elm is no one's son."""
    head = mention.head
    is_set_off = head.doc[mention.span.end : mention.span.end + 2].text.startswith(("—", "--", ", not"))
    after = (c for c in head.children if c.dep_ == "appos" and c.i >= mention.span.end and not is_set_off)
    is_somewhere = head.dep_ == "pobj" and head.head.lower_ in ("in", "at", "near")
    others = [each.i for each in head.conjuncts if each.pos_ == "PROPN" and each.i >= mention.span.end]
    after = (noun for noun in after if not any(other < noun.i for other in others))  # Tom and Ada, daughter of Ned
    yield from (noun for noun in after if not (is_somewhere and noun_kind(noun.lower_) == "person"))
    if head.dep_ == "appos" and head.i - head.head.i <= len(mention.span) + 3:
        yield head.head


def _predicated(head: Token) -> Iterator[Token]:
    """Ada Vane was a printer; the printer was Ada Vane."""
    verb, sides = head.head, ("nsubj", "attr")
    if head.dep_ in sides and verb.lemma_ == "be" and not any(child.dep_ == "neg" for child in verb.children):
        yield from (child for child in verb.children if child.dep_ in sides and child != head)


def _put_before(mention: Phrase) -> Iterator[Token]:
    """The steamer Petrel; the secretary, Mr. Crewe. This goes by the words, since the parse often misses it."""
    span = mention.span
    before = [
        t for t in span.doc[max(span.start - 4, mention.sentence.span.start) : span.start] if not _is_honorific(t)
    ]
    if before and noun_kind(before[-1].lower_):
        yield before[-1]
    elif len(before) > 2 and before[-1].text == "," and before[-2].lower_ in words("person", "kin"):
        yield from before[-2:-1] if before[-3].lower_ == "the" or before[-3].tag_ == "PRP$" else ()


def _named(mention: Phrase) -> Iterator[Token]:
    """A trader named Birch; a gentleman, whose name was Birch."""
    span = mention.span
    before = [
        t for t in span.doc[max(span.start - 7, mention.sentence.span.start) : span.start] if not _is_honorific(t)
    ]
    naming = _NAMING.search(" ".join(token.lower_ for token in before))
    yield from before[: -len(naming[0].split())][-1:] if naming else ()


def noun_gender(noun: Token) -> str:
    """ "female" for a niece or an actress, "male" for a nephew or a monk, or else ""."""
    word = "".join(fold(noun.text))
    gender = classes("kin").get(word) or classes("person").get(word) or classes("rank").get(word)
    gender = gender or classes("parent").get(word, "")
    return "" if gender == "either" else gender


def _is_honorific(token: Token) -> bool:
    return token.is_title and token.lower_.rstrip(".") in words("honorific") and bool(token.whitespace_)


def _blanked(mention: Mention) -> str:
    """The mention's sentence, with "<>" in its place."""
    sentence, doc = mention.sentence.span, mention.span.doc
    after = doc[mention.span.end : sentence.end].text
    return f"{doc[sentence.start : mention.span.start].text_with_ws}<>{mention.span[-1].whitespace_}{after}".lower()
