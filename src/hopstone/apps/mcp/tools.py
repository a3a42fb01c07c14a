"""The tools. Their docstrings and parameters are what the assistant is told."""

import threading
from typing import Annotated, Any, Literal

from pydantic import Field

from hopstone.api.collection import Collection
from hopstone.apps.mcp.replies import Reply, bounded, fields, fitting, paged
from hopstone.errors import InputError
from hopstone.records import Hit, Page
from hopstone.records.assertions import StatusFilter, chosen

SPARQL_SECONDS = 20

Words = Annotated[str, Field(min_length=1, max_length=1000)]
Name = Annotated[str, Field(max_length=500, description="A name as the documents might write it, or an entity's id.")]
DocumentId = Annotated[str, Field(max_length=2000, description="A document's id, as in a quote.")]
Offset = Annotated[int, Field(ge=0, description="How many to skip: the `next_offset` of the last reply.")]
Limit = Annotated[int, Field(ge=1, le=100)]
Within = Annotated[list[DocumentId] | None, Field(description="Only these documents, or folders of them.")]
After = Annotated[str | None, Field(max_length=100, description="Only documents dated then or later, as 1851-03.")]
Before = Annotated[str | None, Field(max_length=100, description="Only documents dated then or earlier.")]
Author = Annotated[str | None, Field(max_length=500, description="Only what this person wrote.")]


def search(
    collection: Collection,
    query: Words,
    limit: Annotated[int, Field(ge=1, le=20)] = 5,
    offset: Offset = 0,
    within: Within = None,
    after: After = None,
    before: Before = None,
    author: Author = None,
) -> Reply:
    """Find the passages that bear most on some words or a question, best first. The last may be beside the point.

    Words may have "exact phrases", -word, one OR other, and prefix*.
    """
    hits = collection.search(query, limit, offset=offset, within=within, after=after, before=before, author=author)
    return paged(_counted(hits), "hits", map(_cited, hits), offset, hits.total)


def ask(
    collection: Collection,
    question: Words,
    mode: Annotated[
        Literal["auto", "graph", "reader"],
        Field(description="graph matches the question to the sentences' meaning graphs, and reader reads passages."),
    ] = "auto",
    within: Within = None,
    after: After = None,
    before: Before = None,
    author: Author = None,
) -> Reply:
    """Answer one question of fact, with the sentences that prove the answer as `evidence`.

    If `text` is null the documents don't say: `note` may tell why, and `nearest` has what comes closest. `steps` are
    the simple questions on the way, and `conflicts` the answers that other documents give instead.
    """
    answer = collection.ask(question, mode, within=within, after=after, before=before, author=author)
    nearest = {"nearest": list(map(_cited, answer.nearest))} if answer.nearest else {}
    return bounded(fields(answer) | {"confidence": round(answer.confidence, 3)} | nearest)


def verify(
    collection: Collection,
    text: Annotated[str, Field(min_length=1, max_length=10_000, description="A claim, or some paragraphs of them.")],
    offset: Offset = 0,
    within: Within = None,
    after: After = None,
    before: Before = None,
    author: Author = None,
) -> Reply:
    """Check each claim of a text against the documents. Use it on what you are about to tell the user about them.

    A `verdict` is supported, contradicted, disputed (the sources disagree) or unsupported. `against` has the quotes
    that disagree. The `evidence` of an unsupported claim is only what comes nearest. Questions are not checked.
    """
    found = collection.verify(text, within=within, after=after, before=before, author=author)
    return paged({"total": len(found)}, "findings", found[offset:], offset, len(found))


def relate(
    collection: Collection,
    head: Name,
    tail: Name,
    limit: Annotated[int, Field(ge=1, le=10)] = 3,
    within: Within = None,
    after: After = None,
    before: Before = None,
    author: Author = None,
) -> Reply:
    """Show how two people, places or things are connected, also across documents. Best path first.

    Each hop of a path has its sentence; an `inverse` hop's label reads from tail to head. `relations` say what the tail
    is to the head. No paths means that nothing meaningful connects the two.
    """
    return bounded(collection.relate(head, tail, limit, within=within, after=after, before=before, author=author))


