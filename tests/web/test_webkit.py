"""Each game, the position pages, a review and the companion in WebKit, with their art."""

import pytest
from support.coach import played
from support.server import serve
from support.webkit import DESKTOP, PHONE

# Selenium warns of how its own driver for WebKitGTK calls it.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

RESTING = '#board:is([data-state="yours"], [data-state="waits"], [data-state="over"])'

SLIP_IN_ZOOMING = """
    const [land] = arguments, pointer = { clientX: 400, clientY: 300 };
    const before = land.getBoundingClientRect();
    land.dispatchEvent(new WheelEvent("wheel", { ...pointer, deltaY: -400, bubbles: true }));
    const after = land.getBoundingClientRect(), growth = after.width / before.width;
    return [growth, after.x + (pointer.clientX - before.x) * growth - pointer.clientX];
"""
TENTH_OF_THE_BOARD = """
    const board = document.getElementById("board"), text = document.createElement("div");
    Object.assign(text.style, { position: "absolute", fontSize: "10cqw", width: "1em" });
    board.append(text);
    const share = text.getBoundingClientRect().width / board.getBoundingClientRect().width;
    text.remove();
    return share;
"""


@pytest.fixture
def server(tmp_path, webkit):
    """A server for each test, so that its dice don't depend on the others."""
    with serve(tmp_path, seed=3) as running:
        yield running
        webkit.leave()


def sit(webkit, server, client, game, **rules):
    body = {"game": game, "seats": ["human", "easy"], "rules": rules}
    table = client.post("/api/tables", json=body).json()["id"]
    webkit.open(f"{server.url}/t/{table}")
    webkit.find("#lobby-name").send_keys("Anna")
    webkit.tap("button", "Sit down")
    webkit.find(RESTING)


def move(webkit, selector, text=""):
    """Tap something that moves the game on, and wait until the board has come to rest."""
    ply = webkit.find(RESTING).get_attribute("data-ply")
    webkit.tap(f"#board :is({selector})", text)
    return webkit.find(f'{RESTING}:not([data-ply="{ply}"])').get_attribute("data-state")


def test_buccaneers_is_played_to_the_end(webkit, server, client):
    sit(webkit, server, client, "buccaneers", target=2)
    move(webkit, "[data-reveal]")
    webkit.check_art("#bb-dice use", at_least=3)
    webkit.check_art('use[href="#bb-standing"]', at_least=6)
    while (
        move(webkit, '.bb-act:is([data-reveal], [data-move^="stop"], [data-move="spare"])')
        != "over"
    ):
        pass
    webkit.find("#table-headline", "won")


def test_booty_is_played_to_the_end(webkit, server, client):
    sit(webkit, server, client, "booty", turn_limit=4)
    webkit.check_art('use[href="#booty-art-coin"]', at_least=6)
    webkit.check_art("#booty-near use", at_least=5)
    while not webkit.all('#board[data-state="over"]'):
        if not webkit.all("#board [data-move]"):
            webkit.tap('#board [data-pick^="card:"]')
        move(webkit, "[data-move]")
    assert "You slid" in webkit.run("return document.getElementById('table-log').textContent")


def test_the_race_is_played_to_the_end(webkit, server, client):
    def act(notation):
        state = move(webkit, f'[data-move="{notation}"]')
        while state == "yours" and not webkit.all('[data-pick="do:go"]'):
            state = move(webkit, ".race-tile[data-move]")
        return state

    sit(webkit, server, client, "race", days=[8])
    webkit.check_art('use[href="#race-land"]', at_least=1)
    webkit.check_art('[data-zoom] use[href^="#race-cap"]', at_least=5)
    webkit.tap('.race-place[data-pick="place:1"]')
    for notation in ("bike 1", "taste", "buy"):
        act(notation)
    webkit.tap("#race-home button")
    act("bike 0")
    webkit.tap('[data-pick="sure:end"]')
    assert act("end") == "over"
    webkit.find(".table-scores", "Tastings")


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_roll_is_tapped_in_and_advised(webkit, server, size):
    webkit.open(f"{server.url}/games/buccaneers/position", size)
    webkit.find(".bb-palette")
    webkit.check_art("#position-form use", at_least=20)
    for die in ("green jug", "blue shield", "red skull"):
        webkit.tap(".bb-palette button", f"Rolled: {die}")
    webkit.find('#position[data-state="ready"]')
    webkit.tap("#position-ask")
    webkit.find("[data-advised]")
    webkit.check_art("#bb-dice use", at_least=3)
    assert webkit.run(TENTH_OF_THE_BOARD) == pytest.approx(0.1, abs=0.002)


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_board_is_tapped_in(webkit, server, size):
    webkit.open(f"{server.url}/games/booty/position", size)
    webkit.tap('[data-pick="piece:pirate"]')
    webkit.tap('[data-move="pirate c5"]')
    webkit.find('.booty-grid use[href="#booty-art-pirate"]')
    webkit.check_art("#position-form use", at_least=15)
    assert "pirate=c5" in webkit.driver.current_url


def test_a_review_shrinks_its_board_evenly_and_its_map_zooms_on_the_spot(webkit, server, tmp_path):
    played("race", ["easy", "easy"], limit=1, days=[8]).write(tmp_path / "game.json")
    webkit.open(f"{server.url}/records")
    webkit.find('input[type="file"]').send_keys(str(tmp_path / "game.json"))
    webkit.tap("button", "Review it")
    webkit.arrive()
    webkit.tap("#review-switch")
    land = webkit.find('[data-zoom][style*="--zoom"] use[href="#race-land"]')
    assert webkit.run(TENTH_OF_THE_BOARD) == pytest.approx(0.1, abs=0.002)
    growth, slip = webkit.run(SLIP_IN_ZOOMING, land)
    assert growth > 1.2
    assert abs(slip) < 3


def test_the_companion_prices_a_taxi(webkit, server):
    webkit.open(server.url).tap("a", "Companion for the real box")
    webkit.arrive()
    for field, name in zip(webkit.all('[name="name"]'), ("Anna", "Ben"), strict=True):
        field.clear()
        field.send_keys(name)
    webkit.tap("button", "Open the companion")
    webkit.arrive()
    for level in ("black on 3", "yellow on 3", "red on 2", "brown on 2"):
        move(webkit, "button", level)
    webkit.check_art("#board use", at_least=4)
    for choice in ("Taxi", "2 TU", "Pay 6 yellow"):
        webkit.tap("#board button", choice)
    move(webkit, "button", "Lower black")
    prices = [price.get_property("textContent") for price in webkit.all(".cp-price b")]
    assert prices == ["2", "4", "2", "2"]
