"""Print kits: each is drawn once in a language, and kept for whoever asks next."""

import asyncio
import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from alehouse.core.game import Game
from alehouse.drawing.kit import KitMaker
from alehouse.language import N_, current, speaking
from alehouse.workers.jobs import Jobs
from alehouse.workers.staff import Staff

PATIENCE = 5.0
"""Seconds that a request waits for a kit, before it is sent to a page that asks again."""
LONGEST = 600.0
MOST_WAITING = 8


@dataclass(frozen=True)
class Order:
    key: str
    """Stands for all that the kit depends on."""
    game: Game = field(compare=False)
    paper: str = field(compare=False)
    language: str = field(compare=False)

    @classmethod
    def of(cls, game: Game, paper: str) -> Self:
        """In the language in force."""
        about = f"{game.name} {game.revision} {paper} {current()} {game.rules.model_dump_json()}"
        return cls(hashlib.sha256(about.encode()).hexdigest()[:32], game, paper, current())


class KitJobs(Jobs[Order, bytes]):
    def __init__(self, staff: Staff) -> None:
        super().__init__(N_("many kits are being drawn: try again in a minute"))
        self._staff = staff
        # Kits for house rules may be many, and must not hold up the usual ones or fill the pool.
        self._queues = {usual: asyncio.Lock() for usual in (True, False)}

    async def collect(self, order: Order) -> bytes | None:
        """The kit, if it is ready soon. The work goes on either way."""
        game, usual, pool = order.game, not order.game.rules.changed(), self._staff.background

        async def work() -> bytes:
            if KitMaker.of(game).needs_engine:
                await self._staff.engines.wait_for(game)
            async with self._queues[usual]:
                with speaking(order.language):
                    return await pool.run(_pdf, game, order.paper, timeout=LONGEST)

        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                return await self.result(order, work, None if usual else MOST_WAITING)
        return None


def _pdf(game: Game, paper: str) -> bytes:
    from alehouse.drawing.printing import pdf  # only a worker needs reportlab

    return pdf(game, paper)
