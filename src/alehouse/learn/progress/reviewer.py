"""Works through the backlog, one game at a time, with the time that nothing else wants."""

import asyncio
import logging
from contextlib import suppress

from alehouse import coach
from alehouse.core.errors import InputError, NotFound, Unavailable
from alehouse.learn.progress.backlog import LEASE, Backlog, Claim
from alehouse.learn.progress.summarise import Summarised, summarise
from alehouse.tables.service import Tables
from alehouse.workers.shared import shared_task

GLANCE = 10.0
"""Seconds between looks for games that have fallen due."""
MOST_TRIES = 3
LONGEST = 1800.0
"""Seconds for one game. It needs a few, but on a busy machine everything else comes first."""

log = logging.getLogger(__name__)


class Reviewer:
    def __init__(self, tables: Tables, backlog: Backlog) -> None:
        self._threads, self._staff, self._backlog = tables.threads, tables.staff, backlog
        self._woken = asyncio.Event()
        self._working = shared_task(self._work())

    async def aclose(self) -> None:
        self._working.cancel()
        await asyncio.wait([self._working])

    def wake(self) -> None:
        self._woken.set()

    async def _work(self) -> None:
        while True:
            self._woken.clear()
            try:
                while claim := await self._threads.slow(self._backlog.claim):
                    await self._see_to(claim)
            except InputError:  # the database is away, and the store has logged it
                pass
            except Exception:
                log.exception("Games could not be summarised, and will be tried again")
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), GLANCE)

    async def _see_to(self, claim: Claim) -> None:
        backlog, slow = self._backlog, self._threads.slow
        if claim.tries > MOST_TRIES:  # counted as they begin, in case one kills the server
            log.warning("Game %s can't be summarised, and is left out of progress", claim.id)
            await slow(backlog.finish, claim, None)
            return
        try:
            made = await self._holding(claim)
        except asyncio.CancelledError:  # the server is stopping
            with suppress(InputError):
                await self._threads.quick(backlog.release, claim)
            raise
        except NotFound:
            await slow(backlog.drop, claim)
        except (InputError, TimeoutError) as error:
            busy = isinstance(error, Unavailable) and error.code == "busy"
            await (slow(backlog.release, claim, LEASE) if busy else slow(backlog.hold, claim))
        else:
            await (slow(backlog.finish, claim, made) if made else slow(backlog.drop, claim))

    async def _holding(self, claim: Claim) -> Summarised | None:
        making = asyncio.create_task(self._make(claim))
        try:
            while not (await asyncio.wait([making], timeout=LEASE / 3))[0]:
                with suppress(InputError):
                    await self._threads.quick(self._backlog.hold, claim)
            return making.result()
        finally:
            making.cancel()

    async def _make(self, claim: Claim) -> Summarised | None:
        """Nothing, if it would take a solve that nobody has asked for."""
        assignment = await self._threads.slow(self._backlog.assignment, claim)
        game = await asyncio.to_thread(assignment.record.load_game)
        if game.parts.solver and not claim.asked and not await asyncio.to_thread(coach.ready, game):
            return None
        await self._staff.engines.wait_for(game)
        return await self._staff.spare_time.run(summarise, assignment, timeout=LONGEST)
