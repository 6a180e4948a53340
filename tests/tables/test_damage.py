"""A page of the database that a disk has zeroed costs the tables on it, and no other."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest
from support.tables import ANNA, BEN, play, seat, service

from alehouse.cli import main
from alehouse.core.errors import Unavailable
from alehouse.tables.storage.backup import back_up
from alehouse.tables.storage.database import FILE, sqlite_at, sqlite_in
from alehouse.tables.storage.store import Store

pytestmark = pytest.mark.anyio

PAGE = 4096


@pytest.fixture
async def stored(tmp_path, monkeypatch):
    """Tables by their ids. One of them fills many pages with the word `stout`."""
    monkeypatch.setattr("secrets.choice", Random(1).choice)  # ids decide who shares a page
    async with service(tmp_path) as tables:
        ids = [await seat(tables, ANNA, BEN, game="rounds") for _ in range(6)]
        for caller in (ANNA, BEN) * 50:
            await play(tables, ids[0], caller, "stout", "pint", "pay")
        return {table_id: await tables.get(table_id) for table_id in ids}


def zero(file, page):
    with file.open("r+b") as stream:
        stream.seek(page * PAGE)
        stream.write(bytes(PAGE))


def pages_of_only(file, table_id, ids):
    data = file.read_bytes()
    pages = [data[at : at + PAGE] for at in range(0, len(data), PAGE)]
    others = [other.encode() for other in ids if other != table_id]
    return [
        number
        for number, page in enumerate(pages)
        if page.count(b"stout") > 9 and not any(other in page for other in others)
    ]


async def test_the_table_is_named_and_the_rest_are_played_and_backed_up(
    tmp_path, stored, caplog, capsys
):
    bad, *good = stored
    zero(tmp_path / FILE, pages_of_only(tmp_path / FILE, bad, stored)[0])
    async with service(tmp_path) as tables:
        with pytest.raises(Unavailable, match=f"table {bad} is damaged") as refused:
            await tables.get(bad)
        assert refused.value.code == "damaged"
        assert f"damaged at table {bad}" in caplog.text
    with pytest.raises(SystemExit, match="0"):
        main(["backup", str(tmp_path / "copy"), "--data", str(tmp_path)])
    with pytest.raises(SystemExit, match="0"):
        main(["restore", str(tmp_path / "copy"), "--data", str(tmp_path / "new")])
    assert capsys.readouterr().err == f"alehouse: table {bad} is damaged, and was left out\n"
    async with service(tmp_path / "new") as tables:
        assert [await tables.get(table_id) for table_id in good] == [stored[id] for id in good]
        assert {listing.id for listing in await tables.listings(ANNA)} == set(good)


async def test_lists_and_shared_commits_go_round_damage(tmp_path, stored):
    """The newest changes of the long table are lost, and with them some of its neighbours'."""
    file, long = tmp_path / FILE, next(iter(stored))
    async with service(tmp_path) as tables:
        await asyncio.gather(*(seat(tables, ANNA, BEN, game="rounds") for _ in range(30)))
        ids = [listing.id for listing in await tables.listings(ANNA)]
    data = file.read_bytes()
    for page in range(len(data) // PAGE):
        content = data[page * PAGE : (page + 1) * PAGE]
        if content[0] == 0x0A and content.count(b"stout") and content.count(long.encode()):
            zero(file, page)  # 0x0A marks a leaf
    async with service(tmp_path) as tables:
        found = await asyncio.gather(*map(tables.get, ids), return_exceptions=True)
        whole = [table.id for table in found if not isinstance(table, Exception)]
        assert len(whole) > 20
        listed = {listing.id for listing in await tables.listings(ANNA)}
        assert listed >= set(whole)
        assert long not in listed
        assert set(tables.store.versions(ids)) >= set(whole)
        assert tables.store.awaiting_bots() == []

        tables._cache.keep(stored[long])  # as if it had been in memory when the disk failed
        moves = (tables.move(id, ANNA, 300 * (id == long), "ale") for id in (long, *whole))
        refused, *played = await asyncio.gather(*moves, return_exceptions=True)
        assert refused.code == "damaged"
        assert sum(not isinstance(table, Exception) for table in played) > 20


async def test_damage_to_what_only_finds_tables_loses_none(tmp_path, stored):
    with closing(sqlite3.connect(file := tmp_path / FILE)) as connection:
        pages = dict(connection.execute("SELECT name, rootpage - 1 FROM sqlite_master"))
    whole = file.read_bytes()
    for part in ("holders", "ix_holders_table_id", "sqlite_autoindex_tables_1", "alembic_version"):
        file.write_bytes(whole)
        zero(file, pages[part])
        assert back_up(sqlite_in(tmp_path), tmp_path / part) == (len(stored), [])
        with closing(Store(sqlite_at(tmp_path / part))) as store:
            listed = store.listings(ANNA.holders, 9)
            assert {each.id: store.load(each.id) for each in listed} == stored
