"""Runs the app on its sockets."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import uvicorn

from alehouse.web.app import create_app
from alehouse.web.server.network import (
    BACKLOG,
    LOOPBACK,
    is_everywhere,
    is_loopback,
    listen,
    url_of,
)
from alehouse.web.server.protocol import Http
from alehouse.web.server.settings import Settings
from alehouse.web.server.sharing import Sharing
from alehouse.web.server.windows import keep_accepting, pin_media_types

LARGEST_MESSAGE = 4096
PING, PONG = 4.0, 5.0
"""Seconds between a socket's pings, and to answer one. So a dead one is found within 9."""


def tune_process() -> None:
    """Suit the interpreter to a server. Only for a process that does nothing else."""
    # A commit hands the interpreter's lock over several times, and would wait 5 ms for each.
    sys.setswitchinterval(0.0005)
    # A full collection stops every table, and moves leave next to no cycles to collect.
    # The middle generation is kept as small as the youngest, so that no pause is long.
    gc.freeze()
    gc.set_threshold(5000, 0, 5000)
    if sys.platform != "win32":
        import resource

        # Each socket is an open file, and the usual soft limit is 1,024.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


class Server(uvicorn.Server):
    """Takes its port and opens its database as it is made, so that a fault is an InputError."""

    accepts_by_hand = sys.platform == "win32"

    def __init__(self, settings: Settings, on_ready: Callable[["Server"], None]) -> None:
        self.settings = settings
        self._on_ready = on_ready
        self._accepting: list[asyncio.Task[None]] = []
        pin_media_types()
        self._listener = listen(settings.host, settings.port)
        self.port: int = self._listener.getsockname()[1]
        try:
            self.app = create_app(settings)
        except BaseException:
            self._listener.close()
            raise
        self.sharing: Sharing = self.app.state.sharing
        config = uvicorn.Config(
            self.app,
            lifespan="on",
            # A path may hold a table's id or a seat's link, so requests are not logged.
            access_log=False,
            log_level="warning",
            server_header=False,
            http=Http,
            ws="websockets-sansio",
            forwarded_allow_ips=[LOOPBACK, "::1", *settings.proxies],
            ws_max_size=LARGEST_MESSAGE,
            ws_ping_interval=PING,
            ws_ping_timeout=PONG,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)

    @property
    def url(self) -> str:
        """The address for a browser on this machine."""
        host = self.settings.host
        if is_everywhere(host):
            host = "::1" if ":" in host else LOOPBACK
        return url_of(host, self.port) + self.settings.root

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        if self.started:
            await self._accept(self._listener)
            self.sharing.attach(self.port, self._accept)
            if self.settings.share and is_loopback(self.settings.host):
                await self.sharing.open_up()
            self._on_ready(self)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_soon(self.app.state.tables.wake_watchers)
        for task in self._accepting:
            task.cancel()
        await super().shutdown(sockets)

    async def _accept(self, listener: socket.socket) -> None:
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        factory = partial(
            protocol,
            config=self.config,
            server_state=self.server_state,
            app_state=self.lifespan.state,
        )
        loop = asyncio.get_running_loop()
        if self.accepts_by_hand:
            self._accepting.append(loop.create_task(keep_accepting(listener, factory)))
        else:
            self.servers.append(await loop.create_server(factory, sock=listener, backlog=BACKLOG))
