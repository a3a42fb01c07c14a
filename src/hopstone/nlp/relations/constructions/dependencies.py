"""A word's subject, objects and conjuncts, as far as the dependency parse can be trusted for them."""

import re
from collections.abc import Iterator

from spacy.tokens import Token

from hopstone.english import words

_BREAKS = (";", "—", "--", "–")


def subject_of(verb: Token) -> list[Token]:
    """A verb's subject: its own, the one that it shares with the verb before it, or the noun that it describes."""
    if own := [child for child in verb.children if child.dep_.startswith("nsubj")]:
        return own[-1:] if is_unbroken(own[-1], verb) else []
    if verb.dep_ in ("acl", "relcl"):
        is_inverted = any(each.tag_ == "WRB" for each in verb.lefts)  # Elm, where lived Tom
        return [] if verb.tag_ == "VB" or is_inverted else [verb.head]
    has_object = any(child.dep_ in ("dobj", "dative") for child in verb.head.children)
    is_leading = verb.i < verb.head.i and verb.tag_ in ("VBG", "VBN")
    follows_noun = verb.left_edge.i > 0 and verb.left_edge.nbor(-1).pos_ == "NOUN"  # looked at the boat leaving Elm
    is_trailing = (verb.tag_ == "VBG" and not (follows_noun and verb.left_edge == verb)) or any(
        each.tag_ == "TO" for each in verb.lefts
    )
    is_participle = verb.dep_ == "advcl" and (is_leading or (is_trailing and not has_object))
    if verb.dep_ == "conj" or is_participle or (verb.dep_ == "xcomp" and not has_object):
        return subject_of(verb.head) if verb.head.pos_ in ("VERB", "AUX") else []
    if verb.dep_ == "pcomp" and verb.head.head.pos_ == "VERB":
        is_own = verb.head.lower_ in ("after", "before") or (verb.head.head.lower_, verb.head.lower_) == (
            "known",
            "for",
        )
        return subject_of(verb.head.head) if is_own else []
    return []


def objects(verb: Token, preposition: str) -> Iterator[Token]:
    """The nouns that a preposition ties to a verb."""
    holders = [verb, *(noun for child in verb.rights for noun in child.rights if _only_leads_on(noun))]
    holders += [each for each in verb.rights if each.dep_ == "conj" and each.lower_ in ("raised", "bred")]
    for child in (child for holder in holders for child in holder.children):
        if child.lower_ == preposition and child.dep_ in ("prep", "agent", "dative") and is_unbroken(verb, child):
            yield from (_named_place(noun) for noun in child.rights if noun.dep_ == "pobj")


def is_passive(verb: Token) -> bool:
    """Was sold; a mill sold in 1850; was tried and acquitted."""
    marks = {child.dep_ for child in verb.children}
    if marks & {"auxpass", "nsubjpass"}:
        return True
    if verb.dep_ == "conj" and verb.tag_ == "VBD" and not marks & {"nsubj", "dobj"} and _needs_object(verb):
        return is_passive(verb.head)
    if verb.tag_ != "VBN" or marks & {"aux", "nsubj", "dobj"}:
        return False
    return is_passive(verb.head) or verb.head.lemma_ == "be" if verb.dep_ == "conj" else True


def is_unbroken(one: Token, other: Token) -> bool:
    """Whether no semicolon or dash comes between two words. The parser joins clauses across those at random."""
    between = one.doc[min(one.i, other.i) : max(one.i, other.i)]
    depth = breaks = 0
    for token in between:
        depth += (token.text == "(") - (token.text == ")")
        is_dash = token.text == "-" and token.whitespace_ and token.doc[token.i - 1].whitespace_
        breaks += depth <= 0 and bool(token.text in _BREAKS or is_dash)
    return not breaks


def conjuncts(token: Token) -> Iterator[Token]:
    for child in token.rights:
        between = token.doc[token.i : child.i].text
        is_aside = between.count("(") > between.count(")") or " of " in re.split(",| and ", between)[-1]
        if child.dep_ == "conj" and child.pos_ not in ("VERB", "AUX") and is_unbroken(token, child) and not is_aside:
            yield child
            yield from conjuncts(child)


def antecedent(pronoun: Token) -> Token | None:
    """The Tom of "Tom, who" and "Tom, whose son"."""
    clause = next((each for each in pronoun.ancestors if each.pos_ in ("VERB", "AUX")), None)
    return clause.head if clause is not None and clause.dep_ == "relcl" else None


def _only_leads_on(noun: Token) -> bool:
    """In "born on 3 May in Elm" or "into a poor family in Elm", the second phrase is the verb's."""
    return noun.ent_type_ in ("DATE", "GPE") or noun.lower_ == "family"


def _named_place(noun: Token) -> Token:
    """ "The village of Elm" is Elm."""
    inner = (each for child in noun.rights if child.lower_ == "of" for each in child.rights if each.dep_ == "pobj")
    return next(inner, noun) if noun.text in words("noun.place") else noun


def _needs_object(verb: Token) -> bool:
    """In "was taken out and sold to Tom" the tagger takes "sold" for a past tense."""
    return verb.lemma_ in words("stating.event.selling", "stating.event.accusing", "stating.verdict")
