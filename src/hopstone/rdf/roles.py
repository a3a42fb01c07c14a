"""An edge of an AMR graph as RDF. Each rule takes the roles that `_RULES` gives it."""

import re
from collections.abc import Callable

from pyoxigraph import NamedNode

from hopstone.rdf import folding, lexicon, tables, vocabulary
from hopstone.rdf.nodes import Constant, Edge, Node, is_operand
from hopstone.rdf.sentence import Reading, capitalise
from hopstone.rdf.terms import (
    AMR,
    BOXER,
    BOXING,
    DUL,
    FRED,
    HOP,
    LABEL,
    OWL,
    PBLR,
    PBRS,
    QUANT,
    RDFS,
    SCHEMA,
    VN_ROLE,
    WIKIDATA,
    A,
    page,
    string,
)

_ARGUMENT = re.compile(r"ARG[0-9]")
_WHOLE = re.compile(r"[+-]?[0-9]+")
_HAS_QUALITY = DUL["hasQuality"]


def translate_edge(reading: Reading, edge: Edge) -> None:
    rule = _argument if _ARGUMENT.fullmatch(edge.role) else _operand if is_operand(edge.role) else _plain
    _RULES.get(edge.role, rule)(reading, edge)


def name_words(target: Node | Constant) -> list[str]:
    """The words of a `:name`, or none where it is not a plain name."""
    if isinstance(target, Constant):
        return target.text.split()
    operands = target.operands() if folding.is_name(target) else []
    return [word for operand in operands for word in name_words(operand)]


def _link(reading: Reading, edge: Edge, predicate: NamedNode) -> None:
    reading.say(reading.terms[edge.source], predicate, reading.term(edge.target))


def _plain(reading: Reading, edge: Edge) -> None:
    """`:location` is `vn.role:Location`, `:prep-against` is `fred:against`, `:medium` is `amr:medium`."""
    fallback = FRED[edge.role.removeprefix("prep-")] if edge.role.startswith("prep-") else AMR[edge.role]
    _link(reading, edge, lexicon.PROPERTIES.get(edge.role, fallback))


def _argument(reading: Reading, edge: Edge) -> None:
    """As in "She sang": `sing_1 pblr:sing-01.singer female_1`."""
    roleset = tables.roleset(edge.source.concept)
    if roleset is None:
        _unlisted_argument(reading, edge)
    elif edge.role in roleset.roles:
        _link(reading, edge, PBLR[f"{edge.source.concept}.{roleset.roles[edge.role]}"])
    else:
        _link(reading, edge, VN_ROLE["Predicate"])


def _unlisted_argument(reading: Reading, edge: Edge) -> None:
    """As in "She zorped the ball": with no roleset to go by, the roles are guessed from which of them are filled."""
    roles = {other.role for other in edge.source.edges if _ARGUMENT.fullmatch(other.role)}
    guesses = {}
    if {"ARG0", "ARG1"} <= roles:
        guesses = {"ARG0": BOXER["agent"], "ARG1": BOXER["patient"]}
    elif {"ARG1", "ARG2"} <= roles:
        guesses = {"ARG1": VN_ROLE["Experiencer"], "ARG2": VN_ROLE["Cause"]}
    if len(roles) == 1 and isinstance(edge.target, Node) and not folding.is_unknown(edge.target):
        reading.say(reading.terms[edge.target], _HAS_QUALITY, reading.terms[edge.source])
    else:
        _link(reading, edge, guesses.get(edge.role, VN_ROLE["Predicate"]))


def _operand(reading: Reading, edge: Edge) -> None:
    """As in "From 1890 to 1893": the interval has both dates as members, and one as `hop:from` and one as `hop:to`."""
    concept = edge.source.concept
    _link(reading, edge, DUL["hasMember" if concept in lexicon.GROUPS else "associatedWith"])
    if concept.endswith("-interval") and edge.role in ("op1", "op2"):
        _link(reading, edge, HOP["from" if edge.role == "op1" else "to"])


def _name(reading: Reading, edge: Edge) -> None:
    """As in "Ann Lee": `schema:name "Ann_Lee"`."""
    if isinstance(edge.target, Node) and not folding.is_name(edge.target):
        _plain(reading, edge)
    elif words := name_words(edge.target):
        reading.say(reading.terms[edge.source], SCHEMA["name"], string("_".join(words)))


def _wiki(reading: Reading, edge: Edge) -> None:
    """`:wiki "Perugia"` is `owl:sameAs dbpedia:Perugia`, `:wikidata "Q3437"` likewise, and `:wiki -` nothing."""
    if isinstance(edge.target, Node):
        _plain(reading, edge)
    elif (text := edge.target.text) not in ("-", ""):
        reading.say(reading.terms[edge.source], OWL["sameAs"], page(text) if edge.role == "wiki" else WIKIDATA[text])


def _modifier(reading: Reading, edge: Edge) -> None:
    """As in "That big opera house": a determiner, a quality, and a compound class below `House`."""
    head, modifier, subject = edge.source, edge.target, reading.terms[edge.source]
    if isinstance(modifier, Constant):
        _plain(reading, edge)
    elif modifier in reading.terms:
        _link(reading, edge, _HAS_QUALITY)
    elif modifier.concept in lexicon.DEMONSTRATIVES:
        reading.say(subject, QUANT["hasDeterminer"], FRED[capitalise(modifier.concept)])
    elif folding.is_quality(modifier):
        reading.say(subject, _HAS_QUALITY, reading.quality(modifier.word))
    else:
        compound = reading.noun(modifier.word, head.word)
        reading.say(subject, A, compound)
        reading.say(compound, RDFS["subClassOf"], reading.noun(head.word))
        reading.say(compound, DUL["associatedWith"], reading.noun(modifier.word))


