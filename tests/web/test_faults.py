"""Real servers, killed and stopped, with their disk full and their database gone."""

import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from support.crashes import Ordeal
from support.postgres import Postgres, postgres
from support.server import Command, client_of, listen, refusal, serve, sit_down, update, wait_for
from websockets.exceptions import ConnectionClosed


def test_three_kills_under_play_lose_nothing(tmp_path, database):
    assert Ordeal(tmp_path, database).run(kills=3).moves >= 15


def test_players_at_two_servers_see_each_others_moves(tmp_path):
    options = {"database": postgres().empty(), "chance": ["die 1"] * 2}
    with (
        serve(tmp_path, **options) as one,
        serve(tmp_path, **options) as two,
        client_of(one.url) as here,
        client_of(two.url) as there,
    ):
        url, (anna, ben) = sit_down(here)
        with listen(one.url, url, anna) as annas, listen(two.url, url, ben) as bens:
            for ply, client, seat in [(0, here, anna), (2, there, ben)]:
                assert update(annas)["ply"] == update(bens)["ply"] == ply
                client.post(f"{url}/moves", json={"ply": ply, "move": "roll"}, headers=seat)
            assert update(annas)["ply"] == update(bens)["ply"] == 4
    assert not list(tmp_path.iterdir())


def refuses_and_goes_on(server, fault, cause):
    """During `fault` a move is refused and nobody hears of it. Afterwards it is made once."""
    with client_of(server.url) as client:
        url, (anna,) = sit_down(client, players=1, bots=["random"])

        def roll():
            return client.post(f"{url}/moves", json={"ply": 0, "move": "roll"}, headers=anna)

        with listen(server.url, url) as watcher:
            assert update(watcher)["ply"] == 0
            with fault:
                for answer in (roll(), roll()):
                    assert refusal(answer) == (503, "storage_failed")
                    assert cause in answer.json()["message"]
                assert client.get("/healthz").is_success
            wait_for(lambda: roll().is_success)
            assert [frame["ply"] for frame in update(watcher)["frames"]][:2] == [1, 2]
        assert client.get(f"{url}/record").json()["moves"][0] == "roll"


def test_a_full_disk_refuses_moves_until_there_is_room(tmp_path):
    # A disk of 1 MB that only the server sees. Making one needs no root where users may unshare.
    mount = f'mount -t tmpfs -o size=1m tmpfs "{tmp_path}" && exec "$@"'
    under = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, "sh"]
    if subprocess.run(["env", *under, "true"], stderr=subprocess.DEVNULL).returncode:
        pytest.skip("the full-disk test needs to mount with unshare, which this user can't")

    @contextmanager
    def full(filler):
        with suppress(OSError):
            filler.write_bytes(bytes(2**21))
        yield
        filler.unlink()

    with Command(tmp_path, "serve", under=under) as server:
        filler = Path(f"/proc/{server.process.pid}/root{tmp_path}/filler")
        refuses_and_goes_on(server, full(filler), "disk is full")
        assert "Traceback" not in server.errors()


def test_a_database_that_crashes_or_freezes_refuses_moves_until_it_is_back(tmp_path, monkeypatch):
    @contextmanager
    def crashed():
        own.stop()
        yield
        own.start()

    @contextmanager
    def frozen():
        leader = psutil.Process(own.process.pid)
        leader.suspend()
        family = [leader, *leader.children()]
        try:
            for process in family:
                process.suspend()
            with monkeypatch.context() as impatient:
                impatient.setattr("alehouse.tables.storage.threads.LONGEST_WAIT", 0.1)
                yield
        finally:
            for process in family:
                process.resume()

    postgres()  # skips if there is none
    with closing(Postgres("fsync=off")) as own, serve(tmp_path, database=own.url) as server:
        refuses_and_goes_on(server, frozen(), "can't reach")
        refuses_and_goes_on(server, crashed(), "can't reach")


def test_settings_come_from_the_environment_and_sigterm_is_a_clean_stop(tmp_path):
    settings = {"ALEHOUSE_LIMIT": "tables=1 hints=0", "ALEHOUSE_TRUST_PROXY": "127.0.0.8/29"}
    with Command(tmp_path, "serve", **settings) as server, client_of(server.url) as client:
        url, _ = sit_down(client)
        assert refusal(client.post("/api/tables", json={})) == (429, "too_many")
        with listen(server.url, url) as watcher:
            update(watcher)
            server.process.terminate()
            with pytest.raises(ConnectionClosed, match="service restart"):
                update(watcher)
        assert (server.process.wait(120), server.errors()) == (0, "")
    assert [path.name for path in tmp_path.iterdir()] == ["alehouse.sqlite3"]
