"""Adjectives with their degrees, and the phrases of time, place, manner and cause that follow a noun or a verb."""

from hopstone.amr.notation import is_frame
from hopstone.amr.verbalize import inflection, lexicon, values, words
from hopstone.amr.verbalize.shapes import (
    ARGUMENT,
    arguments,
    is_coordination,
    is_event,
    is_quality,
    is_unknown,
    subject,
    subject_role,
)
from hopstone.amr.verbalize.speaker import Speaker, enumerate_, join
from hopstone.amr.verbalize.tree import Edge, Node

_SELF_INTRODUCING = {"date-interval", "relative-position", "rate-entity-91"}


def adjective(speaker: Speaker, node: Node, adverbial: bool = False) -> str:
    """As in "very tall", "taller", "tall enough", "how tall". What follows it is left on the node for `trailing`."""
    speaker.said.add(node)
    if is_coordination(node):
        members = [join(adjective(speaker, each, adverbial), trailing(speaker, each)) for each in _fresh(speaker, node)]
        return enumerate_(members, words.CONJUNCTIONS[node.concept])
    word = _adjective_of(node)
    word = inflection.adverb(word) if adverbial and lexicon.category(node.concept) != "adverb" else word
    degrees = [edge for edge in node.edges if edge.role in (":degree", ":quant") or _is_intensifier(edge)]
    node.edges = [edge for edge in node.edges if edge not in degrees]
    for degree in degrees:
        word = _graded(speaker, node, word, degree.node)
    return join("not" if node.negative else "", word)


def _fresh(speaker: Speaker, node: Node) -> list[Node]:
    members = [member for member in node.operands if member not in speaker.said]
    node.edges = [edge for edge in node.edges if edge.node not in node.operands]
    return members


def _is_intensifier(edge: Edge) -> bool:
    return edge.role == ":mod" and is_quality(edge.node) and not edge.node.edges


def _adjective_of(node: Node) -> str:
    word = lexicon.lemma(node.concept)
    if is_frame(node.concept) and lexicon.category(node.concept) != "adjective":
        return lexicon.frame(node.concept).adjective or inflection.verb(word, "VBN")
    return word


def _graded(speaker: Speaker, node: Node, word: str, degree: Node) -> str:
    if is_unknown(degree):
        return f"how {word}"
    if degree.concept in ("more", "most"):
        return join(trailing(speaker, degree), inflection.compare(word, degree.concept))
    if degree.concept in ("equal", "times"):
        node.rename({":than": ":prep-as"})
        return f"as {word}"
    if degree.concept in ("enough", "too"):
        node.rename({":so-that": ":purpose"})
    if degree.concept in ("enough", "at-all"):
        return f"{word} {lexicon.lemma(degree.concept)}"
    is_word = is_quality(degree) and degree not in speaker.said and degree.concept not in ("less", "least")
    return join(adjective(speaker, degree, adverbial=True) if is_word else speaker.phrase(degree, article="a"), word)


def trailing(speaker: Speaker, node: Node) -> str:
    """All the edges still on the node, as phrases that follow it."""
    edges, node.edges = sorted(node.edges, key=lambda edge: edge.role not in (":life", ":apposition")), []
    return join(*(_trailer(speaker, node, edge) for edge in edges))


def _trailer(speaker: Speaker, node: Node, edge: Edge) -> str:
    if not ARGUMENT.fullmatch(edge.role):
        return adjunct(speaker, edge)
    frame = lexicon.frame(node.concept)
    if edge.role == frame.subjects[0] and (edge.node.head or edge.node in speaker.said):
        return ""
    if is_event(edge.node) and frame.clauses.get(edge.role) == "to" and edge.node not in speaker.said:
        return speaker.clause(edge.node, "to", [speaker.subject])
    return join(frame.markers.get(edge.role) or "of", speaker.phrase(edge.node))


