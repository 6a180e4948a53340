"""The choices that give each bot its character. Their strength is a benchmark's to measure."""

import pytest
from support.buccaneers import played, position

import alehouse

TWO_SKULLS = "green:jug red:skull red:skull"
THREE_JUGS = "green:jug green:jug green:jug"


def choices(level, state):
    view = state.view(state.actor)
    return {str(alehouse.bot(level, state.game, seed).choose(view)) for seed in range(30)}


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_bot_takes_a_win(level):
    assert choices(level, played(position((9, 3), (0, 3)), TWO_SKULLS)) == {"stop"}


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_bot_does_not_stop_with_nothing_when_it_is_safe_to_roll(level):
    assert choices(level, played(position(), "green:boot green:boot black:skull")) == {"again"}


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_bot_does_not_roll_for_ever_with_dice_that_show_only_boots(level):
    state = played(position((0, 3), (0, 0), blue=[0, 0, 6, 0]), "blue:boot blue:boot blue:boot")
    assert choices(level, state) == {"stop"}


def test_easy_is_sometimes_timid_and_sometimes_rash_but_never_throws_a_jug_away():
    assert choices("easy", played(position(), "green:jug red:boot red:boot")) == {"stop", "again"}
    assert choices("easy", played(position((8, 1), (0, 3)), TWO_SKULLS)) == {"stop", "again"}


def test_medium_guards_an_exposed_score():
    assert choices("medium", played(position((7, 1), (3, 3)), TWO_SKULLS)) == {"stop"}


def test_medium_gambles_when_a_rival_is_about_to_win():
    rolls = (THREE_JUGS, "again", "blue:shield red:skull black:skull")
    assert choices("medium", played(position((6, 3), (0, 3)), *rolls)) == {"stop"}
    assert choices("medium", played(position((0, 3), (9, 3)), TWO_SKULLS)) == {"again"}


def test_medium_rolls_a_green_shield_again():
    state = played(position(), "green:jug green:shield black:jug")
    assert choices("medium", state) == {"again leave green:shield"}


def test_medium_leaves_a_third_shield_that_would_cost_it_the_win():
    state = position((9, 2), (0, 3), shields_score=False)
    state = played(state, "blue:shield blue:shield red:boot", "again")
    state = played(state, "green:jug blue:shield red:boot")
    assert choices("medium", state) == {"stop leave blue:shield"}


def test_medium_raids_where_it_hurts():
    state = played(position((0, 3), (1, 3), (8, 2), (2, 2)), "green:boot blue:boot red:boot")
    assert choices("medium", state) == {"raid 2"}
