"""Keeps the store's blocking calls off the event loop."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from alehouse.tables.storage.store import Store, out_of_reach

T = TypeVar("T")
Args = TypeVarTuple("Args")

LONGEST_WAIT = 7.0
"""Seconds that a database server may take to answer, which is less than a page waits for us."""


class Threads:
    def __init__(self, store: Store) -> None:
        self._remote = store.shared
        self._quick = ThreadPoolExecutor(4, "alehouse-quick")
        self._slow = ThreadPoolExecutor(4, "alehouse-slow")

    def close(self) -> None:
        self._quick.shutdown(cancel_futures=True)
        self._slow.shutdown(cancel_futures=True)

    async def quick(self, function: Callable[[*Args], T], *args: *Args) -> T:
        """Run a short query."""
        loop = asyncio.get_running_loop()
        return await self.in_time(loop.run_in_executor(self._quick, function, *args))

    def slow(self, function: Callable[[*Args], T], *args: *Args) -> asyncio.Future[T]:
        """Run what may take long, such as a replay, where it keeps no short query waiting."""
        return asyncio.get_running_loop().run_in_executor(self._slow, function, *args)

    async def in_time(self, answer: Awaitable[T]) -> T:
        try:
            async with asyncio.timeout(LONGEST_WAIT if self._remote else None):
                return await answer
        except TimeoutError:
            raise out_of_reach() from None
