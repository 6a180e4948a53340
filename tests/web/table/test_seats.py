"""Seats in Chromium: left, freed, moved, given back, lent to a bot, and dropped from a rematch."""

import json

from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE
from support.server import client_of, refusal, serve

TWO = ["human", "human"]
SMALL_PHONE = {**PHONE, "viewport": {"width": 375, "height": 553}}


def sheet(visitor):
    return visitor.page.get_by_role("dialog")


def link_in_sheet(visitor):
    return sheet(visitor).get_by_label("Link", exact=True).input_value()


def test_a_ghost_is_noticed_and_freed_and_a_guest_renames_and_leaves(visit, server):
    anna = visit(DESKTOP).sit(server, "pig", ["human"] * 3)
    names = anna.page.locator("#lobby-company .table-seats b")
    chat = visit().open(server, anna.url).join("Sam")
    expect(names).to_have_text(["Anna", "Sam"])
    sam = visit().open(server, anna.url).join("sam")
    expect(sheet(sam)).to_contain_text("Sam is already at the table")
    sam.press("That is me")
    anna.press("Free seat of Sam")
    expect(chat.page.locator("#lobby-company")).to_contain_text("You no longer have a seat here.")
    sam.press("Sit down")
    sam.press("Rename sam")
    sam.expect_error("422")
    for name in ("You", "Samuel"):
        sam.page.get_by_label("New name").fill(name)
        sam.press("Save")
        if name == "You":
            expect(sheet(sam).get_by_role("alert")).to_contain_text("choose another name")
    expect(names).to_have_text(["Anna", "Samuel"])
    sam.check_access()
    chat.join("Samuel")
    expect(sheet(chat)).to_be_visible()
    sam.press("Leave Samuel's seat")
    expect(names).to_have_text(["Anna"])
    chat.press("I am someone else")
    expect(names).to_have_text(["Anna", "Samuel"])


def test_a_link_moves_a_seat_on_a_tap_and_survives_a_lost_answer(visit, server):
    anna = visit().sit(server, "pig", ["human", "random"])
    anna.wait("yours")
    anna.press("Move seat")
    tablet = visit().open(server, link := link_in_sheet(anna))
    expect(sheet(tablet)).to_contain_text("Play as Anna on this device?")
    tablet.page.reload()
    expect(tablet.page.locator("#table-prompt")).to_have_text("You are watching.")

    tablet.expect_error("ERR_FAILED")
    tablet.page.route("**/claim", lambda route: (route.fetch(), route.abort()), times=1)
    tablet.press("Take the seat")
    expect(sheet(tablet).get_by_role("alert")).not_to_be_empty()
    with tablet.page.expect_navigation(url=anna.url):
        tablet.press("Take the seat")
    expect(tablet.page.locator("#table-log")).to_contain_text("Your seat moved to this device.")
    tablet.wait("yours")

    expect(sheet(anna)).to_contain_text("Anna's seat has gone from this device")
    anna.expect_error("404")
    anna.page.goto(link)
    expect(anna.page.get_by_role("alert")).to_contain_text("has been used")


def test_the_host_gives_a_lost_seat_back_and_later_plays_on_without_it(visit, server):
    anna = visit(DESKTOP).sit(server, "pig", TWO)
    old = visit().open(server, anna.url).join("Bob")
    anna.press("Give a seat back")
    anna.press("Bob")
    bob = visit().open(server, link_in_sheet(anna))
    anna.press("Close")
    bob.press("Take the seat")
    expect(anna.page.locator("#table-seats")).to_contain_text("Bob given back by the host")
    expect(anna.page.locator("#table-log")).to_contain_text("The host gave Bob's seat back")
    expect(sheet(old)).to_contain_text("The host gave it to another device.")
    old.check_access()

    anna.press("Resign")
    anna.press("Yes, resign")
    anna.press("Rematch without someone")
    sheet(anna).get_by_label("Bob").check()
    anna.press("Rematch without them")
    expect(anna.page.locator("#lobby-company .table-seats b")).to_have_text(["Anna"])
    expect(bob.page.get_by_role("button", name="Sit down")).to_be_visible()


def test_those_who_play_on_from_a_record_choose_their_seats(visit, server):
    record = {"game": "pig", "players": 2, "names": ["Anna", "Bob"]}
    saved = json.dumps(record | {"moves": ["roll", "die 4", "hold"]}).encode()
    bob = visit().open(server, f"{server.url}/records")
    file = {"name": "game.json", "mimeType": "application/json", "buffer": saved}
    bob.page.get_by_label("A saved game").set_input_files(file)
    bob.press("Play on from it")
    bob.page.get_by_role("radio", name="Bob").check()
    cleo = visit().open(server, bob.page.url)
    cleo.page.get_by_role("radio", name="Anna").check()
    cleo.join("Cleo")
    expect(bob.page.locator("#lobby-company")).to_contain_text("Cleo in Anna's seat")
    bob.check_access()
    bob.press("Sit down")
    bob.wait("yours")
    assert bob.log()[:2] == ["Cleo rolled 4.", "Cleo banked 4."]
    expect(bob.page.locator("#table-seats b")).to_have_text(["Cleo", "Bob"])


