"""How much one address, and one device behind it, may ask of a server."""

import math
import re
import time
from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from ipaddress import ip_network

from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Receive, Scope, Send

from alehouse.core.text import counted
from alehouse.web import errors
from alehouse.web.auth import secret_of
from alehouse.web.network import as_address
from alehouse.web.settings import Limits

SHARE = 5
"""A device or token gets one part in so many of its address's, so it can't lock a pub out."""
LARGE = 100_000
"""A body of more bytes counts as an upload."""
MINUTE, HOUR = 60, 3600


_SPANS = {
    **dict.fromkeys(("requests", "moves", "hints", "effects"), MINUTE),
    **dict.fromkeys(("tables", "uploads", "reviews", "kits"), HOUR),
}
_NEW_TABLE = re.compile(r"/api/tables|/games/[^/]+/(play|new|companion)|/records|.*/rematch")
_WORK = {"hint": "hints", "effects": "effects", "kit.pdf": "kits"}
_REVIEW = re.compile(r"/t/(\w{1,32})/review\b")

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
        for who, _ in clients:
            self._used[who] += 1
        if item:
            self._paid.add((clients[0], item))
        return 0


class Limiter:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self.app, self._limits = app, limits
        self._allowances = {
            kind: _Allowance(getattr(limits, kind), span) for kind, span in _SPANS.items()
        }
        self._sockets, self._all_sockets = Counter[Hashable](), 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        clients = _clients(connection)
        refusal = self._refusal(connection, clients)
        if scope["type"] == "http":
            app = await errors.answer(Request(scope), refusal) if refusal else self.app
            await app(scope, receive, send)
        elif refusal or self._has_no_socket(clients):
            await send({"type": "websocket.close", "code": 1013})  # and the page polls instead
        else:
            self._count_socket(clients, 1)
            try:
                await self.app(scope, receive, send)
            finally:
                self._count_socket(clients, -1)

    def _refusal(self, connection: HTTPConnection, clients: Clients) -> errors.TooMany | None:
        for kind, item in _kinds(connection):
            if wait := self._allowances[kind].spend(clients, item):
                soon = wait <= MINUTE
                when = counted(wait, "second") if soon else f"{math.ceil(wait / MINUTE)} minutes"
                return errors.TooMany(f"too many {kind} from here: try again in {when}", wait)
        return None

    def _has_no_socket(self, clients: Clients) -> bool:
        limits = self._limits
        crowded = 0 < limits.all_sockets <= self._all_sockets
        return crowded or _any_full(self._sockets, clients, limits.sockets)

    def _count_socket(self, clients: Clients, change: int) -> None:
        self._all_sockets += change
        for who, _ in clients:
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


def _kinds(connection: HTTPConnection) -> list[tuple[str, str | None]]:
    """The allowances that a request draws on."""
    scope, kinds = connection.scope, ["requests"]
    path = scope["path"].removeprefix(scope["root_path"]).rstrip("/")
    if path.startswith("/static/") or path == "/healthz":
        return []
    if work := _WORK.get(path.rpartition("/")[2]):
        kinds.append(work)
    if scope.get("method") == "POST":
        length = connection.headers.get("content-length", "")
        if path == "/records" or (length.isdecimal() and int(length) > LARGE):
            kinds.append("uploads")
        kinds.append("tables" if _NEW_TABLE.fullmatch(path) else "moves")
    elif review := _REVIEW.match(path):
        return [("requests", None), ("reviews", review[1])]
    return [(kind, None) for kind in kinds]