def adjunct(speaker: Speaker, edge: Edge) -> str:
    """Any role but a numbered argument, with the word that introduces it."""
    role, node = edge.role, edge.node
    if is_unknown(node) and role in words.QUESTION_WORDS:
        return join(words.QUESTION_WORDS[role], trailing(speaker, node))
    if node.head and role in words.RELATIVE_WORDS:
        return words.RELATIVE_WORDS[role]
    if role == ":relative":
        return "" if node in speaker.said else relative(speaker, node)
    if role == ":life":
        return f"({'–'.join(map(speaker.phrase, node.operands))})"
    if role == ":apposition":
        return "" if node in speaker.said else f", {speaker.phrase(node, article='a')},"
    if node in speaker.said and role in (":location", ":time"):
        return "there" if role == ":location" else "then"
    if node not in speaker.said and (phrase := _adverbial(speaker, role, node) or _subordinate(speaker, role, node)):
        return phrase
    node.plural = node.plural or (role == ":consist-of" and not (node.name or lexicon.is_mass(node.concept)))
    article = "a" if role in (":duration", ":instrument", ":part", ":prep-like", ":prep-as") else "the"
    return join(_preposition(role, node), speaker.phrase(node, article="" if role == ":consist-of" else article))


def _adverbial(speaker: Speaker, role: str, node: Node) -> str:
    """The adjuncts that need no preposition from their role: "twice", "quickly", "after the war"."""
    if role == ":age" or (role == ":time" and node.concept == "be" and node.get(":age")):
        age = node.get(":age") or node if role == ":time" else node
        return join("at the age of" if role == ":time" else "aged", speaker.phrase(age).removesuffix(" years"))
    if role == ":frequency" and node.constant:
        return values.times(node)
    if role == ":ord":
        return f"for the {speaker.phrase(node)} time"
    if role.startswith(":prep-") or role in (":than", ":poss", ":cause", ":condition", ":concession"):
        return ""
    if node.concept in _SELF_INTRODUCING or (node.operands and node.concept in words.RELATIONS):
        return speaker.phrase(node)
    members = node.operands if is_coordination(node) else [node]
    if all(_is_adverb(speaker, role, member) for member in members):
        return join(adjective(speaker, node, adverbial=True), trailing(speaker, node))
    return ""


def _is_adverb(speaker: Speaker, role: str, node: Node) -> bool:
    bare = not node.operands and all(each.head or each in speaker.said for each in arguments(node))
    if role == ":manner" and bare and is_frame(node.concept) and not arguments(node):
        return is_quality(node) or bool(lexicon.frame(node.concept).adjective)
    return bare and is_quality(node) and (role in words.ADVERBIAL_ROLES or lexicon.category(node.concept) == "adverb")


def _subordinate(speaker: Speaker, role: str, node: Node) -> str:
    """As in "because he left", "to study harmony", "by singing"."""
    if not is_event(node):
        return join(words.SUBORDINATORS[role], speaker.phrase(node)) if role in (":contrast", ":result") else ""
    if role == ":purpose" and (arguments(node) or not lexicon.frame(node.concept).noun):
        doer = subject(node)
        return join("for" if doer and doer not in speaker.said else "", speaker.clause(node, "to", list(speaker.said)))
    if role == ":manner":
        return join("without" if node.negative else "by", speaker.clause(_affirmed(node), "-ing", [speaker.subject]))
    if role.startswith(":conj-"):
        return join(role.removeprefix(":conj-").replace("-", " "), speaker.clause(node))
    if role in words.SUBORDINATORS and subject(node):
        return join(words.SUBORDINATORS[role], speaker.clause(node))
    return ""


def _affirmed(node: Node) -> Node:
    node.negative = False
    return node


def _preposition(role: str, node: Node) -> str:
    first = node.operands[0] if is_coordination(node) else node
    if role.startswith(":prep-"):
        return role.removeprefix(":prep-").replace("-", " ")
    if role == ":location":
        return lexicon.place_preposition(first.concept)
    if role == ":time" and first.concept == "date-entity":
        return values.date_preposition(first)
    if role == ":time":
        return words.TIMES.get(first.concept, "during" if is_event(first) else "in")
    if role == ":direction" and first.concept in words.UNIQUE:
        return "to"
    return words.PREPOSITIONS.get(role, "" if role in words.UNMARKED_ROLES or node.constant else "with")


def relative(speaker: Speaker, clause: Node, head: Node | None = None, alone: bool = True) -> str:
    """As in "who sang", "written by Lamb", ", where she died,". One that describes an event is ", which..."."""
    gap = clause.gap()
    head = head or (gap[1] if gap else None)
    with speaker.scope():
        speaker.head = head
        hole = subject(clause)
        reducible = alone and head and not head.name and hole and hole.head and not (clause.negative or clause.modal)
        if reducible and subject_role(clause)[1]:
            return speaker.clause(clause, "participle", [hole])
        text = speaker.clause(clause)
    return f", {text}," if head and (head.name or is_event(head) or head.concept in words.PRONOUNS) else text
