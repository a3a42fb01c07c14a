"""Which words a sentence negates.

Several negative words in one clause count as one, as they do for those who say "I never had no schooling".
"""

from collections.abc import Iterator

from spacy.tokens import Token

from hopstone.english import words
from hopstone.nlp.syntax import (
    beside,
    child,
    children,
    clause_verb,
    is_among,
    is_definite,
    is_inverted,
    is_verb,
    subject,
)

_MARKS = ("neg", "det", "preconj", "advmod")
_PARTS = ("nsubj", "nsubjpass", "dobj", "attr", "acomp")


def is_negated(word: Token) -> bool:
    """She never married him; neither Ada nor Tom joined; she took no lessons; at no time; Tom, not Bill."""
    if is_verb(word):
        return (any(_negators(word)) and not _corrected(word)) or _is_corrected_clause(word)
    if _is_rejected(word) or _is_lacking(word):
        return True
    is_counted = word.dep_ in _PARTS and is_verb(word.head)  # its verb has that negation, and hands it down
    return not is_counted and any(_own(word))


def is_correction(word: Token) -> bool:
    """York, in "not at Leeds but at York"."""
    return word.dep_ == "conj" and not is_verb(word) and conjunction(word) == "but"


def conjunction(word: Token) -> str:
    """The "and", "or" or "but" that joins a word to its head."""
    joints = [each for each in word.doc[word.head.i : word.i] if each.dep_ == "cc" and each.head in (word.head, word)]
    return joints[-1].lower_ if joints else ""


def _negators(verb: Token) -> Iterator[Token]:
    yield from _own(verb)
    for part in children(verb, *_PARTS):
        if part.lower_ in words("negation.pronoun") and not _is_idle(part):
            yield part
        yield from (each for each in _own(part) if each.lower_ not in words("negation.near"))
    for auxiliary in children(verb, "aux", "auxpass"):
        yield from _own(auxiliary)
    for noun in (each for phrase in children(verb, "prep") for each in children(phrase, "pobj")):
        if noun.lemma_ in words("negation.occasion"):
            yield from _own(noun)
    if is_inverted(verb):
        yield from (each for each in verb.doc[max(verb.left_edge.i - 1, 0) : verb.i][:2] if each.lower_ == "nor")


def _own(word: Token) -> Iterator[Token]:
    for mark in (each for each in children(word, *_MARKS) if is_verb(word) or each.i < word.i):
        is_near_miss = mark.lower_ in words("negation.near") and is_verb(word) and mark.i < word.i
        if (is_near_miss or mark.lower_ in words("negation.word")) and not _is_idle(mark):
            yield mark
        elif mark.lower_ in words("negation.carrier"):  # no longer; not yet
            yield from _own(mark)


def _is_idle(negation: Token) -> bool:
    """Whether a negative word leaves its clause as it is."""
    phrase = f"{beside(negation, 1)}_{beside(negation, 2)}"
    is_idiom = beside(negation, 1) in words("negation.idle") or phrase in words("negation.idle")
    return is_idiom or any(rule(negation) for rule in (_delays, _is_in_title, _is_aside, _excepts, _hastens))


def _delays(negation: Token) -> bool:
    """She did not marry until 1880; it was not till then that she married."""
    verb = clause_verb(negation) or negation.head
    for word in negation.doc[negation.i : verb.right_edge.i + 1]:
        if word.lower_ in ("until", "till"):
            owner = word.head.head if word.dep_ == "mark" else word.head
            return next((each for each in (owner, *owner.ancestors) if is_verb(each)), verb) == verb
    return False


def _is_in_title(negation: Token) -> bool:
    """She wrote Never Again; No. 4."""
    verb, who = negation.head, subject(negation.head)
    is_fronted = who is not None and negation.i < who.i < verb.i and not is_inverted(verb)  # Never the Twain is a film
    is_capital = negation.doc[negation.i + 1 : negation.i + 2].text.istitle() and not negation.is_sent_start
    is_number = negation.lower_ == "no" and beside(negation, 1) == "."
    return is_number or (negation.is_title and (is_capital or (is_fronted and negation.lower_ in ("never", "nowhere"))))


def _is_aside(negation: Token) -> bool:
    """No, she married Tom; no doubt she did."""
    is_reply = negation.lower_ == "no" and beside(negation, 1) == ","
    return is_reply or (beside(negation, 1) == "doubt" and negation.head.dep_ in ("npadvmod", "advmod"))


def _excepts(negation: Token) -> bool:
    """Nobody but Ada knew; she married none other than Tom."""
    step = 2 if beside(negation, 1) == "one" else 1
    return negation.lower_ != "not" and beside(negation, step) in ("but", "save", "except", "other")


def _hastens(negation: Token) -> bool:
    """Hardly had she landed when she married."""
    verb = negation.head
    has_sequel = any(each.lower_ in ("when", "before", "than") for each in verb.doc[verb.i : verb.right_edge.i])
    return negation.lower_ in ("hardly", "scarcely", "barely") and (has_sequel or is_inverted(verb))


def _corrected(verb: Token) -> Token | None:
    """Leeds, in "she was not born at Leeds but at York", which does not deny the birth."""
    parts = [each for each in verb.rights if each.dep_ in ("prep", "agent", "dobj", "attr", "acomp")]
    for part in parts:
        for each in (part, *children(part, "pobj")):
            if any(map(is_correction, each.children)):
                return each
    is_loose = any(is_correction(each) and not subject(each) for each in verb.rights)
    return parts[0] if is_loose and parts else None


def _is_rejected(word: Token) -> bool:
    """Leeds, in "not at Leeds but at York", "at York, not Leeds" and "at York rather than Leeds"."""
    before = word.left_edge
    if word.dep_ in ("prep", "conj", "appos") and beside(before, -1) == "not":
        return not _is_idle(before.nbor(-1))
    if (beside(before, -2), beside(before, -1)) in (("rather", "than"), ("instead", "of")):
        return True
    verb = word.head.head if word.dep_ == "pobj" else word.head
    return is_verb(verb) and _corrected(verb) == word and any(_negators(verb))


def _is_lacking(noun: Token) -> bool:
    """Without foundation; beyond question; little evidence."""
    is_absent = noun.dep_ == "pobj" and noun.head.lower_ in ("without", "beyond") and not is_definite(noun)
    return is_absent or (beside(noun, -1) in ("little", "scant") and is_among(noun, "negation.scarce"))


def _is_corrected_clause(verb: Token) -> bool:
    """Rather than marry Tom, she left."""
    first = verb.left_edge
    pairs = ((beside(first, -2), beside(first, -1)), (first.lower_, beside(first, 1)))
    return ("rather", "than") in pairs and not subject(verb) and verb.dep_ != "ROOT"


def is_mistaken(verb: Token) -> bool:
    """He falsely claimed; the mistaken belief; he was wrong to say."""
    judge = child(verb.head, "acomp") or verb.head if verb.dep_ in ("xcomp", "advcl") else None
    marks = (*children(verb, "advmod", "amod"), *([judge] if judge else ()))
    return any(is_among(mark, "factuality.mistaken") for mark in marks)
