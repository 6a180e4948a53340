"""The server's end of one worker process.

A thread talks to it, and not the event loop: uvloop's pipes fail in ways of their own, and on
Windows one of the two loops has none.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from alehouse.bots.cache import cache_folder
from alehouse.workers.process import HEADER

LOW_PRIORITY = 10
"""The niceness of work that no move waits for."""
LOWEST_PRIORITY = 19


class Lost(Exception):
    """The process ended in the middle of a call."""


class Worker:
    def __init__(self, niceness: int) -> None:
        self._process = _start(niceness)
        self._thread = ThreadPoolExecutor(1, "alehouse-worker")
        self._reaping: Future[None] | None = None

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    async def call(self, message: bytes) -> Any:
        return await asyncio.wrap_future(self._thread.submit(self._exchange, message))

    def stop(self) -> None:
        if self._reaping is None:
            self._process.kill()
            self._reaping = self._thread.submit(self._reap)
            self._thread.shutdown(wait=False)

    async def ended(self) -> None:
        """Wait until a worker that was stopped is gone."""
        assert self._reaping is not None
        await asyncio.wrap_future(self._reaping)

    def _exchange(self, message: bytes) -> Any:
        assert self._process.stdin is not None
        try:
            self._process.stdin.write(message)
            self._process.stdin.flush()
        except OSError:
            raise Lost from None
        return pickle.loads(self._read(int.from_bytes(self._read(HEADER))))

    def _read(self, size: int) -> bytes:
        assert self._process.stdout is not None
        if len(data := self._process.stdout.read(size)) < size:
            raise Lost
        return data

    def _reap(self) -> None:
        with suppress(OSError), self._process:  # which closes its pipes
            self._process.wait()


def _start(niceness: int) -> subprocess.Popen[bytes]:
    """A fresh interpreter inherits no state, and so no secret, from the server."""
    # In a group of its own it doesn't hear Ctrl-C, and is stopped by the server in good order.
    # A session of its own would also undo its niceness, where Linux shares time out by session.
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        low = subprocess.BELOW_NORMAL_PRIORITY_CLASS if niceness >= LOW_PRIORITY else 0
        low = subprocess.IDLE_PRIORITY_CLASS if niceness >= LOWEST_PRIORITY else low
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | low}
    # Workers must agree on the cache even if it is a temporary one, and each keeps to one core.
    settings = {"ALEHOUSE_CACHE": str(cache_folder()), "OPENBLAS_NUM_THREADS": "1"}
    program = f"from alehouse.workers.process import main; main({niceness})"
    return subprocess.Popen(
        [sys.executable, "-P", "-c", program],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | settings,
        **apart,
    )
