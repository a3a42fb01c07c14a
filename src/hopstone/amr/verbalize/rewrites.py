"""From AMR's way of putting things to English's, in the order of `_RULES`.

Each rule looks at one node and changes the tree in place. Afterwards a clause is a frame or `be` (with a
`:subject` and a `:predicate`), and names, negation, mood and modality are fields of the nodes.
"""

from collections.abc import Callable

from hopstone.amr.verbalize import frames, lexicon, words
from hopstone.amr.verbalize.shapes import is_coordination, is_event, is_person, is_quality, is_unknown
from hopstone.amr.verbalize.tree import Mood, Node, walk

_MOODS: dict[str, Mood] = {"interrogative": "question", "imperative": "command", "expressive": "exclamation"}
_OF_THE_CLAUSE = {":time", ":duration", ":cause", ":condition", ":concession", ":result", ":contrast", ":frequency"}


def rewrite(tops: list[Node]) -> None:
    for rule in _RULES:
        for node in walk(tops):
            if node.current is node and not node.constant:
                rule(node)


def name(node: Node) -> None:
    """`:name (n / name :op1 "Ada" :op2 "Vane")` is the words "Ada Vane". A second name is an apposition."""
    if node.concept == "name" and node.operands:
        node.name, node.edges = " ".join(part.concept for part in node.operands), []
    elif (given := node.get(":name")) and (given.constant or given.name or given.operands):
        node.name = given.name or " ".join(part.concept for part in given.operands or [given])
        node.take(":name")
        node.rename({":name": ":apposition"})


def attributes(node: Node) -> None:
    """As in "Did she not sing?" """
    while polarity := node.take(":polarity"):
        if polarity.head:
            node.add(":whether", polarity)
        node.negative = node.negative or polarity.concept == "-"
        node.mood = "question" if is_unknown(polarity) else node.mood
    if mode := node.take(":mode"):
        node.mood = _MOODS.get(mode.concept, node.mood)
    if node.take(":polite"):
        node.add(":mod", Node("please"))
    node.take(":li")


def shared_arguments(node: Node) -> None:
    """As in "She read and signed the will", with the arguments on `and`."""
    if is_coordination(node) and is_event(node):
        for role in (":ARG0", ":ARG1", ":ARG2"):
            if (shared := node.get(role)) and not shared.head:
                node.take(role)
                for member in node.operands:
                    member.add(role, shared)


def predication(node: Node) -> None:
    """As in "Ada is a soprano who sang". What is said of a named subject follows the noun that describes it."""
    gap = node.gap()
    if (
        gap and gap[0] not in (":domain", ":poss") and not is_event(node) and not node.get(":domain")
    ):  # "where the piano is"
        hole = node.take(gap[0])
        node.demote("be", ":subject")
        node.add(gap[0], hole)
    if not (subject := node.take(":domain")):
        return
    predicate = node.demote("be", ":predicate")
    node.add(":subject", subject)
    for edge in predicate.edges[:]:
        if edge.role in _OF_THE_CLAUSE or edge.role == ":opening" or edge.node.head or _is_adverb(edge.role, edge.node):
            predicate.edges.remove(edge)
            node.edges.append(edge)
    if is_unknown(subject):
        predicate.article = "the"
    elif subject.name and not (node.negative or node.modal or node.mood == "question" or is_quality(predicate)):
        predicate.personal = predicate.personal or subject.concept == "person"
        while not is_unknown(predicate) and (clause := subject.take(":relative")):
            predicate.add(":relative", clause)


def _is_adverb(role: str, node: Node) -> bool:
    return role == ":mod" and node.concept in words.MIDDLE_ADVERBS | words.OPENING_ADVERBS and node.concept != "only"


def agent(node: Node) -> None:
    """As in "Who wrote it?", not "What wrote it?" """
    predicate = node.get(":predicate")
    for edge in node.edges:
        acts = edge.role == ":ARG0" and lexicon.lemma(node.concept) not in words.DONE_BY_THINGS
        partakes = node.concept in words.BETWEEN_PEOPLE and edge.role.startswith(":ARG")
        if is_unknown(edge.node) and (acts or partakes or (predicate and is_person(predicate))):
            edge.node.personal = True


def life_span(node: Node) -> None:
    """As in "Ada Vane (1851–1920)"."""
    events = {edge.node.concept: edge.node for edge in node.edges if edge.role == ":relative"}
    ends = [
        events[concept] for concept in ("bear-02", "die-01") if concept in events and len(events[concept].edges) == 2
    ]
    dates = [date for end in ends if (date := end.get(":time")) and [edge.role for edge in date.edges] == [":year"]]
    if node.name and len(dates) == 2:
        node.add(":life", Node("life").add(":op1", dates[0]).add(":op2", dates[1]))
        for end in ends:
            node.drop(end)


def manner(node: Node) -> None:
    """As in "She sang well", "shortly after the war": a quality of an event is an adverb."""
    role, head = node.gap() or ("", node)
    plain = all(edge.node.head or edge.role == ":degree" for edge in node.edges) and not node.negative
    if role == ":ARG1" and plain and is_quality(node) and (head.concept in words.RELATIONS or is_event(head)):
        head.drop(node)
        node.take(role)
        head.add(":manner", node)


def redundancy(node: Node) -> None:
    """As in "She has two sons", not "her two sons"; "She retired", not "retired herself"."""
    doer, undergoer = node.get(":ARG0"), node.get(":ARG1")
    if doer and undergoer is doer and node.concept in words.SELF_EVIDENT:
        node.take(":ARG1")
    elif doer and undergoer and node.concept == "have-03":
        for owned in undergoer.operands or [undergoer]:
            if owned.get(":poss") is doer:
                owned.take(":poss")
                owned.article = "a"


def supposition(node: Node) -> None:
    """As in "We must sell it if you do not pay." """
    if condition := node.get(":condition"):
        condition.timeless = node.timeless = True


def birth(node: Node) -> None:
    """As in "Ned was born to Ada", and not "Ada bore Ned"."""
    if node.concept == "bear-02" and node.get(":ARG1"):
        node.rename({":ARG0": ":prep-to"})


def first_time(node: Node) -> None:
    """As in "She first sang in 1836." """
    rank = node.get(":ord")
    if rank and is_event(node) and [edge.node.concept for edge in rank.edges] == ["1"] and node.get(":ARG0", ":ARG1"):
        node.take(":ord")
        node.add(":mod", Node("first"))


_RULES: list[Callable[[Node], None]] = [
    name,
    attributes,
    shared_arguments,
    life_span,
    frames.role,
    frames.participant,
    frames.degree,
    frames.superlative,
    frames.apposition,
    frames.reification,
    frames.cause,
    frames.contrast,
    frames.modal,
    manner,
    predication,
    agent,
    redundancy,
    supposition,
    birth,
    first_time,
]
