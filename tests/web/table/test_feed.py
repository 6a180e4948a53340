"""What a page is told, seen without a browser."""

import asyncio
import json
from contextlib import ExitStack

import httpx
import pytest
from starlette.websockets import WebSocket
from support.server import serve
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from alehouse.web.http.auth import COOKIE

TWO = ["human", "human"]
HTTP = httpx.Client(trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))


class Device:
    def __init__(self, server, table_id, secret):
        self.url = f"{server.url}/t/{table_id}"
        self.headers = {"cookie": f"{COOKIE}={secret * 43}"}

    def get(self, path, **query):
        return HTTP.get(self.url + path, params=query, headers=self.headers)

    def post(self, path, **body):
        return HTTP.post(self.url + path, json=body, headers=self.headers)

    def listen(self):
        url = f"ws{self.url.removeprefix('http')}/socket?first=true"
        return connect(url, additional_headers=self.headers, proxy=None)


def table(server, game, people="ab"):
    """A device for each of `people`, seated, and then a spectator's."""
    made = HTTP.post(f"{server.url}/api/tables", json={"game": game, "seats": TWO}).json()
    devices = [Device(server, made["id"], secret) for secret in f"{people}z"]
    for device, name in zip(devices[:2], ["Anna", "Bob"], strict=True):
        device.post("/join", name=name, key=name).raise_for_status()
    return devices


def deal(*hand):
    return [f"card {card}" for card in (1, 1, 2, 2, 3, *hand, "sword", 3)]


def all_told(folder, hand, people, onlookers):
    """Every answer to some devices of a Booty table, even when they ask for Bob's seat."""
    with serve(folder, chance=deal(*hand)) as server, ExitStack() as stack:
        devices = table(server, "booty", people)
        told = []
        for device, asks_as in ((devices[number], seat) for number, seat in onlookers):
            told.append(stack.enter_context(device.listen()).recv())
            told += [device.get(path).text for path in ("", "/replay")]
            told.append(device.get("/updates", first=True, seat=asks_as).text)
            told.append(device.get("/detail", pick="card:5", seat=asks_as).text)
            told += [device.get("/replay/frame", at=at).text for at in range(13)]
        return [text.replace(devices[0].url[-12:], "ID") for text in told]


@pytest.mark.parametrize(
    ("people", "onlookers", "same"),
    [("ab", [(0, 1), (2, 1)], True), ("aa", [(0, 0)], True), ("ab", [(1, 1)], False)],
    ids=["the other seat and a spectator", "a shared device", "the hand's owner"],
)
def test_only_its_owner_can_tell_one_hand_from_another(tmp_path, people, onlookers, same):
    one = all_told(tmp_path / "one", (5, 5, 5, 6, 6), people, onlookers)
    other = all_told(tmp_path / "other", (4, 4, 4, 4, "sword"), people, onlookers)
    assert (one == other) is same


def test_a_socket_gets_only_what_changed_and_then_beats(server, monkeypatch):
    monkeypatch.setattr("alehouse.web.table.live.BEAT", 0.05)
    anna, _, watcher = table(server, "pig")
    with watcher.listen() as socket:
        first = json.loads(socket.recv())
        assert set(first["frames"][0]["parts"]) == {"plain-table", "plain-moves"}
        assert json.loads(socket.recv(timeout=10)) is None
        anna.post("/move", ply=0, move="roll").raise_for_status()
        update = next(filter(None, map(json.loads, socket)))
    assert [frame["ply"] for frame in update["frames"]] == [1, 2]
    assert [list(frame["parts"]) for frame in update["frames"]] == [[], ["plain-table"]]
    assert (update["page"], update["log"]) == ({}, None)


def test_a_stalled_spectator_delays_nobody_and_is_dropped(server, monkeypatch):
    anna, bob, watcher = table(server, "pig")
    send = WebSocket.send_text

    async def stall_the_watcher(socket, text):
        if socket.headers["cookie"] == watcher.headers["cookie"]:
            await asyncio.Event().wait()
        await send(socket, text)

    monkeypatch.setattr(WebSocket, "send_text", stall_the_watcher)
    monkeypatch.setattr("alehouse.web.table.live.STALLED", 600)
    with watcher.listen(), bob.listen() as socket:
        socket.recv(timeout=10)
        anna.post("/move", ply=0, move="roll").raise_for_status()
        assert next(filter(None, map(json.loads, socket)))["ply"] == 2
    monkeypatch.setattr("alehouse.web.table.live.STALLED", 0.01)
    with watcher.listen() as stalled, pytest.raises(ConnectionClosed):
        stalled.recv(timeout=10)


def test_a_poll_is_empty_until_there_is_news_and_a_stray_one_syncs_in_full(server):
    anna, bob, _ = table(server, "pig")
    cursor = bob.get("/updates").json()["cursor"]
    assert bob.get("/updates", **cursor).status_code == 204
    anna.post("/move", ply=0, move="roll")
    assert len(bob.get("/updates", **cursor).json()["frames"]) == 2
    update = bob.get("/updates", since=999).json()
    assert len(update["frames"]) == 1
    assert update["log"] == [{"text": "Anna rolled 6.", "seat": 0}]


def test_only_the_last_frame_can_be_played_from_and_only_by_its_seat(server):
    anna, bob, _ = table(server, "pig")
    for ply, move in [(0, "roll"), (2, "roll")]:
        anna.post("/move", ply=ply, move=move).raise_for_status()
    frames = anna.get("/updates", since=0).json()["frames"]
    assert [frame["yours"] for frame in frames] == [False, False, False, True]
    assert ["data-move" in str(frame["parts"]) for frame in frames] == [False, False, False, True]
    assert "data-move" not in bob.get("/updates", first=True).text


def test_a_seat_is_handed_to_a_bot_once_patience_has_run_out(tmp_path):
    with serve(tmp_path, patience=0) as server:
        anna, bob, watcher = table(server, "pig")
        offers = [
            device.get("/updates").json()["page"]["table-quick"] for device in (anna, bob, watcher)
        ]
        assert ["handover" in offer for offer in offers] == [False, True, False]
        assert bob.post("/handover", seat=0).status_code == 204
        assert "Take my seat back" in anna.get("/updates").text


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/resign", {"seat": 9}, 403),
        ("/resign", {"seat": 1, "sure": True}, 403),
        ("/invite", {"seat": 1}, 403),
        ("/claim", {"token": "x"}, 404),
        ("/move", {"ply": "x"}, 422),
        ("/rematch", {}, 409),
    ],
)
def test_a_bad_action_is_refused_with_a_reason(server, path, body, status):
    answer = table(server, "pig")[0].post(path, **body)
    assert (answer.status_code, set(answer.json())) == (status, {"code", "message"})


@pytest.mark.parametrize("at", [-1, 1])
def test_a_replay_has_no_frame_beyond_the_game(server, at):
    assert table(server, "pig")[0].get("/replay/frame", at=at).status_code == 404


def test_a_move_that_cannot_be_read_is_refused(server):
    anna, *_ = table(server, "pig")
    refused = anna.post("/move", ply="first", move="roll")
    assert (refused.status_code, refused.json()["code"]) == (422, "invalid")
    assert refused.json()["message"].startswith("ply: should be a whole number")


def test_boards_are_squeezed_for_the_network(server):
    anna, *_ = table(server, "pig")
    with anna.listen() as socket:
        assert "permessage-deflate" in socket.response.headers["sec-websocket-extensions"]
        assert json.loads(socket.recv(60))["frames"]
