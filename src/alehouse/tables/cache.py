"""Tables in memory. They are only ever copies: the database decides, and they catch up."""

import asyncio
import re
import secrets
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar, TypeVarTuple

from alehouse.core.errors import InputError
from alehouse.tables.errors import Unavailable
from alehouse.tables.store import Overtaken, Store, Write, no_table
from alehouse.tables.table import Change, Table

T = TypeVar("T")
Args = TypeVarTuple("Args")

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily misread
_ID = re.compile("[a-z0-9]{1,32}")


def new_id() -> str:
    """Whoever has a table's link can sit down at it, so its id can't be guessed."""
    return "".join(secrets.choice(_LETTERS) for _ in range(12))


def writing(table: Table, change: Change) -> Write:
    now = time.time()
    return Write(table, change, table.after(change, now), now)


@dataclass
class _Copy:
    table: Table
    used: float = field(default_factory=time.monotonic)
    outdated: asyncio.Event = field(default_factory=asyncio.Event)


class Cache:
    def __init__(self, store: Store, on_change: Callable[[Table], None]) -> None:
        self._store = store
        self._on_change = on_change
        self._copies: dict[str, _Copy] = {}
        self._loading: dict[str, asyncio.Future[Table]] = {}
        # SQLite takes one writer at a time, and a queue is quicker than its sleep-and-retry.
        writers = 1 if store.engine.dialect.name == "sqlite" else 8
        self._writers = ThreadPoolExecutor(writers, "alehouse-write")
        self._readers = ThreadPoolExecutor(4, "alehouse-read")

    def close(self) -> None:
        self._writers.shutdown()
        self._readers.shutdown(cancel_futures=True)

    def read(self, function: Callable[[*Args], T], *args: *Args) -> asyncio.Future[T]:
        """Run something that blocks, off the event loop."""
        return asyncio.get_running_loop().run_in_executor(self._readers, function, *args)

    async def held(self, table_id: str) -> Table:
        """The table as this process last saw it."""
        if copy := self._copies.get(table_id):
            copy.used = time.monotonic()
            return copy.table
        if not _ID.fullmatch(table_id):
            raise no_table()
        if table_id not in self._loading:
            self._loading[table_id] = self.read(self._store.load, table_id)
            self._loading[table_id].add_done_callback(lambda _: self._loading.pop(table_id))
        return self._keep(await asyncio.shield(self._loading[table_id]))

    async def fresh(self, table_id: str) -> Table:
        """The table as the database has it. Whoever waits for a change is woken."""
        return self._keep(await self.read(self._store.catch_up, await self.held(table_id)))

    async def changed(self, table_id: str, version: int, timeout: float) -> Table:
        table = await self.held(table_id)
        if table.version == version:
            with suppress(TimeoutError):
                async with asyncio.timeout(timeout):
                    await self._copies[table_id].outdated.wait()
            table = await self.held(table_id)
        return table if table.version > version else await self.fresh(table_id)

    async def change(self, table_id: str, decide: Callable[[Table], Change | None]) -> Table:
        """Commit what `decide` proposes, if anything."""

        def plan(table: Table) -> list[Write]:
            return [writing(table, change)] if (change := decide(table)) else []

        return await self.transact(table_id, plan)

    async def transact(self, table_id: str, plan: Callable[[Table], Sequence[Write]]) -> Table:
        """Commit what `plan` proposes, this table's write first, and ask again if overtaken.

        A refusal, or having nothing to do, counts only once the copy is known to be current.
        """
        table, current = await self.held(table_id), False
        while True:
            try:
                if writes := plan(table):
                    await self.commit(writes)
                    return writes[0].after
                if current:
                    return table
            except InputError as error:
                if current or isinstance(error, Unavailable):
                    raise
            except Overtaken:
                if (await self.fresh(table_id)).version == table.version:
                    raise no_table() from None  # it has been deleted
            table, current = await self.fresh(table_id), True

    async def commit(self, writes: Sequence[Write]) -> None:
        """Save, then tell. The telling happens even if the caller has stopped waiting."""

        def tell(saving: asyncio.Future[None]) -> None:
            if saving.exception() is None:
                for write in writes:
                    self._keep(write.after)

        loop = asyncio.get_running_loop()
        saving = loop.run_in_executor(self._writers, self._store.commit, writes)
        saving.add_done_callback(tell)
        await asyncio.shield(saving)

    def _keep(self, table: Table) -> Table:
        old = self._copies.get(table.id)
        if old and old.table.version >= table.version:
            return old.table
        self._copies[table.id] = _Copy(table)
        if old:
            old.outdated.set()
        self._on_change(table)
        return table

    def wake_all(self) -> None:
        for copy in self._copies.values():
            copy.outdated.set()
            copy.outdated.clear()

    def forget_idle(self, seconds: float) -> None:
        before = time.monotonic() - seconds
        for table_id in [key for key, copy in self._copies.items() if copy.used <= before]:
            self._copies.pop(table_id).outdated.set()
