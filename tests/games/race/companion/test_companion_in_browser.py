"""The companion in Chromium."""

from playwright.sync_api import expect
from support.browser import DESKTOP
from support.companion import button, enter, expect_market, set_up
from support.small_screens import HIDDEN, SMALL


def test_the_rulebooks_examples_on_two_phones(visit, server):
    one = set_up(visit(), server)
    one.check_access()
    one.press("Open the companion")
    for level in ("black on 3", "yellow on 3", "red on 2", "brown on 2"):
        enter(one, level)
    two = visit().open(server, one.page.url)

    # Yellow on 3 for 2 TU costs 6.
    for name in ("Taxi", "2 TU", "Pay 6 yellow"):
        button(one, name).click()
    one.check_access()
    enter(one, "Lower black")
    expect_market(two, 2, 4, 2, 2)

    # Brown on 2 for 1 TU costs 2. Then brown is on 3, and red on 1.
    for name in ("Taxi", "1 TU"):
        button(two, name).click()
    expect(button(two, "Yellow is on 4 and can't pay")).to_be_disabled()
    enter(two, "Pay 2 brown", "Lower red")
    expect_market(one, 2, 4, 1, 3)

    # A hitchhike of 3 TU between 15 and 28 takes a black die. The half-made entry
    # outlives one from the other phone.
    for name in ("Georgette no dice 0 points", "Hitch", "3 TU"):
        button(one, name).click()
    expect(one.board).to_contain_text("Only the route between 15 and 28", use_inner_text=True)
    enter(two, "Red on 1: correct it", "red on 2")
    expect(one.board).to_contain_text("add up to 11, not 10", use_inner_text=True)
    enter(one, "Between 15 and 28", "Take the black 3")
    expect(button(two, "Georgette black 3 3 points")).to_be_visible()
    assert two.log()[-1] == "Georgette hitchhiked 3 TU and took a black 3."

    for _ in range(3):
        enter(two, "Undo")
    one.page.reload()
    expect_market(one, 2, 4, 2, 2)
    expect(button(one, "Georgette no dice 0 points")).to_be_visible()


def test_real_dice_exchanges_and_scoring_by_keyboard(visit, server):
    desk = set_up(visit(DESKTOP), server, "Beers Market Play with the taxi", "We roll real dice")
    desk.press("Open the companion")

    def press(*names):
        desk.wait("yours")
        ply = desk.board.get_attribute("data-ply")
        for name in names:
            button(desk, name).first.press("Enter")
        expect(desk.board).not_to_have_attribute("data-ply", ply)
        assert desk.page.evaluate("document.activeElement.closest('#board') !== null")

    press("Rolled red 5")
    press("Rolled yellow 2")
    for die in ("red 5", "yellow 2", "black 3"):
        press(f"Correct {die}", "Philomène")
    button(desk, "Exchange").press("Enter")
    desk.check_access()
    press("black 3, red 5, yellow 2 15 points")
    press("Score", "One set more for Georgette")
    expect(desk.board.locator(".cp-total")).to_have_text(["15", "15"])
    desk.check_access()


def test_with_the_market_alone_a_ride_is_three_taps(visit, server):
    phone = set_up(visit(), server, "Dice Master Play with the dice")
    phone.press("Open the companion")
    enter(phone, "Draw for us")
    expect_market(phone, 3, 3, 2, 2)
    enter(phone, "2 TU", "Pay 4 red", "Lower black")
    expect_market(phone, 2, 3, 3, 2)


def test_the_fare_stays_in_sight_beside_the_colours_to_lower(visit, server):
    phone = set_up(visit(), server)
    phone.page.get_by_label("Player 2").fill("Pol")
    phone.press("Open the companion")
    enter(phone, "Draw for us")
    assert phone.page.locator(".table-seats .token").all_text_contents() == ["P", "O"]
    for name in ("Pol no dice 0 points", "Taxi", "2 TU"):
        button(phone, name).click()
    phone.board.locator('[data-pick="pay:red"]:visible').click()
    expect(phone.board.locator(".cp-fares button:visible")).to_have_count(4)
    for width, height in SMALL:
        phone.page.set_viewport_size({"width": width, "height": height})
        wanted = ".cp-fares button, .cp-tabs button, .cp-player, .cp-ways button"
        assert not phone.page.evaluate(HIDDEN, wanted), (width, height)


def test_a_roll_is_asked_for_wherever_a_phone_is_and_two_phones_name_the_winner(visit, server):
    one = set_up(visit(), server, "Beers Market Play with the taxi", "We roll real dice")
    one.press("Open the companion")
    one.page.set_viewport_size({"width": 320, "height": 568})
    # A half-made trip outlives the roll that it was waiting for.
    enter(one, "Georgette no dice 0 points", "Bicycle", "5 TU", "Rolled red 5")
    expect(button(one, "Take the red 5")).to_be_visible()
    for place in ("fix:None-red:5-0", "fix:None-red:5-0", "tab:exchange", "tab:score"):
        one.board.locator(f'[data-pick="{place}"]').first.press("Enter")
        expect(one.board.locator(".cp-roll button:visible")).to_have_count(10)
        assert not one.page.evaluate(HIDDEN, ".cp-roll button"), place

    # What one phone is typing outlives the other's entry.
    two = visit().open(server, one.page.url)
    hers, other = (one.board.get_by_label(f"score of {n}") for n in ("Philomène", "Georgette"))
    hers.fill("1070")
    for name in ("Score", "Plus or minus for Georgette"):
        button(two, name).click()
    two.page.keyboard.type("12")
    enter(two, "Save the scores")
    expect(other).to_have_value("-12")
    hers.press("Enter")
    assert "from −999 to 999" in hers.evaluate("field => field.validationMessage")
    hers.press("End")
    hers.press("Backspace")
    hers.press("Enter")
    verdict = "Philomène wins with 107 points."
    expect(two.page.locator("#table-announcer")).to_contain_text(verdict)

    one.page.reload()
    expect(one.board.get_by_role("heading", name=verdict)).to_be_in_viewport()
    enter(two, "Undo")
    expect(hers).to_have_value("")
    expect(one.board).not_to_contain_text(verdict)
