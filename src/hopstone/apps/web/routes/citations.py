"""Citing a source, correcting its details, and seeing its page."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from hopstone.api.pages import kept
from hopstone.apps.web.routes.common import LARGEST, DocumentId, Server
from hopstone.apps.web.routes.files import attachment
from hopstone.records import Citation

router = APIRouter(prefix="/api", tags=["Citations"])

Character = Annotated[int, Query(ge=0, le=LARGEST)]


class Details(BaseModel, extra="forbid"):
    """A detail that is left out stays as it is, and an empty one goes back to what the document says."""

    document: str
    at: int | None = Field(None, ge=0, le=LARGEST, description="In a volume, any character of the letter.")
    title: str | None = None
    author: str | None = None
    recipient: str | None = None
    date: str | None = None
    place: str | None = None
    shelf_mark: str | None = None


class Cited(BaseModel):
    document: str
    start: int = Field(0, ge=0, le=LARGEST)


class Bibliography(BaseModel):
    quotes: list[Cited] | None = Field(None, max_length=10_000, description="By default, every source.")
    format: Literal["csl-json", "ris"] = "csl-json"


@router.get("/citation")
async def citation(server: Server, document: DocumentId, at: Character = 0) -> Citation:
    """The details of a document, or of the letter and the page that hold one of its characters."""
    return await server.lanes.browse(lambda collection: collection.cite(document, at))


@router.post("/citation")
async def describe(server: Server, details: Details) -> Citation:
    """Correct a document's details, or give it a shelf mark."""
    return await server.lanes.change(lambda collection: collection.describe(**details.model_dump()))


@router.post("/bibliography", response_class=Response)
async def bibliography(server: Server, wanted: Bibliography) -> Response:
    """The sources of these quotes, for a reference manager."""
    text = await server.lanes.browse(
        lambda each: each.bibliography(
            wanted.quotes and [each.cite(quote.document, quote.start) for quote in wanted.quotes], wanted.format
        )
    )
    return attachment(text.encode(), "sources", kept.FORMATS[wanted.format])


@router.get("/facsimile", response_class=Response, responses={200: {"content": {"image/png": {}}}})
async def facsimile(
    server: Server, document: DocumentId, start: Character, end: Character, page: int | None = None
) -> Response:
    """The page of a PDF or scan on which these characters begin, or another of its pages, with them marked."""
    png = await server.lanes.files(lambda collection: collection.facsimile(document, start, end, page))
    return Response(png, media_type="image/png")
