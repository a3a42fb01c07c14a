"""Dossiers, the overview, and registers as tables."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from hopstone.api.pages import kept
from hopstone.apps.web.routes.common import LARGEST, Limit, Name, Offset, Paged, Scoped, Server, paged
from hopstone.apps.web.routes.files import attachment
from hopstone.records import Dossier, Overview, TableRow

router = APIRouter(prefix="/api", tags=["Dossiers"])


@dataclass(frozen=True)
class PagedTable:
    source: str
    number: int
    tables: int
    columns: tuple[str, ...]
    rows: Paged[TableRow]


@router.get("/dossier", response_model=Dossier)
async def dossier(
    server: Server,
    entity: Name,
    format: Literal["json", "html", "markdown", "docx", "gedcom", "csl-json", "ris"] = "json",
) -> Dossier | Response:
    """All that the documents say of a person, or a file of it, of the family, or of the sources that it cites."""
    found = await server.lanes.browse(lambda collection: collection.dossier(entity))
    if format == "json":
        return found
    kind = kept.FORMATS[format]
    return attachment(await server.lanes.browse(lambda _: kind.write(found)), found.entity.name, kind)


@router.get("/overview")
async def overview(server: Server, scope: Scoped, limit: Annotated[int, Query(ge=1, le=100)] = 12) -> Overview:
    """The main people, organizations, places and years, and who wrote to whom."""
    return await server.lanes.browse(lambda collection: collection.overview(limit=limit, **scope))


@router.get("/table")
async def table(
    server: Server,
    source: Annotated[str, Query(min_length=1, description="A file's or a document's id.")],
    number: Annotated[int, Query(ge=0, le=LARGEST, description="Which of its tables, from 0.")] = 0,
    containing: Annotated[str, Query(max_length=200, description='Words of the row, or "column: words".')] = "",
    sort: Annotated[str | None, Query(description="A column.")] = None,
    descending: bool = False,
    offset: Offset = 0,
    limit: Limit = 50,
) -> PagedTable:
    """A register as a table."""
    found = await server.lanes.browse(
        lambda each: each.table(
            source, number, containing=containing, sort=sort, descending=descending, offset=offset, limit=limit
        )
    )
    return PagedTable(found.source, found.number, found.tables, found.columns, paged(found.rows, offset))