def entity(collection: Collection, name: Name, limit: Limit = 10, offset: Offset = 0) -> Reply:
    """Look up a person, place or thing: its other names, and the sentences that mention it, by pronoun too.

    `namesakes` are the others that the name fits. Pass the id of one to any tool to mean that one.
    """
    found, *others = collection.entities(name)
    mentions = collection.mentions(found, offset=offset, limit=limit)
    heading = fields(collection.summary(found)) | {"entity": fields(found), "total": mentions.total}
    if others:
        heading["namesakes"] = [collection.summary(other) for other in others[:21]]
    return paged(heading, "mentions", mentions, offset, mentions.total)


def facts(
    collection: Collection,
    entity: Name = "",
    document: DocumentId = "",
    status: StatusFilter = "asserted",
    limit: Limit = 20,
    offset: Offset = 0,
    within: Within = None,
    after: After = None,
    before: Before = None,
    author: Author = None,
) -> Reply:
    """List facts (head, label, tail) with their sentences: those about an entity, or in a document, or both, or all."""
    about = collection.entities(entity)[0] if entity else None
    found = collection.facts(
        entity=about,
        document=document or None,
        status=chosen(status),
        offset=offset,
        limit=limit,
        within=within,
        after=after,
        before=before,
        author=author,
    )
    return paged(_counted(found) | ({"entity": about} if about else {}), "facts", found, offset, found.total)


def conflicts(collection: Collection, entity: Name = "", limit: Limit = 10, offset: Offset = 0) -> Reply:
    """List where the documents disagree, about an entity or about any: `facts` that cannot all hold, with their quotes.

    `kind` is value (two birth dates), count (two tolls), denial (said and denied) or office (two holders at once).
    """
    found = collection.conflicts(entity or None, offset=offset, limit=limit)
    return paged({"total": found.total}, "conflicts", found, offset, found.total)


def passage(
    collection: Collection,
    document: DocumentId,
    start: Annotated[int, Field(ge=0, le=2**40, description="Begin before a quote's start to see its context.")] = 0,
    length: Annotated[int, Field(ge=1, le=8000, description="In characters.")] = 2000,
) -> Reply:
    """Read a stretch of a document's text. `pages` are those that it lies on, and `next_start` is where to read on."""
    excerpt = collection.excerpt(document, start, start + length)
    if start and start >= excerpt.length:
        raise InputError(f'"{document}" has only {excerpt.length:,} characters. Start before that.')
    text = fitting(excerpt.text[start - excerpt.start :][:length])
    end = start + len(text)
    pages = {each.page for each in excerpt.sentences if each.page and each.start < end and start < each.end}
    optional = {
        "title": (excerpt.title or "")[:200],
        "pages": sorted(pages),
        "next_start": end < excerpt.length and end,
    }
    place = {"document": document, "start": start, "end": end, "document_length": excerpt.length}
    return place | {name: value for name, value in optional.items() if value} | {"text": text}


def sparql(
    collection: Collection,
    query: str,
    limit: Limit = 50,
    offset: Annotated[Offset, Field(le=10_000)] = 0,
    stop: threading.Event | None = None,
) -> Reply:
    """Run a read-only SPARQL 1.1 query, for counts, lists and joins. It is stopped after 20 seconds.

    The default graph is the union of all, and these prefixes need no declaring.
    Entities: `?e a hop:Entity; schema:name ?name; hop:kind "person"` (or organization, place, work and so on).
    Facts: `?e wdt:P19 ?place` with Wikidata's properties, or else `?e relation:studied_with ?x`. Dates are literals.
    Their evidence: `?f a hop:Fact; rdf:subject ?e; rdfs:label ?label; rdf:object ?o; prov:wasDerivedFrom ?sentence`.
    Citations: `?sentence mro:hasContent ?text; hop:start ?start; hop:end ?end; prov:wasQuotedFrom/schema:identifier
    ?document. OPTIONAL { ?sentence hop:page ?page }`.
    A sentence's meaning: `GRAPH ?g { ?event a pbrs:found-01; ?role ?x. ?x owl:sameAs ?e } ?g prov:wasDerivedFrom
    ?sentence`, with PropBank's rolesets. Add `?event hop:status "asserted"`, or it may be denied or hearsay.
    Use ORDER BY when you page.
    """
    result = collection.sparql(query, timeout=SPARQL_SECONDS, limit=offset + limit, stop=stop)
    return paged(
        {"note": result.note} if result.note else {}, "rows", result[offset:], offset, len(result) + result.truncated
    )


def _counted(page: Page[Any]) -> Reply:
    return {"total": page.total} | ({"note": page.note} if page.note else {})


def _cited(hit: Hit) -> Reply:
    return fields(hit) | {"score": round(hit.score, 3)}
