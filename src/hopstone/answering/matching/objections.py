"""Reasons to doubt a match whose words all fit: the roles are the wrong way round, or the event did not happen."""

from collections.abc import Iterator

from hopstone.answering.matching.alignment import FOUND, Alignment
from hopstone.answering.matching.kinds import suits
from hopstone.answering.matching.meaning import Edge, Meaning, stem
from hopstone.english import words

_SUBJECT_AND_OBJECT = ("ARG0", "ARG1")
_MODALS = ("possible-01", "obligate-01", "recommend-01")


def is_swapped(alignment: Alignment, answer: int) -> bool:
    """ "Who taught Ada?" against "Ada taught Tom": the answer has the role that the question gives to Ada."""
    link = alignment.question.link
    for asked, said, named in _same_predicates(alignment, answer):
        if link is None or link.source != asked.source or not link.role.startswith("ARG"):
            continue
        roles = {(alignment.role(edge), edge.target) for edge in said if edge.role.startswith("ARG")}
        own = {role for role, target in roles if target == named}
        is_mutual = bool(alignment.question.meaning.nodes[asked.source].words & words("matching.mutual"))
        is_subject = asked.role == "ARG0"
        others = {role == "ARG0" for role, target in roles if target == answer}
        if own and not is_mutual and is_subject != ("ARG0" in own) and is_subject in others:
            return True
    return False


def has_rival(alignment: Alignment, answer: int) -> bool:
    """ "Where was Ada born?" against "Ada's father was born in Hull": another person has her role, and she has none."""
    placed = alignment.placed(answer)
    for row, term in enumerate(alignment.question.terms):
        is_person = term.name.type == "person" if term.name else bool(term.words & words("kin"))
        for asked in (e for e in alignment.question.meaning.edges if is_person and e.target == term.node):
            said = [edge for edge in alignment.meaning.edges if edge.source == placed.get(asked.source)]
            if asked.role not in _SUBJECT_AND_OBJECT or any(alignment.likeness[row, e.target] >= FOUND for e in said):
                continue
            holders = {edge.target for edge in said if alignment.role(edge) == asked.role} - {answer}
            if any(alignment.kinds[each] in ("person", "someone") for each in holders - set(placed.values())):
                return True
    return False


def is_wrong_kind(alignment: Alignment, answer: int) -> bool:
    """A town does not answer "when", nor a date "who"."""
    hole = alignment.question.hole
    return hole is not None and not suits(hole.want, alignment.kinds[answer])


def is_unreal(alignment: Alignment, answer: int) -> bool:
    """The sentence denies the event, or only entertains it, and the question does not."""
    question, placed = alignment.question, alignment.placed(answer)
    events = {placed[term.node] for term in question.terms if term.node in placed and not term.is_name}
    events &= {*(edge.source for edge in alignment.meaning.edges if edge.target == answer), answer} | {
        node for node in events if alignment.kinds[node] == "action"
    }
    said = {doubt for node in {*events, answer} for doubt in _doubts(alignment.meaning, node, set(placed.values()))}
    asked = {doubt for node in range(len(question.meaning.nodes)) for doubt in _doubts(question.meaning, node, set())}
    return bool(said - asked) or ("denied" in asked and "denied" not in said)


def _same_predicates(alignment: Alignment, answer: int) -> Iterator[tuple[Edge, list[Edge], int]]:
    """A question's edge to a name, the edges of the sentence's own word for its predicate, and the name's node."""
    placed = alignment.placed(answer)
    names = {term.node for term in alignment.question.terms if term.is_name}
    for asked in alignment.question.meaning.edges:
        if asked.role.startswith("ARG") and asked.target in names and {asked.source, asked.target} <= placed.keys():
            edges = (edge for edge in alignment.meaning.edges if edge.source == placed[asked.source])
            yield asked, [edge for edge in edges if stem(edge.frame) == stem(asked.frame)], placed[asked.target]


def _doubts(meaning: Meaning, index: int, expected: set[int]) -> Iterator[str]:
    """Climb from a node through whatever it is the complement of: "did not", "hoped to", "if"."""
    node = meaning.nodes[index]
    before = [token.word for token in meaning.tokens[max(node.first - 3, 0) : node.first]] if node.is_said else []
    after = {token.word for token in meaning.tokens[node.last + 1 :]} if node.is_said else set()
    is_verb = bool(node.concepts) and stem(node.concepts[0]) != node.concepts[0]
    if is_verb and words("matching.modal") & {*before} and not words("factuality.hindsight") & {*before}:
        yield "unsure"
    name = node.variables[0] if node.variables else None
    while name:
        variable = meaning.variables[name]
        if (":polarity", "-") in variable.constants and not after & {"until", "till"} and "only" not in before:
            yield "denied"
        marks = {
            stem(v.concept) for v in meaning.variables.values() if v.parent == name and not v.role.startswith(":ARG")
        }
        if variable.role == ":condition" or marks & words("verb.doubting"):
            yield "unsure"
        above = meaning.variables.get(variable.parent or "")
        is_complement = variable.role in (":ARG1", ":ARG2") and is_verb
        if above is None or not (is_complement or variable.role.startswith(":op")):
            return
        is_attitude = stem(above.concept) in words("verb.unreal", "factuality.intending") or above.concept in _MODALS
        if is_attitude and meaning.node_of.get(variable.parent or "") not in expected:
            yield "unsure"
        name = variable.parent
