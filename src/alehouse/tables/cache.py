"""Tables in memory. They are only ever copies: the database decides, and they catch up."""

import asyncio
import math
import time
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from functools import partial

from alehouse.core.errors import NotFound
from alehouse.core.game import Game
from alehouse.tables.model import Table
from alehouse.tables.model.table import may_be_an_id
from alehouse.tables.storage.store import Store, no_table
from alehouse.tables.storage.threads import Threads

_BUILT = 30
"""About how many bytes a game and its board take for each letter of its rules, as maps show."""


@dataclass
class _Copy:
    table: Table
    used: float = field(default_factory=time.monotonic)


class Cache:
    def __init__(
        self,
        store: Store,
        threads: Threads,
        on_change: Callable[[str], None],
        on_table: Callable[[Table, bool], None],
    ) -> None:
        """`on_change` gets the id of a copy that is replaced or dropped.

        `on_table` gets each newer table, and whether the change was made here.
        """
        self._store, self._threads = store, threads
        self._on_change, self._on_table = on_change, on_table
        self._copies: dict[str, _Copy] = {}
        self._loading: dict[str, asyncio.Future[Table]] = {}

    async def held(self, table_id: str) -> Table:
        """The table as this process last saw it."""
        if copy := self._copies.get(table_id):
            copy.used = time.monotonic()
            return copy.table
        # Asking first keeps wrong links, and a database that is away, from the slow threads.
        exists = partial(self._store.exists, table_id)
        if not may_be_an_id(table_id) or not await self._threads.quick(exists):
            raise no_table()
        if table_id not in self._loading:
            self._loading[table_id] = self._threads.slow(self._store.load, table_id)
            self._loading[table_id].add_done_callback(lambda _: self._loading.pop(table_id))
        return self.keep(await asyncio.shield(self._loading[table_id]))

    async def fresh(self, table_id: str) -> Table:
        """The table as the database has it."""
        try:
            held = await self.held(table_id)
            return self.keep(await self._threads.quick(self._store.catch_up, held))
        except NotFound:
            self.forget(table_id)
            raise

    def is_behind(self, table_id: str, version: int) -> bool:
        copy = self._copies.get(table_id)
        return copy is not None and copy.table.version < version

    def keep(self, table: Table, *, ours: bool = False) -> Table:
        """The newer of a table and its copy."""
        old = self._copies.get(table.id)
        if not old or old.table.version < table.version:
            self._copies[table.id] = _Copy(table)
            self._on_change(table.id)
        elif not ours or old.table.version > table.version:
            return old.table
        self._on_table(table, ours)
        return table

    def forget(self, table_id: str) -> None:
        self._copies.pop(table_id, None)
        self._on_change(table_id)

    def forget_idle(
        self, seconds: float, most: int, spared: Container[str] = (), room: float = math.inf
    ) -> None:
        """Let go of the idle tables, and of those that were used longest ago.

        No more than `most` stay, and those that aren't `spared` take up about `room` bytes at most.
        """
        before = time.monotonic() - seconds
        copies = [copy for table_id, copy in self._copies.items() if table_id not in spared]
        places, games = most - (len(self._copies) - len(copies)), set[Game]()
        for copy in sorted(copies, key=lambda copy: -copy.used):
            game, rules = copy.table.game, len(copy.table.setup.rules)
            places, room = places - 1, room - rules * (1 if game in games else 1 + _BUILT)
            games.add(game)
            if copy.used <= before or places < 0 or room < 0:
                self.forget(copy.table.id)
