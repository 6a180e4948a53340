import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE
from support.coach import THROWN_AWAY, played
from support.server import serve

from alehouse.coach.review import Review

DEVICES = pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])


@DEVICES
def test_a_hint_is_marked_played_and_then_reviewed(visit, tmp_path, device):
    with serve(tmp_path, chance=["die 6"] * 9) as server:
        anna = visit(device).sit(server, "pig", ["human", "random"], rules={"target": 12})
        page = anna.page
        anna.wait("yours")
        anna.press("Hint")
        options = page.locator("[data-advised]")
        expect(options).to_have_count(2)
        anna.check_access()
        page.locator('[data-advised="roll"]').click()
        expect(options).to_have_count(0)

        anna.wait("yours")
        anna.press("Hint")
        expect(options.first).to_contain_text("best")
        expect(options.first).to_have_attribute("data-advised", "hold")
        expect(anna.board.locator(".marked")).to_have_attribute("data-move", "hold")
        options.first.click()
        anna.wait("over")
        anna.press("Review")
        expect(page.locator("#review-report h2")).to_contain_text("Anna won")


@DEVICES
def test_a_record_is_reviewed_and_its_chart_steps_the_board(visit, server, tmp_path, device):
    record = played("buccaneers", ["easy", "medium"], seed=3)
    record.write(tmp_path / "game.json")
    worst = Review(record).complete().costliest()[0]
    anna = visit(device).open(server, server.url)
    page = anna.page
    anna.press("Open a record")
    page.get_by_label("A saved game").set_input_files(tmp_path / "game.json")
    anna.press("Review it")
    page.wait_for_selector('[data-review="done"]')
    expect(page.locator("#review-report")).to_contain_text("Exact chances")
    expect(page.locator(".review-accuracy dd")).to_have_count(2)
    expect(page.locator(".review-moments li")).to_have_count(3)
    expect(page.locator(".review-ledger")).to_be_hidden()
    anna.check_access()

    chart = page.locator("#review-chart")
    box = chart.bounding_box()
    chart.click(position={"x": box["width"] * 30 / len(record.moves), "y": 20})
    expect(anna.board).to_have_attribute("data-ply", "30")
    expect(anna.board).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(anna.board).to_have_attribute("data-ply", "29")

    if device is PHONE:
        anna.press("Report")
    page.locator("[data-at]").first.click()
    expect(anna.board).to_have_attribute("data-ply", str(worst.at))
    note = page.locator("#review-note")
    expect(anna.board.locator(".compared-word")).to_have_text(["Played"])
    expect(note).not_to_contain_text(worst.better.label)
    note.get_by_role("button", name="Show the answer").click()
    expect(note).to_contain_text(worst.better.reason)
    expect(anna.board.locator(".compared-word")).to_have_text(["Played", "Better"])
    anna.check_access()


def test_a_moment_is_tried_again_from_the_report(visit, server):
    anna = visit(PHONE).open(server, f"{server.url}/records")
    page, saved = anna.page, THROWN_AWAY.dumps().encode()
    file = {"name": "game.json", "mimeType": "application/json", "buffer": saved}
    page.get_by_label("A saved game").set_input_files(file)
    anna.press("Review it")
    page.locator(".review-moments").get_by_role("button", name="Try again").first.click()
    anna.wait("yours")
    expect(anna.board.locator("[data-move]")).to_have_count(2)
    expect(anna.board.locator(".marked")).to_have_count(0)


def test_everyone_sees_that_hints_are_off(visit, server, client):
    body = {"game": "pig", "seats": ["human", "easy"], "hints": False}
    made = client.post("/api/tables", json=body).json()
    anna = visit(DESKTOP).open(server, f"{server.url}/t/{made['id']}")
    expect(anna.page.locator("#lobby-rules")).to_contain_text("Hints are off")
    anna.join("Anna").wait("yours")
    expect(anna.page.locator("#table-menu")).to_contain_text("Hints are off")
    expect(anna.page.get_by_role("button", name="Hint")).to_have_count(0)
