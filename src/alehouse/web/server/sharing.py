"""Where other devices can reach the server, and letting them."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from alehouse.core.errors import Conflict, Forbidden, InputError
from alehouse.language import _
from alehouse.web.server.network import is_everywhere, is_loopback, listen, url_of
from alehouse.web.server.settings import Settings

_PROXY_HEADERS = ("forwarded", "via", "x-real-ip", "x-forwarded-")


class Sharing:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._shared: list[str] = []
        self._accept: Callable[[socket.socket], Awaitable[None]] | None = None
        self._lock = asyncio.Lock()
        self.port = 0

    def attach(self, port: int, accept: Callable[[socket.socket], Awaitable[None]]) -> None:
        """Learn the running server's port, and how to make it serve one more socket."""
        self.port, self._accept = port, accept

    def addresses(self) -> list[str]:
        """Where other devices can reach the server, best first. Empty if only on loopback."""
        settings = self._settings
        if settings.public_url:
            local = is_loopback(urlsplit(settings.public_url).hostname or "")
            return [] if local else [settings.public_url]
        if not self.port:
            return []
        if is_loopback(settings.host):
            hosts = [host for host in settings.interfaces() if host in self._shared]
        elif is_everywhere(settings.host):
            hosts = list(settings.interfaces())
        else:
            hosts = [settings.host]
        return [url_of(host, self.port) for host in hosts]

    def address(self, connection: HTTPConnection) -> str | None:
        """The app's root as links and QR codes should give it, with no slash at the end.

        None if only this machine could follow such a link.
        """
        url, host = connection.url, connection.url.hostname or ""
        if not (self._settings.public_url or is_loopback(host) or is_everywhere(host)):
            return f"{'https' if url.is_secure else 'http'}://{url.netloc}"
        return next(iter(self.addresses()), None)

    def may_share(self, connection: HTTPConnection) -> bool:
        """Whether the caller sits at this machine, and so may let the network in."""
        return (
            self._accept is not None
            and is_loopback(self._settings.host)
            and not self._settings.public_url
            and connection.client is not None
            and is_loopback(connection.client.host)
            and is_loopback(connection.url.hostname or "")
            # A proxy that adds no header still names its own port, or speaks HTTP/1.0.
            and (connection.url.port or 80) == self.port
            and connection.scope.get("http_version") != "1.0"
            and not any(name.startswith(_PROXY_HEADERS) for name in connection.headers)
        )

    async def share(self, connection: HTTPConnection) -> str:
        """Let phones join, and give the address. Asking again picks up a new network."""
        if not self.may_share(connection):
            raise Forbidden("not_local", _("only someone at the server's own machine can share it"))
        await self.open_up()
        if not (addresses := self.addresses()):
            raise Conflict("no_network", self.why_unshared())
        return addresses[0]

    def why_unshared(self) -> str:
        if self._settings.interfaces():
            return _(
                "port {port} can't be used on the network: start with another --port",
                port=self.port,
            )
        return _("this machine is on no network: join a Wi-Fi or a phone's hotspot")

    async def open_up(self) -> None:
        """Listen on each of the machine's networks too."""
        assert self._accept is not None
        async with self._lock:
            for host in self._settings.interfaces():
                if host not in self._shared:
                    with suppress(InputError):  # an interface may be down, and the others will do
                        await self._accept(listen(host, self.port))
                        self._shared.append(host)
