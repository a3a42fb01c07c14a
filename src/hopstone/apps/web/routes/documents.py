"""Reading documents, sending them in and taking them out."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import Field

from hopstone.apps.web.routes.common import LARGEST, DocumentId, Limit, Offset, Paged, Server, paged, sliced
from hopstone.apps.web.uploads import Upload
from hopstone.records import AddReport, CheckReport, Fact, Status
from hopstone.records.browsing import DocumentSummary, Excerpt, IndexEntry
from hopstone.records.reports import IfTaken

router = APIRouter(prefix="/api", tags=["Documents"])

Place = Annotated[int, Query(ge=0, le=LARGEST)]
_USUAL_EXCERPT, _LONGEST_EXCERPT = 20_000, 200_000  # characters
_BYTES = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


@dataclass(frozen=True)
class Removal:
    removed: int


@router.get("/status")
async def status(server: Server) -> Status:
    """What the store holds, and which files failed."""
    return await server.lanes.browse(lambda collection: collection.status())


@router.post("/check")
async def check(server: Server) -> CheckReport:
    """Verify and repair the store, and erase whatever text was removed but is still on the disk."""
    return await server.lanes.change(lambda collection: collection.check())


@router.post("/reanalyse")
async def reanalyse(server: Server) -> AddReport:
    """Analyse again the documents that another version analysed. The reply comes when all are done."""
    return await server.lanes.change(lambda collection: collection.reanalyse())


@router.get("/documents")
async def documents(
    server: Server,
    containing: Annotated[str, Query(max_length=200, description="Words of the id or the title.")] = "",
    entity: Annotated[str | None, Query(description="Only the documents that mention this entity.")] = None,
    id: Annotated[list[str] | None, Query(description="Only these.")] = None,
    offset: Offset = 0,
    limit: Limit = 50,
) -> Paged[DocumentSummary]:
    """The documents, in the order of their ids."""
    page = await server.lanes.browse(
        lambda each: each.catalogue(containing, entity=entity, ids=id, offset=offset, limit=limit)
    )
    return paged(page, offset)


@router.delete("/documents")
async def remove(server: Server, id: Annotated[list[Annotated[str, Field(min_length=1)]], Query()]) -> Removal:
    """Take documents out of the store, or all that came from a file or folder. No file on disk is touched."""
    return Removal(await server.lanes.change(lambda collection: collection.remove(*id)))


@router.delete("/failures")
async def dismiss(server: Server, source: Annotated[str, Query(min_length=1, description="A failure's.")]) -> Removal:
    """Take a file off the list of those that failed. No document is removed."""
    await server.lanes.change(lambda collection: collection.dismiss(source))
    return Removal(0)


@router.get("/excerpt")
async def excerpt(
    server: Server, document: DocumentId, start: Place = 0, end: Annotated[int | None, Query(ge=0)] = None
) -> Excerpt:
    """The whole passages that hold these characters: 20,000 unless there is an `end`, and 200,000 at most."""
    last = start + _USUAL_EXCERPT if end is None else min(end, start + _LONGEST_EXCERPT)
    return await server.lanes.browse(lambda collection: collection.excerpt(document, start, last))


@router.get("/find")
async def find(
    server: Server,
    document: DocumentId,
    q: Annotated[str, Query(min_length=1, max_length=200)],
    offset: Offset = 0,
    limit: Annotated[int, Query(ge=1, le=100_000)] = 50,
) -> Paged[tuple[int, int]]:
    """The start and end of each place where a document has these letters."""
    return sliced(await server.lanes.browse(lambda collection: collection.find(document, q)), offset, limit)


@router.get("/index")
async def index(server: Server, document: DocumentId) -> Paged[IndexEntry]:
    """The entities that a document mentions, the most mentioned first."""
    return paged(await server.lanes.browse(lambda collection: collection.index(document)), 0)


@router.get("/stated")
async def stated(server: Server, document: DocumentId, start: Place, end: Place) -> Paged[Fact]:
    """The facts, of any status, of the sentences that hold these characters."""
    last = min(end, start + _LONGEST_EXCERPT)
    return paged(await server.lanes.browse(lambda collection: collection.facts_in(document, start, last)), 0)


@router.get("/triples", response_class=PlainTextResponse)
async def triples(server: Server, document: DocumentId, sentence: Place) -> Response:
    """The RDF of one sentence, as Turtle. Sentences count from 0."""
    turtle = await server.lanes.browse(lambda collection: collection.triples(document, sentence))
    return Response(turtle, media_type="text/turtle")


@router.post("/uploads", status_code=202, openapi_extra={"requestBody": _BYTES})
async def upload(
    server: Server,
    request: Request,
    name: Annotated[str, Query(min_length=1, max_length=1000, description="The id, whose ending gives the format.")],
    if_taken: Annotated[IfTaken, Query(description="If another document has the name. `keep` keeps both.")] = "keep",
    restore: Annotated[bool, Query(description="Whether to add it even if it was removed before.")] = True,
    text_column: Annotated[str | None, Query(max_length=200, description="The column with a table's text.")] = None,
) -> Upload:
    """Send one file as the body. It is read in the background."""
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise HTTPException(415, "Send the file itself as the body, not a form: `curl --data-binary @FILE`.")
    await server.lanes.note(lambda collection: collection.expect(name))
    return await server.uploads.receive(
        name, request.stream(), if_taken=if_taken, restore=restore, text_column=text_column
    )


@router.get("/uploads")
async def uploads(server: Server, offset: Offset = 0, limit: Limit = 50) -> Paged[Upload]:
    """The files that have been sent since the server started, newest first."""
    return sliced(server.uploads.all(), offset, limit)


@router.get("/uploads/{id}")
async def progress(server: Server, id: int) -> Upload:
    """How far the reading of one file has got."""
    if found := server.uploads.get(id):
        return found
    raise HTTPException(404, f"There is no upload {id}. /api/uploads lists those that the server remembers.")
