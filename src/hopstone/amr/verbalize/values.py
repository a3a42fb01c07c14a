"""Dates, quantities and the other concepts that AMR spells out field by field.

Each function takes the edges that it says off the node, and leaves the rest to be said after it.
"""

from collections.abc import Callable

from hopstone.amr.verbalize import inflection, lexicon, words
from hopstone.amr.verbalize.shapes import is_unknown
from hopstone.amr.verbalize.speaker import Speaker, join
from hopstone.amr.verbalize.tree import Node
from hopstone.english.dates import month_name


def value(speaker: Speaker, node: Node) -> str:
    """The node's words if it is a value, and otherwise ""."""
    default = (
        _quantity if node.concept.endswith("-quantity") else _literal if node.concept.endswith("-entity") else None
    )
    say = _SAYERS.get(node.concept, default)
    return say(speaker, node) if say else ""


def date_preposition(node: Node) -> str:
    """Things happen "on" a day, "at" an hour, "in" anything longer."""
    period = node.get(":dayperiod")
    if node.get(":day", ":weekday"):
        return "on"
    return "at" if node.get(":time") or (period and period.concept in ("night", "noon", "midnight")) else "in"


def amount(speaker: Speaker, node: Node) -> str:
    """As in "three", "about 30", "how many", "between two and four"."""
    if node.constant:
        return inflection.cardinal(node.concept)
    return "how many" if is_unknown(node) else speaker.phrase(node, article="a")


def _field(node: Node, role: str) -> str:
    field = node.take(role)
    return (
        ""
        if not field
        else "which"
        if is_unknown(field)
        else field.name or (field.concept if field.constant else lexicon.lemma(field.concept))
    )


def _date(speaker: Speaker, node: Node) -> str:
    """As in "Monday 29 February 1836", "the spring of 1893", "the 1920s", "the 19th century"."""
    asked = next((edge for edge in node.edges if is_unknown(edge.node)), None)
    if asked:
        node.edges.remove(asked)
        return "which " + ("date" if asked.role == ":mod" else asked.role[1:])
    day, month, period, hour = (_field(node, role) for role in (":day", ":month", ":dayperiod", ":time"))
    month = month_name(month)
    day = f"the {inflection.ordinal(day)}" if day and not month else day
    year = "–".join(filter(None, [_field(node, ":year"), _field(node, ":year2")]))
    calendar = join(_field(node, ":weekday").title(), day, month, year)
    decade, century, quarter, season = (_field(node, role) for role in (":decade", ":century", ":quarter", ":season"))
    spans = [
        period and (period if date_preposition(Node("").add(":dayperiod", Node(period))) == "at" else f"the {period}"),
        season and f"the {season}",
        quarter and f"the {inflection.ordinal(quarter)} quarter",
        calendar,
        decade and f"the {decade}s",
        century and f"the {inflection.ordinal(century)} century",
    ]
    when = join(" of ".join(filter(None, spans)), _field(node, ":era"))
    hour = join(hour, _field(node, ":timezone"))
    return (f"{when} at {hour}" if when and hour else when or hour) or "a date"


def _interval(speaker: Speaker, node: Node) -> str:
    """As in "from 1827 to 1874", "since 1827", "between two and four"."""
    start, end = node.take(":op1"), node.take(":op2")
    if start and end:
        opening, closing = ("from", "to") if node.concept == "date-interval" else ("between", "and")
        return join(opening, speaker.phrase(start), closing, speaker.phrase(end))
    return join("from", speaker.phrase(start)) if start else join("until", speaker.phrase(end)) if end else "a period"


def _quantity(speaker: Speaker, node: Node) -> str:
    """As in "25 years", "a few miles", "how many dollars"."""
    number, unit, scale = node.take(":quant"), node.take(":unit"), node.take(":scale")
    count = amount(speaker, number) if number else ""
    if not unit:
        on_scale = f"on the {lexicon.lemma(scale.concept).title()} scale" if scale else ""
        return join(count, on_scale) or words.QUANTITIES.get(node.concept, "an amount")
    noun = unit.name or lexicon.lemma(unit.concept)
    return join(count, noun if count == "one" else inflection.plural(noun), scale.concept.title() if scale else "")


def _ordinal(speaker: Speaker, node: Node) -> str:
    """As in "first", "second in ten years"."""
    rank, span = _field(node, ":value"), node.take(":range")
    return join(inflection.ordinal(rank) or "next", f"in {speaker.phrase(span)}" if span else "")


def _percentage(speaker: Speaker, node: Node) -> str:
    number = node.take(":value")
    return (
        "a percentage"
        if not number
        else f"{number.concept}%"
        if number.constant
        else f"{amount(speaker, number)} percent"
    )


def _literal(speaker: Speaker, node: Node) -> str:
    """An address, a telephone number or a quoted word."""
    text = _field(node, ":value")
    return f"“{text}”" if text and node.concept == "string-entity" else text


def _rate(speaker: Speaker, node: Node) -> str:
    """As in "twice a year", "20 dollars per week", "every Sunday"."""
    count, period, occasion = node.take(":ARG1"), node.take(":ARG2") or node.take(":ARG3"), node.take(":ARG4")
    often = "" if not count else times(count) if count.constant else speaker.phrase(count, article="a")
    every = [
        speaker.phrase(each, article="").removeprefix("one ").removeprefix("the ")
        for each in (period, occasion)
        if each
    ]
    return join(often, *(f"{'per' if count else 'every'} {each}" for each in every)) or "regularly"


def _position(speaker: Speaker, node: Node) -> str:
    """As in "80 kilometers south of Moscow"."""
    distance, direction, origin = node.take(":quant"), node.take(":direction"), node.take(":op1")
    way = lexicon.lemma(direction.concept) if direction else ""
    link = "of" if way not in ("", "away") else "from"
    return join(
        amount(speaker, distance) if distance else "", way, f"{link} {speaker.phrase(origin)}" if origin else ""
    )


def _multiple(speaker: Speaker, node: Node) -> str:
    """As in "thousands of", "years"."""
    unit = node.take(":op1")
    if not unit or unit.constant:
        return words.MULTIPLES.get(unit.concept if unit else "", "many")
    count = unit.take(":quant")
    return join(words.MULTIPLES.get(count.concept, "") if count else "", speaker.phrase(unit))


def times(count: Node) -> str:
    return {"1": "once", "2": "twice"}.get(count.concept) or f"{inflection.cardinal(count.concept)} times"


_SAYERS: dict[str, Callable[[Speaker, Node], str]] = {
    "date-entity": _date,
    "date-interval": _interval,
    "multiple": _multiple,
    "ordinal-entity": _ordinal,
    "percentage-entity": _percentage,
    "rate-entity-91": _rate,
    "relative-position": _position,
    "value-interval": _interval,
}
