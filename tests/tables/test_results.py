import json
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
import sqlalchemy as sa
from support.tables import ANNA, BEN, CLEO, HOST, eventually, play, seat, service, until

import alehouse
from alehouse import Record
from alehouse.core.errors import Unavailable
from alehouse.tables.model.results import Placing
from alehouse.tables.storage import results, schema
from alehouse.tables.storage.backup import back_up, restore
from alehouse.tables.storage.database import FILE, sqlite_at, sqlite_in

pytestmark = pytest.mark.anyio

SAMPLE = Path(__file__).parents[1] / "fixtures" / "database-1"
SHORT = {"rules": {"target": 6}}


def stored(tables):
    with tables.store.transaction() as connection:
        found = connection.scalars(sa.select(schema.results.c.result))
        return {result.id: result for result in map(results.read, found)}


async def test_a_result_has_places_resignations_takeovers_and_hints(url):
    async with service(url, ["die 2", "die 1", "die 6"], patience=0) as tables:
        table_id = await seat(tables, ANNA, BEN, CLEO, hints=False, **SHORT)
        await play(tables, table_id, ANNA, "roll", "hold")
        await tables.hand_over(table_id, ANNA, 1)
        await until(tables, table_id, lambda table: table.actor == 2)
        await tables.resign(table_id, ANNA)
        assert not stored(tables)
        await play(tables, table_id, CLEO, "roll", "hold")
        (result,) = stored(tables).values()
    assert (result.id, result.game, result.hints) == (table_id, "pig", False)
    assert result.seats == (
        Placing("Anna", 3, ANNA.holder, resigned=True, taken_over=True),
        Placing("Ben", 2, BEN.holder, taken_over=True),
        Placing("Cleo", 1, CLEO.holder),
    )


@pytest.mark.parametrize("name", ["buccaneers", "race"])
def test_places_follow_the_games_own_standings(name):
    game = alehouse.load(name, 4, {"days": [8]} if name == "race" else {"target": 5})
    state = alehouse.Match(game).run([alehouse.bot("easy", game, 1)] * 4, Random(1)).state
    by_place = sorted(range(4), key=state.places().__getitem__)
    merits = [state._standings()[seat] for seat in by_place]
    assert merits == sorted(merits, reverse=True)
    assert state.places().count(1) == len(state.winners) < len(set(state.places()))
    assert state.places(resigned=by_place[:1])[by_place[0]] == 4


async def test_a_game_does_not_end_unless_its_result_is_saved(tables):
    table_id = await seat(tables, ANNA, BEN)
    with tables.store.transaction() as connection:
        connection.exec_driver_sql("ALTER TABLE result_holders RENAME TO away")
    with pytest.raises(Unavailable):
        await tables.resign(table_id, ANNA)
    assert (await tables.get(table_id)).status == "playing"
    assert not stored(tables)


async def test_a_rematch_and_a_record_to_look_at_add_no_result_and_a_restart_none(url):
    async with service(url) as tables:
        table_id = await seat(tables, ANNA, BEN)
        await tables.resign(table_id, ANNA)
        await tables.rematch(table_id, BEN)
        await tables.open_record(Record(game="pig", players=2, moves=("roll", "die 1")), HOST)
        assert tables.store.without_results() == []
        assert [[s.place for s in result.seats] for result in stored(tables).values()] == [[2, 1]]


@pytest.mark.parametrize("way", ["in place", "restored"])
async def test_the_released_database_gets_its_results_and_they_outlive_its_tables(
    tmp_path, url, way
):
    old = tmp_path / "old"
    old.mkdir()
    with closing(sqlite3.connect(old / FILE)) as connection:
        connection.executescript((SAMPLE / "alehouse.sql").read_text(encoding="utf-8"))
    expected = json.loads((SAMPLE / "expected.json").read_text(encoding="utf-8"))
    if way == "restored":
        back_up(sqlite_at(old / FILE), tmp_path / "backup")
        assert restore(tmp_path / "backup", url).tables == len(expected)
    url = url if way == "restored" else sqlite_in(old)

    over = {id for id, facts in expected.items() if facts["status"] == "over"}
    async with service(url) as one, service(url) as two:
        await eventually(lambda: not two.store.without_results())
        filled = stored(one)
        assert set(filled) == over
        for table_id, facts in expected.items():
            table = await one.get(table_id)
            assert [str(step.move) for step in await one.steps(table)] == facts["moves"]
            if result := filled.get(table_id):
                firsts = tuple(n for n, each in enumerate(result.seats) if each.place == 1)
                assert firsts == table.company.winners
    async with service(url, keep_days=1e-9) as tables:
        await eventually(lambda: not tables.store.versions(list(expected)))
        with tables.store.transaction() as connection:
            assert {each.id for each in results.of_holders(connection, ANNA.holders)} == over
