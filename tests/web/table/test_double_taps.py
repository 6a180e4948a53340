"""The rest of a double tap presses nothing new, on any page, and other quick taps still count."""

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, DOUBLE, PHONE, middle
from support.race import scene
from support.server import serve

from alehouse.games.race.map import our_map

TWO, BOTH = ["human", "human"], ["Anna", "Bob"]

LAY = """(control, { x, y }) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`[popover] { position: fixed !important; margin: 0 !important;
        inset: ${y - 15}px auto auto ${x - 15}px !important }`);
    document.adoptedStyleSheets = [sheet];
    control.popover = "manual";
    control.showPopover();
    return control.contains(document.elementFromPoint(x, y));
}"""


@pytest.fixture
def server(tmp_path):
    """Any game can start at it, and Pig's die shows no 1 at first."""
    with serve(tmp_path, seed=5) as running:
        yield running


@pytest.fixture(params=[PHONE, DESKTOP], ids=["finger", "mouse"])
def anna(request, visit):
    """Her `posts` are the last words of the addresses that her pages have posted to."""
    anna = visit(request.param)
    anna.posts = []

    def note(request):
        if request.method == "POST":
            anna.posts.append(request.url.rpartition("/")[2])

    anna.page.on("request", note)
    return anna


def button(visitor, name):
    return visitor.page.get_by_role("button", name=name, exact=True)


def shown(visitor, selector):
    return visitor.page.locator(f"{selector}:visible")


def posts(visitor):
    """Once all that a tap might set off has had its time."""
    visitor.page.wait_for_timeout(DOUBLE)
    return visitor.posts


def double_tap_onto(visitor, control, brought, ready=lambda: None):
    """Double-tap a control, with what its first tap brings laid right under the second."""
    control.scroll_into_view_if_needed()
    point = middle(control)

    def lay():
        ready()
        brought.wait_for()
        assert brought.evaluate(LAY, point), "the second tap would miss"

    visitor.double_tap(control, lay)
    visitor.page.evaluate("document.querySelector('[popover]')?.removeAttribute('popover')")
    visitor.page.evaluate("document.adoptedStyleSheets = []")


def test_the_cards_of_the_race_are_not_answered_unseen(anna, server, monkeypatch):
    rules = {"days": [8]}
    state = scene({"map": our_map(), **rules}, held="yellow:2 yellow:2", time=7)
    monkeypatch.setattr(type(state.game), "start", lambda game: state)
    anna.sit(server, "race", TWO, rules=rules, names=BOTH).wait("yours")

    def opens(control, title):
        heading = shown(anna, ".race-card h2")
        move = shown(anna, ".race-card :is([data-move], [data-pick^=sure])").last
        double_tap_onto(anna, control, move, lambda: expect(heading).to_contain_text(title))
        assert posts(anna) == []
        expect(heading).to_contain_text(title)

    opens(shown(anna, '.race-tile[data-pick="do:dice"]'), "Exchange dice")
    shown(anna, ".race-close").click()
    shown(anna, '.race-tile[data-pick="do:go"]').click()
    opens(shown(anna, '.race-stop[data-pick="place:19"]'), our_map().by_number[19].name)
    opens(shown(anna, ".race-card button").filter(has_text="no way home").first, "Are you sure?")
    shown(anna, ".race-card [data-move]").click()
    assert posts(anna) == ["move"]


@pytest.mark.parametrize("pace", [0, 0.5])
def test_a_move_is_made_once_and_taken_by_keys_at_once(anna, server, pace):
    anna.sit(server, "pig", TWO, names=BOTH).wait("yours")
    anna.page.evaluate("pace => localStorage['alehouse.pace'] = pace", pace)
    anna.posts.clear()

    def rolled(times):
        expect(anna.page.locator("#table-log li")).to_have_count(times)
        anna.wait("yours")

    roll = shown(anna, "[data-move=roll]")
    anna.double_tap(roll, lambda: rolled(2))
    assert posts(anna) == ["move"]
    anna.double_tap(roll, lambda: (rolled(3), roll.press("Enter"), rolled(4)))
    assert posts(anna) == ["move"] * 3


