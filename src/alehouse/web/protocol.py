"""uvicorn's protocols, with the limits and settings that it has no option for."""

import asyncio
from collections.abc import Sequence
from typing import Any

from isal import isal_zlib
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import (
    PerMessageDeflate,
    ServerPerMessageDeflateFactory,
)
from websockets.frames import Frame, Opcode
from websockets.typing import ExtensionParameter

LARGEST_HEAD = 64 * 1024
LONGEST_SILENCE = 30.0
"""Seconds in which a request's head must arrive, and then each piece of its body."""


class _Deflate(PerMessageDeflate):
    """Boards are worth squeezing for phones. ISA-L does it in an eighth of zlib's time."""

    def encode(self, frame: Frame) -> Frame:
        if frame.opcode is not Opcode.TEXT or not frame.fin:
            return frame
        squeezer = isal_zlib.compressobj(0, wbits=-self.local_max_window_bits)
        data = squeezer.compress(frame.data) + squeezer.flush(isal_zlib.Z_SYNC_FLUSH)
        return Frame(frame.opcode, data[:-4], rsv1=True)  # RFC 7692 leaves the flush's mark out


class _DeflateOffer(ServerPerMessageDeflateFactory):
    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        answer, agreed = super().process_request_params(params, accepted_extensions)
        windows = agreed.remote_max_window_bits, agreed.local_max_window_bits
        return answer, _Deflate(True, True, *windows)


# Each message stands alone, so a socket keeps no window in memory.
_DEFLATE = _DeflateOffer(server_no_context_takeover=True, client_no_context_takeover=True)


class Socket(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.conn.available_extensions = [_DEFLATE]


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
