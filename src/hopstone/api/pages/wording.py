"""The phrases that the HTML and the Markdown share."""

import re

from hopstone.records import Answer, Connection, Fact, Hit, Path, Quote, Relation

REFUSAL = "Not in these documents"
UNCONNECTED = "No connection in these documents"


def title(result: object, given: str | None) -> str:
    if isinstance(result, Connection):
        return given or f"{result.head.name} and {result.tail.name}"
    return given or "An answer"


def citation(quote: Quote | Hit) -> str:
    """Enough to find the words again.

    >>> citation(Quote("diary.pdf", "It rained.", 40, 50, page=3))
    'diary.pdf, page 3, characters 40–50'
    """
    page = [f"page {quote.page}"] if quote.page else []
    return ", ".join([quote.document, *page, f"characters {quote.start}–{quote.end}"])


def route(path: Path) -> str:
    return f"Through {' and '.join(bridge.name for bridge in path.bridges)}" if path.bridges else "Directly"


def statement(fact: Fact) -> tuple[str, str, str]:
    """The two names and the label, in the order in which the label reads."""
    head, tail = (fact.tail, fact.head) if fact.inverse else (fact.head, fact.tail)
    return head.name, fact.label, tail.name


def is_loose(hop: Fact) -> bool:
    """Whether a hop says only that the two are named near each other."""
    return bool(re.fullmatch(r"mentioned with|in the same \w+ as", hop.label))


def basis(relation: Relation) -> str:
    return f"{'inferred' if relation.inferred else 'stated'}, {confidence(relation)}"


def confidence(claim: Answer | Relation) -> str:
    return f"confidence {min(claim.confidence, 0.99):.0%}"  # never rounded up to certainty
