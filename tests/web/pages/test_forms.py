"""A form that is refused says why in its own words, and loses nothing."""

import re

import pytest
from playwright.sync_api import expect
from support import pdf
from support.server import client_of

import alehouse
from alehouse.games.race.map import export_map, our_map
from alehouse.workers import kits

NARROW = {"viewport": {"width": 320, "height": 568}}


@pytest.fixture
def browser(server):
    """One that runs no scripts."""
    with client_of(server.url, headers={"accept": "text/html"}) as client:
        yield client


@pytest.fixture
def own_map(tmp_path):
    files = export_map(our_map(), tmp_path)
    for file in files:
        file.write_bytes(file.read_bytes().replace(b"Tilquin", b"Our Local"))
    return files


@pytest.fixture
def page(visit):
    anna = visit(**NARROW)
    anna.expect_error("422|503|ERR_FAILED")
    return anna.page


def press(page, name):
    page.get_by_role("button", name=name).click()


def unfold(page):
    page.locator(".rules > summary").click()


def opened(page, server):
    page.wait_for_url("**/t/*")
    return page.request.get(f"{server.url}/api/tables/{page.url.rpartition('/')[2]}").json()


def has_own_map(table):
    return "Our Local" in [place["name"] for place in table["rules"]["map"]["places"]]


def test_a_chosen_map_outlasts_refusals_and_a_lost_connection(server, page, own_map):
    page.goto(f"{server.url}/games/race/new")
    unfold(page)
    page.route("**/files", lambda route: route.abort(), times=1)
    page.locator("#rule-map").set_input_files(own_map)
    expect(page.locator("#files-said")).to_contain_text("couldn't be sent")
    page.get_by_label("Taxis only").first.check()
    page.get_by_label("Roll the black dice").check()
    unfold(page)
    for button in ("PDF for A4", "Open the table"):
        press(page, button)
        expect(page.get_by_role("alert")).to_contain_text("“Roll the black dice” needs a hitchhike")
        expect(page.get_by_role("alert")).to_be_focused()
        expect(page.locator("[aria-invalid]")).to_have_id("rule-rolled_black")
    page.get_by_label("Roll the black dice").uncheck()
    page.get_by_label("Your name").fill("You")
    press(page, "Open the table")
    expect(page.locator("label:has(#name) + [role=alert]")).to_contain_text("another name")
    page.get_by_label("Your name").fill("Anna")
    page.route("**/new", lambda route: route.abort(), times=1)
    press(page, "Open the table")
    expect(page.get_by_role("alert")).to_contain_text("couldn't be sent")
    press(page, "Open the table")
    assert has_own_map(opened(page, server))


@pytest.mark.parametrize("address", ["/games/race/new", "/games/race/kit.pdf"])
def test_without_scripts_the_form_comes_back_with_its_map(browser, own_map, address):
    files = [("rule-map", (file.name, file.read_bytes())) for file in own_map]
    form = {"seat": ["me", "human"], "name": "Anna"}
    again = browser.post(address, data=form | {"rule-days": "2"}, files=files)
    assert again.status_code == 422
    assert all(text in again.text for text in ("“Days, in TU”", 'value="2"', 'value="Anna"'))
    (kept,) = re.findall(r'<option value="([^"]*)" translate="no" selected', again.text)
    link = browser.post("/games/race/new", data=form | {"own-files": kept}).headers["location"]
    assert has_own_map(browser.get(link.replace("/t/", "/api/tables/")).json())


@pytest.mark.parametrize(
    ("address", "field", "button"),
    [
        ("buccaneers/new", "rule-target", "Open the table"),
        ("race/companion", "rule-black_dice", "Open the companion"),
    ],
)
def test_a_bad_value_unfolds_its_section(server, page, address, field, button):
    page.goto(f"{server.url}/games/{address}")
    unfold(page)
    page.locator(f"#{field}").fill("99")
    unfold(page)
    press(page, button)
    expect(page.locator(f"#{field}")).to_be_focused()


@pytest.mark.parametrize(
    ("address", "form", "words"),
    [
        ("booty/new", {"rule-coins": "2"}, "“Coins” must be at least 3"),
        ("booty/new", {"rule-jolly_rogers": "a1"}, "“Jolly Rogers”: column b has none"),
        ("buccaneers/new", {"rule-head_start": "0,x"}, "“Head start”, item 2"),
        ("race/new", {"rule-market": "false", "rule-taxi_only": "true"}, "of “Beers Market”"),
        ("race/companion", {"rule-bike_faces": "0"}, "“Bicycle dice: faces”, item 1"),
        ("race/companion", {"name": ["Anna", "\u3164"]}, "empty or invisible"),
    ],
)
def test_an_error_names_a_field_as_the_form_does(browser, address, form, words):
    answer = browser.post(f"/games/{address}", data={"seat": ["me", "human"], **form})
    (alert,) = re.findall(r'role="alert"[^>]*>([^<]*)', answer.text)
    assert words in alert
    assert "_" not in alert


