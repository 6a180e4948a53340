from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE


def test_a_roll_is_tapped_in_refused_mended_and_advised_on_a_phone(visit, server):
    anna = visit(PHONE).open(server, f"{server.url}/games/buccaneers/position?scores=6,8")
    page, verdict = anna.page, anna.page.locator("#position-verdict")
    for die in ("green jug", "black skull", "black boot"):
        page.get_by_label(f"Rolled: {die}").tap()
    expect(verdict).to_contain_text("only 1 black die")
    page.get_by_label("Take back the black boot").tap()
    page.get_by_label("Rolled: green boot").tap()
    anna.press("Ask")
    expect(page.locator("[data-advised]").first).to_have_attribute("data-advised", "again")
    page.reload()
    expect(anna.board.locator(".marked:visible")).to_have_attribute("data-move", "again")
    anna.check_access()
    page.locator('[data-advised="again"]').tap()
    expect(verdict).to_contain_text("Tap the three dice")
    assert "locked=green:jug,black:skull" in page.url
    anna.check_access()
    anna.press("Undo")
    expect(page.get_by_label("Take back the green boot")).to_be_visible()
    anna.press("3")
    expect(page.locator(".bb-player")).to_have_count(3)
    expect(page.get_by_label("Take back the green boot")).to_be_visible()


def test_a_board_is_set_up_by_keyboard_and_survives_other_house_rules(visit, server):
    anna = visit(DESKTOP).open(server, f"{server.url}/games/booty/position?hand=1,2,3,4")
    page, keys = anna.page, anna.page.keyboard
    page.get_by_label("Coin on a1", exact=True).focus()
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        keys.press(key)
    page.locator('[data-pick="piece:pirate"]').press("Enter")
    page.get_by_label("Pirate on c5").press("Enter")
    page.get_by_label("Add a sword").first.press("Enter")
    expect(page.locator("#position")).to_have_attribute("data-state", "ready")
    position = "coins=a3,b9,c1,d9,e1,f9&pirate=c5&hand=1,2,3,4,sword"
    assert page.url.endswith(position)
    anna.check_access()
    page.get_by_text("House rules").click()
    page.get_by_label("Turn limit").fill("40")
    keys.press("Enter")
    expect(page.get_by_role("group", name="Turns left")).to_contain_text("39")
    expect(page.get_by_label("Take back a sword arm")).to_be_visible()


def test_a_die_that_the_coach_would_leave_is_left_until_it_is_tapped(visit, server):
    position = "roll=green:jug,blue:shield,red:skull"
    anna = visit(PHONE).open(server, f"{server.url}/games/buccaneers/position?{position}")
    anna.press("Ask")
    again = anna.board.locator(".bb-act.again:visible")
    expect(again).to_have_attribute("data-move", "again leave blue:shield")
    for move in ("again", "again leave blue:shield"):
        anna.board.get_by_label("Leave the blue shield").tap()
        expect(again).to_have_attribute("data-move", move)


def test_a_winning_move_shows_the_end_and_can_be_taken_back(visit, server):
    position = "coins=a4,b5,c4&booty=14,0&plays=1&hand=1,2,3,4"
    anna = visit(PHONE).open(server, f"{server.url}/games/booty/position?{position}")
    page, verdict = anna.page, anna.page.locator("#position-verdict")
    page.route("**/position/hint*", lambda route: route.fulfill(json={"waiting": "Thinking"}))
    for way_back in ("Undo", "Change it"):
        anna.press("Ask")
        anna.board.get_by_role("button", name="Card 1").tap()
        anna.board.get_by_label("plunder 3 coins to win the game").first.tap()
        expect(verdict).to_contain_text("Sunk! That wins the game.")
        expect(anna.board.get_by_label("17 coins of booty, and the win")).to_be_visible()
        anna.press(way_back)
        expect(verdict).to_have_text("Play your second card.")
