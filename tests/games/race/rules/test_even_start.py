"""The house rule `even_start`: a draw for who starts, one move each, and all go different ways."""

from random import Random

import pytest
from support.race import listed, play, village

import alehouse
from alehouse import IllegalMove, bots
from alehouse.core.match import draw
from alehouse.games.race.rules.moves import END, Toast
from alehouse.games.race.rules.state import Stage


def before_the_draw(players, **rules):
    state = alehouse.load("race", players, {"even_start": True} | rules).start()
    rng = Random(1)
    while state.actor is alehouse.CHANCE and state.stage is not Stage.LOT:
        state = state.play(draw(state, rng))
    return state


def start(players, **rules):
    return before_the_draw(players, **rules).play("first 1")


def test_every_seat_has_the_same_chance_to_start():
    state = before_the_draw(4)
    odds = {str(move): chance for move, chance in state.chances()}
    assert odds == {f"first {player}": 0.25 for player in (1, 2, 3, 4)}
    step = state.step("first 3")
    assert (step.after.actor, [(e.kind, e.seat) for e in step.events]) == (2, [("started", 2)])
    with pytest.raises(IllegalMove, match="first 4"):
        state.play("first 5")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_race_is_the_same_whoever_is_drawn(players):
    """So no seat has an edge, however its player plays."""
    one, rng = start(players, days=[8, 8]), Random(players)
    other = before_the_draw(players, days=[8, 8]).play("first 2")
    while one.actor is not None:
        if one.actor is alehouse.CHANCE:
            move = same = draw(one, rng)
        else:
            assert other.actor == (one.actor + 1) % players
            move = same = rng.choice([move for move in one.moves() if move != END] or [END])
            if isinstance(move, Toast):
                same = Toast((move.seat + 1) % players, move.colour)
        one, other = one.play(move), other.play(same)
    assert other.racers[1:] + other.racers[:1] == one.racers


def test_everyone_makes_one_move_and_then_the_last_plays_on():
    state, actors = start(4), []
    for move in ("bike 1", "bike 2", "bike 5", "bike 6", "taste"):
        actors.append(state.actor)
        state = state.play(move)
    assert [*actors, state.actor] == [0, 1, 2, 3, 3, 0]
    assert [len(racer.bottles) for racer in state.racers] == [1, 1, 1, 1]


def test_without_it_the_second_seat_may_follow_and_plays_on():
    assert not alehouse.load("race").rules.even_start
    assert play(before_the_draw(3, even_start=False), "bike 1", "bike 1").actor == 1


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
