import asyncio
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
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


async def test_a_backup_of_postgresql_is_of_one_moment(tmp_path, monkeypatch):
    """A table that is made halfway through the copy must not leave its changes without it."""
    url = postgres_at(postgres().empty())
    async with service(url) as tables:
        await seat(tables, ANNA, BEN)
        copy, loop = backup._copy, asyncio.get_running_loop()

        def copy_late(source, target):
            asyncio.run_coroutine_threadsafe(seat(tables, ANNA, BEN), loop).result()
            return copy(source, target)

        monkeypatch.setattr(backup, "_copy", copy_late)
        assert (await asyncio.to_thread(backup.back_up, url, tmp_path / "backup")).tables == 1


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
        (("restore", good, "--data", data), "has games or players in it"),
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


async def test_a_read_only_folder_is_backed_up_with_a_killed_servers_last_moves(tmp_path):
    async with service(tmp_path / "live") as tables:
        table = await play(tables, await seat(tables, ANNA, BEN), ANNA, "roll")
        data = shutil.copytree(
            tmp_path / "live", tmp_path / "data", ignore=lambda *_: [f"{FILE}-shm"]
        )
    # Root may write anywhere, so it takes a mount, which only the command sees.
    mount = f'mount --bind -o ro "{data}" "{data}" && exec "$@"'
    under = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, "sh"]
    if subprocess.run(["env", *under, "true"], stderr=subprocess.DEVNULL).returncode:
        pytest.skip("the read-only test needs to mount with unshare, which this user can't")
    command = [sys.executable, "-m", "alehouse", "backup", tmp_path / "copy", "--data", data]
    subprocess.run([*under, *command], check=True)
    run("restore", tmp_path / "copy", "--data", tmp_path / "new")
    async with service(tmp_path / "new") as tables:
        assert await tables.get(table.id) == table


def test_a_backup_that_is_told_to_stop_leaves_nothing(tmp_path, monkeypatch):
    def stop(*_):
        assert callable(signal.getsignal(signal.SIGTERM))
        assert [path for path in (tmp_path / "backups").rglob(FILE) if path.stat().st_size]
        signal.raise_signal(signal.SIGTERM)

    Store(sqlite_in(tmp_path)).close()
    monkeypatch.setattr(backup, "_sync", stop)
    usual = signal.signal(signal.SIGTERM, signal.SIG_DFL)
    assert run("backup", f"{tmp_path}/backups/", "--data", tmp_path) == 128 + signal.SIGTERM
    assert signal.signal(signal.SIGTERM, usual) == signal.SIG_DFL
    assert not list((tmp_path / "backups").iterdir())


def test_what_root_restores_belongs_to_the_folders_owner(tmp_path, monkeypatch):
    Store(sqlite_in(tmp_path)).close()
    (data := tmp_path / "service").mkdir()
    given, chown = [], os.fchown
    if os.geteuid() == 0:
        os.chown(data, 61234, 61235)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(os, "fchown", lambda *call: given.append(call[1:]) or chown(*call))
    assert run("restore", tmp_path / FILE, "--data", data) == 0
    owners = [(path.stat().st_uid, path.stat().st_gid) for path in data.iterdir()]
    assert owners == given == [(data.stat().st_uid, data.stat().st_gid)]
