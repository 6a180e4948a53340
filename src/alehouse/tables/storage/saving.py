"""The queue of changes to commit. Those that wait together share one trip to the disk."""

import asyncio
from collections.abc import Callable, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor

from alehouse.tables.model.table import Table, Write
from alehouse.tables.storage.store import Overtaken, Store, is_damaged
from alehouse.tables.storage.threads import Threads

CROWD, GATHERING = 200, 0.008
"""With so many tables in play, a commit waits so many seconds for others to share its cost."""

Writes = Sequence[Write]


class Saver:
    def __init__(
        self, store: Store, threads: Threads, tell: Callable[[Table], object], watched: Sized
    ) -> None:
        """`watched` holds the tables that are open on someone's screen."""
        self._store, self._threads, self._tell, self._watched = store, threads, tell, watched
        self._thread = ThreadPoolExecutor(1, "alehouse-write")
        self._waiting: dict[asyncio.Future[None], Writes] = {}
        self._saving: set[tuple[str, int]] = set()
        self._working: asyncio.Task[None] | None = None

    async def save(self, writes: Writes) -> None:
        """Save, then tell. Once saving has begun, both happen even if the caller stops waiting."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting[saved] = writes
        self._working = self._working or asyncio.create_task(self._work())
        try:
            await self._threads.in_time(saved)
        finally:
            self._waiting.pop(saved, None)

    def is_saving(self, table_id: str, version: int) -> bool:
        """Whether that change is on its way, so that a notice of it needs no look."""
        return (table_id, version) in self._saving

    async def close(self) -> None:
        if self._working:
            await self._working
        self._thread.shutdown()

    async def _work(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                if len(self._watched) >= CROWD:
                    await asyncio.sleep(GATHERING)
                batch, self._waiting = self._waiting, {}
                if not batch:  # its callers have given up
                    break
                self._saving = {(w[0].after.id, w[0].after.version) for w in batch.values()}
                faults = await loop.run_in_executor(self._thread, self._commit, [*batch.values()])
                for (saved, writes), fault in zip(batch.items(), faults, strict=True):
                    for write in () if fault else writes:
                        self._tell(write.after)
                    if saved.cancelled():
                        continue
                    if fault:
                        saved.set_exception(fault)
                    else:
                        saved.set_result(None)
        finally:
            self._working, self._saving = None, set()

    def _commit(self, batch: Sequence[Writes]) -> list[Exception | None]:
        """What kept each from being saved. One that is overtaken or damaged fails no other."""
        try:
            self._store.commit([write for writes in batch for write in writes])
        except Exception as fault:
            if len(batch) > 1 and (isinstance(fault, Overtaken) or is_damaged(fault)):
                return [self._commit([writes])[0] for writes in batch]
            return [fault] * len(batch)
        return [None] * len(batch)
