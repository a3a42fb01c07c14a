"""The words that embed a clause, and what each makes of it.

A signature says what becomes of the clause when its governor is affirmed, and when it is negated. "Failed to marry"
means not, and "did not fail to marry" means so. The words are in `english/embedding.toml`, by the form of the clause.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from spacy.tokens import Token

from hopstone.english import classes
from hopstone.nlp.syntax import (
    beside,
    child,
    children,
    is_among,
    is_infinitive,
    is_verb,
    opener,
    spellings,
    subject,
    tensed,
)

Effect = Literal[
    "so", "not", "presupposed", "reported", "gainsaid", "believed", "possible", "intended", "conditional", "asked"
]

SIGNATURES: dict[str, tuple[Effect, Effect]] = {
    "factive": ("presupposed", "presupposed"),
    "implying": ("so", "not"),
    "proving": ("so", "possible"),
    "failing": ("not", "so"),
    "preventing": ("not", "possible"),
    "trying": ("intended", "not"),
    "hesitating": ("possible", "so"),
    "allowing": ("possible", "not"),
    "seeming": ("possible", "possible"),
    "reporting": ("reported", "possible"),
    "denying": ("gainsaid", "so"),
    "believing": ("believed", "possible"),
    "intending": ("intended", "possible"),
    "supposing": ("conditional", "possible"),
    "asking": ("asked", "asked"),
}


class Embedding(NamedTuple):
    governor: Token
    signature: str


def embedding(word: Token) -> Embedding | None:
    """What governs a clause, or a noun such as "marriage", if that bears on whether it is so."""
    if not is_verb(word):
        return _of_guise(word) or _of_event_noun(word)
    if is_infinitive(word):
        return _of_infinitive(word)
    if opener(word) == "so that" and word.head.lemma_ == "be" and not child(word.head, "attr", "acomp", "prep"):
        return Embedding(word.head, "implying")  # it is not so that
    if _is_result(word):
        return Embedding(word.head, "factive")
    if tensed(word) or opener(word):
        return (_of_finite(word) if _is_complement(word) else None) or _before_that(word)
    is_gerund = any(each.tag_ == "VBG" for each in (word, *children(word, "aux", "auxpass")))
    if found := None if is_gerund else _before_that(word):
        return found
    if word.dep_ in ("xcomp", "ccomp", "pcomp", "oprd") and not is_gerund:  # made her marry; wish she were
        return _listed("to", [word.head]) or _listed("that", [word.head])
    return _of_participle(word)


def misplaced(verb: Token) -> Embedding | None:
    """The parser may take the inner clause for the main one: "That Ada Vane married Tom Birch is a myth"."""
    later = (each for each in children(verb, "ccomp", "conj", "parataxis", "advcl", "dep") if each.i > verb.i)
    if verb.dep_ == "ROOT" and opener(verb) in ("that", "whether") and verb.left_edge.is_sent_start:
        return _listed("that", (word for each in later if not opener(each) for word in _predicates(each)))
    return _before_that(verb) if verb.dep_ == "ROOT" else None


def comment_on(verb: Token) -> Embedding | None:
    """She married him, I believe; as the vicar says; or so it was said."""
    inner = (each for who in children(verb, "nsubj", "nsubjpass") for each in children(who, "parataxis"))
    for aside in (*children(verb, "parataxis", "advcl", "conj"), *inner):
        is_bare = not any(each.lower_ not in ("so", "it", "me", "us") for each in children(aside, *_COMPLEMENTS))
        has_so = any(each.lower_ == "so" for each in aside.children) or beside(aside.left_edge, -1) == "so"
        is_comment = aside.dep_ == "parataxis" or (has_so and opener(aside) != "so that") or opener(aside) == "as"
        who = subject(aside)
        found = _listed("that", [*_predicates(aside), who]) if is_bare and is_comment and who else None
        if found and found.signature in (("reporting",) if opener(aside) == "as" else _COMMENTS):
            return found
    return None


def preface_to(verb: Token) -> Embedding | None:
    """I suppose, Mother, you are well; I have heard it said, he owned a mill. The parser makes two clauses of these."""
    who = subject(verb)
    if who is None or opener(verb) or verb.dep_ not in ("ROOT", "ccomp", "conj", "parataxis"):
        return None
    before = verb.doc[max(verb.sent.start, who.left_edge.i - _LONGEST_SUBJECT) : who.left_edge.i]
    last = next((each for each in reversed(before) if is_verb(each) or each.tag_ in (":", "CC")), None)
    if last is None or last.is_ancestor(verb) or not is_verb(last) or last.dep_ in ("relcl", "advcl"):
        return None
    found = _listed("that", [last])
    is_hearsay = last.lemma_ in ("say", "hear") or (last.lemma_ == "tell" and child(last, "auxpass"))
    rest = (each for each in last.rights if not (each.is_punct or each.is_title or each.lower_ in ("by", "in")))
    is_bare = all(each.lower_ == "it" for each in rest) and (is_hearsay or not child(last, "prep"))
    return found if found and is_bare and (found.signature == "believing" or is_hearsay) else None


def verdict_on(noun: Token) -> Embedding | None:
    """The story that she married him was false, proved true, or has been denied."""
    if noun.dep_ == "pobj":  # there is no truth in the story
        return _listed("verdict", [noun.head.head]) if noun.head.head.pos_ == "NOUN" else None
    if noun.dep_ not in ("nsubj", "nsubjpass", "dobj"):
        return None
    verb = noun.head
    judges = [*_predicates(verb), *(each for part in children(verb, "xcomp") for each in _predicates(part))]
    judges += (*children(verb, "dobj"), *(each for part in children(verb, "prep") for each in children(part, "pobj")))
    judges.sort(key=is_verb)
    found = _listed("verdict", judges)
    return found if found and (noun.dep_ != "nsubj" or not is_verb(found.governor)) else None


_LONGEST_SUBJECT = 10  # words
_COMPLEMENTS = ("ccomp", "xcomp", "dobj")
_COMMENTS = ("reporting", "believing", "seeming", "intending")


def _is_result(verb: Token) -> bool:
    """He was so sure that he bet on it."""
    if opener(verb) != "that" or verb.head.i > verb.i:
        return False
    before = verb.doc[max(verb.head.left_edge.i, verb.left_edge.i - 2 * _LONGEST_SUBJECT) : verb.left_edge.i]
    return any(each.lower_ in ("so", "such") and not is_verb(each.head) and each.dep_ != "amod" for each in before)


def _is_complement(verb: Token) -> bool:
    """The parser takes the clause of "the rumour that she married him" for a relative one as often as not."""
    is_asked = (
        opener(verb) in ("if", "whether") and verb.head.i < verb.i and is_among(verb.head, "embedding.that.asking")
    )
    if is_asked or verb.dep_ in ("ccomp", "csubj", "csubjpass", "acl", "pcomp", "xcomp"):
        return True
    who, first = subject(verb), verb.left_edge
    has_that = first.lower_ == "that" and who is not None and who != first
    has_gap = verb.dep_ == "relcl" and first.dep_ != "mark" and not child(verb, "dobj", "attr", "prep", "auxpass")
    is_told = verb.head.dep_ in ("dobj", "dative") and is_among(verb.head.head, "factuality.telling") and who == first
    return (has_that and not has_gap and verb.dep_ in ("relcl", "advcl", "appos")) or (is_told and verb.dep_ == "relcl")


def _of_finite(verb: Token) -> Embedding | None:
    """He denied that she married him; it is doubtful whether she did; word came that she had."""
    head, first = verb.head, verb.left_edge
    follows = verb.i > head.i
    governors = [*(first.doc[first.i - 1 : first.i] if follows and opener(verb) else ()), *_predicates(head)]
    if verb.dep_ == "pcomp":
        governors.append(head.head)
    elif verb.dep_ == "relcl" and head.dep_ in ("dobj", "dative"):  # word reached the village that
        governors += (head.head, *(each for each in children(head.head, "nsubj") if each.pos_ == "NOUN"))
    elif head.dep_ == "pobj" and head.head.dep_ == "agent":  # it was stated by the vicar that
        governors.append(head.head.head)
    elif follows and is_verb(head):
        governors += (each for each in children(head, "dobj", "nsubj", "nsubjpass") if each.pos_ == "NOUN")
        governors += (each for phrase in children(head, "prep") for each in children(phrase, "pobj") if opener(verb))
    found = _listed("that", governors)
    if opener(verb) in ("whether", "if") and (follows or verb.dep_ != "ccomp"):
        return found if found and found.signature == "asking" else Embedding(head, "seeming")
    if first.tag_ in ("WP", "WRB") and follows and not (found and found.signature == "asking"):
        return Embedding(head, "factive") if verb.dep_ == "ccomp" else None  # he did not say when she married
    if found and not follows and verb.dep_ == "ccomp" and not _is_tag(head, verb):
        return None
    is_conveyed = verb.dep_ == "ccomp" and follows and opener(verb) == "that" and head.pos_ == "VERB"
    return found or (Embedding(head, "reporting") if is_conveyed and not child(head, "dobj") else None)


def _before_that(verb: Token) -> Embedding | None:
    """Whatever the parse, a listed word governs the first verb after its "that", if this has a subject and goes on."""
    if beside(verb, 1) in (",", ".", ";", "is", "was") or verb.dep_ == "amod":
        return None
    for word in reversed(verb.doc[max(verb.sent.start + 1, verb.i - _LONGEST_SUBJECT) : verb.i]):
        if word.lower_ == "that":
            has_subject = any(each.pos_ in ("PROPN", "PRON", "NOUN") for each in verb.doc[word.i + 1 : verb.i])
            if has_subject and beside(word, -1) == "it" and beside(word, -2) in ("has", "had"):  # legend has it that
                return Embedding(word.nbor(-2), "reporting")
            return _listed("that", [word.nbor(-1)]) if has_subject and word.dep_ != "det" else None
        if word.tag_ in ("WP", "WDT", "CC", ",", ":") or (is_verb(word) and word.head != verb):
            return None
    return None


def _is_tag(head: Token, verb: Token) -> bool:
    """ "She married Tom, he said", unlike "She married Tom; he said nothing"."""
    is_parted = any(each.text in (";", ":", ".", "?", "--") for each in verb.doc[verb.i : head.i])
    has_own = any(each.i > head.i and each.pos_ != "PRON" for each in children(head, *_COMPLEMENTS))
    return not (is_parted or has_own)


def _of_infinitive(verb: Token) -> Embedding:
    """Unless its governor says otherwise, as in "went on to marry" or "the first to win", it is only intended."""
    head, to = verb.head, next(each for each in verb.lefts if each.tag_ == "TO")
    predicates = list(_predicates(head))
    if any(each.lower_ == "too" for word in predicates for each in word.lefts) or beside(to, -1) == "yet":
        return Embedding(head, "preventing")
    if beside(to, -1) == "but" and beside(to, -2) in ("choice", "option", "alternative"):
        return Embedding(head, "factive")
    if beside(to, -1) in ("only", "never") and beside(to, -2) == ",":  # she came home, only to find him gone
        return Embedding(head, "proving")
    if verb.dep_ in ("relcl", "acl") and any(is_among(each, "factuality.rank") for each in (head, *head.lefts)):
        return Embedding(head, "implying")
    objects = (each for each in children(head, "dobj") if head.lemma_ in ("have", "take", "make", "find"))
    is_adjunct = verb.dep_ == "advcl" and (verb.i < head.i or beside(to, -1) in (",", "order", "as"))
    found = None if is_adjunct else _listed("to", [*objects, *predicates])
    if found and is_among(found.governor, "factuality.adjoining") and to.i - found.governor.i > 2:
        found = None  # she came to Leeds to study
    return found or Embedding(head, "intending")


def _of_participle(verb: Token) -> Embedding | None:
    """She thought of marrying him; was kept from marrying him; left without marrying him."""
    head = verb.head
    if verb.dep_ in ("xcomp", "ccomp", "dobj", "oprd") or (verb.dep_ == "acl" and head.dep_ == "dobj"):
        return _listed("ing", [head])
    return _through(head) if verb.dep_ in ("pcomp", "pobj") else None


def _of_guise(noun: Token) -> Embedding | None:
    """He posed as the owner; he is described as the founder."""
    found = _listed("as", [noun.head.head]) if noun.dep_ == "pobj" and noun.head.lower_ == "as" else None
    return found if found and noun.pos_ != "PROPN" else None


def _of_event_noun(noun: Token) -> Embedding | None:
    """They planned a marriage; rumours of her marriage; the marriage never took place, or was called off."""
    if noun.pos_ != "NOUN" or not is_among(noun, "factuality.happening"):
        return None
    if noun.dep_ == "nsubj":
        return _listed("subject", [noun.head])
    found = _through(noun.head) if noun.dep_ == "pobj" else None
    found = _listed("ing", [noun.head]) if noun.dep_ in ("dobj", "nsubjpass") else found
    return found if found and found.signature not in ("implying", "proving", "factive") else None


def _through(preposition: Token) -> Embedding | None:
    head = preposition.head
    if preposition.lower_ == "without" or (preposition.lower_, beside(preposition, -1)) in _INSTEAD:
        return Embedding(head, "failing")
    verb = next((each for each in (head, head.head) if is_verb(each)), head)
    if (beside(preposition, -1), preposition.lower_) == ("out", "of") and is_among(verb, "factuality.withdrawing"):
        return Embedding(verb, "preventing")
    for governor in (*_predicates(head), verb):
        for form in (governor.lower_, governor.lemma_.lower()):
            if signature := classes("embedding.ing").get(f"{form}_{preposition.lower_}"):
                return Embedding(governor, signature)
    return Embedding(head, "proving") if preposition.lower_ in ("of", "to") and preposition.dep_ == "prep" else None


_INSTEAD = (("of", "instead"), ("from", "far"), ("of", "short"))


def _predicates(head: Token) -> Iterator[Token]:
    """ "False" and then "is", in "it is false"."""
    yield from children(head, "acomp", "attr", "oprd")
    yield head


def _listed(form: str, governors: Iterable[Token]) -> Embedding | None:
    table = classes(f"embedding.{form}")
    listed = (Embedding(each, table[name]) for each in governors for name in spellings(each) if name in table)
    return next(listed, None)