def _domain(reading: Reading, edge: Edge) -> None:
    """As in "Ann is very tall": she has the quality `tall_1`. "Ann is not a lawyer": `lawyer_1 amr:domain` her.

    "Ann was a lawyer in 1890" is like the last, so that the date is not hers, and she is a `Lawyer` as well.
    """
    what, who = edge.source, edge.target
    if isinstance(who, Constant) or folding.is_unknown(who):
        _plain(reading, edge)
    elif reading.terms[who] == reading.terms[what]:
        pass  # the two have been folded into one individual
    elif folding.is_quality(what):
        reading.say(reading.terms[who], _HAS_QUALITY, reading.terms[what])
    else:
        _plain(reading, edge)
        if what.targets("time") and folding.is_asserted(what) and not what.predicate:
            reading.say(reading.terms[who], A, reading.noun(what.word))


def _quantity(reading: Reading, edge: Edge) -> None:
    """As in "Four boys": `dul:hasDataValue 4`, and they are `quant:multiple`. "Twice" has only the value."""
    if not (isinstance(edge.target, Constant) and _WHOLE.fullmatch(edge.target.text)):
        _plain(reading, edge)
        return
    _link(reading, edge._replace(target=edge.target._replace(quoted=False)), DUL["hasDataValue"])
    if edge.role == "quant" and edge.target.text != "1":
        reading.say(reading.terms[edge.source], QUANT["hasQuantifier"], QUANT["multiple"])


def _ordinal(reading: Reading, edge: Edge) -> None:
    """As in "The second planet": `quant:hasQuantifier quant:2nd`."""
    if isinstance(edge.target, Constant) or edge.target in reading.terms:
        _plain(reading, edge)
        return
    value = edge.target.constant("value") or ""
    suffix = "th" if value[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(value[-1], "th")
    reading.say(reading.terms[edge.source], QUANT["hasQuantifier"], QUANT[value + suffix])


def _stance(reading: Reading, edge: Edge) -> None:
    """A denial is `boxing:False`, "Did she sing?" is `boxing:Unknown`, and "Please sing" `boxing:Possible`."""
    said = edge.target.text if isinstance(edge.target, Constant) else edge.target.concept
    match edge.role, said:
        case "polarity", "-":
            reading.say(reading.terms[edge.source], BOXING["hasTruthValue"], BOXING["False"])
        case ("polarity", "amr-unknown") | ("mode", "interrogative"):
            reading.say(reading.terms[edge.source], BOXING["hasTruthValue"], BOXING["Unknown"])
        case "polite", "+":
            reading.say(reading.terms[edge.source], BOXING["hasModality"], BOXING["Possible"])
        case _:
            _plain(reading, edge)


def _manner(reading: Reading, edge: Edge) -> None:
    """As in "She lived by singing": `live_1 fred:liveBy sing_1`."""
    verbal = isinstance(edge.target, Node) and edge.target.predicate
    _link(reading, edge, FRED[f"{edge.source.word}By"] if verbal else _HAS_QUALITY)


def _possessor(reading: Reading, edge: Edge) -> None:
    """As in "His boat": `boat_1 fred:boatOf male_1`."""
    _link(reading, edge, FRED[f"{edge.source.word}Of"])


def _age(reading: Reading, edge: Edge) -> None:
    """As in "A boy of five": an `age-01` event joins the boy and the five years."""
    event = Node("", "age-01", "age", predicate=True)
    reading.terms[event] = reading.individual("age")
    reading.say(reading.terms[event], A, PBRS[event.concept])
    reading.say(reading.terms[event], LABEL, string(event.word))
    reading.shared += vocabulary.describe_roleset(event.concept)
    _argument(reading, Edge(event, "ARG1", edge.source))
    _argument(reading, Edge(event, "ARG2", edge.target))


def _concession(reading: Reading, edge: Edge) -> None:
    """As in "The game goes on even if it rains": the rain `fred:entails` the going on, and both are necessary."""
    if not (isinstance(edge.target, Node) and folding.conceded(edge.target)):
        _plain(reading, edge)
        return
    outcome, condition = reading.terms[edge.source], reading.terms[edge.target]
    reading.say(outcome, _HAS_QUALITY, FRED["Even"])
    reading.say(outcome, BOXING["hasModality"], BOXING["Necessary"])
    reading.say(condition, BOXING["hasModality"], BOXING["Necessary"])
    reading.say(condition, FRED["entails"], outcome)


_RULES: dict[str, Callable[[Reading, Edge], None]] = {
    "age": _age,
    "concession": _concession,
    "domain": _domain,
    "frequency": _quantity,
    "manner": _manner,
    "mod": _modifier,
    "mode": _stance,
    "name": _name,
    "ord": _ordinal,
    "polarity": _stance,
    "polite": _stance,
    "poss": _possessor,
    "quant": _quantity,
    "wiki": _wiki,
    "wikidata": _wiki,
}
