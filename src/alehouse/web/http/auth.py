"""Who is calling: a program by its token, or a browser by its cookie."""

import re
from typing import Annotated

from fastapi import Depends, Response
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from alehouse.core.errors import Anonymous
from alehouse.language import _
from alehouse.players.labels import label_of
from alehouse.players.player import Browser
from alehouse.players.service import Players
from alehouse.tables.model import Caller
from alehouse.tables.model.caller import digest, new_secret
from alehouse.web.http.errors import is_api

COOKIE = "alehouse_device"
COOKIE_LIFETIME = 400 * 24 * 3600  # the longest that browsers allow
_SECRET = re.compile(r"[\w-]{43}", re.ASCII)


class Cookieless(Caller, frozen=True):
    """A browser that has had a page from us, and not kept its cookie. It can only watch."""

    def known(self) -> str:
        raise _no_cookies()


def _no_cookies() -> Anonymous:
    cause = _("Alehouse needs cookies to keep your seat: allow them for this site, and try again")
    return Anonymous("no_cookies", cause)


def remember(connection: HTTPConnection, response: Response, cookie: str, value: str) -> None:
    """Have a browser keep a value for as long as it will, or forget an empty one."""
    response.set_cookie(
        cookie,
        value,
        max_age=COOKIE_LIFETIME if value else 0,
        path=connection.scope["root_path"] or "/",
        secure=connection.url.is_secure,
        httponly=True,
    )


def _device(connection: HTTPConnection) -> str | None:
    secret = connection.cookies.get(COOKIE, "")
    return secret if _SECRET.fullmatch(secret) else None


def secret_of(connection: HTTPConnection) -> str | None:
    """The token that is borne, else the browser's cookie."""
    scheme, _space, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    return connection.scope.get(COOKIE) or _device(connection)


async def get_caller(connection: HTTPConnection) -> Caller:
    """Whatever seats someone asks for `Caller.known`, so no route can seat a `Cookieless` one."""
    if secret := secret_of(connection):
        players: Players = connection.app.state.players
        return (await players.identify(digest(secret))).caller
    return Cookieless() if secret is None and not is_api(connection.scope) else Caller()


async def get_browser(connection: HTTPConnection) -> Browser:
    """For what concerns the calling device itself, and so is refused to one with no cookie."""
    if not (secret := secret_of(connection)):
        raise _no_cookies()
    return Browser(digest(secret), label_of(connection.headers.get("user-agent", "")))


CallerDep = Annotated[Caller, Depends(get_caller)]
BrowserDep = Annotated[Browser, Depends(get_browser)]


def _follows_a_page(connection: HTTPConnection) -> bool:
    """Whether it is a page's post or its script's question, and so should bring the cookie."""
    headers = connection.headers
    return "origin" in headers or headers.get("accept") == "application/json"


class Devices:
    """Gives a browser its cookie with its first page or post, and renews it with later ones.

    The API never sets one, so that a program with a cookie jar is only who its token says.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or is_api(scope):
            await self.app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        secret = _device(connection) or new_secret()
        if not _follows_a_page(connection):
            scope[COOKIE] = secret
        cookie = f"{COOKIE}={secret}; Max-Age={COOKIE_LIFETIME}; Path={scope['root_path'] or '/'}"
        cookie += "; HttpOnly; SameSite=Lax" + ("; Secure" if scope["scheme"] == "https" else "")

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_page = headers.get("content-type", "").startswith("text/html")
                if is_page or "location" in headers or scope["method"] == "POST":
                    headers.append("set-cookie", cookie)
            await send(message)

        await self.app(scope, receive, send_with_cookie)
