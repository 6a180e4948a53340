"""The guide teaches the game on this table."""

import pytest
from support.buccaneers import played, position

import alehouse


def guide(players=2, **rules):
    return " ".join(alehouse.load("buccaneers", players, rules).how_to_play().split())


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        ({"target": 1}, "with 1 point wins", "10 points wins"),
        ({"red": "0,2,3,1"}, "| 2 red | 0 | 2 | 3 | 1 |", "Once the red and black dice are out"),
        ({"shields_score": False}, "scores no jugs", "score even when you have to stop"),
        ({"raid_collapses": True}, "takes that player's whole score", "costs no points yet"),
        ({"head_start": "0,2,5"}, "The second player starts with 2 points.", "with no points"),
        ({"green": "0,2,2,2"}, "| 3 green | 0 | 2 | 2 | 2 |", "Anna rolls a green jug"),
    ],
)
def test_a_house_rule_takes_the_usual_rules_place(rules, said, unsaid):
    assert said in guide(**rules)
    assert unsaid not in guide(**rules)
    assert unsaid in guide()
    assert said not in guide()


def test_a_head_start_is_told_for_the_seats_that_play():
    said = "The second player starts with 1 point, the third with 1 and the fourth with 2."
    assert said in guide(4, head_start="0,1,1,2,5")
    assert guide(head_start="0,0,3") == guide()


def test_the_example_has_the_odds_of_these_dice():
    state = played(position(red="0,0,3,3"), "green:jug blue:boot red:skull", "again")
    state = played(state, "green:jug blue:jug black:skull")
    assert f"a {state.risk(state.read('again')):.0%} chance" in guide(red="0,0,3,3")
    assert "51%" not in guide(red="0,0,3,3")
