"""What a server does unasked, so that no table is left behind, hanging, or in memory for ever."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial

from alehouse.core.errors import InputError, NotFound
from alehouse.tables.bot_turns import BotTurns
from alehouse.tables.cache import Cache
from alehouse.tables.model.modes import DAY, mode_of
from alehouse.tables.storage.notices import Listener
from alehouse.tables.storage.saving import Saver
from alehouse.tables.storage.store import Store, is_damaged
from alehouse.tables.storage.threads import Threads

GLANCE = 3.0
"""Seconds between looks for changes that no notice told of, and for idle tables."""
ROUNDS = 60.0
"""Seconds between looks for bots' turns that no server is taking."""
CLEAR_OUT = 3600.0
IDLE = 600.0
"""Seconds after which a table that nobody looks at leaves memory."""
MOST_HELD = 2000
ROOM = 64_000_000
"""Bytes for the rules, and so the maps, of the tables that nobody is watching."""

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(
        self,
        store: Store,
        threads: Threads,
        cache: Cache,
        saver: Saver,
        watched: Collection[str],
        bots: BotTurns,
        keep_days: float | None,
    ) -> None:
        self._store, self._threads, self._cache, self._saver = store, threads, cache, saver
        self._watched, self._bots = watched, bots
        chores = [_every(GLANCE, self._glance), _every(ROUNDS, self._resume_bots)]
        chores.append(_every(CLEAR_OUT if keep_days else DAY, partial(self._tidy, keep_days)))
        chores.append(_every(CLEAR_OUT, self._drop_exercises))
        self._tasks = {asyncio.create_task(chore) for chore in chores}
        soon = asyncio.get_running_loop().call_soon_threadsafe
        self._listener = Listener(store.engine, lambda id, version: soon(self._hear, id, version))
        if store.shared:
            self._listener.start()

    async def close(self) -> None:
        self._listener.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)

    async def _glance(self) -> None:
        """Catch up on the watched tables, in case a notice was missed or none was sent."""
        self._cache.forget_idle(IDLE, MOST_HELD, spared=self._watched, room=ROOM)
        if watched := list(self._watched):
            versions = await self._threads.quick(self._store.versions, watched)
            for table_id in watched:
                if table_id in versions:
                    self._hear(table_id, versions[table_id])
                else:
                    self._cache.forget(table_id)

    def _hear(self, table_id: str, version: int) -> None:
        """Learn which version the database has, and catch up in the background."""

        async def follow() -> None:
            with suppress(InputError):  # the store has logged it, and `_glance` comes again
                await self._cache.fresh(table_id)

        if self._cache.is_behind(table_id, version) and not self._saver.is_saving(
            table_id, version
        ):
            self._tasks.add(task := asyncio.create_task(follow()))
            task.add_done_callback(self._tasks.discard)

    async def _resume_bots(self) -> None:
        for table_id in await self._threads.slow(self._store.awaiting_bots):
            with suppress(InputError):  # one damaged table must not stop the others
                self._bots.notice(await self._cache.fresh(table_id), ours=False)

    async def _tidy(self, keep_days: float | None) -> None:
        """Results come first, so that no game goes before it has one."""
        for table_id in await self._threads.slow(self._store.without_results):
            try:
                await self._threads.slow(self._store.fill_in_result, table_id)
            except InputError as error:
                if not (is_damaged(error) or isinstance(error, NotFound)):
                    raise
        if keep_days:
            await self._clear_out(keep_days)

    async def _clear_out(self, days: float) -> None:
        moment = time.time() - days * DAY
        old = await self._threads.slow(self._store.untouched_since, moment)
        for table_id, version in old.items():
            with suppress(InputError):
                if not await self._threads.slow(self._was_running, table_id, moment):
                    await self._threads.slow(self._store.delete, table_id, version)
                    self._cache.forget(table_id)

    async def _drop_exercises(self) -> None:
        old = await self._threads.slow(self._store.exercises_left_since, time.time() - DAY)
        for table_id, version in old.items():
            with suppress(InputError):
                await self._threads.slow(self._store.delete, table_id, version)
                self._cache.forget(table_id)

    def _was_running(self, table_id: str, moment: float) -> bool:
        """A slow game's days count from its deadline, so that the others have time to act on it."""
        try:
            if not self._store.is_slow(table_id):
                return False
            table = self._store.load(table_id)
        except InputError as error:
            if is_damaged(error):
                return False
            raise
        return (mode_of(table.game.name, table.company).slow_deadline(table) or 0) > moment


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
