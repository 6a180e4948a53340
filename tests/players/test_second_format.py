"""A database of the second format, as a server left it after a club's evening."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.players import browser, house

import alehouse
from alehouse.clubs.standings import standings
from alehouse.learn.practice.service import Practice
from alehouse.learn.progress.storage import Summaries
from alehouse.players.boxes.service import Boxes
from alehouse.tables.storage.database import FILE

pytestmark = pytest.mark.anyio

SAMPLE = Path(__file__).parents[1] / "fixtures" / "database-2"
PHONE, LAPTOP = (browser(word.ljust(43, "-")) for word in ("phone", "laptop"))


async def facts(here, table_ids):
    """What Anna finds from her laptop, which she added to her phone."""
    anna, profile = await here.who(LAPTOP), await here.players.profile(LAPTOP)
    tables = {}
    for table_id in table_ids:
        table = await here.tables.get(table_id)
        moves = [str(step.move) for step in await here.tables.steps(table)]
        tables[table_id] = [table.game.name, table.status, table.seat_of(anna), moves]
    (club,) = await here.clubs.of(anna)
    lines = standings((await here.clubs.evening(club.id)).games)
    attempts = await Practice(here.tables, None).attempts(anna)
    return {
        "player": [profile.name, [device.label for device in profile.devices]],
        "tables": tables,
        "club": [club.name, [[line.member, line.played, float(line.points)] for line in lines]],
        "puzzle": [attempt.outcome for attempt in attempts.at("buccaneers", "153e97de")],
        "summaries": {
            each.result.id: [each.showing.accuracy, len(each.showing.mistakes)]
            for each in Summaries(here.tables.store).of(anna)
        },
    }


async def test_a_database_of_the_second_format_still_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as connection:
        connection.executescript((SAMPLE / "alehouse.sql").read_text(encoding="utf-8"))
    expected = json.loads((SAMPLE / "expected.json").read_text(encoding="utf-8"))
    async with house(tmp_path) as here:
        assert await facts(here, expected["tables"]) == expected
        anna = await here.who(PHONE)
        race, companion = (Boxes(here.tables).of(anna, game) for game in ("race", "race-companion"))
        last = await companion.last()
        assert await companion.setups() == {"Our box": last}
        assert (last.names, last.rules["bike_faces"]) == (("Anna", "Ben"), "2,2,3,4,5,6")
        setup = (await race.setups())["Thursday"]
        assert (setup.seats, setup.hints, setup.turn_days) == (("me", "easy"), True, 1)
        rules = alehouse.load("race", rules=setup.rules | await race.files(setup.files)).rules
        assert (rules.days, rules.map.name) == ((24,), "A short trip south")
