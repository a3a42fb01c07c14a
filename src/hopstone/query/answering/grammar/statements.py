"""A question with its answer put in, as the statement that the evidence must bear out; and the way back."""

import re
from collections.abc import Sequence

from hopstone.english.morphology import inflected
from hopstone.query.answering.grammar.form import WH, Form, form
from hopstone.query.answering.grammar.question import Part, Question, Word, spelt

_LINKS = {"where": "in", "when": "in", "why": "because of", "how": "by", "how old": "at", "how long": "for"}
_DO = {"did": "VBD", "does": "VBZ", "do": "VB"}
_NOT = ("not", "n't", "never")
_AFFIRMED = {"any": "some", "anybody": "somebody", "anyone": "someone", "anything": "something", "ever": ""}


def statement(question: Question, answer: str = "") -> str:
    """
    >>> statement(Question("Where did the captain die"), "Hull")
    'The captain died in Hull.'
    >>> statement(Question("Did anybody see her"))
    'Somebody saw her.'
    """
    row, shape = question.words, form(question)
    texts = [_AFFIRMED.get(word.lower, word.text) for word in row]
    filler = _filler(row, shape, answer)
    if shape.auxiliary is None:
        said = [*texts[: shape.start], *filler, *texts[shape.end :]] if shape.wh else [*texts, answer]
    else:
        verb = _copula_place(row, shape) if shape.verb is None else shape.verb
        auxiliary, rest = row[shape.auxiliary].lower, texts[verb:]
        if auxiliary in _DO and rest:
            auxiliary, rest[0] = "", rest[0] if row[verb].name else inflected(row[verb].lemma, _DO[auxiliary])
        is_object = (
            shape.wh not in _LINKS and row[shape.start].tag not in ("IN", "TO") and row[-1].tag not in ("IN", "TO")
        )
        at = 1 if is_object and shape.verb is not None else len(rest)
        said = [*texts[: shape.start], *texts[shape.auxiliary + 1 : verb], auxiliary, *rest[:at], *filler, *rest[at:]]
    text = spelt(word for word in said if word)
    return f"{text[:1].upper()}{text[1:]}."


def straightened(question: Question) -> Question:
    """A command, or a question that was typed loosely, as a plain question.

    >>> [str(straightened(Question(each))) for each in ("List her ships", "Which town the captain is from")]
    ['What are her ships?', 'Which town is the captain from?']
    """
    row, shape = question.words, form(question)
    if row and row[0].lower in ("name", "list", "give", "tell"):
        rest = row[1 + question.has(f"{row[0].lower} me") :]
        if rest and rest[0].lower in WH:
            return straightened(Question(*rest))
        return Question("what are" if any(word.is_plural for word in rest[:4]) else "what is", *rest)
    if counted := re.match(r"(?:count(?: the)?|what (?:is|was) the (?:total )?number of)(?! _) ", question.lowered):
        rest = row[counted[0].count(" ") :]
        if any(word.is_plural for word in rest[:3]):
            return Question("how many", *(word for word in rest if word.lower not in ("who", "that")))
    if shape.verb and shape.auxiliary is not None and _is_extraposed(row, shape.verb):
        return Question(*row[: shape.verb], *row[shape.verb + 1 :], row[shape.verb])
    if _lacks_possessive(row, shape):
        return question.replacing(3, 3, "'s")
    is_subject_next = shape.end < len(row) and (row[shape.end].name or row[shape.end].lower == "the")
    if shape.wh and shape.start == 0 and is_subject_next and not any(word.text == "," for word in row):
        return Question(*row[: shape.end], *inverted(row[shape.end :]))
    return question


def _is_extraposed(row: tuple[Word, ...], verb: int) -> bool:
    """Where was the man born who built the mill?"""
    is_clause = verb + 2 < len(row) and row[verb + 1].lower in ("who", "which", "that") and row[verb + 2].tag[0] == "V"
    return is_clause and row[verb - 1].is_noun


