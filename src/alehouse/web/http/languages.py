"""Answers a browser in its visitor's language. Programs get English."""

from functools import lru_cache

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from alehouse.language import ENGLISH, known, preferred, speaking
from alehouse.web.http.errors import is_api

COOKIE = "alehouse_language"


def language_of(scope: Scope) -> str:
    """The one that was chosen, or else the browser's."""
    if is_api(scope):
        return ENGLISH
    asking = HTTPConnection(scope)
    return _best(asking.cookies.get(COOKIE, ""), asking.headers.get("accept-language", ""))


@lru_cache(256)
def _best(chosen: str, accepted: str) -> str:
    return known(chosen) or preferred(accepted)


class Languages:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or is_api(scope):
            await self.app(scope, receive, send)
            return

        async def send_with_vary(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # Only a static file has a tag, and it holds no words. The rest says `no-store`,
                # but a proxy can be told to keep it all the same.
                if "etag" not in headers:
                    headers.add_vary_header("Accept-Language, Cookie")
            await send(message)

        with speaking(language_of(scope)):
            await self.app(scope, receive, send_with_vary if scope.get("method") == "GET" else send)
