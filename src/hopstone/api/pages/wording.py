"""The phrases that the HTML and the Markdown share."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from hopstone.english.dates import in_words
from hopstone.english.footnotes import footnote
from hopstone.records import (
    Answer,
    CheckedDraft,
    Citation,
    Connection,
    Dossier,
    Event,
    Fact,
    Finding,
    Hit,
    Path,
    Period,
    Quote,
    Relation,
)

REFUSAL = "Not in these documents"
UNCONNECTED = "No connection in these documents"
NOTHING_SAID = "The documents only name this person."
CAVEAT = "Found by Hopstone. It can misread: check each claim against its quote."
_STATUSES = {"possible": "only possible", "intended": "only intended", "asked": "only asked about"}


def title(result: object, given: str | None) -> str:
    if isinstance(result, Connection):
        return given or f"{result.head.name} and {result.tail.name}"
    if isinstance(result, Dossier):
        return given or result.entity.name
    return given or ("A draft, checked" if isinstance(result, CheckedDraft) else "An answer")


def citation(quote: Quote | Hit) -> str:
    """Enough to find the words again.

    >>> citation(Quote("diary.pdf", "It rained.", 40, 50, page=3))
    'diary.pdf, p. 3, characters 40–50'
    """
    note, place = source(quote), f"characters {quote.start}–{quote.end}"
    return f"{note}, {place}" if quote.document in note else f"{note} ({quote.document}, {place})"


def source(quote: Quote | Hit) -> str:
    """As a footnote cites it."""
    return (quote.citation and quote.citation.note) or footnote(Citation(quote.document, page=quote.page))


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


def qualifiers(claim: Answer | Fact) -> str:
    """Whatever must stay with a claim, lest it read as plain fact.

    >>> from hopstone.records import Entity, Period
    >>> vicar = Entity("vicar", "the vicar", "person")
    >>> qualifiers(Answer("Leeds", 0.38, status="reported", source=vicar, time=Period("1851-03", "1851-03")))
    'reported, according to the vicar, March 1851, confidence 38%'
    """
    return joined(attribution(claim), when(claim.time), confidence(claim))


def attribution(claim: Answer | Event | Fact) -> str:
    """Whether a thing is so, and on whose word."""
    status = "" if claim.status == "asserted" else _STATUSES.get(claim.status, claim.status)
    return joined(status, f"according to {claim.source.name}" if claim.source else "")


def when(time: Period | None) -> str:
    return in_words(time) if time else ""


def joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def tally(findings: Sequence[Finding]) -> str:
    """
    >>> tally([Finding("", 0, 0, verdict, 1) for verdict in ("supported", "disputed", "supported")])
    '3 claims: 2 supported, 1 disputed.'
    """
    counts = ", ".join(f"{n:,} {verdict}" for verdict, n in Counter(each.verdict for each in findings).most_common())
    return f"{len(findings):,} claim{'s' * (len(findings) > 1)}: {counts}." if findings else "No claims."


def stretches(draft: CheckedDraft) -> Iterator[tuple[str, int, Finding | None]]:
    """The whole text in pieces. One that is a claim comes with the number of its footnote, and its finding."""
    at = 0
    for number, finding in enumerate(draft.findings, 1):
        yield draft.text[at : finding.start], 0, None
        yield draft.text[finding.start : finding.end], number, finding
        at = finding.end
    yield draft.text[at:], 0, None


def bearing(quote: Quote, finding: Finding) -> str:
    """What a quote does for a claim."""
    return "Against" if quote in finding.against else "Nearest" if finding.verdict == "unsupported" else "For"


def confidence(claim: Answer | Fact | Finding | Relation) -> str:
    return f"confidence {min(claim.confidence, 0.99):.0%}"  # never rounded up to certainty
