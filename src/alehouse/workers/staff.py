"""All of a server's worker processes, by how soon their work is wanted."""

import os

from alehouse.workers.engines import Engines
from alehouse.workers.pool import ProcessPool
from alehouse.workers.worker import LOW_PRIORITY, LOWEST_PRIORITY

BOTS_AT_ONCE = min(4, max(2, os.cpu_count() or 1))
HINTS_AT_ONCE = 2
LONGEST_LULL = 900.0
"""Seconds without a bot's move or a hint, after which the engines leave memory."""


class Staff:
    def __init__(self) -> None:
        self.quick = ProcessPool(BOTS_AT_ONCE + HINTS_AT_ONCE, niceness=2, linger=LONGEST_LULL)
        """For bots and hints, which need the same engines in memory. Each keeps to its share."""
        self.background = ProcessPool(3, LOW_PRIORITY)
        """For reviews, kits and the lab: work of some seconds, and never a compile or a solve."""
        self.spare_time = ProcessPool(1, LOWEST_PRIORITY)
        """For summaries of finished games, which give way to all other work."""
        self.engines = Engines()

    async def aclose(self) -> None:
        await self.engines.aclose()
        await self.quick.aclose()
        await self.background.aclose()
        await self.spare_time.aclose()
