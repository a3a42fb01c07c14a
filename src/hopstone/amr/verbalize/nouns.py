"""Noun phrases: names, pronouns, and common nouns with what goes before and after them."""

from hopstone.amr.notation import is_frame
from hopstone.amr.verbalize import inflection, lexicon, values, words
from hopstone.amr.verbalize.modifiers import adjective, relative, trailing
from hopstone.amr.verbalize.shapes import (
    ARGUMENT,
    arguments,
    is_coordination,
    is_event,
    is_person,
    is_plural,
    is_quality,
    is_unknown,
    subject,
)
from hopstone.amr.verbalize.speaker import Case, Speaker, enumerate_, join
from hopstone.amr.verbalize.tree import OPERAND, Edge, Node

_OF_A_NOUN = (":poss", ":quant", ":ord", ":relative")


def phrase(speaker: Speaker, node: Node, case: Case, article: str) -> str:
    if node.constant:
        return inflection.cardinal(node.concept) if len(node.concept) < 3 else node.concept
    if node.head or (is_unknown(node) and node not in speaker.said):
        return join(_wh_word(speaker, node, case), trailing(speaker, node))
    if node in speaker.said:
        return speaker.again(node, case)
    if _is_gerund(speaker, node):
        return speaker.clause(node, "-ing", [speaker.subject])
    speaker.said.add(node)
    node.plural = is_plural(node)
    text = _core(speaker, node, case, article)
    clauses = [clause for _ in node.edges[:] if (clause := node.take(":relative"))]
    text = join(text, trailing(speaker, node))
    relatives = [relative(speaker, clause, node, len(clauses) == 1) for clause in clauses if clause not in speaker.said]
    text = join(text, " and ".join(relatives).replace(", and ,", " and"))
    return f"{text}'s" if case == "possessive" and node.concept not in words.PRONOUNS else text


def _core(speaker: Speaker, node: Node, case: Case, article: str) -> str:
    if node.name:
        return _name(speaker, node)
    if node.concept in words.PRONOUNS:
        return speaker.again(node, case)
    if text := values.value(speaker, node):
        return text
    if node.operands:
        return _operation(speaker, node, case, article)
    if text := _free_relative(speaker, node):
        return text
    if is_quality(node) and not is_frame(node.concept) and not node.get(":poss", ":relative", ":mod"):
        return join("a" if node.concept == "few" else "", adjective(speaker, node))
    return _common(speaker, _nominalised(node), article)


def _wh_word(speaker: Speaker, node: Node, case: Case) -> str:
    speaker.said.add(node)
    head = speaker.head or node.head
    if case == "possessive":
        return "whose"
    if is_person(head if node.head and head else node):
        return "whom" if case == "object" else "who"
    return "which" if node.head else "what"


def _name(speaker: Speaker, node: Node) -> str:
    """As in "Ada Vane", "the Danube", "the famous Ada Vane"."""
    before = [_premodifier(speaker, node, edge) for edge in node.edges[:] if _is_adjective(speaker, edge)]
    needs_article = node.concept in words.NAMED_WITH_THE or words.NAME_WITH_THE.search(node.name)
    definite = before or (needs_article and node.concept != "person" and not node.name.startswith("The "))
    for edge in node.edges:
        if edge.role == ":mod" and not is_quality(edge.node):
            edge.role = ":source" if edge.node.name else ":apposition"
    return join("not" if node.negative else "", "the" if definite else "", *before, node.name)


def _operation(speaker: Speaker, node: Node, case: Case, article: str) -> str:
    """As in "Ada and Tom", "more than two", "three days after she left"."""
    members, coordinated = node.operands, is_coordination(node)
    node.edges = [edge for edge in node.edges if not OPERAND.fullmatch(edge.role)]
    if coordinated:
        listed = [speaker.phrase(member, "object" if case == "possessive" else case, article) for member in members]
        return enumerate_(listed, words.CONJUNCTIONS[node.concept])
    distance = node.take(":quant") or node.take(":duration")
    lead = values.amount(speaker, distance) if distance else ""
    if (degree := node.get(":manner")) and is_quality(degree):
        node.take(":manner")
        lead = join(lead, adjective(speaker, degree, adverbial=True))
    if members[0].concept == "now" and node.concept == "before":
        return join(lead, "ago" if lead else "before")
    objects = [_object_of_relation(speaker, node, member) for member in members]
    return join(lead, lexicon.lemma(node.concept), enumerate_(objects, "and"))


