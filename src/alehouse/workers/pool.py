"""A bounded pool of worker processes.

Unlike `ProcessPoolExecutor`, it can stop one call, lose a worker without losing the others, and
give back the memory of those that are idle.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol, TypeVar, TypeVarTuple, cast

from alehouse.core.errors import Unavailable, stopping
from alehouse.language import N_, call_in, current
from alehouse.workers.process import pack
from alehouse.workers.shared import SharedCause
from alehouse.workers.worker import Lost, Worker

T = TypeVar("T")
Args = TypeVarTuple("Args")

PATIENCE = 0.25
"""Seconds that a call waits for a busy worker, as a new one takes seconds to load an engine."""
SPARE = 15.0
"""Seconds that an idle worker is kept while there is another."""

log = logging.getLogger(__name__)


class Pool(Protocol):
    async def run(
        self, function: Callable[[*Args], T], *args: *Args, timeout: float | None = None
    ) -> T: ...

    async def aclose(self) -> None: ...


class ProcessPool:
    """Workers start when they are needed, and end when they no longer are."""

    def __init__(self, size: int, niceness: int, linger: float = SPARE) -> None:
        """The last worker is kept for `linger` idle seconds. With 0, each call has a new one."""
        self._niceness, self._linger = niceness, linger
        self._free = asyncio.Semaphore(size)
        self._workers: list[Worker] = []
        """The oldest first."""
        self._idle: dict[Worker, asyncio.TimerHandle] = {}
        """Each with the timer that will retire it."""
        self._released = asyncio.Event()
        self._closed = False

    async def run(
        self, function: Callable[[*Args], T], *args: *Args, timeout: float | None = None
    ) -> T:
        """Call a module's function. It must be safe to repeat, as it is if its worker dies.

        It runs in the language in force here.
        """
        message = pack((call_in, (current(), function, *args)))
        try:
            async with self._free, asyncio.timeout(timeout):
                try:
                    outcome, value = await self._call(message)
                except Lost:
                    outcome, value = await self._call(message)
        except (Lost, OSError) as error:
            outcome, value = "failed", f"{error!r}, in {function.__name__}"
        if outcome == "refused":
            raise value
        if outcome == "failed":
            log.error("A worker failed: %s", value)
            cause = N_("the server could not work that out: try again")
            raise Unavailable("worker_failed", SharedCause(cause))
        return cast(T, value)

    async def aclose(self) -> None:
        self._closed, workers = True, self._workers
        for worker in workers:
            self._dismiss(worker)
        await asyncio.gather(*(worker.ended() for worker in workers))

    async def _call(self, message: bytes) -> Any:
        worker = await self._take()
        try:
            answer = await worker.call(message)
        except BaseException:
            self._dismiss(worker)
            raise
        self._release(worker)
        return answer

    async def _take(self) -> Worker:
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while self._workers and not self._idle:
                    self._released.clear()
                    await self._released.wait()
        if self._closed:
            raise stopping()
        for dead in [worker for worker in self._idle if not worker.alive]:
            self._dismiss(dead)
        # The oldest has the most in memory already, and the spare ones can stay idle and retire.
        for worker in self._workers:
            if timer := self._idle.pop(worker, None):
                timer.cancel()
                return worker
        self._workers.append(Worker(self._niceness))
        return self._workers[-1]

    def _release(self, worker: Worker) -> None:
        if self._closed or not self._linger:
            self._dismiss(worker)
        else:
            self._idle[worker] = asyncio.get_running_loop().call_later(SPARE, self._retire, worker)
            self._released.set()

    def _retire(self, worker: Worker) -> None:
        if self._workers == [worker] and (left := self._linger - SPARE) > 0:
            self._idle[worker] = asyncio.get_running_loop().call_later(left, self._dismiss, worker)
        else:
            self._dismiss(worker)

    def _dismiss(self, worker: Worker) -> None:
        self._workers = [other for other in self._workers if other is not worker]
        if timer := self._idle.pop(worker, None):
            timer.cancel()
        worker.stop()
