"""The set-up page's board."""

import json
from random import Random

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE
from support.markup import Elements

import alehouse
from alehouse.games.booty.board import BootyBoard

HALVES = {"rows": "7", "columns": "6", "jolly_rogers": "a1,b2,c1,d7,e6,f7"}


def buttons(typed):
    found = Elements(BootyBoard.chooser(typed)).having("data-rules")
    return {button["id"].removeprefix("booty-"): button for button in found}


def tapped(typed, *taps):
    for tap in taps:
        typed = typed | json.loads(buttons(typed)[tap]["data-rules"])
    return typed


@pytest.mark.parametrize(
    ("taps", "flags"),
    [
        (["home-b3"], "a1,b3,c1,d7,e6,f7"),
        (["more-rows"], "a1,b2,c1,d8,e7,f8"),
        (["fewer-rows"], "a1,b2,c1,d6,e5,f6"),
        (["more-columns"], "a1,b2,c1,d7,e6,f7,g1,h7"),
        (["fewer-columns"], "a1,b2,c7,d6"),
    ],
)
def test_a_tap_moves_one_flag_and_a_new_size_brings_all_along(taps, flags):
    assert tapped(HALVES, *taps)["jolly_rogers"] == flags


@pytest.mark.parametrize("diagonals", ["false", "true"])
def test_a_legal_board_stays_legal_at_any_size(diagonals):
    rng, typed, sizes = Random(1), {"diagonals": diagonals, **HALVES}, set()
    for _ in range(60):
        offered = buttons(typed)
        for name in (name for name in offered if not name.startswith("home")):
            grid = alehouse.load(
                "booty", rules=typed | json.loads(offered[name]["data-rules"])
            ).grid
            sizes.add((grid.rows, grid.columns))
        kind = rng.choice(["home", "home", "more", "fewer"])
        if names := [name for name in offered if name.startswith(kind)]:
            following = typed | json.loads(offered[rng.choice(names)]["data-rules"])
            typed = typed if "Not yet" in BootyBoard.chooser(following) else following
    assert len(sizes) > 8


@pytest.mark.parametrize(
    ("change", "fault", "wrong"),
    [
        ({"jolly_rogers": "a1,b1,c1,d7,e6,f7"}, "would start in a run", "a1 b1 c1"),
        ({"jolly_rogers": "a1,b2,c3,d7,e6,f7", "diagonals": "true"}, "in a run", "a1 b2 c3"),
        ({"jolly_rogers": "a1,b4,c1,d7,e6,f7"}, "b4 is on the middle row", "b4"),
        ({"jolly_rogers": "a1,b2,c1,d2,e6,f7"}, "one side has 4 and the other 2", ""),
        ({"jolly_rogers": "a1,<i>"}, "&lt;i&gt;&#39; is not a square", ""),
        ({"rows": "6"}, "d7 is off the board", ""),
        ({"columns": "8"}, "column g has none", ""),
        ({"rows": "9" * 5000}, "“Rows”", ""),
    ],
)
def test_a_board_that_is_not_legal_yet_is_drawn_with_what_is_wrong(change, fault, wrong):
    typed = HALVES | change
    assert fault in BootyBoard.chooser(typed).partition("Not yet")[2].partition("</p>")[0]
    marked = [name[5:] for name, button in buttons(typed).items() if "wrong" in button["class"]]
    assert sorted(marked) == wrong.split()


def open_chooser(visit, server, device):
    anna = visit(device).open(server, f"{server.url}/games/booty/new")
    anna.page.locator(".rules > summary").click()
    for name in ("rows", "jolly_rogers"):
        anna.page.locator(f"#rule-{name}").fill(HALVES[name])
    expect(anna.page.locator("#chooser summary")).to_contain_text("a1, b2, c1, d7, e6 and f7")
    return anna


def test_an_owners_board_is_tapped_in_faster_than_it_is_drawn_on_a_narrow_phone(visit, server):
    anna = open_chooser(visit, server, {**PHONE, "viewport": {"width": 320, "height": 568}})
    page, held = anna.page, []
    page.get_by_text("Tap in your own").tap()
    assert page.get_by_label("Jolly Roger on a1").bounding_box()["width"] >= 44
    anna.check_access()
    page.route("**/chooser?*", lambda route: held.append(route), times=1)
    for label in ("Jolly Roger on a6", "Jolly Roger on f3", "More rows", "Jolly Roger on b4"):
        page.get_by_label(label).tap()
    page.get_by_label("Seat 2").select_option("random")
    anna.press("Open the table")
    with page.expect_navigation():
        held[0].continue_()
    table = page.request.get(page.url.replace("/t/", "/api/tables/")).json()
    assert table["rules"]["jolly_rogers"] == ["a7", "b4", "c1", "d8", "e7", "f3"]


def test_a_bad_board_is_refused_where_it_is_tapped_in(visit, server):
    anna = open_chooser(visit, server, PHONE)
    page = anna.page
    page.get_by_text("Tap in your own").tap()
    page.get_by_label("Jolly Roger on a6").tap()
    expect(page.locator("#booty-advice")).to_contain_text("one side has 2")
    anna.press("Open the table")
    expect(page.locator("#booty-advice")).to_be_focused()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_board_is_changed_by_keyboard(visit, server):
    anna = open_chooser(visit, server, DESKTOP)
    page, keys = anna.page, anna.page.keyboard
    page.locator("#chooser summary").press("Enter")
    for key in ["Tab"] * 5 + ["ArrowDown"] * 3 + ["Enter"]:
        keys.press(key)
    expect(page.locator("#booty-advice")).to_contain_text("d4 is on the middle row")
    for key in ("ArrowUp", "Space"):
        keys.press(key)
    expect(page.get_by_label("Jolly Roger on d5")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Jolly Roger on d5")).to_be_focused()
    expect(page.locator("#rule-jolly_rogers")).to_have_value("a1,b2,c1,d5,e6,f7")


def test_the_first_change_leaves_the_board_under_the_finger(visit, server):
    page = visit(PHONE).open(server, f"{server.url}/games/booty/new").page
    page.get_by_text("Tap in your own").tap()
    page.get_by_role("heading", name="What kind of game?").evaluate("h => h.scrollIntoView()")
    more, rows = page.get_by_label("More rows"), int(page.locator("#rule-rows").input_value())
    stepper = more.locator("..")  # the button itself dips while it is pressed
    before = stepper.bounding_box()
    more.tap()
    expect(page.get_by_label(f"Jolly Roger on a{rows + 1}")).to_be_attached()
    expect(page.locator("#preset-about")).not_to_be_empty()
    assert stepper.bounding_box() == pytest.approx(before, abs=1)
