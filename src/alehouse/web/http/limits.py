"""How much one address, and one device behind it, may ask of a server."""

import math
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Hashable
from functools import lru_cache
from ipaddress import ip_network
from typing import Any, Literal, TypeVar

from fastapi import APIRouter, Response
from fastapi.routing import APIRoute
from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Receive, Scope, Send

from alehouse.language import N_, _, ngettext
from alehouse.web.http import errors
from alehouse.web.http.auth import secret_of
from alehouse.web.server.network import as_address
from alehouse.web.server.settings import Limits

SHARE = 5
"""A device or token gets one part in so many of its address's, so it can't lock a pub out."""
LARGE = 100_000
"""A body of more bytes counts as an upload."""
MINUTE, HOUR = 60, 3600


_SPANS = {
    **dict.fromkeys(("requests", "moves", "hints", "effects"), MINUTE),
    **dict.fromkeys(("tables", "uploads", "reviews", "kits", "clubs"), HOUR),
    **dict.fromkeys(("codes", "archives"), HOUR),
}
_TOO_MANY = {
    "requests": N_("too many requests from here: try again in {time}"),
    "moves": N_("too many moves from here: try again in {time}"),
    "hints": N_("too many hints from here: try again in {time}"),
    "clubs": N_("too many new clubs from here: try again in {time}"),
    "codes": N_("too many codes were tried from here: try again in {time}"),
    "archives": N_("too many downloads and removals from here: try again in {time}"),
    "effects": N_("too many effects from here: try again in {time}"),
    "tables": N_("too many tables from here: try again in {time}"),
    "uploads": N_("too many uploads from here: try again in {time}"),
    "reviews": N_("too many reviews from here: try again in {time}"),
    "kits": N_("too many kits from here: try again in {time}"),
}
Kind = Literal[
    "moves",
    "hints",
    "effects",
    "tables",
    "uploads",
    "reviews",
    "kits",
    "clubs",
    "codes",
    "archives",
]
Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])
Handler = Callable[[Request], Coroutine[Any, Any, Response]]

Clients = list[tuple[Hashable, int]]
"""Whom a request counts against, each with the number that its limits are divided by."""


def _any_full(used: Counter[Hashable], clients: Clients, most: int) -> bool:
    return bool(most) and any(used[who] >= math.ceil(most / part) for who, part in clients)


class _Allowance:
    """Counts one kind of request, and starts afresh every `span` seconds."""

    def __init__(self, most: int, span: int) -> None:
        self._most, self._span = most, span
        self._used, self._paid = Counter[Hashable](), set[Hashable]()
        self._ends = 0.0

    def spend(self, clients: Clients, item: str | None) -> int:
        """0, or the seconds to wait. The same `item` is counted once for an address."""
        if (now := time.monotonic()) >= self._ends:
            self._used, self._paid, self._ends = Counter(), set(), now + self._span
        if not self._most or (clients[0], item) in self._paid:
            return 0
        if _any_full(self._used, clients, self._most):
            return math.ceil(self._ends - now)
        for who, _part in clients:
            self._used[who] += 1
        if item:
            self._paid.add((clients[0], item))
        return 0


class Allowances:
    """What is left to everyone, of each kind of request."""

    def __init__(self, limits: Limits) -> None:
        self._each = {
            kind: _Allowance(getattr(limits, kind), span) for kind, span in _SPANS.items()
        }

    def spend(self, connection: HTTPConnection, kind: str, item: str | None = None) -> None:
        if wait := self._each[kind].spend(_clients(connection), item):
            raise errors.TooMany(_(_TOO_MANY[kind], time=_in_words(wait)), wait)


def _in_words(seconds: int) -> str:
    if seconds <= MINUTE:
        return ngettext("{n} second", "{n} seconds", seconds)
    return ngettext("{n} minute", "{n} minutes", math.ceil(seconds / MINUTE))


_declared: dict[object, tuple[tuple[Kind, ...], str | None]] = {}


def counts_as(*kinds: Kind, once_for: str | None = None) -> Callable[[Endpoint], Endpoint]:
    """Declares what a route draws on besides `requests`, which every route that posts must do.

    `once_for` names a parameter of its path, each value of which is counted only once.
    """

    def declare(endpoint: Endpoint) -> Endpoint:
        _declared[endpoint] = kinds, once_for
        return endpoint

    return declare


def limited(endpoint: object, handler: Handler) -> Handler:
    """A handler that first spends what its endpoint declares, before any body is read."""
    kinds, once_for = _declared.get(endpoint, ((), None))

    async def handle(request: Request) -> Response:
        allowances: Allowances = request.app.state.allowances
        length = request.headers.get("content-length", "")
        if length.isdecimal() and int(length) > LARGE and "uploads" not in kinds:
            allowances.spend(request, "uploads")
        for kind in kinds:
            allowances.spend(request, kind, once_for and request.path_params[once_for][:40])
        return await handler(request)

    return handle


class _Route(APIRoute):
    def get_route_handler(self) -> Handler:
        if self.endpoint not in _declared and self.methods != {"GET"}:
            raise TypeError(f"{self.path} must declare its allowance with `counts_as`")
        return limited(self.endpoint, super().get_route_handler())


def new_router(**options: Any) -> APIRouter:
    return APIRouter(route_class=_Route, **options)


class Limiter:
    """Counts every request and socket, whatever its route."""

    def __init__(self, app: ASGIApp, limits: Limits, allowances: Allowances) -> None:
        self.app, self._limits, self._allowances = app, limits, allowances
        self._sockets, self._all_sockets = Counter[Hashable](), 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "").removeprefix(scope.get("root_path", ""))
        if scope["type"] == "lifespan" or path.startswith("/static/") or path == "/healthz":
            await self.app(scope, receive, send)
            return
        connection, refusal = HTTPConnection(scope), None
        try:
            self._allowances.spend(connection, "requests")
        except errors.TooMany as error:
            refusal = error
        if scope["type"] == "http":
            app = await errors.answer(Request(scope), refusal) if refusal else self.app
            await app(scope, receive, send)
        elif refusal or self._has_no_socket(clients := _clients(connection)):
            await send({"type": "websocket.close", "code": 1013})  # and the page polls instead
        else:
            self._count_socket(clients, 1)
            try:
                await self.app(scope, receive, send)
            finally:
                self._count_socket(clients, -1)

    def _has_no_socket(self, clients: Clients) -> bool:
        limits = self._limits
        crowded = 0 < limits.all_sockets <= self._all_sockets
        return crowded or _any_full(self._sockets, clients, limits.sockets)

    def _count_socket(self, clients: Clients, change: int) -> None:
        self._all_sockets += change
        for who, _part in clients:
            self._sockets[who] += change
            if not self._sockets[who]:
                del self._sockets[who]


def _clients(connection: HTTPConnection) -> Clients:
    address = _network(connection.client.host if connection.client else "")
    secret = secret_of(connection)
    return [(address, 1), ((address, hash(secret)), SHARE)] if secret else [(address, 1)]


@lru_cache(maxsize=4096)
def _network(host: str) -> str:
    """Whoever has one IPv6 address has all of its /64."""
    address = as_address(host)
    if address and address.version == 6:
        return str(ip_network((address.packed, 64), strict=False))
    return str(address or host)
