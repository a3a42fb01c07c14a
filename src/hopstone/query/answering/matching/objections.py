"""Reasons to doubt a match whose words all fit: the roles are the wrong way round, or the event is another."""

from collections.abc import Iterator

from hopstone.amr.notation import without_sense
from hopstone.english import words
from hopstone.query.answering.matching.alignment import FOUND, Alignment, has_doer
from hopstone.query.answering.matching.kinds import is_verb, suits
from hopstone.query.answering.matching.lexicon import entry
from hopstone.query.answering.matching.meaning import Edge

_SUBJECT_AND_OBJECT = ("ARG0", "ARG1")
_UNLIKE = 0.3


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
            if not term.name:  # "her father, Tom"
                holders -= {e.target for e in alignment.meaning.edges if e[:2] == (placed.get(term.node), "ARG0")}
            if any(alignment.kinds[each] in ("person", "someone") for each in holders - set(placed.values())):
                return True
    return False


def is_of_another(alignment: Alignment, answer: int) -> bool:
    """ "When did the Alder Mill close?" against "The Regent closed in 1967": another name has its role."""
    placed, meaning = alignment.placed(answer), alignment.meaning
    absent = {term.node for term in alignment.question.terms if term.name and term.node not in placed}
    roles = {(placed.get(e.source), e.role) for e in alignment.question.meaning.edges if e.target in absent}
    holders = {edge.target for edge in meaning.edges if (edge.source, edge.role) in roles}
    return any(meaning.nodes[each].is_name for each in holders - {answer, *placed.values()})


def skips_a_step(alignment: Alignment, answer: int) -> bool:
    """ "When did Ada's shop close?" against "Ada died in 1920": the sentence has the owner, and not what is owned."""
    question, placed = alignment.question, alignment.placed(answer)
    if question.link is None:
        return False
    arguments = {edge.target for edge in question.meaning.edges if edge.source == question.link.source}
    owners = {term.node for term in question.terms if term.name} - arguments
    lacking = {term.node for term in question.terms if term.weight >= 1 and term.node not in placed} & arguments
    return any(edge.source in lacking and edge.target in owners for edge in question.meaning.edges)


def is_other_event(alignment: Alignment, answer: int) -> bool:
    """ "Where was she buried?" against "She died in York": the answer belongs to the predicate's opposite."""
    opposites = {other for term in alignment.question.terms for word in term.words for other in entry(word).opposites}
    heads = [edge.source for edge in alignment.meaning.edges if edge.target == answer]
    is_asked = any(alignment.likeness[:, head].max() >= FOUND for head in heads)
    return not is_asked and any(alignment.meaning.nodes[head].words & opposites for head in heads)


def lacks_verb(alignment: Alignment, answer: int) -> bool:
    """ "When did the pier open?" against "The pier won a prize in 1885": no word is like the question's verb."""
    question = alignment.question
    rows = zip(question.terms, alignment.fit[:, answer], strict=True)
    lacking = [term.node for term, fit in rows if term.weight >= 1 and fit < _UNLIKE]
    return (
        question.link is not None
        and question.link.source in lacking
        and is_verb(question.meaning, question.link.source)
    )


def is_wrong_kind(alignment: Alignment, answer: int) -> bool:
    """A town does not answer "when", nor "Irish" where someone was born."""
    hole = alignment.question.hole
    if hole is None:
        return False
    roles = {edge.role for edge in alignment.meaning.edges if edge.target == answer}
    is_adverb = alignment.kinds[answer] == "quality" and bool(roles & {"manner", "degree"})
    first, last = alignment.answers[answer]
    is_nationality = first == last and alignment.meaning.tokens[first].word in words("nationality")
    if is_nationality:
        return not alignment.question.words & words("matching.national")
    return not suits(hole.want, alignment.kinds[answer]) or (is_adverb and hole.want != "manner")


def _same_predicates(alignment: Alignment, answer: int) -> Iterator[tuple[Edge, list[Edge], int]]:
    """A question's edge to a name, the edges of the sentence's own word for its predicate, and the name's node."""
    placed = alignment.placed(answer)
    names = {term.node for term in alignment.question.terms if term.is_name}
    for asked in alignment.question.meaning.edges:
        if asked.role.startswith("ARG") and asked.target in names and {asked.source, asked.target} <= placed.keys():
            edges = (edge for edge in alignment.meaning.edges if edge.source == placed[asked.source])
            verb = without_sense(asked.frame)
            yield (
                asked,
                [e for e in edges if without_sense(e.frame) == verb or has_doer(e.frame, verb)],
                placed[asked.target],
            )
