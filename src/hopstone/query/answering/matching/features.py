"""What the scorer sees of each possible answer. No feature names a word of the text but a preposition."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from hopstone.amr.notation import without_sense
from hopstone.english import words
from hopstone.query.answering.matching.alignment import FOUND, Alignment, role_words
from hopstone.query.answering.matching.answer_spans import preposition
from hopstone.query.answering.matching.context import context
from hopstone.query.answering.matching.kinds import KINDS, WANTS, suits
from hopstone.query.answering.matching.lexicon import PARAPHRASE, SAME_ROOT, closeness, likeness
from hopstone.query.answering.matching.meaning import Edge
from hopstone.query.answering.matching.objections import has_rival, is_swapped
from hopstone.query.answering.matching.patterns import Hole

_ROLES = (
    *("ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "time", "location", "mod", "domain", "poss", "quant", "cause"),
    *("manner", "duration", "purpose", "source"),
)
_PREPOSITIONS = sorted(words("matching.prepositions"))
_APPOSITIVE = ("mod", "domain", "ARG0")
_ROLES_WANTED = {
    "place": ("location", "destination", "source"),
    "time": ("time",),
    "age": ("age", "time"),
    "duration": ("duration",),
    "reason": ("cause", "purpose"),
    "manner": ("manner", "instrument", "cause"),
    "number": ("quant",),
    "calling": ("mod", "domain"),
}
_LEADS_WANTED = {
    "place": ("at", "in"),
    "time": ("in", "on", "during"),
    "age": ("at", "aged"),
    "duration": ("for",),
    "reason": ("because", "for", "to", "of"),
    "manner": ("by", "with", "of"),
    "calling": ("as", "was", "is"),
    "name": ("as", "called", "named", "name"),
}

Columns = list[NDArray[np.float64]]


def features(alignment: Alignment, hole: Hole) -> NDArray[np.float32]:
    """A row for each of `alignment.answers`."""
    answers = list(alignment.answers)
    columns = [*_coverage(alignment), *_structure(alignment), *_landmarks(alignment), *_in_context(alignment, hole)]
    placing = np.column_stack(columns)[answers]
    own = np.array([_of_answer(alignment, hole, answer) for answer in answers])
    asked = np.tile(_of_question(alignment, hole), (len(answers), 1))
    return np.hstack([placing, own, asked]).astype(np.float32)


def _of_question(alignment: Alignment, hole: Hole) -> list[float]:
    link = alignment.question.link
    return [
        *_one_of(WANTS, [hole.want]),
        *_one_of(_ROLES, [link.role] if link else []),
        *(bool(link and link.source in hole.nodes), bool(hole.focus), hole.is_equated, bool(hole.preposition)),
        min(float(alignment.weights.sum()), 6) / 6,
    ]


def _coverage(alignment: Alignment) -> Columns:
    """How much of the question the sentence has, and has near the answer: for its names, and for its other words."""
    is_name = np.array([term.is_name for term in alignment.question.terms])
    nearness = alignment.fit / (1 + 0.15 * _gaps(alignment))
    columns: Columns = []
    for among in (is_name, ~is_name):
        weights = alignment.weights * among
        total = max(weights.sum(), 1e-6)
        missing = weights[:, None] * (1 - alignment.fit)
        columns += [weights @ each / total for each in (alignment.fit, alignment.worth, nearness)]
        columns += [missing.max(axis=0), np.minimum(missing.sum(axis=0), 3) / 3]
        columns += [np.minimum(weights @ (alignment.fit >= PARAPHRASE), 3) / 3]
    relative = alignment.weights @ (alignment.worth + nearness) / alignment.weights.sum()
    return [*columns, relative - relative[list(alignment.answers)].max()]


def _structure(alignment: Alignment) -> Columns:
    """Whether the edges between the question's terms are there too, and with the same roles."""
    meaning, rows = alignment.meaning, {term.node: row for row, term in enumerate(alignment.question.terms)}
    near, same, count = np.zeros(len(meaning.nodes)), np.zeros(len(meaning.nodes)), 0
    said = {(edge.source, alignment.role(edge), edge.target) for edge in meaning.edges}
    for edge in (e for e in alignment.question.meaning.edges if e.source in rows and e.target in rows):
        sources, targets = alignment.chosen[rows[edge.source]], alignment.chosen[rows[edge.target]]
        both = alignment.fit[rows[edge.source]] * alignment.fit[rows[edge.target]]
        near += both / np.maximum(meaning.distances[sources, targets], 1)
        same += both * [(one, edge.role, other) in said for one, other in zip(sources, targets, strict=True)]
        count += 1
    return [near / max(count, 1), same / max(count, 1)]