def test_sheets_the_hint_and_a_rematch(anna, server):
    page, sheet = anna.page, anna.page.get_by_role("dialog")
    anna.sit(server, "pig", TWO, rules={"target": 12}, names=BOTH).wait("yours")
    anna.posts.clear()

    anna.double_tap(button(anna, "Rules"), sheet.wait_for)  # the second is on the backdrop
    assert posts(anna) == []
    hold = shown(anna, "[data-move=hold]")
    double_tap_onto(anna, button(anna, "Close"), hold, lambda: sheet.wait_for(state="hidden"))
    double_tap_onto(anna, button(anna, "Hint"), page.locator("[data-advised=hold]"))
    assert posts(anna) == []

    page.keyboard.press("Escape")
    if button(anna, "Players and settings").count():
        anna.press("Players and settings")
    double_tap_onto(anna, button(anna, "Resign"), button(anna, "Yes, resign"))
    assert posts(anna) == ["resign"]

    double_tap_onto(anna, button(anna, "Yes, resign"), button(anna, "Rematch"))
    assert posts(anna) == ["resign"] * 2
    anna.double_tap(button(anna, "Rematch"))
    page.wait_for_url(lambda url: url != anna.url)
    assert anna.posts.count("rematch") == 1


def test_the_cover_screen_neither_lifts_nor_plays_unasked(anna, tmp_path, monkeypatch):
    monkeypatch.setattr("alehouse.drawing.board.Board.declared", lambda game: None)
    with serve(tmp_path, seed=1) as server:
        anna.sit(server, "booty", TWO, names=BOTH).wait("covered")
        uncover, move = anna.page.locator("#table-uncover"), shown(anna, "[data-move]").first
        double_tap_onto(anna, uncover, move)
        assert posts(anna) == []
        for _ in range(2):
            ply = anna.board.get_attribute("data-ply")
            move.click()
            expect(anna.board).not_to_have_attribute("data-ply", ply)
        double_tap_onto(anna, move, uncover)
        assert posts(anna) == ["move"] * 3
        assert anna.wait() == "covered"


def test_a_form_makes_one_table_and_works_again_after_going_back(anna, server):
    page = anna.open(server, server.url).page
    for path, name, post in [("", "Play now", "play"), ("/games/pig/new", "Open the table", "new")]:
        page.goto(server.url + path)
        # Chromium never acknowledges a tap on a page that is just being replaced.
        anna.double_tap(button(anna, name).first, lambda: page.wait_for_url("**/t/*"))
        assert anna.posts.count(post) == 1
        page.go_back()
        button(anna, name).first.click()
        page.wait_for_url("**/t/*")
        assert anna.posts.count(post) == 2


def test_a_form_is_sent_once_however_slow_its_answer(visit, server):
    anna, sent = visit(DESKTOP).open(server, server.url), []
    # No content, so that the page stays as it does while it waits.
    anna.page.route("**/play", lambda route: (sent.append(route), route.fulfill(status=204)))
    for _ in range(2):
        button(anna, "Play now").first.click()
    anna.page.wait_for_timeout(DOUBLE)
    assert len(sent) == 1


def test_a_page_that_loads_under_the_finger_is_left_alone(anna, server):
    page = anna.open(server, server.url).page
    link = page.locator('a[href$="/buccaneers/new"]')
    double_tap_onto(anna, link, button(anna, "Open the table"))
    assert posts(anna) == []


def test_quick_taps_count_on_controls_that_stay(anna, server):
    page = anna.open(server, f"{server.url}/games/buccaneers/position").page
    points = page.get_by_role("group", name="Points").first
    anna.double_tap(points.get_by_label("1 more"), lambda: expect(points).to_contain_text("1"))
    expect(points.locator("output")).to_have_text("2")

    walls = page.get_by_role("group", name="You", exact=True).get_by_label("Rampart")
    anna.double_tap(walls.nth(2), aside=-38)  # on its neighbour
    expect(walls.nth(1)).to_have_attribute("aria-pressed", "false")

    page.goto(f"{server.url}/games/pig/new")
    label, shuffle = page.get_by_text("Shuffle the seats"), page.get_by_label("Shuffle the seats")
    anna.double_tap(label, lambda: expect(shuffle).not_to_be_checked())
    expect(shuffle).to_be_checked()

    anna.sit(server, "pig", TWO, names=BOTH).wait("yours")
    page.goto(f"{anna.url}/replay")
    expect(anna.board).to_have_attribute("data-ply", "0")
    anna.double_tap(button(anna, "Step forward"))
    expect(anna.board).to_have_attribute("data-ply", "2")
