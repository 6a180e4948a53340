"""Bots' turns: thought out in worker processes, and committed like anyone's move."""

import asyncio
import logging
import os
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache

from alehouse import bots
from alehouse.core.errors import InputError
from alehouse.core.game import Game, Move, View
from alehouse.tables.company import SUBSTITUTE
from alehouse.tables.errors import NotFound
from alehouse.tables.pool import Pool
from alehouse.tables.table import Table

log = logging.getLogger(__name__)

LONGEST_THOUGHT = 60.0
LONGEST_PAUSE = 5.0


class Bots:
    """Takes every turn that falls to a bot. `commit` saves a move, if it is still due."""

    def __init__(self, commit: Callable[[Table, Move, bool], Awaitable[object]]) -> None:
        self._commit = commit
        self._thinkers = Pool(min(4, os.cpu_count() or 1), niceness=2)
        self._preparer = Pool(2, niceness=10)
        self._latest: dict[str, Table] = {}
        self._prepared: set[tuple[str, Game]] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    def notice(self, table: Table) -> None:
        """Hear of a table's newest version."""
        if table.id in self._latest:
            self._latest[table.id] = table
        elif table.bot and not self._closed:
            self._latest[table.id] = table
            self._start(asyncio.create_task(self._play(table.id)))

    def _start(self, task: asyncio.Task[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        self._closed = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._thinkers.close()
        await self._preparer.close()

    async def _play(self, table_id: str) -> None:
        pause = 0.1
        try:
            while (table := self._latest[table_id]).bot:
                try:
                    await self._commit(table, *await self._choose(table))
                except NotFound:
                    return
                except InputError:  # most likely the database is away, and will be back
                    await asyncio.sleep(pause := min(2 * pause, LONGEST_PAUSE))
        finally:
            del self._latest[table_id]

    async def _choose(self, table: Table) -> tuple[Move, bool]:
        """A move, and whether the substitute chose it."""
        assert table.actor is not None
        assert table.bot is not None
        view, level = table.state.view(table.actor), table.bot
        moves, stand_in = view.moves(), table.seats[table.actor].stand_in
        if len(moves) == 1:
            return moves[0], stand_in
        for attempt in (level, level, SUBSTITUTE) if level != "random" else ():
            with suppress(InputError):
                move, ready = await self._thinkers.run(
                    think, table.id, attempt, view, timeout=LONGEST_THOUGHT, topic=table.id
                )
                if not ready and (level, table.game) not in self._prepared:
                    self._prepared.add((level, table.game))
                    self._start(asyncio.create_task(self._prepare(level, table.game)))
                return table.state.read(move), not ready or attempt != level
            log.warning("The %s bot failed at table %s", attempt, table.id)
        # The random bot needs no worker, and a poor move is better than a table that hangs.
        return random.choice(moves), stand_in

    async def _prepare(self, level: str, game: Game) -> None:
        try:
            await self._preparer.run(bots.prepare, level, game)
        except InputError as error:
            log.warning("The %s bot for %s could not get ready: %s", level, game.name, error)
        await self._preparer.rest()


def think(table_id: str, level: str, view: View) -> tuple[Move, bool]:
    """In a worker: a move, and whether the level was ready to choose it."""
    ready = bots.ready(level, view.game)
    return _kept(table_id, view.seat, level if ready else SUBSTITUTE, view.game).choose(view), ready


@lru_cache(maxsize=32)
def _kept(table_id: str, seat: int | None, level: str, game: Game) -> bots.Bot:
    """A bot for each seat, so that it can carry a plan from move to move."""
    return bots.bot(level, game)
