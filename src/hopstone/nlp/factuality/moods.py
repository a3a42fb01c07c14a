"""What a clause says of its own reality: by its modals, its hedges, its conditions, or by being a question."""

from spacy.tokens import Token

from hopstone.english import classes, words
from hopstone.nlp.factuality.commitment import Modality
from hopstone.nlp.syntax import (
    beside,
    child,
    children,
    is_among,
    is_infinitive,
    is_inverted,
    is_predicate,
    opener,
    subject,
    tensed,
)

_MODALITIES: dict[str, Modality] = {
    "reported": "reported",
    "possible": "possible",
    "intended": "intended",
    "conditional": "conditional",
}


def of_modal(verb: Token, is_negated: bool) -> Modality | None:
    """She will marry him, and may teach. "She could not marry him" is a plain denial."""
    auxiliaries = list(children(verb, "aux"))
    modal = next((each.lower_ for each in auxiliaries if each.tag_ == "MD"), None)
    is_perfect = any(each.lemma_ == "have" for each in auxiliaries)
    if len(auxiliaries) == 1 and verb.tag_ in ("VBD", "VBZ"):  # Will Crewe married
        return None
    if modal is None or (
        modal in ("would", "'d") and not is_perfect and (is_negated or _in_hindsight(verb) or _is_habit(verb))
    ):
        return None
    if modal in ("can", "ca", "could") and (is_negated or (is_among(verb, "factuality.perceiving") and not is_perfect)):
        return None
    if is_perfect and modal in ("must", "will"):
        return "possible"
    return _MODALITIES[classes("modal").get(modal, "possible")]


def _in_hindsight(verb: Token) -> bool:
    """She would later teach; she would often walk there."""
    return is_among(verb, "factuality.going_on") or any(
        is_among(each, "factuality.hindsight") for each in verb.children
    )


def _is_habit(verb: Token) -> bool:
    """On Sundays we would gather; when it rained he would read. But not "under the plan they would buy the mill"."""
    who = subject(verb)
    if who is None or verb.dep_ not in ("ROOT", "conj") or is_among(verb, "factuality.stative"):
        return False
    if who.lower_ in ("you", "it", "this", "that") or any(
        is_among(each, "factuality.hypothetical") for each in verb.sent
    ):
        return False
    is_recalled = any(opener(each) in ("when", "whenever") and is_past(each) for each in children(verb, "advcl"))
    times = (each for part in children(verb, "prep", "npadvmod", "advmod") for each in part.subtree)
    return is_recalled or any(is_among(each, "factuality.recurring") for each in times)


def of_hedge(word: Token) -> Modality | None:
    """She probably met him; his supposed father; allegedly in Leeds."""
    marks = [*children(word, "advmod", "amod", "intj")]
    marks += [each for part in children(word, "aux", "auxpass") for each in children(part, "advmod")]
    return next((_MODALITIES[classes("hedge")[each.lower_]] for each in marks if each.lower_ in words("hedge")), None)


def is_condition(verb: Token) -> bool:
    """If she married him; had she married him; provided that she does; whether or not she did."""
    first = verb.left_edge
    if _is_inverted_condition(verb):
        return True
    before = beside(first, -1)
    is_led = before in words("factuality.supposing") and (verb.head.i == first.i - 1 or opener(verb) == "that")
    is_led = is_led and beside(first, -2) not in ("the", "i", "we", "is", "was")  # the case that; I suppose that
    return is_led or not words("factuality.conditional").isdisjoint(opener(verb).split())


def _is_inverted_condition(verb: Token) -> bool:
    """Had she married him, she would be rich. The parser may take that for a complement of what follows it."""
    opening = tensed(verb) or verb
    is_before = verb.dep_ == "ccomp" and verb.i < verb.head.i and any(children(verb.head, "aux"))
    is_opening = opening == verb.left_edge or beside(opening, -1) == ","
    is_subordinate = verb.dep_ == "advcl" or (is_before and "?" not in verb.sent.text)
    return is_subordinate and is_opening and opening.lower_ in ("had", "were", "should") and is_inverted(verb)


def is_consequence(verb: Token) -> bool:
    """If he came, she married him. But not "even if", "as if" or "if I remember", on which nothing depends."""
    for clause in () if is_among(verb, "embedding.that.asking") else children(verb, "advcl"):
        first = clause.left_edge
        is_idle = bool({first.lower_, beside(first, -1)} & {"even", "as", "whether", "lest"})
        if is_condition(clause) and subject(clause) and not (is_idle or is_among(clause, "factuality.recalling")):
            return True
    return False


def is_imagined(verb: Token) -> bool:
    """In a dream she married him."""
    nouns = (each for phrase in children(verb, "prep") if phrase.lower_ == "in" for each in children(phrase, "pobj"))
    return any(is_among(noun, "factuality.fancy") for noun in nouns)


def is_past(verb: Token) -> bool:
    tense = tensed(verb)
    return tense is not None and (tense.tag_ == "VBD" or (tense.lemma_ == "have" and tense != verb))


def is_awaited(verb: Token) -> bool:
    """I will write when I reach Leeds."""
    tense = tensed(verb)
    return tense is not None and tense.tag_ != "VBD" and opener(verb) in words("factuality.awaiting")


def is_command(verb: Token) -> bool:
    """Write to Tom; do not write. But not a diarist's "Have written to Tom"."""
    auxiliaries = [each.lower_ for each in children(verb, "aux", "auxpass")]
    return verb.tag_ == "VB" and not (subject(verb) or is_infinitive(verb)) and auxiliaries in ([], ["do"])


def question_mark(verb: Token) -> Token | None:
    """Did she marry him? But not: She wrote "Who Goes There?"; or: She married him, but was she happy?"""
    quotes = brackets = 0
    asks = is_inverted(verb) or verb.left_edge.tag_.startswith("W")
    for word in verb.doc[verb.i + 1 : verb.sent.end]:
        quotes += word.text == '"' and not word.nbor(-1).is_punct
        brackets += (word.text in ("(", "[")) - (word.text in (")", "]"))
        if word.text == "?" and not brackets:
            return None if quotes % 2 and beside(word, 1) == '"' else word
        is_closed = word.text == "!" or (word.text == '"' and word.nbor(-1).text in (",", "."))
        if is_closed or (not asks and (word.text in (";", ":") or _asks_anew(word))):
            return None
    return None


def _asks_anew(word: Token) -> bool:
    """Unlike the tag of "She married him, did she not?"."""
    return is_predicate(word) and is_inverted(word) and (word.pos_ == "VERB" or bool(child(word, "attr", "acomp")))


def cited(word: Token) -> Token | None:
    """The vicar, in "according to the vicar" and "by the vicar's account"."""
    for phrase in children(word, "prep"):
        inner = child(phrase, "prep") if phrase.lower_ == "according" else phrase
        noun = child(inner or phrase, "pobj")
        if noun is None:
            continue
        if phrase.lower_ == "according" and not is_among(noun, "factuality.rule"):
            return child(noun, "poss") or noun if is_among(noun, "factuality.account") else noun
        is_qualified = child(noun, "poss", "amod") or any(each.lower_ != "the" for each in children(noun, "det"))
        if phrase.lower_ in ("by", "in") and is_among(noun, "factuality.account") and is_qualified:
            return child(noun, "poss") or noun
    return None
