"""A built site in Chromium, under a sub-path, with the network off after one visit.

Python takes seconds to start, so these tests share one device.
"""

import json
import zipfile
from random import Random

import pytest
from playwright.sync_api import expect
from support import seeded
from support.browser import Visitor
from support.companion import button, enter, expect_market, set_up
from support.languages import on_page
from support.lessons import Learner
from support.pocket import STARTING, arrive, end_the_worker, hosting, in_python, install
from support.tapping import make, tap_any

import alehouse
from alehouse.core.catalogue import find
from alehouse.learn.lessons import lessons_of
from alehouse.learn.puzzles import shipped

LUCK = Random(1)
# Chromium takes half a minute to notice a lowered quota. This fails a write after its first block.
FILL_UP = """() => {
    globalThis.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
        put.apply(this, given);
        throw new DOMException("", "QuotaExceededError");
    };
}"""


@pytest.fixture(scope="module")
def host(site):
    with hosting(site) as running:
        yield running


@pytest.fixture(scope="module")
def device(chromium, host):
    visitor = install(Visitor(chromium), host)
    yield visitor
    visitor.context.close()


@pytest.fixture
def anna(device, host):
    arrive(device.open(host, host.url))
    yield device
    faults, device._faults = device.faults, []
    assert not faults


def open_a_table(anna, host, game, rival, **rules):
    page = anna.open(host, f"{host.url}games/{game}/new").page
    page.get_by_label("Your name").fill("Anna")
    page.get_by_label("Seat 2").select_option(rival)
    page.locator(".rules > summary").dispatch_event("click")
    for name, value in rules.items():
        page.locator(f"#rule-{name}").fill(value)
    anna.press("Open the table")


def play(anna, taps=2000):
    """Gives whether the game is over."""
    for _ in range(taps):
        if (state := anna.wait()) == "over":
            return True
        if state == "covered":
            anna.page.locator("#table-uncover").dispatch_event("click")
            anna.wait("yours", "waits", "over")
        else:
            tap_any(anna, LUCK)
    return False


def download(anna, name):
    with anna.page.expect_download() as coming:
        anna.press(name)
    return coming.value


def test_buccaneers_has_its_perfect_bot_exact_hints_and_a_review(anna, host):
    open_a_table(anna, host, "buccaneers", "best")
    while anna.wait() != "yours":
        tap_any(anna, LUCK)
    anna.press("Hint")
    expect(anna.page.locator("#table-advice")).to_contain_text("exact", ignore_case=True)
    anna.page.keyboard.press("Escape")
    assert play(anna)
    record = alehouse.Record.read(download(anna, "Record").path())
    assert {sitting.player for sitting in record.played_by} == {"human", "best"}
    assert record.replay().state.winners
    anna.press("Review")
    anna.page.wait_for_selector('[data-review="done"]', state="attached")


def test_booty_on_a_shared_device_outlives_a_reload_and_the_workers_end(anna, host):
    open_a_table(anna, host, "booty", "human", turn_limit="6")
    anna.page.get_by_label("Their name").fill("Ben")
    anna.press("Add")
    while not any("slid" in line for line in anna.log()):
        assert not play(anna, 1)
    anna.wait()
    ply, log = anna.board.get_attribute("data-ply"), anna.log()
    assert any("Ben" in line for line in log)

    end_the_worker(anna)
    anna.page.reload()
    expect(anna.page.get_by_text("Starting…")).to_be_visible()
    expect(anna.board).to_have_attribute("data-ply", ply, timeout=STARTING)
    assert anna.log() == log
    assert play(anna)

    file = download(anna, "Record").path()
    anna.open(host, f"{host.url}records").page.locator("[type=file]").set_input_files(file)
    anna.press("Replay it")
    moves = len(alehouse.Record.read(file).moves)
    expect(anna.page.locator("#table-slider")).to_have_attribute("max", str(moves))


def test_the_race_on_an_owners_map_against_medium(anna, host, tmp_path):
    page = anna.open(host, f"{host.url}games/race/new").page
    page.locator("#own > summary").click()
    with zipfile.ZipFile(download(anna, "Download").path()) as ours:
        files = {name: ours.read(name) for name in ours.namelist()}
    with zipfile.ZipFile(tmp_path / "mine.zip", "w") as mine:
        for name, body in files.items():
            mine.writestr(name, body.replace(b"Cantillon", b"Chez Anna"))
        mine.writestr("photo of the board.jpg", Random(1).randbytes(1_200_000))
    page.locator("#rule-map").set_input_files(tmp_path / "mine.zip")
    expect(page.locator("#files-preview")).to_contain_text("Chez Anna")

    page.reload()
    page.locator("#own-files").select_option(index=1)
    page.get_by_label("Seat 2").select_option("medium")
    page.locator(".rules > summary").click()
    page.locator("#rule-days").fill("8")
    anna.press("Open the table")
    assert play(anna)
    expect(anna.board).to_contain_text("Chez Anna")
    expect(page.locator(".table-scores")).to_contain_text("Medium bot")


