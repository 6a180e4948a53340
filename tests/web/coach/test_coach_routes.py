import asyncio
import time
from random import Random

import pytest
from support.coach import THROWN_AWAY, pig, played
from support.server import refusal, sit_down

import alehouse
from alehouse import coach
from alehouse.coach.findings import examine
from alehouse.tables import Caller, Store, Tables, Unavailable
from alehouse.tables.database import sqlite_in
from alehouse.web.coach.desk import Desk


def reviewed(client, record):
    """The review's address, and its report once that is done."""
    files = {"file": ("game.json", record.dumps())}
    url = client.post("/records", files=files, data={"then": "review"}).headers["location"]
    for _ in range(2400):
        if (report := client.get(f"{url}/report").raise_for_status().json())["done"]:
            return url, report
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


def test_a_review_marks_the_better_move_and_keeps_names_as_text(client):
    url, report = reviewed(client, THROWN_AWAY.model_copy(update={"names": ("<i>Anna", "Ben")}))
    frame = client.get(f"{url}/frame", params={"at": report["worst"]}).json()
    assert "a blunder" in frame["note"]
    [marked] = [tag for tag in frame["parts"]["plain-moves"].split("<") if "marked" in tag]
    assert 'data-move="hold"' in marked
    shown = frame["note"] + report["parts"]["review-report"] + client.get(url).text
    assert "<i>" not in shown
    assert "&lt;i&gt;Anna" in shown
    assert refusal(client.get(f"{url}/frame?at=12")) == (404, "no_move")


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


@pytest.fixture
def at_desk(tmp_path, monkeypatch):
    """Runs a coroutine at a desk whose jobs are done in this process, and noted in `calls`."""

    def run(scenario):
        async def in_place(function, *args, timeout=None):
            calls.append(function)
            await asyncio.sleep(0)
            return function(*args)

        async def main():
            async with Tables(Store(sqlite_in(tmp_path))) as tables, Desk(tables) as desk:
                monkeypatch.setattr(tables, "run", in_place)
                await asyncio.wait_for(scenario(tables, desk, calls), 60)

        calls = []
        asyncio.run(main())

    return run


def test_a_review_is_worked_out_once_and_survives_a_failed_worker(at_desk, monkeypatch):
    async def scenario(tables, desk, calls):
        table = await tables.open_record(played("buccaneers", ["easy"] * 2), Caller.of("anna"))
        working, failures = tables.run, 0

        async def failing_once(function, *args, timeout=None):
            if len(calls) == 2 and not failures:
                raise Unavailable("worker_failed", "try again")
            return await working(function, *args)

        monkeypatch.setattr(tables, "run", failing_once)
        first, second = await asyncio.gather(desk.review(table), desk.review(table))
        assert first is second
        while not first.done:
            try:
                assert await desk.review(table) is first
            except Unavailable:
                failures += 1
            await asyncio.sleep(0)
        assert failures == 1
        assert calls.count(examine) == first.last // 12 + 1

    at_desk(scenario)


def test_a_hint_does_not_wait_for_the_coach_to_get_ready(at_desk, monkeypatch):
    prepared = []
    monkeypatch.setattr(coach, "ready", lambda game: bool(prepared))
    monkeypatch.setattr(coach, "prepare", prepared.append)

    async def scenario(tables, desk, calls):
        anna, names = Caller.of("anna"), {0: "Anna", 1: "Ben"}
        table = await tables.create("pig", ["human"] * 2, anna, rules={"target": 2}, names=names)
        assert await desk.hint(table, anna, alehouse.Voice()) is None
        assert desk.getting_ready(table.game)
        while not (hint := await desk.hint(table, anna, alehouse.Voice())):
            await asyncio.sleep(0)
        assert prepared == [table.game]
        assert await desk.hint(table, anna, alehouse.Voice()) is hint

    at_desk(scenario)
