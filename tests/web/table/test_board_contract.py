"""The page's script does all that `alehouse.drawing.board` promises, shown on a board for Pig."""

import re

import pytest
from markupsafe import Markup
from playwright.sync_api import expect
from support.browser import DESKTOP
from support.server import serve

from alehouse.drawing.board import Board, Luck, Picture, Score

STILL = """
<div id="controls"></div><div id="tabs"></div><div id="asked"></div>
<button data-zoom-to="0 0 100 100">Corner</button><button data-zoom-to="out">Out</button>
<svg data-zoom viewBox="0 0 400 400" width="200" height="200" tabindex="0">
  <rect width="400" height="400" role="button" tabindex="0"
    aria-label="Far" data-pick="to:far" data-ask/>
  <g id="pieces"></g>
</svg>"""
TABS = """
<button data-pick="tab:a" data-default data-keep>A</button>
<button data-pick="tab:b" data-keep>B</button>
<p data-when="tab:a">Page A</p><p data-when="tab:b !cup">Page B</p>"""
CONTROLS = """
<p data-tip="cups">Pick a cup.</p><button data-pick="cup:1">Cup</button>
<button data-when="cup" data-move="roll">Roll</button><button data-move="hold">Hold</button>"""


def draw(scene):
    stake = scene.view.to_json()["at_stake"]
    waits = not isinstance(scene.view.actor, int | None) and not stake
    controls = CONTROLS if len(scene.moves) > 1 else "<button data-reveal>Lift</button>" * waits
    pieces = (
        f'<circle id="pawn" data-slide data-follow r="9" cx="{300 + stake}" cy="300"/>'
        f'<text id="stake-{scene.ply}">{stake}</text>'
    )
    parts = {"controls": controls, "tabs": TABS, "pieces": pieces}
    return Picture({name: Markup(part) for name, part in parts.items()}, 60_000, waits)


@pytest.fixture(autouse=True)
def board(monkeypatch):
    class Made(Board):
        routine = ("banked",)

        def still(self):
            return Markup(STILL)

        def draw(self, scene):
            return draw(scene)

        def detail(self, scene, pick):
            return {"asked": Markup("{} at {}").format(pick, scene.ply)}

        def luck(self, steps, seat):
            return [Luck("Sixes", len(steps) + seat, 1 / 6)]

        def tally(self, view):
            return [Score("Points", tuple(view.to_json()["scores"]))]

    monkeypatch.setattr(Board, "declared", lambda game: Made)
    return Made


def at_first_choice(visitor, server, **rules):
    visitor.sit(server, "pig", ["human", "human"], names=["Anna", "Bob"], rules=rules)
    visitor.wait("waits")
    assert visitor.log() == []
    visitor.press("Lift")
    visitor.wait("yours")
    return visitor


