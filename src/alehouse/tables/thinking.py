"""Bots' turns: thought out in worker processes, and committed like anyone's move."""

import asyncio
import logging
import os
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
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
LONGEST_PREPARATION = 1800.0
MOST_PREPARATIONS = 8
"""How many compiles and solves may be under way or waiting. Any other is asked for again later."""
GRACE = 5.0
"""Seconds that a turn is left to the server that brought it about, before another takes it."""


@dataclass
class _Turn:
    table: Table
    due: float
    """When this server is to take it, by `time.monotonic()`."""
    outdated: asyncio.Event = field(default_factory=asyncio.Event)


class Bots:
    """Takes every turn that falls to a bot. `commit` saves a move, if it is still due."""

    def __init__(
        self, commit: Callable[[Table, Move, bool], Awaitable[object]], *, alone: bool
    ) -> None:
        self._commit = commit
        self._alone = alone
        self._thinkers = Pool(min(4, max(2, os.cpu_count() or 1)), niceness=2)
        self._preparer = Pool(2, niceness=10)
        # Tables of bots alone take turns here, so that they can't keep a person waiting.
        self._back_room = asyncio.Lock()
        self._turns: dict[str, _Turn] = {}
        self._preparing: set[tuple[str, Game]] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    def notice(self, table: Table, ours: bool) -> None:
        """Hear of a table's newest version, and whether this server made it."""
        known = self._turns.get(table.id)
        if self._closed or not (known or table.bot):
            return
        if known and known.table.version >= table.version and not ours:
            return
        left = 0 if ours or self._alone else table.waiting_since + GRACE - time.time()
        self._turns[table.id] = _Turn(table, time.monotonic() + min(left, GRACE))
        if known:
            known.outdated.set()
        else:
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
            while (turn := self._turns[table_id]).table.bot:
                table = turn.table
                if (left := turn.due - time.monotonic()) > 0:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(turn.outdated.wait(), left)
                    continue
                unattended = all(seat.bot for seat in table.seats)
                try:
                    async with self._back_room if unattended else nullcontext():
                        await self._commit(table, *await self._choose(table))
                except NotFound:
                    return
                except InputError:  # most likely the database is away, and will be back
                    await asyncio.sleep(pause := min(2 * pause, LONGEST_PAUSE))
        finally:
            del self._turns[table_id]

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
                if not ready:
                    self._get_ready(level, table.game)
                return table.state.read(move), not ready or attempt != level
            log.warning("The %s bot failed at table %s", attempt, table.id)
        # The random bot needs no worker, and a poor move is better than a table that hangs.
        return random.choice(moves), stand_in

    def _get_ready(self, level: str, game: Game) -> None:
        if (level, game) not in self._preparing and len(self._preparing) < MOST_PREPARATIONS:
            self._preparing.add((level, game))
            self._start(asyncio.create_task(self._prepare(level, game)))

    async def _prepare(self, level: str, game: Game) -> None:
        try:
            await self._preparer.run(bots.prepare, level, game, timeout=LONGEST_PREPARATION)
        except InputError as error:
            log.warning("The %s bot for %s could not get ready: %s", level, game.name, error)
        await self._preparer.rest()
        # If it failed, or its result could not be kept, every turn would ask for it again.
        await asyncio.sleep(LONGEST_THOUGHT)
        self._preparing.remove((level, game))


def think(table_id: str, level: str, view: View) -> tuple[Move, bool]:
    """In a worker: a move, and whether the level was ready to choose it."""
    ready = bots.ready(level, view.game)
    return _kept(table_id, view.seat, level if ready else SUBSTITUTE, view.game).choose(view), ready


@lru_cache(maxsize=32)
def _kept(table_id: str, seat: int | None, level: str, game: Game) -> bots.Bot:
    """A bot for each seat, so that it can carry a plan from move to move."""
    return bots.bot(level, game)
