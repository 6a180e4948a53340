"""The companion at a table: several phones, restarts, and the pages that offer it."""

import asyncio
import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace
from support.server import client_of, refusal, serve
from support.tables import ANNA, BEN, HOST, play, service

from alehouse.core.errors import Anonymous, Conflict, Forbidden
from alehouse.games.race.companion import Companion
from alehouse.screen.visitor import Visitor
from alehouse.tables.model import NOBODY
from alehouse.tables.storage.database import FILE

FIXTURES = Path(__file__).parents[3] / "fixtures"
ROLLS = [f"roll red:{face}" for face in (1, 2, 4, 5, 6)] + ["roll yellow:2"] * 4


async def opened(tables):
    table = await tables.open_companion(Companion(2, Companion.Rules()), ["Anna", "Ben"], HOST)
    levels = ("level black 2", "level yellow 3", "level red 2", "level brown 3")
    return await play(tables, table.id, HOST, *levels)


async def at_once(tables, table, first, second):
    made = (
        tables.move(table.id, phone, table.ply, entry)
        for phone, entry in ((ANNA, first), (BEN, second))
    )
    answers = await asyncio.gather(*made, return_exceptions=True)
    refused = [answer for answer in answers if isinstance(answer, Exception)]
    return (await tables.get(table.id)).state.view(None).to_json(), refused


@pytest.mark.anyio
async def test_two_entries_at_once_are_both_made_and_a_retry_is_not(tmp_path):
    async with service(tmp_path, ROLLS) as tables:
        table = await opened(tables)
        for _ in range(2):
            entries = "p1 train 2 take yellow:2", "p2 train 2 take yellow:2"
            now, refused = await at_once(tables, table, *entries)
            assert (now["dice"]["held"], refused) == ([["yellow:2"], ["yellow:2"]], [])


@pytest.mark.anyio
@pytest.mark.parametrize(("entry", "standing"), [("p1 train 2 take yellow:2", 5), ("undo 4", 3)])
async def test_the_same_entry_from_two_phones_is_made_once(tmp_path, entry, standing):
    async with service(tmp_path, ROLLS) as tables:
        now, refused = await at_once(tables, await opened(tables), entry, entry.upper())
        assert (now["entries"], refused) == (standing, [])


@pytest.mark.anyio
async def test_scores_from_two_phones_at_once_give_a_result_and_end_nothing(tmp_path):
    async with service(tmp_path, ROLLS) as tables:
        table = await opened(tables)
        now, refused = await at_once(tables, table, "score p1 87", "score p2 104")
        assert (now["totals"], now["winners"], refused) == ([87, 104], [1], [])
        scored = await tables.get(table.id)
        assert (scored.status, scored.company.winners) == ("playing", (1,))
        await at_once(tables, scored, "score p2 none", "score p1 88")
        assert (await tables.get(table.id)).company.winners == ()


@pytest.mark.anyio
async def test_a_fare_that_another_has_changed_is_refused_with_the_new_price(tmp_path):
    async with service(tmp_path, ROLLS) as tables:
        fares = "p1 taxi 1 pay 2 red lower brown", "p2 taxi 1 pay 2 red lower yellow"
        now, (refused,) = await at_once(tables, await opened(tables), *fares)
        assert now["market"]["red"] == 3
        assert isinstance(refused, Conflict)
        assert str(refused).endswith("came first: the fare is 3 red beers, not 2")


@pytest.mark.anyio
async def test_it_is_saved_and_listed_for_each_phone_that_made_an_entry(tmp_path):
    async with service(tmp_path, ROLLS) as tables:
        table = await play(tables, (await opened(tables)).id, ANNA, "p1 bike 4 take red:4")
    async with service(tmp_path) as tables:
        assert await tables.get(table.id) == table
        assert not await tables.listings(BEN)
        (listing,) = await tables.listings(ANNA)
        (line,) = Visitor(ANNA, [listing]).lines(finished=False)
        assert (line.title, line.company, line.urgent) == (Companion.title, "Anna and Ben", False)
        yesterday = replace(listing, updated=time.time() - 86_400)
        assert Visitor(ANNA, [yesterday]).lines(finished=True)


@pytest.mark.anyio
async def test_nobody_can_resign_or_hand_it_to_a_bot(tmp_path):
    async with service(tmp_path, ROLLS) as tables:
        table = await opened(tables)
        for attempt in (tables.resign, tables.hand_over, tables.offer_seat):
            with pytest.raises(Forbidden):
                await attempt(table.id, HOST, 0)
        with pytest.raises(Anonymous):
            await tables.move(table.id, NOBODY, table.ply, "undo 4")


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("sample", "gained"),
    [
        (
            "companion-1",
            {"scores": [None] * 3, "totals": [None] * 3, "places": None, "winners": []},
        ),
        ("companion-2", {}),
    ],
)
async def test_each_stored_form_still_opens(tmp_path, sample, gained):
    with closing(sqlite3.connect(tmp_path / FILE)) as connection:
        connection.executescript((FIXTURES / sample / "alehouse.sql").read_text(encoding="utf-8"))
    async with service(tmp_path) as tables:
        (listing,) = await tables.listings(ANNA)
        found = (await tables.get(listing.id)).state.view(None).to_json()
    expected = json.loads((FIXTURES / sample / "expected.json").read_text(encoding="utf-8"))
    assert found == expected | gained


def test_its_pages(tmp_path):
    address = "/games/race/companion"
    with serve(tmp_path) as server, client_of(server.url) as client:
        assert all(f'href="{address}"' in client.get(page).text for page in ("/", "/games/race"))
        assert client.get("/games/booty/companion").status_code == 404
        assert client.get("/games/race-companion/new").status_code == 404

        form = {"name": ["<b>Zoë</b>", ""], "players": "3", "rule-bike_faces": "1,two"}
        wrong = client.post(address, data=form)
        assert wrong.status_code == 422
        assert "&lt;b&gt;Zoë" in wrong.text
        assert 'value="1,two"' in wrong.text

        table = client.post(address, data=form | {"rule-bike_faces": "1 7"}).headers["location"]
        assert "&lt;b&gt;Zoë&lt;/b&gt;, Player 2 and Player 3" in client.get("/").text
        parts = client.get(f"{table}/updates").json()["frames"][-1]["parts"]
        assert "&lt;b&gt;Zoë" in parts["cp-players"]
        assert client.get(f"{table}/replay/frame", params={"at": 2}).status_code == 200
        assert client.get(f"{table}/detail", params={"pick": "time:99"}).json() == {}
        api = table.replace("/t/", "/api/tables/")
        assert client.get(api).json()["view"]["points"] == [0, 0, 0]
        assert refusal(client.get(f"{api}/record")) == (403, "no_record")
        assert refusal(client.get(f"{api}/hint"))[0] == 403