def test_picks_tips_and_details_by_keyboard(visit, server):
    anna = at_first_choice(visit(DESKTOP), server, target=12)
    page, text = anna.page, anna.board.get_by_text
    expect(text("Cup", exact=True)).to_be_focused()
    expect(text("Page A")).to_be_visible()
    expect(text("Roll")).to_be_hidden()
    expect(text("Pick a cup.")).to_be_visible()
    page.get_by_label("Far", exact=True).press("Enter")
    expect(page.locator("#asked")).to_have_text("to:far at 2")
    page.keyboard.press("Escape")
    expect(page.locator("#asked")).to_be_empty()
    anna.press("B")
    expect(text("Page B")).to_be_visible()
    text("Cup", exact=True).press("Space")
    expect(text("Cup", exact=True)).to_have_attribute("aria-pressed", "true")
    expect(text("Page B")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(text("Roll")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#stake-4")).to_have_text("12")
    expect(text("Page B")).to_be_visible()  # the tab stayed picked, and the cup didn't
    expect(text("Pick a cup.")).to_be_hidden()
    expect(text("Cup", exact=True)).to_be_focused()
    page.reload()
    assert anna.wait() == "yours"
    expect(text("Pick a cup.")).to_be_hidden()
    anna.play("hold")
    expect(page.locator(".table-luck tbody")).to_have_text("Sixes 5 (0.2) 6 (0.2)")
    expect(page.locator(".table-scores :is(th, tbody td)")).to_have_text(
        ["Anna", "Bob", "Points", "12", "0"]
    )
    assert anna.log()[-1] == "Anna banked 12."
    expect(page.locator("#table-ticker")).to_have_text("Anna rolled 6.")


def test_a_map_pans_zooms_and_follows(visit, server):
    anna = at_first_choice(visit(DESKTOP), server)
    page, drawing = anna.page, anna.board.locator("svg")

    def middle():
        box = drawing.bounding_box()
        return box["x"] + 100, box["y"] + 100

    def view():
        return [round(float(number)) for number in drawing.get_attribute("viewBox").split()]

    def zoom():
        return float(drawing.evaluate("svg => svg.style.getPropertyValue('--zoom')"))

    assert zoom() == 2
    anna.press("Corner")
    assert (view(), zoom()) == ([0, 0, 100, 100], 0.5)
    x, y = middle()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 40, y - 20, steps=2)
    page.mouse.up()
    assert view() == [20, 10, 100, 100]
    # A drag is no tap.
    expect(page.get_by_label("Far", exact=True)).to_have_attribute("aria-pressed", "false")
    anna.press("Cup")
    anna.play("roll")
    expect(drawing).to_have_attribute("viewBox", "262 250 100 100")
    drawing.press("ArrowLeft")
    assert view() == [238, 250, 100, 100]
    x, y = middle()
    touch = anna.context.new_cdp_session(page)
    for kind, apart in [("touchStart", 20), ("touchMove", 40), ("touchEnd", None)]:
        fingers = [{"x": x + side * apart, "y": y} for side in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert view() == [263, 275, 50, 50]
    anna.double_tap(anna.board.get_by_text("Out"))  # a control that stays takes both
    assert view()[2:] == [128, 128]
    drawing.press("0")
    assert view() == [0, 0, 400, 400]


def test_a_map_can_open_close_enough_to_read(visit, server, board):
    board.still = lambda self: Markup(STILL.replace("data-zoom ", 'data-zoom="0.5" '))
    anna = visit().sit(server, "pig", ["human", "human"], names=["Anna", "Bob"])
    anna.wait("waits")
    expect(anna.board.locator("svg")).to_have_attribute("viewBox", "250 250 100 100")


def test_a_map_follows_for_a_spectator_and_in_a_replay(visit, server):
    anna = at_first_choice(visit(DESKTOP), server)
    watcher = visit(DESKTOP).open(server, anna.url)
    watcher.wait("theirs")
    watcher.press("Corner")
    anna.press("Cup")
    anna.play("roll")
    drawing = watcher.board.locator("svg")
    expect(drawing).to_have_attribute("viewBox", re.compile(r"^2\d\d 250 100 100"))
    watcher.open(server, f"{anna.url}/replay")
    expect(watcher.board).to_have_attribute("data-ply", "0")
    watcher.press("Corner")
    watcher.press("Step forward")
    expect(drawing).to_have_attribute("viewBox", "250 250 100 100")


def test_frames_are_held_until_skipped_and_pieces_glide(visit, server):
    anna = at_first_choice(visit(DESKTOP), server)
    page = anna.page
    page.emulate_media(reduced_motion="no-preference")
    page.get_by_label("Pace").select_option("Normal pace")
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, ...rest) {
            window.glide = [this.id, Math.round(parseFloat(frames.translate[0]))];
            return animate.call(this, frames, ...rest);
        };
    }""")
    anna.press("Cup")
    anna.play("roll")
    anna.wait("showing")
    expect(page.locator("#stake-3")).to_have_text("6")
    assert anna.log() == ["Anna rolled 6."]
    anna.press("Skip")
    anna.wait("yours")
    assert anna.log() == ["Anna rolled 6."] * 2
    assert page.evaluate("glide") == ["pawn", -6]


def tap_with(visitor, move, then):
    """Give Hold other moves, and tap it. Returns a list that fills with the moves that are sent."""
    sent = []

    def note(request):
        if request.url.endswith("/move"):
            sent.append(request.post_data_json["move"])

    visitor.page.on("request", note)
    hold = visitor.board.get_by_text("Hold")
    hold.evaluate("(hold, data) => Object.assign(hold.dataset, data)", {"move": move, "then": then})
    hold.click()
    return sent


def test_further_moves_show_chance_but_no_prompt(visit, server):
    anna = at_first_choice(visit(DESKTOP), server)
    anna.page.evaluate("""() => {
        localStorage["alehouse.pace"] = 1 / 600;
        const board = document.getElementById("board");
        window.offered = {};
        new MutationObserver(() => {
            offered[board.dataset.ply] = board.querySelectorAll("[data-move]").length;
        }).observe(board, { attributeFilter: ["data-ply"] });
    }""")
    sent = tap_with(anna, "roll", "roll; roll")
    expect(anna.page.locator("#stake-8")).to_have_text("24")
    assert anna.wait() == "yours"
    assert sent == ["roll"] * 3
    assert anna.page.evaluate("offered") == {"3": 0, "4": 0, "5": 0, "6": 0, "7": 0, "8": 2}


def test_further_moves_stop_at_a_refusal(visit, server):
    anna = at_first_choice(visit(DESKTOP), server)
    anna.expect_error("422")
    sent = tap_with(anna, "roll", "oink; hold")
    expect(anna.page.get_by_role("alert")).to_have_text("In Pig you can roll or hold")
    assert anna.wait() == "yours"
    assert (sent, anna.log()) == (["roll", "oink"], ["Anna rolled 6."] * 2)


def test_further_moves_stop_when_the_turn_has_passed(visit, tmp_path):
    with serve(tmp_path, chance=["die 6", "die 1", "die 2"]) as server:
        anna = at_first_choice(visit(DESKTOP), server)
        sent = tap_with(anna, "roll", "hold")
        anna.wait("waits")
        anna.press("Lift")
        anna.wait("yours")
        # Bob, who shares the device, has had his forced roll and nothing more.
        assert (sent, anna.log()[-1]) == (["roll", "roll"], "Bob rolled 2.")


@pytest.mark.parametrize("sockets", [True, False])
def test_further_moves_survive_lost_answers(visit, server, sockets):
    anna, lost = visit(DESKTOP), set()

    def lose_the_first(route):
        answer, body = route.fetch(), route.request.post_data
        route.fulfill(response=answer) if body in lost else route.abort()
        lost.add(body)

    if not sockets:
        anna.page.route_web_socket("**/socket*", lambda socket: socket.close())
    at_first_choice(anna, server, target=18)
    anna.expect_error("ERR_FAILED")
    anna.page.route("**/move", lose_the_first)
    tap_with(anna, "roll", "roll; hold")
    anna.wait("over")
    assert anna.log() == [*["Anna rolled 6."] * 3, "Anna banked 18."]
    expect(anna.page.get_by_role("alert", include_hidden=True)).to_be_empty()
    anna.page.unroute_all(behavior="ignoreErrors")  # the last move may still be being repeated
