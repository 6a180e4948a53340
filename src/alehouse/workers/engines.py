"""Compiles and solves: each is done once for all who need it, in a process that does no more.

The result goes to the cache, where every other worker finds it.
"""

import asyncio
import logging
from collections.abc import Hashable
from contextlib import suppress
from typing import NamedTuple

from alehouse import coach
from alehouse.bots.solver import Solver
from alehouse.core.catalogue import game_names, load
from alehouse.core.errors import InputError, Unavailable
from alehouse.core.game import Game
from alehouse.language import N_
from alehouse.workers.pool import ProcessPool
from alehouse.workers.shared import SharedCause, shared_task
from alehouse.workers.worker import LOW_PRIORITY

AT_ONCE = 2
MOST_SOLVES = 8
"""How many may be under way or waiting. Any other is asked for again later."""
LONGEST = 1800.0
FIRST_PAUSE = 1.0
"""Seconds that a new server has to itself, for its first page."""
PAUSE_AFTER_FAILURE = 30.0

log = logging.getLogger(__name__)


class _Engine(NamedTuple):
    game: str
    problem: Hashable
    """What is solved; None for a compile, which serves all house rules."""

    @classmethod
    def of(cls, game: Game) -> "_Engine":
        return cls(game.name, Solver.of(game).problem() if game.parts.solver else None)


class Engines:
    def __init__(self) -> None:
        # Apart, since a compile takes seconds and a solve may take many minutes.
        self._compilers = ProcessPool(AT_ONCE, LOW_PRIORITY, linger=0)
        self._solvers = ProcessPool(AT_ONCE, LOW_PRIORITY, linger=0)
        self._preparing: dict[_Engine, asyncio.Task[bool]] = {}
        self._failed: set[_Engine] = set()
        self._ahead: list[asyncio.Task[None]] = []

    async def aclose(self) -> None:
        for task in (tasks := [*self._ahead, *self._preparing.values()]):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._compilers.aclose()
        await self._solvers.aclose()

    def prepare_all(self) -> None:
        """Get ready for each game's usual rules in the background, one after another."""
        self._ahead.append(asyncio.create_task(self._prepare_all()))

    def under_way(self, game: Game) -> bool:
        return bool(self._preparing) and _Engine.of(game) in self._preparing

    def start(self, game: Game) -> asyncio.Task[bool]:
        """Prepare an engine that was found not to be ready. The task says whether it now is."""
        engine = _Engine.of(game)
        if engine in self._failed:
            raise _not_prepared()
        if engine not in self._preparing:
            solves = sum(each.problem is not None for each in self._preparing)
            if engine.problem is not None and solves >= MOST_SOLVES:
                cause = N_("many house rules are being solved: try again later")
                raise Unavailable("busy", SharedCause(cause))
            self._preparing[engine] = shared_task(self._prepare(engine, game))
        return self._preparing[engine]

    async def wait_for(self, game: Game) -> None:
        """Return once a game's engine is ready. Whoever gives up doesn't stop the work."""
        ready = await asyncio.to_thread(coach.ready, game)
        if not ready and not await asyncio.shield(self.start(game)):
            raise _not_prepared()

    async def _prepare_all(self) -> None:
        await asyncio.sleep(FIRST_PAUSE)
        for name in game_names():
            with suppress(Exception):  # whoever plays that game is told
                await self.wait_for(await asyncio.to_thread(load, name))

    async def _prepare(self, engine: _Engine, game: Game) -> bool:
        pool = self._compilers if engine.problem is None else self._solvers
        try:
            await pool.run(_prepare, game, timeout=LONGEST)
        except InputError as error:
            log.warning("The engine for %s could not get ready: %s", game.name, error)
            # Without a pause, every move and hint would start it again.
            self._failed.add(engine)
            asyncio.get_running_loop().call_later(PAUSE_AFTER_FAILURE, self._failed.remove, engine)
            return False
        finally:
            del self._preparing[engine]
        return True


def _prepare(game: Game) -> None:
    coach.prepare(game)
    if not coach.ready(game):
        raise InputError("its result can't be kept in the cache, whose disk may be full")


def _not_prepared() -> Unavailable:
    cause = N_(
        "the server could not get ready for these rules, and its log says why: "
        "try again in a minute"
    )
    return Unavailable("worker_failed", SharedCause(cause))
