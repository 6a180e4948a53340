"""The board in Chromium."""

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE
from support.server import serve

MISFITS = """board => {
  const frame = board.getBoundingClientRect();
  return [...board.querySelectorAll("button")].filter((button) => {
    const box = button.getBoundingClientRect();
    if (!box.width) return false;
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return Math.min(box.width, box.height) < 44 || !button.contains(top)
      || box.left < frame.left || box.right > frame.right
      || box.top < frame.top || box.bottom > frame.bottom;
  }).map((button) => button.outerHTML.slice(0, 120));
}"""

COVERED = """board => {
  const boxes = (selector) => [...board.querySelectorAll(selector)]
    .map((element) => [element, element.getBoundingClientRect()])
    .filter(([, box]) => box.width && box.height);
  // A line of text is taller than its digits.
  const ink = ([element, { left, right, top, bottom, height }]) => element.matches(".bb-score")
    ? [element, { left, right, top: top + height * 0.2, bottom: bottom - height * 0.2 }]
    : [element, { left, right, top, bottom }];
  const clashes = (over, under) => boxes(over).flatMap(([cover, a]) => boxes(under).map(ink)
    .filter(([, b]) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
      && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2)
    .map(([hidden]) => `${cover.textContent.trim()} covers ${hidden.textContent.trim()}`));
  return [
    ...clashes(".bb-raid span, .bb-badge", ".bb-score, .bb-name, .bb-rampart"),
    ...clashes(".tip", ".bb-die button, .bb-tag, .bb-tag small, .bb-line, .bb-rack, .bb-act"),
    ...clashes(".bb-cube", ".bb-line"),
  ];
}"""
SMALL_SCREENS = ((320, 568), (375, 553), (568, 320), (667, 331))


def moving(player, act):
    """Do something, and wait until the board has gone on and come to rest."""
    ply = player.board.get_attribute("data-ply")
    act()
    player.page.wait_for_selector(f'#board:not([data-ply="{ply}"])')
    return player.wait()


def tap(player, selector):
    return moving(player, player.board.locator(f"{selector}:visible").first.click)


def test_a_game_against_a_bot_by_tapping(visit, tmp_path):
    with serve(tmp_path, seed=3) as server:
        anna = visit().sit(server, "buccaneers", ["human", "medium"], rules={"target": 3})
        state, taps = anna.wait(), 0
        while state != "over":
            wanted = "[data-reveal]" if state == "waits" else "[data-move]"
            if taps % 3 == 1 and anna.board.locator('[data-move="again"]:visible').count():
                wanted = '[data-move="again"]'
            state, taps = tap(anna, wanted), taps + 1
        assert taps >= 3
        assert "The beer is saved!" in anna.board.inner_text()
        assert "Skulls rolled" in anna.page.locator("#table-result").text_content()


def test_a_game_by_keyboard_alone(visit, tmp_path):
    chance = [
        "draw green green blue",
        "roll green:jug green:jug blue:shield",
        "draw red red",
        "roll blue:boot red:boot red:boot",
        "roll blue:jug red:boot red:skull",
    ]

    def press(selector):
        for _ in range(30):
            if anna.board.locator(f"{selector}:focus").count():
                return anna.page.keyboard.press("Enter")
            anna.page.keyboard.press("Tab")
        pytest.fail(f"Tab never comes to {selector}")

    with serve(tmp_path, chance=chance) as server:
        anna = visit(DESKTOP).sit(server, "buccaneers", ["human", "easy"], rules={"target": 3})
        anna.wait("waits")
        moving(anna, lambda: press("[data-reveal]"))
        press('[aria-label="Leave the blue shield unlocked"]')
        for move in ("again leave blue:shield", "raid 1", "again", "stop"):
            state = moving(anna, lambda move=move: press(f'[data-move="{move}"]'))
        assert state == "over"
        assert "You won with 3 points" in anna.board.inner_text()


