"""The race, played on its board in Chromium."""

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE
from support.languages import misfits
from support.race import village
from support.server import serve
from support.small_screens import HIDDEN, SMALL

SHORT = {"days": [8]}
SMALL_TARGETS = """() => [...document.querySelectorAll('#board :is(button, [role=button])')]
    .map(control => [control.outerHTML.slice(0, 90), control.getBoundingClientRect()])
    .filter(([, box]) => box.width && Math.min(box.width, box.height) < 43.5)
    .map(([html]) => html)"""


@pytest.fixture
def server(tmp_path):
    with serve(tmp_path, seed=3) as running:
        yield running


def shown(visitor, selector):
    return visitor.board.locator(f"{selector}:visible").first


def settle(visitor, act):
    """Make a move, and wait for whatever follows it."""
    before = visitor.board.get_attribute("data-ply")
    act()
    expect(visitor.board).not_to_have_attribute("data-ply", before)
    return visitor.wait()


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_game_by_tapping(visit, server, device):
    anna = visit(device).sit(server, "race", ["human", "easy"], rules=SHORT)

    def tap(selector):
        state = settle(anna, shown(anna, selector).click)
        while state == "yours" and not shown(anna, '[data-pick="do:go"]').count():
            state = settle(anna, shown(anna, ".race-tile[data-move]").click)
        return state

    anna.wait("yours")
    shown(anna, '.race-place[data-pick="place:1"]').click()
    anna.check_access()
    assert not anna.page.evaluate(SMALL_TARGETS)
    for move in ("bike 1", "taste", "buy"):
        tap(f'[data-move="{move}"]')

    shown(anna, '.race-place[data-pick="place:5"]').click()
    expect(shown(anna, ".race-card")).to_contain_text("by the fastest way")
    shown(anna, ".race-close").click()
    if device is PHONE:
        shown(anna, '[data-pick="tab:goals"]').click()
    shown(anna, ".race-goal").click()
    expect(shown(anna, ".race-sought")).to_be_visible()
    assert not anna.page.evaluate(SMALL_TARGETS)
    shown(anna, ".race-sought button").click()

    shown(anna, "#race-home button").click()
    tap('[data-move="bike 0"]')
    shown(anna, '[data-pick="sure:end"]').click()
    assert tap('[data-move="end"]') == "over"
    expect(anna.page.locator(".table-scores")).to_contain_text("Tastings")
    assert any(line.startswith("You made it home") for line in anna.log())


def test_a_game_by_keyboard(visit, server):
    anna = visit(DESKTOP).sit(server, "race", ["human", "easy"], rules=SHORT)
    page = anna.page

    def press(selector):
        for _ in range(20):
            if page.evaluate("wanted => document.activeElement.matches(wanted)", selector):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    anna.wait("yours")
    for there in (1, 0):
        press('[data-pick="do:go"]')
        press(f'.race-stop[data-pick="place:{there}"]')
        settle(anna, lambda there=there: press(f'[data-move="bike {there}"]'))
    press('[data-pick="sure:end"]')
    assert settle(anna, lambda: press('[data-move="end"]')) == "over"
    assert any(line.startswith("You made it home") for line in anna.log())


DICE = ["market black red", *["roll yellow:2"] * 4, *["roll red:1"] * 5]


@pytest.fixture
def on_board(visit, tmp_path):
    """Anna and Albert share a phone. Her train has come in, and has earned her a die."""
    with serve(tmp_path, chance=[*DICE, "on time"]) as server:
        rules = {"days": [24], "map": village()}
        phone = visit().sit(server, "race", ["human"] * 2, rules=rules, names=("Anna", "Albert"))
        for taps in (["place:1", "bike 1"], ["place:7", "bike 7"], ["buy"], ["place:2", "train 2"]):
            phone.wait("yours")
            for pick in taps[:-1]:
                shown(phone, '[data-pick="do:go"]').click()
                shown(phone, f'.race-stop[data-pick="{pick}"]').click()
            settle(phone, shown(phone, f'[data-move="{taps[-1]}"]').click)
        yield phone