def _lacks_possessive(row: tuple[Word, ...], shape: Form) -> bool:
    """What was Ada Vane first book?"""
    if (shape.auxiliary, shape.verb) != (1, None) or len(row) < 4 or not row[2].name:
        return False
    return row[-1].tag.startswith("NN") and all(word.tag.startswith(("JJ", "NN")) and not word.name for word in row[3:])


def conjoined(question: Question) -> list[Question]:
    """The two questions in one, if there are two.

    >>> [str(each) for each in conjoined(Question("Where and when was she born"))]
    ['Where was she born?', 'When was she born?']
    >>> [str(each) for each in conjoined(Question("How many sons and daughters did she have"))]
    ['How many sons did she have?', 'How many daughters did she have?']
    """
    row, shape = question.words, form(question)
    if len(row) > 3 and row[0].lower in WH and row[1].lower == "and" and row[2].lower in WH:
        return [Question(wh, *row[3:]) for wh in (row[0], row[2])]
    if shape.wh == "how many" and shape.end == shape.start + 5 and row[shape.end - 2].lower == "and":
        return [question.replacing(shape.start + 2, shape.end, row[shape.end - n]) for n in (3, 1)]
    return []


def affirmed(question: Question) -> Question | None:
    """The same without its "not", if it asks who or which did not do something.

    >>> str(affirmed(Question("Which tenants didn't pay")))
    'Which tenants did pay?'
    """
    row, shape = question.words, form(question)
    at = shape.end + (shape.end < len(row) and row[shape.end].is_auxiliary)
    if shape.wh not in ("who", "which", "what", "how many") or at + 1 >= len(row) or row[at].lower not in _NOT:
        return None
    has_subject = row[at].lower == "n't" and (row[at + 1].name or row[at + 1].tag in ("PRP", "PRP$"))
    return None if has_subject else question.replacing(at, at + 1)


def inverted(clause: Sequence[Word]) -> list[Part]:
    """A statement in the order of a question: "she died here" gives "did she die here"."""
    at = next((i for i, word in enumerate(clause) if i and word.tag.startswith(("VB", "MD"))), None)
    if at is None:
        return list(clause)
    verb = clause[at]
    if verb.is_auxiliary and (verb.lemma != "have" or any(word.tag == "VBN" for word in clause[at + 1 : at + 3])):
        return [verb, *clause[:at], *clause[at + 1 :]]
    return [{"VBZ": "does", "VBP": "do"}.get(verb.tag, "did"), *clause[:at], verb.lemma, *clause[at + 1 :]]


def _filler(row: tuple[Word, ...], shape: Form, answer: str) -> list[str]:
    if not shape.wh:
        return []
    if row[shape.start].tag in ("IN", "TO"):
        return [row[shape.start].lower, answer]
    if shape.wh == "how many":
        return [answer, *(word.text for word in row[shape.start + 2 : shape.end] if word.text not in answer)]
    is_linked = (
        row[-1].tag in ("IN", "TO")
        or shape.verb is None
        or answer.lower().startswith(("in ", "on ", "at ", "because "))
    )
    return [answer] if is_linked else [_LINKS.get(shape.wh, ""), answer]


def _copula_place(row: tuple[Word, ...], shape: Form) -> int:
    """Where "is" goes back to, if it is the only verb: "Was Ada | a painter", "What was she | editor of"."""
    assert shape.auxiliary is not None
    if shape.wh:
        has_noun = row[-2].tag.startswith(("NN", "JJ")) and not row[-2].name
        return len(row) - (1 + has_noun if row[-1].tag == "IN" else 0)
    if row[shape.auxiliary + 1 :] and row[shape.auxiliary + 1].lower == "there":
        return shape.auxiliary + 2
    for i in range(shape.auxiliary + 2, len(row)):
        before, word = row[i - 1], row[i]
        goes_on = word.tag == "POS" or word.lower in ("of", "and", "called", "named")
        goes_on |= word.tag.startswith("NN") and not before.name
        if before.tag.startswith(("NN", "PRP")) and not goes_on:
            return i
    return len(row) - 1
