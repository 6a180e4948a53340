"""Small runs of the lab for someone who waits. The latest are remembered."""

import asyncio

from alehouse.core.game import Game
from alehouse.lab.glance import glance
from alehouse.lab.results import Results
from alehouse.language import ENGLISH, N_, speaking
from alehouse.workers.jobs import Jobs
from alehouse.workers.pool import Pool

KEPT = 64
MOST_WAITING = 3
LONGEST_RUN = 60.0


class LabJobs(Jobs[Game, Results]):
    def __init__(self, pool: Pool) -> None:
        super().__init__(N_("the bots are busy with other rules: try again in a moment"), KEPT)
        self._pool = pool
        self._turn = asyncio.Lock()  # one at a time, so that reviews and kits keep their workers

    async def results(self, usual: Game, chosen: Game) -> Results:
        async def work() -> Results:
            async with self._turn:
                with speaking(ENGLISH):
                    return await self._pool.run(glance, usual, chosen, timeout=LONGEST_RUN)

        return await self.result(chosen, work, MOST_WAITING)
