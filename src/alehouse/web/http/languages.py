"""Answers a browser in its visitor's language. Programs get English."""

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from alehouse.language import known, preferred, speaking
from alehouse.web.http.errors import is_api

COOKIE = "alehouse_language"


def language_of(connection: HTTPConnection) -> str:
    """The one that was chosen, or else the browser's."""
    chosen = known(connection.cookies.get(COOKIE, ""))
    return chosen or preferred(connection.headers.get("accept-language", ""))


class Languages:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or is_api(scope):
            await self.app(scope, receive, send)
            return
        with speaking(language_of(HTTPConnection(scope))):
            await self.app(scope, receive, send)
