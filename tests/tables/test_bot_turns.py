import asyncio
import time

import pytest
from support.tables import ANNA, HOST, play, seat, service, until

from alehouse.workers import thinking
from alehouse.workers.pool import ProcessPool
from alehouse.workers.staff import HINTS_AT_ONCE

pytestmark = pytest.mark.anyio


@pytest.fixture
async def tables(tmp_path):
    """Workers know nothing of the database, so one kind will do."""
    async with service(tmp_path, ["die 6"] * 8) as tables:
        yield tables


async def test_hints_and_long_jobs_do_not_hold_up_a_bot(tables):
    staff = tables.staff
    pools = [staff.quick] * HINTS_AT_ONCE + [staff.background]
    jobs = [asyncio.create_task(pool.run(time.sleep, 600)) for pool in pools]
    table_id = await seat(tables, ANNA, bots=["easy"])
    await play(tables, table_id, ANNA, "roll", "hold")
    table = await until(tables, table_id, lambda table: table.actor == 0)
    assert table.ply > 5
    assert not any(job.done() for job in jobs)
    for job in jobs:
        job.cancel()
    await asyncio.wait(jobs)


@pytest.fixture
def in_process(monkeypatch):
    """Workers' calls run here instead, where a test can change the bots."""

    async def run(self, function, *args, **options):
        return function(*args)

    monkeypatch.setattr(ProcessPool, "run", run)


async def test_medium_stands_in_while_a_bot_gets_ready(tables, in_process, monkeypatch):
    prepared = []
    monkeypatch.setattr(thinking.bots, "ready", lambda level, game: len(prepared) > 1)
    monkeypatch.setattr(thinking.bots, "prepare", lambda level, game: prepared.append(level))
    monkeypatch.setattr(thinking.bots, "bot", lambda level, game: Orders(level))
    table_id = await seat(tables, ANNA, game="rounds", bots=["best"])
    for stand_in, drink in [(True, "ale"), (False, "stout")]:
        await play(tables, table_id, ANNA, "ale", "pint", "pay")
        table = await until(tables, table_id, lambda table: table.actor == 0)
        assert (table.seats[1].stand_in, table.state.said[-3]) == (stand_in, drink)
        prepared.append("done")
    assert prepared == ["best", "done", "done"]
    assert table.company.played_by[-2:] == ((1, "medium", 3), (1, "best", 9))


class Orders:
    def __init__(self, level):
        self.index = -1 if level == "best" else 0

    def choose(self, view):
        return view.moves()[self.index]


async def test_a_broken_bot_never_leaves_a_table_hanging(tables, in_process, monkeypatch, caplog):
    monkeypatch.setattr(thinking, "think", lambda *_: ("nonsense", True))
    table = await tables.create("pig", ["best"] * 2, HOST, rules={"target": 6})
    table = await until(tables, table.id, lambda table: table.status == "over")
    assert table.company.winners
    assert "best bot failed" in caplog.text
