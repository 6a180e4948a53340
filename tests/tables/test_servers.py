"""Several services on one database, and what each does unasked."""

import asyncio
import time
from collections import Counter

import pytest
from support.postgres import postgres
from support.tables import ANNA, BEN, HOST, eventually, play, seat, service, until

from alehouse import InputError, Record
from alehouse.core.errors import Conflict, NotFound
from alehouse.tables import bot_turns, upkeep
from alehouse.tables.storage import schema
from alehouse.tables.storage.database import engine_for, postgres_at
from alehouse.tables.storage.store import Store
from alehouse.workers import engines, thinking
from alehouse.workers.pool import ProcessPool

pytestmark = pytest.mark.anyio


@pytest.fixture
def shared():
    return postgres_at(postgres().empty())


def listeners(url):
    mine = f"application_name = '{url.query['application_name']}' AND state = 'idle'"
    rows = postgres().run(f"SELECT pid FROM pg_stat_activity WHERE {mine} AND query LIKE 'LISTEN%'")
    return {pid for (pid,) in rows}


async def test_a_move_is_heard_at_another_server_even_after_its_line_drops(shared, monkeypatch):
    monkeypatch.setattr(upkeep, "GLANCE", 3600)  # so that only a notice can tell
    async with service(shared) as one, service(shared) as two:
        table, dropped = await two.get(await seat(one, ANNA, BEN, game="rounds")), set()
        for move in ("ale", "pint"):
            await eventually(lambda old=dropped: len(listeners(shared) - old) == 2, 120)
            watching = asyncio.create_task(two.changed(table.id, table.version, 120))
            table = await play(one, table.id, ANNA, move)
            assert await watching == table
            dropped |= listeners(shared)
            for pid in dropped:
                postgres().run(f"SELECT pg_terminate_backend({pid})")


async def test_a_move_that_no_notice_told_of_is_found(url, monkeypatch):
    monkeypatch.setattr(upkeep, "GLANCE", 0.02)
    monkeypatch.setattr(upkeep.Listener, "run", lambda _: None)
    async with service(url) as one, service(url) as two:
        table = await two.get(await seat(one, ANNA, BEN))
        watching = asyncio.create_task(two.changed(table.id, table.version, 120))
        assert await play(one, table.id, ANNA, "roll") == await watching


@pytest.fixture
def thoughts(monkeypatch):
    """How often a bot was asked for each ply's move, at any server."""
    asked, choose = Counter(), bot_turns.BotTurns._choose

    async def counting(bots, table):
        asked[table.ply] += 1
        return await choose(bots, table)

    monkeypatch.setattr(bot_turns.BotTurns, "_choose", counting)
    return asked


async def test_only_one_server_thinks_out_a_bots_turn(shared, thoughts, monkeypatch):
    monkeypatch.setattr(bot_turns, "GRACE", 3600)
    async with service(shared) as one, service(shared) as two:
        table_id = await seat(one, ANNA, game="rounds", bots=["random"])
        for here, there in [(one, two), (two, one)] * 2:
            await play(here, table_id, ANNA, "ale", "pint", "pay")
            await until(there, table_id, lambda table: table.actor == 0)
    assert list(thoughts.values()) == [1] * 12


async def test_a_turn_that_two_servers_both_take_is_played_once(shared, monkeypatch):
    monkeypatch.setattr(bot_turns, "GRACE", 0)
    async with service(shared, most_plies=90) as one, service(shared, most_plies=90) as two:
        table_id = (await one.create("rounds", ["random"] * 2, HOST)).id
        ends = [await until(s, table_id, lambda table: table.status == "over") for s in (two, one)]
        assert ends[0] == ends[1]
        assert len((await two.record(table_id)).replay().moves) == ends[0].ply == 90


async def test_a_bots_turn_outlives_its_server(shared, monkeypatch):
    monkeypatch.setattr(bot_turns, "GRACE", 0.1)
    async with service(shared) as survivor:
        async with service(shared) as doomed:
            await doomed._bots.close()
            table_id = await seat(doomed, ANNA, game="rounds", bots=["random"])
            await play(doomed, table_id, ANNA, "ale", "pint", "pay")
        assert (await until(survivor, table_id, lambda table: table.actor == 0)).ply == 6


async def test_of_moves_that_are_saved_together_only_the_overtaken_fails(tables):
    ids = [await seat(tables, ANNA, BEN, game="rounds") for _ in range(3)]
    sent = [(ids[0], "ale"), (ids[1], "ale"), (ids[1], "stout"), (ids[2], "ale"), (ids[2], "ale")]
    outcomes = await asyncio.gather(
        *(tables.move(table_id, ANNA, 0, move) for table_id, move in sent), return_exceptions=True
    )
    assert [isinstance(outcome, Conflict) for outcome in outcomes] == [0, 0, 1, 0, 0]
    assert [tables.store.load(table_id).state.said for table_id in ids] == [("ale",)] * 3


