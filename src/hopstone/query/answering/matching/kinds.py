"""What kind of thing a node is, and what kind a question wants."""

from hopstone.amr.notation import without_sense
from hopstone.amr.rules.gazetteer import KIND_TYPES, PLACE_TYPES
from hopstone.english import classes, words
from hopstone.query.answering.matching.lexicon import entry
from hopstone.query.answering.matching.meaning import Meaning, Node

KINDS = (
    *("person", "place", "organization", "work", "named", "someone", "somewhere", "somebodies", "date", "period"),
    *("age", "money", "measure", "number", "action", "pronoun", "quality", "thing", "abstraction"),
)
WANTS = (
    *("person", "place", "time", "age", "duration", "reason", "number", "amount", "manner", "calling", "name"),
    *("group", "work", "object", "anything"),
)
PRONOUNS = frozenset({"he", "she", "i", "we", "they", "you", "it"})

_BY_TYPE = {type_: kind for kind, types in KIND_TYPES.items() if kind in KINDS for type_ in types}
_BY_CATEGORY = {
    **{"person": "someone", "location": "somewhere", "group": "somebodies", "time": "period", "": "quality"},
    **dict.fromkeys(("artifact", "animal", "plant", "food", "substance", "object", "body"), "thing"),
}
_WANTED_BY_CATEGORY = {"person": "person", "location": "place", "group": "group", "communication": "work"}
_NAMED, _NOUNS = "person place organization work named", "someone somewhere somebodies thing abstraction quality"
_SUITED = {
    "person": ("person someone organization somebodies", f"{_NAMED} quality"),
    "place": ("place somewhere organization", f"{_NAMED} thing somebodies abstraction quality"),
    "time": ("date", "period age number abstraction action"),
    "age": ("age", "period number"),
    "duration": ("period measure", "date age number"),
    "reason": ("action abstraction", f"{_NOUNS} period"),
    "number": ("number", "measure money period"),
    "amount": ("money measure number", "period quality"),
    "manner": ("action abstraction thing quality", f"{_NOUNS} {_NAMED} measure number"),
    "calling": ("someone", "quality abstraction action"),
    "name": (_NAMED, _NOUNS),
    "group": ("organization somebodies", f"{_NAMED} {_NOUNS}"),
    "work": ("work named abstraction", f"{_NAMED} {_NOUNS} action"),
    "object": ("thing abstraction named", f"{_NAMED} {_NOUNS} action money measure period number"),
    "anything": (f"{_NOUNS} work named", " ".join(KINDS)),
}
_DETERMINERS = frozenset({"a", "an", "the", "his", "her", "its", "their", "my", "our", "s", "of", "this"})


def kind(meaning: Meaning, index: int) -> str:
    """One of `KINDS`. "person" has a name, and "someone" is a noun such as "printer"."""
    node = meaning.nodes[index]
    concept = node.concepts[0] if node.concepts else ""
    if node.is_name:
        return "place" if concept in PLACE_TYPES or concept in words("building") else _BY_TYPE.get(concept, "named")
    if concept == "date-entity":
        return "date"
    if quantity := _quantity(meaning, index):
        return quantity
    if node.is_said and meaning.tokens[node.first].is_number:
        return "number"
    if concept in PRONOUNS or node.words <= words("function"):
        return "pronoun"
    if concept == "person" or concept.endswith("role-91"):
        return "someone"
    return "action" if is_verb(meaning, index) else _BY_CATEGORY.get(_category(meaning, node), "abstraction")


def is_verb(meaning: Meaning, index: int) -> bool:
    """AMR does not tell "she performed" from "her performance", so the words must."""
    node = meaning.nodes[index]
    if not node.is_said or not node.concepts or without_sense(node.concepts[0]) == node.concepts[0]:
        return False
    word, before = meaning.tokens[node.first].word, meaning.tokens[node.first - 1].word if node.first else ""
    root = without_sense(node.concepts[0]).partition("-")[0]
    if node.concepts[0].endswith("-91") or before in _DETERMINERS:
        return False
    is_form = word in (root, f"{root}s", f"{root}es")
    if is_form:
        return any(edge.source == index and edge.role.startswith("ARG") for edge in meaning.edges)
    return word.endswith(("ed", "ing")) or len(word) <= len(root) + 1


def suits(want: str, kind: str) -> float:
    """1 if this is the kind that is wanted, 0 if it cannot be, and a half if the parser may have mistyped it.

    >>> suits("time", "date"), suits("time", "place"), suits("person", "place")
    (1.0, 0.0, 0.5)
    """
    best, possible = _SUITED[want]
    return 1.0 if kind in best.split() else 0.5 * (kind in possible.split())


def wanted(noun: str) -> str:
    """One of `WANTS`, for a question word or the noun after it.

    >>> wanted("where"), wanted("year"), wanted("sculptor")
    ('place', 'time', 'person')
    """
    if noun in ("what", "which", ""):
        return "anything"
    if noun in words("noun.organization"):
        return "group"
    return classes("matching.wanted").get(noun) or _WANTED_BY_CATEGORY.get(entry(noun).category, "object")


def _quantity(meaning: Meaning, index: int) -> str | None:
    concepts = meaning.nodes[index].concepts
    if "temporal-quantity" in concepts or concepts[:1] == ["age-01"]:
        leading = (edge for edge in meaning.edges if edge.target == index)
        return (
            "age"
            if "age-01" in concepts or any("age" in (e.role, without_sense(e.frame)) for e in leading)
            else "period"
        )
    if "monetary-quantity" in concepts:
        return "money"
    return "measure" if any(concept.endswith("-quantity") for concept in concepts) else None


def _category(meaning: Meaning, node: Node) -> str:
    said = [meaning.tokens[node.last].word] if node.is_said else []
    return next((entry(word).category for word in (*said, *sorted(node.words)) if entry(word).category), "")
