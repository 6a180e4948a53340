"""Slow games as pages and the API show them."""

import re
import time

import pytest
from playwright.sync_api import expect
from support.server import client_of, serve, sit_down

from alehouse.screen.clock import time_left
from alehouse.web.table import live

FORM = {"name": "Anna", "players": 2, "seat": ["me", "human"]}


def set_up(client, days):
    return client.post("/games/pig/new", data={**FORM, "turn_days": days})


def start(server, client, days):
    """The page of a game in which the client's turn it is."""
    page = set_up(client, days).headers["location"]
    with client_of(server.url) as ben:
        ben.post(f"{page}/join", json={"name": "Ben"}).raise_for_status()
    return page


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (3 * 86_400 - 5, "2 days 23 hours left"),
        (86_400 + 99, "1 day left"),
        (3_700, "1 hour left"),
        (3_590, "59 minutes left"),
        (30, "1 minute left"),
        (-1, "Time is up"),
    ],
)
def test_the_time_left(seconds, words):
    assert time_left(time.time() + seconds) == words


def test_the_lobby_tells_of_the_time_that_was_chosen(client):
    page = set_up(client, 3).headers["location"]
    lobby = client.get(f"{page}/updates").json()["page"]["table-lobby"]
    assert "each turn may take 3 days" in lobby
    refused = set_up(client, 2)
    assert (refused.status_code, "a day or three days" in refused.text) == (422, True)
    ordinary = set_up(client, 0).headers["location"]
    assert "table-clock" not in client.get(ordinary).text
    assert "table-time" not in client.get(f"{ordinary}/updates").json()["page"]


def test_the_api_gives_the_deadline_and_a_rematch_keeps_the_time(client):
    url, (anna, _) = sit_down(client, turn_days=1)
    state = client.get(url).json()
    assert state["turn_days"] == 1
    assert state["deadline"] == pytest.approx(time.time() + 86_400, abs=60)
    assert client.post(f"{url}/resign", headers=anna).json()["deadline"] is None
    rematch = client.post(f"{url}/rematch", headers=anna).json()["id"]
    assert client.get(f"/api/tables/{rematch}").json()["turn_days"] == 1
    state = client.get(sit_down(client)[0]).json()
    assert (state["turn_days"], state["deadline"]) == (0, None)


def test_the_home_page_puts_the_most_pressing_first_and_folds_none_of_them(server, client, later):
    old = start(server, client, 3)
    later(60)
    day, three, ordinary = (start(server, client, days) for days in (1, 3, 0))
    lobby = set_up(client, 1).headers["location"]
    shown, _, folded = client.get("/").text.partition("1 more")
    assert re.findall(r'href="(/t/\w+)"', shown) == [old, day, three, ordinary]
    assert re.findall(r"\d[\w ]+ left", shown)[:2] == ["11 hours left", "23 hours left"]
    assert lobby in folded
    assert [f"/t/{id}" for id in client.get(f"{old}/next").json()] == [day, three, ordinary]


def test_the_clock_keeps_up_and_a_move_leads_to_the_next_game(visit, tmp_path, later, monkeypatch):
    monkeypatch.setattr(live, "BEAT", 0.1)
    with serve(tmp_path, chance=["die 6"] * 9) as server, client_of(server.url) as client:
        first, second = (server.url + start(server, client, days) for days in (1, 3))
        anna, watcher = visit(), visit()
        cookies = [{"name": n, "value": v, "url": server.url} for n, v in client.cookies.items()]
        anna.context.add_cookies(cookies)
        anna.open(server, first).wait("yours")
        clock = watcher.open(server, first).page.locator("#table-time")
        expect(clock).to_have_text("Anna 23 hours left")
        later(23.5)
        expect(clock).to_have_text(re.compile("Anna 2. minutes left"))
        expect(anna.page.get_by_role("link", name="Next game")).to_be_hidden()
        anna.play("roll")
        anna.play("hold")
        expect(clock).to_have_text("Ben 23 hours left")
        anna.press("Next game")
        anna.page.wait_for_url(second)
