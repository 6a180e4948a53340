"""A built site in WebKit, the engine of every browser on an iPhone."""

import pytest
from support.pocket import HAS_ALL, hosting

pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

RESTING = '#board:is([data-state="yours"], [data-state="waits"])'


def test_it_starts_and_plays_with_no_network(webkit, site):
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
        webkit.leave()
