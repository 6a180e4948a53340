"""A table's pages say what is so, and keep a person's place."""

import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP
from support.server import client_of, serve, sit_down

LOST = "ERR_FAILED|ERR_CONNECTION_REFUSED|WebSocket"


def lose_answer(route):
    route.fetch()
    route.abort()


def rolling(visit, server):
    """Anna has rolled, and can roll again or hold."""
    anna = visit(DESKTOP).sit(server, "pig", ["human"] * 2, names=("Anna", "Ben"))
    anna.expect_error(LOST)
    anna.wait("yours", "forced")
    expect(anna.board).to_have_attribute("data-ply", "2")
    return anna


def test_a_move_whose_answer_is_lost_is_not_to_be_tried_again(server, visit):
    anna = rolling(visit, server)
    notice = anna.page.locator("#table-notice")
    anna.page.route("**/move", lambda route: route.abort())
    anna.play("roll")
    expect(notice).to_contain_text("Try again")
    anna.page.route("**/move", lose_answer)
    with (
        anna.page.expect_request("**/updates*", timeout=60_000),
        anna.page.expect_request("**/move"),
    ):
        anna.play("roll")
    expect(anna.board).to_have_attribute("data-ply", "4")
    anna.wait("yours")
    assert notice.text_content() == ""


def test_nor_is_anything_else_that_the_table_shows(server, visit):
    anna = rolling(visit, server)
    anna.page.route("**/takeback", lose_answer)
    anna.page.evaluate("localStorage['alehouse.pace'] = 100")  # Ben's forced roll can wait
    anna.play("hold")
    anna.press("Take back")
    expect(anna.page.locator("#table-notice")).to_contain_text("the table has changed")


def test_take_back_leaves_the_keyboard_on_the_board(server, visit):
    anna = rolling(visit, server)
    anna.page.evaluate("localStorage['alehouse.pace'] = 100")
    anna.play("hold")
    anna.page.get_by_role("button", name="Take back").press("Enter")
    expect(anna.board.locator('[data-move="roll"]')).to_be_focused()


def test_an_open_page_follows_a_restore(visit, tmp_path):
    data, copy = tmp_path / "data", tmp_path / "copy"
    with serve(data, chance=["die 6"]) as server:
        anna, port = rolling(visit, server), urlsplit(server.url).port
    shutil.copytree(data, copy)
    with serve(data, chance=["die 5"], port=port):
        anna.play("roll")
        expect(anna.board).to_have_attribute("data-ply", "4")
    with serve(copy, chance=["die 3"], port=port):
        expect(anna.board).to_have_attribute("data-ply", "2")
        expect(anna.page.locator("#table-notice")).to_contain_text("put back")
        anna.play("roll")
        expect(anna.board).to_have_attribute("data-ply", "4")
        assert ["5" in line for line in anna.log()] == [False, False]


def test_a_restored_table_that_has_caught_up_by_another_way_is_sent_whole(tmp_path):
    data, copy, cursor = tmp_path / "data", tmp_path / "copy", {}
    with serve(data) as server, client_of(server.url) as client:
        url, (anna, _) = sit_down(client)
    shutil.copytree(data, copy)
    updates = f"{url.replace('/api/tables', '/t')}/updates"
    for folder, pips in ((data, "6"), (copy, "3")):
        with serve(folder, chance=[f"die {pips}"]) as server, client_of(server.url) as client:
            client.post(f"{url}/moves", json={"ply": 0, "move": "roll"}, headers=anna)
            update = client.get(updates, params=cursor).json()
            assert pips in update["log"][-1]["text"]
            cursor = update["cursor"]
            assert client.get(updates, params=cursor).status_code == 204


@pytest.mark.parametrize("page", ["replay", "review"])
def test_a_reload_keeps_the_place(server, visit, page):
    anna = visit(DESKTOP).sit(server, "pig", ["human"] * 2, rules={"target": 10}, names="AB")
    anna.play("roll")
    anna.wait("yours")
    expect(anna.board).to_have_attribute("data-ply", "4")
    anna.play("hold")
    anna.wait("over")
    anna.page.goto(f"{anna.url}/{page}")
    expect(anna.board).to_have_attribute("data-ply", re.compile(r"\d"))
    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowRight"):
        anna.page.keyboard.press(key)
    expect(anna.board).to_have_attribute("data-ply", "3")
    anna.page.reload()
    expect(anna.board).to_have_attribute("data-ply", "3")
