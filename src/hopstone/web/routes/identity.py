"""Correcting who is who."""

from typing import Annotated

from fastapi import APIRouter, Body, Path
from pydantic import Field

from hopstone.records import Entity
from hopstone.records.reports import Decision
from hopstone.web.routes.common import LARGEST, Limit, Offset, Paged, Server, sliced

router = APIRouter(prefix="/api", tags=["Identity"])

Name = Annotated[str, Body(min_length=1, max_length=1000, description="A name, or an entity's id.")]
Ids = Annotated[list[Annotated[str, Field(min_length=1)]], Body(min_length=1, description="Of documents.")]


@router.post("/merge")
async def merge(server: Server, entity: Name, other: Name) -> Entity:
    """Take two entities for one, which has the name of the first."""
    return await server.lanes.change(lambda collection: collection.merge(entity, other))


@router.post("/split")
async def split(server: Server, entity: Name, documents: Ids) -> Entity:
    """Take these documents to mean someone else, and give that new entity."""
    return await server.lanes.change(lambda collection: collection.split(entity, documents))


@router.get("/decisions")
async def decisions(
    server: Server, entity: str | None = None, offset: Offset = 0, limit: Limit = 50
) -> Paged[Decision]:
    """The merges and splits that are in force, newest first: all of them, or those that bear on an entity's id."""
    found = await server.lanes.browse(lambda collection: collection.decisions())
    return sliced([each for each in reversed(found) if entity is None or entity in each.entities], offset, limit)


@router.delete("/decisions/{id}")
async def undo(server: Server, id: Annotated[int, Path(ge=0, le=LARGEST)]) -> Decision:
    """Take back a merge or a split."""
    return await server.lanes.change(lambda collection: collection.undo(id))
