"""Cuts off a request that is endless or silent, for which uvicorn has no option.

This leans on uvicorn's internals, as does `serving.Server`, so pyproject.toml caps its version.
"""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LARGEST_HEAD = 64 * 1024
LONGEST_SILENCE = 30.0
"""Seconds in which a request's head must arrive, and then each piece of its body."""


class Http(HttpToolsProtocol):
    _head: int | None = 0
    """The bytes so far of a head that isn't complete."""
    _waiting: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_more()

    def connection_lost(self, exc: Exception | None) -> None:
        self._expect_nothing()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._head is None or not self._waiting:
            self._expect_more()
        if self._head is not None:
            self._head += len(data)
        super().data_received(data)
        if self._waiting and (self._head or 0) > LARGEST_HEAD and not self.transport.is_closing():
            self.send_400_response("The request's headers are too large.")

    def on_headers_complete(self) -> None:
        self._head = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head = 0
        self._expect_nothing()
        super().on_message_complete()

    def _expect_more(self) -> None:
        self._expect_nothing()
        self._waiting = self.loop.call_later(LONGEST_SILENCE, self.transport.close)

    def _expect_nothing(self) -> None:
        if self._waiting:
            self._waiting.cancel()
            self._waiting = None
