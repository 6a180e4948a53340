from playwright.sync_api import expect
from support.browser import DESKTOP


def test_a_phone_is_added_plays_and_is_revoked(server, visit):
    laptop = visit(DESKTOP).sit(server, "pig", ["human", "random"])
    table = laptop.url
    laptop.open(server, f"{server.url}/me").page.get_by_text("Your devices").click()
    laptop.press("Add a device")
    link = laptop.page.get_by_label("Link").input_value()
    laptop.check_access()
    phone = visit().open(server, link)
    phone.press("Add this device")
    expect(phone.page.get_by_label("Your name")).to_have_value("Anna")
    phone.check_access()
    expect(laptop.page.get_by_text("Your other device has been added.")).to_be_visible()
    expect(laptop.page.get_by_label("Link")).to_be_hidden()
    laptop.press("Close")
    phone.open(server, table).wait("yours")
    laptop.page.locator(".devices summary").last.click()
    laptop.press("Remove the device")
    expect(laptop.page.locator(".devices li")).to_have_count(1)
    phone.wait("theirs")
    expect(phone.board.locator("[data-move]:enabled")).to_have_count(0)


def test_a_removed_name_leaves_a_page_that_is_open(server, visit):
    anna = visit().sit(server, "pig", ["human", "human"])
    ben = visit(DESKTOP).open(server, anna.url).join("Ben")
    anna.wait("yours", "theirs")  # the first roll is made for her
    expect(ben.page.locator("#table-log")).to_contain_text("Anna")
    anna.open(server, f"{server.url}/me").page.get_by_text("Remove your name").click()
    anna.page.get_by_text("Remove my name").click()
    anna.press("Yes, remove it everywhere")
    expect(anna.page.get_by_label("Your name")).to_have_value("")
    expect(ben.page.locator("#table-log")).to_contain_text("Guest")
    for part in ("#table-log", "#table-seats", "#board"):
        expect(ben.page.locator(part)).not_to_contain_text("Anna")
