import re
from html import unescape
from random import Random
from urllib.parse import parse_qsl

import pytest
from support.position import entered

import alehouse
from alehouse.drawing.position import PositionForm

DICE = "players=2&scores=6,8&ramparts=1,3&locked=red:skull&roll=green:jug,green:jug,black:skull"
COINS = "coins=a4,b6,c4,d2,e7,f9&pirate=e5&hand=1,2,4,4,sword&turn=12&discards=3,5"
GAMES = pytest.mark.parametrize(("name", "query"), [("buccaneers", DICE), ("booty", COINS)])


def get(client, name, what, query, **more):
    return client.get(f"/games/{name}/position{what}", params=[*parse_qsl(query), *more.items()])


def frame(client, name, query, **more):
    return get(client, name, "/frame", query, **more).raise_for_status().json()


def test_only_games_with_the_part_offer_the_page(client):
    home = client.get("/").text
    for name, offered in {"buccaneers": True, "booty": True, "race": False, "pig": False}.items():
        link = f"/games/{name}/position"
        assert (link in home, link in client.get(f"/games/{name}").text) == (offered, offered)
        assert client.get(link, follow_redirects=True).status_code == (200 if offered else 404)


def test_the_advice_is_the_librarys_with_the_best_move_marked(client):
    while "waiting" in (answer := get(client, "buccaneers", "/hint", DICE).json()):
        pass
    view = entered("buccaneers", DICE)
    advice = [str(move) for move, _ in alehouse.advise(view.game, view)]
    assert re.findall('data-advised="(.*?)"', answer["panel"]) == advice
    assert "exact" in answer["panel"].lower()
    assert f'marked" data-move="{advice[0]}"' in answer["parts"]["bb-actions"]


@pytest.mark.parametrize(
    ("name", "query", "reason"),
    [
        ("buccaneers", DICE.replace("6,8", "6,10"), "Player 2 would already have won"),
        ("buccaneers", DICE.replace("&scores", "&rule-target=99&scores"), "“Target”"),
        ("booty", COINS.replace("b6", "b4"), "The run on a4, b4 and c4 would have been plundered."),
        ("booty", f"rule-rows=6&{COINS}", "the board ends at f6"),
    ],
)
def test_a_refusal_gives_the_reason_and_keeps_what_was_entered(client, name, query, reason):
    refused = frame(client, name, query)
    assert (refused["state"], refused["query"], refused["parts"]) == ("refused", query, {})
    assert reason in refused["verdict"]
    assert reason in unescape(get(client, name, "", query).text)
    hint = get(client, name, "/hint", query)
    assert hint.status_code == 422
    assert hint.json()["message"].lower() in refused["verdict"].lower()


def test_a_field_that_cannot_be_read_stays_text_and_costs_no_other(client):
    query = COINS.replace("e5", "<i>")
    assert frame(client, "booty", query)["query"] == COINS.replace("&pirate=e5", "")
    page = get(client, "booty", "", query).text
    assert "&lt;i&gt;&#39; is not a square" in page
    assert frame(client, "booty", query, tap="pirate e5")["query"] == COINS


def test_a_turn_is_followed_move_by_move(client):
    query = COINS
    for move in ("play 1 b5", "play sword b4", "pirate a2"):
        after = frame(client, "booty", query, play=move)
        query = after["query"]
    assert query == (
        "coins=a1,b9,c1,d2,e7,f9&pirate=a2&booty=8,6&hand=2,4,4&turn=14&discards=1,3,5,sword"
    )
    assert after["state"] == "unfinished"
    assert get(client, "booty", "/frame", COINS, play="play 6 a1").status_code == 422


def test_a_winning_move_is_told_and_leaves_the_position(client):
    query = DICE.replace("6,8", "9,8")
    after = frame(client, "buccaneers", query, play="stop")
    assert after["query"] == query
    assert "won" in after["told"]
    assert (after["over"], after["verdict"]) == (True, "That wins the game.")


@pytest.mark.parametrize(
    ("more", "verdict"),
    [
        ("booty=14,0", "That wins the game."),
        ("booty=6,8&rule-turn_limit=30", "That ties the game."),
        ("booty=5,9&rule-turn_limit=30", "That loses the game."),
    ],
)
def test_a_move_that_ends_the_game_asks_for_no_other(client, more, verdict):
    query = f"coins=a4,b5,c4&plays=1&hand=1,2,3,4&turn=30&{more}"
    assert frame(client, "booty", query)["verdict"] == "Play your second card."
    after = frame(client, "booty", query, play="play 1 b4")
    assert after["verdict"] == verdict
    assert "data-move" not in "".join(after["parts"].values())


@GAMES
def test_every_tap_on_the_form_is_understood(client, name, query):
    rng, shown = Random(1), frame(client, name, query)
    for _ in range(35):
        taps = re.findall('data-move="(.*?)"', shown["form"])
        verb = rng.choice(sorted({tap.split()[0] for tap in taps}))
        tap = rng.choice([tap for tap in taps if tap.startswith(verb)])
        shown = frame(client, name, shown["query"], tap=tap)
        assert frame(client, name, shown["query"]) == shown


@GAMES
def test_no_query_string_breaks_the_page(client, name, query):
    game, rng = alehouse.load(name), Random(2)
    keys = [*PositionForm.of(game).blank().model_dump(), "players", "tap", "play", "rule-", "x"]
    keys += [f"rule-{rule}" for rule in game.Rules.model_fields]
    values = ["", ",", "0", "-1", "7", "99,0", "9" * 5000, "²", "\0", "none", "1.5", "a0", "z99"]
    values += ["1," * 40, "red:", "coin z0", "add hand", "score 9 1", "plays 7", "card 4", "stop"]
    for _ in range(50):
        more = {key: rng.choice(values) for key in rng.sample(keys, rng.choice([1, 1, 2]))}
        assert get(client, name, "/frame", query, **more).status_code in (200, 422), more
        assert rng.random() > 0.3 or get(client, name, "", query, **more).status_code == 200, more
