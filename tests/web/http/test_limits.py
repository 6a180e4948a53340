import socket
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import httpx
import pytest
from support.server import bearer, client_of, listen, refusal, serve, sit_down, update, wait_for
from websockets.exceptions import ConnectionClosed, InvalidStatus

from alehouse import InputError
from alehouse.web import serving
from alehouse.web.http import limits
from alehouse.web.server import protocol
from alehouse.web.server.settings import Limits, Settings

SCARCE = ("hints", "effects", "tables", "uploads", "reviews", "kits")
PUB, HOME = ({"x-forwarded-for": f"127.0.1.{n}"} for n in (1, 2))


@pytest.fixture
def clock(monkeypatch):
    """The limits' own, which stands still until a test moves it."""
    clock = SimpleNamespace(now=1.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    return clock


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    few = Limits(**dict.fromkeys(SCARCE, 2), sockets=10, all_sockets=12)
    data = tmp_path_factory.mktemp("data")
    with (
        serve(data, limits=few, proxies=["127.0.0.8/29"]) as server,
        client_of(server.url) as client,
    ):
        yield server, client


def from_address(number):
    return {"x-forwarded-for": f"127.0.2.{number}"}


@pytest.mark.parametrize(
    ("number", "kind", "method", "path"),
    [
        (1, "tables", "POST", "/api/tables"),
        (2, "tables", "POST", "/games/none/play"),
        (3, "tables", "POST", "/games/none/new"),
        (4, "tables", "POST", "/t/a/rematch"),
        (5, "uploads", "POST", "/records"),
        (6, "hints", "GET", "/api/tables/a/hint"),
        (7, "hints", "GET", "/t/a/hint"),
        (9, "kits", "GET", "/games/none/kit.pdf"),
        (10, "effects", "POST", "/games/none/effects"),
        (8, "reviews", "GET", "/t/{}/review/report"),
    ],
)
def test_past_a_limit_one_address_is_refused_and_told_how_long(
    strict, clock, number, kind, method, path
):
    def ask(table, number=number):
        strict[1].cookies.clear()
        return strict[1].request(method, path.format(table), headers=from_address(number))

    assert 429 not in (ask("a").status_code, ask("b").status_code)
    refused = ask("c")
    assert refusal(refused) == (429, "too_many")
    assert f"too many {kind}" in refused.json()["message"]
    assert int(refused.headers["retry-after"]) in range(1, 3601)
    assert ask("c", number + 100).status_code != 429
    assert (ask("a").status_code != 429) == (kind == "reviews"), "a review is counted once"


def test_a_route_that_posts_must_declare_its_allowance():
    with pytest.raises(TypeError, match="/cheers must declare its allowance"):
        limits.new_router().post("/cheers")(lambda: None)


def test_a_large_body_is_an_upload_and_other_work_is_no_move(tmp_path, clock):
    few = Limits(uploads=1, moves=1)
    with serve(tmp_path, limits=few) as server, client_of(server.url) as client:
        assert [client.post("/games/none/effects").status_code for _ in "12"] == [404, 404]
        large = [client.post("/api/tables", content=b" " * 2 * limits.LARGE) for _ in "12"]
        assert [answer.status_code for answer in large] == [422, 429]
        assert "too many uploads" in large[1].text


def test_one_device_cannot_use_up_its_pubs_share_and_the_wait_ends(tmp_path, clock):
    with serve(tmp_path, limits=Limits(moves=10)) as server, client_of(server.url) as client:

        def move(token, **headers):
            return client.post("/t/a/move", headers=bearer(token) | headers, json={})

        assert [move("runaway").status_code for _ in range(12)] == [422] * 2 + [429] * 10
        assert move("neighbour").status_code == 422
        page = move("runaway", accept="text/html")
        assert (page.status_code, "again in 60 seconds" in page.text) == (429, True)
        clock.now += int(page.headers["retry-after"])
        assert move("runaway").status_code == 422


def test_only_a_trusted_proxy_may_say_who_is_asking(strict, clock):
    def refused(proxy, *visitors):
        transport = httpx.HTTPTransport(local_address=proxy, verify=False)
        with client_of(strict[0].url, transport=transport) as client:
            posts = [client.post("/api/tables", headers={"x-forwarded-for": v}) for v in visitors]
        return posts[-1].status_code == 429

    assert not refused("127.0.0.9", "127.0.3.1", "127.0.3.2", "127.0.3.3")
    assert refused("127.0.0.99", "127.0.3.4", "127.0.3.5", "127.0.3.6")
    assert refused("127.0.0.9", *(f"127.0.3.{n}, 127.0.3.7" for n in (8, 9, 10)))
    assert refused("127.0.0.9", "2001:db8::1", "2001:db8::2", "2001:db8::3")


def test_sockets_are_limited_for_a_device_an_address_and_in_all(strict, clock):
    server, client = strict
    url, _ = sit_down(client)
    with ExitStack() as stack:

        def opened(count, headers):
            sockets = []
            with suppress(InvalidStatus):
                while len(sockets) < count:
                    sockets.append(stack.enter_context(listen(server.url, url, headers)))
            return sockets

        assert len(opened(3, PUB | bearer("tabs"))) == 2
        assert len(opened(9, PUB)) == 8
        first, _ = opened(3, HOME)
        first.close()
        wait_for(lambda: opened(1, HOME))


def test_a_whole_pub_behind_one_address_plays_under_the_usual_limits(tmp_path):
    with serve(tmp_path) as server, client_of(server.url, headers=PUB) as client, ExitStack() as es:
        tables = [sit_down(client) for _ in range(30)]
        pages = [
            [es.enter_context(listen(server.url, url, PUB | seat)) for seat in seats]
            for url, seats in tables
        ]
        for (url, seats), (_, other) in zip(tables, pages, strict=True):
            assert update(other)["ply"] == 0
            client.post(f"{url}/moves", json={"ply": 0, "move": "roll"}, headers=seats[0])
            assert update(other)["ply"] == 2


def test_limits_and_proxies_are_read_or_explained():
    assert Limits.read(["Tables = 5,all-sockets=0"]) == Limits(tables=5, all_sockets=0)
    for given, cause in [
        ("beers=1", "choose requests"),
        ("moves", "moves=100"),
        ("moves=-1", "-1"),
    ]:
        with pytest.raises(InputError, match=cause):
            Limits.read([given])
    with pytest.raises(InputError, match="address or a network"):
        Settings(proxies=["*"])


def answer_to(server, request):
    """All that the server says before it hangs up."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=120) as line:
        line.sendall(request)
        with line.makefile("rb") as answer:
            return answer.read()


def test_a_request_or_message_that_is_endless_or_silent_is_cut_off(tmp_path, monkeypatch):
    with serve(tmp_path) as server, client_of(server.url) as client:
        endless = b"GET / HTTP/1.1\r\nx: ".ljust(protocol.LARGEST_HEAD + 1, b"x")
        assert answer_to(server, endless).endswith(b"headers are too large.")
        with listen(server.url, sit_down(client)[0]) as page:
            update(page)
            page.send("x" * (serving.LARGEST_MESSAGE + 1))
            with pytest.raises(ConnectionClosed, match="too big"):
                update(page)
        monkeypatch.setattr(protocol, "LONGEST_SILENCE", 0.05)
        half = b"POST /api/tables HTTP/1.1\r\nhost: localhost\r\ncontent-length: 9\r\n\r\n{"
        for request in (b"", half[:20], half):
            with suppress(ConnectionError):
                assert answer_to(server, request) == b""


def test_a_dead_socket_is_found_by_its_missing_pong(tmp_path, monkeypatch):
    assert serving.PING + serving.PONG < 10
    monkeypatch.setattr(serving, "PING", 0.05)
    monkeypatch.setattr(serving, "PONG", 0.05)
    with serve(tmp_path) as server, client_of(server.url) as client:
        table_id = sit_down(client)[0].rpartition("/")[2]
        handshake = (
            f"GET /t/{table_id}/socket HTTP/1.1\r\nhost: localhost\r\nconnection: upgrade\r\n"
            "upgrade: websocket\r\nsec-websocket-version: 13\r\n"
            f"sec-websocket-key: {'A' * 22}==\r\n\r\n"
        )
        assert b"keepalive ping timeout" in answer_to(server, handshake.encode())