def _object_of_relation(speaker: Speaker, relation: Node, node: Node) -> str:
    if age := node.concept == "be" and node.get(":age"):
        return f"the age of {speaker.phrase(age).removesuffix(' years')}"
    doer = subject(node) if is_event(node) and node not in speaker.said else None
    is_clause = doer and (doer is not speaker.subject or relation.concept not in ("after", "before"))
    return speaker.clause(node) if is_clause and relation.concept in words.TAKE_CLAUSES else speaker.phrase(node)


def _free_relative(speaker: Speaker, node: Node) -> str:
    """As in "what she said", "how he died", "whether she sang"."""
    clause = node.get(":relative")
    gap = clause.gap() if clause and clause not in speaker.said and len(node.edges) == 1 else None
    if node.concept not in ("thing", "truth-value") or not clause or not gap or _is_adjective(speaker, node.edges[0]):
        return ""
    if hole := clause.get(gap[0]):
        hole.concept, hole.head = ("amr-unknown", None) if node.concept == "thing" else ("gap", node)
    node.edges = []
    return speaker.clause(clause)


def _is_gerund(speaker: Speaker, node: Node) -> bool:
    """As in "after marrying Tom", but "after the marriage of Ada"."""
    if not is_event(node) or is_coordination(node) or node.concept == "rate-entity-91":
        return False
    frame = lexicon.frame(node.concept)
    if node.concept in ("be", "multi-sentence") or node.modal:
        return True
    modified = node.get(*_OF_A_NOUN) or any(edge.role == ":mod" and not is_quality(edge.node) for edge in node.edges)
    if frame.category == "noun" or modified or not arguments(node):
        return False
    return not frame.noun or node.negative or (subject(node) is speaker.subject and len(arguments(node)) > 1)


def _nominalised(node: Node) -> Node:
    """`acquire-01` is "the acquisition of the theatre by the nobles", or "their acquisition"."""
    if not is_frame(node.concept):
        return node
    frame, word = lexicon.frame(node.concept), lexicon.lemma(node.concept)
    preposition = "to" if node.concept == "marry-01" else "of"
    for edge in node.edges:
        if ARGUMENT.fullmatch(edge.role):
            possessor = edge.role in frame.subjects and not node.get(":poss")
            edge.role = ":poss" if possessor else f":prep-{frame.markers.get(edge.role) or preposition}"
        elif edge.role == ":manner" and is_quality(edge.node):
            edge.role = ":mod"
    node.concept = frame.noun or (inflection.verb(word, "VBG") if frame.category == "verb" else word)
    node.article = "" if node.concept.endswith("ing") and not node.edges else node.article
    return node


def _common(speaker: Speaker, node: Node, article: str) -> str:
    """As in "all her three older sisters"."""
    limiter = _take_word(node, {"all", "both", "even", "just", "also"})
    determiner = _determiner(speaker, node)
    quantity, rank = node.take(":quant"), node.take(":ord")
    count = join(speaker.phrase(rank) if rank else "", _quantifier(speaker, node, quantity) if quantity else "")
    definite = rank or _is_defined(node)
    ordered = sorted(node.edges, key=lambda edge: (not _is_adjective(speaker, edge), not edge.node.name))
    before = [_premodifier(speaker, node, edge) for edge in ordered if _is_premodifier(speaker, edge)]
    noun = lexicon.lemma(node.concept)
    if node.concept in words.STANDALONE | words.INTERJECTIONS and not (before and node.concept == "one"):
        return join("not" if node.negative else "", limiter, determiner, count, noun, *before)
    body = join(count, *before, inflection.plural(noun) if node.plural else noun)
    node.rename({":mod": ":prep-of", ":duration": ":prep-of"})
    if determiner or not article or (quantity and not definite) or limiter.endswith(("all", "both")):
        return join(limiter, determiner, body)
    article = article if node.article is None else node.article
    if definite or (article == "the" and not _is_generic(node)):
        return join(limiter, "the", body)
    bare = node.plural or lexicon.is_mass(noun) or not article
    return join(limiter, body if bare else inflection.indefinite(body))


def _is_generic(node: Node) -> bool:
    """As in "water", but "the water in the well"."""
    return not node.edges and not node.article and not node.personal and lexicon.is_mass(node.concept)


