"""Reviewing and correcting facts."""

from typing import Annotated

from fastapi import APIRouter, Body

from hopstone.apps.web.routes.common import LARGEST, Limit, Offset, Paged, Server, paged
from hopstone.records import Conflict, Decision, Suggestion
from hopstone.records.assertions import Factuality
from hopstone.records.identity import SuggestionKind

router = APIRouter(prefix="/api", tags=["Facts"])

End = Annotated[str, Body(min_length=1, max_length=1000, description="A name, an entity's id or a value.")]
Label = Annotated[str, Body(min_length=1, max_length=1000)]
Only = Annotated[str | None, Body(min_length=1, description="A document's id. Without it, every document.")]
Edge = Annotated[int, Body(ge=0, le=LARGEST, description="To narrow it to one quote of the document.")]
Place = Annotated[int, Body(ge=0, le=LARGEST, description="An offset into the document's text.")]


@router.get("/conflicts")
async def conflicts(
    server: Server, entity: str | None = None, offset: Offset = 0, limit: Limit = 50
) -> Paged[Conflict]:
    """The assertions that cannot all hold, about one entity or about any."""
    return paged(await server.lanes.browse(lambda each: each.conflicts(entity, offset=offset, limit=limit)), offset)


@router.get("/review")
async def review(
    server: Server, entity: str | None = None, kind: SuggestionKind | None = None, offset: Offset = 0, limit: Limit = 50
) -> Paged[Suggestion]:
    """Likely merges, doubtful merges, conflicts and unsure facts. The most consequential come first."""
    page = await server.lanes.browse(lambda each: each.review(entity, kind=kind, offset=offset, limit=limit))
    return paged(page, offset)


@router.post("/facts/reject")
async def reject_fact(
    server: Server, head: End, label: Label, tail: End, document: Only = None, start: Edge = 0, end: Edge = LARGEST
) -> Decision:
    """Take it that a fact's quotes do not state it."""
    where = (document, start, end) if document else None
    return await server.lanes.change(lambda collection: collection.reject_fact((head, label, tail), where))


@router.post("/facts/confirm")
async def confirm_fact(
    server: Server, head: End, label: Label, tail: End, document: Only = None, start: Edge = 0, end: Edge = LARGEST
) -> Decision:
    """Take it that a fact's quotes do state it."""
    where = (document, start, end) if document else None
    return await server.lanes.change(lambda collection: collection.confirm_fact((head, label, tail), where))


@router.post("/facts")
async def add_fact(
    server: Server,
    head: End,
    label: Label,
    tail: End,
    document: Annotated[str, Body(min_length=1, description="A document's id.")],
    start: Place,
    end: Place,
    status: Annotated[Factuality, Body()] = "asserted",
    time: Annotated[str | None, Body(max_length=100, description='Such as "May 1851" or "1851 to 1860".')] = None,
) -> Decision:
    """Add a fact that the sentence at these offsets states."""
    quote = document, start, end
    return await server.lanes.change(lambda each: each.add_fact(head, label, tail, quote, status=status, time=time))