async def test_old_tables_are_deleted_only_if_the_host_says_so(url, monkeypatch):
    async with service(url) as tables:
        with monkeypatch.context() as long_ago:
            long_ago.setattr(time, "time", lambda: 1e9)
            old, resumed = await seat(tables, ANNA, BEN), await seat(tables, ANNA, BEN)
        await play(tables, resumed, ANNA, "roll")
        tables.store.delete(resumed, version=3)  # as it was before that move
    async with service(url) as keeping:
        assert (await keeping.get(old)).ply == 0
        async with service(url, keep_days=30) as clearing:
            await eventually(lambda: not clearing.store.exists(old), 120)
        with pytest.raises(NotFound):
            await keeping.move(old, ANNA, 0, "roll")
        assert [listing.id for listing in await keeping.listings(ANNA)] == [resumed]
        with keeping.store.engine.connect() as connection:
            assert {row.table_id for row in connection.execute(schema.changes.select())} == {
                resumed
            }


async def test_memory_holds_only_so_many_tables_and_always_the_watched(tables):
    watched, _, newest = [await seat(tables, ANNA, BEN) for _ in range(3)]
    watching = asyncio.create_task(tables.changed(watched, 3, 120))
    await eventually(lambda: tables._watchers.by_table, 120)
    await tables.get(newest)
    tables._cache.forget_idle(3600, most=2, spared=tables._watchers.by_table)
    assert set(tables._cache._copies) == {watched, newest}
    watching.cancel()


async def test_memory_holds_fewer_tables_the_more_room_their_rules_take(tmp_path):
    async with service(tmp_path) as tables:
        maps = [await seat(tables, ANNA, BEN, game="race", rules={"days": [n]}) for n in (8, 9, 10)]
        alike = [await seat(tables, ANNA, BEN, game="race", rules={"days": [10]}) for _ in range(3)]
        tables._cache.forget_idle(3600, most=99, spared=maps[:1], room=1_000_000)
        assert set(tables._cache._copies) == {maps[0], maps[2], *alike}


async def test_a_newer_postgresql_is_refused_untouched(shared):
    Store(shared).close()
    engine = engine_for(shared)
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'later'")
    with pytest.raises(InputError, match="newer Alehouse"):
        Store(shared)
    with engine.begin() as connection:
        assert connection.exec_driver_sql("TABLE alembic_version").all() == [("later",)]
    engine.dispose()


async def test_solves_and_tables_of_bots_alone_are_bounded(tmp_path, monkeypatch):
    solves, thinkers = [], []

    async def run(pool, function, *args, **options):
        if function is not thinking.think:
            solves.append(args)
        elif (view := args[-1]).game.rules.target > 10:
            return view.moves()[-1], False
        else:
            thinkers.append(args)
        return await asyncio.Event().wait()

    monkeypatch.setattr(ProcessPool, "run", run)
    monkeypatch.setattr(engines._Engine, "of", lambda game: engines._Engine("pig", game))
    async with service(tmp_path, ["die 2"] * 99) as tables:
        for _ in range(3):
            await seat(tables, bots=["best"] * 2, rules={"target": 10})
        for target in range(11, 13 + engines.MOST_SOLVES):
            table_id = await seat(tables, ANNA, bots=["best"], rules={"target": target})
            await play(tables, table_id, ANNA, "roll", "hold")
            await until(tables, table_id, lambda table: table.seats[1].stand_in)
    assert (len(solves), len(thinkers)) == (engines.MOST_SOLVES, 1)


async def test_a_table_cannot_grow_without_end(tmp_path, monkeypatch):
    monkeypatch.setattr("alehouse.tables.model.play.MOST_ASIDES", 3)
    async with service(tmp_path, most_plies=3) as tables:
        with pytest.raises(InputError, match="at most 3 moves"):
            await tables.open_record(Record(game="pig", players=2, moves=("x",) * 4), ANNA)
        table_id = await seat(tables, ANNA, BEN)
        await tables.offer_seat(table_id, ANNA)
        for aside in (tables.offer_seat, tables.hand_over):
            with pytest.raises(Conflict, match="too often"):
                await aside(table_id, ANNA, 0)
        assert (await play(tables, table_id, ANNA, "roll")).ply == 2


async def test_tables_under_the_same_rules_share_one_game(tables):
    record = Record(game="pig", players=2, rules={"target": 77}, moves=("roll",))
    made = await asyncio.gather(
        *(tables.create("pig", ["human"] * 2, HOST, rules=record.rules) for _ in range(4)),
        tables.open_record(record, HOST),
    )
    assert len({id(table.game) for table in made}) == 1
