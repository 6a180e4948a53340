import asyncio
import os
import time
from contextlib import aclosing

import psutil
import pytest

import alehouse
from alehouse.bots.cache import cache_folder
from alehouse.core.errors import Unavailable
from alehouse.workers import pool as pools
from alehouse.workers.pool import ProcessPool

pytestmark = pytest.mark.anyio


@pytest.fixture
async def pool():
    async with aclosing(ProcessPool(2, niceness=0, linger=600)) as pool:
        yield pool


async def gone(pid):
    async with asyncio.timeout(60):
        while psutil.pid_exists(pid):
            await asyncio.sleep(0.01)


async def test_a_worker_is_kept_until_it_crashes_or_overruns(pool):
    first = await pool.run(os.getpid)
    with pytest.raises(alehouse.InputError, match="unknown game"):
        await pool.run(alehouse.load, "chess")
    with pytest.raises(Unavailable):
        await pool.run(divmod, 1, 0)
    game = alehouse.load("pig")
    assert await pool.run(id, game) == await pool.run(id, alehouse.load("pig"))
    assert await pool.run(os.getpid) == first != os.getpid()
    with pytest.raises(Unavailable):
        await pool.run(time.sleep, 600, timeout=0.1)
    await gone(first)
    with pytest.raises(Unavailable):
        await pool.run(os._exit, 1)
    assert await pool.run(abs, -1) == 1


async def test_a_call_outlives_a_worker_that_is_killed_in_it_or_before_it(pool):
    first = await pool.run(os.getpid)
    dying = f"(os := __import__('os')).getpid() == {first} and os.kill({first}, 9) or os.getpid()"
    second = await pool.run(eval, dying, {})
    assert second != first
    psutil.Process(second).kill()
    assert await pool.run(len, bytes(2**20)) == 2**20  # more than a pipe holds


async def test_a_spare_worker_retires_and_then_the_last(monkeypatch, tmp_path):
    monkeypatch.setattr(pools, "SPARE", 3600)
    os.mkfifo(gate := tmp_path / "gate")
    async with aclosing(ProcessPool(2, niceness=0, linger=3600.01)) as pool:
        first = await pool.run(os.getpid)
        held = asyncio.create_task(pool.run(gate.read_text))
        await asyncio.sleep(0)
        monkeypatch.setattr(pools, "SPARE", 0)
        await gone(await pool.run(os.getpid))
        monkeypatch.setattr(pools, "SPARE", 3600)
        await asyncio.to_thread(gate.write_text, "open")
        assert await held == "open"
        assert await pool.run(os.getpid) == first
    async with aclosing(ProcessPool(1, niceness=0, linger=0.02)) as pool:
        monkeypatch.setattr(pools, "SPARE", 0.01)
        await gone(await pool.run(os.getpid))


async def test_a_workers_standard_input_is_not_the_pipe_that_it_waits_on(pool):
    """On Windows, importing NumPy would hang until the next call arrived."""
    assert os.path.samestat(await pool.run(os.fstat, 0), os.stat(os.devnull))  # noqa: PTH116


async def test_workers_share_the_cache_that_stands_in_for_an_unusable_one(pool, monkeypatch):
    monkeypatch.setenv("ALEHOUSE_CACHE", f"{os.devnull}/cache")
    assert await pool.run(cache_folder) == cache_folder()
    cache_folder().rmdir()
