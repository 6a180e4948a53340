"""Print kits: each is drawn once, and kept for whoever asks next."""

import asyncio
import hashlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from alehouse.core.game import Game
from alehouse.workers.jobs import Jobs
from alehouse.workers.pool import ProcessPool

PATIENCE = 5.0
"""Seconds that a request waits for a kit, before it is sent to a page that asks again."""
LONGEST = 1800.0
MOST_WAITING = 8


@dataclass(frozen=True)
class Order:
    key: str
    """Stands for all that the kit depends on."""
    game: Game = field(compare=False)
    paper: str = field(compare=False)

    @classmethod
    def of(cls, game: Game, paper: str) -> Self:
        about = f"{game.name} {game.revision} {paper} {game.rules.model_dump_json()}"
        return cls(hashlib.sha256(about.encode()).hexdigest()[:32], game, paper)


class KitJobs(Jobs[Order, bytes]):
    def __init__(self, pool: ProcessPool) -> None:
        super().__init__("many kits are being drawn: try again in a minute")
        self._pool = pool
        # House rules can take a long solve, which must not hold up the usual kit or fill the pool.
        self._queues = defaultdict[tuple[str, bool], asyncio.Lock](asyncio.Lock)

    async def collect(self, order: Order) -> bytes | None:
        """The kit, if it is ready soon. The work goes on either way."""
        usual = not order.game.rules.changed()

        async def work() -> bytes:
            async with self._queues[order.game.name, usual]:
                return await self._pool.run(_pdf, order.game, order.paper, timeout=LONGEST)

        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                return await self.result(order, work, None if usual else MOST_WAITING)
        return None


def _pdf(game: Game, paper: str) -> bytes:
    from alehouse.drawing.printing import pdf  # only a worker needs reportlab

    return pdf(game, paper)
