"""Small questions about a word's place in the dependency tree, for every stage of the analysis."""

import itertools
from collections.abc import Iterator

from spacy.tokens import Token

from hopstone.english import words


def children(word: Token, *labels: str) -> Iterator[Token]:
    return (child for child in word.children if child.dep_ in labels)


def child(word: Token, *labels: str) -> Token | None:
    return next(children(word, *labels), None)


def subject(verb: Token) -> Token | None:
    return child(verb, "nsubj", "nsubjpass", "expl", "csubj", "csubjpass")


def doer(verb: Token) -> Token | None:
    """The vicar, in "the vicar went on to say", "it was said by the vicar" and "the vicar's claim"."""
    if agent := child(verb, "agent"):
        return child(agent, "pobj")
    if not is_verb(verb) and verb.dep_ not in ("acomp", "attr", "oprd"):
        return child(verb, "poss") or (doer(verb.head) if verb.dep_ == "dobj" and verb.head.lemma_ == "have" else None)
    if found := subject(verb):
        is_relative = found.tag_ in ("WP", "WDT") and verb.dep_ == "relcl"
        return verb.head if is_relative else found if found.dep_ == "nsubj" and found.lower_ != "it" else None
    if verb.dep_ == "acl":
        return verb.head if verb.tag_ == "VBG" else None
    return doer(verb.head) if verb.dep_ in ("xcomp", "conj", "advcl", "acomp") else None


def is_verb(word: Token) -> bool:
    return word.pos_ in ("VERB", "AUX")


def clause_verb(word: Token) -> Token | None:
    """The nearest verb above a word."""
    return next(filter(is_verb, word.ancestors), None)


def is_predicate(word: Token) -> bool:
    """Whether a word says what happens or what is so: a full verb, or "wife" in "she was his wife"."""
    return word.dep_ in ("ROOT", "attr", "acomp", "oprd") or (
        is_verb(word) and word.dep_ not in ("aux", "auxpass", "prep")
    )


def is_in_title(verb: Token) -> bool:
    """ "Say", in "she wrote Never Say Die"."""
    return is_verb(verb) and verb.is_title and not verb.is_sent_start and verb.nbor(-1).is_alpha


def follows_title(verb: Token) -> bool:
    """ "Is", in "If I Were King is a film", where nothing before it bears on whether that is so."""
    noun = child(verb, "attr")
    if noun is None or not is_among(noun, "noun.work") or beside(verb, 1) not in ("a", "an"):
        return False
    title = itertools.takewhile(lambda word: word.text != "(", verb.doc[verb.sent.start : verb.i])
    return all(not word.is_lower or word.lower_ in words("factuality.minor") for word in title)


def is_infinitive(verb: Token) -> bool:
    return any(each.tag_ == "TO" for each in verb.lefts)


def tensed(verb: Token) -> Token | None:
    """The word that bears a clause's tense: "had" in "had been married". An infinitive or a participle has none."""
    parts = (*children(verb, "aux", "auxpass"), verb)
    return next((each for each in parts if each.tag_ in ("VBD", "VBZ", "VBP", "MD")), None)


def is_inverted(verb: Token) -> bool:
    """Had she married him; was she there."""
    first, who = tensed(verb) or verb, subject(verb)
    return who is not None and first.i < who.i and first.lemma_ in words("factuality.auxiliary")


def opener(verb: Token) -> str:
    """The word that brings a clause in: "that", "if", "when". It is "" if there is none."""
    marks = (each for each in verb.lefts if (each.dep_ == "mark" or each.tag_ == "WRB") and beside(each, 1) != "any")
    return " ".join(each.lower_ for each in marks)


def is_definite(noun: Token) -> bool:
    """Tom, her father and the mill are taken for granted, as "a son" and "lessons" are not."""
    determiners = {each.lower_ for each in children(noun, "det")}
    is_known = noun.pos_ in ("PROPN", "PRON", "NUM") or child(noun, "poss", "appos") is not None
    return (is_known or bool(determiners & words("factuality.definite"))) and noun.lower_ not in words("negation.word")


def beside(word: Token, step: int) -> str:
    """The word that stands so many places further on, in lower case."""
    return word.doc[word.i + step].lower_ if 0 <= word.i + step < len(word.doc) else ""


def spellings(word: Token) -> Iterator[str]:
    """The forms under which a list may have a word, the most particular first: "turn_out", "turned", "turn"."""
    lemma = word.lemma_.lower()
    yield from (f"{lemma}_{each.lower_}" for each in word.rights if each.i <= word.i + 2)
    yield from (word.lower_, lemma)


def is_among(word: Token, *lists: str) -> bool:
    return not words(*lists).isdisjoint(spellings(word))
