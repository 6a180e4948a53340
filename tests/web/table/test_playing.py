"""A game in Chromium, from the lobby to the rematch."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect
from support.browser import DESKTOP, INSECURE_HOST
from support.server import NETWORK, serve

TWO = ["human", "human"]
BOOTY_DEAL = [f"card {card}" for card in (1, 1, 1, 1, 2, 5, 5, 5, 5, 6, "sword", 3)]


def pair(visit, server, target=12, **options):
    """Anna has rolled her forced 6, and Bob waits."""
    anna = visit(**options).sit(server, "pig", TWO, rules={"target": target})
    bob = visit(DESKTOP).open(server, anna.url).join("Bob")
    anna.wait("yours")
    return anna, bob


def logged(visitor, *lines):
    expect(visitor.page.locator("#table-log li")).to_have_text(list(lines))


def test_two_people_play_through_a_reload_to_a_rematch(visit, server):
    anna, bob = pair(visit, server)
    assert anna.page.title() == "● Your turn · Pig · Alehouse"
    expect(bob.page).to_have_title("Anna's turn · Pig · Alehouse")
    box = anna.board.bounding_box()
    assert box["width"] == 360
    assert box["height"] >= 530
    anna.check_access()
    anna.play("hold")
    bob.wait("yours")
    bob.page.reload()
    bob.wait("yours")
    logged(bob, "Anna rolled 6.", "Anna banked 6.", "You rolled 6.")
    bob.play("roll")
    bob.play("hold")
    expect(anna.page.get_by_role("dialog")).to_contain_text("Bob won")
    expect(anna.page.locator("#table-announcer")).to_contain_text("Bob banked 12.")
    expect(bob.page.locator("#table-result")).to_contain_text("You won!")
    anna.check_access()
    bob.check_access()
    with bob.page.expect_download() as download:
        bob.press("Record")
    assert json.loads(Path(download.value.path()).read_text())["names"] == ["Anna", "Bob"]

    anna.press("Rematch")
    bob.page.wait_for_url(lambda url: url != anna.url)
    greeting = "Game 2: new seats, new colours BYou AAnna"
    expect(bob.page.locator("#table-greeting")).to_have_text(greeting)
    bob.play("roll")
    expect(bob.page.locator("#table-greeting")).to_be_hidden()
    bob.play("hold")
    expect(anna.page.get_by_role("dialog")).to_contain_text("Wins in 2 games: Bob 2, you 0")


def test_a_phone_without_a_secure_context_invites_and_plays_as_text(visit, server):
    name = "<b>A</b>"
    anna = visit().sit(server, "pig", TWO, rules={"target": 6}, names=(), host=INSECURE_HOST)
    assert not anna.page.evaluate("isSecureContext")
    anna.join(name)
    expect(anna.page.get_by_label("Link", exact=True)).to_have_value(anna.url)
    anna.press("Copy")
    expect(anna.page.get_by_role("alert")).to_have_text("Link copied.")
    watcher = visit(DESKTOP).open(server, anna.url)
    anna.press("Fill with bots")
    anna.play("hold")
    logged(watcher, f"{name} rolled 6.", f"{name} banked 6.")
    expect(watcher.page).to_have_title(f"{name} won · Pig · Alehouse")
    assert not watcher.page.locator("b", has_text=re.compile("^A$")).count()
    assert not watcher.page.get_by_role("button", name="Rematch").count()
    made = watcher.page.request.post(f"{server.url}/api/tables", data={"game": "pig", "seats": TWO})
    anna.open(server, f"{anna.url.rpartition('/')[0]}/{made.json()['id']}")
    expect(anna.page.get_by_label("Your name")).to_have_value(name)


def test_the_lobby_lets_phones_in_and_starts_with_those_present(visit, tmp_path):
    with serve(tmp_path, chance=["die 6"]) as server:
        anna = visit(DESKTOP).sit(server, "pig", ["human"] * 4, rules={"target": 30})
        expect(anna.page.locator("#lobby-rules")).to_contain_text("Target: 30")
        assert not anna.page.locator(".qr").count()
        anna.press("Let phones join")
        expect(anna.page.locator(".qr")).to_be_visible()
        hotspot = anna.page.get_by_text("hotspot")
        expect(hotspot).to_be_hidden()
        anna.page.evaluate("document.getAnimations().forEach(a => a.finish())")
        expect(hotspot).to_be_visible()
        anna.check_access()
        link = anna.page.get_by_label("Link", exact=True).input_value()
        assert link == anna.url.replace("127.0.0.1", NETWORK)
        bob = visit().open(server, link)
        bob.page.get_by_label("Your name").fill("Bob")
        bob.page.get_by_label("Your name").blur()
        anna.page.get_by_text("Add another person on this device").click()
        anna.page.get_by_label("Their name").fill("Cleo")
        anna.press("Add")
        expect(bob.page.locator("#lobby-company")).to_contain_text("Cleo")
        bob.press("Sit down")  # what he had typed is still there
        expect(hotspot).to_have_count(0)
        anna.press("Start with those present")
        expect(bob.page.locator("#table-seats b")).to_have_text(["Anna", "Cleo", "Bob"])
        expect(bob.board).to_have_attribute("data-players", "3")


def test_a_refused_move_shows_its_reason_and_play_goes_on(visit, server):
    anna = visit().sit(server, "pig", TWO, names=["Anna", "Bob"])
    anna.wait("yours")
    anna.expect_error("422")
    anna.board.locator("[data-move=roll]").evaluate("button => button.dataset.move = 'oink'")
    anna.play("oink")
    expect(anna.page.get_by_role("alert")).to_have_text("In Pig you can roll or hold")
    anna.play("hold")
    logged(anna, "Anna rolled 6.", "Anna banked 6.", "Bob rolled 6.")


def test_a_lost_connection_is_shown_and_mends_itself(visit, server):
    anna, bob = pair(visit, server)
    bob.expect_error("ERR_INTERNET_DISCONNECTED")
    bob.wait("theirs")
    bob.context.set_offline(True)
    expect(bob.page.locator("#table-offline")).to_contain_text("Connection lost")
    anna.play("hold")
    anna.wait("theirs")
    bob.context.set_offline(False)
    logged(bob, "Anna rolled 6.", "Anna banked 6.", "You rolled 6.")
    expect(bob.page.locator("#table-offline")).to_be_empty()


def test_it_polls_where_sockets_are_blocked(visit, server):
    anna = visit()
    anna.page.route_web_socket("**/socket*", lambda socket: socket.close())
    anna.sit(server, "pig", TWO, rules={"target": 12})
    anna.wait("lobby")
    visit().open(server, anna.url).join("Bob")
    anna.play("roll")
    anna.play("hold")
    anna.wait("over")


def test_a_socket_that_falls_silent_is_given_up_within_ten_seconds(visit, server):
    anna, sockets = visit(), []

    def greet_and_die(socket):
        sockets.append(socket)
        socket.send("null")

    anna.page.clock.install()
    anna.page.route_web_socket("**/socket*", greet_and_die)
    anna.sit(server, "pig", TWO)
    anna.wait("lobby")
    bob = visit().open(server, anna.url).join("Bob")
    bob.wait("theirs")
    assert len(sockets) == 1
    with anna.page.expect_request("**/updates*", timeout=3000):
        anna.page.clock.fast_forward(9000)
    anna.wait("yours")


def test_an_absent_seat_goes_to_a_bot_and_back_and_resigns(visit, tmp_path):
    with serve(tmp_path, chance=["die 6"], seed=1, patience=0) as server:
        anna, bob = pair(visit, server, target=200)
        bob.press("Let a bot play for Anna")
        bob.wait("yours")
        seats = bob.page.locator("#table-seats")
        expect(seats).to_contain_text("played by a bot")
        anna.page.reload()
        anna.press("Take my seat back")
        expect(seats).not_to_contain_text("played by a bot")
        expect(bob.page.locator("#table-log")).to_contain_text("Anna took over from the bot.")
        assert bob.log()[:2] == ["Anna rolled 6.", "A bot took over for Anna."]
        anna.press("Resign")
        anna.press("Yes, resign")
        expect(bob.page.locator("#table-result")).to_contain_text("You won! Anna resigned.")
        expect(anna.page.get_by_role("dialog")).to_contain_text("Bob won You resigned.")
        assert bob.log()[-1] == "Anna resigned."
        bob.page.reload()
        bob.wait("over")
        assert bob.log().count("Anna resigned.") == 1


def test_a_shared_device_covers_each_hand_and_a_move_is_taken_back(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "alehouse.drawing.board.Board.declared", lambda game: None
    )  # the plain board
    hands = {"Anna": "1, 1, 1, 1, 2", "Bob": "5, 5, 5, 5, 6"}
    with serve(tmp_path, chance=BOOTY_DEAL) as server:
        device = visit().sit(server, "booty", TWO, names=list(hands))

        def on_show():
            dealt = device.page.locator("#plain-table dl div", has_text=re.compile("^Hand"))
            text = " ".join(" ".join(dealt.all_text_contents()).split())
            return [name for name, hand in hands.items() if hand in text]

        def play():
            device.wait("yours")
            device.board.locator("[data-move]").first.click()

        assert device.wait() == "covered"
        assert on_show() == []
        device.check_access()
        device.press("I am Anna: show my hand")
        device.wait("yours")
        assert on_show() == ["Anna"]
        play()
        device.press("Take back")
        expect(device.page.get_by_role("alert")).to_have_text("A move was taken back.")
        assert on_show() == ["Anna"]
        while device.wait() == "yours":
            play()
        expect(device.page.locator("#table-cover")).to_contain_text("Pass the device to Bob")
        assert re.search(r"Hand\s*–", device.board.text_content())
        assert not device.board.locator("[data-move]").count()
        device.press("I am Bob: show my hand")
        device.wait("yours")
        assert on_show() == ["Bob"]
        device.page.reload()
        assert device.wait() == "covered"
        assert on_show() == []


def test_the_bar_names_nobody_else_while_a_hand_is_on_show(visit, tmp_path, monkeypatch):
    monkeypatch.setattr("alehouse.drawing.board.Board.declared", lambda game: None)
    with serve(tmp_path, chance=BOOTY_DEAL) as server:
        device = visit().sit(server, "booty", TWO, names=["Anna", "Bob"])
        device.press("I am Anna: show my hand")
        device.wait("yours")
        device.page.evaluate("""() => {
            localStorage["alehouse.pace"] = 0.1;
            const text = (selector) => document.querySelector(selector)?.textContent;
            window.named = [];
            new MutationObserver(() => {
                const places = ["title", "#table-bar", "#table-seats [aria-current=true] b"];
                if (document.getElementById("table-cover").hidden) named.push(...places.map(text));
            }).observe(document, { subtree: true, childList: true, attributes: true });
        }""")
        while device.wait() == "yours":
            device.board.locator("[data-move]").first.click()
        named = " ".join(map(str, device.page.evaluate("named")))
        assert "Anna's turn is over" in named
        assert "Bob" not in named
        expect(device.page).to_have_title(re.compile("^● Bob's turn ·"))
        expect(device.page.locator("#table-seats [aria-current=true] b")).to_have_text("Bob")


def test_a_hints_mark_outlasts_a_redrawing(visit, server):
    anna, _ = pair(visit, server)
    anna.press("Hint")
    anna.page.get_by_text("Show it on the board").click()
    marked = anna.board.locator(".marked").get_attribute("data-move")
    # The stamp changes and the moment doesn't, just as when patience runs out.
    anna.page.route(
        "**/updates*",
        lambda route: route.continue_(url=route.request.url.replace("stamp=", "stamp=old")),
    )
    with anna.page.expect_response("**/updates*") as redrawn:
        anna.page.evaluate("dispatchEvent(new Event('online'))")
    assert redrawn.value.json()["frames"]
    anna.page.wait_for_timeout(200)
    assert anna.board.locator(".marked").get_attribute("data-move", timeout=500) == marked
    anna.play("roll")
    expect(anna.board.locator(".marked")).to_have_count(0)


def test_a_replay_steps_by_keys_and_slider(visit, server):
    anna = visit().sit(server, "pig", TWO, rules={"target": 6}, names=["Anna", "Bob"])
    anna.play("hold")
    anna.wait("over")
    anna.press("Replay")
    headline, words = (anna.page.locator(f"#table-{name}") for name in ("headline", "prompt"))
    expect(headline).to_have_text("Move 0 of 3")
    anna.page.keyboard.press("End")
    expect(words).to_have_text("Anna banked 6.")
    anna.page.keyboard.press("ArrowLeft")
    expect(words).to_have_text("Anna rolled 6.")
    assert not anna.board.locator("[data-move]").count()
    anna.check_access()
    anna.page.get_by_role("slider").fill("1")
    expect(headline).to_have_text("Move 1 of 3")
    anna.press("Play")
    expect(headline).to_have_text("Move 3 of 3")


def test_a_first_load_under_a_sub_path_is_light(visit, tmp_path):
    with serve(tmp_path, public_url="http://pub.test/inn", seed=1) as server:
        anna = visit()
        with anna.page.expect_websocket() as opened:
            anna.sit(server, "race", TWO, names=["Anna", "Bob"])
        opened.value.wait_for_event("framereceived")
        anna.wait()
        sizes = "performance.getEntries().map(entry => [entry.name, entry.transferSize])"
        loaded = [(url, size) for url, size in anna.page.evaluate(sizes) if size]
        assert all(url.startswith(f"{server.url}/") for url, _ in loaded)
        assert 50_000 < sum(size for _, size in loaded) < 400_000


def test_an_unknown_table_gets_a_helpful_page(visit, server):
    anna = visit()
    anna.expect_error("404")
    anna.open(server, f"{server.url}/t/nothinghere")
    expect(anna.page.get_by_role("link", name="Go to the games")).to_be_visible()