def _landmarks(alignment: Alignment) -> Columns:
    """Where the answer lies from the question's predicate, from its weightiest word, and from its first name."""
    terms, meaning = alignment.question.terms, alignment.meaning
    plain = [row for row, term in enumerate(terms) if not term.is_name]
    named = [row for row, term in enumerate(terms) if term.is_name]
    rows = (
        _predicate(alignment),
        max(plain, key=lambda row: terms[row].weight - 0.1 * terms[row].distance, default=None),
        min(named, key=lambda row: (not terms[row].name, terms[row].distance), default=None),
    )
    everyone, gaps = np.arange(len(meaning.nodes)), _gaps(alignment)
    starts = np.array([node.first for node in meaning.nodes])
    columns: Columns = []
    for row in rows:
        if row is None:
            columns += [np.zeros(len(everyone))] * 7
            continue
        fit, chosen = alignment.fit[row], alignment.chosen[row]
        distance, is_found = meaning.distances[everyone, chosen], fit >= FOUND
        columns += [np.full(len(fit), terms[row].weight), fit, fit / (1 + 0.3 * gaps[row])]
        columns += [fit * (distance <= 1), fit * (distance == 2), fit / (1 + distance)]
        columns += [is_found * np.sign(starts - starts[chosen])]
    return columns


def _in_context(alignment: Alignment, hole: Hole) -> Columns:
    """Coverage again, by the encoder's likeness; and how like the hole, and the whole question, the answer is."""
    asked, said = context(alignment.question.meaning), context(alignment.meaning)
    terms, predicate, same = alignment.question.terms, _predicate(alignment), np.ones(len(said.nodes))
    like = asked.nodes[[term.node for term in terms]] @ said.nodes.T
    weights = alignment.weights * [not term.is_name for term in terms] + 1e-6
    near = (like[:, None, :] * alignment.decay * (1 - np.eye(len(same)))).max(axis=2)
    best, fitting = like.max(axis=1), (asked.nodes[list(hole.nodes)] @ said.nodes.T).max(axis=0)
    topical = said.nodes @ asked.whole
    overall = (asked.whole @ said.whole, weights @ best / weights.sum(), 1 - (weights * (1 - best)).max())
    columns = [*(each * same for each in overall), weights @ near / weights.sum()]
    columns += [0 * same if predicate is None else near[predicate]]
    return [2 * each for each in (*columns, fitting, fitting - fitting.max(), topical, topical - topical.max())]


def _of_answer(alignment: Alignment, hole: Hole, answer: int) -> list[float]:
    meaning, (first, last) = alignment.meaning, alignment.answers[answer]
    node, edges = meaning.nodes[answer], meaning.touching(answer)
    leading = preposition(meaning, first)
    head = node.parent if not node.variables else None
    return [
        *_one_of(KINDS, [alignment.kinds[answer]]),
        *(suits(hole.want, alignment.kinds[answer]) > each for each in (0, 0.5)),
        any(edge.role in _ROLES_WANTED.get(hole.want, ()) for edge in edges if edge.target == answer),
        hole.focus == "year" and not any(token.word.isdigit() for token in meaning.tokens[first : last + 1]),
        leading in _LEADS_WANTED.get(hole.want, ()),
        *_one_of(_ROLES, [alignment.role(edge) for edge in edges if edge.target == answer]),
        *_one_of(_PREPOSITIONS, [leading]),
        *(bool(leading) and leading == hole.preposition, not leading, not node.variables),
        *(alignment.novelty(answer, first, last), min(last - first, 8) / 8),
        head is not None and alignment.kinds[head] in ("age", "period", "money", "measure", "date"),
        max(like for like in alignment.likeness[:, answer]) >= SAME_ROOT,
        *(is_swapped(alignment, answer), has_rival(alignment, answer)),
        *_role_fit(alignment, hole, answer, edges),
        *_focus_fit(alignment, hole, answer, edges),
    ]


