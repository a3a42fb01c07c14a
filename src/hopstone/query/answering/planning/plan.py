"""The kinds of step that a plan is made of.

"Who was born first, Ada's father or Tom?" is

    compare: earlier
      chain
        look up #1: Who was Ada's father?
        look up: When was #1 born?
      look up: When was Tom born?

A slot such as #1 is a name with no bearer yet. The executor binds it to the entity or the value that a step has found.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from hopstone.english.dates import in_words
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Phrase, Question, spelt
from hopstone.records import Period

Sense = Literal["earlier", "later", "older", "younger", "more", "less"]


@dataclass(frozen=True)
class Given:
    """What the question itself names."""

    phrases: tuple[Phrase, ...]


@dataclass(frozen=True)
class Lookup:
    """One answer. The evidence must speak of any `description` that is left in it: "Ada's father", "first".

    A `linked` question may be read across two passages. What is known to hold outside its `period` is no answer.
    """

    question: Question
    description: Phrase = ()
    linked: bool = False
    period: Period | None = None


@dataclass(frozen=True)
class Every:
    """All the answers in the scope."""

    question: Question


@dataclass(frozen=True)
class Verify:
    """Yes if the documents bear the question out, and no if they deny it."""

    question: Question


@dataclass(frozen=True)
class Chain:
    """`outer`, with the answer to `inner` in its `slot`."""

    inner: "Plan"
    slot: Named
    outer: "Plan"


@dataclass(frozen=True)
class Either:
    """Ways to one answer, likeliest first."""

    ways: tuple["Plan", ...]


@dataclass(frozen=True)
class Each:
    """Questions that were asked as one. If they take a yes or a no, one no is enough."""

    question: Question
    parts: tuple["Plan", ...]


@dataclass(frozen=True)
class During:
    """An answer that holds in a period, by its stored time or by the date of its document."""

    period: Period
    question: Question


@dataclass(frozen=True)
class Besides:
    """An answer to `plan` that is not the answer to `other`, which must have one."""

    plan: "Plan"
    other: "Plan"


@dataclass(frozen=True)
class Filter:
    """The items that get a yes when they are put in the `slot` of the `condition`."""

    question: Question
    items: "Plan"
    slot: Named
    condition: "Plan"


@dataclass(frozen=True)
class Aggregate:
    """How many items there are, what their amounts come to, or which of them is on record most often."""

    question: Question
    function: Literal["count", "sum", "mean", "commonest"]
    items: "Plan"


@dataclass(frozen=True)
class Order:
    """The item that goes furthest in a `sense`, by its `key`, or else by its own time or value."""

    question: Question
    sense: Sense
    items: "Plan"
    slot: Named
    key: "Plan | None"


@dataclass(frozen=True)
class Compare:
    """The one of the `options` whose key goes furthest in a `sense`. With none named: whether the first key does."""

    question: Question
    sense: Sense
    keys: tuple["Plan", ...]
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Same:
    """Whether the parts have one answer or, unless the question is polar, which that is."""

    question: Question
    parts: tuple["Plan", ...]


@dataclass(frozen=True)
class Interval:
    """The whole years from one date to another. An age cannot run backwards."""

    question: Question
    start: "Plan"
    end: "Plan"
    is_age: bool = False


Plan = (
    Given
    | Lookup
    | Every
    | Verify
    | Chain
    | Either
    | Each
    | During
    | Besides
    | Filter
    | Aggregate
    | Order
    | Compare
    | Same
    | Interval
)


def either(*ways: Plan | None) -> Plan:
    flat = [inner for way in ways if way for inner in (way.ways if isinstance(way, Either) else [way])]
    return flat[0] if len(flat) == 1 else Either(tuple(flat))


def outline(plan: Plan, slot: Named | None = None) -> Iterator[str]:
    """A line for each step, indented under the step that uses it. `slot` is the one that the answer fills."""
    kind, detail, parts = _described(plan)
    yield f"{kind}{f' {slot.text}' if slot else ''}{f': {detail}' if detail else ''}"
    for at, part in enumerate(parts):
        fills = plan.slot if at == 0 and isinstance(plan, Chain | Filter | Order) else None
        yield from (f"  {line}" for line in outline(part, fills))


def _described(plan: Plan) -> tuple[str, str, tuple[Plan, ...]]:
    match plan:
        case Given(phrases):
            return "given", "; ".join(map(spelt, phrases)), ()
        case Lookup(question):
            return "look up", str(question), ()
        case Every(question):
            return "list", str(question), ()
        case Verify(question):
            return "verify", str(question), ()
        case During(period, question):
            return f"during {in_words(period)}", str(question), ()
        case Aggregate(_, function, items):
            return function, "", (items,)
        case Order(_, sense, items, _, key):
            return "order", sense, (items, key) if key else (items,)
        case Compare(_, sense, keys):
            return "compare", sense, keys
        case Either(parts) | Each(_, parts) | Same(_, parts):
            return type(plan).__name__.lower(), "", parts
        case Chain(one, _, other) | Besides(one, other) | Filter(_, one, _, other) | Interval(_, one, other):
            return type(plan).__name__.lower(), "", (one, other)
