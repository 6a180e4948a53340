import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from support.tables import ANNA, BEN, CLEO, HOST, play, seat, service, until

from alehouse import InputError, Record
from alehouse.core.errors import Conflict, Unavailable
from alehouse.tables.model import Caller
from alehouse.tables.model.table import RECENT
from alehouse.tables.storage import schema
from alehouse.tables.storage.database import FILE, engine_for, sqlite_in
from alehouse.tables.storage.store import Store

pytestmark = pytest.mark.anyio

SAMPLE = Path(__file__).parents[1] / "fixtures" / "database-1"


def run_sql(url, statement):
    engine = engine_for(url)
    with engine.begin() as connection:
        connection.exec_driver_sql(statement)
    engine.dispose()


async def test_a_table_is_the_same_after_a_restart(url):
    async with service(url, ["die 4"]) as tables:
        table = await tables.create("pig", ["human"] * 4, ANNA, names={0: "Anna"})
        await tables.join(table.id, BEN, "Ben")
        await tables.start(table.id, ANNA)
        await play(tables, table.id, ANNA, "roll", "hold")
        table = await tables.take_back(table.id, ANNA, 3)
    async with service(url) as tables:
        assert await tables.get(table.id) == table
        assert await tables.move(table.id, ANNA, 0, "roll") == table


async def test_bots_play_on_after_a_restart_unasked(url, monkeypatch):
    monkeypatch.setattr("alehouse.tables.bot_turns.GRACE", 0.1)
    async with service(url) as tables:
        table = await tables.create("pig", ["random"] * 2, HOST, rules={"target": 20})
    async with service(url) as tables, asyncio.timeout(60):
        while (await tables.listings(HOST))[0].company.status != "over":
            await asyncio.sleep(0.01)
        assert (await tables.record(table.id)).replay().over


async def test_between_two_servers_the_database_decides(url):
    async with service(url, ["die 2"]) as one, service(url, ["die 5"]) as two:
        table = await one.create("pig", ["human"] * 2, ANNA, names={0: "Anna"})
        await two.get(table.id)
        joins = one.join(table.id, BEN, "Ben"), two.join(table.id, CLEO, "Cleo")
        outcomes = await asyncio.gather(*joins, return_exceptions=True)
        assert {type(outcome) for outcome in outcomes} == {int, Conflict}
        here, there = await asyncio.gather(*(s.move(table.id, ANNA, 0, "roll") for s in (one, two)))
        assert here == there
        await one.move(table.id, ANNA, 2, "hold")
        assert (await two.take_back(table.id, ANNA, 3)).ply == 4, "its copy was behind"
        await one.resign(table.id, ANNA)
        first, second = await asyncio.gather(*(s.rematch(table.id, ANNA) for s in (one, two)))
        assert first.id == second.id
        assert len(await one.listings(ANNA)) == 2


async def test_a_move_late_in_a_game_is_one_statement(url):
    record = Record(game="pig", players=2, moves=("roll", "die 1") * 2500)
    async with service(url) as tables:
        table = await tables.open_record(record, ANNA, ["human"] * 2, names={0: "A", 1: "B"})
        await tables._upkeep.close()  # its chores have statements of their own
        await tables.threads.slow(tables.store.awaiting_bots)
        statements = []
        sa.event.listen(
            tables.store.engine, "before_cursor_execute", lambda *call: statements.append(call[2])
        )
        table = await tables.move(table.id, ANNA, 5000, "roll")
        assert [statement.split()[0] for statement in statements] == ["INSERT"]
        assert (len(table.recent), table.since(0)) == (RECENT, None)


