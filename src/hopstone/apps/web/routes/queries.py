"""Search, ask and relate."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response

from hopstone.api.pages import html, kept, markdown, wording
from hopstone.apps.web.routes.common import Name, Offset, Paged, Scoped, Server, paged
from hopstone.apps.web.routes.files import attachment
from hopstone.records import Answer, Connection, Hit

router = APIRouter(prefix="/api", tags=["Queries"])

Words = Annotated[str, Query(min_length=1, max_length=2000)]
Format = Annotated[Literal["json", "html", "markdown"], Query(description="html is one self-contained page.")]
_AS_PAGE: dict[int | str, dict[str, Any]] = {200: {"content": {"text/html": {}, "text/markdown": {}}}}


@router.get("/search")
async def search(
    server: Server, q: Words, scope: Scoped, offset: Offset = 0, limit: Annotated[int, Query(ge=1, le=100)] = 10
) -> Paged[Hit]:
    """The passages that match a query, best first. It may have "exact phrases", -word, OR and prefix*."""
    return paged(await server.lanes.search(lambda each: each.search(q, limit, offset=offset, **scope)), offset)


@router.get("/ask", response_model=Answer, responses=_AS_PAGE)
async def ask(
    server: Server, q: Words, scope: Scoped, mode: Literal["auto", "graph", "reader"] = "auto", format: Format = "json"
) -> Answer | Response:
    """The answer and its proof. Its `text` is null if the documents don't say."""
    answer = await server.lanes.query(lambda collection: collection.ask(q, mode, **scope))
    return answer if format == "json" else _to_keep(answer, q, format)


@router.get("/relate", response_model=Connection, responses=_AS_PAGE)
async def relate(
    server: Server,
    head: Name,
    tail: Name,
    scope: Scoped,
    k: Annotated[int, Query(ge=1, le=50, description="How many paths.")] = 5,
    score: Literal["default", "paper"] = "default",
    strict: bool = False,
    format: Format = "json",
) -> Connection | Response:
    """The best paths between two entities."""
    connection = await server.lanes.query(lambda each: each.relate(head, tail, k, score=score, strict=strict, **scope))
    return connection if format == "json" else _to_keep(connection, wording.title(connection, None), format)


def _to_keep(result: Answer | Connection, title: str, format: str) -> Response:
    if format == "markdown":
        return Response(markdown.page(result, title), media_type="text/markdown")
    return attachment(html.page(result, title).encode(), title, kept.FORMATS["html"])
