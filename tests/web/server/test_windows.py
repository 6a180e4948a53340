"""What goes wrong on Windows, brought about here."""

import mimetypes
import socket
from pathlib import Path

import httpx
import pytest
import uvloop
from support.server import NETWORK, client_of, listen, serve, sit_down, update, wait_for

from alehouse import web
from alehouse.web.server.windows import MEDIA_TYPES
from alehouse.web.serving import Server

STATIC = Path(web.__file__).with_name("static")


def test_no_file_is_typed_by_the_registry(tmp_path, monkeypatch):
    files = {path.suffix: path for path in STATIC.rglob("*.*") if path.suffix != ".LICENSE"}
    mimetypes.init()
    for suffix in files:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/x-registry")
    assert mimetypes.guess_type("table.js")[0] == "text/x-registry"
    with serve(tmp_path) as server, client_of(server.url) as client:
        for suffix, path in files.items():
            answer = client.get(f"/static/{path.relative_to(STATIC).as_posix()}")
            assert answer.headers["content-type"].partition(";")[0] == MEDIA_TYPES[suffix]


@pytest.mark.parametrize("step", ["sock_accept", "connect_accepted_socket"])
def test_a_connection_that_is_reset_does_not_close_the_listener(step, tmp_path, monkeypatch):
    faults = [OSError(22, "The specified network name is no longer available")]

    def once_reset(loop, *arguments):
        if faults:
            raise faults.pop()
        return getattr(uvloop.loop.Loop, step)(loop, *arguments)

    monkeypatch.setattr(uvloop.Loop, step, once_reset, raising=False)
    monkeypatch.setattr(Server, "accepts_by_hand", True)
    with serve(tmp_path, share=True) as server, client_of(server.url) as client:
        socket.create_connection(("127.0.0.1", server.port)).close()
        wait_for(lambda: not faults)
        table, (anna, _) = sit_down(client)
        with listen(f"http://{NETWORK}:{server.port}", table, anna) as feed:
            assert update(feed)
    with client_of(server.url) as client, pytest.raises(httpx.ConnectError):
        client.get("/healthz")
