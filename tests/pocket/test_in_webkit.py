"""A built site in WebKit, the engine of every browser on an iPhone."""

import pytest
from support.coach import played
from support.pocket import HAS_ALL, hosting

import alehouse
from alehouse.core.parts.owner import OwnersFiles

pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

RESTING = '#board:is([data-state="yours"], [data-state="waits"])'


def test_it_starts_and_plays_with_no_network(webkit, site, tmp_path):
    with hosting(site) as host:
        webkit.open(host.url)
        webkit.until(lambda: webkit.all(".offers"), "it does not start")
        webkit.until(lambda: webkit.run(f"return ({HAS_ALL})()"))
        host.online = False
        webkit.arrive()
        webkit.tap('form[action$="buccaneers/play"] button')
        webkit.find(RESTING)
        webkit.arrive()
        while not webkit.all('#board[data-state="yours"]'):
            webkit.tap("#board .bb-act[data-reveal]")
            webkit.find(RESTING)
        webkit.check_art("#bb-dice use", at_least=3)
        webkit.tap("#table-ask")
        ply = webkit.find(RESTING).get_attribute("data-ply")
        webkit.tap("[data-advised]")
        webkit.find(f'{RESTING}:not([data-ply="{ply}"])')

        # Files reach a worker both by a form and by a script.
        played("booty", ["easy", "easy"], limit=20).write(tmp_path / "game.json")
        webkit.open(f"{host.url}records").find("[type=file]").send_keys(str(tmp_path / "game.json"))
        webkit.tap("button", "Play on from it")
        webkit.find(RESTING)
        (tmp_path / "map.zip").write_bytes(OwnersFiles.of(alehouse.load("race")).archive())
        webkit.arrive()
        webkit.open(f"{host.url}games/race/new").tap("#own > summary")
        webkit.driver.find_element("id", "rule-map").send_keys(str(tmp_path / "map.zip"))
        webkit.find("#files-preview figcaption")
        webkit.leave()
