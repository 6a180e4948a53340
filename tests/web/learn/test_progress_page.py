import re
import time

import pytest
from playwright.sync_api import expect
from support.coach import pig, played
from support.languages import PSEUDO_BROWSER, english_in, misfits, on_page
from support.progress import THROWN_AWAY, as_reviewed, finished, showing
from support.server import client_of, serve

from alehouse.tables.model import Caller
from alehouse.tables.storage.database import sqlite_in
from alehouse.tables.storage.store import Store
from alehouse.workers import staff

LOST = pig(*THROWN_AWAY, target=14)


@pytest.fixture(scope="module", autouse=True)
def _no_yielding():
    """Among tests that fill every core, there is no time to spare."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(staff, "LOWEST_PRIORITY", 0)
        yield


@pytest.fixture(scope="module")
def server(_no_yielding, tmp_path_factory):
    with serve(data := tmp_path_factory.mktemp("data"), seed=1) as running:
        running.store = Store(sqlite_in(data))
        yield running
        running.store.close()


def caller_of(visitor):
    (cookie,) = visitor.page.context.cookies()
    return Caller.of(cookie["value"])


def test_progress_fills_in_and_leads_to_a_review_and_the_next_level(server, visit):
    anna = visit().open(server, f"{server.url}/me")
    page = anna.page
    page.get_by_role("link", name="Your progress").click()
    expect(page.get_by_text("Finish a game, and the coach reviews it")).to_be_visible()
    anna.check_access()
    lost = finished(server.store, LOST, caller_of(anna), hints=True)
    finished(server.store, LOST, caller_of(anna), seat=1)
    page.reload()
    point = page.get_by_role("link", name=re.compile(r"Accuracy \d+ with hints on, just now: Lost"))
    expect(point).to_have_attribute("href", f"/t/{lost}/review", timeout=60_000)
    expect(page.locator("#reviewing")).to_be_empty(timeout=60_000)
    expect(page.locator(".accuracy a")).to_have_count(2)
    expect(page.get_by_text("You have beaten level 1 of")).to_be_visible()
    assert not page.locator('[href*="puzzles"]').count()  # which Pig has none of
    anna.check_access()
    anna.press("Play level 2 without hints")
    anna.wait("yours")
    table = server.store.load(page.url.rpartition("/")[2])
    assert (table.seats[1].bot, table.company.hints) == ("medium", False)


def test_a_long_career_reads_in_a_longer_language_at_320_px(server, visit):
    small = {**PSEUDO_BROWSER, "viewport": {"width": 320, "height": 568}}
    anna = visit(**small).open(server, f"{server.url}/me")
    record, caller = played("buccaneers", ["easy", "easy"], target=2), caller_of(anna)
    for n in range(12):
        id = finished(server.store, record, caller, at=time.time() - n * 90_000, hints=n > 7)
        as_reviewed(server.store, id, showing(95 - 5 * n, bank=0.2, raid=0.05))
    server.store.delete(id, 1)
    page = anna.open(server, f"{server.url}/me/progress").page
    page.locator(".progress summary").click()
    dots, links = page.locator(".accuracy > svg .dot"), page.locator(".accuracy a")
    assert (dots.count(), dots.and_(page.locator(".hinted")).count(), links.count()) == (12, 4, 11)
    assert page.locator('[href="/games/buccaneers/puzzles?theme=bank"]').count() == 1
    page.evaluate("document.fonts.ready")
    assert not [*english_in(on_page(page)), *misfits(page)]
    page.evaluate("document.documentElement.lang = 'en'")  # axe knows no pseudo-language
    anna.check_access()


def test_a_page_sees_only_its_own_games_and_stops_asking_when_all_is_done(server):
    with client_of(server.url) as anna, client_of(server.url) as ben:
        anna.get("/me")
        id = finished(server.store, LOST, Caller.of(*anna.cookies.values()))
        as_reviewed(server.store, id, showing())
        assert id in (shown := anna.get("/me/progress").text)
        assert 'id="stamp" content=""' in shown
        assert id not in ben.get("/me/progress").raise_for_status().text
