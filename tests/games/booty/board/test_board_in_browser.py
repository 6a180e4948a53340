"""The board, played in Chromium."""

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE
from support.server import serve

from alehouse.drawing.markup import macro
from alehouse.games.booty import Booty
from alehouse.language import languages, speaking

# Anna holds 2 3 4 4 and a sword arm, and turns up the higher card.
DEAL = [f"card {card}" for card in [2, 3, 4, 4, "sword", 1, 2, 3, 5, 6, 6, 1]]

CRAMPED = """board => [...board.querySelectorAll("button, [role=button]")].filter(control => {
    const { width, height } = control.getBoundingClientRect();
    return width && Math.min(width, height) < 43.99;
}).map(control => control.ariaLabel ?? control.textContent)"""

OUT_OF_SIGHT = """board => [...board.querySelectorAll("button, [role=button]")].filter(control => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return width && !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map(control => control.ariaLabel ?? control.textContent)"""

OVERLAPS = """board => {
    const things = `.booty-chart, .booty-chest, .booty-pile, .booty-turns, .booty-spy, .tip,
        #booty-near`;
    const boxes = [...board.querySelectorAll(things)]
        .map(thing => [thing.getAttribute("class") ?? thing.id, thing.getBoundingClientRect()])
        .filter(([, box]) => box.width);
    const whole = board.getBoundingClientRect();
    const shared = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
    const across = (a, b) => shared(a, b, "left", "right");
    const down = (a, b) => shared(a, b, "top", "bottom");
    const cut = box => across(box, whole) < box.width - 1 || down(box, whole) < box.height - 1;
    return boxes.flatMap(([name, a], at) => [
        ...(cut(a) ? [`${name} is cut`] : []),
        ...boxes.slice(0, at).filter(([, b]) => across(a, b) > 1 && down(a, b) > 1)
            .map(([other]) => `${name} is on ${other}`),
    ]);
}"""

SQUARE = 'board => 44 * board.querySelector(".booty-chart").getScreenCTM().a'

HEIGHTS = """(place, markup) => {
    const all = document.createElement("div");
    all.innerHTML = markup;
    return [...all.children].map(tip => {
        tip.toggleAttribute("data-shown");
        place.replaceChildren(tip);
        return tip.offsetHeight;
    });
}"""

FOCUSED = "document.activeElement.ariaLabel ?? ''"

SCROLLS = "box => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth"


@pytest.fixture
def sit(visit, tmp_path):
    with serve(tmp_path, chance=DEAL) as server:

        def sit(device, **rules):
            anna = visit(device).sit(server, "booty", ["human", "random"], rules=rules)
            anna.wait("yours")
            return anna

        yield sit


def check_reach(anna):
    assert not anna.board.evaluate(CRAMPED)
    assert not anna.board.evaluate(OUT_OF_SIGHT)
    assert not anna.board.locator(".booty-scroll").evaluate(SCROLLS)


def pick(anna, card):
    anna.wait("yours")
    anna.board.get_by_role("button", name=f"Card {card}").last.click()


def test_a_game_is_played_to_its_end_by_tapping_on_a_phone(sit):
    anna = sit(PHONE, turn_limit=3)
    pick(anna, "sword arm")
    check_reach(anna)
    anna.check_access()
    anna.play("play sword b5")
    pick(anna, 4)
    anna.play("play 4 c5")
    anna.wait("yours")
    check_reach(anna)
    anna.play("pirate b5")
    while anna.wait("yours", "over") == "yours":
        anna.board.locator(".own [data-pick]").first.click()
        anna.board.locator("[data-move]:visible").first.click()
    assert "You stood the pirate on the coin on b5." in anna.log()
    assert any(line.startswith("The last turn was played") for line in anna.log())


def test_a_game_is_played_by_keyboard_alone_on_a_desktop(sit):
    anna = sit(DESKTOP, turn_limit=2)
    keys = anna.page.keyboard

    def go(key, label):
        passed = []
        while not (here := anna.page.evaluate(FOCUSED)).startswith(label):
            passed.append(here)
            assert len(passed) < 20, f"{key} does not reach {label}, but {passed}"
            keys.press(key)

    for card, slide in [(2, "d9 to d7"), (3, "d7 to d4")]:
        go("Tab", f"Card {card}")
        keys.press("Enter")
        check_reach(anna)
        go("Tab", f"Slide {slide} with a {card}")
        keys.press("Enter")
        anna.wait("yours")
    check_reach(anna)
    anna.check_access()
    go("Tab", "Stand the pirate on the coin on c1")
    go("ArrowUp", "Move the pirate to c3")
    go("ArrowRight", "Move the pirate to e3")
    keys.press("Space")
    anna.wait("over")
    assert "You moved the pirate to e3." in anna.log()


@pytest.mark.parametrize(
    ("board", "squares"),
    [
        ({}, {(375, 553): 35, (320, 568): 36, (320, 480): 27, (667, 331): 23, (568, 320): 22}),
        (
            Booty.peoples_board(),
            {(375, 553): 44, (320, 568): 38, (320, 480): 34, (667, 331): 29, (568, 320): 28},
        ),
        ({"rows": 14, "columns": 8}, {(375, 553): 23, (320, 568): 24, (844, 440): 22}),
    ],
    ids=["long", "people's", "largest"],
)
def test_all_is_in_sight_on_small_screens_whatever_the_tip(sit, board, squares):
    anna = sit(PHONE, **board)

    def check():
        for (width, height), least in squares.items():
            anna.page.set_viewport_size({"width": width, "height": height})
            assert not anna.board.evaluate(OVERLAPS), (width, height)
            assert not anna.board.evaluate(OUT_OF_SIGHT), (width, height)
            assert not anna.board.locator(".booty-scroll").evaluate(SCROLLS), (width, height)
            assert anna.board.evaluate(SQUARE) >= least, (width, height)

    for card in ("sword arm", 2):
        anna.wait("yours")
        expect(anna.board.locator(".tip:visible")).to_have_count(1)
        check()
        pick(anna, card)
        check()
        anna.board.locator("[data-move]:visible").last.click()
    anna.wait("yours")
    check()


def test_every_tip_fits_above_the_chart_on_the_narrowest_phone(sit):
    anna = sit({**PHONE, "viewport": {"width": 320, "height": 568}})
    for language in languages():
        with speaking(language):
            tip = macro("alehouse.games.booty.board", "surround.html", "tip")
            markup = "".join(
                tip(left, True, 3, True, flag, True) for left in range(3) for flag in (False, True)
            )
        heights = anna.board.locator("#booty-tip").evaluate(HEIGHTS, markup)
        assert set(heights) == {44}, (language, heights)


def test_the_largest_board_scrolls_where_it_cannot_fit(sit):
    anna = sit({**PHONE, "viewport": {"width": 568, "height": 320}}, rows=14, columns=8)
    pick(anna, 4)
    assert anna.board.evaluate(SQUARE) >= 22
    anna.play("play 4 h10")
    anna.wait("yours")
    assert anna.log()[-1] == "You slid h14 to h10 with a 4."


def test_a_hint_replaces_the_picked_card_and_the_count_closes(sit):
    anna = sit(PHONE, turn_limit=1)
    anna.press("Count the cards")
    anna.board.get_by_label("Close").click()
    expect(anna.board.locator("#booty-count")).to_be_hidden()
    pick(anna, 4)
    anna.press("Hint")
    expect(anna.page.locator("[data-advised]").first).to_be_visible(timeout=120_000)
    expect(anna.board.locator('.own [aria-pressed="true"]')).to_have_class("marked")
