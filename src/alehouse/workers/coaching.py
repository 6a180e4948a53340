"""The coach's work at a server: done in worker processes, once, and kept for whoever asks next."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable

from alehouse import coach
from alehouse.coach.findings import examine
from alehouse.coach.review import Review
from alehouse.core.events import Voice
from alehouse.core.game import Game, View
from alehouse.core.record import Record
from alehouse.workers.jobs import Jobs
from alehouse.workers.pool import ProcessPool

GETTING_READY = "the coach is getting ready for these rules, which takes a while the first time"
LONGEST_THOUGHT = 120.0
LONGEST_PREPARATION = 3600.0
BUSY = "the coach is busy: try again in a moment"


class CoachJobs:
    def __init__(self, pool: ProcessPool) -> None:
        self._pool = pool
        self._hints = Jobs[Hashable, coach.Hint | None](BUSY)
        self._preparations = Jobs[Game, None](BUSY)
        self._openings = Jobs[str, Review](BUSY)
        self._reviews = Jobs[Review, None](BUSY)
        # One of each at a time, so that a hint waits for no more than one batch of a review.
        self._preparing, self._examining = asyncio.Lock(), asyncio.Lock()

    async def aclose(self) -> None:
        for jobs in (self._hints, self._openings, self._reviews, self._preparations):
            await jobs.aclose()

    async def hint(self, view: View, voice: Voice, question: Hashable) -> coach.Hint | None:
        """The hint for a view, which `question` stands for. None while getting ready."""
        if self.getting_ready(view.game):
            return None
        key = question, voice.you
        hint = await self._hints.result(
            key, lambda: self._pool.run(_hint, view, voice, timeout=LONGEST_THOUGHT)
        )
        if hint is None:
            self._hints.forget(key)
            self._prepare(view.game)
        return hint

    async def review(self, table_id: str, record: Callable[[], Awaitable[Record]]) -> Review:
        """A finished table's review as far as it has got. Its work goes on in the background."""

        async def opened() -> Review:
            return await asyncio.to_thread(Review, await record())

        review = await self._openings.result(table_id, opened)
        if not review.done:
            self._reviews.start(review, lambda: self._fill_in(review))
        return review

    def getting_ready(self, game: Game) -> bool:
        return self._preparations.under_way(game)

    async def _fill_in(self, review: Review) -> None:
        if not await self._pool.run(coach.ready, review.game, timeout=LONGEST_PREPARATION):
            await self._prepare(review.game)
        for batch in review.batches():
            async with self._examining:
                review.take(await self._pool.run(examine, batch, timeout=LONGEST_THOUGHT))

    def _prepare(self, game: Game) -> asyncio.Task[None]:
        async def work() -> None:
            async with self._preparing:
                await self._pool.run(coach.prepare, game, timeout=LONGEST_PREPARATION)
            self._preparations.forget(game)  # the cache may be emptied, and need it again

        return self._preparations.start(game, work)


def _hint(view: View, voice: Voice) -> coach.Hint | None:
    return coach.hint(view, voice) if coach.ready(view.game) else None
