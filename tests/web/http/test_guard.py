import pytest
from fastapi import Request, WebSocket
from fastapi.responses import HTMLResponse
from support.server import serve
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from alehouse.tables.model import Caller
from alehouse.web.http.auth import COOKIE, CallerDep
from alehouse.web.http.guard import LARGEST_BODY

TABLE = {"game": "pig", "seats": ["human", "human"]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    options = {"public_url": "HTTPS://Club.test:443/games/", "allowed_hosts": ["pub.test"]}
    with serve(tmp_path_factory.mktemp("data"), **options) as server:

        @server.app.get("/probe/page")
        async def page(request: Request, caller: CallerDep):
            return HTMLResponse(caller.holder)

        @server.app.get("/probe/crash")
        async def crash():
            raise KeyError("card 4")

        @server.app.websocket("/probe/socket")
        async def socket(websocket: WebSocket, caller: CallerDep):
            await websocket.accept()
            await websocket.send_text(caller.holder or "nobody")

        yield server


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *[
            (host, 200)
            for host in ("localhost:1", "[::1]:80", "127.0.0.2", "PUB.test", "club.test")
        ],
        *[(host, 400) for host in ("other.test", "localhost.other.test", "a@localhost", "[")],
        *[(host, 400) for host in ("localhost/x", "localhost:x")],
    ],
)
def test_only_our_own_names_are_answered(client, host, status):
    assert client.get("/healthz", headers={"host": host}).status_code == status


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://pub.test", 200),
        ("https://club.test", 200),
        ("http://pub.test:81", 403),
        ("http://other.test", 403),
        ("null", 403),
    ],
)
def test_only_our_own_pages_may_post(client, origin, status):
    headers = {"host": "pub.test", "origin": origin}
    assert client.post("/api/tables", json=TABLE, headers=headers).status_code == status


def test_a_socket_is_checked_and_knows_its_caller(server):
    url = f"{server.url.replace('http', 'ws')}/probe/socket"
    with pytest.raises(InvalidStatus, match="403"), connect(url, origin="null", proxy=None):
        pass
    for headers, holder in [
        ({}, "nobody"),
        ({"cookie": f"{COOKIE}={'d' * 43}"}, Caller.of("d" * 43).holder),
        ({"authorization": "bearer token"}, Caller.of("token").holder),
    ]:
        with connect(url, additional_headers=headers, proxy=None) as socket:
            assert socket.recv() == holder


def test_a_browser_is_known_from_its_first_page(client):
    first = client.get("/probe/page")
    assert first.text == client.get("/probe/page").text == Caller.of(client.cookies[COOKIE]).holder
    assert first.headers["set-cookie"].endswith("Path=/games; HttpOnly; SameSite=Lax")
    behind_tls = client.get("/probe/page", headers={"x-forwarded-proto": "https"})
    assert behind_tls.headers["set-cookie"].endswith("; Secure")


@pytest.mark.parametrize(("path", "status"), [("/nowhere", 404), ("/probe/crash", 500)])
def test_a_browser_gets_errors_as_guarded_pages(client, path, status):
    answer = client.get(path, headers={"accept": "text/html"})
    assert (answer.status_code, answer.headers["content-type"][:9]) == (status, "text/html")
    assert "default-src 'none'" in answer.headers["content-security-policy"]
    assert answer.headers["referrer-policy"] == "strict-origin"
    assert "card 4" not in answer.text


def test_a_proxy_may_keep_or_strip_the_sub_path(client, server):
    for root in (server.url, server.url.removesuffix("/games")):
        assert client.get(f"{root}/healthz").is_success
        assert client.get(f"{root}/static/alehouse.css").headers["content-encoding"] == "gzip"


def test_a_large_body_is_refused_with_or_without_its_length(client):
    body = b" " * (LARGEST_BODY + 1)
    for content in (body, iter([body])):
        answer = client.post("/api/tables", content=content)
        assert (answer.status_code, answer.json()["code"]) == (413, "too_large")
