"""Notation and house rules as people type them, and what they are told when it is wrong."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.buccaneers import played, position

import alehouse

START = position()
DRAWN = position(green=[4, 0, 1, 1]).play("draw green green red")
ROLLED = played(START, "green:jug blue:shield red:skull")
SHIELDS = played(ROLLED, "again", "blue:shield blue:shield red:boot")
BOOTS = played(position((0, 3), (0, 3), (0, 0)), "green:boot blue:boot red:boot")
LAST_DICE = played(
    START,
    *["green:jug green:jug green:jug", "again", "blue:jug blue:jug blue:jug", "again"],
    "red:jug red:jug black:skull",
)


@pytest.mark.parametrize(
    ("state", "typed", "meant"),
    [
        (START, " Draw  RED green blue ", "draw green blue red"),
        (DRAWN, "roll red:jug green:skull green:jug", "roll green:jug green:skull red:jug"),
        (ROLLED, "STOP leave blue : shield,\tgreen:jug", "stop leave green:jug blue:shield"),
    ],
)
def test_notation_is_read_in_any_case_spacing_and_order(state, typed, meant):
    assert str(state.read(typed)) == meant


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (START, "stop", "must be drawn"),
        (START, "draw green", "takes 3 dice"),
        (START, "draw red red red", "jug doesn't hold"),
        (START, "draw pink", "the colours are green, blue, red and black"),
        (DRAWN, "again", "must be rolled"),
        (DRAWN, "roll green:jug green:jug blue:jug", "in hand are green, green and red"),
        (DRAWN, "roll green:jug green:shield red:jug", "green die has no shield"),
        (ROLLED, "draw green", "the dice are rolled"),
        (ROLLED, "raid 1", "takes three boots"),
        (ROLLED, "stop leave red:skull", "skulls lock"),
        (ROLLED, "stop leave blue:jug", "shows no blue jug"),
        (ROLLED, "stop leave green:jug green:jug", "shows only 1 green jug"),
        (ROLLED, "stop leave green", "colour:face"),
        (ROLLED, "stop leave green:mug", "the faces are"),
        (ROLLED, "stop leave", "name dice as in"),
        (ROLLED, "dance", "'dance' is not a move"),
        (SHIELDS, "again leave red:boot", "boots are never locked"),
        (SHIELDS, "again leave green:jug", "stays locked"),
        (SHIELDS, "again", "three locked shields .* 'again leave blue:shield'"),
        (LAST_DICE, "again", "fewer than three dice to roll: you must stop"),
        (BOOTS, "stop", "play raid 1 or spare"),
        (BOOTS, "raid 0", "your own"),
        (BOOTS, "raid 2", "no rampart standing"),
        (BOOTS, "raid 3", "no seat 3"),
        (BOOTS, "raid ²", "by its number"),
        (BOOTS.play("spare"), "raid 1", "one raid"),
        (played(position((0, 3), (0, 0)), "red:boot red:boot black:boot"), "spare", "nobody else"),
    ],
)
def test_an_illegal_move_says_why(state, move, reason):
    with pytest.raises(alehouse.IllegalMove, match=reason):
        state.play(move)


WORDS = "draw roll raid spare stop again leave green red green:jug blue:shield red:boot : 1 -1"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=5))
def test_any_text_is_a_listed_move_or_is_refused(words):
    for state in (START, DRAWN, ROLLED, BOOTS):
        try:
            move = state.read(" ".join(words))
        except alehouse.IllegalMove:
            continue
        assert move in (state.moves() or dict(state.chances()))


@pytest.mark.parametrize("faces", ["4,0,1,1", "[4, 0, 1, 1]", [4, 0, 1, 1]])
def test_faces_are_given_as_text_or_as_a_list(faces):
    assert alehouse.load("buccaneers", rules={"green": faces}).rules.green == (4, 0, 1, 1)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"target": 0}, "target"),
        ({"target": 31}, "target"),
        ({"green": "3,1,1"}, "green: give four numbers"),
        ({"green": [True, 3, 1, 1]}, "green: give four numbers"),
        ({"red": "3,1,1,2"}, "red: .* add up to 6"),
        ({"red": "7,-1,0,0"}, "negative"),
        (dict.fromkeys(["green", "blue", "red", "black"], "0,2,2,2"), "no die has a jug"),
    ],
)
def test_impossible_house_rules_are_refused(rules, reason):
    with pytest.raises(alehouse.InputError, match=reason):
        alehouse.load("buccaneers", rules=rules)
