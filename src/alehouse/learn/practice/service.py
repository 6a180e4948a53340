"""All that can be done with puzzles. Each method that opens a table gives its id.

Asking twice leads to the same table, as long as its puzzle is still open.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from alehouse.coach.review import Review
from alehouse.core.errors import Conflict, Unavailable
from alehouse.core.game import Game
from alehouse.language import _, call_in, current
from alehouse.learn.practice import setting
from alehouse.learn.practice.attempts import Attempt, Attempts
from alehouse.learn.practice.playing_on import played_on
from alehouse.learn.practice.question import Question
from alehouse.learn.practice.series import Course, OwnBlunders, Retry, Series
from alehouse.learn.practice.setting import Task
from alehouse.learn.practice.solving import Solving, is_puzzle
from alehouse.learn.practice.storage import AttemptStore
from alehouse.learn.progress.storage import Summaries
from alehouse.learn.progress.summary import Blunder
from alehouse.learn.puzzles import make
from alehouse.tables.model import Caller
from alehouse.tables.model.play import seated
from alehouse.tables.model.table import Write, new_id
from alehouse.tables.service import Tables
from alehouse.tables.storage.store import Overtaken, out_of_reach
from alehouse.workers.coaching import CoachJobs

T = TypeVar("T")

PATIENCE = 6.0
"""Seconds to wait for the coach, which is less than a page waits for us. Its work goes on."""
FORMS_PATIENCE = 40.0
"""The same for a plain form, which a browser waits longer for."""
GLANCE = 0.1
TRIES = 5


class Practice:
    def __init__(self, tables: Tables, coach: CoachJobs) -> None:
        self._tables, self._threads, self._coach = tables, tables.threads, coach
        self._store, self._summaries = AttemptStore(tables.store), Summaries(tables.store)

    async def attempts(self, caller: Caller) -> Attempts:
        return await self._threads.quick(self._store.of, caller)

    async def blunders(self, caller: Caller, kind: type[Game], attempts: Attempts) -> list[Blunder]:
        """Their own, the latest game's first, but for those that proved none at a closer look."""
        found = await self._threads.slow(self._summaries.blunders, caller, kind.name)
        return [each for each in found if not attempts.dropped(kind.name, each.id)]

    async def next_in(self, series: Series, kind: type[Game], caller: Caller) -> str | None:
        """None if nothing is due. What is no series to go through leads on to the course."""

        async def choose(attempts: Attempts) -> Task | None:
            if isinstance(series, OwnBlunders):
                return await _in_time(self._own_blunder(kind, caller, attempts))
            course = series if isinstance(series, Course) else Course()
            return await self._threads.slow(setting.next_in, course, kind, attempts)

        return await self._set(caller, choose)

    async def daily(self, kind: type[Game], caller: Caller) -> str | None:
        return await self._set(caller, partial(self._slowly, setting.of_the_day, kind))

    async def retry(self, review: Review, series: Retry, caller: Caller) -> str | None:
        """After a restart, or at another server, the review must first come to that decision."""

        async def examined() -> None:
            while review.step_from(series.at) and series.at not in review.findings:
                await asyncio.sleep(GLANCE)

        await _in_time(examined(), FORMS_PATIENCE)
        return await self._set(
            caller, lambda _attempts: self._slowly(setting.from_review, review, series)
        )

    async def saw_answer(self, review: Review, series: Retry, caller: Caller) -> None:
        """A review has shown a better move, so that as a blunder of their own it rests."""
        attempts, game, puzzle = await self.attempts(caller), review.game.name, series.puzzle
        if not attempts.rest_left(game, puzzle):
            with suppress(Overtaken):
                shown = Attempt(new_id(), game, puzzle, series, "shown", attempts.now)
                await self._note(shown, caller, attempts)

    async def solving(self, table_id: str, caller: Caller) -> Solving:
        """The caller's own puzzle at a table."""
        table = await self._tables.get(table_id)
        seated(table, caller)
        if not is_puzzle(table):
            raise Conflict("no_puzzle", _("there is no puzzle at this table"))
        return Solving(table)

    async def play_on(self, table_id: str, caller: Caller, name: str) -> str:
        """An ordinary game against bots, from where a decision that was tried again stands."""
        for _try in range(TRIES):
            solving = await self.solving(table_id, caller)
            if not isinstance(solving.question.series, Retry):
                raise Conflict("no_choice", _("that is not on offer now"))
            if game := solving.table.company.rematch:
                return game
            moves = [step.move for step in await self._tables.steps(solving.table)]
            writes = await self._slowly(played_on, solving, moves, caller, name, self._tables.terms)
            with suppress(Overtaken):
                return await self._commit(writes)
        raise out_of_reach()

    async def _set(
        self, caller: Caller, choose: Callable[[Attempts], Awaitable[Task | None]]
    ) -> str | None:
        caller.known()
        for _try in range(TRIES):
            with suppress(Overtaken):  # by another tap, whose table the next round finds
                attempts = await self.attempts(caller)
                if (task := await choose(attempts)) is None:
                    return None
                begun = attempts.resumable(task.record.game, task.id, task.question.series)
                if begun and await self._stands(begun.id):
                    return begun.id
                opening = await self._slowly(task.opening, caller, attempts, self._tables.terms)
                return await self._commit([opening])
        raise out_of_reach()

    async def _own_blunder(
        self, kind: type[Game], caller: Caller, attempts: Attempts
    ) -> Task | None:
        series = OwnBlunders()
        for blunder in await self.blunders(caller, kind, attempts):
            if not attempts.due(kind.name, blunder.id):
                continue
            record = await self._slowly(self._summaries.lead_up, blunder)
            game = await self._slowly(record.load_game)
            ask = partial(make, record, blunder.mistake.played)
            if puzzle := await self._coach.consult(game, blunder.id, ask):
                return Task(blunder.id, record, Question.of(puzzle, series))
            dropped = Attempt(new_id(), kind.name, blunder.id, series, "dropped", attempts.now)
            await self._note(dropped, caller, attempts)
        return None

    async def _note(self, attempt: Attempt, caller: Caller, earlier: Attempts) -> None:
        number = len(earlier.at(attempt.game, attempt.puzzle))
        await self._threads.quick(self._store.add, attempt, caller.known(), number)

    async def _stands(self, table_id: str) -> bool:
        return await self._threads.quick(self._tables.store.exists, table_id)

    async def _commit(self, writes: Sequence[Write]) -> str:
        """Gives the id of the last one's table."""
        await self._threads.quick(self._tables.store.commit, writes)
        self._tables.adopt(writes)
        return writes[-1].after.id

    async def _slowly(self, function: Callable[..., T], *args: object) -> T:
        return await self._threads.slow(call_in, current(), partial(function, *args))


async def _in_time(answer: Awaitable[T], seconds: float = PATIENCE) -> T:
    try:
        async with asyncio.timeout(seconds):
            return await answer
    except TimeoutError:
        cause = _("the coach is still studying that position: try again in a moment")
        raise Unavailable("busy", cause) from None
