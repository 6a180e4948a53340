"""Bots' moves, thought out in workers of their own, so that no other job keeps them waiting."""

import asyncio
import logging
import os
from functools import lru_cache

from alehouse import bots
from alehouse.core.errors import InputError
from alehouse.core.game import Game, Move, View
from alehouse.workers.pool import ProcessPool

log = logging.getLogger(__name__)

LONGEST_THOUGHT = 60.0
LONGEST_PREPARATION = 1800.0
MOST_PREPARATIONS = 8
"""How many compiles and solves may be under way or waiting. Any other is asked for again later."""


class Thinkers:
    def __init__(self) -> None:
        self._pool = ProcessPool(min(4, max(2, os.cpu_count() or 1)), niceness=2)
        self._preparer = ProcessPool(2, niceness=10)
        self._preparing: dict[tuple[str, Game], asyncio.Task[None]] = {}

    async def close(self) -> None:
        for task in (tasks := list(self._preparing.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._pool.aclose()
        await self._preparer.aclose()

    async def choose(self, table_id: str, level: str, view: View) -> tuple[Move, bool]:
        """A move, and whether the level was ready to choose it."""
        move, ready = await self._pool.run(
            think, table_id, level, view, timeout=LONGEST_THOUGHT, topic=table_id
        )
        key, preparing = (level, view.game), self._preparing
        if not ready and key not in preparing and len(preparing) < MOST_PREPARATIONS:
            preparing[key] = asyncio.create_task(self._prepare(*key))
        return move, ready

    async def _prepare(self, level: str, game: Game) -> None:
        try:
            await self._preparer.run(bots.prepare, level, game, timeout=LONGEST_PREPARATION)
        except InputError as error:
            log.warning("The %s bot for %s could not get ready: %s", level, game.name, error)
        await self._preparer.rest()
        # If it failed, or its result could not be kept, every turn would ask for it again.
        await asyncio.sleep(LONGEST_THOUGHT)
        del self._preparing[level, game]


def think(table_id: str, level: str, view: View) -> tuple[Move, bool]:
    ready = bots.ready(level, view.game)
    chooser = _kept(table_id, view.seat, level if ready else bots.SUBSTITUTE, view.game)
    return chooser.choose(view), ready


@lru_cache(maxsize=32)
def _kept(table_id: str, seat: int | None, level: str, game: Game) -> bots.Bot:
    """A bot for each seat, so that it can carry a plan from move to move."""
    return bots.bot(level, game)