async def test_a_move_that_cannot_be_saved_is_refused_and_nobody_hears(tables, url, caplog):
    table = await tables.get(await seat(tables, ANNA, bots=["random"]))
    run_sql(url, "ALTER TABLE changes RENAME TO away")
    with pytest.raises(Unavailable):
        await tables.move(table.id, ANNA, 0, "roll")
    run_sql(url, "ALTER TABLE away RENAME TO changes")
    assert await tables.get(table.id) == table
    assert "die" not in caplog.text
    table = await play(tables, table.id, ANNA, "roll", "hold")
    assert (await until(tables, table.id, lambda now: now.actor == 0)).ply > table.ply


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE changes SET moves = 'die 9' WHERE seat = 0 AND table_id = '{}'",
        "UPDATE changes SET company = '[' WHERE table_id = '{}'",
        "DELETE FROM changes WHERE version = 2 AND table_id = '{}'",
        "UPDATE tables SET game = 'uninstalled' WHERE id = '{}'",
        "UPDATE tables SET revision = 99 WHERE id = '{}'",
    ],
)
async def test_a_damaged_table_does_not_stop_the_others(url, damage):
    async with service(url) as tables:
        bad, good = await seat(tables, ANNA, BEN), await seat(tables, ANNA, BEN)
        await play(tables, bad, ANNA, "roll")
    run_sql(url, damage.format(bad))
    async with service(url) as tables:
        with pytest.raises(Unavailable, match="damaged"):
            await tables.get(bad)
        assert (await play(tables, good, ANNA, "roll")).ply == 2
        assert good in [listing.id for listing in await tables.listings(ANNA)]


async def test_no_secret_is_stored(tmp_path):
    async with service(tmp_path) as tables:
        table = await tables.create("pig", ["human"] * 2, Caller.of("device-secret"))
        token = await tables.token_for(table.id, "key-secret")
        await tables.join(table.id, Caller.of(token), "Anna", "key-secret")
        link = await tables.offer_seat(table.id, Caller.of(token))
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert b"Anna" in stored
    assert not [s for s in ("device-secret", "key-secret", token, link) if s.encode() in stored]


async def test_an_idle_table_leaves_memory_and_comes_back(tables):
    table = await play(tables, await seat(tables, ANNA, BEN), ANNA, "roll")
    tables._cache.forget_idle(0, most=99)
    again = await tables.get(table.id)
    assert again == table
    assert again is not table


def test_sqlite_waits_for_the_disk_itself_on_a_mac_too(tmp_path):
    with closing(Store(sqlite_in(tmp_path))) as store, store.engine.connect() as connection:
        asked = (f"PRAGMA {name}" for name in ("synchronous", "fullfsync"))
        assert [connection.exec_driver_sql(pragma).scalar() for pragma in asked] == [2, 1]


def test_the_migrations_build_the_schema(url):
    with closing(Store(url)) as store, store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        assert MigrationContext.configure(connection).get_current_revision() == schema.REVISION


def test_a_newer_or_foreign_file_is_refused_untouched(tmp_path):
    Store(sqlite_in(tmp_path)).close()
    run_sql(sqlite_in(tmp_path), "UPDATE alembic_version SET version_num = 'later'")
    newer = (tmp_path / FILE).read_bytes()
    for content, cause in [(newer, "newer Alehouse"), (b"shopping list" * 99, "not a database")]:
        (tmp_path / FILE).write_bytes(content)
        with pytest.raises(InputError, match=cause):
            Store(sqlite_in(tmp_path))
        assert (tmp_path / FILE).read_bytes() == content


async def test_a_database_of_the_first_format_still_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as connection:
        connection.executescript((SAMPLE / "alehouse.sql").read_text(encoding="utf-8"))
    expected = json.loads((SAMPLE / "expected.json").read_text(encoding="utf-8"))
    async with service(tmp_path) as tables:
        assert {listing.id for listing in await tables.listings(ANNA)} == set(expected)
        for table_id, facts in expected.items():
            table = await tables.get(table_id)
            moves = [str(step.move) for step in await tables.steps(table)]
            found = table.game.name, table.status, table.ply, table.seat_of(ANNA), moves
            assert found == tuple(facts[key] for key in ("game", "status", "ply", "anna", "moves"))
