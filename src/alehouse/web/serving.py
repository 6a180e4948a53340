"""Runs the app on its sockets."""

import asyncio
import socket
from collections.abc import Callable
from functools import partial

import uvicorn

from alehouse.web.app import create_app
from alehouse.web.network import LOOPBACK, is_everywhere, is_loopback, listen, url_of
from alehouse.web.settings import Settings
from alehouse.web.sharing import Sharing

LARGEST_MESSAGE = 4096


class Server(uvicorn.Server):
    """Takes its port and opens its database as it is made, so that a fault is an InputError."""

    def __init__(self, settings: Settings, on_ready: Callable[["Server"], None]) -> None:
        self.settings = settings
        self._on_ready = on_ready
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
            ws_max_size=LARGEST_MESSAGE,
            timeout_graceful_shutdown=2,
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
        await super().startup([self._listener])
        if self.started:
            self.sharing.attach(self.port, self._accept)
            if self.settings.share and is_loopback(self.settings.host):
                await self.sharing.open_up()
            self._on_ready(self)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_soon(self.app.state.tables.wake_watchers)
        await super().shutdown(sockets)

    async def _accept(self, listener: socket.socket) -> None:
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        factory = partial(
            protocol,
            config=self.config,
            server_state=self.server_state,
            app_state=self.lifespan.state,
        )
        self.servers.append(await asyncio.get_running_loop().create_server(factory, sock=listener))
