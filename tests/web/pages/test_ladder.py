"""Climbing a ladder in the browser."""

import re

import pytest
from playwright.sync_api import expect
from support.server import serve, sit_down, wait_for

WIN = ["draw green green green", "roll green:jug green:jug green:jug"]


def suggested(client):
    select = client.get("/").text.partition('aria-label="Opponent in Beer Buccaneers"')[2]
    return re.findall(r'value="(\w+)" selected', select.partition("</select>")[0])


@pytest.fixture
def server(tmp_path):
    with serve(tmp_path, chance=WIN) as running:
        yield running


def won_against(client, level):
    form = {"seat": ["me", level], "rule-target": "1", "hints": "on"}
    url = client.post("/games/buccaneers/new", data=form).headers["location"]
    client.post(f"{url}/move", json={"ply": 2, "move": "stop"}).raise_for_status()
    return url


@pytest.mark.parametrize(("beaten", "then"), [("level3", "medium"), ("best", "best")])
def test_the_home_page_suggests_the_next_level_after_a_win(client, beaten, then):
    assert suggested(client) == []
    url = won_against(client, beaten)
    assert suggested(client) == [then]
    result = client.get(f"{url}/updates").json()["page"]["table-result"]
    assert ("Next up" in result) == (beaten != then)


def test_it_stays_at_the_same_level_after_a_loss(client):
    url = client.post("/games/buccaneers/play", data={"level": "level2"}).headers["location"]
    client.post(f"{url}/resign", json={"seat": 0, "sure": True})
    assert suggested(client) == ["level2"]
    assert "Next up" not in client.get(f"{url}/updates").json()["page"]["table-result"]


def test_one_tap_after_a_win_meets_the_next_level_under_the_same_rules(server, client, visit):
    url, page = won_against(client, "easy"), visit().page
    cookies = [{"name": k, "value": v, "url": server.url} for k, v in client.cookies.items()]
    page.context.add_cookies(cookies)
    page.goto(server.url + url)
    page.get_by_role("button", name="Next up: Level 2").click()
    expect(page.locator("#table-seats")).to_contain_text("Level 2 bot")
    table = client.get(f"/api/tables/{page.url.rpartition('/')[2]}").json()
    assert [seat["player"] for seat in table["seats"]] == ["level2", "human"]
    assert table["rules"]["target"] == 1


def test_the_api_lists_the_ladder_and_takes_its_levels(client):
    offer = next(game for game in client.get("/api/games").json() if game["name"] == "buccaneers")
    assert offer["ladder"] == ["easy", "level2", "level3", "medium", "best"]
    url, _ = sit_down(client, "buccaneers", 0, ["level2", "level3"], rules={"target": 2})
    wait_for(lambda: client.get(url).json()["winners"])
    assert client.get(f"{url}/record").json()["names"] == ["Level 2 bot", "Level 3 bot"]
