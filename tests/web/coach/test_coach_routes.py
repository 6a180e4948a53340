import re
import time
from random import Random

from support.coach import THROWN_AWAY, pig
from support.server import refusal, sit_down

import alehouse


def reviewed(client, record):
    """The review's address, and its report once that is done."""
    files = {"file": ("game.json", record.dumps())}
    url = client.post("/records", files=files, data={"then": "review"}).headers["location"]
    return url, done(client, url)


def done(client, url):
    for _ in range(2400):
        if (report := client.get(f"{url}/report").raise_for_status().json())["done"]:
            return report
        time.sleep(0.05)
    raise AssertionError("the review did not finish")


def test_the_api_gives_the_librarys_advice_to_the_awaited_seat_alone(client):
    url, seats = sit_down(client, "buccaneers")
    state = alehouse.Record.parse(client.get(f"{url}/record").text).replay().state
    hint = client.get(f"{url}/hint", headers=seats[state.actor]).json()
    advice = alehouse.advise(state.game, state.view(state.actor))
    assert [(each["move"], each["chance"]) for each in hint["moves"]] == [
        (str(move), chance) for move, chance in advice
    ]
    assert (hint["exact"], hint["ply"]) == (True, client.get(url).json()["ply"])
    assert all(each["reason"] and each["label"] for each in hint["moves"])
    page = url.replace("/api/tables", "/t")
    for address in (f"{url}/hint", f"{page}/hint?ply={hint['ply']}"):
        assert refusal(client.get(address, headers=seats[1 - state.actor]))[1] == "not_your_turn"
        stranger = {"authorization": "Bearer nobody"}
        assert refusal(client.get(address, headers=stranger)) == (403, "not_seated")
    assert refusal(client.get(f"{page}/hint?ply=999", headers=seats[0])) == (409, "stale_ply")


def test_with_hints_off_the_coach_says_nothing_until_the_end(client):
    url, seats = sit_down(client, "buccaneers", hints=False)
    page, table = url.replace("/api/tables", "/t"), client.get(url).json()
    mine = seats[table["actor"]]
    assert table["hints"] is False
    for address in (f"{url}/hint", f"{page}/hint?ply={table['ply']}"):
        assert refusal(client.get(address, headers=mine)) == (403, "no_hints")
    for below in ("", "/report", "/frame?at=0", "/detail?at=0&pick=a:b"):
        assert refusal(client.get(f"{page}/review{below}", headers=mine)) == (409, "not_over")
    client.post(f"{url}/resign", headers=mine)
    assert client.get(f"{page}/review").status_code == 200


def test_a_review_marks_the_better_move_when_asked_and_keeps_names_as_text(client):
    url, report = reviewed(client, THROWN_AWAY.model_copy(update={"names": ("<i>Anna", "Ben")}))
    unasked = client.get(f"{url}/frame", params={"at": report["worst"]}).json()
    assert "marked" not in unasked["parts"]["plain-moves"]
    assert unasked["rated"] == {}
    for words in (unasked["note"], report["parts"]["review-report"]):
        assert "hold" not in words.lower()
        assert f'action="{url.removesuffix("/review")}/retry"' in words
        assert 'name="at" value="4"' in words
    frame = client.get(f"{url}/frame", params={"at": report["worst"], "answer": True}).json()
    assert "a blunder" in frame["note"]
    [marked] = [tag for tag in frame["parts"]["plain-moves"].split("<") if "marked" in tag]
    assert 'data-move="hold"' in marked
    shown = frame["note"] + report["parts"]["review-report"] + client.get(url).text
    assert "<i>" not in shown
    assert "&lt;i&gt;Anna" in shown
    assert refusal(client.get(f"{url}/frame?at=12")) == (404, "no_move")


def test_each_note_opens_its_own_move(client):
    url, report = reviewed(client, THROWN_AWAY)
    notes = re.findall(r'(?s)data-at="(\d+)".*?move (\d+)', report["parts"]["review-report"])
    assert {"5", "6"} <= {number for _at, number in notes}, "a decision, and a roll"
    for at, number in notes:
        assert client.get(f"{url}/frame?at={at}").json()["headline"] == f"Move {number} of 11"
    roll = client.get(f"{url}/frame?at=5").json()
    assert "Anna rolled 1" in roll["note"]
    assert "Anna rolled 1" in roll["parts"]["plain-table"]


def test_the_readers_own_moments_come_first(client, server):
    url, seats = sit_down(client, "buccaneers")
    while (table := client.get(url).json())["ply"] < 30:
        mine = seats[table["actor"]]
        moves = client.get(url, headers=mine).json()["moves"]
        body = {"move": "stop" if "stop" in moves else moves[0], "ply": table["ply"]}
        client.post(f"{url}/moves", json=body, headers=mine).raise_for_status()
    client.post(f"{url}/resign", headers=seats[0])
    page = url.replace("/api/tables", "/t") + "/review"
    done(client, page)
    for seat, reader in enumerate(seats):
        report = client.get(f"{page}/report", headers=reader).json()["parts"]["review-report"]
        moments = report.split("review-moments")[1].split("</ol>")[0]
        assert re.findall(r"review-who seat-(\d)", moments) == [str(seat)] * 3


def test_a_review_of_no_moves(client):
    url, report = reviewed(client, pig())
    assert report["worst"] is None
    assert client.get(f"{url}/frame?at=0").json()["headline"] == "The last position"


def test_the_review_of_an_unfinished_game_is_the_same_whatever_was_dealt(client):
    game, seen = alehouse.load("booty", rules={"turn_limit": 2}), []
    for seed in (1, 2):
        match = alehouse.Match(game).run([None, None], Random(seed), 6)
        url, report = reviewed(client, alehouse.Record.of(match))
        frames = [client.get(f"{url}/frame?at={at}") for at in range(len(match.moves) + 1)]
        seen.append((report, [frame.raise_for_status().json() for frame in frames]))
    assert seen[0] == seen[1]
