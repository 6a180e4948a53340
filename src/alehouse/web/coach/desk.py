"""The coach's work at a server: done in worker processes, once, and kept for whoever asks next."""

import asyncio
from collections.abc import Hashable
from typing import Annotated, Self

from fastapi import Depends
from starlette.requests import HTTPConnection

from alehouse import coach
from alehouse.coach.findings import examine
from alehouse.coach.review import Review
from alehouse.core.events import Voice
from alehouse.core.game import Game, View
from alehouse.tables import Caller, Conflict, Forbidden, Table, Tables, play
from alehouse.web.jobs import Jobs

GETTING_READY = "the coach is getting ready for these rules, which takes a while the first time"
LONGEST_THOUGHT = 120.0
LONGEST_PREPARATION = 3600.0
BUSY = "the coach is busy: try again in a moment"


class Desk:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._hints = Jobs[Hashable, coach.Hint | None](BUSY)
        self._preparations = Jobs[Game, None](BUSY)
        self._openings = Jobs[str, Review](BUSY)
        self._reviews = Jobs[Review, None](BUSY)
        # One of each at a time, so that a hint waits for no more than one batch of a review.
        self._preparing, self._examining = asyncio.Lock(), asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for jobs in (self._hints, self._openings, self._reviews, self._preparations):
            await jobs.aclose()

    async def hint(self, table: Table, caller: Caller, voice: Voice) -> coach.Hint | None:
        """The awaited seat's hint, if that seat asks. None while the coach is getting ready."""
        play.seated(table, caller)
        play.playing(table)
        if not table.company.hints:
            raise Forbidden("no_hints", "hints are off at this table")
        if not table.awaits(caller):
            raise Forbidden("not_your_turn", "it is not your turn")
        return await self.consider(table.state.view(table.actor), voice, (table.id, table.ply))

    async def consider(self, view: View, voice: Voice, question: Hashable) -> coach.Hint | None:
        """The hint for any view, which `question` stands for. None while getting ready."""
        if self.getting_ready(view.game):
            return None
        key = question, voice.you
        hint = await self._hints.result(
            key, lambda: self._tables.run(_hint, view, voice, timeout=LONGEST_THOUGHT)
        )
        if hint is None:
            self._hints.forget(key)
            self._prepare(view.game)
        return hint

    async def review(self, table: Table) -> Review:
        """A finished table's review as far as it has got. Its work goes on in the background."""
        if table.status != "over":
            raise Conflict("not_over", "the review opens when the game is over")
        review = await self._openings.result(table.id, lambda: self._open(table))
        if not review.done:
            self._reviews.start(review, lambda: self._fill_in(review))
        return review

    def getting_ready(self, game: Game) -> bool:
        return self._preparations.under_way(game)

    async def _open(self, table: Table) -> Review:
        return await asyncio.to_thread(Review, await self._tables.record(table.id))

    async def _fill_in(self, review: Review) -> None:
        if not await self._tables.run(coach.ready, review.game):
            await self._prepare(review.game)
        for batch in review.batches():
            async with self._examining:
                review.take(await self._tables.run(examine, batch, timeout=LONGEST_THOUGHT))

    def _prepare(self, game: Game) -> asyncio.Task[None]:
        async def work() -> None:
            async with self._preparing:
                await self._tables.run(coach.prepare, game, timeout=LONGEST_PREPARATION)
            self._preparations.forget(game)  # the cache may be emptied, and need it again

        return self._preparations.start(game, work)


def _hint(view: View, voice: Voice) -> coach.Hint | None:
    return coach.hint(view, voice) if coach.ready(view.game) else None


async def get_desk(connection: HTTPConnection) -> Desk:
    desk: Desk = connection.app.state.desk
    return desk


DeskDep = Annotated[Desk, Depends(get_desk)]
