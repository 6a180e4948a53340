"""The set-up page and the position page, in Chromium."""

from playwright.sync_api import expect


def test_the_even_start_follows_the_number_of_players(visit, server):
    anna = visit().open(server, f"{server.url}/games/buccaneers/new")
    page = anna.page
    head_start, target = page.locator("#rule-head_start"), page.locator("#rule-target")

    def seat(players):
        page.locator(f'label:has([name="players"][value="{players}"])').click()

    seat(3)
    expect(head_start).to_have_value("")
    anna.press("Even start")
    expect(head_start).to_have_value("0,1,2")
    for players, points, to in ((6, "0,0,1,1,2,2", "12"), (2, "0,1", "10"), (4, "0,1,1,2", "10")):
        seat(players)
        expect(head_start).to_have_value(points)
        expect(target).to_have_value(to)
    expect(page.get_by_role("button", name="Even start")).to_have_attribute("aria-pressed", "true")
    anna.press("Open the table")
    page.wait_for_url("**/t/*")
    table = page.request.get(page.url.replace("/t/", "/api/tables/")).json()
    assert table["rules"]["head_start"] == [0, 1, 1, 2]


def test_the_next_roll_does_not_go_among_the_dice_locked_before(visit, server):
    roll = "roll=green:jug,blue:boot,red:boot"
    anna = visit().open(server, f"{server.url}/games/buccaneers/position?{roll}")
    page = anna.page

    def tray(name):
        return page.get_by_role("group", name=name).locator("[data-move]")

    anna.press("Locked before")
    for dice, die in enumerate(("green jug", "blue jug"), 1):
        page.get_by_label(f"Locked: {die}").tap()
        expect(tray("Locked before")).to_have_count(dice)
    anna.press("Ask")
    page.locator('[data-advised="again"]').tap()
    expect(tray("Locked before")).to_have_count(3)
    page.locator(".bb-palette:visible").get_by_label("red skull").tap()
    expect(tray("Just rolled")).to_have_count(1)
    expect(tray("Locked before")).to_have_count(3)
    anna.press("Locked before")
    anna.press("Clear dice")
    expect(page.get_by_label("Rolled: green jug")).to_be_visible()
