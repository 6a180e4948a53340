import asyncio
import sqlite3
from contextlib import closing

import pytest
from support.postgres import postgres
from support.tables import ANNA, BEN, play, seat, service

from alehouse.cli import main
from alehouse.tables.storage import backup
from alehouse.tables.storage.database import FILE, postgres_at, sqlite_in
from alehouse.tables.storage.store import Store

pytestmark = pytest.mark.anyio


def run(*args):
    with pytest.raises(SystemExit) as ended:
        main([str(arg) for arg in args])
    return ended.value.code


async def test_a_backup_under_play_is_restored_to_either_database(tmp_path, database, url, capsys):
    folder = tmp_path / "backups"
    async with service(url) as tables:
        table = await tables.get(await seat(tables, ANNA, BEN, game="booty"))
        source = ("--database", database) if database else ("--data", tmp_path)
        copying = asyncio.create_task(asyncio.to_thread(run, "backup", f"{folder}/", *source))
        while not copying.done():
            await play(tables, await seat(tables, BEN, ANNA), BEN, "roll")
            await asyncio.sleep(0.02)
        assert await copying == 0
    (file,) = folder.iterdir()
    assert (file.stat().st_mode & 0o777, str(file) in capsys.readouterr().out) == (0o600, True)

    saved, elsewhere = file.read_bytes(), postgres().empty()
    run("restore", file, "--data", tmp_path / "new")
    run("restore", file, "--database", elsewhere)
    assert file.read_bytes() == saved
    for restored in (sqlite_in(tmp_path / "new"), postgres_at(elsewhere)):
        async with service(restored) as tables:
            assert await tables.get(table.id) == table
            for listing in await tables.listings(BEN):
                assert (await tables.get(listing.id)).company == listing.company
            move = str(table.state.moves()[0])
            assert (await play(tables, table.id, (ANNA, BEN)[table.actor], move)).ply > table.ply


async def test_a_backup_is_of_one_moment(tmp_path, database, url, monkeypatch):
    """A table that is made halfway through the copy must not leave its changes without it."""
    async with service(url) as tables:
        await seat(tables, ANNA, BEN)
        copy, loop = backup._copy, asyncio.get_running_loop()

        def copy_late(source, target):
            asyncio.run_coroutine_threadsafe(seat(tables, ANNA, BEN), loop).result()
            return copy(source, target)

        monkeypatch.setattr(backup, "_copy", copy_late)
        assert await asyncio.to_thread(backup.back_up, url, tmp_path / "backup") == 1


async def test_what_would_lose_games_or_cannot_work_is_refused(tmp_path, capsys):
    async with service(data := tmp_path / "data") as tables:
        await seat(tables, ANNA, BEN)
    run("backup", good := tmp_path / "good", "--data", data)
    (cut := tmp_path / "cut").write_bytes(good.read_bytes()[:5000])
    (empty := tmp_path / "empty").touch()
    Store(sqlite_in(newer := tmp_path / "newer")).close()
    with closing(sqlite3.connect(newer / FILE)) as connection:
        connection.executescript("UPDATE alembic_version SET version_num = 'later'")
    away = f"postgresql://club:hush@/games?host={tmp_path}"

    def files():
        kept = (path for path in tmp_path.rglob("*") if path.is_file() and path.stat().st_size)
        return {path: path.read_bytes() for path in kept}

    before, new = files(), tmp_path / "new"
    for args, cause in [
        (("backup", good, "--data", data), "never replaces"),
        (("backup", new, "--data", tmp_path / "typo"), "no such file"),
        (("backup", new / "deeper", "--data", data), "no such file or directory"),
        (("backup", new, "--data", newer), "newer Alehouse"),
        (("backup", new, "--database", away), "postgresql://club@/games"),
        (("backup", new, "--database", "mysql://club:hush@/games"), "must look like"),
        (("serve", "--port", 0, "--database", away), "can't use the database"),
        (("restore", good, "--data", data), "has games in it"),
        (("restore", good, "--data", newer), "newer Alehouse"),
        (("restore", data, "--data", new), "that is a folder"),
        (("restore", good, "--data", good), "it is a file, not a folder"),
        (("restore", cut, "--data", new), "malformed"),
        (("restore", empty, "--data", new), "not an Alehouse database"),
    ]:
        assert run(*args) == 1
        said = capsys.readouterr().err
        assert cause in said
        assert "hush" not in said
    assert files() == before
