"""Checking a draft. It takes its turn claim by claim, so that a book holds up nobody's question."""

import dataclasses
import json
import tempfile
from collections.abc import AsyncIterator
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

from hopstone.api.drafts import read_streamed_draft
from hopstone.apps.web import problems
from hopstone.apps.web.routes.common import Parts, Scoped, Server
from hopstone.errors import HopstoneError
from hopstone.records import CheckedDraft, Finding

router = APIRouter(prefix="/api", tags=["Queries"])

Format = Annotated[
    Literal["json", "html", "markdown", "ndjson"],
    Query(description="ndjson is a line with the `text`, and then a line for each finding as soon as it is made."),
]
_PAGES: dict[str, Any] = {"text/html": {}, "text/markdown": {}}
_REPLIES: dict[int | str, dict[str, Any]] = {200: {"content": _PAGES | {"application/x-ndjson": {}}}}
_BYTES = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


class Draft(BaseModel, extra="forbid"):
    """The scope goes in the address, as for any query."""

    text: str


@router.post("/verify", response_model=CheckedDraft, responses=_REPLIES)
async def verify(
    server: Server, request: Request, given: Draft, scope: Scoped, format: Format = "json"
) -> CheckedDraft | Response:
    """A finding for each claim of a sentence or a draft."""
    text = given.text
    findings = await _begun(server, text, scope)
    if format == "ndjson":
        return StreamingResponse(_lines(text, findings), media_type="application/x-ndjson")
    found = []
    async for finding in findings:
        if await request.is_disconnected():
            raise ClientDisconnect
        found.append(finding)
    draft = CheckedDraft(text, tuple(found))
    return draft if format == "json" else verify_page(draft, format)


@router.post("/verify/file", response_model=CheckedDraft, responses=_REPLIES, openapi_extra={"requestBody": _BYTES})
async def verify_file(
    server: Server,
    request: Request,
    name: Annotated[str, Query(min_length=1, max_length=1000, description="Its ending gives the format.")],
    scope: Scoped,
    format: Format = "json",
) -> CheckedDraft | Response:
    """The same for a file, which is sent as the body. It is not added to the store."""
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise HTTPException(415, "Send the file itself as the body, not a form: `curl --data-binary @FILE`.")
    with tempfile.TemporaryFile() as file:
        async for chunk in request.stream():
            file.write(chunk)
        file.seek(0)
        text = await server.lanes.files(lambda _: read_streamed_draft(file, name))
    return await verify(server, request, Draft(text=text), scope, format)


@router.post("/verify/page", response_class=Response, responses={200: {"content": _PAGES}})
def verify_page(draft: CheckedDraft, format: Literal["html", "markdown"] = "html") -> Response:
    """A draft that has been checked already, with its findings as footnotes."""
    if format == "markdown":
        return Response(draft.to_markdown(), media_type="text/markdown")
    disposition = {"Content-Disposition": "attachment; filename=checked.html"}
    return Response(draft.to_html(), media_type="text/html", headers=disposition)


async def _begun(server: Parts, text: str, scope: Scoped) -> AsyncIterator[Finding]:
    """The first claim is checked at once, so that a bad draft or scope is an error before any reply has begun."""
    lane = server.lanes.query
    findings = await lane(lambda collection: collection.findings(text, **scope))
    first = await lane(lambda _: next(findings, None))

    async def rest(finding: Finding | None) -> AsyncIterator[Finding]:
        while finding:
            yield finding
            finding = await lane(lambda _: next(findings, None))

    return rest(first)


async def _lines(text: str, findings: AsyncIterator[Finding]) -> AsyncIterator[bytes]:
    """A failure on the way is the last line."""
    yield json.dumps({"text": text}).encode() + b"\n"
    try:
        async for finding in findings:
            yield json.dumps(dataclasses.asdict(finding)).encode() + b"\n"
    except HopstoneError as error:
        yield bytes(problems.response(error).body) + b"\n"
