"""Giving up a query when its client has left, so that it does not hold up the next."""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send


class CancelOnLeaving:
    """A change is always carried through."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not (scope["method"] == "GET" or scope["path"] == "/sparql"):
            return await self._app(scope, receive, send)
        has_body = asyncio.Event()

        async def receiving() -> Message:
            message = await receive()
            if not message.get("more_body"):
                has_body.set()
            return message

        async def answer() -> None:
            await self._app(scope, receiving, send)

        async def watch() -> None:
            if scope["method"] == "POST":
                await has_body.wait()
            while (await receive())["type"] != "http.disconnect":
                pass

        answering, watching = asyncio.create_task(answer()), asyncio.create_task(watch())
        try:
            await asyncio.wait((answering, watching), return_when=asyncio.FIRST_COMPLETED)
        finally:
            answering.cancel()
            watching.cancel()
        return answering.result() if answering.done() else None