def _is_defined(node: Node) -> bool:
    """Whether there can be only one: "the sun", "the tallest", "the capital of Peru"."""
    modifiers = [edge.node for edge in node.edges if edge.role in (":mod", ":relative")]
    degrees = [degree.concept for each in modifiers if (degree := each.get(":degree"))]
    singled_out = {"most", "least"}.intersection(degrees) or any(
        lexicon.lemma(each.concept) in words.DEFINING for each in modifiers
    )
    owned = node.article is None and node.get(":poss", ":part-of")
    return bool(singled_out or owned or node.concept in words.UNIQUE)


def _take_word(node: Node, choices: set[str] | frozenset[str]) -> str:
    for edge in node.edges:
        if edge.role in (":mod", ":quant") and edge.node.concept in choices and not edge.node.edges:
            node.edges.remove(edge)
            return join("not" if edge.node.negative else "", edge.node.concept)
    return ""


def _determiner(speaker: Speaker, node: Node) -> str:
    """As in "which", "no", "those", "her", "Ada's"."""
    if any(edge.role == ":mod" and is_unknown(edge.node) for edge in node.edges):
        node.edges = [edge for edge in node.edges if not (edge.role == ":mod" and is_unknown(edge.node))]
        return "which"
    if word := _take_word(node, words.DETERMINERS):
        word = {"this": "these", "that": "those"}.get(word, word) if node.plural else word
        return join("not" if node.negative else "", word)
    if node.negative and node.concept not in words.STANDALONE:
        return "no"
    for edge in node.edges:
        owner = edge.node
        light = owner in speaker.said or owner.head or is_unknown(owner) or owner.concept in words.PRONOUNS
        named = owner.name and is_person(owner) and not owner.edges and not node.personal
        if edge.role in (":poss", ":part-of") and (light or named):
            node.edges.remove(edge)
            return speaker.phrase(owner, "possessive")
    return ""


def _quantifier(speaker: Speaker, node: Node, quantity: Node) -> str:
    """As in "three", "how much", "a lot of", "two pounds of"."""
    if is_unknown(quantity):
        return "how many" if node.plural else "how much"
    if quantity.concept in ("many", "much") and quantity not in speaker.said:
        quantity.concept = "many" if node.plural else "much"
        word = adjective(speaker, quantity)
        node.edges += quantity.edges
        return words.AMOUNTS.get(word, word)
    is_measure = quantity.concept in words.MEASURES or quantity.concept.endswith(("-quantity", "-entity"))
    return join(values.amount(speaker, quantity), "of" if is_measure else "")


def _is_adjective(speaker: Speaker, edge: Edge) -> bool:
    """Whether the edge is said by an adjective or a participle with nothing that has to come before the noun."""
    node = edge.node
    if edge.role not in (":mod", ":relative") or node in speaker.said or node.constant or node.name or node.modal:
        return False
    light = all(each.node.head or each.role in (":degree", ":than", ":among", ":so-that") for each in node.edges)
    if edge.role == ":mod":
        members = node.operands if is_coordination(node) else [node]
        qualities = all(lexicon.category(each.concept) == "adjective" for each in members)
        return qualities if is_coordination(node) else light and (qualities or bool(node.get(":degree")))
    hole = subject(node) if is_frame(node.concept) else None
    described = is_quality(node) or (not node.get(":ARG0") and bool(lexicon.frame(node.concept).adjective))
    return light and described and bool(hole and hole.head) and not node.negative


def _is_premodifier(speaker: Speaker, edge: Edge) -> bool:
    node = edge.node
    is_compound = edge.role == ":mod" and not (node.constant or node.head or node in speaker.said or node.operands)
    simple = all(each.role == ":mod" and not each.node.edges and not each.node.constant for each in node.edges)
    is_noun = node.name or lexicon.category(node.concept) != "adverb" or node.concept in words.DEFINING
    return _is_adjective(speaker, edge) or bool(is_compound and simple and is_noun)


def _premodifier(speaker: Speaker, head: Node, edge: Edge) -> str:
    """As in "taller", with "than Tom" left on the head; "Italian"; the "opera" of "opera singer"."""
    head.edges = [each for each in head.edges if each is not edge]
    node = edge.node
    if node.name:
        speaker.said.add(node)
        return words.NATIONALITIES.get(node.name, node.name)
    if not _is_adjective(speaker, edge):
        return speaker.phrase(node, article="")
    word = adjective(speaker, node)
    head.edges += [each for each in node.edges if not each.node.head]
    return word
