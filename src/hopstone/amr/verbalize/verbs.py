"""The verb group: tense, voice, modality, negation and agreement."""

from typing import Literal, NamedTuple

from hopstone.amr.verbalize import inflection, lexicon, words
from hopstone.amr.verbalize.shapes import is_plural
from hopstone.amr.verbalize.speaker import Form, join
from hopstone.amr.verbalize.tree import Node

Tense = Literal["past", "present", "future"]


class VerbGroup(NamedTuple):
    """As in "was", "not", "born". A question starts with the `auxiliary`; adverbs go before the `rest`."""

    auxiliary: str
    negation: str
    rest: str


def tense(node: Node, narrating: bool) -> Tense:
    """AMR has no tense. Events are past; states are present, unless they are dated or part of a past event."""
    times = {edge.node.concept for edge in node.edges if edge.role in (":time", ":mod")}
    if times & words.FUTURE_TIMES:
        return "future"
    if times & words.PRESENT_TIMES:
        return "present"
    is_state = (
        node.modal
        or node.timeless
        or lexicon.lemma(node.concept) in words.STATES
        or lexicon.category(node.concept) != "verb"
    )
    return "present" if is_state and not narrating else "past"


def conjugate(node: Node, verb: str, form: Form, when: Tense, subject: Node | None, inverted: bool) -> VerbGroup:
    """`verb` is a bare infinitive, such as "sing", "be" or "be born"."""
    negation = "not" if node.negative else ""
    modal = words.PAST_MODALS.get(node.modal, "") if when == "past" else node.modal
    finite = form in ("main", "finite") and node.mood != "command"
    if node.modal and (not finite or modal in ("", "have to")):
        modal, verb = "", f"{words.PERIPHRASES[node.modal]} {verb}"
    if form in ("to", "-ing", "participle"):
        said = {"to": f"to {verb}", "-ing": inflection.verb(verb, "VBG"), "participle": verb.partition(" ")[2]}
        return VerbGroup("", negation, said[form])
    if not finite:
        return VerbGroup("do" if negation else "", negation, verb)
    if modal or when == "future":
        return VerbGroup(modal or "will", negation, verb)
    head, _, rest = verb.partition(" ")
    if head == "be":
        return VerbGroup(_agree("be", when, subject), negation, rest)
    if negation or inverted:
        return VerbGroup(_agree("do", when, subject), negation, verb)
    return VerbGroup("", "", join(_agree(head, when, subject), rest))


def _agree(verb: str, when: Tense, subject: Node | None) -> str:
    plural, first = subject is not None and is_plural(subject), subject is not None and subject.concept == "i"
    if verb == "be":
        return ("were" if plural else "was") if when == "past" else "are" if plural else "am" if first else "is"
    return inflection.verb(verb, "VBD" if when == "past" else "VB" if plural or first else "VBZ")