def _role_fit(alignment: Alignment, hole: Hole, answer: int, edges: list[Edge]) -> list[float]:
    """Whether the answer has the hole's role: by number, by PropBank's word for it, or beside a name."""
    link, row = alignment.question.link, _predicate(alignment)
    if link is None or row is None:
        return [0.0] * 6
    predicate, fit = alignment.chosen[row, answer], alignment.fit[row, answer]
    is_head = link.source in hole.nodes
    alike = [edge for edge in edges if (edge.source == answer) == is_head and alignment.role(edge) == link.role]
    direct = [edge for edge in alike if predicate in (edge.source, edge.target)]
    asked = role_words(link.frame, link.role)
    said = {word for edge in edges if edge.target == answer for word in role_words(edge.frame, edge.role)}
    filled = any(e.source == predicate and e.role == link.role and e.target != answer for e in alignment.meaning.edges)
    names = {alignment.chosen[r, answer] for r, term in enumerate(alignment.question.terms) if term.is_name}
    heads = {edge.source for edge in edges if edge.target == answer}
    return [
        *(
            bool(alike),
            fit * bool(direct),
            any(without_sense(edge.frame) == without_sense(link.frame) for edge in direct),
        ),
        *(_best(asked, said), fit * (filled and not direct)),
        any(edge.source in heads and edge.target in names for edge in alignment.meaning.edges),
    ]


def _focus_fit(alignment: Alignment, hole: Hole, answer: int, edges: list[Edge]) -> list[float]:
    """Whether the answer is a "teacher": by its own word, by one beside it, or by being whom someone studied with."""
    if not hole.focus:
        return [0.0] * 5
    nodes = alignment.meaning.nodes
    beside = [nodes[e.source + e.target - answer] for e in edges if e.role in _APPOSITIVE or e.role == "quant"]
    roles = {word for edge in edges if edge.target == answer for word in role_words(edge.frame, edge.role)}
    types = [without_sense(concept) for concept in nodes[answer].concepts[:1]]
    return [
        *(_best([hole.focus], each) for each in (nodes[answer].words, types, roles)),
        _best([hole.focus], [word for node in beside for word in node.words]),
        max((closeness(hole.focus, word) for word in (*nodes[answer].words, *types)), default=0.0),
    ]


def _predicate(alignment: Alignment) -> int | None:
    """The row of the term that the hole hangs from."""
    link, hole = alignment.question.link, alignment.question.hole
    ends = {link.source, link.target} - hole.nodes if link and hole else set()
    return next((row for row, term in enumerate(alignment.question.terms) if term.node in ends), None)


def _gaps(alignment: Alignment) -> NDArray[np.float64]:
    """The number of tokens between each answer and each term's node."""
    firsts, lasts = np.array([(node.first, node.last) for node in alignment.meaning.nodes], float).T
    gaps: NDArray[np.float64] = np.maximum(firsts - lasts[alignment.chosen], firsts[alignment.chosen] - lasts)
    return np.where((lasts < firsts)[alignment.chosen], 1, np.maximum(gaps, 0))


def _best(asked: Iterable[str], said: Iterable[str]) -> float:
    return max((likeness(one, other) for other in said for one in asked), default=0.0)


def _one_of(choices: Sequence[str], present: Sequence[str]) -> list[float]:
    return [choice in present for choice in choices]
