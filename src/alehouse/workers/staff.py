"""All of a server's worker processes, by how soon their work is wanted."""

import os
from dataclasses import dataclass
from typing import Self

from alehouse.workers.engines import Engines
from alehouse.workers.in_place import InPlace, NoEngines
from alehouse.workers.pool import Pool, ProcessPool
from alehouse.workers.worker import LOW_PRIORITY, LOWEST_PRIORITY

BOTS_AT_ONCE = min(4, max(2, os.cpu_count() or 1))
HINTS_AT_ONCE = 2
LONGEST_LULL = 900.0
"""Seconds without a bot's move or a hint, after which the engines leave memory."""


@dataclass
class Staff:
    quick: Pool
    """For bots and hints, which need the same engines in memory. Each keeps to its share."""
    background: Pool
    """For reviews, kits and the lab: work of some seconds, and never a compile or a solve."""
    spare_time: Pool
    """For summaries of finished games, which give way to all other work."""
    engines: Engines

    @classmethod
    def in_processes(cls) -> Self:
        quick = ProcessPool(BOTS_AT_ONCE + HINTS_AT_ONCE, niceness=2, linger=LONGEST_LULL)
        return cls(quick, ProcessPool(3, LOW_PRIORITY), ProcessPool(1, LOWEST_PRIORITY), Engines())

    @classmethod
    def in_place(cls) -> Self:
        return cls(InPlace(), InPlace(), InPlace(), NoEngines())

    async def aclose(self) -> None:
        await self.engines.aclose()
        await self.quick.aclose()
        await self.background.aclose()
        await self.spare_time.aclose()
