"""People get the board that plays best. Programs and saved addresses keep the library's."""

import re

import pytest
from support import pdf
from support.server import wait_for

import alehouse
from alehouse.screen import rule_fields

OURS = alehouse.load("booty", rules=alehouse.load("booty").table_rules).start().view(0).to_json()
NEW = OURS["rows"], OURS["jolly_rogers"]
OLD = 9, ["a1", "b9", "c1", "d9", "e1", "f9"]


def board_at(client, answer):
    table = answer.headers.get("location", "").rpartition("/")[2] or answer.json()["id"]
    view = client.get(f"/api/tables/{table}").json()["view"]
    return view["rows"], view["jolly_rogers"]


def test_play_now_has_the_new_board_and_the_api_the_old(client):
    assert board_at(client, client.post("/games/booty/play")) == NEW != OLD
    body = {"game": "booty", "seats": ["human"] * 2}
    assert board_at(client, client.post("/api/tables", json=body)) == OLD
    rules = next(g for g in client.get("/api/games").json() if g["name"] == "booty")["table_rules"]
    assert board_at(client, client.post("/api/tables", json=body | {"rules": rules})) == NEW


@pytest.mark.parametrize(
    ("named", "board"),
    [
        ({}, NEW),
        ({"rule-coins": "6"}, NEW),
        ({"rule-rows": "9"}, OLD),
        ({"rule-columns": "6"}, OLD),
    ],
)
def test_naming_any_rule_of_the_board_leaves_all_of_it_unselected(client, named, board):
    answer = client.post("/games/booty/new", data={"seat": ["me", "human"], **named})
    assert board_at(client, answer) == board


def test_a_fresh_position_has_the_new_board_and_a_saved_one_keeps_its_own(client):
    def rows(query):
        page = client.get(f"/games/booty/position{query}", follow_redirects=True)
        return int(re.search(r'value="(\d+)"[^>]*id="rule-rows"', page.text)[1])

    assert (rows(""), rows("?hand=1,2,3,4,5")) == (NEW[0], OLD[0])


def test_only_a_departure_from_what_is_preselected_is_unusual():
    def unusual(rules):
        game = alehouse.load("race", rules=rules)
        return [(field.title, field.shown) for field in rule_fields.unusual(game)]

    assert unusual({"even_start": True}) == []
    assert unusual({}) == [("Even start", "off")]


def test_the_kit_has_the_new_board(client):
    def kit():
        answer = client.get("/games/booty/kit.pdf", follow_redirects=True)
        return answer.status_code == 200 and answer.content

    text = pdf.read(wait_for(kit))[0].pieces[0].text
    assert all(square in text for square in NEW[1])
