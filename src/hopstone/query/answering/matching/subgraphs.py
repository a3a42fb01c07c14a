"""The part of a sentence's graph that answers: the asked entity, the predicate, the answer, and what joins them."""

from collections import deque
from collections.abc import Collection, Iterator

import penman

from hopstone.amr import codec
from hopstone.amr.notation import quote, symbol, without_sense
from hopstone.english.names import fold
from hopstone.query.answering.matching.alignment import Alignment
from hopstone.query.answering.matching.kinds import PRONOUNS, is_verb
from hopstone.query.answering.matching.meaning import Meaning
from hopstone.query.answering.matching.patterns import Name

Triple = tuple[str, str, str]


def subgraph(alignment: Alignment, answer: int, first: int, last: int, also: Collection[int] = ()) -> str:
    """As PENMAN. Tokens `first` to `last` are the answer's phrase, and `also` has further nodes to keep."""
    meaning, placed = alignment.meaning, alignment.placed(answer)
    nodes = {
        answer,
        *also,
        *placed.values(),
        *(owner for owner in meaning.owners[first : last + 1] if owner is not None),
    }
    strays = [meaning.nodes[index] for index in sorted(nodes) if not meaning.nodes[index].variables]
    nodes |= {node.parent for node in strays if node.parent is not None}
    head = meaning.nodes[answer].variables or meaning.nodes[meaning.nodes[answer].parent or 0].variables
    kept = _connected(meaning, head[0], {name for index in nodes for name in meaning.nodes[index].variables})
    triples = _triples(meaning, kept)
    for number, node in enumerate(node for node in strays if first <= node.first <= last):
        if not meaning.tokens[node.first].is_number:
            word, parent = symbol(meaning.tokens[node.first].word), meaning.nodes[node.parent or 0].variables[0]
            triples += [(parent, ":mod", f"stray{number}"), (f"stray{number}", ":instance", word)]
    for term in alignment.question.terms:
        if term.name and placed.get(term.node, answer) != answer and meaning.nodes[placed[term.node]].variables:
            triples = _named(triples, meaning.nodes[placed[term.node]].variables[0], term.name)
    triples = _without_lone_conjuncts(triples)
    return codec.encode(penman.Graph(triples, top=_top(triples)))


def joining(meaning: Meaning, start: int, end: int, name: Name) -> str | None:
    """What joins a name's bearer to characters `start` to `end` of the sentence, if the graph has both."""
    inside = (i for i, token in enumerate(meaning.tokens) if token.start < end and start < token.end)
    nodes = [meaning.nodes[owner] for i in inside if (owner := meaning.owners[i]) is not None]
    answer = [variable for node in nodes for variable in node.variables]
    bearer = next((node.variables for node in meaning.nodes if node.entity in name.entities), None)
    if not answer or not bearer:
        return None
    triples = _triples(meaning, _connected(meaning, answer[0], {*answer, *bearer}))
    triples = _without_lone_conjuncts(_named(triples, bearer[0], name))
    return codec.encode(penman.Graph(triples, top=_top(triples)))


def _connected(meaning: Meaning, start: str, wanted: Collection[str]) -> set[str]:
    """The variables on the shortest paths from one to the others, with the rest of their words and their subjects."""
    neighbours: dict[str, list[str]] = {name: [] for name in meaning.variables}
    for source, _, target in meaning.links:
        neighbours[source].append(target)
        neighbours[target].append(source)
    previous, waiting = {start: start}, deque([start])
    while waiting:
        name = waiting.popleft()
        fresh = [other for other in neighbours[name] if other not in previous]
        previous |= dict.fromkeys(fresh, name)
        waiting += fresh
    kept = {start}
    for name in wanted:
        while name not in kept:
            kept.add(name)
            name = previous[name]
    kept |= {source for source, _, target in meaning.links if target in kept and _is_operator(meaning, source)}
    kept |= {
        target for source, role, target in meaning.links if source in kept and _is_needed(meaning, source, role, target)
    }
    kept |= {name for each in kept & meaning.node_of.keys() for name in meaning.nodes[meaning.node_of[each]].variables}
    return kept | {target for source, role, target in meaning.links if source in kept and role == ":name"}


def _is_operator(meaning: Meaning, name: str) -> bool:
    """Without its "could not", a predicate would say the opposite."""
    return name not in meaning.node_of and (":polarity", "-") in meaning.variables[name].constants


def _is_needed(meaning: Meaning, source: str, role: str, target: str) -> bool:
    """A predicate cannot be said without its subject and object, nor a kinship without its two ends."""
    if target not in meaning.node_of or source not in meaning.node_of:
        return False
    is_object = role == ":ARG1" and not is_verb(meaning, meaning.node_of[target])
    return role == ":ARG0" or is_object or (role == ":ARG2" and meaning.variables[source].concept.endswith("-91"))


def _triples(meaning: Meaning, kept: set[str]) -> list[Triple]:
    triples: list[Triple] = []
    for name, variable in meaning.variables.items():
        if name in kept:
            triples += [(name, ":instance", variable.concept), *((name, *each) for each in variable.constants)]
    return triples + [link for link in meaning.links if link[0] in kept and link[2] in kept]


def _named(triples: list[Triple], variable: str, name: Name) -> list[Triple]:
    """Give the question's name to a pronoun, or to someone whom the graph calls by quite another: her husband's."""
    labels = {target for source, role, target in triples if (source, role) == (variable, ":name")}
    called = {word for source, role, part in triples if source in labels and role != ":instance" for word in fold(part)}
    is_pronoun = any((variable, ":instance", pronoun) in triples for pronoun in PRONOUNS)
    if not (is_pronoun or labels) or called & set(fold(name.text)):
        return triples
    rest = [triple for triple in triples if triple[0] not in labels and triple[:2] != (variable, ":name")]
    if is_pronoun:
        typed = (variable, ":instance", "person" if name.type == "person" else "thing")
        rest = [typed if triple[:2] == typed[:2] else triple for triple in rest]
    label = f"{variable}n"
    parts = [(label, f":op{i}", quote(part)) for i, part in enumerate(name.text.split(), 1)]
    return [*rest, (variable, ":name", label), (label, ":instance", "name"), *parts]


def _without_lone_conjuncts(triples: list[Triple]) -> list[Triple]:
    """An `and` that has kept one of its parts gives way to it."""
    for variable in [s for s, role, t in triples if role == ":instance" and t in ("and", "or", "multi-sentence")]:
        parts = [triple for triple in triples if triple[0] == variable and triple[1].startswith((":op", ":snt"))]
        if len(parts) == 1 and any(source == parts[0][2] for source, _, _ in triples):
            triples = list(_replaced(triples, variable, parts[0][2]))
    return triples


def _replaced(triples: list[Triple], old: str, new: str) -> Iterator[Triple]:
    for source, role, target in triples:
        triple = (new if source == old else source, role, new if target == old and role != ":instance" else target)
        if (source, role) != (old, ":instance") and (triple[0] != triple[2] or role == ":instance"):
            yield triple


def _top(triples: list[Triple]) -> str:
    """The highest predicate or conjunction that is no one's argument, so that the subgraph reads as a sentence."""
    concepts = {source: target for source, role, target in triples if role == ":instance"}
    below = {target for _, role, target in triples if role != ":instance"}
    return min(concepts, key=lambda name: (name in below, without_sense(concepts[name]) == concepts[name] != "and"))
