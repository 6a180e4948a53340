"""What a server needs on Windows. All of it also runs elsewhere, which is where it is tested."""

import asyncio
import mimetypes
import socket
from collections.abc import Callable

MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}


def pin_media_types() -> None:
    """Python asks the registry, where any program may have made `.js` plain text.

    A browser won't run a script, or apply a stylesheet, that comes as the wrong type.
    """
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)


async def keep_accepting(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    """Serve a socket until cancelled, and then close it.

    The Proactor loop's own server closes its listener for good when a connection is reset while it
    waits to be accepted (CPython's gh-93821). Windows' other loop can't start workers.
    """
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    with listener:
        while True:
            try:
                connection, _ = await loop.sock_accept(listener)
            except OSError:
                await asyncio.sleep(0.01)  # should the fault last, as when sockets run out
                continue
            try:
                await loop.connect_accepted_socket(protocol, connection)
            except OSError:
                connection.close()
