"""Every error as JSON, with a status that fits it."""

import dataclasses
from dataclasses import dataclass
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from hopstone import errors
from hopstone.rdf import QueryTimeoutError

_KINDS: list[tuple[type[errors.HopstoneError], int, str]] = [
    (errors.UnknownNameError, 404, "unknown_name"),
    (errors.UnknownDocumentError, 404, "unknown_document"),
    (QueryTimeoutError, 503, "timeout"),
    (errors.ParseError, 400, "syntax"),
    (errors.InputError, 400, "invalid"),
    (errors.StoreError, 503, "store"),
    (errors.ModelError, 503, "model"),
    (errors.HopstoneError, 500, "failed"),
]
_BY_STATUS = {
    400: "invalid",
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    405: "wrong_method",
    406: "not_acceptable",
    413: "too_large",
    415: "wrong_content_type",
}


@dataclass(frozen=True)
class Problem:
    """`error` is a word for a program to test. `message` gives a person the cause and the remedy."""

    error: str
    message: str
    near: tuple[str, ...] = ()
    line: int | None = None
    column: int | None = None


def install(app: FastAPI) -> None:
    for kind in (errors.HopstoneError, HTTPException, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _handle)


def response(error: Exception) -> JSONResponse:
    status, problem = _describe(error)
    headers = {"Connection": "close"} if status == 500 else getattr(error, "headers", None)  # as uvicorn will
    return JSONResponse(dataclasses.asdict(problem), status, headers)


async def _handle(_: Request, error: Exception) -> JSONResponse:
    return response(error)


def _describe(error: Exception) -> tuple[int, Problem]:
    if isinstance(error, HTTPException):
        is_bare = error.detail == HTTPStatus(error.status_code).phrase
        message = f"{error.detail}. The routes are listed in /openapi.json." if is_bare else error.detail
        return error.status_code, Problem(_BY_STATUS.get(error.status_code, "failed"), message)
    if isinstance(error, RequestValidationError):
        faults = (f"{[p for p in each['loc'] if isinstance(p, str)][-1]}: {each['msg']}." for each in error.errors())
        return 400, Problem("invalid", " ".join(faults))
    if isinstance(error, ClientDisconnect):
        return 400, Problem("invalid", "The request was cut short. Send it again.")
    for kind, status, word in _KINDS:
        if isinstance(error, kind):
            details = {name: getattr(error, name) for name in ("near", "line", "column") if hasattr(error, name)}
            return status, Problem(word, str(error), **details)
    return 500, Problem("failed", "This is a fault in Hopstone: please report it, with what `hopstone serve` printed.")
