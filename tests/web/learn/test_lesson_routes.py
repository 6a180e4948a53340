import re

import pytest
from support.server import client_of, refusal, serve

from alehouse import ladder, load

OFFER = 'id="lesson-offer"'


def play_now(client, game):
    return client.post(f"/games/{game}/play").headers["location"]


def start(client, game, lesson, **form):
    return client.post(f"/games/{game}/lessons/{lesson}", data=form).headers["location"]


def leave(client, url, choice):
    return client.post(f"{url}/leave-lesson", json={"choice": choice}).json()["go"]


def test_a_lesson_is_offered_once_and_only_to_a_newcomer(client):
    url = play_now(client, "booty")
    assert OFFER in client.get(url).text
    assert OFFER not in client.get(url).text
    assert OFFER not in client.get(play_now(client, "booty")).text
    start(client, "race", "market")
    assert OFFER not in client.get(play_now(client, "race")).text
    client.post("/games/buccaneers/new", data={"seat": ["me", "easy"], "players": 2})
    assert OFFER not in client.get(play_now(client, "buccaneers")).text


def test_taking_the_offer_leaves_no_game_in_the_list(client):
    url = play_now(client, "booty")
    assert url in client.get("/").text
    lesson = start(client, "booty", "basics", instead_of=url.removeprefix("/t/"))
    home = client.get("/").text
    assert url not in home
    assert lesson not in home


def test_the_home_page_starts_a_games_first_lesson(client):
    (action,) = re.findall(r'action="(/games/race/lessons/[^"]*)"', client.get("/").text)
    url = client.post(action).headers["location"]
    assert "Tour breweries" in client.get(f"{url}/updates").json()["page"]["table-speech"]


def test_a_game_without_lessons_shows_none(client):
    url = play_now(client, "pig")
    assert OFFER not in client.get(url).text
    assert "/games/pig/lessons" not in client.get("/").text
    assert 'id="lessons"' not in client.get("/games/pig").text
    assert refusal(client.post("/games/pig/lessons/basics")) == (404, "no_lesson")
    left = client.post(f"{url}/leave-lesson", json={"choice": "play"})
    assert refusal(left) == (404, "no_lesson")


@pytest.mark.parametrize(
    ("lesson", "expansions"),
    [("trip", [False, False]), ("market", [True, False]), ("dice-master", [True, True])],
)
def test_the_game_that_follows_has_only_what_was_taught(client, lesson, expansions):
    url = leave(client, start(client, "race", lesson), "play")
    table = client.get(url.replace("/t/", "/api/tables/")).json()
    assert [table["rules"]["market"], table["rules"]["dice_master"]] == expansions
    assert [seat["player"] for seat in table["seats"]] == ["human", ladder(load("race"))[0]]


def test_a_lesson_outlasts_a_restart_and_shows_no_hidden_card(tmp_path, database):
    with serve(tmp_path, database=database) as server, client_of(server.url) as client:
        url, cookies = start(client, "booty", "basics"), client.cookies
        for task in "01":
            client.post(f"{url}/choose", json={"ply": 12, "choice": task}).raise_for_status()
        client.post(f"{url}/move", json={"ply": 12, "move": "play 2 c5"}).raise_for_status()
    with serve(tmp_path, database=database) as server, client_of(server.url) as client:
        assert client.get(url.replace("/t/", "/api/tables/")).json()["view"]["hand"] == []
        client.cookies = cookies
        assert "a fair slide" in client.get(f"{url}/updates").json()["page"]["table-speech"]
        client.post(f"{url}/move", json={"ply": 12, "move": "play 3 b5"}).raise_for_status()
        assert "2 cards a turn" in client.get(f"{url}/updates").json()["page"]["table-speech"]
