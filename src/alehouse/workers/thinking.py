"""Bots' moves, thought out in workers that no other job can take from them."""

import asyncio
from contextlib import suppress
from functools import lru_cache

from alehouse import bots
from alehouse.core.errors import Unavailable
from alehouse.core.game import Game, Move, View
from alehouse.workers.staff import BOTS_AT_ONCE, Staff

LONGEST_THOUGHT = 60.0


class Thinkers:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        self._thinking = asyncio.Semaphore(BOTS_AT_ONCE)

    async def choose(self, table_id: str, level: str, view: View) -> tuple[Move, bool]:
        """A move, and whether the level was ready to choose it."""
        async with self._thinking:
            move, ready = await self._staff.quick.run(
                think, table_id, level, view, timeout=LONGEST_THOUGHT
            )
        if not ready:
            with suppress(Unavailable):  # its next move asks again
                self._staff.engines.start(view.game)
        return move, ready


def think(table_id: str, level: str, view: View) -> tuple[Move, bool]:
    ready = bots.ready(level, view.game)
    chooser = _kept(table_id, view.seat, level if ready else bots.SUBSTITUTE, view.game)
    return chooser.choose(view), ready


@lru_cache(maxsize=32)
def _kept(table_id: str, seat: int | None, level: str, game: Game) -> bots.Bot:
    """A bot for each seat, so that it keeps its mind from move to move."""
    return bots.bot(level, game)
