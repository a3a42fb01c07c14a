"""Whether a sentence asserts what one of its words speaks of.

"Ada married Tom" asserts a marriage. "Ada never married Tom", "Ada hoped to marry Tom", "Perhaps Ada married Tom"
and "Did Ada marry Tom?" do not. This is read from the syntax, because AMR has no tense and so no "will" or "would".
"""

from spacy.tokens import Span, Token

from hopstone.english import words


def is_asserted(word: Token) -> bool:
    """Whether the event, state or role that a word names is given as real."""
    if _is_question(word.sent):
        return False
    while not any(rule(word) for rule in _DENIALS):
        if not _depends_on_head(word):
            return True
        word = word.head
    return False


def _is_question(sentence: Span) -> bool:
    """Did she marry him? But not: She wrote "Who Goes There?"."""
    return sentence[-1].text == "?" or (sentence[0].text == '"' and sentence[-2:].text == '?"')


def _negated(word: Token) -> bool:
    """She never married him; neither Ada nor Tom joined; she took no lessons; without meeting him; not at Leeds."""
    if word.dep_ in ("prep", "conj") and word.pos_ == "ADP" and word.i and word.nbor(-1).lower_ == "not":
        return True
    if word.head.lower_ == "without" and word.dep_ == "pcomp":
        return True
    parts = [word, *(child for child in word.children if child.dep_ in ("nsubj", "nsubjpass", "dobj", "attr"))]
    marks = [child for part in parts for child in part.children if child.dep_ in _MARKS]
    return any(mark.lower_ in words("factuality.negating") and not _is_idle(mark) for mark in (*parts[1:], *marks))


def _is_idle(negation: Token) -> bool:
    """Not only a printer; No. 4; did not marry until 1880; the "Never" of a title."""
    following = negation.doc[negation.i + 1 : negation.i + 2].text
    is_delay = any(child.lower_ in ("until", "till") for child in negation.head.rights)
    opens_title = negation.dep_ in ("neg", "advmod") and negation.head.i - negation.i > 3
    is_title = negation.is_title and (opens_title or (following.istitle() and not negation.is_sent_start))
    return following in ("only", ".") or is_delay or is_title


def _modal(word: Token) -> bool:
    """She will marry him, and may teach; but not "she would later teach"."""
    modals = {child.lower_ for child in word.children if child.tag_ == "MD"}
    in_hindsight = _goes_on(word) or any(child.lower_ in words("factuality.hindsight") for child in word.children)
    return bool(modals) and not (modals == {"would"} and in_hindsight)


def _hedged(word: Token) -> bool:
    """She probably met him; his supposed father; allegedly in Leeds."""
    marks = (child for child in word.children if child.dep_ in ("advmod", "amod"))
    return any(mark.lower_ in words("verb.doubting") or mark.lower_ in words("factuality.hedging") for mark in marks)


def _conditional(word: Token) -> bool:
    """If she married him; had she married him."""
    lefts = list(word.lefts)
    is_inverted = word.dep_ == "advcl" and bool(lefts) and lefts[0].lower_ in ("had", "were") and _subject(word)
    return bool(is_inverted) or any(child.lower_ in words("factuality.conditional") for child in lefts)


def _unfulfilled(word: Token) -> bool:
    """She is to marry him; she went to study with him; but not "she went on to marry him" or "the first to win"."""
    if not any(child.tag_ == "TO" for child in word.lefts):
        return False
    is_record = word.dep_ in ("relcl", "acl") and any(t.lower_ in ("first", "last", "only") for t in word.head.subtree)
    return not (is_record or _goes_on(word.head) or word.head.lemma_ in words("factuality.succeeding"))


def _entertained(word: Token) -> bool:
    """He denied that she married him; she thought of joining; the rumour that she married him."""
    governor = word.head.head if word.dep_ == "pcomp" else word.head
    if word.dep_ not in ("ccomp", "xcomp", "acl", "pcomp", "csubj") or _stands_apart(word):
        return False
    if word.dep_ == "acl" and not _subject(word):
        return False
    frame = [governor, *(child for child in governor.children if child.dep_ in ("acomp", "attr"))]
    return _is_attitude(governor) or any(each.lemma_.lower() in words("factuality.unsure") for each in frame)


def _second_thought(word: Token) -> bool:
    """She married him, I believe."""
    return any(child.dep_ == "parataxis" and _is_attitude(child) for child in word.children)


def _commanded(word: Token) -> bool:
    """Write to Tom."""
    return word.dep_ == "ROOT" and word.tag_ == "VB" and not _subject(word)


_MARKS = ("neg", "det", "preconj", "advmod", "cc")
_DENIALS = (_negated, _modal, _hedged, _conditional, _unfulfilled, _entertained, _second_thought, _commanded)


def _depends_on_head(word: Token) -> bool:
    """Whether a word is real only if its head is: "wife" in "is not his wife", "teach" in "may go and teach"."""
    if word.dep_ == "conj" and word.pos_ in ("VERB", "AUX"):
        has_tense = word.tag_ in ("VBD", "VBZ") or any(child.dep_.startswith("aux") for child in word.lefts)
        return not (has_tense or _subject(word))
    if word.dep_ == "ccomp":
        return not _stands_apart(word)
    return word.dep_ in ("attr", "acomp", "oprd", "xcomp")


def _stands_apart(word: Token) -> bool:
    """The first clause of "She married Tom; she did not regret it", which is parsed as a complement of the second."""
    return word.dep_ == "ccomp" and any(token.text in (";", ":") for token in word.doc[word.i : word.head.i])


def _is_attitude(word: Token) -> bool:
    return word.lemma_ in words("verb.unreal") or word.lemma_ in words("factuality.intending")


def _goes_on(verb: Token) -> bool:
    return verb.lemma_ == "go" and any(child.lower_ == "on" for child in verb.rights)


def _subject(verb: Token) -> Token | None:
    return next((child for child in verb.children if child.dep_.startswith("nsubj")), None)
