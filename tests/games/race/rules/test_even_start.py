"""The house rule `even_start`: one move each, and all go different ways."""

from random import Random

import pytest
from support.race import listed, play, village

import alehouse
from alehouse import IllegalMove, Match, bots


def start(players, **rules):
    game = alehouse.load("race", players, {"even_start": True} | rules)
    return Match(game).run([None] * players, Random(1)).state


def test_everyone_makes_one_move_and_then_the_last_plays_on():
    state, actors = start(4), []
    for move in ("bike 1", "bike 2", "bike 5", "bike 6", "taste"):
        actors.append(state.actor)
        state = state.play(move)
    assert [*actors, state.actor] == [0, 1, 2, 3, 3, 0]
    assert [len(racer.bottles) for racer in state.racers] == [1, 1, 1, 1]


def test_without_it_the_second_seat_may_follow_and_plays_on():
    assert not alehouse.load("race").rules.even_start
    assert play(start(3, even_start=False), "bike 1", "bike 1").actor == 1


def test_nobody_follows_a_rival_until_the_first_round_is_over():
    state = start(2).play("bike 1")
    assert listed(state, "bike") == ["bike 2", "bike 5", "bike 6", "bike 19"]
    assert "all go different ways" in state.game.prompt(state.view(1))
    with pytest.raises(IllegalMove, match="a rival is at Cantillon"):
        state.play("train 1")
    assert "bike 1" in listed(state.play("bike 2"))


@pytest.mark.parametrize("moves", [["rest"], ["end"], ["hitch 1", "no lift"]])
def test_a_move_that_goes_nowhere_counts_and_bars_no_way(moves):
    state = play(start(3), "bike 2", *moves)
    assert (state.actor, "bike 1" in listed(state)) == (2, True)


def test_a_rival_may_be_followed_where_no_other_way_is_left():
    state = start(3, map=village()).play("bike 1")
    assert listed(state, "bike") == ["bike 7"]
    state = state.play("bike 7")
    assert listed(state, "bike") == ["bike 1", "bike 7"]
    assert "different" not in state.game.prompt(state.view(2))


def test_a_way_that_is_too_long_for_the_day_is_no_other_way():
    board = village()
    board["routes"][1] |= {"bicycle": 9, "public_transport": 9, "hitchhiking": 9}
    assert listed(start(2, map=board, days=[8]).play("bike 1"), "bike") == ["bike 1"]


def test_later_mornings_are_as_usual():
    state = play(start(3, map=village()), "bike 1", "end", "end", "end")
    state = play(state, "rest", "bike 1")
    assert (state.day, state.actor) == (1, 1)


@pytest.mark.parametrize("level", ["easy", "medium", "best"])
def test_bots_set_off_for_four_breweries(level):
    state = start(4, days=[24])
    bots.prepare(level, state.game)
    for seat in range(4):
        state = state.play(alehouse.bot(level, state.game, seat).choose(state.view(seat)))
        while state.actor is alehouse.CHANCE:
            state = state.play(state.chances()[0][0])
    assert len(state.bottles_taken) == 4
