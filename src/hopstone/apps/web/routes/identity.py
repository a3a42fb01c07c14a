"""Correcting who is who."""

from typing import Annotated

from fastapi import APIRouter, Body, Path
from pydantic import Field

from hopstone.apps.web.routes.common import LARGEST, Limit, Offset, Paged, Server, sliced
from hopstone.records import Entity
from hopstone.records.reports import Decision

router = APIRouter(prefix="/api", tags=["Identity"])

Name = Annotated[str, Body(min_length=1, max_length=1000, description="A name, or an entity's id.")]
Ids = Annotated[list[Annotated[str, Field(min_length=1)]], Body(min_length=1, description="Of documents.")]
Place = Annotated[int, Body(ge=0, le=LARGEST, description="An offset into the document's text.")]


@router.post("/merge")
async def merge(server: Server, entity: Name, other: Name) -> Entity:
    """Take two entities for one, which has the name of the first."""
    return await server.lanes.change(lambda collection: collection.merge(entity, other))


@router.post("/split")
async def split(server: Server, entity: Name, documents: Ids) -> Entity:
    """Take these documents to mean someone else, and give that new entity."""
    return await server.lanes.change(lambda collection: collection.split(entity, documents))


@router.post("/reassign")
async def reassign(
    server: Server,
    document: Annotated[str, Body(min_length=1, description="A document's id.")],
    start: Place,
    end: Place,
    entity: Annotated[str | None, Body(min_length=1, max_length=1000, description="Without it, a new entity.")] = None,
) -> Entity:
    """Give one mention, with its facts, to another entity, and give that entity."""
    return await server.lanes.change(lambda collection: collection.reassign((document, start, end), entity))


@router.post("/confirm")
async def confirm(server: Server, entity: Annotated[str, Body(min_length=1, max_length=1000, embed=True)]) -> Entity:
    """Take all of an entity's present mentions to be rightly one."""
    return await server.lanes.change(lambda collection: collection.confirm(entity))


@router.post("/distinguish")
async def distinguish(server: Server, entity: Name, other: Name) -> Decision:
    """Take two entities to be different, whatever is added later."""
    return await server.lanes.change(lambda collection: collection.distinguish(entity, other))


@router.get("/decisions")
async def decisions(
    server: Server, entity: str | None = None, offset: Offset = 0, limit: Limit = 50
) -> Paged[Decision]:
    """The decisions that are in force, newest first: all of them, or those that bear on an entity's id."""
    found = await server.lanes.browse(lambda collection: collection.decisions())
    return sliced([each for each in reversed(found) if entity is None or entity in each.entities], offset, limit)


@router.delete("/decisions/{id}")
async def undo(server: Server, id: Annotated[int, Path(ge=0, le=LARGEST)]) -> Decision:
    """Take back a decision."""
    return await server.lanes.change(lambda collection: collection.undo(id))