def test_a_rule_that_was_typed_by_its_name_is_still_refused_by_it():
    with pytest.raises(alehouse.InputError, match="house rules: rolled_black needs"):
        alehouse.load("race", rules={"taxi_only": True, "rolled_black": True})


def test_the_form_stays_while_its_kit_is_drawn(server, page, monkeypatch):
    monkeypatch.setattr(kits, "PATIENCE", 0)
    page.goto(f"{server.url}/games/booty/new")
    unfold(page)
    page.locator("#rule-coins").fill("7")
    busy = {"status": 503, "json": {"code": "busy", "message": "many kits are being drawn"}}
    page.route("**/kit.pdf*", lambda route: route.fulfill(**busy), times=1)
    press(page, "PDF for A4")
    expect(page.get_by_role("alert")).to_have_text("Many kits are being drawn.")
    with page.expect_download(timeout=120_000) as download:
        press(page, "PDF for A4")
        expect(page.get_by_role("status").last).to_contain_text("Drawing your kit")
    assert pdf.read(download.value.path().read_bytes())
    expect(page.locator("#rule-coins")).to_have_value("7")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_fewer_players_leave_the_host_a_seat(server, page, browser):
    page.goto(f"{server.url}/games/buccaneers/new")
    page.get_by_role("radio", name="4").check()
    page.get_by_label("Seat 1").select_option("easy")
    page.get_by_label("Seat 4").select_option("me")
    page.get_by_role("radio", name="2").check()
    expect(page.get_by_label("Seat 2")).to_have_value("me")
    form = {"players": 2, "seat": ["easy", "easy", "me"]}
    link = browser.post("/games/buccaneers/new", data=form).headers["location"]
    assert browser.get(link.replace("/t/", "/api/tables/")).json()["you"] == 1


def test_what_is_preselected_is_the_usual(server, page):
    summary = page.locator(".rules > summary")
    page.goto(f"{server.url}/games/race/new")
    expect(summary).to_contain_text("as usual")
    page.goto(f"{server.url}/games/booty/new")
    expect(summary).to_contain_text("as usual")
    unfold(page)
    page.locator("#rule-turn_limit").fill("")
    expect(page.locator("#rules-in-force")).to_have_text("Turn limit: none")
    press(page, "Open the table")
    assert opened(page, server)["rules"]["turn_limit"] is None
    page.goto(f"{server.url}/games/booty/position")
    expect(summary).to_have_text("House rules the usual")


def test_the_position_page_keeps_its_position_and_what_was_typed(server, page):
    page.goto(f"{server.url}/games/buccaneers/position?scores=3,4")
    unfold(page)
    page.locator("#rule-green").fill("6,6,6,6")
    page.get_by_role("group", name="Players").get_by_role("button", name="3").click()
    expect(page.get_by_role("alert")).to_contain_text("“Green faces”: the four numbers")
    expect(page.locator("#rule-green")).to_have_value("6,6,6,6")
    page.locator("#rule-green").fill("2,2,1,1")
    press(page, "Use these rules")
    expect(page.locator(".rules > summary")).to_have_text("House rules Green faces")
    assert all(part in page.url for part in ("players=3", "scores=3%2C4"))


def test_a_preset_keeps_the_rules_that_no_preset_is_about(visit, server):
    anna = visit(NARROW).open(server, f"{server.url}/games/race/new")
    page = anna.page
    anna.expect_error("422")
    page.locator("details:has(#rule-market)").evaluate("section => section.open = true")
    page.locator("#rule-market").uncheck()
    page.locator("#rule-taxi_only").check()
    anna.press("Open the table")
    expect(page.get_by_role("alert")).to_contain_text("which is off")
    anna.press("Quick game")
    expect(page.locator("#rule-days")).to_have_value("24")
    expect(page.locator("#rule-taxi_only")).to_be_checked()
    expect(page.get_by_role("alert")).to_have_count(0)
    anna.press("Usual")
    expect(page.locator("#rule-taxi_only")).not_to_be_checked()


def test_a_name_given_at_set_up_is_ready_in_the_next_lobby(visit, server):
    anna = visit(NARROW).open(server, f"{server.url}/games/buccaneers/new")
    anna.page.get_by_label("Your name").fill("Hanna")
    with anna.page.expect_navigation():
        anna.press("Open the table")
    made = anna.page.request.post(
        f"{server.url}/api/tables",
        data={"game": "buccaneers", "seats": ["human", "human"]},
        headers={"origin": server.url},
    )
    anna.page.goto(f"{server.url}/t/{made.json()['id']}")
    expect(anna.page.get_by_label("Your name")).to_have_value("Hanna")