def test_the_rulebooks_examples_through_the_companion(anna, host):
    set_up(anna, host).press("Open the companion")
    for level in ("black on 3", "yellow on 3", "red on 2", "brown on 2"):
        enter(anna, level)
    enter(anna, "Taxi", "2 TU", "Pay 6 yellow", "Lower black")
    enter(anna, "Taxi", "1 TU", "Pay 2 brown", "Lower red")
    expect_market(anna, 2, 4, 1, 3)
    hitchhike = ("Hitch", "3 TU", "Between 15 and 28", "Take the black 3")
    enter(anna, "Georgette no dice 0 points", *hitchhike)
    expect(button(anna, "Georgette black 3 3 points")).to_be_visible()

    anna.open(host, f"{host.url}games/race/companion")
    expect(anna.page.get_by_label("Player 2")).to_have_value("Georgette")


def test_a_lesson_and_a_puzzle(anna, host):
    anna.open(host, f"{host.url}games/booty")
    learner = Learner(anna, by_touch=True)
    learner.use("#lessons button")
    assert learner.finish() == [task.id for task in lessons_of(find("booty"))[0].tasks]

    anna.open(host, f"{host.url}games/buccaneers/puzzles").press("First puzzle")
    make(anna, *shipped(find("buccaneers"))[0].lines[-1])
    expect(anna.page.locator("#table-speech")).to_contain_text("Solved!")


def test_two_tabs_share_one_game(anna, host):
    open_a_table(anna, host, "race", "easy")
    anna.wait("yours")
    ply, other = int(anna.board.get_attribute("data-ply")), anna.context.new_page()
    other.goto(anna.page.url)
    other.wait_for_selector('#board[data-state="yours"]')
    send = """async (moves) => Promise.all(moves.map(async ([ply, move]) => {
        const body = JSON.stringify({ ply, move });
        return (await fetch(`${location.href}/move`, { method: "POST", body })).status;
    }))"""
    first, second = anna.board.locator('[data-move^="bike "]').evaluate_all(
        "all => [...new Set(all.map(each => each.dataset.move))].slice(0, 2)"
    )
    assert anna.page.evaluate(send, [[ply, first]]) == [204]
    assert other.evaluate(send, [[ply, second]]) == [409]
    expect(other.locator("#board")).not_to_have_attribute("data-ply", str(ply))
    other.close()


def test_a_full_store_refuses_a_move_and_takes_it_once_there_is_room(anna, host):
    set_up(anna, host).press("Open the companion")
    enter(anna, "black on 3")
    ply, worker = anna.board.get_attribute("data-ply"), anna.context.service_workers[-1]
    anna.expect_error("503")
    worker.evaluate(FILL_UP)
    try:
        button(anna, "yellow on 3").click()
        expect(anna.page.locator("#table-notice")).to_contain_text("device is full")
        anna.page.reload()
        expect(anna.board).to_have_attribute("data-ply", ply)
    finally:
        worker.evaluate("() => { IDBObjectStore.prototype.put = globalThis.put }")
    enter(anna, "yellow on 3")


def test_the_language_is_chosen_and_the_device_says_how_safe_its_games_are(anna, host):
    page = anna.open(host, f"{host.url}device").page
    expect(page.get_by_text("This browser may clear them")).to_be_visible()
    anna.check_access()
    try:
        for language, heading in (("nl", "Dit toestel"), ("fr", "Cet appareil")):
            page.locator(f'button[value="{language}"]').dispatch_event("click")
            expect(page.locator("h1")).to_have_text(heading)
        assert "Pull up a chair." not in on_page(anna.open(host, host.url).page)
    finally:
        page.locator('button[value="en"]').dispatch_event("click")
        expect(page.locator("html")).to_have_attribute("lang", "en")


def test_a_backup_is_restored_after_the_browser_has_cleared_the_games(anna, host):
    set_up(anna, host).press("Open the companion")
    enter(anna, "black on 3")
    table, page = anna.page.url, anna.open(host, f"{host.url}device").page
    file = download(anna, "Download a backup").path()
    cleared = {"origin": host.url.partition("/~")[0], "storageTypes": "indexeddb"}
    anna.context.new_cdp_session(page).send("Storage.clearDataForOrigin", cleared)
    page.locator("#restore input").set_input_files(file)
    expect(page.get_by_text("The backup is restored")).to_be_visible()
    assert "brought 0" not in page.inner_text("main")
    expect(button(anna.open(host, table), "black on 3")).to_be_disabled()


def test_seeded_games_give_the_same_records_as_natively(anna, host):
    theirs = json.loads(in_python(anna, host, seeded, "records([1])"))
    assert theirs == json.loads(seeded.records([1]))
    assert len(theirs) == len(seeded.GAMES)
