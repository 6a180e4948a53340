"""The home page's lists of a visitor's games."""

import json

from playwright.sync_api import expect

HALF_A_GAME = {"game": "pig", "players": 2, "names": ["You", "\u3164"], "moves": ["roll", "die 4"]}


def open_record(client, then):
    file = {"file": ("half.json", json.dumps(HALF_A_GAME))}
    return client.post("/records", data={"then": then}, files=file)


def test_a_game_is_removed_for_this_browser_only_and_can_be_put_back(server, visit):
    anna = visit().sit(server, "pig", ["human", "human"])
    ben = visit().open(server, anna.url).join("Ben")
    ben.wait("theirs", "yours")
    for visitor in (anna, ben):
        visitor.page.goto(server.url)
    games, remove = anna.page.locator(".my-games a"), "Remove Pig with Ben"
    anna.press(remove)
    expect(anna.page.get_by_role("button", name="Undo")).to_be_focused()
    expect(games).to_have_count(0)
    anna.press("Undo")
    anna.press(remove)
    expect(games).to_have_count(0)
    anna.page.goto(server.url)
    expect(games).to_have_count(0)
    expect(anna.page.get_by_role("heading", level=1)).to_contain_text("Anna")
    ben.page.reload()
    expect(ben.page.locator(".my-games a")).to_have_count(1)
    anna.open(server, anna.url).wait("yours", "theirs")


def test_half_a_record_is_unfinished(client):
    table = open_record(client, "replay").headers["location"].removesuffix("/replay")
    home = client.get("/").text
    assert "Your unfinished games" in home
    assert "Your finished games" not in home
    assert client.get(f"{table}/updates").json()["frames"][-1]["headline"] == "Unfinished"


def test_a_record_with_names_that_are_now_refused_can_be_played_on(client):
    assert not open_record(client, "play").is_error