def test_alone_against_a_bot_the_opener_plays_on_at_once_under_their_own_name(client):
    client.post("/games/pig/new", data={"seat": ["me", "human"], "name": "Cleo"})
    record = {"game": "pig", "players": 2, "names": ["Bot", "Anna"], "moves": []}
    saved = json.dumps(record | {"played_by": [{"seat": 0, "player": "random"}]})
    opened = client.post("/records", files={"file": ("g.json", saved)}, data={"then": "play"})
    table = client.get(opened.headers["location"].replace("/t/", "/api/tables/")).json()
    assert (table["status"], table["you"], table["seats"][1]["name"]) == ("playing", 1, "Cleo")


def test_a_bot_asks_first_and_waits_for_the_page_of_someone_alone(visit, tmp_path):
    with serve(tmp_path, chance=["die 6"] + ["die 1"] * 20) as server:
        anna = visit()
        anna.page.clock.install()
        anna.sit(server, "pig", ["human", "random"]).wait("yours")
        anna.press("Let a bot play")
        expect(sheet(anna)).to_contain_text("only while you watch")
        anna.press("Yes, let it play")
        anna.wait("theirs")
        anna.page.clock.fast_forward(3000)
        expect(anna.page.locator("#table-log")).to_contain_text("Random bot")
        anna.press("Take my seat back")
        expect(anna.page.locator("#table-log")).to_contain_text("You took over from the bot.")
        assert anna.log()[:2] == ["You rolled 6.", "A bot took over for you."]


def test_a_rematchs_greeting_leaves_the_board_clear(visit, tmp_path):
    with serve(tmp_path, seed=1) as server:
        anna = visit(SMALL_PHONE).sit(server, "booty", ["human", "random"])
        anna.wait("yours")
        anna.press("Resign")
        anna.press("Yes, resign")
        anna.page.add_init_script(
            "const wait = setTimeout; setTimeout = (f, ms) => ms === 5000 || wait(f, ms)"
        )
        anna.press("Rematch")
        greeting = anna.page.locator("#table-greeting")
        expect(greeting).to_be_visible()
        board, box = anna.board.bounding_box(), greeting.bounding_box()
        assert board["y"] + board["height"] <= box["y"] <= 553 - box["height"]


def test_a_browser_without_cookies_is_told_so_and_takes_no_seat(visit, server):
    anna = visit(DESKTOP).sit(server, "pig", TWO)
    bob = visit()
    bob.expect_error("401")

    def without_cookies(route):
        request = route.request
        headers = {**request.all_headers(), "cookie": ""}
        with client_of(server.url) as client:
            got = client.request(
                request.method, request.url, headers=headers, content=request.post_data_buffer
            )
        route.fulfill(
            status=got.status_code, content_type=got.headers.get("content-type"), body=got.content
        )

    bob.page.route(lambda url: "/static/" not in url, without_cookies)
    bob.page.route_web_socket("**/socket*", lambda socket: socket.close())
    bob.open(server, anna.url)
    expect(bob.page.locator("#lobby-company")).to_contain_text("needs cookies")
    bob.join("Bob")
    expect(bob.page.get_by_role("alert")).to_contain_text("needs cookies")
    expect(anna.page.locator("#lobby-company .table-seats b")).to_have_text(["Anna"])
    bob.page.goto(f"{server.url}/games/pig/new")
    bob.page.get_by_label("Your name").fill("Bob")
    bob.press("Open the table")
    expect(bob.page.get_by_role("alert")).to_contain_text("needs cookies")
    expect(bob.page.get_by_label("Your name")).to_have_value("Bob")
    bob.page.goto(server.url)
    bob.press("Play now")
    expect(bob.page.get_by_role("alert")).to_contain_text("needs cookies")


def test_a_namesake_is_asked_under_the_name_as_it_would_be_kept(client):
    table = client.post("/api/tables", json={"game": "pig", "seats": TWO}).json()["id"]
    client.post(f"/api/tables/{table}/seats", json={"name": "Sam"})
    sent = {"content": b'{"name": "Sam\\ud800"}', "headers": {"content-type": "application/json"}}
    assert 'name="name" value="Sam"' in client.post(f"/t/{table}/join", **sent).json()["show"]


def test_no_route_seats_a_browser_that_brings_no_cookie(client, server):
    made = client.post("/api/tables", json={"game": "pig", "seats": TWO}).json()
    record = {"file": ("game.json", '{"game": "pig", "players": 2, "moves": []}')}
    for path, body in [
        ("/games/pig/play", {}),
        ("/games/race/companion", {}),
        ("/records", {"files": record, "data": {"then": "play"}}),
        (f"/t/{made['id']}/join", {"json": {"name": "Bob"}}),
        (f"/t/{made['id']}/claim", {"json": {"token": "x", "sure": True}}),
    ]:
        client.cookies.clear()
        answer = client.post(path, headers={"origin": server.url}, **body)
        assert refusal(answer) == (401, "no_cookies"), path
    assert client.post("/games/pig/play", headers={"origin": server.url}).status_code == 303
