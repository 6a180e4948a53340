"""Notation, refusals, labels and the telling of events."""

import pytest
from support.race import play, scene

from alehouse import IllegalMove, Voice

RICH = {"place": 1, "backpack": {"red": 4, "yellow": 6}}
DICE = {"place": 1, "held": "red:1 yellow:2 black:3"}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  BIKE   2 ", "bike 2"),
        ("bike2", "bike 2"),
        ("bus to farm", "train 2"),
        ("hitchhike home", "hitch 0"),
        ("bike grand place", "bike 0"),
        ("Exchange yellow : 2, BLACK:X", "exchange black:x yellow:2"),
        ("pay 1 brown 2 blonde brown", "pay 2 yellow 2 brown"),
        ("market red black", "market black red"),
        ("eat cheese", "eat"),
    ],
)
def test_notation_is_read_as_people_type_it(typed, meant):
    assert str(scene().game.parse(" ".join(typed.lower().split()))) == meant


@pytest.mark.parametrize(
    ("rules", "setting", "moves", "why"),
    [
        ({}, {}, ["dance"], "not a move"),
        ({}, {}, ["bike"], "say where to"),
        ({}, {}, ["bike 99"], "no place '99'"),
        ({}, {}, ["bike -1"], "no place"),
        ({}, {}, ["bike f"], r"Farm \(2\) or Forge \(7\)"),
        ({}, {}, ["bike 2"], r"you can go to Mill \(1\) or Forge \(7\)"),
        ({}, {}, ["bike 0"], "already"),
        ({}, {}, ["taste"], "not a brewery"),
        ({}, {}, ["eat"], "no cheese"),
        ({}, {}, ["pass"], "nothing to pass on"),
        ({}, {}, ["late"], "for chance"),
        ({}, {}, ["take red:1"], "right after the trip"),
        ({}, {}, ["take red"], "not a die"),
        ({}, {}, ["pay 0 red"], "not a colour"),
        ({}, {}, ["bribe 1"], "no bribes"),
        ({}, {}, ["taxi 1"], "2 black, 3 yellow, 2 red or 3 brown, and you have no beer"),
        ({}, {}, ["toast 1 red"], "takes two"),
        ({}, {}, ["toast 3 red"], "no player 3"),
        ({}, {}, ["toast 2 red"], "no red beer"),
        ({}, {"alcohol": 5}, ["bike 1"], "too drunk"),
        ({}, {"time": 23}, ["bike 7"], "takes 2 TU, and your day has only 1"),
        ({}, RICH, ["toast 2 red"], "not here"),
        ({}, RICH, ["train 15"], "can't get from Mill to Abbey by public transport"),
        ({}, RICH, ["taste", "taste"], "already tasted"),
        ({}, RICH, ["buy", "buy"], "already bought"),
        ({}, RICH, ["taxi 2", "rest"], "Which beer pays"),
        ({}, RICH, ["taxi 2", "pay 3 red"], "the fare is 4 red beers"),
        ({}, RICH, ["taxi 2", "pay 2 red 2 yellow"], "one colour"),
        ({}, RICH, ["taxi 2", "pay 4 red", "lower red"], "another colour"),
        ({}, RICH, ["train 2", "late", "drink black"], "no black beer"),
        ({}, DICE, ["exchange red:2"], "no red:2 in your hand"),
        ({}, DICE, ["exchange red:1 red:1"], "no other red:1"),
        ({}, DICE, ["exchange red:1 yellow:2", "gain 2 black"], "don't buy that"),
        ({}, DICE, ["bike 2", "spend yellow:2"], "takes a red die"),
        ({}, DICE, ["bike 2", "spend red:1 yellow:2 black:3"], "for points"),
        ({}, DICE | {"time": 22}, ["bike 2", "pass"], "you need dice"),
        ({}, DICE | {"backpack": {"red": 12}}, ["exchange red:1"], "backpack is full"),
        ({"market": False}, RICH, ["taxi 2"], "no taxis"),
        ({"market": False}, RICH, ["bribe 2", "pay 3 red"], "wants 4 beers"),
        ({"market": False}, {}, ["bribe 1"], "the bribe is 2 beers"),
        ({"taxi_only": True}, {}, ["hitch 1"], "only taxis"),
        ({"dice_master": False}, {}, ["exchange red:1"], "Dice Master is off"),
    ],
)
def test_a_refusal_says_why(rules, setting, moves, why):
    state = play(scene(rules, **setting), *moves[:-1])
    with pytest.raises(IllegalMove, match=why):
        state.play(moves[-1])


@pytest.mark.parametrize(
    ("setting", "move", "label"),
    [
        (
            {"board": "yellow:2"},
            "train 2",
            "Public transport to Farm: 2 TU, late 1 in 6, earns a yellow 2",
        ),
        (RICH, "taxi 2", "Taxi to Farm: 2 TU, 6 yellow beers or 4 red beers"),
        ({"time": 22, "held": "red:6"}, "bike 2", "Cycle to Farm: 2 TU by spending a red 6"),
        ({"alcohol": 7}, "taste", "Taste: 1 TU, +4 points, alcohol 8, which ends your day"),
        (
            DICE,
            "exchange red:1 yellow:2",
            "Exchange a red 1 and a yellow 2 for 2 beers, red or yellow",
        ),
    ],
)
def test_a_label_says_what_a_move_costs_and_brings(setting, move, label):
    state = scene(**{"place": 1} | setting)
    assert state.game.describe(state.view(0), state.read(move), Voice()) == label


def test_a_taxi_ride_is_told():
    step = scene(place=2, backpack={"red": 6}).play("taxi 15").step("lower black")
    assert [event.text for event in step.told(1, Voice(["Anna", "Ben"], 1))] == [
        "Anna sent red up to 3 and black down to 1.",
        "Anna took a taxi to Abbey in 3 TU.",
        "Anna got there first and took the bottle and the coaster.",
    ]
