import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from support.players import add, browser, house, stored
from support.tables import ANNA, BEN, seat

from alehouse.core.errors import Conflict, Forbidden, InputError, NotFound
from alehouse.players import service, storage
from alehouse.players.labels import label_of
from alehouse.tables.model import Caller
from alehouse.tables.storage.database import FILE
from alehouse.tables.storage.schema import subscriptions

pytestmark = pytest.mark.anyio

SAMPLE = Path(__file__).parents[1] / "fixtures" / "database-1"
LAPTOP, PHONE, TABLET, BENS = map(browser, ("anna", "phone", "tablet", "ben"))


async def labels(here, asker):
    return [device.label for device in (await here.players.profile(asker)).devices]


async def revoke(here, asker, label):
    (device,) = (d for d in (await here.players.profile(asker)).devices if d.label == label)
    await here.players.revoke(asker, device.id)


async def test_every_browser_of_the_released_database_keeps_its_seats_and_games(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as connection:
        connection.executescript((SAMPLE / "alehouse.sql").read_text(encoding="utf-8"))
        held = set(connection.execute("SELECT holder, table_id FROM holders"))
    expected = json.loads((SAMPLE / "expected.json").read_text(encoding="utf-8"))
    async with house(tmp_path) as here:
        found = set()
        for each in map(browser, ("host", "anna", "ben")):
            found |= {(each.hashed, t.id) for t in await here.tables.listings(await here.who(each))}
        assert found == held
        await add(here.players, LAPTOP, to=PHONE)
        await revoke(here, PHONE, "anna")
        anna = await here.who(PHONE)
        for table_id, facts in expected.items():
            assert (await here.tables.get(table_id)).seat_of(anna) == facts["anna"]
        assert [game.outcome for game in await here.players.history(anna)] == ["Won"]


async def test_a_code_works_once_however_it_is_typed_and_is_stored_hashed(url):
    async with house(url) as here:
        table_id, players = await seat(here.tables, ANNA, BEN), here.players
        assert not (await here.who(PHONE)).owns(ANNA.holder)
        code = await players.offer_code(LAPTOP)
        assert code not in stored(here.tables)
        assert (await players.profile(LAPTOP)).code == "waiting"
        with pytest.raises(Conflict, match="yours already"):
            await players.use_code(LAPTOP, code)
        for _answer_was_lost in range(2):
            await players.use_code(PHONE, f" {code.lower().replace('-', ' ')}\n")
        assert (await players.profile(LAPTOP)).code == "used"
        await here.tables.move(table_id, await here.who(PHONE), 0, "roll")
        with pytest.raises(NotFound, match="used"):
            await players.use_code(TABLET, code)
        assert await labels(here, PHONE) == ["anna", "phone"]


async def test_a_code_ends_with_time_another_code_or_a_revoked_device(here, monkeypatch):
    players = here.players
    await add(players, PHONE, to=LAPTOP)

    async def is_refused(code):
        with pytest.raises(NotFound, match="make a new one"):
            await players.use_code(TABLET, code)

    replaced, seen = await players.offer_code(PHONE), await players.offer_code(PHONE)
    await is_refused(replaced)
    await revoke(here, LAPTOP, "phone")
    await is_refused(seen)
    monkeypatch.setattr(storage, "MINUTES", 0)
    await is_refused(await players.offer_code(LAPTOP))
    assert (await players.profile(LAPTOP)).code == "ended"
    for typed in ("", "ABC", "A" * 9000, "\0\ud800"):
        with pytest.raises(InputError, match="8 letters"):
            await players.use_code(TABLET, typed)


async def test_adding_a_player_brings_all_that_they_had(url):
    async with house(url) as here:
        players = here.players
        first = await seat(here.tables, ANNA, BEN)
        await add(players, TABLET, to=PHONE)
        other = await players.rename(TABLET, "Annie")
        second, club = await seat(here.tables, other, BEN), await here.clubs.create("Swan", other)
        links = [await players.offer_recovery(each) for each in (LAPTOP, PHONE)]
        await add(players, TABLET, to=LAPTOP)
        anna = await here.who(LAPTOP)
        assert await here.who(PHONE) == await here.who(TABLET) == anna
        assert {listing.id for listing in await here.tables.listings(anna)} == {first, second}
        assert (await here.clubs.of(anna), await players.name(anna)) == ([club], "Annie")
        assert [await players.with_recovery(link) for link in links] == [anna, anna]
        await players.offer_recovery(PHONE)
        for link in links:
            with pytest.raises(NotFound, match="replaced"):
                await players.use_recovery(BENS, link)


async def test_a_revoked_device_is_a_blank_player_even_the_first_and_can_come_back(url):
    async with house(url) as here:
        players, table_id = here.players, await seat(here.tables, ANNA, BEN)
        await players.rename(LAPTOP, "Anna")
        await add(players, PHONE, to=LAPTOP)
        blanks = set()
        for _time in range(2):
            devices = [(await players.enrol(each)).device for each in (LAPTOP, PHONE)]
            with here.tables.store.transaction() as connection:
                connection.execute(subscriptions.delete())
                rows = [{"device": device, "subscription": "{}"} for device in devices]
                connection.execute(subscriptions.insert(), rows)
            assert (await here.who(LAPTOP)).owns(ANNA.holder)
            await revoke(here, PHONE, "anna")
            blanks.add(blank := await here.who(LAPTOP))
            assert not await here.tables.listings(blank)
            assert not await players.name(blank)
            assert Caller.of(devices[0]) != blank, "a stored hash is no way in"
            with pytest.raises(Forbidden):
                await here.tables.move(table_id, blank, 0, "roll")
            with here.tables.store.transaction() as connection:
                assert connection.scalars(sa.select(subscriptions.c.device)).all() == devices[1:]
            await add(players, LAPTOP, to=PHONE)
        assert len(blanks) == 2


async def test_only_ones_own_device_is_revoked_and_the_last_needs_a_recovery_link(here):
    players = here.players
    await players.rename(LAPTOP, "Anna")
    await players.revoke(BENS, (await players.profile(LAPTOP)).devices[0].id)
    with pytest.raises(Conflict, match="recovery link first"):
        await revoke(here, LAPTOP, "anna")
    token = await players.offer_recovery(LAPTOP)
    assert token not in stored(here.tables)
    await revoke(here, LAPTOP, "anna")
    for each in (PHONE, PHONE, TABLET):
        await players.use_recovery(each, token)
    assert await labels(here, PHONE) == ["phone", "tablet"]
    assert await players.name(await here.who(TABLET)) == "Anna"


async def test_devices_are_bounded_but_recovery_makes_room(here, monkeypatch):
    monkeypatch.setattr(storage, "MOST_DEVICES", 2)
    monkeypatch.setattr(storage, "MOST_EVER", 3)
    players = here.players
    await add(players, PHONE, to=LAPTOP)
    with pytest.raises(Conflict, match="at most 2 devices"):
        await players.offer_code(PHONE)
    with pytest.raises(Conflict, match="at most 2 devices"):
        await add(players, PHONE, to=TABLET)
    assert await labels(here, TABLET) == ["tablet"]
    token = await players.offer_recovery(LAPTOP)
    await players.use_recovery(TABLET, token)
    assert await labels(here, TABLET) == ["phone", "tablet"]
    with pytest.raises(Conflict, match="3 devices in all"):
        await players.use_recovery(BENS, token)


async def test_two_servers_give_a_code_to_one_device_and_follow_each_other(url, monkeypatch):
    monkeypatch.setattr(service, "GLANCE", 0.02)
    async with house(url) as one, house(url) as two, asyncio.timeout(60):
        code = await one.players.offer_code(LAPTOP)
        uses = one.players.use_code(PHONE, code), two.players.use_code(TABLET, code)
        outcomes = await asyncio.gather(*uses, return_exceptions=True)
        assert {type(outcome) for outcome in outcomes} == {type(None), NotFound}
        _first, added = await labels(two, LAPTOP)
        await asyncio.sleep(0.1)
        assert (await two.who(browser(added))).owns(ANNA.holder)
        await revoke(one, LAPTOP, added)
        while (await two.who(browser(added))).owns(ANNA.holder):
            await asyncio.sleep(0.01)


async def test_a_players_page_does_not_wait_for_the_other_server(url, monkeypatch):
    monkeypatch.setattr(service, "GLANCE", 3600)
    async with house(url) as one, house(url) as two:
        await two.who(PHONE)
        await add(one.players, PHONE, to=LAPTOP)
        assert (await two.players.profile(PHONE)).identity.caller.owns(ANNA.holder)
        assert (await two.who(PHONE)).owns(ANNA.holder)


async def test_a_known_browser_costs_no_query_and_few_are_kept(here, monkeypatch):
    monkeypatch.setattr(service, "KEPT", 2)
    asked, identify = [], storage.PlayerStore.identify
    monkeypatch.setattr(
        storage.PlayerStore, "identify", lambda *args: asked.append(args[1]) or identify(*args)
    )
    for each in (LAPTOP, LAPTOP, PHONE, LAPTOP, TABLET, LAPTOP):
        await here.who(each)
    assert asked == [each.hashed for each in (LAPTOP, PHONE, TABLET, LAPTOP)]


@pytest.mark.parametrize(
    ("user_agent", "label"),
    [
        ("(iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Safari/604.1", "iPhone · Safari"),
        ("(Linux; Android 10; K) Chrome/124.0.0.0 Mobile Safari/537.36", "Android · Chrome"),
        ("(Windows NT 10.0) Chrome/124.0.0.0 Safari/537.36 Edg/124.0.0.0", "Windows · Edge"),
        ("(X11; Linux x86_64; rv:125.0) Gecko/20100101 Firefox/125.0", "Linux · Firefox"),
        ("<script>", ""),
    ],
)
def test_a_device_is_labelled_by_its_user_agent(user_agent, label):
    assert label_of(user_agent) == label
