import asyncio

import pytest
from msgspec.structs import replace
from support.players import add, browser, house, stored
from support.tables import ANNA, BEN, CLEO, HOST, play, seat, until

from alehouse.clubs import membership
from alehouse.clubs.club import Order
from alehouse.core.catalogue import companion_of, find
from alehouse.tables.model import Caller

pytestmark = pytest.mark.anyio


async def remove(here, caller):
    await here.players.remove_name(caller, await here.clubs.remove_name(caller))


async def names(here, table_id):
    return (await here.tables.get(table_id)).company.names


async def test_a_name_leaves_every_row_and_the_games_stay_whole(url):
    async with house(url, chance=["die 4"] * 9) as here, house(url) as there:
        tables = here.tables
        await here.players.rename(browser("anna"), "Anna")
        over = await seat(tables, ANNA, BEN)
        await tables.resign(over, BEN)
        rematch = (await tables.rematch(over, BEN)).id
        undone = await seat(tables, ANNA, BEN)
        await play(tables, undone, ANNA, "roll", "hold")
        await tables.take_back(undone, ANNA, 3)
        rolled = await seat(tables, ANNA, BEN)
        await play(tables, rolled, ANNA, "roll")
        left = (await tables.create("pig", ["human"] * 3, HOST)).id
        await tables.join(left, ANNA, "Anna Maria")
        await tables.rename(left, ANNA, 0, "Annabel")
        await tables.free_seat(left, ANNA, 0)
        before = [await there.tables.get(id) for id in (over, rematch, undone, rolled)]
        listed = [(each.id, each.updated, each.actor) for each in await tables.listings(BEN)]

        await remove(here, ANNA)
        assert "Anna" not in (once := stored(tables))
        await remove(there, ANNA)
        assert stored(tables) == once
        assert listed == [
            (each.id, each.updated, each.actor) for each in await tables.listings(BEN)
        ]
        for old in before:
            new = await until(there.tables, old.id, lambda now: "Anna" not in now.company.names)
            assert set(new.company.names) == {"Guest", "Ben"}
            assert replace(new, company=old.company, version=old.version) == old
            assert tables.store.load(old.id) == new
        await play(tables, undone, ANNA, "hold")
        assert [game.others for game in await here.players.history(BEN)] == ["Guest"]


async def test_friends_and_namesakes_keep_their_names(here):
    tables = here.tables
    shared = (await tables.create("pig", ["human"] * 3, ANNA, names={0: "Anna"})).id
    await tables.join(shared, ANNA, "Dirk", key="friend")
    await tables.join(shared, BEN, "Guest")
    hosted = (await tables.create("pig", ["human"] * 2, ANNA)).id
    await tables.join(hosted, CLEO, "Anna")
    gone = await tables.create("pig", ["human"] * 2, ANNA, names={1: "Anna"})
    await tables.join(gone.id, ANNA, "Dirk", key="friend")
    tables.store.delete(gone.id, (await tables.resign(gone.id, ANNA, 0)).version)
    await remove(here, ANNA)
    assert await names(here, shared) == ("Guest 2", "Dirk", "Guest")
    assert (await names(here, hosted))[0] == "Anna"
    assert [game.names for game in await here.players.history(ANNA)] == [("Dirk", "Guest")]


async def test_a_name_is_followed_to_other_devices_records_and_companions(here):
    tables, phone = here.tables, Caller.of("phone")
    moved = await seat(tables, ANNA, BEN)
    record = await tables.record(moved)
    await tables.accept_seat(moved, CLEO, await tables.offer_seat(moved, ANNA))
    await tables.resign(moved, BEN)
    looked_at = (await tables.open_record(record, ANNA)).id
    played_on = (await tables.open_record(record, ANNA, ["human", "human"])).id
    await tables.join(played_on, ANNA, "")
    companion = companion_of(find("race"))
    box = await tables.open_companion(companion(2, companion.Rules()), ["Anna", "Ben"], ANNA)
    met = await seat(tables, ANNA, phone)
    await add(here.players, browser("phone"), to=browser("anna"))
    await remove(here, await here.who(browser("phone")))
    assert "Anna" not in stored(tables)
    for table_id in (moved, looked_at, box.id):
        assert await names(here, table_id) == ("Guest", "Ben")
    assert await names(here, met) == ("Guest", "Guest 2")


async def test_a_name_leaves_clubs_with_the_games_of_a_lost_browser(url):
    async with house(url) as here:
        clubs, lost = here.clubs, Caller.of("lost")
        for first in (lost, ANNA):
            club = (await clubs.create(first.holder[:9], HOST)).id
            anna, ben = (
                await clubs.arrive(club, first, "Anna"),
                await clubs.arrive(club, BEN, "Ben"),
            )
            (dealt,) = (await clubs.start_round(club, HOST, Order("pig"))).tables
            await here.tables.resign(dealt.after.id, BEN)
            await clubs.enter(club, HOST, "key", "pig", {ben.id: 1, anna.id: 2})
            if first == lost:
                linked = membership.offer_link((await clubs.evening(club)).club, anna, "token")
                await clubs.as_host(club, HOST, lambda _sheet, linked=linked: linked)
                await clubs.accept_link(club, ANNA, "token")
            else:
                await clubs.as_host(
                    club, HOST, lambda s, a=anna: membership.remove(s.club, s.club.member(a.id))
                )
        await remove(here, ANNA)
        assert "Anna" not in stored(here.tables)
        for club in await clubs.of(BEN):
            assert sorted(club.names.values()) == ["Ben", "Guest"]
        assert [sorted(game.names) for game in await here.players.history(BEN)] == [
            ["Ben", "Guest"]
        ] * 4


async def test_two_are_removed_at_once_while_the_game_goes_on(url):
    async with house(url, chance=["die 2"] * 20) as one, house(url, chance=["die 2"] * 20) as two:
        playing, over = [await seat(one.tables, ANNA, BEN) for _table in range(2)]
        await one.tables.resign(over, ANNA)
        rolls = play(two.tables, playing, ANNA, *["roll"] * 10)
        await asyncio.gather(remove(one, ANNA), remove(two, BEN), rolls)
        assert not any(name in stored(one.tables) for name in ("Anna", "Ben"))
        table = one.tables.store.load(playing)
        assert (table.ply, sorted(table.company.names)) == (20, ["Guest", "Guest 2"])
