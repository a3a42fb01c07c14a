"""Entities, and what the documents say of them."""

from typing import Annotated

from fastapi import APIRouter, Query

from hopstone.api.collection import Collection
from hopstone.apps.web.routes.common import Limit, Name, Offset, Paged, Scoped, Server, paged
from hopstone.records import Fact, Mention
from hopstone.records.assertions import StatusFilter, chosen
from hopstone.records.browsing import EntitySummary, Event, Page

router = APIRouter(prefix="/api", tags=["Entities"])


@router.get("/completions")
async def completions(
    server: Server,
    q: Annotated[str, Query(max_length=1000)] = "",
    type: Annotated[str | None, Query(description="Only those of this type, such as person.")] = None,
    offset: Offset = 0,
    limit: Annotated[int, Query(ge=1, le=100)] = 10,
) -> Paged[EntitySummary]:
    """The entities whose name has words that begin so, best known first. With no text, the best known of all."""
    found = await server.lanes.browse(lambda each: each.complete(q, limit + 1, type=type, offset=offset))
    return Paged(items=found[:limit], total=None, next=offset + limit if len(found) > limit else None)


@router.get("/entities")
async def entities(server: Server, name: Name, offset: Offset = 0, limit: Limit = 50) -> Paged[EntitySummary]:
    """Every bearer of a name, likeliest first."""

    def bearers(collection: Collection) -> Page[EntitySummary]:
        found = collection.entities(name)
        return Page(map(collection.summary, found[offset : offset + limit]), len(found))

    return paged(await server.lanes.browse(bearers), offset)


@router.get("/summary")
async def summary(server: Server, entity: Name) -> EntitySummary:
    """An entity with the sentence that introduces it."""
    return await server.lanes.browse(lambda collection: collection.summary(entity))


@router.get("/mentions")
async def mentions(server: Server, entity: Name, offset: Offset = 0, limit: Limit = 50) -> Paged[Mention]:
    """The mentions of an entity, document by document."""
    return paged(await server.lanes.browse(lambda each: each.mentions(entity, offset=offset, limit=limit)), offset)


@router.get("/facts")
async def facts(
    server: Server,
    scope: Scoped,
    entity: str | None = None,
    document: str | None = None,
    status: StatusFilter = "asserted",
    offset: Offset = 0,
    limit: Limit = 50,
) -> Paged[Fact]:
    """The facts that have an entity at either end, or that a document states, or all of them."""
    page = await server.lanes.browse(
        lambda c: c.facts(entity=entity, document=document, status=chosen(status), offset=offset, limit=limit, **scope)
    )
    return paged(page, offset)


@router.get("/neighbours")
async def neighbours(server: Server, entity: Name, offset: Offset = 0, limit: Limit = 50) -> Paged[Fact]:
    """A hop to each entity that a fact or a sentence joins to this one, the closest first."""
    return paged(await server.lanes.browse(lambda each: each.neighbours(entity, offset=offset, limit=limit)), offset)


@router.get("/timeline")
async def timeline(
    server: Server, entity: Name, status: StatusFilter = "asserted", offset: Offset = 0, limit: Limit = 50
) -> Paged[Event]:
    """The dated events and facts in which the entity has a part, earliest first."""
    page = await server.lanes.browse(lambda c: c.timeline(entity, status=chosen(status), offset=offset, limit=limit))
    return paged(page, offset)
