"""Answers the requests that a stopping server can't wait for, such as a slow hint."""

from asyncio import CancelledError

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from alehouse.core.errors import stopping
from alehouse.web.http import errors


class CutOff:
    """Uvicorn cancels them, and would log each with a traceback and answer it with a 500."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        unanswered = scope["type"] == "http"

        async def sending(message: Message) -> None:
            nonlocal unanswered
            unanswered = False
            await send(message)

        try:
            await self.app(scope, receive, sending)
        except CancelledError:
            if unanswered:
                response = await errors.answer(Request(scope), stopping())
                await response(scope, receive, send)
