"""A device's backup brings all of it to another, and never takes anything away."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from support.pocket import Disk, in_process
from support.server import scripted

from alehouse.core.archives import zipped

pytestmark = pytest.mark.anyio

SAMPLE = Path(__file__).parents[1] / "fixtures" / "pocket-1"


@pytest.fixture
async def old(tmp_path):
    async with in_process(tmp_path / "old", Disk(), chance=scripted(["die 6"] * 9)) as client:
        yield client


@pytest.fixture
async def new(tmp_path):
    async with in_process(tmp_path / "new", Disk(), chance=scripted(["die 5"] * 9)) as client:
        yield client


async def sit(pocket):
    return str((await pocket.post("/games/pig/play")).url)


async def roll(pocket, table):
    ply = (await pocket.get(f"{table}/updates")).json()["ply"]
    (await pocket.post(f"{table}/move", json={"ply": ply, "move": "roll"})).raise_for_status()


async def dice(pocket, table):
    return (await pocket.get(f"{table}/record")).json()["moves"][1::2]


async def carry(old, new):
    file = (await old.get("/device/backup.zip")).content
    return int((await new.post("/device/restore", files={"file": file})).url.params["restored"])


async def test_games_evenings_set_ups_and_maps_come_along_once(old, new):
    table, own = await sit(old), await sit(new)
    opened = await old.post("/games/race/companion", data={"rule-real_dice": "true"})
    evening = str(opened.raise_for_status().url)
    await old.post("/games/race/companion/keep", data={"setup-name": "Our box"})
    ours = (await old.get("/games/race/files.zip")).content
    kept = (await old.post("/games/race/files", files={"map": ("map.zip", ours)})).json()["chosen"]
    assert [await carry(old, new), await carry(old, new)] == [2, 0]
    home = (await new.get("/")).text
    assert all(each[-12:] in home for each in (table, own, evening))
    assert "Our box" in (await new.get("/games/race/companion")).text
    assert f'value="{kept}"' in (await new.get("/games/race/new")).text


async def test_a_game_catches_up_unless_it_has_been_played_on_here(old, new):
    behind, parted = await sit(old), await sit(old)
    await carry(old, new)
    await roll(new, parted)
    for table in (behind, parted, parted):
        await roll(old, table)
    assert await dice(new, behind) == []
    assert await carry(old, new) == 1
    assert [await dice(new, behind), await dice(new, parted)] == [["die 6"], ["die 5"]]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "not a whole backup"),
        (zipped({"game.json": b"{}"}), "not a whole backup"),
        (zipped({"alehouse.sqlite3": b"x" * 5000})[:-30], "not a whole backup"),
        (zipped({"alehouse.sqlite3": b"x" * 5000}), "damaged, or from a newer"),
    ],
)
async def test_what_is_no_backup_is_refused(new, file, cause):
    assert cause in (await new.post("/device/restore", files={"file": file})).json()["message"]


async def test_a_zip_of_records_is_told_apart_from_a_record(new):
    refused = await new.post("/records", files={"file": ("games.zip", zipped({}))})
    assert "unpack it" in refused.json()["message"]


async def test_a_game_that_is_off_the_list_can_be_found_again(new):
    id = (await sit(new))[-12:]
    assert id not in (await new.get("/device")).text
    assert "under This device" in (await new.post("/shelves/remove", data={"id": id})).text
    assert id in (await new.get("/device")).text


@pytest.mark.parametrize("way", ["stored", "restored"])
async def test_the_first_versions_device_opens_whole(tmp_path, way):
    disk, file = Disk(), SAMPLE / "backup.zip"
    if way == "stored":
        with ZipFile(file) as archive:
            image = archive.read("alehouse.sqlite3")
        disk.blocks = dict(enumerate(image[at : at + 8192] for at in range(0, len(image), 8192)))
    async with in_process(tmp_path, disk) as pocket:
        if way == "restored":
            await pocket.post("/device/restore", files={"file": file.read_bytes()})
        home = (await pocket.get("/")).text
        assert ('lang="nl" data-root' in home) == (way == "stored")
        for id, ply in json.loads((SAMPLE / "expected.json").read_text())["plies"].items():
            assert id in home
            assert (await pocket.get(f"/t/{id}/updates")).json()["ply"] == ply
        assert "Our box" in (await pocket.get("/games/race/companion")).text
