"""Moves as people type them, and what they are told when it is wrong."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from support.buccaneers import played, position

import alehouse
from alehouse.core.parts.encoding import Encoding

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


def test_just_the_moves_that_are_not_listed_have_a_refusal():
    game = alehouse.load("buccaneers", 3, {"green": [3, 0, 2, 1], "raid_collapses": True})
    encoding = Encoding.of(alehouse.load("buccaneers", 4))
    every = [*encoding.actions(), *encoding.outcomes()]
    steps = alehouse.Match(game).steps([alehouse.bot("random", game, 1)] * 3, Random(1), 80)
    for state in (DRAWN, SHIELDS, BOOTS, LAST_DICE, *(step.before for step in steps)):
        listed = set(state.moves() or dict(state.chances()))
        assert {move for move in every if state._refusal(move) is None} == listed


def test_a_move_that_is_made_with_its_dice_out_of_order_is_refused_without_a_false_reason():
    move = ROLLED.read("stop leave green:jug blue:shield")
    with pytest.raises(alehouse.IllegalMove, match="can't be played now"):
        ROLLED.play(replace(move, leave=move.leave[::-1]))