def since_the_trip(visitor, turn):
    expect(visitor.page.locator("h1")).to_contain_text(turn)
    visitor.wait("yours")
    return " ".join(visitor.log()).split("to Farm")[1]


def test_one_tap_sees_a_trip_through_and_spends_nothing(on_board):
    on_board.check_access()
    shown(on_board, ".race-tile.race-good").click()
    told = since_the_trip(on_board, "Albert")
    assert "yellow 2" in told
    assert "drank" not in told
    assert "exchanged" not in told
    for tokens in (".race-clock text", ".race-pawn text", "#table-seats .token"):
        assert sorted(on_board.page.locator(tokens).all_text_contents()) == ["A", "L"]

    # Each move can be taken back, and the card picks up from there, also after a reload.
    for title in ("Exchange dice now?", "You earned a die"):
        settle(on_board, on_board.page.locator('[data-action="takeback"]').click)
        expect(shown(on_board, ".race-card h2")).to_have_text(title)
    on_board.page.reload()
    on_board.wait("yours")
    shown(on_board, ".race-tile.race-good").click()
    assert since_the_trip(on_board, "Albert") == told


def test_a_drink_a_die_and_an_exchange_from_one_card(on_board):
    for control in (".race-tick", '[data-pick="do:dice"]', ".race-tile[data-move]"):
        shown(on_board, control).click()
    told = since_the_trip(on_board, "Albert")
    assert all(word in told for word in ("drank a yellow", "exchanged a yellow 2"))


def test_the_board_is_whole_on_small_screens(visit, server):
    names = ("Anna", "Albert", "Cy", "Dirk")
    phone = visit().sit(server, "race", ["human"] * 4, rules=SHORT, names=names)
    phone.wait("yours")
    page, always = phone.page, "#race-track, #race-tabs button, .race-card[data-shown] button"
    # The widest that the tabs get: three figures for every score.
    widen = """() => document.querySelectorAll('.race-standings > span')
        .forEach(score => score.lastChild.textContent = '188')"""
    for width, height in SMALL:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(widen)
        expect(shown(phone, ".tip")).to_be_visible()
        assert not page.evaluate(HIDDEN, f"{always}, .tip, .race-zoom button"), (width, height)
        assert phone.board.locator(".race-map").bounding_box()["height"] > 160
        shown(phone, '[data-pick="tab:dice"]').click()
        assert not page.evaluate(HIDDEN, ".race-black"), (width, height)
        shown(phone, '[data-pick="tab:dice"]').click()

    page.set_viewport_size({"width": 320, "height": 568})
    shown(phone, '[data-pick="do:go"]').click()
    shown(phone, '.race-stop[data-pick="place:1"]').click()
    settle(phone, shown(phone, '[data-move="bike 1"]').click)
    for _ in names:
        shown(phone, '[data-pick="sure:end"]').click()
        settle(phone, shown(phone, '[data-move="end"]').click)
    expect(page.locator(".table-scores")).to_contain_text("1\xa0×\xa02")
    assert page.evaluate("(s => s.scrollWidth <= s.clientWidth)(document.querySelector('dialog'))")
    assert not page.evaluate(HIDDEN, ".table-next .button, .table-scores tr:first-child")


def test_french_keeps_four_tiles_abreast_on_the_smallest_phone(visit, server):
    small = {"width": 320, "height": 568}
    phone = visit(viewport=small, extra_http_headers={"accept-language": "fr"})
    phone.sit(server, "race", ["human"] * 2, rules=SHORT, names=("Anna", "Ben")).wait("yours")

    def check_card():
        card = shown(phone, ".race-card")
        tops = [tile.bounding_box()["y"] for tile in card.locator(".race-tile").all()]
        assert tops == pytest.approx(tops[:1] * 4, abs=3)
        lines = tuple(filter(None, phone.board.inner_text().splitlines()))
        assert not [fault for fault in misfits(phone.page) if fault.endswith(lines)]

    for there in (1, 2):
        shown(phone, '[data-pick="do:go"]').click()
        shown(phone, f'.race-stop[data-pick="place:{there}"]').click()
        check_card()
        settle(phone, shown(phone, f'[data-move="bike {there}"]').click)
    check_card()