@pytest.mark.parametrize(("device", "players"), [(PHONE, 6), (DESKTOP, 2)], ids=["phone", "desk"])
def test_every_decision_fits_and_is_accessible(visit, tmp_path, device, players):
    chance = [
        "draw green blue red",
        "roll green:jug blue:shield red:skull",
        "draw green red black",
        "roll green:boot red:boot black:boot",
        "roll green:jug red:skull black:skull",
    ]
    names = ("Anna", "Bartholomew the Bold of Bruges", "Cleo", "Dirk", "Eva", "Fons")[:players]
    with serve(tmp_path, chance=chance) as server:
        anna = visit(device).sit(server, "buccaneers", ["human"] * players, names=names)
        anna.wait("waits")
        taps = ("[data-reveal]", *(f'[data-move="{m}"]' for m in ("again", "raid 1", "again")))
        for selector in taps:
            assert anna.board.evaluate(MISFITS) == []
            if anna.board.locator("[data-pick], .bb-raid").count():
                anna.check_access()
            tap(anna, selector)
        assert "Anna spilled 2 jugs and lost a rampart" in anna.board.inner_text()
        assert anna.board.evaluate(MISFITS) == []
        anna.check_access()


@pytest.mark.parametrize("players", range(2, 7))
def test_flags_badges_and_tips_cover_nothing_on_a_small_screen(visit, tmp_path, players):
    chance = [
        "draw green blue red",
        "roll green:boot blue:boot red:boot",
        "roll green:jug blue:shield red:skull",
    ]
    names = ("Anna", "Bartholomew the Bold of Bruges", "Cleo", "Dirk", "Eva", "Fons")[:players]
    rules = {"target": 30, "head_start": [28] * players}
    with serve(tmp_path, chance=chance) as server:
        anna = visit().sit(server, "buccaneers", ["human"] * players, names=names, rules=rules)
        anna.wait("waits")
        for selector in ("[data-reveal]", '[data-move="raid 1"]', '[data-move="again"]'):
            tap(anna, selector)
            expect(anna.board.locator(".tip:visible")).to_have_count(1)
            for width, height in SMALL_SCREENS:
                anna.page.set_viewport_size({"width": width, "height": height})
                faults = anna.board.evaluate(COVERED) + anna.board.evaluate(MISFITS)
                assert not faults, (selector, width, height)


def test_the_log_does_not_tell_a_roll_before_the_dice_land(visit, tmp_path):
    bust = ["draw red red black", "roll red:skull red:skull black:skull"]
    with serve(tmp_path, chance=bust) as server:
        anna = visit(paced=True).sit(server, "buccaneers", ["human", "human"], names=("Anna", "Bo"))
        anna.wait("waits")
        anna.page.evaluate("""() => new MutationObserver(() => {
            const log = document.querySelector("#table-log").textContent;
            if (document.querySelector(".tumbling")) window.told ??= log;
        }).observe(document.body, { subtree: true, childList: true, attributes: true })""")
        anna.board.locator("[data-reveal]:visible").last.click()
        anna.page.locator("#table-log li", has_text="bust").wait_for(state="attached")
        assert "skull" not in anna.page.evaluate("window.told")


def test_the_table_goes_on_round_a_roll_that_is_still_under_the_jug(visit, server):
    anna = visit().sit(server, "buccaneers", ["human", "human"])
    anna.wait("lobby")
    bob = visit().open(server, anna.url).join("Bob")
    anna.wait("waits")
    expect(anna.page.locator("#table-lobby")).to_be_hidden()
    expect(anna.page.locator("#table-seats li")).to_have_count(2)
    bob.press("Resign")
    bob.page.get_by_role("button", name="Yes").click()
    expect(anna.page.get_by_role("dialog")).to_contain_text("Bob resigned")


def test_a_bot_that_takes_a_seat_needs_no_tap_on_the_jug(visit, tmp_path):
    with serve(tmp_path, seed=3) as server:
        anna = visit().sit(server, "buccaneers", ["human", "easy"], rules={"target": 2})
        anna.wait("waits")
        anna.press("Let a bot play")
        anna.press("Yes, let it play")
        anna.wait("theirs")
        expect(anna.page.locator("#table-log")).to_contain_text("You rolled")
