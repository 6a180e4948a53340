import asyncio
from contextlib import aclosing

import pytest
from support.coach import played

import alehouse
from alehouse import coach
from alehouse.coach.findings import examine
from alehouse.core.errors import Unavailable
from alehouse.language import current, speaking
from alehouse.workers.coaching import CoachJobs
from alehouse.workers.pool import ProcessPool
from alehouse.workers.staff import Staff

pytestmark = pytest.mark.anyio


class InPlace:
    """A pool whose jobs are done in this process, and noted."""

    def __init__(self):
        self.calls, self.languages, self.fails_at = [], [], None

    async def run(self, function, *args):
        if len(self.calls) == self.fails_at:
            raise Unavailable("worker_failed", "try again")
        self.calls.append(function)
        self.languages.append(current())
        await asyncio.sleep(0)
        return function(*args)


@pytest.fixture
def pool():
    return InPlace()


@pytest.fixture
async def jobs(pool, monkeypatch):
    monkeypatch.setattr(ProcessPool, "run", lambda _, *call, timeout: pool.run(*call))
    async with aclosing(Staff.in_processes()) as staff, aclosing(CoachJobs(staff)) as jobs:
        yield jobs


async def test_a_review_is_worked_out_once_and_survives_a_failed_worker(jobs, pool):
    async def record():
        return played("buccaneers", ["easy"] * 2)

    pool.fails_at, failures = 2, 0
    first, second = await asyncio.gather(jobs.review("id", record), jobs.review("id", record))
    assert first is second
    async with asyncio.timeout(60):
        while not first.done:
            try:
                assert await jobs.review("id", record) is first
            except Unavailable:
                pool.fails_at, failures = None, failures + 1
            await asyncio.sleep(0)
    assert failures == 1
    assert pool.calls.count(examine) == first.last // 12 + 1


async def test_a_hint_does_not_wait_for_the_coach_to_get_ready(jobs, monkeypatch):
    prepared = []
    monkeypatch.setattr(coach, "ready", lambda game: bool(prepared))
    monkeypatch.setattr(coach, "prepare", prepared.append)
    game = alehouse.load("pig", rules={"target": 2})
    question = game.start().view(0), alehouse.Voice(), "first move"
    assert await jobs.hint(*question) is None
    assert jobs.getting_ready(game)
    async with asyncio.timeout(60):
        while not (hint := await jobs.hint(*question)):
            await asyncio.sleep(0)
    assert prepared == [game]
    assert await jobs.hint(*question) is hint


async def test_a_hint_is_worked_out_once_in_each_voices_language(jobs, pool, monkeypatch):
    monkeypatch.setattr(coach, "ready", lambda game: True)
    view = alehouse.load("pig", rules={"target": 2}).start().view(0)
    with speaking("fr"):
        for language in ("nl", "en", "nl", "fr"):
            await jobs.hint(view, alehouse.Voice(language=language), "first move")
    assert pool.languages == ["nl", "en", "fr"]


async def test_one_review_serves_every_language(jobs, pool):
    async def record():
        return played("buccaneers", ["easy"] * 2)

    with speaking("nl"):
        review = await jobs.review("id", record)
    async with asyncio.timeout(60):
        while not pool.calls:
            await asyncio.sleep(0)
    with speaking("fr"):
        assert await jobs.review("id", record) is review
    assert set(pool.languages) == {"en"}
