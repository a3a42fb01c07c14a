"""Records, laid out for a person to read."""

import itertools
from collections.abc import Sequence

from hopstone.api.pages.wording import attribution, joined, when
from hopstone.apps.cli.common import Styled, count, say
from hopstone.records import Connection, Entity, Fact, Hit, Mention, Page, Quote
from hopstone.records.kinds import VALUES
from hopstone.records.reports import CheckReport


def check(report: CheckReport) -> None:
    for repair in report.repaired:
        say(("Repaired", "bold yellow"), f": {repair}")
    for problem in report.problems:
        say(("Problem", "bold red"), f": {problem}")
    if not report.problems:
        say("The store is sound, and its caches have been rebuilt.")


def note(text: str | None) -> None:
    if text:
        say((text, "dim"))


def hits(hits: Page[Hit], offset: int = 0) -> None:
    for number, hit in enumerate(hits, offset + 1):
        page = f", page {hit.page}" if hit.page else ""
        title = f" ({hit.title})" if hit.title else ""
        say(
            f"{number}. ", (hit.document + page, "cyan"), title, (f", through {hit.via.name}" if hit.via else "", "dim")
        )
        say(hit.text, indent=3)
    if (shown := offset + len(hits)) < hits.total:
        note(f"{hits.total:,} passages match. --offset {shown} shows the next.")
    elif hits.total and not hits:
        note(f"The offset is past the last of {count(hits.total, 'passage')}.")
    note(hits.note)


def connection(connection: Connection) -> None:
    say((_identified(connection.head), "bold"), " and ", (_identified(connection.tail), "bold"))
    note(connection.note)
    if not connection.paths:
        say(("No connection in these documents.", "yellow"))
    for relation in connection.relations[:3]:
        basis = f" ({'inferred' if relation.inferred else 'stated'}, confidence {relation.confidence:g})"
        say(
            f"{connection.head.name} –", (relation.label, "bold"), f"→ {connection.tail.name}", (basis, "dim"), indent=2
        )
    for number, path in enumerate(connection.paths, 1):
        print()
        route = f"through {', '.join(bridge.name for bridge in path.bridges)}" if path.bridges else "directly"
        say(f"{number}. ", (route, "bold green"), (f" (score {path.score:g})", "dim"))
        for hop in path.hops:
            fact(hop, indent=3)


def fact(fact: Fact, indent: int = 0) -> None:
    arrow = f" ←{fact.label}– " if fact.inverse else f" –{fact.label}→ "
    said = joined(attribution(fact), when(fact.time))
    aside = (said and f" ({said})", "dim" if fact.status == "asserted" else "yellow")
    say((fact.head.name, "bold"), arrow, (fact.tail.name, "bold"), aside, indent=indent)
    for each in fact.evidence:
        quote(each, indent + 2)


def entity(entity: Entity, mentions: Sequence[Mention], limit: int) -> None:
    say((entity.name, "bold"), f" ({entity.type}, id {entity.id})")
    if entity.aliases:
        say(f"Also: {'; '.join(entity.aliases)}", indent=2)
    if links := [f"{site}: {link}" for site, link in (("Wikipedia", entity.wiki), ("Wikidata", entity.qid)) if link]:
        say(", ".join(links), indent=2)
    documents = [(name, list(group)) for name, group in itertools.groupby(mentions, key=lambda m: m.quote.document)]
    say(f"{count(len(mentions), 'mention')} in {count(len(documents), 'document')}", indent=2)
    for name, group in documents[:limit]:
        say((name, "cyan"), (f" ({count(len(group), 'mention')})", "dim"), indent=2)
        for _, together in itertools.islice(itertools.groupby(group, key=lambda m: m.quote), limit):
            say(*_highlighted(list(together)), indent=4)
    if len(documents) > limit:
        say((f"... and {count(len(documents) - limit, 'more document')}. Raise --limit to see them.", "dim"), indent=2)


def quote(quote: Quote, indent: int = 2) -> None:
    page = f", page {quote.page}" if quote.page else ""
    say((f"“{quote.text}”", "italic"), " ", (f"({quote.document}{page})", "cyan"), indent=indent)


def _highlighted(mentions: list[Mention]) -> list[Styled]:
    """A sentence with its mentions in brackets, and its page."""
    sentence = mentions[0].quote
    parts: list[Styled] = []
    at = 0
    for mention in (m for m in mentions if m.start - sentence.start >= at):
        parts += [sentence.text[at : mention.start - sentence.start], (f"[{mention.text}]", "bold")]
        at = mention.end - sentence.start
    return [*parts, sentence.text[at:], (f" (page {sentence.page})" if sentence.page else "", "dim")]


def _identified(entity: Entity) -> str:
    """With its id, if that is needed to tell it from a namesake."""
    return f"{entity.name} (id {entity.id})" if "." in entity.id and entity.type not in VALUES else entity.name
