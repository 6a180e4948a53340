"""The coach's work at a server: done in worker processes, once, and kept for whoever asks next."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Annotated, Any, Generic, Self, TypeVar

from fastapi import Depends
from starlette.requests import HTTPConnection

from alehouse import coach
from alehouse.coach.findings import examine
from alehouse.coach.review import Review
from alehouse.core.events import Voice
from alehouse.core.game import Game, View
from alehouse.tables import Caller, Conflict, Forbidden, Table, Tables, Unavailable, play

T = TypeVar("T")

GETTING_READY = "the coach is getting ready: it has to compile or solve first, which happens once"
LONGEST_THOUGHT = 120.0
LONGEST_PREPARATION = 3600.0
KEPT = 32
"""How many hints and reviews are remembered, and so how many can be under way."""


class _Jobs(Generic[T]):
    """The latest tasks by key. One that failed raises its error once, and is then tried anew."""

    def __init__(self) -> None:
        self.tasks: dict[Hashable, asyncio.Task[T]] = {}

    def get(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, T]]) -> asyncio.Task[T]:
        if key not in self.tasks and len(self.tasks) >= KEPT:
            oldest = next((old for old, task in self.tasks.items() if task.done()), None)
            if oldest is None:
                raise Unavailable("busy", "the coach is busy: try again in a moment")
            self.tasks.pop(oldest).exception()
        task = self.tasks.pop(key, None) or asyncio.create_task(work())
        if task.done():
            task.result()
        self.tasks[key] = task
        return task

    async def close(self) -> None:
        for task in self.tasks.values():
            task.cancel()
        await asyncio.gather(*self.tasks.values(), return_exceptions=True)


class Desk:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._hints = _Jobs[coach.Hint | None]()
        self._preparations = _Jobs[None]()
        self._openings = _Jobs[Review]()
        self._reviews = _Jobs[None]()
        # One of each at a time, so that a hint waits for no more than one batch of a review.
        self._preparing, self._examining = asyncio.Lock(), asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for jobs in (self._hints, self._openings, self._reviews, self._preparations):
            await jobs.close()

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
        thinking = self._hints.get(
            key, lambda: self._tables.run(_hint, view, voice, timeout=LONGEST_THOUGHT)
        )
        # A request that gives up must not take the work with it.
        hint = await asyncio.shield(thinking)
        if hint is None:
            self._hints.tasks.pop(key, None)
            self._prepare(view.game)
        return hint

    async def review(self, table: Table) -> Review:
        """A finished table's review as far as it has got. Its work goes on in the background."""
        if table.status != "over":
            raise Conflict("not_over", "the review opens when the game is over")
        review = await asyncio.shield(self._openings.get(table.id, lambda: self._open(table)))
        if not review.done:
            self._reviews.get(review, lambda: self._fill_in(review))
        return review

    def getting_ready(self, game: Game) -> bool:
        task = self._preparations.tasks.get(game)
        return task is not None and not task.done()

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
            del self._preparations.tasks[game]  # the cache may be emptied, and need it again

        return self._preparations.get(game, work)


def _hint(view: View, voice: Voice) -> coach.Hint | None:
    return coach.hint(view, voice) if coach.ready(view.game) else None


async def get_desk(connection: HTTPConnection) -> Desk:
    desk: Desk = connection.app.state.desk
    return desk


DeskDep = Annotated[Desk, Depends(get_desk)]
