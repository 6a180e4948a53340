from contextlib import contextmanager

import httpx
import psutil
import pytest
from fastapi import Request
from support.server import NETWORK, Command, serve, wait_for

from alehouse import InputError
from alehouse.cli.serve import _announce
from alehouse.web.http.services import SharingDep
from alehouse.web.server.settings import Settings


@pytest.fixture
def client():
    with httpx.Client(trust_env=False, verify=False, timeout=120) as client:
        yield client


@contextmanager
def sharing_server(data, **settings):
    with serve(data, **settings) as server:

        @server.app.get("/probe/address")
        async def address(request: Request, sharing: SharingDep):
            return [sharing.address(request), sharing.may_share(request)]

        @server.app.post("/probe/share")
        async def share(request: Request, sharing: SharingDep):
            return await sharing.share(request)

        yield server


def test_sharing_starts_without_a_restart(tmp_path, client):
    with sharing_server(tmp_path) as server:
        shared = f"http://{NETWORK}:{server.port}"
        assert client.get(f"{server.url}/probe/address").json() == [None, True]
        with pytest.raises(httpx.ConnectError):
            client.get(f"{shared}/healthz")
        for proxied in ({"x-forwarded-for": "127.0.0.1"}, {"via": "p"}, {"host": "localhost:1"}):
            assert client.post(f"{server.url}/probe/share", headers=proxied).status_code == 403
        assert [client.post(f"{server.url}/probe/share").json() for _ in "12"] == [shared] * 2
        assert client.get(f"{shared}/healthz").is_success
        assert client.get(f"{server.url}/probe/address").json()[0] == shared


def test_sharing_with_no_network_suggests_a_hotspot(tmp_path, client):
    with sharing_server(tmp_path, interfaces=list) as server:
        assert "hotspot" in client.post(f"{server.url}/probe/share").json()["message"]


def test_a_public_address_is_used_in_links_and_rules_out_sharing(tmp_path, client):
    with sharing_server(tmp_path, public_url="https://club.test/games") as server:
        answer = client.get(f"{server.url}/probe/address")
        assert answer.json() == ["https://club.test/games", False]


def test_share_prints_the_address_and_its_code(tmp_path, capsys):
    with serve(tmp_path, share=True) as server:
        _announce(server)
    printed = capsys.readouterr().out
    assert f"http://{NETWORK}:{server.port}/" in printed
    assert printed.count("█") > 100


@pytest.mark.parametrize(
    "url", ["club.test", "ftp://club.test", "http://", "http://a:b", "http://["]
)
def test_a_bad_public_address_is_refused(url):
    with pytest.raises(InputError, match="must look like"):
        Settings(public_url=url)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_killed_server_leaves_no_worker_and_the_next_plays_on(tmp_path, client):
    with Command(tmp_path, "serve") as server:
        process, url = server.process, server.url
        body = {"game": "pig", "seats": ["easy", "easy"], "rules": {"target": 30}}
        table_id = client.post(f"{url}/api/tables", json=body).json()["id"]
        workers = wait_for(psutil.Process(process.pid).children)
        process.kill()
        wait_for(lambda: all(map(is_gone, workers)))

    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o700)
    with Command(tmp_path, BROWSER=str(browser)) as server:
        process, url = server.process, server.url
        wait_for(lambda: client.get(f"{url}/api/tables/{table_id}").json()["winners"])
        wait_for((tmp_path / "opened").exists)
        process.terminate()
        assert process.wait(120) == 0
        assert (tmp_path / "opened").read_text() == f"{url}/\n"
        assert table_id not in process.stdout.read() + server.errors()
