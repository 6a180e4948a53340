from contextlib import closing

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP
from support.coach import THROWN_AWAY, played
from support.progress import finished
from support.server import refusal, wait_for
from support.tapping import make

from alehouse.coach.review import Review
from alehouse.core.catalogue import find
from alehouse.learn.practice.storage import AttemptStore
from alehouse.learn.puzzles import shipped
from alehouse.tables.model import Caller
from alehouse.tables.storage.store import Store
from alehouse.web.http.auth import COOKIE


@pytest.mark.parametrize("game", ["buccaneers", "booty", "race"])
def test_a_puzzle_is_failed_and_the_next_one_solved(visit, server, game):
    first, second, *others = shipped(find(game))
    anna = visit().open(server, f"{server.url}/games/{game}/puzzles")
    speech = anna.page.locator("#table-speech")
    anna.press("First puzzle")
    make(anna, first.tempting)
    expect(speech).to_contain_text("There is a better move")
    expect(anna.board).to_have_attribute("data-ply", str(len(first.moves)))
    anna.wait("yours")
    anna.press("Show the answer")
    expect(speech).to_contain_text("This one will come back later.")
    expect(anna.board.locator(".marked, .booty-advised").first).to_be_attached()

    anna.press("Next puzzle")
    expect(speech).to_contain_text("2 of")
    make(anna, *second.lines[-1])
    expect(speech).to_contain_text("Solved!")
    anna.check_access()
    anna.press("All puzzles")
    expect(anna.page.locator("main")).to_contain_text(f"1 of {2 + len(others)} solved")


def test_a_decision_is_tried_again_from_the_review_and_played_on(visit, server, client):
    record = played("buccaneers", ["random", "easy"], seed=3)
    lapse = Review(record, ["en"]).complete().costliest()[0]
    opened = client.post("/records", files={"file": record.dumps()}, data={"then": "review"})
    anna = visit(DESKTOP).open(server, server.url + opened.headers["location"])
    page, speech = anna.page, anna.page.locator("#table-speech")
    page.locator(f'#review-report button[name="at"][value="{lapse.at}"]').click()
    make(anna, str(lapse.played.move))
    expect(speech).to_contain_text(f"{lapse.better.chance:.1%}")
    make(anna, str(lapse.better.move))
    expect(speech).to_contain_text("Found it")
    anna.press("Back to the review")
    expect(page.locator("#review-note")).to_be_visible()
    expect(anna.board).to_have_attribute("data-ply", str(lapse.at))
    page.go_back()
    anna.press("Play on from here")
    expect(page.get_by_role("button", name="Resign")).to_be_visible()
    expect(page.locator("#table-seats")).to_contain_text("Easy bot")


def test_a_review_notes_an_answer_that_it_shows_to_its_own_player(server, client):
    client.get("/")
    anna = Caller.of(client.cookies[COOKIE])
    with closing(Store(server.settings.database_url())) as store:
        id = finished(store, THROWN_AWAY, anna)
        wait_for(lambda: client.get(f"/t/{id}/review/report").json()["done"])
        for answer in (False, True):
            client.get(f"/t/{id}/review/frame", params={"at": 4, "answer": answer})
            assert AttemptStore(store).of(anna).due("pig", f"{id}-4") != answer


def test_the_home_page_leads_to_the_daily_puzzles_and_a_look_opens_no_table(client):
    assert 'href="/puzzles"' in client.get("/").text
    page = client.get("/puzzles").text
    assert page.count("/puzzles/daily") == 3
    tables = {client.post("/games/booty/puzzles/daily").headers["location"] for _tap in range(2)}
    assert len(tables) == 1
    assert client.get(*tables).status_code == 200


def test_what_has_no_puzzle_is_refused_with_its_cause(client):
    assert "/puzzles" not in client.get("/games/pig").text
    assert refusal(client.get("/games/pig/puzzles")) == (404, "no_puzzles")
    assert refusal(client.post("/games/pig/puzzles/daily")) == (404, "no_puzzles")
    assert "plunder" in client.get("/games/booty/puzzles?theme=nope").json()["message"]
    game = client.post("/games/pig/play").headers["location"]
    assert refusal(client.post(f"{game}/retry", data={"at": 0})) == (409, "not_over")
    assert refusal(client.post(f"{game}/next-puzzle")) == (409, "no_puzzle")
    puzzle = client.post("/games/booty/puzzles").headers["location"]
    assert refusal(client.post(f"{puzzle}/play-on")) == (409, "no_choice")
    assert refusal(client.post(f"{puzzle}/choose", json={"ply": 0, "choice": "x"}))[0] == 409
