"""Tables in memory. They are only ever copies: the database decides, and they catch up."""

import asyncio
import re
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar, TypeVarTuple

from alehouse.core.errors import InputError
from alehouse.tables.errors import NotFound, Unavailable
from alehouse.tables.saving import Saver
from alehouse.tables.store import Overtaken, Store, Write, no_table, out_of_reach
from alehouse.tables.table import Change, Table

T = TypeVar("T")
Args = TypeVarTuple("Args")

LONGEST_WAIT = 7.0
"""Seconds that a database server may take to answer, which is less than a page waits for us."""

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


def _wake(*watchers: asyncio.Future[None]) -> None:
    for watcher in watchers:
        if not watcher.done():
            watcher.set_result(None)


class Cache:
    def __init__(self, store: Store, on_change: Callable[[Table, bool], None]) -> None:
        """`on_change` gets each newer table, and whether the change was made here."""
        self._store = store
        self._on_change = on_change
        self._copies: dict[str, _Copy] = {}
        self._watchers: dict[str, set[asyncio.Future[None]]] = {}
        self._loading: dict[str, asyncio.Future[Table]] = {}
        self._following: set[asyncio.Task[None]] = set()
        self._saver = Saver(
            store, lambda table: self._keep(table, ours=True), self._watchers.__len__
        )
        self._readers = ThreadPoolExecutor(4, "alehouse-read")
        self._labourers = ThreadPoolExecutor(4, "alehouse-labour")

    async def close(self) -> None:
        for task in self._following:
            task.cancel()
        await self._saver.close()
        self._readers.shutdown(cancel_futures=True)
        self._labourers.shutdown(cancel_futures=True)

    async def read(self, function: Callable[[*Args], T], *args: *Args) -> T:
        """Run a short query, off the event loop."""
        loop = asyncio.get_running_loop()
        return await self._in_time(loop.run_in_executor(self._readers, function, *args))

    def labour(self, function: Callable[[*Args], T], *args: *Args) -> asyncio.Future[T]:
        """Run what may take long, such as a replay, where it keeps no short query waiting."""
        return asyncio.get_running_loop().run_in_executor(self._labourers, function, *args)

    async def _in_time(self, answer: Awaitable[T]) -> T:
        try:
            async with asyncio.timeout(LONGEST_WAIT if self._store.shared else None):
                return await answer
        except TimeoutError:
            raise out_of_reach() from None

    async def held(self, table_id: str) -> Table:
        """The table as this process last saw it."""
        if copy := self._copies.get(table_id):
            copy.used = time.monotonic()
            return copy.table
        # Asking first keeps wrong links, and a database that is away, from the labourers.
        if not _ID.fullmatch(table_id) or not await self.read(self._store.exists, table_id):
            raise no_table()
        if table_id not in self._loading:
            self._loading[table_id] = self.labour(self._store.load, table_id)
            self._loading[table_id].add_done_callback(lambda _: self._loading.pop(table_id))
        return self._keep(await asyncio.shield(self._loading[table_id]))

    async def fresh(self, table_id: str) -> Table:
        """The table as the database has it. Whoever waits for a change is woken."""
        try:
            return self._keep(await self.read(self._store.catch_up, await self.held(table_id)))
        except NotFound:
            self.forget(table_id)
            raise

    async def changed(self, table_id: str, version: int, timeout: float) -> Table:
        table = await self.held(table_id)
        if table.version != version:
            return table if table.version > version else await self.fresh(table_id)
        loop = asyncio.get_running_loop()
        self._watchers.setdefault(table_id, set()).add(woken := loop.create_future())
        alarm = loop.call_later(timeout, _wake, woken)
        try:
            await woken
        finally:
            alarm.cancel()
            self._watchers[table_id].remove(woken)
            if not self._watchers[table_id]:
                del self._watchers[table_id]
        return await self.held(table_id)

    def hear(self, table_id: str, version: int) -> None:
        """Learn which version the database has, and catch up in the background."""

        async def follow() -> None:
            with suppress(InputError):  # the store has logged it, and `look_around` comes again
                await self.fresh(table_id)

        copy = self._copies.get(table_id)
        ours = self._saver.is_saving(table_id, version)
        if copy and copy.table.version < version and not ours:
            self._following.add(task := asyncio.create_task(follow()))
            task.add_done_callback(self._following.discard)

    async def look_around(self) -> None:
        """Catch up on the watched tables, in case a notice was missed or none was sent."""
        if watched := list(self._watchers):
            versions = await self.read(self._store.versions, watched)
            for table_id in watched:
                if table_id in versions:
                    self.hear(table_id, versions[table_id])
                else:
                    self.forget(table_id)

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
                    raise out_of_reach() from None  # by nobody, so trying again would never end
            table, current = await self.fresh(table_id), True

    async def commit(self, writes: Sequence[Write]) -> None:
        await self._in_time(self._saver.save(writes))

    def _keep(self, table: Table, *, ours: bool = False) -> Table:
        old = self._copies.get(table.id)
        if not old or old.table.version < table.version:
            self._copies[table.id] = _Copy(table)
            _wake(*self._watchers.get(table.id, ()))
        elif not ours or old.table.version > table.version:
            return old.table
        self._on_change(table, ours)
        return table

    def wake_all(self) -> None:
        for watchers in self._watchers.values():
            _wake(*watchers)

    def forget(self, table_id: str) -> None:
        self._copies.pop(table_id, None)
        _wake(*self._watchers.get(table_id, ()))

    def forget_idle(self, seconds: float, most: int) -> None:
        """Let go of unwatched tables: the idle ones, and beyond `most`, those used longest ago."""
        before = time.monotonic() - seconds
        for table_id, copy in sorted(self._copies.items(), key=lambda item: item[1].used):
            if table_id not in self._watchers and (copy.used <= before or len(self._copies) > most):
                self.forget(table_id)
