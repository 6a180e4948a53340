"""The race, played on its board in Chromium."""

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE
from support.server import serve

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
