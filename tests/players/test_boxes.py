"""What a player keeps: whose it is, how much there may be, and that it lasts."""

import asyncio

import pytest
from support.players import add, browser, house, stored

from alehouse.core.errors import Conflict, InputError
from alehouse.players.boxes import storage
from alehouse.players.boxes.service import Boxes
from alehouse.players.boxes.setup import Setup
from alehouse.tables.storage.backup import back_up, restore
from alehouse.tables.storage.database import engine_for, sqlite_in
from alehouse.tables.storage.migrating import migrate
from alehouse.tables.storage.salvage import salvage

pytestmark = pytest.mark.anyio

PHONE, LAPTOP, STRANGER = map(browser, ("phone", "laptop", "stranger"))
SHORT, LONG = Setup(2, {"target": "20"}), Setup(3, {"target": "200"})


async def box_of(here, device, game="pig"):
    return Boxes(here.tables).of(await here.who(device), game)


async def test_devices_that_become_one_player_share_what_each_had_kept(url):
    async with house(url) as here:
        phone, laptop = await box_of(here, PHONE), await box_of(here, LAPTOP)
        await phone.keep_setup("Pub", SHORT)
        await phone.keep_files("Ghent", {"map": 1})
        await laptop.keep_setup("pub", LONG)
        await laptop.keep_setup("Home", SHORT)
        await add(here.players, LAPTOP, PHONE)
        both = await box_of(here, LAPTOP)
        assert list((await both.setups()).items()) == [("Home", SHORT), ("pub", LONG)]
        assert await both.files("Ghent") == {"map": 1}
        assert not await (await box_of(here, STRANGER)).setups()
        assert not await (await box_of(here, PHONE, "booty")).setups()
        for _twice in range(2):
            await both.forget_setup("pub")
        assert await both.setups() == {"Home": SHORT}


async def test_a_full_box_refuses_a_new_name_and_still_replaces(url, monkeypatch):
    monkeypatch.setitem(storage.MOST, "setup", 2)
    async with house(url) as here:
        box = await box_of(here, PHONE)
        await asyncio.gather(*(box.keep_setup("Pub", SHORT) for _ in range(4)))
        await (await box_of(here, PHONE, "booty")).keep_setup("Pub", SHORT)
        with pytest.raises(Conflict, match="at most 2 set-ups"):
            await box.keep_setup("Home", SHORT)
        await box.keep_setup(" PUB ", LONG)
        await box.keep_last(SHORT)
        assert (await box.setups(), await box.last()) == ({"PUB": LONG}, SHORT)
        await box.keep_files("Ghent", {"map": 1})
        with pytest.raises(InputError, match="the most is 500 kB"):
            await box.keep_files("Ghent", {"map": "x" * 500_000})
        assert await box.files("Ghent") == {"map": 1}
        assert await box.files("Ghent\0") is None


async def test_removing_a_name_clears_the_names_in_set_ups(url):
    named = Setup(2, {"target": "20"}, names=("Annelies", "Benedict"))
    async with house(url) as here:
        box, other = await box_of(here, PHONE), await box_of(here, STRANGER)
        await box.keep_setup("Pub", named)
        await box.keep_last(named)
        await box.keep_files("Ghent", {"map": 1})
        await other.keep_last(Setup(2, {}, names=("Carla", "")))
        await here.players.remove_name(await here.who(PHONE), {})
        assert "Annelies" not in stored(here.tables)
        assert (await box.setups(), await box.last()) == ({"Pub": SHORT}, SHORT)
        assert (await other.last()).names == ("Carla", "")


async def test_a_backup_and_a_salvage_carry_it(url, tmp_path):
    async with house(url) as here:
        await (await box_of(here, PHONE)).keep_setup("Pub", SHORT)
    back_up(url, tmp_path / "backup")
    restore(tmp_path / "backup", restored := sqlite_in(tmp_path / "restored"))
    source, target = engine_for(restored), engine_for(sqlite_in(tmp_path / "salvaged"))
    with source.begin() as reading, target.begin() as writing:
        migrate(writing)
        salvage(reading, writing)
    source.dispose()
    target.dispose()
    async with house(tmp_path / "salvaged") as here:
        assert await (await box_of(here, PHONE)).setups() == {"Pub": SHORT}
