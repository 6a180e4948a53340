"""Takes the README's screenshots, of real games in Chromium. Run check.py once first."""

import io
import sys
import tempfile
from pathlib import Path
from random import Random

from PIL import Image

import alehouse

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from support.browser import DESKTOP, PHONE, Visitor, launch  # noqa: E402
from support.server import serve  # noqa: E402

GAP = 40


def position(name, players, wanted, **rules):
    """The record of a game among bots, up to the first decision of seat 0 that is `wanted`."""
    game = alehouse.load(name, players, rules)
    played_by = [{"seat": seat, "player": "medium"} for seat in range(1, players)]
    for seed in range(100):
        match, bots = alehouse.Match(game), [alehouse.bot("easy", game, seed)] * players
        for _ in match.steps(bots, Random(seed)):
            if match.state.actor == 0 and wanted(match.state.view(0).to_json()):
                return alehouse.Record.of(match, ["Guest"], played_by)
    raise SystemExit(f"{name} never came to such a position")


def shoot(browser, server, device, record, tap=None):
    page = (visitor := Visitor(browser, device, device_scale_factor=1.5)).page
    visitor.open(server, f"{server.url}/records")
    saved = {"name": "game.json", "mimeType": "application/json", "buffer": record.dumps().encode()}
    page.get_by_label("A saved game").set_input_files(saved)
    visitor.press("Play on from it")
    visitor.wait("yours")
    if tap:
        visitor.board.locator(f"{tap}:visible").first.dispatch_event("click")
    page.evaluate("document.querySelectorAll('[data-tip]').forEach((tip) => tip.remove())")
    page.wait_for_timeout(1500)
    return Image.open(io.BytesIO(page.screenshot()))


def save(images, name):
    width = sum(image.width + GAP for image in images) - GAP
    sheet, left = Image.new("RGBA", (width, images[0].height)), 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width + GAP
    sheet.save(ROOT / "docs" / "img" / name, optimize=True)


def main():
    buccaneers = position(
        "buccaneers", 3, lambda v: min(v["scores"]) > 1 and v["at_stake"] > 1 and v["locked"]
    )
    board = alehouse.load("booty").table_rules
    booty = position("booty", 2, lambda v: v["turn"] > 8 and v["plays_left"] == 1, **board)
    race = position("race", 3, lambda v: v["day"] == 2 and v["stage"] == "act")
    with tempfile.TemporaryDirectory() as data, serve(data) as server, launch() as browser:
        taps = [(buccaneers, None), (booty, '[data-pick^="card"]'), (race, None)]
        save([shoot(browser, server, PHONE, *each) for each in taps], "phones.png")
        save([shoot(browser, server, DESKTOP, race)], "desktop.png")


if __name__ == "__main__":
    main()
