"""The query operation of the SPARQL 1.1 Protocol."""

import threading
from collections.abc import Sequence
from typing import Annotated, Any
from urllib.parse import parse_qsl, quote

from fastapi import APIRouter, HTTPException, Query, Request, Response
from starlette.datastructures import QueryParams

from hopstone.api.collection import Collection
from hopstone.apps.web.routes.common import Parts, Server

router = APIRouter(tags=["SPARQL"])

_FORM, _DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
_READ_ONLY = "This endpoint only reads. Send a SELECT, ASK, CONSTRUCT or DESCRIBE as `query`."
_LOOSE = {  # what some clients ask for in place of the registered type
    "application/sparql-results+json": "application/json",
    "application/sparql-results+xml": "application/xml",
    "application/rdf+xml": "application/xml",
}
_LONGEST_NOTE = 500  # characters
_TEXT = {"schema": {"type": "string"}}
_BODY = {"content": {_DIRECT: _TEXT, _FORM: {"schema": {"type": "object", "properties": {"query": _TEXT["schema"]}}}}}
_RESULTS: dict[int | str, dict[str, Any]] = {
    200: {"content": {kind: {} for kind in (*_LOOSE, "text/csv", "text/tab-separated-values", "text/turtle")}}
}


@router.get("/sparql", response_class=Response, responses=_RESULTS)
async def sparql(server: Server, request: Request, query: Annotated[str | None, Query()] = None) -> Response:
    """Run a query. `Accept` chooses the format. `default-graph-uri` and `named-graph-uri` choose the dataset."""
    return await _answer(server, request, request.query_params)


@router.post("/sparql", response_class=Response, responses=_RESULTS, openapi_extra={"requestBody": _BODY})
async def sparql_by_post(server: Server, request: Request) -> Response:
    """The same, with the query in a form or as the body."""
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind not in (_FORM, _DIRECT):
        is_update = kind == "application/sparql-update"
        raise HTTPException(400, _READ_ONLY) if is_update else HTTPException(415, f"Send {_DIRECT} or {_FORM}.")
    try:
        body = (await request.body()).decode("utf-8-sig")
        sent = parse_qsl(body, errors="strict") if kind == _FORM else [("query", body)]
    except UnicodeDecodeError as error:
        raise HTTPException(400, "The query is not in UTF-8. Send it in that encoding.") from error
    return await _answer(server, request, QueryParams([*request.query_params.multi_items(), *sent]))


async def _answer(server: Parts, request: Request, parameters: QueryParams) -> Response:
    if "update" in parameters or len(parameters.getlist("query")) != 1:
        raise HTTPException(400, _READ_ONLY if "update" in parameters else "Give exactly one `query`.")

    stop = threading.Event()

    def run(collection: Collection) -> Response:
        result = collection.sparql(
            parameters["query"],
            timeout=server.settings.timeout,
            limit=server.settings.most_rows,
            default_graphs=[iri for iri in parameters.getlist("default-graph-uri") if iri],
            named_graphs=[iri for iri in parameters.getlist("named-graph-uri") if iri],
            stop=stop,
        )
        kind = _negotiate(request.headers.get("accept") or "*/*", result.media_types)
        headers = {"Vary": "Accept"} | ({"Hopstone-Truncated": str(len(result))} if result.truncated else {})
        headers |= {"Hopstone-Note": quote(result.note[:_LONGEST_NOTE], safe=" :?")} if result.note else {}
        return Response(result.serialize(kind), media_type=kind, headers=headers)

    try:
        return await server.lanes.sparql(run)
    finally:
        stop.set()  # the client may have left


def _negotiate(accept: str, offered: Sequence[str]) -> str:
    """The offer that the caller likes best: by its weight, then by being named, then in the order offered.

    >>> _negotiate("text/*;q=0.5, text/csv;q=0, */*;q=0.1", ["application/rdf+xml", "text/csv", "text/turtle"])
    'text/turtle'
    """
    weights = {}
    for part in accept.lower().replace(" ", "").split(","):
        kind, *parameters = part.split(";")
        weight = next((each[2:] for each in parameters if each.startswith("q=")), "1")
        weights[kind] = float(weight) if weight.replace(".", "", 1).isdecimal() else 0

    def liking(offer: str) -> tuple[float, int]:
        ranges = (offer, _LOOSE.get(offer), f"{offer.partition('/')[0]}/*", "*/*")
        return next(((weights[each], -at) for at, each in enumerate(ranges) if each in weights), (0, 0))

    best = max(offered, key=liking)
    if not liking(best)[0]:
        raise HTTPException(406, f"This result can be had as {', '.join(offered)}. Put one of those in `Accept`.")
    return best
