"""What every request passes first: the checks of host, origin and size, and the safety headers."""

import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from alehouse.core.catalogue import game_names
from alehouse.core.text import quoted
from alehouse.language import N_, _, speaking
from alehouse.web.http.errors import problem
from alehouse.web.http.languages import language_of
from alehouse.web.server.network import as_address, is_loopback
from alehouse.web.server.settings import Settings

LARGEST_BODY = 4 * 2**20
"""Room for the longest record."""

_TOO_LARGE = N_("that is too large: the most is {most} MB")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; media-src 'self'; connect-src 'self'; manifest-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    b"content-security-policy": _POLICY.encode(),
    # No path is ever passed on. `no-referrer` would also blank the Origin of our own forms.
    b"referrer-policy": b"strict-origin",
    b"x-content-type-options": b"nosniff",
    b"cache-control": b"no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self._root, self._served = settings.root, settings.terms.served
        self._games = tuple(f"/games/{name}/" for name in game_names())
        public, machine = urlsplit(settings.public_url or ""), socket.gethostname()
        self._public_origin = f"{public.scheme}://{public.netloc}" if public.netloc else None
        names = (machine, f"{machine}.local", settings.host, public.hostname)
        self._names = {name.lower() for name in (*names, *settings.allowed_hosts) if name}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        # A proxy may pass the sub-path on or strip it.
        if not scope.get("root_path") and self._is_stripped(f"{scope['path']}/"):
            scope["path"] = self._root + scope["path"]
        scope["root_path"] = self._root
        refusal = self._refusal(scope)
        if refusal and scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = list(message.get("headers", ()))
                given = {name for name, _value in headers}
                message["headers"] = headers + [h for h in _HEADERS.items() if h[0] not in given]
            await send(message)

        app = refusal or self.app
        await app(scope, _limited(receive) if self._served else receive, send_with_headers)

    def _is_stripped(self, path: str) -> bool:
        # Under /games, a game's own pages start like the root even without it.
        return not path.startswith(f"{self._root}/") or path.startswith(self._games)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if host and not self._is_ours(host):
            cause = N_(
                "this server doesn't answer to {host}: start it with --public-url or --allow-host"
            )
            return _refused(scope, 400, "wrong_host", cause, host=quoted(host))
        acts = scope.get("method") not in ("GET", "HEAD", "OPTIONS")
        ours = (None, f"http://{host}", f"https://{host}", self._public_origin)
        if acts and origin not in ours:
            return _refused(
                scope, 403, "wrong_origin", N_("another site can't act at these tables")
            )
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > LARGEST_BODY:
            return _refused(scope, 413, "too_large", _TOO_LARGE, most=LARGEST_BODY // 2**20)
        return None

    def _is_ours(self, host: str) -> bool:
        """A stranger's name may have been pointed at this machine. A bare address can't be."""
        try:
            url = urlsplit(f"//{host}")
            name, _port = (url.hostname or "").removesuffix("."), url.port
        except ValueError:
            return False
        if url.netloc != host or "@" in host:
            return False
        return name in self._names or as_address(name) is not None or is_loopback(name)


def _refused(scope: Scope, status: int, code: str, cause: str, **values: object) -> Response:
    """The guard comes before the language is put in force."""
    with speaking(language_of(scope)):
        return problem(status, code, _(cause, **values))


def _limited(receive: Receive) -> Receive:
    """For a body that comes without its length. A pocket takes any, as a backup may be large."""
    size = 0

    async def receive_so_much() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > LARGEST_BODY:
            raise HTTPException(413, _(_TOO_LARGE, most=LARGEST_BODY // 2**20))
        return message

    return receive_so_much
