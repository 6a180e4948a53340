"""Bots' turns: thought out in worker processes, and committed like anyone's move."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field

from alehouse.bots import SUBSTITUTE
from alehouse.core.errors import InputError, NotFound
from alehouse.core.game import Move
from alehouse.tables.model.table import Table
from alehouse.workers.shared import shared_task
from alehouse.workers.staff import Staff
from alehouse.workers.thinking import Thinkers

log = logging.getLogger(__name__)

LONGEST_PAUSE = 5.0
GRACE = 5.0
"""Seconds that a turn is left to the server that brought it about, before another takes it."""


@dataclass
class _Turn:
    table: Table
    due: float
    """When this server is to take it, by `time.monotonic()`."""
    outdated: asyncio.Event = field(default_factory=asyncio.Event)


class BotTurns:
    """Takes every turn that falls to a bot. `commit` saves a move, if it is still due."""

    def __init__(
        self, commit: Callable[[Table, Move, bool], Awaitable[object]], staff: Staff, *, alone: bool
    ) -> None:
        self._commit = commit
        self._alone = alone
        self._thinkers = Thinkers(staff)
        # Tables of bots alone take turns here, so that they can't keep a person waiting.
        self._bots_only = asyncio.Lock()
        self._turns: dict[str, _Turn] = {}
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
            self._tasks.add(task := shared_task(self._play(table.id)))
            task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        self._closed = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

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
                    async with self._bots_only if unattended else nullcontext():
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
                move, ready = await self._thinkers.choose(table.id, attempt, view)
                return table.state.read(move), not ready or attempt != level
            log.warning("The %s bot failed at table %s", attempt, table.id)
        # The random bot needs no worker, and a poor move is better than a table that hangs.
        return random.choice(moves), stand_in
