import json

import httpx
import pytest

import alehouse
from alehouse.games.race.map import export_map, our_map


@pytest.fixture
def visitor(server):
    with httpx.Client(base_url=server.url, headers={"accept": "text/html"}) as client:
        yield client


def table_behind(visitor, answer):
    assert answer.status_code == 303, answer.text
    return visitor.get(f"/api/tables/{answer.headers['location'].split('/')[2]}").json()


def set_up(visitor, game, files=None, **form):
    return visitor.post(f"/games/{game}/new", data={"seat": ["me", "human"], **form}, files=files)


@pytest.mark.parametrize("name", alehouse.game_names())
def test_every_game_is_offered_with_its_rules_and_a_form_of_its_house_rules(visitor, name):
    game = alehouse.load(name)
    assert f'action="/games/{name}/play"' in visitor.get("/").text
    assert "House rules" in visitor.get(f"/games/{name}").text
    form = visitor.get(f"/games/{name}/new").text
    assert all(f'name="rule-{rule}"' in form for rule in game.Rules.model_fields)


@pytest.mark.parametrize(
    ("game", "rule", "value"), [("booty", "turn_limit", 60), ("race", "days", [24])]
)
def test_play_now_starts_a_short_game_against_a_bot(visitor, game, rule, value):
    table = table_behind(visitor, visitor.post(f"/games/{game}/play"))
    assert (table["status"], table["you"], table["rules"][rule]) == ("playing", 0, value)


def test_the_form_sets_the_seats_and_the_rules(visitor):
    rules = {"rule-target": "7", "rule-green": "2, 2, 1, 1", "rule-shields_score": "false"}
    rules["rule-raid_collapses"] = ["false", "true"]
    seats = ["easy", "me", "human", "best", "best"]
    table = table_behind(visitor, set_up(visitor, "buccaneers", players=3, seat=seats, **rules))
    assert (table["status"], table["you"], len(table["seats"])) == ("waiting", 1, 3)
    assert alehouse.load("buccaneers", 3, table["rules"]).rules.changed() == {
        "target": 7,
        "green": [2, 2, 1, 1],
        "shields_score": False,
        "raid_collapses": True,
    }


def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(visitor):
    answer = set_up(visitor, "buccaneers", name="<b>A</b>", **{"rule-green": "6,6,6,6"})
    assert answer.status_code == 422
    assert "must add up to 6" in answer.text.split('id="rule-green"')[1].split('id="rule-blue"')[0]
    assert 'value="6,6,6,6"' in answer.text
    assert 'value="&lt;b&gt;A&lt;/b&gt;"' in answer.text


def test_a_map_is_an_upload_and_never_a_path(visitor, tmp_path):
    export_map(our_map(), tmp_path)
    assert "not a path" in set_up(visitor, "race", **{"rule-map": str(tmp_path)}).text
    edited = [
        ("rule-map", (file.name, file.read_bytes().replace(b"Tilquin", b"Our Local")))
        for file in tmp_path.iterdir()
    ]
    table = table_behind(visitor, set_up(visitor, "race", files=edited))
    assert "Our Local" in [place["name"] for place in table["rules"]["map"]["places"]]


def test_home_lists_a_visitors_own_games_and_remembers_their_name(visitor, server):
    link = set_up(visitor, "booty", name="<b>A</b>").headers["location"]
    home = visitor.get("/").text
    assert f'href="{link}"' in home
    assert "Waiting for players" in home
    assert "&lt;b&gt;A&lt;/b&gt;" in home
    assert link not in httpx.get(server.url).text


RECORD = {
    "game": "buccaneers",
    "players": 2,
    "names": ["Anna", "Bot"],
    "played_by": [{"seat": 1, "player": "easy"}],
    "moves": ["draw green green red", "roll green:jug green:jug red:skull"],
}


def open_record(visitor, text, then="replay"):
    return visitor.post("/records", data={"then": then}, files={"file": ("mine.json", text)})


def test_a_record_opens_to_replay_or_to_play_on(visitor):
    saved = json.dumps(RECORD).encode("utf-16")
    assert open_record(visitor, saved).headers["location"].endswith("/replay")
    table = table_behind(visitor, open_record(visitor, saved, "play"))
    assert (table["status"], table["view"]["at_stake"]) == ("playing", 2)
    assert "stop" in table["moves"]


def test_a_cut_off_record_says_so(visitor):
    answer = open_record(visitor, json.dumps(RECORD)[:-9].encode())
    assert answer.status_code == 422
    assert "line 1: the file is cut off" in answer.text


def test_an_unknown_game_lists_the_right_ones(visitor):
    answer = visitor.get("/games/chess")
    assert answer.status_code == 404
    assert "buccaneers" in answer.text
