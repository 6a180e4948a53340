"""The coach's work at a server: done in worker processes, once, and kept for whoever asks next."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, TypeVar, cast

from alehouse import coach
from alehouse.coach.findings import examine
from alehouse.coach.review import Review
from alehouse.core.events import Voice
from alehouse.core.game import Game, View
from alehouse.core.record import Record
from alehouse.language import ENGLISH, N_, speaking
from alehouse.workers.jobs import Jobs
from alehouse.workers.staff import HINTS_AT_ONCE, Staff

GETTING_READY = N_("the coach is getting ready for these rules, which takes a while the first time")
LONGEST_THOUGHT = 120.0
BUSY = N_("the coach is busy: try again in a moment")

T = TypeVar("T")


class CoachJobs:
    def __init__(self, staff: Staff) -> None:
        self._staff = staff
        self._hints = Jobs[Hashable, coach.Hint | None](BUSY)
        self._opinions = Jobs[Hashable, Any](BUSY)
        self._openings = Jobs[Hashable, Review](BUSY)
        self._reviews = Jobs[Review, None](BUSY)
        self._hinting = asyncio.Semaphore(HINTS_AT_ONCE)
        self._examining = asyncio.Lock()  # reviews take turns, a batch at a time

    async def aclose(self) -> None:
        for jobs in (self._hints, self._opinions, self._openings, self._reviews):
            await jobs.aclose()

    async def hint(self, view: View, voice: Voice, question: Hashable) -> coach.Hint | None:
        """The hint for a view, which `question` stands for. None while getting ready."""
        if self.getting_ready(view.game):
            return None

        async def work() -> coach.Hint | None:
            async with self._hinting:
                with speaking(voice.language):
                    return await self._staff.quick.run(_hint, view, voice, timeout=LONGEST_THOUGHT)

        key = question, voice.you, voice.language
        if (hint := await self._hints.result(key, work)) is None:
            self._hints.forget(key)
            self._staff.engines.start(view.game)
        return hint

    async def consult(self, game: Game, question: Hashable, ask: Callable[[], T]) -> T:
        """What `ask` gives in a worker, once the engine is ready. It must hold no words."""

        async def work() -> T:
            await self._staff.engines.wait_for(game)
            async with self._hinting:
                return await self._staff.quick.run(ask, timeout=LONGEST_THOUGHT)

        return cast(T, await self._opinions.result(question, work))

    async def review(self, game: Hashable, record: Callable[[], Awaitable[Record]]) -> Review:
        """A finished table's review as far as it has got. Its work goes on in the background.

        One serves every language. `game` stands for the record, names and all.
        """

        async def opened() -> Review:
            with speaking(ENGLISH):
                return await asyncio.to_thread(Review, await record())

        review = await self._openings.result(game, opened)
        if not review.done:
            self._reviews.start(review, lambda: self._fill_in(review))
        return review

    def getting_ready(self, game: Game) -> bool:
        return self._staff.engines.under_way(game)

    async def _fill_in(self, review: Review) -> None:
        await self._staff.engines.wait_for(review.game)
        pool = self._staff.background
        with speaking(ENGLISH):
            for batch in review.batches():
                async with self._examining:
                    review.take(await pool.run(examine, batch, timeout=LONGEST_THOUGHT))


def _hint(view: View, voice: Voice) -> coach.Hint | None:
    return coach.hint(view, voice) if coach.ready(view.game) else None
