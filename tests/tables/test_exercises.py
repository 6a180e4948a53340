import asyncio
import time

import pytest
from support.tables import ANNA, play, seat, service

import alehouse
from alehouse.core.errors import Forbidden
from alehouse.screen.feed import Cursor, Feed
from alehouse.tables import upkeep
from alehouse.tables.model import seating
from alehouse.tables.model.company import Exercise
from alehouse.tables.model.modes import ExerciseMode
from alehouse.tables.model.modes.speech import Button, Speech
from alehouse.tables.model.table import Change
from alehouse.tables.storage import results

pytestmark = pytest.mark.anyio


class NoStout(ExerciseMode):
    kind = "no stout"

    def move(self, table, caller, ply, move):
        change = super().move(table, caller, ply, move)
        return self.miss(table, change.steps[0].move) if move == "stout" else change

    def speech(self, table, caller):
        missed = self.exercise(table).missed
        return Speech("Order", (f"No {missed}." if missed else "Well?",), (Button("Oh", "oh"),))

    def choose(self, table, caller, ply, choice):
        return Change(company=self.noting(table, missed=""))


async def exercise(tables, game="rounds", kind="no stout", **rules):
    company = seating.for_exercise(Exercise(kind), ANNA, 0, ["random"])
    return (await tables.open_exercise(alehouse.load(game, 2, rules), company)).id


async def test_a_mode_turns_a_move_down_and_says_why(tables):
    def told(table):
        update = Feed(tables.mode(table), ANNA, Cursor(), "", None).update(table, {})
        return update.misses, update.page["table-speech"]

    table = await play(tables, await exercise(tables), ANNA, "stout")
    assert table.ply == 0
    assert told(tables.store.load(table.id))[0] == 1
    assert "No stout." in told(table)[1]
    assert "Well?" in told(await tables.choose(table.id, ANNA, 0, "oh"))[1]
    assert (await play(tables, table.id, ANNA, "ale")).ply == 1


async def test_an_exercise_leaves_no_trace(tables):
    table_id = await exercise(tables, "pig", "of a later release", target=6)
    for refused in (tables.resign, tables.offer_seat, tables.rematch):
        with pytest.raises(Forbidden, match="only for practice"):
            await refused(table_id, ANNA)
    with pytest.raises(Forbidden, match="only for practice"):
        await tables.hand_over(table_id, ANNA, 0)
    assert (await play(tables, table_id, ANNA, "roll", "hold")).status == "over"
    with pytest.raises(Forbidden, match="no record"):
        await tables.record(table_id)
    assert await tables.listings(ANNA) == tables.store.without_results() == []
    with tables.store.transaction() as connection:
        assert results.of_holders(connection, ANNA.holders) == []


async def test_only_exercises_are_deleted_after_a_day(url, monkeypatch):
    async with service(url) as tables:
        game, old = await seat(tables, ANNA, game="rounds", bots=["random"]), await exercise(tables)
        assert tables.store.exercises_left_since(time.time() - upkeep.DAY) == {}
    monkeypatch.setattr(upkeep, "DAY", 0.1)
    await asyncio.sleep(0.1)
    async with service(url) as tables, asyncio.timeout(20):
        while tables.store.exists(old):
            await asyncio.sleep(0.02)
        assert tables.store.exists(game)
