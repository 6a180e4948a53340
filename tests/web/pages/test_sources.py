"""What a newcomer doesn't need is off their path, and still to be had."""

import re

import pytest

import alehouse
from alehouse.games.buccaneers.bots.card import BuccaneersStrategy, card

REBUILT = re.compile("reconstruct|rebuilt|is lost|are lost", re.IGNORECASE)


@pytest.mark.parametrize("name", ["buccaneers", "booty", "race"])
def test_the_notes_on_reconstruction_come_last_and_the_home_page_leads_to_them(client, name):
    offers, foot = client.get("/").text.split("<footer")
    rules, sources = client.get(f"/games/{name}").text.split('id="sources"')
    for page in (offers, client.get(f"/games/{name}/new").text, rules):
        assert not REBUILT.search(page)
    assert "reconstruction" in foot
    assert f'href="/games/{name}#sources"' in foot
    assert "<strong>Reconstructed.</strong>" in sources
    assert alehouse.load(name).credit.split(",")[0] in sources


def test_a_record_is_opened_from_a_page_of_its_own(client):
    home = client.get("/").text
    assert 'type="file"' not in home
    assert 'href="/records"' in home
    assert 'type="file"' in client.get("/records").text


def test_the_strategy_card_is_on_the_rules_page_of_a_game_that_has_one(client):
    shipped = card(alehouse.load("buccaneers"))
    shown = client.get("/games/buccaneers").text.split('id="strategy"')[1].split("</section>")[0]
    assert re.findall("<td>([^<]+)", shown) == [c for row in shipped.table[1:] for c in row[1:]]
    assert all(line in shown for line in shipped.lines)
    assert 'id="strategy"' not in client.get("/games/pig").text
    assert BuccaneersStrategy(alehouse.load("buccaneers", rules={"target": 7})).card() is None
