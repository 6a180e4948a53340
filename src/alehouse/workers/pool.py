"""A bounded pool of worker processes.

Unlike `ProcessPoolExecutor`, it can send a call to the worker that had the last one like it, stop
one call, and lose a worker without losing the others.
"""

import asyncio
import logging
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple, cast

from alehouse.core.errors import Unavailable
from alehouse.workers.process import HEADER, pack

T = TypeVar("T")
Args = TypeVarTuple("Args")

log = logging.getLogger(__name__)


class _Worker:
    def __init__(self, niceness: int) -> None:
        self.niceness = niceness
        self.process: Process | None = None
        self.topic: Hashable = None

    async def call(self, message: bytes) -> Any:
        if self.process is None or self.process.returncode is not None:
            # A fresh interpreter inherits no state, and so no secret, from the server.
            program = f"from alehouse.workers.process import main; main({self.niceness})"
            self.process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-c", program, stdin=PIPE, stdout=PIPE, start_new_session=True
            )
        calls, answers = self.process.stdin, self.process.stdout
        assert calls is not None
        assert answers is not None
        calls.write(message)
        await calls.drain()
        size = int.from_bytes(await answers.readexactly(HEADER))
        return pickle.loads(await answers.readexactly(size))

    async def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate(b"")


class ProcessPool:
    """Workers start when they are first needed. Calls wait for one in the order they came."""

    def __init__(self, size: int, niceness: int) -> None:
        self._workers = [_Worker(niceness) for _ in range(size)]
        self._idle = list(self._workers)
        self._free = asyncio.Semaphore(size)

    async def run(
        self,
        function: Callable[[*Args], T],
        *args: *Args,
        timeout: float | None = None,
        topic: Hashable = None,
    ) -> T:
        """Call a module's function, by choice in the worker that last had the same `topic`."""
        message = pack((function, args))
        async with self._free:
            worker = max(self._idle, key=lambda idle: (bool(idle.process), idle.topic == topic))
            self._idle.remove(worker)
            worker.topic = topic
            try:
                async with asyncio.timeout(timeout):
                    outcome, value = await worker.call(message)
            except (OSError, EOFError) as error:
                await worker.stop()
                outcome, value = "failed", f"{type(error).__name__}, so it is replaced"
            except asyncio.CancelledError:
                await worker.stop()
                raise
            finally:
                self._idle.append(worker)
        if outcome == "refused":
            raise value
        if outcome == "failed":
            log.error("A worker failed: %s", value)
            raise Unavailable("worker_failed", "the server could not work that out: try again")
        return cast(T, value)

    async def rest(self) -> None:
        """End the idle workers, to free their memory."""
        for worker in self._workers:
            if worker in self._idle:
                await worker.stop()

    async def aclose(self) -> None:
        for worker in self._workers:
            await worker.stop()
