from random import Random

import pytest
from support.booty import position, random_steps, twin

from alehouse.core.events import Voice
from alehouse.core.match import shares
from alehouse.games.booty.coach import BootyJudge

VOICE = Voice(("Anna", "Bo"), you=0)
BOARD = """
    . . . . . .
    . . . o o .
    . . . . . o
    . . . . . .
    o o . . . .
    . . o . . .
"""


def reason(state, move):
    return BootyJudge(state.game).reason(state.view(0), state.read(move), VOICE)


@pytest.mark.parametrize("rules", [{}, {"columns": 4, "rows": 6, "wasted_moves": True}])
def test_every_step_has_a_standing_and_every_move_a_chance(rules):
    steps = random_steps(4, turn_limit=11, coins=12, **rules)
    judge = BootyJudge(steps[0].before.game)
    for step in steps:
        standing = judge.standing(step.before)
        assert sum(standing) == pytest.approx(1)
        assert min(standing) >= 0
        if step.before.moves():
            advice = judge.advise(step.before.view(step.before.actor), quick=True)
            moves, chances = zip(*advice, strict=True)
            assert sorted(map(str, moves)) == sorted(map(str, step.before.moves()))
            assert list(chances) == sorted(chances, reverse=True)
            assert 0 <= chances[-1] <= chances[0] <= 1
    assert judge.standing(steps[-1].after) == shares(steps[-1].after)


def test_advice_depends_neither_on_hidden_cards_nor_on_earlier_questions():
    state = next(step.after for step in random_steps(1, turn_limit=9) if step.after.moves())
    judge, seat = BootyJudge(state.game), state.actor
    first = judge.advise(state.view(seat), quick=True)
    judge.advise(state.view(seat))
    other = twin(state, seat, Random(1))
    assert other != state
    assert judge.advise(other.view(seat), quick=True) == first


def test_the_last_turn_is_rated_by_its_result():
    state = position(BOARD, hand="1 6 6 6 6", booty=(5, 9), turn=9, turn_limit=9).play("play 6 a6")
    rated = dict(BootyJudge(state.game).advise(state.view(0)))
    assert rated[state.read("play 1 f5")] == 0.5
    assert rated[state.read("play 1 f3")] == 0
    assert (
        reason(state, "play 1 f5") == "It plunders 3 coins, and Bo must bury 2. That ties the game."
    )


def test_a_first_card_is_explained_by_the_card_that_follows():
    state = position(BOARD, hand="1 6 6 6 6", booty=(13, 1))
    assert reason(state, "play 6 a6") == (
        "Follow it with a 1, from f4 to f5. It plunders 3 coins, and Bo must bury 2. "
        "That wins the game."
    )


def test_a_plunder_of_ones_own_columns_is_said_to_gain_nothing():
    state = position(BOARD, hand="1 6 6 6 6", jolly_rogers="a6,b5,c6,d1,e2,f1").play("play 6 a6")
    assert reason(state, "play 1 f5").startswith(
        "It plunders 3 coins but gains nothing, as none is in Bo's columns. "
    )


def test_the_chance_of_a_plunder_is_how_often_the_rival_has_one():
    state = next(
        step.after
        for step in random_steps(8, turn_limit=9, rows=14)
        if step.after.table.phase == "pirate"
    )
    seat, rng, able = state.actor, Random(1), 0
    for _ in range(100):
        dealt = state.view(seat).sample(rng).play("pirate stay")
        while not dealt.moves():
            dealt = dealt.play(dealt.chances()[0][0])
        halves = map(dealt.play, dealt.moves())
        able += any(
            half.play(move).table.trail.plundered for half in halves for move in half.moves()
        )
    told = BootyJudge(state.game).reason(state.view(seat), state.read("pirate stay"), Voice())
    assert 5 < able < 95
    assert int(told.split("chance to gain a coin is ")[1].split("%")[0]) == pytest.approx(
        able, abs=10
    )


def test_a_reason_says_that_the_pirate_has_yet_to_be_moved():
    state = position(BOARD, hand="1 6 6 6 6")
    assert state.table.pirate is None
    assert ". Then move the pirate to " in reason(state, "play 6 a6")
