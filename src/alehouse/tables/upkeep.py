"""What a server does unasked, so that no table is left behind, hanging, or in memory for ever."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from alehouse.core.errors import InputError
from alehouse.tables.cache import Cache
from alehouse.tables.news import Listener
from alehouse.tables.store import Store
from alehouse.tables.thinking import Bots

GLANCE = 3.0
"""Seconds between looks for changes that no notice told of, and for idle tables."""
ROUNDS = 60.0
"""Seconds between looks for bots' turns that no server is taking."""
CLEAR_OUT = 3600.0
IDLE = 600.0
"""Seconds after which a table that nobody looks at leaves memory."""
MOST_HELD = 2000
DAY = 86_400

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, store: Store, cache: Cache, bots: Bots, keep_days: float | None) -> None:
        self._store, self._cache, self._bots = store, cache, bots
        chores = [_every(GLANCE, self._glance), _every(ROUNDS, self._resume_bots)]
        if keep_days:
            chores.append(_every(CLEAR_OUT, partial(self._clear_out, keep_days)))
        self._tasks = [asyncio.create_task(chore) for chore in chores]
        soon = asyncio.get_running_loop().call_soon_threadsafe
        self._listener = Listener(store.engine, lambda id, version: soon(cache.hear, id, version))
        if store.shared:
            self._listener.start()

    async def close(self) -> None:
        self._listener.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)

    async def _glance(self) -> None:
        self._cache.forget_idle(IDLE, MOST_HELD)
        await self._cache.look_around()

    async def _resume_bots(self) -> None:
        for table_id in await self._cache.labour(self._store.awaiting_bots):
            with suppress(InputError):  # one damaged table must not stop the others
                self._bots.notice(await self._cache.fresh(table_id), ours=False)

    async def _clear_out(self, days: float) -> None:
        old = await self._cache.labour(self._store.untouched_since, time.time() - days * DAY)
        for table_id, version in old.items():
            await self._cache.labour(self._store.delete, table_id, version)
            self._cache.forget(table_id)


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except InputError:  # the database is away, and the store has logged it
            await asyncio.sleep(GLANCE)
            continue
        except Exception:
            log.exception("A chore failed, and will be tried again")
        await asyncio.sleep(seconds)
