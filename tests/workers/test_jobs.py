import asyncio

import pytest

from alehouse.core.errors import Unavailable
from alehouse.workers.jobs import Jobs

pytestmark = pytest.mark.anyio


async def answer():
    return 42


async def fail():
    raise OSError("no worker")


async def test_the_job_asked_for_longest_ago_makes_room():
    jobs = Jobs("busy", kept=2)
    for key in "abac":
        assert await jobs.result(key, answer) == 42
    assert list(jobs) == ["a", "c"]
    assert await jobs.result("a", fail) == 42


async def test_a_failure_is_told_once_whether_or_not_anyone_waited():
    jobs = Jobs("busy")
    with pytest.raises(OSError, match="no worker"):
        await jobs.result("awaited", fail)
    assert await jobs.result("awaited", answer) == 42

    await asyncio.wait([jobs.start("left", fail)])
    with pytest.raises(OSError, match="no worker"):
        jobs.start("left", answer)
    assert await jobs.result("left", answer) == 42


async def test_work_outlives_its_request_fills_the_queue_and_ends_with_the_server():
    jobs = Jobs("try later", kept=1)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(jobs.result("slow", asyncio.Event().wait), 0.01)
    slow = jobs.start("slow", answer)
    assert not slow.done()
    with pytest.raises(Unavailable, match="try later"):
        jobs.start("another", answer)
    await jobs.aclose()
    assert slow.cancelled()
