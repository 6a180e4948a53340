"""The switch in a browser: it keeps the page, and what was typed into it."""

from playwright.sync_api import expect

from alehouse.games.race.map import export_map, our_map


def switch(page, name):
    page.locator(".language-menu summary").click()
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def test_a_form_keeps_all_that_it_was_given(server, visit, tmp_path):
    page, files = visit().page, export_map(our_map(), tmp_path)
    page.goto(f"{server.url}/games/race/new")
    page.get_by_label("Your name").fill("Zoë")
    page.locator("[name=seat]").nth(1).select_option("easy")
    page.locator("[name=hints]").uncheck()
    page.locator(".rules > summary").click()
    page.locator("#rule-map").set_input_files(files)
    expect(page.locator("#own-files")).to_have_value("Belgium")
    switch(page, "Français")
    expect(page.get_by_label("Ton nom")).to_have_value("Zoë")
    expect(page.locator("[name=seat]").nth(1)).to_have_value("easy")
    expect(page.locator("[name=hints]")).not_to_be_checked()
    expect(page.locator("#own-files")).to_have_value("Belgium")
    expect(page.locator("#rule-days")).to_be_visible()
    expect(page.locator("#files-preview figcaption")).to_contain_text("Belgium")


def test_a_table_and_other_tabs_follow_the_switch(server, visit):
    anna = visit().sit(server, "pig", ["human", "human"])
    ben = visit().open(server, anna.url)
    ben.page.get_by_label("Your name").fill("Ben")
    switch(ben.page, "Nederlands")
    expect(ben.page.get_by_label("Je naam")).to_have_value("Ben")
    ben.press("Aanschuiven")
    anna.wait("yours")
    expect(ben.page.locator("#table-headline")).to_contain_text("Anna is aan")

    home = anna.context.new_page()
    home.goto(server.url)
    anna.page.get_by_role("button", name="Players and settings").click()
    anna.press("Français")
    expect(anna.page.locator("#table-headline")).to_have_text("À toi de jouer")
    expect(home.locator("h1")).to_have_text("Installe-toi, Anna.")
    expect(ben.page.locator("html")).to_have_attribute("lang", "nl")
