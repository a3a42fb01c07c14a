"""Who may call, and how much they may send.

A server on loopback is still within reach of every site that the user's browser opens. Such a site can send requests
here, which its Origin gives away, or can point its own name at this machine, which the Host gives away. It is also
within reach of the machine's other accounts. Without a token, those may do what the store's file lets them.
"""

import base64
import binascii
import os
import re
import secrets
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hopstone.apps.web import problems
from hopstone.apps.web.settings import Settings, address, is_loopback
from hopstone.system import accounts

_LARGEST_BODY = 1_000_000  # bytes, of anything but an upload
_UPLOADS = ("/api/uploads", "/api/verify/file", "/api/verify/page")
_READING_POSTS = ("/sparql", "/api/verify", "/api/bibliography")  # how each begins
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d+)?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings
        self._is_open = not is_loopback(settings.host)
        own = (socket.gethostname(), f"{socket.gethostname()}.local") if self._is_open else ()
        self._names = {name.lower() for name in (settings.host, *settings.names, *own)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, path = Headers(scope=scope), scope["path"]
        largest = self._settings.largest_upload if path in _UPLOADS else _LARGEST_BODY
        send = _with_headers(send, may_keep=path.startswith("/static/"))
        try:
            self._check_host(headers)
            _check_origin(headers, is_front_page=path == "/")
            self._check_token(headers)
            self._check_account(scope)
            _check_size(int(headers.get("content-length", 0)), largest)
        except HTTPException as refusal:
            return await problems.response(refusal)(scope, receive, send)
        return await self._app(scope, _limited(receive, largest), send)

    def _check_host(self, headers: Headers) -> None:
        match = _HOST.fullmatch(headers.get("host", "").lower())
        name = match[1] or match[2] if match else ""
        if not (is_loopback(name) or name in self._names or (self._is_open and address(name))):
            raise HTTPException(403, "This server does not answer to that Host. Use its address, or see --allow-host.")

    def _check_token(self, headers: Headers) -> None:
        token = self._settings.token
        if token and not secrets.compare_digest(_offered(headers), token.encode()):
            message = "Give the token as `Authorization: Bearer TOKEN`, or as the password with any user name."
            raise HTTPException(401, message, {"WWW-Authenticate": 'Basic realm="Hopstone", charset="UTF-8"'})

    def _check_account(self, scope: Scope) -> None:
        client, path = scope.get("client"), scope["path"]
        if self._settings.token or path.startswith("/static/") or not (client and address(client[0])):
            return
        try:
            user = accounts.caller(client, scope["server"])
        except OSError:
            return
        mode = os.R_OK if scope["method"] in ("GET", "HEAD") or path.startswith(_READING_POSTS) else os.R_OK | os.W_OK
        if user is None or not (user == os.geteuid() or accounts.may(user, mode, self._settings.store)):
            raise HTTPException(403, "The store's file does not allow your account that. Have it served with a token.")


def _check_origin(headers: Headers, is_front_page: bool) -> None:
    """Another site may link to the page, and may do no more. A browser sends no Origin for an image or a link."""
    own = (None, *(f"{scheme}://{headers['host']}" for scheme in ("http", "https")))
    is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_front_page
    if is_foreign or headers.get("origin") not in own:
        raise HTTPException(403, "Requests from other web sites are refused. Call from a program, or Hopstone's page.")


def _offered(headers: Headers) -> bytes:
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    if scheme.lower() != "basic":
        return secret.strip().encode("latin-1") if scheme.lower() == "bearer" else b""
    try:
        return base64.b64decode(secret).partition(b":")[2]
    except (binascii.Error, ValueError):
        return b""


def _check_size(size: int, largest: int) -> None:
    if size > largest:
        remedy = "Read a larger file with `hopstone add`, or raise the limit on uploads with --max-upload."
        raise HTTPException(413, f"That is over the limit of {largest / 1e6:g} MB. {remedy}")


def _limited(receive: Receive, largest: int) -> Receive:
    """A body need not say how long it is, so it is counted as it comes."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        _check_size(size, largest)
        return message

    return counted


def _with_headers(send: Send, may_keep: bool) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":  # no document's words are left in the browser's cache
            MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": "no-cache" if may_keep else "no-store"})
        await send(message)

    return sending
