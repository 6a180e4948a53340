import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

import alehouse
from alehouse.core.errors import Unavailable
from alehouse.lab import glance
from alehouse.workers.lab import MOST_WAITING, LabJobs


def test_a_preset_is_one_tap_and_the_lab_says_what_it_changes(server, visit):
    page = visit().page
    page.goto(f"{server.url}/games/buccaneers/new")
    quick, answer = page.get_by_role("button", name="Quick game"), page.locator("#effects")
    quick.tap()
    expect(quick).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#rules-in-force")).to_have_text("Target: 5")
    page.get_by_role("button", name="What do these rules change?").tap()
    expect(answer).to_contain_text("Turns per game went down", timeout=60_000)
    expect(answer).to_contain_text("Within noise")
    page.get_by_role("button", name="Usual").tap()
    expect(answer).to_be_empty()
    expect(page.locator("#rule-target")).to_have_value("10")


@pytest.mark.parametrize(
    ("game", "form", "complaint"),
    [
        ("booty", {"rule-rows": "99"}, "“Rows”"),
        ("booty", {"players": "7"}, "number of players"),
        ("race", {"rule-map": "."}, "not a path"),
    ],
)
def test_bad_rules_are_refused(server, game, form, complaint):
    answer = httpx.post(f"{server.url}/games/{game}/effects", data=form)
    assert answer.status_code == 422
    assert complaint in answer.json()["message"]


def test_a_run_is_bounded_even_if_no_game_ever_ends(monkeypatch):
    monkeypatch.setattr(glance, "MOVES", 500)
    monkeypatch.setattr(glance, "MOVE_LIMIT", 50)
    found = glance.glance(alehouse.load("booty"), alehouse.load("booty", rules={"coins": 30}))
    assert [(each.games, each.unfinished) for each in found.variants] == [(6, 6), (6, 6)]


def test_a_question_is_worked_out_once_and_a_queue_is_refused():
    class Workers:
        calls = 0

        async def run(self, function, usual, chosen, timeout):
            self.calls += 1
            await asyncio.sleep(0)
            return chosen.rules.rows

    async def ask(*rows):
        games = (alehouse.load("booty", rules={"rows": each}) for each in rows)
        asked = (jobs.results(None, game) for game in games)
        return await asyncio.gather(*asked, return_exceptions=True)

    async def main():
        assert await ask(7, 7) + await ask(7) == [7, 7, 7]
        assert workers.calls == 1
        *answered, refused, kept = await ask(*range(8, 9 + MOST_WAITING), 7)
        assert (answered, kept) == ([8, 9, 10], 7)
        assert isinstance(refused, Unavailable)

    jobs = LabJobs(workers := Workers())
    # In a thread of its own, since the browser's event loop may be running in this one.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, main()).result()
