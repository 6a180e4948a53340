"""The pocket's app in this process: nothing is shown before it is stored, and nothing is lost."""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.pocket import Disk, in_process
from support.server import scripted

from alehouse.pocket import gateway
from alehouse.pocket.cookies import DEVICE
from alehouse.pocket.mirror import BLOCK
from alehouse.tables.model import Caller

pytestmark = pytest.mark.anyio

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def disk():
    return Disk()


@pytest.fixture
async def pocket(tmp_path, disk):
    async with in_process(tmp_path / "first", disk, chance=scripted(["die 6"] * 9)) as client:
        yield client


async def sit(pocket):
    return str((await pocket.post("/games/pig/play", data={"level": "random"})).url)


async def ply_of(pocket, table):
    return (await pocket.get(f"{table}/updates")).json()["ply"]


async def test_a_move_is_stored_by_the_time_it_is_answered(pocket, disk, tmp_path):
    table, before = await sit(pocket), disk.written
    assert (await pocket.post(f"{table}/move", json={"ply": 0, "move": "roll"})).status_code == 204
    assert 0 < disk.written - before <= 3 < len(disk.blocks)
    assert "changed" in pocket.news
    async with in_process(tmp_path / "next", disk) as again:
        assert await ply_of(again, table) == 2
        assert table.rpartition("/")[2] in (await again.get("/")).text


async def test_looking_writes_nothing(pocket, disk):
    table = await sit(pocket)
    before = disk.written
    for path in ("/", table, f"{table}/updates", "/puzzles", "/device"):
        assert (await pocket.get(path)).status_code == 200
    assert disk.written == before


@pytest.mark.parametrize(("fault", "said"), [("full", "is full"), ("failed", "would not store")])
async def test_a_move_that_cannot_be_stored_is_refused_and_never_shown(pocket, disk, fault, said):
    table, disk.fault = await sit(pocket), fault
    refused = await pocket.post(f"{table}/move", json={"ply": 0, "move": "roll"})
    assert (refused.status_code, refused.json()["code"]) == (503, "storage_failed")
    assert said in refused.json()["message"]
    assert await ply_of(pocket, table) == 0
    assert (await pocket.get("/device/games.zip")).status_code == 200

    disk.fault = ""
    assert (await pocket.post(f"{table}/move", json={"ply": 0, "move": "roll"})).status_code == 204
    assert await ply_of(pocket, table) == 2


async def test_nothing_is_shown_while_storage_can_be_neither_written_nor_read(pocket, disk):
    table, disk.fault = await sit(pocket), "lost"
    with pytest.raises(OSError, match="lost"):
        await pocket.post(f"{table}/move", json={"ply": 0, "move": "roll"})
    with pytest.raises(OSError, match="lost"):
        await ply_of(pocket, table)
    disk.fault = ""
    assert await ply_of(pocket, table) == 0


async def test_a_full_store_refuses_a_set_up_in_the_readers_language(pocket, disk):
    await pocket.post("/language", data={"language": "nl"})
    disk.fault, form = "full", {"setup-name": "Kroeg"}
    refused = await pocket.post("/games/race/companion/keep", data=form)
    assert "dit toestel is vol" in refused.json()["message"]
    assert "Kroeg" not in (await pocket.get("/games/race/companion")).text


async def test_a_bots_move_waits_for_room_and_says_so(pocket, disk, monkeypatch):
    table = await sit(pocket)
    await pocket.post(f"{table}/move", json={"ply": 0, "move": "roll"})
    thinking, go_on = pocket.app.state.tables.staff.quick, asyncio.Event()

    async def when_told(function, *args, timeout):
        await go_on.wait()
        return function(*args)

    monkeypatch.setattr(thinking, "run", when_told)
    monkeypatch.setattr(gateway, "REFUSING", 0.5)
    await pocket.app.state.tables.hand_over(table[-12:], Caller.of(DEVICE), 0)
    await pocket.get("/")
    disk.fault = "full"
    go_on.set()
    async with asyncio.timeout(20):
        while "stalled" not in pocket.news:
            assert await ply_of(pocket, table) == 2
            await asyncio.sleep(0.01)
        disk.fault = ""
        while await ply_of(pocket, table) == 2:
            await asyncio.sleep(0.01)


async def test_what_another_worker_stored_meanwhile_is_not_overwritten(pocket, disk, tmp_path):
    table = await sit(pocket)
    async with in_process(tmp_path / "other", disk, chance=scripted(["die 5"])) as other:
        await other.post(f"{table}/move", json={"ply": 0, "move": "roll"})
    disk.fault = "overtaken"
    await pocket.post(f"{table}/move", json={"ply": 0, "move": "roll"})
    assert (await pocket.get(f"{table}/record")).json()["moves"] == ["roll", "die 5"]


async def test_the_language_outlives_the_worker(pocket, disk, tmp_path):
    assert "set-cookie" not in (await pocket.post("/language", data={"language": "fr"})).headers
    async with in_process(tmp_path / "next", disk) as again:
        assert '<html lang="fr"' in (await again.get("/")).text


async def test_another_site_cannot_act_in_a_pocket(pocket):
    foreign = await pocket.post("/games/pig/play", headers={"origin": "https://other.test"})
    assert foreign.json()["code"] == "wrong_origin"


@pytest.mark.parametrize("version", [1, 2])
async def test_what_an_earlier_version_stored_is_opened(disk, tmp_path, version):
    sample = FIXTURES / f"database-{version}"
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript((sample / "alehouse.sql").read_text("utf-8"))
        image, ids = old.serialize(), [id for (id,) in old.execute("SELECT id FROM tables")]
    disk.blocks = dict(enumerate(image[at : at + BLOCK] for at in range(0, len(image), BLOCK)))
    for launch in ("migrating", "migrated"):
        async with in_process(tmp_path / launch, disk) as pocket:
            assert (await pocket.get("/")).status_code == 200
            tables = [await pocket.get(f"/t/{id}/updates") for id in ids]
            # An exercise is deleted after a day.
            assert sum("ply" in json.loads(table.text) for table in tables) >= len(ids) - 1 > 2
